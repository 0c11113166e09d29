use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsb, Xlsx};

use super::{Row, Sheet, Visit, open_document::cells_laid_out};
use crate::{
    cell::number::Decimal,
    limits::{self, Budget},
};

const TOO_FAR_APART: &str = "Its cells lie too far apart. Save it as .xlsx or CSV.";

struct Cell {
    row: u32,
    column: u32,
    /// `None` for a formula whose value was not saved.
    value: Option<Data>,
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("It is a damaged or password-protected workbook: {}.", crate::clean(&error.to_string()))
}

fn worksheets<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Vec<calamine::Sheet> {
    workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

/// The most cells to lay out for a workbook that cannot be streamed.
fn most_cells(bytes: usize) -> usize {
    limits::CELLS.min(1_000_000 + 4 * bytes)
}

/// Streams cells: calamine's ranges are dense, so one far-flung cell would fill memory.
pub fn xlsx(bytes: &[u8], budget: &Budget, visit: Visit) -> Result<(), String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for tab in worksheets(&workbook) {
        let mut reader = workbook.worksheet_cells_reader(&tab.name).map_err(damaged)?;
        let next = || {
            let cell = reader.next_cell_with_formula_metadata().map_err(damaged).transpose()?;
            Some(cell.map(|cell| {
                let value =
                    Some(cell.value.into()).filter(|value| *value != Data::Empty || cell.formula.is_none());
                Cell { row: cell.pos.0, column: cell.pos.1, value }
            }))
        };
        visit(sheet(tab, std::iter::from_fn(next), budget));
    }
    Ok(())
}

pub fn xlsb(bytes: &[u8], budget: &Budget, visit: Visit) -> Result<(), String> {
    let mut workbook = Xlsb::new(Cursor::new(bytes)).map_err(damaged)?;
    for tab in worksheets(&workbook) {
        let mut reader = workbook.worksheet_cells_reader(&tab.name).map_err(damaged)?;
        let next = || {
            Some(reader.next_cell().map_err(damaged).transpose()?.map(|cell| {
                let (row, column) = cell.get_position();
                Cell { row, column, value: Some(cell.get_value().clone().into()) }
            }))
        };
        visit(sheet(tab, std::iter::from_fn(next), budget));
    }
    Ok(())
}

pub fn xls(bytes: &[u8], budget: &Budget, visit: Visit) -> Result<(), String> {
    // calamine lays out every cell up to the furthest one, so a small file could ask for gigabytes.
    let mut options = XlsOptions::default();
    options.max_cells = most_cells(bytes.len());
    let workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => TOO_FAR_APART.to_owned(),
        other => damaged(other),
    })?;
    laid_out(workbook, budget, visit)
}

/// `content` is the workbook's `content.xml`, of `size` bytes.
pub fn ods(
    bytes: &[u8],
    content: impl Read,
    size: usize,
    budget: &Budget,
    visit: Visit,
) -> Result<(), String> {
    if cells_laid_out(BufReader::new(content)).map_err(damaged)? > most_cells(size) as u64 {
        return Err(TOO_FAR_APART.to_owned());
    }
    laid_out(Ods::new(Cursor::new(bytes)).map_err(damaged)?, budget, visit)
}

fn laid_out<'a>(
    mut workbook: impl Reader<Cursor<&'a [u8]>, Error: std::fmt::Display>,
    budget: &Budget,
    visit: Visit,
) -> Result<(), String> {
    for tab in worksheets(&workbook) {
        let range = workbook.worksheet_range(&tab.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let cell = |(row, column, value): (usize, usize, &Data)| {
            Ok(Cell { row: top + row as u32, column: left + column as u32, value: Some(value.clone()) })
        };
        visit(sheet(tab, range.used_cells().map(cell), budget));
    }
    Ok(())
}

fn sheet<'a>(
    tab: calamine::Sheet,
    cells: impl Iterator<Item = Result<Cell, String>> + 'a,
    budget: &'a Budget,
) -> Sheet<'a> {
    let mut cells =
        cells.filter(|cell| !matches!(cell, Ok(Cell { value: Some(Data::Empty), .. }))).peekable();
    let read = move |row: &mut Row, width: usize| {
        let Some(first) = cells.peek() else { return Ok(false) };
        let index = first.as_ref().map_err(String::clone)?.row;
        (row.line, row.has_unsaved_formula) = (index.saturating_add(1), false);
        row.text.clear();
        row.ends.clear();
        while let Some(Ok(Cell { column, value, .. })) =
            cells.next_if(|cell| cell.as_ref().is_ok_and(|cell| cell.row == index))
        {
            let column = column as usize;
            limits::columns(column + 1)?;
            row.has_unsaved_formula |= value.is_none() && column < width;
            // Text is kept, in case this is a header.
            if let Some(value) = value.filter(|value| column < width || matches!(value, Data::String(_))) {
                (row.ends.len()..column).for_each(|_| row.push(""));
                row.push_within_limits(&text(value))?;
            }
        }
        Ok(true)
    };
    let is_hidden = tab.visible != SheetVisible::Visible;
    Sheet { name: crate::clean(&tab.name), is_hidden, ..Sheet::new(Box::new(read), Decimal::Point, budget) }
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
