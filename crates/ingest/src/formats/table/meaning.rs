//! What each column of a table holds, by its heading.

use model::{Holds, Trait};

use crate::{cell::number::is_blank, header::Header};

#[derive(Clone, Copy, PartialEq)]
enum Cells {
    Names,
    Figures,
    Any,
}

/// Each trait that one column has, with its columns in `data/headings.csv`.
const TRAITS: [(Trait, &[&str], Cells); 13] = [
    (Trait::Player, &["Player"], Cells::Names),
    (Trait::Team, &["Team", "a table's team"], Cells::Names),
    (Trait::Opposition, &["Opposition"], Cells::Any),
    (Trait::League, &["League"], Cells::Any),
    (Trait::Season, &["Season", "Season end year", "a table's season"], Cells::Any),
    (Trait::Date, &["Date"], Cells::Any),
    (Trait::Position, &["Position"], Cells::Names),
    (Trait::Minutes, &["Time Played", "a table's minutes"], Cells::Figures),
    (Trait::Nineties, &["Nineties"], Cells::Figures),
    (Trait::Matches, &["Matches"], Cells::Figures),
    (Trait::Match, &["a match"], Cells::Any),
    (Trait::Age, &["Age"], Cells::Figures),
    (Trait::MarketValue, &["Market value"], Cells::Any),
];
const OTHER_TRAITS: [&str; 6] =
    ["Player ID", "playing time", "a rank", "a birth date", "an id", "another label"];

/// What a column holds, by its heading alone. Every trait is [`Trait::Other`].
pub fn by_words(header: &Header, place: usize) -> Holds {
    let columns = header.columns_at(place);
    let is_any = |names: &[&str]| names.iter().any(|name| columns.contains(name));
    if is_any(&OTHER_TRAITS) || TRAITS.iter().any(|(_, names, _)| is_any(names)) {
        return Holds::Trait(Trait::Other);
    }
    let measures =
        [("a rate", Holds::Rate), ("expected goals", Holds::ExpectedGoals), ("a count", Holds::Count)];
    measures.into_iter().find(|(name, _)| columns.contains(name)).map_or(Holds::Unknown, |(_, holds)| holds)
}

/// "Time" may head teams, minutes or kick-offs, and "Matches" a column of links.
fn has_cells(header: &Header, place: usize, wanted: Cells) -> bool {
    let suits = |cell: &&str| match wanted {
        Cells::Names => {
            cell.chars().filter(|letter| letter.is_alphabetic()).count() > usize::from(cell.contains(':')) * 2
        }
        Cells::Figures => cell.starts_with(|letter: char| letter.is_ascii_digit()) && !cell.contains(':'),
        Cells::Any => true,
    };
    let filled = header.cells(place).filter(|cell| !is_blank(cell));
    2 * filled.clone().filter(suits).count() > filled.count()
}

/// In a table that is not about football, "Age" and "Value" may be the very things to group by.
pub fn of_columns(header: &Header) -> Vec<Holds> {
    let mut holds: Vec<Holds> = (0..header.labels.len()).map(|place| by_words(header, place)).collect();
    let mut found = Vec::new();
    for (wanted, columns, cells) in TRAITS {
        let is_free = |&place: &usize| found.iter().all(|&(_, taken)| taken != place);
        let mut places = columns.iter().flat_map(|column| header.candidates(column)).filter(is_free);
        let place = places.find(|&place| has_cells(header, place, cells));
        found.extend(place.map(|place| (wanted, place)));
    }
    let has = |wanted: &[Trait]| found.iter().any(|(own, _)| wanted.contains(own));
    // "Name" alone may head anything.
    let is_plain_name = |place: usize| header.headed("Name").any(|at| at == place);
    let shows_players = has(&[Trait::Team, Trait::Position, Trait::Minutes, Trait::Nineties]);
    found.retain(|&(own, place)| own != Trait::Player || shows_players || !is_plain_name(place));

    let is_football =
        found.iter().any(|(own, _)| matches!(own, Trait::Player | Trait::Team | Trait::Nineties))
            || holds.iter().any(|holds| matches!(holds, Holds::Count | Holds::ExpectedGoals));
    if !is_football {
        return vec![Holds::Unknown; holds.len()];
    }
    found.into_iter().for_each(|(own, place)| holds[place] = Holds::Trait(own));
    // pandas and R leave the heading of their row numbers blank.
    if header.is_unnamed(0) {
        holds[0] = Holds::Trait(Trait::Other);
    }
    holds
}
