//! Lines up the copies of each match, also where a later file corrects its date or its venue.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use model::{Day, Season};

use super::{
    matches::Found,
    redating::{Listing, corrected_days},
};
use crate::FileReport;

/// By date and clubs, with the copy that counts first.
pub fn sort_copies(found: &mut [Found], reports: &[FileReport]) {
    // Files are nearly in order of date already, which this sort is quick to see.
    found.sort_by_key(|(game, ..)| game.day);
    for day in found.chunk_by_mut(|a, b| a.0.day == b.0.day) {
        // Of two copies, the one with stats wins, then the newer. Then the figures decide, so that names cannot.
        let merit = |(game, origin, _): &Found| {
            (
                Reverse((
                    game.counts.is_some(),
                    &reports[origin.0].recency,
                    game.counts,
                    game.goals,
                    game.xg,
                )),
                *origin,
            )
        };
        day.sort_unstable_by(|a, b| a.0.clubs.cmp(&b.0.clubs).then_with(|| merit(a).cmp(&merit(b))));
    }
}

/// Moves matches to the dates that later files give them. `found` is one league's, sorted.
///
/// Clubs can meet twice at one ground in a season, so two dates are one match only if the full stats
/// are identical, or on two of three signs: the figures agree, the days are close, and one file is a
/// reissue of the other over that period.
pub fn correct_dates(found: &mut [Found], reports: &mut [FileReport]) {
    let mut periods: BTreeMap<(Season, usize), RangeInclusive<Day>> = BTreeMap::new();
    for run in found.chunk_by(|a, b| (a.1.0, a.0.season) == (b.1.0, b.0.season)) {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let period = periods.entry((first.0.season, first.1.0)).or_insert(first.0.day..=last.0.day);
        *period = *period.start()..=last.0.day;
    }
    let seasons: Vec<Season> = periods.keys().map(|&(season, _)| season).collect();
    let in_several_files: BTreeSet<Season> =
        seasons.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    if in_several_files.is_empty() {
        return;
    }
    let listing = |(row, &(game, origin, _)): (usize, &Found)| {
        let key = (game.season, game.clubs);
        in_several_files.contains(&game.season).then_some(Listing { key, day: game.day, origin, row })
    };
    let listings: Vec<_> = found.iter().enumerate().filter_map(listing).collect();
    let mut fixtures: BTreeMap<(Season, usize), BTreeSet<_>> = BTreeMap::new();
    for Listing { key: (season, clubs), day, origin, .. } in &listings {
        fixtures.entry((*season, origin.0)).or_default().insert((*day, *clubs));
    }
    let mut reissues = BTreeMap::new();
    let corrections = corrected_days(listings, reports, |a, b| {
        let (first, second) = (found[a.row].0, found[b.row].0);
        let same_stats = first.counts.zip(second.counts).map(|(first, second)| first == second);
        let agree = first.goals == second.goals && same_stats != Some(false);
        let [old, new] = [a, b].map(|row| (first.season, row.origin.0));
        let is_reissue = (periods[&old].contains(&b.day) || periods[&new].contains(&a.day))
            && *reissues.entry((old, new)).or_insert_with(|| {
                let (old, new) = (&fixtures[&old], &fixtures[&new]);
                2 * old.intersection(new).count() >= old.len().min(new.len())
            });
        let signs = [agree, a.is_near(b), is_reissue];
        (agree && same_stats.is_some()) || signs.into_iter().filter(|&sign| sign).count() >= 2
    });
    corrections.into_iter().for_each(|(row, day)| found[row].0.day = day);
    sort_copies(found, reports);
    for day in found.chunk_by_mut(|a, b| a.0.day == b.0.day) {
        correct_venues(day, reports);
    }
    sort_copies(found, reports);
}

/// Turns round a match that a later file has with home and away swapped. `day` is one day's, sorted.
fn correct_venues(day: &mut [Found], reports: &[FileReport]) {
    let mut files: BTreeMap<[u32; 2], BTreeSet<usize>> = BTreeMap::new();
    day.iter().for_each(|(game, origin, _)| _ = files.entry(game.clubs).or_default().insert(origin.0));
    let newest = |files: &BTreeSet<usize>| files.iter().map(|&file| (&reports[file].recency, file)).max();
    for (game, ..) in day {
        let (own, swapped) = (&files[&game.clubs], files.get(&[game.clubs[1], game.clubs[0]]));
        if swapped.is_some_and(|swapped| swapped.is_disjoint(own) && newest(swapped) > newest(own)) {
            game.clubs.reverse();
            game.goals.reverse();
            game.counts.iter_mut().flatten().for_each(|pair| pair.reverse());
        }
    }
}
