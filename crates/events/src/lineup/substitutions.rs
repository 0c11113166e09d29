//! Completes a team sheet's substitutions from the events.

use super::clock;
use super::sheet::TeamSheet;
use crate::event::{Event, PlayerId, UNKNOWN_PLAYER};
use crate::vocabulary::EventKind;

const SUBSTITUTIONS_ALLOWED: usize = 3;

pub struct Substitution {
    pub on: PlayerId,
    pub off: PlayerId,
    pub clock: u32,
}

/// The team's substitutions in order of time. `events` are the match's, in order.
pub fn complete(
    sheet: &TeamSheet,
    events: &[Event],
    is_goalkeeper: &dyn Fn(PlayerId) -> bool,
) -> Vec<Substitution> {
    // A card shown to the bench is no sign of playing.
    let play: Vec<&Event> = events.iter().filter(|event| event.kind != EventKind::Misconduct).collect();
    let mut unlisted = unlisted_entrances(sheet, &play).into_iter();

    let mut listed: Vec<_> = sheet.substitutions.iter().collect();
    listed.sort_by_key(|change| change.minute);
    let mut changes = Vec::new();
    for change in listed {
        let on = match change.player_in {
            UNKNOWN_PLAYER => unlisted.next().map_or(UNKNOWN_PLAYER, |entrance| play[entrance].player),
            named => named,
        };
        changes.push(Substitution {
            on,
            off: change.player_out,
            clock: clock::at_listed_minute(change.minute),
        });
    }
    for entrance in unlisted.take(SUBSTITUTIONS_ALLOWED.saturating_sub(changes.len())) {
        let on = play[entrance].player;
        // If every team-mate is seen after his first event, that event was someone else's.
        let inferred = (entrance..play.len()).filter(|&index| play[index].player == on).find_map(|index| {
            let off = replaced_player(sheet, &changes, &play, index, is_goalkeeper)?;
            Some(Substitution { on, off, clock: clock::at_event(play[index]) })
        });
        changes.extend(inferred);
    }
    changes.sort_by_key(|change| change.clock);
    changes
}

/// The index of the first event of each bench player who plays although no substitution names him.
fn unlisted_entrances(sheet: &TeamSheet, play: &[&Event]) -> Vec<usize> {
    let mut entrances: Vec<usize> = sheet
        .bench
        .iter()
        .filter(|entry| entry.player != UNKNOWN_PLAYER)
        .filter(|entry| sheet.substitutions.iter().all(|change| change.player_in != entry.player))
        .filter_map(|entry| play.iter().position(|event| event.player == entry.player))
        .collect();
    entrances.sort_unstable();
    entrances
}

/// Of those on the pitch who are never seen again, the one who has been silent longest.
/// Substitutes come first, because the sheets leave out the changes that take a substitute off again.
fn replaced_player(
    sheet: &TeamSheet,
    changes: &[Substitution],
    play: &[&Event],
    entrance: usize,
    is_goalkeeper: &dyn Fn(PlayerId) -> bool,
) -> Option<PlayerId> {
    let last_seen = |player: PlayerId| {
        let available = changes.iter().all(|change| change.off != player)
            && sheet.red_card_minute(player).is_none()
            && is_goalkeeper(player) == is_goalkeeper(play[entrance].player);
        play.iter().rposition(|event| event.player == player).filter(|&last| available && last < entrance)
    };
    let substitute = changes.iter().filter_map(|change| last_seen(change.on)).min();
    let starter = || sheet.lineup.iter().filter_map(|entry| last_seen(entry.player)).min();
    substitute.or_else(starter).map(|index| play[index].player)
}
