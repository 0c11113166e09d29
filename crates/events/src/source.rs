//! Reads the publishers' JSON files.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::event::{Event, PlayerId, TeamId};
use crate::lineup::TeamSheet;
use crate::names::{player_name, team_name, tidy};

/// The country in each file's name, and its league.
const LEAGUES: [(&str, &str); 5] = [
    ("England", "Premier League"),
    ("Spain", "La Liga"),
    ("Germany", "Bundesliga"),
    ("Italy", "Serie A"),
    ("France", "Ligue 1"),
];

pub struct Match {
    pub date: String,
    pub league: &'static str,
    pub home: Side,
    pub away: Side,
    /// In the order they happened.
    pub events: Vec<Event>,
}

pub struct Side {
    pub id: TeamId,
    pub name: String,
    pub score: usize,
    pub sheet: TeamSheet,
}

pub struct Player {
    pub name: String,
    pub full_name: String,
    pub position: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MatchRecord {
    wy_id: u32,
    dateutc: String,
    teams_data: BTreeMap<String, SideRecord>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SideRecord {
    team_id: TeamId,
    side: String,
    score: usize,
    formation: TeamSheet,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TeamRecord {
    wy_id: TeamId,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PlayerRecord {
    wy_id: PlayerId,
    short_name: String,
    first_name: String,
    last_name: String,
    role: RoleRecord,
}

#[derive(Deserialize)]
struct RoleRecord {
    name: String,
}

pub fn read_players(folder: &Path) -> Result<HashMap<PlayerId, Player>> {
    let entry = |record: PlayerRecord| {
        let name = player_name(&record.short_name, &record.first_name);
        let full_name = tidy(&format!("{} {}", record.first_name, record.last_name));
        (record.wy_id, Player { name, full_name, position: record.role.name })
    };
    Ok(read_list(&folder.join("players.json"))?.into_iter().map(entry).collect())
}

/// Every league's matches, each league's by date and then home team.
pub fn read_matches(folder: &Path) -> Result<Vec<Match>> {
    let teams: Vec<TeamRecord> = read_list(&folder.join("teams.json"))?;
    let mut matches = Vec::new();
    for (country, league) in LEAGUES {
        let mut events: HashMap<u32, Vec<Event>> = HashMap::new();
        for event in read_list::<Event>(&folder.join(format!("events_{country}.json")))? {
            events.entry(event.match_id).or_default().push(event);
        }
        let first = matches.len();
        for record in read_list::<MatchRecord>(&folder.join(format!("matches_{country}.json")))? {
            let id = record.wy_id;
            let joined = join(record, league, events.remove(&id), &teams);
            matches.push(joined.with_context(|| format!("{league} match {id}"))?);
        }
        matches[first..].sort_by(|a, b| (&a.date, &a.home.name).cmp(&(&b.date, &b.home.name)));
    }
    Ok(matches)
}

fn join(
    record: MatchRecord,
    league: &'static str,
    events: Option<Vec<Event>>,
    teams: &[TeamRecord],
) -> Result<Match> {
    let side = |venue: &str| -> Result<Side> {
        let side = record.teams_data.values().find(|side| side.side == venue);
        let side = side.with_context(|| format!("no {venue} team"))?;
        let team = teams.iter().find(|team| team.wy_id == side.team_id);
        let team = team.with_context(|| format!("team {} is not in teams.json", side.team_id))?;
        Ok(Side {
            id: team.wy_id,
            name: team_name(&team.name),
            score: side.score,
            sheet: side.formation.clone(),
        })
    };
    let mut events = events.context("no events")?;
    events.sort_by(|a, b| a.half.cmp(&b.half).then(a.second.total_cmp(&b.second)));
    let (date, _time) = record.dateutc.split_once(' ').context("no date")?;
    Ok(Match { date: date.to_owned(), league, home: side("home")?, away: side("away")?, events })
}

fn read_list<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_str(&text).with_context(|| format!("cannot parse {}", path.display()))
}
