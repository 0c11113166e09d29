//! The address is the only state. Links, forms, gestures and Back all end in [`State::go`].

use std::{sync::Arc, time::Duration};

use leptos::{
    ev,
    prelude::*,
    wasm_bindgen::{JsCast, JsValue},
};
use model::{Address, Atlas, Neighbour, View};
use web_sys::{Element, Event, FormData, HtmlFormElement, MouseEvent, UrlSearchParams};

/// Whether this is the browser's copy, which has taken over from the server's.
pub const LIVE: bool = cfg!(target_arch = "wasm32");

#[derive(Clone, Copy)]
pub struct State {
    atlas: StoredValue<Arc<Atlas>>,
    pub address: RwSignal<Address>,
    pub view: Memo<View>,
    pub neighbours: Memo<Vec<Neighbour>>,
    /// The same address and view, which take a new pick only once it has been painted.
    later: (RwSignal<Address>, Memo<View>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum History {
    Push,
    /// For steps too small to go Back through.
    Replace,
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// A click that asks for a new tab or a download is the browser's business.
pub fn is_plain(event: &MouseEvent) -> bool {
    event.button() == 0 && !(event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key())
}

impl State {
    pub fn new(atlas: Arc<Atlas>, address: Address) -> Self {
        let (atlas, address) = (StoredValue::new(atlas), RwSignal::new(address));
        let view_of = |address: RwSignal<Address>| {
            Memo::new(move |_| View::read(&atlas.read_value(), &address.read()).unwrap_or_default())
        };
        let (view, later) = (view_of(address), RwSignal::new(address.get_untracked()));
        let neighbours = Memo::new(move |_| {
            let view = view.read();
            view.pick.map_or(Vec::new(), |pick| {
                atlas.read_value().nearest(pick, &view.near, charts::map::NEIGHBOURS)
            })
        });
        let state = Self { atlas, address, view, neighbours, later: (later, view_of(later)) };
        Effect::new(move || {
            window_event_listener(ev::popstate, move |_| {
                let location = window().location();
                state.show(Address::parse(
                    &(location.pathname().unwrap_or_default() + &location.search().unwrap_or_default()),
                ));
            });
        });
        Effect::new(move || {
            document().set_title(&format!("{} · Team Style Map", state.later.1.read().title(&state.atlas())))
        });
        state
    }

    pub fn atlas(self) -> Arc<Atlas> {
        self.atlas.get_value()
    }

    pub fn here(self) -> Address {
        self.address.get_untracked()
    }

    /// For drawing what only carries the pick along in its links, so that a click need not wait for it.
    pub fn later(self) -> Self {
        Self { address: self.later.0, view: self.later.1, ..self }
    }

    fn show(self, address: Address) {
        let only_a_pick = address.without(&["pick"]) == self.here().without(&["pick"]);
        self.address.set(address);
        let catch_up = move || self.later.0.set(self.here());
        match only_a_pick {
            true => request_animation_frame(move || set_timeout(catch_up, Duration::ZERO)),
            false => catch_up(),
        }
    }

    fn can_show(self, address: &Address) -> bool {
        address.without(&View::PARAMS) == self.here().without(&View::PARAMS)
            && View::read(&self.atlas(), address).is_ok()
    }

    pub fn go(self, address: Address, history: History) {
        let href = address.to_string();
        if !self.can_show(&address) {
            let _ = window().location().assign(&href);
        } else if let Some(entries) = window().history().ok().filter(|_| address != self.here()) {
            let _ = match history {
                History::Push => entries.push_state_with_url(&JsValue::NULL, "", Some(&href)),
                History::Replace => entries.replace_state_with_url(&JsValue::NULL, "", Some(&href)),
            };
            let picked = address.get("pick").is_some() && address.get("pick") != self.here().get("pick");
            self.show(address);
            if picked {
                request_animation_frame(bring_map_into_sight);
            }
        }
    }

    pub fn follow_link(self, event: &MouseEvent) {
        let href = closest(event, "a[href]").and_then(|link| link.get_attribute("href"));
        let wanted =
            href.map(|href| Address::parse(&href)).filter(|_| is_plain(event) && !event.default_prevented());
        if let Some(address) = wanted.filter(|address| self.can_show(address)) {
            event.prevent_default();
            self.go(address, History::Push);
        }
    }

    /// Answers a form of choices as soon as one changes.
    pub fn submit(self, event: &Event) {
        let query = || {
            let form: HtmlFormElement = closest(event, "form.instant")?.dyn_into().ok()?;
            let fields =
                UrlSearchParams::new_with_str_sequence_sequence(&FormData::new_with_form(&form).ok()?.into())
                    .ok()?;
            Some(String::from(fields.to_string()))
        };
        if let Some(query) = query() {
            event.prevent_default();
            self.go(Address::parse(&format!("{}?{query}", self.here().path)), History::Push);
        }
    }
}

/// On a phone the panel is below the map, so the map goes to the top and both show.
fn bring_map_into_sight() {
    let stacked =
        window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width < 900.0);
    if let Some(map) = document()
        .get_element_by_id("map")
        .filter(|map| stacked || map.get_bounding_client_rect().top() < -100.0)
    {
        map.scroll_into_view();
    }
}
