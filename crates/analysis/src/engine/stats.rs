//! Statistics of one or two lists.

use nalgebra::{DMatrix, DVector};

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The mean of each pair's value, by its weight. Values that are NaN count for nothing.
pub fn weighted_mean(weights_and_values: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let known = weights_and_values.into_iter().filter(|(_, value)| !value.is_nan());
    let (sum, total) =
        known.fold((0.0, 0.0), |(sum, total), (weight, value)| (sum + weight * value, total + weight));
    sum / total
}

pub fn root_mean_square(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(values.into_iter().map(|value| value * value)).sqrt()
}

pub fn dot_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The weights that best give each row's outcome from its terms. A term that says nothing gets none.
pub fn least_squares<const N: usize>(rows: impl IntoIterator<Item = ([f64; N], f64)>) -> [f64; N] {
    let (mut products, mut with_outcome) = (DMatrix::<f64>::zeros(N, N), DVector::<f64>::zeros(N));
    for (terms, outcome) in rows {
        for a in 0..N {
            with_outcome[a] += terms[a] * outcome;
            (0..N).for_each(|b| products[(a, b)] += terms[a] * terms[b]);
        }
    }
    let weights = products.pseudo_inverse(1e-9).expect("a tolerance that is not negative") * with_outcome;
    std::array::from_fn(|n| weights[n])
}

/// The place of the least value; the first, where several tie.
pub fn least(values: impl IntoIterator<Item = f64>) -> usize {
    values.into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}

/// The places of `values` from the greatest to the least.
pub fn ranked(values: impl IntoIterator<Item = f64>) -> Vec<usize> {
    let mut places: Vec<(usize, f64)> = values.into_iter().enumerate().collect();
    places.sort_by(|a, b| b.1.total_cmp(&a.1));
    places.into_iter().map(|(place, _)| place).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// The third term repeats the second and the fourth is zero, so the weights are not unique.
        #[test]
        fn least_squares_leaves_misses_that_no_term_explains(rows in prop::collection::vec((-3.0..3.0, -50.0..50.0), 1..40)) {
            let rows: Vec<([f64; 4], f64)> = rows.into_iter().map(|(x, outcome)| ([1.0, x, x, 0.0], outcome)).collect();
            let weights = least_squares(rows.iter().copied());
            for term in 0..4 {
                let left: f64 = rows.iter().map(|(terms, outcome)| terms[term] * (outcome - dot_product(&weights, terms))).sum();
                prop_assert!(left.abs() < 1e-4, "{left}");
            }
        }
    }
}
