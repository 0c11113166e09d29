//! From a figure and a size to pixels: margins, axes, marks, labels and what can be pointed at.

mod axes;
mod crowding;
mod group_names;
mod labels;
mod marks;
#[cfg(feature = "export")]
pub mod sheet;
mod spots;
mod ticks;

use crowding::Crowding;
use labels::PendingLabel;
pub use marks::Layer;
use model::{Axis, Figure, Highlights, Label, Mark, Placement, Size, Xy};
use spots::Room;

use crate::{Frame, Item, targets::Area};

/// A chart with less width than this has smaller symbols, and none of the labels that it can do without.
const NARROW: f32 = 600.0;
/// The most of a chart's width that either margin may take.
const WIDEST_MARGIN: f32 = 0.5;
/// And the least that they must leave.
const NARROWEST_PLOT: f32 = 0.18;
/// Past this share of the plot, more names would bury the dots that they name.
const MOST_UNDER_TEXT: f32 = 0.38;
const ROW_HEIGHT: f32 = 20.0;

/// A chart's width and its plot's height, until the browser has measured them.
pub fn usual_size(size: Size) -> Xy {
    match size {
        Size::Small => (380.0, 168.0),
        Size::Large => (800.0, 480.0),
        Size::Rows(rows) => (645.0, ROW_HEIGHT * f32::from(rows)),
    }
}

/// From a figure's units to pixels.
struct Scales {
    x: Axis,
    y: Axis,
    plot: Xy,
}

impl Scales {
    fn place(&self, (x, y): Xy) -> Xy {
        (self.x.share(x) * self.plot.0, (1.0 - self.y.share(y)) * self.plot.1)
    }
}

/// A figure at one size. Its highlights are laid over it afterwards, so that a click need not repeat the rest.
pub struct Scene {
    pub frame: Frame,
    pub grid: Vec<Item>,
    pub backdrop: Layer,
    /// Ticks, titles and ends. They are painted last.
    pub axes: Vec<Item>,
    is_narrow: bool,
    scales: Scales,
    crowding: Crowding,
    /// The figure's own labels, which highlights can push aside.
    pending: Vec<PendingLabel>,
}

fn labels_among(marks: &[Mark]) -> impl Iterator<Item = &Label> + Clone {
    marks.iter().filter_map(|mark| if let Mark::Label(label) = mark { Some(label) } else { None })
}

impl Scene {
    /// `size` is the whole chart's width and its plot's height.
    pub fn new(figure: &Figure, (width, height): Xy) -> Self {
        let is_wanted = |label: &&Label| width >= NARROW || !label.needs_width;
        let labels = labels_among(&figure.marks).filter(is_wanted);
        let right = labels.clone().map(labels::margin_needed).fold(10.0, f32::max).min(WIDEST_MARGIN * width);
        let left = axes::left_margin(&figure.y, height)
            .min(WIDEST_MARGIN * width)
            .min((1.0 - NARROWEST_PLOT) * width - right);
        let plot = ((width - left - right).max(1.0), height.max(1.0));
        let symbol_scale = if width < NARROW { 0.8 } else { 1.0 };
        let mut frame = Frame { plot, left, right, symbol_scale, ..Frame::default() };
        let (grid, axes) = axes::lay_out(&figure.x, &figure.y, &mut frame);

        let scales = Scales { x: figure.x.clone(), y: figure.y.clone(), plot };
        let backdrop = marks::lay_out(&figure.marks, &scales, false);
        let pending = PendingLabel::all(&labels.collect::<Vec<_>>(), &scales);
        let crowding = Crowding::new(&backdrop.items, plot);
        Self { frame, grid, axes, crowding, backdrop, is_narrow: width < NARROW, scales, pending }
    }

    /// The highlights, and over them every label.
    pub fn overlay(&self, highlights: &Highlights) -> Layer {
        let mut layer = marks::lay_out(&highlights.marks, &self.scales, true);
        let mut room = Room::new(self.frame, &self.crowding, highlights.fade_the_rest);
        room.keep_clear_of(self.axes.iter().chain(&self.backdrop.items), highlights.fade_the_rest);
        room.keep_clear_of(layer.items.iter(), false);
        room.mind_lines(&layer.items);
        if self.scales.y.is_signed() {
            room.mind_the_average(self.scales.place((0.0, 0.0)).1);
        }
        let wanted = labels_among(&highlights.marks).filter(|label| !(self.is_narrow && label.needs_width));
        let mut first = PendingLabel::all(&wanted.collect::<Vec<_>>(), &self.scales);
        if highlights.has_key && self.is_narrow {
            first.iter_mut().for_each(PendingLabel::shorten);
        }
        let mut left_out = Vec::new();
        for turn in 0..=3 {
            let has_its_turn = |pending: &&PendingLabel| turn_of(&pending.label.placement) == turn;
            for pending in first.iter().chain(&self.pending).filter(has_its_turn) {
                left_out.extend((!pending.place(&mut room, &mut layer)).then_some(pending));
            }
        }
        let named =
            |layer: &Layer| layer.targets.iter().filter(|target| matches!(target.area, Area::Box(_))).count();
        for pending in left_out {
            if named(&layer) < highlights.least_named && room.share_under_text() < MOST_UNDER_TEXT {
                pending.insisting().place(&mut room, &mut layer);
            }
        }
        layer
    }
}

/// Labels that cannot move go first, and those that may be left out take what room is left.
fn turn_of(placement: &Placement) -> u8 {
    match placement {
        Placement::Pinned(..) => 0,
        Placement::Beside | Placement::Margin => 1,
        Placement::Among(_) => 2,
        Placement::Nearby | Placement::InTheClear => 3,
    }
}
