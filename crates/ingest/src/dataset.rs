use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use model::{
    Club, Day, League, Match, NumberTable, PlayerMatches, Rule, Season, Spell, TeamMatch, TeamSeason,
    words::count,
};
use rayon::prelude::*;

use crate::{
    FileReport, Format, Source, built_in,
    formats::Parsed,
    limits::Budget,
    merge,
    reading::{Outcome, Purpose},
    registry::Registry,
    source,
    summarise::summarise,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Start from the built-in team-seasons.
    pub built_in: bool,
    /// Read every file as any table, even if its format is known.
    pub as_tables: bool,
}

#[derive(Debug, Default)]
pub struct Dataset {
    pub leagues: Vec<League>,
    /// A club with no team-season has no id.
    pub clubs: Vec<Club>,
    /// In order of league, and then as they were written.
    pub rules: Vec<Rule>,
    /// The leagues that the user has written rules for.
    pub with_own_rules: BTreeSet<usize>,
    /// In order of league, season and club name.
    pub team_seasons: Vec<TeamSeason>,
    /// The built-in rows whose place the user's have taken.
    pub replaced: Vec<TeamSeason>,
    /// The first and last day of each league-season that has match stats.
    pub days: BTreeMap<(usize, Season), RangeInclusive<Day>>,
    /// In order of club and first day.
    pub spells: Vec<Spell>,
    /// The league-seasons that come from the user's files. Everything below is theirs too.
    pub own: BTreeSet<(usize, Season)>,
    /// In order of league, season and date.
    pub matches: Vec<Match>,
    pub team_matches: Vec<TeamMatch>,
    pub players: Option<PlayerMatches>,
    /// In the order of their reports.
    pub tables: Vec<NumberTable>,
    pub report: Vec<FileReport>,
    /// It is cut down from a larger data set, whose files are someone else's.
    pub is_part: bool,
    /// Its reader may see figures of seasons, but none of single matches.
    pub hides_matches: bool,
}

fn read_all(
    sources: &[Source],
    headings: &[(String, String)],
    purpose: Purpose,
) -> Result<Vec<Outcome>, String> {
    let budget = Budget::default();
    // Files differ in size, so in long runs one thread would be left to finish alone.
    let singly = sources.par_iter().enumerate().with_max_len(1);
    let outcomes = singly
        .flat_map_iter(|(place, source)| source::read(place, source, headings, purpose, &budget))
        .collect();
    budget.spend(0, 0, 0).map(|()| outcomes)
}

/// A file of headings changes how the others are read, so with one they are all read again.
fn read_with_own_headings(sources: &[Source], purpose: Purpose) -> Result<Vec<Outcome>, String> {
    let outcomes = read_all(sources, &[], purpose)?;
    let mut headings = Vec::new();
    for (_, parsed) in &outcomes {
        if let Some(Parsed::Headings(pairs)) = parsed {
            headings.extend_from_slice(pairs);
        }
    }
    if headings.is_empty() {
        return Ok(outcomes);
    }
    drop(outcomes);
    read_all(sources, &headings, purpose)
}

/// Reads `sources`. It fails only when together they pass a limit; any other trouble is in the report.
pub fn load(sources: &[Source], options: Options) -> Result<Dataset, String> {
    let mut shipped = vec![
        Source::bytes("clubs", built_in::CLUBS),
        Source::bytes("rules", built_in::RULES),
        Source::bytes("managers", built_in::MANAGERS),
    ];
    // Reading these again for every input would take nine tenths of a fuzzer's time.
    shipped.retain(|_| options.built_in || !cfg!(fuzzing));
    let purpose = if options.as_tables { Purpose::AsTable } else { Purpose::Import };
    let summaries = || if options.built_in { built_in::summaries() } else { Vec::new() };
    let ((outcomes, summaries), users) = rayon::join(
        || (read_all(&shipped, &[], Purpose::Import), summaries()),
        || read_with_own_headings(sources, purpose),
    );
    let outcomes = outcomes?.into_iter().chain(users?);

    let (mut data, mut registry) = (Dataset::default(), Registry::new());
    let (mut matches, mut team_matches, mut players, mut rules) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut own_names, mut spells) = (Vec::new(), Vec::new());
    for (index, (report, parsed)) in outcomes.enumerate() {
        data.report.push(report);
        match parsed {
            Some(Parsed::Matches(file)) => matches.push((index, file)),
            Some(Parsed::TeamMatches(file)) => team_matches.push((index, file)),
            Some(Parsed::Players(file)) => players.push((index, file)),
            Some(Parsed::Table(table)) => data.tables.push(table),
            Some(Parsed::ClubNames(rows)) => {
                let own = rows.iter().filter(|_| index >= shipped.len());
                own_names.extend(own.map(|row| (index, row.country.clone(), row.name.clone())));
                rows.into_iter().for_each(|row| registry.name_club(row));
            }
            Some(Parsed::Rules(rows)) => rules.extend(rows.into_iter().map(|rule| (index, rule))),
            Some(Parsed::Managers(rows)) => spells.extend(rows.into_iter().map(|spell| (index, spell))),
            Some(Parsed::Headings(_)) | None => {}
        }
    }
    let history = built_in::register(&summaries, &mut registry);
    registry.close_history(&history);
    drop(summaries);
    let holdings;
    (data.matches, holdings) = merge::matches(matches, &mut registry, &mut data.report);
    data.team_matches = merge::team_matches(team_matches, &mut data.report);
    data.players = merge::players(&players, &mut data.report)?;
    data.own = holdings.values().flatten().copied().collect();

    data.team_seasons = history;
    let own_rules = data.take_rules(rules, shipped.len(), &registry);

    let own_seasons = data.matches.par_chunk_by(|a, b| (a.league, a.season) == (b.league, b.season));
    let mut own_rows: Vec<TeamSeason> = own_seasons.flat_map_iter(summarise).collect();
    data.keep_history_for_fixture_lists(&mut own_rows, &holdings);
    data.revoke_official_where_results_differ(&own_rows);
    data.note_replacements(&holdings, &registry);
    data.replace_with(own_rows);
    data.team_seasons.sort_by_cached_key(|row| (row.league, row.season, registry.club_name(row.club)));
    data.team_seasons.shrink_to_fit();
    data.adopt_own_rules(own_rules);
    data.days = if options.built_in { built_in::season_days(&registry) } else { BTreeMap::new() };
    for &(league, season) in &data.own {
        let matches = data.matches_of(league, season);
        let days = matches.first().zip(matches.last()).map(|(first, last)| first.day..=last.day);
        data.days.extend(days.map(|days| ((league, season), days)));
    }
    data.take_spells(spells, shipped.len(), &registry);
    let playing: BTreeSet<usize> =
        data.team_seasons.iter().filter(|_| !own_names.is_empty()).map(|row| row.club).collect();
    for (file, country, name) in own_names {
        if !registry.club_named(&country, &name).is_some_and(|club| playing.contains(&club))
            && data.report[file].notes.len() < 10
        {
            data.report[file].notes.push(format!(
                "“{name}” is no club of {country} in the data. A league with no “Country” column has its own name for a country."
            ));
        }
    }
    (data.leagues, data.clubs) = registry.finish(data.team_seasons.iter().map(|row| row.club));
    data.report.drain(..shipped.len());
    for report in &mut data.report {
        report.remarks.sort_by_key(|remark| remark.line);
        let overruled = || {
            format!(
                "For {}, another copy has other figures, and those are used.",
                count(report.overruled, "row")
            )
        };
        report.notes.extend((report.overruled > 0).then(overruled));
        let redated = || {
            format!("For {}, a later file gives another date, which is used.", count(report.redated, "row"))
        };
        report.notes.extend((report.redated > 0).then(redated));
    }
    Ok(data)
}

impl Dataset {
    /// Whether any of the user's files was read in `format`.
    pub fn has(&self, format: &Format) -> bool {
        self.report.iter().any(|file| file.is_usable(Some(format)))
    }

    pub fn rows_of(&self, league: usize) -> &[TeamSeason] {
        let rows = &self.team_seasons;
        &rows[rows.partition_point(|row| row.league < league)
            ..rows.partition_point(|row| row.league <= league)]
    }

    /// The rows as they are without the user's files, in order of league and season.
    pub fn built_in_rows(&self, rows: &[TeamSeason]) -> Vec<TeamSeason> {
        let leagues: BTreeSet<usize> = rows.iter().map(|row| row.league).collect();
        let kept = rows.iter().filter(|row| !self.own.contains(&(row.league, row.season)));
        let replaced = self.replaced.iter().filter(|row| leagues.contains(&row.league));
        let mut built_in: Vec<TeamSeason> = kept.chain(replaced).cloned().collect();
        built_in.sort_by_key(|row| (row.league, row.season));
        built_in
    }

    /// The club that is in every match of a league-season, where the files hold that club's alone.
    pub fn only_club_of(&self, league: usize, season: Season) -> Option<usize> {
        let matches = self.matches_of(league, season);
        let is_in_all = |&club: &usize| matches.iter().all(|game| game.side_of(club).is_some());
        let mut clubs = matches.first()?.clubs.into_iter().map(|club| club as usize).filter(is_in_all);
        clubs.next().filter(|_| clubs.next().is_none())
    }

    pub fn matches_of(&self, league: usize, season: Season) -> &[Match] {
        let (key, wanted) = (|game: &Match| (game.league as usize, game.season), (league, season));
        &self.matches[self.matches.partition_point(|game| key(game) < wanted)
            ..self.matches.partition_point(|game| key(game) <= wanted)]
    }
}
