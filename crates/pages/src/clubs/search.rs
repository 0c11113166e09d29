//! Finding a club, on the pages without a map.

use std::collections::{BTreeMap, HashSet};

use model::{
    Address, Block, ClubSearch, Entry, Field, Form, Link, Page, Problem, Route, TeamSeason,
    settings::{LeagueSettings, SearchSettings, Setting},
};

use crate::{Request, lookup};

/// A box whose choice becomes a setting of `kept`.
pub fn search_box(
    request: &Request,
    kept: &Address,
    setting: Setting<String>,
    club: Option<usize>,
) -> ClubSearch {
    let chosen = club.map_or("", |club| &request.data().clubs[club].name);
    ClubSearch {
        field: Field::of(setting, chosen),
        kept: kept.without(setting),
        season_setting: String::new(),
    }
}

/// A map's search, for a page that stands in for the map.
pub fn map_search_box(map: &Address) -> Block {
    Block::Form(Form {
        button: "Find".to_owned(),
        ..Form::new(map, vec![Field::of(SearchSettings::q(), "")])
    })
}

/// Every club, with its latest league. Where a `league` is asked for, its clubs come first, and the
/// others lead away from it.
pub fn searchable_clubs(request: &Request) -> Result<Vec<Entry>, Problem> {
    let (data, address) = (request.data(), request.address);
    let scope = address
        .text(LeagueSettings::league())
        .map(|typed| lookup::league(data, typed, address))
        .transpose()?;
    let mut oldest_first: Vec<&TeamSeason> = data.team_seasons.iter().collect();
    oldest_first.sort_by_key(|row| row.season);
    let latest: BTreeMap<usize, &TeamSeason> = oldest_first.into_iter().map(|row| (row.club, row)).collect();
    let at_home: Option<HashSet<usize>> =
        scope.map(|scope| scope.rows(data).iter().map(|row| row.club).collect());
    let entry = |row: &TeamSeason| {
        let league = &data.leagues[row.league];
        let is_away = at_home.as_ref().is_some_and(|clubs| !clubs.contains(&row.club));
        let away = if is_away { league.code.clone() } else { String::new() };
        Entry { detail: league.name.clone(), league: away, ..lookup::club_entry(data, row.club) }
    };
    let mut entries: Vec<_> = latest.into_values().map(|row| (row, entry(row))).collect();
    entries.sort_by_cached_key(|(row, entry)| {
        (!entry.league.is_empty(), std::cmp::Reverse(row.season), row.league, entry.name.clone())
    });
    Ok(entries.into_iter().map(|(_, entry)| entry).collect())
}

/// The clubs page before a club is chosen: the box, and each league's latest clubs.
pub fn directory(request: &Request, search: Block) -> Page {
    let data = request.data();
    let league = |rows: &[TeamSeason]| {
        let last = &rows[rows.len() - 1];
        let clubs = rows.iter().filter(|row| row.season == last.season);
        let links = clubs.map(|row| Link::new(&data.clubs[row.club].name, request.club_page(row.club)));
        vec![
            Block::Subheading(format!("{}, {}", data.leagues[last.league].name, last.season), None),
            Block::Names(links.collect()),
        ]
    };
    let leagues = data.team_seasons.chunk_by(|a, b| a.league == b.league).map(league).collect();
    let lead = "Its path across the map, its finishes, and the clubs that have played most like it. Nicknames work too.";
    let compare = Link::new("Compare two seasons", request.address.to(Route::Compare));
    Page {
        top: vec![search, Block::Links(vec![compare])],
        blocks: vec![Block::Cards(leagues)],
        ..Page::new("Clubs", "Find a club", lead)
    }
}
