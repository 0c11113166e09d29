//! A [`model::Figure`] is laid out once, as a [`Scene`]. Leptos paints a scene on the page, and with the
//! `export` feature, plotters paints it as SVG or PNG. [`map`] and [`profile`] make the figures that the browser draws too.

#[cfg(feature = "export")]
pub mod export;
pub mod kit;
mod layout;
pub mod look;
pub mod map;
pub mod notes;
pub mod profile;
mod scene;
mod shapes;
pub mod targets;
mod text;
pub mod theme;

pub use layout::{Layer, Scene, usual_size};
pub use scene::{Frame, Item, Rect, Shape};
pub use shapes::outline;
