//! How well a measure carries from one season to the next, and how well dominance agrees with expected goals.

use model::{Measure, XgModel};

use super::{Placed, StyleMap};
use crate::engine::estimate::{Estimate, Observation};

/// The correlation of a club's score with its next season's, in the same league.
pub struct Repeatability {
    pub measure: Measure,
    pub pairs: usize,
    pub as_it_is: Estimate,
    /// With dominance taken out, for a measure that is made of counts and is not dominance itself.
    pub strength_aside: Option<Estimate>,
}

pub struct XgAgreement<'a> {
    pub model: XgModel,
    /// Each full season that has that model's figures, with its expected goals for less those against, per game.
    pub seasons: Vec<(&'a Placed, f64)>,
    pub correlation: Estimate,
}

impl StyleMap {
    /// For each measure that enough clubs have.
    pub fn repeatability(&self) -> Vec<Repeatability> {
        let (pairs, slopes) = (self.back_to_back(), self.slopes());
        let of_measure = |measure: Measure| {
            let observe = |score: &dyn Fn(&Placed) -> f64| {
                let is_one_model = |[a, b]: &&[&Placed; 2]| {
                    !Measure::EXPECTED.contains(&measure)
                        || a.row.xg.map(|xg| xg.model) == b.row.xg.map(|xg| xg.model)
                };
                let row = |&[a, b]: &[&Placed; 2]| Observation {
                    cluster: a.row.club,
                    x: score(a),
                    y: score(b),
                    held: 0.0,
                };
                pairs
                    .iter()
                    .filter(is_one_model)
                    .map(row)
                    .filter(|row| !(row.x + row.y).is_nan())
                    .collect::<Vec<_>>()
            };
            let rows = observe(&|placed| match measure {
                Measure::PointsPerGame => placed.points_per_game(),
                _ => placed.score(measure),
            });
            let strength_aside = (measure != Measure::Dominance)
                .then(|| {
                    Estimate::correlation(&observe(&|placed| measure.score(&slopes.take_out(&placed.scores))))
                })
                .flatten();
            Some(Repeatability {
                measure,
                pairs: rows.len(),
                as_it_is: Estimate::correlation(&rows)?,
                strength_aside,
            })
        };
        Measure::ALL.iter().copied().filter_map(of_measure).collect()
    }

    /// For each model that enough clubs have.
    pub fn xg_agreement(&self) -> Vec<XgAgreement<'_>> {
        let of_model = |model: XgModel| {
            let with_xg = self
                .fitted()
                .filter_map(|placed| Some((placed, placed.row.xg.filter(|xg| xg.model == model)?)));
            let seasons: Vec<_> =
                with_xg.map(|(placed, xg)| (placed, xg.per_game()[0] - xg.per_game()[1])).collect();
            let row = |&(placed, y): &(&Placed, f64)| Observation {
                cluster: placed.row.club,
                x: placed.score(Measure::Dominance),
                y,
                held: 0.0,
            };
            let correlation = Estimate::correlation(&seasons.iter().map(row).collect::<Vec<_>>())?;
            Some(XgAgreement { model, seasons, correlation })
        };
        XgModel::ALL.into_iter().filter_map(of_model).collect()
    }
}
