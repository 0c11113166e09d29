//! A reader's own title, size, names and notes on an exported chart.

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{attempt, failure, run};

const HOSTILE: &str = "</script><b a=\"1\">&'";

/// The text of each line of an SVG.
fn lines(svg: &str) -> Vec<&str> {
    svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.trim())).collect()
}

#[test]
fn a_picture_has_exactly_the_size_that_is_asked_for() {
    for (size, expected) in
        [("card", [1200, 630]), ("square", [1080, 1080]), ("article", [1600, 1200]), ("333x777", [333, 777])]
    {
        let png = attempt("map --format png --size", &[size]).stdout;
        assert_eq!([16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap())), expected);
    }
    assert!(failure("map --format png --size 10x10", &[]).contains("from 320 to 4000"));
    assert!(failure("map --format csv --title Mine", &[]).contains("is for a chart"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 8, ..ProptestConfig::default() })]

    #[test]
    fn the_source_stays_on_a_sheet_of_any_size(
        size in (320..1500u32, 320..900u32),
        title in "[a-zW]{1,12}( [a-zW]{1,12}){0,11}",
        command in prop::sample::select(vec!["map", "results", "players --like Kanté"]),
    ) {
        let svg = run(command, &["--format", "svg", "--size", &format!("{}x{}", size.0, size.1), "--title", &title, "--subtitle", &title]);
        let number = |text: &str| text.split('"').next().unwrap().rsplit(' ').next().unwrap().parse::<f32>().unwrap();
        let height = number(svg.split_once("viewBox=\"").unwrap().1);
        let last_line = svg.rsplit_once("<text").unwrap().1;
        prop_assert!(number(last_line.split_once(" y=\"").unwrap().1) < height && last_line.contains("Map."));
        prop_assert!(lines(&svg).join(" ").contains("Source: "));
    }
}

#[test]
fn only_the_chosen_dots_are_named_and_a_note_stands_by_its_dot() {
    let words = ["--label", "Leicester 2015/16", "--note", "Arsenal 2003/04: Unbeaten", "--format", "svg"];
    let svg = run("map --league E0", &words);
    let seasons: Vec<&str> =
        lines(&svg).into_iter().filter(|line| line.contains('/') && line.len() < 22).collect();
    assert_eq!(seasons, ["Arsenal 2003/04", "Leicester 15/16"]);
    assert!(lines(&svg).contains(&"Unbeaten"));

    let svg = run(
        "results --league E0 --season 2015/16 --format svg --label none --note",
        &["Leicester: Champions"],
    );
    assert!(lines(&svg).contains(&"Champions") && !lines(&svg).contains(&"Arsenal"));
    assert!(
        failure("map --league E0 --format svg --label", &["Arsenl 2003/04"])
            .contains("Did you mean Arsenal 2003/04")
    );
    let outside_the_years =
        run("map --league E0 --format svg --set from=2010 --note", &["Arsenal 2003/04: Unbeaten"]);
    assert!(lines(&outside_the_years).contains(&"Unbeaten"));
    assert!(failure("map --format svg --note Hearts:", &[]).contains("a colon"));
    let svg = run(
        "trajectories --league E0 --club Leicester --format svg --note",
        &["Leicester City 2015/16: Champions"],
    );
    assert!(lines(&svg).contains(&"Leicester City 2015/16") && lines(&svg).contains(&"Champions"));
    assert!(failure("map --format svg --note Hearts", &[]).contains("a colon"));
}

#[test]
fn markup_and_control_characters_stay_text() {
    for format in ["svg", "html"] {
        let (title, note) = (format!("{HOSTILE}\u{1}\u{202e}"), format!("Hearts: {HOSTILE}"));
        let file = run("map --format", &[format, "--title", &title, "--subtitle", HOSTILE, "--note", &note]);
        assert!(!file.contains("<b a=") && !file.contains(['\u{1}', '\u{202e}']), "{format}");
        assert!(file.matches("&lt;/script&gt;").count() >= 3, "{format}");
    }
}
