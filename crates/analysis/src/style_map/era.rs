//! Several seasons of a club, or parts of them, taken as one.

use model::{COUNTED, ExpectedGoals, Measure, Record, Scores, Stint};

use super::{Placed, Pool, StyleMap, uncertainty::Measured};
use crate::engine::stats::weighted_mean;

/// Some matches, with the season that they are from and its map.
#[derive(Clone)]
pub struct Part<'a> {
    pub map: &'a StyleMap,
    pub season: &'a Placed,
    pub stint: Stint,
}

impl Part<'_> {
    pub fn pool(&self) -> &Pool {
        &self.map.pools[self.season.pool]
    }

    /// The other clubs of its league and season.
    fn rivals(&self) -> impl Iterator<Item = &Placed> {
        let (seasons, pool) = (&self.map.seasons, self.season.pool);
        let from = seasons.partition_point(|placed| placed.pool < pool);
        let clubs = seasons[from..].iter().take_while(move |placed| placed.pool == pool);
        clubs.filter(|placed| placed.row.club != self.season.row.club)
    }
}

/// Each part is scored against its own league and season, and counts by its matches.
#[derive(Clone)]
pub struct Era<'a> {
    /// Oldest first. There is at least one, and each has a recorded match.
    pub parts: Vec<Part<'a>>,
    /// All of them together.
    pub total: Stint,
}

impl<'a> Era<'a> {
    /// `None` if no part has a recorded match.
    pub fn new(mut parts: Vec<Part<'a>>) -> Option<Self> {
        parts.retain(|part| part.stint.recorded > 0);
        parts.sort_by_key(|part| (part.stint.season, part.stint.before));
        Some(Self { total: Stint::sum(parts.iter().map(|part| part.stint.clone()))?, parts })
    }

    pub fn record(&self) -> Record {
        self.total.record
    }

    fn mean(&self, of: impl Fn(&Part) -> f64) -> f64 {
        weighted_mean(self.parts.iter().map(|part| (part.stint.recorded.into(), of(part))))
    }

    pub fn scores(&self) -> Scores {
        let parts = self
            .parts
            .iter()
            .map(|part| (f64::from(part.stint.recorded), part.pool().scores_of(&part.stint)));
        let parts: Vec<(f64, Scores)> = parts.collect();
        std::array::from_fn(|stat| {
            weighted_mean(parts.iter().map(|(matches, scores)| (*matches, scores[stat])))
        })
    }

    /// A part varies from match to match as its whole season does.
    pub fn measured(&self) -> Measured {
        let parts = self.parts.iter().map(|part| (part.stint.recorded, part.map.measured(part.season)));
        Measured::of_parts(self.scores(), parts)
    }

    /// Per game where the measure has such a figure, and otherwise its score.
    pub fn figure(&self, measure: Measure) -> f64 {
        if measure.has_figure_per_game() {
            self.total.per_game(measure)
        } else {
            measure.score(&self.scores())
        }
    }

    /// Its leagues' average of that figure over the same seasons.
    pub fn average(&self, measure: Measure) -> f64 {
        self.mean(|part| part.pool().average(measure))
    }

    /// Its leagues' standard deviation of each counted measure.
    pub fn deviations(&self) -> [f64; COUNTED] {
        std::array::from_fn(|stat| self.mean(|part| part.pool().scaler.spans[stat]))
    }

    /// Over the parts that have expected goals from the same model as its total.
    pub fn xg_scores(&self) -> [f64; 2] {
        let score = |part: &Part, side: usize| {
            let is_counted = |xg: &ExpectedGoals| Some(xg.model) == self.total.xg.map(|total| total.model);
            let xg = part.stint.xg.filter(is_counted)?;
            Some((f64::from(xg.matches), part.pool().xg.as_ref()?.score(side, xg.per_game()[side])))
        };
        [0, 1].map(|side| weighted_mean(self.parts.iter().filter_map(|part| score(part, side))))
    }

    /// For a season of the usual length in it, so that it compares with single seasons.
    pub fn points_over_play(&self) -> f64 {
        self.mean(|part| {
            let expected = part.pool().points.at(part.pool().figure(&part.stint, Measure::Dominance));
            (part.stint.record.points_per_game() - expected) * f64::from(part.season.row.record.played())
        })
    }

    /// How many other clubs its seasons had, on average.
    pub fn rivals(&self) -> f64 {
        self.mean(|part| part.rivals().count() as f64)
    }

    /// How many of those had more of a counted measure.
    pub fn rivals_above(&self, measure: Measure) -> f64 {
        self.mean(|part| {
            let own = part.stint.per_game(measure);
            part.rivals().filter(|rival| rival.per_game(measure) > own).count() as f64
        })
    }
}
