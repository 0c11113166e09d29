//! What was done to a table: in one sentence, and then in full.

use analysis::roles::table::{Selection, playing_time::Clock};
use model::{Holds, NumberTable, Trait, words};

use super::{
    filters,
    members::{Members, played},
    question::{Question, Shape},
};
use crate::roles::named::quoted;

/// A note names this many rows.
const MOST_NAMED: usize = 50;

pub struct Account<'a> {
    pub table: &'a NumberTable,
    pub shape: &'a Shape,
    pub question: &'a Question,
    pub selection: &'a Selection,
}

/// What one member is called.
pub fn noun(table: &NumberTable, question: &Question, shape: &Shape) -> &'static str {
    match table.subject() {
        _ if shape.is_log && !question.recipe.averages => "match",
        Some(Trait::Player) => "player",
        Some(_) => "team",
        None => "row",
    }
}

fn some_of(all: impl ExactSizeIterator<Item = String>) -> String {
    let more = if all.len() > MOST_NAMED { ", among others" } else { "" };
    format!("{}{more}", words::list(&all.take(MOST_NAMED).collect::<Vec<_>>(), "and"))
}

impl Account<'_> {
    fn cameos(&self) -> Option<String> {
        let Selection { cameos, least_played, .. } = self.selection;
        let clock = self.question.clock.filter(|_| !cameos.is_empty())?;
        let who = words::count(cameos.len(), noun(self.table, self.question, self.shape));
        Some(match *least_played > 1.0 {
            true => format!("{who} with under {}", played(*least_played, clock)),
            false => format!("{who} with no playing time"),
        })
    }

    /// What follows "Grouped on 12 columns".
    pub fn steps(&self) -> String {
        let Self { table, shape, question, selection } = self;
        let mut done = Vec::new();
        let matches = selection.members.iter().map(|member| member.rows.len()).sum();
        let noun = noun(table, question, shape);
        done.extend(
            question.recipe.averages.then(|| format!("averaging {} by {noun}", words::count(matches, "row"))),
        );
        let totals = question.recipe.totals.len() - selection.rare.len();
        let unit = if question.clock == Some(Clock::Minutes) { "per 90 minutes" } else { "per match" };
        done.extend(
            (totals > 0).then(|| format!("turning {} into rates {unit}", words::count(totals, "total"))),
        );
        let incomplete = selection.sparse.len() + selection.unrecorded.len();
        let incomplete = (incomplete > 0).then(|| words::count(incomplete, "unrecorded row"));
        let left_out: Vec<String> = self.cameos().into_iter().chain(incomplete).collect();
        done.extend((!left_out.is_empty()).then(|| format!("leaving out {}", words::list(&left_out, "and"))));
        let done =
            if done.is_empty() { String::new() } else { format!(", after {}", words::list(&done, "and")) };
        filters::as_a_clause(&question.filters) + &done
    }

    fn columns(&self) -> Vec<Option<String>> {
        let Self { table, shape, question, selection } = self;
        let unused = |n: &usize| !question.recipe.columns.contains(n);
        let headings =
            |places: &mut dyn Iterator<Item = usize>| quoted(places.map(|n| &table.numbers[n].heading));
        let is_trait = |&n: &usize| matches!(table.numbers[n].holds, Holds::Trait(_));
        let as_given = question
            .recipe
            .columns
            .iter()
            .copied()
            .filter(|n| !question.recipe.totals.contains(n) && !selection.repeats.contains(n));
        let is_other_text =
            |&n: &usize| Some(n) != question.names && !matches!(table.texts[n].holds, Holds::Trait(_));
        let has_counts = table.numbers.iter().any(|column| column.holds == Holds::Count);
        vec![
            headings(&mut as_given.filter(|_| !question.recipe.totals.is_empty()))
                .map(|names| format!("Used as they are, being rates, shares or ratings: {names}.")),
            headings(&mut (0..table.numbers.len()).filter(is_trait).filter(unused))
                .map(|names| format!("Kept out of the groups, but there to filter by: {names}.")),
            headings(&mut selection.rare.iter().copied()).map(|names| format!("Left out for being too rare to compare: {names}.")),
            headings(&mut selection.repeats.iter().copied()).map(|names| format!("Left out for repeating another column’s rate: {names}.")),
            headings(&mut shape.ids.iter().copied().filter(unused))
                .map(|names| format!("Left out for looking like ids, not measures: {names}.")),
            quoted((0..table.texts.len()).filter(is_other_text).map(|n| &table.texts[n].heading))
                .map(|names| format!("Left out for being mostly text: {names}.")),
            (question.clock.is_none() && has_counts && table.subject() == Some(Trait::Player)).then(|| {
                "No column of minutes or matches was found, so totals may group players by how much they played.".to_owned()
            }),
        ]
    }

    fn rows(&self) -> Vec<Option<String>> {
        let Self { table, question, selection, .. } = self;
        let lines = |rows: &[usize], why: &str| {
            let lines = some_of(rows.iter().map(|&row| table.lines[row].to_string()));
            (!rows.is_empty())
                .then(|| format!("Left out {} {why}: line {lines}.", words::count(rows.len(), "row")))
        };
        let cameos = Members { table, all: &selection.cameos, clock: question.clock };
        let blanks = selection.stats.iter().map(|stat| {
            (&stat.name, stat.values[..selection.members.len()].iter().filter(|value| value.is_nan()).count())
        });
        let gappy: Vec<String> = blanks
            .filter(|&(_, blanks)| blanks > 0)
            .map(|(name, blanks)| format!("“{name}” ({blanks})"))
            .collect();
        vec![
            self.cameos().map(|who| {
                format!("Left out {who}: {}.", some_of(cameos.names(question.names, None).into_iter()))
            }),
            lines(&selection.sparse, "with more blanks than numbers"),
            lines(&selection.unrecorded, "of nothing but zeros, taken as unrecorded"),
            (!gappy.is_empty()).then(|| {
                format!("Blanks took their column's mean, never zero, in {}.", words::list(&gappy, "and"))
            }),
        ]
    }

    pub fn notes(&self) -> Vec<String> {
        self.rows()
            .into_iter()
            .chain(self.columns())
            .flatten()
            .chain(self.table.notes.iter().cloned())
            .collect()
    }
}
