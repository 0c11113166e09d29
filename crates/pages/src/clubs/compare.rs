//! Two seasons or eras, stat by stat.

use analysis::style_map::gap::{Gap, JointTest};
use model::{
    Axis, Block, ClubSearch, Dot, Figure, Form, Group, Line, Link, Mark, Measure, Page, Problem, Size, Style,
    Table, Weight, search, settings::CompareSettings, words,
};

use super::{
    eras::recount_warnings,
    search::search_box,
    seasons::{Chosen, ClubMaps, profile},
};
use crate::{
    Request,
    draw::{row_axis, xy},
    lookup::{self, Asked},
    periods::{Kind, WHY_OMITTED},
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
        let search = search_box(request, &address.without(season_setting), *club_setting, club);
        top.push(ClubSearch { season_setting: season_setting.0.name.to_owned(), ..search }.into());
        if let Some(maps) = maps {
            let entry = lookup::club_entry(data, maps.club);
            let typed_after_name = || search::name_and_season(&[&entry], address.text(*club_setting)?).1;
            let period = season.clone().or_else(|| typed_after_name().map(|season| season.slug()));
            let found = maps.chosen(Asked::new(&period, season_setting, address));
            let found = found.map_err(|problem| Problem {
                setting: problem.setting.or(Some(club_setting.0.name)),
                ..problem
            })?;
            top.push(Block::Form(Form::new(address, vec![maps.menu(season_setting, &found.period)])));
            chosen.push(found);
        }
    }
    let lead = "From any league and any year. Each is measured against its own league that season.";
    Ok(match &chosen[..] {
        [a, b] => {
            let onward = Some(request.onward_with(&[a, b].map(|side| side.period.club)));
            Page { top, onward, ..comparison(request, [a, b])? }
        }
        [only] => Page {
            top,
            blocks: profile(&[only])
                .map(|(chart, table)| vec![Figure { twin: Some(table), ..chart }.into()])?,
            source: request.source(std::slice::from_ref(&only.latest.placed.row)),
            ..Page::new("Compare", "Choose a second club", lead)
        },
        _ => Page { top, ..Page::new("Compare", "Compare two seasons or eras, stat by stat", lead) },
    })
}

fn comparison(request: &Request, sides: [&Chosen; 2]) -> Result<Page, Problem> {
    let (fitted, names) = (sides[0].latest.fitted, sides.map(|side| side.period.name(request.data())));
    let [first, second] = sides.map(|side| side.era.measured());
    let real = JointTest::new(fitted.spec.measures).differences(&Gap::between(&first, &second));
    let gap = |measure: Measure| (measure.score(&first.scores) - measure.score(&second.scores)).abs();
    let headline = match real.iter().rev().max_by(|&&one, &&other| gap(one).total_cmp(&gap(other))) {
        Some(measure) => format!("{} and {} differ most in {}", names[0], names[1], measure.name()),
        None if names[0] == names[1] => format!("{} is chosen twice", names[0]),
        None => format!("Nothing beyond luck separates {} and {}", names[0], names[1]),
    };
    let gaps = match real.len() {
        0 => format!("Luck could explain the gap in each of {}", fitted.stats()),
        some => format!("They differ beyond luck on {} of {}", words::spelt(some), fitted.stats()),
    };
    let lead = format!(
        "{gaps}. Each side is ranked in its own league that season, so this does not say who would win."
    );
    let table = Table::of(fitted.spec.measures.iter().copied())
        .text("stat", "Stat", Measure::title)
        .each(
            [("first", "First"), ("second", "Second")].into_iter().zip(sides),
            |table, ((key, label), side)| {
                table
                    .number(&format!("{key}_per_game"), &format!("{label} per game"), 1, |measure| {
                        side.era.figure(measure)
                    })
                    .number(&format!("{key}s_league"), &format!("{label}’s league"), 1, |measure| {
                        side.era.average(measure)
                    })
                    .score(&format!("{key}_score"), &format!("{label} score"), |measure| {
                        measure.score(&side.era.scores())
                    })
            },
        )
        .text("beyond_luck", "Beyond luck", |measure| real.contains(&measure))
        .titled("stats", format!("First: {}. Second: {}.", names[0], names[1]));
    let links = sides
        .into_iter()
        .zip(&names)
        .map(|(side, name)| Link::new(format!("{name} on the map"), side.on_map()));
    let credit = sides.iter().find_map(|side| side.period.credit(request.data()));
    let (mut profile, ranks) = profile(&sides)?;
    profile.note = [vec![profile.note], recount_warnings(request, &sides, Measure::STYLE)].concat().join(" ");
    let gaps = chart(sides, &names, [0, 1].map(|side| profile.legend[side].style), &real);
    Ok(Page {
        blocks: [profile.into()]
            .into_iter()
            .chain(about_eras(request, sides))
            .chain([
                Block::Links(links.collect()),
                gaps.into(),
                Block::Folded("Every figure as a table".to_owned(), vec![table.into(), ranks.into()]),
            ])
            .collect(),
        source: request.source(&sides.map(|side| side.latest.placed.row.clone()))
            + credit.unwrap_or_default(),
        method: fitted.method(),
        ..Page::new("Compare", headline, lead)
    })
}

/// What each era holds and leaves out.
fn about_eras(request: &Request, sides: [&Chosen; 2]) -> Option<Block> {
    let eras = || sides.into_iter().filter(|side| side.period.kind != Kind::Season);
    let extent = |side: &Chosen| {
        let (name, seasons) =
            (side.period.name(request.data()), side.era.parts.iter().map(|part| part.stint.season));
        format!(
            "{name}: {}, {}.",
            words::count(side.era.total.recorded as usize, "match"),
            words::span(seasons)
        )
    };
    let mut sentences: Vec<String> = eras().map(extent).collect();
    sentences.extend(eras().any(|side| !side.period.left_out.is_empty()).then(|| WHY_OMITTED.to_owned()));
    (!sentences.is_empty()).then(|| Block::Note(sentences.join(" ")))
}

fn chart(sides: [&Chosen; 2], names: &[String; 2], styles: [Style; 2], beyond_luck: &[Measure]) -> Figure {
    let (fitted, both) = (sides[0].latest.fitted, sides.map(|side| side.era.scores()));
    let measures = fitted.spec.measures;
    let scores = measures.iter().flat_map(|&measure| both.map(|scores| measure.score(&scores) as f32));
    let x = Axis::around("Standard deviations from their league’s average", scores.chain([0.0]))
        .between("Fewer", "More");
    let mut marks = Vec::new();
    for (row, &measure) in (0u8..).zip(measures) {
        let ends = both.map(|scores| xy(measure.score(&scores), row.into()));
        let weight = if beyond_luck.contains(&measure) { Weight::Strong } else { Weight::Faint };
        marks.push(Mark::Line(Line::new(ends.into(), Style::MUTED, weight)));
        let dot = |side: usize| Dot {
            tip: format!("{}: {}", names[side], words::signed(ends[side].0.into(), 2)),
            ..Dot::new(ends[side], styles[side], Weight::Strong)
        };
        marks.extend([0, 1].map(dot).map(Mark::Dot));
    }
    Figure {
        note: format!(
            "A thick bar is a gap beyond luck, allowing for {} being tried. Over them all the two are {:.2} apart, where two seasons at random are about {:.0}.",
            fitted.stats(),
            fitted.map.lens.distance(&both[0], &both[1]),
            (2.0 * measures.len() as f64).sqrt()
        ),
        size: Size::Rows(2 * measures.len() as u16 - 1),
        marks,
        table_id: Some("stats".to_owned()),
        legend: names.iter().zip(styles).map(|(name, style)| Group::new(name, style)).collect(),
        ..Figure::new(
            "compare",
            "Which gaps are more than luck",
            x,
            row_axis(measures.iter().map(|measure| measure.title())),
        )
    }
}
