//! Which league a file's matches are of. A name is not enough to join a built-in one: the clubs must fit.

use model::{League, search::plain};

use super::{ClubsAndYears, Registry};
use crate::{FileReport, formats::matches::LeagueClue, key, slug};

/// A club's spelling, and the starting year of a season in which the file has it.
pub type Entrant<'a> = (&'a str, u16);

/// The country of a league that only shares a built-in one's name.
pub const ELSEWHERE: &str = "elsewhere";
/// Words that make a league's name that of another competition, with much the same clubs.
const OTHER_COMPETITIONS: &str = "women womens ladies femminile femenina feminine feminino frauen vrouwen youth \
    primavera reserve reserves u17 u18 u19 u20 u21 u23 cup copa coppa coupe pokal playoff playoffs friendly friendlies";
/// Words of a file's name that say nothing of its league.
const GENERIC: &str = "season sheet sheet1 table data results matches pasted scores fixtures schedule games \
    sportsref download stats to";
/// A digit after one of these counts files, and is not a tier.
const COUNTERS: &str = "week wk gw round matchday day part page copy v version book";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == key(word))
}

pub fn names_another_competition(name: &str) -> bool {
    plain(&name.replace('_', " ")).split(' ').any(|word| is_among(word, OTHER_COMPETITIONS))
}

/// A code that is always the same for a name, and does not spell it.
fn anonymous_code(name: &str) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(key(name).as_bytes());
    format!("league-{:04x}", checksum.sum() as u16)
}

/// The worksheet, the file and its nearest folders.
fn places(file: &FileReport) -> impl Iterator<Item = &str> + Clone {
    let names = file.name.rsplit(['/', '\\', '›']);
    names.map(|place| place.rsplit_once('.').map_or(place, |(stem, _)| stem)).take(3)
}

/// A file's name without its dates, or the number of its copy. A tier's digit stays.
fn undated(place: &str) -> String {
    let is_copy_number = |text: &str| text.trim_end().trim_end_matches(')').parse::<u32>().is_ok();
    let place =
        place.rsplit_once('(').filter(|(_, rest)| is_copy_number(rest)).map_or(place, |(name, _)| name);
    let words: Vec<&str> =
        place.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_word = |word: &str| word.contains(char::is_alphabetic);
    let is_tier = |n: usize| {
        let follows_a_name =
            |before: &str| is_word(before) && !is_among(before, COUNTERS) && !is_among(before, GENERIC);
        let starts_a_date = words.get(n + 1).is_some_and(|next| !is_word(next) && next.len() <= 2)
            && words.get(n + 2).is_some_and(|year| year.len() == 4);
        let leads = || words.get(1).is_some_and(|next| key(next).contains("liga"));
        words[n].len() == 1
            && !starts_a_date
            && n.checked_sub(1).map_or_else(leads, |before| follows_a_name(words[before]))
    };
    (0..words.len())
        .filter(|&n| is_word(words[n]) || is_tier(n))
        .map(|n| words[n])
        .collect::<Vec<_>>()
        .join(" ")
}

/// What is left of a file's name without its digits, and the words that count files or say nothing.
fn stem(place: &str) -> String {
    let words = place.split(|c: char| !c.is_alphabetic());
    key(&words.filter(|word| !is_among(word, GENERIC) && !is_among(word, COUNTERS)).collect::<String>())
}

impl Registry {
    /// The league of some rows, from their cells, or else from their file's name and folders.
    pub fn league(
        &mut self,
        clue: &LeagueClue,
        file: &FileReport,
        entrants: &[Entrant],
    ) -> Result<usize, String> {
        let tier = [&clue.tier, &clue.name].into_iter().find_map(|text| crate::cell::number::count(text));
        let has_name = !clue.name.is_empty();
        let by_tier = tier.filter(|_| !clue.is_chosen && (!has_name || clue.tier.is_empty()));
        match by_tier.and_then(|tier| self.league_by_tier(tier, entrants)) {
            Some(league) => Ok(league),
            None if has_name => Ok(self.league_by_cells(clue, entrants)),
            None => self.league_by_file_name(file, entrants),
        }
    }

    fn league_by_cells(&mut self, clue: &LeagueClue, entrants: &[Entrant]) -> usize {
        let LeagueClue { name, country, .. } = clue;
        match self.find_league(name, country) {
            Some(league) => {
                let known = &self.leagues[league];
                // "Scottish" and "Scotland" start alike.
                let names_country = known.country.get(..3).is_some_and(|start| name.contains(start));
                let is_plain = !country.is_empty() || key(&known.code) == key(name) || names_country;
                match clue.is_chosen || self.may_be(league, entrants, is_plain) {
                    true => league,
                    false => self.add_league(name, ELSEWHERE, false),
                }
            }
            None => {
                let built_in = self.league_ending(name, entrants).filter(|_| !clue.is_chosen);
                built_in.unwrap_or_else(|| self.add_league(name, country, false))
            }
        }
    }

    fn league_by_file_name(&mut self, file: &FileReport, entrants: &[Entrant]) -> Result<usize, String> {
        let by_code = |word: &str| {
            self.leagues[..self.known].iter().position(|league| league.code.eq_ignore_ascii_case(word))
        };
        let by_name = |place: &str| {
            let (name, words) =
                (undated(place), place.split(|c: char| !c.is_alphanumeric()).collect::<Vec<_>>());
            // A league of the user's own is joined by its whole name alone, or "League 2" would join "League".
            let leading = (1..=words.len()).rev().find_map(|length| {
                let rest = undated(&words[length - 1..].join(" "));
                let is_whole = !rest.split(' ').skip(1).any(|word| word.len() == 1);
                self.find_league(&words[..length].concat(), "")
                    .filter(|&league| self.is_known(league) || is_whole)
            });
            let named = words.iter().copied().find_map(by_code).or(leading);
            let fitting = named.filter(|&league| self.may_be(league, entrants, by_code(&name).is_some()));
            let telling: Vec<&str> = name.split(' ').filter(|word| !is_among(word, GENERIC)).collect();
            fitting.or_else(|| self.league_ending(&telling.join(" "), entrants)).filter(|&league| {
                !names_another_competition(place) || names_another_competition(&self.leagues[league].name)
            })
        };
        if let Some(league) = places(file).find_map(by_name) {
            return Ok(league);
        }
        let is_generic =
            |name: &String| name.split(' ').all(|word| word.is_empty() || is_among(word, GENERIC));
        let says_nothing = places(file).next().is_some_and(|place| stem(place).is_empty());
        if let Some(league) = self.league_by_clubs(entrants).filter(|_| says_nothing) {
            return Ok(league);
        }
        let name = places(file).map(undated).find(|name| !is_generic(name)).ok_or(
            "It does not say which league it is. Add a “Div” column, or put the league in its name, like SC0.csv.",
        )?;
        if let Some(league) = self.league_of_last_weeks_file(&name, entrants) {
            return Ok(league);
        }
        let is_taken = self.find_league(&name, "").is_some_and(|league| self.is_known(league));
        let league = self.add_league(&name, if is_taken { ELSEWHERE } else { "" }, file.name_is_private);
        let clubs = entrants.iter().map(|&(club, year)| (key(club), year));
        self.named_by_files.entry(stem(&name)).or_default().entry(league).or_default().extend(clubs);
        Ok(league)
    }

    /// "mine110" after "mine100": the same name but for its numbers, and the same clubs in the same season.
    fn league_of_last_weeks_file(&self, name: &str, entrants: &[Entrant]) -> Option<usize> {
        let shares_clubs = |clubs: &ClubsAndYears| {
            let shared = entrants.iter().filter(|&&(club, year)| clubs.contains(&(key(club), year))).count();
            4 * shared >= 3 * entrants.len().min(clubs.len())
        };
        let mut leagues = self.named_by_files.get(&stem(name))?.iter();
        leagues.find(|(_, clubs)| shares_clubs(clubs)).map(|(&league, _)| league)
    }

    /// Whether `share` of the entrants were in the league that season, or in the nearest that is built in.
    fn has_members(&self, league: usize, entrants: &[Entrant], share: f64) -> bool {
        let Some(years) = self.built_in_years.get(&league) else { return false };
        let is_member = |&&(name, year): &&Entrant| {
            let season = self.members.get(&(league, year.clamp(*years.start(), *years.end())));
            self.find_club(league, name, Some(year))
                .zip(season)
                .is_some_and(|(club, all)| all.contains(&club))
        };
        let needed = (share * entrants.len() as f64).ceil() as usize;
        entrants.iter().filter(is_member).take(needed).count() == needed
    }

    /// Many countries have a "Premier League", and a code can be a slip. A name that `is_plain` is believed
    /// where no built-in season is at stake. The share is low, because sites spell clubs in their own ways.
    fn may_be(&self, league: usize, entrants: &[Entrant], is_plain: bool) -> bool {
        let would_replace = entrants.iter().any(|&(_, year)| self.members.contains_key(&(league, year)));
        let needs_proof = would_replace || (self.has_history(league) && !is_plain && entrants.len() >= 4);
        !needs_proof || self.has_members(league, entrants, 0.25)
    }

    /// A built-in league whose name follows a country's or a sponsor's: "ENG-Premier League".
    fn league_ending(&self, name: &str, entrants: &[Entrant]) -> Option<usize> {
        let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
        let endings =
            (0..words.len()).filter_map(|first| self.leagues_by_key.get(&key(&words[first..].concat())));
        let mut leagues = endings.flatten().copied().filter(|_| !names_another_competition(name));
        leagues.find(|&league| self.has_members(league, entrants, 0.5))
    }

    /// The built-in league with just these clubs. A women's league has many of the men's names, but fewer clubs.
    fn league_by_clubs(&self, entrants: &[Entrant]) -> Option<usize> {
        let year = entrants.first()?.1;
        let clubs = entrants.iter().filter(|entrant| entrant.1 == year).count();
        let is_the_size = |league: usize| {
            let latest = self.built_in_years.get(&league).map_or(year, |years| year.min(*years.end()));
            self.members.get(&(league, latest)).is_some_and(|members| members.len() == clubs)
        };
        (0..self.known).find(|&league| is_the_size(league) && self.has_members(league, entrants, 0.75))
    }

    /// engsoccerdata gives a tier and leaves the country to be told from the clubs.
    fn league_by_tier(&self, tier: u8, entrants: &[Entrant]) -> Option<usize> {
        let clubs_known =
            |n: usize| entrants.iter().filter(|(club, _)| self.find_club(n, club, None).is_some()).count();
        (0..self.known)
            .filter(|&n| self.leagues[n].tier == Some(tier))
            .max_by_key(|&n| clubs_known(n))
            .filter(|&n| 4 * clubs_known(n) >= entrants.len().max(1) && self.may_be(n, entrants, true))
    }

    fn add_league(&mut self, name: &str, country: &str, name_is_private: bool) -> usize {
        let full_name = if country.is_empty() { name.to_owned() } else { format!("{name} ({country})") };
        self.find_league(&full_name, "").unwrap_or_else(|| {
            let mut code = if name_is_private { anonymous_code(name) } else { slug(&full_name) };
            while code == "all" || self.leagues.iter().any(|league| league.code.eq_ignore_ascii_case(&code)) {
                code.push_str("-2");
            }
            let country = if country.is_empty() { name } else { country }.to_owned();
            self.list_league(
                League { code, name: full_name, country, tier: None, name_is_private },
                Vec::new(),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::undated;

    #[test]
    fn a_tier_stays_in_a_name_and_other_numbers_go() {
        for (place, name) in [
            ("NORTH_LEAGUE_2", "NORTH LEAGUE 2"),
            ("North League 2 2023-24", "North League 2"),
            ("3. Liga 2023", "3 Liga"),
            ("North League (2)", "North League"),
            ("North League week 2", "North League week"),
            ("North League 1-8-2024", "North League"),
            ("North League 2024-3-1", "North League"),
        ] {
            assert_eq!(undated(place), name);
        }
    }
}
