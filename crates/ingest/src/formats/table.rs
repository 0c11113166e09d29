//! Any table with a header: its columns are sorted into text and numbers.

use model::{NumberTable, words::count};
use rayon::prelude::*;

use super::each_row;
use crate::{
    FileReport,
    cell::number::{Decimal, is_blank},
    clean,
    header::Header,
    key, limits,
    sheet::{Row, Sheet},
};

/// "Squad total" and "Mean" are; "Total Network Solutions" and someone called Sum are not.
fn is_total(label: &str) -> bool {
    let last_word = key(label.rsplit(' ').next().unwrap_or_default());
    ["total", "totals", "subtotal", "average", "averages", "avg"].contains(&&*last_word)
        || ["grandtotal", "sum", "mean"].contains(&&*key(label))
}

enum Column {
    Empty,
    Text(Vec<String>),
    Numbers(Vec<f64>, Vec<String>),
}

pub fn read(
    name: &str,
    sheet: &mut Sheet,
    header: &Header,
    report: &mut FileReport,
) -> Result<NumberTable, String> {
    let decimal = sheet.decimal()?;
    if header.labels.iter().all(|label| label.is_empty() || decimal.read(label).is_some()) {
        return Err("Its first row is numbers, not column headings. Add a header.".to_owned());
    }
    let (width, mut cells) = (header.labels.len(), 0);
    let rows = each_row(sheet, report, |row, _, _| {
        cells += width;
        limits::cells(cells)?;
        let first = row.cells().find(|cell| !cell.is_empty()).unwrap_or_default();
        if row.cells().zip(&header.labels).all(|(cell, label)| cell == label) {
            Err("a repeated header".to_owned())
        } else if is_total(first) {
            Err("a total, not a row of the table".to_owned())
        } else if row.cells().skip(width).any(|cell| !cell.is_empty()) {
            Err("it has more cells than the header, so its columns cannot be matched".to_owned())
        } else if row.filled() == 1 && decimal.read(first).is_none() {
            Err("it has text but no numbers".to_owned())
        } else {
            Ok(row.clone())
        }
    })?;
    limits::cells(cells)?;

    let title = name.rsplit(['/', '\\']).next().map(clean).unwrap_or_default();
    let mut table =
        NumberTable { title, lines: rows.iter().map(|row| row.line).collect(), ..NumberTable::default() };
    let labels = distinct_labels(header);
    let columns: Vec<Column> =
        labels.par_iter().enumerate().map(|(n, label)| column(&rows, n, label, decimal)).collect();
    for (label, column) in labels.into_iter().zip(columns) {
        match column {
            Column::Empty => {}
            Column::Text(cells) => table.texts.push((label, cells)),
            Column::Numbers(cells, notes) => {
                table.numbers.push((label, cells));
                table.notes.extend(notes);
            }
        }
    }
    if table.numbers.is_empty() {
        return Err("Its columns were not recognised, and none of them holds numbers.".to_owned());
    }
    report.taken_for = format!("{} of numbers", count(table.numbers.len(), "column"));
    report.notes.extend(table.notes.iter().cloned());
    Ok(table)
}

fn distinct_labels(header: &Header) -> Vec<String> {
    let distinct = |(n, label): (usize, &String)| match header.labels[..n].contains(label) {
        _ if label.is_empty() => format!("Column {}", n + 1),
        true => format!("{label} (column {})", n + 1),
        false => label.clone(),
    };
    header.labels.iter().enumerate().map(distinct).collect()
}

fn column(rows: &[Row], n: usize, label: &str, file_decimal: Decimal) -> Column {
    let cells = || rows.iter().map(|row| row.get(n));
    let shown = Decimal::of(cells());
    let decimal = shown.unwrap_or(file_decimal);
    let mut numbers: Vec<f64> = cells().map(|cell| decimal.read(cell).unwrap_or(f64::NAN)).collect();
    let read = numbers.iter().filter(|number| !number.is_nan()).count();
    let unread: Vec<&Row> = (rows.iter().zip(&numbers))
        .filter_map(|(row, number)| (number.is_nan() && !is_blank(row.get(n))).then_some(row))
        .collect();
    if read <= unread.len() {
        return if unread.is_empty() { Column::Empty } else { Column::Text(cells().map(clean).collect()) };
    }
    let mut notes = Vec::new();
    // A workbook stores 85% as 0.85, unless it was typed as text.
    let is_percent = |cell: &str| cell.ends_with('%');
    let bare = || cells().zip(&numbers).filter(|(cell, number)| !is_percent(cell) && !number.is_nan());
    if bare().all(|(_, number)| number.abs() <= 1.0)
        && bare().any(|(_, number)| number.fract() != 0.0)
        && cells().any(is_percent)
    {
        cells()
            .zip(&mut numbers)
            .filter(|(cell, _)| is_percent(cell))
            .for_each(|(_, number)| *number /= 100.0);
        notes.push(format!("“{label}” mixes shares and percentages, so 85% is read as 0.85."));
    }
    if let Some(first) = unread.first() {
        let (cells, text) = (count(unread.len(), "cell"), clean(first.get(n)));
        notes.push(format!(
            "“{label}” has text in {cells}, such as “{text}” on line {}; text is taken as blank.",
            first.line
        ));
    }
    let doubtful = |cell: &&str| cell.contains(',') || (decimal == Decimal::Comma && cell.contains('.'));
    if let Some((cell, number)) = cells()
        .filter(|_| shown.is_none())
        .filter(doubtful)
        .find_map(|cell| Some((cell, decimal.read(cell)?)))
    {
        notes.push(format!("In “{label}”, “{cell}” could be read two ways, and was read as {number}."));
    }
    Column::Numbers(numbers, notes)
}
