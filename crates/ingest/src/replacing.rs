//! Which built-in seasons a user's files replace. Every step needs `team_seasons` to hold only built-in rows.

use std::collections::{BTreeMap, BTreeSet};

use model::{RuleKind, TeamSeason, words::count};
use rustc_hash::FxHashMap;

use crate::{Dataset, merge::Holdings, registry::Registry};

impl Dataset {
    /// One club's matches say nothing of how the others did, so they leave a built-in season in place.
    pub(crate) fn keep_history_for_fixture_lists(
        &mut self,
        own_rows: &mut Vec<TeamSeason>,
        holdings: &Holdings,
    ) {
        let season_of = |row: &TeamSeason| (row.league, row.season);
        let is_one_clubs = |clubs: &&[TeamSeason]| {
            let played = || clubs.iter().map(|row| row.record.played());
            clubs.len() > 3 && played().max().map(|most| 2 * most) == Some(played().sum())
        };
        let lists = own_rows.chunk_by(|a, b| season_of(a) == season_of(b)).filter(is_one_clubs);
        let kept: BTreeSet<_> = (lists.map(|clubs| season_of(&clubs[0])))
            .filter(|&season| self.team_seasons.iter().any(|row| season_of(row) == season))
            .collect();
        own_rows.retain(|row| !kept.contains(&season_of(row)));
        self.own.retain(|season| !kept.contains(season));
        for (&file, _) in holdings.iter().filter(|(_, held)| !held.is_disjoint(&kept)) {
            let note = "It has only one club’s matches, so they give that club’s form, and the built-in season stays.";
            self.report[file].notes.push(note.to_owned());
        }
    }

    pub(crate) fn revoke_official_where_results_differ(&mut self, own_rows: &[TeamSeason]) {
        let key = |row: &TeamSeason| (row.league, row.season, row.club);
        let own: FxHashMap<_, _> = own_rows.iter().map(|row| (key(row), row.record)).collect();
        let replaced = self.team_seasons.iter().filter(|row| self.own.contains(&(row.league, row.season)));
        let differing = replaced.filter(|row| own.get(&key(row)) != Some(&row.record));
        let changed: BTreeSet<_> = differing.map(|row| (row.league, row.season.start)).collect();
        for rule in self.rules.iter_mut().filter(|rule| changed.contains(&(rule.league, *rule.years.start())))
        {
            if let RuleKind::Official { matches: Some(matches) } = rule.kind {
                rule.kind = RuleKind::MatchesInAll(matches);
            }
        }
    }

    /// Puts the user's rows in. Where the results are the same, what the files lack stays: a club's expected
    /// goals, unless its season has its own, and a whole season's match stats.
    pub(crate) fn replace_with(&mut self, mut own_rows: Vec<TeamSeason>) {
        let is_replaced = |row: &mut TeamSeason| self.own.contains(&(row.league, row.season));
        self.replaced = self.team_seasons.extract_if(.., is_replaced).collect();
        let key = |row: &TeamSeason| (row.league, row.season, row.club);
        let replaced: FxHashMap<_, _> = self.replaced.iter().map(|row| (key(row), row)).collect();
        let same = |row: &TeamSeason| replaced.get(&key(row)).copied().filter(|old| old.record == row.record);
        for clubs in own_rows.chunk_by_mut(|a, b| (a.league, a.season) == (b.league, b.season)) {
            let keeps_xg = clubs.iter().all(|row| row.xg.is_none());
            let keeps_stats = clubs.iter().all(|row| row.moments.matches == 0 && same(row).is_some());
            for row in clubs {
                let Some(old) = same(row) else { continue };
                row.xg = if keeps_xg { old.xg } else { row.xg };
                if keeps_stats {
                    row.moments.clone_from(&old.moments);
                }
            }
        }
        self.team_seasons.extend(own_rows);
    }

    pub(crate) fn note_replacements(&mut self, holdings: &Holdings, registry: &Registry) {
        let mut sides: BTreeMap<_, usize> = BTreeMap::new();
        self.team_seasons.iter().for_each(|row| {
            *sides.entry((row.league, row.season)).or_default() += row.record.played() as usize
        });
        for (&file, held) in holdings {
            let note = match held
                .iter()
                .filter(|held| sides.contains_key(held) && self.own.contains(held))
                .collect::<Vec<_>>()[..]
            {
                [] => continue,
                [&(league, season)] => format!(
                    "Replaces the built-in {} {season}: {} in place of {}.",
                    registry.leagues[league].name,
                    count(self.matches_of(league, season).len(), "match"),
                    sides[&(league, season)] / 2
                ),
                ref several => format!("Replaces {}.", count(several.len(), "built-in league-season")),
            };
            self.report[file].notes.push(note);
            self.report[file].replaces_built_in = true;
        }
    }
}
