//! Conditions on a table's rows, such as `Age<=23` and `Position=Defender`.

use model::{NumberTable, Position, Problem, Trait, settings::TableSettings};

/// What anyone may call a trait, whatever the table's heading for it is.
pub const TRAIT_NAMES: [(&str, Trait); 9] = [
    ("team", Trait::Team),
    ("position", Trait::Position),
    ("league", Trait::League),
    ("season", Trait::Season),
    ("age", Trait::Age),
    ("value", Trait::MarketValue),
    ("minutes", Trait::Minutes),
    ("nineties", Trait::Nineties),
    ("matches", Trait::Matches),
];
pub const OUTFIELD: &str = "Outfield";

type Comparison = fn(&f64, &f64) -> bool;
/// The longer signs come first, since `<=` holds `<`.
const SIGNS: [(&str, Comparison); 6] =
    [("<=", f64::le), (">=", f64::ge), ("!=", f64::ne), ("<", f64::lt), (">", f64::gt), ("=", f64::eq)];

fn refusal(message: String) -> Problem {
    Problem::invalid(message).about(TableSettings::filter().0)
}

fn has_position(table: &NumberTable, row: usize, wanted: &str) -> bool {
    let own = table.positions[row];
    own.is_some_and(|own| own.name().eq_ignore_ascii_case(wanted))
        || (wanted.eq_ignore_ascii_case(OUTFIELD) && own != Some(Position::Goalkeeper))
}

/// Whether each row meets a condition. A blank meets none on a number.
fn meets(table: &NumberTable, condition: &str) -> Result<Vec<bool>, Problem> {
    let split = SIGNS.iter().find_map(|&(sign, compare)| Some((condition.rsplit_once(sign)?, sign, compare)));
    let ((name, value), sign, compare) = split.ok_or_else(|| {
        refusal(format!(
            "“{condition}” is not a filter. Write a column and a value, like Age<=23 or Team=Arsenal."
        ))
    })?;
    let (name, value) = (name.trim(), value.trim());
    let by_trait = TRAIT_NAMES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    let heading = by_trait.and_then(|&(_, wanted)| table.heading_of(wanted)).unwrap_or(name).to_lowercase();

    if let Some(column) = table.numbers.iter().find(|column| column.heading.to_lowercase() == heading) {
        let limit: f64 = value
            .parse()
            .map_err(|_| refusal(format!("“{name}” holds numbers, and “{value}” is not one.")))?;
        return Ok(column.cells.iter().map(|cell| !cell.is_nan() && compare(cell, &limit)).collect());
    }
    let place = table.texts.iter().position(|column| column.heading.to_lowercase() == heading);
    let place = place.ok_or_else(|| refusal(format!("There is no column “{name}” to filter by.")))?;
    if !matches!(sign, "=" | "!=") {
        return Err(refusal(format!("“{name}” holds text, so it takes = or !=, and not {sign}.")));
    }
    let is_position = table.text_place(Trait::Position) == Some(place);
    let wanted: Vec<String> = value.split('|').map(ingest::key).collect();
    let is_wanted = |(row, cell): (usize, &String)| {
        let by_position = is_position && wanted.iter().any(|wanted| has_position(table, row, wanted));
        (by_position || wanted.contains(&ingest::key(cell))) == (sign == "=")
    };
    Ok(table.texts[place].cells.iter().enumerate().map(is_wanted).collect())
}

/// The rows that meet every condition.
pub fn rows(table: &NumberTable, conditions: &[String]) -> Result<Vec<usize>, Problem> {
    let mut rows: Vec<usize> = (0..table.lines.len()).collect();
    for condition in conditions {
        let met = meets(table, condition)?;
        rows.retain(|&row| met[row]);
        if rows.is_empty() {
            return Err(refusal(format!("No row is left with “{condition}”.")));
        }
    }
    Ok(rows)
}
