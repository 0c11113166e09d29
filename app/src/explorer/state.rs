//! The address is the only state. Links, forms, gestures and Back all end in [`State::go`].

use std::{sync::Arc, time::Duration};

use analysis::neighbours::{self, Neighbour};
use leptos::{
    ev,
    prelude::*,
    wasm_bindgen::{JsCast, JsValue},
};
use model::{
    Address, Atlas, Axis, Host, Plane, View, Xy,
    settings::{ViewSettings, WindowSettings},
};
use web_sys::{Event, FormData, HtmlElement, HtmlFormElement, MouseEvent, UrlSearchParams};

use super::zoom::chosen_places;
use crate::events::{closest, is_plain};

#[derive(Clone, Copy)]
pub struct State {
    atlas: StoredValue<Arc<Atlas>>,
    pub address: RwSignal<Address>,
    pub view: Memo<View>,
    pub plane: Memo<Plane>,
    pub neighbours: Memo<Vec<Neighbour>>,
    /// The same, which take a new pick only once it has been painted.
    later: Later,
}

#[derive(Clone, Copy)]
struct Later {
    address: RwSignal<Address>,
    view: Memo<View>,
    neighbours: Memo<Vec<Neighbour>>,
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
        let neighbours_of =
            |view: Memo<View>| Memo::new(move |_| neighbours::of_pick(&atlas.read_value(), &view.read()));
        let (view, later_address) = (view_of(address), RwSignal::new(address.get_untracked()));
        let (neighbours, later_view) = (neighbours_of(view), view_of(later_address));
        let later = Later { address: later_address, view: later_view, neighbours: neighbours_of(later_view) };
        let axes = Memo::new(move |_| view.read().axes.clone());
        let plane =
            Memo::new_with_compare(move |_| Plane::new(&atlas.read_value(), &axes.read()), |_, _| true);
        let state = Self { atlas, address, view, plane, neighbours, later };
        Effect::new(move || {
            // A static page was drawn with nothing chosen, and its address may say otherwise.
            if state.here().host == Host::Folder {
                let asked = state.in_the_address_bar().as_far_as_it_applies(&state.atlas());
                if asked.text(ViewSettings::pick()).is_some() {
                    request_animation_frame(bring_pick_into_sight);
                }
                state.show(asked);
            }
            window_event_listener(ev::popstate, move |_| {
                let address = state.in_the_address_bar();
                match state.here().host {
                    // After a reload, an earlier step can pick an era that this page was not sent.
                    Host::Server if state.view_at(&address).is_none() => drop(window().location().reload()),
                    Host::Server => state.show(address),
                    Host::Folder => state.show(address.as_far_as_it_applies(&state.atlas())),
                    Host::OneFile => {}
                }
            });
        });
        // A link to a pick opens with the sheet up, which would hide the dot.
        Effect::new(move || {
            if view.read_untracked().pick.is_some() && window().scroll_y().is_ok_and(|down| down == 0.0) {
                request_animation_frame(bring_pick_into_sight);
            }
        });
        state
    }

    fn in_the_address_bar(self) -> Address {
        let here = self.here();
        here.follow(&(here.location() + &window().location().search().unwrap_or_default()))
    }

    pub fn atlas(self) -> Arc<Atlas> {
        self.atlas.get_value()
    }

    pub fn here(self) -> Address {
        self.address.get_untracked()
    }

    /// For drawing what can follow a frame later, so that a click need not wait for it.
    pub fn after_paint(self) -> Self {
        let Later { address, view, neighbours } = self.later;
        Self { address, view, neighbours, ..self }
    }

    fn show(self, address: Address) {
        let only_a_pick = address.without(ViewSettings::pick()) == self.here().without(ViewSettings::pick());
        self.address.set(address);
        let catch_up = move || self.later.address.set(self.here());
        match only_a_pick {
            true => request_animation_frame(move || set_timeout(catch_up, Duration::ZERO)),
            false => catch_up(),
        }
    }

    /// The view at an address, if that is of this map.
    fn view_at(self, address: &Address) -> Option<View> {
        View::read(&self.atlas(), address)
            .ok()
            .filter(|_| address.without_view() == self.here().without_view())
    }

    /// A zoomed map moves to a new pick, a newly lit club, or a lit club's other seasons.
    fn following(self, address: Address, next: &View) -> Address {
        let now = self.view.read_untracked();
        let is_new = (next.pick.is_some() && next.pick != now.pick)
            || next.clubs.iter().any(|club| !now.clubs.contains(club));
        let shows_other_seasons =
            next.pick.is_none() && (next.window.from, next.window.to) != (now.window.from, now.window.to);
        if !(is_new || shows_other_seasons) || next.window.zoom.is_whole() {
            return address;
        }
        let (plane, whole) = (self.plane.read_untracked(), Axis { range: (0.0, 1.0), ..Axis::default() });
        let (chosen, (x, y)) =
            (chosen_places(&self.atlas(), &plane, next), next.window.zoom.axes(&whole, &whole));
        let is_in_sight =
            |at: &Xy| [x.share(at.0), y.share(at.1)].iter().all(|share| (0.0..=1.0).contains(share));
        if chosen.iter().all(is_in_sight) {
            address
        } else {
            address.with(WindowSettings::zoom(), next.window.zoom.around(&chosen))
        }
    }

    pub fn go(self, address: Address, history: HistoryStep) {
        let Some(next) = self.view_at(&address) else {
            return drop(window().location().assign(&address.to_string()));
        };
        let address = self.following(address, &next);
        if address == self.here() {
            return;
        }
        // A file of its own is often in a frame, where the history is that of the page around it.
        if let Some(entries) = window().history().ok().filter(|_| address.host != Host::OneFile) {
            let href = address.to_string();
            let _ = match history {
                HistoryStep::Push => entries.push_state_with_url(&JsValue::NULL, "", Some(&href)),
                HistoryStep::Replace => entries.replace_state_with_url(&JsValue::NULL, "", Some(&href)),
            };
        }
        if next.pick.is_some() && next.pick != self.view.read_untracked().pick {
            request_animation_frame(bring_pick_into_sight);
        }
        self.show(address);
    }

    pub fn follow_link(self, event: &MouseEvent) {
        let Some(link) = closest(event, "a[href]:not([data-copy])")
            .filter(|_| is_plain(event) && !event.default_prevented())
        else {
            return;
        };
        let address = self.here().follow(&link.get_attribute("href").unwrap_or_default());
        if self.view_at(&address).is_some() {
            event.prevent_default();
            let moves_the_pick = address.text(ViewSettings::pick()) != self.here().text(ViewSettings::pick());
            self.go(address, HistoryStep::Push);
            // The link that was pressed is about to be redrawn, or left far behind.
            if moves_the_pick && event.detail() == 0 && closest(event, ".steps").is_none() {
                request_animation_frame(focus_the_panel);
            }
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
            self.go(self.here().follow(&format!("{}?{query}", self.here().location())), HistoryStep::Push);
        }
    }
}

fn element(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

fn focus_the_panel() {
    element("#nearest").or_else(|| element(".panel h2")).map(|heading| heading.focus());
}

/// Scrolls so that the plot and the top of the panel both show. On a phone the panel is a sheet over the
/// foot of the screen, so the plot goes to the top.
fn bring_pick_into_sight() {
    let [Some(map), Some(panel), Some(stage)] = ["#map", ".panel", ".stage"].map(element) else { return };
    panel.set_scroll_top(0);
    if panel.offset_parent().is_none() {
        map.scroll_into_view();
    } else if panel.get_bounding_client_rect().top() < 0.0 {
        stage.scroll_into_view();
    }
}
