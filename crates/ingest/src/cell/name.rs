//! What sites add to a name: a link's slug, a flag's code, a place in a list.

use crate::clean;

fn is_flag(word: &str) -> bool {
    (2..=3).contains(&word.len()) && word.bytes().all(|letter| letter.is_ascii_lowercase())
}

fn is_number(text: &str) -> bool {
    text.parse::<u16>().is_ok()
}

/// `eng Arsenal`, or `Arsenal eng` on the home side.
fn without_flag(name: &str) -> Option<&str> {
    let after = name.split_once(' ').filter(|(flag, _)| is_flag(flag)).map(|(_, rest)| rest);
    let before = name.rsplit_once(' ').filter(|(_, flag)| is_flag(flag)).map(|(rest, _)| rest);
    after.or(before).filter(|rest| !rest.starts_with(char::is_lowercase))
}

/// `3. Arsenal`.
fn without_rank(name: &str) -> Option<&str> {
    name.split_once(". ").filter(|(rank, _)| is_number(rank)).map(|(_, rest)| rest)
}

/// `Arsenal (12)`, in its twelfth match.
fn without_match_number(name: &str) -> Option<&str> {
    name.strip_suffix(')')?.rsplit_once(" (").filter(|(_, number)| is_number(number)).map(|(rest, _)| rest)
}

/// `Abe Quill\Abe-Quill`.
fn without_slug(name: &str) -> Option<&str> {
    name.split_once('\\').filter(|(_, slug)| !slug.contains([' ', '\\'])).map(|(rest, _)| rest)
}

/// A whole name from its two columns. The second may hold all of it already.
pub fn with_forename(forename: &str, name: &str) -> String {
    let is_whole = name.strip_prefix(forename).is_some_and(|rest| rest.starts_with(' '));
    clean(&if is_whole { name.to_owned() } else { format!("{forename} {name}") })
}

/// Cleans a column of names. An addition goes only if nearly all have it, which spares de Gea and 1. FC Köln.
pub fn tidy_names(names: &mut [String]) {
    names.iter_mut().for_each(|name| *name = clean(name));
    for without in [without_slug, without_flag, without_rank, without_match_number] {
        let filled = || names.iter().filter(|name| !name.is_empty()).take(500);
        let with_it = filled().filter(|name| without(name).is_some()).count();
        if with_it >= 2 && 10 * with_it >= 8 * filled().count() {
            names.iter_mut().for_each(|name| *name = without(name).unwrap_or(name).to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::tidy_names;

    fn tidied<const N: usize>(names: [&str; N]) -> [String; N] {
        let mut names = names.map(String::from);
        tidy_names(&mut names);
        names
    }

    #[test]
    fn what_a_whole_column_has_added_goes() {
        assert_eq!(tidied(["eng Arsenal", "Real Betis es", ""]), ["Arsenal", "Real Betis", ""]);
        assert_eq!(tidied([r"Abe Quill\Abe-Quill", r"Bo Tarn\5aadd0d2"]), ["Abe Quill", "Bo Tarn"]);
        assert_eq!(tidied(["1. Lyon", "2. 1. FC Köln"]), ["Lyon", "1. FC Köln"]);
    }

    #[test]
    fn a_name_that_only_looks_like_it_stays() {
        let names = ["de Gea", "van Dijk", "1. FC Köln", "1. FC Union", "Kane", "Saka"];
        assert_eq!(tidied(names), names);
    }
}
