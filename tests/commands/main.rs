//! The built binary, on built-in figures, made-up files and the source data.

mod calibration;
mod eras;
mod files;
mod league_tables;
mod match_layouts;
mod matching;
mod measures;
mod mistakes;
mod own_words;
mod player_roles;
mod reading;
mod results;
mod right_answers;
mod strain;
mod studies;
mod style_map;
mod tables;
mod this_season;

use std::{
    collections::BTreeMap,
    io::Write,
    path::PathBuf,
    process::{Command, Output},
};

type Row = BTreeMap<String, String>;

/// A path under the source data. Without that data a test says that it is skipped, except in CI.
fn source(path: &str) -> Option<String> {
    let root = std::env::var_os("TEAM_STYLE_MAP_DATA").map_or(PathBuf::from("../shared/data"), PathBuf::from);
    let path = root.join(path);
    if !path.exists() {
        assert!(std::env::var_os("CI").is_none(), "{} is needed in CI", path.display());
        // Straight to the handle, because the test runner hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped for lack of {}", path.display());
    }
    path.exists().then(|| path.display().to_string())
}

fn attempt(command: &str, more: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_team-style-map")).args(command.split(' ')).args(more).output().unwrap()
}

fn run(command: &str, more: &[&str]) -> String {
    let output = attempt(command, more);
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn failure(command: &str, more: &[&str]) -> String {
    let output = attempt(command, more);
    assert!(!output.status.success(), "{command} {more:?} should fail");
    String::from_utf8(output.stderr).unwrap()
}

fn parse(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn rows(command: &str, more: &[&str]) -> Vec<Row> {
    parse(&run(command, &[more, &["--format", "csv"]].concat()))
}

fn json(command: &str, more: &[&str]) -> serde_json::Value {
    serde_json::from_str(&run(command, &[more, &["--format", "json"]].concat())).unwrap()
}

#[track_caller]
fn assert_near(found: impl ToString, expected: impl ToString, tolerance: f64) {
    let [found, expected]: [f64; 2] =
        [found.to_string(), expected.to_string()].map(|text| text.parse().unwrap());
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn number(row: &Row, key: &str) -> f64 {
    row[key].parse().unwrap_or_else(|_| panic!("{key} is no number in {row:?}"))
}

fn row_of<'a>(map: &'a [Row], club: &str, season: &str) -> &'a Row {
    map.iter().find(|row| row["club"] == club && row["season"] == season).unwrap()
}

/// A file that lasts as long as the value that comes with its path.
fn scratch(text: &str) -> (tempfile::TempPath, String) {
    let path = tempfile::Builder::new().suffix(".csv").tempfile().unwrap().into_temp_path();
    std::fs::write(&path, text).unwrap();
    let name = path.display().to_string();
    (path, name)
}

fn leagues() -> Vec<String> {
    let codes = parse(include_str!("../../data/leagues.csv")).into_iter().map(|row| row["code"].clone());
    codes.filter(|code| code != "DNK").collect()
}

/// The path of a small made-up file.
fn case(name: &str) -> String {
    format!("tests/cases/{name}")
}

fn column<'a>(rows: &'a [Row], key: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[key].as_str()).collect()
}
