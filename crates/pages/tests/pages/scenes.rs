//! Each kind of chart as it is laid out.

use std::collections::BTreeMap;

use charts::{Scene, Shape};
use model::{Colour, Figure};
use pages::output::{self, Format};

use crate::{answer, file};

pub fn figure(address: &str, part: &str) -> Figure {
    answer(address, false, |request, page| output::figure(request, page, Some(part)).unwrap())
}

/// Every text with its place, and for each other look, how many items have it and where the first is.
fn outline(figure: &Figure, width: f32) -> String {
    let scene = Scene::new(figure, (width, charts::usual_size(figure.size).1));
    let (overlay, mut lines) = (scene.overlay(&figure.highlights), vec![format!("{:.0?}", scene.frame)]);
    let mut marks: BTreeMap<(&str, Colour), Vec<_>> = BTreeMap::new();
    for item in scene.grid.iter().chain(&scene.axes).chain(&scene.backdrop.items).chain(&overlay.items) {
        let mut note = |places: &[_]| {
            marks.entry((item.look.name, item.style.colour)).or_default().extend_from_slice(places)
        };
        match &item.shape {
            Shape::Text { text, .. } => {
                lines.push(format!("{} {:.0?} {text}", item.look.name, item.text_box().unwrap().middle))
            }
            Shape::Symbol(at) => note(&[*at]),
            Shape::Cloud(dots) => note(dots),
            Shape::Path(runs) => note(&runs.concat()),
        }
    }
    let summary = |((look, colour), places): (_, Vec<_>)| {
        format!("{look} {colour:x?}: {} places from {:.0?}", places.len(), places.first())
    };
    lines.extend(marks.into_iter().map(summary));
    lines.join("\n")
}

macro_rules! snapshots {
    ($($name:ident: $address:literal $part:literal $width:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(outline(&figure($address, $part), $width));
        }
    )*};
}

snapshots! {
    map: "/?league=SC0" "map" 800.0,
    map_with_a_pick_on_a_phone: "/?league=SC0&pick=hearts-2025-26" "map" 366.0,
    map_with_a_trail_on_other_axes: "/?league=SC0&club=hibernian&trail=on&x=fouls&y=points_per_game" "map" 800.0,
    map_of_one_season: "/?league=E0&from=2015&to=2015" "map" 800.0,
    map_of_clouds: "/?league=all&zoom=2_0.5_0.5" "map" 800.0,
    grouped_scatter: "/findings?league=SC0&resamples=10" "points" 800.0,
    series: "/findings?league=SC0&resamples=10" "silhouette" 380.0,
    tree: "/findings?league=SC0&resamples=10" "tree" 800.0,
    walk: "/walk?league=SC0&step=2" "walk" 800.0,
    records_on_a_phone: "/records?league=SC0" "most_physical" 366.0,
    story: "/club?club=hearts" "story" 1200.0,
    profile_in_the_panel: "/?league=E0&pick=leicester-city-2015-16" "profile" 366.0,
    path: "/club?club=hearts" "path" 590.0,
    whiskers: "/club?club=hearts" "dominance" 590.0,
    compare: "/compare?a=hearts&b=liverpool" "compare" 800.0,
    regions: "/form?club=northtown" "venue" 590.0,
    bump: "/trajectories?league=SC0&club=hearts" "bump" 1200.0,
    sparklines: "/trajectories?league=SC0" "kind-1" 590.0,
    lollipops: "/styles?resamples=5" "defensive-loadings-1" 590.0,
}

#[test]
fn an_export_paints_every_word_and_dot_of_its_scene() {
    let address = "/?league=SC0&pick=hearts-2025-26&x=corners";
    let (figure, svg) = (
        figure(address, "map"),
        answer(address, false, |request, page| file(request, page, "map", Format::Svg)),
    );
    let scene = Scene::new(&figure, (752.0, 480.0));
    for item in scene.axes.iter().chain(&scene.overlay(&figure.highlights).items) {
        if let Shape::Text { text, .. } = &item.shape {
            assert!(svg.contains(&format!("\n{text}\n")), "{text}");
        }
    }
    assert!(svg.contains("Corners per game"));
    assert!(svg.matches("<circle").count() + svg.matches("<polygon").count() > scene.backdrop.targets.len());
}
