use std::borrow::Cow;

use crate::Position;

/// What a column says about a row, where that is not a measure of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Player,
    Team,
    Opposition,
    League,
    Season,
    Date,
    /// A match's id or round.
    Match,
    Position,
    Minutes,
    Nineties,
    /// How many were played.
    Matches,
    Age,
    MarketValue,
    /// Such as a rank, a birth year or a number of starts.
    Other,
}

/// What a heading says of its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Holds {
    Trait(Trait),
    /// A rate or a share, which playing time does not add to.
    Rate,
    /// Something that is counted, though the cells may be rates of it.
    Count,
    ExpectedGoals,
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableColumn<Cell> {
    pub heading: String,
    pub holds: Holds,
    pub cells: Vec<Cell>,
}

/// Any table with names and numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NumberTable {
    pub title: String,
    /// The file's line for each row.
    pub lines: Vec<u32>,
    /// The columns that are mostly text.
    pub texts: Vec<TableColumn<String>>,
    /// The columns that are mostly numbers. A cell that is not a number is NaN.
    pub numbers: Vec<TableColumn<f64>>,
    /// Each row's, or else empty.
    pub positions: Vec<Option<Position>>,
    /// What a reader must know of how it was read.
    pub warnings: Vec<String>,
    /// How odd cells were treated.
    pub notes: Vec<String>,
}

impl<Cell> TableColumn<Cell> {
    /// Its heading, less a word that FBref puts over a group of columns and that says nothing of them.
    pub fn short_heading(&self) -> &str {
        let (first, rest) = self.heading.split_once(' ').unwrap_or_default();
        let says_nothing = matches!(first, "Performance" | "Standard" | "Progression")
            || (first == "Expected" && rest.contains('x'));
        if says_nothing
            && self.holds != Holds::Rate
            && rest.starts_with(|letter: char| letter.is_uppercase() || "xn".contains(letter))
        {
            rest
        } else {
            &self.heading
        }
    }
}

impl NumberTable {
    /// The place in `texts` of the column with a trait.
    pub fn text_place(&self, wanted: Trait) -> Option<usize> {
        self.texts.iter().position(|column| column.holds == Holds::Trait(wanted))
    }

    pub fn text_of(&self, wanted: Trait) -> Option<&TableColumn<String>> {
        self.text_place(wanted).map(|place| &self.texts[place])
    }

    pub fn numbers_of(&self, wanted: Trait) -> Option<&TableColumn<f64>> {
        self.numbers.iter().find(|column| column.holds == Holds::Trait(wanted))
    }

    pub fn heading_of(&self, wanted: Trait) -> Option<&str> {
        let of_numbers = || self.numbers_of(wanted).map(|column| column.heading.as_str());
        self.text_of(wanted).map(|column| column.heading.as_str()).or_else(of_numbers)
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.heading_of(wanted).is_some()
    }

    /// A row's trait as text, whichever kind of column has it. It is empty where there is none.
    pub fn describe(&self, wanted: Trait, row: usize) -> Cow<'_, str> {
        let number =
            || self.numbers_of(wanted).map(|column| column.cells[row]).filter(|value| !value.is_nan());
        match self.text_of(wanted) {
            Some(column) => column.cells[row].as_str().into(),
            None => number().map_or("".into(), |value| value.to_string().into()),
        }
    }

    /// Whose rows they are, if that is known.
    pub fn subject(&self) -> Option<Trait> {
        [Trait::Player, Trait::Team].into_iter().find(|&subject| self.has(subject))
    }
}
