use std::collections::BTreeSet;

use crate::*;

fn as_in_the_source(name: &str) -> String {
    name.replace("Inverness CT", "Inverness C").replace("Partick Thistle", "Partick")
}

#[test]
fn twenty_seeds_give_the_same_groups_and_the_known_dominant_seasons() {
    let map = rows("map", &[]);
    (1..=20).for_each(|seed| assert!(rows("map --seed", &[&seed.to_string()]) == map, "seed {seed}"));
    assert_near(&json("map", &[])["spread"], 844.693, 1e-3);
    let dominant = map.iter().filter(|row| row["group"] == "Dominant" && row["provisional"] == "false");
    let (old_firm, others): (Vec<&Row>, Vec<&Row>) =
        dominant.partition(|row| ["Celtic", "Rangers"].contains(&&*row["club"]));
    assert_eq!((old_firm.len(), old_firm.iter().filter(|row| row["club"] == "Celtic").count()), (46, 26));
    let others: Vec<String> = others.iter().map(|row| format!("{} {}", row["club"], row["season"])).collect();
    assert_eq!(others, ["Aberdeen 2014/15", "Aberdeen 2016/17", "Hibernian 2017/18", "Hearts 2025/26"]);
}

#[test]
fn every_listed_league_reaches_the_tightest_known_spread() {
    let Some(expected) = source("../expected/tightest-spreads.csv") else { return };
    for row in parse(&std::fs::read_to_string(expected).unwrap()) {
        let map = json("map --league", &[&row["league"], "--groups", &row["groups"]]);
        let fitted =
            map["team_seasons"].as_array().unwrap().iter().filter(|season| season["provisional"] == false);
        assert_eq!(fitted.count().to_string(), row["team_seasons"]);
        assert!(map["spread"].as_f64().unwrap() < row["spread"].parse::<f64>().unwrap() + 1e-3, "{row:?}");
    }
}

#[test]
fn unknown_clubs_and_seasons_get_suggestions() {
    assert!(failure("nearest Hibernain 2017/18", &[]).contains("Did you mean Hibernian"));
    assert!(failure("nearest Hearts 2031/32", &[]).contains("Did you mean 2025/26"));
    assert_eq!(rows("nearest Hibs 2017/18", &[]), rows("nearest Hibernian 2017-18", &[]));
    assert!(rows("nearest Hearts 2025/26 --near D1", &[]).iter().all(|row| row["league"] == "D1"));
}

#[test]
fn scottish_findings_are_the_known_ones() {
    let found = json("findings --league SC0", &[]);
    let spreads = [2480.0, 1283.03, 1007.41, 844.69, 765.34, 706.88, 659.87];
    spreads.iter().enumerate().for_each(|(n, spread)| assert_near(&found["spread_by_k"][n], spread, 0.006));
    let mut shares: Vec<i64> =
        (0..4).map(|n| found["era_shares"][n]["later_era_pct"].as_f64().unwrap().round() as i64).collect();
    shares.sort_unstable();
    assert_eq!(shares, [0, 19, 26, 52]);
    [-0.02, -0.42, -0.03]
        .iter()
        .enumerate()
        .for_each(|(n, value)| assert_near(&found["stuck_in"][n]["value"], value, 0.005));
    [(0, 0.55), (1, 0.62), (16, 5.51)]
        .iter()
        .for_each(|&(n, height)| assert_near(&found["tree_heights"][n], height, 0.005));
    let text = run("findings", &[]);
    for sentence in
        ["from 20% to 27%", "luck margin of ±0.11", "the same 4 groups appear in both", "1.47  Celtic"]
    {
        assert!(text.contains(sentence), "{sentence}");
    }
}

#[test]
fn every_league_has_findings_records_and_trajectories() {
    for league in leagues() {
        for page in ["findings?resamples=5&", "records?", "trajectories?", "walk?"] {
            let text = run("page", &[&format!("/{page}league={league}")]);
            assert!(text.len() > 200 && !text.contains("NaN") && !text.contains(" inf "), "{page} {league}");
        }
    }
    let Some(one_season) = source("matches/SC0_2425.csv") else { return };
    let text = run("findings --no-built-in --data", &[&one_season]);
    assert!(text.contains("With one season there are no eras") && !text.contains("NaN"));
}

mod slow {
    use super::*;

    #[test]
    fn group_names_are_true_and_unique_in_every_league() {
        for (league, k) in leagues().iter().flat_map(|league| (2..=7).map(move |k| (league, k))) {
            let groups = rows("findings --resamples 0 --league", &[league, "--groups", &k.to_string()]);
            assert_eq!(groups.iter().map(|group| &group["group"]).collect::<BTreeSet<_>>().len(), k);
            for group in groups {
                let [dominance, physical]: [f64; 2] =
                    ["dominance", "physical"].map(|key| group[key].parse().unwrap());
                let claims = [
                    ("Dominant", dominance >= 0.75),
                    ("Outshot", dominance <= -0.3),
                    ("clean", physical < -0.4),
                    ("physical", physical > 0.4),
                ];
                assert!(
                    claims.iter().all(|(word, holds)| *holds || !group["group"].contains(word)),
                    "{league} {group:?}"
                );
            }
        }
    }

    #[test]
    fn scotland_agrees_with_the_reference_from_built_in_figures_and_from_files() {
        let (Some(matches), Some(expected)) = (source("matches"), source("../expected/SC0-map.csv")) else {
            return;
        };
        let expected = parse(&std::fs::read_to_string(expected).unwrap());
        for data in [&[][..], &["--no-built-in", "--data", &matches]] {
            let found: Vec<Row> = rows("map --league SC0", data)
                .into_iter()
                .filter(|row| row["provisional"] == "false")
                .collect();
            assert_eq!(found.len(), 310);
            for row in &expected {
                let same = found
                    .iter()
                    .find(|own| {
                        own["season"] == row["season"] && as_in_the_source(&own["club"]) == row["club"]
                    })
                    .unwrap();
                assert_eq!((&same["group"], &same["matches"]), (&row["group"], &row["matches"]));
                ["dominance", "physical", "points_per_game"]
                    .iter()
                    .for_each(|&key| assert_near(&same[key], &row[key], 1e-4));
            }
        }
        for row in &expected {
            let nearest = rows("nearest --league SC0", &[&row["club"], &row["season"]]);
            let names: Vec<String> = nearest
                .iter()
                .map(|near| format!("{} {}", as_in_the_source(&near["club"]), near["season"]))
                .collect();
            assert_eq!(names.join("; "), row["nearest"]);
            assert_near(&nearest[0]["distance"], &row["nearest_distance"], 1e-3);
        }
    }
}
