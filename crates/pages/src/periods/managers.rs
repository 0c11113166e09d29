//! A club's managers as periods.

use analysis::style_map::FEWEST_MATCHES;
use ingest::slug;
use model::{Day, Link, Problem, Spell};

use super::{Kind, Period, Timeline};
use crate::lookup::alike;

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

    /// One for each spell, oldest first. Spells that share a surname are told apart by the year they began.
    fn spells(&self) -> Vec<Period> {
        let spells = self.data.spells_at(self.club);
        let period = |spell: &Spell| {
            let (period, year) = (self.under(&[spell]), spell.days.start().year);
            match spells.iter().filter(|other| other.surname() == spell.surname()).count() {
                1 => period,
                _ => Period {
                    key: format!("{}-{year}", period.key),
                    label: format!("{} ({year})", period.label),
                    phrase: format!("{} ({year})", period.phrase),
                    ..period
                },
            }
        };
        spells.iter().map(period).collect()
    }

    /// The spells that have enough matches to measure, oldest first.
    pub fn managers(&self) -> Vec<Period> {
        self.spells().into_iter().filter(|period| period.recorded() >= FEWEST_MATCHES).collect()
    }

    /// The managers whose only matches are in seasons that cannot be split.
    pub fn unmeasured_managers(&self) -> Vec<Period> {
        let is_lost = |period: &Period| period.recorded() < FEWEST_MATCHES && !period.left_out.is_empty();
        self.spells().into_iter().filter(is_lost).collect()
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
    pub(super) fn manager(&self, typed: &str, link: impl Fn(&Period) -> Link) -> Result<Period, Problem> {
        let wanted = slug(typed);
        if let Some(spell) = self.spells().into_iter().find(|spell| spell.key == wanted) {
            return Ok(spell);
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
