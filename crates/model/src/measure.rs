//! The one catalogue of what can be measured of a team-season.
//!
//! An entry gives a measure its columns in the map's downloads, its place in the axis menus, and its luck
//! margins. After adding a count, run `scripts/summarise` so that the built-in figures have it too.

/// What a match file counts for each side, in the order of [`Counts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    Shots,
    ShotsOnTarget,
    Corners,
    Fouls,
    YellowCards,
}

pub const TALLIES: usize = Tally::YellowCards as usize + 1;

/// Each tally of one match: home, then away.
pub type Counts = [[u8; 2]; TALLIES];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The side's own count in each match.
    Own(Tally),
    /// Its opponents' count.
    Opponents(Tally),
    /// The mean of other measures' scores, each with its sign.
    Blend(&'static [(Measure, f64)]),
    /// The results, at three points for a win.
    Points,
    /// The season's points, less those that its dominance usually brings.
    PointsOverPlay,
    /// Expected goals, for (0) or against (1). Not every season has them.
    Expected(usize),
}

struct Entry {
    key: &'static str,
    name: &'static str,
    source: Source,
    ends: [&'static str; 2],
}

const fn count(key: &'static str, name: &'static str, source: Source) -> Entry {
    Entry { key, name, source, ends: ["Fewer", "More"] }
}

macro_rules! catalogue {
    ($($measure:ident => $entry:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum Measure { $($measure,)* }

        const ALL: &[Measure] = &[$(Measure::$measure,)*];
        const ENTRIES: &[Entry] = {
            use {Measure::*, Source::*};
            &[$($entry,)*]
        };
    };
}

// Counts come first. The summaries store their sums in this order, so a new one goes after the others.
catalogue! {
    Shots => count("shots", "shots", Own(Tally::Shots)),
    ShotsFaced => count("shots_faced", "shots faced", Opponents(Tally::Shots)),
    ShotsOnTarget => count("shots_on_target", "shots on target", Own(Tally::ShotsOnTarget)),
    ShotsOnTargetFaced => count("shots_on_target_faced", "shots on target faced", Opponents(Tally::ShotsOnTarget)),
    Corners => count("corners", "corners", Own(Tally::Corners)),
    CornersConceded => count("corners_conceded", "corners conceded", Opponents(Tally::Corners)),
    Fouls => count("fouls", "fouls", Own(Tally::Fouls)),
    YellowCards => count("yellow_cards", "yellow cards", Own(Tally::YellowCards)),
    FoulsWon => count("fouls_won", "fouls won", Opponents(Tally::Fouls)),
    Dominance => Entry {
        key: "dominance",
        name: "dominance",
        source: Blend(&[
            (Shots, 1.0), (ShotsFaced, -1.0),
            (ShotsOnTarget, 1.0), (ShotsOnTargetFaced, -1.0),
            (Corners, 1.0), (CornersConceded, -1.0),
        ]),
        ends: ["Outshot", "Dominant"],
    },
    Physical => Entry {
        key: "physical",
        name: "physical play",
        source: Blend(&[(Fouls, 1.0), (YellowCards, 1.0)]),
        ends: ["Cleaner", "More fouls and cards"],
    },
    PointsPerGame => count("points_per_game", "points", Points),
    Openness => Entry {
        key: "openness",
        name: "openness",
        source: Blend(&[(Shots, 1.0), (ShotsFaced, 1.0), (ShotsOnTarget, 1.0), (ShotsOnTargetFaced, 1.0)]),
        ends: ["Tight games", "Shots at both ends"],
    },
    PointsOverPlay => Entry {
        key: "points_over_play",
        name: "points over play",
        source: Source::PointsOverPlay,
        ends: ["Fewer than their play", "More than their play"],
    },
    Xg => count("xg", "expected goals", Expected(0)),
    XgAgainst => count("xg_against", "expected goals against", Expected(1)),
}

/// How many measures are counted in each match.
pub const COUNTED: usize = {
    let mut counted = 0;
    while matches!(ENTRIES[counted].source, Source::Own(_) | Source::Opponents(_)) {
        counted += 1;
    }
    counted
};

/// A figure for each counted measure, in the catalogue's order.
pub type PerMeasure<T> = [T; COUNTED];

/// Standard deviations from the average of a side's own league and season.
pub type Scores = PerMeasure<f64>;

impl Measure {
    pub const ALL: &[Self] = ALL;
    pub const COUNTED: &[Self] = ALL.split_at(COUNTED).0;

    /// What the style map's groups and neighbours are found on.
    pub const STYLE: &[Self] = &[
        Self::Shots,
        Self::ShotsFaced,
        Self::ShotsOnTarget,
        Self::ShotsOnTargetFaced,
        Self::Corners,
        Self::CornersConceded,
        Self::Fouls,
        Self::YellowCards,
    ];

    pub const USUAL_AXES: [Self; 2] = [Self::Dominance, Self::Physical];
    pub const EXPECTED: [Self; 2] = [Self::Xg, Self::XgAgainst];

    /// Its CSV column, its JSON field and its value in an address. Scripts rely on it.
    pub fn key(self) -> &'static str {
        ENTRIES[self as usize].key
    }

    /// As it reads within a sentence.
    pub fn name(self) -> &'static str {
        ENTRIES[self as usize].name
    }

    pub fn title(self) -> String {
        crate::words::capitalised(self.name())
    }

    /// What a low value means, and a high one.
    pub fn ends(self) -> [&'static str; 2] {
        ENTRIES[self as usize].ends
    }

    #[inline]
    pub const fn source(self) -> Source {
        ENTRIES[self as usize].source
    }

    /// Its place in a [`PerMeasure`], if it is counted.
    pub fn place(self) -> Option<usize> {
        Some(self as usize).filter(|&place| place < COUNTED)
    }

    /// Those that a single match has.
    pub fn of_a_match() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&measure| measure != Self::PointsOverPlay)
    }

    pub fn has_figure_per_game(self) -> bool {
        !matches!(self.source(), Source::Blend(_) | Source::PointsOverPlay)
    }

    /// The same count at the other end of the pitch, if the catalogue has it.
    pub fn opposite(self) -> Option<Self> {
        let source = match self.source() {
            Source::Own(tally) => Source::Opponents(tally),
            Source::Opponents(tally) => Source::Own(tally),
            Source::Expected(side) => Source::Expected(1 - side),
            Source::Blend(_) | Source::Points | Source::PointsOverPlay => return None,
        };
        Self::ALL.iter().copied().find(|other| other.source() == source)
    }

    /// Its score as a linear map of the counted measures' scores, if it is one.
    #[inline]
    pub fn weights(self) -> Option<Scores> {
        let mut weights = [0.0; COUNTED];
        match self.source() {
            Source::Own(_) | Source::Opponents(_) => weights[self as usize] = 1.0,
            Source::Blend(parts) => {
                parts.iter().for_each(|&(part, sign)| weights[part as usize] = sign / parts.len() as f64)
            }
            Source::Points | Source::PointsOverPlay | Source::Expected(_) => return None,
        }
        Some(weights)
    }

    /// It counts against a side's dominance, so the fewest ranks first.
    pub fn is_conceded(self) -> bool {
        matches!(Self::Dominance.source(), Source::Blend(parts) if parts.contains(&(self, -1.0)))
    }

    /// NaN for a measure that does not follow from the counts.
    #[inline]
    pub fn score(self, scores: &Scores) -> f64 {
        let weighted =
            |weights: Scores| scores.iter().zip(weights).map(|(score, weight)| score * weight).sum();
        self.weights().map_or(f64::NAN, weighted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_differ_and_counts_come_first() {
        for (place, measure) in Measure::ALL.iter().enumerate() {
            assert!(Measure::ALL[..place].iter().all(|other| other.key() != measure.key()), "{measure:?}");
            let is_count = matches!(measure.source(), Source::Own(_) | Source::Opponents(_));
            assert_eq!(measure.place(), is_count.then_some(place), "{measure:?}");
        }
    }

    #[test]
    fn a_blend_is_the_signed_mean_of_its_parts() {
        let scores = std::array::from_fn(|place| place as f64);
        assert!((Measure::Dominance.score(&scores) + 0.5).abs() < 1e-12);
        assert_eq!([Measure::Physical, Measure::Corners].map(|measure| measure.score(&scores)), [6.5, 4.0]);
    }
}
