//! CSV and JSON. Both keep six decimals, and both leave a blank as a blank.

use std::{fmt::Write, ops::Range};

use model::{Cell, Column, Fact, Page, Table};
use rayon::prelude::*;
use serde_json::{Map, Value};

/// Rows that one thread writes at a time.
const BATCH: usize = 250;

/// Too small for six decimals to say anything: a p-value, or a table in tiny units.
fn is_tiny(number: f64) -> bool {
    number != 0.0 && number.abs() < 1e-4
}

/// Text that a spreadsheet would run as a formula gets an apostrophe. Numbers never do.
fn write_text(text: &str, out: &mut String) -> std::fmt::Result {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        out.push('\'');
    }
    out.write_str(text)
}

fn write_cell(cell: &Cell, column: &Column, field: &mut String) -> std::fmt::Result {
    match cell {
        Cell::Blank => Ok(()),
        Cell::Text(text) | Cell::Link(text, _) | Cell::Group(text, _) => write_text(text, field),
        Cell::Flag(set) => write!(field, "{set}"),
        Cell::Number(number) if column.decimals == Some(0) && number.fract() == 0.0 => {
            write!(field, "{number}")
        }
        Cell::Number(number) if is_tiny(*number) && number.abs() < 1e-6 => write!(field, "{number:.4e}"),
        // Several times as fast as `{:.6}`, which was most of the time of a wide table.
        Cell::Number(number) => field.write_str(ryu_js::Buffer::new().format_to_fixed(*number, 6)),
    }
}

fn lines(
    table: &Table,
    rows: Range<usize>,
    write: impl Fn(usize, &Column, &mut String) -> std::fmt::Result,
) -> Vec<u8> {
    // A column's cells lie together in memory, so they are written a column at a time and then dealt out.
    let (mut fields, mut ends) = (String::new(), vec![0]);
    for column in &table.columns {
        for row in rows.clone() {
            write(row, column, &mut fields).expect("writing to a string cannot fail");
            ends.push(fields.len());
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in 0..rows.len() {
        let places = (row..ends.len() - 1).step_by(rows.len());
        let record = places.map(|n| &fields.as_bytes()[ends[n]..ends[n + 1]]);
        writer.write_record(record).expect("every row has every column");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

pub fn csv(table: &Table) -> Vec<u8> {
    let batch = |first: usize| {
        let rows = first..table.row_count().min(first + BATCH);
        lines(table, rows, |row, column, field| write_cell(&column.cells[row], column, field))
    };
    let mut parts = vec![lines(table, 0..1, |_, column, field| write_text(&column.key, field))];
    parts.par_extend((0..table.row_count()).into_par_iter().step_by(BATCH).map(batch));
    parts.concat()
}

fn number(number: f64) -> Value {
    match number {
        whole if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).into(),
        tiny if is_tiny(tiny) => tiny.into(),
        _ => ((number * 1e6).round() / 1e6).into(),
    }
}

fn rows(table: &Table) -> Value {
    let value = |cell: &Cell| match cell {
        Cell::Blank => Value::Null,
        Cell::Text(text) | Cell::Link(text, _) | Cell::Group(text, _) => text.as_str().into(),
        Cell::Flag(set) => (*set).into(),
        Cell::Number(value) => number(*value),
    };
    let row = |n: usize| {
        Value::Object(
            table.columns.iter().map(|column| (column.key.clone(), value(&column.cells[n]))).collect(),
        )
    };
    (0..table.row_count()).map(row).collect()
}

fn pretty(value: &Value) -> Vec<u8> {
    format!("{value:#}\n").into_bytes()
}

pub fn table_json(table: &Table) -> Vec<u8> {
    pretty(&rows(table))
}

pub fn page_json(page: &Page) -> Vec<u8> {
    let words = [("headline", &page.headline), ("source", &page.source), ("method", &page.method)];
    let mut object: Map<String, Value> =
        words.into_iter().map(|(key, text)| (key.to_owned(), text.as_str().into())).collect();
    object.extend(page.facts.iter().map(|(key, fact)| {
        let value = match fact {
            Fact::Number(value) => number(*value),
            Fact::Numbers(values) => values.iter().copied().map(number).collect(),
            Fact::Text(text) => text.as_str().into(),
        };
        ((*key).to_owned(), value)
    }));
    object.extend(page.tables().map(|table| (table.id.clone(), rows(table))));
    pretty(&object.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_negative_numbers_stay_numbers() {
        let table = Table::of([("=1+1", -0.5), ("-2", f64::NAN), ("a \"b\", c", 3e-9)])
            .text("club", "Club", |row| row.0)
            .score("points_per_game", "Reworded", |row| row.1)
            .titled("t", "");
        let expected = "club,points_per_game\n'=1+1,-0.500000\n'-2,\n\"a \"\"b\"\", c\",3.0000e-9\n";
        assert_eq!(String::from_utf8(csv(&table)).unwrap(), expected);
    }
}
