//! Puts stats on one scale.

use model::settings::Scaling;

use super::{Sample, Stat, skills::Skills};
use crate::engine::{Matrix, Scaler, pick_rows};

/// In standard deviations. Further out, one player's few rare events would make him a role of his own.
const FURTHEST: f64 = 3.0;

/// The first `count` rows, with no copy if that is all of them.
pub fn first_rows(points: &Matrix, count: usize) -> std::borrow::Cow<'_, Matrix> {
    match count == points.nrows() {
        true => std::borrow::Cow::Borrowed(points),
        false => std::borrow::Cow::Owned(pick_rows(points, 0..count)),
    }
}

/// Square roots keep a few prolific players from making a group of their own. Returns the scaler that is left to apply.
fn scale_for_roles(points: &mut Matrix, stats: &[Stat], shaping: usize) -> Scaler {
    for (mut column, _) in
        points.columns_mut().into_iter().zip(stats).filter(|(_, stat)| stat.is_a_rate_of_counts())
    {
        column.mapv_inplace(f64::sqrt);
    }
    let scaler = Scaler::standard(&first_rows(points, shaping));
    for (mut column, (mean, span)) in
        points.columns_mut().into_iter().zip(scaler.offsets.iter().zip(&scaler.spans))
    {
        column.mapv_inplace(|value| value.clamp(mean - FURTHEST * span, mean + FURTHEST * span));
    }
    scaler
}

/// The stats side by side, scaled and weighted.
pub struct Scaled {
    pub points: Matrix,
    /// Each stat's mean and standard deviation, in its own unit.
    pub standard: Scaler,
    /// Where each column's zero lies.
    pub origins: Vec<f64>,
    /// What one standard deviation of each stat adds to a distance.
    pub says: Vec<f64>,
}

impl Scaled {
    pub fn new(stats: &[Stat], sample: &Sample, scaling: Scaling) -> Self {
        let mut points = sample.estimates(stats);
        let standard = Scaler::standard(&first_rows(&points, sample.shaping));
        let scaler = match scaling {
            Scaling::Unit => Scaler::unit(&first_rows(&points, sample.shaping)),
            Scaling::Standard => standard.clone(),
            Scaling::Roles => scale_for_roles(&mut points, stats, sample.shaping),
            Scaling::None => Scaler { offsets: vec![0.0; stats.len()], spans: vec![1.0; stats.len()] },
        };
        let skills = Skills::among(stats.iter().filter(|_| scaling == Scaling::Roles).map(|stat| &stat.name));
        let weight = |stat: usize| {
            stats[stat].weight * skills.of_stat(stat).map_or(1.0, |own| own.skill.say_in_a_role())
        };
        let slopes: Vec<f64> =
            (0..stats.len()).map(|stat| scaler.slope(stat) * weight(stat).sqrt()).collect();
        points *= &ndarray::aview1(&slopes);
        let times_slopes =
            |values: &[f64]| values.iter().zip(&slopes).map(|(value, slope)| value * slope).collect();
        let says = times_slopes(if scaling == Scaling::Roles { &scaler.spans } else { &standard.spans });
        Self { points, standard, origins: times_slopes(&scaler.offsets), says }
    }
}
