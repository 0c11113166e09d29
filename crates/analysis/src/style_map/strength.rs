//! Scores with dominance taken out, which leaves the manner of a side and not its level.

use model::{COUNTED, Measure::Dominance, Scores};
use nalgebra::{DMatrix, DVector};

use super::{Lens, Placed, StyleMap, lens::transform_to, uncertainty::Measured};
use crate::engine::stats::mean;

/// Noise is averaged over at most about this many seasons.
const SAMPLE: usize = 200;

/// How much each counted score rises with dominance.
#[derive(Clone, Copy, Debug)]
pub struct Slopes(pub Scores);

impl Slopes {
    /// Scores average zero, so each line passes through the origin.
    pub fn learn(seasons: impl Iterator<Item = Scores>) -> Self {
        let (mut products, mut squares) = ([0.0; COUNTED], f64::MIN_POSITIVE);
        for scores in seasons {
            let dominance = Dominance.score(&scores);
            products.iter_mut().zip(scores).for_each(|(product, score)| *product += score * dominance);
            squares += dominance * dominance;
        }
        Self(products.map(|product| product / squares))
    }

    pub fn take_out(&self, scores: &Scores) -> Scores {
        let dominance = Dominance.score(scores);
        std::array::from_fn(|stat| scores[stat] - self.0[stat] * dominance)
    }

    /// How much of the standard error in a lens's scores is left.
    pub fn noise_left(&self, lens: &Lens, measured: impl Iterator<Item = Measured>) -> f64 {
        let kept = DMatrix::identity(COUNTED, COUNTED)
            - DVector::from_column_slice(&self.0) * transform_to(&[Dominance]);
        let transform = &lens.transform * kept;
        let share =
            |one: Measured| one.error_after(&transform).trace() / one.error_after(&lens.transform).trace();
        mean(measured.map(share)).sqrt()
    }
}

impl StyleMap {
    /// The full seasons, or all of them while none is full.
    fn surest(&self) -> impl Iterator<Item = &Placed> {
        let any_full = self.fitted().next().is_some();
        self.seasons.iter().filter(move |placed| !placed.provisional || !any_full)
    }

    pub fn slopes(&self) -> Slopes {
        Slopes::learn(self.surest().map(|placed| placed.scores))
    }

    pub fn noise_left(&self, slopes: &Slopes) -> f64 {
        let sample = self.surest().step_by(self.seasons.len().div_ceil(SAMPLE));
        slopes.noise_left(&self.lens, sample.map(|placed| self.measured(placed)))
    }

    /// The share of the squared distances between seasons that dominance accounts for.
    pub fn share_of_strength(&self) -> f64 {
        let (slopes, origin) = (self.slopes(), [0.0; COUNTED]);
        let spread = |of: &dyn Fn(&Scores) -> Scores| {
            mean(self.surest().map(|placed| self.lens.distance(&of(&placed.scores), &origin).powi(2)))
        };
        1.0 - spread(&|scores| slopes.take_out(scores)) / spread(&|scores| *scores)
    }
}
