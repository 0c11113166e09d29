//! The dots nearest to one of a map's, over all its features.

use model::{Atlas, EraOfPoint, Feature, Point, Strength, View, settings::NeighbourSettings};

use crate::levels::ERRORS_IN_A_TIE;

/// How many a map shows.
pub const SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub point: usize,
    pub distance: f32,
}

/// How two dots of a map are compared: on their scores, or on what dominance leaves of them.
#[derive(Clone, Copy)]
pub struct Metric<'a> {
    atlas: &'a Atlas,
    strength: Option<&'a Strength>,
}

impl<'a> Metric<'a> {
    pub fn new(atlas: &'a Atlas, filter: &NeighbourSettings) -> Self {
        Self { atlas, strength: atlas.strength.as_ref().filter(|_| filter.strength.ignore_strength) }
    }

    pub fn ignores_strength(self) -> bool {
        self.strength.is_some()
    }

    /// A dot's score for one feature, as it is compared.
    pub fn score(self, point: &Point, feature: usize) -> f32 {
        point.scores[feature] - self.strength.map_or(0.0, |strength| strength.slopes[feature] * point.at.0)
    }

    /// The weighted gap between two dots on each feature.
    pub fn gaps(self, a: &'a Point, b: &'a Point) -> impl Iterator<Item = f32> {
        let gap =
            move |(n, feature): (usize, &Feature)| (self.score(b, n) - self.score(a, n)) * feature.weight;
        self.atlas.features.iter().enumerate().map(gap)
    }

    fn distance(self, a: &'a Point, b: &'a Point) -> f32 {
        match a.player.as_ref().zip(b.player.as_ref()) {
            Some((a, b)) => a.distance(b),
            None => self.gaps(a, b).map(|gap| gap * gap).sum::<f32>().sqrt(),
        }
    }

    fn noise(self, point: &Point) -> f32 {
        if let Some(player) = &point.player {
            return player.noise;
        }
        let left = self.strength.map_or(1.0, |strength| strength.noise_left);
        point.uncertainty.as_ref().map_or(0.0, |luck| luck.noise * left)
    }
}

/// The `count` dots nearest to `of`, nearest first.
pub fn nearest(atlas: &Atlas, of: usize, filter: &NeighbourSettings, count: usize) -> Vec<Neighbour> {
    let metric = Metric::new(atlas, filter);
    nearest_by(atlas, of, &passing(atlas, of, filter), count, |a, b| metric.distance(a, b))
}

/// The same, among the dots whose places `is_offered` lets through.
pub fn nearest_among(
    atlas: &Atlas,
    of: usize,
    is_offered: &dyn Fn(usize) -> bool,
    count: usize,
) -> Vec<Neighbour> {
    let metric = Metric::new(atlas, &NeighbourSettings::default());
    nearest_by(atlas, of, is_offered, count, |a, b| metric.distance(a, b))
}

/// Those that a map shows for its pick, if it has one.
pub fn of_pick(atlas: &Atlas, view: &View) -> Vec<Neighbour> {
    view.pick.map_or(Vec::new(), |pick| nearest(atlas, pick, &view.neighbours, SHOWN))
}

/// Whether a dot may be offered as a neighbour of `of`.
fn passing<'a>(atlas: &'a Atlas, of: usize, filter: &'a NeighbourSettings) -> impl Fn(usize) -> bool + 'a {
    let from = &atlas.points[of];
    let allowed: Vec<bool> = atlas.pools.iter().map(|pool| filter.allows(pool)).collect();
    move |point| {
        let other = &atlas.points[point];
        let same_club = other.club.is_some() && other.club == from.club;
        let barred = (other.provisional && !filter.provisional) || (same_club && filter.other_clubs);
        // An era is made of its own seasons, so those would always be nearest.
        let is_in_era =
            |era: &EraOfPoint| atlas.season(other).is_some_and(|season| era.years.contains(&season.start));
        let overlaps = other.era.is_some() || (same_club && from.era.as_deref().is_some_and(is_in_era));
        !barred && !overlaps && allowed[other.pool as usize]
    }
}

fn nearest_by(
    atlas: &Atlas,
    of: usize,
    is_offered: &dyn Fn(usize) -> bool,
    count: usize,
    distance: impl Fn(&Point, &Point) -> f32,
) -> Vec<Neighbour> {
    let from = &atlas.points[of];
    let mut nearest: Vec<Neighbour> = Vec::new();
    for (point, other) in
        atlas.points.iter().enumerate().filter(|&(point, _)| point != of && is_offered(point))
    {
        let distance = distance(from, other);
        if nearest.len() < count || nearest.last().is_some_and(|last| distance < last.distance) {
            nearest
                .insert(nearest.partition_point(|n| n.distance <= distance), Neighbour { point, distance });
            nearest.truncate(count);
        }
    }
    nearest
}

/// How many of `nearest`, from the first, are no further from `of` than luck could explain.
///
/// Each distance is uncertain by its far end's noise. The noise of `of` moves both distances, and
/// cancels as far as they point the same way.
pub fn tied_with_first(metric: Metric, of: usize, nearest: &[Neighbour]) -> usize {
    let atlas = metric.atlas;
    let Some(first) = nearest.first() else { return 0 };
    let variance = |point: usize| metric.noise(&atlas.points[point]).powi(2);
    // The squared distance that a dot's noise adds, over all features.
    let scatter = |point: usize| atlas.compared() as f32 * variance(point);
    // A distance that is mostly noise varies only half as much as a score does.
    let own_variance = |near: &Neighbour| {
        variance(near.point) * (1.0 - 0.5 * scatter(near.point) / (near.distance * near.distance)).max(0.5)
    };
    let tied = |other: &&Neighbour| {
        let gap = other.distance - first.distance;
        let apart = metric.distance(&atlas.points[first.point], &atlas.points[other.point]);
        let beyond_noise = (apart * apart - gap * gap - scatter(first.point) - scatter(other.point)).max(0.0);
        // The squared distance between the two directions, by the law of cosines.
        let divergence = beyond_noise / (first.distance * other.distance).max(f32::MIN_POSITIVE);
        gap < ERRORS_IN_A_TIE * (divergence * variance(of) + own_variance(first) + own_variance(other)).sqrt()
    };
    1 + nearest[1..].iter().take_while(tied).count()
}

/// How many of a dot's nearest are, on average, among its closest on the map's usual axes.
/// It is exact on a league's map; on a larger one, it is from an even sample of dots.
#[cfg(feature = "fit")]
pub fn closest_overlap(atlas: &Atlas) -> f32 {
    use rayon::prelude::*;

    let affordable = (5_000_000 / (atlas.points.len() * atlas.compared()).max(1)).max(30);
    let full: Vec<usize> = (0..atlas.points.len()).filter(|&n| !atlas.points[n].provisional).collect();
    let sample: Vec<usize> = full.iter().copied().step_by(full.len().div_ceil(affordable).max(1)).collect();
    let on_chart = |a: &Point, b: &Point| (a.at.0 - b.at.0).powi(2) + (a.at.1 - b.at.1).powi(2);
    let any = NeighbourSettings::default();
    let shared = |&n: &usize| {
        let closest = nearest_by(atlas, n, &passing(atlas, n, &any), SHOWN, on_chart);
        let is_close = |near: &&Neighbour| closest.iter().any(|close| close.point == near.point);
        nearest(atlas, n, &any, SHOWN).iter().filter(is_close).count()
    };
    sample.par_iter().map(shared).sum::<usize>() as f32 / sample.len().max(1) as f32
}
