//! Managers' spells: tied to the data's clubs, and cut into the seasons that they cover.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use model::{Day, Match, Season, Spell, Stint, TeamSeason};
use rustc_hash::FxHashSet;

use crate::{Dataset, built_in, formats::managers::WrittenSpell, key, registry::Registry, rulings::unknown};

/// The club that a spell is at, among those that are `playing`.
fn club_of(written: &WrittenSpell, registry: &Registry, playing: &FxHashSet<usize>) -> Result<usize, String> {
    let (name, country) = (&written.club, key(&written.country));
    let leagues = &registry.leagues;
    let is_first_of_country = |&n: &usize| n == 0 || leagues[n - 1].country != leagues[n].country;
    let in_country = |&n: &usize| country.is_empty() || key(&leagues[n].country) == country;
    let places = || (0..leagues.len()).filter(is_first_of_country).filter(in_country);
    let named =
        places().filter_map(|league| registry.find_club(league, name, Some(written.days.start().year)));
    let mut clubs: BTreeSet<usize> = named.filter(|club| playing.contains(club)).collect();
    if clubs.is_empty() && country.is_empty() {
        clubs.extend(registry.nicknamed(name).filter(|club| playing.contains(club)));
    }
    match Vec::from_iter(clubs)[..] {
        [only] => Ok(only),
        [] => Err(unknown(name, places().flat_map(|league| registry.compatriots(league)))),
        _ => Err(format!("several clubs are called “{name}”; give its full name, or add a “country” column")),
    }
}

fn overlap_by_more_than_a_day(a: &Spell, b: &Spell) -> bool {
    a.days.start().max(b.days.start()) < a.days.end().min(b.days.end())
}

impl Dataset {
    /// Takes in each file's spells. Files before `first_own` are built in, and give way where the user's
    /// overlap them. `team_seasons` must be final.
    pub(crate) fn take_spells(
        &mut self,
        written: Vec<(usize, WrittenSpell)>,
        first_own: usize,
        registry: &Registry,
    ) {
        let playing: FxHashSet<usize> = self.team_seasons.iter().map(|row| row.club).collect();
        let (mut shipped, mut own, mut stints) = (Vec::new(), BTreeMap::new(), built_in::stints(registry));
        for (file, written) in written {
            let is_own = file >= first_own;
            // With only the user's files, most built-in spells are at no club here.
            if !is_own
                && !registry
                    .club_named(&written.country, &written.club)
                    .is_some_and(|club| playing.contains(&club))
            {
                continue;
            }
            match club_of(&written, registry, &playing) {
                Ok(club) => {
                    let WrittenSpell { manager, days, line, .. } = written;
                    let (identity, spell) = (
                        (club, *days.start(), key(&manager)),
                        Spell { club, manager, days, stints: Vec::new(), is_own },
                    );
                    if !is_own {
                        let stints = stints.remove(&(club, spell.days.clone())).unwrap_or_default();
                        shipped.push(Spell { stints, ..spell });
                    } else if let Some((file, line, _)) = own.insert(identity, (file, line, spell)) {
                        self.report[file].take_back(line, "a later row gives the same spell".to_owned());
                    }
                }
                Err(why) => self.report[file].take_back(written.line, why),
            }
        }
        let mut own: Vec<Spell> = own.into_values().map(|(.., spell)| spell).collect();
        shipped.retain(|old| {
            let mut rivals =
                own.iter_mut().filter(|new| new.club == old.club && overlap_by_more_than_a_day(new, old));
            let Some(new) = rivals.next() else { return true };
            // The same spell, repeated or carried on, keeps its built-in parts of seasons.
            if new.days.start() == old.days.start()
                && new.days.end() >= old.days.end()
                && rivals.next().is_none()
            {
                new.stints.clone_from(&old.stints);
            }
            false
        });
        self.spells = [shipped, own].concat();
        self.spells.sort_by_key(|spell| (spell.club, *spell.days.start(), *spell.days.end()));
    }

    /// The earliest first.
    pub fn spells_at(&self, club: usize) -> &[Spell] {
        let spells = &self.spells;
        &spells[spells.partition_point(|spell| spell.club < club)
            ..spells.partition_point(|spell| spell.club <= club)]
    }

    /// The matches of a row's league and season, if all of that club's are among them with their stats.
    pub fn matches_behind(&self, row: &TeamSeason) -> Option<&[Match]> {
        let season = self.matches_of(row.league, row.season);
        let own = Stint::among(season, row.club, |_| true)?;
        (own.record.played() == row.record.played() && own.recorded >= row.moments.matches).then_some(season)
    }

    /// A spell's part of each of its club's `seasons`, and the seasons whose part is not known.
    pub fn stints_under(&self, spell: &Spell, seasons: &[&TeamSeason]) -> (Vec<Stint>, Vec<Season>) {
        let spells = self.spells_at(spell.club);
        let has = |day: Day| Spell::on(spells, day).is_some_and(|other| other.days == spell.days);
        let (mut stints, mut unknown) = (Vec::new(), Vec::new());
        for (row, days) in self.with_days(seasons).filter(|(_, days)| spell.meets(days)) {
            let is_of_row = |stint: &&Stint| (stint.league, stint.season) == (row.league, row.season);
            let shipped = spells.iter().flat_map(|spell| &spell.stints).filter(is_of_row);
            if let Some(matches) = self.matches_behind(row) {
                stints.extend(Stint::among(matches, row.club, |game| has(game.day)));
            } else if let Some(stint) = spell.stints.iter().find(is_of_row) {
                stints.push(stint.clone());
            } else if self.had_whole_season(spell, days) {
                stints.push(Stint::whole(row));
            } else if shipped.map(|stint| stint.record.played()).sum::<u32>() < row.record.played() {
                unknown.push(row.season);
            }
        }
        (stints, unknown)
    }

    /// Whether the dates alone show that a spell had all of a season that ran over `days`.
    pub fn had_whole_season(&self, spell: &Spell, days: &RangeInclusive<Day>) -> bool {
        let spells = self.spells_at(spell.club);
        let starts_within =
            |other: &Spell| days.start() < other.days.start() && other.days.start() < days.end();
        let has = |day: &Day| Spell::on(spells, *day).is_some_and(|other| other.days == spell.days);
        has(days.start()) && has(days.end()) && !spells.iter().any(starts_within)
    }

    /// A club's matches between two days in each of its `seasons`, and the seasons whose part is not known.
    pub fn stints_within(
        &self,
        wanted: &RangeInclusive<Day>,
        seasons: &[&TeamSeason],
    ) -> (Vec<Stint>, Vec<Season>) {
        let (mut stints, mut unknown) = (Vec::new(), Vec::new());
        for (row, days) in self.with_days(seasons) {
            if wanted.contains(days.start()) && wanted.contains(days.end()) {
                stints.push(Stint::whole(row));
            } else if let Some(matches) = self.matches_behind(row).filter(|_| !self.hides_matches) {
                stints.extend(Stint::among(matches, row.club, |game| wanted.contains(&game.day)));
            } else if wanted.start() <= days.end() && days.start() <= wanted.end() {
                unknown.push(row.season);
            }
        }
        (stints, unknown)
    }

    fn with_days<'a>(
        &'a self,
        seasons: &'a [&TeamSeason],
    ) -> impl Iterator<Item = (&'a TeamSeason, &'a RangeInclusive<Day>)> {
        seasons.iter().filter_map(|&row| Some((row, self.days.get(&(row.league, row.season))?)))
    }
}
