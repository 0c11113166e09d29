use model::{NumberTable, Trait};

use crate::roles::sample::least_that_counts;

/// About five full matches. Rates over less than this are mostly luck.
const MATCHES_THAT_COUNT: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Minutes,
    Matches,
}

impl Clock {
    pub fn in_a_match(self) -> f64 {
        if self == Self::Minutes { 90.0 } else { 1.0 }
    }
}

/// How much each row of a table played.
pub struct PlayingTime {
    pub clock: Clock,
    /// The column that it comes from. A log of matches needs none.
    pub heading: Option<String>,
    by_row: Vec<f64>,
}

impl PlayingTime {
    /// By `clock`, if the table has a column for it.
    pub fn by(clock: Clock, table: &NumberTable, is_log: bool) -> Option<Self> {
        let from = |wanted: Trait, scale: f64| {
            let column = table.numbers_of(wanted)?;
            let by_row = column.cells.iter().map(|value| scale * value).collect();
            Some(Self { clock, heading: Some(column.heading.clone()), by_row })
        };
        let most = |wanted| {
            table.numbers_of(wanted).map_or(0.0, |column| column.cells.iter().copied().fold(0.0, f64::max))
        };
        let minutes_are_averages = most(Trait::Minutes) < 130.0 && most(Trait::Matches) > 3.0;
        match clock {
            Clock::Minutes => from(Trait::Minutes, 1.0)
                .filter(|_| !minutes_are_averages)
                .or_else(|| from(Trait::Nineties, 90.0)),
            Clock::Matches if is_log => {
                Some(Self { clock, heading: None, by_row: vec![1.0; table.lines.len()] })
            }
            Clock::Matches => from(Trait::Matches, 1.0),
        }
    }

    /// Minutes for players, and matches for teams, or else whichever the table has.
    pub fn usual(table: &NumberTable, is_log: bool) -> Option<Self> {
        let clocks = match table.subject() {
            Some(Trait::Team) => [Clock::Matches, Clock::Minutes],
            _ => [Clock::Minutes, Clock::Matches],
        };
        clocks.into_iter().find_map(|clock| Self::by(clock, table, is_log))
    }

    /// A row's playing time in matches of 90 minutes.
    pub fn in_matches(&self, row: usize) -> f64 {
        self.by_row[row] / self.clock.in_a_match()
    }

    pub fn is_under_half_a_match(&self, row: usize) -> bool {
        self.in_matches(row) < 0.5
    }

    pub fn of_rows(&self, rows: &[usize]) -> f64 {
        rows.iter().map(|&row| self.by_row[row]).filter(|played| !played.is_nan()).sum()
    }

    /// Five matches' worth, or early in a season a third of what the regulars have played.
    pub fn least_that_counts(&self, played: impl Iterator<Item = f64>) -> f64 {
        let step = if self.clock == Clock::Minutes { 10.0 } else { 1.0 };
        least_that_counts(played, step, MATCHES_THAT_COUNT * self.clock.in_a_match())
    }
}
