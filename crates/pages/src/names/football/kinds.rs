//! Where on the pitch a group of players belongs, from its listed positions and its crossing.

use analysis::{
    engine::stats::mean,
    roles::{
        Roles,
        skills::{Skill, Skills},
    },
};
use model::Position;

/// Crosses for each clearance. Sites count both differently, and these hold for all of them.
const SURELY_WIDE: f64 = 0.2;
const SURELY_CENTRAL: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Goalkeeper,
    CentreBack,
    FullBack,
    /// The stats cannot tell which.
    Defender,
    Midfielder,
    Forward,
    /// No position has most of the group, or none is listed.
    Mixed,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        ["goalkeeper", "centre-back", "full-back", "defender", "midfielder", "forward", "player"]
            [self as usize]
    }
}

/// The share of a group that is listed in each position.
pub fn shares(roles: &Roles, group: usize) -> [f64; 4] {
    let listed = |row: usize| roles.sample.positions.get(row).copied().flatten();
    Position::ALL.map(|position| {
        mean(roles.grouping.members(group).map(|row| f64::from(listed(row) == Some(position))))
    })
}

fn by_position([goalkeepers, defenders, midfielders, forwards]: [f64; 4]) -> Kind {
    match () {
        () if goalkeepers > 0.6 => Kind::Goalkeeper,
        () if defenders > 0.5 || (defenders >= midfielders && defenders + midfielders > 0.85) => {
            Kind::Defender
        }
        () if forwards > 0.5 => Kind::Forward,
        () if midfielders > 0.5 || (midfielders >= forwards && midfielders + forwards > 0.75) => {
            Kind::Midfielder
        }
        () if midfielders + defenders > 0.85 => Kind::Midfielder,
        () if midfielders + forwards > 0.75 => Kind::Forward,
        () => Kind::Mixed,
    }
}

/// Each group's.
pub fn kinds(roles: &Roles, skills: &Skills) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = (0..roles.groups()).map(|group| by_position(shares(roles, group))).collect();
    let Some(crosses) = skills.stat(Skill::Crosses) else { return kinds };
    let defences: Vec<usize> = (0..kinds.len()).filter(|&group| kinds[group] == Kind::Defender).collect();
    let all = || defences.iter().map(|&group| roles.averages[(group, crosses)]);
    let (fewest, most) = (all().fold(f64::INFINITY, f64::min), all().fold(0.0, f64::max));
    for (&group, own) in defences.iter().zip(all()) {
        let ratio =
            skills.stat(Skill::Clearances).map(|clearances| own / roles.averages[(group, clearances)]);
        kinds[group] = match ratio {
            Some(ratio) if ratio > SURELY_WIDE => Kind::FullBack,
            Some(ratio) if ratio < SURELY_CENTRAL => Kind::CentreBack,
            _ if 3.0 * own < most => Kind::CentreBack,
            _ if own > 3.0 * fewest => Kind::FullBack,
            _ => Kind::Defender,
        };
    }
    kinds
}
