//! One heading for each column, from a header of one to three rows.

use crate::{clean, sheet::Row};

/// A cell of a header, less what pandas writes in a blank one: `Unnamed: 3`, `Unnamed: 3_level_0_Player`.
pub fn heading(cell: &str) -> String {
    let Some(number) = cell.strip_prefix("Unnamed: ") else { return clean(cell) };
    let level = number.split_once("_level_").map_or(number, |(_, level)| level);
    clean(level.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '_'))
}

/// Whether it writes a group's name over each of the group's columns.
pub fn repeats_names(headings: &[String]) -> bool {
    headings.windows(2).any(|pair| !pair[0].is_empty() && pair[0] == pair[1])
}

/// Each column's whole heading, such as "Short Cmp", and its lowest part.
pub fn headings(rows: &[Row]) -> (Vec<String>, Vec<String>) {
    let width = rows.iter().map(|row| row.cells().count()).max().unwrap_or(0);
    let of_row = |row: &Row| (0..width).map(|column| heading(row.get(column))).collect();
    let mut levels: Vec<Vec<String>> = rows.iter().map(of_row).collect();
    // A merged cell has its text in its first column alone.
    if let [groups, below, ..] = &mut levels[..]
        && !repeats_names(groups)
    {
        for column in 1..width {
            if groups[column].is_empty() && !below[column].is_empty() && !below[column - 1].is_empty() {
                groups[column] = groups[column - 1].clone();
            }
        }
    }
    let whole_and_own = |column: usize| {
        let mut parts: Vec<&str> = levels.iter().map(|level| level[column].as_str()).collect();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        (parts.join(" "), parts.last().copied().unwrap_or_default().to_owned())
    };
    let (mut whole, own): (Vec<String>, Vec<String>) = (0..width).map(whole_and_own).unzip();
    name_spanned_columns(&mut whole);
    (whole, own)
}

/// Wyscout heads three columns "Passes / accurate", blank and blank: the total, the accurate, and their share.
pub fn name_spanned_columns(headings: &mut [String]) {
    for run in headings.chunk_by_mut(|_, next| next.is_empty()) {
        let [first, blanks @ ..] = run else { continue };
        let Some((total, parts)) = first.split_once(" /").filter(|_| !blanks.is_empty()) else { continue };
        let parts: Vec<String> = parts.split('/').map(|part| format!("{total} {}", part.trim())).collect();
        let share = format!("{} %", parts[0]);
        blanks.iter_mut().zip(parts.into_iter().chain([share])).for_each(|(blank, name)| *blank = name);
    }
}
