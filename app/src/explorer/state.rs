//! The address is the only state. Links, forms, gestures and Back all end in [`State::go`].

use std::{sync::Arc, time::Duration};

use analysis::neighbours::{self, Neighbour};
use leptos::{
    ev,
    prelude::*,
    wasm_bindgen::{JsCast, JsValue},
};
use model::{
    Address, Atlas, Plane, View,
    settings::{ALL_LEAGUES, LeagueSettings, ViewSettings},
};
use web_sys::{Event, FormData, HtmlFormElement, MouseEvent, UrlSearchParams};

use crate::events::{closest, is_plain};

#[derive(Clone, Copy)]
pub struct State {
    atlas: StoredValue<Arc<Atlas>>,
    pub address: RwSignal<Address>,
    pub view: Memo<View>,
    pub plane: Memo<Plane>,
    pub neighbours: Memo<Vec<Neighbour>>,
    /// The same address and view, which take a new pick only once it has been painted.
    after_paint: (RwSignal<Address>, Memo<View>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum HistoryStep {
    Push,
    /// For steps too small to go Back through.
    Replace,
}

impl State {
    pub fn new(atlas: Arc<Atlas>, address: Address) -> Self {
        let (atlas, address) = (StoredValue::new(atlas), RwSignal::new(address));
        let view_of = |address: RwSignal<Address>| {
            Memo::new(move |_| View::read(&atlas.read_value(), &address.read()).unwrap_or_default())
        };
        let (view, after_paint) = (view_of(address), RwSignal::new(address.get_untracked()));
        let neighbours = Memo::new(move |_| {
            let view = view.read();
            view.pick.map_or(Vec::new(), |pick| {
                neighbours::nearest(&atlas.read_value(), pick, &view.neighbours, neighbours::SHOWN)
            })
        });
        let axes = Memo::new(move |_| view.read().axes.clone());
        let plane =
            Memo::new_with_compare(move |_| Plane::new(&atlas.read_value(), &axes.read()), |_, _| true);
        let state = Self {
            atlas,
            address,
            view,
            plane,
            neighbours,
            after_paint: (after_paint, view_of(after_paint)),
        };
        Effect::new(move || {
            window_event_listener(ev::popstate, move |_| {
                let location = window().location();
                state.show(Address::parse(
                    &(location.pathname().unwrap_or_default() + &location.search().unwrap_or_default()),
                ));
            });
        });
        Effect::new(move || {
            document()
                .set_title(&format!("{} · Team Style Map", state.after_paint.1.read().title(&state.atlas())))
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
    pub fn after_paint(self) -> Self {
        Self { address: self.after_paint.0, view: self.after_paint.1, ..self }
    }

    fn show(self, address: Address) {
        let only_a_pick = address.without(ViewSettings::pick()) == self.here().without(ViewSettings::pick());
        self.address.set(address);
        let catch_up = move || self.after_paint.0.set(self.here());
        match only_a_pick {
            true => request_animation_frame(move || set_timeout(catch_up, Duration::ZERO)),
            false => catch_up(),
        }
    }

    fn can_show(self, address: &Address) -> bool {
        address.without_view() == self.here().without_view() && View::read(&self.atlas(), address).is_ok()
    }

    pub fn go(self, address: Address, history: HistoryStep) {
        let href = address.to_string();
        if !self.can_show(&address) {
            let _ = window().location().assign(&href);
        } else if let Some(entries) = window().history().ok().filter(|_| address != self.here()) {
            let _ = match history {
                HistoryStep::Push => entries.push_state_with_url(&JsValue::NULL, "", Some(&href)),
                HistoryStep::Replace => entries.replace_state_with_url(&JsValue::NULL, "", Some(&href)),
            };
            let pick = address.text(ViewSettings::pick());
            let picked = pick.is_some() && pick != self.here().text(ViewSettings::pick());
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
            self.go(address, HistoryStep::Push);
        }
    }

    /// Every dot is still there with other groups or on the pooled map, so such a fit keeps the view.
    fn with_lasting_view(self, asked: Address) -> Address {
        let (here, atlas) = (self.here(), self.atlas());
        let holds_every_dot =
            |league: &str| league == ALL_LEAGUES || atlas.leagues().iter().all(|(code, _)| *code == league);
        if self.can_show(&asked) || !asked.text(LeagueSettings::league()).is_some_and(holds_every_dot) {
            return asked;
        }
        let view = here.keeping(&|name| asked.get(name).is_none());
        view.params().iter().fold(asked, |address, (name, value)| address.add(name, value))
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
            self.go(
                self.with_lasting_view(Address::parse(&format!("{}?{query}", self.here().path))),
                HistoryStep::Push,
            );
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
