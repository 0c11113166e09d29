//! Any table: its columns are sorted into text and numbers, and football's usual ones are known.

mod cells;
mod column;
pub mod meaning;
mod traits;

use cells::Cells;
use column::Column;
use model::{Holds, NumberTable, Trait, words::count};
use rayon::prelude::*;

use super::{
    Format, Parsed, each_row,
    omitted_zeros::{Gaps, Treatment, is_dash, treatments},
};
use crate::{
    FileReport,
    cell::number::shown,
    clean,
    header::Header,
    key, limits,
    reading::Settings,
    sheet::{Row, Sheet},
};

pub static TABLE: Format = Format {
    id: "table",
    title: "Any table",
    name: "a table of names and numbers",
    template: "Name,Goals,Passes,Tackles\nNorthtown,61,15200,590\nSouthtown,38,11900,720\nEasttown,45,13100,655\n",
    required: 0,
    columns: &[
        ("Player", "Player name"),
        ("Team", "Team"),
        ("Time Played", "Minutes played"),
        ("Nineties", "Nineties played"),
        ("Matches", "Matches played"),
        ("Position", "Position"),
        ("Season", "Season"),
        ("League", "League"),
        ("Date", "Date"),
        ("Age", "Age"),
        ("Market value", "Market value"),
    ],
    is_settings: false,
    recognises: |_| true,
    read: |sheet, header, settings, report| read(sheet, header, settings, report).map(Parsed::Table),
};

pub const NO_NUMBERS: &str = "Its columns were not recognised, and none of them holds numbers.";

/// "Squad total" and "Mean" are; "Total Network Solutions" and someone called Sum are not.
fn is_total(label: &str) -> bool {
    let last_word = key(label.rsplit(' ').next().unwrap_or_default());
    ["total", "totals", "subtotal", "average", "averages", "avg"].contains(&&*last_word)
        || ["grandtotal", "sum", "mean"].contains(&&*key(label))
}

/// Each row's line, and each column's cells.
fn columns(
    sheet: &mut Sheet,
    header: &Header,
    report: &mut FileReport,
) -> Result<(Vec<u32>, Vec<Cells>), String> {
    let (width, decimal, mut cells) = (header.labels.len(), sheet.decimal()?, 0);
    let mut columns = vec![Cells::default(); width];
    // FBref follows its teams with what their opponents did, as "vs Arsenal".
    let (team, side) = (header.find("Team"), header.find("Team or opponent"));
    let is_opponents =
        |row: &Row| row.get(team).starts_with("vs ") || row.get(side).eq_ignore_ascii_case("opponent");
    let rows = each_row(sheet, report, |row, _, _| {
        cells += width;
        limits::cells(cells)?;
        let first = row.cells().find(|cell| !cell.is_empty()).unwrap_or_default();
        if row.cells().zip(&header.own).all(|(cell, own)| cell == own) {
            Err("a repeated header".to_owned())
        } else if is_total(first) {
            Err("a total, not a row of the table".to_owned())
        } else if row.width() > width {
            Err("it has more cells than the header, so its columns cannot be matched".to_owned())
        } else if row.cells().filter(|cell| !cell.is_empty()).nth(1).is_none()
            && decimal.read(first).is_none()
        {
            Err("it has text but no numbers".to_owned())
        } else {
            columns.iter_mut().enumerate().for_each(|(place, column)| column.push(row.get(place)));
            Ok((row.line, is_opponents(row)))
        }
    })?;
    limits::cells(cells)?;
    let (mut lines, opponents): (Vec<u32>, Vec<bool>) = rows.into_iter().unzip();
    if opponents.contains(&true) && opponents.contains(&false) {
        let mut flags = opponents.iter();
        for line in lines.extract_if(.., |_| flags.next() == Some(&true)) {
            report.take_back(line, "the figures of a team’s opponents, not of a team".to_owned());
        }
        columns.iter_mut().for_each(|column| *column = column.without(&opponents));
    }
    Ok((lines, columns))
}

/// `dashes` counts them in each column of numbers.
fn treat_omitted_zeros(table: &mut NumberTable, dashes: &[usize], blanks_are_zero: bool) {
    let columns = table.numbers.iter().zip(dashes).map(|(column, &dashes)| {
        let measured = column.cells.iter().copied().filter(|_| !matches!(column.holds, Holds::Trait(_)));
        (column.heading.as_str(), Gaps::of(measured, dashes))
    });
    let (treatments, notes) = treatments(&columns.collect::<Vec<_>>(), blanks_are_zero);
    let mut treatments = treatments.into_iter();
    table.numbers.retain_mut(|column| {
        let treatment = treatments.next();
        if treatment == Some(Treatment::FillWithZeros) {
            column.cells.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
        }
        treatment != Some(Treatment::LeaveOut)
    });
    table.warnings = notes;
}

fn read(
    sheet: &mut Sheet,
    header: &Header,
    settings: Settings,
    report: &mut FileReport,
) -> Result<NumberTable, String> {
    let decimal = sheet.decimal()?;
    let (lines, columns) = columns(sheet, header, report)?;
    let title = report.name.rsplit(['/', '\\']).next().map(clean).unwrap_or_default();
    let read = |(place, (cells, holds)): (usize, (Cells, Holds))| {
        let column = column::read(&cells, &lines, &header.labels[place], holds, decimal);
        let has_gaps = matches!(&column, Column::Numbers(numbers, _) if numbers[0].cells.iter().any(|value| value.is_nan()));
        (column, if has_gaps { cells.iter().filter(|cell| is_dash(cell)).count() } else { 0 })
    };
    let columns: Vec<_> =
        columns.into_par_iter().zip(meaning::of_columns(header)).enumerate().map(read).collect();
    let (mut table, mut dashes) = (NumberTable { title, lines, ..NumberTable::default() }, Vec::new());
    for (column, count) in columns {
        match column {
            Column::Empty => {}
            Column::Text(texts) => table.texts.push(texts),
            Column::Numbers(numbers, notes) => {
                dashes.extend(numbers.iter().map(|_| count));
                table.numbers.extend(numbers);
                table.notes.extend(notes);
            }
        }
    }
    if table.subject().is_some() || settings.blanks_are_zero {
        treat_omitted_zeros(&mut table, &dashes, settings.blanks_are_zero);
    }
    if table.numbers.is_empty() {
        return Err(NO_NUMBERS.to_owned());
    }
    traits::tidy(&mut table, header.find("Player Forename").map(|place| &*header.labels[place]));
    report.subject = table.subject();
    let numbers = format!("{} of numbers", count(table.numbers.len(), "column"));
    report.taken_for = match table.subject() {
        Some(Trait::Player) => format!("players, with {numbers}"),
        Some(_) => format!("teams, with {numbers}"),
        None => numbers,
    };
    report.notes.extend(table.warnings.iter().chain(&table.notes).cloned());
    show_first_rows(&table, report);
    Ok(table)
}

fn show_first_rows(table: &NumberTable, report: &mut FileReport) {
    let texts = table.texts.iter().map(|column| &column.heading);
    let headings: Vec<&String> = texts.chain(table.numbers.iter().map(|column| &column.heading)).collect();
    let cells = |row: usize| {
        let texts = table.texts.iter().map(|column| column.cells[row].clone());
        texts.chain(table.numbers.iter().map(|column| shown(column.cells[row]))).collect()
    };
    report.show(&headings, (0..table.lines.len()).map(cells));
}
