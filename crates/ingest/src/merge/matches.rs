use std::collections::{BTreeMap, BTreeSet};

use model::{
    Match, Season, Verdict,
    words::{count, list, span},
};
use rayon::prelude::*;

use super::{
    Origin,
    copies::{correct_dates, sort_copies},
    identify::identify,
    misspellings::misspellings,
    mistyped_years::leave_out_mistyped_years,
    report_repeat,
};
use crate::{
    FileReport,
    formats::matches::{MatchFile, MatchRow},
    registry::Registry,
    seasons::{Calendar, Fixture},
};

/// A match, where it came from, and whether its file named its season.
pub type Found = (Match, Origin, bool);

/// Which league-seasons each file holds, by the file's place among the reports.
pub type Holdings = BTreeMap<usize, BTreeSet<(usize, Season)>>;

/// Rows of one file and league, with the file's place among the reports.
type Run<'a> = (usize, &'a [MatchRow]);

fn found(file: usize, row: &MatchRow) -> Found {
    let MatchRow { league, day, clubs, goals, counts, xg, .. } = *row;
    let season = row.season.unwrap_or(Season::starting(0));
    let game = Match { league, season, day, clubs, goals, counts, xg, verdict: Verdict::ByGoals };
    (game, (file, row.line), row.season.is_some())
}

/// One league's matches in order of date, each in its season.
fn in_seasons(runs: &[Run], is_known: bool, reports: &[FileReport]) -> Vec<Found> {
    let mut all = Vec::with_capacity(runs.iter().map(|(_, rows)| rows.len()).sum());
    runs.iter().for_each(|&(file, rows)| all.extend(rows.iter().map(|row| found(file, row))));
    sort_copies(&mut all, reports);
    let fixtures: Vec<Fixture> =
        all.iter().map(|(game, ..)| Fixture { day: game.day, clubs: game.clubs }).collect();
    let calendar = if is_known { Calendar::in_winter(&fixtures) } else { Calendar::of(&fixtures) };
    for day in all.chunk_by_mut(|a, b| a.0.day == b.0.day) {
        let season = calendar.season(day[0].0.day);
        // A bare year says too little about a league that is known to span two.
        let undecided =
            day.iter_mut().filter(|(game, _, named)| !named || (is_known && game.season.calendar));
        undecided.for_each(|(game, ..)| game.season = season);
    }
    all
}

fn by_league(
    files: Vec<(usize, MatchFile)>,
    registry: &mut Registry,
    reports: &mut [FileReport],
) -> BTreeMap<usize, Vec<Found>> {
    let mut identified = Vec::new();
    for (index, file) in files {
        reports[index].used = 0;
        let leagues_before = registry.leagues.len();
        match identify(file, registry, &mut reports[index]) {
            Ok(rows) => identified.push((index, rows)),
            Err(why) => {
                reports[index].fail(why);
                registry.keep_first_leagues(leagues_before);
            }
        }
    }
    let mut runs: BTreeMap<usize, Vec<Run>> = BTreeMap::new();
    for (file, rows) in &identified {
        for run in rows.chunk_by(|a, b| a.league == b.league) {
            runs.entry(run[0].league as usize).or_default().push((*file, run));
        }
    }
    let of_league =
        |(league, runs): (usize, Vec<Run>)| (league, in_seasons(&runs, registry.is_known(league), reports));
    Vec::from_iter(runs).into_par_iter().with_max_len(1).map(of_league).collect()
}

/// Every match once, in order of league, season and date.
pub fn matches(
    files: Vec<(usize, MatchFile)>,
    registry: &mut Registry,
    reports: &mut [FileReport],
) -> (Vec<Match>, Holdings) {
    let mut by_league = by_league(files, registry, reports);
    let (mut kept, mut holdings) =
        (Vec::with_capacity(by_league.values().map(Vec::len).sum()), Holdings::new());
    for (&league, found) in &mut by_league {
        leave_out_mistyped_years(found, reports);
        correct_dates(found, reports);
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
    let seasons = kept.par_chunk_by(|a, b| (a.league, a.season) == (b.league, b.season));
    let misspelt: Vec<_> = seasons.map(|season| (season[0], misspellings(season, registry))).collect();
    for (first, pairs) in misspelt {
        note_misspellings(first.season, pairs, &by_league[&(first.league as usize)], registry, reports);
    }
    for (&file, held) in &holdings {
        reports[file].taken_for = describe(held, registry);
        reports[file].seasons = held.iter().copied().collect();
    }
    (kept, holdings)
}

fn note_misspellings(
    season: Season,
    pairs: Vec<[u32; 2]>,
    found: &[Found],
    registry: &Registry,
    reports: &mut [FileReport],
) {
    let mut by_file: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for [written, meant] in pairs {
        let with_it =
            found.iter().filter(|(game, ..)| game.season == season && game.clubs.contains(&written));
        let [written, meant] = [written, meant].map(|club| registry.club_name(club as usize));
        for file in with_it.map(|&(_, (file, _), _)| file).collect::<BTreeSet<_>>() {
            by_file.entry(file).or_default().push(format!("{written} ({meant}?)"));
        }
    }
    for (file, names) in by_file {
        let note = format!(
            "Likely misspelt in {}: {}. Correct the file, or join them in a club-names file.",
            season,
            names.join(", ")
        );
        reports[file].notes.push(note);
    }
}

fn describe(held: &BTreeSet<(usize, Season)>, registry: &Registry) -> String {
    let mut leagues: Vec<&str> =
        held.iter().map(|&(league, _)| registry.leagues[league].name.as_str()).collect();
    leagues.dedup();
    let leagues = if leagues.len() > 3 { count(leagues.len(), "league") } else { list(&leagues, "and") };
    format!("{leagues} {}", span(held.iter().map(|&(_, season)| season)))
}
