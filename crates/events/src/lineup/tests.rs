use serde_json::{Value, json};

use super::*;
use crate::fixtures::{HOME, event};
use crate::vocabulary::EventKind;

const GOALKEEPER: PlayerId = 1;

/// Players 1 to 3 start, and 12 and 13 are on the bench.
fn sheet(substitutions: Value, red_card: Option<(PlayerId, u32)>) -> TeamSheet {
    let entry = |player: PlayerId| {
        let minute = red_card.filter(|card| card.0 == player).map_or(0, |card| card.1);
        json!({"playerId": player, "redCards": minute.to_string()})
    };
    let (lineup, bench) = ([1, 2, 3].map(entry), [12, 13].map(entry));
    serde_json::from_value(json!({"lineup": lineup, "bench": bench, "substitutions": substitutions})).unwrap()
}

fn change(on: PlayerId, off: PlayerId, minute: u32) -> Value {
    json!({"playerIn": on, "playerOut": off, "minute": minute})
}

fn touch(player: PlayerId, minute: u32) -> Event {
    event((minute - 45) * 60, HOME, EventKind::Touch, 50).by(player).in_second_half()
}

fn minutes(sheet: &TeamSheet, events: &[Event]) -> Vec<(PlayerId, u32)> {
    let all = appearances(sheet, events, &|player| player == GOALKEEPER);
    all.iter().map(|appearance| (appearance.player, appearance.minutes())).collect()
}

#[test]
fn half_time_splits_evenly_and_added_time_is_one_minute() {
    let sheet = sheet(json!([change(12, 2, 46), change(13, 3, 94)]), None);
    assert_eq!(minutes(&sheet, &[]), [(1, 90), (2, 45), (3, 89), (12, 45), (13, 1)]);
}

#[test]
fn a_null_list_and_a_booking_on_the_bench_bring_nobody_on() {
    let booking = event(600, HOME, EventKind::Misconduct, 50).by(12);
    assert_eq!(minutes(&sheet(json!("null"), None), &[booking]), [(1, 90), (2, 90), (3, 90)]);
}

#[test]
fn a_red_card_in_first_half_added_time_ends_at_45() {
    let card = event(47 * 60, HOME, EventKind::Foul, 50).by(2).tagged(Tag::RED_CARD);
    assert_eq!(minutes(&sheet(json!([]), Some((2, 48))), &[card]), [(1, 90), (2, 45), (3, 90)]);
}

#[test]
fn the_sheet_decides_who_was_sent_off() {
    let unlisted_card = touch(3, 60).tagged(Tag::RED_CARD);
    assert_eq!(minutes(&sheet(json!([]), Some((2, 71))), &[unlisted_card]), [(1, 90), (2, 70), (3, 90)]);
}

#[test]
fn a_red_card_after_being_substituted_costs_no_minutes() {
    let all = appearances(&sheet(json!([change(12, 2, 61)]), Some((2, 80))), &[], &|_| false);
    assert_eq!((all[1].red_card, all[1].minutes(), all[1].minutes_lost_to_red_card()), (true, 60, 0));
}

#[test]
fn unnamed_substitutes_are_named_in_order_of_first_event() {
    let sheet = sheet(json!([change(0, 3, 81), change(0, 2, 61)]), None);
    assert_eq!(
        minutes(&sheet, &[touch(13, 63), touch(12, 85)]),
        [(1, 90), (2, 60), (3, 80), (13, 30), (12, 10)]
    );
}

#[test]
fn an_unlisted_substitute_replaces_a_silent_substitute() {
    let sheet = sheet(json!([change(12, 2, 46)]), None);
    let events = [touch(3, 60), touch(12, 68), touch(13, 70)];
    assert_eq!(minutes(&sheet, &events), [(1, 90), (2, 45), (3, 90), (12, 25), (13, 20)]);
}

#[test]
fn an_unlisted_substitute_otherwise_replaces_the_longest_silent_outfielder() {
    let events = [touch(GOALKEEPER, 50), touch(3, 66), touch(2, 69), touch(12, 70)];
    assert_eq!(minutes(&sheet(json!([]), None), &events), [(1, 90), (2, 90), (3, 70), (12, 20)]);
}

#[test]
fn an_unlisted_substitute_waits_until_somebody_can_have_left() {
    let events = [touch(12, 60), touch(3, 66), touch(12, 70), touch(2, 80)];
    assert_eq!(minutes(&sheet(json!([]), None), &events), [(1, 90), (2, 90), (3, 70), (12, 20)]);
}
