//! Pages about one club, or one or two of its seasons.

mod alike;
pub mod club;
pub mod compare;
mod eras;
pub mod form;
mod history;
pub mod mapped;
mod over_time;
pub mod records;
pub mod search;
mod seasons;
pub mod studies;
