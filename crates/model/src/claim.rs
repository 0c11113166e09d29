use serde::{Deserialize, Serialize};

/// What a group's name says of its members: that a score lies in a range. The name comes from the
/// group's centre, so it can be untrue of a member near the edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub subject: Subject,
    pub low: f32,
    pub high: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    X,
    Y,
    Feature(usize),
}

impl Claim {
    pub fn side_of_average(subject: Subject, above: bool) -> Self {
        let (low, high) = if above { (0.0, f32::INFINITY) } else { (f32::NEG_INFINITY, 0.0) };
        Self { subject, low, high }
    }
}
