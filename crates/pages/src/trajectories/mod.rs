//! League positions over the years, and the kinds of career that they make.

mod bump;
mod checks;
mod kinds;
mod league;
mod league_table;

use analysis::{
    engine::Effort,
    trajectories::{Career, Careers},
};
use league::{League, ever_present};
use model::{
    Block, Fact, Field, Form, Page, Problem, Table,
    settings::{LeagueSettings, LitSettings, TrajectorySettings},
    words,
};

use crate::{
    Request,
    clubs::search::search_box,
    lookup, names,
    positions::{self, basis_in_words, basis_name, qualifiers},
    scope::Scope,
};

/// The most clubs times seasons in one league, since every club has a position or a gap in each.
const MOST_POSITIONS: usize = 2_000_000;

pub fn page(request: &Request, settings: &TrajectorySettings) -> Result<Page, Problem> {
    let (data, address, scope) = (request.data(), request.address, request.scope(&settings.scope, |_| true)?);
    let Scope::One(place) = scope else {
        return Err(Problem::invalid("Positions belong to one division. Choose a league.")
            .about(LeagueSettings::league().0));
    };
    let rows = scope.rows(data);
    let league = League { request, place, tables: positions::tables(data, place) };
    let clubs = rows.iter().map(|row| row.club).collect::<std::collections::HashSet<_>>().len();
    if clubs * league.tables.len() > MOST_POSITIONS {
        return Err(Problem::unanswerable(format!(
            "{} over {} is past the limit of {} positions for one league. Add a “Div” column to tell the leagues apart.",
            words::count(clubs, "club"),
            words::count(league.tables.len(), "season"),
            words::thousands(MOST_POSITIONS)
        )));
    }
    let (k, search) = (settings.groups, request.search(Effort::Exhaustive)?);
    let (careers, fitted) =
        (Career::all(&league.tables), Careers::fit(&league.tables, k, settings.position, search).ok());
    settings.lit.checked()?;
    let lit = lookup::clubs(data, scope, LitSettings::club(), address)?;
    let club = lit.last().copied();

    let kicker = format!("{}, {}", scope.name(data), words::span(league.seasons()));
    let lead = format!("Every club’s league position, season by season. {}", league.caveats());
    let of_club = club.zip(fitted.as_ref()).and_then(|(club, fitted)| kinds::headline(&league, fitted, club));
    let mut page = Page::new(kicker, of_club.unwrap_or_else(|| headline(&league, &careers)), lead);
    page.top = [controls(&league, settings, club), request.own_data_notice(rows)].concat();
    page.blocks = vec![bump::chart(&league, &careers, &lit, fitted.as_ref()).into()];
    let playing = |club| {
        request.to_another_study(format!("{}: how they played", league.name(club)), request.club_page(club))
    };
    page.blocks.extend(club.and_then(playing).map(|link| Block::Links(vec![link])));
    if let Some(fitted) = &fitted {
        page.blocks.extend(kinds::section(&league, fitted, &lit));
        page.blocks.extend(checks::section(&league, fitted, settings.position, search));
        page.facts = vec![("spread", Fact::Number(fitted.grouping.spread))];
    } else {
        let why = format!(
            "Over {}, this league's clubs have fewer than {k} different careers, so they cannot make {k} groups. That takes more seasons.",
            words::count(league.tables.len(), "season")
        );
        page.top.push(Block::Notice(why, None));
    }
    page.blocks.extend(league_table::section(&league, settings)?);
    page.downloads = vec![positions(&league, &careers, fitted.as_ref()), bases(&league)];
    page.source = source(&league);
    page.method = format!(
        "Tables are derived from results and each league’s rules. Each club’s seasons, first and last season, presence now, stints and longest run{} are \
         standardised and split into {k} groups by k-means.",
        if settings.position { ", with its average position," } else { "" }
    );
    Ok(page)
}

fn headline(league: &League, careers: &[Career]) -> String {
    let mut names: Vec<&str> = ever_present(careers).into_iter().map(|club| league.name(club)).collect();
    names.sort_unstable();
    match (names.len(), league.tables.len()) {
        (_, 1) => format!("{} clubs, and one season so far", careers.len()),
        (0, all) => format!("None of {} clubs has stayed for all {all} seasons", careers.len()),
        (1..=3, all) => format!(
            "Of {} clubs, only {} have stayed for all {all} seasons",
            careers.len(),
            words::list(&names, "and")
        ),
        (always, all) => format!("{always} of {} clubs have stayed for all {all} seasons", careers.len()),
    }
}

fn controls(league: &League, settings: &TrajectorySettings, club: Option<usize>) -> Vec<Block> {
    let (request, scope) = (league.request, Scope::One(league.place));
    let here = request.address.with(LeagueSettings::league(), scope.code(request.data()));
    let any_season = here.without(TrajectorySettings::season());
    let fields = vec![
        Field::of(TrajectorySettings::groups(), settings.groups),
        Field::of(TrajectorySettings::position(), settings.position),
    ];
    vec![
        Block::Form(Form::new(&any_season, vec![request.league_field(scope, |_| true, false)])),
        search_box(request, &any_season, LitSettings::club(), club).into(),
        Block::Form(Form::new(&here, fields)),
    ]
}

/// It goes with every export and embed, so it also says what the positions are.
fn source(league: &League) -> String {
    let (request, data) = (league.request, league.request.data());
    let mut source = request.source(data.rows_of(league.place));
    if data.leagues[league.place].code == "E0" && league.tables[0].season.start < 1993 {
        source += " Before 1993/94: engsoccerdata. 1991/92 was the old First Division.";
    }
    if data.with_own_rules.contains(&league.place) {
        source += &format!(" Some rules are from {}.", request.own_files());
    }
    format!("{source} {}", basis_in_words(&league.tables))
}

fn bases(league: &League) -> Table {
    Table::of(&league.tables)
        .text("season", "Season", |table| table.season)
        .text("basis", "Basis", |table| basis_name(table.basis))
        .text("note", "Note", qualifiers)
        .titled("seasons", "What each season’s positions are")
}

fn positions(league: &League, careers: &[Career], fitted: Option<&Careers>) -> Table {
    let groups = fitted.map_or(Vec::new(), names::careers::groups);
    let group_of = |n: usize| fitted.map(|fitted| fitted.grouping.labels[n]);
    let mut order: Vec<usize> = (0..careers.len()).collect();
    order.sort_by_key(|&n| (group_of(n), league.name(careers[n].club)));
    Table::of(order)
        .text("club", "Club", |n| league.name(careers[n].club))
        .text("group", "Group", |n| group_of(n).map(|group| &groups[group].name))
        .count("seasons", "Seasons", |n| careers[n].stay().seasons)
        .count("stints", "Stints", |n| careers[n].stay().stints)
        .each(league.seasons().iter().map(ToString::to_string).enumerate(), |table, (place, season)| {
            table.count(&season, &season, |n| careers[n].positions[place])
        })
        .text("not_official", "Not official", |n| league.unofficial(&careers[n]))
        .titled("positions", "Every club’s position by season")
}
