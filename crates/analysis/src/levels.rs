//! The level of every test of luck.

/// For a claim that something is beyond luck, unless it names another level.
pub const LUCK_LEVEL: f64 = 0.95;
/// Strict, because a list of movers picks the largest of hundreds of moves.
pub const MOVE_LEVEL: f64 = 0.99;
/// The chance that a region holds the club's true level.
pub const REGION_LEVEL: f64 = 0.8;
/// The chance that two neighbours which are truly as near as each other are called tied.
pub const TIE_LEVEL: f64 = 0.8;
/// The standard errors either side of zero that hold [`TIE_LEVEL`] of a normal distribution.
pub(crate) const ERRORS_IN_A_TIE: f32 = 1.28;
/// A season that keeps its group in fewer replays than this is borderline.
pub const FIRM_PERCENT: u8 = 80;
