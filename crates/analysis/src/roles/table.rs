//! Chooses the rows and columns of any table.

use model::{NumberTable, search::plain};

use super::Stat;

/// Whether a column numbers the rows rather than measuring them: by its heading, or by counting up in ones.
pub fn is_id_like(heading: &str, values: &[f64]) -> bool {
    let words = plain(&heading.replace('_', " "));
    let last = words.rsplit(' ').next().unwrap_or_default();
    let named = ["id", "code", "index", "zip", "postcode"].contains(&last)
        || ["", "rk", "rank", "row", "no", "number", "unnamed 0"].contains(&words.as_str())
        || heading.ends_with("Id")
        || heading.ends_with("ID");
    let mut sorted: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    if !sorted.iter().all(|value| value.fract() == 0.0) {
        return false;
    }
    sorted.sort_unstable_by(f64::total_cmp);
    named || (sorted.len() >= 10 && sorted.windows(2).all(|pair| pair[1] - pair[0] == 1.0))
}

/// The text column that tells most rows apart; the first, where several do as well.
pub fn name_column(table: &NumberTable) -> Option<usize> {
    let different =
        |cells: &[String]| cells.iter().take(2000).collect::<std::collections::BTreeSet<_>>().len();
    let most = table.texts.iter().map(|(_, cells)| different(cells)).max()?;
    let tells_apart = |n: &usize| 10 * different(&table.texts[*n].1) >= 8 * most;
    let called_name =
        |n: &usize| plain(&table.texts[*n].0).split(' ').any(|word| word == "name" || word == "player");
    let candidates = || (0..table.texts.len()).filter(tells_apart);
    candidates().find(called_name).or_else(|| candidates().next())
}

/// Some columns of a table, over the rows that have at least half of them.
pub struct Selection {
    pub rows: Vec<usize>,
    /// The rows that have not.
    pub sparse: Vec<usize>,
    pub stats: Vec<Stat>,
}

pub fn select(table: &NumberTable, columns: &[usize]) -> Selection {
    let blanks_in =
        |row: usize| columns.iter().filter(|&&column| table.numbers[column].1[row].is_nan()).count();
    let (kept, sparse): (Vec<usize>, Vec<usize>) =
        (0..table.lines.len()).partition(|&row| 2 * blanks_in(row) <= columns.len());
    let stat = |&column: &usize| {
        let (name, values) = &table.numbers[column];
        Stat {
            name: name.clone(),
            counted: false,
            weight: 1.0,
            values: kept.iter().map(|&row| values[row]).collect(),
        }
    };
    Selection { stats: columns.iter().map(stat).collect(), rows: kept, sparse }
}
