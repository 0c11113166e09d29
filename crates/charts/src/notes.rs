//! The dots that a reader has chosen to name, and the notes that they have pinned to dots.

use model::{Dot, Figure, Label, Mark, Placement, Style, Weight, Xy, search::plain};

use crate::look::LABELS;

/// In pixels. It fits the narrowest chart.
const NOTE_WIDTH: f32 = 190.0;

/// A dot's name in bold, and under it the note in short lines.
pub fn note(at: Xy, name: &str, text: &str) -> Label {
    let lines = LABELS[Weight::Normal as usize].wrap(text, NOTE_WIDTH);
    Label::new(at, [vec![name.to_owned()], lines].concat().join("\n"), Style::INK, Weight::Strong)
}

/// A chart's dots that have a name, which a tooltip starts with.
pub fn named_dots(figure: &Figure) -> impl Iterator<Item = (&str, &Dot)> {
    let dots = figure.highlights.marks.iter().chain(&figure.marks);
    dots.filter_map(|mark| {
        if let Mark::Dot(dot) = mark {
            Some((dot.tip.lines().next()?.split(": ").next()?, dot))
        } else {
            None
        }
    })
}

/// The dot with a name, or else the only one whose name has those words.
pub fn dot_called<'a>(
    figure: &'a Figure,
    typed: &str,
    fold: fn(&str) -> String,
) -> Option<(&'a str, &'a Dot)> {
    let words = |name: &str| format!(" {} ", plain(&fold(name)));
    let mut partly = named_dots(figure).filter(|(name, _)| words(name).contains(&words(typed)));
    let only = partly.next().filter(|first| partly.all(|other| other.0 == first.0));
    named_dots(figure).find(|(name, _)| words(name) == words(typed)).or(only)
}

/// Puts `labels` before a chart's own. With `only_these`, its own names of dots go.
pub fn add(figure: &mut Figure, labels: Vec<Label>, only_these: bool) {
    let dots: Vec<Xy> = named_dots(figure).map(|(_, dot)| dot.at).collect();
    let is_replaced = |mark: &Mark| match mark {
        Mark::Label(own) if !matches!(own.placement, Placement::Among(_) | Placement::Pinned(..)) => {
            labels.iter().any(|label| label.at == own.at) || (only_these && dots.contains(&own.at))
        }
        _ => false,
    };
    figure.marks.retain(|mark| !is_replaced(mark));
    figure.highlights.marks.retain(|mark| !is_replaced(mark));
    figure.highlights.least_named *= usize::from(!only_these);
    figure.highlights.marks.splice(..0, labels.into_iter().map(Mark::Label));
}
