//! Headings that the user matches to columns.

use crate::{files::*, *};

const RESULTS: &str = "Div,When,Side,Goals,Goals,Side\nSC0,2026-08-01,Hearts,2,1,Celtic\n";
const PAIRS: [&str; 5] =
    ["when=Date", "Side=HomeTeam", "Side (column 6)=Away club", "Goals=FTHG", "Goals (column 5)=Away goals"];

#[test]
fn flags_and_a_file_of_headings_match_the_same_repeated_columns() {
    let flags: Vec<&str> = PAIRS.iter().flat_map(|pair| ["--column-as", pair]).collect();
    let alone = Files::new(&[("a.csv", RESULTS)]);
    let read = rows("check --part read", &[&[alone.path()], &flags[..]].concat());
    assert_eq!(
        ["Date", "Home", "Score", "Away"].map(|key| &*read[0][key]),
        ["2026-08-01", "Hearts", "2–1", "Celtic"]
    );

    let headings = format!("heading,column\n{}\n", PAIRS.join("\n").replace('=', ","));
    assert_eq!(Files::new(&[("a.csv", RESULTS), ("z.csv", &headings)]).rows("check --part read"), read);
}

#[test]
fn a_slip_in_either_name_is_refused() {
    let files = Files::new(&[("a.csv", RESULTS)]);
    assert!(failure("check --column-as Wen=Date", &[files.path()]).contains("No file has the heading “Wen”"));
    assert!(failure("check --column-as Side=HomeTaem", &[files.path()]).contains("try HomeTeam"));
}

#[test]
fn a_tables_playing_time_can_be_matched() {
    let text = std::fs::read_to_string(case("cameo-per90.csv")).unwrap().replace("Min", "Spielzeit");
    let files = Files::new(&[("a.csv", &text)]);
    assert_eq!(rows("cluster --groups 2 --column-as Spielzeit=Minutes", &[files.path()]).len(), 11);
}

#[test]
fn players_with_no_id_go_by_name_and_namesakes_by_team() {
    let appearances =
        [("Sam", "A", 1), ("Sam", "B", 1), ("Sam", "A", 8), ("Mo", "A", 1), ("Mo", "B", 8), ("Jo", "B", 8)];
    let row =
        |(n, (name, team, day)): (usize, &(&str, &str, u8))| format!("2025-08-0{day},{name},{team},90,{n}\n");
    let text = format!(
        "Date,Player,Team,Minutes,Goals\n{}",
        appearances.iter().enumerate().map(row).collect::<String>()
    );
    let players = Files::new(&[("a.csv", &text)]).rows("players");
    assert_eq!(column(&players, "name"), ["Sam", "Mo", "Jo", "Sam"]);
    assert_eq!(column(&players, "games"), ["1", "2", "1", "2"]);
    assert_eq!([&players[0]["team"], &players[3]["team"]], ["B", "A"]);
}

#[test]
fn last_weeks_rows_are_not_called_left_out() {
    let last_week = season("SC0", 2026, CLUBS);
    let this_week = last_week.clone() + "SC0,2026-09-30,Celtic,Hearts,2,0\n";
    let report = Files::new(&[("a.csv", &last_week), ("b.csv", &this_week)]).rows("check");
    assert_eq!(
        ["used", "left_out", "in_another_file"].map(|key| column(&report, key)),
        [["0", "13"], ["0", "0"], ["12", "0"]]
    );
}

#[test]
fn a_rating_is_averaged_and_never_divided_by_minutes() {
    let appearances = [("A", 10, 6.0), ("B", 90, 6.1), ("C", 15, 8.0), ("D", 90, 8.1)];
    let rows = appearances
        .map(|(name, minutes, rating)| format!("2025-08-02,{name},T,{minutes},{rating}\n"))
        .concat();
    let files = Files::new(&[("a.csv", &format!("Date,Player,Team,Minutes,Rating\n{rows}"))]);
    let players = files.rows("players --per 90 --played any --min-games 1 --groups 2");
    assert_eq!(column(&players, "group"), ["Lower rating", "Lower rating", "Higher rating", "Higher rating"]);
}
