use serde::{Deserialize, Serialize};

use crate::{Group, Paper, Style, Table, words};

pub type Xy = (f32, f32);

/// A chart in its data's own units. `charts::layout` turns it into pixels, for the page and the export alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub id: String,
    /// What it belongs to, for a chart that leaves its page: "Premier League, 2015/16".
    #[serde(skip)]
    pub kicker: String,
    pub title: String,
    /// Its title once it leaves its page, where the page's headline has said that.
    #[serde(skip)]
    pub export_title: Option<String>,
    pub note: String,
    /// How to read it, for a chart that leaves its page. It goes before the source.
    #[serde(skip)]
    pub footnote: String,
    #[serde(skip)]
    pub paper: Paper,
    pub size: Size,
    pub x: Axis,
    pub y: Axis,
    pub marks: Vec<Mark>,
    /// Drawn over the marks. A click on a map changes only these.
    pub highlights: Highlights,
    pub legend: Vec<Group>,
    /// The same figures as a table, where the page shows them in no other.
    #[serde(skip)]
    pub twin: Option<Table>,
    /// Without a twin, the id of the page's table that has its figures, if one does.
    #[serde(skip)]
    pub table_id: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Highlights {
    /// Their labels take the room before the figure's own.
    pub marks: Vec<Mark>,
    pub fade_the_rest: bool,
    /// A list beside the chart names the numbered dots, so a narrow chart shows only their numbers.
    pub has_key: bool,
    /// Until this many dots are named, labels that were left out are placed after all.
    pub least_named: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Names without grid lines.
    Bare(Vec<(f32, String)>),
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

    pub fn bare(self, ticks: impl IntoIterator<Item = (f32, String)>) -> Self {
        Self { ticks: Ticks::Bare(ticks.into_iter().collect()), ..self }
    }

    pub fn is_signed(&self) -> bool {
        self.ticks == Ticks::Signed
    }

    /// "Dominance +1.20".
    pub fn reading(&self, value: f32) -> String {
        let write = if self.is_signed() { words::signed } else { words::fixed };
        format!("{} {}", self.title, write(value.into(), 2))
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f32) -> f32 {
        (value - self.range.0) / (self.range.1 - self.range.0)
    }

    pub fn value_at(&self, share: f32) -> f32 {
        self.range.0 + share * (self.range.1 - self.range.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weight {
    Faint,
    #[default]
    Normal,
    Strong,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Dot(Dot),
    /// More dots of one look than a page can hold as elements, each with its [`Dot::point`].
    Cloud(Dot, Vec<(Xy, Option<u32>)>),
    Line(Line),
    /// A line with an arrowhead on each step.
    Trail(Line),
    /// Filled outlines: a faint band, a shaded region or a solid bar, by their weight.
    Area(Line),
    Label(Label),
    /// Singles out the chosen dot.
    Ring(Xy),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dot {
    pub at: Xy,
    pub style: Style,
    pub weight: Weight,
    pub hollow: bool,
    /// Its place among a map's points.
    pub point: Option<u32>,
    pub tip: String,
    pub href: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Unbroken runs of points, with gaps between them.
    pub runs: Vec<Vec<Xy>>,
    pub style: Style,
    pub weight: Weight,
    pub tip: String,
    pub href: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub at: Xy,
    /// Lines after the first are a note, and are never bold.
    pub text: String,
    /// What stands in for the text where that has no room.
    pub short: String,
    pub placement: Placement,
    pub style: Style,
    pub weight: Weight,
    /// The place of its dot among a map's points.
    pub point: Option<u32>,
    pub href: String,
    /// A narrow chart does without it.
    pub needs_width: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Placement {
    /// Next to its dot, or else as far out on a leader line as it must go to find room.
    #[default]
    Beside,
    /// Next to its dot or on a short leader line, and otherwise left out.
    Nearby,
    /// Close to its dot if it hides no other, and otherwise left out.
    InTheClear,
    /// A group's name, among this sample of the group's dots.
    Among(Vec<Xy>),
    /// After the end of a line, in the right margin.
    Margin,
    /// Exactly this many pixels from its point. One that ends to the right of it widens the right margin.
    Pinned(Xy, Align),
}

impl Dot {
    pub fn new(at: Xy, style: Style, weight: Weight) -> Self {
        Self { at, style, weight, ..Self::default() }
    }
}

impl Line {
    pub fn new(points: Vec<Xy>, style: Style, weight: Weight) -> Self {
        Self::runs(vec![points], style, weight)
    }

    /// The outline of the rectangle between two corners.
    pub fn rectangle((left, bottom): Xy, (right, top): Xy) -> Vec<Xy> {
        vec![(left, bottom), (right, bottom), (right, top), (left, top)]
    }

    /// Separate strokes of one look.
    pub fn runs(runs: Vec<Vec<Xy>>, style: Style, weight: Weight) -> Self {
        Self { runs, style, weight, ..Self::default() }
    }
}

impl Label {
    pub fn new(at: Xy, text: impl Into<String>, style: Style, weight: Weight) -> Self {
        Self { at, text: text.into(), style, weight, ..Self::default() }
    }

    pub fn placed(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }
}

impl Figure {
    /// A tooltip of a name, and under it the figures of a place.
    pub fn tip(&self, name: &str, (x, y): Xy) -> String {
        format!("{name}\n{} · {}", self.x.reading(x), self.y.reading(y))
    }

    pub fn new(id: &str, title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { id: id.to_owned(), title: title.into(), x, y, ..Self::default() }
    }
}
