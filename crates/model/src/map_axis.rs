use serde::{Deserialize, Serialize};

use crate::{Axis, Measure, measure::Source};

/// A measure on an axis of the style map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapAxis {
    Score(Measure),
    PerGame(Measure),
}

impl MapAxis {
    /// Every measure in each form that it has: the scores, blends first, and then the figures per game.
    pub fn all() -> Vec<Self> {
        let is_blend = |measure: &&Measure| matches!(measure.source(), Source::Blend(_));
        let scores = Measure::ALL.iter().filter(is_blend).chain(Measure::COUNTED);
        let per_game = Measure::ALL.iter().filter(|measure| !is_blend(measure));
        scores.copied().map(Self::Score).chain(per_game.copied().map(Self::PerGame)).collect()
    }

    /// A count's plain key is its figure per game, so its score is `KEY_score`.
    pub fn key(self) -> String {
        match self {
            Self::Score(measure) if measure.place().is_some() => format!("{}_score", measure.key()),
            Self::Score(measure) | Self::PerGame(measure) => measure.key().to_owned(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Score(measure) if measure.place().is_some() => format!("{} (score)", measure.title()),
            Self::Score(measure) => measure.title(),
            Self::PerGame(measure) => format!("{} per game", measure.title()),
        }
    }

    pub fn measure(self) -> Measure {
        let (Self::Score(measure) | Self::PerGame(measure)) = self;
        measure
    }

    pub fn around(self, values: impl IntoIterator<Item = f32>) -> Axis {
        let [low, high] = self.measure().ends();
        let axis = Axis::around(&self.title(), values).between(low, high);
        if self == Self::Score(self.measure()) { axis } else { Axis { ticks: crate::Ticks::Numbers, ..axis } }
    }
}
