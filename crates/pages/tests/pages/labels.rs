//! What is named on a map, at each width and in exports.

use charts::{Item, Rect, Scene, Shape, targets};
use model::{Atlas, Figure, Mark, Placement, Xy};
use pages::output::Format;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256Plus;

use crate::{LIBRARY, answer, file, scenes::figure};

/// The chart's width and its plot's height in windows 390, 680 and 1280 px wide, and in an export.
const SIZES: [Xy; 4] = [(366.0, 276.0), (639.0, 276.0), (795.0, 368.0), (752.0, 480.0)];

fn atlas(address: &str) -> std::sync::Arc<Atlas> {
    answer(address, false, |_, page| page.atlas.clone().unwrap())
}

fn text_of(item: &Item) -> Option<(String, Rect)> {
    let Shape::Text { text, .. } = &item.shape else { return None };
    Some((text.clone(), item.text_box()?))
}

/// The labels that are drawn, and the dot that a click on each picks. None may overlap another or leave the plot.
fn labels(figure: &Figure, size: Xy) -> Vec<(String, Option<u32>)> {
    let scene = Scene::new(figure, size);
    let overlay = scene.overlay(&figure.highlights);
    let texts: Vec<_> = overlay.items.iter().filter_map(text_of).collect();
    let axes: Vec<_> = scene.axes.iter().filter_map(text_of).collect();
    for (n, (text, room)) in texts.iter().enumerate() {
        let overlapped = texts[..n].iter().chain(&axes).find(|other| other.1.meets(room));
        assert!(
            room.is_inside(scene.frame.plot) && overlapped.is_none(),
            "{text} and {overlapped:?}: {} at {size:?}",
            figure.title
        );
    }
    let all = || overlay.targets.iter().chain(&scene.backdrop.targets);
    let picked =
        |room: Rect| targets::nearest(all(), room.middle, 48.0, false).and_then(|target| target.point);
    texts.into_iter().map(|(text, room)| (text, picked(room))).collect()
}

#[test]
fn every_pick_its_five_nearest_and_every_group_are_named() {
    let built_in = LIBRARY.data.leagues.iter().filter(|league| league.tier.is_some() && league.code != "DNK");
    let leagues: Vec<&str> = built_in.map(|league| league.code.as_str()).chain(["all"]).collect();
    let mut random = Xoshiro256Plus::seed_from_u64(16);
    for (turn, league) in leagues.iter().cycle().take(200).enumerate() {
        let atlas = atlas(&format!("/?league={league}"));
        let point = &atlas.points[random.gen_range(0..atlas.points.len())];
        let club = if turn % 2 == 0 { &atlas.club(point).unwrap().id } else { "" };
        let address = format!("/?league={league}&pick={}&club={club}", point.id);
        let figure = figure(&address, "map");
        let chosen = figure
            .highlights
            .marks
            .iter()
            .filter_map(|mark| if let Mark::Label(label) = mark { Some(label) } else { None });
        let chosen: Vec<_> = chosen.take(6).collect();
        assert!(chosen[5].text.starts_with("5. ") && chosen[0].text == atlas.name(point), "{address}");
        for size in SIZES {
            let drawn = labels(&figure, size);
            for label in &chosen {
                assert!(
                    drawn.contains(&(label.text.clone(), label.point)),
                    "{} on {address} at {size:?}",
                    label.text
                );
            }
            for group in &atlas.groups {
                assert!(
                    drawn.iter().any(|(text, _)| *text == group.name),
                    "{} on {address} at {size:?}",
                    group.name
                );
            }
        }
        let svg = answer(&address, false, |request, page| file(request, page, "map", Format::Svg));
        let drawn = svg.split_once("id=\"labels\"").unwrap().1.split_once("</g>").unwrap().0;
        for name in chosen.iter().map(|label| &label.text).chain(atlas.groups.iter().map(|group| &group.name))
        {
            assert!(
                drawn.contains(&name.replace('&', "&amp;").replace('\'', "&apos;")),
                "{name} in the export of {address}"
            );
        }
    }
}

fn named_dots(figure: &Figure, size: Xy) -> usize {
    let is_a_group = |text: &str| {
        figure.marks.iter().any(|mark| matches!(mark, Mark::Label(label) if matches!(label.placement, Placement::Among(_)) && label.text == text))
    };
    labels(figure, size).iter().filter(|(text, _)| !is_a_group(text)).count()
}

#[test]
fn every_club_of_one_season_is_named_with_or_without_a_selection() {
    for (league, clubs, selection) in
        [("E1", 24, "club=millwall"), ("E0", 20, "club=arsenal"), ("SP2", 22, "x=fouls")]
    {
        for year in 2018..2026 {
            for more in ["", selection] {
                let figure = figure(&format!("/?league={league}&from={year}&to={year}&{more}"), "map");
                assert_eq!(SIZES.map(|size| named_dots(&figure, size)), [clubs; 4], "{league} {year} {more}");
            }
        }
    }
}

#[test]
fn a_third_of_a_hundred_dots_are_named() {
    // A phone has no room for so many names that each carry a season.
    for (address, dots, sizes) in
        [("/styles?resamples=0", 98, &SIZES[..]), ("/?league=E0&from=2021&to=2025", 100, &SIZES[1..])]
    {
        let named: Vec<usize> = sizes.iter().map(|&size| named_dots(&figure(address, "map"), size)).collect();
        assert!(named.iter().all(|named| 3 * named >= dots), "{address}: {named:?}");
    }
}

#[test]
fn a_landmarks_name_is_nearest_to_its_own_dot_or_has_a_leader_line() {
    for league in ["SC0", "E0", "D1", "SP1", "I1", "N1"] {
        let figure = figure(&format!("/?league={league}"), "map");
        for scene in SIZES.map(|size| Scene::new(&figure, size)) {
            let overlay = scene.overlay(&figure.highlights);
            for label in &overlay.targets {
                let targets::Area::Box(room) = label.area else { continue };
                let has_leader = overlay
                    .items
                    .iter()
                    .any(|item| matches!(&item.shape, Shape::Path(runs) if runs[0][0] == label.at));
                let is_nearer = |dot: &targets::Target| room.distance_to(dot.at) < room.distance_to(label.at);
                assert!(has_leader || !scene.backdrop.targets.iter().any(is_nearer), "{league}: {label:?}");
            }
        }
    }
}
