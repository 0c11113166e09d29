//! How far luck could have moved a season, from how much its matches differ.

use model::{COUNTED, Ellipsoid, Measure, Moments, Region, Scores, Uncertainty};
use multiversion::multiversion;
use nalgebra::{DMatrix, DVector, SMatrix};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::{Placed, Pool, StyleMap, lens::transform_to};
use crate::{engine::stats::least, levels::REGION_LEVEL};

const REPLAYS: usize = 400;
/// Student's t is then as good as normal.
const FREEDOM_OF_A_KNOWN_SPREAD: f64 = 1000.0;

/// Scores that were measured from some matches.
#[derive(Clone, Debug)]
pub struct Measured {
    pub matches: u32,
    pub scores: Scores,
    /// The degrees of freedom in the estimate of `error`.
    freedom: f64,
    /// The covariance of the error in `scores`. It is singular where matches are few or identical.
    error: SMatrix<f64, COUNTED, COUNTED>,
}

/// Hotelling's squared radius in two dimensions. A chi-square radius would take the covariance as
/// known, and make regions too small.
pub(super) fn squared_radius(level: f64, freedom: f64) -> f64 {
    freedom * ((1.0 - level).powf(-2.0 / (freedom - 1.0)) - 1.0)
}

pub(super) fn cholesky(error: DMatrix<f64>) -> DMatrix<f64> {
    error.cholesky().expect("the ridge keeps errors positive definite").unpack()
}

impl Measured {
    /// `moments` has at least three matches.
    pub fn new(moments: &Moments, pool: &Pool) -> Self {
        let slopes: Scores = std::array::from_fn(|stat| pool.scaler.slope(stat));
        let entry = |a: usize, b: usize| {
            moments.covariance(a, b) * slopes[a] * slopes[b] / f64::from(moments.matches)
        };
        let mut error =
            SMatrix::<f64, COUNTED, COUNTED>::from_fn(|a, b| if a >= b { entry(a, b) } else { 0.0 });
        error.fill_upper_triangle_with_lower_triangle();
        let freedom = f64::from(moments.matches) - 1.0;
        Self { matches: moments.matches, scores: pool.scores(moments), freedom, error }
    }

    /// `scores` are the mean over some matches from each of several seasons.
    pub(super) fn of_parts(scores: Scores, parts: impl Iterator<Item = (u32, Self)>) -> Self {
        let mut sum = Self { matches: 0, scores, freedom: 0.0, error: SMatrix::zeros() };
        for (matches, season) in parts {
            sum.matches += matches;
            // A part's own distance from its season is within that season's spread, so the ratio of the two
            // has tails no heavier than if the spread were known.
            sum.freedom += if matches < season.matches { FREEDOM_OF_A_KNOWN_SPREAD } else { season.freedom };
            sum.error += season.error * f64::from(season.matches) * f64::from(matches);
        }
        Self { error: sum.error / f64::from(sum.matches).powi(2), ..sum }
    }

    /// The covariance of the error in transformed scores. The ridge is added afterwards, so that the
    /// result can be factorised even where the transform is singular.
    pub(super) fn error_after(&self, transform: &DMatrix<f64>) -> DMatrix<f64> {
        let mut error = transform * self.error * transform.transpose();
        for (n, weights) in transform.row_iter().enumerate() {
            error[(n, n)] += 1e-7 * weights.norm_squared() + 1e-12 * error[(n, n)];
        }
        error
    }

    pub(super) fn freedom(&self) -> f64 {
        self.freedom
    }

    /// Two standard errors of a measure's score.
    pub fn margin(&self, measure: Measure) -> f64 {
        2.0 * self.error_after(&transform_to(&[measure]))[0].sqrt()
    }

    /// The standard error of a typical one of some measures' scores.
    pub fn noise(&self, measures: &[Measure]) -> f64 {
        self.error_after(&transform_to(measures)).diagonal().mean().sqrt()
    }

    fn region_shape(&self, measures: &[Measure]) -> DMatrix<f64> {
        self.error_after(&transform_to(measures)) * squared_radius(REGION_LEVEL, self.freedom())
    }

    pub fn region(&self, axes: [Measure; 2]) -> Region {
        let shape = self.region_shape(&axes).cast::<f32>();
        Region::with_covariance(shape[(0, 0)], shape[(0, 1)], shape[(1, 1)])
    }
}

/// A row of standard normal draws for each of `count`, the same ones every time, so that results repeat.
pub(super) fn normal_draws(count: usize, features: usize) -> DMatrix<f64> {
    let random = Xoshiro256PlusPlus::seed_from_u64(0);
    DMatrix::from_row_iterator(count, features, random.sample_iter(rand_distr::StandardNormal))
}

/// Where a season lands when it is replayed with its own match-to-match variation.
#[derive(Clone, Copy, Debug)]
pub struct Replayed {
    /// Replays in which it keeps its group.
    kept: usize,
    /// Its likeliest other group.
    pub rival: usize,
}

impl Replayed {
    pub fn chance_of_staying(self) -> f64 {
        self.kept as f64 / REPLAYS as f64
    }
}

/// How many replays end nearest to each group. Up to a term that all groups share, a replay's squared distance
/// to one is `base ± draw · pull`: each draw is used with both signs, so that they lean no way.
#[multiversion(targets("x86_64+avx2"))]
fn landings(bases: &[f64], pulls: &DMatrix<f64>, draws: &DMatrix<f64>) -> Vec<i32> {
    const DRAWS: usize = REPLAYS / 2;
    let (mut distances, mut nearest) = (vec![[0.0; REPLAYS]; bases.len()], [f64::INFINITY; REPLAYS]);
    for ((distances, base), pull) in distances.iter_mut().zip(bases).zip(pulls.column_iter()) {
        let mut shifts = [0.0; DRAWS];
        for (draws, pull) in draws.as_slice().as_chunks::<DRAWS>().0.iter().zip(&pull) {
            shifts.iter_mut().zip(draws).for_each(|(shift, draw)| *shift += draw * pull);
        }
        for n in 0..DRAWS {
            (distances[n], distances[DRAWS + n]) = (base - shifts[n], base + shifts[n]);
        }
        nearest.iter_mut().zip(&*distances).for_each(|(nearest, &distance)| *nearest = nearest.min(distance));
    }
    let mut landings = Vec::with_capacity(bases.len());
    for distances in &distances {
        landings
            .push(distances.iter().zip(&nearest).filter(|(distance, nearest)| distance == nearest).count()
                as i32);
    }
    landings
}

impl StyleMap {
    pub fn measured(&self, placed: &Placed) -> Measured {
        Measured::new(&placed.row.moments, &self.pools[placed.pool])
    }

    /// Replays any scores that are in one of the groups.
    fn replayer(&self) -> impl Fn(&Measured, usize) -> Replayed + Sync {
        let centres =
            DMatrix::from_iterator(COUNTED, self.centres.len(), self.centres.as_flattened().iter().copied());
        let (centres, draws) =
            (&self.lens.transform * centres, normal_draws(REPLAYS / 2, self.lens.measures.len()));
        move |measured, group| self.replay(measured, group, &centres, &draws)
    }

    /// One for each of the map's seasons.
    pub fn replays(&self) -> Vec<Replayed> {
        let replay = self.replayer();
        self.seasons
            .par_iter()
            .with_max_len(256)
            .map(|placed| replay(&self.measured(placed), placed.group))
            .collect()
    }

    /// `centres` has a column for each group.
    fn replay(
        &self,
        measured: &Measured,
        group: usize,
        centres: &DMatrix<f64>,
        draws: &DMatrix<f64>,
    ) -> Replayed {
        // Widened to match the region, which allows for the covariance being an estimate.
        let widening = squared_radius(REGION_LEVEL, measured.freedom()) / (-2.0 * (1.0 - REGION_LEVEL).ln());
        let lower = cholesky(measured.error_after(&self.lens.transform) * widening);
        let features = DVector::from(self.lens.features(&measured.scores));
        let bases = centres.column_iter().map(|centre| features.metric_distance(&centre).powi(2));
        let mut landings = landings(&bases.collect::<Vec<_>>(), &(lower.tr_mul(centres) * 2.0), draws);
        let kept = std::mem::replace(&mut landings[group], -1) as usize;
        Replayed { kept, rival: least(landings.iter().map(|&count| -f64::from(count))) }
    }

    /// For each of some scores in a group, with what it takes to draw its region on any two measures.
    pub fn uncertainty(&self) -> impl Fn(&Measured, usize) -> Uncertainty + Sync {
        let replay = self.replayer();
        move |measured, group| {
            let (lower, replayed) =
                (cholesky(measured.region_shape(Measure::COUNTED)), replay(measured, group));
            Uncertainty {
                region: Ellipsoid::new(COUNTED, |row, column| lower[(row, column)]),
                noise: measured.noise(&self.lens.measures) as f32,
                stays: (100 * replayed.kept / REPLAYS) as u8,
                rival: replayed.rival as u8,
            }
        }
    }
}
