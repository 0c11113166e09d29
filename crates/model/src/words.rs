//! Numbers and lists as a sentence wants them.

pub fn list(items: &[impl AsRef<str>], last_joiner: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joiner} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn ordinal(n: usize) -> String {
    let suffix = match (n % 10, n % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{}{suffix}", thousands(n))
}

/// `eight`, `nine`, `11`.
pub fn spelt(n: usize) -> String {
    let small = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    small.get(n).map_or_else(|| thousands(n), |word| (*word).to_owned())
}

pub fn thousands(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", thousands(n / 1000), n % 1000) }
}

pub fn plural(noun: &str) -> String {
    format!("{noun}{}", if noun.ends_with("ch") { "es" } else { "s" })
}

/// `1 match`, `2 matches`.
pub fn count(n: usize, noun: &str) -> String {
    format!("{} {}", thousands(n), if n == 1 { noun.to_owned() } else { plural(noun) })
}

/// What it means for a list's order that its first `tied` are no further apart than luck could put them.
pub fn ties(tied: usize, listed: usize) -> String {
    match tied {
        0 | 1 => String::new(),
        all if all == listed => "Luck could put these in any order: they cannot be told apart.".to_owned(),
        some => format!("The first {some} cannot be told apart, given luck."),
    }
}

/// With a true minus sign, and none on a value that rounds to zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    with_sign(value, decimals, "")
}

pub fn signed(value: f64, decimals: usize) -> String {
    with_sign(value, decimals, "+")
}

/// Two figures, with as many decimals as it takes to show the gap between them.
pub fn apart(a: f32, b: f32) -> [String; 2] {
    let least = if a.abs().max(b.abs()) < 2.0 { 2 } else { 1 };
    let written = |decimals| [a, b].map(|value| fixed(value.into(), decimals));
    (least..5).map(written).find(|[a, b]| a != b).unwrap_or_else(|| written(least))
}

fn with_sign(value: f64, decimals: usize, plus: &str) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    match digits.bytes().any(|digit| digit > b'0') {
        true => format!("{}{digits}", if value < 0.0 { "−" } else { plus }),
        false => digits,
    }
}

/// `2000/01 to 2025/26`, from the earliest to the latest, or the one season.
pub fn span(seasons: impl IntoIterator<Item = crate::Season>) -> String {
    let ends = seasons.into_iter().map(|season| (season, season)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    ends.map_or(
        String::new(),
        |(first, last)| if first == last { first.to_string() } else { format!("{first} to {last}") },
    )
}

/// "more" or "fewer" of what is counted; "higher" or "lower" of what is not.
pub fn comparative(counted: bool, up: bool) -> &'static str {
    [["lower", "higher"], ["fewer", "more"]][usize::from(counted)][usize::from(up)]
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_print_would_set_them() {
        assert_eq!(
            [1, 2, 11, 22, 113, 1003].map(ordinal),
            ["1st", "2nd", "11th", "22nd", "113th", "1,003rd"]
        );
        assert_eq!([signed(-0.004, 2), signed(0.5, 1), fixed(-1.26, 1)], ["0.00", "+0.5", "−1.3"]);
        assert_eq!([count(1, "match"), count(6209, "match")], ["1 match", "6,209 matches"]);
        assert_eq!([apart(0.812, 0.809), apart(88.14, 81.0)], [["0.812", "0.809"], ["88.1", "81.0"]]);
        assert_eq!(list(&["a", "b", "c"], "or"), "a, b or c");
    }
}
