//! What a pointer or the arrow keys can reach on a chart. Nothing has to be hit exactly.

use model::Xy;

use crate::Rect;

/// A finger lands about this many pixels from where it aims, so a faded dot right under it may not be meant.
const FINGER: f32 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    Dot,
    Line(Vec<Vec<Xy>>),
    /// A dot's label, or a bar.
    Box(Rect),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// Where its tooltip points.
    pub at: Xy,
    pub area: Area,
    pub is_highlighted: bool,
    /// Its place among a map's points.
    pub point: Option<u32>,
    pub tip: String,
    pub href: String,
}

fn distance_to_segment(to: Xy, a: Xy, b: Xy) -> f32 {
    let (along, off) = ((b.0 - a.0, b.1 - a.1), (to.0 - a.0, to.1 - a.1));
    let length_squared = (along.0 * along.0 + along.1 * along.1).max(f32::MIN_POSITIVE);
    let share = ((off.0 * along.0 + off.1 * along.1) / length_squared).clamp(0.0, 1.0);
    (off.0 - share * along.0).hypot(off.1 - share * along.1)
}

impl Target {
    fn distance(&self, to: Xy) -> f32 {
        match &self.area {
            Area::Dot => (self.at.0 - to.0).hypot(self.at.1 - to.1),
            Area::Box(room) if room.meets(&Rect::square(to, 0.0)) => 0.0,
            Area::Box(_) => f32::INFINITY,
            // A dot on the line says more than the line does, so it wins when it is nearly as close.
            Area::Line(runs) => {
                let segments = runs.iter().flat_map(|run| run.windows(2));
                6.0 + segments
                    .map(|ends| distance_to_segment(to, ends[0], ends[1]))
                    .fold(f32::INFINITY, f32::min)
            }
        }
    }
}

fn cheapest<'a>(
    targets: impl Iterator<Item = &'a Target>,
    cost: impl Fn(&Target) -> Option<f32>,
) -> Option<&'a Target> {
    let costs = targets.filter_map(|target| Some((target, cost(target)?)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
}

/// Highlighted dots are larger and on top, so they win a near tie.
pub fn nearest<'a>(
    targets: impl Iterator<Item = &'a Target>,
    to: Xy,
    reach: f32,
    by_finger: bool,
) -> Option<&'a Target> {
    let handicap = if by_finger { FINGER } else { 0.0 };
    cheapest(targets, |target| {
        let distance = target.distance(to);
        Some(if target.is_highlighted { 0.4 * distance } else { distance + handicap })
            .filter(|&cost| cost < reach)
    })
}

/// The next target in a direction, keeping to its line as far as it can.
pub fn next<'a>(targets: impl Iterator<Item = &'a Target>, from: Xy, towards: Xy) -> Option<&'a Target> {
    cheapest(targets, |target| {
        let (x, y) = (target.at.0 - from.0, target.at.1 - from.1);
        let (ahead, aside) = (x * towards.0 + y * towards.1, (x * towards.1 + y * towards.0).abs());
        (ahead > 0.01).then_some(ahead + 2.0 * aside)
    })
}
