//! Groups for the rows of any table, described by the stats that set them apart. Player roles are one use.

pub mod families;
pub mod filter;
pub mod players;
pub mod table;

use model::settings::Scaling;

use crate::FitError;
use crate::engine::{
    Grouping, Matrix, Pca, Scaler, Search, kmeans, matrix, rows,
    stats::{mean, ranked},
};

const SALIENT: usize = 10;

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
    fn varies(&self) -> bool {
        let mut known = self.values.iter().filter(|value| !value.is_nan());
        known.next().is_some_and(|first| known.any(|value| (value - first).abs() > 1e-12 * first.abs()))
    }
}

#[derive(Clone, Debug)]
pub struct Role {
    /// The stat that best tells it from the others, and whether it is high on it.
    pub hallmark: (usize, bool),
    /// The stats where its centre differs most from the other centres, with that difference.
    pub salient: Vec<(usize, f64)>,
}

pub struct Roles {
    /// The stats that took part.
    pub stats: Vec<Stat>,
    /// The stats that did not, being the same in every row.
    pub constant: Vec<String>,
    /// Each stat's mean and standard deviation.
    pub standard: Scaler,
    /// What one unit of each stat adds to a distance.
    pub slopes: Vec<f64>,
    /// The value of each stat that scales to zero.
    origins: Vec<f64>,
    /// The largest group first.
    pub grouping: Grouping,
    pub roles: Vec<Role>,
    pub pca: Pca,
    /// Each row on the first two components.
    pub plane: Matrix,
}

/// The stats side by side. A blank takes its stat's mean, which pulls its row towards no group.
fn filled(stats: &[Stat]) -> Matrix {
    let means: Vec<f64> =
        stats.iter().map(|stat| mean(stat.values.iter().copied().filter(|value| !value.is_nan()))).collect();
    Matrix::from_shape_fn((stats[0].values.len(), stats.len()), |(row, stat)| {
        Some(stats[stat].values[row]).filter(|value| !value.is_nan()).unwrap_or(means[stat])
    })
}

impl Roles {
    pub fn fit(stats: Vec<Stat>, scaling: Scaling, k: usize, search: Search) -> Result<Self, FitError> {
        let (stats, constant): (Vec<Stat>, Vec<Stat>) =
            stats.into_iter().filter(|stat| stat.weight > 0.0).partition(Stat::varies);
        if stats.is_empty() {
            return Err(FitError::NothingVaries);
        }
        let mut points = filled(&stats);
        let standard = Scaler::standard(&points);
        let scaler = match scaling {
            Scaling::Unit => Scaler::unit(&points),
            Scaling::Standard => standard.clone(),
            Scaling::None => Scaler { offsets: vec![0.0; stats.len()], spans: vec![1.0; stats.len()] },
        };
        let slopes: Vec<f64> =
            (0..stats.len()).map(|stat| scaler.slope(stat) * stats[stat].weight.sqrt()).collect();
        points *= &ndarray::aview1(&slopes);

        let grouping = kmeans(&points, k, search)?;
        let largest_first = ranked(grouping.sizes().into_iter().map(|size| size as f64));
        let grouping = grouping.in_order(&largest_first);
        let roles = describe(&grouping.centres, &stats);
        let pca = Pca::fit(&points);
        let plane = pca.project(&points, 2);
        let constant = constant.into_iter().map(|stat| stat.name).collect();
        Ok(Self { stats, constant, standard, slopes, origins: scaler.offsets, grouping, roles, pca, plane })
    }

    /// The table that the groups were fitted on.
    pub fn scaled(&self) -> Matrix {
        (filled(&self.stats) - ndarray::aview1(&self.origins)) * ndarray::aview1(&self.slopes)
    }

    /// A group's mean of a stat, in the stat's own unit.
    pub fn average(&self, group: usize, stat: usize) -> f64 {
        mean(
            self.grouping
                .members(group)
                .map(|member| self.stats[stat].values[member])
                .filter(|value| !value.is_nan()),
        )
    }
}

fn describe(centres: &Matrix, stats: &[Stat]) -> Vec<Role> {
    let k = centres.nrows();
    let gap = |group: usize, stat: usize| {
        centres[(group, stat)]
            - mean((0..k).filter(|&other| other != group).map(|other| centres[(other, stat)]))
    };
    let gaps = matrix(
        stats.len(),
        (0..k).map(|group| (0..stats.len()).map(|stat| gap(group, stat)).collect::<Vec<_>>()),
    );
    let salient = |gaps: &[f64]| -> Vec<(usize, f64)> {
        ranked(gaps.iter().map(|gap| gap.abs()))
            .into_iter()
            .take(SALIENT)
            .map(|stat| (stat, gaps[stat]))
            .collect()
    };
    let salient: Vec<_> = rows(&gaps).map(salient).collect();
    // What a group does says more than what it does not, so a high stat near the top is preferred,
    // and one that counts successes to one that counts failures. A stat that several groups are high
    // on is left to the one that is highest.
    let above = |group: usize, share: f64| {
        let least = share * salient[group][0].1.abs();
        salient[group].iter().filter(move |(_, gap)| *gap > least)
    };
    let is_failure = |stat: usize| {
        ["unsuccessful", " lost"].iter().any(|word| stats[stat].name.to_lowercase().contains(word))
    };
    let successes = |group: usize, share: f64| above(group, share).filter(|(stat, _)| !is_failure(*stat));
    let role = |group: usize| {
        let is_wanted_by =
            |other: usize, stat: usize| successes(other, 0.6).next().is_some_and(|first| first.0 == stat);
        let is_free = |stat: usize| {
            !(0..k).any(|other| centres[(other, stat)] > centres[(group, stat)] && is_wanted_by(other, stat))
        };
        let best = match successes(group, 0.6).next() {
            Some(_) => successes(group, 0.3).find(|(stat, _)| is_free(*stat)),
            None => above(group, 0.6).next(),
        };
        let &(stat, gap) = best.unwrap_or(&salient[group][0]);
        Role { hallmark: (stat, gap > 0.0), salient: salient[group].clone() }
    };
    (0..k).map(role).collect()
}
