//! What every study's map shares.

use std::collections::HashSet;

use analysis::{levels::REGION_LEVEL, neighbours};
use charts::map::Window;
use model::{Address, Atlas, Figure, Plane, View, words};

/// Makes ids unique and measures the overlap. Returns the atlas with about how many bytes it holds.
pub fn finish(mut atlas: Atlas) -> (Atlas, usize) {
    make_unique(atlas.points.iter_mut().map(|point| &mut point.id));
    make_unique(atlas.clubs.iter_mut().map(|club| &mut club.id));
    atlas.closest_overlap = neighbours::closest_overlap(&atlas);
    let bytes = atlas.points.len() * (280 + 4 * atlas.features.len()) + 200 * atlas.others.len();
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

/// A map with its selection, and with a note in place of the panel: for an export or an embed.
pub fn figure(atlas: &Atlas, view: &View, address: &Address) -> Figure {
    let plane = Plane::new(atlas, &view.axes);
    let nearest = view
        .pick
        .map_or(Vec::new(), |pick| neighbours::nearest(atlas, pick, &view.neighbours, neighbours::SHOWN));
    let nearest: Vec<usize> = nearest.iter().map(|near| near.point).collect();
    let (pick, window) =
        (view.pick.map(|pick| &atlas.points[pick]), Window::new(atlas, &plane, &view.window));
    let mut seasons = atlas.seasons();
    seasons.retain(|&season| view.window.filters_seasons() && view.window.shows(Some(season)));
    let notes = [
        view.club.map(|club| format!("Highlighted: {}.", atlas.clubs[club].name)),
        pick.map(|pick| {
            format!("Lines join {} to the nearest on all {} measures.", atlas.name(pick), atlas.compared())
        }),
        pick.and_then(|pick| plane.region(atlas, pick))
            .map(|_| format!("The shaded area is its {} region.", words::percent(REGION_LEVEL))),
        (!seasons.is_empty()).then(|| format!("In colour: {}.", words::span(seasons))),
        atlas.hollow_means().map(|meaning| format!("Hollow: {meaning}.")),
        plane.caveat(atlas),
    ];
    Figure {
        title: view.title(atlas),
        note: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        highlights: window.highlights(view, &nearest, address),
        ..window.figure(address)
    }
}

pub fn singles(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}
