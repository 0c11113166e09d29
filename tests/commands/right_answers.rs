//! Sound inputs and default settings, where a plausible but wrong answer is easy to give.

use std::{fs, io::Cursor};

use ingest::{Options, Source};
use model::Address;

use crate::{files::*, *};

#[test]
fn a_league_with_short_seasons_has_groups_neighbours_findings_and_records() {
    let data = ["--data", "tests/cases/short-seasons.csv"];
    let map = rows("map", &data);
    assert_eq!(column(&map, "provisional"), ["false"; 40]);
    assert_eq!(rows("findings", &data).len(), 4);
    assert_eq!(rows("nearest", &[&map[0]["club"], &map[0]["season"], data[0], data[1]]).len(), 5);
    assert_eq!(rows("page /records", &data)[0]["of"], "40");
    assert!(json("map", &data)["method"].as_str().unwrap().contains("13 or more recorded matches"));
}

#[test]
fn a_season_under_way_or_under_ten_matches_is_still_provisional() {
    for (clubs, rivals, provisional) in [(20, 7, "true"), (5, 4, "true"), (6, 5, "false")] {
        let files = Files::new(&[("a.csv", &league(2024, clubs, rivals, dice()))]);
        assert_eq!(column(&files.rows("map"), "provisional"), vec![provisional; clubs]);
    }
}

#[test]
fn a_league_that_changed_size_keeps_its_shorter_seasons() {
    for sizes in [[8, 16, 16], [16, 16, 8]] {
        let seasons: String =
            (2020..).zip(sizes).map(|(year, clubs)| league(year, clubs, clubs - 1, dice())).collect();
        assert_eq!(column(&Files::new(&[("a.csv", &seasons)]).rows("map"), "provisional"), ["false"; 40]);
    }
}

#[test]
fn complete_seasons_with_an_unbalanced_schedule_are_finished() {
    let unfinished = |seasons: &[(usize, usize)]| {
        let years = (2020..).zip(seasons).map(|(year, &(clubs, rivals))| league(year, clubs, rivals, dice()));
        let text = run(
            "page /trajectories --part table --data",
            &[Files::new(&[("a.csv", &years.collect::<String>())]).path()],
        );
        text.contains("unfinished")
    };
    assert!(!unfinished(&[(28, 17)]));
    assert!(!unfinished(&[(26, 17), (27, 17), (28, 17)]));
    assert!(!unfinished(&[(16, 11), (16, 11)]));
    assert!(unfinished(&[(28, 17), (28, 17), (28, 15)]));
    assert!(unfinished(&[(16, 15), (16, 15), (20, 15)]));
    assert!(unfinished(&[(13, 12), (13, 6), (13, 7)]));
    assert!(unfinished(&[(13, 6), (13, 7)]));
    assert!(unfinished(&[(13, 6), (13, 12), (13, 6)]));
}

#[test]
fn blank_goals_win_no_matches_and_positions_are_read_as_people_write_them() {
    let data = ["--data", "tests/cases/blank-goals.csv"];
    assert_eq!(column(&rows("players --preset teams --top 2", &data), "name"), ["Northtown", "Southmere"]);
    let players = rows("players --min-games 1 --groups 2", &data);
    assert_eq!(column(&players[..3], "position"), ["Midfielder", "Defender", "Forward"]);

    let no_goals = fs::read_to_string(data[1]).unwrap().replace("Goals", "Shots");
    let refusal =
        failure("players --preset teams --top 2 --data", &[Files::new(&[("a.csv", &no_goals)]).path()]);
    assert!(refusal.contains("no match has a known score"), "{refusal}");
}

#[test]
fn a_percentage_is_not_the_count_that_it_is_named_after() {
    let text = fs::read_to_string("tests/cases/percent-column.csv").unwrap();
    let without: String = text.lines().map(|line| format!("{}\n", line.split_once(',').unwrap().1)).collect();
    let [with, without] =
        [text, without].map(|text| Files::new(&[("a.csv", &text)]).rows("styles --resamples 0"));
    assert_eq!(with, without);
}

#[test]
fn a_matched_column_and_a_chosen_league_beat_the_standard_headings() {
    let text =
        "Competition,Date,HomeTeam,AwayTeam,FTHG,FTAG,Final\nTop flight,2026-08-01,Hearts,Celtic,1,0,4\n";
    let (renames, league) = (vec![("Final".to_owned(), "FTHG".to_owned())], Some("SC0".to_owned()));
    let source = Source {
        choices: ingest::Choices { columns: renames, league, ..Default::default() },
        ..Source::bytes("a.csv", text.as_bytes())
    };
    let data = ingest::load(&[source], Options::default()).unwrap();
    assert_eq!(
        (data.matches[0].goals, &*data.leagues[data.matches[0].league as usize].code),
        ([4, 0], "SC0")
    );
}

#[test]
fn a_match_with_a_corrected_date_counts_once() {
    let report = rows("check tests/cases/corrected-date", &[]);
    assert_eq!(report.iter().map(|file| file["used"].parse::<usize>().unwrap()).sum::<usize>(), 4);
    assert!(report.iter().any(|file| file["notes"].contains("For 1 row, a later file gives another date")));

    let played = |first: &str, later: &str| {
        let [first, later] = [first, later].map(|rows| format!("{HEADER}\n{rows}"));
        Files::new(&[("a.csv", &first), ("b.csv", &later)]).rows("trajectories --part table")[0]["played"]
            .clone()
    };
    let game = |date: &str, score: &str| format!("SC0,2026-{date},Hearts,Celtic,{score}\n");
    let others = "SC0,2026-08-01,Dundee,Rangers,0,0\nSC0,2026-12-01,Rangers,Dundee,0,0\n";
    assert_eq!(played(&(game("09-08", "2,0") + others), &(game("10-08", "2,0") + others)), "1");
    assert_eq!(played(&(game("09-08", "9,0") + others), &(game("09-09", "2,0") + others)), "1");
    assert_eq!(played(&(game("09-08", "2,0") + others), &game("11-08", "2,0")), "2");
    assert_eq!(played(&game("09-08", "2,0"), "SC0,2026-09-08,Celtic,Hearts,0,2\n"), "1");
    // The same fixture later in the season is another match, even with the same score.
    assert_eq!(played(&game("09-08", "2,0"), &game("12-08", "2,0")), "2");
    assert_eq!(played(&game("09-08", "2,0"), &(game("09-08", "2,0") + &game("12-08", "2,0"))), "2");
}

#[test]
fn team_and_player_rows_with_a_corrected_date_count_once() {
    for (template, day) in [&ingest::formats::TEAM_MATCHES, &ingest::formats::PLAYERS]
        .into_iter()
        .flat_map(|template| [(template, "08-03"), (template, "02-08")])
    {
        let corrected = template.template.replace("08-02", day);
        let report = Files::new(&[("a.csv", template.template), ("b.csv", &corrected)]).rows("check");
        assert_eq!(column(&report, "used"), ["0", "1"], "{}", template.id);
    }
}

#[test]
fn the_later_entry_of_an_archive_corrects_the_earlier() {
    for scores in [[9, 2], [2, 9]] {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, goals) in ["SC0.csv", "SC0 (2).csv"].into_iter().zip(scores) {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            write!(archive, "{HEADER}\nSC0,2026-08-01,Hearts,Celtic,{goals},0\n").unwrap();
        }
        let source = Source::bytes("a.zip", archive.finish().unwrap().into_inner());
        assert_eq!(ingest::load(&[source], Options::default()).unwrap().matches[0].goals, [scores[1], 0]);
    }
}

#[test]
fn home_against_away_is_measured_against_the_other_clubs() {
    let Some(season) = source("matches/E0_2324.csv") else { return };
    let text = run("page /form?club=arsenal&season=2023-24 --data", &[&season]);
    assert!(text.contains("For the league’s other clubs they change by −"), "{text}");
}

#[test]
fn teams_are_grouped_on_all_their_players() {
    let goals_of_city = |settings: &str| {
        let library = pages::Library::load(&[], Options { built_in: true, as_tables: false }).unwrap();
        let address = &Address::parse(&format!("/players?by=team{settings}"));
        let request =
            pages::Request { library: &library, address, progress: &Default::default(), tables_only: false };
        let atlas = pages::page(&request).unwrap().atlas.unwrap();
        let city = atlas.points.iter().find(|point| point.name == "Manchester City").unwrap();
        (
            atlas.value(city, atlas.features.iter().position(|feature| feature.name == "goals").unwrap()),
            atlas.unit.clone(),
        )
    };
    // The second is what the form sends.
    for settings in ["", "&position=outfield&played=full&min_games=11&groups=10"] {
        assert_near(goals_of_city(settings).0, 2.7, 0.05);
    }
    for (chosen, most) in
        [("&position=defender", 0.5), ("&preset=strikers", 2.0), ("&preset=midfielders", 2.0)]
    {
        let (goals, unit) = goals_of_city(chosen);
        assert!(goals < most && unit.contains("chosen players only"), "{chosen}: {goals} {unit}");
    }
}

#[test]
fn a_source_line_takes_its_date_from_its_own_league() {
    let english = format!("{HEADER}\nE0,2026-12-26,Arsenal,Chelsea,1,0\n");
    let files = Files::new(&[("a.csv", &season("SC0", 2026, CLUBS)), ("b.csv", &english)]);
    let source = json("trajectories --league SC0 --data", &[files.path()])["source"].clone();
    assert!(
        source
            .as_str()
            .unwrap()
            .starts_with("Source: football-data.co.uk and your files; data to 2026-09-21.")
    );
}

#[test]
fn an_unknown_setting_is_refused_with_the_likely_one() {
    assert!(failure("map --set leauge=E0", &[]).contains("Did you mean league?"));
    assert!(failure("map --league E0 --set league=D1", &[]).contains("given twice"));
    assert!(failure("page /club?club=hearts&resamples=3", &[]).contains("no setting “resamples” here"));
}

#[test]
fn a_name_that_is_untrue_of_a_season_stays_out_of_its_export() {
    let title = |club: &str| run("map --league D1 --season 2023/24 --format svg --club", &[club]);
    assert!(
        title("Dortmund").contains("most like Borussia Dortmund 2023/24")
            && !title("Dortmund").contains("is in the “")
    );
    assert!(title("Darmstadt").contains("Darmstadt 2023/24 is in the “Outshot"));
}

#[test]
fn identical_clubs_are_not_told_that_they_are_too_few() {
    let files = Files::new(&[("a.csv", &league(2024, 20, 19, || 1))]);
    let refusal = failure("findings --data", &[files.path()]);
    assert!(
        refusal.contains("The 20 full team-seasons have fewer than 4 different sets of stats"),
        "{refusal}"
    );
}

mod slow {
    use super::*;

    #[test]
    fn the_verdict_on_fouling_is_the_same_for_any_number_of_groups() {
        for league in ["SC0", "E0", "D1", "I1"] {
            let verdict = |k: usize| {
                let found = json("findings --resamples 0 --league", &[league, "--groups", &k.to_string()]);
                (found["headline"].clone(), found["stuck_in"].clone())
            };
            (3..=7).for_each(|k| assert_eq!(verdict(k), verdict(2), "{league} with {k}"));
        }
    }
}
