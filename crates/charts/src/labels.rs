//! Keeps labels apart. The server does not know the reader's screen, so each label is tried at a
//! phone's size and at the smallest wide one; on anything larger, labels only move further apart.

use model::{Anchor, Atlas, Axis, Label, Screens, Weight, Xy};

const NARROW: Xy = (310.0, 320.0);
const WIDE: Xy = (600.0, 420.0);
const LINE_HEIGHT: f32 = 15.0;

/// About how wide text is at the charts' 12 pixels, erring wide.
pub fn text_width(text: &str) -> f32 {
    let width = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' | '’' => 3.5,
        'f' | 'r' | 't' | '(' | ')' | '/' | '-' => 4.8,
        'm' | 'w' | 'M' | 'W' | '%' | '\u{2e80}'.. => 11.5,
        'a'..='z' => 7.1,
        _ => 8.2,
    };
    text.chars().map(width).sum()
}

/// From a point to the middle of its label's anchored edge, in pixels with y running down.
pub fn offset(anchor: Anchor) -> Xy {
    match anchor {
        Anchor::Centre => (0.0, 0.0),
        Anchor::Right => (9.0, 0.0),
        Anchor::Left => (-9.0, 0.0),
        Anchor::Above => (0.0, -15.0),
        Anchor::Below => (0.0, 15.0),
    }
}

#[derive(Clone, Copy)]
struct Box {
    middle: Xy,
    half: Xy,
}

impl Box {
    fn meets(&self, other: &Self) -> bool {
        (self.middle.0 - other.middle.0).abs() < self.half.0 + other.half.0
            && (self.middle.1 - other.middle.1).abs() < self.half.1 + other.half.1
    }

    fn is_inside(&self, (width, height): Xy) -> bool {
        (self.half.0..=width - self.half.0).contains(&self.middle.0)
            && (self.half.1..=height - self.half.1).contains(&self.middle.1)
    }
}

pub struct Placer<'a> {
    axes: (&'a Axis, &'a Axis),
    /// What is in the way on a narrow screen, and on a wide one.
    taken: [Vec<Box>; 2],
}

impl<'a> Placer<'a> {
    pub fn new(x: &'a Axis, y: &'a Axis) -> Self {
        Self { axes: (x, y), taken: Default::default() }
    }

    fn pixels(&self, at: Xy, size: Xy) -> Xy {
        (self.axes.0.share(at.0) * size.0, (1.0 - self.axes.1.share(at.1)) * size.1)
    }

    fn box_of(&self, label: &Label, size: Xy) -> Box {
        let half_width =
            text_width(&label.text) * if label.weight == Weight::Strong { 0.58 } else { 0.5 } + 1.0;
        let ((x, y), (dx, dy)) = (self.pixels(label.at, size), offset(label.anchor));
        let outward = if dx == 0.0 { 0.0 } else { half_width.copysign(dx) };
        Box { middle: (x + dx + outward, y + dy), half: (half_width, LINE_HEIGHT / 2.0) }
    }

    /// Whether there is room on a narrow screen, and on a wide one.
    fn room_for(&self, label: &Label) -> [bool; 2] {
        let free = |size: Xy, taken: &[Box]| {
            let wanted = self.box_of(label, size);
            wanted.is_inside(size) && !taken.iter().any(|other| other.meets(&wanted))
        };
        [free(NARROW, &self.taken[0]), free(WIDE, &self.taken[1])]
    }

    /// Keeps labels off a dot.
    pub fn avoid(&mut self, at: Xy) {
        for (screen, size) in [NARROW, WIDE].into_iter().enumerate() {
            self.taken[screen].push(Box { middle: self.pixels(at, size), half: (5.0, 5.0) });
        }
    }

    /// The first of `options` with room on every screen, or else on wide ones.
    pub fn first_fit(&mut self, options: impl Iterator<Item = Label> + Clone) -> Option<Label> {
        let everywhere = options.clone().find(|label| self.room_for(label) == [true; 2]);
        let label = everywhere.or_else(|| {
            options
                .into_iter()
                .find(|label| self.room_for(label)[1])
                .map(|label| Label { screens: Screens::Wide, ..label })
        })?;
        for (screen, size) in
            [NARROW, WIDE].into_iter().enumerate().skip(usize::from(label.screens == Screens::Wide))
        {
            let used = self.box_of(&label, size);
            self.taken[screen].push(used);
        }
        Some(label)
    }

    /// The label on whichever side of its dot has room.
    pub fn beside(&mut self, label: Label) -> Option<Label> {
        let sides = [Anchor::Right, Anchor::Left, Anchor::Above, Anchor::Below];
        self.first_fit(sides.into_iter().map(|anchor| Label { anchor, ..label.clone() }))
    }

    /// A group's name near its `middle`, where it hides the fewest of `dots` and is among its own.
    pub fn near_group(&mut self, label: Label, middle: Xy, dots: &[(Xy, bool)]) -> Option<Label> {
        let (x, y) = self.axes;
        let dots: Vec<(Xy, bool)> = dots.iter().map(|&(at, own)| (self.pixels(at, WIDE), own)).collect();
        let mut options: Vec<(f32, Label)> = Vec::new();
        for (across, up) in (-6..=6i8)
            .flat_map(|across| (-9..=9i8).map(move |up| (f32::from(across) * 0.04, f32::from(up) * 0.03)))
        {
            let option = Label {
                at: (x.value_at(x.share(middle.0) + across), y.value_at(y.share(middle.1) + up)),
                ..label.clone()
            };
            let wanted = self.box_of(&option, WIDE);
            let (mut hidden, mut own_nearby, mut nearby) = (0.0, 0.0, 0.0);
            for &(at, own) in &dots {
                hidden += f32::from(wanted.meets(&Box { middle: at, half: (4.0, 4.0) }));
                let pull = 1.0
                    / (400.0 + (at.0 - wanted.middle.0).powi(2) + (at.1 - wanted.middle.1).powi(2)).powi(2);
                nearby += pull;
                own_nearby += if own { pull } else { 0.0 };
            }
            // In a dense cloud some dots must be hidden; a name among strangers would mislead.
            options.push((
                f32::min(hidden, 12.0) * 0.02 + across.hypot(up) + 0.5 * (1.0 - own_nearby / nearby),
                option,
            ));
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.first_fit(options.into_iter().map(|(_, option)| option))
    }
}

/// Finds a place on the chart for each group's name.
pub fn label_groups(
    x: &Axis,
    y: &Axis,
    dots: &[(Xy, usize)],
    names: impl Iterator<Item = Label>,
) -> Vec<Option<Label>> {
    let mut placer = Placer::new(x, y);
    let place = |(group, label): (usize, Label)| {
        let own: Vec<Xy> = dots.iter().filter(|dot| dot.1 == group).map(|dot| dot.0).collect();
        let sum = own.iter().copied().reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
        let sample: Vec<(Xy, bool)> =
            dots.iter().step_by(dots.len().div_ceil(600)).map(|&(at, other)| (at, other == group)).collect();
        placer.near_group(label, (sum.0 / own.len() as f32, sum.1 / own.len() as f32), &sample)
    };
    names.enumerate().map(place).collect()
}

pub(crate) fn group_labels(atlas: &Atlas) -> impl Iterator<Item = Label> {
    atlas.labels.iter().map(|(group, at)| Label::new(*at, &group.name, group.style, Weight::Strong))
}

#[cfg(test)]
mod tests {
    use model::Style;

    use super::*;

    #[test]
    fn labels_on_one_spot_take_different_sides_until_there_is_no_room() {
        let axis = Axis::around("", [0.0, 1.0]);
        let mut placer = Placer::new(&axis, &axis);
        let mut place = || {
            placer
                .beside(Label::new((0.5, 0.5), "Hearts", Style::INK, Weight::Normal))
                .map(|label| label.anchor)
        };
        let sides: Vec<_> = (0..5).map(|_| place()).collect();
        assert_eq!(
            sides,
            [Some(Anchor::Right), Some(Anchor::Left), Some(Anchor::Above), Some(Anchor::Below), None]
        );
    }
}
