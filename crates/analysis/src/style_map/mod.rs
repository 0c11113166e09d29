//! Team-seasons grouped by their match stats, each measured against its own league and season.

pub mod character;
pub mod era;
pub mod era_trap;
pub mod findings;
pub mod form;
pub mod gap;
mod lens;
pub mod outlook;
pub mod promoted;
pub mod records;
pub mod recounts;
pub mod repeatability;
pub mod results;
pub mod strength;
pub mod uncertainty;
pub mod walk;

pub use lens::Lens;
use model::{COUNTED, ExpectedGoals, Measure, Rule, Scores, Season, Stint, TeamSeason, measure::Source};
use results::PointsLine;

use crate::{
    FitError,
    engine::{
        Grouping, Matrix, Scaler, Search, kmeans, lloyd, matrix, rows,
        stats::{mean, ranked},
    },
    schedule,
};

/// The least and the most recorded matches that a league's seasons may need to shape the groups.
pub const FULL_SEASON: [u32; 2] = [10, 30];
/// Recorded matches that put a season on the map at all.
pub const FEWEST_MATCHES: u32 = 5;
/// Clubs that it takes to have an average and a spread to measure against.
pub const FEWEST_CLUBS: usize = 3;

/// One league-season, and the scale that its clubs are measured on.
#[derive(Clone, Debug)]
pub struct Pool {
    pub league: usize,
    pub season: Season,
    /// The recorded matches that make a full season in this league.
    pub full_season: u32,
    pub scaler: Scaler,
    /// Most of its clubs have a full season.
    pub is_full: bool,
    pub points: PointsLine,
    /// For and against, where enough of its clubs have expected goals.
    pub xg: Option<Scaler>,
}

impl Pool {
    pub fn scores(&self, moments: &model::Moments) -> Scores {
        let per_game = moments.per_game();
        std::array::from_fn(|stat| self.scaler.score(stat, per_game[stat]))
    }

    /// A measure over some matches: per game where it has such a figure, and otherwise its score.
    pub fn figure(&self, stint: &Stint, measure: Measure) -> f64 {
        match measure.source() {
            Source::Blend(_) => measure.score(&self.scores_of(stint)),
            _ => stint.per_game(measure),
        }
    }

    pub fn scores_of(&self, stint: &Stint) -> Scores {
        std::array::from_fn(|stat| self.scaler.score(stat, stint.per_game(Measure::COUNTED[stat])))
    }

    /// The league's average of such a figure.
    pub fn average(&self, measure: Measure) -> f64 {
        match measure.source() {
            Source::Own(_) | Source::Opponents(_) => self.scaler.offsets[measure as usize],
            Source::Points => self.points.average,
            Source::Expected(side) => self.xg.as_ref().map_or(f64::NAN, |scaler| scaler.offsets[side]),
            Source::Blend(_) | Source::PointsOverPlay => 0.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Placed {
    pub row: TeamSeason,
    pub pool: usize,
    pub scores: Scores,
    /// It is placed on the map, but does not shape the groups.
    pub provisional: bool,
    pub points_over_play: f64,
    /// For and against. NaN without expected goals.
    pub xg_scores: [f64; 2],
    pub group: usize,
}

#[derive(Clone, Debug)]
pub struct StyleMap {
    pub lens: Lens,
    pub pools: Vec<Pool>,
    pub seasons: Vec<Placed>,
    /// Each group's mean scores, the most dominant first.
    pub centres: Vec<Scores>,
    /// `None` where there are too few full seasons to fit, and all are in one group.
    pub spread: Option<f64>,
    /// The groups were fitted on other rows, and these were placed on them.
    pub is_placed: bool,
}

/// Seven eighths of a league's usual season, within [`FULL_SEASON`].
fn full_season(usual_length: u32) -> u32 {
    (7 * usual_length).div_ceil(8).clamp(FULL_SEASON[0], FULL_SEASON[1])
}

/// A row's expected goals, if it has enough matches with them.
fn usable_xg(row: &TeamSeason) -> Option<ExpectedGoals> {
    row.xg.filter(|xg| xg.matches >= FEWEST_MATCHES)
}

/// Scores for each team-season that has enough matches. `rows` are in order of league and season.
pub fn place(rows: &[TeamSeason], rules: &[Rule]) -> (Vec<Pool>, Vec<Placed>) {
    let (mut pools, mut placed) = (Vec::new(), Vec::new());
    let seasons = rows.chunk_by(|a, b| a.league == b.league).flat_map(|league| {
        let seasons: Vec<&[TeamSeason]> = league.chunk_by(|a, b| a.season == b.season).collect();
        let usual_lengths = schedule::usual_lengths(&seasons, rules);
        seasons.into_iter().zip(usual_lengths.into_iter().map(full_season))
    });
    for (clubs, full_season) in seasons {
        let with = |matches: u32| clubs.iter().filter(move |row| row.moments.matches >= matches);
        let fitted = 2 * with(full_season).count() >= clubs.len();
        let peers = || with(if fitted { full_season } else { FEWEST_MATCHES });
        let yardstick = matrix(COUNTED, peers().map(|row| row.moments.per_game()));
        if yardstick.nrows() < FEWEST_CLUBS {
            continue;
        }
        let xg = matrix(2, peers().filter_map(usable_xg).map(ExpectedGoals::per_game));
        let pool = Pool {
            league: clubs[0].league,
            season: clubs[0].season,
            full_season,
            scaler: Scaler::standard(&yardstick),
            is_full: fitted,
            points: PointsLine { average: mean(peers().map(|row| row.record.points_per_game())), slope: 0.0 },
            xg: (xg.nrows() >= FEWEST_CLUBS).then(|| Scaler::standard(&xg)),
        };
        placed.extend(with(FEWEST_MATCHES).map(|row| {
            let xg = usable_xg(row).zip(pool.xg.as_ref());
            Placed {
                row: TeamSeason { xg: xg.map(|(xg, _)| xg), ..row.clone() },
                pool: pools.len(),
                scores: pool.scores(&row.moments),
                provisional: !fitted || row.moments.matches < full_season,
                points_over_play: 0.0,
                xg_scores: [0, 1]
                    .map(|side| xg.map_or(f64::NAN, |(xg, scaler)| scaler.score(side, xg.per_game()[side]))),
                group: 0,
            }
        }));
        pools.push(pool);
    }
    results::draw_lines(&mut pools, &mut placed);
    (pools, placed)
}

/// Fits `k` groups through a lens, the most dominant first. Also gives their means of every counted measure.
fn fit_groups(
    lens: &Lens,
    scores: &[Scores],
    k: usize,
    search: Search,
) -> Result<(Grouping, Vec<Scores>), FitError> {
    let grouping = kmeans(&lens.table(scores.iter().copied()), k, search)?;
    let means = Grouping::from_labels(&matrix(COUNTED, scores), grouping.labels.clone(), k).centres;
    let centres: Vec<Scores> = rows(&means).map(|mean| std::array::from_fn(|n| mean[n])).collect();
    let order = ranked(centres.iter().map(|centre| Measure::Dominance.score(centre)));
    Ok((grouping.in_order(&order), order.iter().map(|&group| centres[group]).collect()))
}

impl StyleMap {
    /// Every season in one group, for what needs only their scores.
    pub fn ungrouped(rows: &[TeamSeason], rules: &[Rule], lens: Lens) -> Self {
        let (pools, seasons) = place(rows, rules);
        Self { lens, pools, seasons, centres: vec![[0.0; COUNTED]], spread: None, is_placed: false }
    }

    pub fn fit(rows: &[TeamSeason], rules: &[Rule], lens: Lens, k: usize, search: Search) -> Self {
        let mut map = Self::ungrouped(rows, rules, lens);
        let (provisional, full): (Vec<_>, Vec<_>) =
            map.seasons.iter_mut().partition(|placed| placed.provisional);
        let scores: Vec<Scores> = full.iter().map(|placed| placed.scores).collect();
        if let Ok((grouping, centres)) = fit_groups(&map.lens, &scores, k, search) {
            let later = grouping.place(&map.lens.table(provisional.iter().map(|placed| placed.scores)));
            for (placed, &group) in
                full.into_iter().chain(provisional).zip(grouping.labels.iter().chain(&later))
            {
                placed.group = group;
            }
            (map.centres, map.spread) = (centres, Some(grouping.spread));
        }
        map
    }

    /// The same groups, with other rows in place of those that they were fitted on.
    pub fn placing(self, rows: &[TeamSeason], rules: &[Rule]) -> Self {
        let (pools, mut seasons) = place(rows, rules);
        let groups = self.nearest_groups(seasons.iter().map(|placed| placed.scores));
        seasons.iter_mut().zip(groups).for_each(|(placed, group)| placed.group = group);
        Self { pools, seasons, is_placed: true, ..self }
    }

    pub fn nearest_groups(&self, scores: impl IntoIterator<Item = Scores>) -> Vec<usize> {
        lloyd::assign(&self.lens.table(self.centres.iter().copied()), &self.lens.table(scores))
    }

    /// Each full season that has a next one in the same league, with that one.
    pub fn back_to_back(&self) -> Vec<[&Placed; 2]> {
        let key = |placed: &Placed, years_on: u16| {
            (placed.row.league, placed.row.club, placed.row.season.start + years_on)
        };
        let mut seasons: Vec<&Placed> = self.fitted().collect();
        seasons.sort_by_key(|placed| key(placed, 0));
        seasons.array_windows().filter(|[from, to]| key(from, 1) == key(to, 0)).copied().collect()
    }

    /// The full seasons.
    pub fn fitted(&self) -> impl Iterator<Item = &Placed> + Clone {
        self.seasons.iter().filter(|placed| !placed.provisional)
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = &Placed> + Clone {
        self.fitted().filter(move |placed| placed.group == group)
    }

    /// The mean of something over a group's full seasons.
    pub fn group_mean(&self, group: usize, of: impl Fn(&Placed) -> f64) -> f64 {
        mean(self.members(group).map(of))
    }

    /// The table that the groups were fitted on.
    pub fn features(&self) -> Matrix {
        self.lens.table(self.fitted().map(|placed| placed.scores))
    }
}

impl Placed {
    pub fn score(&self, measure: Measure) -> f64 {
        match measure.source() {
            Source::PointsOverPlay => self.points_over_play,
            Source::Expected(side) => self.xg_scores[side],
            _ => measure.score(&self.scores),
        }
    }

    /// NaN for a measure that has no figure per game.
    pub fn per_game(&self, measure: Measure) -> f64 {
        Stint::whole(&self.row).per_game(measure)
    }

    pub fn points_per_game(&self) -> f64 {
        self.row.record.points_per_game()
    }
}
