//! A page becomes HTML by a plain function, with no server.

use std::sync::Arc;

use app::{
    Site,
    island::{Fetched, Island},
};
use leptos::prelude::*;
use model::{
    Address, Atlas, Block, Entry, Feature, Group, MapAxis, Measure, Page, Point, Pool, Season, Style, Table,
};

const HOSTILE: &str = "<script>\"A & B\"</script>";

/// Eight seasons of one club, each with more of every measure than the last.
fn atlas() -> Arc<Atlas> {
    let (groups, each) = (vec![Group::new("Only", Style::nth(0))], |value: f32| vec![value; model::COUNTED]);
    let pool = |n: u16| Pool {
        league: "L".to_owned(),
        league_name: "League".to_owned(),
        season: Some(Season::starting(2000 + n)),
        means: each(10.0),
        deviations: each(2.0),
    };
    let point = |n: u16| Point {
        id: format!("p{n}"),
        club: Some(0),
        pool: n.into(),
        at: (0.0, n.into()),
        scores: each(n.into()),
        ..Point::default()
    };
    let [x, y] = [Measure::Dominance, Measure::Physical].map(MapAxis::Score);
    Arc::new(Atlas {
        noun: "season".to_owned(),
        x: x.around([]),
        y: y.around([]),
        measures: Some([x, y]),
        features: Measure::COUNTED
            .iter()
            .map(|measure| Feature {
                name: measure.name().to_owned(),
                counted: true,
                weight: 1.0,
                ..Feature::default()
            })
            .collect(),
        claims: vec![Vec::new()],
        legend: groups.clone(),
        labelled: groups.clone(),
        groups,
        pools: (0..8).map(pool).collect(),
        clubs: vec![Entry { id: "club".to_owned(), name: HOSTILE.to_owned(), ..Entry::default() }],
        points: (0..8).map(point).collect(),
        ..Atlas::default()
    })
}

fn html(address: &str, page: Page) -> String {
    let (address, atlas) = (Address::parse(address), Some("/atlas".to_owned()));
    let site = Site {
        address,
        origin: String::new(),
        assets: String::new(),
        has_bundle: true,
        atlas,
        absent: Vec::new(),
    };
    Owner::new().with(|| app::document(page, site).to_html())
}

fn map(address: &str) -> String {
    html(address, Page { atlas: Some(atlas()), ..Page::default() })
}

fn between<'a>(html: &'a str, start: &str, end: &str) -> &'a str {
    html.split_once(start)
        .and_then(|(_, rest)| rest.split_once(end))
        .unwrap_or_else(|| panic!("no {start}"))
        .0
}

#[test]
fn the_dots_and_the_nearest_are_in_the_html_alone() {
    let html = map("/?pick=p3");
    assert_eq!(between(&html, "class=\"backdrop\"", "class=\"over\"").matches("<use").count(), 8);
    assert_eq!(between(&html, "class=\"list nearest\"", "</ol>").matches("<li").count(), 5);
}

#[test]
fn each_axis_has_a_menu_of_every_measure_and_the_table_follows_it() {
    let html = map("/?x=fouls");
    let menu = between(&html, "<select name=\"x\"", "</select>");
    let is_xg = |axis: &MapAxis| Measure::EXPECTED.contains(&axis.measure());
    let offered = MapAxis::all().into_iter().filter(|axis| !is_xg(axis));
    assert_eq!(menu.matches("<option").count(), offered.count(), "no dot here has expected goals");
    assert!(menu.contains("value=\"fouls\" selected"), "{menu}");
    let rows = between(&html, "<section class=\"rows\"", "</section>");
    assert!(
        rows.contains("Fouls per game") && between(rows, "<tbody>", "</tr>").contains(">24.00<"),
        "{rows}"
    );
}

#[test]
fn an_islands_props_draw_again_what_the_server_drew() {
    let html = map("/?club=club&pick=p2&y=corners_score");
    let fetched = Fetched { atlas: atlas(), ..Fetched::default() }.to_bytes();
    let view = Island::revive(between(&html, "data-island=\"", "\""), &fetched).unwrap();
    let again = Owner::new().with(|| view().to_html());
    assert!(again.contains("Corners (score)") && html.contains(&again));
    assert!(Island::revive("not props", &[]).is_none());
}

#[test]
fn users_text_stays_text() {
    let table = Table::of([HOSTILE]).text("name", HOSTILE, |name| name).titled("t", HOSTILE);
    let page = Page {
        atlas: Some(atlas()),
        blocks: vec![Block::Table(table)],
        ..Page::new(HOSTILE, HOSTILE, HOSTILE)
    };
    let html = html("/?pick=p1", page);
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script>\""));
}
