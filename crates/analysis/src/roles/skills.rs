//! The stats that a coach asks about first, whatever a file calls them. `data/player-stats.csv` lists the headings.

use std::{collections::HashMap, sync::LazyLock};

use model::search::plain;

/// In the order of a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Saves,
    ReflexSaves,
    GoalsConceded,
    Claims,
    GoalKicks,
    Goals,
    Shots,
    BoxTouches,
    Assists,
    KeyPasses,
    Crosses,
    Dribbles,
    Carries,
    Passes,
    ProgressivePasses,
    LongPasses,
    Aerials,
    Tackles,
    Interceptions,
    Recoveries,
    Clearances,
}

const IDS: [(&str, Skill); 21] = [
    ("saves", Skill::Saves),
    ("reflex saves", Skill::ReflexSaves),
    ("goals conceded", Skill::GoalsConceded),
    ("claims", Skill::Claims),
    ("goal kicks", Skill::GoalKicks),
    ("goals", Skill::Goals),
    ("shots", Skill::Shots),
    ("box touches", Skill::BoxTouches),
    ("assists", Skill::Assists),
    ("key passes", Skill::KeyPasses),
    ("crosses", Skill::Crosses),
    ("dribbles", Skill::Dribbles),
    ("carries", Skill::Carries),
    ("passes", Skill::Passes),
    ("progressive passes", Skill::ProgressivePasses),
    ("long passes", Skill::LongPasses),
    ("aerials", Skill::Aerials),
    ("tackles", Skill::Tackles),
    ("interceptions", Skill::Interceptions),
    ("recoveries", Skill::Recoveries),
    ("clearances", Skill::Clearances),
];

/// The skills that stand together in a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Goalkeeping,
    Scoring,
    Creating,
    Passing,
    Defending,
}

impl Skill {
    pub fn theme(self) -> Theme {
        match self {
            _ if self <= Self::GoalKicks => Theme::Goalkeeping,
            _ if self <= Self::BoxTouches => Theme::Scoring,
            _ if self <= Self::Carries => Theme::Creating,
            _ if self <= Self::LongPasses => Theme::Passing,
            _ => Theme::Defending,
        }
    }

    /// Against 1 for any other stat. A file may count shots in twenty ways, and they would otherwise decide every role.
    /// Four skills tell apart the roles within a position, and count twice as much again.
    pub fn say_in_a_role(self) -> f64 {
        if matches!(self, Self::Passes | Self::Crosses | Self::Aerials | Self::Tackles) { 6.0 } else { 3.0 }
    }

    /// Goalkeeping includes getting the ball away again.
    pub fn is_a_goalkeepers(self) -> bool {
        self.theme() == Theme::Goalkeeping || matches!(self, Self::Passes | Self::LongPasses)
    }
}

/// What a heading means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub skill: Skill,
    /// As it reads within a sentence.
    pub name: &'static str,
    /// Of a skill's stats, the one with the least stands for it.
    rank: usize,
}

/// A heading without its unit, or the words that sites put over a group of columns.
fn key(heading: &str) -> String {
    const UNTELLING: [&str; 10] =
        ["per", "90", "p90", "match", "game", "total", "overall", "performance", "standard", "progression"];
    let spelt = heading.replace('%', " pct ").replace('+', " plus ").replace('_', " ");
    let words = plain(&spelt).replace("90 minutes", "90");
    let is_abbreviated = words.contains(" x") || words.starts_with('x') || words.contains("npx");
    let is_telling = |word: &&str| !(UNTELLING.contains(word) || (is_abbreviated && *word == "expected"));
    words.split(' ').filter(is_telling).collect()
}

static MEANINGS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
    let mut meanings = HashMap::new();
    for line in include_str!("../../../../data/player-stats.csv").lines().skip(1) {
        let mut cells = line.split(',');
        let [id, name, headings] = std::array::from_fn(|_| cells.next().expect("three cells in each row"));
        let &(_, skill) = IDS.iter().find(|(own, _)| *own == id).expect("a known skill");
        for heading in headings.split('|').chain([name]) {
            let rank = meanings.len();
            meanings.entry(key(heading)).or_insert(Meaning { skill, name, rank });
        }
    }
    meanings
});

pub fn meaning(heading: &str) -> Option<Meaning> {
    MEANINGS.get(&key(heading)).copied()
}

/// For each skill that some stats have, the place of the one that stands for it.
#[derive(Clone, Debug, Default)]
pub struct Skills(Vec<(usize, Meaning)>);

impl Skills {
    pub fn among<'a>(headings: impl Iterator<Item = &'a String>) -> Self {
        let mut found: Vec<_> =
            headings.enumerate().filter_map(|(n, heading)| Some((n, meaning(heading)?))).collect();
        found.sort_by_key(|(_, meaning)| (meaning.skill, meaning.rank));
        found.dedup_by_key(|(_, meaning)| meaning.skill);
        Self(found)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, Meaning)> + Clone {
        self.0.iter().copied()
    }

    pub fn stat(&self, skill: Skill) -> Option<usize> {
        self.iter().find(|(_, meaning)| meaning.skill == skill).map(|(stat, _)| stat)
    }

    pub fn of_stat(&self, stat: usize) -> Option<Meaning> {
        self.iter().find(|&(own, _)| own == stat).map(|(_, meaning)| meaning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skill_is_known_under_each_sites_heading_and_nothing_else_passes_for_it() {
        let skill = |heading: &str| meaning(heading).map(|meaning| meaning.skill);
        for heading in ["Tackles TklW per 90", "tackles won", "Tck/90", "Defensive duels per 90"] {
            assert_eq!(skill(heading), Some(Skill::Tackles), "{heading}");
        }
        assert_eq!(["Expected xG", "Expected goals", "xG_Expected"].map(skill), [Some(Skill::Shots); 3]);
        assert_eq!(["Per 90 Minutes Gls", "goals_overall"].map(skill), [Some(Skill::Goals); 2]);
        for heading in ["G+A", "Cmp%", "Tackles lost", "Minutes per goal", "Own goals", "Blocks Sh", ""] {
            assert_eq!(skill(heading), None, "{heading}");
        }
    }
}
