//! A club's managers as periods.

use ingest::{days_between, slug};
use model::{Day, Link, Problem, Spell};

use super::{Kind, Period, Timeline};
use crate::lookup::alike;

/// A spell of fewer days than this seldom has five league matches.
const DAYS_OF_A_CARETAKER: i32 = 45;

impl Timeline<'_> {
    /// `spells` are one manager's.
    fn under(&self, spells: &[&Spell]) -> Period {
        let (stints, left_out): (Vec<_>, Vec<_>) =
            spells.iter().map(|spell| self.data.stints_under(spell, &self.rows)).unzip();
        let surname = spells[0].surname();
        Period {
            club: self.club,
            kind: Kind::Manager,
            key: slug(surname),
            label: spells[0].manager.clone(),
            short: surname.to_owned(),
            phrase: format!("under {surname}"),
            stints: stints.concat(),
            left_out: left_out.concat(),
        }
    }

    /// One for each spell, oldest first. Spells that share a surname are told apart by when they began.
    fn spells(&self) -> Vec<(&Spell, Period)> {
        let spells = self.data.spells_at(self.club);
        let period = |spell: &Spell| {
            let (period, start) = (self.under(&[spell]), *spell.days.start());
            let namesakes = || spells.iter().filter(|other| other.surname() == spell.surname());
            let began = match namesakes().filter(|other| other.days.start().year == start.year).count() {
                _ if namesakes().count() == 1 => return period,
                1 => start.year.to_string(),
                _ => format!("{} {}", start.month_name(), start.year),
            };
            Period {
                key: format!("{}-{}", period.key, slug(&began)),
                label: format!("{} ({began})", period.label),
                phrase: format!("{} ({began})", period.phrase),
                ..period
            }
        };
        spells.iter().map(|spell| (spell, period(spell))).collect()
    }

    /// The spells that have enough matches to measure, oldest first.
    pub fn managers(&self) -> Vec<Period> {
        self.spells()
            .into_iter()
            .map(|(_, period)| period.qualified())
            .filter(Period::is_measurable)
            .collect()
    }

    /// Those, and the ones that match files would let be measured.
    pub fn possible_managers(&self) -> Vec<Period> {
        let is_possible = |(spell, period): &(&Spell, Period)| {
            let is_brief =
                (0..DAYS_OF_A_CARETAKER).contains(&days_between(*spell.days.start(), *spell.days.end()));
            period.is_measurable() || !(period.left_out.is_empty() || is_brief)
        };
        self.spells().into_iter().filter(is_possible).map(|(_, period)| period).collect()
    }

    /// The last day that has a known manager, where the user's files hold matches after it.
    pub fn managers_end(&self) -> Option<Day> {
        let end = self.data.spells_at(self.club).iter().map(|spell| *spell.days.end()).max()?;
        let latest = self
            .rows
            .last()
            .map(|row| (row.league, row.season))
            .filter(|season| self.data.own.contains(season))?;
        (*self.data.days.get(&latest)?.end() > end).then_some(end)
    }

    /// One spell by its key, or all those of the manager with these words in their name.
    pub fn manager(&self, typed: &str, link: impl Fn(&Period) -> Link) -> Result<Period, Problem> {
        let wanted = slug(typed);
        if let Some((_, period)) = self.spells().into_iter().find(|(_, period)| period.key == wanted) {
            return Ok(period);
        }
        let is_named = |name: &str| format!("-{}-", slug(name)).contains(&format!("-{wanted}-"));
        let named: Vec<&Spell> =
            self.data.spells_at(self.club).iter().filter(|spell| is_named(&spell.manager)).collect();
        if !named.is_empty() && named.iter().all(|spell| spell.manager == named[0].manager) {
            return Ok(Period { key: wanted, ..self.under(&named) });
        }
        let (all, club) = (self.managers(), self.club_name());
        Err(match (&named[..], &all[..]) {
            ([], []) => Problem::missing(format!(
                "“{typed}” is not a season like 2025/26, and no manager of {club} is known. Add a file of managers, or \
                 give a range like 2016/17..2023/24."
            )),
            ([], _) => {
                let similar = alike(
                    typed,
                    all.iter().map(|period| (period, format!("{}|{}", period.label, period.short))),
                );
                let offered = if similar.is_empty() { all.iter().rev().take(6).collect() } else { similar };
                Problem::missing(format!(
                    "“{typed}” is not a season, or a manager of {club} that is known here."
                ))
                .suggesting(offered.into_iter().map(link))
            }
            _ => Problem::missing(format!("“{typed}” could be more than one manager."))
                .suggesting(all.iter().filter(|period| is_named(&period.label)).map(link)),
        })
    }
}
