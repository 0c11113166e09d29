use nalgebra::DMatrix;
use ndarray::{Array1, Axis};

use super::{Matrix, matrix, stats::ranked};

/// Principal components, the largest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Pca {
    means: Array1<f64>,
    /// A row for each component.
    pub loadings: Matrix,
    /// Each component's share of the variance.
    pub explained: Vec<f64>,
}

pub(super) fn covariance(points: &Matrix) -> (Array1<f64>, DMatrix<f64>) {
    let means = points.sum_axis(Axis(0)) / points.nrows() as f64;
    let centred = points - &means;
    let products = centred.t().dot(&centred) / points.nrows() as f64;
    (means, DMatrix::from_fn(points.ncols(), points.ncols(), |i, j| products[(i, j)]))
}

impl Pca {
    /// Each component points the way of its largest loading.
    pub fn fit(points: &Matrix) -> Self {
        let (means, covariance) = covariance(points);
        let total = covariance.trace().max(f64::MIN_POSITIVE);
        let eigen = covariance.symmetric_eigen();
        let order = ranked(eigen.eigenvalues.iter().copied());
        let component = |&n: &usize| {
            let vector = eigen.eigenvectors.column(n);
            (vector * vector[vector.iamax()].signum()).as_slice().to_vec()
        };
        Self {
            means,
            loadings: matrix(points.ncols(), order.iter().map(component)),
            explained: order.iter().map(|&n| eigen.eigenvalues[n].max(0.0) / total).collect(),
        }
    }

    /// Turns the first component so that more of `feature` means a higher score.
    pub fn pointing_with(mut self, feature: usize) -> Self {
        let sign = self.loadings[(0, feature)].signum();
        self.loadings.row_mut(0).mapv_inplace(|loading| loading * sign);
        self
    }

    /// How many components it takes to explain `share` of the variance.
    pub fn needed_for(&self, share: f64) -> usize {
        (1..self.explained.len())
            .find(|&n| self.explained[..n].iter().sum::<f64>() >= share)
            .unwrap_or(self.explained.len())
    }

    /// Scores on the first `count` components. Components that do not exist score zero.
    pub fn project(&self, points: &Matrix, count: usize) -> Matrix {
        let (mut scores, existing) =
            (Matrix::zeros((points.nrows(), count)), count.min(self.loadings.nrows()));
        let loadings = self.loadings.slice_axis(Axis(0), (..existing).into());
        scores
            .slice_axis_mut(Axis(1), (..existing).into())
            .assign(&(points.dot(&loadings.t()) - loadings.dot(&self.means)));
        scores
    }
}
