use std::io::Cursor;

use calamine::{Data, Reader, Xls, XlsError, XlsOptions, Xlsx};

use super::{Row, Sheet};
use crate::{
    cell::number::Decimal,
    limits::{self, Budget},
};

/// What to do with each worksheet, given its name.
pub type Visit<'v> = &'v mut dyn FnMut(&str, Sheet);

fn damaged(error: impl std::fmt::Display) -> String {
    format!("It is a damaged or password-protected workbook: {}.", crate::clean(&error.to_string()))
}

/// Streams cells: calamine's ranges are dense, so one far-flung cell would fill memory.
pub fn xlsx(bytes: &[u8], budget: &Budget, visit: Visit) -> Result<(), String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_worksheet = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(is_worksheet).map(|sheet| sheet.name.clone()).collect();
    for name in names {
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let cells = std::iter::from_fn(|| reader.next_cell().map_err(damaged).transpose());
        visit(
            &name,
            sheet(
                cells.map(|cell| cell.map(|cell| (cell.get_position(), cell.get_value().clone().into()))),
                budget,
            ),
        );
    }
    Ok(())
}

pub fn xls(bytes: &[u8], budget: &Budget, visit: Visit) -> Result<(), String> {
    // calamine lays out every cell up to the furthest one, so a small file could ask for gigabytes.
    let mut options = XlsOptions::default();
    options.max_cells = limits::CELLS.min(1_000_000 + 4 * bytes.len());
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => {
            "Its cells lie too far apart. Save it as .xlsx or CSV.".to_owned()
        }
        other => damaged(other),
    })?;
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range
            .used_cells()
            .map(|(row, column, value)| Ok(((top + row as u32, left + column as u32), value.clone())));
        visit(&name, sheet(cells, budget));
    }
    Ok(())
}

fn sheet<'a>(
    cells: impl Iterator<Item = Result<((u32, u32), Data), String>> + 'a,
    budget: &'a Budget,
) -> Sheet<'a> {
    let mut cells = cells.filter(|cell| !matches!(cell, Ok((_, Data::Empty)))).peekable();
    let read = move |row: &mut Row, width: usize| {
        let Some(first) = cells.peek() else { return Ok(false) };
        let ((index, _), _) = *first.as_ref().map_err(String::clone)?;
        row.line = index.saturating_add(1);
        row.text.clear();
        row.ends.clear();
        while let Some(Ok(((_, column), value))) =
            cells.next_if(|cell| matches!(cell, Ok(((at, _), _)) if *at == index))
        {
            limits::columns((column as usize).max(row.ends.len()) + 1)?;
            // Text is kept, in case this is a header.
            if (column as usize) < width || matches!(value, Data::String(_)) {
                (row.ends.len()..column as usize).for_each(|_| row.push(""));
                row.push(&text(value));
                limits::line_bytes(row.text.len())?;
            }
        }
        Ok(true)
    };
    Sheet::new(Box::new(read), Decimal::Point, budget)
}

fn text(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::DateTime(date) if date.is_datetime() && (1.0..1e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            model::Day { year, month, day }.to_string()
        }
        other => other.to_string(),
    }
}
