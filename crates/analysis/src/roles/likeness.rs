//! How alike two players are: the gap between their rates, measured against how much luck moves each rate.
//!
//! Rates become square roots, which luck moves by about as much at any level. Stats that luck moves together,
//! such as passes and forward passes, then count once, and each blend of stats counts by how well it repeats.

use nalgebra::{DMatrix, DVector};

use super::Stat;
use crate::engine::{
    Matrix, matrix, rows, sample_places, squared_distance,
    stats::{mean, ranked},
};

/// How far the correlations of luck are drawn towards none, at the least. It also keeps them invertible.
const LEAST_SHRINKAGE: f64 = 0.25;
/// Luck is taken to be at least this share of a stat's variance, so that no stat decides alone.
const LEAST_LUCK: f64 = 0.02;
/// And a stat always keeps this much of its say.
const LEAST_RELIABILITY: f64 = 0.02;
/// With fewer players than this in both halves, or more stats, luck cannot be measured from the halves.
const FEWEST_PLAYERS: usize = 30;
const MOST_STATS: usize = 300;
/// The variance of the square root of a Poisson count.
const POISSON_VARIANCE: f64 = 0.25;
/// Of a share or a rating in a table, this much of the variance is taken for luck.
const LUCK_OF_A_SHARE: f64 = 0.5;
/// Lists are compared for this many players.
const LISTS_COMPARED: usize = 200;

/// The same players' figures from their odd matches and from their even ones.
pub struct Halves {
    pub stats: [Vec<Stat>; 2],
    /// Each player's playing time, in matches.
    pub matches: [Vec<f64>; 2],
}

pub struct Likeness {
    /// For each stat, whether its square root is taken.
    rooted: Vec<bool>,
    /// From a row of stats, or their roots, to a place. A distance of 1 is what luck usually puts between
    /// two halves of one player's season.
    transform: Transform,
    /// The variance that luck gives a place after one match, summed over its coordinates.
    luck_in_a_match: f64,
    /// How many stats count.
    pub compared: usize,
}

enum Transform {
    Scale(Vec<f64>),
    Blend(Matrix),
}

/// Whether each stat is a rate of something that is counted.
fn are_counts(stats: &[Stat]) -> Vec<bool> {
    stats.iter().map(|stat| stat.is_a_rate_of_counts()).collect()
}

fn roots(mut figures: Matrix, rooted: &[bool]) -> Matrix {
    for (mut column, _) in figures.columns_mut().into_iter().zip(rooted).filter(|(_, rooted)| **rooted) {
        column.mapv_inplace(|value| value.max(0.0).sqrt());
    }
    figures
}

fn filled(stats: &[Stat]) -> Matrix {
    super::Sample { shaping: stats[0].values.len(), ..Default::default() }.estimates(stats)
}

fn mean_products(deviations: &Matrix) -> DMatrix<f64> {
    let products = deviations.t().dot(deviations) / deviations.nrows() as f64;
    DMatrix::from_fn(products.nrows(), products.ncols(), |a, b| products[(a, b)])
}

/// The symmetric matrix with the same eigenvectors, and `change` applied to each eigenvalue.
fn with_eigenvalues(symmetric: DMatrix<f64>, change: impl Fn(f64) -> f64) -> DMatrix<f64> {
    let mut eigen = symmetric.symmetric_eigen();
    eigen.eigenvalues.apply(|value| *value = change(*value));
    eigen.recompose()
}

/// The share of some variance that is not luck's, which is 1.
fn reliability(variance: f64) -> f64 {
    (1.0 - 1.0 / variance.max(1.0)).max(LEAST_RELIABILITY)
}

impl Likeness {
    /// Measures luck from the gaps between the halves. `None` if they are too few.
    pub fn from_halves(halves: &Halves) -> Option<Self> {
        let (stats, players) = (&halves.stats[0], halves.matches[0].len());
        let used: Vec<usize> =
            (0..stats.len()).filter(|&n| stats[n].weight > 0.0 && stats[n].varies(players)).collect();
        if players < FEWEST_PLAYERS || !(1..=MOST_STATS).contains(&used.len()) {
            return None;
        }
        let rooted = are_counts(stats);
        let [odd, even] =
            halves.stats.each_ref().map(|half| roots(filled(half), &rooted).select(ndarray::Axis(1), &used));
        let shortness: Vec<f64> =
            (0..players).map(|n| 1.0 / halves.matches[0][n] + 1.0 / halves.matches[1][n]).collect();
        let usual_shortness = mean(shortness.iter().copied()) / 2.0;
        let gaps = Matrix::from_shape_fn(odd.dim(), |at| {
            (odd[at] - even[at]) * (usual_shortness / shortness[at.0]).sqrt()
        });
        let middle = (&odd + &even).mean_axis(ndarray::Axis(0))? / 2.0;
        let total = (mean_products(&(odd - &middle)) + mean_products(&(even - &middle))) / 2.0;
        let mut luck = mean_products(&gaps);
        (0..used.len()).for_each(|n| luck[(n, n)] = luck[(n, n)].max(LEAST_LUCK * total[(n, n)]));

        let to_units = DMatrix::from_diagonal(&luck.diagonal().map(|variance| variance.sqrt().recip()));
        let [luck, total] = [luck, total].map(|covariance| &to_units * covariance * &to_units);
        let shrinkage = LEAST_SHRINKAGE.max(used.len() as f64 / (used.len() + players) as f64);
        let whiten =
            with_eigenvalues(luck.clone(), |value| (shrinkage + (1.0 - shrinkage) * value).sqrt().recip());
        let reliable =
            with_eigenvalues(&whiten * (total - &luck) * &whiten, |signal| reliability(1.0 + signal));
        // Its symmetric root leaves each coordinate closest to one stat, so that a stat's weight still applies.
        let blend = with_eigenvalues(&whiten * reliable * &whiten, |value| value.max(0.0).sqrt());
        let weights = DVector::from_iterator(used.len(), used.iter().map(|&n| stats[n].weight.sqrt()));
        let blend = blend * DMatrix::from_diagonal(&weights);
        let unit = (2.0 * (blend.transpose() * luck * &blend).trace()).sqrt();
        let blend = to_units * blend / unit;

        let mut transform = Matrix::zeros((stats.len(), used.len()));
        for (row, &stat) in used.iter().enumerate() {
            (0..used.len()).for_each(|column| transform[(stat, column)] = blend[(row, column)]);
        }
        let transform = Transform::Blend(transform);
        Some(Self { rooted, transform, luck_in_a_match: 0.5 / usual_shortness, compared: used.len() })
    }

    /// With one figure for each player, luck is taken to move counts as it does a Poisson variable.
    /// `matches` has the playing time of the first rows, which are the ones that are learnt from.
    pub fn from_totals(stats: &[Stat], matches: &[f64]) -> Self {
        let rooted = are_counts(stats);
        let figures = roots(filled(stats), &rooted);
        let variances =
            figures.slice_axis(ndarray::Axis(0), (..matches.len()).into()).var_axis(ndarray::Axis(0), 0.0);
        let shortness = mean(matches.iter().map(|matches| matches.recip()));
        let luck = |n: usize| match rooted[n] {
            true => (POISSON_VARIANCE * shortness).max(LEAST_LUCK * variances[n]),
            false => LUCK_OF_A_SHARE * variances[n],
        };
        let say = |n: usize| {
            if stats[n].varies(matches.len()) {
                stats[n].weight * reliability(variances[n] / luck(n))
            } else {
                0.0
            }
        };
        let says: Vec<f64> = (0..stats.len()).map(say).collect();
        // Each half of a season has twice the whole's variance.
        let squared_unit = 4.0 * says.iter().sum::<f64>();
        let scale = |n: usize| if says[n] > 0.0 { (says[n] / luck(n) / squared_unit).sqrt() } else { 0.0 };
        Self {
            transform: Transform::Scale((0..stats.len()).map(scale).collect()),
            rooted,
            luck_in_a_match: 0.25 / shortness,
            compared: says.iter().filter(|&&say| say > 0.0).count(),
        }
    }

    /// A place for each row of `figures`, which has the stats that it was learnt from.
    pub fn place(&self, figures: Matrix) -> Matrix {
        let roots = roots(figures, &self.rooted);
        let centred = &roots - &(roots.sum_axis(ndarray::Axis(0)) / roots.nrows() as f64);
        let places = match &self.transform {
            Transform::Scale(scales) => centred * ndarray::aview1(scales),
            Transform::Blend(blend) => centred.dot(blend),
        };
        places.as_standard_layout().into_owned()
    }

    /// The standard error of a typical coordinate, after so many matches.
    pub fn noise(&self, matches: f64) -> f64 {
        (self.luck_in_a_match / matches / self.compared as f64).sqrt()
    }

    /// Both halves' places, on one origin.
    fn place_halves(&self, halves: &Halves) -> [Matrix; 2] {
        let [odd, even] = halves.stats.each_ref().map(|half| filled(half));
        let both = self.place(matrix(odd.ncols(), rows(&odd).chain(rows(&even))));
        [0, odd.nrows()].map(|first| matrix(both.ncols(), rows(&both).skip(first).take(odd.nrows())))
    }

    /// For each player, how many others' even matches are nearer to his odd ones than his own are.
    pub fn own_ranks(&self, halves: &Halves) -> Vec<usize> {
        let [odd, even] = self.place_halves(halves);
        let rank = |(own, other_half): (&[f64], &[f64])| {
            let gap = squared_distance(own, other_half);
            rows(&even).filter(|other| squared_distance(own, other) < gap).count()
        };
        rows(&odd).zip(rows(&even)).map(rank).collect()
    }

    /// How many of a player's `count` nearest are, on average, the same in both halves.
    pub fn names_in_common(&self, halves: &Halves, count: usize) -> f64 {
        use rayon::prelude::*;

        let places = self.place_halves(halves);
        let in_common = |&player: &usize| {
            let [odd, even] = places.each_ref().map(|half| {
                let own = crate::engine::row(half, player);
                let nearest = ranked(rows(half).map(|other| -squared_distance(own, other)));
                nearest.into_iter().filter(|&other| other != player).take(count).collect::<Vec<_>>()
            });
            odd.iter().filter(|other| even.contains(other)).count()
        };
        let sample = sample_places(places[0].nrows(), LISTS_COMPARED.min(places[0].nrows()));
        sample.par_iter().map(in_common).sum::<usize>() as f64 / sample.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 32, ..ProptestConfig::default() })]

        /// The first stat repeats from half to half, the second is all luck, and the third is the first again.
        #[test]
        fn a_stat_that_repeats_outweighs_one_of_luck_in_any_unit(
            players in prop::collection::vec((1.0..30.0f64, prop::array::uniform2(0.0..1.0f64), prop::array::uniform2(1.0..30.0f64)), 80..120),
            unit in 0.01..100.0f64,
        ) {
            let halves = |unit: f64| {
                let stat = |values: Vec<f64>| Stat { name: String::new(), counted: true, weight: 1.0, values };
                let half = |n: usize| {
                    let steady: Vec<f64> = players.iter().map(|(level, slips, _)| level + slips[n]).collect();
                    vec![stat(steady.clone()), stat(players.iter().map(|player| unit * player.2[n]).collect()), stat(steady)]
                };
                Halves { stats: [half(0), half(1)], matches: [vec![10.0; players.len()], vec![10.0; players.len()]] }
            };
            let gaps = |unit: f64| {
                let figures = matrix(3, [[9.0, 9.0 * unit, 9.0], [16.0, 9.0 * unit, 16.0], [9.0, 16.0 * unit, 9.0]]);
                let places = Likeness::from_halves(&halves(unit)).unwrap().place(figures);
                [1, 2].map(|n| squared_distance(crate::engine::row(&places, 0), crate::engine::row(&places, n)))
            };
            let ([steady, lucky], in_other_units) = (gaps(1.0), gaps(unit));
            prop_assert!(steady > 20.0 * lucky, "{steady} {lucky}");
            prop_assert!((in_other_units[1] / lucky - 1.0).abs() < 1e-6);
        }
    }
}
