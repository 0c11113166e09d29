//! Which rows shape the groups, and what is made of those with too little playing time to do so.

use model::Position;

use super::Stat;
use crate::engine::{Matrix, stats::mean};

/// Someone who has played little is placed as if they had also played this many average matches.
const AVERAGE_MATCHES: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// How many rows, from the first, shape the groups. The rest are only placed among them.
    pub shaping: usize,
    /// Each row's listed position and its playing time in matches. Both may be empty if every row shapes.
    pub positions: Vec<Option<Position>>,
    pub matches: Vec<f64>,
}

impl Sample {
    /// The stats side by side. A blank takes its stat's mean, which pulls its row towards no group. One shot
    /// in one minute is not 90 a match, so a row that is only placed is drawn towards its position's mean.
    pub fn estimates(&self, stats: &[Stat]) -> Matrix {
        let mean_of = |stat: &Stat, is_wanted: &dyn Fn(usize) -> bool| {
            let values = (0..self.shaping).filter(|&row| is_wanted(row)).map(|row| stat.values[row]);
            mean(values.filter(|value| !value.is_nan()))
        };
        let or = |value: f64, otherwise: f64| if value.is_nan() { otherwise } else { value };
        let means: Vec<f64> = stats.iter().map(|stat| or(mean_of(stat, &|_| true), 0.0)).collect();
        let rows = stats[0].values.len();
        let mut estimates = Matrix::from_shape_fn((rows, stats.len()), |(row, stat)| {
            or(stats[stat].values[row], means[stat])
        });
        for position in Position::ALL.map(Some).into_iter().chain([None]) {
            let placed: Vec<usize> =
                (self.shaping..rows).filter(|&row| self.positions[row] == position).collect();
            for (n, stat) in stats.iter().enumerate().filter(|_| !placed.is_empty()) {
                let usual = or(mean_of(stat, &|row| self.positions[row] == position), means[n]);
                for &row in &placed {
                    let trust = self.matches[row] / (self.matches[row] + AVERAGE_MATCHES);
                    estimates[(row, n)] = usual + trust * (or(stat.values[row], usual) - usual);
                }
            }
        }
        estimates
    }
}

/// A third of what the regulars have played, in whole `step`s, and no more than `most`.
pub fn least_that_counts(played: impl Iterator<Item = f64>, step: f64, most: f64) -> f64 {
    let mut played: Vec<f64> = played.collect();
    played.sort_unstable_by(f64::total_cmp);
    let regulars = played.get(played.len() * 9 / 10).copied().unwrap_or(0.0);
    f64::min(most, (regulars / 3.0 / step).floor() * step)
}
