//! The small tables that `crates/derive` computes. No cell of them holds a comma or a quotation mark.

use std::{collections::BTreeMap, ops::RangeInclusive};

use model::{Blend, Day, ExpectedGoals, Record, Season, Stint, XgModel};
use rustc_hash::FxHashMap;

use super::numbers;
use crate::registry::Registry;

const EXPECTED_GOALS: &str = include_str!("../../../../data/expected-goals.csv");
const SEASON_DAYS: &str = include_str!("../../../../data/season-days.csv");
const STINTS: &str = include_str!("../../../../data/manager-stints.csv");
const BLENDS: &str = include_str!("../../../../data/outlook-weights.csv");

const AS_WRITTEN: &str = "the table is as `scripts/summarise` wrote it";

fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.lines().skip(1).map(|line| {
        let mut cells = line.split(',');
        std::array::from_fn(|_| cells.next().expect(AS_WRITTEN))
    })
}

fn parsed<T: std::str::FromStr>(cell: &str) -> T {
    cell.parse().ok().expect(AS_WRITTEN)
}

fn day(cell: &str) -> Day {
    crate::day(cell).expect(AS_WRITTEN)
}

/// By league code, season and club name.
pub(super) fn expected_goals() -> FxHashMap<(&'static str, Season, &'static str), ExpectedGoals> {
    let entry = |[league, season, club, matches, totals]: [&'static str; 5]| {
        let xg = ExpectedGoals {
            model: XgModel::FiveThirtyEight,
            matches: parsed(matches),
            totals: numbers(totals),
        };
        ((league, parsed(season), club), xg)
    };
    rows(EXPECTED_GOALS).map(entry).collect()
}

pub(crate) fn season_days(registry: &Registry) -> BTreeMap<(usize, Season), RangeInclusive<Day>> {
    let entry = |[league, season, first, last]: [&str; 4]| {
        ((registry.find_league(league, "").expect(AS_WRITTEN), parsed(season)), day(first)..=day(last))
    };
    rows(SEASON_DAYS).map(entry).collect()
}

/// By club, and by the days of the spell that they are part of.
pub(crate) fn stints(registry: &Registry) -> FxHashMap<(usize, RangeInclusive<Day>), Vec<Stint>> {
    let mut stints: FxHashMap<_, Vec<Stint>> = FxHashMap::default();
    for [league, season, club, from, to, before, record, recorded, sums] in rows(STINTS) {
        let (league, season): (_, Season) =
            (registry.find_league(league, "").expect(AS_WRITTEN), parsed(season));
        let Some(club) = registry.find_club(league, club, Some(season.start)) else { continue };
        let [won, drawn, lost, scored, conceded] = numbers(record);
        stints.entry((club, day(from)..=day(to))).or_default().push(Stint {
            league,
            season,
            before: parsed(before),
            record: Record { won, drawn, lost, scored, conceded },
            recorded: parsed(recorded),
            sums: numbers(sums),
            xg: None,
        });
    }
    stints
}

/// The blend for each usual axis, by the number of matches played.
pub fn blends() -> BTreeMap<u32, [Blend; 2]> {
    let blend =
        |[_, _, error, weights @ ..]: [&str; 8]| Blend { weights: weights.map(parsed), error: parsed(error) };
    let rows: Vec<[&str; 8]> = rows(BLENDS).collect();
    rows.as_chunks::<2>().0.iter().map(|axes| (parsed(axes[0][0]), axes.map(blend))).collect()
}
