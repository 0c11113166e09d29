//! Match results: one row for each match, under any of the headings in `data/headings.csv`.

mod columns;
mod fixtures;
mod season_labels;

use columns::{COUNTS, Columns};
use fixtures::Round;
use model::{Counts, Day, Season};

use super::{Format, Interner, Parsed, each_row};
use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        name::tidy_names,
        number,
    },
    clean,
    header::Header,
    key,
    reading::Settings,
    sheet::{Row, Sheet},
};

pub static MATCHES: Format = Format {
    id: "matches",
    title: "Match results",
    name: "match results",
    template: "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS,HST,AST,HC,AC,HF,AF,HY,AY\n\
              My League,2025-08-02,Northtown,Southtown,2,1,14,9,6,3,7,4,11,13,1,2\n",
    required: 3,
    columns: &[
        ("Date", "Date"),
        ("HomeTeam", "Home club"),
        ("AwayTeam", "Away club"),
        ("FTHG", "Home goals"),
        ("FTAG", "Away goals"),
        ("Score", "Or the score, like 2–1"),
        ("Div", "League (optional)"),
        ("Season", "Season (optional)"),
        ("Status", "Played or not (optional)"),
        ("Round", "Round (optional)"),
        ("HS", "Home shots"),
        ("AS", "Away shots"),
        ("HST", "Home shots on target"),
        ("AST", "Away shots on target"),
        ("HC", "Home corners"),
        ("AC", "Away corners"),
        ("HF", "Home fouls"),
        ("AF", "Away fouls"),
        ("HY", "Home yellow cards"),
        ("AY", "Away yellow cards"),
        ("HxG", "Home expected goals"),
        ("AxG", "Away expected goals"),
    ],
    is_settings: false,
    recognises,
    read: |sheet, header, settings, report| read(sheet, header, settings, report).map(Parsed::Matches),
};

/// More of anything than this in one match is probably a slip of the keyboard.
const IMPLAUSIBLE: u8 = 60;
const MOST_DATED_SCORES: usize = 2;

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
    /// The user has chosen it, so it holds whatever the clubs are.
    pub is_chosen: bool,
}

#[derive(Clone, Copy)]
pub struct MatchRow {
    pub line: u32,
    pub league: u32,
    pub season: Option<Season>,
    pub day: Day,
    pub clubs: [u32; 2],
    pub goals: [u8; 2],
    pub counts: Option<Counts>,
    pub xg: Option<[u16; 2]>,
    /// Rows with the same cells for their league and season share it.
    group: u32,
    round: Round,
    /// Every stat is 0 or −1.
    has_only_placeholders: bool,
}

fn recognises(header: &Header) -> bool {
    let has_result = header.has("FTHG") || header.has("FTAG") || (header.has("Score") && header.has("Date"));
    header.has("HomeTeam")
        && header.has("AwayTeam")
        && (has_result || header.headed("HomeTeam").next().is_some())
}

/// Whether its owner might still point out stats or a league. The published layouts name the winner,
/// and what they lack is not there under another heading.
pub fn may_hold_more(header: &Header) -> bool {
    let is_whole = |columns: Columns| columns.counts.is_some() && columns.league[0].is_some();
    !["FTR", "Res", "tier"].iter().any(|heading| header.has(heading))
        && !Columns::find(header, &mut FileReport::default()).is_ok_and(is_whole)
}

/// What is kept from row to row of one file.
struct Reader<'a> {
    columns: Columns,
    settings: Settings<'a>,
    clubs: Interner,
    /// A row's cells for its league and then its season, with a NUL after each.
    groups: Interner,
    group: String,
    /// How many scores a spreadsheet has made into dates.
    dated_scores: usize,
    /// A round's matches share a date, so most rows need not read theirs.
    last_date: (String, Result<Written, String>),
}

impl Reader<'_> {
    fn date(&mut self, row: &Row, sheet: &mut Sheet, report: &mut FileReport) -> Result<Written, String> {
        let (text, date) = &mut self.last_date;
        if row.get(self.columns.date) != text {
            row.get(self.columns.date).clone_into(text);
            *date = Written::read(text);
        }
        let Err(reason) = date else { return date.clone() };
        // Joined files repeat their headers, and the columns move from one to the next.
        let header = Header::of_row(row, self.settings.renames);
        if !recognises(&header) {
            return Err(reason.clone());
        }
        self.columns = Columns::find(&header, report)?;
        sheet.width = self.columns.width();
        Err("a repeated header".to_owned())
    }

    /// A match whose day, league and season are still to be set.
    fn result(&mut self, row: &Row, report: &mut FileReport) -> Result<MatchRow, String> {
        let columns = &self.columns;
        let names = columns.clubs.map(|column| row.get(column));
        if names.iter().any(|name| matches!(*name, "" | "null" | "NA") || name.starts_with("#REF")) {
            return Err("a club's name is missing".to_owned());
        }
        if let Some(status) =
            columns.status.map(|column| row.get(column)).filter(|cell| fixtures::is_unfinished(cell))
        {
            return Err(format!("not played to the end (“{}”)", clean(status)));
        }
        let goals = columns
            .goals(row)
            .inspect_err(|_| self.dated_scores += usize::from(columns.has_date_for_score(row)))?;
        let mut remark = |what: &str, reason: String| report.remark(row.line, format!("{what}: {reason}"));
        let counts =
            columns.counts(row).map_err(|why| remark("only the result counts", why)).unwrap_or_default();
        let xg =
            columns.xg(row).map_err(|why| remark("its expected goals are not used", why)).unwrap_or_default();
        if let Some(most) = counts.into_iter().flatten().flatten().find(|&count| count > IMPLAUSIBLE) {
            report.remark(row.line, format!("a count of {most} looks like a slip, but is used as given"));
        }
        let is_placeholder =
            |&column: &usize| number::small(row.get(column)).is_some_and(|count| count <= 0.0);
        self.group.clear();
        for &column in columns.league.iter().chain([&columns.season]) {
            self.group.push_str(row.get(column));
            self.group.push('\0');
        }
        Ok(MatchRow {
            line: row.line,
            league: 0,
            season: None,
            day: Day::LAST,
            clubs: names.map(|name| self.clubs.id(name)),
            goals,
            counts,
            xg,
            group: self.groups.id(&self.group),
            round: columns
                .rounds
                .iter()
                .map(|&column| Round::of(row.get(column)))
                .max()
                .unwrap_or(Round::Unknown),
            has_only_placeholders: counts.is_none()
                && columns.counts.is_some_and(|stats| stats.as_flattened().iter().all(is_placeholder)),
        })
    }
}

/// `cells` are a league's, with a NUL between them.
fn clue(cells: &str, chosen: Option<&str>) -> LeagueClue {
    let mut parts = chosen.unwrap_or(cells).split('\0').map(clean);
    let [mut name, country, tier, gender] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    // Women's clubs and leagues often have the men's names.
    if key(&gender).starts_with(['f', 'w']) && !name.to_lowercase().contains("women") {
        name = clean(&format!("{name} women"));
    }
    LeagueClue { name, country, tier, is_chosen: chosen.is_some() }
}

fn read(
    sheet: &mut Sheet,
    header: &Header,
    settings: Settings,
    report: &mut FileReport,
) -> Result<MatchFile, String> {
    let mut reader = Reader {
        columns: Columns::find(header, report)?,
        settings,
        clubs: Interner::default(),
        groups: Interner::default(),
        group: String::new(),
        dated_scores: 0,
        last_date: (String::new(), Written::read("")),
    };
    sheet.width = reader.columns.width();
    let mut swallowed = None;
    let rows = each_row(sheet, report, |row, sheet, report| {
        swallowed = swallowed.or(row.has_swallowed_rows().then_some(row.line));
        Ok((row.line, reader.date(row, sheet, report)?, reader.result(row, report)?))
    });
    // Only scores with a nil would be left, and they would pass for the season.
    if reader.dated_scores > MOST_DATED_SCORES {
        return Err(format!(
            "A spreadsheet has turned {} of its scores into dates. Use the file as it was downloaded.",
            reader.dated_scores
        ));
    }
    let rows = rows?;
    if let Some(line) = swallowed {
        return Err(format!("A stray quotation mark on line {line} runs several rows together. Remove it."));
    }

    let mut leagues = Interner::default();
    let groups = reader.groups.values.iter().filter_map(|cells| cells.strip_suffix('\0')?.rsplit_once('\0'));
    let (league_of, seasons): (Vec<u32>, Vec<&str>) =
        groups.map(|(league, season)| (leagues.id(league), season)).unzip();
    if settings.league.is_some() && leagues.values.len() > 1 {
        let named = leagues.values.len();
        report
            .notes
            .push(format!("It names {named} competitions, and all count for the league that you chose."));
    }
    // Collected in place, they would keep the room of the larger rows that they are made from.
    let mut dated = Vec::with_capacity(rows.len());
    dated.extend(settle(rows, report).map(|(_, day, row)| MatchRow {
        day,
        league: league_of[row.group as usize],
        ..row
    }));
    let mut rows = dated;
    fixtures::leave_out_play_offs(&mut rows, report);
    fixtures::leave_out_placeholders(&mut rows, report);
    season_labels::name_seasons(&mut rows, &seasons);
    let mut clubs = reader.clubs.values;
    tidy_names(&mut clubs);
    let leagues = leagues.values.iter().map(|cells| clue(cells, settings.league)).collect();
    let file = MatchFile { rows, leagues, clubs };
    file.show_first_rows(report);
    Ok(file)
}

impl MatchFile {
    fn show_first_rows(&self, report: &mut FileReport) {
        let first = &self.rows[..self.rows.len().min(FileReport::ROWS_SHOWN)];
        let mut headings = vec!["Date", "Home", "Score", "Away"];
        let has_counts = first.iter().any(|row| row.counts.is_some());
        let stats: [&str; COUNTS.len()] = ["Shots", "On target", "Corners", "Fouls", "Yellow cards"];
        headings.extend(stats.iter().filter(|_| has_counts));
        headings.extend(first.iter().any(|row| row.xg.is_some()).then_some("xG"));
        let pair = |[home, away]: [u8; 2]| format!("{home}–{away}");
        let cells = |row: &MatchRow| {
            let [home, away] = row.clubs.map(|club| self.clubs[club as usize].clone());
            let mut cells = vec![row.day.to_string(), home, pair(row.goals), away];
            cells.extend(
                row.counts
                    .map_or_else(Default::default, |counts| counts.map(pair))
                    .into_iter()
                    .filter(|_| has_counts),
            );
            cells.extend(
                row.xg.map(|xg| xg.map(|hundredths| (f32::from(hundredths) / 100.0).to_string()).join("–")),
            );
            cells
        };
        report.show(&headings, first.iter().map(cells));
    }
}
