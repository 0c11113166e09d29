//! The kinds of event and the tags that the data uses.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum EventKind {
    #[serde(rename = "Simple pass")]
    SimplePass,
    #[serde(rename = "High pass")]
    HighPass,
    #[serde(rename = "Head pass")]
    HeadPass,
    #[serde(rename = "Hand pass")]
    HandPass,
    #[serde(rename = "Smart pass")]
    SmartPass,
    Launch,
    Cross,
    Shot,
    Acceleration,
    Clearance,
    Touch,
    #[serde(rename = "Air duel")]
    AerialDuel,
    #[serde(rename = "Ground attacking duel")]
    AttackingDuel,
    #[serde(rename = "Ground defending duel")]
    DefendingDuel,
    #[serde(rename = "Ground loose ball duel")]
    LooseBallDuel,
    Corner,
    #[serde(rename = "Free Kick")]
    FreeKickPass,
    #[serde(rename = "Free kick cross")]
    FreeKickCross,
    #[serde(rename = "Free kick shot")]
    FreeKickShot,
    #[serde(rename = "Goal kick")]
    GoalKick,
    Penalty,
    #[serde(rename = "Throw in")]
    ThrowIn,
    #[serde(rename = "Save attempt")]
    Save,
    #[serde(rename = "Reflexes")]
    ReflexSave,
    #[serde(rename = "Goalkeeper leaving line")]
    LeavingLine,
    #[serde(alias = "Hand foul", alias = "Violent Foul", alias = "Simulation")]
    Foul,
    /// A card shown while play is stopped, perhaps to someone on the bench.
    #[serde(
        rename = "Protest",
        alias = "Late card foul",
        alias = "Out of game foul",
        alias = "Time lost foul"
    )]
    Misconduct,
    /// The one event without a subtype.
    #[serde(rename = "")]
    Offside,
    #[serde(rename = "Ball out of the field")]
    BallOut,
    Whistle,
}

impl EventKind {
    pub fn is_open_play_pass(self) -> bool {
        use EventKind::*;
        matches!(self, SimplePass | HighPass | HeadPass | HandPass | SmartPass | Launch | Cross)
    }

    pub fn is_shot(self) -> bool {
        matches!(self, EventKind::Shot | EventKind::FreeKickShot | EventKind::Penalty)
    }

    pub fn is_ground_duel(self) -> bool {
        matches!(self, EventKind::AttackingDuel | EventKind::DefendingDuel | EventKind::LooseBallDuel)
    }

    pub fn is_duel(self) -> bool {
        self == EventKind::AerialDuel || self.is_ground_duel()
    }

    pub fn is_save_attempt(self) -> bool {
        matches!(self, EventKind::Save | EventKind::ReflexSave)
    }

    pub fn is_attacking_set_piece(self) -> bool {
        matches!(
            self,
            EventKind::Corner | EventKind::FreeKickCross | EventKind::FreeKickShot | EventKind::Penalty
        )
    }

    pub fn is_restart(self) -> bool {
        self.is_attacking_set_piece()
            || matches!(self, EventKind::FreeKickPass | EventKind::GoalKick | EventKind::ThrowIn)
    }

    pub fn stops_play(self) -> bool {
        matches!(
            self,
            EventKind::Foul
                | EventKind::Misconduct
                | EventKind::Offside
                | EventKind::BallOut
                | EventKind::Whistle
        )
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub struct Tag {
    id: u16,
}

impl Tag {
    pub const GOAL: Tag = Tag { id: 101 };
    pub const OWN_GOAL: Tag = Tag { id: 102 };
    pub const ASSIST: Tag = Tag { id: 301 };
    pub const KEY_PASS: Tag = Tag { id: 302 };
    pub const LEFT_FOOT: Tag = Tag { id: 401 };
    pub const RIGHT_FOOT: Tag = Tag { id: 402 };
    pub const HEAD_OR_BODY: Tag = Tag { id: 403 };
    /// Into space or past the opponent, on either side.
    pub const DRIBBLES: [Tag; 4] = [Tag { id: 501 }, Tag { id: 502 }, Tag { id: 503 }, Tag { id: 504 }];
    pub const LOST: Tag = Tag { id: 701 };
    pub const WON: Tag = Tag { id: 703 };
    pub const THROUGH: Tag = Tag { id: 901 };
    pub const FAIR_PLAY: Tag = Tag { id: 1001 };
    pub const MISSED_BALL: Tag = Tag { id: 1302 };
    pub const INTERCEPTION: Tag = Tag { id: 1401 };
    pub const SLIDING_TACKLE: Tag = Tag { id: 1601 };
    pub const RED_CARD: Tag = Tag { id: 1701 };
    pub const YELLOW_CARD: Tag = Tag { id: 1702 };
    pub const SECOND_YELLOW_CARD: Tag = Tag { id: 1703 };
    pub const ACCURATE: Tag = Tag { id: 1801 };
    pub const COUNTERATTACK: Tag = Tag { id: 1901 };
    pub const BLOCKED: Tag = Tag { id: 2101 };
}
