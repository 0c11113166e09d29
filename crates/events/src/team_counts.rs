//! The columns of one team-match.

use crate::event::{Event, TeamId};
use crate::pitch::{Path, Third};
use crate::possession::{Attack, Possession, Turnover};
use crate::vocabulary::{EventKind, Tag};

/// PPDA covers this percentage of the pitch, measured from the opponent's goal line.
const PRESSING_ZONE: f64 = 60.0;

/// Each column's name and printed value.
pub fn columns(team: TeamId, events: &[Event], possessions: &[Possession]) -> [(&'static str, String); 19] {
    let own_events = || events.iter().filter(|event| event.team == team);
    let passes: Vec<&Event> = own_events().filter(|event| event.is_pass()).collect();
    let paths: Vec<Path> = passes.iter().filter_map(|pass| pass.path()).collect();
    let own: Vec<&Possession> = possessions.iter().filter(|possession| possession.team == team).collect();
    let recoveries: Vec<Turnover> = own.iter().filter_map(|possession| possession.recovery).collect();
    let losses: Vec<Turnover> = own.iter().filter_map(|possession| possession.loss).collect();
    let own_seconds: f64 = own.iter().map(|possession| possession.seconds()).sum();
    let all_seconds: f64 = possessions.iter().map(Possession::seconds).sum();
    let metres: f64 = paths.iter().map(|path| path.metres()).sum();
    [
        ("passes", passes.len().to_string()),
        ("accurate_passes", count(&passes, |pass| pass.is_accurate())),
        ("forward_passes", count(&paths, |path| path.is_forward())),
        ("progressive_passes", count(&paths, |path| path.is_progressive())),
        ("final_third_passes", count(&paths, |path| path.enters_final_third())),
        ("possession_pct", ratio(100.0 * own_seconds, all_seconds)),
        ("passes_per_possession", ratio(passes.len() as f64, own.len() as f64)),
        ("avg_pass_length", ratio(metres, paths.len() as f64)),
        ("match_tempo", ratio(60.0 * passes.len() as f64, own_seconds)),
        ("positional_attacks", count(&own, |possession| possession.attack() == Some(Attack::Positional))),
        ("counterattacks", count(&own, |possession| possession.attack() == Some(Attack::Counter))),
        ("recoveries", recoveries.len().to_string()),
        ("recoveries_medium", count(&recoveries, |recovery| recovery.place.third() == Third::Middle)),
        ("recoveries_high", count(&recoveries, |recovery| recovery.place.third() == Third::Final)),
        ("losses", losses.len().to_string()),
        ("losses_medium", count(&losses, |loss| loss.place.third() == Third::Middle)),
        ("losses_high", count(&losses, |loss| loss.place.third() == Third::Final)),
        ("clearances", own_events().filter(|event| event.is_clearance()).count().to_string()),
        ("ppda", ppda(team, events)),
    ]
}

fn ppda(team: TeamId, events: &[Event]) -> String {
    let allowed = |event: &&Event| event.team != team && event.is_pass() && event.start().x <= PRESSING_ZONE;
    let pressed = |event: &&Event| {
        event.team == team && is_defensive_action(event) && event.start().x >= 100.0 - PRESSING_ZONE
    };
    ratio(events.iter().filter(allowed).count() as f64, events.iter().filter(pressed).count() as f64)
}

fn is_defensive_action(event: &Event) -> bool {
    // The glossary gives a duel to the defender who halts the attacker, with or without the ball.
    let won_defensive_duel = event.kind == EventKind::DefendingDuel && event.is_accurate();
    won_defensive_duel
        || event.kind == EventKind::Foul
        || event.has(Tag::INTERCEPTION)
        || event.has(Tag::SLIDING_TACKLE)
}

fn count<T>(items: &[T], test: impl Fn(&T) -> bool) -> String {
    items.iter().filter(|item| test(item)).count().to_string()
}

/// An empty denominator counts as one, so no cell is infinite.
fn ratio(numerator: f64, denominator: f64) -> String {
    format!("{:.2}", numerator / denominator.max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{AWAY, HOME, event, failed_pass, pass};
    use crate::possession::possessions;

    #[test]
    fn counts_a_short_passage() {
        let events = [
            pass(0, HOME, 40, 20),
            pass(5, HOME, 20, 60),
            failed_pass(10, HOME, 60, 90),
            pass(15, AWAY, 10, 20),
            failed_pass(17, AWAY, 20, 30),
            event(20, HOME, EventKind::Shot, 70),
        ];
        let values = columns(HOME, &events, &possessions(&events)).map(|(_, value)| value);
        assert_eq!(values.join(" "), "3 2 2 2 1 75.00 1.50 31.50 12.00 1 0 1 0 1 1 0 1 0 2.00");
    }

    #[test]
    fn ppda_counts_only_the_pressing_zone() {
        let events = [
            pass(0, AWAY, 10, 30),
            pass(1, AWAY, 30, 60),
            pass(2, AWAY, 60, 61),
            pass(3, AWAY, 61, 70),
            pass(4, AWAY, 20, 70).tagged(Tag::FAIR_PLAY),
            event(5, AWAY, EventKind::GoalKick, 0),
            event(6, HOME, EventKind::Foul, 40),
            event(7, HOME, EventKind::Foul, 39),
            event(8, HOME, EventKind::DefendingDuel, 70).tagged(Tag::ACCURATE).tagged(Tag::SLIDING_TACKLE),
            event(9, HOME, EventKind::DefendingDuel, 70).tagged(Tag::LOST),
            event(10, HOME, EventKind::Misconduct, 70),
        ];
        assert_eq!(ppda(HOME, &events), "1.50");
    }
}
