//! From the rows of any table to members and their stats. Where it has playing time, that must not decide the groups.

pub mod columns;
pub mod playing_time;
pub mod totals;

use std::collections::HashMap;

use model::{Holds, NumberTable, Trait};
use playing_time::{Clock, PlayingTime};
use rayon::prelude::*;

use super::Stat;
use crate::engine::stats::mean;

/// How a table's rows become members. Columns are places among its numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub columns: Vec<usize>,
    /// The columns to divide by playing time.
    pub totals: Vec<usize>,
    /// The columns were not chosen one by one, so those that would distort the groups can be left out.
    pub may_prune: bool,
    /// A log's matches are averaged for each player or team.
    pub averages: bool,
    /// The least playing time that counts. `None` scales it with the season so far.
    pub least_played: Option<f64>,
    /// Those who played less than that are still placed among the groups.
    pub places_cameos: bool,
}

/// A row, or the rows of one player's or team's matches.
#[derive(Clone, Debug)]
pub struct Member {
    pub rows: Vec<usize>,
    /// NaN where it is not known.
    pub played: f64,
}

pub struct Selection {
    /// Those who shape the groups.
    pub members: Vec<Member>,
    /// The members' figures, and then those of the cameos that are placed.
    pub stats: Vec<Stat>,
    pub placed: Vec<Member>,
    /// Totals that hardly anyone has. Scaled like the rest, they would make groups of the few who do.
    pub rare: Vec<usize>,
    /// Rates that a total gives already, and which would double its say.
    pub repeats: Vec<usize>,
    /// Rows with fewer than half of the columns.
    pub sparse: Vec<usize>,
    /// Rows of nothing but zeros, where no other row comes near that.
    pub unrecorded: Vec<usize>,
    /// Those who played for less than `least_played`.
    pub cameos: Vec<Member>,
    pub least_played: f64,
}

/// `rows` by player or team. A new team, season or league makes a new member, as in a table of seasons.
pub fn by_subject(table: &NumberTable, rows: &[usize]) -> Vec<Vec<usize>> {
    let (mut places, mut members) = (HashMap::new(), Vec::<Vec<usize>>::new());
    for &row in rows {
        let who =
            [Trait::Player, Trait::Team, Trait::Season, Trait::League].map(|part| table.describe(part, row));
        let place = *places.entry(who).or_insert(members.len());
        members.resize(members.len().max(place + 1), Vec::new());
        members[place].push(row);
    }
    members
}

/// Whether each row is one match of a player or a team.
pub fn is_log(table: &NumberTable) -> bool {
    let is_over = |wanted, most: f64| {
        table
            .numbers_of(wanted)
            .is_some_and(|column| column.cells.iter().filter(|&&value| value > most).count() > 1)
    };
    let rows: Vec<usize> = (0..table.lines.len()).collect();
    table.subject().is_some()
        && [Trait::Date, Trait::Match, Trait::Opposition, Trait::Minutes]
            .into_iter()
            .any(|sign| table.has(sign))
        && !is_over(Trait::Matches, 1.0)
        && !is_over(Trait::Minutes, 200.0)
        && 4 * by_subject(table, &rows).len() <= 3 * rows.len()
}

/// Takes out rows of zeros that stand for blanks. A defender may well have no goals and no assists, so
/// it takes two columns in which everyone else has plenty.
fn take_unrecorded(
    table: &NumberTable,
    rows: &mut Vec<usize>,
    columns: &[usize],
    time: Option<&PlayingTime>,
) -> Vec<usize> {
    let cell = |row: usize, column: usize| table.numbers[column].cells[row];
    let is_brief = |row: usize| time.is_some_and(|time| time.is_under_half_a_match(row));
    let is_empty =
        |&row: &usize| columns.iter().all(|&column| cell(row, column) == 0.0 || cell(row, column).is_nan());
    let (empty, others): (Vec<usize>, Vec<usize>) =
        rows.iter().copied().filter(|&row| !is_brief(row)).partition(is_empty);
    let is_never_near_zero = |&&column: &&usize| {
        let values = || others.iter().map(|&row| cell(row, column)).filter(|value| !value.is_nan());
        let average = mean(values());
        average > 0.0 && values().all(|value| value > 0.2 * average)
    };
    if empty.is_empty() || columns.len() < 3 || columns.iter().filter(is_never_near_zero).count() < 2 {
        return Vec::new();
    }
    rows.retain(|row| empty.binary_search(row).is_err());
    empty
}

/// Whether a total is as rare as red cards. Saves are not: few have any, but those few have many.
fn is_rare(table: &NumberTable, column: usize, members: &[Member]) -> bool {
    let cells = &table.numbers[column].cells;
    let totals = || {
        members.iter().map(|member| {
            member.rows.iter().map(|&row| cells[row].abs()).filter(|value| !value.is_nan()).sum::<f64>()
        })
    };
    mean(totals()) < 0.5 && 5 * totals().filter(|&total| total > 0.0).count() < members.len()
}

/// Sites give rates to two decimals, from totals that they show to one.
fn is_rounding_of(given: &Stat, derived: &Stat, rows: usize) -> bool {
    let differs = |(given, derived): (&f64, &f64)| (given - derived).abs() > 0.016 + 0.02 * derived.abs();
    given.varies(rows)
        && derived.values[..rows].iter().any(|value| value.abs() > 0.1)
        && !given.values.iter().zip(&derived.values).take(rows).any(differs)
}

impl Recipe {
    /// `rows` are in order.
    pub fn select(&self, table: &NumberTable, rows: Vec<usize>, time: Option<&PlayingTime>) -> Selection {
        let blanks_in =
            |row: usize| self.columns.iter().filter(|&&n| table.numbers[n].cells[row].is_nan()).count();
        let (mut rows, sparse): (Vec<usize>, Vec<usize>) =
            rows.into_par_iter().partition(|&row| 2 * blanks_in(row) <= self.columns.len());
        let unrecorded = match table.subject() {
            Some(_) => take_unrecorded(table, &mut rows, &self.columns, time),
            None => Vec::new(),
        };
        let grouped = if self.averages {
            by_subject(table, &rows)
        } else {
            rows.iter().map(|&row| vec![row]).collect()
        };
        let member =
            |rows: Vec<usize>| Member { played: time.map_or(f64::NAN, |time| time.of_rows(&rows)), rows };
        let all: Vec<Member> = grouped.into_iter().map(member).collect();
        let usual_least =
            || time.map_or(0.0, |time| time.least_that_counts(all.iter().map(|member| member.played)));
        let least_played = self.least_played.unwrap_or_else(usual_least);
        let counts =
            |member: &Member| time.is_none() || (member.played > 0.0 && member.played >= least_played);
        let (members, cameos): (Vec<Member>, Vec<Member>) = all.into_iter().partition(counts);
        let placed: Vec<Member> =
            cameos.iter().filter(|cameo| self.places_cameos && cameo.played > 0.0).cloned().collect();
        let (rare, used) = self.without_rare(table, &members);
        let stat = |&column: &usize| self.stat(table, column, members.iter().chain(&placed), time);
        let (repeats, stats) =
            self.without_repeats(&used, used.par_iter().map(stat).collect(), members.len());
        Selection { members, stats, placed, rare, repeats, sparse, unrecorded, cameos, least_played }
    }

    /// The rare columns, and the rest.
    fn without_rare(&self, table: &NumberTable, members: &[Member]) -> (Vec<usize>, Vec<usize>) {
        let is_dropped = |column: &&usize| {
            self.may_prune && self.totals.contains(column) && is_rare(table, **column, members)
        };
        let (rare, used): (Vec<usize>, Vec<usize>) = self.columns.iter().partition(is_dropped);
        if used.len() < 2 { (Vec::new(), self.columns.clone()) } else { (rare, used) }
    }

    /// The `columns` that repeat a total's rate in their first `rows`, and the `stats` of the rest.
    fn without_repeats(&self, columns: &[usize], stats: Vec<Stat>, rows: usize) -> (Vec<usize>, Vec<Stat>) {
        let is_total = |n: &usize| self.totals.contains(&columns[*n]);
        let (totals, rates): (Vec<usize>, Vec<usize>) = (0..columns.len()).partition(is_total);
        let repeats_a_total = |&n: &usize| {
            self.may_prune && totals.iter().any(|&total| is_rounding_of(&stats[n], &stats[total], rows))
        };
        let repeats: Vec<usize> = rates.into_iter().filter(repeats_a_total).map(|n| columns[n]).collect();
        let kept = stats.into_iter().zip(columns).filter(|(_, column)| !repeats.contains(column));
        let kept = kept.map(|(stat, _)| stat).collect();
        (repeats, kept)
    }

    /// Each figure is of the rows that recorded it: a blank is not a zero.
    fn stat<'a>(
        &self,
        table: &NumberTable,
        column: usize,
        members: impl Iterator<Item = &'a Member>,
        time: Option<&PlayingTime>,
    ) -> Stat {
        let (cells, heading) = (&table.numbers[column].cells, &table.numbers[column].heading);
        let short = table.numbers[column].short_heading();
        let is_shared = table.numbers.iter().filter(|other| other.short_heading() == short).count() > 1;
        let short = if is_shared { heading } else { short };
        let per = time.filter(|_| self.totals.contains(&column)).map(|time| time.clock);
        let exposure = |row: usize| time.map_or(1.0, |time| time.in_matches(row));
        let value = |member: &Member| match (&member.rows[..], per) {
            (&[only], None) => cells[only],
            (rows, _) => {
                let recorded = || rows.iter().filter(|&&row| !cells[row].is_nan() && exposure(row) > 0.0);
                let as_total =
                    |&row: &usize| if per.is_some() { cells[row] } else { cells[row] * exposure(row) };
                recorded().map(as_total).sum::<f64>() / recorded().map(|&row| exposure(row)).sum::<f64>()
            }
        };
        Stat {
            name: match per {
                Some(Clock::Minutes) => format!("{short} per 90"),
                Some(Clock::Matches) => format!("{short} per match"),
                None => heading.clone(),
            },
            counted: per.is_some() && table.numbers[column].holds != Holds::ExpectedGoals,
            weight: 1.0,
            values: members.map(value).collect(),
        }
    }
}
