//! The breaks at which a league's seasons turn.
//!
//! The longest is not always the one: Denmark and Russia rest longer in winter than in summer. So a
//! break also shows itself by the clubs that go down and come up.

use std::ops::Range;

use model::Day;
use rustc_hash::FxHashMap;

use super::{Fixture, SHORTEST_BREAK};
use crate::cell::date::days_between;

/// In days, as are those below. No break within a season is this long.
const CERTAIN_BREAK: i32 = 120;
/// Where the clubs tell nothing, a summer break this long is taken for a turn.
const SUMMER_BREAK: i32 = 45;
/// How far either side of a break its clubs are compared.
const WINDOW: i32 = 150;
/// Clubs that change this close to a turn have changed there.
const SHORTEST_SEASON: i32 = 200;
const LONGEST_SEASON: i32 = 366;
/// A club with this many matches in a window is surely in the league.
const REGULAR: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clubs {
    Same,
    Unknown,
    Changed,
}

struct Break {
    /// The place of the first fixture after it.
    next: usize,
    days: i32,
    clubs: Clubs,
    is_in_summer: bool,
}

/// Most leagues stopped in March 2020, and many came back to finish the season.
fn is_lockdown(last: Day, next: Day) -> bool {
    (last.year, next.year) == (2020, 2020) && matches!(last.month, 2 | 3) && next.month <= 7
}

fn clubs_across(fixtures: &[Fixture], next: usize) -> Clubs {
    fn appearances<'a>(edge: Day, side: impl Iterator<Item = &'a Fixture>) -> FxHashMap<u32, usize> {
        let mut counts = FxHashMap::default();
        let near = side.take_while(|fixture| days_between(edge, fixture.day).abs() <= WINDOW);
        // A row of one team's match gives that team twice.
        let sides = near.flat_map(|Fixture { clubs, .. }| &clubs[..1 + usize::from(clubs[0] != clubs[1])]);
        sides.copied().for_each(|club| *counts.entry(club).or_default() += 1);
        counts
    }
    let (earlier, later) = fixtures.split_at(next);
    let before = appearances(earlier[next - 1].day, earlier.iter().rev());
    let after = appearances(later[0].day, later.iter());
    let is_telling = |side: &FxHashMap<u32, usize>| {
        side.len() > 2 && 2 * side.values().filter(|&&matches| matches >= REGULAR).count() > side.len()
    };
    let has_its_own = |side: &FxHashMap<u32, usize>, other: &FxHashMap<u32, usize>| {
        side.iter().any(|(club, &matches)| matches >= REGULAR && !other.contains_key(club))
    };
    match is_telling(&before) && is_telling(&after) {
        false => Clubs::Unknown,
        true if has_its_own(&before, &after) && has_its_own(&after, &before) => Clubs::Changed,
        true => Clubs::Same,
    }
}

fn breaks(fixtures: &[Fixture]) -> Vec<Break> {
    let before = |next: usize| {
        let (last, day) = (fixtures[next - 1].day, fixtures[next].day);
        let days = days_between(last, day);
        (days >= SHORTEST_BREAK && !is_lockdown(last, day)).then(|| Break {
            next,
            days,
            clubs: clubs_across(fixtures, next),
            is_in_summer: matches!(last.month, 4..=8) && matches!(day.month, 7..=10),
        })
    };
    (1..fixtures.len()).filter_map(before).collect()
}

/// The places of each season's fixtures, in order. `fixtures` are in order of date.
pub fn seasons(fixtures: &[Fixture]) -> Vec<Range<usize>> {
    let breaks = breaks(fixtures);
    let days = |from: usize, to: usize| days_between(fixtures[from].day, fixtures[to].day);
    let (mut undivided, mut seasons) = (Vec::from_iter(Some(0..fixtures.len())), Vec::new());
    while let Some(span) = undivided.pop().filter(|span| !span.is_empty()) {
        let is_by_a_turn = |gap: &Break| {
            (span.start > 0 && days(span.start, gap.next) < SHORTEST_SEASON)
                || (span.end < fixtures.len() && days(gap.next - 1, span.end - 1) < SHORTEST_SEASON)
        };
        let is_turn = |gap: &Break| match gap.clubs {
            _ if gap.days >= CERTAIN_BREAK => true,
            _ if is_by_a_turn(gap) => false,
            Clubs::Changed => true,
            Clubs::Unknown => gap.is_in_summer && gap.days >= SUMMER_BREAK,
            Clubs::Same => false,
        };
        let starts_a_year_on = |gap: &Break| days(span.start, gap.next) > LONGEST_SEASON - SUMMER_BREAK;
        let is_too_long = days(span.start, span.end - 1) > LONGEST_SEASON;
        let within = breaks.partition_point(|gap| gap.next <= span.start)
            ..breaks.partition_point(|gap| gap.next < span.end);
        let possible = breaks[within]
            .iter()
            .filter(|gap| is_too_long || is_turn(gap) || starts_a_year_on(gap) && gap.days >= SUMMER_BREAK);
        match possible.max_by_key(|gap| (is_turn(gap), gap.days)) {
            Some(gap) => undivided.extend([gap.next..span.end, span.start..gap.next]),
            None => seasons.push(span),
        }
    }
    seasons
}
