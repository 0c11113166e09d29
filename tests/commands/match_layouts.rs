//! Match files in other sites' layouts, and the leagues and seasons that they are taken for.

use std::collections::BTreeMap;

use crate::{files::*, *};

fn report(name: &str) -> Row {
    rows("check", &[&case(name)]).swap_remove(0)
}

fn summaries(path: &str) -> Vec<Row> {
    parse(&run("summarise", &[path]))
}

fn points(path: &str) -> BTreeMap<String, f64> {
    summaries(path)
        .iter()
        .map(|row| (row["club"].clone(), 3.0 * number(row, "won") + number(row, "drawn")))
        .collect()
}

/// Each league-season, as its season and its numbers of clubs and matches.
fn seasons(path: &str) -> Vec<String> {
    let played = |row: &Row| ["won", "drawn", "lost"].map(|key| number(row, key)).iter().sum::<f64>();
    let all = summaries(path);
    let seasons = all.chunk_by(|a, b| (&a["league"], &a["season"]) == (&b["league"], &b["season"]));
    seasons
        .map(|clubs| {
            format!("{} {} {}", clubs[0]["season"], clubs.len(), clubs.iter().map(played).sum::<f64>() / 2.0)
        })
        .collect()
}

#[test]
fn every_layout_gives_the_same_table() {
    let expected = [("Eastvale", 12.0), ("Northtown", 5.0), ("Southmere", 7.0), ("Westmoor", 9.0)];
    let expected: BTreeMap<String, f64> = expected.map(|(club, points)| (club.to_owned(), points)).into();
    let with_stats = ["long-match-headings.csv", "unplayed-as-nil-nil.csv", "fthome-headings.csv"];
    let results = ["score-cell-a.csv", "score-cell-b.csv", "score-cell-c.csv", "home-goals-are-scorers.csv"];
    for name in with_stats.iter().chain(&results) {
        assert_eq!((points(&case(name)), &*report(name)["used"]), (expected.clone(), "12"), "{name}");
    }
    for name in with_stats {
        let northtown = summaries(&case(name)).into_iter().find(|row| row["club"] == "Northtown").unwrap();
        assert!(northtown["sums"].starts_with("74 ") && northtown["recorded"] == "6", "{name}");
    }
    assert_eq!(rows("check --part read", &[&case("score-cell-a.csv")])[0]["xG"], "0.7–0.9");
}

#[test]
fn a_fixture_written_as_nil_nil_is_no_draw_even_with_no_status() {
    let text = std::fs::read_to_string(case("unplayed-as-nil-nil.csv")).unwrap();
    let without_stats: String =
        text.lines().map(|line| line.split(',').take(7).collect::<Vec<_>>().join(",") + "\n").collect();
    for text in [text, without_stats] {
        let report = &Files::new(&[("a.csv", &text.replace("status", "x"))]).rows("check")[0];
        assert_eq!([&report["used"], &report["left_out"]], ["12", "4"]);
    }
    let last_is_goalless = season("Top", 2024, CLUBS) + "Top,2024-09-30,Celtic,Hearts,0,0\n";
    assert_eq!(Files::new(&[("a.csv", &last_is_goalless)]).rows("check")[0]["used"], "13");
}

#[test]
fn play_offs_are_not_part_of_the_table() {
    assert_eq!(Vec::from_iter(points(&case("play-offs.csv")).into_values()), [9.0, 10.0, 10.0, 6.0]);
}

#[test]
fn seasons_turn_at_the_break_and_leagues_stay_apart() {
    for (name, expected) in [
        ("competition-name.csv", &["2023/24 4 12", "2023/24 4 12"][..]),
        ("tier-digit", &["2023/24 4 12", "2023/24 4 12"]),
        ("summer-break.csv", &["2023 4 12"]),
        ("one-late-finish.csv", &["2020/21 4 12", "2021/22 4 12", "2022/23 4 12"]),
        ("calendar-overrun.csv", &["2020 4 12", "2021 4 12"]),
        ("sponsor-name.csv", &["2023 4 12"]),
        ("season-codes.csv", &["2019/20 4 12", "2020/21 4 12", "2021/22 4 12"]),
        ("weekday.csv", &["2026/27 4 4"]),
        ("open-document.ods", &["2026/27 4 4"]),
    ] {
        assert_eq!(seasons(&case(name)), expected, "{name}");
    }
}

#[test]
fn real_leagues_under_other_names_get_their_real_seasons() {
    let Some(matches) = source("matches") else { return };
    let files = ingest::gather(&[matches.into()], &Default::default()).unwrap();
    let renamed = |file: &ingest::Source| {
        let code = file.name.rsplit('/').next().unwrap().split('_').next().unwrap();
        let choices = ingest::Choices { league: Some(format!("Not {code}")), ..Default::default() };
        ingest::Source { choices, ..file.clone() }
    };
    let [known, unknown] = [files.clone(), files.iter().map(renamed).collect()].map(|files| {
        let reports = ingest::load(&files, Default::default()).unwrap().report;
        reports
            .iter()
            .map(|file| (file.name.clone(), file.used, file.seasons.iter().map(|held| held.1).collect()))
            .collect::<Vec<(_, _, Vec<_>)>>()
    });
    assert_eq!(known.len(), 689);
    assert_eq!(known.iter().zip(&unknown).find(|(a, b)| a != b), None);
}

#[test]
fn a_built_in_season_is_replaced_only_by_its_own_clubs() {
    for row in rows("check", &[&case("name-hijack")]) {
        assert!(
            row["taken_for"].to_lowercase().contains("ruritania") && !row["notes"].contains("Replaces"),
            "{row:?}"
        );
    }
    let english = ["Arsenal", "Chelsea", "Everton", "Manchester Utd", "Liverpool FC", "Nott'ham Forest"];
    let taken_for = |name: &str, text: &str| {
        Files::new(&[(name, text)]).rows("check")[0]["taken_for"].replace("match results: ", "")
    };
    for league in ["ENG-Premier League", "eng Premier League", "Barclays Premier League", "E0"] {
        assert_eq!(taken_for("a.csv", &season(league, 2023, english)), "Premier League 2023/24", "{league}");
    }
    assert_eq!(
        taken_for("england-premier-league-matches-2023-to-2024-stats.csv", &season("", 2023, english)),
        "Premier League 2023/24"
    );
    assert_eq!(taken_for("a.csv", &season("E1", 2023, english)), "E1 (elsewhere) 2023/24");
    assert_eq!(
        taken_for("a.csv", &season("Women's Premier League", 2023, english)),
        "Women's Premier League 2023/24"
    );
    assert_eq!(
        taken_for("Premier League women.csv", &season("", 2023, english)),
        "Premier League women 2023/24"
    );
    assert!(
        !Files::new(&[("a.csv", &season("E0", 2023, english))]).rows("check")[0]["notes"]
            .contains("no history")
    );
}

#[test]
fn a_seasons_results_alone_leave_its_stats_on_the_map() {
    let Some(file) = source("matches/E0_2324.csv") else { return };
    let result = |row: &Row| {
        format!("{},{},{}–{},{}\n", row["Date"], row["HomeTeam"], row["FTHG"], row["FTAG"], row["AwayTeam"])
    };
    let results: String = parse(&std::fs::read_to_string(file).unwrap()).iter().map(result).collect();
    let files = Files::new(&[("sportsref_download.csv", &format!("Date,Home,Score,Away\n{results}"))]);
    assert_eq!(files.rows("check")[0]["taken_for"], "match results: Premier League 2023/24");
    assert_eq!(files.rows("map --league E0"), rows("map --league E0", &[]));
    let eras = "page /club?club=liverpool --part eras";
    assert_eq!(files.rows(eras), rows(eras, &[]));
}

#[test]
fn likely_misspellings_are_named_in_any_league() {
    assert!(
        report("misspelt-own-league.csv")["notes"].contains("Eastvale FC (Eastvale?), Eastval (Eastvale?)")
    );
    let neighbours = season("Top", 2024, ["Dundee", "Dundee United", "North 1", "North 2", "A", "B"]);
    assert!(!Files::new(&[("a.csv", &neighbours)]).rows("check")[0]["notes"].contains("misspelt"));
}

#[test]
fn clubs_keep_their_letters_and_their_identity() {
    let clubs = |name: &str| Vec::from_iter(points(&case(name)).into_keys());
    assert_eq!(
        clubs("turkish-windows.csv"),
        ["Beşiktaş", "Eyüpspor", "Fenerbahçe", "Gençlerbirliği", "Göztepe", "Kasımpaşa"]
    );
    assert!(clubs("reused-club-name.csv").contains(&"RB Leipzig".to_owned()));
}

#[test]
fn a_hidden_sheet_is_skipped_unless_it_is_chosen() {
    let (path, goals) = (case("hidden-sheet.xlsx"), |rows: Vec<Row>| rows[0]["Score"].clone());
    let sheets = rows("check", &[&path]);
    assert_eq!(
        (column(&sheets, "used"), &*sheets[1]["notes"]),
        (vec!["4", "0"], "Skipped, since it is hidden.")
    );
    assert_eq!(goals(rows("check --part read", &[&path])), "0–0");
    assert_eq!(goals(rows("check --part read", &[&path, "--sheet", "old draft"])), "9–0");
    assert!(
        failure("check --sheet Then", &[&path])
            .contains("no sheet called “Then”, only “Now” and “Old draft”")
    );
}

#[test]
fn a_file_that_cannot_be_read_is_given_its_true_cause() {
    assert!(failure("check", &[&case("results.json")]).contains("It is JSON, which is not read"));
    assert!(
        failure("check", &[&case("formulas-without-values.xlsx")])
            .contains("no stored values: open the workbook and save it")
    );
}

#[test]
fn play_offs_with_no_round_are_told_by_repeating_a_fixture() {
    let text = std::fs::read_to_string(case("play-offs.csv")).unwrap();
    let text = text
        .replace("round", "Game Week")
        .replace("regular", "1")
        .replace("semi", "N/A")
        .replace("final", "");
    assert_eq!(points(Files::new(&[("top.csv", &text)]).path()), points(&case("play-offs.csv")));
}

#[test]
fn scores_that_became_dates_refuse_the_file() {
    let text = std::fs::read_to_string(case("score-cell-b.csv")).unwrap();
    let damaged =
        text.replace(",3-1,", ",03-Jan,").replace(",2-2,", ",2024-02-02,").replace(",1-3,", ",01-Mar,");
    assert!(
        failure("check", &[Files::new(&[("top.csv", &damaged)]).path()])
            .contains("turned 3 of its scores into dates")
    );
}

#[test]
fn next_weeks_file_joins_last_weeks_league_under_another_number() {
    let last_week = season("", 2026, CLUBS);
    let this_week = last_week.clone() + ",2026-09-30,Celtic,Hearts,2,0\n";
    assert_eq!(
        seasons(Files::new(&[("mine12.csv", &last_week), ("mine13.csv", &this_week)]).path()),
        ["2026/27 6 13"]
    );
}
