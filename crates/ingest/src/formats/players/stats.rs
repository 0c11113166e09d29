//! The columns of a player file that are stats.

use model::{Holds, PlayerMatches, words::list};

use crate::{
    cell::{
        number::{self, Decimal},
        parts::Parts,
    },
    formats::{
        omitted_zeros::{Gaps, Treatment, is_dash, treatments},
        table::meaning::by_words,
    },
    header::Header,
    sheet::Row,
};

/// A column of the file that holds a stat, or two in each cell.
pub struct StatColumn {
    place: usize,
    parts: Option<Parts>,
    /// How many of its cells were not numbers, and the line of the first.
    unread: (usize, u32),
    dashes: usize,
}

impl StatColumn {
    pub fn all_in(header: &Header, describing: &[Option<usize>], opening: &[Row]) -> Vec<Self> {
        let is_stat = |&place: &usize| {
            let is_label = matches!(by_words(header, place), Holds::Trait(_));
            let is_label = is_label || header.headed("Full name").any(|own| own == place);
            !header.is_unnamed(place) && !describing.contains(&Some(place)) && !is_label
        };
        let column = |place: usize| Self {
            place,
            parts: Parts::of_column(opening.iter().map(|row| row.get(place))),
            unread: (0, 0),
            dashes: 0,
        };
        (0..header.labels.len()).filter(is_stat).map(column).collect()
    }

    pub fn names(&self, header: &Header) -> Vec<String> {
        let heading = &header.labels[self.place];
        self.parts.map_or_else(|| vec![heading.clone()], |parts| parts.headings(heading).into())
    }

    /// Its name as the studies have it, if it is a rating or a share and no count.
    pub fn as_rate(&self, header: &Header) -> Option<String> {
        (self.parts.is_none() && by_words(header, self.place) == Holds::Rate)
            .then(|| header.labels[self.place].to_lowercase())
    }

    pub fn read(&mut self, row: &Row, decimal: Decimal, values: &mut Vec<f32>) {
        let cell = row.get(self.place);
        let figures = match self.parts {
            Some(parts) => parts.read(cell),
            None => decimal.read(cell).filter(|value| value.abs() < 1e12).map(|value| [value; 2]),
        };
        self.dashes += usize::from(figures.is_none() && is_dash(cell));
        if figures.is_none() && !number::is_blank(cell) {
            let (count, first_line) = self.unread;
            self.unread = (count + 1, if count == 0 { row.line } else { first_line });
        }
        let [first, second] = figures.unwrap_or([f64::NAN; 2]);
        values.push(first as f32);
        values.extend(self.parts.map(|_| second as f32));
    }
}

/// A stat that is left out is blank throughout.
pub fn treat_omitted_zeros(
    table: &mut PlayerMatches,
    columns: &[StatColumn],
    blanks_are_zero: bool,
) -> Vec<String> {
    if !table.values.iter().any(|value| value.is_nan()) {
        return Vec::new();
    }
    let width = table.stats.len();
    let dashes = columns
        .iter()
        .flat_map(|column| std::iter::repeat_n(column.dashes, 1 + usize::from(column.parts.is_some())));
    let gaps = dashes.enumerate().map(|(n, dashes)| {
        (
            table.stats[n].as_str(),
            Gaps::of(table.values.iter().skip(n).step_by(width).map(|&value| value.into()), dashes),
        )
    });
    let (treatments, notes) = treatments(&gaps.collect::<Vec<_>>(), blanks_are_zero);
    for (value, treatment) in table.values.iter_mut().zip(treatments.iter().cycle()) {
        match treatment {
            Treatment::FillWithZeros if value.is_nan() => *value = 0.0,
            Treatment::LeaveOut => *value = f32::NAN,
            _ => {}
        }
    }
    notes
}

/// A note on the columns with cells that were not numbers, if there are any.
pub fn unread_cells(columns: &[StatColumn], header: &Header) -> Option<String> {
    let troubled: Vec<String> = (columns.iter().filter(|column| column.unread.0 > 0))
        .map(|StatColumn { place, unread: (count, line), .. }| {
            format!("“{}” ({count}, from line {line})", header.labels[*place])
        })
        .collect();
    (!troubled.is_empty())
        .then(|| format!("Cells that are not numbers were taken as blank in {}.", list(&troubled, "and")))
}
