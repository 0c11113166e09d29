use analysis::{engine::rows, playing_styles::StyleAxis};
use model::words;

use super::tell_apart;

/// The features that earned a name, and whether each is above the average.
type Traits = &'static [(usize, bool)];

/// One axis of the styles, with a name for each of its groups.
pub struct NamedAxis<'a> {
    pub fit: &'a StyleAxis,
    pub names: Vec<String>,
    pub traits: Vec<Traits>,
}

impl<'a> NamedAxis<'a> {
    pub fn build_up(fit: &'a StyleAxis) -> Self {
        Self::by_rule(fit, |profile| {
            let (forward, per_possession, accuracy) = (profile[0], profile[1], profile[2]);
            match () {
                () if forward > 0.5 && per_possession < -0.3 => {
                    ("Direct Vertical Play", &[(0, true), (1, false)])
                }
                () if per_possession > 0.5 && accuracy > 0.3 => {
                    ("Possession-Oriented", &[(1, true), (2, true)])
                }
                () => ("Pragmatic Style", &[]),
            }
        })
    }

    pub fn pressing(fit: &'a StyleAxis) -> Self {
        Self::by_rule(fit, |profile| match profile[0] {
            height if height > 0.7 => ("High Press", &[(0, true)]),
            height if height < -0.7 => ("Low Block", &[(0, false)]),
            _ => ("Mid Press", &[]),
        })
    }

    fn by_rule(fit: &'a StyleAxis, rule: fn(&[f64]) -> (&'static str, Traits)) -> Self {
        let (names, traits): (Vec<String>, Vec<Traits>) =
            rows(&fit.profiles).map(rule).map(|(name, traits)| (name.to_owned(), traits)).unzip();
        let leading: Vec<Vec<f64>> = rows(&fit.profiles).map(|profile| vec![profile[0]]).collect();
        let describe =
            |_, highest| format!("{} {}", words::comparative(false, highest), fit.features[0].name);
        Self { fit, names: tell_apart(&names, &leading, describe), traits }
    }

    pub fn name_of(&self, team_season: usize) -> &str {
        &self.names[self.fit.labels[team_season]]
    }
}
