//! Player roles and any table: two ways in to the same groups, salient stats and map.

mod atlas;
mod axes;
mod cards;
mod controls;
mod named;
mod out_of_position;
pub mod players;
mod question;
mod recipe;
mod roster;
mod shortlist;
pub mod table;

pub const EVENTS_SOURCE: &str =
    "Source: counts derived from Wyscout’s public events (Pappalardo et al., 2019; CC BY 4.0); 2017/18.";
const LUCK_FROM_TOTALS: &str = "Luck is estimated from the totals alone, and is likely to be greater.";
