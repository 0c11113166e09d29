//! Where the source seems to have changed how it counts.

use model::{Measure, Season};

use super::StyleMap;

/// The measures whose recording has changed most.
pub(super) const RECOUNTED: [Measure; 2] = [Measure::Shots, Measure::ShotsOnTarget];
/// One season's average is seldom a tenth more than its neighbour's. Past this ratio, play is not the cause.
const JUMP: f64 = 1.18;

/// A jump in a league's average from one season to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recount {
    pub league: usize,
    pub measure: Measure,
    /// The first season of the new counting.
    pub from: Season,
    /// The league's average a game, before and after.
    pub averages: [f64; 2],
}

impl Recount {
    pub fn affects(&self, measure: Measure) -> bool {
        measure == self.measure || measure.opposite() == Some(self.measure)
    }
}

impl StyleMap {
    pub fn recounts(&self) -> Vec<Recount> {
        let mut recounts = Vec::new();
        for [before, after] in self.pools.array_windows() {
            let follows = before.league == after.league && before.season.start + 1 == after.season.start;
            for measure in RECOUNTED.into_iter().filter(|_| follows && before.is_full && after.is_full) {
                let averages @ [old, new] = [before, after].map(|pool| pool.average(measure));
                if old.max(new) > JUMP * old.min(new) {
                    recounts.push(Recount { league: after.league, measure, from: after.season, averages });
                }
            }
        }
        recounts
    }
}
