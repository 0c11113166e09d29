//! Groups of rows with their names, and who the rows are.

use analysis::{
    engine::stats::{mean, ranked},
    roles::{Roles, skills::Skills},
};
use model::{Address, Column, Entry, Group, Point, Style, Table, TableOf, Xy, settings::ViewSettings, words};

use super::axes::Axes;
use crate::{
    atlas::make_unique,
    names::{
        football,
        roles::{Naming, by_hallmark, labels},
    },
};

/// A group shows this many typical players.
const TYPICAL: usize = 5;
/// The label of a column that would make the terminal's table too wide.
pub const FOR_SCRIPTS: &str = "";

/// Who the rows are.
pub struct Rows {
    /// What one is called: "player".
    pub noun: &'static str,
    pub are_players: bool,
    /// The unit of every stat, if they share one: "per 90 minutes".
    pub unit: &'static str,
    /// Each row's dot, with its id, name and what else is known of it.
    pub points: Vec<Point>,
    pub clubs: Vec<Entry>,
    pub leagues: Vec<String>,
}

pub struct Named {
    pub roles: Roles,
    pub rows: Rows,
    /// Empty unless the rows are players.
    pub skills: Skills,
    /// Each stat as it reads within a sentence.
    pub labels: Vec<String>,
    pub namings: Vec<Naming>,
    pub groups: Vec<Group>,
    pub axes: Axes,
}

impl Named {
    pub fn new(roles: Roles, mut rows: Rows) -> (Self, usize) {
        make_unique(rows.points.iter_mut().map(|point| &mut point.id));
        let bytes = rows.points.len() * (250 + 8 * roles.stats.len());
        let skills = Skills::among(roles.stats.iter().filter(|_| rows.are_players).map(|stat| &stat.name));
        let labels = labels(&roles, &skills);
        let namings = match rows.are_players {
            true => football::namings(&roles, &skills, &labels),
            false => (0..roles.groups()).map(|group| by_hallmark(&roles, &labels, group)).collect(),
        };
        let axes = Axes::new(&roles, &skills, &labels);
        let mut named = Self { roles, rows, skills, labels, namings, groups: Vec::new(), axes };
        // With more groups than colours, those that share one are then at opposite ends of the map.
        let order = named.reading_order();
        let style = |group: usize| Style::nth(order.iter().position(|&own| own == group).unwrap_or(group));
        named.groups =
            named.namings.iter().enumerate().map(|(n, naming)| Group::new(&naming.name, style(n))).collect();
        (named, bytes)
    }

    pub fn group_of(&self, row: usize) -> &Group {
        &self.groups[self.roles.labels[row]]
    }

    pub fn place(&self, row: usize) -> Xy {
        self.axes.place(&self.roles, row)
    }

    pub fn on_map(&self, row: usize, address: &Address) -> Address {
        address.without_view().with(ViewSettings::pick(), &self.rows.points[row].id)
    }

    /// Players' groups from the map's left to its right, and any others with the largest first.
    pub fn reading_order(&self) -> Vec<usize> {
        let across =
            |group: usize| mean(self.roles.grouping.members(group).map(|row| self.place(row).0.into()));
        ranked((0..self.roles.groups()).map(|group| if self.rows.are_players { -across(group) } else { 0.0 }))
    }

    pub fn headline(&self) -> String {
        let (who, groups) = (words::count(self.roles.sample.shaping, self.rows.noun), self.groups.len());
        let mut football = self
            .reading_order()
            .into_iter()
            .map(|group| &self.namings[group])
            .filter(|own| !own.gloss.is_empty());
        match football.next().zip(football.next_back()) {
            Some((first, last)) => {
                let [first, last] = [first, last].map(|naming| naming.name.to_lowercase());
                format!("{who} in {} roles, from {first} to {last}", words::spelt(groups))
            }
            None => {
                format!("{who} in {groups} groups, set apart above all by {}", self.labels[self.axes.leading])
            }
        }
    }

    /// What a group is, and the figures that bear it out.
    pub fn sentence(&self, group: usize) -> String {
        let Naming { gloss, claims, peer, peer_averages, .. } = &self.namings[group];
        let evidence = |&(stat, is_high): &(usize, bool)| {
            let [own, theirs] =
                words::apart(self.roles.averages[(group, stat)] as f32, peer_averages[stat] as f32);
            format!("{} {} ({own} against {theirs})", self.comparative(stat, is_high), self.labels[stat])
        };
        let evidence = words::list(&claims.iter().map(evidence).collect::<Vec<_>>(), "and");
        let (peer, unit) = (peer.unwrap_or(self.rows.noun), self.rows.unit);
        let unit = if unit.is_empty() { String::new() } else { format!(", {unit}") };
        match claims.is_empty() {
            true => gloss.clone(),
            false => {
                format!("{gloss} Beside the average {peer} here{unit}: {evidence}.").trim_start().to_owned()
            }
        }
    }

    pub fn is_counted(&self, stat: usize) -> bool {
        self.roles.stats[stat].counted || self.skills.of_stat(stat).is_some()
    }

    fn comparative(&self, stat: usize, is_high: bool) -> &'static str {
        words::comparative(self.is_counted(stat), is_high)
    }

    /// A group's members, the best known or the most played first.
    pub fn members_of(&self, group: usize) -> Vec<usize> {
        let renown = |row: usize| {
            let point = &self.rows.points[row];
            point.player.as_ref().map_or(point.matches.unwrap_or(0) as f32, |player| player.prominence)
        };
        let mut members: Vec<usize> = self.roles.grouping.members(group).collect();
        members.sort_by(|&a, &b| renown(b).total_cmp(&renown(a)));
        members
    }

    /// Of the better known in a group, those nearest to its average.
    pub fn typical(&self, group: usize) -> Vec<usize> {
        let (roles, mut members) = (&self.roles, self.members_of(group));
        let position = |row: &usize| roles.sample.positions.get(*row).copied().flatten();
        let usual = model::Position::ALL
            .into_iter()
            .max_by_key(|&own| members.iter().filter(|row| position(row) == Some(own)).count());
        // Someone who is listed elsewhere than most of them is an odd example.
        members.sort_by_key(|row| position(row) != usual);
        members.truncate((members.len() / 6).max(2 * TYPICAL));
        let remoteness = |row: usize| -> f64 {
            let gap = |stat: usize| {
                (roles.stats[stat].values[row] - roles.averages[(group, stat)]) * roles.standard.slope(stat)
            };
            (0..roles.stats.len())
                .map(|stat| (gap(stat) * roles.says[stat]).powi(2))
                .filter(|gap| !gap.is_nan())
                .sum()
        };
        let nearest_first = ranked(members.iter().map(|&row| -remoteness(row)));
        nearest_first.into_iter().take(TYPICAL).map(|n| members[n]).collect()
    }

    /// The first `count` rows' names and groups, to which a study adds its own columns.
    pub fn members(&self, count: usize) -> TableOf<usize> {
        Table::of(0..count)
            .text("name", "Name", |n| &self.rows.points[n].name)
            .text("group", "Group", |n| self.group_of(n))
    }

    /// Adds each row's place on the map, and the figures that it was grouped on.
    pub fn with_figures(&self, table: TableOf<usize>, is_shown: bool) -> TableOf<usize> {
        table.score("x", FOR_SCRIPTS, |n| self.place(n).0).score("y", FOR_SCRIPTS, |n| self.place(n).1).each(
            &self.roles.stats,
            |table, stat| {
                let label = if is_shown { words::capitalised(&stat.name) } else { FOR_SCRIPTS.to_owned() };
                table
                    .number(&format!("figure_{}", Column::key_for(&stat.name)), &label, 2, |n| stat.values[n])
            },
        )
    }

    /// The scaled and weighted table that k-means saw, for checking the groups elsewhere.
    pub fn features(&self) -> Table {
        let scaled = self.roles.scaled();
        Table::of(0..scaled.nrows())
            .text("name", "Name", |n| &self.rows.points[n].name)
            .each(self.roles.stats.iter().enumerate(), |table, (column, stat)| {
                table.number(&Column::key_for(&stat.name), &stat.name, 3, |n| scaled[(n, column)])
            })
            .titled("features", "Scaled features")
    }

    pub fn constant_note(&self) -> Option<String> {
        quoted(self.roles.constant.iter())
            .map(|names| format!("Left out for being the same in every row: {names}."))
    }
}

/// A team whose players can be lit together.
pub fn squad(name: &str) -> Entry {
    Entry {
        id: ingest::slug(name),
        name: name.to_owned(),
        detail: "Squad".to_owned(),
        keys: ingest::search_keys(name, []),
        ..Entry::default()
    }
}

/// “a”, “b” and “c”, if there are any.
pub fn quoted<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    const MOST_QUOTED: usize = 40;
    let mut names: Vec<String> = names.map(|name| format!("“{name}”")).collect();
    let more = names.split_off(names.len().min(MOST_QUOTED)).len();
    names.extend((more > 0).then(|| format!("{more} more")));
    (!names.is_empty()).then(|| words::list(&names, "and"))
}
