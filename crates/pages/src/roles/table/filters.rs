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
/// As a position, it overrules the player study's usual one.
pub const ANY: &str = "Any";
pub const OUTFIELD: &str = "Outfield";

type Comparison = fn(&f64, &f64) -> bool;
/// The longer signs come first, since `<=` holds `<`.
const SIGNS: [(&str, &str, Comparison); 6] = [
    ("<=", "is at most", f64::le),
    (">=", "is at least", f64::ge),
    ("!=", "is not", f64::ne),
    ("<", "is under", f64::lt),
    (">", "is over", f64::gt),
    ("=", "is", f64::eq),
];

struct Condition<'a> {
    name: &'a str,
    sign: &'a str,
    in_words: &'a str,
    compare: Comparison,
    value: &'a str,
}

impl<'a> Condition<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        SIGNS.iter().find_map(|&(sign, in_words, compare)| {
            let (name, value) = text.rsplit_once(sign)?;
            Some(Self { name: name.trim(), sign, in_words, compare, value: value.trim() })
        })
    }
}

/// "age is at most 23", for each condition that can leave a row out.
pub fn in_words(conditions: &[String]) -> Vec<String> {
    let parsed = conditions
        .iter()
        .filter_map(|text| Condition::parse(text))
        .filter(|condition| condition.value != ANY);
    parsed
        .map(|Condition { name, in_words, value, .. }| {
            format!("{name} {in_words} {}", value.replace('|', " or "))
        })
        .collect()
}

/// " where age is at most 23". Empty if no condition can leave a row out.
pub fn as_a_clause(conditions: &[String]) -> String {
    match &in_words(conditions)[..] {
        [] => String::new(),
        some => format!(" where {}", model::words::list(some, "and")),
    }
}

pub fn is_about_position(table: &NumberTable, condition: &str) -> bool {
    let mut names = ["position"].into_iter().chain(table.heading_of(Trait::Position));
    Condition::parse(condition).is_some_and(|own| names.any(|name| name.eq_ignore_ascii_case(own.name)))
}

fn refusal(message: String) -> Problem {
    Problem::invalid(message).about(TableSettings::filter().0)
}

fn has_position(table: &NumberTable, row: usize, wanted: &str) -> bool {
    let own = table.positions[row];
    own.is_some_and(|own| own.name().eq_ignore_ascii_case(wanted))
        || wanted.eq_ignore_ascii_case(ANY)
        || (wanted.eq_ignore_ascii_case(OUTFIELD) && own != Some(Position::Goalkeeper))
}

/// Whether each row meets a condition. A blank meets none on a number.
fn meets(table: &NumberTable, condition: &str) -> Result<Vec<bool>, Problem> {
    let Condition { name, sign, compare, value, .. } = Condition::parse(condition).ok_or_else(|| {
        refusal(format!(
            "“{condition}” is not a filter. Write a column and a value, like Age<=23 or Team=Arsenal."
        ))
    })?;
    let by_trait = TRAIT_NAMES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    let all = || {
        table
            .numbers
            .iter()
            .map(|column| &*column.heading)
            .chain(table.texts.iter().map(|column| &*column.heading))
    };
    let is_named = |heading: &&str| heading.eq_ignore_ascii_case(name);
    // "Min" is enough for "Playing Time Min".
    let by_ending = || {
        all()
            .find(is_named)
            .or_else(|| all().find(|heading| heading.rsplit(' ').next().is_some_and(|last| is_named(&last))))
    };
    let heading = by_trait
        .and_then(|&(_, wanted)| table.heading_of(wanted))
        .or_else(by_ending)
        .unwrap_or(name)
        .to_lowercase();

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
