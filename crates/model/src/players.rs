use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Day;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

    /// As it reads within a sentence. With no position, "player".
    pub fn noun(position: Option<Self>) -> &'static str {
        position.map_or("player", |own| ["goalkeeper", "defender", "midfielder", "forward"][own as usize])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: String,
    pub name: String,
    /// Empty unless the file gives one beside the name.
    pub full_name: String,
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
    pub age: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerMatches {
    pub players: Vec<Player>,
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
