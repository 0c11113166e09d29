//! Who a table's members are: their names, their dots, and the columns that label them.

use std::collections::{BTreeSet, HashMap};

use analysis::roles::{
    Sample,
    table::{Member, playing_time::Clock},
};
use model::{Cell, NumberTable, PlayerOfPoint, Point, Position, TableOf, Trait, words};

use super::roster::Roster;
use crate::roles::named::{Rows, squad};

/// Where a table has no playing time, luck is reckoned as over this many matches.
const MATCHES_ASSUMED: f64 = 20.0;

/// A table's members, with what is known of each.
pub struct Members<'a> {
    pub table: &'a NumberTable,
    pub all: &'a [Member],
    pub clock: Option<Clock>,
}

/// "450 minutes", "1 match".
pub fn played(amount: f64, clock: Clock) -> String {
    words::count(amount.round() as usize, if clock == Clock::Minutes { "minute" } else { "match" })
}

fn repeated(names: &[String]) -> Vec<bool> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    names.iter().map(|name| counts[name.as_str()] > 1).collect()
}

impl Members<'_> {
    pub fn describe(&self, wanted: Trait, n: usize) -> String {
        self.table.describe(wanted, self.all[n].rows[0]).into_owned()
    }

    pub fn position(&self, n: usize) -> Option<Position> {
        self.all[n].rows.iter().find_map(|&row| *self.table.positions.get(row)?)
    }

    /// From a text column, or else a column of ids, or else the line. What tells namesakes apart is added.
    pub fn names(&self, texts: Option<usize>, ids: Option<usize>) -> Vec<String> {
        let table = self.table;
        let name = |member: &Member| {
            let row = member.rows[0];
            let id = ids
                .map(|ids| table.numbers[ids].cells[row])
                .filter(|id| !id.is_nan())
                .map(|id| id.to_string());
            let name = texts.map(|texts| table.texts[texts].cells[row].clone()).or(id);
            name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Line {}", table.lines[row]))
        };
        let mut names: Vec<String> = self.all.iter().map(name).collect();
        let parts = [Trait::Season, Trait::Team, Trait::League, Trait::Date, Trait::Match];
        for part in parts.into_iter().filter(|&part| table.has(part)) {
            let is_repeated = repeated(&names);
            let extras: Vec<String> = (0..names.len()).map(|n| self.describe(part, n)).collect();
            let mut by_name: HashMap<String, BTreeSet<&str>> = HashMap::new();
            for n in (0..names.len()).filter(|&n| is_repeated[n]) {
                by_name.entry(names[n].clone()).or_default().insert(&extras[n]);
            }
            by_name.retain(|_, extras| extras.len() > 1);
            for (name, extra) in names.iter_mut().zip(&extras).filter(|(_, extra)| !extra.is_empty()) {
                match part {
                    // Where some rows need their season, all have it.
                    Trait::Season if !by_name.is_empty() => *name += &format!(" {extra}"),
                    _ if by_name.contains_key(name) => *name += &format!(" ({extra})"),
                    _ => {}
                }
            }
        }
        names
    }

    fn matches(&self, n: usize) -> Option<f64> {
        let listed = self.table.numbers_of(Trait::Matches).map(|column| column.cells[self.all[n].rows[0]]);
        let counted = (self.all[n].rows.len() > 1).then_some(self.all[n].rows.len() as f64);
        counted.or(listed).filter(|matches| !matches.is_nan())
    }

    fn minutes(&self, n: usize) -> Option<f64> {
        (self.clock == Some(Clock::Minutes)).then_some(self.all[n].played)
    }

    pub fn sample(&self, shaping: usize) -> Sample {
        let matches =
            |member: &Member| self.clock.map_or(MATCHES_ASSUMED, |clock| member.played / clock.in_a_match());
        let positions = (0..self.all.len()).map(|n| self.position(n)).collect();
        Sample { shaping, positions, matches: self.all.iter().map(matches).collect() }
    }

    fn number(&self, wanted: Trait, n: usize) -> Option<f64> {
        self.table
            .numbers_of(wanted)
            .map(|column| column.cells[self.all[n].rows[0]])
            .filter(|value| !value.is_nan())
    }

    fn player(&self, n: usize) -> PlayerOfPoint {
        let prominence = match self.table.numbers_of(Trait::MarketValue) {
            Some(_) => self.number(Trait::MarketValue, n),
            None => self.minutes(n).or(self.matches(n)),
        };
        PlayerOfPoint {
            position: self.position(n),
            minutes: self.minutes(n).map(|minutes| minutes.round() as u32),
            age: self.number(Trait::Age, n).map(|age| age as u8),
            prominence: prominence.unwrap_or(0.0) as f32,
            ..PlayerOfPoint::default()
        }
    }

    /// Their dots, and the squads that players can be lit by. In the player study, `roster` gives their ids.
    pub fn rows(&self, names: Vec<String>, noun: &'static str, roster: Option<&Roster>) -> Rows {
        let of_players = self.table.subject() == Some(Trait::Player);
        let team =
            |n: usize| of_players.then(|| self.describe(Trait::Team, n)).filter(|team| !team.is_empty());
        let league = |n: usize| {
            let own = roster.map(|_| self.describe(Trait::League, n)).filter(|league| !league.is_empty());
            own.unwrap_or_else(|| self.table.title.clone())
        };
        let teams = Vec::from_iter(BTreeSet::from_iter((0..names.len()).filter_map(team)));
        let leagues = Vec::from_iter(BTreeSet::from_iter((0..names.len()).map(league)));
        let point = |(n, name): (usize, String)| {
            let age = of_players.then(|| self.describe(Trait::Age, n)).filter(|age| !age.is_empty());
            let note = [
                self.position(n).map(|position| position.name().to_owned()),
                team(n),
                age.map(|age| format!("aged {age}")),
                self.minutes(n).filter(|_| of_players).map(|minutes| played(minutes, Clock::Minutes)),
            ];
            Point {
                id: roster
                    .map_or_else(|| ingest::slug(&name), |roster| roster.id(self.all[n].rows[0]).to_owned()),
                name,
                club: team(n).and_then(|team| teams.binary_search(&team).ok()).map(|place| place as u32),
                pool: leagues.binary_search(&league(n)).unwrap_or(0) as u32,
                matches: self.matches(n).map(|matches| matches as u32),
                note: note.into_iter().flatten().collect::<Vec<_>>().join(", "),
                player: roster.map(|_| Box::new(self.player(n))),
                ..Point::default()
            }
        };
        let points = names.into_iter().enumerate().map(point).collect();
        let clubs = teams.iter().map(|team| squad(team)).collect();
        Rows { noun, are_players: of_players && noun == "player", unit: "", points, clubs, leagues }
    }

    /// Adds a column for each trait that the table has.
    pub fn label(&self, members: TableOf<usize>) -> TableOf<usize> {
        let table = self.table;
        let texts = [
            ("team", "Team", Trait::Team),
            ("league", "League", Trait::League),
            ("season", "Season", Trait::Season),
        ];
        let numbers = [("age", "Age", Trait::Age), ("market_value", "Market value", Trait::MarketValue)];
        let has_matches = (0..self.all.len()).any(|n| self.matches(n).is_some());
        members
            .each(texts.into_iter().filter(|text| table.has(text.2)), |members, (key, label, wanted)| {
                members.text(key, label, |n| Cell::Text(self.describe(wanted, n)))
            })
            .each(table.positions.first(), |members, _| {
                members.text("position", "Position", |n| self.position(n).map(Position::name))
            })
            .each(
                numbers.into_iter().filter(|column| table.numbers_of(column.2).is_some()),
                |members, (key, label, wanted)| members.count(key, label, |n| self.number(wanted, n)),
            )
            .each(self.minutes(0), |members, _| members.count("minutes", "Minutes", |n| self.minutes(n)))
            .each(has_matches.then_some(()), |members, ()| {
                members.count("matches", "Matches", |n| self.matches(n))
            })
    }
}
