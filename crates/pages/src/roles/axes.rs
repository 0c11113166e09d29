//! The two principal components as a map's axes, named after the stats that pull towards each end.

use analysis::{
    engine::{
        row,
        stats::{least, ranked, root_mean_square},
    },
    roles::{
        Roles,
        skills::{Skill, Skills, Theme},
    },
};
use model::{Axis, Xy, words};

use crate::draw::xy;

/// An end is named after a stat only if it pulls this hard, as a share of the hardest pull.
const LEAST_PULL: f64 = 0.35;

pub struct Axes {
    pub x: Axis,
    pub y: Axis,
    /// The stat that pulls hardest across the map.
    pub leading: usize,
    /// From each component to its axis, which is in standard deviations.
    scales: [f64; 2],
}

fn activity(skill: Skill) -> &'static str {
    match (skill, skill.theme()) {
        (Skill::Aerials, _) => "aerial play",
        (Skill::GoalKicks | Skill::LongPasses, _) => "kicking long",
        (Skill::Claims, _) => "claiming crosses",
        (_, Theme::Goalkeeping) => "facing shots",
        (Skill::Dribbles | Skill::Carries, _) | (_, Theme::Scoring) => "attacking",
        (_, Theme::Creating) => "creating",
        (_, Theme::Passing) => "passing",
        (_, Theme::Defending) => "defending",
    }
}

/// Defending goes to the left, and passing to the top.
fn sign(component: usize, pulls: &[f64], skills: &Skills) -> f64 {
    let pull = |theme: Theme| -> f64 {
        skills.iter().filter(|(_, meaning)| meaning.skill.theme() == theme).map(|(stat, _)| pulls[stat]).sum()
    };
    let forwards =
        if component == 0 { pull(Theme::Scoring) - pull(Theme::Defending) } else { pull(Theme::Passing) };
    if forwards < 0.0 { -1.0 } else { 1.0 }
}

struct Namer<'a> {
    roles: &'a Roles,
    skills: &'a Skills,
    labels: &'a [String],
    /// The stats that lead an axis already.
    taken: Vec<usize>,
}

impl Namer<'_> {
    fn label(&self, stat: usize) -> &str {
        self.labels[stat].trim_end_matches(" per 90").trim_end_matches(" per match")
    }

    fn end(&self, stat: usize, is_more: bool) -> String {
        let is_counted = self.roles.stats[stat].counted || self.skills.of_stat(stat).is_some();
        format!("{} {}", words::comparative(is_counted, is_more), self.label(stat))
    }

    fn axis(&mut self, pulls: &[f64]) -> Axis {
        let by_skill = self.skills.iter().len() >= 4;
        let mut stats = ranked(pulls.iter().copied());
        stats.retain(|&stat| {
            !self.taken.contains(&stat) && (!by_skill || self.skills.of_stat(stat).is_some())
        });
        if stats.is_empty() {
            stats = ranked(pulls.iter().copied());
        }
        let hardest = stats.iter().map(|&stat| pulls[stat].abs()).fold(0.0, f64::max);
        let is_hard = |stat: &usize, sign: f64| sign * pulls[*stat] >= LEAST_PULL * hardest;
        let high = stats.first().copied().filter(|stat| is_hard(stat, 1.0));
        let low = stats.last().copied().filter(|stat| is_hard(stat, -1.0));
        self.taken.extend(high.iter().chain(&low));
        let subject = |stat: usize| match self.skills.of_stat(stat).filter(|_| by_skill) {
            Some(meaning) => activity(meaning.skill),
            None => self.label(stat),
        };
        let (title, ends) = match (low, high) {
            (Some(low), Some(high)) => {
                let [from, to] = if subject(low) == subject(high) {
                    [low, high].map(|stat| self.label(stat))
                } else {
                    [low, high].map(subject)
                };
                (format!("From {from} to {to}"), [self.end(low, true), self.end(high, true)])
            }
            (None, Some(high)) => {
                (format!("Mostly {}", subject(high)), [self.end(high, false), self.end(high, true)])
            }
            (Some(low), None) => {
                (format!("Mostly {}", subject(low)), [self.end(low, true), self.end(low, false)])
            }
            (None, None) => return Axis::around("", []),
        };
        Axis::around(&title, []).between(&ends[0], &ends[1])
    }
}

impl Axes {
    pub fn new(roles: &Roles, skills: &Skills, labels: &[String]) -> Self {
        let (mut namer, mut scales) = (Namer { roles, skills, labels, taken: Vec::new() }, [0.0; 2]);
        let [x, y] = [0, 1].map(|component| {
            let spread = root_mean_square((0..roles.sample.shaping).map(|row| roles.plane[(row, component)]));
            if roles.pca.explained.get(component).is_none_or(|&share| share < 1e-12) {
                return Axis::around("", []);
            }
            // In proportion to each stat's correlation with the component, whatever its weight.
            let loadings = row(&roles.pca.loadings, component).iter().zip(&roles.says);
            let pulls: Vec<f64> = loadings.map(|(loading, say)| loading / say).collect();
            let sign = sign(component, &pulls, skills);
            scales[component] = sign / spread;
            namer.axis(&Vec::from_iter(pulls.iter().map(|pull| sign * pull)))
        });
        let leading = least(row(&roles.pca.loadings, 0).iter().map(|loading| -loading.abs()));
        Self { x, y, leading, scales }
    }

    pub fn place(&self, roles: &Roles, row: usize) -> Xy {
        xy(self.scales[0] * roles.plane[(row, 0)], self.scales[1] * roles.plane[(row, 1)])
    }
}
