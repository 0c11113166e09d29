//! Groups for the rows of any table, described by the stats that set them apart. Player roles are one use.

pub mod families;
pub mod filter;
pub mod likeness;
pub mod players;
mod sample;
pub mod skills;
pub mod table;

use model::settings::Scaling;
pub use sample::Sample;
use skills::Skills;

use crate::FitError;
use crate::engine::{
    Grouping, Matrix, Pca, Scaler, Search, kmeans, pick_rows, row, rows, squared_distance,
    stats::{mean, ranked},
};

const SALIENT: usize = 10;
const NEARLY_AS_CLOSE: f64 = 1.15;
/// In standard deviations. Further out, one player's few rare events would make him a role of his own.
const FURTHEST: f64 = 3.0;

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

/// The first `count` rows, with no copy if that is all of them.
fn first_rows(points: &Matrix, count: usize) -> std::borrow::Cow<'_, Matrix> {
    match count == points.nrows() {
        true => std::borrow::Cow::Borrowed(points),
        false => std::borrow::Cow::Owned(pick_rows(points, 0..count)),
    }
}

/// Scales and weights `points`, and returns where each column's zero was.
fn rescale(points: &mut Matrix, stats: &[Stat], shaping: usize, scaling: Scaling) -> Vec<f64> {
    for (mut column, stat) in points.columns_mut().into_iter().zip(stats) {
        // Square roots keep a few prolific players from making a group of their own.
        if scaling == Scaling::Roles && stat.is_a_rate_of_counts() {
            column.mapv_inplace(f64::sqrt);
        }
    }
    let scaler = match scaling {
        Scaling::Unit => Scaler::unit(&first_rows(points, shaping)),
        Scaling::Standard | Scaling::Roles => Scaler::standard(&first_rows(points, shaping)),
        Scaling::None => Scaler { offsets: vec![0.0; stats.len()], spans: vec![1.0; stats.len()] },
    };
    if scaling == Scaling::Roles {
        for (mut column, (mean, span)) in
            points.columns_mut().into_iter().zip(scaler.offsets.iter().zip(&scaler.spans))
        {
            column.mapv_inplace(|value| value.clamp(mean - FURTHEST * span, mean + FURTHEST * span));
        }
    }
    let skills = Skills::among(stats.iter().filter(|_| scaling == Scaling::Roles).map(|stat| &stat.name));
    let weight =
        |stat: usize| stats[stat].weight * skills.of_stat(stat).map_or(1.0, |own| own.skill.say_in_a_role());
    let slopes: Vec<f64> = (0..stats.len()).map(|stat| scaler.slope(stat) * weight(stat).sqrt()).collect();
    *points *= &ndarray::aview1(&slopes);
    scaler.offsets.iter().zip(slopes).map(|(offset, slope)| offset * slope).collect()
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
        let mut points = sample.estimates(&stats);
        let standard = Scaler::standard(&first_rows(&points, shaping));
        rescale(&mut points, &stats, shaping, scaling);
        let shaping_points = first_rows(&points, shaping);
        let says = Scaler::standard(&shaping_points).spans;

        let grouping = kmeans(&shaping_points, k, search)?;
        let largest_first = ranked(grouping.sizes().into_iter().map(|size| size as f64));
        let grouping = grouping.in_order(&largest_first);
        let mut labels = grouping.labels.clone();
        if shaping < points.nrows() {
            labels.extend(grouping.place(&pick_rows(&points, shaping..points.nrows())));
        }
        let averages = averages(&stats, &grouping, &standard.offsets);
        let pca = Pca::fit(&shaping_points);
        let plane = pca.project(&points, 2);
        let constant = constant.into_iter().map(|stat| stat.name).collect();
        Ok(Self { stats, constant, sample, scaling, standard, says, grouping, labels, averages, pca, plane })
    }

    /// The table that the groups were fitted on.
    pub fn scaled(&self) -> Matrix {
        let mut points = self.sample.estimates(&self.stats);
        let origins = rescale(&mut points, &self.stats, self.sample.shaping, self.scaling);
        pick_rows(&points, 0..self.sample.shaping) - ndarray::aview1(&origins)
    }

    /// For each row, another group whose centre is nearly as close as its own.
    pub fn rivals(&self) -> Vec<Option<usize>> {
        let mut points = self.sample.estimates(&self.stats);
        rescale(&mut points, &self.stats, self.sample.shaping, self.scaling);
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
