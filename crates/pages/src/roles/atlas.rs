//! Named groups as a map.

use analysis::{
    engine::{Matrix, rows},
    roles::{likeness::Likeness, skills::Theme},
};
use model::{
    Atlas, Claim, Entry, Feature, OfPlayers, Page, PlayerOfPoint, Point, Pool, Position, Subject,
    settings::{Preset, Value},
    words,
};

use super::named::Named;
use crate::{
    atlas::{finish, singles},
    clubs::{mapped::MappedClubs, studies::with_club_pages},
    names::football::mix_of_positions,
};

/// What a map of players has besides its groups.
pub struct Players<'a> {
    pub likeness: &'a Likeness,
    /// Each row's figures for the stats that `likeness` was learnt from.
    pub figures: Matrix,
    pub luck: String,
    /// What it takes to shape the groups: "900 minutes". Empty if any playing time will do.
    pub threshold: String,
}

/// What the search box knows of a player. `preset` says whose map has him, in case this one does not.
pub fn player_entry(
    id: String,
    [name, full_name]: [&str; 2],
    detail: String,
    position: Option<Position>,
) -> Entry {
    let surname = name.rsplit(' ').next().unwrap_or_default();
    let preset = if position == Some(Position::Goalkeeper) { Preset::Goalkeepers } else { Preset::Everyone };
    let keys = ingest::search_keys(name, [surname, full_name].into_iter().filter(|key| !key.is_empty()));
    Entry { id, name: name.to_owned(), detail, keys, preset: preset.write(), ..Entry::default() }
}

fn dots(named: &Named) -> Vec<Point> {
    let (roles, stats) = (&named.roles, 0..named.roles.stats.len());
    let dot = |(n, point): (usize, &Point)| {
        let score = |stat: usize| {
            Some(roles.standard.score(stat, roles.stats[stat].values[n]) as f32)
                .filter(|score| !score.is_nan())
        };
        Point {
            group: roles.labels[n] as u8,
            at: named.place(n),
            scores: stats.clone().map(|stat| score(stat).unwrap_or(0.0)).collect(),
            blanks: stats.clone().filter(|&stat| score(stat).is_none()).map(|stat| stat as u16).collect(),
            provisional: n >= roles.sample.shaping,
            ..point.clone()
        }
    };
    named.rows.points.iter().enumerate().map(dot).collect()
}

/// An entry for each dot, and for everyone else in `roster`.
fn entries(points: &[Point], mut roster: Vec<Entry>) -> Vec<Entry> {
    let mut unlisted: std::collections::HashMap<&str, &Point> =
        points.iter().map(|point| (&*point.id, point)).collect();
    for entry in &mut roster {
        if let Some(point) = unlisted.remove(&*entry.id) {
            (entry.name, entry.detail, entry.preset) =
                (point.name.clone(), point.note.clone(), String::new());
        }
    }
    let entry = |point: &Point| Entry {
        id: point.id.clone(),
        name: point.name.clone(),
        detail: point.note.clone(),
        keys: ingest::search_keys(&point.name, []),
        ..Entry::default()
    };
    let mut entries: Vec<Entry> =
        points.iter().filter(|point| unlisted.contains_key(&*point.id)).map(entry).collect();
    entries.extend(roster);
    entries
}

fn add_players(atlas: &mut Atlas, named: &Named, Players { likeness, figures, luck, threshold }: Players) {
    let places = likeness.place(figures);
    for ((point, place), &matches) in
        atlas.points.iter_mut().zip(rows(&places)).zip(&named.roles.sample.matches)
    {
        let player = point.player.get_or_insert_default();
        player.place =
            place.iter().map(|&value| (value as f32 * PlayerOfPoint::STEPS).round() as i16).collect();
        player.noise = likeness.noise(matches) as f32;
    }
    for (player, rival) in
        atlas.points.iter_mut().flat_map(|point| &mut point.player).zip(named.roles.rivals())
    {
        player.rival = rival.map(|group| group as u8);
    }
    let groups = || 0..named.groups.len();
    atlas.players = Some(OfPlayers {
        compared: likeness.compared,
        luck,
        sentences: groups().map(|group| named.sentence(group)).collect(),
        mixes: groups().map(|group| mix_of_positions(&named.roles, group)).collect(),
        typical: groups()
            .map(|group| named.typical(group).into_iter().map(|row| row as u32).collect())
            .collect(),
    });
    let place = match &named.rows.leagues[..] {
        [only] if atlas.scope.contains(only) && atlas.scope != *only => format!("in {only}"),
        [_] => "here".to_owned(),
        several => format!("in {}", words::count(several.len(), "league")),
    };
    atlas.peers = if threshold.is_empty() { place } else { format!("{place} with {threshold}") };
    atlas.hollow_name = format!("under {threshold}");
    atlas.hollow_reason =
        "so placed roughly, without shaping the groups, and drawn only when chosen".to_owned();
}

/// `roster` has every player in the data, the best known first.
pub fn atlas(
    named: &Named,
    page: &Page,
    data: &ingest::Dataset,
    players: Option<Players>,
    roster: Vec<Entry>,
) -> (Atlas, usize) {
    let Named { roles, rows, groups, .. } = named;
    let pool = |league: &String| Pool {
        league: ingest::slug(league),
        league_name: league.clone(),
        season: None,
        means: singles(&roles.standard.offsets),
        deviations: singles(&roles.standard.spans),
    };
    let feature = |n: usize| {
        let theme =
            named.skills.of_stat(n).map(|meaning| meaning.skill.theme()).filter(|_| players.is_some());
        Feature {
            name: named.labels[n].clone(),
            counted: named.is_counted(n),
            weight: roles.says[n] as f32,
            family: theme.unwrap_or(Theme::Defending) as u8,
            is_main: theme.is_some(),
            ..Feature::default()
        }
    };
    // A football name is against a group's peers, and its sentence says so.
    let claims = |group: usize| {
        let own = named.namings[group].claims.iter().filter(|_| !rows.are_players);
        own.map(|&(stat, is_high)| Claim::side_of_average(Subject::Feature(stat), is_high)).collect()
    };
    let (noun, clubs, points) = (rows.noun, with_club_pages(data, rows.clubs.clone()), dots(named));
    let same_league = if rows.leagues.len() > 1 { " from the same league" } else { "" };
    let mut atlas = Atlas {
        scope: page.kicker.clone(),
        peers: format!("among the {} here{same_league}", words::plural(noun)),
        title: page.headline.clone(),
        source: page.source.clone(),
        noun: noun.to_owned(),
        yardstick: format!("the average {noun} here"),
        unit: rows.unit.to_owned(),
        table: "members".to_owned(),
        x: named.axes.x.clone(),
        y: named.axes.y.clone(),
        features: (0..roles.stats.len()).map(feature).collect(),
        groups: groups.clone(),
        legend: named.reading_order().into_iter().map(|group| groups[group].clone()).collect(),
        labelled: groups.clone(),
        claims: (0..groups.len()).map(claims).collect(),
        meanings: named
            .namings
            .iter()
            .filter(|_| rows.are_players)
            .map(|naming| naming.gloss.clone())
            .collect(),
        pools: rows.leagues.iter().map(pool).collect(),
        others: [entries(&points, roster), MappedClubs::of(data).missing_from(&clubs)].concat(),
        clubs,
        points,
        ..Atlas::default()
    };
    if let Some(players) = players {
        add_players(&mut atlas, named, players);
    }
    finish(atlas)
}
