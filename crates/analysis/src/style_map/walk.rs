//! Lloyd's loop, slowed down to show: assign, move, and again.

use rand::{SeedableRng, seq::index::sample};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::engine::{Grouping, Matrix, lloyd, pick_rows, row, rows, squared_distance, stats::ranked};

pub struct Step {
    /// The labels are empty at step 0.
    pub state: Grouping,
    /// The centres before a move.
    pub before: Matrix,
    /// Rows that changed group in the latest assignment.
    pub changed: usize,
    /// Where the walk has reached; less than was asked for if it settled first.
    pub number: usize,
    pub settled: bool,
}

/// Step 0 is `k` random rows as centres. Odd steps assign and even ones move.
pub fn walk(points: &Matrix, k: usize, start: u64, steps: usize) -> Step {
    let centres = pick_rows(points, sample(&mut Xoshiro256PlusPlus::seed_from_u64(start), points.nrows(), k));
    let state = Grouping { labels: Vec::new(), centres: centres.clone(), spread: f64::NAN };
    let mut step = Step { state, before: centres, changed: 0, number: 0, settled: false };
    while step.number < steps && !step.settled {
        step.number += 1;
        step.before = step.state.centres.clone();
        if step.number % 2 == 1 {
            let labels = lloyd::assign(&step.before, points);
            step.changed =
                (0..labels.len()).filter(|&n| step.state.labels.get(n) != Some(&labels[n])).count();
            (step.state.labels, step.settled) = (labels, step.changed == 0);
        } else {
            step.state.centres = lloyd::moved(&step.before, points);
        }
        let to_centre = |(point, &label)| squared_distance(point, row(&step.state.centres, label));
        step.state.spread = rows(points).zip(&step.state.labels).map(to_centre).sum();
    }
    step
}

/// For each of `centres`, one of `targets` of its own. The closest pairs are matched first.
pub fn match_centres(centres: &Matrix, targets: &Matrix) -> Vec<usize> {
    let k = centres.nrows();
    let nearness =
        rows(centres).flat_map(|centre| rows(targets).map(|target| -squared_distance(centre, target)));
    let mut matches = vec![None; k];
    for (centre, target) in ranked(nearness).into_iter().map(|pair| (pair / k, pair % k)) {
        if matches[centre].is_none() && !matches.contains(&Some(target)) {
            matches[centre] = Some(target);
        }
    }
    matches.into_iter().flatten().collect()
}
