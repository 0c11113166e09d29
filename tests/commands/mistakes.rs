//! Files and settings with the slips that people make, none of which may spoil a result unseen.

use crate::{files::*, *};

#[test]
fn the_newer_file_corrects_the_older_whatever_their_names_and_figures() {
    let [high, low] = ["9,0", "2,0"].map(|score| format!("{HEADER}\nSC0,2026-08-01,Hearts,Celtic,{score}\n"));
    for (old, new, goals) in [(&high, &low, "2"), (&low, &high, "9")] {
        for names in [["a.csv", "b.csv"], ["b.csv", "a.csv"]] {
            let files = Files::new(&[(names[0], old), (names[1], new)]);
            assert_eq!(files.rows("trajectories --part table")[0]["goals"], goals);
        }
    }
}

#[test]
fn a_mistyped_year_is_left_out_but_a_new_seasons_first_match_is_not() {
    let slips = "SC0,2025-09-30,Celtic,Dundee,1,0\nSC0,2062-09-30,Celtic,Dundee,1,0\n";
    let files = Files::new(&[("a.csv", &(season("SC0", 2026, CLUBS) + slips))]);
    let lines: Vec<String> = files.rows("check --part rows").iter().map(|row| row["line"].clone()).collect();
    assert_eq!(lines, ["14", "15"]);
    assert_eq!(files.rows("map"), rows("map", &[]));

    let summer = "SC0,2027-05-16,Celtic,Dundee,1,0\nSC0,2027-08-01,Celtic,Dundee,1,0\n";
    assert_eq!(
        Files::new(&[("a.csv", &(season("SC0", 2026, CLUBS) + summer))]).rows("check")[0]["used"],
        "14"
    );
}

#[test]
fn neither_a_foreign_namesake_nor_one_clubs_matches_replace_a_built_in_season() {
    let foreign =
        season("Premiership", 2024, ["Linfield", "Larne", "Glentoran", "Coleraine", "Crusaders", "Glenavon"]);
    let game = |(n, club)| format!("SC0,2024-09-1{n},Celtic,{club},1,0\n");
    let fixtures = format!("{HEADER}\n{}", CLUBS[1..].iter().enumerate().map(game).collect::<String>());
    for text in [foreign, fixtures] {
        assert_eq!(Files::new(&[("a.csv", &text)]).rows("map --league SC0"), rows("map", &[]));
    }
    let own = Files::new(&[("a.csv", &season("Premiership", 2024, CLUBS))]);
    assert!(own.rows("check")[0]["notes"].contains("Replaces the built-in Scottish Premiership 2024/25"));
}

#[test]
fn a_club_with_fc_is_itself_and_a_stranger_is_pointed_out() {
    let files = Files::new(&[(
        "a.csv",
        &season("SC0", 2026, ["Celtic FC", "Heart", "Hibs", "Dundee", "Zed", "Rangers"]),
    )]);
    let notes = &files.rows("check")[0]["notes"];
    assert!(notes.contains("no history: Heart (Hearts?), Hibs (Hibernian?), Zed."), "{notes}");
}

#[test]
fn stats_may_be_headed_in_words() {
    let words = ["shots", "shots on target", "corners", "fouls", "yellows"]
        .map(|stat| format!("Home {stat},Away {stat}"));
    let plain = ingest::formats::MATCHES.template;
    let spelt_out = plain.replace("HS,AS,HST,AST,HC,AC,HF,AF,HY,AY", &words.join(","));
    let [plain, spelt_out] =
        [plain, &spelt_out].map(|text| run("summarise", &[Files::new(&[("a.csv", text)]).path()]));
    assert!(plain.contains("14 9 6 3 7 4 11 1"));
    assert_eq!(spelt_out, plain);
}

#[test]
fn totals_are_left_out_and_a_typed_percentage_is_a_share() {
    let text = "Name,Pass\nTotal Network Solutions,0.8\nAna Sum,85%\nC,0.2\nD,0.25\nSquad Total,9\nTeam average,0.5\n";
    let files = Files::new(&[("a.csv", text)]);
    let groups: Vec<String> =
        rows("cluster --groups 2", &[files.path()]).iter().map(|row| row["group"].clone()).collect();
    assert_eq!(groups, ["Higher Pass", "Higher Pass", "Lower Pass", "Lower Pass"]);
}

#[test]
fn deductions_in_one_file_add_up_and_replace_the_built_in_ones() {
    let rules =
        "league,from,rule,club,value\nSC0,2013/14,deduction,Hearts,6\nSC0,2013/14,deduction,Hearts,2\n";
    let table = Files::new(&[("a.csv", rules)]).rows("trajectories --part table --set season=2013");
    assert_eq!(table.iter().find(|row| row["club"] == "Hearts").unwrap()["deducted"], "8");
}

#[test]
fn a_small_workbook_with_a_far_flung_cell_is_refused_before_it_fills_memory() {
    assert!(failure("check tests/commands/far-flung.xls", &[]).contains("too far apart"));
}

#[test]
fn a_file_that_is_nearly_player_stats_is_told_what_they_need() {
    let files = Files::new(&[("a.csv", "Date,Who,Team,Minutes,Goals\n2025-08-02,A,B,90,1\n")]);
    assert!(failure("players --data", &[files.path()]).contains("needs Date, Player, Team and Time Played"));
}

#[test]
fn a_weight_for_nothing_or_for_a_misspelling_is_refused() {
    assert!(failure("players --weight =2", &[]).contains("no stat or family “” to weight"));
    assert!(failure("players --weight gaols=2", &[]).contains("Did you mean goals"));
}
