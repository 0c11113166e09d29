//! Large inputs, inputs past a limit, and pipes that close.

use std::{io::Cursor, process::Stdio};

use ingest::{Options, Source, limits};

use crate::{files::*, *};

#[test]
fn a_closed_pipe_is_no_failure() {
    let files = Files::new(&[("a.csv", &season("SC0", 2026, CLUBS))]);
    for command in [&["map", "--data"][..], &["summarise"], &["check"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = Command::new(env!("CARGO_BIN_EXE_team-style-map"));
        child
            .args(command)
            .arg(files.path())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .stdin(Stdio::null());
        assert!(child.status().unwrap().success(), "{command:?}");
    }
}

#[test]
fn the_limit_on_leagues_is_the_one_that_is_stated() {
    let reports = |leagues: usize| {
        let rows: String = (0..leagues).map(|n| format!("Ruritania {n},2026-08-01,A,B,1,0\n")).collect();
        Files::new(&[("a.csv", &format!("{HEADER}\n{rows}")), ("b.csv", &season("SC0", 2026, CLUBS))])
            .rows("check")
    };
    assert_eq!(reports(limits::LEAGUES)[0]["used"], "500");
    let over = reports(limits::LEAGUES + 1);
    assert!(over[0]["notes"].contains("more new leagues than the limit of 500"));
    assert_eq!([&over[0]["used"], &over[1]["used"]], ["0", "12"]);
}

#[test]
fn a_refused_file_has_no_used_rows() {
    let table = format!("Name,Goals\n{}{}", "A,1\n".repeat(500), "a,".repeat(2_000));
    let stray_quote = season("SC0", 2026, CLUBS)
        .replacen("SC0,2026-09-15,", "SC0,2026-09-15,\"", 1)
        .replacen("SC0,2026-09-18,", "SC0,2026-09-18,\"", 1);
    for text in [table, stray_quote] {
        let output = attempt("check", &[Files::new(&[("a.csv", &text)]).path()]);
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("Read 0 of 1 file\n0 rows used"), "{report}");
    }
}

#[test]
fn a_small_workbook_that_unpacks_past_the_limit_is_told_so() {
    let mut workbook = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    workbook.start_file("xl/workbook.xml", options).unwrap();
    (0..=limits::FILE_BYTES / limits::MB).for_each(|_| workbook.write_all(&[b' '; limits::MB]).unwrap());
    let source = Source::bytes("a.xlsx", workbook.finish().unwrap().into_inner());
    let failure = ingest::load(&[source], Options::default()).unwrap().report[0].failure.clone();
    assert!(failure.unwrap().contains("unpacks to more than the limit of 250 MB"));
}

mod slow {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn forty_thousand_clubs_fit_in_a_gigabyte() {
        let seasons = [(2022, 40_000), (2023, 30_000), (2024, 20_000), (2025, 35_000)];
        let text: String = seasons.map(|(year, clubs)| league(year, clubs, 1, dice())).concat();
        let files = Files::new(&[("a.csv", &text)]);
        let capped = Command::new("sh")
            .args(["-c", "ulimit -d 1000000 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_team-style-map")])
            .args(["trajectories", "--position", "--format", "json", "--data", files.path()])
            .output()
            .unwrap();
        assert!(capped.status.success(), "{}", String::from_utf8_lossy(&capped.stderr));
        let found: serde_json::Value = serde_json::from_slice(&capped.stdout).unwrap();
        assert_eq!(found["positions"].as_array().unwrap().len(), 40_000);
        for (part, said) in [("tree", "a sample of 2,000 clubs"), ("by_groups", "a sample of 2,500 rows")] {
            assert!(run("trajectories --part", &[part, "--data", files.path()]).contains(said), "{part}");
        }
    }
}
