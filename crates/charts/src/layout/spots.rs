//! The room that is left on a plot, and the best spot in it for a label.

use model::{Weight, Xy};

use super::crowding::Crowding;
use crate::{Frame, Item, Rect, Shape, look};

/// From the middle of a dot to the edge of its label. Past [`NEXT_TO_A_RING`] it needs a leader line.
pub const REACHES: [f32; 7] = [7.5, NEXT_TO_A_RING, 22.0, 34.0, 50.0, 72.0, 100.0];
const NEXT_TO_A_RING: f32 = 12.5;
/// Right, left, up and down read best, and the angles between them come after.
const DEGREES: [f32; 16] = [
    0.0, 180.0, 270.0, 90.0, 315.0, 225.0, 45.0, 135.0, 338.0, 202.0, 22.0, 158.0, 292.0, 248.0, 68.0, 112.0,
];
/// The step of the search over the whole plot, in pixels.
const SEARCH_STEP: usize = 6;

// What a label avoids, each as the pixels further out that it would go to do so.
const HIDING_A_DOT: f32 = 8.0;
const HIDING_A_FADED_DOT: f32 = 0.5;
const HIDING_A_LINE: f32 = 16.0;
const SEEMING_ANOTHER_DOTS: f32 = 30.0;
const CROSSING_A_DOT: f32 = 100.0;
const CROSSING_A_LABEL: f32 = 80.0;
const HIDING_A_MARK: f32 = 400.0;

/// A label's room, and the far end of its leader line if it has one.
#[derive(Clone, Copy)]
pub struct Spot {
    pub room: Rect,
    pub leader_end: Option<Xy>,
    /// Its reach, and all that it should have avoided.
    pub cost: f32,
}

impl Spot {
    pub fn at(room: Rect) -> Self {
        Self { room, leader_end: None, cost: 0.0 }
    }

    /// Whether the whole plot is worth searching for a better one.
    pub fn is_poor(&self) -> bool {
        self.cost >= CROSSING_A_DOT
    }
}

/// Small squares along a line from a dot, but for the part that lies on the dot.
fn along_line(from: Xy, to: Xy) -> impl Iterator<Item = Rect> {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let shares = (2u16..).map(move |step| f32::from(step) * 6.0 / length).take_while(|&share| share < 1.0);
    shares.map(move |share| {
        Rect::square((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)), 1.5)
    })
}

fn meets_any(rooms: &[Rect], room: &Rect) -> bool {
    rooms.iter().any(|other| other.meets(room))
}

pub struct Room<'a> {
    pub frame: Frame,
    crowding: &'a Crowding,
    is_faded: bool,
    texts: Vec<Rect>,
    /// Large dots. A leader line may cross them.
    dots: Vec<Rect>,
    /// Every dot that is not faded, of which a label must not seem to be the name.
    plain_dots: Vec<Xy>,
    leaders: Vec<Rect>,
    /// Lines that a label would rather not cover.
    lines: Vec<Rect>,
}

impl<'a> Room<'a> {
    pub fn new(frame: Frame, crowding: &'a Crowding, is_faded: bool) -> Self {
        let [texts, dots, leaders, lines] = Default::default();
        Self { frame, crowding, is_faded, texts, dots, plain_dots: Vec::new(), leaders, lines }
    }

    /// Faded dots may be covered, however large.
    pub fn keep_clear_of<'i>(&mut self, items: impl Iterator<Item = &'i Item>, are_faded: bool) {
        for item in items {
            if let Shape::Symbol(at) = item.shape
                && !are_faded
            {
                self.plain_dots.push(at);
            }
            match item.shape {
                Shape::Symbol(at)
                    if !are_faded && item.look.size >= look::DOTS[Weight::Strong as usize].size =>
                {
                    self.dots.push(Rect::square(at, item.look.size * self.frame.symbol_scale));
                }
                Shape::Text { .. } if *item.look == look::AXIS_END => self.texts.extend(item.text_box()),
                _ => {}
            }
        }
    }

    pub fn mind_lines(&mut self, items: &[Item]) {
        for item in items.iter().filter(|item| *item.look == look::LINES[Weight::Normal as usize]) {
            if let Shape::Path(runs) = &item.shape {
                let steps = runs.iter().flat_map(|run| run.array_windows());
                self.lines.extend(steps.flat_map(|&[from, to]| along_line(from, to)));
            }
        }
    }

    /// A level line through a label would strike it out.
    pub fn mind_the_average(&mut self, height: f32) {
        let half_width = self.frame.plot.0 / 2.0;
        self.lines.push(Rect { middle: (half_width, height), half: (half_width, 0.0) });
    }

    pub fn has_line_in(&self, room: &Rect) -> bool {
        meets_any(&self.lines, room)
    }

    /// A leader line through another dot seems to be that dot's.
    fn cost_of_leader(&self, at: Xy, end: Xy) -> f32 {
        let others = || self.dots.iter().filter(|dot| !dot.meets(&Rect::square(at, 0.0)));
        f32::from(along_line(at, end).any(|part| others().any(|dot| dot.meets(&part)))) * CROSSING_A_DOT
    }

    /// Takes a spot for the label of the dot `at`.
    pub fn take(&mut self, at: Xy, spot: Spot) {
        self.texts.push(spot.room);
        self.leaders.extend(spot.leader_end.into_iter().flat_map(|end| along_line(at, end)));
    }

    pub fn share_under_text(&self) -> f32 {
        self.texts.iter().map(|text| 4.0 * text.half.0 * text.half.1).sum::<f32>()
            / (self.frame.plot.0 * self.frame.plot.1)
    }

    pub fn has_text_in(&self, room: &Rect) -> bool {
        meets_any(&self.texts, room)
    }

    fn has_mark_in(&self, room: &Rect) -> bool {
        meets_any(&self.dots, room) || meets_any(&self.leaders, room)
    }

    pub fn is_free(&self, room: &Rect) -> bool {
        room.is_inside(self.frame.plot) && !self.has_text_in(room) && !self.has_mark_in(room)
    }

    pub fn hides_dots(&self, room: Rect) -> bool {
        self.crowding.dots_under(room) > 0
    }

    fn crosses_text(&self, from: Xy, to: Xy) -> bool {
        along_line(from, to).any(|part| self.has_text_in(&part))
    }

    fn cost_of_covering(&self, room: Rect) -> f32 {
        let for_a_dot = if self.is_faded { HIDING_A_FADED_DOT } else { HIDING_A_DOT };
        self.crowding.dots_under(room).min(6) as f32 * for_a_dot
            + f32::from(self.has_line_in(&room)) * HIDING_A_LINE
    }

    /// The best free spot around a dot, at one of `reaches`, for text of this half size.
    pub fn spot_around(
        &self,
        at: Xy,
        half: Xy,
        reaches: &[f32],
        is_allowed: &dyn Fn(Rect) -> bool,
    ) -> Option<Spot> {
        let within_reach =
            Rect { middle: at, half: (2.0 * (half.0 + NEXT_TO_A_RING), 2.0 * (half.1 + NEXT_TO_A_RING)) };
        let rivals: Vec<Xy> = self
            .plain_dots
            .iter()
            .copied()
            .filter(|&dot| dot != at && within_reach.meets(&Rect::square(dot, 0.0)))
            .collect();
        let mut best: Option<Spot> = None;
        for &reach in reaches {
            if best.is_some_and(|best| best.cost <= reach) {
                break;
            }
            for (turn, degrees) in (0u8..).zip(DEGREES) {
                let (sin, cos) = degrees.to_radians().sin_cos();
                let end = (at.0 + reach * cos, at.1 + reach * sin);
                // The side or corner of the text that faces the dot touches `end`.
                let outwards = |direction: f32| (2.0 * direction).clamp(-1.0, 1.0);
                let across = end.0 + outwards(cos) * half.0;
                // Above or below its dot, it can slide sideways to stay on the plot.
                let across =
                    if sin.abs() > 0.5 { across.min(self.frame.plot.0 - half.0).max(half.0) } else { across };
                let room = Rect { middle: (across, end.1 + outwards(sin) * half.1), half };
                let leader_end = (reach > NEXT_TO_A_RING).then_some(end);
                if !self.is_free(&room)
                    || !is_allowed(room)
                    || (leader_end.is_some() && self.crosses_text(at, end))
                {
                    continue;
                }
                let is_ambiguous = rivals.iter().any(|&dot| room.distance_to(dot) < reach + 3.0);
                // A label that may be left out is better left out than misread.
                if is_ambiguous && leader_end.is_none() && reaches.len() < REACHES.len() {
                    continue;
                }
                let cost = reach
                    + 0.3 * f32::from(turn)
                    + self.cost_of_covering(room)
                    + leader_end.map_or(f32::from(is_ambiguous) * SEEMING_ANOTHER_DOTS, |end| {
                        self.cost_of_leader(at, end)
                    });
                if best.is_none_or(|best| cost < best.cost) {
                    best = Some(Spot { room, leader_end, cost });
                }
            }
        }
        best
    }

    /// The best spot on the whole plot, for a label that must not be left out. As a last resort it covers a
    /// mark, but never another label.
    pub fn spot_anywhere(&self, at: Xy, half: Xy) -> Option<Spot> {
        let steps =
            |half: f32, length: f32| (half.ceil() as usize..=(length - half) as usize).step_by(SEARCH_STEP);
        let mut best: Option<Spot> = None;
        for x in steps(half.0, self.frame.plot.0) {
            for y in steps(half.1, self.frame.plot.1) {
                let room = Rect { middle: (x as f32, y as f32), half };
                let (reach, end) = (room.distance_to(at), room.nearest_to(at));
                if best.is_some_and(|best| best.cost <= reach) || self.has_text_in(&room) {
                    continue;
                }
                let cost = reach
                    + self.cost_of_covering(room)
                    + self.cost_of_leader(at, end)
                    + f32::from(self.crosses_text(at, end)) * CROSSING_A_LABEL
                    + f32::from(meets_any(&self.leaders, &room)) * CROSSING_A_LABEL
                    + f32::from(meets_any(&self.dots, &room)) * HIDING_A_MARK;
                if best.is_none_or(|best| cost < best.cost) {
                    best = Some(Spot { room, leader_end: (reach > NEXT_TO_A_RING).then_some(end), cost });
                }
            }
        }
        best
    }
}
