//! Two team-seasons, stat by stat.

use analysis::style_map::gap::{Gap, JointTest};
use model::{
    Axis, Block, Dot, Figure, Form, Group, Line, Link, Mark, Measure, Page, Problem, Size, Style, Table,
    Weight, settings::CompareSettings, words,
};

use super::{
    search::search_box,
    seasons::{ClubMaps, OnMap},
};
use crate::{
    Request,
    draw::{row_axis, xy},
    lookup::{self, Asked},
    scope::Scope,
};

pub fn page(request: &Request, settings: &CompareSettings) -> Result<Page, Problem> {
    let (data, address) = (request.data(), request.address);
    let clubs = [(&settings.a, CompareSettings::a()), (&settings.b, CompareSettings::b())];
    let seasons = [
        (&settings.a_season, CompareSettings::a_season()),
        (&settings.b_season, CompareSettings::b_season()),
    ];
    let mut sides = Vec::new();
    for (typed, setting) in clubs {
        let club = lookup::club(data, Scope::All, Asked::new(typed, setting, address))?;
        sides.push((setting, club.map(|club| ClubMaps::of(request, club, &settings.grouping)).transpose()?));
    }
    let (mut top, mut chosen) = (Vec::new(), Vec::new());
    for ((club_setting, maps), (season, season_setting)) in sides.iter().zip(seasons) {
        let club = maps.as_ref().map(|maps| maps.club);
        top.push(search_box(request, &address.without(season_setting), *club_setting, club));
        if let Some(maps) = maps {
            let (season, field) = maps.chosen(request, Asked::new(season, season_setting, address))?;
            top.push(Block::Form(Form::new(address, vec![field])));
            chosen.push(season);
        }
    }
    let lead = "From any league and any year. Each is measured against its own league that season.";
    Ok(match chosen[..] {
        [a, b] => Page { top, ..comparison(request, [a, b]) },
        _ => Page { top, ..Page::new("Compare", "Compare two seasons, stat by stat", lead) },
    })
}

fn comparison(request: &Request, sides: [OnMap; 2]) -> Page {
    let ([a, b], fitted) = (sides.map(|side| side.placed), sides[0].fitted);
    let names = [a, b].map(|placed| request.season_name(&placed.row));
    let [first, second] = sides.map(|side| side.fitted.map.measured(side.placed));
    let real = JointTest::new(fitted.spec.measures).differences(&Gap::between(&first, &second));
    let gap = |measure: Measure| (a.score(measure) - b.score(measure)).abs();
    let headline = match real.iter().rev().max_by(|&&one, &&other| gap(one).total_cmp(&gap(other))) {
        Some(measure) => format!("{} and {} differ most in {}", names[0], names[1], measure.name()),
        None => format!("Nothing beyond luck separates {} and {}", names[0], names[1]),
    };
    let lead = format!(
        "They are {:.2} apart over all {} (two seasons at random are about {:.0} apart), and differ beyond luck on {} of them. Each is \
         measured against its own league that season, so this compares their places in their leagues, not who would win.",
        fitted.map.lens.distance(&a.scores, &b.scores),
        fitted.stats(),
        (2.0 * fitted.spec.measures.len() as f64).sqrt(),
        real.len()
    );
    let table = Table::of(fitted.spec.measures.iter().copied())
        .text("stat", "Stat", Measure::title)
        .each(
            [("first", "First"), ("second", "Second")].into_iter().zip(sides),
            |table, ((key, label), side)| {
                let pool = &side.fitted.map.pools[side.placed.pool];
                table
                    .number(&format!("{key}_per_game"), &format!("{label} per game"), 1, |measure| {
                        side.placed.per_game(measure)
                    })
                    .number(&format!("{key}s_league"), &format!("{label}’s league"), 1, |measure| {
                        pool.average(measure)
                    })
                    .score(&format!("{key}_score"), &format!("{label} score"), |measure| {
                        side.placed.score(measure)
                    })
            },
        )
        .text("beyond_luck", "Beyond luck", |measure| real.contains(&measure))
        .titled("stats", format!("First: {}. Second: {}.", names[0], names[1]));
    let links = [a, b]
        .into_iter()
        .zip(&names)
        .map(|(placed, name)| Link::new(format!("{name} on the map"), request.on_map(&placed.row)));
    Page {
        blocks: vec![chart(sides, &names, &real).into(), table.into(), Block::Links(links.collect())],
        source: request.source(&[a.row.clone(), b.row.clone()]),
        method: fitted.method(),
        ..Page::new("Compare", headline, lead)
    }
}

fn chart(sides: [OnMap; 2], names: &[String; 2], beyond_luck: &[Measure]) -> Figure {
    let (fitted, styles) = (sides[0].fitted, [Style::nth(0), Style::nth(3)]);
    let measures = fitted.spec.measures;
    let scores = measures.iter().flat_map(|&measure| sides.map(|side| side.placed.score(measure) as f32));
    let x = Axis::around("Standard deviations", scores.chain([0.0])).between("Fewer", "More");
    let mut marks = Vec::new();
    for (row, &measure) in (0u8..).zip(measures) {
        let ends = sides.map(|side| xy(side.placed.score(measure), row.into()));
        let weight = if beyond_luck.contains(&measure) { Weight::Strong } else { Weight::Faint };
        marks.push(Mark::Line(Line::new(ends.into(), Style::MUTED, weight)));
        let dot = |side: usize| Dot {
            tip: format!("{}: {}", names[side], words::signed(ends[side].0.into(), 2)),
            ..Dot::new(ends[side], styles[side], Weight::Strong)
        };
        marks.extend([0, 1].map(dot).map(Mark::Dot));
    }
    Figure {
        note: format!("A thick bar is a gap beyond luck, allowing for {} being tried.", fitted.stats()),
        size: Size::Rows(2 * measures.len() as u16 - 1),
        marks,
        legend: names.iter().zip(styles).map(|(name, style)| Group::new(name, style)).collect(),
        ..Figure::new(
            "compare",
            "Each against its league’s average",
            x,
            row_axis(measures.iter().map(|measure| measure.title())),
        )
    }
}
