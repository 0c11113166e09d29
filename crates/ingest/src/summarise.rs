//! From matches to one summary for each team-season.

use model::{ExpectedGoals, Match, Moments, Record, Settled, TeamSeason};
use rustc_hash::FxHashMap;

/// `matches` are those of one league-season. A club whose matches were all expunged has no season.
pub fn summarise(matches: &[Match]) -> Vec<TeamSeason> {
    let mut places = FxHashMap::default();
    let mut rows: Vec<TeamSeason> = Vec::new();
    for (game, side) in matches.iter().flat_map(|game| [(game, 0), (game, 1)]) {
        let place = *places.entry(game.clubs[side]).or_insert(rows.len());
        if place == rows.len() {
            let (league, club) = (game.league as usize, game.clubs[side] as usize);
            let (record, settled, moments) = (Record::default(), Settled::default(), Moments::default());
            rows.push(TeamSeason { league, season: game.season, club, record, settled, moments, xg: None });
        }
        rows[place].record.add_match(game, side);
        if let Some(stats) = game.stats(side) {
            rows[place].moments.add(stats);
        }
        if let Some(xg) = ExpectedGoals::of_match(game, side) {
            rows[place].xg = ExpectedGoals::sum(rows[place].xg.into_iter().chain([xg]));
        }
    }
    rows.retain(|row| row.record.played() > 0);
    rows
}
