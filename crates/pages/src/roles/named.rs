//! Groups of rows, with their names, their map and their cards.

use analysis::{
    engine::{row, stats::least},
    roles::Roles,
};
use model::{
    Address, Atlas, Axis, Block, Cell, Claim, Column, Entry, Feature, Group, Link, Page, Point, Pool, Style,
    Subject, Table, TableOf, settings::ViewSettings, words,
};

use crate::{
    atlas::{finish, make_unique, singles},
    clubs::{mapped::MappedClubs, studies::with_club_pages},
    draw::xy,
    names::roles::{self, describe},
};

/// A group shows this many of its members, and this many once unfolded; the download has them all.
const MOST_SHOWN: usize = 24;
const MOST_LISTED: usize = 400;

/// Groups, and who their rows are.
pub struct Named {
    pub roles: Roles,
    groups: Vec<Group>,
    /// Each row's dot, with its id, name and what else is known of it.
    pub points: Vec<Point>,
    clubs: Vec<Entry>,
    pub leagues: Vec<String>,
}

impl Named {
    pub fn new(
        roles: Roles,
        mut points: Vec<Point>,
        clubs: Vec<Entry>,
        leagues: Vec<String>,
    ) -> (Self, usize) {
        make_unique(points.iter_mut().map(|point| &mut point.id));
        let bytes = points.len() * (200 + 8 * roles.stats.len());
        (Self { groups: roles::groups(&roles), roles, points, clubs, leagues }, bytes)
    }

    pub fn group_of(&self, row: usize) -> &Group {
        &self.groups[self.roles.grouping.labels[row]]
    }

    pub fn on_map(&self, row: usize, address: &Address) -> Address {
        address.without_view().with(ViewSettings::pick(), &self.points[row].id)
    }

    pub fn headline(&self, noun: &str) -> String {
        let loadings = row(&self.roles.pca.loadings, 0);
        let leading = &self.roles.stats[least(loadings.iter().map(|loading| -loading.abs()))].name;
        format!(
            "{} in {} groups, set apart above all by {leading}",
            words::count(self.points.len(), noun),
            self.roles.roles.len()
        )
    }

    /// A component, with the stats that pull hardest towards each end.
    fn axis(&self, n: usize, name: &str) -> Axis {
        let (pca, stats) = (&self.roles.pca, &self.roles.stats);
        let Some(share) = pca.explained.get(n) else { return Axis::around("", []) };
        let loadings = row(&pca.loadings, n);
        let (high, low) = (least(loadings.iter().map(|loading| -loading)), least(loadings.iter().copied()));
        let low = if loadings[low] < -0.4 * loadings[high] {
            describe(&stats[low], true)
        } else {
            describe(&stats[high], false)
        };
        Axis::around(&format!("{name} component ({})", words::percent(*share)), [])
            .between(&low, &describe(&stats[high], true))
    }

    pub fn atlas(&self, page: &Page, data: &ingest::Dataset, noun: &str, unit: &str) -> (Atlas, usize) {
        let Roles { stats, standard, slopes, grouping, roles, plane, .. } = &self.roles;
        let point = |(n, point): (usize, &Point)| {
            let score = |stat: usize| {
                Some(standard.score(stat, stats[stat].values[n]) as f32).filter(|score| !score.is_nan())
            };
            let blanks =
                (0..stats.len()).filter(|&stat| score(stat).is_none()).map(|stat| stat as u16).collect();
            let scores = (0..stats.len()).map(|stat| score(stat).unwrap_or(0.0)).collect();
            Point {
                group: grouping.labels[n] as u8,
                at: xy(plane[(n, 0)], plane[(n, 1)]),
                scores,
                blanks,
                ..point.clone()
            }
        };
        let entry = |point: &Point| Entry {
            id: point.id.clone(),
            name: point.name.clone(),
            detail: point.note.clone(),
            keys: ingest::search_keys(&point.name, []),
            ..Entry::default()
        };
        let pool = |league: &String| Pool {
            league: ingest::slug(league),
            league_name: league.clone(),
            season: None,
            means: singles(&standard.offsets),
            deviations: singles(&standard.spans),
        };
        let feature = |(n, stat): (usize, &analysis::roles::Stat)| Feature {
            name: stat.name.clone(),
            counted: stat.counted,
            weight: (slopes[n] * standard.spans[n]) as f32,
            ..Feature::default()
        };
        let clubs = with_club_pages(data, self.clubs.clone());
        finish(Atlas {
            scope: page.kicker.clone(),
            peers: if self.leagues.len() > 1 {
                format!("among the {noun}s here from the same league")
            } else {
                format!("among the {noun}s here")
            },
            title: page.headline.clone(),
            source: page.source.clone(),
            noun: noun.to_owned(),
            yardstick: format!("the average {noun} here"),
            unit: unit.to_owned(),
            table: "members".to_owned(),
            x: self.axis(0, "First"),
            y: self.axis(1, "Second"),
            features: stats.iter().enumerate().map(feature).collect(),
            groups: self.groups.clone(),
            legend: self.groups.clone(),
            labelled: self.groups.clone(),
            claims: roles
                .iter()
                .map(|role| vec![Claim::side_of_average(Subject::Feature(role.hallmark.0), role.hallmark.1)])
                .collect(),
            pools: self.leagues.iter().map(pool).collect(),
            others: self.points.iter().map(entry).chain(MappedClubs::of(data).missing_from(&clubs)).collect(),
            clubs,
            points: self.points.iter().enumerate().map(point).collect(),
            ..Atlas::default()
        })
    }

    /// A group's salient stats and members, the most played first.
    fn card(&self, group: usize, address: &Address, noun: &str) -> Vec<Block> {
        let roles = &self.roles;
        let mut members: Vec<usize> = roles.grouping.members(group).collect();
        members.sort_by_key(|&row| std::cmp::Reverse(self.points[row].matches));
        let salient = Table::of(roles.roles[group].salient.iter().copied())
            .text("stat", "Stat", |(stat, _)| words::capitalised(&roles.stats[stat].name))
            .text("than_other_groups", "Than other groups", |(_, gap)| match gap > 0.0 {
                true => Cell::Group("+ higher".to_owned(), Style::new(0, 2)),
                false => Cell::Group("− lower".to_owned(), Style::new(3, 4)),
            })
            .number("here", "Here", 2, |(stat, _)| roles.average(group, stat))
            .number("overall", "Overall", 2, |(stat, _)| roles.standard.offsets[stat])
            .titled(
                &format!("salient_{}", group + 1),
                format!("{}, set apart by", words::count(members.len(), noun)),
            );
        let link = |&row: &usize| Link::new(&self.points[row].name, self.on_map(row, address));
        let names = |rows: &[usize]| Block::Names(rows.iter().map(link).collect());
        let mut blocks = vec![
            Block::Subheading(self.groups[group].name.clone(), Some(self.groups[group].style)),
            salient.into(),
            names(&members[..members.len().min(MOST_SHOWN)]),
        ];
        let folded = members.get(MOST_SHOWN..members.len().min(MOST_LISTED)).filter(|rest| !rest.is_empty());
        blocks.extend(folded.map(|rest| Block::Folded(format!("{} more", rest.len()), vec![names(rest)])));
        if members.len() > MOST_LISTED {
            let more = words::thousands(members.len() - MOST_LISTED);
            blocks.push(Block::Note(format!("And {more} more, in the table above and its download.")));
        }
        blocks
    }

    pub fn cards(&self, address: &Address, noun: &str) -> Vec<Block> {
        let cards: Vec<_> = (0..self.groups.len()).map(|group| self.card(group, address, noun)).collect();
        let rows = cards.chunks(2).map(|pair| Block::Cards(pair.to_vec()));
        [Block::heading("groups", "The groups")].into_iter().chain(rows).collect()
    }

    /// Every row's name and group, to which a study adds its own columns.
    pub fn members(&self) -> TableOf<usize> {
        Table::of(0..self.points.len()).text("name", "Name", |n| &self.points[n].name).text(
            "group",
            "Group",
            |n| self.group_of(n),
        )
    }

    /// The scaled and weighted table that k-means saw, for checking the groups elsewhere.
    pub fn features(&self) -> Table {
        let scaled = self.roles.scaled();
        Table::of(0..self.points.len())
            .text("name", "Name", |n| &self.points[n].name)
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
