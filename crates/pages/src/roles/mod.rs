//! Player roles and any table: two ways in to the same groups, salient stats and map.

pub mod cluster;
mod controls;
mod named;
pub mod players;
mod question;

pub const EVENTS_SOURCE: &str =
    "Source: counts derived from Wyscout’s public events (Pappalardo et al., 2019; CC BY 4.0); 2017/18.";
