//! Which measures a map's groups and neighbours are found on, and which two it is drawn on.

use model::{COUNTED, Measure, Scores};
use nalgebra::{DMatrix, DVector};

use crate::engine::{Matrix, matrix};

#[derive(Clone, Debug)]
pub struct Lens {
    pub measures: Vec<Measure>,
    /// From the counted measures' scores to a score for each of `measures`.
    pub(super) transform: DMatrix<f64>,
    /// Moves and changes of form are tested on these.
    pub axes: [Measure; 2],
}

/// A row of weights for each of `measures`, all of which have scores.
pub(super) fn transform_to(measures: &[Measure]) -> DMatrix<f64> {
    let weights = measures.iter().flat_map(|measure| measure.weights().expect("a measure with a score"));
    DMatrix::from_row_iterator(measures.len(), COUNTED, weights)
}

impl Lens {
    pub fn new(measures: &[Measure], axes: [Measure; 2]) -> Self {
        Self { measures: measures.to_vec(), transform: transform_to(measures), axes }
    }

    pub fn features(&self, scores: &Scores) -> Vec<f64> {
        (&self.transform * DVector::from_column_slice(scores)).data.into()
    }

    /// The smallest scores that have these features.
    pub fn scores(&self, features: &[f64]) -> Scores {
        let inverse = self.transform.clone().pseudo_inverse(1e-12).expect("a tolerance that is not negative");
        let scores = inverse * DVector::from_column_slice(features);
        std::array::from_fn(|n| scores[n])
    }

    pub fn table(&self, rows: impl IntoIterator<Item = Scores>) -> Matrix {
        matrix(self.measures.len(), rows.into_iter().map(|scores| self.features(&scores)))
    }

    pub fn distance(&self, a: &Scores, b: &Scores) -> f64 {
        crate::engine::squared_distance(&self.features(a), &self.features(b)).sqrt()
    }
}
