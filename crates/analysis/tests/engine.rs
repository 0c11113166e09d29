use analysis::engine::{
    Effort, Grouping, Matrix, Progress, Search,
    estimate::{Estimate, Observation},
    kmeans, matrix,
    quality::adjusted_rand,
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn fit(points: &Matrix, k: usize) -> Option<Grouping> {
    kmeans(points, k, Search { seed: 0, effort: Effort::Exhaustive, progress: &Progress::default() }).ok()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn two_groups_are_as_tight_as_trying_every_split(rows in prop::collection::vec([-9.0..9.0f64, -9.0..9.0], 3..10)) {
        let points = matrix(2, &rows);
        let splits = (1..(1 << rows.len()) - 1).map(|split: usize| (0..rows.len()).map(|n| split >> n & 1).collect());
        let tightest = splits.map(|labels| Grouping::from_labels(&points, labels, 2).spread).fold(f64::MAX, f64::min);
        prop_assert!((fit(&points, 2).unwrap().spread - tightest).abs() < 1e-9);
    }

    #[test]
    fn a_step_of_the_walk_moves_each_centre_to_the_mean_of_its_nearest_rows(rows in prop::collection::vec([-9.0..9.0f64, -9.0..9.0], 4..40), start in 0..99u64) {
        let points = matrix(2, &rows);
        let step = analysis::style_map::walk::walk(&points, 3, start, 2);
        for (row, &label) in rows.iter().zip(&step.state.labels) {
            let distances = analysis::engine::rows(&step.before).map(|centre| analysis::engine::squared_distance(row, centre));
            prop_assert_eq!(label, analysis::engine::stats::least(distances));
        }
        let means = Grouping::from_labels(&points, step.state.labels.clone(), 3).centres;
        prop_assert!((means - &step.state.centres).iter().all(|gap| gap.abs() < 1e-9));
    }

    #[test]
    fn repeating_each_clubs_seasons_does_not_narrow_a_margin(pairs in prop::collection::vec([-3.0..3.0f64, -3.0..3.0], 6..30), copies in 2..9usize) {
        let rows: Vec<Observation> = pairs.iter().enumerate().map(|(cluster, &[x, y])| Observation { cluster, x, y, held: 0.0 }).collect();
        let [once, often] = [1, copies].map(|times| Estimate::correlation(&rows.repeat(times)).unwrap());
        prop_assert!((once.value - often.value).abs() < 1e-9 && (once.margin() - often.margin()).abs() < 1e-9);
        prop_assert!(-1.0 <= once.low && once.low < once.value && once.value < once.high && once.high <= 1.0);
    }

    #[test]
    fn row_order_and_threads_change_nothing_and_no_group_is_empty(rows in prop::collection::vec([0..5u8, 0..5], 1..60), k in 1..7usize) {
        let points = |reversed: bool| {
            let mut rows: Vec<[f64; 2]> = rows.iter().map(|row| row.map(f64::from)).collect();
            if reversed { rows.reverse() }
            matrix(2, rows)
        };
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let (forwards, backwards) = (fit(&points(false), k), one_thread.install(|| fit(&points(true), k)));
        prop_assert_eq!(forwards.is_some(), rows.iter().collect::<std::collections::BTreeSet<_>>().len() >= k);
        if let Some((forwards, backwards)) = forwards.zip(backwards) {
            prop_assert!(!forwards.sizes().contains(&0));
            prop_assert_eq!(forwards.centres, backwards.centres);
        }
    }
}

#[test]
fn adjusted_rand_has_its_textbook_values() {
    assert!((adjusted_rand(&[0, 0, 1, 1], &[0, 0, 1, 2]) - 4.0 / 7.0).abs() < 1e-12);
    assert!((adjusted_rand(&[0, 0, 1, 1], &[0, 1, 0, 1]) + 0.5).abs() < 1e-12);
    assert_eq!(adjusted_rand(&[0, 0, 1, 1], &[1, 1, 0, 0]), 1.0);
}

/// Rows of 50 numbers about eight centres, with each row's centre.
fn planted(rows: usize, random: &mut Xoshiro256PlusPlus) -> (Matrix, Vec<usize>) {
    let centres = Matrix::from_shape_simple_fn((8, 50), || random.sample(rand_distr::StandardNormal));
    let labels: Vec<usize> = (0..rows).map(|_| random.gen_range(0..8)).collect();
    let value = |(row, column): (usize, usize)| centres[(labels[row], column)] + random.gen_range(0.0..4.0);
    (Matrix::from_shape_fn((rows, 50), value), labels)
}

#[track_caller]
fn assert_recovered(points: &Matrix, labels: Vec<usize>, k: usize, seed: u64) {
    let found =
        kmeans(points, k, Search { seed, effort: Effort::Interactive, progress: &Progress::default() })
            .unwrap();
    let agreement = adjusted_rand(&found.labels, &labels);
    let planted = Grouping::from_labels(points, labels, k);
    assert!(
        agreement > 0.98 && found.spread <= planted.spread * (1.0 + 1e-9),
        "{} rows, seed {seed}: {agreement}",
        points.nrows()
    );
}

mod slow {
    use super::*;

    #[test]
    fn planted_groups_are_recovered_at_every_height_of_table() {
        for (rows, seed) in
            [1_000, 100_000, 1_000_000].into_iter().flat_map(|rows| (0..10).map(move |seed| (rows, seed)))
        {
            let (points, labels) = planted(rows, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
            assert_recovered(&points, labels, 8, seed);
        }
    }
}

#[test]
fn a_small_far_group_is_found_though_a_sample_would_miss_it() {
    for seed in 0..10 {
        let (mut points, mut labels) = planted(50_000, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        labels[..5].fill(8);
        points.iter_mut().take(5 * 50).for_each(|value| *value += 30.0);
        assert_recovered(&points, labels, 9, seed);
    }
}

#[test]
fn a_cancelled_search_gives_no_result() {
    let (points, _) = planted(100, &mut Xoshiro256PlusPlus::seed_from_u64(0));
    let progress = Progress::default();
    progress.cancel();
    let search = Search { seed: 0, effort: Effort::Exhaustive, progress: &progress };
    assert!(std::panic::catch_unwind(|| kmeans(&points, 8, search)).is_err());
}
