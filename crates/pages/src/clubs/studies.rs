//! One club in every study. Team and player files spell clubs their own way.

use std::collections::{BTreeSet, HashMap};

use ingest::{Dataset, key};
use model::{Entry, Link, Problem, Route, settings::LitSettings};

use super::mapped::MappedClubs;
use crate::Request;

/// For each of `teams`, the club in the match data that it is, if just one answers to its name.
fn clubs_called<'a>(data: &Dataset, teams: impl Iterator<Item = &'a str>) -> Vec<Option<usize>> {
    let (mut by_name, mut by_nickname) =
        (HashMap::<_, BTreeSet<usize>>::new(), HashMap::<_, BTreeSet<usize>>::new());
    let with_pages: BTreeSet<usize> = data.team_seasons.iter().map(|row| row.club).collect();
    for (n, club) in with_pages.into_iter().map(|n| (n, &data.clubs[n])) {
        by_name.entry(key(&club.name)).or_default().insert(n);
        club.also_called.iter().for_each(|name| _ = by_nickname.entry(key(name)).or_default().insert(n));
    }
    let only = |clubs: &BTreeSet<usize>| clubs.first().copied().filter(|_| clubs.len() == 1);
    teams.map(key).map(|team| by_name.get(&team).or(by_nickname.get(&team)).and_then(only)).collect()
}

/// Gives another study's teams their club pages, and the nicknames that find them on the style map.
pub fn with_club_pages(data: &Dataset, mut teams: Vec<Entry>) -> Vec<Entry> {
    let clubs = clubs_called(data, teams.iter().map(|team| &*team.name));
    let mapped = MappedClubs::of(data);
    for (team, (n, club)) in
        teams.iter_mut().zip(clubs).filter_map(|(team, club)| Some((team, (club?, &data.clubs[club?]))))
    {
        team.years = mapped.years(n);
        team.page.clone_from(&club.id);
        team.colours.clone_from(&club.colours);
        team.keys =
            ingest::search_keys(&team.name, club.also_called.iter().chain([&club.name]).map(String::as_str));
    }
    teams
}

/// Links to a club in the built-in playing styles and player roles, where the user's files have not
/// taken their place.
pub fn links(request: &Request, club: usize) -> Result<Vec<Link>, Problem> {
    let (library, data) = (request.library, request.data());
    if !library.built_in || !data.team_matches.is_empty() {
        return Ok(Vec::new());
    }
    let teams = library.remember(&"teams", || {
        let teams: BTreeSet<&str> = library.team_matches().iter().map(|row| &*row.team).collect();
        let clubs = clubs_called(data, teams.iter().copied()).into_iter().zip(teams);
        Ok((
            clubs.filter_map(|(club, team)| Some((club?, ingest::slug(team)))).collect::<HashMap<_, _>>(),
            10_000,
        ))
    })?;
    let studies =
        [("Playing style", Route::Styles, true), ("Player roles", Route::Players, data.players.is_none())];
    let link = |(text, route, _)| {
        Some(Link::new(text, request.address.to(route).with(LitSettings::club(), teams.get(&club)?)))
    };
    Ok(studies.into_iter().filter(|study| study.2).filter_map(link).collect())
}
