//! One column of a table, as text or as numbers.

use model::{Holds, TableColumn, Trait, words::count};

use super::cells::Cells;
use crate::{
    cell::{
        number::{self, Decimal, is_blank},
        parts::Parts,
    },
    clean,
};

pub enum Column {
    Empty,
    Text(TableColumn<String>),
    /// Two where each cell has two figures. The notes say how odd cells were treated.
    Numbers(Vec<TableColumn<f64>>, Vec<String>),
}

/// A cell of a column that has a way of its own to write a number.
fn figure(cell: &str, holds: Holds, decimal: Decimal) -> Option<f64> {
    decimal.read(cell).or_else(|| match holds {
        Holds::Trait(Trait::Age) => number::age(cell),
        Holds::Trait(Trait::MarketValue) => number::money(cell, decimal),
        // Starts, and appearances from the bench.
        Holds::Trait(Trait::Matches) => Parts::Bracketed.read(cell).map(|[starts, others]| starts + others),
        _ => None,
    })
}

fn in_two<'a>(cells: impl Iterator<Item = &'a str> + Clone, label: &str, holds: Holds) -> Option<Column> {
    let parts = Parts::of_column(cells.clone().take(1_000)).filter(|_| !matches!(holds, Holds::Trait(_)))?;
    let column = |(n, heading): (usize, String)| TableColumn {
        heading,
        holds: Holds::Count,
        cells: cells.clone().map(|cell| parts.read(cell).map_or(f64::NAN, |both| both[n])).collect(),
    };
    Some(Column::Numbers(parts.headings(label).into_iter().enumerate().map(column).collect(), Vec::new()))
}

/// `lines` are the file's, one for each cell.
pub fn read(column: &Cells, lines: &[u32], label: &str, holds: Holds, file_decimal: Decimal) -> Column {
    let cells = || column.iter();
    let shown = Decimal::of(cells());
    // Playing time has no thousandths, so a mark that could be either is for thousands.
    let in_thousands =
        |mark| holds == Holds::Trait(Trait::Minutes) && cells().any(|cell| cell.contains(mark));
    let by_size =
        [(',', Decimal::Point), ('.', Decimal::Comma)].into_iter().find(|(mark, _)| in_thousands(*mark));
    let shown = shown.or(by_size.map(|(_, decimal)| decimal));
    let decimal = shown.unwrap_or(file_decimal);
    let mut numbers: Vec<f64> =
        cells().map(|cell| figure(cell, holds, decimal).unwrap_or(f64::NAN)).collect();
    let read = numbers.iter().filter(|number| !number.is_nan()).count();
    let gaps = (cells().zip(lines).zip(&numbers)).take(if read < numbers.len() { numbers.len() } else { 0 });
    let unread: Vec<(&str, &u32)> =
        gaps.filter(|((cell, _), number)| number.is_nan() && !is_blank(cell)).map(|(cell, _)| cell).collect();
    if let Some(both) = unread.first().and_then(|_| in_two(cells(), label, holds)) {
        return both;
    }
    if read <= unread.len() {
        let texts = TableColumn { heading: label.to_owned(), holds, cells: cells().map(clean).collect() };
        return if unread.is_empty() { Column::Empty } else { Column::Text(texts) };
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
    if let Some((first, line)) = unread.first() {
        let (cells, text) = (count(unread.len(), "cell"), clean(first));
        notes.push(format!(
            "“{label}” has text in {cells}, such as “{text}” on line {line}; text is taken as blank."
        ));
    }
    let doubtful = |cell: &&str| cell.contains(',') || (decimal == Decimal::Comma && cell.contains('.'));
    if let Some((cell, number)) = cells()
        .take_while(|_| shown.is_none())
        .filter(doubtful)
        .find_map(|cell| Some((cell, decimal.read(cell)?)))
    {
        notes.push(format!("In “{label}”, “{cell}” could be read two ways, and was read as {number}."));
    }
    let is_share = cells().take(100).any(is_percent);
    let holds = if is_share && !matches!(holds, Holds::Trait(_)) { Holds::Rate } else { holds };
    Column::Numbers(vec![TableColumn { heading: label.to_owned(), holds, cells: numbers }], notes)
}
