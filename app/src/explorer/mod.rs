//! The one scatter, search box, neighbour panel and table that every study's map uses.
//!
//! Everything in it is a link or a form. In the browser, it answers them itself, with no request.

mod alone;
mod axis_menus;
mod controls;
mod heading;
mod panel;
mod play;
mod plot;
mod rows;
mod search;
mod sentences;
mod state;
mod zoom;

use std::sync::Arc;

use leptos::prelude::*;
use model::{Address, Atlas, Field, Host};
use state::State;

use crate::{Erase, files::share, is_live, redrawn};

/// `fields` take a new fit. The first says what the map is of, and the second how it is grouped.
pub fn explorer(atlas: Arc<Atlas>, address: Address, fields: Vec<Field>) -> AnyView {
    let is_alone = address.host == Host::OneFile;
    let (state, is_live) = (State::new(atlas.clone(), address), is_live());
    // A file of its own has the source at its foot.
    let mut notes = if is_alone { String::new() } else { atlas.source.clone() }
        + &atlas.hollow_means().map_or(String::new(), |meaning| format!(" Hollow: {meaning}."));
    if atlas.points.iter().filter(|point| !point.is_out_of_sight()).count() > charts::map::MOST_IN_CLOUDS {
        notes += " Where there are too many dots to draw, an even sample is shown.";
    }
    if atlas.points.iter().any(|point| point.outlook.is_some()) {
        notes += " A thin arrow shows where a part-played season is heading.";
    }
    let notes = move || format!("{notes} {}", state.plane.read().caveat(&state.atlas()).unwrap_or_default());
    heading::keep_up_to_date(state.after_paint());
    let inside = if is_alone { alone::stage(state, notes) } else { stage(state, fields, notes) };
    view! {
        <div class=move || if is_live.get() { "explorer live" } else { "explorer" } on:click=move |event| state.follow_link(&event) on:submit=move |event| state.submit(&event) on:change=move |event| state.submit(&event)>
            {inside}
        </div>
    }
    .erased()
}

fn stage(state: State, fields: Vec<Field>, notes: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    let files = move || share(&state.after_paint().address.read(), "map", Some("view"), "the map");
    let mut refits = fields.into_iter().map(|field| controls::refit(state, field));
    let (league, groups) = (refits.next(), refits.next());
    view! {
        <div class="stage">
            <div class="tools">{league}{search::search(state)}{controls::lit(state)}</div>
            <figure id="map">
                {axis_menus::axis_menus(state)}
                {plot::plot(state)}
                <div class="years">{play::play_button(state)}{controls::years(state)}</div>
                {zoom::zoom_links(state.after_paint())}
                <div class="key-and-groups">{controls::key(state)}{groups}</div>
                {redrawn(files)}
                <figcaption class="source">{redrawn(notes)}</figcaption>
            </figure>
            {panel::panel(state)}
        </div>
        {rows::rows(state.after_paint())}
    }
    .erased()
}
