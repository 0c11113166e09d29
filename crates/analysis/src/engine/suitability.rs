use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{Matrix, pca::covariance};

/// Whether a table's features share enough for principal components to mean something.
#[derive(Clone, Debug, PartialEq)]
pub struct Suitability {
    /// Kaiser, Meyer and Olkin's measure of sampling adequacy.
    pub kmo: f64,
    pub bartlett_chi2: f64,
    pub bartlett_p: f64,
    /// The variance inflation factor of each feature.
    pub vif: Vec<f64>,
}

impl Suitability {
    /// From standardised scores. `None` if the table is singular.
    pub fn of(scores: &Matrix) -> Option<Self> {
        let (n, p) = (scores.nrows() as f64, scores.ncols() as f64);
        let (_, correlation) = covariance(scores);
        let factor = correlation.clone().cholesky()?;
        let inverse = factor.inverse();
        let vif = inverse.diagonal();
        if !vif.iter().all(|factor| (0.0..1e10).contains(factor)) {
            return None;
        }
        let shared = correlation.norm_squared() - p;
        let unique =
            inverse.map_with_location(|i, j, value| value / (vif[i] * vif[j]).sqrt()).norm_squared() - p;
        let bartlett_chi2 = -(n - 1.0 - (2.0 * p + 5.0) / 6.0) * factor.ln_determinant();
        Some(Self {
            kmo: shared / (shared + unique),
            bartlett_chi2,
            bartlett_p: ChiSquared::new(p * (p - 1.0) / 2.0).ok()?.sf(bartlett_chi2),
            vif: vif.as_slice().to_vec(),
        })
    }
}

impl Suitability {
    /// Whether Bartlett's test finds more correlation than luck explains.
    pub fn is_correlated(&self) -> bool {
        self.bartlett_p < 1.0 - crate::levels::LUCK_LEVEL
    }
}
