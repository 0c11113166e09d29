//! The headings that stand for each column, from `data/headings.csv`.
//!
//! A row for two columns spells their headings with `{side}`. A `*` stands for any further words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// A column that a heading stands for. Of several headings for it, the one of lowest rank counts.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub column: &'static str,
    pub rank: usize,
}

#[derive(Default)]
struct Synonyms {
    by_key: FxHashMap<String, Vec<Meaning>>,
    patterns: Vec<(&'static str, Pattern)>,
}

/// Words that a heading must have, with a space either side of each.
struct Pattern {
    words: String,
    allows_before: bool,
    allows_after: bool,
}

static ROWS: LazyLock<Vec<csv::StringRecord>> =
    LazyLock::new(|| csv::Reader::from_reader(crate::built_in::HEADINGS).into_records().flatten().collect());

static SYNONYMS: LazyLock<Synonyms> = LazyLock::new(|| {
    let (sides, rows) = ROWS.split_at(2);
    let mut synonyms = Synonyms::default();
    for row in rows {
        for (column, side) in row[0].split('|').zip(sides) {
            synonyms.add(column, column, 0);
            for (rank, heading) in (1..).zip(row[1].split('|')) {
                match heading.split_once("{side}") {
                    Some((before, after)) => {
                        // A bare "H" or "1" is as likely to head betting odds.
                        let is_telling = |word: &&str| word.len() > 1 || heading != "{side}";
                        for word in side[1].split('|').filter(is_telling) {
                            synonyms.add(column, &[before, word, after].concat(), rank);
                        }
                    }
                    None => synonyms.add(column, heading, rank),
                }
            }
        }
    }
    synonyms
});

impl Synonyms {
    fn add(&mut self, column: &'static str, heading: &str, rank: usize) {
        if heading.contains('*') {
            let (allows_before, allows_after) = (heading.starts_with('*'), heading.ends_with('*'));
            self.patterns.push((column, Pattern { words: words(heading), allows_before, allows_after }));
        } else {
            self.by_key.entry(heading_key(heading)).or_default().push(Meaning { column, rank });
        }
    }
}

/// What two spellings of one heading share. `%` and `+` count, since `Passes %` is not `Passes`.
/// ASCII alone, so that a byte-order mark in the middle of joined files drops out however it was decoded.
pub fn heading_key(label: &str) -> String {
    let mut key = String::with_capacity(label.len());
    for letter in label.chars() {
        match letter {
            '%' => key.push_str("pct"),
            '+' => key.push_str("plus"),
            _ => key.extend(letter.is_ascii_alphanumeric().then(|| letter.to_ascii_lowercase())),
        }
    }
    key
}

/// A heading's words in lower case: `minutesPlayed` has two, `xG90` has two, and `Sh/90` is "sh per 90".
fn words(heading: &str) -> String {
    let letters: Vec<char> = format!(" {heading} ").chars().collect();
    let mut spaced = String::new();
    for around in letters.windows(3) {
        let [before, letter, after] = [around[0], around[1], around[2]];
        let starts_word = (before.is_lowercase() && letter.is_uppercase() && after.is_lowercase())
            || (before.is_alphabetic() && letter.is_numeric());
        spaced.extend(starts_word.then_some(' '));
        match letter {
            '%' => spaced.push_str(" % "),
            '/' if before.is_alphabetic() && after.is_alphanumeric() => spaced.push_str(" per "),
            _ if letter.is_alphanumeric() => spaced.extend(letter.to_lowercase()),
            _ => spaced.push(' '),
        }
    }
    format!(" {} ", spaced.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn meanings(key: &str) -> &'static [Meaning] {
    SYNONYMS.by_key.get(key).map_or(&[], Vec::as_slice)
}

/// The columns that have a pattern which fits `heading`.
pub fn fitted_by(heading: &str) -> impl Iterator<Item = &'static str> + use<> {
    let heading = words(heading);
    let fits = move |pattern: &Pattern| match (pattern.allows_before, pattern.allows_after) {
        (true, true) => heading.contains(&pattern.words),
        (true, false) => heading.ends_with(&pattern.words),
        (false, _) => heading.starts_with(&pattern.words),
    };
    SYNONYMS.patterns.iter().filter(move |(_, pattern)| fits(pattern)).map(|(column, _)| *column)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_for_one_side_is_never_also_one_for_the_other() {
        for pair in ROWS.iter().filter_map(|row| row[0].split_once('|')) {
            let has = |meanings: &[Meaning], column| meanings.iter().any(|meaning| meaning.column == column);
            let both = SYNONYMS.by_key.iter().find(|(_, all)| has(all, pair.0) && has(all, pair.1));
            assert_eq!(both.map(|(key, _)| key), None);
        }
    }

    #[test]
    fn rates_are_told_by_their_words() {
        let is_rate = |heading: &str| fitted_by(heading).any(|column| column == "a rate");
        for heading in
            ["Cmp%", "Sh/90", "G/Sh", "xG90", "Gls_Per", "Per 90 Minutes Gls", "Shots pg", "ppda_coef"]
        {
            assert!(is_rate(heading), "{heading}");
        }
        for heading in ["1/3", "Passes / accurate", "Performance Gls", "Possession lost", "+/-", "90s"] {
            assert!(!is_rate(heading), "{heading}");
        }
    }
}
