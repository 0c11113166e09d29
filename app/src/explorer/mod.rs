//! The one scatter, search box, neighbour panel and table that every study's map uses.
//!
//! Everything in it is a link or a form. In the browser, it answers them itself, with no request.

mod axis_menus;
mod controls;
mod panel;
mod plot;
mod rows;
mod search;
mod sentences;
mod state;

use std::sync::Arc;

use leptos::prelude::*;
use model::{Address, Atlas, Field};
use state::State;

use crate::{
    Erase,
    chart::paint::legend,
    files::{downloads, embed_link},
    is_live, redrawn,
};

/// `fields` are settings of the fit, which take a new page.
pub fn explorer(atlas: Arc<Atlas>, address: Address, fields: Vec<Field>) -> AnyView {
    let (state, is_live) = (State::new(atlas.clone(), address), is_live());
    let mut notes = atlas.source.clone()
        + &atlas.hollow_means().map_or(String::new(), |meaning| format!(" Hollow: {meaning}."));
    if atlas.points.len() > charts::map::MOST_IN_CLOUDS {
        notes += " Where there are too many dots to draw, an even sample is shown.";
    }
    let notes = move || format!("{notes} {}", state.plane.read().caveat(&state.atlas()).unwrap_or_default());
    let files = move || {
        let address = state.after_paint().address.get();
        (downloads(&address, "map", "the map", ["svg", "png"]), embed_link(&address, "map", "the map"))
    };
    view! {
        <div class=move || if is_live.get() { "explorer live" } else { "explorer" } on:click=move |event| state.follow_link(&event) on:submit=move |event| state.submit(&event) on:change=move |event| state.submit(&event)>
            <div class="tools">{controls::fit_controls(state, fields)}{search::search(state)}{controls::controls(state)}</div>
            <div class="stage">
                <figure id="map">
                    {legend(&atlas.legend)}
                    {plot::plot(state)}
                    <figcaption class="source"><span>{redrawn(notes)}</span><span class="files">{redrawn(files)}</span></figcaption>
                </figure>
                {panel::panel(state)}
            </div>
            {rows::rows(state.after_paint())}
        </div>
    }
    .erased()
}
