//! Pages about one club, or one or two of its seasons.

pub mod club;
pub mod compare;
pub mod form;
mod history;
pub mod mapped;
pub mod records;
pub mod search;
mod seasons;
pub mod studies;
