//! Managers and ranges of seasons, wherever a season can stand.

use std::collections::BTreeMap;

use analysis::engine::stats::mean;

use crate::*;

fn eras(address: &str, more: &[&str]) -> Vec<Row> {
    rows("page --part eras", &[&[address], more].concat())
}

fn era<'a>(eras: &'a [Row], name: &str) -> &'a Row {
    eras.iter().find(|row| row["era"].contains(name)).unwrap_or_else(|| panic!("no {name} in {eras:?}"))
}

#[test]
fn liverpool_faced_fewer_shots_under_klopp_than_under_rodgers() {
    let all = eras("/club?club=liverpool", &[]);
    for (manager, matches, faced) in [("Rodgers", "122", 11.2), ("Klopp", "334", 8.9)] {
        assert_eq!(era(&all, manager)["matches"], matches);
        assert_near(&era(&all, manager)["shots_faced"], faced, 0.05);
    }
    let headline = "Liverpool under Klopp: 8.9 shots faced a game, against 11.2 under Rodgers";
    assert!(run("page /club?club=liverpool&era=Klopp --format svg", &[]).contains(headline));
    let compared = rows("page /compare?a=liverpool&a_season=Klopp&b=liverpool&b_season=rodgers", &[]);
    assert_eq!(
        (&compared[1]["first_per_game"], &*compared[1]["beyond_luck"]),
        (&era(&all, "Klopp")["shots_faced"], "true")
    );
}

#[test]
fn a_range_is_the_mean_of_its_seasons_and_is_not_its_own_neighbour() {
    let map = rows("map --league E0 --club Burnley --season 2016/17..2021/22", &[]);
    let is_in_range =
        |row: &Row| row["club"] == "Burnley" && ("2016/17"..="2021/22").contains(&&*row["season"]);
    let (range, seasons) = map.split_last().unwrap();
    assert_eq!((&*range["season"], &*range["matches"]), ("2016/17 to 2021/22", "228"));
    for key in ["dominance", "shots_faced", "fouls_score", "points_per_game", "points_over_play"] {
        assert_near(
            &range[key],
            mean(seasons.iter().filter(|row| is_in_range(row)).map(|row| number(row, key))),
            1e-5,
        );
    }
    let nearest = rows("nearest Burnley 2016/17..2021/22 --count 600", &[]);
    assert_eq!(
        (nearest.len(), nearest.iter().filter(|row| is_in_range(row)).count()),
        (seasons.len() - 6, 0)
    );
    assert_eq!(nearest[1]["club"], "Newcastle United");
    let profile = rows("nearest Liverpool Klopp --part profile", &[]);
    assert_eq!(profile[1]["name"], "Liverpool under Klopp");
    assert_near(&profile[1]["value"], 8.9, 0.05);
    assert_eq!(rows("nearest Liverpool Klopp --part view", &[])[0]["season"], "Jürgen Klopp");
}

#[test]
fn an_era_that_cannot_be_had_says_why() {
    assert!(failure("nearest Liverpool Klop", &[]).contains("Did you mean Jürgen Klopp?"));
    assert!(failure("nearest Hearts Levein", &[]).contains("Add a file of managers"));
    assert!(failure("nearest Liverpool 2016..soon", &[]).contains("“soon” is not a season"));
    assert!(failure("page /club?club=man-united&era=Moyes", &[]).contains("add the match file for 2013/14"));
    assert!(
        failure("page /club?club=hearts&era=2024-09-01..2024-12-31", &[])
            .contains("add the match file for 2024/25")
    );
    assert!(
        failure("page /club?club=man-united&era=Moyes --format svg", &[])
            .contains("Add the matches of 2013/14")
    );
}

#[test]
fn a_headline_claims_no_more_than_its_figures_are_of() {
    let headline = |address: &str| json("page", &[address])["headline"].as_str().unwrap().to_owned();
    assert!(
        headline("/club?club=tottenham&era=conte&measure=points")
            .contains("under Conte except in 2022/23: 2.00 points")
    );
    assert!(rows("nearest Tottenham Conte --part profile", &[])[0]["name"].ends_with("except in 2022/23"));
    // The last manager before him who has figures left fourteen years earlier.
    assert!(headline("/club?club=leeds&era=bielsa").ends_with("from 2015/16 to 2017/18"));
    assert!(headline("/club?club=liverpool&era=2015-10-08..2018-05-31").ends_with("from 2012/13 to 2014/15"));
    assert!(
        headline("/club?club=liverpool&era=rodgers&measure=shots_on_target")
            .contains("% of the league’s average")
    );
    let xg = run("page /club?club=liverpool&era=klopp&measure=xg", &[]);
    assert!(xg.contains("From 266 matches that have this figure"), "{xg}");
}

#[test]
fn the_chart_marks_where_the_source_changed_its_counting() {
    let chart = |measure: &str| {
        run("page --format svg --part over-time", &[&format!("/club?club=chelsea&measure={measure}")])
    };
    assert!(chart("shots_on_target_faced").contains("Counting changed"));
    assert!(!chart("fouls").contains("Counting changed"));
}

#[test]
fn a_users_managers_take_whole_seasons_and_with_match_files_single_matches() {
    let (_file, managers) = scratch(
        "Team;Coach;Start;End\nHibs;First Boss;01/06/2022;31/10/2024\nHibernian;Second Boss;01/11/2024;present\nAtlantis;Nobody;01/01/2020;\n",
    );
    let built_in = eras("/club?club=hibernian", &["--data", &managers]);
    let summary = |row: &Row| format!("{} {}", row["matches"], row["left_out"]);
    assert_eq!(
        [era(&built_in, "First"), era(&built_in, "Second")].map(summary),
        ["76 2024/25", "38 2024/25"]
    );
    assert!(run("check", &[&managers]).contains("“Atlantis” is not in the data"));
    let (_file, either_way) = scratch("club,manager,from,to\nHibs,First Boss,01/06/2022,03/10/2024\n");
    assert!(failure("check", &[&either_way]).contains("day or month first"));

    let Some(matches) = source("matches/SC0_2425.csv") else { return };
    let is_early = |game: &&Row| {
        ingest::day(&game["Date"].rsplit('/').collect::<Vec<_>>().join("-")).unwrap().to_string().as_str()
            < "2024-11"
    };
    let games = parse(&std::fs::read_to_string(&matches).unwrap());
    let early = games
        .iter()
        .filter(is_early)
        .filter(|game| game["HomeTeam"] == "Hibernian" || game["AwayTeam"] == "Hibernian")
        .count();
    let exact = eras("/club?club=hibernian", &["--data", &managers, "--data", &matches]);
    assert_eq!(
        [era(&exact, "First"), era(&exact, "Second")].map(summary),
        [format!("{} ", 76 + early), format!("{} ", 76 - early)]
    );
    let named =
        eras("/club?club=hibernian&era=Autumn:2024-07-01..2024-10-31&era=2025/26", &["--data", &matches]);
    assert_near(&era(&named, "Autumn")["matches"], early, 0.0);
    let line = rows("page /club?club=hibernian --part over_time --data", &[&matches]);
    assert_eq!(line.iter().filter(|row| row["season"] == "2024/25").count(), 38 - 18);
}

#[test]
fn each_built_in_era_that_leaves_nothing_out_is_the_one_that_the_match_files_give() {
    let Some(matches) = source("matches") else { return };
    let options = ingest::Options { built_in: true, as_tables: false };
    let [built_in, from_files] = [vec![], vec![matches.into()]]
        .map(|paths| ingest::load(&ingest::gather(&paths, &Default::default()).unwrap(), options).unwrap());
    let mut whole = 0;
    for (ours, theirs) in built_in.spells.iter().zip(&from_files.spells) {
        let [(stints, left_out), (exact, none)] =
            [(&built_in, ours), (&from_files, theirs)].map(|(data, spell)| {
                let rows =
                    data.team_seasons.iter().filter(|row| row.club == spell.club && row.moments.matches > 0);
                let (stints, left_out) = data.stints_under(spell, &rows.collect::<Vec<_>>());
                (
                    stints.into_iter().map(|stint| model::Stint { xg: None, ..stint }).collect::<Vec<_>>(),
                    left_out,
                )
            });
        let known: Vec<_> = exact.into_iter().filter(|stint| !left_out.contains(&stint.season)).collect();
        assert_eq!((stints, none), (known, vec![]), "{}", ours.manager);
        whole += usize::from(left_out.is_empty());
    }
    println!("{whole} of {} spells leave nothing out", built_in.spells.len());
    assert!(whole > 200);
}

#[test]
fn no_shipped_part_of_a_season_nor_what_it_leaves_has_under_five_matches() {
    let mut left = BTreeMap::new();
    let seasons = parse(include_str!("../../data/team-seasons.csv"));
    for stint in parse(include_str!("../../data/manager-stints.csv")) {
        assert!(number(&stint, "recorded") >= 5.0, "{stint:?}");
        let whole = || number(row_of(&seasons, &stint["club"], &stint["season"]), "recorded");
        *left.entry((stint["club"].clone(), stint["season"].clone())).or_insert_with(whole) -=
            number(&stint, "recorded");
    }
    assert!(left.len() > 100 && left.values().all(|&matches| matches == 0.0 || matches >= 5.0), "{left:?}");
}

mod slow {
    #[test]
    fn the_derived_tables_are_those_of_the_source_files() {
        let Some(source) = crate::source("") else { return };
        for (name, table) in derive::tables(source.as_ref()).unwrap() {
            assert!(
                std::fs::read_to_string(format!("data/{name}")).unwrap() == table,
                "run scripts/summarise for {name}"
            );
        }
    }
}
