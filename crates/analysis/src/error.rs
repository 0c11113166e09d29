/// Why some data cannot be grouped.
#[derive(Clone, Debug, PartialEq)]
pub enum FitError {
    TooFewDifferentRows {
        groups: usize,
        different: usize,
    },
    /// No chosen column differs from row to row.
    NothingVaries,
    /// The feature with this name is the same in every row.
    ConstantFeature(&'static str),
    /// One feature follows exactly from the others.
    Singular,
    TooFewTeamSeasons {
        needed: usize,
        training: usize,
        held_out: usize,
    },
    /// The best teams are asked for, and no match has a known score.
    NoScores,
}
