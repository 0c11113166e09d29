//! A figure's marks as items and targets. Labels are placed later.

use model::{Line, Mark, Style, Xy};

use super::Scales;
use crate::{
    Item, Rect, Shape, look,
    targets::{Area, Target},
};

/// Items, the lowest first, and what among them can be pointed at.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    pub items: Vec<Item>,
    pub targets: Vec<Target>,
}

/// The part of the line from `a` to `b` that is on the plot, by Liang and Barsky's method.
fn clipped(a: Xy, b: Xy, plot: Xy) -> Option<[Xy; 2]> {
    let (mut enters, mut leaves) = (0.0f32, 1.0f32);
    for (from, along, size) in [(a.0, b.0 - a.0, plot.0), (a.1, b.1 - a.1, plot.1)] {
        // The edges are a little outside, so that a line along one is kept.
        let (first, second) = ((-0.1 - from) / along, (size + 0.1 - from) / along);
        (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
    }
    let at =
        |share: f32| if share < 1.0 { (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1)) } else { b };
    (enters <= leaves).then(|| [at(enters), at(leaves)])
}

fn runs_on_plot(line: &Line, scales: &Scales) -> Vec<Vec<Xy>> {
    let mut runs: Vec<Vec<Xy>> = Vec::new();
    let segments = line.runs.iter().flat_map(|run| run.array_windows());
    for [from, to] in segments.filter_map(|&[a, b]| clipped(scales.place(a), scales.place(b), scales.plot)) {
        match runs.last_mut().filter(|run| run.last() == Some(&from)) {
            Some(run) => run.push(to),
            None => runs.push(vec![from, to]),
        }
    }
    runs
}

/// Corners off the plot move onto its edge, which cuts a convex area there.
fn area_on_plot(area: &Line, scales: &Scales) -> Vec<Vec<Xy>> {
    let on_plot = |(x, y): Xy| (x.clamp(0.0, scales.plot.0), y.clamp(0.0, scales.plot.1));
    area.runs.iter().map(|run| run.iter().map(|&at| on_plot(scales.place(at))).collect()).collect()
}

/// A triangle at the middle of each step that is long enough to show one between its dots.
fn arrowheads(runs: &[Vec<Xy>]) -> Vec<Vec<Xy>> {
    let size = look::ARROWHEAD.size;
    let arrowhead = |&[from, to]: &[Xy; 2]| {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let (x, y) = ((to.0 - from.0) * size / length, (to.1 - from.1) * size / length);
        let corner = |(ahead, aside): Xy| {
            ((from.0 + to.0) / 2.0 + ahead * x - aside * y, (from.1 + to.1) / 2.0 + ahead * y + aside * x)
        };
        (length > 4.0 * size)
            .then(|| [(1.0, 0.0), (-1.0, 0.75), (-0.5, 0.0), (-1.0, -0.75)].map(corner).into())
    };
    runs.iter().flat_map(|run| run.array_windows()).filter_map(arrowhead).collect()
}

fn bounds(runs: &[Vec<Xy>]) -> Rect {
    let extent = |along: fn(&Xy) -> f32| {
        let all = runs.iter().flatten().map(along);
        let (low, high) = (all.clone().fold(f32::MAX, f32::min), all.fold(f32::MIN, f32::max));
        ((low + high) / 2.0, (high - low) / 2.0)
    };
    let (x, y) = (extent(|at| at.0), extent(|at| at.1));
    Rect { middle: (x.0, y.0), half: (x.1, y.1) }
}

pub fn lay_out(marks: &[Mark], scales: &Scales, is_highlighted: bool) -> Layer {
    let mut layer = Layer::default();
    let mut offer = |at: Xy, area: Area, point: Option<u32>, tip: &str, href: &str| {
        if point.is_some() || !tip.is_empty() {
            layer.targets.push(Target {
                at,
                area,
                is_highlighted,
                point,
                tip: tip.to_owned(),
                href: href.to_owned(),
            });
        }
    };
    for mark in marks {
        let item = match mark {
            Mark::Dot(dot) => {
                let (at, looks) =
                    (scales.place(dot.at), if dot.hollow { &look::HOLLOW_DOTS } else { &look::DOTS });
                offer(at, Area::Dot, dot.point, &dot.tip, &dot.href);
                let item = Item::new(Shape::Symbol(at), &looks[dot.weight as usize], dot.style);
                Item { tip: dot.tip.clone(), href: dot.href.clone(), ..item }
            }
            Mark::Cloud(like, dots) => {
                dots.iter().for_each(|&(at, point)| offer(scales.place(at), Area::Dot, point, "", ""));
                let look = match like.style {
                    _ if like.hollow => &look::HOLLOW_CLOUD,
                    Style::MUTED => &look::GHOST_CLOUD,
                    _ => &look::CLOUD,
                };
                Item::new(
                    Shape::Cloud(dots.iter().map(|&(at, _)| scales.place(at)).collect()),
                    look,
                    like.style,
                )
            }
            Mark::Line(line) | Mark::Trail(line) => {
                let runs = runs_on_plot(line, scales);
                if matches!(mark, Mark::Trail(_)) {
                    layer.items.push(Item::new(Shape::Path(arrowheads(&runs)), &look::ARROWHEAD, line.style));
                }
                if let Some(&end) = runs.iter().flatten().last() {
                    offer(end, Area::Line(runs.clone()), None, &line.tip, &line.href);
                }
                let item = Item::new(Shape::Path(runs), &look::LINES[line.weight as usize], line.style);
                Item { tip: line.tip.clone(), href: line.href.clone(), ..item }
            }
            Mark::Area(area) => {
                let runs = area_on_plot(area, scales);
                let room = bounds(&runs);
                offer(room.middle, Area::Box(room), None, &area.tip, &area.href);
                let item = Item::new(Shape::Path(runs), &look::AREAS[area.weight as usize], area.style);
                Item { tip: area.tip.clone(), ..item }
            }
            Mark::Ring(at) => Item::new(Shape::Symbol(scales.place(*at)), &look::RING, Style::INK),
            Mark::Label(_) => continue,
        };
        layer.items.push(item);
    }
    layer
}
