use std::fmt;

use crate::{Axis, Xy};

/// A window on the map: how many times magnified, and its middle as shares of the whole axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    scale: f32,
    middle: Xy,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { scale: 1.0, middle: (0.5, 0.5) }
    }
}

impl Zoom {
    pub const MOST: f32 = 32.0;

    fn new(scale: f32, (x, y): Xy) -> Self {
        let inside = |middle: f32| middle.clamp(0.5 / scale, 1.0 - 0.5 / scale);
        Self { scale, middle: (inside(x), inside(y)) }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let [scale, x, y] =
            text.split('_').map(|part| part.parse().ok()).collect::<Option<Vec<f32>>>()?.try_into().ok()?;
        let is_allowed =
            (1.0..=Self::MOST).contains(&scale) && [x, y].iter().all(|share| (0.0..=1.0).contains(share));
        is_allowed.then(|| Self::new(scale, (x, y)))
    }

    pub fn is_whole(self) -> bool {
        self.scale <= 1.0
    }

    /// Magnifies by `factor`, keeping still the place that is at shares `(x, y)` of the window.
    pub fn by(self, factor: f32, (x, y): Xy) -> Self {
        let scale = (self.scale * factor).clamp(1.0, Self::MOST);
        let shift = 1.0 / self.scale - 1.0 / scale;
        Self::new(scale, (self.middle.0 + (x - 0.5) * shift, self.middle.1 + (y - 0.5) * shift))
    }

    /// Moves the window by shares of its own size.
    pub fn moved(self, (x, y): Xy) -> Self {
        Self::new(self.scale, (self.middle.0 + x / self.scale, self.middle.1 + y / self.scale))
    }

    /// The window with the same scale, or a smaller one if need be, that has all of `places` in sight. They
    /// are shares of the whole axes.
    pub fn around(self, places: &[Xy]) -> Self {
        let middle = Self::middle_of(places);
        let reach =
            places.iter().map(|at| (at.0 - middle.0).abs().max((at.1 - middle.1).abs())).fold(1e-6, f32::max);
        // They take four fifths of the window, and leave the rest for their labels.
        if places.is_empty() { self } else { Self::new(self.scale.min(0.4 / reach).max(1.0), middle) }
    }

    /// The middle of the smallest rectangle that holds some places.
    pub fn middle_of(places: &[Xy]) -> Xy {
        let middle = |along: fn(&Xy) -> f32| {
            (places.iter().map(along).fold(1.0, f32::min) + places.iter().map(along).fold(0.0, f32::max))
                / 2.0
        };
        (middle(|at| at.0), middle(|at| at.1))
    }

    pub fn closest() -> Self {
        Self::new(Self::MOST, (0.5, 0.5))
    }

    /// The same scale, with its middle on a place.
    pub fn centred_on(self, middle: Xy) -> Self {
        Self::new(self.scale, middle)
    }

    pub fn scale(self) -> f32 {
        self.scale
    }

    pub fn axes(self, x: &Axis, y: &Axis) -> (Axis, Axis) {
        let window = |axis: &Axis, middle: f32| Axis {
            range: (axis.value_at(middle - 0.5 / self.scale), axis.value_at(middle + 0.5 / self.scale)),
            ..axis.clone()
        };
        (window(x, self.middle.0), window(y, self.middle.1))
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.2}_{:.3}_{:.3}", self.scale, self.middle.0, self.middle.1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_window_around_some_places_holds_them_and_zooms_no_further_in(
            scale in 1.0..32.0f32,
            places in prop::collection::vec((0.0..1.0f32, 0.0..1.0f32), 1..7),
        ) {
            let (whole, zoom) = (Axis { range: (0.0, 1.0), ..Axis::default() }, Zoom::new(scale, (0.1, 0.9)).around(&places));
            let (x, y) = zoom.axes(&whole, &whole);
            prop_assert!(zoom.scale <= scale);
            prop_assert!(places.iter().all(|at| [x.share(at.0), y.share(at.1)].iter().all(|share| (-1e-4..1.0001).contains(share))));
        }
    }
}
