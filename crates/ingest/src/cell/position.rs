use std::collections::BTreeSet;

use model::{
    Position::{self, Defender, Forward, Goalkeeper, Midfielder},
    words::list,
};

use super::number;
use crate::{clean, key};

const CODES: [(Position, &str); 4] = [
    (Goalkeeper, "g gk gkp por gr tw"),
    (Defender, "d df def cb lb rb fb wb lwb rwb wbl wbr lcb rcb dc dl dr sw"),
    (
        Midfielder,
        "m mf md mid cm dm am lm rm cdm cam lcm rcm ldm rdm lam ram mc ml mr dmc dml dmr amc aml amr \
         dmf cmf amf lcmf rcmf ldmf rdmf lamf ramf",
    ),
    (Forward, "f fw fwd att cf st ss lw rw lf rf ls rs lwf rwf fwl fwr"),
];

/// "Defensive midfield" and "wing-back" have words of two positions, so the order matters.
const WORDS: [(Position, &str); 4] = [
    (Goalkeeper, "goal keeper porter portier goleiro gardien torw"),
    (Midfielder, "mid medio meio meia milieu mittel centrocamp volante"),
    (Defender, "def back sweeper difens abwehr verteid lateral zagueiro"),
    (Forward, "forward strik attac wing delanter atacante attaquant sturm extremo"),
];

/// Abbreviations, and names in words. Of several, the first counts.
pub fn position(cell: &str) -> Option<Position> {
    let first = cell.split([',', '/', ';', '(', '|']).next().unwrap_or_default();
    // Wyscout adds the size of the line: RCB3.
    let by_code = |code: &str| {
        let code = key(code.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        CODES.iter().find(|(_, codes)| codes.split(' ').any(|known| known == code))
    };
    let by_word = || WORDS.iter().find(|(_, words)| words.split(' ').any(|word| key(first).contains(word)));
    // Understat lists "D M S", and some copies of FBref "DFMF".
    let by_first_code = || by_code(first.split([' ', '-']).next()?);
    let by_first_pair =
        || by_code(first.get(..2).filter(|_| first.len() == 4 && first == first.to_uppercase())?);
    by_code(first).or_else(by_word).or_else(by_first_code).or_else(by_first_pair).map(|found| found.0)
}

/// Those, or Opta's numbers.
pub fn position_or_number(cell: &str) -> Option<Position> {
    let numbered = [(1, Goalkeeper), (2, Defender), (4, Midfielder), (6, Forward)];
    let by_number = numbered.iter().find(|(code, _)| number::count(cell) == Some(*code));
    by_number.map(|found| found.1).or_else(|| position(cell))
}

/// A note on the spellings in `unread`, if any is not a blank.
pub fn unknown_positions<'a>(unread: impl Iterator<Item = &'a str>) -> Option<String> {
    let unknown: BTreeSet<&str> = unread.filter(|cell| !number::is_blank(cell)).collect();
    let mut names: Vec<String> = unknown.iter().take(8).map(|cell| format!("“{}”", clean(cell))).collect();
    names.extend((unknown.len() > names.len()).then(|| "others".to_owned()));
    (!names.is_empty())
        .then(|| format!("These positions are not known, so those rows have none: {}.", list(&names, "and")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_sites_positions() {
        let spellings: [(Position, &[&str]); 4] = [
            (Goalkeeper, &["GK", "Goalkeeper", "Portero"]),
            (
                Defender,
                &["CB", "D (C)", "DF,MF", "DFMF", "D M S", "RCB3, LB", "Left Wing-Back", "Centre-Back"],
            ),
            (Midfielder, &["Defensive Midfield", "AM (RL), ST (C)", "LCMF", "MID", "Attacking Midfield"]),
            (Forward, &["Centre-Forward", "ST (C)", "F S", "Left Winger", "FWL", "Second Striker"]),
        ];
        for (expected, cells) in spellings {
            cells.iter().for_each(|cell| assert_eq!(position(cell), Some(expected), "{cell}"));
        }
        assert_eq!(["Sub", "Coach", "", "4"].map(position), [None; 4]);
        assert_eq!(position_or_number("4"), Some(Midfielder));
    }
}
