use serde::{Deserialize, Serialize};

use crate::Xy;

/// What a part-played season's final score on one axis is blended from: a constant, its score so far,
/// last season's, being new to the league, and having been relegated into it.
pub type BlendTerms = [f64; 5];

/// The weights that were learnt for one axis, after some number of matches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    pub weights: BlendTerms,
    /// The root mean square of its misses.
    pub error: f64,
}

/// Where on the usual axes a part-played season is likely to end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub at: Xy,
    /// The typical miss on each axis.
    pub error: Xy,
}
