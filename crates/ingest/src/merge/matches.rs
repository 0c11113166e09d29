use std::collections::{BTreeMap, BTreeSet};

use model::{
    Match, Season,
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
    formats::matches::MatchFile,
    registry::Registry,
    seasons::{Calendar, Fixture},
};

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
        let fixtures: Vec<Fixture> =
            found.iter().map(|(game, ..)| Fixture { day: game.day, clubs: game.clubs }).collect();
        let known = registry.is_known(league);
        let calendar = if known { Calendar::in_winter(&fixtures) } else { Calendar::of(&fixtures) };
        for day in found.chunk_by_mut(|a, b| a.0.day == b.0.day) {
            let season = calendar.season(day[0].0.day);
            // A bare year says too little about a league that is known to span two.
            let undecided =
                day.iter_mut().filter(|(game, _, named)| !named || (known && game.season.calendar));
            undecided.for_each(|(game, ..)| game.season = season);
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
        let seasons = kept[start..].par_chunk_by(|a, b| a.season == b.season);
        let misspelt: Vec<_> =
            seasons.map(|season| (season[0].season, misspellings(season, registry))).collect();
        misspelt
            .into_iter()
            .for_each(|(season, pairs)| note_misspellings(season, pairs, &found, registry, reports));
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
