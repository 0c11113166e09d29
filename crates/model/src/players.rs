use std::collections::BTreeSet;

use crate::Day;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Position {
    Goalkeeper,
    Defender,
    Midfielder,
    Forward,
}

impl Position {
    pub const ALL: [Self; 4] = [Self::Goalkeeper, Self::Defender, Self::Midfielder, Self::Forward];

    pub fn name(self) -> &'static str {
        ["Goalkeeper", "Defender", "Midfielder", "Forward"][self as usize]
    }
}

/// One player in one match. Players, teams and leagues are positions in [`PlayerMatches`]' lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Appearance {
    pub day: Day,
    pub player: u32,
    pub team: u32,
    pub opponent: Option<u32>,
    pub league: u32,
    pub home: Option<bool>,
    pub position: Option<Position>,
    /// Opta's formation number and the player's slot in it.
    pub slot: Option<(u8, u8)>,
    pub came_on: bool,
    pub went_off: bool,
    pub minutes: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerMatches {
    /// Id and name.
    pub players: Vec<(String, String)>,
    pub teams: Vec<String>,
    pub leagues: Vec<String>,
    pub stats: Vec<String>,
    /// Those stats, in lower case, that are ratings or shares. They are averaged, and never summed.
    pub rates: BTreeSet<String>,
    pub appearances: Vec<Appearance>,
    /// A row of `stats` for each appearance. A blank is NaN.
    pub values: Vec<f32>,
}

impl PlayerMatches {
    pub fn row(&self, appearance: usize) -> &[f32] {
        &self.values[appearance * self.stats.len()..][..self.stats.len()]
    }
}
