//! What became of sides in their first season after promotion.

use std::collections::{HashMap, HashSet};

use model::{League, Measure, TeamSeason};

use super::{Placed, StyleMap, character::Level};
use crate::engine::estimate::{Estimate, Observation};

/// Which level of its country each club was at, in each season.
pub struct Tiers<'a> {
    leagues: &'a [League],
    of_club: HashMap<(usize, u16), u8>,
    seasons: HashSet<(usize, u16)>,
}

impl<'a> Tiers<'a> {
    pub fn new<'r>(leagues: &'a [League], rows: impl Iterator<Item = &'r TeamSeason> + Clone) -> Self {
        let tier = |row: &TeamSeason| Some(((row.club, row.season.start), leagues[row.league].tier?));
        let seasons = rows.clone().map(|row| (row.league, row.season.start)).collect();
        Self { leagues, of_club: rows.filter_map(tier).collect(), seasons }
    }

    /// How many levels lower the club was in `year` than in its `row`. `None` if that is not known.
    fn levels_below(&self, row: &TeamSeason, year: u16) -> Option<i16> {
        Some(i16::from(*self.of_club.get(&(row.club, year))?) - i16::from(self.leagues[row.league].tier?))
    }

    pub fn was_promoted(&self, row: &TeamSeason) -> bool {
        self.levels_below(row, row.season.start - 1).is_some_and(|levels| levels > 0)
    }

    pub fn was_relegated(&self, row: &TeamSeason) -> bool {
        self.levels_below(row, row.season.start - 1).is_some_and(|levels| levels < 0)
    }

    /// `None` where the data lacks the league's next season.
    fn stayed_up(&self, row: &TeamSeason) -> Option<bool> {
        let next = row.season.start + 1;
        let stayed = self.levels_below(row, next).is_some_and(|levels| levels <= 0);
        self.seasons.contains(&(row.league, next)).then_some(stayed)
    }
}

/// Some promoted sides' first seasons.
pub struct Promoted {
    /// Whether they were dominant in the division below. `None` for all of them, with stats there or not.
    pub were_dominant: Option<bool>,
    pub sides: usize,
    pub points_per_game: Estimate,
    pub dominance: Estimate,
    /// Those whose next season is in the data.
    pub with_next_season: usize,
    pub stayed_up: Option<Estimate>,
}

impl StyleMap {
    /// All promoted sides, and then by how they had played, where there are enough for a margin.
    /// `below` has the seasons of the divisions that they came from.
    pub fn promoted(&self, tiers: &Tiers, below: &[Placed]) -> Vec<Promoted> {
        let full = below.iter().filter(|placed| !placed.provisional);
        let dominant: HashMap<(usize, u16), bool> = full
            .map(|placed| {
                ((placed.row.club, placed.row.season.start + 1), Level::of(&placed.scores) == Level::Dominant)
            })
            .collect();
        let all: Vec<&Placed> = self.fitted().filter(|placed| tiers.was_promoted(&placed.row)).collect();
        let kind = |were_dominant: Option<bool>| {
            let is_of_kind = |placed: &&&Placed| {
                were_dominant.is_none()
                    || dominant.get(&(placed.row.club, placed.row.season.start)).copied() == were_dominant
            };
            let sides: Vec<&Placed> = all.iter().filter(is_of_kind).copied().collect();
            let mean = |of: &dyn Fn(&Placed) -> f64| {
                let row = |placed: &&Placed| Observation {
                    cluster: placed.row.club,
                    y: of(placed),
                    ..Observation::default()
                };
                Estimate::mean(&sides.iter().map(row).collect::<Vec<_>>())
            };
            let fates: Vec<bool> = sides.iter().filter_map(|placed| tiers.stayed_up(&placed.row)).collect();
            Some(Promoted {
                were_dominant,
                sides: sides.len(),
                points_per_game: mean(&Placed::points_per_game)?,
                dominance: mean(&|placed| placed.score(Measure::Dominance))?,
                with_next_season: fates.len(),
                stayed_up: Estimate::share(fates.iter().filter(|&&stayed| stayed).count(), fates.len()),
            })
        };
        [None, Some(true), Some(false)].into_iter().filter_map(kind).collect()
    }
}
