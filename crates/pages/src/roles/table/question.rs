//! From a table's settings to what is made of it. Whatever is not asked for follows from the table.

use std::sync::Arc;

use analysis::roles::families::{GOALKEEPING, family_of, is_a_goalkeepers};
use analysis::roles::table::{
    Recipe, by_subject,
    columns::{is_id_like, name_column},
    is_log,
    playing_time::{Clock, PlayingTime},
    totals::totals,
};
use model::{
    Holds, NumberTable, Position, Problem, TableColumn, Trait,
    settings::{Counts, Scaling, Setting, TableSettings},
};

use super::{Asked, filters};
use crate::Request;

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
    /// Of the table at a place among the data's.
    pub fn remembered(request: &Request, place: usize) -> Result<Arc<Self>, Problem> {
        request.library.remember(&place, || Ok((Self::of(&request.data().tables[place]), 0)))
    }

    fn of(table: &NumberTable) -> Self {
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
    /// Each member is a player, and not one of his matches.
    pub are_players: bool,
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

/// Those of `columns` that goalkeepers are grouped on, if the filters leave only goalkeepers and the table has such stats.
fn for_goalkeepers(
    table: &NumberTable,
    columns: Vec<usize>,
    conditions: &[String],
) -> Result<Vec<usize>, Problem> {
    let heading = |n: &usize| table.numbers[*n].heading.as_str();
    let is_goalkeeper = |row: &usize| table.positions.get(*row) == Some(&Some(Position::Goalkeeper));
    let has_goalkeeping = columns.iter().filter(|n| family_of(heading(n)) == GOALKEEPING).count() >= 2;
    Ok(match has_goalkeeping && filters::rows(table, conditions)?.iter().all(is_goalkeeper) {
        true => columns.into_iter().filter(|n| is_a_goalkeepers(heading(n))).collect(),
        false => columns,
    })
}

impl Question {
    pub fn new(
        table: &NumberTable,
        shape: &Shape,
        asked: &Asked,
        is_player_study: bool,
    ) -> Result<Self, Problem> {
        let Asked { chosen: at, settings, is_ticked, groups, .. } = *asked;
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
        let mut columns: Vec<usize> = (0..table.numbers.len()).filter(is_chosen).collect();
        let averages = shape.can_average && !settings.each_match;
        let are_players = table.subject() == Some(Trait::Player) && (averages || !shape.is_log);
        if is_player_study && chosen.is_empty() {
            columns = for_goalkeepers(table, columns, &settings.filter)?;
        }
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
            are_players,
            recipe: Recipe {
                totals: columns.iter().copied().filter(is_total).collect(),
                columns,
                may_prune: chosen.is_empty(),
                averages,
                places_cameos: are_players && is_player_study,
                least_played: settings.min_played.map(|least| least as f64),
            },
            clock,
            filters: settings.filter.clone(),
            names: names.or_else(|| name_column(table)),
            scaling: settings.scaling.unwrap_or(if is_player_study && are_players {
                Scaling::Roles
            } else {
                Scaling::Standard
            }),
            groups,
        })
    }
}
