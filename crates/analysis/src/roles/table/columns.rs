//! The columns that name or number the rows of any table.

use model::{Holds, NumberTable, Trait, search::plain};

/// Whether a column numbers the rows rather than measuring them: by its heading, or by counting up in ones.
pub fn is_id_like(heading: &str, values: &[f64]) -> bool {
    let words = plain(&heading.replace('_', " "));
    let last = words.rsplit(' ').next().unwrap_or_default();
    let named = ["id", "code", "index", "zip", "postcode"].contains(&last)
        || ["", "rk", "rank", "row", "no", "number", "unnamed 0"].contains(&words.as_str())
        || heading.ends_with("Id")
        || heading.ends_with("ID");
    if !values.iter().all(|value| value.is_nan() || value.fract() == 0.0) {
        return false;
    }
    let mut sorted: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    named || (sorted.len() >= 10 && sorted.windows(2).all(|pair| pair[1] - pair[0] == 1.0))
}

/// The players or teams, or else the text column that tells most rows apart; the first, where several do as well.
pub fn name_column(table: &NumberTable) -> Option<usize> {
    if let Some(subject) = table.subject().and_then(|subject| table.text_place(subject)) {
        return Some(subject);
    }
    let different =
        |n: usize| table.texts[n].cells.iter().take(2000).collect::<std::collections::BTreeSet<_>>().len();
    let possible =
        || (0..table.texts.len()).filter(|&n| table.texts[n].holds != Holds::Trait(Trait::Position));
    let most = possible().map(different).max()?;
    let called_name =
        |n: &usize| plain(&table.texts[*n].heading).split(' ').any(|word| word == "name" || word == "player");
    let candidates = || possible().filter(|&n| 10 * different(n) >= 8 * most);
    candidates().find(called_name).or_else(|| candidates().next())
}
