//! What one pointer's drag, or two fingers' pinch, does to a map.

use model::{Xy, Zoom};

/// A pointer that is down: where it went down, and where it is now. Both are pixels on the plot.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub id: i32,
    pub from: Xy,
    pub at: Xy,
}

/// The plot is magnified by `scale` around `from`, and that place is then taken to `to`.
#[derive(Clone, Copy)]
pub struct Move {
    scale: f32,
    from: Xy,
    to: Xy,
}

fn distance(a: Xy, b: Xy) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Move {
    pub fn of(pointers: &[Pointer]) -> Option<Self> {
        let between = |a: Xy, b: Xy| ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0);
        match *pointers {
            [] => None,
            [only] => Some(Self { scale: 1.0, from: only.from, to: only.at }),
            [a, b, ..] => Some(Self {
                scale: distance(a.at, b.at).max(1.0) / distance(a.from, b.from).max(1.0),
                from: between(a.from, b.from),
                to: between(a.at, b.at),
            }),
        }
    }

    pub fn length(self) -> f32 {
        distance(self.from, self.to)
    }

    /// Shows it without a new layout, while it lasts.
    pub fn as_style(self) -> String {
        let (x, y) = (self.to.0 - self.scale * self.from.0, self.to.1 - self.scale * self.from.1);
        format!("transform:translate({x:.0}px,{y:.0}px) scale({:.3})", self.scale)
    }

    /// The zoom that it ends at, on a plot of this size.
    pub fn applied_to(self, zoom: Zoom, (width, height): Xy) -> Zoom {
        let magnified = zoom.by(self.scale, (self.from.0 / width, 1.0 - self.from.1 / height));
        magnified.moved(((self.from.0 - self.to.0) / width, (self.to.1 - self.from.1) / height))
    }
}
