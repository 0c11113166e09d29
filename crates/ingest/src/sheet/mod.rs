//! Rows of text, from a delimited file, a worksheet or a web page. Every format is read from a [`Sheet`].

pub mod html;
mod open_document;
mod records;
mod small_pages;
mod text;
pub mod workbook;

use std::collections::VecDeque;

use crate::{
    cell::number::Decimal,
    limits::{self, Budget},
};

#[derive(Clone, Default)]
pub struct Row {
    pub line: u32,
    /// The cells with one byte between them, and where each ends.
    text: String,
    ends: Vec<usize>,
    /// One of its cells is a formula whose value was not saved.
    pub has_unsaved_formula: bool,
}

impl Row {
    /// A trimmed cell. One that the row or the file lacks is empty.
    #[inline]
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        let Some(column) = column.into().filter(|&column| column < self.ends.len()) else { return "" };
        let cell =
            &self.text[column.checked_sub(1).map_or(0, |before| self.ends[before] + 1)..self.ends[column]];
        // Nearly every cell begins and ends with a plain letter or digit, and trimming is not free.
        match cell.as_bytes() {
            [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
            _ => cell.trim(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|column| self.get(column))
    }

    /// Whether a cell holds what look like further rows, as it does after a stray quotation mark.
    pub fn has_swallowed_rows(&self) -> bool {
        let is_row = |line: &str| line.matches([',', ';', '\t']).count() >= 3;
        memchr::memchr2(b'\n', b'\r', self.text.as_bytes()).is_some()
            && self.cells().any(|cell| cell.contains(['\n', '\r']) && cell.split(['\n', '\r']).any(is_row))
    }

    fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
        self.text.push(',');
    }

    fn push_within_limits(&mut self, cell: &str) -> Result<(), String> {
        self.push(cell);
        limits::columns(self.ends.len()).and_then(|()| limits::line_bytes(self.text.len()))
    }

    /// How many cells it has, up to the last that is filled.
    pub fn width(&self) -> usize {
        (0..self.ends.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}

/// Fills in the next row, or returns false at the end. It may leave out cells past a width.
type Reader<'a> = Box<dyn FnMut(&mut Row, usize) -> Result<bool, String> + 'a>;

/// What to do with each sheet of a file.
pub type Visit<'v> = &'v mut dyn FnMut(Sheet);

pub struct Sheet<'a> {
    /// Empty in a file that has no others.
    pub name: String,
    pub is_hidden: bool,
    reader: Reader<'a>,
    ahead: VecDeque<Row>,
    budget: &'a Budget,
    rows_read: usize,
    /// Cells past this many are not wanted. Three quarters of a match file is betting odds.
    pub width: usize,
    pub empty_rows: usize,
    /// How many rows have a formula whose value was not saved.
    pub unsaved_formulas: usize,
    /// The decimal mark that its separator suggests.
    pub usual_decimal: Decimal,
}

impl<'a> Sheet<'a> {
    /// Rows are charged to the budget in batches, to keep threads off its counter.
    const BATCH: usize = 64;

    fn new(reader: Reader<'a>, usual_decimal: Decimal, budget: &'a Budget) -> Self {
        Self {
            name: String::new(),
            is_hidden: false,
            reader,
            ahead: VecDeque::new(),
            budget,
            rows_read: 0,
            width: usize::MAX,
            empty_rows: 0,
            unsaved_formulas: 0,
            usual_decimal,
        }
    }

    /// Reads the next row that is not empty into `row`.
    pub fn next(&mut self, row: &mut Row) -> Result<bool, String> {
        match self.ahead.pop_front() {
            Some(ahead) => *row = ahead,
            None => return self.read(row),
        }
        Ok(true)
    }

    /// The row `n` places on, without taking it.
    pub fn peek(&mut self, n: usize) -> Result<Option<&Row>, String> {
        let mut row = Row::default();
        while self.ahead.len() <= n && self.read(&mut row)? {
            self.ahead.push_back(row.clone());
        }
        Ok(self.ahead.get(n))
    }

    /// The next `count` rows, or as many as there are, without taking them.
    pub fn opening(&mut self, count: usize) -> Result<&[Row], String> {
        self.peek(count - 1)?;
        let rows = self.ahead.make_contiguous();
        Ok(&rows[..count.min(rows.len())])
    }

    /// The decimal mark of the rows just ahead.
    pub fn decimal(&mut self) -> Result<Decimal, String> {
        self.peek(200)?;
        Ok(Decimal::of(self.ahead.iter().flat_map(Row::cells)).unwrap_or(self.usual_decimal))
    }

    fn read(&mut self, row: &mut Row) -> Result<bool, String> {
        while (self.reader)(row, self.width)? {
            limits::columns(row.ends.len())?;
            self.rows_read += 1;
            self.unsaved_formulas += usize::from(row.has_unsaved_formula);
            if self.rows_read.is_multiple_of(Self::BATCH) {
                self.budget.spend(0, 0, Self::BATCH)?;
            }
            if row.cells().any(|cell| !cell.is_empty()) {
                return Ok(true);
            }
            self.empty_rows += 1;
        }
        Ok(false)
    }
}
