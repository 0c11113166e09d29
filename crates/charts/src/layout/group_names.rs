//! Where a group's name would best stand.

use model::{Xy, order_by};

use crate::Rect;

/// Places around the middle of a group, ranked by hiding few of `dots` and by being among the group's own.
pub fn places_among(middle: Rect, group: usize, dots: &[(Xy, usize)], plot: Xy) -> Vec<Xy> {
    let mut places: Vec<(Xy, f32)> = Vec::new();
    for step in 0..11 * 15u8 {
        let (across, up) = (f32::from(step % 11) * 0.05 - 0.25, f32::from(step / 11) * 0.04 - 0.28);
        let at = (middle.middle.0 + across * plot.0, middle.middle.1 + up * plot.1);
        let (mut hidden, mut own_nearby, mut nearby) = (0.0, 0.0, f32::MIN_POSITIVE);
        for &(dot, owner) in dots {
            hidden += f32::from(Rect { middle: at, ..middle }.meets(&Rect::square(dot, 4.0)));
            let pull = (400.0 + (dot.0 - at.0).powi(2) + (dot.1 - at.1).powi(2)).powi(-2);
            nearby += pull;
            own_nearby += if owner == group { pull } else { 0.0 };
        }
        // In a dense cloud some dots must be hidden; a name among strangers would mislead.
        places.push((
            at,
            f32::min(hidden, 1.0) * 0.12
                + f32::min(hidden, 12.0) * 0.02
                + across.hypot(up)
                + 0.5 * (1.0 - own_nearby / nearby),
        ));
    }
    order_by(places.len(), &|a, b| places[a].1.total_cmp(&places[b].1))
        .into_iter()
        .map(|n| places[n].0)
        .collect()
}
