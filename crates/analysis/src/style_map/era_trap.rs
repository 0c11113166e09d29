//! Whether the groups depend on when the seasons were played.

use model::{COUNTED, Measure, Scores, Season};

use super::{Placed, StyleMap, fit_groups, recounts::RECOUNTED};
use crate::engine::{
    Grouping, Scaler, Search, matrix,
    quality::adjusted_rand,
    rows,
    stats::{least, mean},
};

/// Full seasons in groups: the map's own, or those of another fit.
pub struct Sorting<'a> {
    pub seasons: Vec<&'a Placed>,
    /// What each season was grouped on.
    pub scores: Vec<Scores>,
    pub labels: Vec<usize>,
    pub centres: Vec<Scores>,
}

impl Sorting<'_> {
    pub fn members(&self, group: usize) -> impl Iterator<Item = &Placed> {
        self.seasons
            .iter()
            .zip(&self.labels)
            .filter(move |(_, label)| **label == group)
            .map(|(placed, _)| *placed)
    }

    /// Adjusted Rand index against the groups that the same seasons have on the whole map.
    pub fn agreement(&self) -> f64 {
        adjusted_rand(&self.labels, &self.seasons.iter().map(|placed| placed.group).collect::<Vec<_>>())
    }

    /// The least and the greatest of the groups' shares of seasons from `from` on.
    pub fn range_of_later_shares(&self, from: Season) -> (f64, f64) {
        let shares = (0..self.centres.len()).map(|group| later_share(self.members(group), from));
        shares.fold((1.0, 0.0), |(low, high), share| (share.min(low), share.max(high)))
    }
}

fn is_later(placed: &Placed, from: Season) -> bool {
    placed.row.season.start >= from.start
}

pub fn later_share<'a>(seasons: impl Iterator<Item = &'a Placed>, from: Season) -> f64 {
    mean(seasons.map(|placed| f64::from(is_later(placed, from))))
}

impl StyleMap {
    /// The seasons with fitted rows, oldest first.
    pub fn years(&self) -> Vec<Season> {
        let mut years: Vec<Season> = self.fitted().map(|placed| placed.row.season).collect();
        years.sort();
        years.dedup_by_key(|season| season.start);
        years
    }

    /// A measure's average per game over one season's fitted clubs.
    pub fn average_in(&self, season: Season, measure: Measure) -> f64 {
        let clubs = self.fitted().filter(|placed| placed.row.season.start == season.start);
        mean(clubs.map(|placed| placed.per_game(measure)))
    }

    /// The same over the seasons before `from`, and over the rest.
    pub fn averages_around(&self, from: Season, measure: Measure) -> [f64; 2] {
        let era = |later| self.fitted().filter(move |placed| is_later(placed, from) == later);
        [false, true].map(|later| mean(era(later).map(|placed| placed.per_game(measure))))
    }

    /// The fitted rows, standardised against all seasons together.
    fn pooled_scores(&self) -> Vec<Scores> {
        let per_game = matrix(COUNTED, self.fitted().map(|placed| placed.row.moments.per_game()));
        rows(&Scaler::standard(&per_game).apply(&per_game))
            .map(|row| std::array::from_fn(|n| row[n]))
            .collect()
    }

    /// The measure, and the season from which it differs most from before.
    pub fn sharpest_break(&self) -> Option<(Measure, Season)> {
        let (scores, years) = (self.pooled_scores(), self.years());
        let candidates: Vec<(Measure, Season)> =
            years.iter().skip(1).flat_map(|&from| RECOUNTED.map(|measure| (measure, from))).collect();
        let within_eras = |&(measure, from): &(Measure, Season)| {
            let eras = self.fitted().map(|placed| usize::from(is_later(placed, from)));
            Grouping::from_labels(
                &matrix(1, scores.iter().map(|row| [measure.score(row)])),
                eras.collect(),
                2,
            )
            .spread
        };
        candidates.get(least(candidates.iter().map(within_eras))).copied()
    }

    pub fn sorting(&self) -> Sorting<'_> {
        let (scores, labels) = self.fitted().map(|placed| (placed.scores, placed.group)).unzip();
        Sorting { seasons: self.fitted().collect(), scores, labels, centres: self.centres.clone() }
    }

    fn refit<'a>(
        &self,
        seasons: Vec<&'a Placed>,
        scores: Vec<Scores>,
        search: Search,
    ) -> Option<Sorting<'a>> {
        let (grouping, centres) = fit_groups(&self.lens, &scores, self.centres.len(), search).ok()?;
        Some(Sorting { seasons, scores, labels: grouping.labels, centres })
    }

    /// The era trap: groups from scores that ignore which season they are from.
    pub fn pooled(&self, search: Search) -> Option<Sorting<'_>> {
        self.refit(self.fitted().collect(), self.pooled_scores(), search)
    }

    /// The earlier and later halves of the seasons, fitted apart.
    pub fn halves(&self, search: Search) -> Option<[Sorting<'_>; 2]> {
        let years = self.years();
        let middle = *years.get(years.len() / 2)?;
        let half = |later: bool| {
            let seasons = self.fitted().filter(|placed| is_later(placed, middle) == later);
            self.refit(seasons.clone().collect(), seasons.map(|placed| placed.scores).collect(), search)
        };
        let (earlier, later) = rayon::join(|| half(false), || half(true));
        Some([earlier?, later?])
    }
}
