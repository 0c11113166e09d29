//! The points of a club's line: match by match where the files allow, and otherwise season by season.

use analysis::engine::stats::mean;
use model::{Measure, Season, Stint, TeamSeason, words};

use super::OverTime;
use crate::clubs::seasons::OnMap;

/// Half of a usual season.
pub const ROLLING_MATCHES: usize = 19;
/// A run of match files with fewer matches than this would give hardly any line.
const FEWEST_FOR_A_LINE: usize = 30;

pub struct Sample {
    /// A season runs from half a year before its starting year to half a year after.
    pub at: f64,
    pub season: Season,
    /// Which matches it is of.
    pub name: String,
    /// One for each measure.
    pub figures: Vec<f64>,
    pub average: f64,
    pub is_rolling: bool,
}

/// Where a stint of a season begins and ends, going by its matches.
pub fn extent(stint: &Stint, season: &TeamSeason) -> [f32; 2] {
    let place =
        |matches: u32| f32::from(season.season.start) - 0.5 + matches as f32 / season.record.played() as f32;
    [place(stint.before), place(stint.before + stint.record.played())]
}

/// `None` where the stint lacks a measure.
fn sample(
    OnMap { fitted, placed }: OnMap,
    stint: &Stint,
    name: String,
    measures: &[Measure],
) -> Option<Sample> {
    let (pool, [from, to]) = (&fitted.map.pools[placed.pool], extent(stint, &placed.row));
    let figures: Vec<f64> = measures.iter().map(|&measure| pool.figure(stint, measure)).collect();
    let (at, average) = (f64::from(from + to) / 2.0, pool.average(measures[0]));
    (!(figures[0] + average).is_nan()).then_some(Sample {
        at,
        season: stint.season,
        name,
        figures,
        average,
        is_rolling: false,
    })
}

impl OverTime<'_> {
    /// One for each match that has the measures. Empty without the season's match file.
    fn by_match(&self, season: OnMap, measures: &[Measure]) -> Vec<Sample> {
        let data = self.request.data();
        let matches =
            data.matches_behind(&season.placed.row).filter(|_| !data.hides_matches).unwrap_or_default();
        let own = matches.iter().filter_map(|game| Some((game, game.side_of(self.club)?)));
        let of_match = |(before, (game, side))| {
            let stint = Stint { before, ..Stint::of_match(game, side) };
            sample(season, &stint, format!("{ROLLING_MATCHES} to {}", game.day), measures)
        };
        (0..).zip(own).filter_map(of_match).collect()
    }

    /// The eras' parts of a season, where they do not overlap and each has the measures, or else the whole of it.
    fn by_era(&self, season: OnMap, measures: &[Measure]) -> Vec<Sample> {
        let row = &season.placed.row;
        let of_stint =
            |stint: &Stint| sample(season, stint, words::count(stint.recorded as usize, "match"), measures);
        let parts = self
            .averaged()
            .iter()
            .flat_map(|chosen| &chosen.era.parts)
            .filter(|part| part.season.row == *row);
        let mut stints: Vec<&Stint> = parts.map(|part| &part.stint).collect();
        stints.sort_by_key(|stint| stint.before);
        let is_apart = |[a, b]: &[&Stint; 2]| a.before + a.record.played() <= b.before;
        let is_divided = !stints.is_empty() && stints.array_windows().all(is_apart);
        let divided = stints.into_iter().map(of_stint).collect::<Option<Vec<_>>>().filter(|_| is_divided);
        divided.unwrap_or_else(|| Vec::from_iter(of_stint(&Stint::whole(row))))
    }

    pub(super) fn samples(&self, measures: &[Measure]) -> Vec<Sample> {
        let is_charted = |season: &&OnMap| {
            !Measure::EXPECTED.contains(&measures[0])
                || season.placed.row.xg.map(|xg| xg.model) == self.xg_model()
        };
        let seasons: Vec<_> = self
            .seasons
            .iter()
            .filter(is_charted)
            .map(|&season| (season, self.by_match(season, measures)))
            .collect();
        let follows = |a: &(OnMap, Vec<Sample>), b: &(OnMap, Vec<Sample>)| {
            a.0.placed.row.season.start + 1 == b.0.placed.row.season.start
                && !a.1.is_empty()
                && !b.1.is_empty()
        };
        let of_run = |run: &[(OnMap, Vec<Sample>)]| -> Vec<Sample> {
            let matches: Vec<&Sample> = run.iter().flat_map(|(_, matches)| matches).collect();
            match matches.len() {
                FEWEST_FOR_A_LINE.. => matches.windows(ROLLING_MATCHES).map(rolling).collect(),
                _ => run.iter().flat_map(|(season, _)| self.by_era(*season, measures)).collect(),
            }
        };
        seasons.chunk_by(follows).flat_map(of_run).collect()
    }
}

fn rolling(matches: &[&Sample]) -> Sample {
    let last = matches[matches.len() - 1];
    Sample {
        name: last.name.clone(),
        figures: (0..last.figures.len()).map(|n| mean(matches.iter().map(|one| one.figures[n]))).collect(),
        average: mean(matches.iter().map(|one| one.average)),
        is_rolling: true,
        ..*last
    }
}
