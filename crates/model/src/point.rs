use serde::{Deserialize, Serialize};

use crate::{Outlook, Position, Uncertainty, Xy};

/// One dot of an [`crate::Atlas`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// What addresses call it.
    pub id: String,
    /// Empty for a club's season, which is named after both.
    pub name: String,
    pub club: Option<u32>,
    pub pool: u32,
    pub group: u8,
    pub at: Xy,
    /// Standard deviations from its pool's mean, for each feature.
    pub scores: Vec<f32>,
    /// Features that it has no value for. They score zero, which is the mean.
    pub blanks: Vec<u16>,
    pub provisional: bool,
    pub matches: Option<u32>,
    pub points_per_game: Option<f32>,
    /// "Finished 2nd", "Forward".
    pub note: String,
    pub uncertainty: Option<Uncertainty>,
    pub points_over_play: Option<f32>,
    pub xg: Option<XgOfPoint>,
    pub outlook: Option<Outlook>,
    pub era: Option<Box<EraOfPoint>>,
    pub player: Option<Box<PlayerOfPoint>>,
}

impl Point {
    pub fn position(&self) -> Option<Position> {
        self.player.as_ref()?.position
    }

    /// It would clutter the map, so it is drawn only while it is chosen.
    pub fn is_out_of_sight(&self) -> bool {
        self.era.is_some() || (self.provisional && self.player.is_some())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerOfPoint {
    pub position: Option<Position>,
    pub minutes: Option<u32>,
    pub age: Option<u8>,
    /// Another role that he is nearly as close to.
    pub rival: Option<u8>,
    /// The better known have more, and are named first.
    pub prominence: f32,
    /// Where likeness puts him, in [`Self::STEPS`]. Whole numbers are half the download.
    pub place: Vec<i16>,
    /// The standard error of a typical coordinate.
    pub noise: f32,
}

impl PlayerOfPoint {
    /// In a distance of 1.
    pub const STEPS: f32 = 200.0;

    pub fn distance(&self, other: &Self) -> f32 {
        let gaps = self.place.iter().zip(&other.place).map(|(&a, &b)| f32::from(a) - f32::from(b));
        gaps.map(|gap| gap * gap).sum::<f32>().sqrt() / Self::STEPS
    }
}

/// Expected goals, for and against.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct XgOfPoint {
    pub per_game: [f32; 2],
    pub scores: [f32; 2],
}

impl XgOfPoint {
    pub fn new(per_game: [f64; 2], scores: [f64; 2]) -> Self {
        Self { per_game: per_game.map(|figure| figure as f32), scores: scores.map(|score| score as f32) }
    }
}

/// A dot for several seasons, or for a manager's matches. It shows only while it is picked, and is
/// nobody's neighbour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EraOfPoint {
    /// What stands for it in place of a season: `klopp`.
    pub period: String,
    /// The starting years of its seasons.
    pub years: Vec<u16>,
    /// Each feature in its own unit. Its seasons have different scales, so its scores do not give these.
    pub figures: Vec<f32>,
    /// For each feature, how many clubs had more of it, on average over its seasons.
    pub above: Vec<usize>,
    /// The clubs in each of those seasons, on average.
    pub of: usize,
}
