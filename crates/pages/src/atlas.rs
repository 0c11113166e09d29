//! The last steps that every study's map shares.

use std::collections::HashSet;

use model::{Atlas, Axis, Group, Label, NeighbourFilter, Point, Weight};
use rayon::prelude::*;

/// Sets the axes' ranges, makes ids unique, places the groups' names and measures the overlap.
/// Returns the atlas with about how many bytes it holds.
pub fn finish(atlas: Atlas) -> (Atlas, usize) {
    finish_labelled(atlas.groups.clone(), Atlas { legend: atlas.groups.clone(), ..atlas })
}

/// The same, where each name in `labelled` stands for an equal run of the groups.
pub fn finish_labelled(labelled: Vec<Group>, mut atlas: Atlas) -> (Atlas, usize) {
    let groups_to_a_label = atlas.groups.len() / labelled.len();
    atlas.x.range = Axis::around("", atlas.points.iter().map(|point| point.at.0)).range;
    atlas.y.range = Axis::around("", atlas.points.iter().map(|point| point.at.1)).range;
    make_unique(atlas.points.iter_mut().map(|point| &mut point.id));
    make_unique(atlas.clubs.iter_mut().map(|club| &mut club.id));

    let dots: Vec<_> =
        atlas.points.iter().map(|point| (point.at, usize::from(point.group) / groups_to_a_label)).collect();
    let names = labelled.iter().map(|group| Label::new((0.0, 0.0), &group.name, group.style, Weight::Strong));
    let places = charts::label_groups(&atlas.x, &atlas.y, &dots, names);
    atlas.labels =
        labelled.into_iter().zip(places).filter_map(|(group, label)| Some((group, label?.at))).collect();
    atlas.closest_overlap = closest_overlap(&atlas);
    let bytes = atlas.points.len() * (220 + 4 * atlas.features.len()) + 200 * atlas.others.len();
    (atlas, bytes)
}

pub fn make_unique<'a>(ids: impl Iterator<Item = &'a mut String>) {
    let mut taken = HashSet::new();
    for (n, id) in (1..).zip(ids) {
        while !taken.insert(id.clone()) {
            *id = format!("{id}-{n}");
        }
    }
}

/// Exact on a league's map; on a larger one, from an even sample of dots.
fn closest_overlap(atlas: &Atlas) -> f32 {
    let affordable = (5_000_000 / (atlas.points.len() * atlas.features.len()).max(1)).max(30);
    let full: Vec<usize> = (0..atlas.points.len()).filter(|&n| !atlas.points[n].provisional).collect();
    let sample: Vec<usize> = full.iter().copied().step_by(full.len().div_ceil(affordable).max(1)).collect();
    let on_chart = |a: &Point, b: &Point| (a.at.0 - b.at.0).powi(2) + (a.at.1 - b.at.1).powi(2);
    let shared = |&n: &usize| {
        let closest = atlas.nearest_by(n, &NeighbourFilter::default(), charts::map::NEIGHBOURS, on_chart);
        let nearest = atlas.nearest(n, &NeighbourFilter::default(), charts::map::NEIGHBOURS);
        nearest.iter().filter(|near| closest.iter().any(|close| close.point == near.point)).count()
    };
    sample.par_iter().map(shared).sum::<usize>() as f32 / sample.len().max(1) as f32
}

pub fn singles(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}
