//! The groups after a split.
//!
//! In the regular season every pair of clubs meets equally often, so any further meeting comes after
//! the split. Counting meetings, and not dates, keeps a postponed match from joining two groups.

use model::{Match, Record, Settled, Split, SplitGroup, TeamSeason};
use rustc_hash::FxHashMap;

use super::{SeasonRules, Standing, ties::Ranking};
use crate::engine::stats::mean;

pub struct Groups {
    /// From the top. Clubs below them have the section after the last.
    groups: Vec<SplitGroup>,
    entries: FxHashMap<usize, Entry>,
}

/// How a club went into the split.
pub struct Entry {
    /// From 0.
    pub place: usize,
    pub rounded_up: bool,
    section: usize,
    regular: Standing,
}

fn pair(game: &Match) -> [u32; 2] {
    [game.clubs[0].min(game.clubs[1]), game.clubs[0].max(game.clubs[1])]
}

/// How often each pair meets in the regular season, and the groups. `None` if the matches do not show it yet.
fn format(
    split: &Split,
    clubs: usize,
    matches: &[&Match],
    is_complete: bool,
) -> Option<(usize, Vec<SplitGroup>)> {
    match split {
        Split::InGroups { after, groups } => Some((usize::from(*after) / (clubs - 1), groups.clone())),
        Split::InHalves => {
            let mut meetings: FxHashMap<[u32; 2], usize> = FxHashMap::default();
            matches.iter().for_each(|game| *meetings.entry(pair(game)).or_default() += 1);
            let mut counts: Vec<usize> = meetings.into_values().collect();
            counts.sort_unstable();
            // Over half of all pairs are of clubs from different halves, and a few of those may lack a match.
            let regular = *counts.get(counts.len() / 3).filter(|_| is_complete)?;
            Some((
                regular,
                [clubs / 2, clubs - clubs / 2].map(|clubs| SplitGroup { clubs, halved: false }).into(),
            ))
        }
    }
}

/// The sets of clubs that `matches` connect, as places in `table`, the highest on average first.
fn circles(table: &[Standing], matches: &[&Match]) -> Vec<Vec<usize>> {
    let places: FxHashMap<u32, usize> = table.iter().map(|standing| standing.club as u32).zip(0..).collect();
    let mut opponents = vec![Vec::new(); table.len()];
    for [home, away] in matches.iter().map(|game| game.clubs.map(|club| places[&club])) {
        opponents[home].push(away);
        opponents[away].push(home);
    }
    let (mut seen, mut circles) = (vec![false; table.len()], Vec::new());
    for first in 0..table.len() {
        let (mut circle, mut waiting) = (Vec::new(), vec![first]);
        while let Some(place) = waiting.pop() {
            if !std::mem::replace(&mut seen[place], true) {
                circle.push(place);
                waiting.extend(&opponents[place]);
            }
        }
        circles.extend((circle.len() > 1).then_some(circle));
    }
    let average = |circle: &[usize]| mean(circle.iter().map(|&place| place as f64));
    circles.sort_by(|a, b| average(a).total_cmp(&average(b)));
    circles
}

/// The section of each club in the `table` at the split. Who met afterwards decides, since an unknown
/// deduction can make that table wrong. Until those matches show the groups, it stands in.
fn sections(table: &[Standing], later: &[&Match], groups: &[SplitGroup]) -> Vec<usize> {
    let mut members = circles(table, later);
    let sizes = || groups.iter().map(|group| group.clubs);
    if !members.iter().map(Vec::len).take(groups.len()).eq(sizes()) {
        let mut places = 0..table.len();
        members = sizes().map(|size| places.by_ref().take(size).collect()).collect();
    }
    let mut sections = vec![groups.len(); table.len()];
    for (section, places) in members.iter().enumerate().take(groups.len()) {
        places.iter().for_each(|&place| sections[place] = section);
    }
    sections
}

fn table_of(clubs: &[TeamSeason], matches: &[&Match], rules: &SeasonRules) -> Vec<Standing> {
    let mut records: FxHashMap<u32, Record> = FxHashMap::default();
    for (game, side) in matches.iter().flat_map(|game| [(game, 0), (game, 1)]) {
        records.entry(game.clubs[side]).or_default().add_match(game, side);
    }
    let record = |row: &TeamSeason| records.get(&(row.club as u32)).copied().unwrap_or_default();
    let mut table: Vec<Standing> =
        clubs.iter().map(|row| rules.standing(row.club, record(row), Settled::default())).collect();
    Ranking::new(matches, rules, None, true).sort(&mut table, rules.tie_breaks);
    table
}

impl Groups {
    /// `None` before the split, or without the season's matches.
    pub fn find(
        clubs: &[TeamSeason],
        matches: &[&Match],
        split: &Split,
        rules: &SeasonRules,
        is_complete: bool,
    ) -> Option<Self> {
        let (regular_meetings, groups) = format(split, clubs.len(), matches, is_complete)?;
        let mut meetings: FxHashMap<[u32; 2], usize> = FxHashMap::default();
        let (regular, later): (Vec<&Match>, Vec<&Match>) = matches.iter().partition(|game| {
            let so_far = meetings.entry(pair(game)).or_default();
            *so_far += 1;
            *so_far <= regular_meetings
        });
        let first_later = *later.first()?;
        // Postponed matches can follow the split, so the table that it was drawn on may not be the last regular one.
        let before = matches.iter().take_while(|&&game| !std::ptr::eq(game, first_later)).count();
        let drawn_on = table_of(clubs, &matches[..before], rules);
        let sections: FxHashMap<usize, usize> =
            drawn_on.iter().map(|standing| standing.club).zip(sections(&drawn_on, &later, &groups)).collect();
        let entry = |(place, regular): (usize, Standing)| {
            let section = sections[&regular.club];
            let rounded_up = groups.get(section).is_some_and(|group| group.halved) && regular.points % 2 == 1;
            (regular.club, Entry { place, rounded_up, section, regular })
        };
        let entries = table_of(clubs, &regular, rules).into_iter().enumerate().map(entry).collect();
        Some(Self { groups, entries })
    }

    pub fn entry(&self, club: usize) -> &Entry {
        &self.entries[&club]
    }

    pub fn is_below_the_groups(&self, club: usize) -> bool {
        self.entry(club).section == self.groups.len()
    }

    pub fn settled(&self, row: &TeamSeason, rules: &SeasonRules) -> Settled {
        let Entry { section, regular, .. } = self.entry(row.club);
        let set_aside = match self.groups.get(*section) {
            Some(group) if group.halved => regular.points.max(0) / 2,
            Some(_) => 0,
            None => row.record.points(rules.for_a_win) - regular.record.points(rules.for_a_win),
        };
        Settled { section: *section as u32, set_aside: set_aside as u32, tie_rank: 0 }
    }
}
