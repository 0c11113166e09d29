//! The count columns of one player-match.

use crate::event::Event;
use crate::lineup::Appearance;
use crate::pitch::{Path, Third};
use crate::possession::{Possession, Turnover};
use crate::vocabulary::{EventKind, Tag};

const LONG_HIGH_PASS_METRES: f64 = 25.0;
const LONG_GROUND_PASS_METRES: f64 = 45.0;

type EventTest = fn(&Event) -> bool;

/// The dashboard pairs these columns and sorts them into families by the words in their names.
const EVENT_COLUMNS: &[(&str, EventTest)] = &[
    ("Goals", Event::is_goal),
    ("Headed Goals", |e| e.is_goal() && e.has(Tag::HEAD_OR_BODY)),
    ("Shots On Target", is_on_target),
    ("Shots Off Target", |e| e.kind.is_shot() && !is_on_target(e) && !e.has(Tag::BLOCKED)),
    ("Blocked Shots", |e| e.kind.is_shot() && !is_on_target(e) && e.has(Tag::BLOCKED)),
    ("Shots Inside Box", |e| e.kind.is_shot() && e.start().in_opposition_box()),
    ("Shots Outside Box", |e| e.kind.is_shot() && !e.start().in_opposition_box()),
    ("Headed Shots", |e| e.kind.is_shot() && e.has(Tag::HEAD_OR_BODY)),
    ("Left Foot Shots", |e| e.kind.is_shot() && e.has(Tag::LEFT_FOOT)),
    ("Right Foot Shots", |e| e.kind.is_shot() && e.has(Tag::RIGHT_FOOT)),
    ("Assists", |e| e.has(Tag::ASSIST)),
    ("Key Passes", |e| e.has(Tag::KEY_PASS)),
    ("Through Balls", |e| e.is_pass() && e.has(Tag::THROUGH)),
    ("Successful Passes", |e| e.is_pass() && e.is_accurate()),
    ("Unsuccessful Passes", |e| e.is_pass() && !e.is_accurate()),
    ("Successful Long Passes", |e| is_long_pass(e) && e.is_accurate()),
    ("Unsuccessful Long Passes", |e| is_long_pass(e) && !e.is_accurate()),
    ("Successful Passes Final Third", |e| is_final_third_pass(e) && e.is_accurate()),
    ("Unsuccessful Passes Final Third", |e| is_final_third_pass(e) && !e.is_accurate()),
    ("Forward Passes", |e| e.is_pass() && e.travels(Path::is_forward)),
    ("Backward Passes", |e| e.is_pass() && e.travels(Path::is_backward)),
    ("Progressive Passes", |e| e.is_pass() && e.travels(Path::is_progressive)),
    ("Passes Into Box", |e| e.is_pass() && e.travels(Path::enters_opposition_box)),
    ("Headed Passes", |e| e.is_pass() && e.kind == EventKind::HeadPass),
    ("Successful Crosses", |e| e.kind == EventKind::Cross && e.is_accurate()),
    ("Unsuccessful Crosses", |e| e.kind == EventKind::Cross && !e.is_accurate()),
    ("Successful Dribbles", |e| is_dribble(e) && e.has(Tag::WON)),
    ("Unsuccessful Dribbles", |e| is_dribble(e) && !e.has(Tag::WON)),
    ("Runs With Ball", |e| e.kind == EventKind::Acceleration),
    ("Touches Final Third", |e| is_open_play_touch(e) && e.start().third() == Third::Final),
    ("Touches Opposition Box", |e| is_open_play_touch(e) && e.start().in_opposition_box()),
    ("Offsides", |e| e.kind == EventKind::Offside),
    ("Aerial Duels Won", |e| e.kind == EventKind::AerialDuel && e.has(Tag::WON)),
    ("Aerial Duels Lost", |e| e.kind == EventKind::AerialDuel && e.has(Tag::LOST)),
    ("Ground Duels Won", |e| e.kind.is_ground_duel() && e.has(Tag::WON)),
    ("Ground Duels Lost", |e| e.kind.is_ground_duel() && e.has(Tag::LOST)),
    ("Tackles Won", |e| e.kind == EventKind::DefendingDuel && e.has(Tag::WON)),
    ("Tackles Lost", |e| e.kind == EventKind::DefendingDuel && e.has(Tag::LOST)),
    ("Sliding Tackles", |e| e.has(Tag::SLIDING_TACKLE)),
    ("Interceptions", |e| e.has(Tag::INTERCEPTION)),
    ("Clearances", Event::is_clearance),
    ("Successful Corners", |e| e.kind == EventKind::Corner && e.is_accurate()),
    ("Unsuccessful Corners", |e| e.kind == EventKind::Corner && !e.is_accurate()),
    ("Free Kick Shots", |e| e.kind == EventKind::FreeKickShot),
    ("Free Kick Crosses", |e| e.kind == EventKind::FreeKickCross),
    ("Penalties Taken", |e| e.kind == EventKind::Penalty),
    ("Penalty Goals", |e| e.kind == EventKind::Penalty && e.is_goal()),
    ("Successful Throw Ins", |e| e.kind == EventKind::ThrowIn && e.is_accurate()),
    ("Unsuccessful Throw Ins", |e| e.kind == EventKind::ThrowIn && !e.is_accurate()),
    ("Saves", |e| e.kind.is_save_attempt() && !e.is_goal_conceded()),
    ("Reflex Saves", |e| e.kind == EventKind::ReflexSave && !e.is_goal_conceded()),
    ("Goals Conceded", Event::is_goal_conceded),
    ("Goal Kicks", |e| e.kind == EventKind::GoalKick),
    ("GK Claims And Punches", |e| e.kind == EventKind::LeavingLine),
    ("Fouls Conceded", |e| e.kind == EventKind::Foul),
    ("Yellow Cards", |e| e.has(Tag::YELLOW_CARD)),
];

/// Each column's name and count.
pub fn columns(
    appearance: &Appearance,
    events: &[Event],
    possessions: &[Possession],
) -> Vec<(&'static str, usize)> {
    let own: Vec<&Event> = events.iter().filter(|event| event.player == appearance.player).collect();
    let turnovers = |pick: fn(&Possession) -> Option<Turnover>| {
        possessions.iter().filter_map(pick).filter(|turnover| turnover.player == appearance.player).count()
    };
    EVENT_COLUMNS
        .iter()
        .map(|&(name, test)| (name, own.iter().filter(|event| test(event)).count()))
        .chain([
            ("Red Cards", usize::from(appearance.red_card)),
            ("Recoveries", turnovers(|possession| possession.recovery)),
            ("Turnovers", turnovers(|possession| possession.loss)),
        ])
        .collect()
}

fn is_on_target(event: &Event) -> bool {
    event.kind.is_shot() && (event.is_accurate() || event.is_goal())
}

fn is_long_pass(event: &Event) -> bool {
    let longer_than = |metres| event.path().is_some_and(|path| path.metres() > metres);
    event.is_pass()
        && match event.kind {
            EventKind::Launch => true,
            EventKind::Cross => false,
            EventKind::HighPass => longer_than(LONG_HIGH_PASS_METRES),
            _ => longer_than(LONG_GROUND_PASS_METRES),
        }
}

fn is_final_third_pass(event: &Event) -> bool {
    event.is_pass() && event.path().map_or(event.start(), |path| path.to).third() == Third::Final
}

fn is_dribble(event: &Event) -> bool {
    event.kind == EventKind::AttackingDuel && Tag::DRIBBLES.into_iter().any(|tag| event.has(tag))
}

fn is_open_play_touch(event: &Event) -> bool {
    event.is_touch() && !event.kind.is_restart()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{HOME, event};

    fn nonzero(events: &[Event]) -> Vec<(&'static str, usize)> {
        let mut counts = columns(&Appearance::starter(1), events, &[]);
        counts.retain(|&(_, count)| count > 0);
        counts
    }

    #[test]
    fn a_scored_penalty_is_a_goal_and_a_shot() {
        let events = [
            event(0, HOME, EventKind::Penalty, 89).tagged(Tag::GOAL),
            event(9, HOME, EventKind::Shot, 80).by(2),
        ];
        let names = ["Goals", "Shots On Target", "Shots Inside Box", "Penalties Taken", "Penalty Goals"];
        assert_eq!(nonzero(&events), names.map(|name| (name, 1)));
    }

    #[test]
    fn own_goals_and_failed_saves_are_not_goals() {
        let events = [
            event(0, HOME, EventKind::Touch, 3).tagged(Tag::OWN_GOAL),
            event(1, HOME, EventKind::Save, 100).tagged(Tag::GOAL),
        ];
        assert_eq!(nonzero(&events), [("Goals Conceded", 1)]);
    }
}
