//! Why two players are alike, in the stats that a coach asks about.

use crate::{Atlas, Point, order_by, words};

/// From this percentile of his position, a player does much of something.
const MUCH: usize = 60;
/// This many percentiles apart, two players differ in it.
const APART: usize = 30;

impl Atlas {
    /// The features that a player is described by: the main ones, where the data has several.
    pub fn main_features(&self) -> Vec<usize> {
        let has_main = self.features.iter().filter(|feature| feature.is_main).count() >= 5;
        let is_shown = |&n: &usize| self.features[n].weight > 0.0 && (self.features[n].is_main || !has_main);
        (0..self.features.len()).filter(is_shown).collect()
    }

    /// "Both high in tackles won and recoveries; fewer key passes."
    pub fn reason(&self, player: &Point, other: &Point) -> String {
        let percentiles = |n: usize| {
            Some((
                n,
                [self.rank(player, n)?, self.rank_beside(player, other, n)?].map(|rank| rank.percentile()),
            ))
        };
        let known: Vec<(usize, [usize; 2])> =
            self.main_features().into_iter().filter_map(percentiles).collect();
        let lower = |place: usize| known[place].1[0].min(known[place].1[1]);
        // What is much for a defender may be little for anyone else, so being above every player's average counts too.
        let is_above_average = |n: usize| player.scores[n].min(other.scores[n]) > 0.0;
        let merit = |place: usize| lower(place) + 15 * usize::from(is_above_average(known[place].0));
        let mut shared = order_by(known.len(), &|a, b| merit(b).cmp(&merit(a)));
        shared.retain(|&place| lower(place) >= MUCH);
        shared.truncate(2);
        let names: Vec<&str> = shared.iter().map(|&place| &*self.features[known[place].0].name).collect();
        let alike = match names.is_empty() {
            true => "Alike overall, with no strength in common".to_owned(),
            false => format!("Both high in {}", words::list(&names, "and")),
        };
        let gap = |&(_, [own, theirs]): &(usize, [usize; 2])| own.abs_diff(theirs);
        let unshared =
            known.iter().enumerate().filter(|(place, _)| !shared.contains(place)).map(|(_, known)| known);
        match unshared.filter(|known| gap(known) >= APART).max_by_key(|known| gap(known)) {
            Some(&(n, [own, theirs])) => {
                let feature = &self.features[n];
                format!("{alike}; {} {}.", words::comparative(feature.counted, theirs > own), feature.name)
            }
            None => format!("{alike}."),
        }
    }
}
