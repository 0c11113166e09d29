//! From a table's settings to what is made of it. Whatever is not asked for follows from the table.

use analysis::roles::table::{
    Recipe, by_subject,
    columns::{is_id_like, name_column},
    is_log,
    playing_time::{Clock, PlayingTime},
    totals::totals,
};
use model::{
    Holds, NumberTable, Problem, TableColumn, Trait,
    settings::{Counts, Scaling, Setting, TableSettings},
};

/// A log of fewer players or teams than this is about their matches.
const FEWEST_TO_AVERAGE: usize = 3;

/// What a table is, whatever is asked of it. Columns are places among its numbers.
pub struct Shape {
    pub ids: Vec<usize>,
    /// The columns that are neither ids nor traits.
    pub measures: Vec<usize>,
    pub totals: Vec<usize>,
    pub is_log: bool,
    pub can_average: bool,
}

impl Shape {
    pub fn of(table: &NumberTable) -> Self {
        let is_trait = |&n: &usize| matches!(table.numbers[n].holds, Holds::Trait(_));
        let is_id = |&n: &usize| is_id_like(&table.numbers[n].heading, &table.numbers[n].cells);
        let (ids, measures) = (0..table.numbers.len()).filter(|n| !is_trait(n)).partition(is_id);
        let is_log = is_log(table);
        let subjects = || by_subject(table, &Vec::from_iter(0..table.lines.len())).len();
        let time = PlayingTime::usual(table, is_log).filter(|time| time.heading.is_some());
        let totals = time.map_or(Vec::new(), |time| totals(table, &time));
        // One player's log has no name, only the teams that he played for.
        let is_one_players = table.subject() == Some(Trait::Team) && table.has(Trait::Position);
        let can_average = is_log && !is_one_players && subjects() >= FEWEST_TO_AVERAGE;
        Self { ids, measures, totals, is_log, can_average }
    }
}

/// The settings, checked against the table.
#[derive(Debug)]
pub struct Question {
    pub table: usize,
    pub recipe: Recipe,
    pub clock: Option<Clock>,
    pub filters: Vec<String>,
    /// A place among the table's texts.
    pub names: Option<usize>,
    pub scaling: Scaling,
    pub groups: Option<usize>,
}

fn place<T>(columns: &[TableColumn<T>], typed: &str, kind: &str) -> Result<usize, Problem> {
    let names: Vec<&str> = columns.iter().map(|column| column.heading.as_str()).collect();
    let exactly = names.iter().position(|name| *name == typed);
    exactly.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(typed))).ok_or_else(|| {
        Problem::missing(format!(
            "There is no column of {kind} called “{typed}”. There are: {}.",
            names.join("; ")
        ))
    })
}

fn no_playing_time<T>(setting: Setting<T>, what: &str) -> Problem {
    let message =
        format!("The table has no column of {what}. If it has one under another heading, match that column.");
    Problem::invalid(message).about(setting.0)
}

fn clock(table: &NumberTable, shape: &Shape, counts: Counts) -> Result<Option<Clock>, Problem> {
    let asked = |clock, what| match PlayingTime::by(clock, table, shape.is_log) {
        Some(_) => Ok(Some(clock)),
        None => Err(no_playing_time(TableSettings::counts(), what)),
    };
    match counts {
        Counts::Usual | Counts::AsGiven => Ok(PlayingTime::usual(table, shape.is_log).map(|time| time.clock)),
        Counts::Ninety => asked(Clock::Minutes, "minutes or nineties"),
        Counts::Match => asked(Clock::Matches, "matches played"),
    }
}

impl Question {
    pub fn new(
        (at, table): (usize, &NumberTable),
        shape: &Shape,
        settings: &TableSettings,
        is_ticked: bool,
        groups: Option<usize>,
    ) -> Result<Self, Problem> {
        if is_ticked && settings.column.is_empty() {
            return Err(
                Problem::invalid("Tick at least one column to group by.").about(TableSettings::column().0)
            );
        }
        let places = |typed: &[String]| -> Result<Vec<usize>, Problem> {
            typed.iter().map(|typed| place(&table.numbers, typed, "numbers")).collect()
        };
        let (chosen, totals, as_is) =
            (places(&settings.column)?, places(&settings.total)?, places(&settings.as_is)?);
        let is_chosen = |n: &usize| if chosen.is_empty() { &shape.measures } else { &chosen }.contains(n);
        let columns: Vec<usize> = (0..table.numbers.len()).filter(is_chosen).collect();
        let clock = clock(table, shape, settings.counts)?;
        if clock.is_none() && (settings.min_played.is_some() || !totals.is_empty()) {
            let setting = if totals.is_empty() {
                TableSettings::min_played().as_text()
            } else {
                TableSettings::total()
            };
            return Err(no_playing_time(setting, "minutes, nineties or matches"));
        }
        let is_total = |n: &usize| {
            let is_told = totals.contains(n) || (!is_ticked && shape.totals.contains(n));
            is_told && !as_is.contains(n) && settings.counts != Counts::AsGiven
        };
        let names = settings.name.as_ref().map(|typed| place(&table.texts, typed, "text")).transpose()?;
        Ok(Self {
            table: at,
            recipe: Recipe {
                totals: columns.iter().copied().filter(is_total).collect(),
                columns,
                may_prune: chosen.is_empty(),
                averages: shape.can_average && !settings.each_match,
                least_played: settings.min_played.map(|least| least as f64),
            },
            clock,
            filters: settings.filter.clone(),
            names: names.or_else(|| name_column(table)),
            scaling: settings.scaling,
            groups,
        })
    }
}
