use crate::{
    COUNTED, ExpectedGoals, Match, Measure, PerMeasure, Record, Season, TeamSeason, measure::Source,
};

/// Some or all of one club's matches in one season: a manager's part of it, or its home matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stint {
    pub league: usize,
    pub season: Season,
    /// The club's matches of that season that came before its first.
    pub before: u32,
    pub record: Record,
    /// Those of its matches that have stats.
    pub recorded: u32,
    pub sums: PerMeasure<u32>,
    pub xg: Option<ExpectedGoals>,
}

impl Stint {
    pub fn whole(row: &TeamSeason) -> Self {
        let (recorded, sums) = (row.moments.matches, row.moments.sums);
        Self {
            league: row.league,
            season: row.season,
            before: 0,
            record: row.record,
            recorded,
            sums,
            xg: row.xg,
        }
    }

    /// The matches that `keep` chooses among a club's own in one `season`. `None` if it chooses none.
    pub fn among(season: &[Match], club: usize, keep: impl Fn(&Match) -> bool) -> Option<Self> {
        let own = season.iter().filter_map(|game| Some((game, game.side_of(club)?)));
        let kept = (0..).zip(own).filter(|(_, (game, _))| keep(game));
        Self::sum(kept.map(|(before, (game, side))| Self { before, ..Self::of_match(game, side) }))
    }

    /// One match, as side 0 (home) or 1 (away) saw it.
    pub fn of_match(game: &Match, side: usize) -> Self {
        let (mut record, stats) = (Record::default(), game.stats(side));
        record.add_match(game, side);
        Self {
            league: game.league as usize,
            season: game.season,
            before: 0,
            record,
            recorded: stats.is_some().into(),
            sums: stats.map_or([0; COUNTED], |stats| stats.map(u32::from)),
            xg: ExpectedGoals::of_match(game, side),
        }
    }

    /// Several as one, which starts where the first does.
    pub fn sum(stints: impl IntoIterator<Item = Self>) -> Option<Self> {
        stints.into_iter().reduce(|sum, more| Self {
            record: [sum.record, more.record].into_iter().sum(),
            recorded: sum.recorded + more.recorded,
            sums: std::array::from_fn(|n| sum.sums[n] + more.sums[n]),
            xg: ExpectedGoals::sum(sum.xg.into_iter().chain(more.xg)),
            ..sum
        })
    }

    /// NaN for a measure that has no figure per game, or none here.
    pub fn per_game(&self, measure: Measure) -> f64 {
        match measure.source() {
            Source::Own(_) | Source::Opponents(_) => {
                f64::from(self.sums[measure as usize]) / f64::from(self.recorded)
            }
            Source::Points => self.record.points_per_game(),
            Source::Expected(side) => self.xg.map_or(f64::NAN, |xg| xg.per_game()[side]),
            Source::Blend(_) | Source::PointsOverPlay => f64::NAN,
        }
    }
}
