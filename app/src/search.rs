//! The one search box: a combobox with scripts on, and a plain form without.

use std::sync::Arc;

use leptos::{html::Input, prelude::*};
use model::{
    Address, ClubSearch, Entry, Season,
    search::{find, misspelt, name_and_season},
    settings::LeagueSettings,
};
use web_sys::{FocusEvent, HtmlInputElement, KeyboardEvent, MouseEvent};

use crate::{Erase, form::hidden, is_live, redrawn};

const MOST_SUGGESTIONS: usize = 8;

/// What a search box looks through, and where it leads.
pub trait Finder: Send + Sync {
    fn entries(&self) -> Vec<&Entry>;
    /// The name that the box shows when nobody is typing.
    fn chosen(&self) -> String;
    /// What it shows when it is empty.
    fn hint(&self) -> String;
    /// Whether a season that was typed after a name can be shown.
    fn may_have(&self, entry: &Entry, season: Season) -> bool;
    /// The page and the settings that go with the typed text when scripts are off.
    fn kept(&self) -> Address;
    /// With the season that was typed after the name, if one was. `None` clears the choice.
    fn choose(&self, entry: Option<&Entry>, season: Option<Season>);
}

/// The box on a page without a map, where a choice loads a page.
struct Clubs(ClubSearch, Vec<Entry>);

impl Finder for Clubs {
    fn entries(&self) -> Vec<&Entry> {
        self.1.iter().collect()
    }

    fn chosen(&self) -> String {
        self.0.field.value.clone()
    }

    fn hint(&self) -> String {
        "Name or nickname".to_owned()
    }

    /// The page that it leads to explains a season that is missing.
    fn may_have(&self, _: &Entry, _: Season) -> bool {
        true
    }

    fn kept(&self) -> Address {
        self.0.kept.clone()
    }

    fn choose(&self, entry: Option<&Entry>, season: Option<Season>) {
        let address = self.0.kept.clone().add(&self.0.field.name, entry.map_or("", |entry| &entry.id));
        let season = season.filter(|_| !self.0.season_setting.is_empty()).map_or(String::new(), Season::slug);
        let address = address.add(&self.0.season_setting, season);
        let elsewhere = entry.filter(|entry| !entry.league.is_empty());
        let address =
            elsewhere.map_or(address.clone(), |entry| address.with(LeagueSettings::league(), &entry.league));
        let _ = window().location().assign(&address.to_string());
    }
}

/// The server draws it with no `clubs`. The browser fetches them before it hydrates.
pub fn club_search(search: ClubSearch, clubs: Vec<Entry>) -> AnyView {
    search_box(search.field.name.clone(), search.field.label.clone(), Arc::new(Clubs(search, clubs)))
}

/// What `typed` may mean, and the season in it.
fn suggestions(finder: &dyn Finder, typed: &str) -> (Vec<Entry>, Option<Season>) {
    let all = finder.entries();
    let (name, season) = name_and_season(&all, typed);
    let found = match find(&all, name) {
        _ if name.is_empty() => all,
        none if none.is_empty() => misspelt(&all, name),
        found => found.into_iter().map(|(_, entry)| entry).collect(),
    };
    (found.into_iter().take(MOST_SUGGESTIONS).cloned().collect(), season)
}

pub(crate) fn search_box(name: String, label: String, finder: Arc<dyn Finder>) -> AnyView {
    let hint = finder.hint();
    let (finder, list) = (StoredValue::new(finder), StoredValue::new(format!("found-{name}")));
    // What has been typed, while the list is open.
    let (typed, active) = (RwSignal::new(None::<String>), RwSignal::new(0usize));
    let found = Memo::new(move |_| {
        typed.read().as_ref().map_or((Vec::new(), None), |typed| suggestions(&*finder.get_value(), typed))
    });
    let input = NodeRef::<Input>::new();
    let choose = move |n: Option<usize>| {
        let (entries, season) = found.get_untracked();
        finder.get_value().choose(n.and_then(|n| entries.get(n)), season);
        typed.set(None);
        // A phone's keyboard would go on hiding the result.
        let is_touched =
            window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches());
        input.get_untracked().filter(|_| is_touched).map(|input| input.blur());
    };
    let open = move |text: String| {
        typed.set(Some(text));
        active.set(0);
    };
    let key = move |event: KeyboardEvent| {
        let count = found.read_untracked().0.len();
        match event.key().as_str() {
            "ArrowDown" | "ArrowUp" if count == 0 => open(event_target_value(&event)),
            "ArrowDown" => active.update(|active| *active = (*active + 1) % count),
            "ArrowUp" => active.update(|active| *active = (*active + count - 1) % count),
            "Enter"
                if count > 0 && (active.get_untracked() > 0 || !event_target_value(&event).is_empty()) =>
            {
                choose(Some(active.get_untracked()))
            }
            "Enter" if event_target_value(&event).is_empty() => choose(None),
            "Enter" => open(event_target_value(&event)),
            "Escape" => typed.set(None),
            _ => return,
        }
        event.prevent_default();
    };
    let offer_some = move |event: MouseEvent| {
        if event_target_value(&event).is_empty() {
            open(String::new());
        }
    };
    let select_all = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let club = move || finder.get_value().chosen();
    let option_id = move |n: usize| format!("{}-{n}", list.get_value());
    let option = move |(n, entry): (usize, Entry)| {
        let (name, detail) = match found.read_untracked().1 {
            Some(season) if finder.get_value().may_have(&entry, season) => {
                (format!("{} {season}", entry.name), String::new())
            }
            Some(season) => (entry.name, format!("No {season} on any map")),
            None => (entry.name, entry.detail),
        };
        view! {
            <li id=option_id(n) role="option" aria-selected=move || (active.get() == n).to_string() on:click=move |_| choose(Some(n))>
                {name}<small>{detail}</small>
            </li>
        }
    };
    let (is_open, is_live) = (move || !found.read().0.is_empty(), is_live());
    // The box is the server's own, so it may hold what was typed before the bundle arrived.
    Effect::new(move |has_run: Option<()>| {
        let (Some(input), chosen, is_typing) = (input.get(), club(), typed.read().is_some()) else { return };
        match has_run {
            None if input.value() != chosen => open(input.value()),
            Some(()) if !is_typing => input.set_value(&chosen),
            _ => {}
        }
    });

    view! {
        <form class=move || if is_live.get() { "controls search live" } else { "controls search" } role="search" aria-label=label.clone() action=untrack(|| finder.get_value().kept().location())>
            <label>
                <span>{label.clone()}</span>
                <input
                    type="text"
                    name=name
                    role="combobox"
                    autocomplete="off"
                    spellcheck="false"
                    placeholder=hint
                    value=club
                    node_ref=input
                    aria-autocomplete="list"
                    aria-controls=list.get_value()
                    aria-expanded=move || is_open().to_string()
                    aria-activedescendant=move || is_open().then(|| option_id(active.get()))
                    on:focus=select_all
                    on:click=offer_some
                    on:input=move |event| open(event_target_value(&event))
                    on:blur=move |_| typed.set(None)
                    on:keydown=key
                />
            </label>
            // Pressing an option must not blur the box, or the list would close before the click.
            <ul id=list.get_value() role="listbox" aria-label="Matches" hidden=move || !is_open() on:mousedown=|event| event.prevent_default()>
                {redrawn(move || found.get().0.into_iter().enumerate().map(option).collect::<Vec<_>>())}
            </ul>
            <p class="none" role="status">{move || (typed.read().is_some() && !is_open()).then_some("Nothing here has that name. Try a part of it.")}</p>
            <button type="submit" class="without-script">"Find"</button>
            {redrawn(move || hidden(&finder.get_value().kept()))}
        </form>
    }
    .erased()
}
