use model::search::plain;

const LONGEST_NAME: usize = 200;

/// A name fit to show: one line, no control characters, single spaces, a bounded length.
pub fn clean(text: &str) -> String {
    // Most headings and names are one plain word.
    if text.len() <= LONGEST_NAME && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    // Controls, the marks that reverse text, and the two code points that XML forbids.
    let unprintable = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let words = text.split(|c: char| c.is_whitespace() || unprintable(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").chars().take(LONGEST_NAME).collect()
}

/// What two spellings of one name share: no case, accents, spaces or punctuation.
pub fn key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for letter in text.chars().filter(|c| c.is_alphanumeric()) {
        match letter {
            '\0'..='\x7f' => key.push(letter.to_ascii_lowercase()),
            // Other scripts stay as they are: their transliterations would merge different names.
            '\u{80}'..='\u{24f}' | '\u{ff10}'..='\u{ff5a}' => {
                key.push_str(&deunicode::deunicode_char(letter).unwrap_or_default().to_lowercase())
            }
            _ => key.extend(letter.to_lowercase()),
        }
    }
    if key.is_empty() { clean(text) } else { key }
}

/// A name as an address spells it.
pub fn slug(name: &str) -> String {
    Some(plain(&deunicode::deunicode(name)).replace(' ', "-"))
        .filter(|slug| !slug.is_empty())
        .unwrap_or("x".to_owned())
}

/// The keys of a search entry: its other names, and all without accents, which the browser cannot strip.
pub fn search_keys<'a>(name: &'a str, others: impl IntoIterator<Item = &'a str>) -> String {
    let spellings =
        [name].into_iter().chain(others).flat_map(|name| [plain(name), plain(&deunicode::deunicode(name))]);
    let mut keys: Vec<String> = spellings.filter(|key| *key != plain(name)).collect();
    keys.dedup();
    keys.join("|")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_a_key() {
        assert_eq!(key("M'Gladbach "), key("m’gladbach"));
        assert_eq!(key("Kasımpaşa"), key("KASIMPASA"));
        assert_eq!(key("Preußen Münster"), "preussenmunster");
        assert_ne!(key("Reggiana"), key("Reggina"));
        assert_ne!(key("?"), key("!"));
    }

    #[test]
    fn control_characters_never_reach_a_name() {
        assert_eq!(clean(" A\u{0}\r\n\u{1b}B\u{a0}"), "A B");
    }
}
