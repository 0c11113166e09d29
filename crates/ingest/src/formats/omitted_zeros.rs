//! Some sites never write a zero. They put a dash, or leave the cell empty.
//!
//! Taken as unrecorded, those cells would give everyone who did not score the scorers' average. A
//! dash is then read as a zero. An empty cell is one only if the user says so.

use model::words::{count, list};

/// A file is taken to omit its zeros if this many columns each have this many gaps and no zero.
const FEWEST_COLUMNS: usize = 2;
const FEWEST_GAPS: usize = 5;

pub fn is_dash(cell: &str) -> bool {
    matches!(cell, "-" | "–" | "—")
}

/// A column's gaps, and how near its figures come to zero.
#[derive(Clone, Copy)]
pub struct Gaps {
    all: usize,
    dashes: usize,
    least: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Treatment {
    Keep,
    FillWithZeros,
    LeaveOut,
}

impl Gaps {
    pub fn of(values: impl Iterator<Item = f64>, dashes: usize) -> Self {
        let add = |gaps: Self, value: f64| Self {
            all: gaps.all + usize::from(value.is_nan()),
            least: gaps.least.min(value),
            ..gaps
        };
        values.fold(Self { all: 0, dashes, least: f64::INFINITY }, add)
    }

    /// A rating or a percentage comes nowhere near zero, so its gaps are true ones.
    fn may_be_zeros(self) -> bool {
        self.all > 0 && self.least > 0.0 && self.least <= 1.0
    }
}

/// What to do with each of a file's measures, given with its heading, and what to say of it.
pub fn treatments(columns: &[(&str, Gaps)], blanks_are_zero: bool) -> (Vec<Treatment>, Vec<String>) {
    let telling = columns.iter().filter(|(_, gaps)| gaps.may_be_zeros() && gaps.all >= FEWEST_GAPS);
    let omits_zeros = telling.count() >= FEWEST_COLUMNS;
    let treatment = |&(_, gaps): &(&str, Gaps)| match gaps.may_be_zeros() {
        true if blanks_are_zero || (omits_zeros && gaps.dashes == gaps.all) => Treatment::FillWithZeros,
        true if omits_zeros => Treatment::LeaveOut,
        _ => Treatment::Keep,
    };
    let treatments: Vec<Treatment> = columns.iter().map(treatment).collect();
    let named = |wanted: Treatment| {
        let treated = columns.iter().zip(&treatments).filter(|(_, own)| **own == wanted);
        let names: Vec<String> = treated.map(|((heading, _), _)| format!("“{heading}”")).collect();
        let examples = list(&names[..names.len().min(3)], "and");
        (!names.is_empty()).then(|| format!("{}, such as {examples}", count(names.len(), "column")))
    };
    let filled = named(Treatment::FillWithZeros)
        .map(|names| format!("Gaps are read as 0 in {names}, which have no other zeros."));
    let left_out = named(Treatment::LeaveOut).map(|names| {
        format!(
            "Left out {names}: they have blanks and no zeros, so a blank may mean 0 or unrecorded. If it means 0, \
             add --blanks-are-zero, or tick that under “Match the columns”."
        )
    });
    (treatments, filled.into_iter().chain(left_out).collect())
}
