use model::{Count, TeamMatch};
use rustc_hash::FxHashMap;

use super::{
    Origin,
    redating::{Listing, corrected_days},
    report_repeat,
};
use crate::{
    FileReport,
    formats::Interner,
    key,
    seasons::{Calendar, Fixture},
};

/// No two matches have the same nineteen counts, and a correction that changes some leaves most.
fn correct_dates(rows: &mut [(Origin, TeamMatch)], reports: &mut [FileReport]) {
    for only_identical in [true, false] {
        let listing = |(row, (origin, played)): (usize, &(Origin, TeamMatch))| {
            let counts = only_identical.then(|| played.counts.map(f64::to_bits));
            Listing { key: (played.team.clone(), counts), day: played.day, origin: *origin, row }
        };
        let corrections = corrected_days(rows.iter().enumerate().map(listing).collect(), reports, |a, b| {
            let changed =
                rows[a.row].1.counts.iter().zip(&rows[b.row].1.counts).filter(|(a, b)| a != b).count();
            if only_identical { a.is_in_reach(b) } else { a.is_near(b) && 2 * changed < Count::HOW_MANY }
        });
        corrections.into_iter().for_each(|(row, day)| rows[row].1.day = day);
    }
}

/// Each team's match once, from its own workbook where there is one, or else the newest; in order of competition and date.
pub fn team_matches(
    files: Vec<(usize, Vec<(u32, TeamMatch)>)>,
    reports: &mut [FileReport],
) -> Vec<TeamMatch> {
    let mut spellings: FxHashMap<String, String> = FxHashMap::default();
    let mut rows = Vec::new();
    for (file, found) in files {
        reports[file].used = 0;
        for (line, mut row) in found {
            for name in [&mut row.team, &mut row.competition] {
                name.clone_from(spellings.entry(key(name)).or_insert(name.clone()));
            }
            rows.push(((file, line), row));
        }
    }
    correct_dates(&mut rows, reports);
    rows.sort_by(|((a_file, _), a), ((b_file, _), b)| {
        (a.day, &a.team, !a.own)
            .cmp(&(b.day, &b.team, !b.own))
            .then(reports[*b_file].recency.cmp(&reports[*a_file].recency))
            .then(a.counts.map(f64::to_bits).cmp(&b.counts.map(f64::to_bits)))
    });
    let mut kept = Vec::new();
    for copies in rows.chunk_by(|(_, a), (_, b)| (a.day, &a.team) == (b.day, &b.team)) {
        let (origin, row) = &copies[0];
        copies[1..]
            .iter()
            .for_each(|(at, copy)| report_repeat(reports, *at, *origin, copy.counts == row.counts));
        reports[origin.0].used += 1;
        kept.push(row.clone());
    }
    kept.sort_by(|a, b| a.competition.cmp(&b.competition));
    for competition in kept.chunk_by_mut(|a, b| a.competition == b.competition) {
        let mut teams = Interner::default();
        let fixture = |row: &TeamMatch| Fixture { day: row.day, clubs: [teams.id(&row.team); 2] };
        let calendar = Calendar::of(&competition.iter().map(fixture).collect::<Vec<_>>());
        competition.iter_mut().for_each(|row| row.season = calendar.season(row.day));
    }
    kept
}
