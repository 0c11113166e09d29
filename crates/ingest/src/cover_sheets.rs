//! Sheets that only introduce a workbook's data.

use crate::{
    formats::{Parsed, table::NO_NUMBERS},
    key,
    reading::{NOT_A_TABLE, Outcome},
};

const NAMES: &str =
    "cover coversheet title contents index readme about info notes glossary key legend sources";

fn is_cover((report, parsed): &Outcome) -> bool {
    let is_named_so = NAMES.split(' ').any(|name| name == key(&report.sheet));
    let varies = |cells: &[f64]| cells.iter().any(|value| !value.is_nan() && *value != cells[0]);
    match (parsed, report.failure.as_deref()) {
        (Some(Parsed::Table(table)), _) => {
            is_named_so || !table.numbers.iter().any(|column| varies(&column.cells))
        }
        // Results with the score in one cell have no numbers either, and their columns can still be matched.
        (_, Some(NO_NUMBERS)) => is_named_so || report.headings.len() < 4,
        (_, Some(why)) => !report.is_skipped && (is_named_so || why == NOT_A_TABLE),
        (_, None) => false,
    }
}

/// `sheets` are those of one file. They keep their places, since links name a table by its place.
pub fn skip_covers(sheets: &mut [Outcome]) {
    if sheets.len() > 1 && sheets.iter().any(|sheet| sheet.1.is_some() && !is_cover(sheet)) {
        for (report, parsed) in sheets.iter_mut().filter(|sheet| is_cover(sheet)) {
            report.skip("Skipped as a cover sheet, with no figures to compare.");
            *parsed = None;
        }
    }
}
