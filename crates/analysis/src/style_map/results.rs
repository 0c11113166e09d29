//! Points against play: how far a season was from its league's line through dominance, and what came next.

use std::collections::BTreeMap;

use model::Measure::Dominance;

use super::{Placed, Pool, StyleMap};
use crate::engine::{
    estimate::{Estimate, Observation},
    stats::{dot_product, least_squares, mean, root_mean_square},
};

/// Seasons of every length are put on the scale of this many matches, so that leagues can be taken together.
pub const MATCHES_IN_A_SEASON: f64 = 38.0;
/// Points over play are banded between these.
const BAND_EDGES: [f64; 6] = [f64::NEG_INFINITY, -10.0, -5.0, 5.0, 10.0, f64::INFINITY];
/// The forecast is fitted on seasons that start before this year, and tried on the rest.
pub const TRIAL_FROM: u16 = 2016;
/// Pairs of seasons that it takes to fit or to try a forecast.
const FEWEST_PAIRS: usize = 50;

/// The points a game that each level of dominance usually brings, in one league and season.
#[derive(Clone, Copy, Debug)]
pub struct PointsLine {
    pub average: f64,
    /// The same in all of a league's seasons.
    pub slope: f64,
}

impl PointsLine {
    pub fn at(&self, dominance: f64) -> f64 {
        self.average + self.slope * dominance
    }
}

fn above_average(placed: &Placed, pools: &[Pool]) -> f64 {
    placed.points_per_game() - pools[placed.pool].points.average
}

fn slope<'a>(seasons: impl Iterator<Item = &'a Placed>, pools: &[Pool]) -> f64 {
    least_squares(seasons.map(|placed| ([placed.score(Dominance)], above_average(placed, pools))))[0]
}

/// Gives each pool its league's slope, and each season its points over play. A slope comes from the full
/// seasons, or from all of them while none is full.
pub(super) fn draw_lines(pools: &mut [Pool], seasons: &mut [Placed]) {
    for league in seasons.chunk_by_mut(|a, b| a.row.league == b.row.league) {
        let any_full = league.iter().any(|placed| !placed.provisional);
        let slope = slope(league.iter().filter(|placed| !placed.provisional || !any_full), pools);
        for placed in league {
            let line = &mut pools[placed.pool].points;
            line.slope = slope;
            let per_game = placed.points_per_game() - line.at(placed.score(Dominance));
            placed.points_over_play = per_game * f64::from(placed.row.record.played());
        }
    }
}

/// A club's season and its next in the same league. Points are above the league's average, over 38 matches.
#[derive(Clone, Copy)]
struct Pair {
    club: usize,
    dominance: f64,
    points: f64,
    over_play: f64,
    next_points: f64,
}

/// What came next for the sides in one range of points over play.
pub struct Band {
    /// Above the first, and up to the second.
    pub over_play: [f64; 2],
    pub seasons: usize,
    pub change: Estimate,
    pub share_that_fell: f64,
    pub share_that_rose: f64,
    /// The change of any side on the same points, however it played.
    pub usual_change: f64,
    /// The change less that.
    pub beyond_usual: Estimate,
}

/// Forecasts of next season's points that were fitted on earlier seasons, and tried on later ones.
pub struct Trial {
    pub seasons: usize,
    /// The root mean square of the misses.
    pub error_of_points_alone: f64,
    pub error_with_dominance: f64,
    pub bands: Vec<Band>,
}

/// Next season's points from `terms`, by least squares on `pairs`.
fn forecast<const N: usize>(pairs: &[Pair], terms: fn(&Pair) -> [f64; N]) -> impl Fn(&Pair) -> f64 + use<N> {
    let weights = least_squares(pairs.iter().map(|pair| (terms(pair), pair.next_points)));
    move |pair| dot_product(&weights, &terms(pair))
}

fn from_points_alone(pairs: &[Pair]) -> impl Fn(&Pair) -> f64 + use<> {
    forecast(pairs, |pair| [1.0, pair.points])
}

/// The bands that have enough clubs for a margin, the lowest first.
fn bands(pairs: &[Pair], usual: &dyn Fn(&Pair) -> f64) -> Vec<Band> {
    let band = |&[low, high]: &[f64; 2]| {
        let own: Vec<&Pair> =
            pairs.iter().filter(|pair| low < pair.over_play && pair.over_play <= high).collect();
        let estimate = |of: &dyn Fn(&Pair) -> f64| {
            let row =
                |pair: &&Pair| Observation { cluster: pair.club, y: of(pair), ..Observation::default() };
            Estimate::mean(&own.iter().map(row).collect::<Vec<_>>())
        };
        Some(Band {
            over_play: [low, high],
            seasons: own.len(),
            change: estimate(&|pair| pair.next_points - pair.points)?,
            share_that_fell: mean(own.iter().map(|pair| f64::from(pair.next_points < pair.points))),
            share_that_rose: mean(own.iter().map(|pair| f64::from(pair.next_points > pair.points))),
            usual_change: mean(own.iter().map(|pair| usual(pair) - pair.points)),
            beyond_usual: estimate(&|pair| pair.next_points - usual(pair))?,
        })
    };
    BAND_EDGES.array_windows().filter_map(band).collect()
}

impl StyleMap {
    fn pair(&self, [season, next]: [&Placed; 2], slope: f64) -> Pair {
        let [points, next_points] =
            [season, next].map(|placed| MATCHES_IN_A_SEASON * above_average(placed, &self.pools));
        let dominance = season.score(Dominance);
        let over_play = points - MATCHES_IN_A_SEASON * slope * dominance;
        Pair { club: season.row.club, dominance, points, over_play, next_points }
    }

    pub fn what_came_next(&self) -> Vec<Band> {
        let pair = |seasons: [&Placed; 2]| self.pair(seasons, self.pools[seasons[0].pool].points.slope);
        let pairs: Vec<Pair> = self.back_to_back().into_iter().map(pair).collect();
        bands(&pairs, &from_points_alone(&pairs))
    }

    /// The lines are drawn again from the earlier seasons alone. A league with none takes the others' mean slope.
    pub fn trial(&self) -> Option<Trial> {
        let is_earlier = |placed: &&Placed| placed.row.season.start < TRIAL_FROM;
        let earlier: Vec<&Placed> = self.fitted().filter(is_earlier).collect();
        let of_league =
            |seasons: &[&Placed]| (seasons[0].row.league, slope(seasons.iter().copied(), &self.pools));
        let slopes: BTreeMap<usize, f64> =
            earlier.chunk_by(|a, b| a.row.league == b.row.league).map(of_league).collect();
        let (usual_slope, mut fitted, mut tried) = (mean(slopes.values().copied()), Vec::new(), Vec::new());
        for seasons in self.back_to_back() {
            let pair = self.pair(seasons, *slopes.get(&seasons[0].row.league).unwrap_or(&usual_slope));
            if is_earlier(&seasons[0]) { fitted.push(pair) } else { tried.push(pair) }
        }
        if fitted.len().min(tried.len()) < FEWEST_PAIRS {
            return None;
        }
        let error = |forecast: &dyn Fn(&Pair) -> f64| {
            root_mean_square(tried.iter().map(|pair| pair.next_points - forecast(pair)))
        };
        let usual = from_points_alone(&fitted);
        Some(Trial {
            seasons: tried.len(),
            error_of_points_alone: error(&usual),
            error_with_dominance: error(&forecast(&fitted, |pair| [1.0, pair.points, pair.dominance])),
            bands: bands(&tried, &usual),
        })
    }
}
