//! Whether two sets of matches differ by more than luck.

use model::{Measure, Scores};
use nalgebra::{DMatrix, DVector};
use statrs::distribution::{ContinuousCDF, Normal};

use super::{
    lens::transform_to,
    uncertainty::{Measured, cholesky, normal_draws, squared_radius},
};
use crate::{
    engine::estimate::{Estimate, errors_in_a_margin, students_t},
    levels::LUCK_LEVEL,
};

const DRAWS: usize = 8_000;

/// A difference in scores, and the samples whose errors it carries.
#[derive(Clone)]
pub struct Gap<'a> {
    scores: Scores,
    samples: Vec<&'a Measured>,
}

impl<'a> Gap<'a> {
    /// The change from one to the other.
    pub fn between(from: &'a Measured, to: &'a Measured) -> Self {
        Self { scores: std::array::from_fn(|n| to.scores[n] - from.scores[n]), samples: vec![from, to] }
    }

    /// How far this gap goes beyond one that was measured on other matches.
    pub fn beyond(&self, usual: &Self) -> Self {
        let scores = std::array::from_fn(|n| self.scores[n] - usual.scores[n]);
        Self { scores, samples: [&self.samples[..], &usual.samples].concat() }
    }

    /// Each sample's error in some measures.
    fn errors(&self, measures: &[Measure]) -> Vec<DMatrix<f64>> {
        let transform = transform_to(measures);
        self.samples.iter().map(|sample| sample.error_after(&transform)).collect()
    }

    /// The standard error in one measure, and Welch's degrees of freedom.
    fn error_in(&self, measure: Measure) -> (f64, f64) {
        let variances: Vec<f64> = self.errors(&[measure]).iter().map(|error| error[0]).collect();
        let total: f64 = variances.iter().sum();
        let shares =
            variances.iter().zip(&self.samples).map(|(own, sample)| (own / total).powi(2) / sample.freedom());
        (total.sqrt(), 1.0 / shares.sum::<f64>())
    }

    pub fn in_measure(&self, measure: Measure) -> Estimate {
        let (error, freedom) = self.error_in(measure);
        Estimate::around(measure.score(&self.scores), errors_in_a_margin(freedom) * error)
    }

    /// Hotelling's test on both axes, with Krishnamoorthy and Yu's degrees of freedom for unequal samples.
    pub fn is_beyond_luck(&self, axes: [Measure; 2], level: f64) -> bool {
        let errors = self.errors(&axes);
        let precision =
            errors.iter().sum::<DMatrix<f64>>().try_inverse().expect("the ridge keeps errors invertible");
        let share = |(error, sample): (&DMatrix<f64>, &&Measured)| {
            let own = error * &precision;
            ((&own * &own).trace() + own.trace().powi(2)) / sample.freedom()
        };
        let freedom = 6.0 / errors.iter().zip(&self.samples).map(share).sum::<f64>();
        let gap = DVector::from_iterator(2, axes.map(|axis| axis.score(&self.scores)));
        gap.dot(&(&precision * &gap)) > squared_radius(level, freedom)
    }
}

/// Tests several measures at once. Luck flags any at all only one time in twenty, because each must
/// pass the largest gap that luck makes among measures that move together as these do.
pub struct JointTest<'a> {
    measures: &'a [Measure],
    draws: DMatrix<f64>,
}

impl<'a> JointTest<'a> {
    pub fn new(measures: &'a [Measure]) -> Self {
        Self { measures, draws: normal_draws(DRAWS, measures.len()) }
    }

    /// The measures in which a gap is beyond luck.
    pub fn differences(&self, gap: &Gap) -> Vec<Measure> {
        let mut lower = cholesky(gap.errors(self.measures).iter().sum());
        lower.row_iter_mut().for_each(|mut row| _ = row.normalize_mut());
        let mut largest: Vec<f64> =
            (&self.draws * lower.transpose()).row_iter().map(|draw| draw.amax()).collect();
        let rank = (LUCK_LEVEL * DRAWS as f64) as usize;
        let chance = Normal::standard().sf(*largest.select_nth_unstable_by(rank, f64::total_cmp).1);
        let differs = |&measure: &Measure| {
            let (error, freedom) = gap.error_in(measure);
            students_t(freedom).sf(measure.score(&gap.scores).abs() / error) < chance
        };
        self.measures.iter().copied().filter(differs).collect()
    }
}
