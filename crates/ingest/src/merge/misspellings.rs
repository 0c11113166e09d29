//! Two spellings in one season that are probably one club.

use std::collections::{BTreeMap, BTreeSet};

use model::Match;
use rustc_hash::FxHashMap;

use crate::{key, registry::Registry};

/// A season with more clubs is not a league's.
const MOST_CLUBS: usize = 100;

/// Pairs of a likely misspelling and the club that it means. One club cannot meet itself, play twice
/// on a day, or have many more matches than the others.
pub fn misspellings(season: &[Match], registry: &Registry) -> Vec<[u32; 2]> {
    if season.iter().flat_map(|game| game.clubs).all(|club| registry.is_historic(club as usize)) {
        return Vec::new();
    }
    let mut played: FxHashMap<u32, usize> = FxHashMap::default();
    season.iter().flat_map(|game| game.clubs).for_each(|club| *played.entry(club).or_default() += 1);
    let most = played.values().copied().max().filter(|_| played.len() <= MOST_CLUBS).unwrap_or(0);
    let played = BTreeMap::from_iter(played);
    let days = |club: u32| -> BTreeSet<_> {
        season.iter().filter(|game| game.clubs.contains(&club)).map(|game| game.day).collect()
    };
    let is_alike = |a: u32, b: u32| {
        let [a, b] = [a, b].map(|club| key(registry.club_name(club as usize)));
        strsim::jaro_winkler(&a, &b) > 0.9 || (a.len().min(b.len()) > 3 && (a.contains(&b) || b.contains(&a)))
    };
    let meant_by = |(&rare, &few): (&u32, &usize)| {
        let others =
            played.iter().filter(|&(&other, &more)| (more, rare) > (few, other) && few + more <= most + 1);
        let mut alike = others.filter(|&(&other, _)| is_alike(rare, other)).collect::<Vec<_>>();
        alike.retain(|&(&other, _)| days(rare).is_disjoint(&days(other)));
        alike.into_iter().max_by_key(|&(_, more)| more).map(|(&other, _)| [rare, other])
    };
    played
        .iter()
        .filter_map(meant_by)
        .filter(|pair| !pair.iter().all(|&club| registry.is_historic(club as usize)))
        .collect()
}
