//! The wasm entry point. `public/site.js` calls it for each island of the page.
#![cfg(target_arch = "wasm32")]

use app::island::Island;
use leptos::{mount::hydrate_from, web_sys::HtmlElement};
use wasm_bindgen::prelude::*;

/// Attaches to the nodes that the server drew inside `root`.
#[wasm_bindgen]
pub fn hydrate(root: HtmlElement, props: &str, fetched: &[u8]) -> Result<(), JsError> {
    let view = Island::revive(props, fetched).ok_or_else(|| JsError::new("The page's data is damaged."))?;
    hydrate_from(root, view).forget();
    Ok(())
}
