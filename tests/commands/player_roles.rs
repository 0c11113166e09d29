//! Roles' names, likeness, search and shortlists.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Write,
};

use analysis::roles::{
    families::{FAMILIES, GOALKEEPING},
    likeness::Likeness,
    players::Recipe,
};
use model::{Address, Position};
use pages::{Arrival, Library, Request};
use serde_json::Value;

use crate::{assert_near, column, failure, json, number, rows, run, scratch, source, tables::season_totals};

/// Likeness is learnt on every second player. Each of the others then looks for himself among all of them.
#[test]
fn a_player_finds_the_other_half_of_his_season() {
    let data = ingest::built_in::players();
    let recipe = Recipe {
        by_team: false,
        fewest_games: 1,
        least_minutes: None,
        per_90: true,
        rates: false,
        balance: false,
        family_weights: std::array::from_fn::<_, { FAMILIES.len() }, _>(|family| {
            f64::from(family != GOALKEEPING)
        }),
        stat_weights: Vec::new(),
    };
    let mut played: BTreeMap<u32, (f32, usize)> = BTreeMap::new();
    for row in data.appearances.iter().filter(|row| row.position != Some(Position::Goalkeeper)) {
        let (minutes, full) = played.entry(row.player).or_default();
        (*minutes, *full) = (*minutes + row.minutes, *full + usize::from(!row.came_on && !row.went_off));
    }
    type Counts = fn(&(f32, usize)) -> bool;
    let populations: [(&str, Counts); 2] =
        [("11 full matches", |played| played.1 >= 11), ("900 minutes", |played| played.0 >= 900.0)];
    for (who, counts) in populations {
        let players: Vec<u32> = played.iter().filter(|(_, played)| counts(played)).map(|(&n, _)| n).collect();
        let halves = |players: BTreeSet<&u32>| {
            let is_chosen = |n: &usize| players.contains(&data.appearances[*n].player);
            recipe.halves(&data, &Vec::from_iter((0..data.appearances.len()).filter(is_chosen)))
        };
        let likeness = Likeness::from_halves(&halves(players.iter().step_by(2).collect())).unwrap();
        let ranks = likeness.own_ranks(&halves(players.iter().collect()));
        assert_eq!(ranks.len(), players.len());
        let unseen: Vec<usize> = ranks.into_iter().skip(1).step_by(2).collect();
        let [first, five] =
            [1, 5].map(|top| unseen.iter().filter(|&&rank| rank < top).count() as f64 / unseen.len() as f64);
        let _ = writeln!(
            std::io::stderr(),
            "{who}, {} players: first {first:.3}, in five {five:.3}",
            players.len()
        );
        assert!(first >= 0.55 && five >= 0.8, "{who}: {first} {five}");
    }
}

/// What each word of a name must show in the role's own table: any one of these stats, above or below its peers.
const MEANINGS: [(&str, &[&str], bool); 24] = [
    ("Ball-playing", &["passes"], true),
    ("playmakers", &["passes", "assists"], true),
    ("Playmakers", &["passes"], true),
    ("Stopper", &["clearances", "aerial"], true),
    ("No-frills", &["passes"], false),
    ("Front-foot", &["tackles", "interceptions", "recoveries"], true),
    ("Ball-winn", &["tackles", "interceptions", "recoveries"], true),
    ("Holding", &["tackles", "interceptions"], true),
    ("Box-to-box", &["tackles"], true),
    ("Attacking full", &["crosses", "key passes"], true),
    ("Defensive full", &["crosses", "key passes", "assists"], false),
    ("Attacking mid", &["shots", "touches in the box", "goals"], true),
    ("Wingers", &["crosses"], true),
    ("Wide", &["crosses"], true),
    ("Creative", &["key passes", "assists"], true),
    ("Physical", &["aerial"], true),
    ("Target men", &["aerial"], true),
    ("Goalscorers", &["goals"], true),
    ("Dribbling", &["dribbles"], true),
    ("shot-stoppers", &["saves"], true),
    ("Sheltered", &["saves"], false),
    ("Long-kicking", &["long passes"], true),
    ("Short-passing", &["long passes"], false),
    ("Commanding", &["claims", "catches"], true),
];

fn check_role(role: &Value, table: &[Value], members: &[&Value]) {
    let (name, sentence) = (role["group"].as_str().unwrap(), role["sentence"].as_str().unwrap());
    let figures = |row: &Value| {
        [&row["here"], row.get("peers").unwrap_or(&row["overall"])].map(|cell| cell.as_f64().unwrap())
    };
    let stat = |row: &Value| row["stat"].as_str().unwrap().to_lowercase();
    let goes = |row: &Value, is_high: bool| (figures(row)[0] > figures(row)[1]) == is_high;

    let evidence = sentence.rsplit_once(": ").map_or("", |(_, evidence)| evidence);
    let claims: Vec<&str> = evidence.split(')').filter(|claim| claim.contains('(')).collect();
    assert!(!claims.is_empty() || name.starts_with("All-round"), "{name}: {sentence}");
    for claim in claims {
        let (words, cited) =
            claim.trim_start_matches([',', ' ']).trim_start_matches("and ").split_once(" (").unwrap();
        let (direction, label) = words.split_once(' ').unwrap();
        let row = table
            .iter()
            .find(|row| stat(row) == label.to_lowercase())
            .unwrap_or_else(|| panic!("{name}: {label}"));
        assert!(goes(row, ["more", "higher"].contains(&direction)), "{name}: {claim}");
        cited
            .split(" against ")
            .zip(figures(row))
            .for_each(|(cited, figure)| assert_near(cited, figure, 0.051));
    }
    for (word, stats, is_high) in MEANINGS.into_iter().filter(|(word, ..)| name.contains(word)) {
        let shows = |row: &Value| stats.iter().any(|own| stat(row).contains(own)) && goes(row, is_high);
        assert!(table.iter().take(3).any(shows), "{name} does not show “{word}”");
    }
    for (link, is_high) in [(" high in ", true), (" low in ", false)] {
        let Some((_, label)) = name.split_once(link) else { continue };
        assert!(stat(&table[0]).starts_with(&label.to_lowercase()) && goes(&table[0], is_high), "{name}");
    }
    let share = |position: &str| {
        members.iter().filter(|row| row["position"] == position).count() as f64 / members.len() as f64
    };
    let lines = [
        ("back", "Defender"),
        ("midfielder", "Midfielder"),
        ("forward", "Forward"),
        ("Target", "Forward"),
        ("keeper", "Goalkeeper"),
    ];
    for (_, position) in
        lines.into_iter().filter(|(word, _)| name.split(" in ").next().unwrap().contains(word))
    {
        assert!(
            ["Defender", "Midfielder", "Forward", "Goalkeeper"]
                .iter()
                .all(|other| share(other) <= share(position)),
            "{name}"
        );
        assert!(role["positions"].as_str().unwrap().contains(&format!(
            "{:.0}% {}s",
            100.0 * share(position),
            position.to_lowercase()
        )));
    }
}

/// The roles' names, once each has been checked against its own table.
fn checked_names(settings: &[&str]) -> Vec<String> {
    let page = json("players", settings);
    let (roles, members) = (page["roles"].as_array().unwrap(), page["members"].as_array().unwrap());
    for role in roles {
        let own: Vec<&Value> = members
            .iter()
            .filter(|row| row["group"] == role["group"] && row["provisional"] != true)
            .collect();
        assert_eq!(role["players"], own.len(), "{settings:?}: {role}");
        check_role(role, page[format!("salient_{}", role["role"])].as_array().unwrap(), &own);
    }
    roles.iter().map(|role| role["group"].as_str().unwrap().to_owned()).collect()
}

const FAMILIAR: [&str; 5] =
    ["Ball-playing centre-backs", "Attacking full-backs", "Ball-winners", "Deep playmakers", "Target men"];

#[test]
fn every_built_in_roles_name_and_sentence_agree_with_its_table() {
    let names = checked_names(&[]);
    assert!(FAMILIAR.iter().all(|name| names.iter().any(|own| own == name)), "{names:?}");
    for league in ["Premier League", "La Liga", "Serie A", "Bundesliga", "Ligue 1"] {
        checked_names(&["--league", league]);
    }
    for position in ["goalkeeper", "defender", "midfielder", "forward", "any"] {
        checked_names(&["--position", position]);
    }
    for preset in ["outfield", "strikers", "midfielders"] {
        checked_names(&["--preset", preset]);
    }
    checked_names(&["--groups", "20"]);
}

#[test]
fn the_opta_roles_agree_with_their_tables() {
    let Some(opta) = source("players/MC2012Data.csv") else { return };
    let names = checked_names(&["--data", &opta]);
    assert!(FAMILIAR.iter().filter(|name| names.iter().any(|own| own == *name)).count() >= 4, "{names:?}");
    for position in ["goalkeeper", "defender", "midfielder", "forward"] {
        checked_names(&["--data", &opta, "--position", position]);
    }
}

#[test]
fn names_hold_under_other_headings_and_are_plain_without_any_that_are_known() {
    let fbref = [
        ("Goals", "Gls"),
        ("Shots On Target", "SoT"),
        ("Key Passes", "KP"),
        ("Successful Crosses", "Crs"),
        ("Successful Dribbles", "Take-Ons Succ"),
        ("Successful Passes", "Total Cmp"),
        ("Progressive Passes", "PrgP"),
        ("Aerial Duels Won", "AerWon"),
        ("Tackles Won", "TklW"),
        ("Interceptions", "Int"),
        ("Clearances", "Clr"),
    ];
    let text = season_totals(|stat| fbref.iter().any(|(own, _)| *own == stat));
    let names_under = |heading: &dyn Fn(usize) -> String| {
        let renamed = (0..fbref.len()).fold(text.replacen("\n1,", ",\n1,", 1), |text, n| {
            text.replacen(&format!(",{},", fbref[n].0), &format!(",{},", heading(n)), 1)
        });
        let (_file, path) = scratch(&renamed);
        checked_names(&["--data", &path])
    };
    let names = names_under(&|n| fbref[n].1.to_owned());
    assert!(FAMILIAR.iter().filter(|name| names.iter().any(|own| own == *name)).count() >= 4, "{names:?}");
    let names = names_under(&|n| format!("Thing {n}"));
    assert!(names.iter().all(|name| name.contains("Thing") || !name.contains(' ')), "{names:?}");
}

fn arrival(library: &Library, address: &Address) -> Result<Arrival, model::Problem> {
    pages::arrive(&Request { library, address, progress: &Default::default(), tables_only: false })
}

/// The id of the player that a search opens, or else of those that it offers.
fn found(library: &Library, typed: &str) -> Vec<String> {
    let pick = |address: &Address| address.get("pick").unwrap_or_default().to_owned();
    match arrival(library, &Address::parse("/players").add("q", typed)) {
        Ok(Arrival::Elsewhere(address)) => vec![pick(&address)],
        Ok(Arrival::Here(_)) => panic!("{typed} led nowhere"),
        Err(problem) => problem.suggestions.iter().map(|link| pick(&Address::parse(&link.href))).collect(),
    }
}

#[test]
fn everyone_with_900_minutes_is_found_and_has_a_profile_and_a_shortlist() {
    let library = Library::load(&[], ingest::Options { built_in: true, as_tables: false }).unwrap();
    let data = ingest::built_in::players();
    let mut minutes = vec![0.0; data.players.len()];
    data.appearances.iter().for_each(|row| minutes[row.player as usize] += row.minutes);
    let regulars: Vec<_> =
        data.players.iter().zip(minutes).filter(|&(_, minutes)| minutes >= 900.0).collect();
    assert_eq!(regulars.len(), 1635);
    let check = |(player, _): &(&model::Player, f32)| {
        let id = ingest::slug(&format!("{} {}", player.name, player.id));
        assert!(found(&library, &player.name).contains(&id), "{player:?}");
        let Ok(Arrival::Here(page)) = arrival(&library, &Address::parse("/players").add("like", &id)) else {
            panic!("{id}")
        };
        let rows = |id: &str| page.tables().find(|table| table.id == id).unwrap().row_count();
        assert!(rows("shortlist") == 10 && rows("profile") > 10 && page.figures().count() == 2, "{id}");
    };
    let (first, second) = regulars.split_at(regulars.len() / 2);
    std::thread::scope(|scope| {
        scope.spawn(|| first.iter().for_each(check));
        second.iter().for_each(check);
    });

    for (typed, id) in [
        ("Cesc Fabregas", "fabregas-"),
        ("Dele Alli", "d-alli-"),
        ("Bale", "gareth-bale-"),
        ("andres iniesta", "iniesta-"),
        ("Rashford", "marcus-rashford-"),
        ("De Gea", "david-de-gea-"),
        ("Phil Foden", "phil"),
    ] {
        assert!(
            matches!(&found(&library, typed)[..], [only] if only.starts_with(id)),
            "{typed}: {:?}",
            found(&library, typed)
        );
    }
}

#[test]
fn everyone_who_played_is_listed_and_the_threshold_scales_with_the_season() {
    let page = json("players", &[]);
    let members = page["members"].as_array().unwrap();
    assert_eq!(
        (&page["min_minutes"], members.iter().filter(|row| row["provisional"] == false).count()),
        (&900.into(), 1514)
    );
    assert!(
        members.iter().all(|row| (row["minutes"].as_f64().unwrap() < 900.0) == (row["provisional"] == true))
    );
    let salah = members.iter().find(|row| row["name"] == "Mohamed Salah").unwrap();
    assert_near(&salah["figure_goals"], 32.0 * 90.0 / salah["minutes"].as_f64().unwrap(), 1e-5);
    let reach = |provisional: bool| {
        let own = members.iter().filter(|row| row["provisional"] == provisional);
        own.map(|row| row["x"].as_f64().unwrap().hypot(row["y"].as_f64().unwrap())).fold(0.0, f64::max)
    };
    assert!(reach(true) < 1.2 * reach(false), "a cameo must not stretch the map");

    let row = |n: usize| {
        format!(
            "2025-08-{:02},P{},A,{},{},{}\n",
            1 + n / 20 * 7,
            n % 20,
            if n % 20 < 16 { 90 } else { 10 },
            n % 7,
            n % 5
        )
    };
    let (_file, early) = scratch(
        &(0..80)
            .map(row)
            .fold("Date,Player,Team,Minutes,Passes,Tackles\n".to_owned(), |text, row| text + &row),
    );
    assert_eq!(json("players --data", &[&early])["min_minutes"], 120);
    assert_eq!(rows("players --like P19 --data", &[&early]).len(), 10);
    assert!(failure("players --like P --data", &[&early]).contains("more than one"));
}

#[test]
fn goalkeepers_are_grouped_on_goalkeeping() {
    let keepers = rows("players --position goalkeeper", &[]);
    let figures: Vec<&str> = keepers[0].keys().filter_map(|key| key.strip_prefix("figure_")).collect();
    let expected = "gk_claims_and_punches goal_kicks goals_conceded reflex_saves saves successful_long_passes successful_passes";
    assert_eq!(figures.join(" "), expected);
    assert_eq!(column(&rows("players --like Neuer --count 3", &[]), "position"), ["Goalkeeper"; 3]);
}

#[test]
fn a_shortlists_filters_choose_who_is_listed_and_change_no_distance() {
    let all = rows("players --like Kanté --count 100", &[]);
    assert!(all.windows(2).all(|pair| number(&pair[0], "distance") <= number(&pair[1], "distance")));
    let spanish = rows(
        "players --like Kanté --count 3 --min-minutes 2000 --position midfielder --league",
        &["La Liga"],
    );
    let is_wanted = |row: &&crate::Row| {
        row["league"] == "La Liga" && row["position"] == "Midfielder" && number(row, "minutes") >= 2000.0
    };
    assert!(spanish.iter().eq(all.iter().filter(is_wanted).take(3)));
    let has_team_mates = |flags: &str| {
        column(&rows(&format!("players --like Iniesta --count 100{flags}"), &[]), "team")
            .contains(&"Barcelona")
    };
    assert!(has_team_mates("") && !has_team_mates(" --other-clubs"));
    for row in &all {
        let Some(shared) = row["reason"].strip_prefix("Both high in ") else { continue };
        for stat in shared.split([';', '.']).next().unwrap().split(" and ") {
            assert!(number(row, &format!("percentile_{}", stat.replace(' ', "_"))) >= 60.0, "{row:?}");
        }
    }
    // A forward beside a midfielder is on the midfielder's scale, so a longer bar always means more.
    let mixed = rows("players --like Alli --count 60", &[]);
    assert!(["Forward", "Midfielder"].iter().all(|position| column(&mixed, "position").contains(position)));
    for (a, b) in mixed.iter().flat_map(|a| mixed.iter().map(move |b| (a, b))) {
        assert!(
            number(a, "figure_goals") <= number(b, "figure_goals")
                || number(a, "percentile_goals") >= number(b, "percentile_goals")
        );
    }
    assert!(run("players --like Nketiah --format svg", &[]).contains("these figures are rough"));
    assert!(run("players --like Kanté --format svg", &[]).contains("most like N&apos;Golo Kanté"));
    assert!(failure("players --like Kanté --max-age 23", &[]).contains("no ages"));
    assert!(failure("players --max-age 23", &[]).contains("Name a player"));
    assert!(failure("players --like Balenz", &[]).contains("Did you mean Balenziaga"));
}

#[test]
fn a_tables_shortlist_takes_ages_and_a_cameo_is_placed_but_not_offered() {
    let row = |n: usize| {
        let minutes = if n == 0 { 90 } else { 1800 };
        format!(
            "Player {n},DF,Club {},{},{minutes},{},{}\n",
            n % 4,
            18 + n % 15,
            minutes * (10 + n) / 900,
            minutes * (200 + 9 * n) / 900
        )
    };
    let (_file, path) = scratch(
        &(0..40).map(row).fold("Player,Pos,Squad,Age,Min,Tkl,Cmp\n".to_owned(), |text, row| text + &row),
    );
    let like = |name: &str, flags: &[&str]| {
        rows("players --count 2 --like", &[&[name, "--data", &path], flags].concat())
    };
    assert_eq!(column(&like("Player 39", &[]), "name"), ["Player 38", "Player 37"]);
    assert_eq!(column(&like("Player 39", &["--max-age", "20"]), "name"), ["Player 32", "Player 31"]);
    assert_eq!(like("Player 39", &["--filter", "Age<=20"]), like("Player 39", &["--max-age", "20"]));
    assert_eq!(like("Player 0", &[]).len(), 2);
    let text = std::fs::read_to_string(&path).unwrap();
    let (_second, german) = scratch(&text.replace("Player ", "Spieler ").replace("Tkl", "Zweikämpfe"));
    for name in ["Player 39", "Spieler 39"] {
        let listed = like(name, &["--data", &german, "--column-as", "Zweikämpfe=Tackles"]);
        assert!(
            listed[0]["name"] == name.replace("39", "38") && listed[0].contains_key("figure_tackles_per_90"),
            "{listed:?}"
        );
    }
    assert!(
        !column(&rows("players --count 99 --like", &["Player 1", "--data", &path]), "name")
            .contains(&"Player 0")
    );
    assert_eq!(rows("players --part everyone --data", &[&path])[39]["provisional"], "true");
}
