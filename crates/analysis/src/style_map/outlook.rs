//! Where a part-played season is heading: its scores so far, blended with its last season's.

use std::collections::{HashMap, HashSet};

use model::{Blend, BlendTerms, Measure, Outlook, Scores, TeamSeason};

use super::{Placed, promoted::Tiers};
use crate::engine::stats::{dot_product, least_squares, root_mean_square};

/// What is known of each club before a season starts.
pub struct Pasts<'a> {
    tiers: &'a Tiers<'a>,
    /// Full seasons, by league, club and the starting year of the season after.
    last: HashMap<(usize, usize, u16), &'a Scores>,
    /// Each league and starting year that follows some full seasons.
    known: HashSet<(usize, u16)>,
}

impl<'a> Pasts<'a> {
    pub fn new(seasons: &'a [Placed], tiers: &'a Tiers) -> Self {
        let entry = |placed: &'a Placed| {
            ((placed.row.league, placed.row.club, placed.row.season.start + 1), &placed.scores)
        };
        let last: HashMap<_, _> = seasons.iter().filter(|placed| !placed.provisional).map(entry).collect();
        Self { tiers, known: last.keys().map(|&(league, _, year)| (league, year)).collect(), last }
    }

    /// For each usual axis. `None` where the league has no full season just before this one.
    pub fn terms(&self, row: &TeamSeason, so_far: &Scores) -> Option<[BlendTerms; 2]> {
        let last = self.last.get(&(row.league, row.club, row.season.start));
        let terms = |axis: Measure| {
            let (before, is_new) = (last.map_or(0.0, |scores| axis.score(scores)), last.is_none());
            [1.0, axis.score(so_far), before, is_new.into(), self.tiers.was_relegated(row).into()]
        };
        self.known.contains(&(row.league, row.season.start)).then(|| Measure::USUAL_AXES.map(terms))
    }

    pub fn outlook(&self, placed: &Placed, blends: &[Blend; 2]) -> Option<Outlook> {
        let terms = self.terms(&placed.row, &placed.scores)?;
        let [x, y] = [0, 1].map(|axis| dot_product(&blends[axis].weights, &terms[axis]) as f32);
        Some(Outlook { at: (x, y), error: (blends[0].error as f32, blends[1].error as f32) })
    }
}

/// Each example is a season's terms after some matches, and the score that it ended on.
pub fn learn(examples: &[(BlendTerms, f64)]) -> Blend {
    let weights = least_squares(examples.iter().copied());
    Blend { weights, error: error(&weights, examples) }
}

/// The root mean square of the misses.
pub fn error(weights: &BlendTerms, examples: &[(BlendTerms, f64)]) -> f64 {
    root_mean_square(examples.iter().map(|(terms, end)| end - dot_product(weights, terms)))
}
