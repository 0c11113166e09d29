//! A figure's marks as items and targets. Labels are placed later.

use model::{Mark, Style, Xy};

use super::Scales;
use crate::{
    Item, Layer, Shape, look,
    targets::{Area, Target},
};

pub fn lay_out(marks: &[Mark], scales: &Scales, is_highlighted: bool) -> Layer {
    let mut layer = Layer::default();
    let path = |runs: &[Vec<Xy>]| -> Vec<Vec<Xy>> {
        runs.iter().map(|run| run.iter().map(|&at| scales.place(at)).collect()).collect()
    };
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
        layer.items.push(match mark {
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
            Mark::Line(line) => {
                let runs = path(&line.runs);
                if let Some(&end) = runs.iter().flatten().last() {
                    offer(end, Area::Line(runs.clone()), None, &line.tip, &line.href);
                }
                let item = Item::new(Shape::Path(runs), &look::LINES[line.weight as usize], line.style);
                Item { tip: line.tip.clone(), href: line.href.clone(), ..item }
            }
            Mark::Area(area) => Item::new(Shape::Path(path(&area.runs)), &look::AREA, area.style),
            Mark::Ring(at) => Item::new(Shape::Symbol(scales.place(*at)), &look::RING, Style::INK),
            Mark::Label(_) => continue,
        });
    }
    layer
}
