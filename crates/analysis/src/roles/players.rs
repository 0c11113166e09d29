//! From appearances to one row for each player or team.

use std::collections::{BTreeMap, BTreeSet};

use model::{Appearance, PlayerMatches, Position};
use rayon::prelude::*;

use super::{
    Sample, Stat,
    families::{FAMILIES, family_of, rates},
    likeness::Halves,
    sample::least_that_counts,
    skills::{Skill, Skills},
};
use crate::engine::Grouping;

/// Ten matches' worth. The threshold goes no higher, however long the season.
const MOST_MINUTES_ASKED: f64 = 900.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub by_team: bool,
    pub fewest_games: usize,
    /// Those with fewer are placed, and do not shape the groups. `None` scales it with the season so far.
    pub least_minutes: Option<usize>,
    pub per_90: bool,
    pub rates: bool,
    /// Every family has the same say, however many stats it has.
    pub balance: bool,
    /// Zero switches a family off.
    pub family_weights: [f64; FAMILIES.len()],
    /// Multiplies the family's weight, for a stat named in lower case.
    pub stat_weights: Vec<(String, f64)>,
}

/// A player, or a team. The team, league and position are those with most of the minutes.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub player: Option<u32>,
    pub team: u32,
    pub league: u32,
    pub position: Option<Position>,
    pub games: usize,
    pub minutes: f64,
    /// At the latest appearance that gives one.
    pub age: Option<u8>,
}

pub struct Aggregate {
    pub members: Vec<Member>,
    pub stats: Vec<Stat>,
    pub sample: Sample,
    pub least_minutes: f64,
}

/// A guess at how well known each player is: his playing time, goals and assists, times his teams' goals a match.
pub fn prominence(data: &PlayerMatches) -> Vec<f32> {
    let skills = Skills::among(data.stats.iter());
    let [goals, assists] = [Skill::Goals, Skill::Assists].map(|skill| skills.stat(skill));
    let count = |stat: Option<usize>, n: usize| stat.map_or(0.0, |stat| data.row(n)[stat].max(0.0));
    let mut teams = vec![(1.0, 90.0); data.teams.len()];
    for (n, row) in data.appearances.iter().enumerate() {
        let (scored, minutes) = &mut teams[row.team as usize];
        (*scored, *minutes) = (*scored + count(goals, n), *minutes + row.minutes);
    }
    let mut players = vec![0.0; data.players.len()];
    for (n, row) in data.appearances.iter().enumerate() {
        let (scored, minutes) = teams[row.team as usize];
        let own = row.minutes / 90.0 + count(goals, n) + count(assists, n);
        players[row.player as usize] += own * (990.0 * scored / minutes).powi(2);
    }
    players
}

fn minutes_in(data: &PlayerMatches, appearances: &[usize]) -> f64 {
    appearances.iter().map(|&n| f64::from(data.appearances[n].minutes)).sum()
}

fn usual<T: Ord + Copy>(rows: &[&Appearance], of: fn(&Appearance) -> T) -> T {
    let mut minutes: BTreeMap<T, f32> = BTreeMap::new();
    rows.iter().for_each(|row| *minutes.entry(of(row)).or_default() += row.minutes);
    minutes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(of(rows[0]), |(value, _)| value)
}

/// A player in a group where at least two in three are listed in one other position.
#[derive(Clone, Copy)]
pub struct OutOfPosition {
    pub member: usize,
    pub listed_as: Position,
    pub plays_like: Position,
}

pub fn out_of_position(grouping: &Grouping, positions: &[Option<Position>]) -> Vec<OutOfPosition> {
    let mut found = Vec::new();
    for (group, size) in grouping.sizes().into_iter().enumerate() {
        let listed = grouping.members(group).filter_map(|member| Some((member, (*positions.get(member)?)?)));
        let is_usual =
            |&position: &Position| 3 * listed.clone().filter(|(_, own)| *own == position).count() >= 2 * size;
        if let Some(plays_like) = Position::ALL.into_iter().find(is_usual) {
            let others = listed.filter(|&(_, own)| own != plays_like);
            found.extend(others.map(|(member, listed_as)| OutOfPosition { member, listed_as, plays_like }));
        }
    }
    found
}

impl Recipe {
    /// The members with enough games among `chosen` appearances, and their stats.
    pub fn aggregate(&self, data: &PlayerMatches, chosen: &[usize]) -> Aggregate {
        let mut by_member = self.by_member(data, chosen);
        let minutes = |rows: &Vec<usize>| minutes_in(data, rows);
        by_member.retain(|rows| !self.per_90 || minutes(rows) > 0.0);
        let scaled = || least_that_counts(by_member.iter().map(minutes), 10.0, MOST_MINUTES_ASKED);
        let least_minutes = self.least_minutes.map_or_else(scaled, |least| least as f64);
        by_member.sort_by_cached_key(|rows| minutes(rows) < least_minutes);
        let (members, stats) = self.summed(data, &by_member);
        let sample = Sample {
            shaping: members.partition_point(|member| member.minutes >= least_minutes),
            positions: members.iter().map(|member| member.position).collect(),
            matches: members.iter().map(|member| member.minutes.max(1.0) / 90.0).collect(),
        };
        Aggregate { members, stats, sample, least_minutes }
    }

    /// The odd and the even appearances of each player who has played enough.
    pub fn halves(&self, data: &PlayerMatches, chosen: &[usize]) -> Halves {
        let mut by_member = self.by_member(data, chosen);
        let least =
            least_that_counts(by_member.iter().map(|rows| minutes_in(data, rows)), 10.0, MOST_MINUTES_ASKED);
        let half = |rows: &[usize], first: usize| -> Vec<usize> {
            rows.iter().copied().skip(first).step_by(2).collect()
        };
        by_member.iter_mut().for_each(|rows| rows.sort_by_key(|&n| data.appearances[n].day));
        by_member.retain(|rows| {
            minutes_in(data, rows) >= least && (0..2).all(|first| minutes_in(data, &half(rows, first)) > 0.0)
        });
        let [odd, even] = [0, 1]
            .map(|first| self.summed(data, &Vec::from_iter(by_member.iter().map(|rows| half(rows, first)))));
        let matches =
            [&odd.0, &even.0].map(|members| members.iter().map(|member| member.minutes / 90.0).collect());
        Halves { stats: [odd.1, even.1], matches }
    }

    /// The appearances of each member with enough games.
    fn by_member(&self, data: &PlayerMatches, chosen: &[usize]) -> Vec<Vec<usize>> {
        let mut by_member =
            vec![Vec::new(); if self.by_team { data.teams.len() } else { data.players.len() }];
        for &n in chosen {
            let row = &data.appearances[n];
            by_member[if self.by_team { row.team } else { row.player } as usize].push(n);
        }
        by_member.retain(|rows| self.games(data, rows) >= self.fewest_games.max(1));
        by_member
    }

    fn games(&self, data: &PlayerMatches, rows: &[usize]) -> usize {
        match self.by_team {
            true => rows.iter().map(|&n| data.appearances[n].day).collect::<BTreeSet<_>>().len(),
            false => rows.len(),
        }
    }

    fn summed(&self, data: &PlayerMatches, by_member: &[Vec<usize>]) -> (Vec<Member>, Vec<Stat>) {
        let pairs = if self.rates { rates(&data.stats) } else { Vec::new() };
        let is_rate: Vec<bool> =
            data.stats.iter().map(|name| data.rates.contains(&name.to_lowercase())).collect();
        let summed: Vec<(Member, Vec<f64>)> =
            by_member.par_iter().map(|rows| self.member(data, rows, &pairs, &is_rate)).collect();

        let counted = data
            .stats
            .iter()
            .zip(&is_rate)
            .map(|(name, is_rate)| (name.to_lowercase(), !is_rate, family_of(name)));
        let rated = pairs.iter().map(|(name, won, _)| (name.clone(), false, family_of(&data.stats[*won])));
        let mut stats: Vec<(usize, Stat)> = (counted.chain(rated).enumerate())
            .map(|(column, (name, counted, family))| {
                let own_weight = self
                    .stat_weights
                    .iter()
                    .rfind(|(stat, _)| *stat == name)
                    .map_or(1.0, |(_, weight)| *weight);
                let values = summed.iter().map(|(_, values)| values[column]).collect();
                (family, Stat { name, counted, weight: self.family_weights[family] * own_weight, values })
            })
            .collect();
        if self.balance {
            let mut sizes = [0.0; FAMILIES.len()];
            stats
                .iter()
                .filter(|(_, stat)| stat.weight > 0.0 && stat.varies(summed.len()))
                .for_each(|(family, _)| sizes[*family] += 1.0);
            stats.iter_mut().for_each(|(family, stat)| stat.weight /= f64::max(sizes[*family], 1.0));
        }
        (
            summed.into_iter().map(|(member, _)| member).collect(),
            stats.into_iter().map(|(_, stat)| stat).collect(),
        )
    }

    fn member(
        &self,
        data: &PlayerMatches,
        places: &[usize],
        pairs: &[(String, usize, usize)],
        is_rate: &[bool],
    ) -> (Member, Vec<f64>) {
        let rows: Vec<&Appearance> = places.iter().map(|&n| &data.appearances[n]).collect();
        let games = self.games(data, places);
        // Each stat is averaged over the appearances that recorded it: a blank is not a zero.
        let (mut sums, mut exposures) = (vec![0.0; data.stats.len()], vec![0.0; data.stats.len()]);
        let share_of_a_game = games as f64 / rows.len() as f64;
        for (&n, row) in places.iter().zip(&rows) {
            let exposure =
                if self.per_90 && !self.by_team { f64::from(row.minutes) / 90.0 } else { share_of_a_game };
            for (((sum, total), &value), &is_rate) in
                sums.iter_mut().zip(&mut exposures).zip(data.row(n)).zip(is_rate)
            {
                let exposure = if is_rate { 1.0 } else { exposure };
                *sum += if value.is_nan() { 0.0 } else { f64::from(value) };
                *total += if value.is_nan() { 0.0 } else { exposure };
            }
        }
        let averages = sums
            .iter()
            .zip(&exposures)
            .map(|(sum, &exposure)| if exposure > 0.0 { sum / exposure } else { f64::NAN });
        let rate = |&(_, won, lost): &(String, usize, usize)| {
            let both = places
                .iter()
                .map(|&n| (data.row(n)[won], data.row(n)[lost]))
                .filter(|(won, lost)| !(won + lost).is_nan());
            let (won, tried) = both.fold((0.0, 0.0), |sums, (won, lost)| {
                (sums.0 + f64::from(won), sums.1 + f64::from(won + lost))
            });
            if tried > 0.0 { won / tried } else { f64::NAN }
        };
        let member = Member {
            player: (!self.by_team).then_some(rows[0].player),
            team: usual(&rows, |row| row.team),
            league: usual(&rows, |row| row.league),
            position: usual(&rows, |row| row.position).filter(|_| !self.by_team),
            games,
            minutes: minutes_in(data, places),
            age: rows.iter().filter_map(|row| row.age).max(),
        };
        (member, averages.chain(pairs.iter().map(rate)).collect())
    }
}
