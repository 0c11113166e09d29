//! Which team-seasons there are, and which of them train the model.

use std::collections::BTreeMap;

use model::{Season, TeamMatch};

use super::features::{DEFENSIVE, OFFENSIVE};

const FEWEST_MATCHES: usize = 5;
/// A season with less than this share of the usual matches is part-played.
const PART_PLAYED: f64 = 0.75;

#[derive(Clone, Debug, PartialEq)]
pub struct TeamSeason {
    pub competition: String,
    pub season: Season,
    pub team: String,
    pub matches: usize,
    pub held_out: bool,
    pub offensive: [f64; 9],
    pub defensive: [f64; 5],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HoldOut {
    PartPlayed,
    Seasons(Vec<Season>),
}

pub struct LeftOut {
    pub team: String,
    pub season: Season,
    pub matches: usize,
    pub why: WhyLeftOut,
}

pub enum WhyLeftOut {
    OnlyAnOpponent,
    TooFewMatches,
    /// A feature would divide by zero.
    NothingRecorded,
}

pub fn team_seasons(matches: &[&TeamMatch], hold_out: &HoldOut) -> (Vec<TeamSeason>, Vec<LeftOut>) {
    let mut teams: BTreeMap<(&str, Season, &str), Vec<&TeamMatch>> = BTreeMap::new();
    matches
        .iter()
        .for_each(|row| teams.entry((&row.competition, row.season, &row.team)).or_default().push(row));
    let mut lengths: BTreeMap<(&str, Season), usize> = BTreeMap::new();
    for (&(competition, season, _), played) in &teams {
        lengths
            .entry((competition, season))
            .and_modify(|most| *most = played.len().max(*most))
            .or_insert(played.len());
    }
    let usual = |competition: &str| {
        let mut seasons: Vec<usize> = lengths
            .iter()
            .filter(|((other, _), _)| *other == competition)
            .map(|(_, &length)| length)
            .collect();
        seasons.sort_unstable();
        seasons[seasons.len() / 2] as f64
    };

    let (mut kept, mut left_out) = (Vec::new(), Vec::new());
    for ((competition, season, team), played) in teams {
        let (offensive, defensive) =
            (OFFENSIVE.map(|feature| (feature.of)(&played)), DEFENSIVE.map(|feature| (feature.of)(&played)));
        let glimpsed =
            !played.iter().any(|row| row.own) && 2 * played.len() < lengths[&(competition, season)];
        let mut leave_out =
            |why| left_out.push(LeftOut { team: team.to_owned(), season, matches: played.len(), why });
        if glimpsed {
            leave_out(WhyLeftOut::OnlyAnOpponent);
        } else if played.len() < FEWEST_MATCHES {
            leave_out(WhyLeftOut::TooFewMatches);
        } else if !offensive.iter().chain(&defensive).all(|value| value.is_finite()) {
            leave_out(WhyLeftOut::NothingRecorded);
        } else {
            let held_out = match hold_out {
                HoldOut::PartPlayed => (played.len() as f64) < PART_PLAYED * usual(competition),
                HoldOut::Seasons(seasons) => seasons.iter().any(|held| held.names(season)),
            };
            let (competition, team) = (competition.to_owned(), team.to_owned());
            kept.push(TeamSeason {
                competition,
                season,
                team,
                matches: played.len(),
                held_out,
                offensive,
                defensive,
            });
        }
    }
    (kept, left_out)
}
