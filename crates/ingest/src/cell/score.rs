/// A result in one cell: `3-0`, `3:0`, `2–1 (1–0)` or `(4) 1–1 (3)`. Brackets hold half-time or a shoot-out.
pub fn score(cell: &str) -> Option<[u8; 2]> {
    let outside: String = cell.split(['(', ')', '[', ']']).step_by(2).collect();
    // FBref's dash, once Excel has opened the file in the wrong encoding.
    let outside = outside.replace("â€“", "-");
    let (home, away) = outside.split_once(['-', '–', '—', '−', ':', 'x', '×'])?;
    // A remark such as "aet" may follow, but no further number: that is a date.
    let away = away.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    // Kick-off times stand in for results, and spreadsheets turn 3:0 into 03:00.
    let is_time = outside.contains(':') && away.len() == 2 && !away.starts_with([' ', '1']);
    let goals = [home, away].map(|goals| goals.trim().parse::<u8>().ok());
    let [home, away] = [goals[0]?, goals[1]?];
    (!is_time && (home < 10 || away < 10)).then_some([home, away])
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::score;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_score_is_read_whatever_stands_around_it(
            home in 0..10u8, away in 0..13u8, between in " ?[-–:x] ?", before in r"(\(4\) )?", after in r"( \(1-0\)| \(3\)| aet|\*)?",
        ) {
            prop_assert_eq!(score(&format!("{before}{home}{between}{away}{after}")), Some([home, away]));
        }
    }

    #[test]
    fn times_dates_and_words_are_no_scores() {
        for cell in ["15:00", "19:45", "20:15", "03:00", "2023-03-01", "03-Jan", "-:-", "P-P", "v", "H", ""] {
            assert_eq!(score(cell), None, "{cell}");
        }
    }
}
