//! One club across its seasons and divisions.

use analysis::{engine::stats::least, style_map::Placed};
use model::{
    Block, Cell, Link, Measure, Page, Problem, Route, Table, TeamSeason,
    settings::{ClubPageSettings, ClubSettings, CompareSettings, LitSettings, ViewSettings},
    words,
};

use super::{
    alike,
    eras::{self, Eras},
    history::{History, SEASONS},
    search::{directory, search_box},
    seasons::{ClubMaps, OnMap, profile},
    studies,
};
use crate::{
    Request, former_ids,
    lookup::{self, Asked},
    scope::Scope,
};

/// Each measure that is charted by season, with its chart's id.
const BY_SEASON: [(Measure, &str); 2] =
    [(Measure::Dominance, "dominance"), (Measure::Physical, "physical-play")];

pub fn page(request: &Request, settings: &ClubPageSettings) -> Result<Page, Problem> {
    let data = request.data();
    let club =
        lookup::club(data, Scope::All, Asked::new(&settings.of.club, ClubSettings::club(), request.address))?;
    let search = search_box(request, &eras::without_eras(request.address), ClubSettings::club(), club).into();
    let Some(club) = club else { return Ok(directory(request, search)) };
    let (maps, name) = (ClubMaps::of(request, club, &settings.of.grouping)?, &data.clubs[club].name);
    if let Some(page) = eras::awaiting_files(request, &maps, settings) {
        return Ok(Page { top: [vec![search], page.top].concat(), ..page });
    }
    let seasons = maps.seasons();
    let rows: Vec<TeamSeason> = data.team_seasons.iter().filter(|row| row.club == club).cloned().collect();
    let lead = "The files have no season with enough match stats to put on the map.";
    let mut page = Page::new(format!("{name} · {}", data.clubs[club].country), name, lead);
    let history = History::new(request, &rows, &seasons);
    page.blocks = vec![history.story().into(), Block::Links(links(request, &rows, club, seasons.last())?)];
    (page.top, page.source) = (vec![search], request.source(&rows));
    let mut tables = vec![every_season(&history).into()];
    if let Some(latest) = seasons.last() {
        let counts = seasons_by_group(&seasons);
        let mapped = words::count(seasons.len(), "mapped season");
        page.headline = match counts[..] {
            [(_, most), (_, next), ..] if most == next => {
                format!("{name} have been in {} groups in {mapped}", words::spelt(counts.len()))
            }
            _ => format!("{name} were in the “{}” group in {} of {mapped}", counts[0].0, counts[0].1),
        };
        (page.lead, page.method) = (extremes(&seasons), latest.fitted.method());
        let groups = Table::of(counts)
            .text("group", "Group", |(group, _)| group)
            .count("seasons", "Seasons", |(_, count)| count)
            .titled("groups", "Seasons in each group");
        let by_season = BY_SEASON.map(|(measure, id)| vec![history.by_season(measure, id).into()]);
        let eras = Eras::of(request, &maps, settings)?;
        let latest = maps.chosen(Asked::new(&None, ClubPageSettings::era(), request.address))?;
        let (profile, ranks) = profile(&[eras.focus().unwrap_or(&latest)])?;
        page.top.extend(eras::manager_tabs(request, &maps, eras.focus().map(|chosen| &chosen.period)));
        match eras.headline_and_lead() {
            Some(words) => {
                (page.headline, page.lead) = words;
                page.blocks.splice(
                    ..0,
                    eras.section().into_iter().chain([Block::heading("history", "The whole history")]),
                );
            }
            None => page
                .blocks
                .extend([Block::heading("over-time", "Over time")].into_iter().chain(eras.section())),
        }
        page.source.extend(eras.credit());
        page.main_table = Some(if eras.focus().is_none() { "groups" } else { "eras" });
        tables.push(ranks.into());
        page.blocks.extend([
            Block::Cards(by_season.into()),
            Block::Cards(vec![vec![history.path().into()], vec![profile.into()]]),
            groups.into(),
        ]);
        page.blocks.extend(alike::section(request, settings, &seasons)?);
    }
    page.blocks.push(Block::Folded(format!("All {} as a table", words::count(rows.len(), "season")), tables));
    page.onward = Some(request.onward_with(&[club]));
    page.top.extend(request.own_data_notice(&rows));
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
    let positions = request.in_scope(Route::Trajectories, league).with(LitSettings::club(), id);
    let mut links = Vec::from_iter(request.to_another_study("League positions", positions));
    if let Some(latest) = latest {
        let map = request.in_scope(Route::Map, latest.fitted.spec.scope).with(LitSettings::club(), id);
        links.insert(0, Link::new("On the map", map.with(ViewSettings::trail(), true)));
        links.extend(studies::links(request, club)?);
        links.push(Link::new("Compare", address.to(Route::Compare).with(CompareSettings::a(), id)));
        let results =
            request.in_scope(Route::Results, latest.fitted.spec.scope).with(LitSettings::club(), id);
        links.push(Link::new("Points against play", results));
        let form = "Form and next match";
        links.extend(request.to_another_study(form, address.to(Route::Form).with(ClubSettings::club(), id)));
    }
    let namesake = |other: usize| {
        Link::new(format!("Another club: {}", data.clubs[other].name), request.club_page(other))
    };
    links.extend(former_ids::namesakes(data, club).map(namesake));
    links.push(Link::new("All clubs", address.to(Route::Club).without(ClubSettings::club())));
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
            placed.row.season
        });
        let [low, high] = if measure == Measure::Dominance {
            ["most outshot", "most dominant"]
        } else {
            ["cleanest", "most physical"]
        };
        format!("{high} in {highest} and {low} in {lowest}")
    });
    let which = if full.len() < seasons.len() { "Of their full seasons, each" } else { "With each season" };
    format!("{which} set against its own division, they were {}.", range.join("; "))
}

fn every_season(History { request, finishes, years, .. }: &History) -> Table {
    let data = request.data();
    Table::of(years.iter().rev().copied())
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
        .signed(Measure::PointsOverPlay.key(), "Points over play", 0, |(_, on_map)| {
            on_map.map(|season| season.placed.points_over_play)
        })
        .titled(SEASONS, "Every season in the data")
}
