use analysis::{engine::rows, playing_styles::StyleAxis};
use model::words;

use super::tell_apart;

/// The features that earned a name, and whether each is above the average.
type Traits = &'static [(usize, bool)];

/// A kind of group: its name, what earns it, and what that means on the pitch.
pub struct Habit {
    name: &'static str,
    pub traits: Traits,
    /// Each completes "They …".
    pub short: &'static str,
    pub long: &'static str,
}

const DIRECT: Habit = Habit {
    name: "Direct Vertical Play",
    traits: &[(0, true), (1, false)],
    short: "play direct",
    long: "get the ball forward early, in few passes",
};
const POSSESSION: Habit = Habit {
    name: "Possession-Oriented",
    traits: &[(1, true), (2, true)],
    short: "keep the ball",
    long: "keep the ball, in long runs of accurate passes",
};
const PRAGMATIC: Habit = Habit {
    name: "Pragmatic Style",
    traits: &[],
    short: "mix short and direct passing",
    long: "are neither very direct nor very patient on the ball",
};
const HIGH_PRESS: Habit = Habit {
    name: "High Press",
    traits: &[(0, true)],
    short: "press high",
    long: "win it back high up the pitch",
};
const LOW_BLOCK: Habit = Habit {
    name: "Low Block",
    traits: &[(0, false)],
    short: "sit deep",
    long: "win it back near their own goal",
};
const MID_PRESS: Habit = Habit {
    name: "Mid Press",
    traits: &[],
    short: "defend in a mid block",
    long: "win it back neither very high nor very deep",
};

/// A feature as a fan would say it, by its key, with what multiplies its figures and what follows them.
pub fn in_football_words(key: &str) -> Option<(&'static str, f32, &'static str)> {
    Some(match key {
        "forward_pass_share" => ("forward passes", 100.0, "%"),
        "pass_acc_pct" => ("pass accuracy", 1.0, "%"),
        "possession_pct" => ("possession", 1.0, "%"),
        "progressive_pass_share" => ("progressive passes", 100.0, "%"),
        "final_third_pass_share" => ("final-third passes", 100.0, "%"),
        "avg_pass_length" => ("pass length", 1.0, " m"),
        "match_tempo" => ("passing tempo", 1.0, ""),
        "counterattack_share" => ("counterattacks", 100.0, "%"),
        "recovery_height_index" => ("height of ball wins", 1.0, ""),
        "loss_height_index" => ("height of ball losses", 1.0, ""),
        "high_recovery_share" => ("final-third ball wins", 100.0, "%"),
        "clearances_per_recovery" => ("clearances per ball win", 1.0, ""),
        "ppda" => ("passes allowed (PPDA)", 1.0, ""),
        _ => return None,
    })
}

/// One axis of the styles, with a name for each of its groups.
pub struct NamedAxis<'a> {
    pub fit: &'a StyleAxis,
    pub names: Vec<String>,
    pub habits: Vec<&'static Habit>,
}

impl<'a> NamedAxis<'a> {
    pub fn build_up(fit: &'a StyleAxis) -> Self {
        Self::by_rule(fit, |profile| {
            let (forward, per_possession, accuracy) = (profile[0], profile[1], profile[2]);
            match () {
                () if forward > 0.5 && per_possession < -0.3 => &DIRECT,
                () if per_possession > 0.5 && accuracy > 0.3 => &POSSESSION,
                () => &PRAGMATIC,
            }
        })
    }

    pub fn pressing(fit: &'a StyleAxis) -> Self {
        Self::by_rule(fit, |profile| match profile[0] {
            height if height > 0.7 => &HIGH_PRESS,
            height if height < -0.7 => &LOW_BLOCK,
            _ => &MID_PRESS,
        })
    }

    fn by_rule(fit: &'a StyleAxis, rule: fn(&[f64]) -> &'static Habit) -> Self {
        let habits: Vec<&Habit> = rows(&fit.profiles).map(rule).collect();
        let names: Vec<String> = habits.iter().map(|habit| habit.name.to_owned()).collect();
        let leading: Vec<Vec<f64>> = rows(&fit.profiles).map(|profile| vec![profile[0]]).collect();
        let describe =
            |_, highest| format!("{} {}", words::comparative(false, highest), fit.features[0].name);
        Self { fit, names: tell_apart(&names, &leading, describe), habits }
    }

    pub fn name_of(&self, team_season: usize) -> &str {
        &self.names[self.fit.labels[team_season]]
    }
}
