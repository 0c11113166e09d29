//! Leptos components. [`document`] renders a whole [`model::Page`] on the server. The browser hydrates only
//! its [`island`]s: the map's explorer, each chart and each search box. All work as plain links and forms too.

#[cfg(feature = "ssr")]
mod blocks;
mod chart;
#[cfg(feature = "ssr")]
mod credits;
mod erased;
mod events;
mod explorer;
mod files;
mod form;
pub mod island;
mod navigation;
#[cfg(feature = "ssr")]
pub mod one_file;
mod search;
#[cfg(feature = "ssr")]
mod shell;
mod table;

use erased::{Erase, redrawn};
use leptos::prelude::*;
#[cfg(feature = "ssr")]
pub use shell::{Site, document, embed, empty_embed};

/// Where a static site keeps what its search boxes look through.
pub const CLUBS_IN_A_FOLDER: &str = "atlas/clubs.bin";

/// A document as text, with no request around it.
#[cfg(feature = "ssr")]
pub fn to_html(document: impl FnOnce() -> AnyView) -> String {
    Owner::new().with(|| document().to_html())
}

/// False on the server and while the browser hydrates, and true from then on.
fn is_live() -> RwSignal<bool> {
    let is_live = RwSignal::new(false);
    Effect::new(move || is_live.set(true));
    is_live
}
