//! What stands outside the explorer and must still follow it: the headline, the tab's title and the navigation.

use leptos::{prelude::*, wasm_bindgen::JsCast};
use model::{Host, settings::LookSettings};
use web_sys::Element;

use super::state::State;
use crate::navigation::navigation;

pub fn keep_up_to_date(state: State) {
    Effect::new(move || {
        let (atlas, view, page) = (state.atlas(), state.view.read(), document());
        let address = state.address.read();
        // In a file of its own, the heading may be its author's.
        if address.host == Host::OneFile && address.text(LookSettings::title()).is_some() {
            return;
        }
        let title = view.title(&atlas, state.neighbours.read().len());
        page.set_title(&format!("{title} · Team Style Map"));
        for (selector, text) in [("main > .kicker", view.kicker(&atlas)), ("main > h1", title)] {
            page.query_selector(selector).ok().flatten().inspect(|line| line.set_text_content(Some(&text)));
        }
        let Ok(anchors) = page.query_selector_all("nav a") else { return };
        let links = navigation(&view.onward(&atlas, &address), &[]);
        for anchor in (0..anchors.length()).filter_map(|n| anchors.get(n)) {
            let link = links.iter().find(|link| anchor.text_content().as_ref() == Some(&link.text));
            link.map(|link| anchor.unchecked_into::<Element>().set_attribute("href", &link.href));
        }
    });
}
