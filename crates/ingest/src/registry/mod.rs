//! Who is who: one entry for each league and club, however the files spell them.

mod leagues;

use std::{collections::BTreeMap, ops::RangeInclusive, sync::LazyLock};

pub use leagues::{ELSEWHERE, Entrant, names_another_competition};
use model::{Club, League, TeamSeason};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    clean,
    formats::clubs::{ClubNames, split_names},
    key, slug,
};

/// What clubs add to their names: initials, and years of founding.
const AFFIXES: &str = "fc afc cf sc ac as ss ssc us cd ud sd rc rcd ca sv vfb vfl tsg fsv bc cfc ogc aj sco osc \
    hsc acf calcio club de 1 04 05 07 29 98 1846 1899 1907 1909 1913";

#[derive(Default)]
pub struct Registry {
    pub leagues: Vec<League>,
    /// How many leagues the project knows. These come first.
    known: usize,
    leagues_by_key: FxHashMap<String, Vec<usize>>,
    clubs: Vec<Club>,
    /// Clubs before this index have a display name from a names file.
    named: usize,
    /// Clubs before this index were known before any match file; none are, without the built-in figures.
    historic: usize,
    /// The starting years of each league's first and last built-in seasons.
    built_in_years: FxHashMap<usize, RangeInclusive<u16>>,
    /// The clubs of each built-in season, by its league and starting year.
    members: FxHashMap<(usize, u16), Vec<usize>>,
    /// Leagues that are named after files, by what is left of the name without its numbers.
    named_by_files: FxHashMap<String, BTreeMap<usize, ClubsAndYears>>,
    by_key: FxHashMap<Spelling, usize>,
    /// Spellings that mean a club in some seasons only. The last that fits wins, also over `by_key`.
    by_key_in_years: FxHashMap<Spelling, Vec<(RangeInclusive<u16>, usize)>>,
}

/// The key of each club, with each starting year that it has.
type ClubsAndYears = FxHashSet<(String, u16)>;

/// The keys of a country and of a name.
type Spelling = (String, String);

pub fn built_in_leagues() -> &'static [League] {
    static LEAGUES: LazyLock<Vec<League>> = LazyLock::new(|| Registry::new().leagues);
    &LEAGUES
}

impl Registry {
    pub fn new() -> Self {
        let mut registry = Self::default();
        for row in csv::Reader::from_reader(crate::built_in::LEAGUES).records().flatten() {
            registry.known += 1;
            let league = League {
                code: row[0].to_owned(),
                name: row[1].to_owned(),
                country: row[2].to_owned(),
                tier: row[3].parse().ok(),
                name_is_private: false,
            };
            registry.list_league(league, split_names(&row[4]));
        }
        registry
    }

    pub fn is_known(&self, league: usize) -> bool {
        league < self.known
    }

    pub fn new_league_count(&self) -> usize {
        self.leagues.len() - self.known
    }

    /// Takes back the leagues that a refused file added, so that they count against no other.
    pub fn keep_first_leagues(&mut self, count: usize) {
        self.leagues.truncate(count);
        self.named_by_files.values_mut().for_each(|leagues| leagues.retain(|&league, _| league < count));
        self.leagues_by_key.values_mut().for_each(|leagues| leagues.retain(|&league| league < count));
    }

    /// Call once the built-in seasons' clubs are in.
    pub fn close_history(&mut self, seasons: &[TeamSeason]) {
        self.historic = if seasons.is_empty() { 0 } else { self.clubs.len() };
        for clubs in seasons.chunk_by(|a, b| (a.league, a.season) == (b.league, b.season)) {
            let (league, year) = (clubs[0].league, clubs[0].season.start);
            self.members.insert((league, year), clubs.iter().map(|row| row.club).collect());
            let years = self.built_in_years.entry(league).or_insert(year..=year);
            *years = year.min(*years.start())..=year.max(*years.end());
        }
    }

    pub fn has_history(&self, league: usize) -> bool {
        self.built_in_years.contains_key(&league)
    }

    pub fn is_historic(&self, club: usize) -> bool {
        club < self.historic
    }

    pub fn club_count(&self) -> usize {
        self.clubs.len()
    }

    /// The club with a history whose name or nickname is most like a new one's, if any is close.
    pub fn likeliest_namesake(&self, club: usize) -> Option<&str> {
        let (country, name) = (&self.clubs[club].country, key(&self.clubs[club].name));
        let likeness = |other: &Club| {
            let names = other.also_called.iter().chain([&other.name]);
            names.map(|other| strsim::jaro_winkler(&key(other), &name)).fold(0.0, f64::max)
        };
        let compatriots = self.clubs[..self.historic].iter().filter(|other| other.country == *country);
        let best =
            compatriots.map(|other| (likeness(other), &*other.name)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.filter(|best| best.0 > 0.9).map(|best| best.1)
    }

    /// A league that is already here, by code or name. An empty country is any.
    pub fn find_league(&self, name: &str, country: &str) -> Option<usize> {
        let name = key(name);
        let in_country = |&n: &usize| country.is_empty() || key(country) == key(&self.leagues[n].country);
        self.leagues_by_key.get(&name)?.iter().copied().find(in_country)
    }

    fn list_league(&mut self, league: League, also_called: Vec<String>) -> usize {
        for name in [&league.code, &league.name].into_iter().chain(&also_called) {
            self.leagues_by_key.entry(key(name)).or_default().push(self.leagues.len());
        }
        self.leagues.push(league);
        self.leagues.len() - 1
    }

    /// Takes in a row of a names file. It wins over earlier rows, and joins any clubs that it lists.
    pub fn name_club(&mut self, names: ClubNames) {
        let spelling = |name: &String| (key(&names.country), key(name));
        let always = names.aliases.iter().filter(|_| names.years.is_none());
        let keys: Vec<Spelling> = std::iter::once(&names.name).chain(always).map(spelling).collect();
        let earlier: Vec<usize> = keys.iter().filter_map(|key| self.by_key.get(key).copied()).collect();
        let (club, mut also_called, mut former_ids) =
            (self.clubs.len(), [&names.aliases[..], &names.nicknames].concat(), Vec::new());
        if !earlier.is_empty() {
            let in_years = self.by_key_in_years.values_mut().flatten().map(|(_, other)| other);
            self.by_key
                .values_mut()
                .chain(in_years)
                .filter(|other| earlier.contains(other))
                .for_each(|other| *other = club);
            also_called.extend(earlier.iter().flat_map(|&other| self.clubs[other].also_called.clone()));
            former_ids.extend(earlier.iter().flat_map(|&other| self.clubs[other].former_ids.clone()));
        }
        self.by_key.extend(keys.into_iter().map(|key| (key, club)));
        for alias in &names.aliases {
            match &names.years {
                Some(years) => {
                    self.by_key_in_years.entry(spelling(alias)).or_default().push((years.clone(), club));
                    former_ids.push(slug(alias));
                }
                None => _ = self.by_key_in_years.remove(&spelling(alias)),
            }
        }
        let colours_before = earlier.first().map(|&other| self.clubs[other].colours.clone());
        self.clubs.push(Club {
            colours: Some(names.colours).filter(|own| !own.is_empty()).or(colours_before).unwrap_or_default(),
            id: String::new(),
            name: names.name,
            country: names.country,
            also_called,
            former_ids,
        });
        self.named = self.clubs.len();
    }

    /// The club that a name means in a league's country, in the season that starts in `year`. With no
    /// year, a club's own name comes first.
    pub fn find_club(&self, league: usize, name: &str, year: Option<u16>) -> Option<usize> {
        let spelt = |name: &str| {
            let spelling = (key(&self.leagues[league].country), key(name));
            let mut in_years = self.by_key_in_years.get(&spelling).into_iter().flatten().rev();
            let always = self.by_key.get(&spelling).copied();
            match year {
                Some(year) => {
                    in_years.find(|(years, _)| years.contains(&year)).map(|found| found.1).or(always)
                }
                None => always.or(in_years.next().map(|found| found.1)),
            }
        };
        let bare = || {
            let words = name
                .split([' ', '.'])
                .filter(|word| !AFFIXES.split(' ').any(|affix| affix.eq_ignore_ascii_case(word)));
            words.map(|word| if word == "Utd" { "United" } else { word }).collect::<String>()
        };
        // Only a club with a history, or else the order of the files would decide.
        let historic = |name: &str| spelt(name).filter(|&club| self.is_historic(club));
        spelt(name).or_else(|| historic(name.trim_end().strip_suffix(" FC")?)).or_else(|| historic(&bare()))
    }

    pub fn club_named(&self, country: &str, name: &str) -> Option<usize> {
        self.by_key.get(&(key(country), key(name))).copied()
    }

    /// The names of the clubs in a league's country.
    pub fn compatriots(&self, league: usize) -> impl Iterator<Item = &String> {
        self.clubs
            .iter()
            .filter(move |club| club.country == self.leagues[league].country)
            .map(|club| &club.name)
    }

    /// A rule may leave out the country that a league's name has in brackets, if no other has that name.
    pub fn league_in_rule(&self, name: &str) -> Option<usize> {
        let is_named =
            |&n: &usize| self.leagues[n].name.rsplit_once(" (").is_some_and(|(own, _)| key(own) == key(name));
        let mut named = (0..self.leagues.len()).filter(is_named);
        self.find_league(name, "").or_else(|| named.next().filter(|_| named.next().is_none()))
    }

    pub fn nicknamed(&self, name: &str) -> impl Iterator<Item = usize> {
        let wanted = key(name);
        (0..self.named).filter(move |&club| self.clubs[club].also_called.iter().any(|own| key(own) == wanted))
    }

    pub fn club(&mut self, league: usize, name: &str, year: u16) -> usize {
        let (country, name) = (&self.leagues[league].country, clean(name));
        let found = self.find_club(league, &name, Some(year));
        let club = found
            .unwrap_or_else(|| *self.by_key.entry((key(country), key(&name))).or_insert(self.clubs.len()));
        // Between spellings that differ only in case, prefer mixed case, whichever file came first.
        let fitness = |name: &str| {
            (name.contains(char::is_uppercase) && name.contains(char::is_lowercase), name.to_owned())
        };
        match self.clubs.get_mut(club) {
            None => self.clubs.push(Club {
                id: String::new(),
                name,
                country: country.clone(),
                also_called: Vec::new(),
                former_ids: Vec::new(),
                colours: Vec::new(),
            }),
            Some(known)
                if club >= self.named
                    && known.name != name
                    && key(&known.name) == key(&name)
                    && fitness(&name) > fitness(&known.name) =>
            {
                known.name = name
            }
            Some(_) => {}
        }
        club
    }

    pub fn club_name(&self, club: usize) -> &str {
        &self.clubs[club].name
    }

    /// Gives each club of `in_order` an id. Where two share a name, the first keeps the plain one.
    pub fn finish(mut self, in_order: impl Iterator<Item = usize>) -> (Vec<League>, Vec<Club>) {
        let mut taken = FxHashSet::default();
        for club in in_order {
            let club = &mut self.clubs[club];
            if club.id.is_empty() {
                let private = self
                    .leagues
                    .iter()
                    .find(|league| league.name_is_private && league.country == club.country);
                let (name, country) =
                    (slug(&club.name), slug(private.map_or(&club.country, |league| &league.code)));
                let others = (1..).map(|n| {
                    if n == 1 { format!("{name}-{country}") } else { format!("{name}-{country}-{n}") }
                });
                club.id = std::iter::once(name.clone())
                    .chain(others)
                    .find(|id| taken.insert(id.clone()))
                    .unwrap_or_default();
            }
        }
        (self.leagues, self.clubs)
    }
}
