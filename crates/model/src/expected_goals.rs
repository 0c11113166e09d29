use crate::Match;

/// Whose estimates some expected goals are. Models differ, so no figure or axis holds two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum XgModel {
    FiveThirtyEight,
    MatchFiles,
}

impl XgModel {
    pub const ALL: [Self; 2] = [Self::FiveThirtyEight, Self::MatchFiles];

    /// As it reads after "from".
    pub fn name(self) -> &'static str {
        match self {
            Self::FiveThirtyEight => "FiveThirtyEight",
            Self::MatchFiles => "the match files",
        }
    }
}

/// A side's expected goals over the matches that have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpectedGoals {
    pub model: XgModel,
    pub matches: u32,
    /// For and against, in hundredths.
    pub totals: [u32; 2],
}

impl ExpectedGoals {
    /// As side 0 (home) or 1 (away) saw them.
    pub fn of_match(game: &Match, side: usize) -> Option<Self> {
        let totals = game.xg.map(|xg| [xg[side], xg[1 - side]].map(u32::from))?;
        Some(Self { model: XgModel::MatchFiles, matches: 1, totals })
    }

    /// The sum of those from one model: the match files' if any are, since those are the newer.
    pub fn sum(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().reduce(|sum, more| match sum.model == more.model {
            true => Self {
                model: sum.model,
                matches: sum.matches + more.matches,
                totals: [0, 1].map(|side| sum.totals[side] + more.totals[side]),
            },
            false => std::cmp::max_by_key(sum, more, |xg| xg.model),
        })
    }

    pub fn per_game(self) -> [f64; 2] {
        self.totals.map(|total| f64::from(total) / 100.0 / f64::from(self.matches))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_models_are_never_summed() {
        let old = ExpectedGoals { model: XgModel::FiveThirtyEight, matches: 38, totals: [7600, 3800] };
        let new = ExpectedGoals { model: XgModel::MatchFiles, matches: 10, totals: [1500, 500] };
        for all in [[old, new, old, new], [new, old, new, old]] {
            let sum = ExpectedGoals::sum(all).unwrap();
            assert_eq!((sum.model, sum.matches, sum.per_game()), (XgModel::MatchFiles, 20, [1.5, 0.5]));
        }
    }
}
