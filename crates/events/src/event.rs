//! One recorded event, and what it means in football terms.

use serde::Deserialize;

use crate::pitch::{Path, Point};
use crate::vocabulary::{EventKind, Tag};

pub type PlayerId = u32;
pub type TeamId = u32;

/// The id of a player whom the data's collectors could not identify.
pub const UNKNOWN_PLAYER: PlayerId = 0;

/// The data puts these corners of the pitch wherever a position was not recorded.
const PLACEHOLDERS: [Point; 2] = [Point { x: 0.0, y: 0.0 }, Point { x: 100.0, y: 100.0 }];
const OWN_GOALMOUTH: Point = Point { x: 5.0, y: 50.0 };

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd)]
pub enum Half {
    #[serde(rename = "1H")]
    First,
    #[serde(rename = "2H")]
    Second,
}

#[derive(Debug, Deserialize)]
pub struct Event {
    #[serde(rename = "matchId")]
    pub match_id: u32,
    #[serde(rename = "teamId")]
    pub team: TeamId,
    #[serde(rename = "playerId")]
    pub player: PlayerId,
    #[serde(rename = "matchPeriod")]
    pub half: Half,
    /// Since the start of the half.
    #[serde(rename = "eventSec")]
    pub second: f64,
    #[serde(rename = "subEventName")]
    pub kind: EventKind,
    pub tags: Vec<Tag>,
    pub positions: Vec<Point>,
}

impl Event {
    pub fn has(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
    }

    pub fn start(&self) -> Point {
        match (self.kind, self.positions.first()) {
            // A goalkeeper's own actions carry only a placeholder.
            (EventKind::GoalKick | EventKind::LeavingLine | EventKind::Save | EventKind::ReflexSave, _)
            | (_, None) => OWN_GOALMOUTH,
            (_, Some(&point)) => point,
        }
    }

    /// `None` where no end was recorded, as for a blocked cross.
    pub fn path(&self) -> Option<Path> {
        let to = *self.positions.get(1).filter(|end| !PLACEHOLDERS.contains(end))?;
        Some(Path { from: self.start(), to })
    }

    pub fn travels(&self, test: fn(Path) -> bool) -> bool {
        self.path().is_some_and(test)
    }

    pub fn is_pass(&self) -> bool {
        (self.kind.is_open_play_pass() || self.kind == EventKind::FreeKickPass) && !self.has(Tag::FAIR_PLAY)
    }

    pub fn is_clearance(&self) -> bool {
        self.kind == EventKind::Clearance && !self.has(Tag::FAIR_PLAY)
    }

    pub fn is_accurate(&self) -> bool {
        self.has(Tag::ACCURATE)
    }

    /// The beaten goalkeeper's event carries the goal tag too.
    pub fn is_goal(&self) -> bool {
        self.has(Tag::GOAL) && !self.kind.is_save_attempt()
    }

    pub fn changes_score(&self) -> bool {
        self.has(Tag::GOAL) || self.has(Tag::OWN_GOAL)
    }

    pub fn is_touch(&self) -> bool {
        if self.kind.is_duel() {
            self.has(Tag::WON)
        } else {
            !self.kind.stops_play() && !self.has(Tag::MISSED_BALL) && !self.is_goal_conceded()
        }
    }

    pub fn is_goal_conceded(&self) -> bool {
        self.kind.is_save_attempt() && self.has(Tag::GOAL)
    }

    /// Whether the player had the ball under control, rather than merely getting something on it.
    pub fn shows_control(&self) -> bool {
        let first_time = self.kind == EventKind::HeadPass || self.has(Tag::INTERCEPTION);
        match self.kind {
            EventKind::Shot | EventKind::Acceleration => true,
            EventKind::AttackingDuel => self.has(Tag::WON),
            kind if kind.is_open_play_pass() => self.is_accurate() || !first_time,
            kind => kind.is_restart(),
        }
    }
}
