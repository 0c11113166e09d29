//! One cell at a time: dates, numbers and names as people write them.

pub mod date;
pub mod name;
pub mod number;
pub mod parts;
pub mod position;
pub mod score;
pub mod text;
