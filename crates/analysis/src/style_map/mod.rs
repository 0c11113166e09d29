//! Team-seasons grouped by their match stats, each measured against its own league and season.

pub mod character;
pub mod eras;
pub mod findings;
pub mod form;
pub mod gap;
mod lens;
pub mod records;
pub mod uncertainty;
pub mod walk;

pub use lens::Lens;
use model::{COUNTED, Measure, Rule, Scores, Season, TeamSeason};

use crate::{
    FitError,
    engine::{
        Grouping, Matrix, Scaler, Search, kmeans, matrix, rows,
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
}

impl Pool {
    pub fn scores(&self, moments: &model::Moments) -> Scores {
        let per_game = moments.per_game();
        std::array::from_fn(|stat| self.scaler.score(stat, per_game[stat]))
    }

    /// The league's average per game, for a counted measure.
    pub fn average(&self, measure: Measure) -> f64 {
        measure.place().map_or(f64::NAN, |place| self.scaler.offsets[place])
    }
}

#[derive(Clone, Debug)]
pub struct Placed {
    pub row: TeamSeason,
    pub pool: usize,
    pub scores: Scores,
    /// It is placed on the map, but does not shape the groups.
    pub provisional: bool,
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
}

/// Seven eighths of a league's usual season, within [`FULL_SEASON`].
fn full_season(usual_length: u32) -> u32 {
    (7 * usual_length).div_ceil(8).clamp(FULL_SEASON[0], FULL_SEASON[1])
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
        let yardstick = matrix(
            COUNTED,
            with(if fitted { full_season } else { FEWEST_MATCHES }).map(|row| row.moments.per_game()),
        );
        if yardstick.nrows() < FEWEST_CLUBS {
            continue;
        }
        let pool = Pool {
            league: clubs[0].league,
            season: clubs[0].season,
            full_season,
            scaler: Scaler::standard(&yardstick),
        };
        placed.extend(with(FEWEST_MATCHES).map(|row| Placed {
            row: row.clone(),
            pool: pools.len(),
            scores: pool.scores(&row.moments),
            provisional: !fitted || row.moments.matches < full_season,
            group: 0,
        }));
        pools.push(pool);
    }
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
    pub fn fit(rows: &[TeamSeason], rules: &[Rule], lens: Lens, k: usize, search: Search) -> Self {
        let (pools, seasons) = place(rows, rules);
        let mut map = Self { lens, pools, seasons, centres: vec![[0.0; COUNTED]], spread: None };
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

    /// The seasons that shape the groups.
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
        measure.score(&self.scores)
    }

    /// NaN for a blend of scores, which has no figure per game.
    pub fn per_game(&self, measure: Measure) -> f64 {
        match measure.place() {
            Some(place) => f64::from(self.row.moments.sums[place]) / f64::from(self.row.moments.matches),
            None if measure == Measure::PointsPerGame => self.points_per_game(),
            None => f64::NAN,
        }
    }

    pub fn points_per_game(&self) -> f64 {
        self.row.record.points_per_game()
    }
}
