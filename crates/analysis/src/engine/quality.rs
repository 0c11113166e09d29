//! How good a grouping is: its separation, and whether other samples give the same one.

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::{
    Effort, Grouping, Matrix, Progress, Search, kmeans, pick_rows, row, rows, sample_places,
    squared_distance, stats::mean,
};

/// Agreement between two groupings of the same rows: 1 if identical, about 0 by chance.
pub fn adjusted_rand(a: &[usize], b: &[usize]) -> f64 {
    let [a_groups, b_groups] = [a, b].map(|labels| labels.iter().max().map_or(0, |last| last + 1));
    let (mut both, mut a_sizes, mut b_sizes) =
        (vec![0.0; a_groups * b_groups], vec![0.0; a_groups], vec![0.0; b_groups]);
    for (&a, &b) in a.iter().zip(b) {
        both[a * b_groups + b] += 1.0;
        a_sizes[a] += 1.0;
        b_sizes[b] += 1.0;
    }
    let pairs = |sizes: &[f64]| sizes.iter().map(|size| size * (size - 1.0) / 2.0).sum::<f64>();
    let chance = pairs(&a_sizes) * pairs(&b_sizes) / pairs(&[a.len() as f64]);
    let most = (pairs(&a_sizes) + pairs(&b_sizes)) / 2.0;
    if most > chance { (pairs(&both) - chance) / (most - chance) } else { 1.0 }
}

/// How many rows' silhouettes are averaged: all of up to 10,000, and then as many as that work allows.
fn silhouette_rows(rows: usize) -> usize {
    (100_000_000 / rows.max(1)).max(500).min(rows)
}

/// The mean silhouette of each grouping, with each row measured against all the others. A group of
/// one scores 0, and a single group has none.
fn silhouettes(points: &Matrix, groupings: &[&Grouping], progress: &Progress) -> Vec<Option<f64>> {
    let sizes: Vec<Vec<usize>> = groupings.iter().map(|grouping| grouping.sizes()).collect();
    let of_point = |n: usize| -> Vec<f64> {
        progress.stop_if_cancelled();
        let point = row(points, n);
        let distances: Vec<f64> = rows(points).map(|other| squared_distance(point, other).sqrt()).collect();
        let score = |(grouping, sizes): (&&Grouping, &Vec<usize>)| {
            let (own, mut sums) = (grouping.labels[n], vec![0.0; sizes.len()]);
            distances.iter().zip(&grouping.labels).for_each(|(distance, &label)| sums[label] += distance);
            let within = sums[own] / (sizes[own] - 1) as f64;
            let others =
                (0..sizes.len()).filter(|&group| group != own).map(|group| sums[group] / sizes[group] as f64);
            let nearest = others.fold(f64::INFINITY, f64::min);
            if sizes[own] > 1 && within.max(nearest) > 0.0 {
                (nearest - within) / within.max(nearest)
            } else {
                0.0
            }
        };
        groupings.iter().zip(&sizes).map(score).collect()
    };
    let measured = sample_places(points.nrows(), silhouette_rows(points.nrows()));
    let scores: Vec<Vec<f64>> = measured.into_par_iter().map(of_point).collect();
    (0..groupings.len())
        .map(|n| (sizes[n].len() > 1).then(|| mean(scores.iter().map(|point| point[n]))))
        .collect()
}

/// The mean agreement with `grouping` of groups fitted on rows drawn with replacement.
pub fn bootstrap_agreement(
    points: &Matrix,
    grouping: &Grouping,
    resamples: usize,
    search: Search,
) -> Option<f64> {
    search.progress.plan(resamples);
    let agreement = |resample: usize| {
        search.progress.advance(1);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(search.seed ^ ((resample as u64 + 1) << 32));
        let drawn = pick_rows(points, (0..points.nrows()).map(|_| random.gen_range(0..points.nrows())));
        let quick = Search { seed: random.r#gen(), effort: Effort::Quick, progress: &Default::default() };
        // A draw with fewer different rows than groups cannot be fitted, and is passed over.
        let refit = kmeans(&drawn, grouping.centres.nrows(), quick).ok()?;
        Some(adjusted_rand(&grouping.labels, &refit.place(points)))
    };
    let agreements: Vec<f64> = (0..resamples).into_par_iter().filter_map(agreement).collect();
    (!agreements.is_empty()).then(|| mean(agreements))
}

/// The evidence for one number of groups.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub groups: usize,
    pub spread: f64,
    pub silhouette: Option<f64>,
    /// How many rows the silhouette is from, where they are only a sample.
    pub silhouette_sample: Option<usize>,
    pub agreement: Option<f64>,
}

/// The evidence for each number of groups that the rows can bear.
pub fn by_groups(
    points: &Matrix,
    groups: RangeInclusive<usize>,
    resamples: usize,
    search: Search,
) -> Vec<Choice> {
    let fits: Vec<Grouping> = groups.into_par_iter().filter_map(|k| kmeans(points, k, search).ok()).collect();
    let silhouettes = silhouettes(points, &fits.iter().collect::<Vec<_>>(), search.progress);
    let choice = |(fit, silhouette): (&Grouping, Option<f64>)| Choice {
        groups: fit.centres.nrows(),
        spread: fit.spread,
        silhouette,
        silhouette_sample: Some(silhouette_rows(points.nrows())).filter(|&rows| rows < points.nrows()),
        agreement: silhouette.and_then(|_| bootstrap_agreement(points, fit, resamples, search)),
    };
    fits.par_iter().zip(silhouettes).map(choice).collect()
}
