//! A league that takes a sponsor's name is still one league.

use std::collections::BTreeSet;

use model::search::plain;

use crate::{FileReport, formats::matches::MatchFile, registry::names_another_competition};

/// Comparing every two names is quick for this many.
const MOST_LEAGUES: usize = 200;

/// Gives a league the name of another in its file, if its own is that with words added and its clubs are much the same.
pub fn join_renamed_leagues(file: &mut MatchFile, report: &mut FileReport) {
    if !(2..=MOST_LEAGUES).contains(&file.leagues.len()) {
        return;
    }
    let mut clubs = vec![BTreeSet::new(); file.leagues.len()];
    file.rows.iter().for_each(|row| clubs[row.league as usize].extend(row.clubs));
    let names: Vec<String> = file.leagues.iter().map(|clue| format!(" {} ", plain(&clue.name))).collect();
    let is_renamed = |long: usize, short: usize| {
        let added = names[long].replacen(&names[short], " ", 1);
        let is_a_name = |word: &str| word.len() > 2 && !word.contains(char::is_numeric);
        let shared = clubs[long].intersection(&clubs[short]).count();
        names[long].len() > names[short].len()
            && added != names[long]
            && added.split_whitespace().all(is_a_name)
            && !names_another_competition(&added)
            && file.leagues[long].country == file.leagues[short].country
            && 3 * shared >= 2 * clubs[long].len().min(clubs[short].len()).max(1)
    };
    let all = || 0..names.len();
    let plainest =
        |long: usize| all().filter(|&short| is_renamed(long, short)).min_by_key(|&short| names[short].len());
    let joined: Vec<usize> = all().map(|league| plainest(league).unwrap_or(league)).collect();
    for (long, &short) in joined.iter().enumerate().filter(|&(long, &short)| long != short) {
        let [long, short] = [long, short].map(|league| &file.leagues[league].name);
        report.notes.push(format!("“{long}” has the clubs of “{short}”, so they are one league."));
    }
    file.rows.iter_mut().for_each(|row| row.league = joined[row.league as usize] as u32);
}
