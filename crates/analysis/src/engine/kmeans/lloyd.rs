//! Lloyd's algorithm, from linfa: whole fits, single steps, and placing rows among known centres.

use linfa::{
    DatasetBase,
    traits::{Fit, Predict},
};
use linfa_clustering::{KMeans, KMeansAlgorithm, KMeansInit};
use linfa_nn::distance::L2Dist;
use ndarray::{Array1, Axis};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::engine::Matrix;

/// When a fit ends: after this many steps, or once its centres move less than the tolerance.
#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    pub tolerance: f64,
}

/// The centres of one fit from k-means++. `points` has at least `k` rows, all finite.
pub fn fit(points: &Matrix, k: usize, limits: Limits, seed: u64) -> Matrix {
    let settings = KMeans::params_with_rng(k, Xoshiro256PlusPlus::seed_from_u64(seed))
        .algorithm(KMeansAlgorithm::Hamerly)
        .n_runs(1)
        .max_n_iterations(limits.steps)
        .tolerance(limits.tolerance);
    settings.fit(&DatasetBase::from(points.view())).expect("at least k finite rows").centroids().clone()
}

fn one_step(centres: &Matrix, points: &Matrix) -> KMeans<f64, L2Dist> {
    let start = KMeansInit::Precomputed(centres.clone());
    let settings = KMeans::params(centres.nrows()).init_method(start).n_runs(1).max_n_iterations(1);
    settings.fit(&DatasetBase::from(points.view())).expect("finite rows and centres")
}

/// The nearest of `centres` to each of `points`.
pub fn assign(centres: &Matrix, points: &Matrix) -> Vec<usize> {
    // linfa makes a model only by fitting, and centres that are fitted to themselves do not move.
    let labels: Array1<usize> = one_step(centres, centres).predict(points);
    labels.to_vec()
}

/// Each centre moved to the mean of the points that are nearest to it. One with none stays where it is.
pub fn moved(centres: &Matrix, points: &Matrix) -> Matrix {
    let model = one_step(centres, points);
    // linfa counts the old centre as one more member of its group. This takes it out again.
    let members = model.cluster_count().mapv(|count| count.max(1.0)).insert_axis(Axis(1));
    model.centroids() + (model.centroids() - centres) / members
}
