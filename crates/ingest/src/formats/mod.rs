//! One module for each format. A format is told by its header, never by its file's name.

pub mod clubs;
pub mod managers;
pub mod matches;
pub mod players;
pub mod rules;
mod table;
pub mod team_matches;
mod templates;

use model::words::count;
pub use templates::{TEMPLATES, Template};

use crate::{
    FileReport, clean,
    header::Header,
    sheet::{Row, Sheet},
    source::Outcome,
};

pub const EMPTY: &str = "It is empty.";
/// How far down a file its header may be.
const TITLE_ROWS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Matches,
    TeamMatches,
    Players,
    Table,
    ClubNames,
    Rules,
    Managers,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Matches => "match results",
            Self::TeamMatches => "team stats",
            Self::Players => "player stats",
            Self::Table => "a table of names and numbers",
            Self::ClubNames => "club names",
            Self::Rules => "league rules",
            Self::Managers => "managers",
        }
    }

    /// It holds no figures, and only says how to read other files.
    pub fn is_settings(self) -> bool {
        matches!(self, Self::ClubNames | Self::Rules | Self::Managers)
    }

    fn of(header: &Header) -> Option<Self> {
        type Test = fn(&Header) -> bool;
        let tests: [(Self, Test); 6] = [
            (Self::Players, players::recognises),
            (Self::TeamMatches, team_matches::recognises),
            (Self::Matches, matches::recognises),
            (Self::ClubNames, clubs::recognises),
            (Self::Rules, rules::recognises),
            (Self::Managers, managers::recognises),
        ];
        tests.into_iter().find(|(_, recognises)| recognises(header)).map(|(kind, _)| kind)
    }
}

pub enum Parsed {
    Matches(matches::MatchFile),
    TeamMatches(Vec<(u32, model::TeamMatch)>),
    Players(players::PlayerFile),
    Table(model::NumberTable),
    ClubNames(Vec<clubs::ClubNames>),
    Rules(Vec<rules::WrittenRule>),
    Managers(Vec<managers::WrittenSpell>),
}

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub renames: &'a [(String, String)],
    /// The league that the user has chosen for its matches.
    pub league: Option<&'a str>,
    /// Read it as any table, even if its format is known.
    pub as_table: bool,
}

pub fn read(name: &str, mut sheet: Sheet, settings: Settings) -> Outcome {
    let mut report = FileReport::new(name);
    let parsed = parse(name, &mut sheet, settings, &mut report);
    if sheet.empty_rows > 0 {
        report.notes.push(format!("Skipped {}.", count(sheet.empty_rows, "empty row")));
    }
    let parsed = parsed.map_err(|why| report.fail(why)).ok();
    (report, parsed)
}

fn parse(
    name: &str,
    sheet: &mut Sheet,
    settings: Settings,
    report: &mut FileReport,
) -> Result<Parsed, String> {
    let (at, kind) = find_header(sheet, settings)?;
    let mut row = Row::default();
    for _ in 0..at {
        sheet.next(&mut row)?;
        report.remark(row.line, "above the header, so taken for a title");
    }
    let mut first_rows = Vec::new();
    for n in 0..6 {
        first_rows.extend(sheet.peek(n)?.cloned());
    }
    sheet.next(&mut row)?;
    let header = Header::new(&row, settings.renames);
    report.kind = Some(kind);
    let parsed = match kind {
        Kind::Matches => matches::read(sheet, &header, settings, report).map(Parsed::Matches),
        Kind::TeamMatches => team_matches::read(sheet, &header, report).map(Parsed::TeamMatches),
        Kind::Players => players::read(sheet, &header, report).map(Parsed::Players),
        Kind::Table => table::read(name, sheet, &header, report).map(Parsed::Table),
        Kind::ClubNames => clubs::read(sheet, &header, report).map(Parsed::ClubNames),
        Kind::Rules => rules::read(sheet, &header, report).map(Parsed::Rules),
        Kind::Managers => managers::read(sheet, &header, report).map(Parsed::Managers),
    };
    if parsed.is_err() || kind == Kind::Table || (kind == Kind::Matches && matches::may_hold_more(&header)) {
        report.preview = first_rows.iter().map(|row| row.cells().take(250).map(clean).collect()).collect();
    }
    parsed
}

/// The first row that heads a known format, or else the first that is about as wide as the table.
fn find_header(sheet: &mut Sheet, settings: Settings) -> Result<(usize, Kind), String> {
    let mut widths = Vec::new();
    while let Some(row) = sheet.peek(widths.len())?.filter(|_| widths.len() < TITLE_ROWS) {
        if let Some(kind) = Kind::of(&Header::new(row, settings.renames)).filter(|_| !settings.as_table) {
            return Ok((widths.len(), kind));
        }
        widths.push(row.filled());
    }
    let widest = *widths.iter().max().ok_or(EMPTY)?;
    let at = widths.iter().position(|&width| width >= 2 && 4 * (width + 1) > 3 * widest);
    Ok((at.ok_or("It has no row of column headings, so it is not a table.")?, Kind::Table))
}

/// Reads each remaining row with `read`, leaving out those that it gives a reason for.
fn each_row<T>(
    sheet: &mut Sheet,
    report: &mut FileReport,
    mut read: impl FnMut(&Row, &mut Sheet, &mut FileReport) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let (mut row, mut rows) = (Row::default(), Vec::new());
    while sheet.next(&mut row)? {
        match read(&row, sheet, report) {
            Ok(value) => rows.push(value),
            Err(reason) => report.leave_out(row.line, reason),
        }
    }
    report.used = rows.len();
    if rows.is_empty() { Err(report.nothing_usable()) } else { Ok(rows) }
}

/// Numbers the different values of a column in order of appearance.
#[derive(Default)]
pub struct Interner {
    pub values: Vec<String>,
    index: rustc_hash::FxHashMap<String, u32>,
}

impl Interner {
    pub fn id(&mut self, value: &str) -> u32 {
        if let Some(&id) = self.index.get(value) {
            return id;
        }
        self.index.insert(value.to_owned(), self.values.len() as u32);
        self.values.push(value.to_owned());
        self.values.len() as u32 - 1
    }
}
