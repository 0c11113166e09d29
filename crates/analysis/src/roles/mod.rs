//! Groups for the rows of any table, described by the stats that set them apart. Player roles are one use.

pub mod families;
pub mod filter;
pub mod likeness;
pub mod players;
mod sample;
mod scaled;
pub mod skills;
pub mod table;

use model::settings::Scaling;
pub use sample::Sample;
use scaled::{Scaled, first_rows};

use crate::FitError;
use crate::engine::{
    Grouping, Matrix, Pca, Scaler, Search, kmeans, pick_rows, row, rows, sample_places, squared_distance,
    stats::{mean, ranked},
};

const SALIENT: usize = 10;
/// The map's axes are found on a sample of a taller table.
const MOST_ROWS_FOR_AXES: usize = 10_000;
const NEARLY_AS_CLOSE: f64 = 1.15;

#[derive(Clone, Debug, PartialEq)]
pub struct Stat {
    pub name: String,
    /// "More" of it, rather than "higher".
    pub counted: bool,
    /// Its say in squared distances: a weight of 2 is like having the stat twice.
    pub weight: f64,
    /// One for each row. A blank is NaN.
    pub values: Vec<f64>,
}

impl Stat {
    /// Among its first `rows`.
    fn varies(&self, rows: usize) -> bool {
        let mut known = self.values[..rows].iter().filter(|value| !value.is_nan());
        known.next().is_some_and(|first| known.any(|value| (value - first).abs() > 1e-12 * first.abs()))
    }

    /// Also where a table gives the rate itself, as with "Tackles per 90".
    fn is_a_rate_of_counts(&self) -> bool {
        (self.counted || (self.name.contains("90") && !self.name.contains('%')))
            && !self.values.iter().any(|&value| value < 0.0)
    }
}

pub struct Roles {
    /// The stats that took part.
    pub stats: Vec<Stat>,
    /// The stats that did not, being the same in every row.
    pub constant: Vec<String>,
    pub sample: Sample,
    scaling: Scaling,
    /// Each stat's mean and standard deviation.
    pub standard: Scaler,
    /// What one standard deviation of each stat adds to a distance.
    pub says: Vec<f64>,
    /// Of the rows that shape it, with the largest group first.
    pub grouping: Grouping,
    /// Every row's group.
    pub labels: Vec<usize>,
    /// Each group's mean of each stat, in the stat's own unit.
    pub averages: Matrix,
    pub pca: Pca,
    /// Every row on the first two components.
    pub plane: Matrix,
}

impl Roles {
    pub fn fit(
        stats: Vec<Stat>,
        sample: Sample,
        scaling: Scaling,
        k: usize,
        search: Search,
    ) -> Result<Self, FitError> {
        let shaping = sample.shaping;
        let (stats, constant): (Vec<Stat>, Vec<Stat>) =
            stats.into_iter().filter(|stat| stat.weight > 0.0).partition(|stat| stat.varies(shaping));
        if stats.is_empty() {
            return Err(FitError::NothingVaries);
        }
        let Scaled { points, standard, says, .. } = Scaled::new(&stats, &sample, scaling);
        let shaping_points = first_rows(&points, shaping);

        let grouping = kmeans(&shaping_points, k, search)?;
        let largest_first = ranked(grouping.sizes().into_iter().map(|size| size as f64));
        let grouping = grouping.in_order(&largest_first);
        let mut labels = grouping.labels.clone();
        if shaping < points.nrows() {
            labels.extend(grouping.place(&pick_rows(&points, shaping..points.nrows())));
        }
        let averages = averages(&stats, &grouping, &standard.offsets);
        let pca = Pca::fit(&pick_rows(&points, sample_places(shaping, MOST_ROWS_FOR_AXES)));
        let plane = pca.project(&points, 2);
        let constant = constant.into_iter().map(|stat| stat.name).collect();
        Ok(Self { stats, constant, sample, scaling, standard, says, grouping, labels, averages, pca, plane })
    }

    /// The table that the groups were fitted on.
    pub fn scaled(&self) -> Matrix {
        let Scaled { points, origins, .. } = Scaled::new(&self.stats, &self.sample, self.scaling);
        pick_rows(&points, 0..self.sample.shaping) - ndarray::aview1(&origins)
    }

    /// For each row, another group whose centre is nearly as close as its own.
    pub fn rivals(&self) -> Vec<Option<usize>> {
        let Scaled { points, .. } = Scaled::new(&self.stats, &self.sample, self.scaling);
        let rival = |(point, &own): (&[f64], &usize)| {
            let distance = |group: usize| squared_distance(point, row(&self.grouping.centres, group)).sqrt();
            let others = (0..self.groups()).filter(|&group| group != own);
            others
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
                .filter(|&next| distance(next) < NEARLY_AS_CLOSE * distance(own))
        };
        rows(&points).zip(&self.labels).map(rival).collect()
    }

    pub fn groups(&self) -> usize {
        self.averages.nrows()
    }

    /// How far a group's average of a stat is above the other groups', on the scale of the fit.
    pub fn gap(&self, group: usize, stat: usize) -> f64 {
        let others = (0..self.groups()).filter(|&other| other != group);
        let gap = self.averages[(group, stat)] - mean(others.map(|other| self.averages[(other, stat)]));
        gap * self.standard.slope(stat) * self.says[stat]
    }

    /// The stats in which a group differs most from the others.
    pub fn salient(&self, group: usize) -> Vec<usize> {
        let mut stats = ranked((0..self.stats.len()).map(|stat| self.gap(group, stat).abs()));
        stats.truncate(SALIENT);
        stats
    }
}

/// A group with no figure for a stat has the `overall` mean.
fn averages(stats: &[Stat], grouping: &Grouping, overall: &[f64]) -> Matrix {
    let shape = (grouping.centres.nrows(), stats.len());
    let (mut sums, mut counts) = (Matrix::zeros(shape), Matrix::zeros(shape));
    for (n, stat) in stats.iter().enumerate() {
        for (&value, &group) in stat.values.iter().zip(&grouping.labels).filter(|(value, _)| !value.is_nan())
        {
            sums[(group, n)] += value;
            counts[(group, n)] += 1.0;
        }
    }
    Matrix::from_shape_fn(shape, |at| if counts[at] > 0.0 { sums[at] / counts[at] } else { overall[at.1] })
}
