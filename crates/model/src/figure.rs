use serde::{Deserialize, Serialize};

use crate::Table;

pub type Xy = (f32, f32);

/// A chart, apart from its drawing: the page and the export both draw this.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    pub id: String,
    pub title: String,
    pub note: String,
    pub size: Size,
    pub x: Axis,
    pub y: Axis,
    /// Room for labels to the right of the plot, in pixels.
    pub right_margin: u16,
    pub marks: Vec<Mark>,
    pub legend: Vec<(String, Style)>,
    /// The same figures as a table, where the page shows them in no other.
    pub twin: Option<Table>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Size {
    #[default]
    Small,
    Large,
    /// As tall as this many lines of text.
    Rows(u16),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// The values at the left and right, or at the bottom and top.
    pub range: (f32, f32),
    pub ticks: Ticks,
    pub title: String,
    /// What each end means, in the order of `range`.
    pub ends: Option<(String, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Ticks {
    #[default]
    Numbers,
    Signed,
    Named(Vec<(f32, String)>),
}

impl Axis {
    /// An axis that holds `values` with a little room at each end.
    pub fn around(title: &str, values: impl IntoIterator<Item = f32>) -> Self {
        let (low, high) =
            values.into_iter().fold((f32::MAX, f32::MIN), |(low, high), v| (low.min(v), high.max(v)));
        let (low, high) = if low > high { (0.0, 0.0) } else { (low, high) };
        let room =
            if high - low > 1e-4 * high.abs().max(1e-3) { (high - low) * 0.06 } else { high.abs().max(1.0) };
        Self { range: (low - room, high + room), title: title.to_owned(), ..Self::default() }
    }

    /// Marks a score whose zero is the average, and says what its ends mean.
    pub fn between(self, low: &str, high: &str) -> Self {
        Self { ticks: Ticks::Signed, ends: Some((low.to_owned(), high.to_owned())), ..self }
    }

    pub fn named(self, ticks: impl IntoIterator<Item = (f32, String)>) -> Self {
        Self { ticks: Ticks::Named(ticks.into_iter().collect()), ..self }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f32) -> f32 {
        (value - self.range.0) / (self.range.1 - self.range.0)
    }

    pub fn value_at(&self, share: f32) -> f32 {
        self.range.0 + share * (self.range.1 - self.range.0)
    }
}

/// A place in the palette and in the list of shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub colour: u8,
    pub shape: u8,
}

impl Style {
    pub const COLOURS: usize = 10;
    pub const SHAPES: usize = 7;
    pub const INK: Self = Self { colour: 10, shape: 0 };
    pub const MUTED: Self = Self { colour: 11, shape: 0 };

    /// A different pair of colour and shape for each of the first 70 groups.
    pub fn nth(n: usize) -> Self {
        Self { colour: (n % Self::COLOURS) as u8, shape: (n % Self::SHAPES) as u8 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weight {
    Faint,
    #[default]
    Normal,
    Strong,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Dot(Dot),
    /// More dots of one look than a page can hold as elements.
    Cloud(Dot, Vec<Xy>),
    Line(Line),
    /// A filled outline.
    Area(Line),
    Label(Label),
    /// Singles out the chosen dot.
    Ring(Xy),
    /// Fades all that was drawn before it.
    Veil,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dot {
    pub at: Xy,
    pub style: Style,
    pub weight: Weight,
    pub hollow: bool,
    pub tip: String,
    pub href: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// Unbroken runs of points, with gaps between them.
    pub runs: Vec<Vec<Xy>>,
    pub style: Style,
    pub weight: Weight,
    pub tip: String,
    pub href: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub at: Xy,
    pub text: String,
    pub anchor: Anchor,
    pub style: Style,
    pub weight: Weight,
    pub screens: Screens,
    pub href: String,
}

/// Where a label is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screens {
    #[default]
    All,
    Wide,
    Narrow,
}

/// Where a label sits beside its point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    #[default]
    Centre,
    Right,
    Left,
    Above,
    Below,
}

impl Dot {
    pub fn new(at: Xy, style: Style, weight: Weight) -> Self {
        Self { at, style, weight, ..Self::default() }
    }
}

impl Line {
    pub fn new(points: Vec<Xy>, style: Style, weight: Weight) -> Self {
        Self { runs: vec![points], style, weight, ..Self::default() }
    }
}

impl Label {
    pub fn new(at: Xy, text: impl Into<String>, style: Style, weight: Weight) -> Self {
        Self { at, text: text.into(), style, weight, ..Self::default() }
    }
}

impl Figure {
    pub fn new(id: &str, title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { id: id.to_owned(), title: title.into(), x, y, ..Self::default() }
    }
}
