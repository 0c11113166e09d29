//! The two axes on one map, where one marker tells the whole style.

use analysis::{engine::row, playing_styles::features};
use model::{Atlas, Axis, Claim, Entry, Feature, Group, Page, Point, Pool, Style, Subject, words};

use super::named::{NamedStyles, look};
use crate::{
    atlas::{finish, singles},
    clubs::{mapped::MappedClubs, studies::with_club_pages},
    draw::xy,
    names::playing_styles::in_football_words,
};

pub fn build(styles: &NamedStyles, scope: String, page: &Page, data: &ingest::Dataset) -> (Atlas, usize) {
    let (offensive, defensive) = (styles.offensive.fit, styles.defensive.fit);
    let both = |a: &[f64], b: &[f64]| singles(&[a, b].concat());
    let features = || offensive.features.iter().chain(defensive.features);
    let wording: Vec<_> =
        features().map(|feature| in_football_words(feature.key).unwrap_or((feature.name, 1.0, ""))).collect();
    let in_units = |a: &[f64], b: &[f64]| {
        both(a, b).iter().zip(&wording).map(|(value, (_, times, _))| value * times).collect()
    };
    let mut teams: Vec<&str> = styles.seasons.iter().map(|row| row.team.as_str()).collect();
    teams.sort_unstable();
    let teams: Vec<&[&str]> = teams.chunk_by(|a, b| a == b).collect();
    let (mut pools, mut points): (Vec<Pool>, _) = (Vec::new(), Vec::new());
    for (n, season) in styles.seasons.iter().enumerate() {
        if pools
            .last()
            .is_none_or(|pool| (&pool.league_name, pool.season) != (&season.competition, Some(season.season)))
        {
            pools.push(Pool {
                league: ingest::slug(&season.competition),
                league_name: season.competition.clone(),
                season: Some(season.season),
                means: in_units(&offensive.scaler.offsets, &defensive.scaler.offsets),
                deviations: in_units(&offensive.scaler.spans, &defensive.scaler.spans),
            });
        }
        points.push(Point {
            id: styles.point_id(n),
            club: Some(teams.partition_point(|team| team[0] < season.team.as_str()) as u32),
            pool: pools.len() as u32 - 1,
            group: (3 * offensive.labels[n] + defensive.labels[n]) as u8,
            at: xy(offensive.first_component(n), defensive.first_component(n)),
            scores: both(row(&offensive.scores, n), row(&defensive.scores, n)),
            provisional: season.held_out,
            matches: Some(season.matches as u32),
            ..Point::default()
        });
    }
    let club = |seasons: &&[&str]| Entry {
        id: ingest::slug(seasons[0]),
        name: seasons[0].to_owned(),
        detail: words::count(seasons.len(), "season"),
        keys: ingest::search_keys(seasons[0], []),
        ..Entry::default()
    };
    let feature =
        |(n, (feature, &(name, _, suffix))): (usize, (&features::Feature, &(&str, f32, &str)))| Feature {
            is_main: false,
            name: name.to_owned(),
            counted: false,
            weight: 1.0,
            suffix: suffix.to_owned(),
            // The fewer passes a side allows, the harder it presses.
            ranks_lowest_first: feature.key == "ppda",
            family: u8::from(n >= offensive.features.len()),
        };
    let meaning = |group: usize| {
        format!(
            "Sides in this group {}, and {}.",
            styles.offensive.habits[group / 3].long,
            styles.defensive.habits[group % 3].long
        )
    };
    // Nine long names would bury the dots, so the chart names the colours, and the legend adds the shapes.
    let build_ups: Vec<Group> =
        (0..3).map(|n| Group { name: styles.offensive.names[n].clone(), style: look(n, 1) }).collect();
    let press = |n: usize| Group {
        name: styles.defensive.names[n].clone(),
        style: Style { shape: look(0, n).shape, ..Style::INK },
    };
    let legend = build_ups.iter().cloned().chain((0..3).map(press)).collect();
    let claims = |group: usize| {
        let pressing = styles.defensive.habits[group % 3]
            .traits
            .iter()
            .map(|&(n, above)| (offensive.features.len() + n, above));
        let traits = styles.offensive.habits[group / 3].traits.iter().copied().chain(pressing);
        traits.map(|(feature, above)| Claim::side_of_average(Subject::Feature(feature), above)).collect()
    };
    let clubs = with_club_pages(data, teams.iter().map(club).collect());
    finish(Atlas {
        labelled: build_ups,
        title: page.headline.clone(),
        source: page.source.clone(),
        noun: "season".to_owned(),
        yardstick: "the average side here".to_owned(),
        peers: "in their league that season".to_owned(),
        scope,
        hollow_name: "held out".to_owned(),
        hollow_reason: "so placed among the groups without shaping them".to_owned(),
        table: "team_seasons".to_owned(),
        x: Axis::around("Build-up", []).between("Possession", "Direct"),
        y: Axis::around("Pressing", []).between("Low block", "High press"),
        features: features().zip(&wording).enumerate().map(feature).collect(),
        meanings: (0..9).map(meaning).collect(),
        groups: (0..9).map(|n| styles.style(n / 3, n % 3)).collect(),
        claims: (0..9).map(claims).collect(),
        pools,
        legend,
        others: MappedClubs::of(data).missing_from(&clubs),
        clubs,
        points,
        ..Atlas::default()
    })
}
