//! The clubs that are on some style map, for the search box of another map.

use std::collections::BTreeMap;

use analysis::style_map::FEWEST_MATCHES;
use ingest::Dataset;
use model::{Entry, TeamSeason};

use crate::lookup::club_entry;

pub struct MappedClubs<'a> {
    data: &'a Dataset,
    /// Each club's seasons with enough matches, oldest first.
    seasons: BTreeMap<usize, Vec<&'a TeamSeason>>,
}

impl<'a> MappedClubs<'a> {
    pub fn of(data: &'a Dataset) -> Self {
        let mut seasons: BTreeMap<usize, Vec<&TeamSeason>> = BTreeMap::new();
        for row in data.team_seasons.iter().filter(|row| row.moments.matches >= FEWEST_MATCHES) {
            seasons.entry(row.club).or_default().push(row);
        }
        seasons.values_mut().for_each(|rows| rows.sort_by_key(|row| row.season));
        Self { data, seasons }
    }

    pub fn years(&self, club: usize) -> Vec<u16> {
        self.seasons.get(&club).into_iter().flatten().map(|row| row.season.start).collect()
    }

    /// An entry for each club that is wanted, which leads to the map of its latest league.
    pub fn entries(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Entry> {
        let entry = |(&club, rows): (&usize, &Vec<&TeamSeason>)| {
            let league = &self.data.leagues[rows[rows.len() - 1].league];
            Entry {
                detail: league.name.clone(),
                league: league.code.clone(),
                page: self.data.clubs[club].id.clone(),
                years: self.years(club),
                ..club_entry(self.data, club)
            }
        };
        self.seasons.iter().filter(|&(&club, _)| is_wanted(club)).map(entry).collect()
    }

    /// Those that are not among another study's `teams`. A reader who brings one along is told so.
    pub fn missing_from(&self, teams: &[Entry]) -> Vec<Entry> {
        let is_among = |id: &String| teams.iter().any(|team| team.page == *id || team.id == *id);
        self.entries(|club| !teams.is_empty() && !is_among(&self.data.clubs[club].id))
    }
}
