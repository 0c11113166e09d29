//! League tables against published ones, and clubs that have shared a name.

use std::{collections::BTreeSet, fs, sync::LazyLock};

use analysis::standings::{self, Basis, LeagueTable};
use ingest::{Dataset, Options, Source};
use model::{Address, Rule, RuleKind};

use crate::{files::*, *};

static BUILT_IN: LazyLock<Dataset> =
    LazyLock::new(|| ingest::load(&[], Options { built_in: true, as_tables: false }).unwrap());

/// Each built-in table by league and season.
static TABLES: LazyLock<BTreeMap<(String, String), LeagueTable>> = LazyLock::new(|| {
    let of_league = |(n, league): (usize, &'static model::League)| {
        let tables = standings::tables(BUILT_IN.rows_of(n), &BUILT_IN.rules, |_| &[]);
        tables.into_iter().map(|table| ((league.code.clone(), table.season.to_string()), table))
    };
    BUILT_IN.leagues.iter().enumerate().flat_map(of_league).collect()
});

fn table(league: &str, season: &str) -> &'static LeagueTable {
    &TABLES[&(league.to_owned(), season.to_owned())]
}

fn club_at(league: &str, season: &str, position: usize) -> &'static model::Club {
    &BUILT_IN.clubs[table(league, season).standings[position - 1].club]
}

#[test]
fn englands_lower_tiers_and_la_liga_agree_with_published_positions() {
    let Some(path) = source("../expected/official-positions.csv") else { return };
    let exceptions = [
        // Goals scored came first then, as in the source's other seasons. It has these by goal difference.
        "E3 1995/96 8",
        "E3 1995/96 9",
        "E3 1995/96 18",
        "E3 1995/96 19",
        // Racing Santander and Espanyol each won 1-0 away, and Racing's goal difference is the better.
        "SP1 2003/04 16",
        "SP1 2003/04 17",
        // Deportivo took four points from Athletic. The source has them by goal difference.
        "SP1 2004/05 8",
        "SP1 2004/05 9",
    ];
    let published = parse(&fs::read_to_string(path).unwrap());
    let differs = |row: &&Row| {
        let club = club_at(&row["league"], &row["season"], row["position"].parse().unwrap());
        club.name != row["club"] && !club.former_ids.contains(&ingest::slug(&row["club"]))
    };
    let wrong: Vec<String> = published
        .iter()
        .filter(differs)
        .map(|row| format!("{} {} {}", row["league"], row["season"], row["position"]))
        .collect();
    assert_eq!(wrong, exceptions);
    assert!(200 * wrong.len() <= published.len());
}

#[test]
fn the_other_divisions_agree_with_published_tables_or_are_not_called_official() {
    let in_another_order = [
        // Level clubs, which the source does not list by the league's tie-breaks.
        "SP1 1995/96",
        "SP2 2001/02",
        "I1 2009/10",
        "I2 2009/10",
        "G1 1997/98",
        "G1 2006/07",
        // Level clubs shared a place, and the source lists them by head-to-head.
        "I1 1995/96",
        "I1 1997/98",
        "I1 1998/99",
        "I1 2002/03",
        // Several results differ from the match files'.
        "SP2 1996/97",
    ];
    let (mut positions, mut wrong, mut agreeing) = (0, 0, BTreeSet::new());
    for row in parse(include_str!("../cases/published-tables.csv")) {
        let (ours, name) =
            (table(&row["league"], &row["season"]), format!("{} {}", row["league"], row["season"]));
        let published: Vec<(&str, &str)> =
            row["table"].split('|').map(|line| line.rsplit_once(' ').unwrap()).collect();
        assert_eq!(published.len(), ours.standings.len(), "{name}");
        let pairs = || published.iter().zip(&ours.standings);
        let misplaced = pairs().filter(|((club, _), ours)| BUILT_IN.clubs[ours.club].name != *club).count();
        (positions, wrong) = (positions + published.len(), wrong + misplaced);
        // The source gives Parma and Empoli the same place.
        let agrees = misplaced == if name == "I1 2005/06" { 2 } else { 0 };
        assert_eq!(
            (agrees, ours.basis == Basis::Official),
            (!in_another_order.contains(&&*name), agrees),
            "{name}"
        );
        // We lack Turkey's play-offs, and the source lacks a deduction that was reported for Crawley.
        if agrees && !["T1 2011/12", "EC 2005/06"].contains(&&*name) {
            assert!(pairs().all(|((_, points), ours)| *points == ours.points.to_string()), "{name}");
        }
        agreeing.extend(agrees.then_some(name));
    }
    println!("{wrong} of {positions} positions differ");
    assert!(50 * wrong <= positions);

    let checked_elsewhere =
        |league: &str, season: &str| ["E1", "E2", "E3", "SP1"].contains(&league) && season <= "2023/24";
    for ((league, season), _) in TABLES.iter().filter(|(_, table)| table.basis == Basis::Official) {
        assert!(
            agreeing.contains(&format!("{league} {season}")) || checked_elsewhere(league, season),
            "{league} {season}"
        );
    }
}

#[test]
fn the_places_that_a_fan_knows() {
    let known = [
        ("SC0", "2002/03", 5, "Dunfermline|Dundee|Hibernian|Aberdeen"),
        ("SC0", "2010/11", 5, "Kilmarnock|Motherwell|Inverness CT"),
        ("SC0", "2005/06", 7, "Inverness CT"),
        ("SC0", "2013/14", 12, "Hearts"),
        ("SC0", "2019/20", 6, "St Johnstone"),
        ("E0", "1996/97", 19, "Middlesbrough"),
        ("E0", "1997/98", 19, "Barnsley"),
        ("E0", "2023/24", 15, "Everton"),
        ("SP1", "2006/07", 1, "Real Madrid"),
        ("I1", "2005/06", 1, "Inter Milan"),
        ("I1", "2005/06", 20, "Juventus"),
        ("I1", "2022/23", 7, "Juventus"),
        ("E3", "1996/97", 1, "Wigan Athletic"),
        ("B1", "2008/09", 1, "Standard Liège"),
        ("B1", "2010/11", 1, "Genk"),
        ("B1", "2013/14", 1, "Anderlecht"),
        ("B1", "2014/15", 1, "Gent"),
        ("B1", "2021/22", 1, "Club Brugge"),
        ("B1", "2022/23", 1, "Royal Antwerp"),
        ("B1", "2023/24", 1, "Club Brugge"),
        ("E1", "2021/22", 23, "Derby County"),
        ("E1", "2019/20", 23, "Wigan Athletic"),
        ("E3", "2008/09", 24, "Luton Town"),
    ];
    for (league, season, first, clubs) in known {
        for (position, club) in (first..).zip(clubs.split('|')) {
            assert_eq!(club_at(league, season, position).name, club, "{league} {season}");
        }
    }
    assert_eq!(table("SC0", "2015/16").standings[11].deducted, 3);
    assert!(TABLES.values().all(LeagueTable::is_finished));
}

#[test]
fn every_built_in_rule_is_read_and_has_a_source() {
    assert_eq!(BUILT_IN.rules.len(), parse(include_str!("../../data/rules.csv")).len());
    assert!(BUILT_IN.rules.iter().all(|rule| !rule.source.is_empty()));
    let about_a_club = |rule: &&Rule| matches!(rule.kind, RuleKind::Deduction(_) | RuleKind::Position(_));
    for rule in BUILT_IN.rules.iter().filter(about_a_club) {
        let mut rows = BUILT_IN.rows_of(rule.league).iter();
        assert!(
            rows.any(|row| Some(row.club) == rule.club && rule.years.contains(&row.season.start)),
            "{rule:?}"
        );
    }
}

#[test]
fn match_files_give_the_built_in_tables() {
    let (Some(matches), Some(early)) = (source("matches"), source("results/england-1991-1993.csv")) else {
        return;
    };
    let data = ingest::load(
        &ingest::gather(&[matches.into(), early.into()], &Default::default()).unwrap(),
        Options { built_in: true, as_tables: false },
    )
    .unwrap();
    for (n, league) in data.leagues.iter().enumerate() {
        for own in standings::tables(data.rows_of(n), &data.rules, |season| data.matches_of(n, season)) {
            assert_eq!(&own, table(&league.code, &own.season.to_string()), "{}", league.code);
        }
    }
}

/// The order of a made-up league's clubs under `rules`, with their points.
fn ranked(results: &[&str], rules: &str) -> String {
    let row = |(n, result): (usize, &&str)| {
        format!("Test League,2025-09-{},{}\n", 10 + n, result.replace(' ', ","))
    };
    let matches = format!("{HEADER}\n{}", results.iter().enumerate().map(row).collect::<String>());
    let rules: String = rules.lines().map(|rule| format!("Test League,2025/26,{rule}\n")).collect();
    let files = Files::new(&[
        ("a.csv", &matches),
        ("b.csv", &format!("league,from,rule,club,value,opponent,meeting\n{rules}")),
    ]);
    let table = files.rows("trajectories --part table");
    table.iter().map(|row| format!("{}{}", row["club"], row["points"])).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_users_rules_rank_their_own_league() {
    let season = ["A B 1 0", "B A 0 0", "A C 0 1", "C A 0 1", "B C 5 0", "C B 2 3"];
    let cases = [
        ("matches,,4", "B7 A7 C3"),
        ("tie-breaks,,head-to-head points|goal difference", "A7 B7 C3"),
        ("position,C,1", "C3 B7 A7"),
        ("awarded,C,3:0,B", "A7 C6 B4"),
        ("awarded,B,0:0 away win,A", "A9 B6 C3"),
        ("awarded,A,3:0,B,2", "A10 B7 C3"),
        ("expunged,A,,C", "B7 A7 C0"),
        ("expunged,C", "A4 B1"),
    ];
    for (rules, expected) in cases {
        assert_eq!(ranked(&season, rules), expected, "{rules}");
    }
    // Head-to-head records wait until both meetings have been played.
    assert_eq!(ranked(&["A B 1 0", "B C 5 0"], cases[1].0), "B3 A3 C0");
}

#[test]
fn a_users_deduction_reranks_a_built_in_season_and_may_use_a_nickname() {
    let files = Files::new(&[(
        "a.csv",
        "league,from,rule,club,value,opponent\nSC0,2017/18,deduction,Hibs,30,\nSC0,2017/18,awarded,Hibs,3:0,Celtic\n",
    )]);
    let table = files.rows("trajectories --part table --set season=2017");
    assert_eq!(
        [&table[5]["club"], &table[5]["deducted"], &table[5]["basis"]],
        ["Hibernian", "30", "on results"]
    );
    assert!(files.rows("check --part rows")[0]["reason"].contains("needs that season’s match file"));
}

#[test]
fn a_file_with_other_results_is_not_the_official_table() {
    let Some(season) = source("matches/SC0_2324.csv") else { return };
    let text = fs::read_to_string(season).unwrap();
    for (text, basis) in
        [(text.clone(), "official"), (text.replacen("Ross County,4,2", "Ross County,0,2", 1), "on results")]
    {
        assert_eq!(
            Files::new(&[("a.csv", &text)]).rows("trajectories --part table --set season=2023")[0]["basis"],
            basis
        );
    }
}

#[test]
fn a_season_with_a_match_to_come_is_unfinished() {
    let whole = league(2026, 20, 19, dice());
    let all_but_one = whole.trim_end().rsplit_once('\n').unwrap().0;
    for (text, basis) in [(&*whole, "on results"), (all_but_one, "unfinished")] {
        assert_eq!(Files::new(&[("a.csv", text)]).rows("trajectories --part table")[0]["basis"], basis);
    }
    let abandoned = Files::new(&[("a.csv", &season("SC0", 2019, CLUBS))]);
    assert_eq!(abandoned.rows("trajectories --part table --set season=2019")[0]["basis"], "unfinished");
}

#[test]
fn a_rule_that_cannot_apply_is_left_out_with_its_reason() {
    let slips = [
        ("Big League,2024/25,split,,after 10: 4|4", "can hold no more"),
        ("Big League,2024/25,awarded,Club 1,3:0,Club 2,3", "meeting 3"),
        ("Big League,2024/25,position,Club 1,12", "only 6 clubs"),
        ("Big League,2024/25,position,Club 2,1", "an earlier line"),
        ("Big League,2019/20,deduction,Club 1,3", "not in the data"),
        ("Big League,2024/25,official,,57", "the data has 30"),
        ("Big Leage,2024/25,matches,,10", "perhaps “Big League (Ruritania)”"),
        ("SC0,2024/25,deduction,Gretna,3", "not in this league then"),
    ];
    let matches =
        league(2024, 6, 5, dice()).replace("Div,", "Div,Country,").replace("League,", "League,Ruritania,");
    let rules = format!(
        "league,from,rule,club,value,opponent,meeting\nBig League,2024/25,position,Club 0,1\n{}",
        slips.map(|slip| slip.0).join("\n")
    );
    let reasons = Files::new(&[("a.csv", &matches), ("b.csv", &rules)]).rows("check --part rows");
    assert_eq!(reasons.len(), slips.len());
    reasons
        .iter()
        .zip(slips)
        .for_each(|(row, (_, reason))| assert!(row["reason"].contains(reason), "{row:?}"));
}

#[test]
fn what_a_table_is_goes_with_every_export() {
    let said = "on results: 1997/98 to 1998/99, 2006/07 to 2009/10";
    for format in ["svg", "json"] {
        assert!(
            run("trajectories --league I2 --format", &[format])
                .replace("</text>", "")
                .contains("with exceptions (on results"),
            "{format}"
        );
    }
    assert!(json("trajectories --league I2", &[])["source"].as_str().unwrap().contains(said));
    let clubs = rows("trajectories --league I2", &[]);
    assert_eq!(
        clubs.iter().find(|row| row["club"] == "Juventus").unwrap()["not_official"],
        "on results: 2006/07"
    );
    assert_eq!(
        rows("trajectories --league I2 --part table --set season=2006", &[])[0]["basis"],
        "on results"
    );

    let gent = &rows("trajectories --league B1 --part table --set season=2014", &[])[0];
    assert_eq!(gent["note"], "places after the play-offs, points before them");
    let juventus = run("page /club?club=juventus --part seasons", &[]);
    assert!(juventus.contains("20th of 20, by a ruling") && juventus.contains("1st of 20, title revoked"));

    let rules = "league,from,rule,value\nBig League,2024/25,split,after 10: 4 halved\n";
    let files = Files::new(&[("a.csv", &league(2024, 6, 5, dice())), ("b.csv", rules)]);
    assert_eq!(files.rows("trajectories --part table")[0]["basis"], "regular season");
}

#[test]
fn a_shared_name_means_the_club_of_its_time() {
    let club = |league: &str, year: u16, name: &str| {
        let text = format!("{HEADER}\n{league},{year}-09-01,{name},Visitors,1,0\n");
        let data = ingest::load(&[Source::bytes("a.csv", text.into_bytes())], Options::default()).unwrap();
        data.clubs[data.matches[0].clubs[0] as usize].name.clone()
    };
    let names = [
        ("D1", "Leipzig", 1993, "VfB Leipzig", "RB Leipzig"),
        ("SC1", "Airdrie", 2001, "Airdrieonians (1878)", "Airdrieonians"),
        ("B1", "Mouscron", 2008, "Excelsior Mouscron", "Royal Excel Mouscron"),
        ("B1", "Waregem", 1995, "KSV Waregem", "Zulte Waregem"),
        ("SP2", "Logrones", 1999, "CD Logroñés", "UD Logroñés"),
        ("SP2", "Lorca", 2006, "Lorca Deportiva", "Lorca FC"),
        ("EC", "Chester", 2008, "Chester City", "Chester"),
        ("SP2", "Extremadura", 2001, "CF Extremadura", "Extremadura UD"),
        ("P1", "Belenenses", 2019, "B-SAD", "Belenenses"),
    ];
    for (league, name, year, then, now) in names {
        assert_eq!([club(league, year, name), club(league, 2026, name)], [then, now]);
    }
    let mouscron = rows("page /club?club=mouscron-peruwelz --part seasons", &[]);
    assert_eq!([&mouscron[6]["season"], &mouscron[0]["season"]], ["2014/15", "2020/21"]);
}

#[test]
fn addresses_with_a_clubs_former_id_still_open() {
    let addresses = [
        (
            "/?club=chester&league=E3&pick=chester-2005-06",
            "/?club=chester-city&league=E3&pick=chester-city-2005-06",
        ),
        ("/?league=B1&pick=mouscron-2020-21", "/?league=B1&pick=royal-excel-mouscron-2020-21"),
        (
            "/compare?a=halifax&a_season=2006-07&b=halifax",
            "/compare?a=halifax-town&a_season=2006-07&b=fc-halifax-town",
        ),
        ("/trajectories?club=logrones&league=SP1", "/trajectories?club=cd-logrones&league=SP1"),
        ("/?league=P1&pick=belenenses-2017-18", "/?league=P1&pick=belenenses-2017-18"),
        ("/club?club=waregem", "/club?club=zulte-waregem"),
    ];
    for (old, current) in addresses {
        assert_eq!(pages::with_current_ids(&BUILT_IN, &Address::parse(old)).to_string(), current);
        run("page", &[old]);
    }
    assert_eq!(rows("nearest Belenenses 2019/20", &[]), rows("nearest B-SAD 2019/20", &[]));
}

#[test]
fn rulings_on_two_meetings_of_the_same_clubs_are_both_listed() {
    let matches = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nMine,2025-08-02,North,South,1,0\n\
                   Mine,2025-09-06,South,North,1,0\nMine,2025-10-04,North,South,2,0\n";
    let rules = "league,from,rule,club,value,opponent,meeting\n\
                 Mine,2025,awarded,North,0:3,South,1\nMine,2025,awarded,North,0:4,South,2\n";
    let files = Files::new(&[("a.csv", matches), ("rules.csv", rules)]);
    let listed = run("trajectories --league mine --part rulings --data", &[files.path()]);
    for ruling in ["North v South counts as 0–3", "The 2nd North v South counts as 0–4"] {
        assert!(listed.contains(ruling), "{listed}");
    }
}
