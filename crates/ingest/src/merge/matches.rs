use std::collections::{BTreeMap, BTreeSet};

use model::{
    Day, Match, Season, Verdict,
    words::{count, list, span},
};
use rayon::prelude::*;

use super::{
    Origin,
    copies::{correct_dates, sort_copies},
    mistyped_years::leave_out_mistyped_years,
    report_repeat,
};
use crate::{FileReport, formats::matches::MatchFile, limits, registry::Registry, seasons::Calendar};

/// A match, where it came from, and whether its file named its season.
pub type Found = (Match, Origin, bool);

/// Which league-seasons each file holds, by the file's place among the reports.
pub type Holdings = BTreeMap<usize, BTreeSet<(usize, Season)>>;

/// Every match once, in order of league, season and date.
pub fn matches(
    files: Vec<(usize, MatchFile)>,
    registry: &mut Registry,
    reports: &mut [FileReport],
) -> (Vec<Match>, Holdings) {
    let mut by_league: BTreeMap<usize, Vec<Found>> = BTreeMap::new();
    for (index, file) in files {
        reports[index].used = 0;
        let leagues_before = registry.leagues.len();
        if let Err(why) = identify(index, file, registry, &mut reports[index], &mut by_league) {
            reports[index].fail(why);
            registry.keep_first_leagues(leagues_before);
        }
    }
    by_league.par_iter_mut().for_each(|(&league, found)| {
        sort_copies(found, reports);
        let mut days: Vec<Day> = found.iter().map(|(game, ..)| game.day).collect();
        days.dedup();
        let known = registry.is_known(league);
        let calendar = if known { Calendar::of(&days).in_winter() } else { Calendar::of(&days) };
        for (game, _, named) in found.iter_mut() {
            // A bare year says too little about a league that is known to span two.
            if !*named || (known && game.season.calendar) {
                game.season = calendar.season(game.day);
            }
        }
    });

    let (mut kept, mut holdings) =
        (Vec::with_capacity(by_league.values().map(Vec::len).sum()), Holdings::new());
    for (league, mut found) in by_league {
        leave_out_mistyped_years(&mut found, reports);
        correct_dates(&mut found, reports);
        let start = kept.len();
        for copies in found.chunk_by(|a, b| (a.0.day, a.0.clubs) == (b.0.day, b.0.clubs)) {
            let (game, origin, _) = copies[0];
            copies[1..].iter().for_each(|(copy, at, _)| report_repeat(reports, *at, origin, *copy == game));
            reports[origin.0].used += 1;
            kept.push(game);
        }
        for run in found.chunk_by(|a, b| (a.1.0, a.0.season) == (b.1.0, b.0.season)) {
            holdings.entry(run[0].1.0).or_default().insert((league, run[0].0.season));
        }
        kept[start..].sort_by_key(|game| game.season);
    }
    for (&file, held) in &holdings {
        reports[file].taken_for = describe(held, registry);
        reports[file].seasons = held.iter().copied().collect();
    }
    (kept, holdings)
}

/// Puts a file's rows under their leagues, with the clubs that the registry knows them as.
fn identify(
    index: usize,
    file: MatchFile,
    registry: &mut Registry,
    report: &mut FileReport,
    by_league: &mut BTreeMap<usize, Vec<Found>>,
) -> Result<(), String> {
    let stated: Vec<_> = file.leagues.iter().filter(|clue| !clue.name.is_empty()).collect();
    let mut leagues = Vec::new();
    for clue in &file.leagues {
        leagues.push(match stated[..] {
            [only] => Some(registry.league(only, report, &file.clubs)?),
            [_, _, ..] if clue.name.is_empty() => None,
            _ => Some(registry.league(clue, report, &file.clubs)?),
        });
        limits::leagues(registry.new_league_count())?;
    }
    if stated.is_empty() && file.leagues.iter().all(|clue| clue.tier.is_empty()) {
        report.notes.push("It has no “Div” column, so its league comes from its name or folder. To join a built-in league, give its code, like SC0, in either.".to_owned());
    }
    // For each spelling, the league and year that it was last seen in, and the club that it is there.
    let mut resolved = vec![None; file.clubs.len()];
    let (mut any, known_clubs) = (false, registry.club_count());
    for row in file.rows {
        let Some(league) = leagues[row.league as usize] else {
            report.leave_out(row.line, "no league");
            continue;
        };
        // Near enough to the season for telling two clubs of one name apart.
        let year = row.season.map_or(row.day.year - u16::from(row.day.month < 7), |season| season.start);
        let clubs = row.clubs.map(|spelling| match resolved[spelling as usize] {
            Some((seen_in, club)) if seen_in == (league, year) => club,
            _ => {
                let club = registry.club(league, &file.clubs[spelling as usize], year) as u32;
                resolved[spelling as usize].insert(((league, year), club)).1
            }
        });
        if clubs[0] == clubs[1] {
            report.leave_out(row.line, "a club cannot play itself");
            continue;
        }
        let season = row.season.unwrap_or(Season::starting(0));
        let game = Match {
            league: league as u32,
            season,
            day: row.day,
            clubs,
            goals: row.goals,
            counts: row.counts,
            xg: row.xg,
            verdict: Verdict::ByGoals,
        };
        by_league.entry(league).or_default().push((game, (index, row.line), row.season.is_some()));
        any = true;
    }
    report.notes.extend(strangers(
        resolved.into_iter().flatten().map(|((league, _), club)| (league, club)),
        known_clubs,
        registry,
    ));
    if any { Ok(()) } else { Err(report.nothing_usable()) }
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

fn describe(held: &BTreeSet<(usize, Season)>, registry: &Registry) -> String {
    let mut leagues: Vec<&str> =
        held.iter().map(|&(league, _)| registry.leagues[league].name.as_str()).collect();
    leagues.dedup();
    let leagues = if leagues.len() > 3 { count(leagues.len(), "league") } else { list(&leagues, "and") };
    format!("{leagues} {}", span(held.iter().map(|&(_, season)| season)))
}
