//! Turns the data's names into the ones that people know.

const SOFT_HYPHEN: char = '\u{ad}';

/// Clubs whose name in the data is not the one a newspaper prints.
const NEWSPAPER_NAMES: &[(&str, &str)] = &[
    ("AFC Bournemouth", "Bournemouth"),
    ("Amiens SC", "Amiens"),
    ("Athletic Club", "Athletic Bilbao"),
    ("Bayern München", "Bayern Munich"),
    ("Borussia M'gladbach", "Mönchengladbach"),
    ("Brighton & Hove Albion", "Brighton"),
    ("Celta de Vigo", "Celta Vigo"),
    ("Deportivo Alavés", "Alavés"),
    ("Hamburger SV", "Hamburg"),
    ("Hannover 96", "Hannover"),
    ("Hertha BSC", "Hertha Berlin"),
    ("Huddersfield Town", "Huddersfield"),
    ("Internazionale", "Inter"),
    ("Leicester City", "Leicester"),
    ("Mainz 05", "Mainz"),
    ("Newcastle United", "Newcastle"),
    ("Olympique Lyonnais", "Lyon"),
    ("Olympique Marseille", "Marseille"),
    ("Schalke 04", "Schalke"),
    ("Stoke City", "Stoke"),
    ("Swansea City", "Swansea"),
    ("Tottenham Hotspur", "Tottenham"),
    ("West Bromwich Albion", "West Brom"),
    ("West Ham United", "West Ham"),
];

pub fn team_name(escaped: &str) -> String {
    let name = tidy(escaped);
    NEWSPAPER_NAMES.iter().find(|(long, _)| *long == name).map_or(name, |(_, short)| (*short).to_owned())
}

/// The short name, with its initial spelt out by the forename that it stands for.
pub fn player_name(short_name: &str, forenames: &str) -> String {
    let (short_name, forenames) = (tidy(short_name), tidy(forenames));
    let spelt_out = short_name.split_once(". ").and_then(|(initial, surname)| {
        let mut candidates = forenames.split(' ').chain(forenames.split([' ', '-']));
        candidates
            .find(|forename| forename.starts_with(initial))
            .map(|forename| format!("{forename} {surname}"))
    });
    spelt_out.unwrap_or(short_name)
}

pub fn tidy(escaped: &str) -> String {
    unescape(escaped).replace(SOFT_HYPHEN, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The names were escaped twice, so `\u00e9` is still there after the JSON is parsed.
fn unescape(text: &str) -> String {
    let mut pieces = text.split("\\u");
    let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
    for piece in pieces {
        match piece.get(..4).and_then(|digits| u16::from_str_radix(digits, 16).ok()) {
            Some(unit) => units.extend([unit].into_iter().chain(piece[4..].encode_utf16())),
            None => units.extend("\\u".encode_utf16().chain(piece.encode_utf16())),
        }
    }
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_escapes_and_keeps_what_is_not_one() {
        assert_eq!(unescape(r"\u00c9tienne \u0160a\u0161a"), "Étienne Šaša");
        assert_eq!(unescape(r"a\under\u00"), r"a\under\u00");
    }

    #[test]
    fn spells_out_the_forename_that_the_initial_stands_for() {
        assert_eq!(player_name("L. Moreno", r"Luis Andr\u00e9s"), "Luis Moreno");
        assert_eq!(player_name(r"\u00c1. Moreno", r"Luis \u00c1ngel"), "Ángel Moreno");
        assert_eq!(player_name("J. Blanc", "Jean-Luc"), "Jean-Luc Blanc");
        assert_eq!(player_name("L. Blanc", "Jean-Luc"), "Luc Blanc");
    }

    #[test]
    fn keeps_nicknames_and_initials_that_match_no_forename() {
        assert_eq!(player_name(r" Pe\u00adpe ", "José"), "Pepe");
        assert_eq!(player_name("B. Smith", "William"), "B. Smith");
    }

    #[test]
    fn shortens_club_names_after_decoding() {
        assert_eq!(team_name(r"Deportivo Alav\u00e9s"), "Alavés");
        assert_eq!(team_name(r"M\u00e1laga"), "Málaga");
    }
}
