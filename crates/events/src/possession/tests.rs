use super::*;
use crate::fixtures::{AWAY, HOME, event, failed_pass, pass};
use crate::vocabulary::EventKind;

fn spans(events: &[Event]) -> Vec<(TeamId, f64)> {
    possessions(events).iter().map(|possession| (possession.team, possession.seconds())).collect()
}

/// How far up the pitch each possession was recovered and lost.
fn turnovers(events: &[Event]) -> Vec<(Option<f64>, Option<f64>)> {
    let height = |turnover: Option<Turnover>| turnover.map(|turnover| turnover.place.x);
    possessions(events)
        .iter()
        .map(|possession| (height(possession.recovery), height(possession.loss)))
        .collect()
}

#[test]
fn deflections_lost_duels_and_stray_headers_do_not_break_a_possession() {
    let events = [
        failed_pass(0, HOME, 30, 50),
        event(2, AWAY, EventKind::Touch, 50).tagged(Tag::INTERCEPTION),
        failed_pass(4, HOME, 45, 70),
        event(6, AWAY, EventKind::HeadPass, 30),
        event(8, AWAY, EventKind::DefendingDuel, 40).tagged(Tag::LOST),
        pass(10, HOME, 60, 65),
    ];
    assert_eq!(spans(&events), [(HOME, 10.0)]);
    assert_eq!(turnovers(&events), [(None, None)]);
}

#[test]
fn the_tackler_makes_the_recovery() {
    let events = [
        pass(0, HOME, 10, 20),
        event(3, HOME, EventKind::AttackingDuel, 25).tagged(Tag::LOST).by(4),
        event(3, AWAY, EventKind::DefendingDuel, 75).tagged(Tag::WON).by(9),
        pass(7, AWAY, 60, 55).by(10),
    ];
    assert_eq!(spans(&events), [(HOME, 3.0), (AWAY, 4.0)]);
    assert_eq!(turnovers(&events), [(None, Some(25.0)), (Some(75.0), None)]);
    let found = possessions(&events);
    assert_eq!((found[0].loss.unwrap().player, found[1].recovery.unwrap().player), (4, 9));
}

#[test]
fn a_pass_out_of_play_is_a_loss_where_it_ends_and_nobodys_recovery() {
    let events = [
        failed_pass(0, HOME, 20, 80),
        event(3, AWAY, EventKind::BallOut, 20),
        event(20, AWAY, EventKind::ThrowIn, 20),
        pass(22, AWAY, 25, 30),
    ];
    assert_eq!(spans(&events), [(HOME, 3.0), (AWAY, 2.0)]);
    assert_eq!(turnovers(&events), [(None, Some(80.0)), (None, None)]);
}

#[test]
fn a_foul_suffered_ends_a_possession_without_a_loss() {
    let events = [
        pass(0, HOME, 20, 40),
        event(2, AWAY, EventKind::Foul, 60),
        event(25, HOME, EventKind::FreeKickPass, 40),
    ];
    assert_eq!(spans(&events), [(HOME, 2.0), (HOME, 0.0)]);
    assert_eq!(turnovers(&events), [(None, None); 2]);
}

#[test]
fn shots_own_goals_and_half_time_are_not_turnovers() {
    let events = [
        event(0, HOME, EventKind::Shot, 90),
        event(1, AWAY, EventKind::Save, 0),
        failed_pass(9, AWAY, 5, 90),
        event(12, HOME, EventKind::Touch, 10).tagged(Tag::OWN_GOAL),
        pass(70, HOME, 50, 40),
        pass(0, AWAY, 50, 40).in_second_half(),
    ];
    assert_eq!(turnovers(&events), [(None, None); 4]);
}

#[test]
fn an_unrecorded_stoppage_is_not_time_in_possession() {
    let events = [pass(0, HOME, 20, 30), pass(4, HOME, 30, 40), pass(100, HOME, 40, 50)];
    assert_eq!(spans(&events), [(HOME, 4.0)]);
}

#[test]
fn attacks_reach_the_final_third_in_open_play() {
    let attack = |events: &[Event]| possessions(events)[0].attack();
    assert_eq!(attack(&[pass(0, HOME, 50, 70)]), Some(Attack::Positional));
    assert_eq!(attack(&[pass(0, HOME, 50, 70).tagged(Tag::COUNTERATTACK)]), Some(Attack::Counter));
    assert_eq!(attack(&[failed_pass(0, HOME, 50, 70)]), None);
    assert_eq!(attack(&[event(0, HOME, EventKind::Corner, 100), event(2, HOME, EventKind::Shot, 92)]), None);
}
