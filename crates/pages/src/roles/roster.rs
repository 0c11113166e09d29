//! The players of a file of matches, as dots and as entries for the search box.

use std::collections::BTreeSet;

use analysis::roles::players::{Member, prominence};
use model::{Entry, Player, PlayerMatches, PlayerOfPoint, Point, Position, words};

use super::{
    atlas::player_entry,
    named::{Rows, squad},
};

fn id(player: &Player) -> String {
    ingest::slug(&format!("{} {}", player.name, player.id))
}

fn note(position: Option<Position>, team: &str) -> String {
    position.map_or(team.to_owned(), |position| format!("{}, {team}", position.name()))
}

/// Everyone who has played, the best known first.
pub fn roster(data: &PlayerMatches) -> Vec<Entry> {
    let mut last_seen = vec![None; data.players.len()];
    for row in data.appearances.iter().filter(|row| row.minutes > 0.0) {
        last_seen[row.player as usize] = Some(row);
    }
    let entry = |n: usize| {
        let (player, row) = (&data.players[n], last_seen[n]?);
        let detail = note(row.position, &data.teams[row.team as usize]);
        Some(player_entry(id(player), [&player.name, &player.full_name], detail, row.position))
    };
    let best_known_first = analysis::engine::stats::ranked(prominence(data).into_iter().map(f64::from));
    best_known_first.into_iter().filter_map(entry).collect()
}

/// `members` are players or teams.
pub fn rows(data: &PlayerMatches, members: &[Member], unit: &'static str) -> Rows {
    let (are_players, prominence) = (members.iter().any(|member| member.player.is_some()), prominence(data));
    let present = |of: fn(&Member) -> u32| Vec::from_iter(BTreeSet::from_iter(members.iter().map(of)));
    let teams = if are_players { present(|member| member.team) } else { Vec::new() };
    let leagues = present(|member| member.league);
    let point = |member: &Member| {
        let team = &data.teams[member.team as usize];
        let of_team = Point {
            id: ingest::slug(team),
            name: team.clone(),
            pool: leagues.partition_point(|&league| league < member.league) as u32,
            matches: Some(member.games as u32),
            ..Point::default()
        };
        let Some(n) = member.player.map(|player| player as usize) else { return of_team };
        let (position, minutes, age) = (member.position, member.minutes.round() as u32, member.age);
        let aged = age.map_or(String::new(), |age| format!(", aged {age}"));
        Point {
            id: id(&data.players[n]),
            name: data.players[n].name.clone(),
            club: teams.binary_search(&member.team).ok().map(|place| place as u32),
            note: format!("{}{aged}, {}", note(position, team), words::count(minutes as usize, "minute")),
            player: Some(Box::new(PlayerOfPoint {
                position,
                minutes: Some(minutes),
                age,
                prominence: prominence[n],
                ..PlayerOfPoint::default()
            })),
            ..of_team
        }
    };
    Rows {
        noun: if are_players { "player" } else { "team" },
        are_players,
        unit,
        points: members.iter().map(point).collect(),
        clubs: teams.iter().map(|&team| squad(&data.teams[team as usize])).collect(),
        leagues: leagues.iter().map(|&league| data.leagues[league as usize].clone()).collect(),
    }
}
