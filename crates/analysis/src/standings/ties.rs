//! Orders a table, and parts clubs that are level on points.

use model::{Match, Record, TieBreak};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{SeasonRules, Standing, split::Groups};

pub struct Ranking<'a> {
    /// Each club's matches, with its side. Empty where only the season's summaries are kept.
    matches: FxHashMap<usize, Vec<(&'a Match, usize)>>,
    rules: &'a SeasonRules<'a>,
    groups: Option<&'a Groups>,
    is_complete: bool,
}

/// Sorts from the highest `merit` down, and gives the runs of clubs that it leaves level.
fn level_runs(
    clubs: &mut [Standing],
    merit: impl Fn(&Standing) -> f64,
) -> impl Iterator<Item = &mut [Standing]> {
    let merits: FxHashMap<usize, f64> =
        clubs.iter().map(|standing| (standing.club, merit(standing) + 0.0)).collect();
    clubs.sort_by(|a, b| merits[&b.club].total_cmp(&merits[&a.club]));
    clubs.chunk_by_mut(move |a, b| merits[&a.club] == merits[&b.club]).filter(|run| run.len() > 1)
}

impl<'a> Ranking<'a> {
    pub fn new(
        season: &[&'a Match],
        rules: &'a SeasonRules,
        groups: Option<&'a Groups>,
        is_complete: bool,
    ) -> Self {
        let mut matches: FxHashMap<usize, Vec<_>> = FxHashMap::default();
        for (game, side) in season.iter().flat_map(|&game| [(game, 0), (game, 1)]) {
            matches.entry(game.clubs[side] as usize).or_default().push((game, side));
        }
        Self { matches, rules, groups, is_complete }
    }

    /// Also sets each club's `tie_rank`. Clubs that nothing parts keep their order.
    pub fn sort(&self, standings: &mut [Standing], steps: &[TieBreak]) {
        standings.sort_by_key(|standing| standing.settled.section);
        for section in standings.chunk_by_mut(|a, b| a.settled.section == b.settled.section) {
            let played_no_group =
                self.groups.is_some_and(|groups| groups.is_below_the_groups(section[0].club));
            let steps = if played_no_group { &[TieBreak::RegularSeason] } else { steps };
            for level in level_runs(section, |standing| self.in_proportion(standing, standing.points)) {
                self.part(level, steps, None);
                (1..).zip(level).for_each(|(rank, standing)| standing.settled.tie_rank = rank);
            }
        }
    }

    fn in_proportion(&self, standing: &Standing, total: i64) -> f64 {
        total as f64 / if self.rules.per_game { standing.record.played().max(1).into() } else { 1.0 }
    }

    /// `mini_table` holds the clubs of the head-to-head table that an earlier step began.
    fn part(&self, level: &mut [Standing], steps: &[TieBreak], mini_table: Option<&FxHashSet<usize>>) {
        let Some((&step, later)) = steps.split_first() else { return };
        let needs_matches = !matches!(step, TieBreak::GoalDifference | TieBreak::Goals | TieBreak::Wins);
        if needs_matches && self.matches.is_empty() {
            // The stored order holds, unless another rule has since made other clubs level.
            let ranks: FxHashSet<u32> = level.iter().map(|standing| standing.settled.tie_rank).collect();
            return match ranks.len() == level.len() && !ranks.contains(&0) {
                true => level.sort_by_key(|standing| standing.settled.tie_rank),
                false => self.part(level, later, None),
            };
        }
        let these: FxHashSet<usize> = level.iter().map(|standing| standing.club).collect();
        let mini_table = mini_table.filter(|_| step != TieBreak::HeadToHeadPoints);
        let rivals = mini_table.unwrap_or(&these);
        let is_head_to_head = is_head_to_head(step);
        if is_head_to_head && !self.have_met_enough(rivals) {
            return self.part(level, later, mini_table);
        }
        for still_level in level_runs(level, |standing| self.merit(step, standing, rivals)) {
            self.part(still_level, later, is_head_to_head.then_some(rivals));
        }
    }

    fn matches_against(
        &self,
        club: usize,
        rivals: Option<&FxHashSet<usize>>,
    ) -> impl Iterator<Item = &(&'a Match, usize)> {
        let all = self.matches.get(&club).into_iter().flatten();
        all.filter(move |(game, side)| {
            rivals.is_none_or(|rivals| rivals.contains(&(game.clubs[1 - side] as usize)))
        })
    }

    /// In a season that is not complete, head-to-head records count only once each pair has met home and away.
    fn have_met_enough(&self, rivals: &FxHashSet<usize>) -> bool {
        let grounds = |&club: &usize| {
            self.matches_against(club, Some(rivals))
                .map(|(game, _)| game.clubs)
                .collect::<FxHashSet<_>>()
                .len()
        };
        self.is_complete || rivals.iter().all(|club| grounds(club) == 2 * (rivals.len() - 1))
    }

    fn merit(&self, step: TieBreak, standing: &Standing, rivals: &FxHashSet<usize>) -> f64 {
        let matches = || self.matches_against(standing.club, is_head_to_head(step).then_some(rivals));
        let head_to_head = || {
            let mut record = Record::default();
            matches().for_each(|&(game, side)| record.add_match(game, side));
            record
        };
        let entry = self.groups.map(|groups| groups.entry(standing.club));
        match step {
            TieBreak::GoalDifference => self.in_proportion(standing, standing.record.goal_difference()),
            TieBreak::Goals => self.in_proportion(standing, standing.record.scored.into()),
            TieBreak::Wins => self.in_proportion(standing, standing.record.won.into()),
            TieBreak::HeadToHeadPoints => head_to_head().points(self.rules.for_a_win) as f64,
            TieBreak::HeadToHeadGoalDifference => head_to_head().goal_difference() as f64,
            TieBreak::HeadToHeadGoals => head_to_head().scored.into(),
            TieBreak::AwayGoals | TieBreak::HeadToHeadAwayGoals => {
                matches().filter(|(_, side)| *side == 1).map(|(game, _)| f64::from(game.goals[1])).sum()
            }
            TieBreak::UnroundedPoints => entry.is_some_and(|entry| !entry.rounded_up).into(),
            TieBreak::RegularSeason => entry.map_or(0.0, |entry| -(entry.place as f64)),
        }
    }
}

fn is_head_to_head(step: TieBreak) -> bool {
    use TieBreak::{HeadToHeadAwayGoals, HeadToHeadGoalDifference, HeadToHeadGoals, HeadToHeadPoints};
    matches!(step, HeadToHeadPoints | HeadToHeadGoalDifference | HeadToHeadGoals | HeadToHeadAwayGoals)
}
