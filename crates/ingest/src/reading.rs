//! From a sheet to what it holds: finds its header, and hands it to its format's reader.

use model::words::count;

use crate::{
    FileReport, clean,
    formats::{Format, HEADINGS, MATCHES, PLAYERS, Parsed, TABLE, TEAM_MATCHES, matches},
    header::{Header, Place, locate},
    sheet::{Row, Sheet},
};

pub const EMPTY: &str = "It is empty.";
pub const NOT_A_TABLE: &str = "It has no row of column headings, so it is not a table.";
/// How far down a file its header may be.
const TITLE_ROWS: usize = 30;
/// How many rows under a header show what its columns hold.
const TELLING_ROWS: usize = 30;

pub type Outcome = (FileReport, Option<Parsed>);

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Read it in its own format.
    Import,
    /// Read it as any table, even if its format is known.
    AsTable,
    /// Report only its headings and first rows, as they stand.
    Preview,
}

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub renames: &'a [(String, String)],
    /// The league that the user has chosen for its matches.
    pub league: Option<&'a str>,
    /// The only sheet that the user wants.
    pub sheet: Option<&'a str>,
    pub blanks_are_zero: bool,
    pub purpose: Purpose,
}

/// `file` is what the report calls the file that the sheet is in.
pub fn read(file: &str, mut sheet: Sheet, settings: Settings) -> Outcome {
    let name = if sheet.name.is_empty() { file.to_owned() } else { format!("{file} › {}", sheet.name) };
    let mut report = FileReport { sheet: sheet.name.clone(), ..FileReport::new(&name) };
    if let Some(why) = why_skipped(&sheet, settings).filter(|_| !matches!(sheet.peek(0), Ok(None))) {
        report.skip(why);
        return (report, None);
    }
    let mut parsed = parse(&mut sheet, settings, &mut report);
    if sheet.empty_rows > 0 {
        report.notes.push(format!("Skipped {}.", count(sheet.empty_rows, "empty row")));
    }
    // Wyscout's two summary rows are always such formulas.
    let expected = if report.format == Some(&TEAM_MATCHES) { 2 } else { 0 };
    if sheet.unsaved_formulas > expected {
        let rows = count(sheet.unsaved_formulas, "row");
        let advice = format!("The formulas in {rows} have no stored values: open the workbook and save it.");
        match &mut parsed {
            Ok(_) => report.notes.push(advice),
            Err(why) => *why = advice,
        }
    }
    let parsed = parsed.map_err(|why| report.fail(why)).ok().flatten();
    (report, parsed)
}

fn why_skipped(sheet: &Sheet, settings: Settings) -> Option<&'static str> {
    match settings.sheet.filter(|_| !sheet.name.is_empty()) {
        Some(chosen) => (chosen.to_lowercase() != sheet.name.to_lowercase())
            .then_some("Skipped, since another sheet was chosen."),
        None => sheet.is_hidden.then_some("Skipped, since it is hidden."),
    }
}

/// The first row that heads a known format, with the rows that tell its columns apart.
fn known_header(sheet: &mut Sheet, settings: Settings) -> Result<Option<(Place, Header)>, String> {
    for n in 0..TITLE_ROWS {
        let Some(row) = sheet.peek(n)? else { break };
        let mut header = Header::of_row(row, settings.renames);
        if Format::of(&header) != &TABLE {
            let rows = sheet.opening(n + 9)?;
            let place = Place::ending_at(n, rows);
            match place.rows.len() == 1 {
                true => header.sample = rows[n + 1..].to_vec(),
                false => header = Header::at(&place, rows, settings.renames),
            }
            return Ok(Some((place, header)));
        }
    }
    Ok(None)
}

fn find_header(sheet: &mut Sheet, settings: Settings) -> Result<(Place, Header), String> {
    if let Some(known) = known_header(sheet, settings)? {
        return Ok(known);
    }
    let rows = sheet.opening(TITLE_ROWS + TELLING_ROWS)?;
    let place = locate(rows).ok_or(if rows.is_empty() { EMPTY } else { NOT_A_TABLE })?;
    let header = Header::at(&place, rows, settings.renames);
    Ok((place, header))
}

fn parse(sheet: &mut Sheet, settings: Settings, report: &mut FileReport) -> Result<Option<Parsed>, String> {
    let (place, header) = find_header(sheet, settings)?;
    let mut row = Row::default();
    for n in 0..place.rows.end {
        sheet.next(&mut row)?;
        if n < place.rows.start {
            report.remark(row.line, "above the header, so taken for a title");
        }
    }
    report.lacks_header = place.rows.is_empty();
    if report.lacks_header {
        report.notes.push("It has no header, so its columns are numbered.".to_owned());
    }
    report.matched = header.matched.iter().map(|(_, heading)| heading.clone()).collect();
    let own_format = Format::of(&header);
    if settings.purpose == Purpose::Preview {
        let cells = |row: &Row| (0..header.labels.len()).map(|column| clean(row.get(column))).collect();
        report.show(&header.labels, header.sample.iter().map(cells));
        (report.format, report.headings) = (Some(own_format), header.labels);
        return Ok(None);
    }
    let format =
        if settings.purpose == Purpose::AsTable && own_format != &HEADINGS { &TABLE } else { own_format };
    report.format = Some(format);
    let mut parsed = (format.read)(sheet, &header, settings, report);
    if let Ok(Parsed::Table(table)) = &mut parsed {
        table.notes.extend((format != own_format).then(|| read_as_a_table(own_format)));
    }
    if parsed.is_err()
        || [&TABLE, &PLAYERS].contains(&format)
        || (format == &MATCHES && matches::may_hold_more(&header))
    {
        report.headings = header.labels;
    }
    parsed.map(Some)
}

fn read_as_a_table(format: &Format) -> String {
    let commands = [(&TEAM_MATCHES, "styles"), (&PLAYERS, "players"), (&MATCHES, "map")];
    let command = commands.iter().find(|(known, _)| *known == format).map_or("check", |(_, command)| command);
    format!("It holds {}, which “{command}” reads as such.", format.name)
}
