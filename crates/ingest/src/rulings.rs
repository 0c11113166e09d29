//! Written rules, tied to the data's leagues and clubs and applied to its matches.

use std::collections::{BTreeMap, BTreeSet};

use model::{Match, Rule, RuleKind, Verdict};

use crate::{Dataset, formats::rules::WrittenRule, key, registry::Registry};

/// A user's rule, with its file's place among the reports and its line.
pub(crate) type OwnRule = (usize, u32, Rule);

pub(crate) fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> String {
    let alike = known.map(|other| (strsim::jaro_winkler(&key(other), &key(name)), other));
    match alike.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 0.85) {
        Some((_, other)) => format!("“{name}” is not in the data; perhaps “{other}”"),
        None => format!("“{name}” is not in the data, or is a nickname of several clubs"),
    }
}

impl Dataset {
    /// The club that a rule names. A nickname must be that of just one club in the league.
    fn club_in_rule(&self, registry: &Registry, league: usize, name: &str, year: u16) -> Option<usize> {
        registry.find_club(league, name, Some(year)).or_else(|| {
            let in_history =
                |club: usize| self.team_seasons.iter().any(|row| (row.league, row.club) == (league, club));
            let in_files = |club: usize| {
                self.matches
                    .iter()
                    .any(|game| game.league as usize == league && game.clubs.contains(&(club as u32)))
            };
            let mut clubs = registry.nicknamed(name).filter(|&club| in_history(club) || in_files(club));
            clubs.next().filter(|_| clubs.next().is_none())
        })
    }

    fn resolve(&self, registry: &Registry, written: WrittenRule) -> Result<Rule, String> {
        let WrittenRule { league, clubs, years, kind, source, .. } = written;
        let league = registry
            .league_in_rule(&league)
            .ok_or_else(|| unknown(&league, registry.leagues.iter().map(|own| &own.name)))?;
        let find = |name: &String| {
            let club = self.club_in_rule(registry, league, name, *years.start());
            club.ok_or_else(|| unknown(name, registry.compatriots(league)))
        };
        let [club, opponent] =
            clubs.each_ref().map(|name| (!name.is_empty()).then(|| find(name)).transpose());
        let (club, opponent) = (club?, opponent?);
        if opponent.is_some() && opponent == club {
            return Err("a club cannot play itself".to_owned());
        }
        Ok(Rule { league, years, kind, club, opponent, source })
    }

    /// Takes in the rules of each file, and changes the matches that they award or expunge. Files before
    /// `first_own` are built in. `team_seasons` must hold the built-in rows. The built-in rules go into
    /// `rules`, and the user's are given back.
    pub(crate) fn take_rules(
        &mut self,
        written: Vec<(usize, WrittenRule)>,
        first_own: usize,
        registry: &Registry,
    ) -> Vec<OwnRule> {
        let present: BTreeSet<usize> = self
            .own
            .iter()
            .map(|own| own.0)
            .chain(self.team_seasons.chunk_by(|a, b| a.league == b.league).map(|rows| rows[0].league))
            .collect();
        let (mut deducted, mut own_rules) = (BTreeMap::new(), Vec::new());
        for (file, written) in written {
            let line = written.line;
            // With only the user's files, most built-in rules are about no season here.
            if file < first_own
                && !registry.find_league(&written.league, "").is_some_and(|league| present.contains(&league))
            {
                continue;
            }
            let taken = self.resolve(registry, written).and_then(|mut rule| {
                // A later rule overrides an earlier one, so a deduction carries the total of its file.
                if let RuleKind::Deduction(points) = &mut rule.kind {
                    let key = (file, rule.league, rule.club, *rule.years.start(), *rule.years.end());
                    let total: &mut u16 = deducted.entry(key).or_default();
                    *total = total.saturating_add(*points);
                    *points = *total;
                }
                // The built-in seasons already count the built-in rulings.
                self.apply(&rule, file >= first_own)
                    .or_else(|why| if file < first_own { Ok(()) } else { Err(why) })?;
                Ok(rule)
            });
            match taken {
                Ok(rule) if file < first_own => self.rules.push(rule),
                Ok(rule) => own_rules.push((file, line, rule)),
                Err(why) => self.report[file].take_back(line, why),
            }
        }
        own_rules
    }

    fn apply(&mut self, rule: &Rule, is_own: bool) -> Result<(), String> {
        let Some(meeting) = rule.meeting() else {
            return Ok(());
        };
        let (key, wanted) =
            (|game: &Match| (game.league as usize, game.season.start), (rule.league, *rule.years.start()));
        let end = self.matches.partition_point(|game| key(game) <= wanted);
        let start = self.matches.partition_point(|game| key(game) < wanted);
        let season = &mut self.matches[start..end];
        let &last = season.last().ok_or("it changes single matches, so it needs that season’s match file")?;
        let clubs = [rule.club, rule.opponent].map(|club| club.map(|club| club as u32));
        let [Some(home), Some(away)] = clubs else {
            let own =
                season.iter_mut().filter(|game| clubs[0].is_some_and(|club| game.clubs.contains(&club)));
            own.for_each(|game| game.verdict = Verdict::Expunged);
            return Ok(());
        };
        // A built-in ruling may be about a match that comes after the end of a part-season's file.
        let may_add = is_own || is_nearly_complete(season);
        let meetings = season.iter().filter(|game| game.clubs == [home, away]).count();
        if usize::from(meeting) > meetings + 1 {
            return Err(format!(
                "it is about meeting {meeting} at that ground, and the files have {meetings}"
            ));
        }
        let played =
            season.iter_mut().filter(|game| game.clubs == [home, away]).nth(usize::from(meeting) - 1);
        match (&rule.kind, played) {
            (&RuleKind::Awarded { goals, winner, .. }, played) => {
                let verdict = winner.map_or(Verdict::ByGoals, Verdict::WonBy);
                match played {
                    Some(game) => (game.goals, game.verdict) = (goals, verdict),
                    None if may_add => self
                        .matches
                        .insert(end, Match { clubs: [home, away], goals, counts: None, verdict, ..last }),
                    None => {}
                }
            }
            (_, played) => played.ok_or("that match is not in the files")?.verdict = Verdict::Expunged,
        }
        Ok(())
    }
}

/// Whether four in five pairs of clubs have met at both grounds.
fn is_nearly_complete(season: &[Match]) -> bool {
    let fixtures: BTreeSet<[u32; 2]> = season.iter().map(|game| game.clubs).collect();
    let clubs = fixtures.iter().flatten().collect::<BTreeSet<_>>().len();
    clubs >= 10 && 10 * fixtures.len() >= 8 * clubs * (clubs - 1)
}
