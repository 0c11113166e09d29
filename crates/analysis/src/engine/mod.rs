//! The steps that every study shares. Rows are things and columns are features.

pub mod estimate;
mod kmeans;
mod pca;
mod progress;
pub mod quality;
mod scale;
pub mod stats;
mod suitability;
mod tree;

pub(crate) use kmeans::lloyd;
pub use kmeans::{Effort, Grouping, Search, kmeans};
pub use pca::Pca;
pub use progress::Progress;
use rand::{SeedableRng, seq::index::sample};
use rand_xoshiro::Xoshiro256PlusPlus;
pub use scale::Scaler;
pub use suitability::Suitability;
pub use tree::{Join, Tree};

pub type Matrix = ndarray::Array2<f64>;

pub fn matrix<Row: AsRef<[f64]>>(columns: usize, rows: impl IntoIterator<Item = Row>) -> Matrix {
    let mut cells = Vec::new();
    rows.into_iter().for_each(|row| cells.extend_from_slice(row.as_ref()));
    Matrix::from_shape_vec((cells.len() / columns.max(1), columns), cells).expect("rows of equal length")
}

/// The rows of a matrix that [`matrix`] made.
pub fn rows(points: &Matrix) -> std::slice::ChunksExact<'_, f64> {
    points.as_slice().expect("rows laid end to end").chunks_exact(points.ncols().max(1))
}

pub fn row(points: &Matrix, n: usize) -> &[f64] {
    rows(points).nth(n).expect("a row of the matrix")
}

pub fn pick_rows(points: &Matrix, chosen: impl IntoIterator<Item = usize>) -> Matrix {
    matrix(points.ncols(), chosen.into_iter().map(|n| row(points, n)))
}

/// `wanted` of the places `0..count`, in order, and the same ones every time. All of them, if there are no more.
pub fn sample_places(count: usize, wanted: usize) -> Vec<usize> {
    if count <= wanted {
        return (0..count).collect();
    }
    let mut places = sample(&mut Xoshiro256PlusPlus::seed_from_u64(0), count, wanted).into_vec();
    places.sort_unstable();
    places
}

/// Four running sums, so that the additions need not wait for each other.
#[inline(always)]
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        sums = std::array::from_fn(|lane| sums[lane] + (a[lane] - b[lane]) * (a[lane] - b[lane]));
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| (a - b) * (a - b)).sum();
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}
