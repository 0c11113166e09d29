//! Reads the files that people bring, whatever they are called and however they were saved.
//!
//! [`gather`] turns paths into [`Source`]s and [`load`] turns those into a [`Dataset`], whose
//! [`FileReport`]s account for every file and row. A bad file is a line in the report, not an error.

pub mod built_in;
mod cell;
mod cover_sheets;
mod dataset;
pub mod formats;
mod header;
pub mod limits;
mod merge;
mod own_rules;
mod part;
mod reading;
mod registry;
mod replacing;
mod report;
mod rulings;
mod seasons;
mod sheet;
mod source;
mod spells;
mod summarise;

pub use cell::{
    date::{day, days_between},
    text::{clean, key, search_keys, slug},
};
pub use dataset::{Dataset, Options, load};
pub use formats::Format;
pub use header::headings_for;
pub use part::Part;
pub use registry::built_in_leagues;
pub use report::{FileReport, Remark};
pub use source::{Choices, Content, Source, gather, preview};
