//! Match results: football-data.co.uk's two layouts, and engsoccerdata's.

use model::{
    Counts, Day, Season,
    measure::{TALLIES, Tally},
    words::list,
};

use super::{Interner, Settings, each_row};
use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        number,
    },
    clean,
    header::Header,
    sheet::{Row, Sheet},
};

const HOME: &str = "HomeTeam|Home|HT";
const AWAY: &str = "AwayTeam|Away|AT|visitor";
const GOALS: [&str; 2] = ["FTHG|HG|hgoal|Home goals", "FTAG|AG|vgoal|Away goals"];
/// Each [`Tally`]'s columns, home and away.
const COUNTS: [[&str; 2]; TALLIES] = [["HS", "AS"], ["HST", "AST"], ["HC", "AC"], ["HF", "AF"], ["HY", "AY"]];
/// The same in words, to follow "Home" and "Away".
const COUNTS_IN_WORDS: [&[&str]; TALLIES] =
    [&["shots"], &["shots on target"], &["corners"], &["fouls"], &["yellow cards", "yellows"]];
const XG: [&str; 2] = ["HxG|Home xG|xG home", "AxG|Away xG|xG away"];
/// No side has had this many expected goals in a match.
const MOST_XG: f64 = 20.0;
/// More of anything than this in one match is probably a slip of the keyboard.
const IMPLAUSIBLE: u8 = 60;

pub struct MatchFile {
    pub leagues: Vec<LeagueClue>,
    pub clubs: Vec<String>,
    pub rows: Vec<MatchRow>,
}

/// What a row says about its league. Any of it may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LeagueClue {
    pub name: String,
    pub country: String,
    pub tier: String,
}

pub struct MatchRow {
    pub line: u32,
    pub league: u32,
    pub season: Option<Season>,
    pub day: Day,
    pub clubs: [u32; 2],
    pub goals: [u8; 2],
    pub counts: Option<Counts>,
    pub xg: Option<[u16; 2]>,
}

pub fn recognises(header: &Header) -> bool {
    header.has(HOME)
        && header.has(AWAY)
        && (header.has("HomeTeam") || GOALS.iter().any(|goals| header.has(goals)))
}

/// Whether its owner might still point out stats or a league. The published layouts name the winner,
/// and what they lack is not there under another heading.
pub fn may_hold_more(header: &Header) -> bool {
    let is_whole = |columns: Columns| columns.counts.is_some() && columns.league[0].is_some();
    !header.has("FTR|Res|tier") && !Columns::find(header, &mut FileReport::default()).is_ok_and(is_whole)
}

struct Columns {
    league: [Option<usize>; 3],
    season: Option<usize>,
    date: usize,
    clubs: [usize; 2],
    goals: [usize; 2],
    counts: Option<[[usize; 2]; TALLIES]>,
    xg: Option<[usize; 2]>,
}

impl Columns {
    fn find(header: &Header, report: &mut FileReport) -> Result<Self, String> {
        let count = |stat: usize, side: usize| {
            let in_words = |words| header.find(&format!("{} {words}", ["Home", "Away"][side]));
            header.find(COUNTS[stat][side]).or_else(|| COUNTS_IN_WORDS[stat].iter().find_map(in_words))
        };
        let counts: [_; TALLIES] = std::array::from_fn(|stat| [count(stat, 0), count(stat, 1)]);
        let named = COUNTS.as_flattened().iter().zip(counts.as_flattened());
        let missing: Vec<&str> =
            named.filter(|(_, column)| column.is_none()).map(|(&name, _)| name).collect();
        let note = match missing.len() {
            0 => None,
            all if all == 2 * TALLIES => {
                Some("It has results but no match stats, so it counts for league tables only.".to_owned())
            }
            _ => Some(format!(
                "It has no {} column, so it counts for league tables only.{}",
                list(&missing, "or"),
                if header.has("HFKC") { " Free kicks conceded (HFKC) are not fouls." } else { "" }
            )),
        };
        report.notes.extend(note.filter(|note| !report.notes.contains(note)));
        let xg = XG.map(|names| header.find(names));
        if xg[0].is_some() != xg[1].is_some() {
            report.notes.push("Expected goals need both “HxG” and “AxG”, so they are not used.".to_owned());
        }
        let tier = header.find("tier");
        Ok(Self {
            // Beside `tier`, engsoccerdata's `division` is only a number.
            league: [
                header.find(if tier.is_some() { "Div|League" } else { "Div|League|Division|Competition" }),
                header.find("Country"),
                tier,
            ],
            // Its `Season` is a starting year, which the dates tell as well.
            season: header.find("Season").filter(|_| tier.is_none()),
            date: header.require("Date|Match date", "the day of each match")?,
            clubs: [header.require(HOME, "the home club")?, header.require(AWAY, "the away club")?],
            goals: [header.require(GOALS[0], "home goals")?, header.require(GOALS[1], "away goals")?],
            counts: missing.is_empty().then(|| counts.map(|pair| pair.map(|column| column.unwrap_or(0)))),
            xg: xg[0].zip(xg[1]).map(Into::into),
        })
    }

    fn width(&self) -> usize {
        let optional = self.league.into_iter().chain([self.season]).flatten();
        let counts = self.counts.iter().flatten().chain(&self.xg).flatten().copied();
        1 + optional.chain(counts).chain(self.clubs).chain(self.goals).fold(self.date, usize::max)
    }

    fn goals(&self, row: &Row) -> Result<[u8; 2], String> {
        let cells = self.goals.map(|column| row.get(column));
        match cells.map(number::count) {
            [Some(home), Some(away)] => Ok([home, away]),
            _ if cells.iter().any(|cell| number::is_blank(cell)) => Err("no result".to_owned()),
            _ => Err(format!("“{}–{}” is not a score", clean(cells[0]), clean(cells[1]))),
        }
    }
}

/// A match's stats, or why they count as unrecorded.
fn counts(columns: &[[usize; 2]; TALLIES], row: &Row) -> Result<Counts, String> {
    let mut counts = Counts::default();
    for (n, count) in counts.as_flattened_mut().iter_mut().enumerate() {
        let (name, cell) = (COUNTS.as_flattened()[n], row.get(columns.as_flattened()[n]));
        *count = number::count(cell).ok_or_else(|| match number::is_blank(cell) {
            true => format!("{name} is blank"),
            false => format!("{name} is “{}”, not a count", clean(cell)),
        })?;
    }
    let [shots, on_target, fouls] =
        [Tally::Shots, Tally::ShotsOnTarget, Tally::Fouls].map(|tally| counts[tally as usize]);
    if fouls == [0, 0] {
        Err("neither side has a foul".to_owned())
    } else if on_target[0] > shots[0] || on_target[1] > shots[1] {
        Err("more shots on target than shots".to_owned())
    } else {
        Ok(counts)
    }
}

/// A match's expected goals in hundredths, or why they count as unrecorded. `None` if both are blank.
fn xg(columns: [usize; 2], row: &Row) -> Result<Option<[u16; 2]>, String> {
    let cells = columns.map(|column| row.get(column));
    if cells.iter().all(|cell| number::is_blank(cell)) {
        return Ok(None);
    }
    let hundredths = |cell: &str| match number::small(cell).filter(|xg| (0.0..MOST_XG).contains(xg)) {
        Some(xg) => Ok((100.0 * xg).round() as u16),
        None if number::is_blank(cell) => Err("one side’s are blank".to_owned()),
        None => Err(format!("“{}” is not a number from 0 to {MOST_XG}", clean(cell))),
    };
    Ok(Some([hundredths(cells[0])?, hundredths(cells[1])?]))
}

pub fn read(
    sheet: &mut Sheet,
    header: &Header,
    settings: Settings,
    report: &mut FileReport,
) -> Result<MatchFile, String> {
    let mut columns = Columns::find(header, report)?;
    let (mut clubs, mut leagues) = (Interner::default(), Interner::default());
    let mut clue = String::new();
    sheet.width = columns.width();
    let (mut swallowed, mut last_date) = (None, (String::new(), Written::read("")));
    let rows = each_row(sheet, report, |row, sheet, report| {
        swallowed = swallowed.or(row.has_swallowed_rows().then_some(row.line));
        // A round's matches share a date, so most rows need not read theirs.
        if row.get(columns.date) != last_date.0 {
            row.get(columns.date).clone_into(&mut last_date.0);
            last_date.1 = Written::read(&last_date.0);
        }
        let date = match last_date.1.clone() {
            Ok(date) => date,
            Err(reason) => {
                // Joined files repeat their headers, and the columns move from one to the next.
                let header = Header::new(row, settings.renames);
                if !recognises(&header) {
                    return Err(reason);
                }
                columns = Columns::find(&header, report)?;
                sheet.width = columns.width();
                return Err("a repeated header".to_owned());
            }
        };
        let names = columns.clubs.map(|column| row.get(column));
        if names.iter().any(|name| name.is_empty() || name.starts_with("#REF")) {
            return Err("a club's name is missing".to_owned());
        }
        let goals = columns.goals(row)?;
        let counts = columns.counts.as_ref().and_then(|columns| {
            let unrecorded =
                |reason: &String| report.remark(row.line, format!("only the result counts: {reason}"));
            counts(columns, row).inspect_err(unrecorded).ok()
        });
        if let Some(most) =
            counts.and_then(|counts| counts.into_iter().flatten().find(|&count| count > IMPLAUSIBLE))
        {
            report.remark(row.line, format!("a count of {most} looks like a slip, but is used as given"));
        }
        let xg = columns.xg.and_then(|columns| {
            let unrecorded = |reason: &String| {
                report.remark(row.line, format!("its expected goals are not used: {reason}"))
            };
            xg(columns, row).inspect_err(unrecorded).ok()?
        });
        clue.clear();
        columns.league.iter().for_each(|&column| clue.extend([row.get(column), "\0"]));
        let season = columns.season.and_then(|column| row.get(column).parse().ok());
        Ok((row.line, date, (leagues.id(&clue), season, names.map(|name| clubs.id(name)), goals, counts, xg)))
    })?;

    if let Some(line) = swallowed {
        return Err(format!("A stray quotation mark on line {line} runs several rows together. Remove it."));
    }

    if settings.league.is_some() && leagues.values.len() > 1 {
        let named = leagues.values.len();
        report
            .notes
            .push(format!("It names {named} competitions, and all count for the league that you chose."));
    }
    let dated = settle(rows, report).map(|(line, day, (league, season, clubs, goals, counts, xg))| {
        MatchRow { line, league, season, day, clubs, goals, counts, xg }
    });
    let clues = leagues.values.iter().map(|clue| {
        let mut parts = settings.league.unwrap_or(clue).split('\0').map(clean);
        let [name, country, tier] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        LeagueClue { name, country, tier }
    });
    Ok(MatchFile { rows: dated.collect(), leagues: clues.collect(), clubs: clubs.values })
}
