//! Which appearances count.

use std::collections::BTreeMap;

use model::{
    Appearance, Day, PlayerMatches, Position, Record,
    settings::{Played, SlotGroup, Slots},
};

use crate::FitError;

/// Whether a slot of one of Opta's formations is among `slots`.
fn is_among(slots: Slots, formation_and_slot: Option<(u8, u8)>) -> bool {
    let Some(place) = formation_and_slot else { return slots == Slots::ANY };
    match slots {
        Slots::Group(SlotGroup::Any) => true,
        Slots::Group(SlotGroup::Strikers) => matches!(place, (2 | 3 | 6, 9 | 10) | (4 | 5 | 7..=9, 9)),
        Slots::Group(SlotGroup::CentralMidfielders) => {
            matches!(place, (2..=9, 4 | 8) | (4 | 9, 7) | (5..=8, 10))
        }
        Slots::Group(SlotGroup::FullBacks) => matches!(place, (2..=9, 2 | 3)),
        Slots::Number(slot) => place.1 == slot,
    }
}

/// An empty list lets everything through.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// A player whose position is not known counts as outfield, but as no one position.
    pub positions: Vec<Option<Position>>,
    pub slots: Slots,
    pub teams: Vec<u32>,
    pub leagues: Vec<u32>,
    /// Only this many of each league's best teams.
    pub top: Option<usize>,
    pub home: Option<bool>,
    pub played: Played,
}

impl Filter {
    /// Whether it keeps only some of a team's players in a match.
    pub fn splits_teams(&self) -> bool {
        !self.positions.is_empty() || self.slots != Slots::ANY || self.played != Played::Any
    }

    /// The places of the appearances that pass.
    pub fn apply(&self, data: &PlayerMatches) -> Result<Vec<usize>, FitError> {
        fn among<T: PartialEq>(allowed: &[T], value: T) -> bool {
            allowed.is_empty() || allowed.contains(&value)
        }
        let top = self.top.map(|count| top_teams(data, count)).transpose()?;
        let passes = |row: &Appearance| {
            let played = match self.played {
                Played::Any => true,
                Played::Starts => !row.came_on,
                Played::Full => !row.came_on && !row.went_off,
                Played::Substitute => row.came_on,
            };
            played
                && among(&self.positions, row.position)
                && is_among(self.slots, row.slot)
                && among(&self.teams, row.team)
                && among(&self.leagues, row.league)
                && top.as_ref().is_none_or(|top| top.contains(&row.team))
                && self.home.is_none_or(|home| row.home == Some(home))
        };
        Ok((0..data.appearances.len()).filter(|&n| passes(&data.appearances[n])).collect())
    }
}

/// One team's match, as its players' rows tell it. A figure that none of them recorded is unknown.
#[derive(Clone, Copy, Default)]
struct Side {
    league: u32,
    opponent: Option<u32>,
    scored: Option<u32>,
    let_in: Option<u32>,
}

fn sides(data: &PlayerMatches) -> BTreeMap<(u32, Day), Side> {
    let column = |name: &str| data.stats.iter().position(|stat| stat.eq_ignore_ascii_case(name));
    let (goals, conceded) = (column("Goals"), column("Goals Conceded"));
    let mut sides = BTreeMap::new();
    for (n, row) in data.appearances.iter().enumerate() {
        let add = |total: &mut Option<u32>, column: Option<usize>| {
            let recorded =
                column.map(|column| data.row(n)[column]).filter(|goals| (0.0..100.0).contains(goals));
            *total = recorded.map(|goals| total.unwrap_or(0) + goals as u32).or(*total);
        };
        let side: &mut Side = sides.entry((row.team, row.day)).or_default();
        (side.league, side.opponent) = (row.league, side.opponent.or(row.opponent));
        add(&mut side.scored, goals);
        add(&mut side.let_in, conceded.filter(|_| row.position == Some(Position::Goalkeeper)));
    }
    sides
}

/// The best `count` teams of each league, by points a game in the matches whose score is known.
fn top_teams(data: &PlayerMatches, count: usize) -> Result<Vec<u32>, FitError> {
    let sides = sides(data);
    let mut leagues: BTreeMap<u32, BTreeMap<u32, Record>> = BTreeMap::new();
    for (&(team, day), side) in &sides {
        let other =
            side.opponent.and_then(|opponent| sides.get(&(opponent, day))).copied().unwrap_or_default();
        // Own goals show only in the other side's goals conceded.
        if let Some((scored, let_in)) = side.scored.max(other.let_in).zip(side.let_in.max(other.scored)) {
            leagues.entry(side.league).or_default().entry(team).or_default().add(scored, let_in);
        }
    }
    if leagues.is_empty() {
        return Err(FitError::NoScores);
    }
    let best = |teams: BTreeMap<u32, Record>| {
        let mut table: Vec<(u32, Record)> = teams.into_iter().collect();
        table.sort_by(|(_, a), (_, b)| {
            b.points_per_game()
                .total_cmp(&a.points_per_game())
                .then(b.goal_difference().cmp(&a.goal_difference()))
        });
        table.into_iter().take(count).map(|(team, _)| team)
    };
    Ok(leagues.into_values().flat_map(best).collect())
}
