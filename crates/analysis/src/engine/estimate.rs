//! Figures with luck margins, from rows that come in clusters, such as one club's seasons.
//!
//! A club's seasons resemble each other, so a margin that counted them as independent would be
//! several times too narrow. These come from the jackknife, leaving out one cluster at a time.

use std::collections::BTreeMap;

use nalgebra::{Matrix4, Vector4};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::stats::mean;
use crate::levels::LUCK_LEVEL;

const FEWEST_CLUSTERS: usize = 5;

/// A measured figure, and the range that luck allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Observation {
    pub cluster: usize,
    pub x: f64,
    pub y: f64,
    /// What a partial correlation holds fixed.
    pub held: f64,
}

/// The sums of products of 1, `x`, `y` and `held`, which give every mean and covariance.
#[derive(Clone, Copy)]
struct Products(Matrix4<f64>);

const X: usize = 1;
const Y: usize = 2;
const HELD: usize = 3;

impl Products {
    fn covariance(self, a: usize, b: usize) -> f64 {
        let count = self.0[(0, 0)];
        (self.0[(a, b)] - self.0[(0, a)] * self.0[(0, b)] / count) / count
    }

    /// NaN where either is constant, apart from rounding.
    fn variance(self, a: usize) -> f64 {
        Some(self.covariance(a, a)).filter(|&variance| variance > 1e-12).unwrap_or(f64::NAN)
    }

    fn correlation(self, a: usize, b: usize) -> f64 {
        self.covariance(a, b) / (self.variance(a) * self.variance(b)).sqrt()
    }
}

/// How many equal clusters would say as much about the term `a`. Where two clubs hold most of its
/// variation, as in Scotland, that is far fewer than there are.
fn effective_clusters<'a>(clusters: impl Iterator<Item = &'a Matrix4<f64>> + Clone, a: usize) -> f64 {
    let all: Matrix4<f64> = clusters.clone().sum();
    let centre = all[(0, a)] / all[(0, 0)];
    let parts = clusters.map(|own| own[(a, a)] - 2.0 * centre * own[(0, a)] + centre * centre * own[(0, 0)]);
    parts.clone().sum::<f64>().powi(2) / parts.map(|part| part * part).sum::<f64>()
}

pub fn students_t(freedom: f64) -> StudentsT {
    StudentsT::new(0.0, 1.0, freedom).expect("positive degrees of freedom")
}

/// The standard errors either side of a figure that hold the truth at [`LUCK_LEVEL`].
pub fn errors_in_a_margin(freedom: f64) -> f64 {
    students_t(freedom).inverse_cdf(0.5 + LUCK_LEVEL / 2.0)
}

impl Estimate {
    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub fn is_beyond_luck(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// The mean of `y`.
    pub fn mean(rows: &[Observation]) -> Option<Self> {
        Self::jackknife(rows, &[], |sums| sums.0[(0, Y)] / sums.0[(0, 0)])
    }

    /// Wilson's interval for `some` of `all`, which still has a width where they are all or none.
    pub fn share(some: usize, all: usize) -> Option<Self> {
        let (count, value) = (all as f64, some as f64 / all as f64);
        let errors = Normal::standard().inverse_cdf(0.5 + LUCK_LEVEL / 2.0);
        let pull = errors * errors / count;
        let margin = errors * ((value * (1.0 - value) + pull / 4.0) / count).sqrt() / (1.0 + pull);
        (all > 0).then(|| Self { value, ..Self::around((value + pull / 2.0) / (1.0 + pull), margin) })
    }

    /// The mean of `y` where `x` is 1, less its mean where `x` is 0. Each side needs five rows.
    pub fn difference(rows: &[Observation]) -> Option<Self> {
        let ones = rows.iter().filter(|row| row.x == 1.0).count();
        Self::jackknife(rows, &[X], |sums| sums.covariance(X, Y) / sums.variance(X))
            .filter(|_| ones.min(rows.len() - ones) >= 5)
    }

    /// Pearson's correlation of `x` and `y`.
    pub fn correlation(rows: &[Observation]) -> Option<Self> {
        Self::on_fishers_scale(rows, |sums| sums.correlation(X, Y))
    }

    /// The correlation of `x` and `y` with `held` fixed.
    pub fn partial_correlation(rows: &[Observation]) -> Option<Self> {
        Self::on_fishers_scale(rows, |sums| {
            let (xh, yh) = (sums.correlation(X, HELD), sums.correlation(Y, HELD));
            (sums.correlation(X, Y) - xh * yh) / ((1.0 - xh * xh) * (1.0 - yh * yh)).sqrt()
        })
    }

    fn on_fishers_scale(rows: &[Observation], correlation: impl Fn(Products) -> f64) -> Option<Self> {
        let Self { value, low, high } = Self::jackknife(rows, &[X, Y], |sums| correlation(sums).atanh())?;
        Some(Self { value: value.tanh(), low: low.tanh(), high: high.tanh() })
    }

    /// `None` with too few clusters, or where the figure does not exist without one of them.
    /// `divisors` are the terms whose variation the figure is divided by.
    fn jackknife(rows: &[Observation], divisors: &[usize], figure: impl Fn(Products) -> f64) -> Option<Self> {
        let mut clusters: BTreeMap<usize, Matrix4<f64>> = BTreeMap::new();
        for row in rows {
            let terms = Vector4::new(1.0, row.x, row.y, row.held);
            *clusters.entry(row.cluster).or_default() += terms * terms.transpose();
        }
        if clusters.len() < FEWEST_CLUSTERS {
            return None;
        }
        let all: Matrix4<f64> = clusters.values().sum();
        let without_each: Vec<f64> = clusters.values().map(|own| figure(Products(all - own))).collect();
        let (centre, others) = (mean(without_each.iter().copied()), clusters.len() as f64 - 1.0);
        let error = (others * mean(without_each.iter().map(|value| (value - centre).powi(2)))).sqrt();
        let effective = divisors.iter().map(|&term| effective_clusters(clusters.values(), term));
        let freedom = (effective.fold(clusters.len() as f64, f64::min) - 1.0).max(1.0);
        let estimate = Self::around(figure(Products(all)), errors_in_a_margin(freedom) * error);
        estimate.margin().is_finite().then_some(estimate)
    }
}
