//! Links and forms carry the league, the clubs and the pick everywhere. On arrival, those that are real but
//! do not apply to the page are set aside. One that is mistyped stays, to be refused.

use analysis::style_map::FEWEST_MATCHES;
use model::{
    Address, Atlas, Route, TeamSeason, View,
    settings::{
        LeagueSettings, LitSettings, MOST_LIT, NOBODY, NeighbourSettings, Setting, ViewSettings,
        WindowSettings,
    },
};

use crate::{
    Request, former_ids,
    lookup::{self, Asked},
    periods,
    scope::{Scope, has_stats},
};

/// The club in the match data that `typed` means.
fn club_called(request: &Request, typed: &str) -> Option<usize> {
    let typed = Some(typed.to_owned());
    lookup::club(request.data(), Scope::All, Asked::new(&typed, LitSettings::club(), request.address)).ok()?
}

/// The club that the pick is a season of, and that season if it is on any map.
fn picked<'a>(request: &'a Request) -> Option<(usize, Option<&'a TeamSeason>)> {
    dot_called(request, ViewSettings::pick())
}

/// For an era, its latest season in its main league.
fn dot_called<'a>(request: &'a Request, setting: Setting<String>) -> Option<(usize, Option<&'a TeamSeason>)> {
    let (data, typed) = (request.data(), request.address.text(setting)?);
    if let Some(era) = periods::of_dot(data, typed, setting, request.address) {
        let era = era.ok()?;
        let is_in_era = |row: &&TeamSeason| {
            row.club == era.club && era.stints.iter().any(|stint| stint.season == row.season)
        };
        return Some((era.club, data.rows_of(era.main_league()).iter().rfind(is_in_era)));
    }
    let (id, season) = former_ids::split_pick(typed)?;
    let mut rows = data.team_seasons.iter().filter(|row| data.clubs[row.club].id == id).peekable();
    let club = rows.peek()?.club;
    Some((club, rows.find(|row| season.names(row.season) && row.moments.matches >= FEWEST_MATCHES)))
}

/// With no league named, the pick's or the club's own, unless the usual one has it. The trajectories also lose
/// the clubs that their league has never had.
pub fn in_a_fitting_league(request: &Request) -> Address {
    let (data, mut address) = (request.data(), request.address.clone());
    let useful: fn(&TeamSeason) -> bool = match address.route() {
        Some(Route::Map | Route::Findings | Route::Walk | Route::Records | Route::Results) => has_stats,
        Some(Route::Trajectories) => |_| true,
        _ => return address,
    };
    let Ok(scope) = address.read().and_then(|asked| request.scope(&asked, useful)) else { return address };
    let typed = request.address.all(LitSettings::club().0.name).into_iter().take(MOST_LIT);
    let mut clubs: Vec<(&str, usize)> =
        typed.filter_map(|typed| Some((typed, club_called(request, typed)?))).collect();
    let is_here = |club: usize| scope.rows(data).iter().any(|row| row.club == club && useful(row));
    if address.text(LeagueSettings::league()).is_none() {
        let latest = |&(_, club): &(&str, usize)| {
            data.team_seasons
                .iter()
                .filter(|row| row.club == club && useful(row))
                .max_by_key(|row| row.season)
        };
        let of_club =
            || clubs.last().filter(|_| !clubs.iter().any(|&(_, club)| is_here(club))).and_then(latest);
        let home = picked(request).and_then(|(_, row)| row).or_else(of_club);
        if let Some(row) = home.filter(|row| Scope::One(row.league) != scope) {
            return address.with(LeagueSettings::league(), &data.leagues[row.league].code);
        }
    }
    clubs.retain(|&(_, club)| address.route() == Some(Route::Trajectories) && !is_here(club));
    for (typed, _) in clubs {
        address = address.without_one(LitSettings::club(), typed);
    }
    address
}

/// Whether `id` is a team's in the team or player files.
fn is_a_team(request: &Request, id: &str) -> bool {
    let library = request.library;
    let squads = library.players().into_iter().flat_map(|players| &players.teams);
    let mut teams: Vec<&String> = library.team_matches().iter().map(|row| &row.team).chain(squads).collect();
    teams.sort_unstable();
    teams.dedup();
    teams.into_iter().any(|team| ingest::slug(team) == id)
}

/// The address with its clubs as this map calls them, and without what the map does not have.
pub fn with_what_applies(request: &Request, atlas: &Atlas) -> Address {
    let (data, asked, club) = (request.data(), request.address, LitSettings::club());
    let Ok(view) = asked.read::<ViewSettings>() else { return asked.clone() };
    let on_map =
        |n: usize| atlas.entries().find(|entry| entry.page == data.clubs[n].id).map(|entry| &*entry.id);
    let mut address = asked.clone();
    let strangers =
        view.lit.club.iter().take(MOST_LIT).filter(|&id| atlas.entries().all(|entry| entry.id != *id));
    for typed in strangers {
        let known = club_called(request, typed);
        if known.is_some() || (atlas.measures.is_none() && is_a_team(request, typed)) {
            address = address.without_one(club, typed).with_another(
                club,
                known.and_then(on_map).unwrap_or(""),
                MOST_LIT,
            );
        }
    }
    let is_on_map = |id: &str| atlas.points.iter().any(|point| point.id == id);
    // Another study's ids cannot be checked against anything but its own map.
    let is_real = || atlas.measures.is_none() || dot_called(request, ViewSettings::over()).is_some();
    if view.over.is_some_and(|id| id != NOBODY && !is_on_map(&id)) && is_real() {
        address = address.without(ViewSettings::over());
    }
    let off_this_map = view.pick.as_ref().filter(|id| atlas.has_roles() && !is_on_map(id));
    if let Some(entry) = off_this_map.and_then(|id| atlas.entries().find(|entry| entry.id == *id)) {
        // A bare link leads to the map that has him. After a change of filter, he is only unpicked.
        let is_bare = asked.without_view() == asked.with_preset_alone("").without_view();
        let own_map = atlas.choose(entry, None, asked);
        return if is_bare && !entry.preset.is_empty() {
            own_map
        } else {
            address.without(ViewSettings::pick())
        };
    }
    let is_lost = atlas.measures.is_some() && view.pick.is_some_and(|id| !is_on_map(&id));
    if let Some((its_club, row)) = is_lost.then(|| picked(request)).flatten() {
        let id =
            row.map(|row| lookup::season_id(&data.clubs[its_club].id, row.season)).filter(|id| is_on_map(id));
        address = address.with(ViewSettings::pick(), id.unwrap_or_default());
        address = address.with_another(club, on_map(its_club).unwrap_or(""), MOST_LIT);
    }
    let is_another_league = |code: &String| {
        data.leagues.iter().any(|league| league.code == *code)
            && atlas.pools.iter().all(|pool| pool.league != *code)
    };
    if view.neighbours.near.as_ref().is_some_and(is_another_league) {
        address = address.without(NeighbourSettings::near());
    }
    let years = View { window: view.window, ..View::default() };
    if years.window.filters_seasons() && years.listed(atlas).is_empty() {
        address = address.without(WindowSettings::from()).without(WindowSettings::to());
    }
    address
}
