//! Looks for the tightest grouping. Chains start apart and shake their centres until nothing better
//! turns up; the search ends when enough of them have arrived at the same best grouping. A tall
//! table is searched on a sample, and the best grouping is then finished on all its rows.

use rand::{Rng, SeedableRng, seq::index::sample};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::{
    Effort, Search,
    lloyd::{self, Limits},
    partition::{Partition, Space},
    repair::repaired,
};
use crate::engine::{Matrix, pick_rows, sample_places, stats::least};

/// Groupings whose unexplained shares differ by less than this are the same one.
const SAME: f64 = 1e-10;

struct Plan {
    effort: Effort,
    /// The same whatever the number of threads, so that results are too.
    chains_a_round: usize,
    rounds: usize,
    /// Shakes in a row without gain that end a chain.
    patience: usize,
    /// The most shakes in one chain.
    shakes: usize,
    /// Chains that must reach the best grouping.
    agreeing_chains: usize,
}

impl Plan {
    fn new(effort: Effort, k: usize, (rows, features): (usize, usize)) -> Self {
        // Budgets count the distances of one pass for each shake, not time, so that results repeat.
        let work = rows * features * k;
        let within = |budget: usize, patience: usize, agreeing_chains: usize, most_rounds: usize| {
            let affordable = (budget / work).max(8);
            let shakes = (affordable / 2).min(8 * patience);
            Self {
                effort,
                chains_a_round: 2,
                rounds: (affordable / (4 * patience)).clamp(1, most_rounds),
                patience,
                shakes,
                agreeing_chains,
            }
        };
        match effort {
            Effort::Quick => {
                Self { effort, chains_a_round: 1, rounds: 1, patience: k, shakes: 2 * k, agreeing_chains: 1 }
            }
            Effort::Interactive => within(150_000_000, 6 * k, 3, 4),
            // Among few rows many layouts are nearly as tight; among thousands, chains seldom disagree.
            Effort::Exhaustive => {
                let patience = (2 * k * k * 12_000 / rows).clamp(2 * k, 2 * k * k);
                within(4_000_000_000, patience, (12_000 / rows).clamp(2, 8), 32)
            }
        }
    }
}

pub fn tightest(points: Matrix, k: usize, search: Search) -> Vec<usize> {
    let space = Space::new(points);
    let (rows, sampled) = (space.points.nrows(), sample_size(search.effort, k));
    let best = if rows > 2 * sampled {
        let sample = space.subset(sample_places(rows, sampled));
        Partition::new(&space, k).settled_from(&best_of_chains(&sample, k, search).centres())
    } else {
        best_of_chains(&space, k, search)
    };
    match search.effort {
        Effort::Quick => best.labels(),
        _ => repaired(&space, best, search.progress).labels(),
    }
}

/// Rows enough to show the layout, and few enough to leave the budget a real search.
fn sample_size(effort: Effort, k: usize) -> usize {
    match effort {
        Effort::Interactive => (100 * k).max(2_000),
        Effort::Quick | Effort::Exhaustive => 10_000,
    }
}

fn best_of_chains<'a>(space: &'a Space, k: usize, search: Search) -> Partition<'a> {
    let plan = Plan::new(search.effort, k, space.points.dim());
    search.progress.plan(plan.chains_a_round * plan.shakes);
    let mut ends: Vec<Partition> = Vec::new();
    let best = |ends: &[Partition]| least(ends.iter().map(Partition::unexplained));
    for round in 0..plan.rounds {
        let run = |n: usize| {
            let chain_number = (round * plan.chains_a_round + n) as u64;
            let mut random = Xoshiro256PlusPlus::seed_from_u64(
                search.seed.wrapping_mul(1_000_003).wrapping_add(chain_number),
            );
            chain(space, k, &plan, &mut random, &|steps| {
                search.progress.advance(if round == 0 { steps } else { 0 })
            })
        };
        ends.par_extend((0..plan.chains_a_round).into_par_iter().map(run));
        let tightest = ends[best(&ends)].unexplained();
        if ends.iter().filter(|end| end.unexplained() < tightest + SAME).count() >= plan.agreeing_chains {
            break;
        }
    }
    ends.swap_remove(best(&ends))
}

fn chain<'a>(
    space: &'a Space,
    k: usize,
    plan: &Plan,
    random: &mut Xoshiro256PlusPlus,
    advance: &dyn Fn(usize),
) -> Partition<'a> {
    let mut best = Partition::new(space, k).settled_from(&start(space, k, plan.effort, random));
    let (mut shakes, mut in_vain) = (0, 0);
    while shakes < plan.shakes && in_vain < plan.patience {
        let candidate = best.settled_from(&shaken(space, &best, shakes, random));
        (shakes, in_vain) = (shakes + 1, in_vain + 1);
        if candidate.unexplained() < best.unexplained() - SAME {
            (best, in_vain) = (candidate, 0);
        }
        advance(1);
    }
    advance(plan.shakes - shakes);
    best
}

/// Centres from linfa, fitted on every row, or on a sample past some thousands. The refinement that follows
/// makes the last small moves sooner than further steps would. A resample is one of hundreds that are
/// averaged, so it starts from two steps on a few rows.
fn start(space: &Space, k: usize, effort: Effort, random: &mut Xoshiro256PlusPlus) -> Vec<f32> {
    let (most_rows, limits) = match effort {
        Effort::Quick => (25 * k, Limits { steps: 2, tolerance: 1e-4 }),
        Effort::Interactive | Effort::Exhaustive => (2_000, Limits { steps: 100, tolerance: 0.05 }),
    };
    let count = space.points.nrows();
    let rows = pick_rows(&space.points, sample(random, count, count.min(most_rows)));
    lloyd::fit(&rows, k, limits, random.r#gen()).iter().map(|&value| value as f32).collect()
}

/// The centres with one moved to a random point, which finds other layouts, or with all nudged,
/// which finds other boundaries within this layout.
fn shaken(space: &Space, partition: &Partition, turn: usize, random: &mut Xoshiro256PlusPlus) -> Vec<f32> {
    let (count, features) = space.points.dim();
    let mut centres = partition.centres();
    if turn.is_multiple_of(2) {
        let moved = random.gen_range(0..centres.len() / features);
        let point = space.point(random.gen_range(0..count));
        centres[moved * features..].iter_mut().zip(point).for_each(|(centre, &value)| *centre = value as f32);
    } else {
        let reach = (partition.unexplained().max(0.0) / features as f64).sqrt() as f32
            * 1.2
            * (-random.gen_range(0.0..2.5f32)).exp();
        centres.iter_mut().for_each(|centre| *centre += reach * random.gen_range(-1.0..1.0));
    }
    centres
}
