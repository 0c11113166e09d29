//! What is said, drawn and downloaded for what is chosen on a map, and where a choice travels.

use model::{Address, Block, Colour, Input, Problem};
use pages::{
    Arrival, Request,
    output::{self, Format},
};

use crate::{LIBRARY, answer, file, scenes::figure};

#[test]
fn a_title_is_true_of_what_is_shown() {
    for (view, title) in [
        ("league=E0", "Liverpool lead the way with 23 dominant seasons"),
        ("league=E0&from=2015&to=2015", "Manchester City were the most dominant side in 2015/16"),
        (
            "league=E0&from=2015&to=2019",
            "Manchester City 2018/19 was the most dominant season from 2015/16 to 2019/20",
        ),
        ("league=E0&club=liverpool", "Liverpool were in the “Dominant” group in 23 of 26 seasons"),
        (
            "league=E0&club=liverpool&from=2020&to=2022",
            "Liverpool were in the “Dominant” group in all 3 seasons from 2020/21 to 2022/23",
        ),
        (
            "league=E0&club=leeds-united&from=2010&to=2010",
            "Leeds United have no season on this map in 2010/11",
        ),
        (
            "league=E0&club=arsenal&club=chelsea&from=2024",
            "How Arsenal and Chelsea compare from 2024/25 to 2025/26",
        ),
        ("league=SC0", "Celtic and Rangers account for 46 of the 50 dominant full seasons"),
        ("league=SC0&zoom=4_0.2_0.8", "A close-up of the map"),
        ("league=E0&x=fouls&to=2000", "Physical play against fouls per game in 2000/01"),
        (
            "league=all&near=D1&near_from=2010&near_to=2015&pick=celtic-2016-17",
            "The five Bundesliga seasons from 2010/11 to 2015/16 most like Celtic 2016/17",
        ),
        (
            "league=SC0&pick=celtic-2016-17&other_clubs=on",
            "The five seasons at other clubs most like Celtic 2016/17",
        ),
        ("league=SC0&pick=celtic-2016-17&near_to=1990", "No season like Celtic 2016/17 passes the filters"),
    ] {
        assert_eq!(figure(&format!("/?{view}"), "map").title, title);
    }
    assert_eq!(figure("/?league=E0&from=2015&to=2015", "map").kicker, "Premier League, 2015/16");
}

#[test]
fn lit_clubs_wear_their_own_colours() {
    let light = |clubs: &str| {
        let legend = figure(&format!("/?league=E0&{clubs}"), "map").legend;
        legend
            .iter()
            .filter_map(
                |group| if let Colour::Club { light, .. } = group.style.colour { Some(light) } else { None },
            )
            .collect::<Vec<_>>()
    };
    assert_eq!(light("club=manchester-united&club=chelsea"), [0xda291c, 0x034694]);
    // The second club in red changes to black.
    assert_eq!(light("club=arsenal&club=manchester-united"), [0xef0107, charts::theme::LIGHT.text]);
}

fn download(address: &str, part: &str) -> (String, Vec<Vec<String>>) {
    answer(address, true, |request, page| {
        let rows = file(request, page, part, Format::Csv)
            .lines()
            .map(|line| line.split(',').map(String::from).collect())
            .collect();
        (output::write(request, page, Some(part), Format::Csv).unwrap().title, rows)
    })
}

#[test]
fn the_views_csv_holds_the_lit_seasons_or_the_pick_and_its_nearest() {
    let (title, rows) = download("/?league=E0&club=arsenal&club=chelsea&from=2024", "view");
    assert_eq!(title, "Premier League How Arsenal and Chelsea compare from 2024/25 to 2025/26");
    let names = |rows: &[Vec<String>]| {
        rows[1..].iter().map(|row| format!("{} {}", row[2], row[1])).collect::<Vec<_>>()
    };
    assert_eq!(names(&rows), ["Arsenal 2024/25", "Arsenal 2025/26", "Chelsea 2024/25", "Chelsea 2025/26"]);

    let picked = "/?league=SC0&club=celtic&pick=hearts-2025-26";
    let (rows, nearest) = (download(picked, "view").1, download(picked, "nearest").1);
    assert_eq!(names(&rows), [vec!["Hearts 2025/26".to_owned()], names(&nearest)].concat());
    assert_eq!(rows[6].last(), nearest[5].last());
    assert_eq!(download("/styles?resamples=0&pick=napoli-2017-18", "view").1[1][0], "Napoli");
    assert_eq!(download("/cluster?pick=player-7", "view").1[1][0], "Player 7");
}

#[test]
fn a_profiles_ranks_are_those_of_the_leagues_own_rows() {
    let season = download("/?league=E0&from=2015&to=2015", "view").1;
    let profile = download("/?league=E0&pick=leicester-city-2015-16&over=none", "profile").1;
    for (key, name, fewest_first) in
        [("shots", "Shots", false), ("shots_faced", "Shots faced", true), ("fouls", "Fouls", false)]
    {
        // Counted from the end, because a group's name can hold a comma.
        let from_end = season[0].iter().rev().position(|heading| heading == key).unwrap();
        let value = |row: &Vec<String>| row[row.len() - 1 - from_end].parse::<f64>().unwrap();
        let own = value(season.iter().find(|row| row[2] == "Leicester City").unwrap());
        let ahead = season[1..]
            .iter()
            .filter(|row| if fewest_first { value(row) < own } else { value(row) > own })
            .count();
        let row = profile.iter().find(|row| row[1] == name).unwrap();
        assert!((row[2].parse::<f64>().unwrap() - own).abs() < 1e-4, "{row:?}");
        assert_eq!(row[4..], [(ahead + 1).to_string(), "20".to_owned()], "{name}");
    }
}

#[test]
fn the_side_laid_over_a_profile_outlasts_a_filter_and_says_which_league_ranks_it() {
    let profile = figure("/?league=all&pick=celtic-2025-26&over=arsenal-2003-04&near=D1", "profile");
    assert_eq!(profile.title, "How Celtic 2025/26 and Arsenal 2003/04 ranked");
    assert!(
        profile.note.ends_with("out of 12 (Scottish Premiership) and 20 (Premier League)."),
        "{}",
        profile.note
    );
}

fn with_request<T>(address: &str, read: impl FnOnce(&Request) -> T) -> T {
    read(&Request {
        library: &LIBRARY,
        address: &Address::parse(address),
        progress: &Default::default(),
        tables_only: false,
    })
}

/// Where a browser ends up.
fn landing(address: &str) -> Result<String, Problem> {
    match with_request(address, pages::arrive)? {
        Arrival::Here(_) => Ok(Address::parse(address).to_string()),
        Arrival::Elsewhere(next) => landing(&next.to_string()),
    }
}

#[test]
fn what_applies_travels_and_the_rest_is_set_aside() {
    for (asked, landed) in [
        ("/?league=SC1&club=hibernian", "/?club=hibernian&league=SC1"),
        ("/?league=SC1&pick=hibernian-2017-18", "/?club=hibernian&league=SC1"),
        ("/?league=E0&club=hibernian&club=arsenal&near=D1", "/?club=hibernian&club=arsenal&league=E0"),
        ("/?league=G1&from=2001&to=2001", "/?league=G1"),
        ("/?club=arsenal", "/?club=arsenal&league=E0"),
        ("/records?club=arsenal", "/records?club=arsenal&league=E0"),
        ("/trajectories?league=E0&club=hibernian", "/trajectories?league=E0"),
        ("/?league=SC0&q=Leicester+2015/16", "/?club=leicester-city&league=E0&pick=leicester-city-2015-16"),
        ("/?league=E0&q=leicester+2013", "/?club=leicester-city&league=E1&pick=leicester-city-2013-14"),
        ("/?league=SC0&q=Celtic+FC&club=hearts", "/?club=hearts&club=celtic&league=SC0"),
        (
            "/styles?resamples=0&club=tottenham-hotspur&club=hibernian",
            "/styles?club=hibernian&club=tottenham&resamples=0",
        ),
    ] {
        assert_eq!(landing(asked).as_deref(), Ok(landed), "{asked}");
    }
    assert!(figure("/?league=E0&club=hibernian", "map").note.contains("Not on this map: Hibernian."));
    assert_eq!(landing("/?league=SC0&club=harts").unwrap_err().suggestions[0].text, "Hearts");
}

#[test]
fn a_refused_setting_is_shown_in_its_form_with_the_other_choices() {
    for (address, says, field, value) in [
        (
            "/players?preset=strikers&groups=4&weights=pasing%3D2",
            "no stat or family “pasing”",
            "weights",
            "pasing=2",
        ),
        ("/players?preset=strikers&groups=4&weights=passing", "is not a weight", "groups", "4"),
        ("/players?preset=strikers&ticked=on", "Tick at least one family", "family", "0 ticked"),
        ("/cluster?ticked=on&groups=3", "Tick at least one column", "column", "0 ticked"),
        ("/cluster?ticked=on&column=Goals&groups=20", "20 groups need at least", "column", "1 ticked"),
        ("/records?league=E0&groups=99", "from 2 to 7", "league", "E0"),
        ("/compare?a=akratitos&b=hearts", "no season with enough", "b", "Hearts"),
        ("/?league=SC0&q=hearts+2014/15", "Hearts have no 2014/15 season", "q", "hearts 2014/15"),
        ("/?league=E0&q=zzzz", "Nothing here is called", "q", "zzzz"),
    ] {
        let (page, _) = with_request(address, |request| {
            let Err(problem) = pages::arrive(request) else { panic!("{address} is answered") };
            pages::beside_its_form(request, &problem).unwrap_or_else(|| panic!("{address} has no form"))
        });
        assert!(
            matches!(&page.top[0], Block::Refusal(text) if text.contains(says)),
            "{address}: {:?}",
            page.top[0]
        );
        let fields = page.top.iter().flat_map(|block| match block {
            Block::Form(form) => form.fields.clone(),
            Block::Search(search) => vec![search.field.clone()],
            _ => Vec::new(),
        });
        let shown = fields.filter(|own| own.name == field).map(|own| match own.input {
            Input::Checks(boxes) => format!("{} ticked", boxes.iter().filter(|own| own.1).count()),
            _ => own.value,
        });
        assert_eq!(shown.collect::<Vec<_>>(), [value], "{address}");
    }
}

#[test]
fn records_can_be_longer_and_can_leave_clubs_out() {
    let address = "/records?league=SC0&count=25&without=celtic&without=Rangers";
    let (title, rows) = download(address, "most_dominant");
    assert_eq!(
        (title.as_str(), rows.len()),
        ("Scottish Premiership Most dominant outside Celtic and Rangers", 26)
    );
    assert!(rows.iter().all(|row| !row[1].contains("Celtic") && !row[1].contains("Rangers")));
    // Hearts and Aberdeen have more of the list than Hibernian, who head it.
    assert!(
        answer(address, false, |_, page| page.headline.clone())
            .starts_with("Hibernian 2006/07 is the most dominant")
    );
    let seasons = download("/?league=SC0", "view").1;
    let others = seasons
        .iter()
        .filter(|row| row.contains(&"false".to_owned()) && !["Celtic", "Rangers"].contains(&&*row[2]));
    assert_eq!(rows[1].last(), Some(&others.count().to_string()));
}

#[test]
fn a_png_draws_every_letter_or_says_which_it_cannot() {
    let png = |title: &str| {
        let chart = model::Figure { title: title.to_owned(), ..figure("/club?club=hearts", "dominance") };
        charts::export::png(&charts::export::svg(&chart, ""))
    };
    assert!(png("Beşiktaş, Ολυμπιακός, Зенит").is_ok());
    // No font has a letter that Unicode has not assigned.
    assert!(png("Club \u{50000}").unwrap_err().contains('\u{50000}'));
}
