//! The one k-means. [`lloyd`] fits each start; [`partition`], [`search`] and [`repair`] tighten them.

mod lanes;
pub(crate) mod lloyd;
mod partition;
mod repair;
mod search;

use super::{Matrix, Progress, matrix, row, rows, squared_distance};
use crate::FitError;

/// How hard to look for the tightest grouping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For resamples, which are averaged: about as tight as ten plain starts.
    Quick,
    /// For wide tables that a reader refits with every change of filter.
    Interactive,
    /// For published groups, which must not depend on the seed.
    Exhaustive,
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub seed: u64,
    pub effort: Effort,
    pub progress: &'a Progress,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grouping {
    pub labels: Vec<usize>,
    /// The exact mean of each group.
    pub centres: Matrix,
    /// The within-group sum of squares.
    pub spread: f64,
}

/// The tightest `k` groups that the search finds. The result does not depend on the order of the
/// rows or the number of threads, and no group is empty.
pub fn kmeans(points: &Matrix, k: usize, search: Search) -> Result<Grouping, FitError> {
    let by_values =
        |&a: &usize, &b: &usize| row(points, a).partial_cmp(row(points, b)).expect("finite values");
    // The first value nearly always decides, and beside each row's place it is quick to reach.
    let mut firsts: Vec<(f64, usize)> = rows(points).map(|point| point[0]).zip(0..).collect();
    firsts.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("finite values").then_with(|| by_values(&a.1, &b.1)));
    let order: Vec<usize> = firsts.iter().map(|&(_, place)| place).collect();
    let different = order.chunk_by(|a, b| by_values(a, b).is_eq()).take(k).count();
    if k == 0 || different < k {
        return Err(FitError::TooFewDifferentRows { groups: k, different });
    }
    let sorted = || super::pick_rows(points, order.iter().copied());
    let found = if k == 1 { vec![0; order.len()] } else { search::tightest(sorted(), k, search) };

    // Groups are numbered as they first appear, so that one partition has one numbering.
    let mut seen = Vec::with_capacity(k);
    let mut number = |label: usize| {
        seen.iter().position(|&other| other == label).unwrap_or_else(|| {
            seen.push(label);
            seen.len() - 1
        })
    };
    let mut grouping = Grouping::of_rows(
        order.iter().map(|&n| row(points, n)),
        points.ncols(),
        found.into_iter().map(&mut number).collect(),
        k,
    );
    let mut labels = vec![0; order.len()];
    order.iter().zip(&grouping.labels).for_each(|(&original, &label)| labels[original] = label);
    grouping.labels = labels;
    Ok(grouping)
}

impl Grouping {
    /// The centre of a group with no members is NaN.
    pub fn from_labels(points: &Matrix, labels: Vec<usize>, k: usize) -> Self {
        Self::of_rows(rows(points), points.ncols(), labels, k)
    }

    fn of_rows<'a>(
        points: impl Iterator<Item = &'a [f64]> + Clone,
        features: usize,
        labels: Vec<usize>,
        k: usize,
    ) -> Self {
        let (mut sums, mut sizes) = (vec![vec![0.0; features]; k], vec![0.0; k]);
        for (point, &label) in points.clone().zip(&labels) {
            sums[label].iter_mut().zip(point).for_each(|(sum, value)| *sum += value);
            sizes[label] += 1.0;
        }
        sums.iter_mut().zip(sizes).for_each(|(sums, size)| sums.iter_mut().for_each(|sum| *sum /= size));
        let spread = points.zip(&labels).map(|(point, &label)| squared_distance(point, &sums[label])).sum();
        Self { labels, centres: matrix(features, sums), spread }
    }

    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.centres.nrows()];
        self.labels.iter().for_each(|&label| sizes[label] += 1);
        sizes
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.labels.len()).filter(move |&n| self.labels[n] == group)
    }

    /// The group with the nearest centre, for each of some rows that took no part in the fit.
    pub fn place(&self, points: &Matrix) -> Vec<usize> {
        lloyd::assign(&self.centres, points)
    }

    /// Renumbers the groups so that `order[0]` becomes group 0.
    pub fn in_order(self, order: &[usize]) -> Self {
        let labels = self
            .labels
            .iter()
            .map(|label| order.iter().position(|group| group == label).expect("every group"));
        Self {
            labels: labels.collect(),
            centres: super::pick_rows(&self.centres, order.iter().copied()),
            spread: self.spread,
        }
    }
}
