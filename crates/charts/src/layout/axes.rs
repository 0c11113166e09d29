//! The grid, ticks, titles and ends of a chart's two axes.

use model::{Align, Axis, Style, Ticks};

use super::ticks::{Tick, ticks};
use crate::{
    Frame, Item, Shape,
    look::{AXIS_END, AXIS_TITLE, GRID, TICK, ZERO},
};

const GAP: f32 = 8.0;
const LINE: f32 = 18.0;

/// The room that a vertical axis's ticks need.
pub fn left_margin(y: &Axis, height: f32) -> f32 {
    ticks(y, height).iter().map(|tick| (TICK.width(&tick.text) + GAP).max(34.0)).fold(GAP, f32::max)
}

/// The grid and the words. Also gives `frame` the room above and below the plot that they take.
pub fn lay_out(x: &Axis, y: &Axis, frame: &mut Frame) -> (Vec<Item>, Vec<Item>) {
    let ((width, height), across, up) = (frame.plot, ticks(x, frame.plot.0), ticks(y, frame.plot.1));
    let (across_at, up_at) = (|tick: &Tick| tick.share * width, |tick: &Tick| (1.0 - tick.share) * height);
    let rules = |is_zero: bool| {
        let is_wanted =
            |axis: &Axis, tick: &Tick| tick.is_zero == is_zero && !matches!(axis.ticks, Ticks::Bare(_));
        let upright = across
            .iter()
            .filter(|tick| is_wanted(x, tick))
            .map(|tick| vec![(across_at(tick), 0.0), (across_at(tick), height)]);
        let level = up
            .iter()
            .filter(|tick| is_wanted(y, tick))
            .map(|tick| vec![(0.0, up_at(tick)), (width, up_at(tick))]);
        Item::new(
            Shape::Path(upright.chain(level).collect()),
            if is_zero { &ZERO } else { &GRID },
            Style::INK,
        )
    };
    let mut items = Vec::new();
    // Where the names would run together, only every second or third is written.
    let is_clear = |stride: &usize| {
        let mut pairs = across.iter().zip(across.iter().skip(*stride));
        pairs.all(|(a, b)| {
            (across_at(b) - across_at(a)).abs() >= (TICK.width(&a.text) + TICK.width(&b.text)) / 2.0 + 4.0
        })
    };
    for tick in across.iter().step_by((1..).find(is_clear).unwrap_or(1)) {
        items.push(Item::text(&tick.text, &TICK, (across_at(tick), height), (0.0, 13.0), Align::Middle));
    }
    for tick in &up {
        let text = TICK.fit(&tick.text, frame.left - GAP);
        items.push(Item::text(text, &TICK, (0.0, up_at(tick)), (-GAP, 0.0), Align::End));
    }
    frame.top = y_words(y, frame, &mut items);
    frame.bottom = x_words(x, frame, &mut items);
    (vec![rules(false), rules(true)], items)
}

/// The title stands above the plot, and the ends inside its corners. Returns the room above.
fn y_words(axis: &Axis, frame: &Frame, items: &mut Vec<Item>) -> f32 {
    if let Some((low, high)) = &axis.ends {
        for (text, y, inwards) in [(format!("↑ {high}"), 0.0, 9.0), (format!("↓ {low}"), frame.plot.1, -9.0)]
        {
            let text = AXIS_END.fit(&text, frame.plot.0 - GAP);
            items.push(Item::text(text, &AXIS_END, (0.0, y), (4.0, inwards), Align::Start));
        }
    }
    if axis.title.is_empty() {
        return GAP;
    }
    let title = AXIS_TITLE.fit(&axis.title, frame.left + frame.plot.0);
    items.push(Item::text(title, &AXIS_TITLE, (0.0, 0.0), (-frame.left, -LINE), Align::Start));
    LINE + GAP
}

/// The ends and the title share a line under the ticks if they can. Returns the room below.
fn x_words(axis: &Axis, frame: &Frame, items: &mut Vec<Item>) -> f32 {
    let ((width, height), mut down) = (frame.plot, 13.0);
    let mut room_between_ends = None;
    if let Some((low, high)) = &axis.ends {
        down += LINE;
        let (low, high) = (format!("← {low}"), format!("{high} →"));
        let (low_width, high_width) = (AXIS_END.width(&low), AXIS_END.width(&high));
        let overhang = if low_width + high_width + GAP > width { frame.left } else { 0.0 };
        let room = width + overhang - GAP;
        let low = AXIS_END.fit(&low, (room - high_width).max(room / 2.0));
        let high = AXIS_END.fit(&high, (room - low_width).max(room / 2.0));
        items.push(Item::text(low, &AXIS_END, (0.0, height), (-overhang, down), Align::Start));
        items.push(Item::text(high, &AXIS_END, (width, height), (0.0, down), Align::End));
        room_between_ends = Some(width - 2.0 * (low_width.max(high_width) + GAP));
    }
    if !axis.title.is_empty() {
        let title_width = AXIS_TITLE.width(&axis.title);
        down += if room_between_ends.is_some_and(|room| title_width <= room) { 0.0 } else { LINE };
        let shift = if title_width > width { (frame.right - frame.left) / 2.0 } else { 0.0 };
        let title = AXIS_TITLE.fit(&axis.title, frame.left + width + frame.right);
        items.push(Item::text(title, &AXIS_TITLE, (width / 2.0, height), (shift, down), Align::Middle));
    }
    down + LINE / 2.0
}
