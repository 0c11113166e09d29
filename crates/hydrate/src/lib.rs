//! The wasm entry point. `public/site.js` calls it once it has the page's map or clubs.
#![cfg(target_arch = "wasm32")]

use std::sync::Arc;

use leptos::{prelude::*, web_sys::HtmlElement};
use model::{Address, ClubSearch};
use wasm_bindgen::prelude::*;

/// Takes over the explorer that the server drew inside `root` for `address`.
///
/// It draws the same components afresh. Leptos's hydration of the server's nodes would make the
/// bundle a quarter larger, and put the first load over its budget.
#[wasm_bindgen]
pub fn hydrate(root: HtmlElement, atlas: &[u8], address: &str) -> Result<(), JsError> {
    let (atlas, address) = (Arc::new(postcard::from_bytes(atlas).map_err(damaged)?), Address::parse(address));
    redraw(root, Box::new(|| app::explorer::explorer(atlas, address)));
    Ok(())
}

/// The same for a search box on a page without a map.
#[wasm_bindgen]
pub fn hydrate_search(root: HtmlElement, clubs: &[u8]) -> Result<(), JsError> {
    let clubs = postcard::from_bytes(clubs).map_err(damaged)?;
    let [name, label, chosen, kept] = ["data-name", "data-label", "data-chosen", "data-kept"]
        .map(|name| root.get_attribute(name).unwrap_or_default());
    let search = ClubSearch { name, label, chosen, kept: Address::parse(&kept) };
    redraw(root, Box::new(|| app::club_search(search, clubs)));
    Ok(())
}

fn damaged(_: postcard::Error) -> JsError {
    JsError::new("The page's data is damaged.")
}

fn redraw(root: HtmlElement, view: Box<dyn FnOnce() -> AnyView>) {
    root.replace_children_with_node_0();
    leptos::mount::mount_to(root, || untrack(view)).forget();
}
