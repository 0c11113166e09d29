//! The tables of a web page. Sites also send these as "Excel workbooks".

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Row, Sheet, Visit};
use crate::{
    cell::number::Decimal,
    limits::{self, Budget},
};

/// Tables inside more than this many others are part of a page's layout.
const MOST_NESTED: usize = 20;

#[derive(Default)]
struct Table {
    caption: String,
    rows: Vec<Row>,
    row: Option<Row>,
    cell: Option<Cell>,
    is_in_caption: bool,
    /// For each column, a cell of an earlier row and how many more rows it covers.
    from_above: Vec<(String, usize)>,
}

struct Cell {
    text: String,
    columns: usize,
    rows: usize,
    is_heading: bool,
}

fn span(tag: &StartTag<()>, name: &[u8]) -> usize {
    let value =
        tag.attributes.get(name).and_then(|value| std::str::from_utf8(value).ok()?.trim().parse().ok());
    value.unwrap_or(1).clamp(1, limits::COLUMNS)
}

impl Table {
    /// Adds the cells that reach down into the row at its next column.
    fn take_from_above(&mut self) -> Result<(), String> {
        let row = self.row.get_or_insert_default();
        while let Some((text, rows @ 1..)) = self.from_above.get_mut(row.ends.len()) {
            *rows -= 1;
            row.push_within_limits(text)?;
        }
        Ok(())
    }

    fn close_cell(&mut self) -> Result<(), String> {
        let Some(Cell { text, columns, rows, is_heading }) = self.cell.take() else { return Ok(()) };
        self.take_from_above()?;
        let (row, text) = (self.row.get_or_insert_default(), crate::clean(&text));
        for n in 0..columns {
            // A heading is of each column under it, but a figure is of one.
            let text = if n == 0 || is_heading { text.as_str() } else { "" };
            let column = row.ends.len();
            row.push_within_limits(text)?;
            if rows > 1 {
                self.from_above.resize(self.from_above.len().max(column + 1), Default::default());
                self.from_above[column] = (text.to_owned(), rows - 1);
            }
        }
        Ok(())
    }

    /// Spans make a row larger than its markup, so it is charged to the budget.
    fn close_row(&mut self, budget: &Budget) -> Result<(), String> {
        self.close_cell()?;
        if self.row.is_some() {
            self.take_from_above()?;
        }
        let Some(row) = self.row.take() else { return Ok(()) };
        budget.spend(row.text.len() + size_of_val(&row.ends[..]) + size_of::<Row>(), 0, 0)?;
        self.rows.push(Row { line: self.rows.len() as u32 + 1, ..row });
        Ok(())
    }

    fn start(&mut self, tag: &StartTag<()>, budget: &Budget) -> Result<(), String> {
        match &tag.name[..] {
            b"tr" => self.close_row(budget)?,
            name @ (b"td" | b"th") => {
                self.close_cell()?;
                let [columns, rows] = [b"colspan", b"rowspan"].map(|name| span(tag, name));
                self.cell = Some(Cell { text: String::new(), columns, rows, is_heading: name == b"th" });
            }
            b"caption" => self.is_in_caption = true,
            b"br" | b"p" | b"div" => self.add_text(" "),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, name: &[u8], budget: &Budget) -> Result<(), String> {
        match name {
            b"tr" => self.close_row(budget)?,
            b"td" | b"th" => self.close_cell()?,
            b"caption" => self.is_in_caption = false,
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        match &mut self.cell {
            Some(cell) => cell.text.push_str(text),
            None if self.is_in_caption => self.caption.push_str(text),
            None => {}
        }
    }
}

pub fn is_markup(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(2_000)].trim_start().to_ascii_lowercase();
    ["<!doctype", "<html", "<head", "<body", "<table", "<meta", "<div", "<style", "<?xml", "<!--"]
        .iter()
        .any(|tag| start.starts_with(tag))
}

fn tables(page: &str, budget: &Budget) -> Result<Vec<Table>, String> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut open, mut closed, mut is_in_code) = (Vec::<Table>::new(), Vec::new(), false);
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match (token, open.last_mut()) {
            (Token::StartTag(tag), _) if matches!(&tag.name[..], b"script" | b"style") => is_in_code = true,
            (Token::EndTag(_), _) if is_in_code => is_in_code = false,
            (Token::StartTag(tag), _) if tag.name[..] == *b"table" => {
                if open.len() == MOST_NESTED {
                    return Err(format!("Its tables are nested more than {MOST_NESTED} deep."));
                }
                budget.spend(0, 1, 0)?;
                open.push(Table::default());
            }
            (Token::EndTag(tag), _) if tag.name[..] == *b"table" => closed.extend(open.pop()),
            (Token::StartTag(tag), Some(table)) => table.start(&tag, budget)?,
            (Token::EndTag(tag), Some(table)) => table.end(&tag.name, budget)?,
            (Token::String(text), Some(table)) if !is_in_code => {
                table.add_text(&String::from_utf8_lossy(&text))
            }
            _ => {}
        }
    }
    closed.extend(open);
    closed.iter_mut().try_for_each(|table| table.close_row(budget))?;
    closed.retain(|table| table.rows.len() > 1 && table.rows.iter().any(|row| row.filled() > 1));
    Ok(closed)
}

pub fn read(page: &str, budget: &Budget, visit: Visit) -> Result<(), String> {
    let tables = tables(page, budget)?;
    if tables.is_empty() {
        return Err(match page.trim_start().starts_with("<?xml") {
            true => "It is XML, which is not read. Save it as CSV or .xlsx.",
            false => "It is a web page, not data: it has no table. If a download failed, try it again.",
        }
        .to_owned());
    }
    let is_alone = tables.len() == 1;
    for (n, table) in (1..).zip(tables) {
        let name = match crate::clean(&table.caption) {
            _ if is_alone => String::new(),
            caption if caption.is_empty() => format!("Table {n}"),
            caption => caption,
        };
        let mut rows = table.rows.into_iter();
        let next = move |row: &mut Row, _| Ok(rows.next().map(|next| *row = next).is_some());
        visit(Sheet { name, ..Sheet::new(Box::new(next), Decimal::Point, budget) });
    }
    Ok(())
}
