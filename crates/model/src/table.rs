use std::cmp::Ordering;

use crate::{Group, MapAxis, Measure, Style, words};

/// What the page, the terminal, CSV and JSON all show. [`Table::of`] builds one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Empty for a table that does not download.
    pub id: String,
    pub title: String,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its name in CSV and JSON. Scripts rely on it, so it does not follow the label.
    pub key: String,
    /// Empty for a column that only CSV and JSON have.
    pub label: String,
    /// How many decimals people see, in a column of numbers.
    pub decimals: Option<usize>,
    pub signed: bool,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Blank,
    Text(String),
    /// Text and where it leads.
    Link(String, String),
    Group(String, Style),
    Number(f64),
    Flag(bool),
}

/// A table in the making. Each method adds a column, from a key, a label and a function of a row.
pub struct TableOf<Row> {
    rows: Vec<Row>,
    columns: Vec<Column>,
}

impl Table {
    pub fn of<Row: Copy>(rows: impl IntoIterator<Item = Row>) -> TableOf<Row> {
        TableOf { rows: rows.into_iter().collect(), columns: Vec::new() }
    }

    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// Adds `more` as rows. Columns are matched by key, and those that it lacks are blank.
    pub fn append(&mut self, more: &Self) {
        for column in &mut self.columns {
            let own = more.columns.iter().find(|other| other.key == column.key);
            column
                .cells
                .extend(own.map_or_else(|| vec![Cell::Blank; more.row_count()], |own| own.cells.clone()));
        }
    }

    /// The columns that people see.
    pub fn shown(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().filter(|column| !column.label.is_empty())
    }
}

impl<Row: Copy> TableOf<Row> {
    pub fn column<C: Into<Cell>>(mut self, heading: Column, cell: impl Fn(Row) -> C) -> Self {
        self.columns
            .push(Column { cells: self.rows.iter().map(|&row| cell(row).into()).collect(), ..heading });
        self
    }

    pub fn text<C: Into<Cell>>(self, key: &str, label: &str, cell: impl Fn(Row) -> C) -> Self {
        self.column(Column::new(key, label, None), cell)
    }

    pub fn number<C: Into<Cell>>(
        self,
        key: &str,
        label: &str,
        decimals: usize,
        cell: impl Fn(Row) -> C,
    ) -> Self {
        self.column(Column::new(key, label, Some(decimals)), cell)
    }

    pub fn count<C: Into<Cell>>(self, key: &str, label: &str, cell: impl Fn(Row) -> C) -> Self {
        self.number(key, label, 0, cell)
    }

    pub fn signed<C: Into<Cell>>(
        self,
        key: &str,
        label: &str,
        decimals: usize,
        cell: impl Fn(Row) -> C,
    ) -> Self {
        self.column(Column { signed: true, ..Column::new(key, label, Some(decimals)) }, cell)
    }

    pub fn score<C: Into<Cell>>(self, key: &str, label: &str, cell: impl Fn(Row) -> C) -> Self {
        self.signed(key, label, 2, cell)
    }

    /// A column of scores for each of `measures`.
    pub fn scores<C: Into<Cell>>(self, measures: [Measure; 2], score: impl Fn(Row, Measure) -> C) -> Self {
        self.each(measures, |table, measure| {
            table.score(&MapAxis::Score(measure).key(), &measure.title(), |row| score(row, measure))
        })
    }

    /// Adds columns for each of `items`.
    pub fn each<Item>(
        self,
        items: impl IntoIterator<Item = Item>,
        add: impl FnMut(Self, Item) -> Self,
    ) -> Self {
        items.into_iter().fold(self, add)
    }

    pub fn when(self, is_wanted: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if is_wanted { add(self) } else { self }
    }

    pub fn titled(self, id: &str, title: impl Into<String>) -> Table {
        Table { id: id.to_owned(), title: title.into(), columns: self.columns }
    }
}

impl Column {
    pub fn new(key: &str, label: &str, decimals: Option<usize>) -> Self {
        Self { key: key.to_owned(), label: label.to_owned(), decimals, signed: false, cells: Vec::new() }
    }

    /// The key of a column whose heading comes from the data: `Passes, %` is `passes_pct`.
    pub fn key_for(heading: &str) -> String {
        match heading.starts_with(|letter: char| letter.is_ascii_digit()) {
            true => heading.to_owned(),
            false => crate::search::plain(&heading.replace('%', " pct")).replace(' ', "_"),
        }
    }

    /// A cell as people read it.
    pub fn show(&self, cell: &Cell) -> String {
        match cell {
            Cell::Blank => String::new(),
            Cell::Text(text) | Cell::Link(text, _) | Cell::Group(text, _) => text.clone(),
            Cell::Number(value) if self.signed => words::signed(*value, self.decimals.unwrap_or(2)),
            Cell::Number(value) => words::fixed(*value, self.decimals.unwrap_or(2)),
            Cell::Flag(set) => if *set { "yes" } else { "no" }.to_owned(),
        }
    }
}

impl Cell {
    pub fn link(text: impl Into<String>, to: impl ToString) -> Self {
        Self::Link(text.into(), to.to_string())
    }

    pub fn order(&self, other: &Self) -> Ordering {
        use Cell::{Flag, Group, Link, Number, Text};
        match (self, other) {
            (Number(a), Number(b)) => a.total_cmp(b),
            (Text(a) | Link(a, _) | Group(a, _), Text(b) | Link(b, _) | Group(b, _)) => a.cmp(b),
            (Flag(a), Flag(b)) => a.cmp(b),
            _ => (*self != Self::Blank).cmp(&(*other != Self::Blank)),
        }
    }
}

impl From<&Group> for Cell {
    fn from(group: &Group) -> Self {
        Self::Group(group.name.clone(), group.style)
    }
}

impl From<f64> for Cell {
    /// A figure that could not be computed is a blank, never a zero or a NaN.
    fn from(value: f64) -> Self {
        if value.is_finite() { Self::Number(value) } else { Self::Blank }
    }
}

macro_rules! cell_from {
    ($($kind:ty),+ => $make:expr) => {$(
        impl From<$kind> for Cell {
            fn from(value: $kind) -> Self {
                $make(value)
            }
        }
    )+};
}

cell_from!(f32, u32, usize, i64 => |number| Cell::from(number as f64));
cell_from!(&str, &String, crate::Season => |text| Cell::Text(ToString::to_string(&text)));
cell_from!(String => Cell::Text);
cell_from!(bool => Cell::Flag);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}
