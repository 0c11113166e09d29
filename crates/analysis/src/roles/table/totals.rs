//! Which columns are totals. A heading cannot settle it, since "Goals" may be per 90 and "Passing" a
//! rating. So the cells are asked too: a total grows in step with playing time, and nothing else does.

use model::{Holds, NumberTable, TableColumn, Trait};

use super::playing_time::PlayingTime;
use crate::engine::stats::mean;

/// The rows in order of playing time, in two halves.
struct Halves {
    rows: [Vec<usize>; 2],
    time: Vec<f64>,
}

impl Halves {
    fn of(table: &NumberTable, time: &PlayingTime) -> Self {
        let mut rows: Vec<usize> = (0..table.lines.len()).filter(|&row| time.in_matches(row) > 0.0).collect();
        let time: Vec<f64> = (0..table.lines.len()).map(|row| time.in_matches(row)).collect();
        rows.sort_by(|&a, &b| time[a].total_cmp(&time[b]));
        let more = rows.split_off(rows.len() / 2);
        Self { rows: [rows, more], time }
    }

    /// Whether a column grows with playing time, if its cells can tell.
    ///
    /// From one half to the other, the log of its mean gains 1 for each 1 of playing time's if it is a
    /// total, and 0 if it is not. A difference such as goals less xG grows in size only half as fast.
    fn grows(&self, cells: &[f64]) -> Option<bool> {
        let [fewer, more] = self.rows.each_ref().map(|rows| {
            let recorded = || rows.iter().filter(|&&row| !cells[row].is_nan());
            let size = mean(recorded().map(|&row| cells[row].abs()));
            let relative_variance = mean(recorded().map(|&row| (cells[row].abs() / size - 1.0).powi(2)));
            let error = relative_variance / (recorded().count() as f64 - 1.0);
            [size.ln(), mean(recorded().map(|&row| self.time[row])).ln(), error]
        });
        let [gain, time_gain] = [0, 1].map(|n| more[n] - fewer[n]);
        // The errors are themselves uncertain in a short table.
        let errors = 2.0 + 16.0 / cells.len() as f64;
        let (slope, margin) = (gain / time_gain, errors * (fewer[2] + more[2]).sqrt() / time_gain);
        let [as_rate, as_total] = if cells.iter().filter(|&&value| value < 0.0).count() * 5 > cells.len() {
            [-0.3, 0.5]
        } else {
            [0.0, 1.0]
        };
        let is_total = slope > f64::midpoint(as_rate, as_total);
        let is_clear = if is_total { slope - margin > as_rate } else { slope + margin < as_total };
        (is_clear && time_gain > 0.1).then_some(is_total)
    }
}

fn is_whole(column: &TableColumn<f64>) -> bool {
    column.cells.iter().all(|value| value.is_nan() || value.fract() == 0.0)
}

/// Whether someone with a few matches has more expected goals than anyone has in one.
fn is_many_matches_worth(table: &NumberTable, cells: &[f64], time: &PlayingTime) -> bool {
    let most_in_a_match = if table.subject() == Some(Trait::Team) { 4.0 } else { 1.6 };
    (0..cells.len()).any(|row| time.in_matches(row) >= 3.0 && cells[row].abs() > most_in_a_match)
}

/// Football Manager rates players from 1 to 20.
fn is_like_a_rating(column: &TableColumn<f64>) -> bool {
    column.holds == Holds::Unknown
        && is_whole(column)
        && column.cells.iter().all(|value| value.is_nan() || (1.0..=20.0).contains(value))
}

/// The places among a table's numbers of those that are totals.
pub fn totals(table: &NumberTable, time: &PlayingTime) -> Vec<usize> {
    let halves = Halves::of(table, time);
    let shown = |column: &TableColumn<f64>| {
        let is_rare = 2 * column.cells.iter().filter(|&&value| value == 0.0).count() > column.cells.len();
        match column.holds {
            Holds::Trait(_) | Holds::Rate => Some(false),
            Holds::ExpectedGoals if is_many_matches_worth(table, &column.cells, time) => Some(true),
            // A list of top scorers hides how goals grow with time, and so does luck among red cards.
            holds if is_whole(column) && (holds == Holds::Count || is_rare) => Some(true),
            _ => halves.grows(&column.cells),
        }
    };
    let verdicts: Vec<Option<bool>> = table.numbers.iter().map(shown).collect();

    // A column whose cells cannot tell goes with the table's other whole numbers.
    let whole_columns_that_are = |wanted: bool| {
        let is_open = |column: &TableColumn<f64>| {
            matches!(column.holds, Holds::Count | Holds::Unknown) && is_whole(column)
        };
        table
            .numbers
            .iter()
            .zip(&verdicts)
            .filter(|&(column, &verdict)| verdict == Some(wanted) && is_open(column))
            .count()
    };
    let (whole_totals, whole_others) = (whole_columns_that_are(true), whole_columns_that_are(false));
    let has_ratings = table.numbers.iter().filter(|column| is_like_a_rating(column)).count() >= 3;
    let is_likely = |column: &TableColumn<f64>| {
        is_whole(column) && whole_totals >= whole_others && !(has_ratings && is_like_a_rating(column))
    };
    (0..verdicts.len()).filter(|&n| verdicts[n].unwrap_or_else(|| is_likely(&table.numbers[n]))).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn totals_are_told_from_rates_and_ratings_with_no_help_from_headings(
            players in prop::collection::vec((90..3400u32, 0.5..3.0f64, 1..20u32), 60..200),
        ) {
            let column = |holds, cell: fn(f64, f64, f64) -> f64| TableColumn {
                heading: String::new(),
                holds,
                cells: players.iter().map(|&(minutes, rate, rating)| cell(minutes.into(), rate, rating.into())).collect(),
            };
            let numbers = vec![
                column(Holds::Trait(Trait::Minutes), |minutes, _, _| minutes),
                column(Holds::Unknown, |minutes, rate, _| (rate * minutes / 90.0).round()),
                column(Holds::Unknown, |minutes, rate, _| rate * minutes / 900.0),
                column(Holds::Count, |_, rate, _| rate),
                column(Holds::Unknown, |_, _, rating| rating),
            ];
            let table = NumberTable { lines: vec![0; players.len()], numbers, ..NumberTable::default() };
            prop_assert_eq!(totals(&table, &PlayingTime::usual(&table, false).unwrap()), [1, 2]);
        }
    }
}
