//! What a painter draws. Places are pixels from the plot's top left, with y running down.

use model::{Align, Style, Xy};

use crate::look::Look;

/// The plot's size, and the room around it that its axes and labels need.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub plot: Xy,
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    /// Symbols are smaller on a narrow chart.
    pub symbol_scale: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Symbol(Xy),
    /// The same symbol in many places.
    Cloud(Vec<Xy>),
    /// Unbroken runs of points. They are closed if the look has a fill.
    Path(Vec<Vec<Xy>>),
    /// `offset` leads from a place on the plot to the middle of the letters' height. It is apart from
    /// `at` so that a scene can be stretched to another width until it is laid out again.
    Text {
        text: String,
        at: Xy,
        offset: Xy,
        align: Align,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub shape: Shape,
    pub look: &'static Look,
    pub style: Style,
    pub tip: String,
    pub href: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub middle: Xy,
    /// Half its width and half its height.
    pub half: Xy,
}

impl Rect {
    pub fn square(middle: Xy, half: f32) -> Self {
        Self { middle, half: (half, half) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (self.middle.0 - other.middle.0).abs() < self.half.0 + other.half.0
            && (self.middle.1 - other.middle.1).abs() < self.half.1 + other.half.1
    }

    /// The place in it that is nearest to `to`.
    pub fn nearest_to(&self, to: Xy) -> Xy {
        let along = |middle: f32, half: f32, to: f32| to.max(middle - half).min(middle + half);
        (along(self.middle.0, self.half.0, to.0), along(self.middle.1, self.half.1, to.1))
    }

    pub fn distance_to(&self, to: Xy) -> f32 {
        let nearest = self.nearest_to(to);
        (nearest.0 - to.0).hypot(nearest.1 - to.1)
    }

    pub fn is_inside(&self, (width, height): Xy) -> bool {
        (self.half.0..=width - self.half.0).contains(&self.middle.0)
            && (self.half.1..=height - self.half.1).contains(&self.middle.1)
    }
}

impl Item {
    pub fn new(shape: Shape, look: &'static Look, style: Style) -> Self {
        Self { shape, look, style, tip: String::new(), href: String::new() }
    }

    pub fn text(text: impl Into<String>, look: &'static Look, at: Xy, offset: Xy, align: Align) -> Self {
        Self::new(Shape::Text { text: text.into(), at, offset, align }, look, Style::INK)
    }

    /// The room that it takes, if it is text.
    pub fn text_box(&self) -> Option<Rect> {
        let Shape::Text { text, at, offset, align } = &self.shape else { return None };
        let half = (self.look.width(text) / 2.0, self.look.size * 0.6);
        let shift = [half.0, 0.0, -half.0][*align as usize];
        Some(Rect { middle: (at.0 + offset.0 + shift, at.1 + offset.1), half })
    }
}
