//! Points against play, style without strength, and expected goals.

use analysis::{engine::stats::mean, style_map::strength::Slopes};
use model::{Measure, Scores};

use crate::*;

#[test]
fn leicester_were_thirty_points_over_their_play_and_then_fell_thirty_seven() {
    let map = rows("map --league E0", &[]);
    assert_near(&row_of(&map, "Leicester City", "2015/16")["points_over_play"], 30, 0.5);
    assert_near(&row_of(&map, "Brighton & Hove Albion", "2020/21")["points_over_play"], -21, 0.5);
    let above = rows("results --league E0 --part above", &[]);
    assert_eq!(above[1]["season"], "Leicester City 2015/16");
    assert_near(&above[1]["next_change"], -37, 1e-6);
}

#[test]
fn out_of_sample_dominance_improves_on_points_alone_and_lucky_sides_fall() {
    let over_ten = &rows("results --league all --part trial", &[])[0];
    assert_near(&over_ten["change"], -8.7, 0.1);
    assert_near(&over_ten["fell_pct"], 79, 0.5);
    assert_near(&over_ten["usual_change"], -4.7, 0.1);
    let page = run("results --league all", &[]);
    assert!(
        page.contains("2,274 seasons since") && page.contains("11.7 from points alone, and by 11.2 with")
    );
}

#[test]
fn every_leagues_results_say_what_its_map_and_tables_hold() {
    for league in leagues() {
        let (page, map) = (json("results --league", &[&league]), rows("map --league", &[&league]));
        let mut latest: Vec<&Row> = map.iter().filter(|row| row["season"] == page["season"]).collect();
        latest.sort_by(|a, b| number(b, "points_over_play").total_cmp(&number(a, "points_over_play")));
        let gap = |row: &Row, word: &str| {
            format!("{} took {:.0} {word} point", row["club"], number(row, "points_over_play").abs())
        };
        let text = run("results --league", &[&league]);
        assert!(
            text.contains(&gap(latest[0], "more")) && text.contains(&gap(latest[latest.len() - 1], "fewer")),
            "{text}"
        );
        for band in page["next"].as_array().into_iter().flatten().filter(|band| band["band"] == "Over +10") {
            let change = band["change"].as_f64().unwrap();
            let verb = if change < 0.0 { "fell" } else { "rose" };
            assert!(
                text.contains(&format!("above their play {verb} by {:.1} points", change.abs())),
                "{text}"
            );
        }
        assert!(!text.contains("NaN") && !text.contains("inf "), "{text}");
    }
}

#[test]
fn promoted_sides_are_those_that_the_trajectories_show_coming_up() {
    let (careers, mut came_up, mut stayed) = (rows("trajectories --league E0", &[]), 0, 0);
    for (career, year) in careers.iter().flat_map(|career| (2000..=2025).map(move |year| (career, year))) {
        let was_there = |year: u16| {
            career.get(&model::Season::starting(year).to_string()).is_some_and(|place| !place.is_empty())
        };
        let is_new = was_there(year) && !was_there(year - 1);
        (came_up, stayed) = (came_up + u32::from(is_new), stayed + u32::from(is_new && was_there(year + 1)));
    }
    let all = &rows("results --league E0 --part promoted", &[])[0];
    assert_near(&all["sides"], came_up, 0.0);
    assert_near(&all["stayed_up_pct"], 100.0 * f64::from(stayed) / f64::from(came_up - 3), 1e-4);
}

#[test]
fn leeds_under_bielsa_had_the_most_open_matches() {
    let map = rows("map --league E0", &[]);
    let most = map.iter().max_by(|a, b| number(a, "openness").total_cmp(&number(b, "openness"))).unwrap();
    assert_eq!((&*most["club"], &*most["season"]), ("Leeds United", "2020/21"));
    let parts = ["shots", "shots_faced", "shots_on_target", "shots_on_target_faced"];
    assert_near(&most["openness"], mean(parts.map(|key| number(most, &format!("{key}_score")))), 1e-5);
}

#[test]
fn ignoring_strength_finds_neighbours_of_any_level() {
    let map = rows("map --league E0", &[]);
    let gap_in_points = |flags: &[&str]| {
        mean(map.iter().step_by(13).flat_map(|own| {
            let nearest = rows("nearest --league E0", &[&[&*own["club"], &own["season"]], flags].concat());
            let points = |near: &Row| number(row_of(&map, &near["club"], &near["season"]), "points_per_game");
            nearest
                .iter()
                .map(|near| (points(near) - number(own, "points_per_game")).abs())
                .collect::<Vec<_>>()
        }))
    };
    let (usual, aside) = (gap_in_points(&[]), gap_in_points(&["--ignore-strength"]));
    assert!(usual < 0.32 && aside > 0.42, "two seasons at random are 0.51 apart: {usual} and {aside}");
    let brentford = rows("nearest Brentford --ignore-strength", &[]);
    assert_eq!((&*brentford[0]["club"], &*brentford[0]["season"]), ("Manchester United", "2010/11"));
    assert_eq!(rows("map --ignore-strength", &[]), rows("map", &[]));
}

#[test]
fn the_findings_say_how_much_is_strength_and_what_repeats() {
    let page = run("findings --league all --resamples 0", &[]);
    let map = rows("map --league all", &[]);
    let share_from = |first: &str| {
        let full = map.iter().filter(|row| row["provisional"] == "false" && row["season"].as_str() >= first);
        let scores = full
            .map(|row| std::array::from_fn(|n| number(row, &format!("{}_score", Measure::COUNTED[n].key()))));
        let slopes = Slopes::learn(scores.clone());
        let squares = |scores: Scores| scores[..8].iter().map(|score| score * score).sum::<f64>();
        1.0 - mean(scores.clone().map(|scores| squares(slopes.take_out(&scores)))) / mean(scores.map(squares))
    };
    assert_near(share_from("2016/17"), 0.55, 0.01);
    assert!(page.contains(&format!("Dominance accounts for {:.0}% of", 100.0 * share_from(""))));
    assert!(page.contains("with expected goals from FiveThirtyEight (2016/17 to 2022/23)"));
}

#[test]
fn most_alike_clubs_are_from_recent_seasons_unless_all_are_asked_for() {
    let alike = |address: &str| rows("page --part alike", &[address]).swap_remove(0)["club"].clone();
    assert!(alike("/club?club=brentford&alike=all").starts_with("Kidderminster"));
    assert!(!alike("/club?club=brentford").starts_with("Kidderminster"));
}

#[test]
fn expected_goals_come_from_one_named_source_or_are_blank() {
    let map = rows("map --league E0", &[]);
    let arsenal = row_of(&map, "Arsenal", "2016/17");
    assert_eq!((&*arsenal["xg_source"], &*arsenal["xg_matches"]), ("FiveThirtyEight", "38"));
    assert_near(&arsenal["xg"], 66.56 / 38.0, 1e-6);
    let earlier = row_of(&map, "Arsenal", "2015/16");
    assert_eq!(["xg", "xg_against", "xg_score", "xg_source"].map(|key| &*earlier[key]), [""; 4]);

    let clubs = ["Arsenal", "Chelsea", "Everton", "Fulham"];
    let mut text =
        "Div;Date;HomeTeam;AwayTeam;FTHG;FTAG;HxG;AxG;HS;AS;HST;AST;HC;AC;HF;AF;HY;AY\n".to_owned();
    for (n, fixture) in (0..16).filter(|n| n / 4 != n % 4).enumerate() {
        let (home, away) = (fixture / 4, fixture % 4);
        let xg = if n == 0 { ";".to_owned() } else { format!("2,{home}5;0,5") };
        text += &format!(
            "E0;2026-09-{:02};{};{};1;0;{xg};{};9;4;3;5;4;10;11;1;2\n",
            n + 1,
            clubs[home],
            clubs[away],
            10 + n
        );
    }
    let (_file, path) = scratch(&text);
    let map = rows("map --league E0 --data", &[&path]);
    let arsenal = row_of(&map, "Arsenal", "2026/27");
    assert_eq!((&*arsenal["xg_source"], &*arsenal["xg_matches"]), ("the match files", "5"));
    assert_near(&arsenal["xg"], (2.0 * 2.05 + 3.0 * 0.5) / 5.0, 1e-6);
    let chart = run("map --league E0 --x xg --format svg --data", &[&path]);
    assert!(chart.contains("match files") && !chart.contains("FiveThirtyEight"));
    let era = &rows("page /club?club=arsenal&era=2021/22..2026/27 --data", &[&path])[0];
    assert_eq!((&era["xg"], &era["xg_matches"]), (&arsenal["xg"], &arsenal["xg_matches"]));
}
