//! The map's measures: its further columns, its centres and its axes.

use crate::*;

#[test]
fn figures_per_game_and_scores_agree_with_a_match_file() {
    let Some(path) = source("matches/E0_1516.csv") else { return };
    let matches = parse(&std::fs::read_to_string(path).unwrap());
    let map: Vec<Row> =
        rows("map --league E0", &[]).into_iter().filter(|row| row["season"] == "2015/16").collect();
    let arsenal = map.iter().find(|row| row["club"] == "Arsenal").unwrap();
    assert_eq!((&*arsenal["position"], &*arsenal["position_basis"]), ("2", "official"));
    // Each measure with its column when the club is at home, and when it is away.
    for (key, columns) in [
        ("shots", ["HS", "AS"]),
        ("corners_conceded", ["AC", "HC"]),
        ("fouls", ["HF", "AF"]),
        ("fouls_won", ["AF", "HF"]),
    ] {
        let per_game = |club: &str| {
            let own = |game: &Row| ["HomeTeam", "AwayTeam"].iter().position(|side| game[*side] == club);
            matches.iter().filter_map(|game| game[columns[own(game)?]].parse::<f64>().ok()).sum::<f64>()
                / 38.0
        };
        let clubs: std::collections::BTreeSet<&str> = matches.iter().map(|game| &*game["HomeTeam"]).collect();
        let mean = clubs.iter().map(|club| per_game(club)).sum::<f64>() / 20.0;
        let deviation = (clubs.iter().map(|club| (per_game(club) - mean).powi(2)).sum::<f64>() / 20.0).sqrt();
        assert_near(&arsenal[key], per_game("Arsenal"), 1e-6);
        assert_near(&arsenal[&format!("{key}_score")], (per_game("Arsenal") - mean) / deviation, 1e-6);
    }
}

#[test]
fn a_centre_is_the_mean_of_its_full_seasons_scores() {
    let (map, centres) = (rows("map --groups 5", &[]), rows("map --groups 5 --part centres", &[]));
    assert_eq!(centres.len(), 5);
    for (centre, key) in centres.iter().flat_map(|centre| centre.keys().map(move |key| (centre, key))) {
        let members =
            map.iter().filter(|row| row["group"] == centre["group"] && row["provisional"] == "false");
        match key.as_str() {
            "group" => {}
            "seasons" => assert_near(&centre[key], members.count(), 0.0),
            _ => assert_near(
                &centre[key],
                analysis::engine::stats::mean(members.map(|row| row[key].parse().unwrap())),
                1e-5,
            ),
        }
    }
}

#[test]
fn the_axes_change_the_chart_and_not_the_figures() {
    let chart = run("map --x fouls_won --y shots_score --format svg", &[]);
    assert!(
        chart.contains("Fouls won per game")
            && chart.contains("Shots (score)")
            && !chart.contains("Dominance")
    );
    assert_eq!(rows("map --x fouls_won --y shots_score", &[]), rows("map", &[]));
    assert_eq!(rows("nearest Hearts 2025/26 --x corners", &[]), rows("nearest Hearts 2025/26", &[]));
    assert!(failure("map --x possession", &[]).contains("shots_faced_score"));
    assert!(failure("map --y fouls-won", &[]).contains("Did you mean fouls_won"));
    assert!(run("map --x fouls", &[]).contains("Fouls per game") && !run("map", &[]).contains("Fouls"));
}
