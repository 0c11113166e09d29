//! Whether fouling pays, and which clubs play alike.

use std::{collections::BTreeMap, ops::RangeInclusive};

use model::{
    Measure::{Dominance, Physical},
    Scores,
};

use super::{
    Placed, StyleMap,
    character::{Level, Temper},
};
use crate::engine::{
    Tree,
    estimate::{Estimate, Observation},
    stats::mean,
};

/// Full seasons that give a club a style of its own.
pub const SEASONS_FOR_A_STYLE: usize = 5;

/// The seasons that count as a club's recent ones, and how many of those years another club must have.
pub const RECENT_SEASONS: u16 = 5;
pub const RECENT_SEASONS_FOR_A_STYLE: usize = 3;
/// A correlation with a wider margin than this cannot show that there is no link.
const WIDEST_MARGIN: f64 = 0.35;

/// Whether physical play goes with points. Each season is judged by its own scores, not by its group,
/// so nothing here depends on the number of groups.
pub struct StuckIn {
    /// Among outshot seasons, the clean ones' points a game less the physical ones'.
    pub clean_less_physical: Option<Estimate>,
    /// The points a game of those two kinds.
    pub clean_and_physical: [f64; 2],
    pub overall: Option<Estimate>,
    pub among_outshot: Option<Estimate>,
    pub dominance_fixed: Option<Estimate>,
    pub dominance_and_points: Option<Estimate>,
}

impl StuckIn {
    pub fn of<'a>(seasons: impl Iterator<Item = &'a Placed> + Clone) -> Self {
        let observe = |x: &dyn Fn(&Placed) -> Option<f64>| -> Vec<Observation> {
            let row = |placed: &Placed| {
                let (y, held) = (placed.points_per_game(), placed.score(Dominance));
                Some(Observation { cluster: placed.row.club, x: x(placed)?, y, held })
            };
            seasons.clone().filter_map(row).collect()
        };
        let is_outshot = |placed: &Placed| Level::of(&placed.scores) == Level::Outshot;
        let physical = observe(&|placed| Some(placed.score(Physical)));
        let outshot = observe(&|placed| is_outshot(placed).then(|| placed.score(Physical)));
        let by_temper = observe(&|placed| {
            let temper = Temper::of(&placed.scores);
            (is_outshot(placed) && temper != Temper::Even).then(|| (temper == Temper::Clean).into())
        });
        let points = |x: f64| mean(by_temper.iter().filter(|row| row.x == x).map(|row| row.y));
        Self {
            clean_less_physical: Estimate::difference(&by_temper),
            clean_and_physical: [points(1.0), points(0.0)],
            overall: Estimate::correlation(&physical),
            among_outshot: Estimate::correlation(&outshot),
            dominance_fixed: Estimate::partial_correlation(&physical),
            dominance_and_points: Estimate::correlation(&observe(&|placed| Some(placed.score(Dominance)))),
        }
    }

    /// The link among outshot sides, if there are enough of them to show that it is there or that it is not.
    pub fn conclusive(&self) -> Option<Estimate> {
        self.among_outshot.filter(|link| link.is_beyond_luck() || link.margin() <= WIDEST_MARGIN)
    }
}

/// Another club, by the distance between average styles.
#[derive(Clone, Copy)]
pub struct Alike {
    pub club: usize,
    /// That of its latest season among them.
    pub league: usize,
    pub seasons: usize,
    pub distance: f64,
}

fn average_scores<'a>(seasons: impl Iterator<Item = &'a Placed> + Clone) -> Scores {
    std::array::from_fn(|stat| mean(seasons.clone().map(|placed| placed.scores[stat])))
}

impl StyleMap {
    /// The clubs with a style of their own over some `years`, the nearest to the average of `seasons` first.
    /// Provisional seasons count only where there are no others.
    pub fn most_alike(
        &self,
        seasons: &[&Placed],
        years: Option<&RangeInclusive<u16>>,
        ignore_strength: bool,
    ) -> Vec<Alike> {
        let is_in_years =
            |placed: &&Placed| years.is_none_or(|years| years.contains(&placed.row.season.start));
        let slopes = ignore_strength.then(|| self.slopes());
        let style = |seasons: &[&Placed]| {
            let scores = average_scores(seasons.iter().copied());
            slopes.map_or(scores, |slopes| slopes.take_out(&scores))
        };
        let mut own: Vec<&Placed> = seasons.iter().copied().filter(is_in_years).collect();
        let any_full = own.iter().any(|placed| !placed.provisional);
        own.retain(|placed| !placed.provisional || !any_full);
        let (own, fewest) =
            (style(&own), if years.is_some() { RECENT_SEASONS_FOR_A_STYLE } else { SEASONS_FOR_A_STYLE });
        let alike = |(club, mut seasons): (usize, Vec<&Placed>)| {
            seasons.retain(is_in_years);
            let league = seasons.iter().max_by_key(|placed| placed.row.season)?.row.league;
            let distance = self.lens.distance(&own, &style(&seasons));
            (seasons.len() >= fewest).then_some(Alike { club, league, seasons: seasons.len(), distance })
        };
        let mut clubs: Vec<Alike> = self.by_club(fewest).into_iter().filter_map(alike).collect();
        clubs.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        clubs
    }

    /// Each club's full seasons, for clubs with at least `fewest`.
    pub fn by_club(&self, fewest: usize) -> Vec<(usize, Vec<&Placed>)> {
        let mut clubs: BTreeMap<usize, Vec<&Placed>> = BTreeMap::new();
        self.fitted().for_each(|placed| clubs.entry(placed.row.club).or_default().push(placed));
        clubs.into_iter().filter(|(_, seasons)| seasons.len() >= fewest).collect()
    }

    /// The clubs with a style of their own, and the tree of their average scores. Where there are
    /// too many for a tree, it takes those with the most seasons.
    pub fn family_tree(&self) -> (Vec<usize>, Tree) {
        let mut clubs = self.by_club(SEASONS_FOR_A_STYLE);
        if clubs.len() > Tree::MOST_LEAVES {
            clubs.sort_by_key(|(_, seasons)| std::cmp::Reverse(seasons.len()));
            clubs.truncate(Tree::MOST_LEAVES);
        }
        let styles =
            self.lens.table(clubs.iter().map(|(_, seasons)| average_scores(seasons.iter().copied())));
        (clubs.into_iter().map(|(club, _)| club).collect(), Tree::average(&styles))
    }
}
