//! FiveThirtyEight's expected goals, summed for each of our team-seasons.

use std::{
    collections::{BTreeMap, HashMap},
    fs::File,
    path::Path,
};

use anyhow::{Context, Result};
use ingest::{Dataset, days_between};
use model::Match;
use serde::Deserialize;

use crate::{spaced, write};

/// Its id for each of our divisions that it has expected goals for.
const LEAGUES: [(u32, &str); 11] = [
    (2411, "E0"),
    (2412, "E1"),
    (1845, "D1"),
    (1846, "D2"),
    (1869, "SP1"),
    (1871, "SP2"),
    (1854, "I1"),
    (1856, "I2"),
    (1843, "F1"),
    (1849, "N1"),
    (1864, "P1"),
];
/// A team-season with expected goals for less than this share of its matches is left out.
const LEAST_COVERED: f64 = 0.9;
/// The two sources can date an evening match differently.
const MOST_DAYS_APART: i32 = 1;

#[derive(Deserialize)]
struct Row {
    date: String,
    league_id: u32,
    team1: String,
    team2: String,
    score1: Option<u8>,
    score2: Option<u8>,
    xg1: Option<f64>,
    xg2: Option<f64>,
}

/// One of its matches, with those of ours that have the same league, date and score.
struct Listed<'a> {
    teams: [String; 2],
    xg: [u32; 2],
    candidates: Vec<&'a Match>,
}

fn read<'a>(data: &'a Dataset, path: &Path) -> Result<Vec<Listed<'a>>> {
    let mut by_score: HashMap<_, Vec<&Match>> = HashMap::new();
    for game in &data.matches {
        by_score
            .entry((&*data.leagues[game.league as usize].code, game.day.year, game.goals))
            .or_default()
            .push(game);
    }
    let mut listed = Vec::new();
    for row in csv::Reader::from_reader(flate2::read::GzDecoder::new(File::open(path)?)).deserialize() {
        let row: Row = row?;
        let league = LEAGUES.iter().find(|(id, _)| *id == row.league_id);
        let (Some(&(_, code)), Some(goals), Some(xg)) =
            (league, row.score1.zip(row.score2), row.xg1.zip(row.xg2))
        else {
            continue;
        };
        let day = ingest::day(&row.date).with_context(|| format!("“{}” is not a date", row.date))?;
        let same_score = by_score.get(&(code, day.year, goals.into())).into_iter().flatten();
        listed.push(Listed {
            teams: [row.team1, row.team2],
            xg: [xg.0, xg.1].map(|xg| (100.0 * xg).round() as u32),
            candidates: same_score
                .filter(|game| days_between(game.day, day).abs() <= MOST_DAYS_APART)
                .copied()
                .collect(),
        });
    }
    Ok(listed)
}

/// Its names differ from ours, so each is taken for the club that is most often on that side of its candidates.
fn clubs<'a>(listed: &'a [Listed]) -> HashMap<&'a str, u32> {
    let mut votes: BTreeMap<&str, BTreeMap<u32, u32>> = BTreeMap::new();
    for (game, side) in listed.iter().flat_map(|game| [(game, 0), (game, 1)]) {
        for candidate in &game.candidates {
            *votes.entry(&game.teams[side]).or_default().entry(candidate.clubs[side]).or_default() += 1;
        }
    }
    let winner = |(name, votes): (&'a str, BTreeMap<u32, u32>)| {
        Some((name, votes.into_iter().max_by_key(|vote| vote.1)?.0))
    };
    votes.into_iter().filter_map(winner).collect()
}

pub fn table(data: &Dataset, path: &Path) -> Result<String> {
    let listed = read(data, path)?;
    let (clubs, mut sums) = (clubs(&listed), HashMap::<_, [u32; 3]>::new());
    for game in &listed {
        let playing = game.teams.each_ref().map(|team| clubs.get(&**team).copied());
        let Some(ours) = game.candidates.iter().find(|ours| ours.clubs.map(Some) == playing) else {
            continue;
        };
        for side in 0..2 {
            let sum = sums.entry((ours.league as usize, ours.season, ours.clubs[side] as usize)).or_default();
            *sum = [sum[0] + 1, sum[1] + game.xg[side], sum[2] + game.xg[1 - side]];
        }
    }
    let rows = data.team_seasons.iter().filter_map(|row| {
        let [matches, totals @ ..] = *sums.get(&(row.league, row.season, row.club))?;
        let (league, club) = (data.leagues[row.league].code.clone(), data.clubs[row.club].name.clone());
        (f64::from(matches) >= LEAST_COVERED * f64::from(row.record.played()))
            .then(|| [league, row.season.to_string(), club, matches.to_string(), spaced(&totals)])
    });
    write(["league", "season", "club", "matches", "hundredths"], rows)
}
