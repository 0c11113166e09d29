//! One module and one [`Format`] for each kind of file. A format is told by its header, never by its file's name.

pub(crate) mod clubs;
pub(crate) mod headings;
pub(crate) mod managers;
pub(crate) mod matches;
mod omitted_zeros;
pub(crate) mod players;
pub(crate) mod rules;
pub(crate) mod table;
pub(crate) mod team_matches;

pub use clubs::CLUB_NAMES;
pub use headings::{HEADINGS, column_named};
pub use managers::MANAGERS;
pub use matches::MATCHES;
pub use players::PLAYERS;
pub use rules::RULES;
pub use table::TABLE;
pub use team_matches::TEAM_MATCHES;

use crate::{
    FileReport,
    header::Header,
    reading::Settings,
    sheet::{Row, Sheet},
};

/// A file has the first format that recognises its header. The table recognises any.
pub static FORMATS: [&Format; 8] =
    [&PLAYERS, &TEAM_MATCHES, &MATCHES, &CLUB_NAMES, &RULES, &MANAGERS, &HEADINGS, &TABLE];

pub struct Format {
    pub id: &'static str,
    /// What a menu calls it.
    pub title: &'static str,
    /// What a sentence calls it.
    pub name: &'static str,
    /// A header and made-up rows.
    pub template: &'static str,
    /// The columns that a user may match their own to: the heading, and what it holds.
    pub columns: &'static [(&'static str, &'static str)],
    /// How many of those, from the first, it cannot do without.
    pub required: usize,
    /// It holds no figures, and only says how to read other files.
    pub is_settings: bool,
    pub(crate) recognises: fn(&Header) -> bool,
    pub(crate) read: fn(&mut Sheet, &Header, Settings, &mut FileReport) -> Result<Parsed, String>,
}

impl Format {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        FORMATS.into_iter().find(|format| format.id == id)
    }

    pub(crate) fn of(header: &Header) -> &'static Self {
        FORMATS.into_iter().find(|format| (format.recognises)(header)).unwrap_or(&TABLE)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id)
    }
}

pub(crate) enum Parsed {
    Matches(matches::MatchFile),
    TeamMatches(Vec<(u32, model::TeamMatch)>),
    Players(players::PlayerFile),
    Table(model::NumberTable),
    ClubNames(Vec<clubs::ClubNames>),
    Rules(Vec<rules::WrittenRule>),
    Managers(Vec<managers::WrittenSpell>),
    Headings(Vec<(String, String)>),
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
pub(crate) struct Interner {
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
