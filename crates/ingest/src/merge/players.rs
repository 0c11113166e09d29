use std::collections::hash_map::Entry;

use model::{Appearance, Day, PlayerMatches, words::count};
use rustc_hash::FxHashMap;

use super::{
    redating::{Listing, corrected_days},
    report_repeat,
};
use crate::{
    FileReport,
    formats::{Interner, players::PlayerFile},
    key,
};

/// One list of names from several, and the place in it of each one's entries.
fn unite<T: Clone>(lists: &[&[T]], key: impl Fn(&T) -> String) -> (Vec<T>, Vec<Vec<u32>>) {
    let (mut keys, mut united) = (Interner::default(), Vec::new());
    let mut place = |entry: &T| {
        let place = keys.id(&key(entry));
        if place as usize == united.len() {
            united.push(entry.clone());
        }
        place
    };
    let places = lists.iter().map(|list| list.iter().map(&mut place).collect()).collect();
    (united, places)
}

/// The days that later files give to appearances, by file and row. Two dates are of one match when
/// two of these hold: they are close, the opponent and venue are the same, the figures are the same.
fn correct_dates(
    files: &[(usize, PlayerFile)],
    player_places: &[Vec<u32>],
    team_places: &[Vec<u32>],
    reports: &mut [FileReport],
) -> FxHashMap<(usize, usize), Day> {
    if files.len() < 2 {
        return FxHashMap::default();
    }
    let (mut places, mut listings) = (Vec::new(), Vec::new());
    for (n, (index, file)) in files.iter().enumerate() {
        for (row, (appearance, &line)) in file.table.appearances.iter().zip(&file.lines).enumerate() {
            let opponent = appearance.opponent.map(|team| team_places[n][team as usize]);
            let key = (player_places[n][appearance.player as usize], opponent, appearance.home);
            listings.push(Listing { key, day: appearance.day, origin: (*index, line), row: places.len() });
            places.push((n, row));
        }
    }
    let figures = |(n, row): (usize, usize)| files[n].1.table.row(row).iter().map(|value| value.to_bits());
    let corrections = corrected_days(listings, reports, |a, b| {
        let (_, opponent, _) = a.key;
        let same_figures = figures(places[a.row]).eq(figures(places[b.row]));
        // Two brief appearances can both be nearly all zeros.
        let is_telling = figures(places[a.row]).filter(|&bits| f32::from_bits(bits) > 0.0).count() >= 3;
        match a.is_near(b) {
            true => opponent.is_some() || same_figures,
            false => opponent.is_some() && same_figures && is_telling && a.is_in_reach(b),
        }
    });
    corrections.into_iter().map(|(row, day)| (places[row], day)).collect()
}

/// Each player's match once, from the newest file. A stat that a file lacks is blank in its rows.
pub fn players(
    files: &[(usize, PlayerFile)],
    reports: &mut [FileReport],
) -> Result<Option<PlayerMatches>, String> {
    let tables: Vec<&PlayerMatches> = files.iter().map(|(_, file)| &file.table).collect();
    let names =
        |of: fn(&PlayerMatches) -> &[String]| tables.iter().map(|table| of(table)).collect::<Vec<_>>();
    let (players, player_places) =
        unite(&tables.iter().map(|table| &table.players[..]).collect::<Vec<_>>(), |player| player.id.clone());
    let (teams, team_places) = unite(&names(|table| &table.teams), |name| key(name));
    let (leagues, league_places) = unite(&names(|table| &table.leagues), |name| key(name));
    // "Passes" and "Passes %" are different stats.
    let (stats, stat_places) = unite(&names(|table| &table.stats), |name| name.to_lowercase());
    let cells = stats.len() * tables.iter().map(|table| table.appearances.len()).sum::<usize>();
    crate::limits::cells(cells)?;
    let mut all = PlayerMatches {
        players,
        teams,
        leagues,
        stats,
        rates: tables.iter().flat_map(|table| table.rates.clone()).collect(),
        appearances: Vec::new(),
        values: Vec::with_capacity(cells),
    };

    let corrected = correct_dates(files, &player_places, &team_places, reports);
    let mut seen = FxHashMap::default();
    let mut newest_first: Vec<_> = files.iter().enumerate().collect();
    newest_first.sort_by_key(|(_, (index, _))| std::cmp::Reverse(&reports[*index].recency));
    for (n, (index, file)) in newest_first {
        reports[*index].used = 0;
        reports[*index].taken_for = format!(
            "{}, {}",
            count(file.table.players.len(), "player"),
            count(file.table.stats.len(), "stat")
        );
        for (row, (appearance, &line)) in file.table.appearances.iter().zip(&file.lines).enumerate() {
            let team = |team: u32| team_places[n][team as usize];
            let player = player_places[n][appearance.player as usize];
            let day = corrected.get(&(n, row)).copied().unwrap_or(appearance.day);
            let start = all.values.len();
            all.values.resize(start + all.stats.len(), f32::NAN);
            (stat_places[n].iter().zip(file.table.row(row)))
                .for_each(|(&stat, &value)| all.values[start + stat as usize] = value);
            match seen.entry((player, day)) {
                Entry::Occupied(first) => {
                    let (origin, kept) = *first.get();
                    let same = all
                        .row(kept)
                        .iter()
                        .zip(&all.values[start..])
                        .all(|(a, b)| a.to_bits() == b.to_bits());
                    report_repeat(reports, (*index, line), origin, same);
                    all.values.truncate(start);
                }
                Entry::Vacant(slot) => {
                    slot.insert(((*index, line), all.appearances.len()));
                    reports[*index].used += 1;
                    let (opponent, league) =
                        (appearance.opponent.map(team), league_places[n][appearance.league as usize]);
                    all.appearances.push(Appearance {
                        day,
                        player,
                        team: team(appearance.team),
                        opponent,
                        league,
                        ..appearance.clone()
                    });
                }
            }
        }
    }
    Ok((!files.is_empty()).then_some(all))
}
