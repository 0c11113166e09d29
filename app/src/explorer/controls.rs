//! The season filter, the play button, and what can be done with a chosen club.

use std::time::Duration;

use leptos::prelude::*;
use model::{Address, Atlas, Field, Form, Season};

use super::state::{History, State};
use crate::{form::form, redrawn};

const FRAME: Duration = Duration::from_millis(900);

/// A pair of fields for a range of seasons, where the map has more than one.
pub fn year_fields(atlas: &Atlas, address: &Address, names: [&str; 2]) -> Vec<Field> {
    let seasons = atlas.seasons();
    let field = |name: &str, label: &str, open: Option<&Season>| {
        // The open end is the empty choice, so that it stays out of the address.
        let value = |season: &Season| {
            if Some(season) == open && address.get(name).is_none() {
                String::new()
            } else {
                season.start.to_string()
            }
        };
        Field::select(
            name,
            label,
            address.get(name).unwrap_or(""),
            seasons.iter().map(|season| (value(season), season)),
        )
    };
    if seasons.len() < 2 {
        Vec::new()
    } else {
        vec![field(names[0], "From", seasons.first()), field(names[1], "To", seasons.last())]
    }
}

fn play_button(state: State) -> AnyView {
    let timer = RwSignal::new(None::<IntervalHandle>);
    let stop = move || timer.try_update(Option::take).flatten().map(|timer| timer.clear());
    let show = move |year: u16, history| {
        state.go(state.here().with("from", year).with("to", year).without(&["page"]), history)
    };
    let next_year = move || {
        let shown = state.view.with_untracked(|view| view.from.filter(|_| view.from == view.to));
        state.atlas().seasons().into_iter().map(|season| season.start).find(|&year| Some(year) > shown)
    };
    let toggle = move |_| {
        if stop().is_none() {
            show(next_year().unwrap_or(state.atlas().seasons()[0].start), History::Push);
            let advance = move || match next_year() {
                Some(year) => show(year, History::Replace),
                None => _ = stop(),
            };
            timer.set(set_interval_with_handle(advance, FRAME).ok());
        }
    };
    view! { <button type="button" class="play" on:click=toggle>{move || if timer.read().is_some() { "Pause" } else { "Play" }}</button> }.into_any()
}

pub fn controls(state: State) -> AnyView {
    let years = move || {
        let address = state.later().address.read().without(&["page"]);
        Some(year_fields(&state.atlas(), &address, ["from", "to"]))
            .filter(|fields| !fields.is_empty())
            .map(|fields| form(Form::new(&address, fields)))
    };
    let actions = move || {
        let (atlas, address, view) = (state.atlas(), state.later().address.get(), state.later().view.read());
        let (club, has_years) = (view.club.map(|club| &atlas.clubs[club]), atlas.seasons().len() > 1);
        let trail = if view.trail { ("Hide the trail", "") } else { ("Join as a trail", "on") };
        let links = [
            club.filter(|_| has_years).map(|_| (trail.0, address.with("trail", trail.1))),
            club.filter(|club| !club.page.is_empty())
                .map(|club| ("Club page", address.to("/club").with("club", &club.page))),
            club.map(|_| ("Clear the club", address.without(&["club", "trail", "page"]))),
            view.from.or(view.to).map(|_| ("All seasons", address.without(&["from", "to", "page"]))),
        ];
        links
            .into_iter()
            .flatten()
            .map(|(text, to)| view! { <li><a href=to.to_string()>{text}</a></li> })
            .collect::<Vec<_>>()
    };
    view! {
        <div class="years">{redrawn(years)}{(state.atlas().seasons().len() > 1).then(|| play_button(state))}</div>
        <ul class="links">{redrawn(actions)}</ul>
    }
    .into_any()
}
