//! The most extreme seasons and the furthest moves, with whether luck could explain them.

use model::Measure;

use super::{Placed, StyleMap, gap::Gap};
use crate::{engine::stats::ranked, levels::MOVE_LEVEL};

/// A club's full seasons, back to back in one league.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub from: &'a Placed,
    pub to: &'a Placed,
    /// On the map's two axes.
    pub distance: f64,
    pub is_beyond_luck: bool,
}

impl StyleMap {
    /// The full seasons from the highest score in a measure down, or from the lowest up.
    pub fn ranking(&self, measure: Measure, highest_first: bool) -> Vec<&Placed> {
        let (seasons, sign): (Vec<&Placed>, _) =
            (self.fitted().collect(), if highest_first { 1.0 } else { -1.0 });
        ranked(seasons.iter().map(|placed| sign * placed.score(measure)))
            .into_iter()
            .map(|n| seasons[n])
            .collect()
    }

    pub fn differ_beyond_luck(&self, a: &Placed, b: &Placed, measure: Measure) -> bool {
        Gap::between(&self.measured(a), &self.measured(b)).in_measure(measure).is_beyond_luck()
    }

    /// Every move, the furthest first.
    pub fn moves(&self) -> Vec<Move<'_>> {
        let mut moves = Vec::new();
        for [from, to] in self.back_to_back() {
            let [across, up] = self.lens.axes.map(|axis| to.score(axis) - from.score(axis));
            let is_beyond_luck = Gap::between(&self.measured(from), &self.measured(to))
                .is_beyond_luck(self.lens.axes, MOVE_LEVEL);
            moves.push(Move { from, to, distance: across.hypot(up), is_beyond_luck });
        }
        moves.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        moves
    }
}
