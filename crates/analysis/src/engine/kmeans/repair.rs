//! Repairs the layout that random shakes find slowest: one real group cut in two, while two others
//! share a centre or a small, far one has none.

use super::partition::{Partition, Space};
use crate::engine::{Progress, squared_distance, stats::least};

/// Enough passes to show whether a new layout is tighter.
const TRIAL_PASSES: usize = 3;
/// The least fall in the unexplained share that is a new layout, and not a few points changing sides.
const WORTHWHILE: f64 = 1e-6;

pub fn repaired<'a>(space: &Space, mut partition: Partition<'a>, progress: &Progress) -> Partition<'a> {
    for _ in 0..partition.sizes().len() {
        progress.stop_if_cancelled();
        let mut trials = layouts(space, &partition)
            .into_iter()
            .map(|centres| partition.refined_from(&centres, TRIAL_PASSES));
        match trials.find(|trial| trial.unexplained() < partition.unexplained() - WORTHWHILE) {
            Some(better) => partition = better.settled_from(&better.centres()),
            None => break,
        }
    }
    partition
}

/// Centres in which the two groups that are cheapest to join are one, and the freed centre either
/// takes the farthest point or halves the loosest group.
fn layouts(space: &Space, partition: &Partition) -> Vec<Vec<f32>> {
    let (sizes, labels) = (partition.sizes(), partition.labels());
    let flat: Vec<f64> = partition.centres().into_iter().map(f64::from).collect();
    let mut centres: Vec<Vec<f64>> = flat.chunks_exact(space.points.ncols()).map(<[f64]>::to_vec).collect();
    let distances: Vec<f64> =
        (0..labels.len()).map(|n| squared_distance(space.point(n), &centres[labels[n]])).collect();

    let pairs: Vec<(usize, usize)> = (0..sizes.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let share = |a: usize, b: usize| sizes[b] / (sizes[a] + sizes[b]).max(1.0);
    let joining_cost =
        |&(a, b): &(usize, usize)| sizes[a] * share(a, b) * squared_distance(&centres[a], &centres[b]);
    let (joined, freed) = pairs[least(pairs.iter().map(joining_cost))];
    centres[joined] = towards(&centres[joined], &centres[freed], share(joined, freed));

    let mut spreads = vec![0.0; sizes.len()];
    labels.iter().zip(&distances).for_each(|(&label, distance)| spreads[label] += distance);
    (spreads[joined], spreads[freed]) = (0.0, 0.0);
    let loosest = least(spreads.iter().map(|spread| -spread));
    let farthest_of = |is_wanted: &dyn Fn(usize) -> bool| {
        space.point(least((0..labels.len()).map(|n| if is_wanted(labels[n]) { -distances[n] } else { 0.0 })))
    };

    let mut outlying = centres.clone();
    outlying[freed] = farthest_of(&|_| true).to_vec();
    // Two centres a short step either side of the old one cut its group through the middle.
    let (edge, middle) = (farthest_of(&|group| group == loosest), centres[loosest].clone());
    (centres[loosest], centres[freed]) = (towards(&middle, edge, -0.1), towards(&middle, edge, 0.1));
    [outlying, centres].map(|layout| layout.concat().into_iter().map(|value| value as f32).collect()).into()
}

fn towards(from: &[f64], to: &[f64], share: f64) -> Vec<f64> {
    from.iter().zip(to).map(|(from, to)| from + share * (to - from)).collect()
}
