//! Which of a sheet's first rows are its header.

use std::ops::Range;

use model::Season;

use super::{
    Header,
    join::{heading, repeats_names},
};
use crate::{
    cell::{
        number::{Decimal, is_blank},
        parts::Parts,
    },
    sheet::Row,
};

const MOST_ROWS: usize = 3;

pub struct Place {
    /// Rows above these are titles. It is empty where the data starts with no header.
    pub rows: Range<usize>,
    /// The first column has no cell in the header, so each heading stands one place early.
    pub lacks_corner: bool,
}

impl Place {
    /// The header that ends with the row `last`, with any rows of groups directly above it.
    pub fn ending_at(last: usize, rows: &[Row]) -> Self {
        Self { rows: with_groups_above(last..last + 1, rows), lacks_corner: false }
    }
}

fn headings(row: &Row) -> Vec<String> {
    row.cells().map(heading).collect()
}

fn is_number(cell: &str) -> bool {
    [Decimal::Point, Decimal::Comma].iter().any(|mark| mark.read(cell).is_some())
        || Parts::of_cell(cell).is_some()
}

fn is_word(cell: &str) -> bool {
    !is_blank(cell) && !is_number(cell)
}

fn names_rows(row: &Row) -> bool {
    let header = Header::of_row(row, &[]);
    ["Player", "Team"].iter().any(|column| header.find(column) == Some(0))
}

fn with_groups_above(mut header: Range<usize>, rows: &[Row]) -> Range<usize> {
    while header.start > 0 && header.len() < MOST_ROWS {
        let (above, below) = (&rows[header.start - 1], &rows[header.start]);
        let (names, columns) = (headings(above), headings(below));
        let filled: Vec<&String> = names.iter().filter(|name| !name.is_empty()).collect();
        let first = columns.iter().position(|name| !name.is_empty()).unwrap_or(0);
        let starts_late = names.iter().take(first + 1).all(String::is_empty);
        let has_twins =
            (1..columns.len()).any(|n| !columns[n].is_empty() && columns[..n].contains(&columns[n]));
        // A title starts at the left edge, or else stands alone.
        let names_groups = match starts_late {
            true => filled.len() >= 2 || has_twins,
            false => repeats_names(&names) && filled.iter().any(|name| *name != filled[0]),
        };
        if !names_groups || above.line + 1 != below.line || above.cells().any(is_number) {
            break;
        }
        header.start -= 1;
    }
    header
}

/// A sheet's first rows, and which of its columns hold numbers.
struct Opening<'a> {
    rows: &'a [Row],
    numeric: Vec<usize>,
}

impl<'a> Opening<'a> {
    fn of(rows: &'a [Row]) -> Self {
        let holds_numbers = |&column: &usize| {
            let cells = rows.iter().map(|row| row.get(column)).skip_while(|cell| !is_number(cell));
            let (words, numbers): (Vec<&str>, Vec<&str>) =
                cells.filter(|cell| !is_blank(cell)).partition(|cell| is_word(cell));
            !numbers.is_empty() && numbers.len() >= words.len()
        };
        let width = rows.iter().map(Row::width).max().unwrap_or(0);
        Self { rows, numeric: (0..width).filter(holds_numbers).collect() }
    }

    /// How many of a row's cells in the columns of numbers read as headings, and how many as figures.
    fn headings_and_figures(&self, n: usize) -> (usize, usize) {
        let row = &self.rows[n];
        let is_year = |cell: &str| cell.parse().is_ok_and(|year| Season::YEARS.contains(&year));
        let heads_a_year = |column: usize| {
            is_year(row.get(column))
                && !self.rows[n + 1..].iter().take(3).any(|below| is_year(below.get(column)))
        };
        // pandas numbers the columns that it has no names for.
        let counts_up = row.filled() >= 3
            && row.cells().skip_while(|cell| cell.is_empty()).zip(0..).all(|(cell, n)| cell.parse() == Ok(n));
        let is_header = counts_up || names_rows(row);
        let filled = self.numeric.iter().copied().filter(|&column| !is_blank(row.get(column)));
        let (headings, figures): (Vec<usize>, Vec<usize>) =
            filled.partition(|&column| is_header || is_word(row.get(column)) || heads_a_year(column));
        (headings.len(), figures.len())
    }

    /// Whether the row under `header` is a further row of it.
    fn continues(&self, header: &Range<usize>) -> bool {
        let (last, Some(next)) = (&self.rows[header.end - 1], self.rows.get(header.end)) else {
            return false;
        };
        let (names, (words, figures)) = (headings(last), self.headings_and_figures(header.end));
        let blanks = (0..next.width()).filter(|&n| names.get(n).is_none_or(String::is_empty)).count();
        // pandas names the index columns in a last row of their own.
        let names_the_index = header.len() > 1
            && figures == 0
            && next.cells().zip(&names).all(|(cell, name)| cell.is_empty() || name.is_empty());
        names_the_index || (words > figures && (repeats_names(&names) || blanks >= 2))
    }

    /// Whether every row under a header of one row is a cell wider, and that cell is not the last.
    fn lacks_corner(&self, header: &Range<usize>) -> bool {
        let (row, below) = (&self.rows[header.start], &self.rows[header.end..]);
        let width = row.cells().count();
        let is_wider = |other: &Row| other.cells().count() == width + 1;
        let is_aligned = names_rows(row) && !self.numeric.contains(&0);
        header.len() == 1
            && !row.get(0).is_empty()
            && below.iter().all(is_wider)
            && 2 * below.iter().filter(|other| other.width() > width).count() > below.len()
            && !is_aligned
    }
}

/// The header of a table whose headings are not known. It is told from the data by having words above the numbers.
pub fn locate(rows: &[Row]) -> Option<Place> {
    let opening = Opening::of(rows);
    let widest = rows.iter().map(Row::filled).max()?;
    let is_wide = |&n: &usize| rows[n].filled() >= 2 && 4 * (rows[n].filled() + 1) > 3 * widest;
    let first_wide = (0..rows.len()).find(is_wide)?;
    if opening.numeric.is_empty() {
        return Some(Place::ending_at(first_wide, rows));
    }
    let counts: Vec<(usize, usize)> = (0..rows.len()).map(|n| opening.headings_and_figures(n)).collect();
    let is_data = |&n: &usize| counts[n].1 > counts[n].0;
    let first_data = (0..rows.len()).filter(is_wide).find(is_data).unwrap_or(rows.len());
    let words = |n: usize| if is_data(&n) || rows[n].filled() < 2 { 0 } else { counts[n].0 };
    let most = (0..first_data).map(words).max().unwrap_or(0);
    if 4 * most < opening.numeric.len() {
        let first =
            (0..first_data).find(|n| is_data(n) && 2 * rows[*n].filled() > widest).unwrap_or(first_data);
        return Some(Place { rows: first..first, lacks_corner: false });
    }
    let is_banner =
        |n: usize| rows[n].cells().filter(|cell| !cell.is_empty()).all(|cell| cell == rows[n].get(0));
    let first = (0..first_data).find(|&n| 4 * words(n) > 3 * most && !is_banner(n)).unwrap_or(first_wide);
    let mut header = with_groups_above(first..first + 1, rows);
    while header.len() < MOST_ROWS && opening.continues(&header) {
        header.end += 1;
    }
    Some(Place { lacks_corner: opening.lacks_corner(&header), rows: header })
}
