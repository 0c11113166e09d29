//! Each label as text on the plot, with its leader line and what a click on it picks.

use model::{Align, Label, Placement, Style, Weight, Xy};

use super::{
    Layer, Scales,
    group_names::places_among,
    spots::{REACHES, Room, Spot},
};
use crate::{
    Item, Rect, Shape, look,
    targets::{Area, Target},
};

/// From the end of a line to its label in the margin.
const MARGIN_GAP: f32 = 8.5;
/// The least space between two labels, across and up.
const SPACING: Xy = (4.0, 0.5);
const LINE_HEIGHT: f32 = 15.0;

fn text_of(label: &Label, text: &str, at: Xy, offset: Xy, align: Align) -> Item {
    let item = Item::text(text, &look::LABELS[label.weight as usize], at, offset, align);
    Item { style: label.style, href: label.href.clone(), ..item }
}

/// An item for each line, around `offset`.
fn lines_of(label: &Label, text: &str, at: Xy, offset: Xy) -> Vec<Item> {
    let top = offset.1 - LINE_HEIGHT * text.matches('\n').count() as f32 / 2.0;
    let line = |(n, line): (u8, &str)| {
        let item = text_of(label, line, at, (offset.0, top + LINE_HEIGHT * f32::from(n)), Align::Middle);
        if n == 0 { item } else { Item { look: &look::LABELS[Weight::Normal as usize], ..item } }
    };
    (0..).zip(text.split('\n')).map(line).collect()
}

fn half_size(label: &Label, text: &str) -> Xy {
    let boxes = lines_of(label, text, (0.0, 0.0), (0.0, 0.0)).into_iter().filter_map(|line| line.text_box());
    let reach = boxes
        .map(|room| (room.half.0, room.half.1 + room.middle.1.abs()))
        .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
    reach.map_or((0.0, 0.0), |reach| (reach.0 + SPACING.0 / 2.0, reach.1 + SPACING.1 / 2.0))
}

pub fn margin_needed(label: &Label) -> f32 {
    match label.placement {
        Placement::Margin => MARGIN_GAP + look::LABELS[label.weight as usize].width(&label.text),
        Placement::Pinned((across, _), Align::End) => across,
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
            let (at, mut label, mut places) = (scales.place(label.at), label.clone(), Vec::new());
            if !matches!(label.placement, Placement::Margin | Placement::Pinned(..)) {
                let look = &look::LABELS[label.weight as usize];
                let (name, note) = label.text.split_at(label.text.find('\n').unwrap_or(label.text.len()));
                label.text = look.fit(name, 0.9 * scales.plot.0) + note;
            }
            if let Placement::Among(_) = label.placement {
                let middle = Rect { middle: at, half: half_size(&label, &label.text) };
                places = places_among(middle, group, &dots, scales.plot);
            }
            Self { label, at, places }
        };
        labels.iter().enumerate().map(pending).collect()
    }

    /// Takes its short text, if it has one.
    pub fn shorten(&mut self) {
        if !self.label.short.is_empty() {
            self.label.text = std::mem::take(&mut self.label.short);
        }
    }

    /// The same label, which may now hide dots.
    pub fn insisting(&self) -> Self {
        Self { label: self.label.clone().placed(Placement::Nearby), at: self.at, places: Vec::new() }
    }

    fn least_crowded(&self, room: &Room, half: Xy) -> Option<Spot> {
        match room.spot_around(self.at, half, &REACHES, &|_| true) {
            Some(near) if !near.is_poor() => Some(near),
            near => near
                .into_iter()
                .chain(room.spot_anywhere(self.at, half))
                .min_by(|a, b| a.cost.total_cmp(&b.cost)),
        }
    }

    /// The text that there is room for, and where.
    fn spot(&self, room: &Room) -> Option<(&str, Spot)> {
        let (at, label) = (self.at, &self.label);
        let half = half_size(label, &label.text);
        let spot = match label.placement {
            Placement::Nearby => room.spot_around(at, half, &REACHES[..5], &|_| true),
            Placement::InTheClear => room.spot_around(at, half, &REACHES[..3], &|own| !room.hides_dots(own)),
            Placement::Among(_) => {
                let free = self
                    .places
                    .iter()
                    .map(|&middle| Rect { middle, half })
                    .find(|own| room.is_free(own) && !room.has_line_in(own));
                free.map(Spot::at).or_else(|| room.spot_anywhere(at, half))
            }
            // A note is large enough to hide a crowd, so a longer leader line is the lesser harm.
            _ if label.text.contains('\n') => room
                .spot_around(at, half, &REACHES, &|own| !room.hides_dots(own))
                .or_else(|| self.least_crowded(room, half)),
            _ => self.least_crowded(room, half),
        };
        let short =
            || room.spot_anywhere(at, half_size(label, &label.short)).map(|spot| (&*label.short, spot));
        spot.map(|spot| (&*label.text, spot)).or_else(|| (!label.short.is_empty()).then(short)?)
    }

    /// A label that does not move. In the margin, it is left out where another already stands.
    fn fixed(&self, room: &Room) -> Option<Item> {
        let (at, label) = (self.at, &self.label);
        if let Placement::Pinned(offset, align) = label.placement {
            return Some(text_of(label, &label.text, at, offset, align));
        }
        let width = room.frame.plot.0 + room.frame.right - at.0 - MARGIN_GAP;
        let text = look::LABELS[label.weight as usize].fit(&label.text, width);
        let item = text_of(label, &text, at, (MARGIN_GAP, 0.0), Align::Start);
        item.text_box().filter(|own| !room.has_text_in(own)).map(|_| item)
    }

    /// Adds it to `layer`, unless it is one that may be left out and has no room. Says whether it did.
    pub fn place(&self, room: &mut Room, layer: &mut Layer) -> bool {
        let (at, label) = (self.at, &self.label);
        if let Placement::Margin | Placement::Pinned(..) = label.placement {
            let item = self.fixed(room);
            item.iter().filter_map(Item::text_box).for_each(|own| room.take(at, Spot::at(own)));
            return item.map(|item| layer.items.push(item)).is_some();
        }
        let Some((text, spot)) = self.spot(room) else { return false };
        room.take(at, spot);
        if let Some(end) = spot.leader_end {
            layer.items.insert(0, Item::new(Shape::Path(vec![vec![at, end]]), &look::LEADER, Style::INK));
        }
        if label.point.is_some() {
            let (area, tip, href) = (Area::Box(spot.room), String::new(), String::new());
            layer.targets.push(Target { at, area, is_highlighted: true, point: label.point, tip, href });
        }
        // It hangs from what it must stay next to when the scene is stretched.
        let anchor = match label.placement {
            Placement::Among(_) => spot.room.middle,
            _ => spot.leader_end.unwrap_or(at),
        };
        let offset = (spot.room.middle.0 - anchor.0, spot.room.middle.1 - anchor.1);
        layer.items.extend(lines_of(label, text, anchor, offset));
        true
    }
}
