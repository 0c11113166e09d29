//! The map on other axes. Nothing here names a measure, so each new one in the catalogue is covered too.

use analysis::{
    engine::{Effort, Search},
    style_map::{Lens, StyleMap},
};
use model::{Cell, MapAxis, Measure, Plane, settings::AxisSettings};
use pages::output::Format;

use crate::{LIBRARY, answer, file};

const MAP: &str = "/?league=SC0&pick=hearts-2025-26";
/// It has expected goals in some seasons, and an era among its dots.
const WITH_GAPS: &str = "/?league=E0&pick=liverpool-klopp";

fn scotland(lens: Lens) -> StyleMap {
    let search = Search { seed: 0, effort: Effort::Exhaustive, progress: &Default::default() };
    StyleMap::fit(LIBRARY.data.rows_of(0), &LIBRARY.data.rules, lens, 4, search)
}

#[test]
fn every_axis_places_each_dot_at_its_figure_in_the_download_and_changes_no_table() {
    [MAP, WITH_GAPS].into_iter().for_each(assert_axes_agree_with_the_download);
}

fn assert_axes_agree_with_the_download(map: &str) {
    let atlas = answer(map, false, |_, page| page.atlas.clone().unwrap());
    let tables = |address: &str| {
        answer(address, true, |request, page| {
            ["team_seasons", "nearest"].map(|part| file(request, page, part, Format::Csv))
        })
    };
    let (table, usual) = (answer(map, true, |_, page| page.downloads[0].clone()), tables(map));
    for axis in MapAxis::all() {
        let plane = Plane::new(&atlas, &AxisSettings { x: None, y: Some(axis) });
        let column = table.columns.iter().find(|column| column.key == axis.key()).unwrap();
        for ((cell, place), point) in column.cells.iter().zip(&plane.places).zip(&atlas.points) {
            assert!(
                match cell {
                    Cell::Number(figure) => (figure - f64::from(place.1)).abs() < 1e-4,
                    other => *other == Cell::Blank && place.1.is_nan(),
                },
                "{axis:?} {}",
                point.id
            );
            assert!((place.0 - point.at.0).abs() < 1e-5);
        }
        assert_eq!(tables(&format!("{map}&x={}", axis.key())), usual);
    }
}

#[test]
fn the_browsers_region_on_any_two_measures_is_the_exact_one() {
    let (map, atlas) = (
        scotland(Lens::new(Measure::STYLE, Measure::USUAL_AXES)),
        answer(MAP, false, |_, page| page.atlas.clone().unwrap()),
    );
    let scored = || Measure::ALL.iter().copied().filter(|measure| measure.weights().is_some());
    for (x, y) in scored().flat_map(|x| scored().map(move |y| (x, y))) {
        let plane =
            Plane::new(&atlas, &AxisSettings { x: Some(MapAxis::Score(x)), y: Some(MapAxis::Score(y)) });
        for (placed, point) in map.seasons.iter().zip(&atlas.points).step_by(7) {
            let (exact, sent) = (map.measured(placed).region([x, y]), plane.region(&atlas, point).unwrap());
            let error = [sent.xx - exact.xx, sent.yx - exact.yx, sent.yy - exact.yy].map(f32::abs);
            assert!(
                error.iter().all(|&error| error < 0.04 * exact.xx.hypot(exact.yy)),
                "{x:?} {y:?}: {sent:?} {exact:?}"
            );
        }
    }
}

#[test]
fn a_region_per_game_is_in_that_unit_and_points_have_none() {
    let atlas = answer(MAP, false, |_, page| page.atlas.clone().unwrap());
    let (point, measure) = (&atlas.points[0], Measure::COUNTED[0]);
    let width = |x| {
        Plane::new(&atlas, &AxisSettings { x: Some(x), y: None })
            .region(&atlas, point)
            .map(|region| region.xx)
    };
    let ratio = width(MapAxis::PerGame(measure)).unwrap() / width(MapAxis::Score(measure)).unwrap();
    assert!((ratio - atlas.pool(point).deviations[0]).abs() < 1e-4);
    assert_eq!(width(MapAxis::PerGame(Measure::PointsPerGame)), None);
}

/// The lens repeats its first measure, so its errors are singular but for the ridge.
#[test]
fn another_lens_gives_other_groups_that_still_have_their_uncertainty() {
    let last = Measure::COUNTED[Measure::COUNTED.len() - 1];
    let map = scotland(Lens::new(&[last, last], Measure::USUAL_AXES));
    let mut seasons: Vec<_> = map.seasons.iter().collect();
    seasons.sort_by(|a, b| a.score(last).total_cmp(&b.score(last)));
    assert_eq!(
        seasons.chunk_by(|a, b| a.group == b.group).count(),
        4,
        "groups on one measure are its slices"
    );
    let chances: Vec<f64> = map.replays().iter().map(|replayed| replayed.chance_of_staying()).collect();
    assert!(chances.iter().any(|&chance| chance < 0.6) && chances.iter().any(|&chance| chance > 0.95));
}
