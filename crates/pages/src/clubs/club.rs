//! One club across its seasons and divisions.

use analysis::{engine::stats::least, style_map::Placed};
use model::{
    Axis, Block, Cell, Dot, Figure, Group, Label, Line, Link, Mark, Measure, Page, Problem, Route, Size,
    Style, Table, TeamSeason, Ticks, Weight,
    settings::{ClubSettings, CompareSettings, GroupSettings, TrajectorySettings, ViewSettings},
    words,
};

use super::{
    search::{directory, search_box},
    seasons::{ClubMaps, OnMap},
    studies,
};
use crate::{
    Request,
    draw::{axes_around, season_axis, series, xy},
    fitted::Fitted,
    former_ids,
    lookup::{self, Asked},
    positions::Finishes,
    scope::Scope,
};

/// Each measure that is charted by season, with its chart's id and colour.
const BY_SEASON: [(Measure, &str, usize); 2] =
    [(Measure::Dominance, "dominance", 0), (Measure::Physical, "physical-play", 3)];

pub fn page(request: &Request, settings: &ClubSettings) -> Result<Page, Problem> {
    let data = request.data();
    let club =
        lookup::club(data, Scope::All, Asked::new(&settings.club, ClubSettings::club(), request.address))?;
    let search = search_box(request, request.address, ClubSettings::club(), club);
    let Some(club) = club else { return Ok(directory(request, search)) };
    let (maps, name) = (ClubMaps::of(request, club, &settings.grouping)?, &data.clubs[club].name);
    let seasons = maps.seasons();
    let rows: Vec<TeamSeason> = data.team_seasons.iter().filter(|row| row.club == club).cloned().collect();
    let lead = "The files have no season with enough match stats to put on the map.";
    let mut page = Page::new(format!("{name} · {}", data.clubs[club].country), name, lead);
    if let Some(latest) = seasons.last() {
        let counts = seasons_by_group(&seasons);
        let mapped = words::count(seasons.len(), "mapped season");
        page.headline = format!("{name} were “{}” in {} of {mapped}", counts[0].0, counts[0].1);
        (page.lead, page.method) = (extremes(&seasons), latest.fitted.method());
        let groups = Table::of(counts)
            .text("group", "Group", |(group, _)| group)
            .count("seasons", "Seasons", |(_, count)| count)
            .titled("groups", "Seasons in each group");
        let by_season = BY_SEASON
            .map(|(measure, id, colour)| by_season(&seasons, measure, id, Style::nth(colour)).into());
        page.blocks = vec![
            Block::Cards(vec![vec![path(name, &seasons).into()], by_season.into()]),
            Block::Cards([vec![vec![groups.into()]], most_alike(request, club, &seasons)?].concat()),
        ];
    }
    page.blocks.push(every_season(request, &rows, &seasons).into());
    let links = Block::Links(links(request, &rows, club, seasons.last())?);
    page.top = [vec![search], request.own_data_notice(&rows), vec![links]].concat();
    page.source = request.source(&rows);
    Ok(page)
}

fn links(
    request: &Request,
    rows: &[TeamSeason],
    club: usize,
    latest: Option<&OnMap>,
) -> Result<Vec<Link>, Problem> {
    let (data, address) = (request.data(), request.address);
    let id = &data.clubs[club].id;
    let league = rows.iter().max_by_key(|row| row.season).map_or(Scope::All, |row| Scope::One(row.league));
    let positions = request.in_scope(Route::Trajectories, league).with(TrajectorySettings::club(), id);
    let mut links = Vec::from_iter(request.to_another_study("League positions", positions));
    if let Some(latest) = latest {
        let map = request.in_scope(Route::Map, latest.fitted.spec.scope).with(ViewSettings::club(), id);
        links.insert(0, Link::new("On the map", map.with(ViewSettings::trail(), true)));
        links.extend(studies::links(request, club)?);
        links.push(Link::new("Compare", address.to(Route::Compare).with(CompareSettings::a(), id)));
        let form = if data.matches.is_empty() { "Form (needs match files)" } else { "Form within a season" };
        links.extend(request.to_another_study(form, address.to(Route::Form).with(ClubSettings::club(), id)));
    }
    let namesake = |other: usize| {
        Link::new(format!("Another club: {}", data.clubs[other].name), request.club_page(other))
    };
    links.extend(former_ids::namesakes(data, club).map(namesake));
    Ok(links)
}

/// The most frequent first. Groups of different divisions count together if they share a name.
fn seasons_by_group<'a>(seasons: &[OnMap<'a>]) -> Vec<(&'a str, usize)> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for group in seasons.iter().map(|season| season.group()) {
        match counts.iter_mut().find(|(name, _)| *name == group.name) {
            Some((_, count)) => *count += 1,
            None => counts.push((&group.name, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn extremes(seasons: &[OnMap]) -> String {
    let full: Vec<&Placed> =
        seasons.iter().map(|season| season.placed).filter(|placed| !placed.provisional).collect();
    if full.len() < 2 {
        return "Each season is measured against its own division that year.".to_owned();
    }
    let range = BY_SEASON.map(|(measure, ..)| {
        let [highest, lowest] = [-1.0, 1.0].map(|sign| {
            let placed = full[least(full.iter().map(|placed| sign * placed.score(measure)))];
            format!("{} ({})", placed.row.season, words::signed(placed.score(measure), 2))
        });
        format!("their {} was highest in {highest} and lowest in {lowest}", measure.name())
    });
    format!("Of their full seasons, each against its own division, {}.", range.join("; "))
}

/// Across divisions, a name keeps the first look that it was drawn with, and shares it with no other.
fn look_in_legend(group: &Group, legend: &mut Vec<Group>) -> Style {
    if let Some(known) = legend.iter().find(|known| known.name == group.name) {
        return known.style;
    }
    let is_free = |style: &Style| legend.iter().all(|known| known.style.colour != style.colour);
    let style = [group.style]
        .into_iter()
        .chain((0..Style::COLOURS).rev().map(Style::nth))
        .find(is_free)
        .unwrap_or(group.style);
    legend.push(Group::new(&group.name, style));
    style
}

fn path(name: &str, seasons: &[OnMap]) -> Figure {
    let places: Vec<_> = seasons.iter().map(|season| season.fitted.place(&season.placed.scores)).collect();
    let (x, y) = axes_around(
        seasons[0].fitted.map.lens.axes,
        places.iter().copied().chain([(-0.5, -0.5), (0.5, 0.5)]),
    );
    let mut figure =
        Figure { size: Size::Large, ..Figure::new("path", format!("{name}: the path across the map"), x, y) };
    figure.marks.push(Mark::Line(Line::new(places.clone(), Style::MUTED, Weight::Faint)));
    for (age, (season, &at)) in seasons.iter().zip(&places).rev().enumerate() {
        let (style, (tip, href)) =
            (look_in_legend(season.group(), &mut figure.legend), season.fitted.tip(season.placed));
        let dot = Dot {
            hollow: season.placed.provisional,
            tip: figure.tip(&tip, at),
            href,
            ..Dot::new(at, style, Weight::Strong)
        };
        let weight = if age == 0 { Weight::Strong } else { Weight::Faint };
        figure.marks.extend([
            Mark::Dot(dot),
            Mark::Label(Label::new(at, season.placed.row.season.short(), Style::INK, weight)),
        ]);
    }
    if seasons.iter().any(|season| season.placed.provisional) {
        figure.note = "Hollow dots are provisional seasons.".to_owned();
    }
    figure
}

fn by_season(seasons: &[OnMap], measure: Measure, id: &str, style: Style) -> Figure {
    let years: Vec<_> = seasons.iter().map(|season| season.placed.row.season).collect();
    let points: Vec<_> = seasons
        .iter()
        .zip(&years)
        .map(|(season, year)| xy(year.start.into(), season.placed.score(measure)))
        .collect();
    let margins =
        seasons.iter().map(|season| season.fitted.map.measured(season.placed).margin(measure) as f32);
    let whiskers: Vec<Vec<_>> =
        points.iter().zip(margins).map(|(&(x, y), margin)| vec![(x, y - margin), (x, y + margin)]).collect();
    let reach = whiskers.iter().flatten().map(|end| end.1).chain([0.0]);
    let y = Axis {
        ticks: Ticks::Signed,
        ..Axis::around("Standard deviations from their division’s average", reach)
    };
    let mut marks = vec![Mark::Line(Line::runs(whiskers, Style::MUTED, Weight::Faint))];
    marks.extend(series(&points, style, |n| {
        format!("{}: {}", years[n], words::signed(points[n].1.into(), 2))
    }));
    let mut note = "Grey bars are the luck margin.".to_owned();
    let provisional: Vec<_> =
        points.iter().zip(seasons).filter(|(_, season)| season.placed.provisional).collect();
    if !provisional.is_empty() {
        note += " Rings are provisional seasons.";
    }
    let ring = |(&at, _)| {
        Mark::Dot(Dot { hollow: true, ..Dot::new(at, Style { shape: 0, ..style }, Weight::Normal) })
    };
    marks.extend(provisional.into_iter().map(ring));
    Figure {
        note,
        marks,
        ..Figure::new(id, format!("{} by season", measure.title()), season_axis(&years), y)
    }
}

/// The clubs with the nearest average style, at home and abroad.
fn most_alike(request: &Request, club: usize, seasons: &[OnMap]) -> Result<Vec<Vec<Block>>, Problem> {
    // Distances do not depend on the groups, so the usual fit serves.
    let (data, everywhere) = (request.data(), Fitted::of(request, Scope::All, &GroupSettings::default())?);
    let alike = everywhere.map.most_alike(&seasons.iter().map(|season| season.placed).collect::<Vec<_>>());
    let country = &data.clubs[club].country;
    let table = |(id, title, at_home): (&str, String, bool)| {
        let others = alike
            .iter()
            .filter(|other| other.club != club && (data.clubs[other.club].country == *country) == at_home);
        let table = Table::of(others.take(5))
            .text("club", "Club", |other| {
                Cell::link(&data.clubs[other.club].name, request.club_page(other.club))
            })
            .count("seasons", "Seasons", |other| other.seasons)
            .number("distance", "Distance", 2, |other| other.distance)
            .titled(id, title);
        (table.row_count() > 0).then(|| vec![table.into()])
    };
    let tables = [
        ("alike", format!("Most alike in {country}"), true),
        ("alike_abroad", "Most alike abroad".to_owned(), false),
    ];
    Ok(tables.into_iter().filter_map(table).collect())
}

fn every_season(request: &Request, rows: &[TeamSeason], seasons: &[OnMap]) -> Table {
    let (data, finishes) = (request.data(), Finishes::of(request.data(), rows));
    let mut rows: Vec<_> =
        rows.iter().map(|row| (row, seasons.iter().find(|season| season.placed.row == *row))).collect();
    rows.sort_by_key(|(row, _)| std::cmp::Reverse(row.season));
    Table::of(rows)
        .text("season", "Season", |(row, on_map)| match on_map {
            Some(_) => Cell::link(row.season.to_string(), request.on_map(row)),
            None => row.season.into(),
        })
        .text("league", "League", |(row, _)| &data.leagues[row.league].name)
        .text("position", "Position", |(row, _)| finishes.in_words(row))
        .number("points_per_game", "Points per game", 2, |(row, _)| row.record.points_per_game())
        .scores(BY_SEASON.map(|(measure, ..)| measure), |(_, on_map), measure| {
            on_map.map(|season| season.placed.score(measure))
        })
        .text("group", "Group", |(_, on_map)| on_map.map(|season| season.group()))
        .text("provisional", "Provisional", |(_, on_map)| on_map.map(|season| season.placed.provisional))
        .titled("seasons", "Every season in the data")
}
