use serde::{Deserialize, Serialize};

use crate::{Axis, Measure};

/// A measure on an axis of the style map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapAxis {
    Score(Measure),
    PerGame(Measure),
}

impl MapAxis {
    /// Every measure in each form that it has: the scores, blends first, and then the figures per game.
    pub fn all() -> Vec<Self> {
        let all = || Measure::ALL.iter().copied();
        let with_figures = || all().filter(|measure| measure.has_figure_per_game());
        let blends = all().filter(|measure| !measure.has_figure_per_game());
        let scores = blends.chain(with_figures().filter(|&measure| measure != Measure::PointsPerGame));
        scores.map(Self::Score).chain(with_figures().map(Self::PerGame)).collect()
    }

    /// A count's plain key is its figure per game, so its score is `KEY_score`.
    pub fn key(self) -> String {
        match self {
            Self::Score(measure) if measure.has_figure_per_game() => format!("{}_score", measure.key()),
            Self::Score(measure) | Self::PerGame(measure) => measure.key().to_owned(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Score(measure) if measure.has_figure_per_game() => format!("{} (score)", measure.title()),
            Self::Score(measure) => measure.title(),
            Self::PerGame(measure) => format!("{} per game", measure.title()),
        }
    }

    /// In its own unit where it has one, and otherwise as a score.
    pub fn plain(measure: Measure) -> Self {
        if measure.has_figure_per_game() { Self::PerGame(measure) } else { Self::Score(measure) }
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
