//! Tables of players and teams as the stats sites lay them out.

use std::collections::BTreeMap;

use crate::{files::*, *};

fn grouped(name: &str, more: &[&str]) -> Vec<Row> {
    rows("cluster --groups 2 --figures", &[&[&*case(name)], more].concat())
}

fn notices(command: &str, more: &[&str]) -> String {
    String::from_utf8(attempt(command, more).stderr).unwrap()
}

fn first_row(path: &str) -> Row {
    rows("check --part read", &[path]).swap_remove(0)
}

/// The made-up files give their two styles to alternate rows.
#[track_caller]
fn assert_alternate(members: &[Row], count: usize) {
    let groups = column(members, "group");
    assert_eq!(groups.len(), count);
    assert!(groups[0] != groups[1] && (2..count).all(|n| groups[n] == groups[n - 2]), "{groups:?}");
}

#[test]
fn style_and_not_playing_time_decides_the_groups() {
    for (name, count) in [
        ("season-totals.csv", 12),
        ("team-totals.csv", 8),
        ("cameo-per90.csv", 11),
        ("two-header-rows.csv", 8),
        ("group-row-dropped.csv", 8),
        ("multiindex.csv", 8),
        ("html-as-workbook.xls", 8),
        ("manager-game-export.html", 8),
        ("opponent-rows.csv", 6),
        ("team-seasons-no-season.csv", 8),
        ("cover-sheet.xlsx", 8),
    ] {
        assert_alternate(&grouped(name, &[]), count);
    }
    assert_alternate(&rows("players --data", &[&case("season-totals.csv")]), 12);
}

#[test]
fn totals_become_rates_and_traits_become_labels() {
    let abe = &grouped("season-totals.csv", &[])[0];
    let figures: Vec<&str> = abe.keys().filter_map(|key| key.strip_prefix("figure_")).collect();
    assert_eq!(
        figures,
        ["att", "carries", "cmp", "rec", "sh", "tkl", "touches"].map(|stat| format!("{stat}_per_90"))
    );
    assert_near(&abe["figure_tkl_per_90"], 86.0 / 34.0, 1e-4);
    assert_eq!(
        ["name", "team", "position", "age", "minutes"].map(|key| &*abe[key]),
        ["Abe Quill", "Northtown", "Defender", "22", "3060"]
    );

    let northtown = &grouped("team-totals.csv", &[])[0];
    assert_near(&northtown["figure_xg_per_match"], 54.7 / 38.0, 1e-4);
    assert_near(&northtown["figure_ppdacoef"], 7.8, 1e-9);
    assert!(northtown.keys().all(|key| !key.starts_with("figure_position")));
    // Ratings from 1 to 20 are no totals, whatever the appearances.
    assert_near(&grouped("manager-game-export.html", &[])[0]["figure_tck"], 15, 0.0);
}

#[test]
fn each_choice_can_be_changed() {
    let abe = |more: &[&str]| grouped("season-totals.csv", more).swap_remove(0);
    assert_near(&abe(&["--counts", "per-match"])["figure_tkl_per_match"], 86.0 / 35.0, 1e-4);
    assert_near(&abe(&["--counts", "as-given"])["figure_tkl"], 86, 0.0);
    assert_near(&abe(&["--as-is", "Tkl"])["figure_tkl"], 86, 0.0);
    assert_near(&abe(&["--column", "Age", "--column", "Sh"])["figure_age"], 22, 0.0);
    assert!(grouped("manager-game-export.html", &["--total", "Tck"])[0].contains_key("figure_tck_per_match"));
    assert_eq!(grouped("cameo-per90.csv", &["--min-played", "0"]).len(), 12);
    assert_eq!(grouped("match-log.csv", &["--each-match"]).len(), 24);
    let young = grouped("season-totals.csv", &["--filter", "Age<=25", "--filter", "position=Forward"]);
    assert_eq!(column(&young, "name"), ["Fen Yarrow", "Hob Lenter", "Jem Noke", "Lew Sorrel"]);
    assert!(failure("cluster --filter Age<=9", &[&case("season-totals.csv")]).contains("No row is left"));
    assert!(failure("players --venue home --data", &[&case("season-totals.csv")]).contains("in each match"));
}

#[test]
fn what_is_left_out_is_said() {
    let said = |name: &str| notices("cluster --groups 2", &[&case(name)]);
    assert!(said("cameo-per90.csv").contains("Left out 1 player with under 450 minutes: Lew Sorrel."));
    assert!(said("zero-for-unrecorded.csv").contains("6 rows of nothing but zeros"));
    assert!(said("cover-sheet.xlsx").contains("Cover: Skipped as a cover sheet"));
    assert_eq!(json("cluster", &[&case("cover-sheet.xlsx")])["members"].as_array().unwrap().len(), 8);
    assert!(said("team-stats-en.xlsx").contains("“styles” reads"));
    assert!(grouped("zero-for-unrecorded.csv", &[]).iter().all(|team| number(team, "figure_faltas") > 10.0));
}

#[test]
fn a_defender_with_no_goals_is_not_unrecorded_and_other_tables_keep_their_ages() {
    let players = Files::new(&[(
        "a.csv",
        "Player,Min,Gls,Ast,CrdY\nA,900,0,0,0\nB,900,5,2,1\nC,900,0,3,4\nD,900,6,0,0\n",
    )]);
    assert_eq!(rows("cluster --groups 2", &[players.path()]).len(), 4);
    let shoppers = Files::new(&[("a.csv", "Name,Age,Value\nA,20,1\nB,60,9\nC,22,2\nD,64,8\n")]);
    assert_alternate(&rows("cluster --groups 2", &[shoppers.path()]), 4);
}

#[test]
fn headers_of_several_rows_are_joined() {
    for name in ["two-header-rows.csv", "multiindex.csv", "html-as-workbook.xls"] {
        let row = first_row(&case(name));
        let keys = ["Poss", "Performance Gls", "Per 90 Minutes Gls", "Playing Time Min"];
        assert_eq!(keys.map(|key| &*row[key]), ["55.8", "72", "1.89", "3420"], "{name}");
        assert_eq!(grouped(name, &[])[0]["name"], "Northtown");
    }
    let abe = first_row(&case("group-row-dropped.csv"));
    assert_eq!(
        ["Player", "Short Cmp", "Long Cmp", "Age", "Nation"].map(|key| &*abe[key]),
        ["Abe Quill", "394", "42", "24", "XXX"]
    );
}

#[test]
fn a_header_is_found_however_it_was_saved() {
    const ROWS: &str = "A,10,20,1,2\nB,11,25,3,4\nC,30,31,5,6\n";
    for (header, heading) in [
        (",Short,,Long,\nPlayer,Cmp,Att,Cmp,Att\n", "Long Att"),
        ("Unnamed: 0_level_0,Short,Short,Long,Long\nPlayer,Cmp,Att,Cmp,Att\n", "Long Att"),
        ("My squad,,,,May\nPlayer,a,b,c,d\n", "d"),
        (",,A title,,\nPlayer,a,b,c,d\n", "d"),
        ("Club,2020,2021,2022,2023\n", "2023"),
        (",a,b,c,d\n", "d"),
        ("a,b,c,d\n", "d"),
        ("", "Column 5"),
    ] {
        let files = Files::new(&[("a.csv", &format!("{header}{ROWS}"))]);
        let read = rows("check --part read", &[files.path()]);
        assert_eq!(column(&read, heading), ["2", "4", "6"], "{header}");
        assert_eq!(column(&rows("cluster --groups 2", &[files.path()]), "name"), ["A", "B", "C"], "{header}");
    }
}

#[test]
fn logs_are_averaged_and_rows_are_named_by_whose_they_are() {
    let teams = grouped("match-log.csv", &[]);
    assert_eq!(column(&teams, "name"), ["Westmoor", "Southmere", "Eastvale", "Northtown"]);
    assert_eq!(column(&teams, "matches"), ["6"; 4]);
    assert_near(&teams[3]["figure_sh"], 74.0 / 6.0, 1e-4);
    assert_eq!(grouped("team-stats-en.xlsx", &["--each-match"]).len(), 12);
    assert_eq!(grouped("team-stats-en.xlsx", &[])[0]["name"], "Northtown");

    let log = case("player-match-log.csv");
    let first = first_row(&log);
    let keys = ["Minutes", "Accurate passes", "Accurate passes attempted", "Duels", "Duels won"];
    assert_eq!(keys.map(|key| &*first[key]), ["72", "16", "20", "6", "3"]);
    assert_eq!(column(&rows("players --data", &[&log]), "games"), ["3"; 4]);
    let abe = &grouped("player-match-log.csv", &[])[0];
    assert_near(&abe["figure_accurate_passes_per_90"], 90.0 * (16.0 + 29.0 + 50.0) / 231.0, 1e-4);

    let seasons = grouped("team-seasons-no-season.csv", &[]);
    assert_eq!([&seasons[0]["name"], &seasons[4]["name"]], ["Northtown 2021", "Northtown 2022"]);
    assert!(!seasons[0].contains_key("figure_season"));
}

#[test]
fn a_team_typed_in_capitals_is_the_same_team() {
    let text = std::fs::read_to_string(case("match-log.csv")).unwrap().replacen(
        ",2024,Westmoor",
        ",2024,WESTMOOR",
        1,
    );
    assert_eq!(column(&rows("cluster", &[Files::new(&[("a.csv", &text)]).path()]), "matches"), ["6"; 4]);
}

#[test]
fn a_log_of_two_seasons_is_averaged_within_each() {
    let game =
        |n: usize| format!("{}-09-{},{},{},{}\n", 2023 + n / 9, 10 + n % 9 / 3, CLUBS[n % 3], 40 + n, n % 5);
    let files =
        Files::new(&[("a.csv", &format!("Date,Team,Poss,Sh\n{}", (0..18).map(game).collect::<String>()))]);
    let teams = rows("cluster --groups 2", &[files.path()]);
    assert_eq!([&teams[0]["name"], &teams[3]["name"]], ["Celtic 2023/24", "Celtic 2024/25"]);
}

#[test]
fn names_of_groups_on_one_column_are_graded() {
    let mut groups: Vec<String> =
        rows("cluster", &[&case("group-names.csv")]).iter().map(|row| row["group"].clone()).collect();
    groups.dedup();
    assert_eq!(
        groups,
        ["Highest", "2nd highest", "2nd lowest", "Lowest"].map(|grade| format!("{grade} Possession"))
    );
}

#[test]
fn one_workbook_gives_its_teams_profile_in_either_language() {
    let [english, spanish] = ["en", "es"].map(|language| case(&format!("team-stats-{language}.xlsx")));
    let report = &rows("check", &[&spanish])[0];
    assert_eq!(
        ["taken_for", "used", "left_out"].map(|key| &*report[key]),
        ["team stats: Wyscout workbook of Northtown", "12", "2"]
    );
    let profile = rows("styles --data", &[&english]);
    assert_eq!(rows("styles --data", &[&spanish]), profile);
    assert_eq!(column(&profile, "team"), ["Northtown"; 14]);
    let possession = profile.iter().find(|row| row["feature"] == "possession_pct").unwrap();
    let by_match = grouped("team-stats-en.xlsx", &[]);
    assert_near(&possession["value"], &by_match[0]["figure_possession_pct"], 1e-3);
}

#[test]
fn an_unknown_position_is_reported() {
    let files = Files::new(&[(
        "a.csv",
        "Player,Pos,Gls\nA,CB,1\nB,Libero,2\nC,Centre-Forward,9\nD,Defensive Midfield,3\n",
    )]);
    assert!(rows("check", &[files.path()])[0]["notes"].contains("have none: “Libero”"));
    assert_eq!(
        column(&rows("cluster --groups 2", &[files.path()]), "position"),
        ["Defender", "", "Forward", "Midfielder"]
    );
}

/// The built-in players' season totals, laid out as FBref does. `stats` chooses among the columns.
pub fn season_totals(stats: impl Fn(&str) -> bool) -> String {
    let data = ingest::built_in::players();
    let mut spells: BTreeMap<(u32, u32), Vec<usize>> = BTreeMap::new();
    data.appearances
        .iter()
        .enumerate()
        .for_each(|(n, row)| spells.entry((row.player, row.team)).or_default().push(n));
    let columns: Vec<usize> = (0..data.stats.len()).filter(|&stat| stats(&data.stats[stat])).collect();
    let headings: Vec<&str> = columns.iter().map(|&stat| &*data.stats[stat]).collect();
    let mut text = format!(
        ",,,,,Playing Time,Playing Time,Playing Time,Playing Time{}\nRk,Player,Pos,Squad,Comp,MP,Starts,Min,90s,{}\n",
        ",Performance".repeat(columns.len()),
        headings.join(",")
    );
    for (rank, rows) in (1..).zip(spells.values()) {
        let (first, all) = (&data.appearances[rows[0]], || rows.iter().map(|&n| &data.appearances[n]));
        let minutes = all().map(|row| row.minutes).sum::<f32>() as usize;
        let total = |&stat: &usize| rows.iter().map(|&n| data.row(n)[stat]).sum::<f32>().to_string();
        text += &format!(
            "{rank},{}\\slug,{},{},xx {},{},{},\"{}\",{:.1},{}\n",
            data.players[first.player as usize].name,
            first.position.map_or("", |position| ["GK", "DF", "MF", "FW"][position as usize]),
            data.teams[first.team as usize],
            data.leagues[first.league as usize],
            rows.len(),
            all().filter(|row| !row.came_on).count(),
            model::words::thousands(minutes),
            minutes as f32 / 90.0,
            columns.iter().map(total).collect::<Vec<_>>().join(",")
        );
    }
    text
}

/// The share of the variance in minutes that lies between the groups, and the size of the smallest.
fn playing_time_and_smallest(members: &[Row]) -> (f64, usize) {
    let mut groups: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    members.iter().for_each(|row| groups.entry(&row["group"]).or_default().push(number(row, "minutes")));
    let mean = |minutes: &[f64]| minutes.iter().sum::<f64>() / minutes.len() as f64;
    let all: Vec<f64> = groups.values().flatten().copied().collect();
    let usual = mean(&all);
    let between: f64 = groups.values().map(|group| group.len() as f64 * (mean(group) - usual).powi(2)).sum();
    let whole: f64 = all.iter().map(|minutes| (minutes - usual).powi(2)).sum();
    (between / whole, groups.values().map(Vec::len).min().unwrap())
}

#[test]
fn playing_time_explains_little_of_the_groups_of_real_season_totals() {
    let standard = |stat: &str| {
        [
            "Goals",
            "Assists",
            "Penalty Goals",
            "Penalties Taken",
            "Yellow Cards",
            "Red Cards",
            "Progressive Passes",
            "Runs With Ball",
        ]
        .contains(&stat)
    };
    for stats in [(|_| true) as fn(&str) -> bool, standard] {
        let (_file, path) = scratch(&season_totals(stats));
        for command in
            ["cluster", "cluster --groups 8", "players --data", "players --league Bundesliga --data"]
        {
            let members = rows(command, &[&path]);
            let (explained, smallest) = playing_time_and_smallest(&members);
            println!(
                "{command}: {explained:.3} explained, and {smallest} of {} in the smallest",
                members.len()
            );
            assert!(explained < 0.15 && smallest >= 8, "{command}: {explained}, {smallest}");
        }
        let (undivided, _) =
            playing_time_and_smallest(&rows("cluster --counts as-given --min-played 0", &[&path]));
        assert!(undivided > 0.3, "without rates it is {undivided}, so this test would show nothing");
    }
}

/// Twelve players, of whom the even ones have `none` for goals and assists.
fn without_zeros(none: &str) -> Files {
    let count = |n: usize| if n.is_multiple_of(2) { none.to_owned() } else { (1 + n / 4).to_string() };
    let row = |n: usize| {
        format!(
            "P{n},900,{},{},{},{}\n",
            count(n),
            count(n),
            100 + 50 * (n % 2) + n,
            if n == 0 { none } else { "7.1" }
        )
    };
    Files::new(&[(
        "a.csv",
        &format!("Player,Min,Goals,Assists,Passes,Rating\n{}", (0..12).map(row).collect::<String>()),
    )])
}

#[test]
fn where_a_file_has_no_zeros_a_dash_is_one_and_a_blank_is_asked_about() {
    let first =
        |files: &Files, more: &str| rows(&format!("cluster --figures{more}"), &[files.path()]).swap_remove(0);
    let (dashed, blank) = (without_zeros("-"), without_zeros(""));
    for player in [first(&dashed, ""), first(&blank, " --blanks-are-zero")] {
        assert_near(&player["figure_goals_per_90"], 0, 0.0);
    }
    assert!(!first(&blank, "").contains_key("figure_goals_per_90"));
    assert!(notices("cluster", &[blank.path()]).contains("a blank may mean 0 or unrecorded"));
    assert_eq!(first_row(dashed.path())["Rating"], "");
}

#[test]
fn minutes_that_a_spreadsheet_made_decimals_are_restored() {
    let files =
        Files::new(&[("a.csv", "Player,Min,90s,Gls\nA,2.907,32.3,9\nB,2,22.2,1\nC,800,8.9,2\nD,2,0,0\n")]);
    assert_eq!(column(&rows("check --part read", &[files.path()]), "Min"), ["2907", "2000", "800", "2"]);
}

#[test]
fn a_rate_beside_its_total_counts_once() {
    let team = &grouped("two-header-rows.csv", &[])[0];
    assert_near(&team["figure_gls_per_match"], 1.89, 0.005);
    assert!(!team.contains_key("figure_per_90_minutes_gls") && team.contains_key("figure_per_90_minutes_ga"));
}

#[test]
fn an_age_and_a_position_after_a_name_are_read() {
    let files =
        Files::new(&[("a.tsv", "Player\tTackles\nAbe Town, 24, D(C),M(C)\t2.5\nBo City, 31, FW\t0.4\n")]);
    let abe = first_row(files.path());
    assert_eq!(["Player", "Age", "Position"].map(|key| &*abe[key]), ["Abe Town", "24", "D(C),M(C)"]);
}

#[test]
fn only_a_filter_on_position_brings_goalkeepers_back() {
    let text = "Player,Pos,Poss\nA,GK,60\nB,DF,61\nC,FW,70\nD,FW,72\nE,GK,80\n";
    let files = Files::new(&[("a.csv", text)]);
    assert_eq!(column(&files.rows("players --filter Poss>50"), "name"), ["B", "C", "D"]);
    assert_eq!(column(&files.rows("players --filter Pos=GK"), "name"), ["A", "E"]);
}
