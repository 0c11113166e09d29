//! Leptos components. [`document`] renders a whole [`model::Page`] on the server. The browser hydrates only
//! its [`island`]s: the map's explorer, each chart and each search box. All work as plain links and forms too.

#[cfg(feature = "ssr")]
mod blocks;
mod chart;
mod erased;
mod events;
mod explorer;
mod files;
mod form;
pub mod island;
mod navigation;
mod search;
#[cfg(feature = "ssr")]
mod shell;
mod table;

use erased::{Erase, redrawn};
use leptos::prelude::*;
#[cfg(feature = "ssr")]
pub use shell::{Site, document, embed, empty_embed};

/// False on the server and while the browser hydrates, and true from then on.
fn is_live() -> RwSignal<bool> {
    let is_live = RwSignal::new(false);
    Effect::new(move || is_live.set(true));
    is_live
}
