//! A season that is being played: its place among the built-in groups, its outlook, and its fixtures.

use analysis::style_map::outlook::{error, learn};

use crate::*;

/// The header and first `count` matches of a source file.
fn opening(file: &str, count: usize) -> Option<(tempfile::TempPath, String)> {
    let text = std::fs::read_to_string(source(file)?).unwrap();
    Some(scratch(&text.lines().take(count + 1).collect::<Vec<_>>().join("\n")))
}

#[test]
fn a_part_played_file_relabels_no_other_season_unless_it_is_refitted() {
    let Some((_file, path)) = opening("matches/E0_2526.csv", 100) else { return };
    for league in ["E0", "all"] {
        let earlier = |flags: &[&str]| {
            let map = rows("map --league", &[&[league], flags].concat())
                .into_iter()
                .filter(|row| row["season"] != "2025/26");
            map.map(|row| row["group"].clone()).collect::<Vec<_>>()
        };
        let built_in = earlier(&[]);
        assert_eq!(earlier(&["--data", &path]), built_in);
        if league == "E0" {
            let refitted = earlier(&["--data", &path, "--refit"]);
            assert_eq!(refitted.iter().zip(&built_in).filter(|(a, b)| a != b).count(), 284);
        }
    }
}

#[test]
fn the_blend_beats_the_raw_part_season_on_seasons_that_it_was_not_fitted_on() {
    let Some(matches) = source("matches") else { return };
    let data =
        ingest::load(&ingest::gather(&[matches.into()], &Default::default()).unwrap(), Default::default())
            .unwrap();
    let (earlier, later): (Vec<_>, Vec<_>) =
        derive::outlook::examples(&data, 5).into_iter().partition(|example| example.season.start < 2016);
    for (axis, (raw, blended)) in [(0.59, 0.52), (0.81, 0.69)].into_iter().enumerate() {
        let [earlier, later] = [&earlier, &later]
            .map(|examples| examples.iter().map(|example| example.axes[axis]).collect::<Vec<_>>());
        assert_near(error(&[0.0, 1.0, 0.0, 0.0, 0.0], &later), raw, 0.01);
        assert_near(error(&learn(&earlier).weights, &later), blended, 0.01);
    }
}

#[test]
fn only_a_season_that_is_under_way_has_an_outlook() {
    assert!(
        rows("map --league all", &[])
            .iter()
            .all(|row| row["dominance_outlook"].is_empty() || row["season"] == "2025/26")
    );
    let Some((_file, path)) = opening("matches/E0_2526.csv", 50) else { return };
    let (map, weights) =
        (rows("map --data", &[&path]), &parse(include_str!("../../data/outlook-weights.csv"))[0]);
    let dominance = |club: &str, year: &str| number(row_of(&map, club, year), "dominance");
    let from_this_season =
        |club: &str| number(weights, "base") + number(weights, "so_far") * dominance(club, "2025/26");
    let expected = [
        (
            "Arsenal",
            from_this_season("Arsenal") + number(weights, "last_season") * dominance("Arsenal", "2024/25"),
        ),
        ("Sunderland", from_this_season("Sunderland") + number(weights, "new")),
    ];
    for (club, outlook) in expected {
        assert_near(&row_of(&map, club, "2025/26")["dominance_outlook"], outlook, 1e-5);
    }
    assert_eq!(map.iter().filter(|row| !row["physical_outlook"].is_empty()).count(), 20);
}

#[test]
fn a_brief_sets_a_home_record_against_an_away_record_and_the_leagues() {
    const BRIEF: &str = "page /form?club=hearts&opponent=hibs";
    assert!(run(BRIEF, &[]).contains("Hearts won 24 of 38 overall; Hibernian won 15 of 38 overall"));
    let Some(path) = source("matches/SC0_2526.csv") else { return };
    let games = parse(&std::fs::read_to_string(&path).unwrap());
    let average = |column: &str, keep: &dyn Fn(&Row) -> bool| {
        analysis::engine::stats::mean(games.iter().filter(|game| keep(game)).map(|game| number(game, column)))
    };
    let page = json(BRIEF, &["--data", &path]);
    let shots = page["brief"].as_array().unwrap().iter().find(|row| row["stat"] == "Shots").unwrap();
    assert_near(&shots["home"], average("HS", &|game| game["HomeTeam"] == "Hearts"), 1e-5);
    assert_near(&shots["away"], average("AS", &|game| game["AwayTeam"] == "Hibernian"), 1e-5);
    assert_near(&shots["home_norm"], average("HS", &|_| true), 1e-5);
    assert_near(&shots["away_norm"], average("AS", &|_| true), 1e-5);
    let lengths = ["last_home", "last_away", "meetings"].map(|part| page[part].as_array().unwrap().len());
    assert_eq!(lengths, [6, 6, 4]);
    assert!(failure("page /form?club=hearts&opponent=hearts", &[]).contains("cannot play itself"));
}

#[test]
fn one_clubs_file_gives_its_matches_and_no_record_for_its_opponents() {
    let Some(path) = source("matches/SC0_2526.csv") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    let own =
        text.lines().enumerate().filter(|(n, line)| *n == 0 || line.contains("Hearts")).map(|(_, line)| line);
    let (_file, path) = scratch(&own.collect::<Vec<_>>().join("\n"));
    let matches = rows("page /form?club=hearts --part matches --data", &[&path]);
    assert_eq!(matches.len(), 38);
    assert_eq!(
        ["date", "opponent", "score", "shots"].map(|key| &*matches[0][key]),
        ["2026-05-16", "Celtic", "Lost 1–3", "12"]
    );
    let brief = run("page /form?club=hearts&opponent=hibs --data", &[&path]);
    assert!(brief.contains("Hearts won 15 of 19 at home; Hibernian won 15 of 38 overall"), "{brief}");
}
