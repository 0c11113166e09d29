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
