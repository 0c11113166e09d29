use model::{Axis, Ticks, words};
use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};

pub struct Tick {
    /// From 0 to 1 along the axis.
    pub share: f32,
    pub text: String,
    /// The average, on an axis of scores.
    pub is_zero: bool,
}

const MOST_TICKS: usize = 7;
/// The least room for a number, in pixels.
const ROOM: f32 = 36.0;

/// For an axis of this length in pixels.
pub fn ticks(axis: &Axis, length: f32) -> Vec<Tick> {
    let tick = |value: f32, text: String| Tick {
        share: axis.share(value),
        text,
        is_zero: axis.is_signed() && value.abs() < 1e-6,
    };
    if let Ticks::Named(named) | Ticks::Bare(named) = &axis.ticks {
        return named.iter().map(|(value, text)| tick(*value, text.clone())).collect();
    }
    let (a, b) = (f64::from(axis.range.0), f64::from(axis.range.1));
    let values =
        RangedCoordf64::from(a.min(b)..a.max(b)).key_points(((length / ROOM) as usize).clamp(3, MOST_TICKS));
    let step = values.get(1).map_or((a - b).abs() / 2.0, |second| second - values[0]);
    let decimals = (-step.log10() - 1e-6).ceil().clamp(0.0, 8.0) as usize;
    let write = if axis.is_signed() { words::signed } else { words::fixed };
    values.into_iter().map(|value| tick(value as f32, write(value, decimals))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_have_as_many_decimals_as_their_step() {
        let texts = |range| {
            ticks(&Axis { range, ..Axis::default() }.between("", ""), 500.0)
                .into_iter()
                .map(|tick| tick.text)
                .collect::<Vec<_>>()
        };
        assert_eq!(texts((-2.2, 2.4)), ["−2", "−1", "0", "+1", "+2"]);
        assert_eq!(texts((0.31, -0.11)), ["−0.1", "0.0", "+0.1", "+0.2", "+0.3"]);
    }
}
