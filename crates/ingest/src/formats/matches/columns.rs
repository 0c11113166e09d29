//! Where a match file keeps each thing, and how those cells are read.

use model::{
    Counts,
    measure::{TALLIES, Tally},
    words::list,
};

use crate::{
    FileReport,
    cell::{date::Written, number, score::score},
    clean,
    header::{Header, lacking},
    sheet::Row,
};

/// Each [`Tally`]'s columns, home and away.
pub const COUNTS: [[&str; 2]; TALLIES] =
    [["HS", "AS"], ["HST", "AST"], ["HC", "AC"], ["HF", "AF"], ["HY", "AY"]];
/// No side has had this many expected goals in a match.
const MOST_XG: f64 = 20.0;

enum Goals {
    Apart([usize; 2]),
    InOneCell(usize),
}

pub struct Columns {
    /// Its name, its country, its tier and its players' gender.
    pub league: [Option<usize>; 4],
    pub season: Option<usize>,
    pub date: usize,
    pub clubs: [usize; 2],
    pub status: Option<usize>,
    pub rounds: Vec<usize>,
    goals: Goals,
    pub counts: Option<[[usize; 2]; TALLIES]>,
    xg: Option<[usize; 2]>,
}

fn find_goals(header: &Header) -> Result<Goals, String> {
    // "Home goals" may list the scorers, and "Result" may name the winner.
    let is_count = |cell: &str| number::count(cell).is_some();
    let apart = ["FTHG", "FTAG"].map(|column| header.find_by_cells(column, is_count));
    let together = header.find_by_cells("Score", |cell| score(cell).is_some());
    let is_preferred = |&column: &usize| {
        let has_counts = |side: &Option<usize>| side.is_some_and(|side| header.cells(side).any(is_count));
        let has_scores = header.cells(column).any(|cell| score(cell).is_some());
        header.is_matched(column) || apart == [None; 2] || (has_scores && !apart.iter().all(has_counts))
    };
    match (together.filter(is_preferred), apart) {
        (Some(column), _) => Ok(Goals::InOneCell(column)),
        (None, [Some(home), Some(away)]) => Ok(Goals::Apart([home, away])),
        (None, [None, _]) => Err(lacking("FTHG", "home goals")),
        (None, [_, None]) => Err(lacking("FTAG", "away goals")),
    }
}

fn find_counts(header: &Header, report: &mut FileReport) -> Option<[[usize; 2]; TALLIES]> {
    let counts = COUNTS.map(|pair| pair.map(|column| header.find(column)));
    let named = COUNTS.as_flattened().iter().zip(counts.as_flattened());
    let missing: Vec<&str> = named.filter(|(_, column)| column.is_none()).map(|(&name, _)| name).collect();
    let note = match missing.len() {
        0 => return Some(counts.map(|pair| pair.map(|column| column.unwrap_or(0)))),
        all if all == 2 * TALLIES => {
            "It has results but no match stats, so it counts for league tables only.".to_owned()
        }
        _ => format!(
            "It has no {} column, so it counts for league tables only.{}",
            list(&missing, "or"),
            if header.has("HFKC") { " Free kicks conceded (HFKC) are not fouls." } else { "" }
        ),
    };
    report.notes.extend(Some(note).filter(|note| !report.notes.contains(note)));
    None
}

fn find_xg(header: &Header, report: &mut FileReport) -> Option<[usize; 2]> {
    // FBref heads both "xG", and pandas makes the second "xG.1".
    let twins: Vec<usize> = header.headed("xG").chain(header.headed("xG.1")).collect();
    match (["HxG", "AxG"].map(|column| header.find(column)), &twins[..]) {
        ([Some(home), Some(away)], _) | (_, &[home, away]) => Some([home, away]),
        ([None, None], _) => None,
        _ => {
            report.notes.push("Expected goals need both “HxG” and “AxG”, so they are not used.".to_owned());
            None
        }
    }
}

impl Columns {
    pub fn find(header: &Header, report: &mut FileReport) -> Result<Self, String> {
        let is_name = |cell: &str| number::small(cell).is_none();
        let club =
            |column, meaning| header.find_by_cells(column, is_name).ok_or_else(|| lacking(column, meaning));
        let tier = header.find("tier");
        // Beside `tier`, engsoccerdata's `division` is only a number.
        let names_league = |&place: &usize| tier.is_none() || header.headed("Division").all(|at| at != place);
        let league = header.find("Div").or(header.find_by_cells("League", is_name)).filter(names_league);
        Ok(Self {
            league: [league, header.find("Country"), tier, header.find("Gender")],
            // Its `Season` is a starting year, which the dates tell as well.
            season: header.find("Season").filter(|_| tier.is_none()),
            date: header.require("Date", "the day of each match")?,
            clubs: [club("HomeTeam", "the home club")?, club("AwayTeam", "the away club")?],
            status: header.find("Status"),
            rounds: header.candidates("Round"),
            goals: find_goals(header)?,
            counts: find_counts(header, report),
            xg: find_xg(header, report),
        })
    }

    pub fn width(&self) -> usize {
        let goals = match self.goals {
            Goals::Apart(columns) => columns,
            Goals::InOneCell(column) => [column; 2],
        };
        let optional = self.league.into_iter().chain([self.season, self.status]).flatten();
        let counts = self.counts.iter().flatten().chain(&self.xg).flatten().chain(&self.rounds).copied();
        1 + optional.chain(counts).chain(self.clubs).chain(goals).fold(self.date, usize::max)
    }

    pub fn goals(&self, row: &Row) -> Result<[u8; 2], String> {
        match self.goals {
            Goals::Apart(columns) => {
                let cells = columns.map(|column| row.get(column));
                match cells.map(number::count) {
                    [Some(home), Some(away)] => Ok([home, away]),
                    _ if cells.iter().any(|cell| number::is_blank(cell)) => Err("no result".to_owned()),
                    _ => Err(format!("“{}–{}” is not a score", clean(cells[0]), clean(cells[1]))),
                }
            }
            Goals::InOneCell(column) => score(row.get(column)).ok_or_else(|| match row.get(column) {
                cell if !cell.contains(|letter: char| letter.is_ascii_digit()) => "no result".to_owned(),
                cell => format!("“{}” is not a score", clean(cell)),
            }),
        }
    }

    /// Whether its score is like `2024-03-01` or `01-Mar`.
    pub fn has_date_for_score(&self, row: &Row) -> bool {
        let Goals::InOneCell(column) = self.goals else { return false };
        [row.get(column), &format!("{}-2000", row.get(column))].iter().any(|cell| Written::read(cell).is_ok())
    }

    /// A match's stats, or why they count as unrecorded. `None` if the file has none.
    pub fn counts(&self, row: &Row) -> Result<Option<Counts>, String> {
        let Some(columns) = &self.counts else { return Ok(None) };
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
            Ok(Some(counts))
        }
    }

    /// A match's expected goals in hundredths, or why they count as unrecorded. `None` if there are none.
    pub fn xg(&self, row: &Row) -> Result<Option<[u16; 2]>, String> {
        let Some(columns) = self.xg else { return Ok(None) };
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
}
