//! Builders for the tests' short event sequences.

use crate::event::{Event, Half, PlayerId, TeamId};
use crate::pitch::Point;
use crate::vocabulary::{EventKind, Tag};

pub const HOME: TeamId = 1;
pub const AWAY: TeamId = 2;

/// A first-half event in the middle of the pitch's width.
pub fn event(second: u32, team: TeamId, kind: EventKind, x: u8) -> Event {
    let positions = vec![Point { x: x.into(), y: 50.0 }];
    Event {
        match_id: 1,
        team,
        player: 1,
        half: Half::First,
        second: second.into(),
        kind,
        tags: vec![],
        positions,
    }
}

pub fn failed_pass(second: u32, team: TeamId, from: u8, to: u8) -> Event {
    let mut pass = event(second, team, EventKind::SimplePass, from);
    pass.positions.push(Point { x: to.into(), y: 50.0 });
    pass
}

pub fn pass(second: u32, team: TeamId, from: u8, to: u8) -> Event {
    failed_pass(second, team, from, to).tagged(Tag::ACCURATE)
}

impl Event {
    pub fn tagged(mut self, tag: Tag) -> Event {
        self.tags.push(tag);
        self
    }

    pub fn by(self, player: PlayerId) -> Event {
        Event { player, ..self }
    }

    pub fn in_second_half(self) -> Event {
        Event { half: Half::Second, ..self }
    }
}
