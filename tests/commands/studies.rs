use crate::*;

fn by<'a>(rows: &'a [Row], key: &str, value: &str) -> &'a Row {
    rows.iter().find(|row| row[key] == value).unwrap_or_else(|| panic!("no {value}"))
}

#[test]
fn england_has_the_four_known_kinds_of_career() {
    assert_near(&json("trajectories --league E0", &[])["spread"], 89.351, 1e-3);
    let clubs = rows("trajectories --league E0", &[]);
    let members = |group: &str| {
        clubs
            .iter()
            .filter(|row| row["group"] == group)
            .map(|row| &row["club"][..3])
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(members("Permanent fixtures"), "Ars Ast Che Eve Liv Man Man New Tot");
    assert_eq!(members("Yo-yo regulars"), "Bur Cry Ful Ips Lee Lei Mid Nor Not She Sou Sun Wat Wes Wes Wol");
    assert_eq!(members("Modern entrants"), "Bla Bou Bre Bri Car Hud Hul Rea Sto Swa Wig");
    assert_eq!(members("Tourists"), "Bar Bir Bla Bol Bra Cha Cov Der Lut Not Old Por Que She Swi Wim");
    let arsenal: Vec<&str> = by(&clubs, "club", "Arsenal").values().take(10).map(String::as_str).collect();
    assert_eq!(arsenal.join(" "), "4 10 4 12 5 3 1 2 2 2");
}

#[test]
fn playing_styles_agree_with_the_reference() {
    let (Some(workbooks), Some(expected)) = (source("wyscout"), source("../expected/playing-styles.json"))
    else {
        return;
    };
    let expected: serde_json::Value = serde_json::from_slice(&std::fs::read(expected).unwrap()).unwrap();
    let found = json("styles --data", &[&workbooks]);
    assert_eq!((found["training"].as_u64(), found["held_out"].as_u64()), (Some(80), Some(20)));
    let seasons = found["team_seasons"].as_array().unwrap();
    let names = [
        ["Possession-Oriented", "Pragmatic Style", "Direct Vertical Play"],
        ["Low Block", "Mid Press", "High Press"],
    ];
    for (axis, names) in ["offensive", "defensive"].into_iter().zip(names) {
        let (known, own) = (&expected[axis], |part: &str| &found[format!("{axis}_{part}")]);
        assert_near(&own("tests")[0]["kmo"], &known["kmo"], 1e-4);
        assert_near(&own("tests")[0]["bartlett_chi2"], &known["bartlett_chi2"], 0.05);
        for n in 0..known["vif"].as_array().unwrap().len() {
            assert_near(&own("features")[n]["vif"], &known["vif"][n], 0.01);
            assert_near(&own("components")[n]["explained"], &known["explained"][n], 1e-4);
        }
        for (own, known) in
            own("by_groups").as_array().unwrap().iter().zip(known["validation"].as_array().unwrap())
        {
            assert!(own["spread"].as_f64().unwrap() < known["inertia"].as_f64().unwrap() + 1e-3);
            assert_near(&own["agreement"], &known["bootstrap_ari"], 0.06);
        }
        assert_near(&own("by_groups")[1]["silhouette"], &known["validation"][1]["silhouette"], 1e-4);
        for row in seasons {
            let known = &known["team_seasons"]
                [format!("{} {}", row["team"].as_str().unwrap(), row["season"].as_str().unwrap())];
            assert_near(&row[format!("{axis}_pc1")], &known["pc1"], 1e-3);
            assert_eq!(row[axis], names[known["group"].as_u64().unwrap() as usize]);
        }
    }
    let count = |team: &str, key: &str, style: &str| {
        seasons.iter().filter(|row| row["team"] == team && row[key] == style).count()
    };
    let city = [("offensive", "Possession-Oriented"), ("defensive", "High Press")]
        .map(|(key, style)| count("Manchester City", key, style));
    assert_eq!((city, count("Burnley", "offensive", "Direct Vertical Play")), ([5, 5], 4));
}

#[test]
fn built_in_styles_tell_possession_from_direct_play() {
    let teams = rows("styles --resamples 0", &[]);
    let style = |team| by(&teams, "team", team)["offensive"].as_str();
    assert_eq!(["Manchester City", "Napoli"].map(style), ["Possession-Oriented"; 2]);
    assert_eq!(["Burnley", "Getafe"].map(style), ["Direct Vertical Play"; 2]);
}

#[test]
fn the_opta_presets_give_the_known_players_and_groups() {
    let Some(opta) = source("players/MC2012Data.csv") else { return };
    // Its names keep their accents once it is saved as UTF-8.
    let (_file, opta) = scratch(&encoding_rs::MACINTOSH.decode(&std::fs::read(opta).unwrap()).0);
    let [outfield, strikers, midfielders, teams] = ["outfield", "strikers", "midfielders", "teams"]
        .map(|preset| rows("players --preset", &[preset, "--data", &opta]));
    assert_eq!([outfield.len(), strikers.len(), midfielders.len()], [219, 35, 25]);
    let group = |rows: &[Row], name: &str| by(rows, "name", name)["group"].clone();
    assert_eq!(
        ["Andy Carroll", "Grant Holt"].map(|name| group(&outfield, name)),
        ["Peter Crouch"; 2].map(|name| group(&outfield, name))
    );
    assert_eq!(by(&strikers, "name", "Luis Suárez")["team"], "Liverpool");
    assert_eq!(
        midfielders.iter().filter(|row| row["group"] == group(&midfielders, "Sergio Agüero")).count(),
        1
    );
    for team in
        ["Chelsea", "Liverpool", "Manchester City", "Manchester United", "Tottenham Hotspur", "Swansea City"]
    {
        assert_eq!(group(&teams, team), group(&teams, "Arsenal"));
    }
    assert_ne!(group(&teams, "Newcastle United"), group(&teams, "Arsenal"));
}

#[test]
fn built_in_players_have_their_goals() {
    let data = ingest::built_in::players();
    let goals = data.stats.iter().position(|stat| stat == "Goals").unwrap();
    let total = |name: &str| -> f32 {
        (0..data.appearances.len())
            .filter(|&n| data.players[data.appearances[n].player as usize].name == name)
            .map(|n| data.row(n)[goals])
            .sum()
    };
    assert_eq!(["Mohamed Salah", "Harry Kane", "Lionel Messi"].map(total), [32.0, 29.0, 34.0]);
}

#[test]
fn any_table_is_grouped_and_its_oddities_are_explained() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        "id;Name;x;y;same\n1;a;0,1;1;7\n2;b;0,2;;7\n3;c;0,3;2;7\n4;d;9,5;9;7\n5;e;9,7;oops;7\n6;f;9,9;8;7\n",
    )
    .unwrap();
    let output = attempt("cluster --groups 2 --format csv", &[file.path().to_str().unwrap()]);
    let found = parse(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(
        found.iter().map(|row| row["group"] == found[0]["group"]).collect::<Vec<_>>(),
        [true, true, true, false, false, false]
    );
    for note in ["ids, not measures: “id”", "same in every row: “same”", "“oops” on line 6", "never zero"]
    {
        assert!(String::from_utf8_lossy(&output.stderr).contains(note), "{note}");
    }
}

#[test]
fn cups_friendlies_and_summary_rows_do_not_change_the_styles() {
    let lines = || include_str!("../../data/team-matches.csv").lines();
    let league: Vec<&str> =
        lines().take(1).chain(lines().filter(|line| line.contains(",Premier League,"))).collect();
    let elsewhere = |competition: &str, year: &str| {
        league[1..9].join("\n").replace("Premier League", competition).replace("2017-", year)
    };
    let cluttered = [
        league[0],
        "Arsenal",
        "Opponents",
        &league[1..].join("\n"),
        &elsewhere("FA Cup", "2016-"),
        &elsewhere("Friendlies", "2015-"),
    ];
    let [clean, cluttered] = [league.join("\n"), cluttered.join("\n")].map(|text| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        attempt("styles --resamples 0 --format csv --data", &[file.path().to_str().unwrap()])
    });
    assert_eq!(parse(&String::from_utf8_lossy(&clean.stdout)).len(), 20);
    assert_eq!(cluttered.stdout, clean.stdout);
    assert!(String::from_utf8_lossy(&cluttered.stderr).contains("FA Cup (8 rows)"));
}
