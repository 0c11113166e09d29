//! The clustering [`engine`] and the four studies that stand on it. Nothing here does I/O, or names a group.
//!
//! [`style_map::StyleMap`], [`trajectories::Careers`], [`playing_styles::Styles`] and [`roles::Roles`]
//! each scale a table and fit [`engine::kmeans`]. The browser has only [`neighbours`] and [`levels`].

#[cfg(feature = "fit")]
pub mod engine;
#[cfg(feature = "fit")]
mod error;
pub mod levels;
pub mod neighbours;
#[cfg(feature = "fit")]
pub mod playing_styles;
#[cfg(feature = "fit")]
pub mod roles;
#[cfg(feature = "fit")]
mod schedule;
#[cfg(feature = "fit")]
pub mod standings;
#[cfg(feature = "fit")]
pub mod style_map;
#[cfg(feature = "fit")]
pub mod trajectories;

#[cfg(feature = "fit")]
pub use error::FitError;
