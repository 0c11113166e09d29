//! How each kind of mark is drawn. The page's style sheet and the exports both come from this.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// The mark's own colour in the palette.
    Own,
    /// The same, with enough contrast for text.
    OwnText,
    Paper,
    Text,
    Soft,
    Rule,
    Edge,
}

#[derive(Debug, PartialEq)]
pub struct Look {
    /// Its class in the style sheet.
    pub name: &'static str,
    /// A symbol's radius, or the size of text, in pixels.
    pub size: f32,
    pub bold: bool,
    /// An ink and its opacity.
    pub fill: Option<(Ink, f32)>,
    /// An ink, its opacity and a width. Around text, it is a halo.
    pub stroke: Option<(Ink, f32, f32)>,
}

use Ink::{Edge, Own, OwnText, Paper, Rule, Soft, Text};

const fn filled(name: &'static str, size: f32, ink: Ink, opacity: f32) -> Look {
    Look { name, size, bold: false, fill: Some((ink, opacity)), stroke: None }
}

const fn line(name: &'static str, ink: Ink, opacity: f32, width: f32) -> Look {
    Look { name, size: 0.0, bold: false, fill: None, stroke: Some((ink, opacity, width)) }
}

const fn text(name: &'static str, size: f32, ink: Ink) -> Look {
    filled(name, size, ink, 1.0)
}

impl Look {
    const fn edged(self, ink: Ink, width: f32) -> Self {
        Self { stroke: Some((ink, 1.0, width)), ..self }
    }

    const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

/// The width of the outline that keeps a label legible over marks.
pub const HALO: f32 = 3.5;

// A list of three is faint, normal and strong, as in `model::Weight`.
pub const DOTS: [Look; 3] = [
    filled("dot-faint", 2.6, Own, 1.0),
    filled("dot", 4.0, Own, 0.78).edged(Paper, 0.5),
    filled("dot-strong", 6.0, Own, 1.0).edged(Paper, 1.2),
];
pub const HOLLOW_DOTS: [Look; 3] = [
    filled("hollow-faint", 2.6, Paper, 0.6).edged(Own, 1.0),
    filled("hollow", 4.0, Paper, 0.6).edged(Own, 1.4),
    filled("hollow-strong", 6.0, Paper, 0.6).edged(Own, 1.4),
];
pub const LINES: [Look; 3] =
    [line("line-faint", Own, 0.55, 1.0), line("line", Own, 1.0, 1.5), line("line-strong", Own, 1.0, 3.0)];
pub const LABELS: [Look; 3] = [
    text("label-faint", 11.0, OwnText).edged(Paper, HALO),
    text("label", 12.0, OwnText).edged(Paper, HALO),
    text("label-strong", 13.0, OwnText).edged(Paper, HALO).bold(),
];
pub const CLOUD: Look = filled("cloud", 2.2, Own, 0.62);
pub const GHOST_CLOUD: Look = filled("ghost-cloud", 2.2, Own, 0.35);
pub const HOLLOW_CLOUD: Look = Look { size: 2.2, ..line("hollow-cloud", Own, 1.0, 0.7) };
pub const AREAS: [Look; 3] = [
    filled("band", 0.0, Own, 0.15),
    Look { fill: Some((Own, 0.14)), ..line("area", Own, 0.5, 1.0) },
    filled("bar", 0.0, Own, 1.0),
];
pub const ARROWHEAD: Look = filled("arrowhead", 5.0, Own, 0.9);
pub const RING: Look = Look { size: 10.5, ..line("ring", Text, 1.0, 1.75) };
pub const LEADER: Look = line("leader", Soft, 0.9, 0.75);
pub const GRID: Look = line("grid", Rule, 0.65, 1.0);
pub const ZERO: Look = line("zero", Edge, 1.0, 1.0);
pub const TICK: Look = text("tick", 12.0, Soft);
pub const AXIS_END: Look = text("axis-end", 12.0, Soft).edged(Paper, HALO);
pub const AXIS_TITLE: Look = text("axis-title", 12.0, Text).bold();
pub const SWATCH: Look = filled("key", 4.6, Own, 1.0);

// Only an export has these. On the page, the browser sets the words around a chart.
pub const TITLE: Look = text("title", 20.0, Text).bold();
pub const NOTE: Look = text("note", 13.0, Soft);
pub const LEGEND: Look = text("legend", 12.0, Text);
pub const SOURCE: Look = text("source", 11.0, Soft);

/// The opacity of what lies under a selection.
pub const FADED: f32 = 0.22;

pub(crate) fn on_the_page() -> impl Iterator<Item = &'static Look> {
    let singles = &[
        CLOUD,
        GHOST_CLOUD,
        HOLLOW_CLOUD,
        ARROWHEAD,
        RING,
        LEADER,
        GRID,
        ZERO,
        TICK,
        AXIS_END,
        AXIS_TITLE,
        SWATCH,
    ];
    [&DOTS, &HOLLOW_DOTS, &LINES, &AREAS, &LABELS].into_iter().flatten().chain(singles)
}
