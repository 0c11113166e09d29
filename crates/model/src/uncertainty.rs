use serde::{Deserialize, Serialize};

use crate::Xy;

/// How far luck could have moved a dot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Uncertainty {
    pub region: Ellipsoid,
    /// The standard error of a typical score.
    pub noise: f32,
    /// The percentage of replays in which it keeps its group.
    pub stays: u8,
    /// Its likeliest other group.
    pub rival: u8,
}

/// The unit sphere under a lower-triangular matrix. Each entry is kept to one byte, which is enough to
/// draw it and a quarter of the download.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ellipsoid {
    step: f32,
    /// Row by row, in steps.
    lower: Vec<i8>,
}

impl Ellipsoid {
    pub fn new(size: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        let entries = || {
            (0..size)
                .flat_map(|row| (0..=row).map(move |column| (row, column)))
                .map(|(row, column)| entry(row, column))
        };
        let step = entries().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max) / f64::from(i8::MAX);
        Self { step: step as f32, lower: entries().map(|entry| (entry / step).round() as i8).collect() }
    }

    /// The transposed matrix times `weights`. Its length is how far the ellipsoid reaches along them.
    pub(crate) fn along(&self, weights: &[f32]) -> Vec<f32> {
        let (mut product, mut entries) = (vec![0.0; weights.len()], self.lower.iter());
        for (row, weight) in weights.iter().enumerate() {
            for (sum, &entry) in product[..=row].iter_mut().zip(&mut entries) {
                *sum += weight * f32::from(entry) * self.step;
            }
        }
        product
    }
}

/// An ellipse: the unit circle under the lower-triangular matrix `[[xx, 0], [yx, yy]]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub xx: f32,
    pub yx: f32,
    pub yy: f32,
}

impl Region {
    /// It is a line where one axis follows from the other, as when both show the same measure.
    pub fn with_covariance(across: f32, both: f32, up: f32) -> Self {
        let xx = across.sqrt();
        let yx = if xx > 0.0 { both / xx } else { 0.0 };
        Self { xx, yx, yy: (up - yx * yx).max(0.0).sqrt() }
    }

    pub fn outline(&self, (x, y): Xy) -> Vec<Xy> {
        let around = (0..48u8).map(|step| (f32::from(step) * std::f32::consts::TAU / 48.0).sin_cos());
        around.map(|(sin, cos)| (x + self.xx * cos, y + self.yx * cos + self.yy * sin)).collect()
    }
}
