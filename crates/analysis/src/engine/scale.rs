use ndarray::Axis;

use super::Matrix;

/// A shift and a stretch for each column, learned from some rows and good for any.
#[derive(Clone, Debug, PartialEq)]
pub struct Scaler {
    pub offsets: Vec<f64>,
    /// Zero for a constant column, whose scores are all zero.
    pub spans: Vec<f64>,
}

impl Scaler {
    /// To mean 0 and population standard deviation 1. `points` has at least one row.
    pub fn standard(points: &Matrix) -> Self {
        let means = points.sum_axis(Axis(0)) / points.nrows() as f64;
        let (means, mut squares) = (means.to_vec(), vec![0.0; points.ncols()]);
        for point in points.rows() {
            squares
                .iter_mut()
                .zip(&point)
                .zip(&means)
                .for_each(|((sum, value), mean)| *sum += (value - mean).powi(2));
        }
        Self::new(means, squares.into_iter().map(|sum| (sum / points.nrows() as f64).sqrt()).collect())
    }

    /// To the range 0 to 1.
    pub fn unit(points: &Matrix) -> Self {
        let low = points.fold_axis(Axis(0), f64::INFINITY, |low, value| low.min(*value));
        let high = points.fold_axis(Axis(0), f64::NEG_INFINITY, |high, value| high.max(*value));
        Self::new(low.to_vec(), (high - low).to_vec())
    }

    fn new(offsets: Vec<f64>, mut spans: Vec<f64>) -> Self {
        // What rounding leaves of a constant column must not be blown up into a feature.
        spans
            .iter_mut()
            .zip(&offsets)
            .filter(|(span, offset)| **span <= 1e-12 * offset.abs())
            .for_each(|(span, _)| *span = 0.0);
        Self { offsets, spans }
    }

    /// What one unit of a column is worth as a score.
    pub fn slope(&self, column: usize) -> f64 {
        if self.spans[column] > 0.0 { 1.0 / self.spans[column] } else { 0.0 }
    }

    pub fn score(&self, column: usize, value: f64) -> f64 {
        (value - self.offsets[column]) * self.slope(column)
    }

    pub fn apply(&self, points: &Matrix) -> Matrix {
        Matrix::from_shape_fn(points.dim(), |(row, column)| self.score(column, points[(row, column)]))
    }
}
