//! Keeps labels apart, and off the dots that matter.

use model::{Label, Placement, Style, Weight, Xy, order_by};

use super::{Layer, Scales, crowding::Crowding};
use crate::{
    Align, Frame, Item, Rect, Shape,
    look::{self, Look},
    targets::{Area, Target},
};

/// From the middle of a dot to the edge of a label next to it, and of one next to a ringed dot.
const NEXT_TO: [f32; 2] = [8.5, 13.0];
/// The same for labels on leader lines.
const FURTHER_OUT: [f32; 5] = [24.0, 38.0, 56.0, 80.0, 110.0];
/// Right, left, up and down read best, and the angles between them come after.
const DEGREES: [f32; 16] = [
    0.0, 180.0, 270.0, 90.0, 315.0, 225.0, 45.0, 135.0, 338.0, 202.0, 22.0, 158.0, 292.0, 248.0, 68.0, 112.0,
];
/// A label goes this many pixels further out to hide one dot fewer, unless the dots are faded.
const PIXELS_FOR_A_DOT: f32 = 5.0;
/// The same to keep off the line to a neighbour.
const PIXELS_FOR_A_LINE: f32 = 10.0;

fn look_of(label: &Label) -> &'static Look {
    &look::LABELS[if label.style == Style::MUTED && label.weight != Weight::Strong {
        0
    } else {
        label.weight as usize
    }]
}

fn text_of(label: &Label, text: &str, at: Xy, offset: Xy, align: Align) -> Item {
    Item {
        style: label.style,
        href: label.href.clone(),
        ..Item::text(text, look_of(label), at, offset, align)
    }
}

fn half_size(label: &Label, text: &str) -> Xy {
    text_of(label, text, (0.0, 0.0), (0.0, 0.0), Align::Middle)
        .text_box()
        .map_or((0.0, 0.0), |room| room.half)
}

pub fn margin_needed(label: &Label) -> f32 {
    match label.placement {
        Placement::Margin | Placement::MarginIfRoom => NEXT_TO[0] + 2.0 * half_size(label, &label.text).0,
        _ => 0.0,
    }
}

/// A label with its point in pixels, and for a group's name, where it would stand, the best place first.
pub struct PendingLabel {
    pub label: Label,
    at: Xy,
    places: Vec<Xy>,
}

impl PendingLabel {
    pub fn all(labels: &[&Label], scales: &Scales) -> Vec<Self> {
        let mut dots: Vec<(Xy, usize)> = Vec::new();
        for (group, label) in labels.iter().enumerate() {
            if let Placement::Among(own) = &label.placement {
                dots.extend(own.iter().map(|&at| (scales.place(at), group)));
            }
        }
        let pending = |(group, &label): (usize, &&Label)| {
            let at = scales.place(label.at);
            let places = match label.placement {
                Placement::Among(_) => places_among(
                    Rect { middle: at, half: half_size(label, &label.text) },
                    group,
                    &dots,
                    scales.plot,
                ),
                _ => Vec::new(),
            };
            Self { label: label.clone(), at, places }
        };
        labels.iter().enumerate().map(pending).collect()
    }
}

/// Places around the middle of a group, ranked by hiding few of `dots` and by being among the group's own.
fn places_among(middle: Rect, group: usize, dots: &[(Xy, usize)], plot: Xy) -> Vec<Xy> {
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

/// A label's room, and the far end of its leader line if it has one.
#[derive(Clone, Copy)]
struct Spot {
    room: Rect,
    leader_end: Option<Xy>,
}

/// Small squares along a line from a dot, but for the part that lies on the dot.
fn along_line(from: Xy, to: Xy) -> impl Iterator<Item = Rect> {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let shares = (2u8..).map(move |step| f32::from(step) * 6.0 / length).take_while(|&share| share < 1.0);
    shares.map(move |share| {
        Rect::square((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)), 1.5)
    })
}

pub struct Placer<'a> {
    frame: Frame,
    crowding: &'a Crowding,
    is_faded: bool,
    texts: Vec<Rect>,
    /// Large dots and leader lines. No label covers them, but a leader line may cross them.
    marks: Vec<Rect>,
    /// Lines that a label would rather not cover.
    lines: Vec<Rect>,
}

impl<'a> Placer<'a> {
    pub fn new(frame: Frame, crowding: &'a Crowding, is_faded: bool) -> Self {
        Self { frame, crowding, is_faded, texts: Vec::new(), marks: Vec::new(), lines: Vec::new() }
    }

    /// Faded dots may be covered, however large.
    pub fn keep_clear_of<'i>(&mut self, items: impl Iterator<Item = &'i Item>, are_faded: bool) {
        for item in items {
            match item.shape {
                Shape::Symbol(at)
                    if !are_faded && item.look.size >= look::DOTS[Weight::Strong as usize].size =>
                {
                    self.marks.push(Rect::square(at, item.look.size * self.frame.symbol_scale));
                }
                Shape::Text { .. } if *item.look == look::AXIS_END => self.texts.extend(item.text_box()),
                _ => {}
            }
        }
    }

    pub fn mind_lines(&mut self, items: &[Item]) {
        for item in items.iter().filter(|item| *item.look == look::LINES[Weight::Normal as usize]) {
            if let Shape::Path(runs) = &item.shape {
                self.lines.extend(
                    runs.iter()
                        .flat_map(|run| run.array_windows())
                        .flat_map(|&[from, to]| along_line(from, to)),
                );
            }
        }
    }

    fn is_free(&self, room: &Rect) -> bool {
        room.is_inside(self.frame.plot)
            && !self.texts.iter().chain(&self.marks).any(|other| other.meets(room))
    }

    /// The best spot around a dot for text of this half size.
    fn spot_beside(&self, pending: &PendingLabel, half: Xy, may_cross: bool) -> Option<Spot> {
        let (at, label) = (pending.at, &pending.label);
        let further = if label.weight == Weight::Faint { &[][..] } else { &FURTHER_OUT };
        let mut best: Option<(f32, Spot)> = None;
        for &reach in NEXT_TO.iter().chain(further) {
            if best.is_some_and(|(cost, _)| cost <= reach) {
                break;
            }
            for (turn, degrees) in (0u8..).zip(DEGREES) {
                let (sin, cos) = degrees.to_radians().sin_cos();
                let end = (at.0 + reach * cos, at.1 + reach * sin);
                // The side or corner of the text that faces the dot touches `end`.
                let outwards = |direction: f32| (2.0 * direction).clamp(-1.0, 1.0);
                let room =
                    Rect { middle: (end.0 + outwards(cos) * half.0, end.1 + outwards(sin) * half.1), half };
                let leader_end = FURTHER_OUT.contains(&reach).then_some(end);
                let crosses =
                    |end| along_line(at, end).any(|part| self.texts.iter().any(|text| text.meets(&part)));
                if !self.is_free(&room) || (!may_cross && leader_end.is_some_and(crosses)) {
                    continue;
                }
                let hidden = self.crowding.dots_under(room).min(6) as f32;
                let cost = reach
                    + 0.3 * f32::from(turn)
                    + hidden * if self.is_faded { 0.5 } else { PIXELS_FOR_A_DOT };
                let cost = cost
                    + if self.lines.iter().any(|part| part.meets(&room)) { PIXELS_FOR_A_LINE } else { 0.0 };
                let is_allowed = hidden == 0.0 || label.placement != Placement::InTheClear;
                if is_allowed && best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, Spot { room, leader_end }));
                }
            }
        }
        best.map(|(_, spot)| spot)
    }

    fn beside(&mut self, pending: &PendingLabel, layer: &mut Layer) -> Option<Item> {
        let (at, label) = (pending.at, &pending.label);
        // A leader line under another label is the last resort.
        let attempts =
            [(&label.text, false), (&label.short, false), (&label.text, true), (&label.short, true)];
        let (text, Spot { room, leader_end }) = (attempts.into_iter().filter(|(text, _)| !text.is_empty()))
            .find_map(|(text, may_cross)| {
            Some((text, self.spot_beside(pending, half_size(label, text), may_cross)?))
        })?;
        if let Some(end) = leader_end {
            let start = along_line(at, end)
                .next()
                .map_or(at, |part| ((at.0 + part.middle.0) / 2.0, (at.1 + part.middle.1) / 2.0));
            layer.items.insert(0, Item::new(Shape::Path(vec![vec![start, end]]), &look::LEADER, Style::INK));
            self.marks.extend(along_line(at, end));
        }
        if label.point.is_some() {
            let (tip, href) = (String::new(), String::new());
            layer.targets.push(Target {
                at,
                area: Area::Label(room),
                is_highlighted: true,
                point: label.point,
                tip,
                href,
            });
        }
        let anchor = leader_end.unwrap_or(at);
        Some(text_of(
            label,
            text,
            anchor,
            (room.middle.0 - anchor.0, room.middle.1 - anchor.1),
            Align::Middle,
        ))
    }

    /// Adds a label to `layer`, if there is room for it.
    pub fn place(&mut self, pending: &PendingLabel, layer: &mut Layer) {
        let label = &pending.label;
        let item = match label.placement {
            Placement::Beside | Placement::InTheClear => self.beside(pending, layer),
            Placement::Among(_) => {
                let half = half_size(label, &label.text);
                let free = pending.places.iter().find(|&&middle| self.is_free(&Rect { middle, half }));
                free.map(|&at| text_of(label, &label.text, at, (0.0, 0.0), Align::Middle))
            }
            Placement::Margin | Placement::MarginIfRoom => {
                let room = self.frame.plot.0 + self.frame.right - pending.at.0 - NEXT_TO[0];
                let item = text_of(
                    label,
                    &look_of(label).fit(&label.text, room),
                    pending.at,
                    (NEXT_TO[0], 0.0),
                    Align::Start,
                );
                item.text_box().filter(|own| !self.texts.iter().any(|other| other.meets(own))).map(|_| item)
            }
        };
        self.texts.extend(item.as_ref().and_then(Item::text_box));
        layer.items.extend(item);
    }
}
