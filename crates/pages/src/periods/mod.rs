//! What can stand where a season can: a range of seasons or of days, or a manager.

mod managers;
mod table;

use analysis::style_map::{
    FEWEST_MATCHES, StyleMap,
    era::{Era, Part},
};
use ingest::Dataset;
use model::{Address, Link, Problem, Season, Stint, TeamSeason, settings::Setting, words};

pub use table::table;

use crate::{
    former_ids::split_pick,
    lookup::{self, Asked},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Season,
    Seasons,
    Days,
    Manager,
}

/// Some of one club's matches, and what to call them.
#[derive(Clone, Debug)]
pub struct Period {
    pub club: usize,
    pub kind: Kind,
    /// What addresses call it: `klopp`.
    pub key: String,
    /// For a table or a menu: "Jürgen Klopp".
    pub label: String,
    /// For a chart: "Klopp".
    pub short: String,
    /// As it follows a figure: "under Klopp".
    pub phrase: String,
    /// Oldest first.
    pub stints: Vec<Stint>,
    /// Seasons that it has a part of, which only their matches could give.
    pub left_out: Vec<Season>,
}

impl Period {
    pub fn is_measurable(&self) -> bool {
        self.stints.iter().map(|stint| stint.recorded).sum::<u32>() >= FEWEST_MATCHES
    }

    /// "Liverpool under Klopp", "Liverpool 2019/20".
    pub fn name(&self, data: &Dataset) -> String {
        format!(
            "{} {}",
            data.clubs[self.club].name,
            if self.kind == Kind::Manager { &self.phrase } else { &self.label }
        )
    }

    /// What a map calls its dot: `liverpool-klopp`.
    pub fn id(&self, data: &Dataset) -> String {
        format!("{}-{}", data.clubs[self.club].id, self.key)
    }

    /// The league that it has the most matches in, and the later of two that are level.
    pub fn main_league(&self) -> usize {
        let matches = |league: usize| -> u32 {
            self.stints.iter().filter(|stint| stint.league == league).map(|stint| stint.recorded).sum()
        };
        self.stints
            .iter()
            .map(|stint| stint.league)
            .max_by_key(|&league| matches(league))
            .expect("it has matches")
    }

    /// Its matches that are on `maps`, if they are enough.
    pub fn on<'a>(&self, maps: impl Iterator<Item = &'a StyleMap> + Clone) -> Option<Era<'a>> {
        let part = |stint: &Stint| {
            let is_it = |row: &TeamSeason| {
                (row.club, row.league, row.season) == (self.club, stint.league, stint.season)
            };
            maps.clone().find_map(|map| {
                Some(Part {
                    map,
                    season: map.seasons.iter().find(|placed| is_it(&placed.row))?,
                    stint: stint.clone(),
                })
            })
        };
        Era::new(self.stints.iter().filter_map(part).collect())
            .filter(|era| era.total.recorded >= FEWEST_MATCHES)
    }

    /// For a source line, where it rests on the built-in managers.
    pub fn credit(&self, data: &Dataset) -> Option<&'static str> {
        let is_built_in =
            self.kind == Kind::Manager && data.spells_at(self.club).iter().any(|spell| !spell.is_own);
        is_built_in.then_some(" Managers’ dates: Wikipedia (CC BY-SA 4.0).")
    }

    /// With what it leaves out in its names, so that no figure is ever given for more than it is of.
    fn qualified(self) -> Self {
        let seasons: Vec<String> = self.left_out.iter().map(Season::to_string).collect();
        if seasons.is_empty() || !self.is_measurable() {
            return self;
        }
        let except = format!("except in {}", words::list(&seasons, "and"));
        Self {
            label: format!("{}, {except}", self.label),
            phrase: format!("{} {except}", self.phrase),
            ..self
        }
    }

    /// The starting years of its first and last seasons, with any that it leaves out.
    pub fn years(&self) -> [u16; 2] {
        let seasons = self.stints.iter().map(|stint| stint.season).chain(self.left_out.iter().copied());
        seasons.fold([u16::MAX, 0], |[first, last], season| [first.min(season.start), last.max(season.start)])
    }
}

/// Why a period can leave out a part of a season.
pub const WHY_OMITTED: &str =
    "The built-in figures do not split every season between its managers; its match file does.";

/// One club's seasons with stats, from which its periods are cut.
pub struct Timeline<'a> {
    data: &'a Dataset,
    club: usize,
    /// Oldest first.
    rows: Vec<&'a TeamSeason>,
}

impl<'a> Timeline<'a> {
    pub fn new(data: &'a Dataset, club: usize) -> Self {
        let rows =
            data.team_seasons.iter().filter(|row| row.club == club && row.moments.matches >= FEWEST_MATCHES);
        let mut rows: Vec<&TeamSeason> = rows.collect();
        rows.sort_by_key(|row| row.season);
        Self { data, club, rows }
    }

    pub fn seasons(&self) -> Vec<Season> {
        let mut seasons: Vec<Season> = self.rows.iter().map(|row| row.season).collect();
        seasons.dedup();
        seasons
    }

    fn club_name(&self) -> &str {
        &self.data.clubs[self.club].name
    }

    /// The seasons that start from one year to another, if there are any.
    pub fn between(&self, from: u16, to: u16) -> Option<Period> {
        let rows = self.rows.iter().filter(|row| (from..=to).contains(&row.season.start));
        let stints: Vec<Stint> = rows.map(|row| Stint::whole(row)).collect();
        let (first, last) = (stints.first()?.season, stints.last()?.season);
        let (kind, key, short, preposition) = match first == last {
            true => (Kind::Season, first.slug(), first.short(), "in"),
            false => {
                let (key, short) = (
                    format!("{}..{}", first.slug(), last.slug()),
                    format!("{}–{}", first.short(), last.short()),
                );
                (Kind::Seasons, key, short, "from")
            }
        };
        let label = words::span([first, last]);
        let phrase = format!("{preposition} {label}");
        Some(Period { club: self.club, kind, key, label, short, phrase, stints, left_out: Vec::new() })
    }

    /// Either end may be empty.
    fn range(&self, ends: [&str; 2]) -> Result<Period, Problem> {
        let none = || {
            Problem::missing(format!("{} have no season with match stats in that range.", self.club_name()))
        };
        if let [Some(from), Some(to)] =
            ends.map(|end| ingest::day(end).filter(|_| end.parse::<Season>().is_err()))
        {
            let (from, to) = (from.min(to), from.max(to));
            let (stints, left_out) = self.data.stints_within(&(from..=to), &self.rows);
            let (key, label) = (format!("{from}..{to}"), format!("{from} to {to}"));
            let (short, phrase) = (label.clone(), format!("from {} to {}", from.in_words(), to.in_words()));
            return Ok(Period {
                club: self.club,
                kind: Kind::Days,
                key,
                label,
                short,
                phrase,
                stints,
                left_out,
            });
        }
        let year = |text: &str, open: u16| match text {
            "" => Ok(open),
            _ => text.parse::<Season>().map(|season| season.start).map_err(|_| {
                Problem::invalid(format!("“{text}” is not a season. Write a range like 2016/17..2023/24."))
            }),
        };
        let (from, to) = (year(ends[0], 0)?, year(ends[1], u16::MAX)?);
        self.between(from.min(to), from.max(to)).ok_or_else(none)
    }

    fn season(
        &self,
        wanted: Option<Season>,
        setting: Setting<String>,
        address: &Address,
    ) -> Result<Period, Problem> {
        let season =
            lookup::season(&self.seasons(), self.club_name(), Asked::new(&wanted, setting.of(), address))?;
        Ok(self.between(season.start, season.start).expect("one of its seasons"))
    }

    fn named(&self, typed: &str, setting: Setting<String>, address: &Address) -> Result<Period, Problem> {
        let others = address.without_one(setting, typed);
        let period = match typed.split_once("..").or(typed.split_once(" to ")) {
            Some((from, to)) => self.range([from.trim(), to.trim()])?,
            None if typed.starts_with(|letter: char| letter.is_ascii_digit()) => {
                self.season(Some(typed.parse().map_err(Problem::invalid)?), setting, &others)?
            }
            None => self.manager(typed, |period| {
                Link::new(&period.label, others.clone().add(setting.0.name, &period.key))
            })?,
        };
        if period.is_measurable() {
            return Ok(period.qualified());
        }
        let why = match period.left_out[..] {
            [] => format!("it takes {FEWEST_MATCHES}."),
            _ => format!("add the match file for {}.", words::span(period.left_out.iter().copied())),
        };
        let (name, phrase) = (self.club_name(), &period.phrase);
        Err(Problem::unanswerable(format!("{name} have too few recorded matches {phrase}: {why}")))
    }

    /// The period that is asked for, or else the latest season. It may follow a name of the reader's own and a colon.
    pub fn find(&self, asked: Asked<String>) -> Result<Period, Problem> {
        let Asked { value, setting, address } = asked;
        let found = match value.map(|typed| (typed, typed.rsplit_once(':'))) {
            None => self.season(None, setting, address),
            Some((typed, None)) => self.named(typed, setting, address),
            Some((typed, Some((name, period)))) => {
                self.named(period.trim(), setting, address).map(|period| {
                    let name = ingest::clean(name);
                    let phrase = format!("in “{name}”");
                    let kind = if period.kind == Kind::Manager { Kind::Seasons } else { period.kind };
                    Period { kind, key: typed.clone(), label: name.clone(), short: name, phrase, ..period }
                        .qualified()
                })
            }
        };
        found.map_err(|problem| Problem { setting: value.and(Some(setting.0.name)), ..problem })
    }
}

/// The club and the period in a dot's id such as `liverpool-klopp`. `None` for a single season's, and for
/// one that starts with no club's id.
pub fn of_dot(
    data: &Dataset,
    id: &str,
    setting: Setting<String>,
    address: &Address,
) -> Option<Result<Period, Problem>> {
    if split_pick(id).is_some() {
        return None;
    }
    let club =
        |(at, _)| Some((data.clubs.iter().position(|club| !club.id.is_empty() && club.id == id[..at])?, at));
    let (club, at) = id.rmatch_indices('-').find_map(club)?;
    let found = Timeline::new(data, club).find(Asked::new(&Some(id[at + 1..].to_owned()), setting, address));
    let as_dot = |link: Link| {
        let key = Address::parse(&link.href).text(setting).unwrap_or_default().to_owned();
        Link::new(link.text, address.with(setting, format!("{}-{key}", &id[..at])))
    };
    Some(found.map_err(|problem| Problem {
        suggestions: problem.suggestions.into_iter().map(as_dot).collect(),
        ..problem
    }))
}
