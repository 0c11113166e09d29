//! A [`model::Figure`] is laid out once, as a [`Scene`]. Leptos paints a scene on the page, and with the
//! `export` feature, plotters paints it as SVG or PNG. [`map`] makes the figure of a map.

#[cfg(feature = "export")]
pub mod export;
mod layout;
pub mod look;
pub mod map;
mod scene;
mod shapes;
pub mod targets;
mod text;
pub mod theme;

pub use layout::{Layer, Scene, usual_size};
pub use scene::{Align, Frame, Item, Rect, Shape};
pub use shapes::outline;
