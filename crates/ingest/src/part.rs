//! A data set cut down to one study's data, for someone who may see nothing else of the user's files.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use model::{Club, NumberTable, Rule, Spell, TeamSeason};

use crate::{Dataset, Options};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Leagues {
        leagues: BTreeSet<usize>,
        /// Pages may show its seasons match by match.
        by_match: bool,
    },
    TeamMatches,
    Players,
    Table(usize),
}

impl Dataset {
    /// A fresh load of the built-in figures with `part` put in, so nothing else can come along: no
    /// report, no file's name, and no other league's rules or club names.
    pub fn only(&self, part: &Part, built_in: bool) -> Self {
        let public = crate::load(&[], Options { built_in, as_tables: false });
        let mut data = Self { is_part: true, ..public.expect("the built-in figures are within the limits") };
        match part {
            Part::Leagues { leagues, by_match } => {
                data.take_leagues(self, leagues);
                data.hides_matches = !by_match;
            }
            Part::TeamMatches => data.team_matches = self.team_matches.clone(),
            Part::Players => data.players = self.players.clone(),
            Part::Table(n) => {
                data.tables =
                    vec![NumberTable { title: "Uploaded table".to_owned(), ..self.tables[*n].clone() }]
            }
        }
        data
    }

    fn hide_private_names(&mut self) {
        for (n, league) in self.leagues.iter_mut().filter(|league| league.name_is_private).enumerate() {
            let public =
                if n == 0 { "Uploaded league".to_owned() } else { format!("Uploaded league {}", n + 1) };
            let clubs = self.clubs.iter_mut().filter(|club| club.country == league.country);
            clubs.for_each(|club| club.country.clone_from(&public));
            (league.name, league.country) = (public.clone(), public);
        }
    }

    /// Clubs keep the ids that they have in `whole`, since addresses name them by those.
    fn take_leagues(&mut self, whole: &Self, leagues: &BTreeSet<usize>) {
        let rows = || whole.team_seasons.iter().filter(|row| leagues.contains(&row.league));
        let by_id: HashMap<String, usize> = self.clubs.iter().map(|club| club.id.clone()).zip(0..).collect();
        let mut places = BTreeMap::new();
        for row in rows() {
            let club = &whole.clubs[row.club];
            places.entry(row.club).or_insert_with(|| {
                by_id.get(&club.id).copied().unwrap_or_else(|| {
                    self.clubs.push(Club { also_called: Vec::new(), colours: Vec::new(), ..club.clone() });
                    self.clubs.len() - 1
                })
            });
        }
        let place = |club: usize| places.get(&club).copied();

        self.leagues = whole.leagues.clone();
        self.hide_private_names();
        self.own = whole.own.iter().copied().filter(|(league, _)| leagues.contains(league)).collect();
        let is_replaced = |row: &&TeamSeason| self.own.contains(&(row.league, row.season));
        self.replaced = self.team_seasons.iter().filter(is_replaced).cloned().collect();
        self.days.extend(
            whole
                .days
                .iter()
                .filter(|(season, _)| self.own.contains(season))
                .map(|(&season, days)| (season, days.clone())),
        );
        self.spells.retain(|spell| !places.values().any(|&club| club == spell.club));
        let spells = whole.spells.iter().filter(|spell| {
            let is_in_study = |row: &TeamSeason| {
                whole.days.get(&(row.league, row.season)).is_some_and(|days| spell.meets(days))
            };
            !spell.is_own || rows().filter(|row| row.club == spell.club).any(is_in_study)
        });
        self.spells
            .extend(spells.filter_map(|spell| Some(Spell { club: place(spell.club)?, ..spell.clone() })));
        self.spells.sort_by_key(|spell| (spell.club, *spell.days.start()));
        self.team_seasons.retain(|row| !leagues.contains(&row.league));
        self.team_seasons.extend(rows().map(|row| TeamSeason { club: places[&row.club], ..row.clone() }));
        self.team_seasons.sort_by_key(|row| row.league);
        self.rules.retain(|rule| !leagues.contains(&rule.league));
        let rules = whole.rules.iter().filter(|rule| leagues.contains(&rule.league));
        self.rules.extend(rules.filter_map(|rule| {
            let [club, opponent] =
                [rule.club, rule.opponent].map(|club| club.map_or(Some(None), |club| place(club).map(Some)));
            Some(Rule { club: club?, opponent: opponent?, ..rule.clone() })
        }));
        self.rules.sort_by_key(|rule| rule.league);
        self.with_own_rules = &whole.with_own_rules & leagues;
        for game in whole.matches.iter().filter(|game| leagues.contains(&(game.league as usize))) {
            if let [Some(home), Some(away)] = game.clubs.map(|club| place(club as usize)) {
                self.matches.push(model::Match { clubs: [home as u32, away as u32], ..*game });
            }
        }
    }
}
