//! What kind of side some scores describe.

use model::{Measure, Scores};

pub const DOMINANT_FROM: f64 = 0.75;
pub const ON_TOP_FROM: f64 = 0.3;
const OUTSHOT_FROM: f64 = -0.3;
const TEMPER_BEYOND: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Dominant,
    OnTop,
    Middle,
    Outshot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    Clean,
    Even,
    Physical,
}

impl Level {
    pub fn of(scores: &Scores) -> Self {
        match Measure::Dominance.score(scores) {
            DOMINANT_FROM.. => Self::Dominant,
            ON_TOP_FROM.. => Self::OnTop,
            ..=OUTSHOT_FROM => Self::Outshot,
            _ => Self::Middle,
        }
    }
}

impl Temper {
    pub fn of(scores: &Scores) -> Self {
        match Measure::Physical.score(scores) {
            score if score < -TEMPER_BEYOND => Self::Clean,
            score if score > TEMPER_BEYOND => Self::Physical,
            _ => Self::Even,
        }
    }
}
