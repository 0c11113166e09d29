//! From a match file's spellings to leagues and clubs.

use std::collections::BTreeSet;

use super::sponsors::join_renamed_leagues;
use crate::{
    FileReport,
    formats::matches::{MatchFile, MatchRow},
    limits,
    registry::{ELSEWHERE, Entrant, Registry},
};

/// Near enough to the season for telling two clubs of one name apart.
fn starting_year(row: &MatchRow) -> u16 {
    let spanning = row.season.filter(|season| !season.calendar);
    spanning.map_or(row.day.year - u16::from(row.day.month < 7), |season| season.start)
}

/// For each of a file's leagues, each club's spelling with each year that it has there.
fn entrants(file: &MatchFile) -> Vec<Vec<Entrant<'_>>> {
    let (mut entrants, mut last_seen) = (vec![Vec::new(); file.leagues.len()], vec![None; file.clubs.len()]);
    for row in &file.rows {
        let seen = Some((row.league, starting_year(row)));
        for club in row.clubs.map(|club| club as usize) {
            if std::mem::replace(&mut last_seen[club], seen) != seen {
                entrants[row.league as usize].push((file.clubs[club].as_str(), starting_year(row)));
            }
        }
    }
    for league in &mut entrants {
        league.sort_unstable();
        league.dedup();
    }
    entrants
}

/// The league for each of a file's clues. Rows with no league are of the file's only one, if it has only one.
fn leagues(
    file: &MatchFile,
    registry: &mut Registry,
    report: &FileReport,
) -> Result<Vec<Option<usize>>, String> {
    let entrants = entrants(file);
    let is_stated = |&n: &usize| !file.leagues[n].name.is_empty() && !entrants[n].is_empty();
    let stated: Vec<usize> = (0..file.leagues.len()).filter(is_stated).collect();
    let mut leagues = Vec::new();
    for (n, clue) in file.leagues.iter().enumerate() {
        leagues.push(match stated[..] {
            _ if entrants[n].is_empty() => None,
            [only] => Some(registry.league(&file.leagues[only], report, &entrants[only])?),
            [_, _, ..] if clue.name.is_empty() => None,
            _ => Some(registry.league(clue, report, &entrants[n])?),
        });
        limits::leagues(registry.new_league_count())?;
    }
    Ok(leagues)
}

/// A file's rows, with the leagues and clubs that the registry knows them as.
pub fn identify(
    mut file: MatchFile,
    registry: &mut Registry,
    report: &mut FileReport,
) -> Result<Vec<MatchRow>, String> {
    join_renamed_leagues(&mut file, report);
    let leagues = leagues(&file, registry, report)?;
    let is_own = |league: &usize| !registry.is_known(*league);
    if file.leagues.iter().all(|clue| clue.name.is_empty() && clue.tier.is_empty())
        && leagues.iter().flatten().any(is_own)
    {
        report.notes.push("It has no “Div” column, so its league comes from its name or folder. To join a built-in league, give its code, like SC0, in either.".to_owned());
    }
    if leagues.iter().flatten().any(|&league| registry.leagues[league].country == ELSEWHERE) {
        report.notes.push(
            "It names a built-in league, but its clubs are not that league’s, so it is a league of its own."
                .to_owned(),
        );
    }
    // For each spelling, the league and year that it was last seen in, and the club that it is there.
    let mut resolved = vec![None; file.clubs.len()];
    let known_clubs = registry.club_count();
    file.rows.retain_mut(|row| {
        let Some(league) = leagues[row.league as usize] else {
            report.leave_out(row.line, "no league");
            return false;
        };
        let year = starting_year(row);
        let clubs = row.clubs.map(|spelling| match resolved[spelling as usize] {
            Some((seen_in, club)) if seen_in == (league, year) => club,
            _ => {
                let club = registry.club(league, &file.clubs[spelling as usize], year) as u32;
                resolved[spelling as usize].insert(((league, year), club)).1
            }
        });
        if clubs[0] == clubs[1] {
            report.leave_out(row.line, "a club cannot play itself");
            return false;
        }
        (row.league, row.clubs) = (league as u32, clubs);
        true
    });
    report.notes.extend(strangers(
        resolved.into_iter().flatten().map(|((league, _), club)| (league, club)),
        known_clubs,
        registry,
    ));
    if file.rows.is_empty() { Err(report.nothing_usable()) } else { Ok(file.rows) }
}

/// A new club in a league with a history has been promoted, or else misspelt. `clubs` pairs a file's
/// clubs with their leagues, and those before `known` were here already.
fn strangers(clubs: impl Iterator<Item = (usize, u32)>, known: usize, registry: &Registry) -> Option<String> {
    let new = clubs.filter(|&(league, club)| registry.has_history(league) && club as usize >= known);
    let new: BTreeSet<usize> = new.map(|(_, club)| club as usize).collect();
    let named = |&club: &usize| match registry.likeliest_namesake(club) {
        Some(other) => format!("{} ({other}?)", registry.club_name(club)),
        None => registry.club_name(club).to_owned(),
    };
    let names: Vec<String> = new.iter().take(10).map(named).collect();
    let (listed, more) = (names.join(", "), if new.len() > names.len() { " and more" } else { "" });
    (!new.is_empty()).then(|| {
        format!("New, with no history: {listed}{more}. A club-names file joins two spellings of one club.")
    })
}
