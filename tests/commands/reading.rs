use std::fs;

use crate::*;

fn map_of(path: &str) -> String {
    run("map --league all --no-built-in --format csv --data", &[path])
}

#[test]
fn built_in_figures_are_not_stale() {
    let (Some(matches), Some(early)) = (source("matches"), source("results/england-1991-1993.csv")) else {
        return;
    };
    assert!(run("summarise", &[&matches, &early]) == ingest::built_in::SUMMARIES, "run scripts/summarise");
    let built_in = run("map --league all --format csv", &[]);
    assert!(run("map --league all --format csv --data", &[&matches]) == built_in);
    // The expected goals are from another source, so the match files alone do not give them.
    let without_xg = |csv: &str| {
        let mut rows = parse(csv);
        rows.iter_mut().for_each(|row| row.retain(|key, _| !key.starts_with("xg")));
        rows
    };
    assert!(without_xg(&map_of(&matches)) == without_xg(&built_in));
}

#[test]
fn scrambled_joined_repeated_and_shuffled_files_give_the_same_map() {
    let Some(matches) = source("matches") else { return };
    let files = ["9900", "1819", "1920", "2021", "2526"]
        .map(|years| fs::read(format!("{matches}/SC0_{years}.csv")).unwrap());
    let map_from = |contents: Vec<Vec<u8>>| {
        let folder = tempfile::tempdir().unwrap();
        contents
            .iter()
            .enumerate()
            .for_each(|(n, bytes)| fs::write(folder.path().join(format!("E0 ({n}).csv")), bytes).unwrap());
        map_of(folder.path().to_str().unwrap())
    };
    let upside_down = |bytes: &Vec<u8>| {
        let mut lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
        lines[1..].reverse();
        lines.join(&b'\n')
    };
    let expected = map_from(files.to_vec());
    assert_eq!(expected.lines().count(), 49);
    assert_eq!(map_from(vec![files.join(&b'\n')]), expected);
    assert_eq!(map_from([files.clone(), files.clone()].concat()), expected);
    assert_eq!(map_from(files.iter().rev().map(upside_down).collect()), expected);
}

#[test]
fn a_workbook_and_a_zip_of_the_same_matches_agree() {
    let (Some(zip), Some(workbook)) =
        (source("workbooks/data.zip"), source("workbooks/all-euro-data-2015-2016.xls"))
    else {
        return;
    };
    let premier_league = |path: &str| rows("map --league E0 --data", &[path]);
    assert!(premier_league(&zip) == premier_league(&workbook));
    assert_eq!(premier_league(&zip).iter().filter(|row| row["provisional"] == "true").count(), 20);
}

#[test]
fn each_awkward_file_gets_its_result_or_its_cause() {
    let Some(awkward) = source("awkward") else { return };
    let report = run("check", &[&awkward]);
    for expected in [
        "a web page, not data",
        "La Liga 1993/94",
        "Danish Superliga 2012/13 to 2025/26",
        "Championship 2026/27",
        "210 matches in place of 228",
    ] {
        assert!(report.contains(expected), "{expected}");
    }
    assert!(
        failure("map --data", &[&format!("{awkward}/F2_9394.csv")]).contains("F2_9394.csv: It is a web page")
    );
    let danish = format!("{awkward}/DNK.csv");
    assert!(failure("map --data", &[&danish]).contains("has no style map"));
    assert!(rows("trajectories --data", &[&danish]).iter().any(|row| row["club"] == "Aarhus"));
    let one_round = attempt("map --data", &[&format!("{awkward}/E1_2627.csv")]);
    assert!(String::from_utf8_lossy(&one_round.stderr).contains("Not on the map yet"));
}

#[test]
fn a_blank_is_not_a_zero_and_no_row_goes_unreported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "My results\r\ndiv;date;hometeam;awayteam;fthg;ftag;hs;as;hst;ast;hc;ac;hf;af;hy;ay\r\n\
                SC0;2025-08-02;=1+1;B;1;0;12.0;9;5;3;4;4;10;11;1;2\r\nSC0;2025-08-09;B;=1+1;0;0;;9;5;3;4;4;10;11;1;2\r\n\
                SC0;2025-08-16;B;=1+1;;;;;;;;;;;;\r\n";
    fs::write(&file, text).unwrap();
    let path = file.path().to_str().unwrap();
    let remarks: Vec<String> = rows("check --part rows", &[path])
        .iter()
        .map(|row| format!("{} {}", row["line"], row["reason"]))
        .collect();
    assert_eq!(remarks[1..], ["4 only the result counts: HS is blank", "5 no result"]);
    assert!(rows("trajectories --no-built-in --data", &[path]).iter().any(|row| row["club"] == "'=1+1"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 300, failure_persistence: None, ..Default::default() })]

    #[test]
    fn damaged_files_are_reported_without_a_panic(format in 0..ingest::formats::FORMATS.len(), edits in proptest::collection::vec((0..400usize, proptest::sample::select(b"\",;\n\r-09a\xe9\0".to_vec())), 0..8)) {
        let mut bytes = ingest::formats::FORMATS[format].template.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes.insert(at % bytes.len(), byte));
        let data = ingest::load(&[ingest::Source::bytes("league.csv", bytes)], Default::default()).unwrap();
        let report = &data.report[0];
        assert_ne!(report.failure.as_deref(), Some("It is damaged."));
        assert!(report.failure.is_some() || report.used + report.left_out > 0);
    }
}

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, limit) in [
        ("a,".repeat(2000), "more columns than the limit of 1,000"),
        ("a,b\n".to_owned() + &",\n".repeat(5_100_000), "more rows than the limit"),
    ] {
        fs::write(&file, text).unwrap();
        assert!(failure("map --data", &[file.path().to_str().unwrap()]).contains(limit), "{limit}");
    }
}
