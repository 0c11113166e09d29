//! The one scatter, search box, neighbour panel and table that every study's map uses.
//!
//! Everything in it is a link or a form. In the browser, it answers them itself, with no request.

mod controls;
mod gestures;
mod panel;
mod plot;
mod rows;
mod search;
mod sentences;
mod state;

use std::sync::Arc;

use leptos::prelude::*;
use model::{Address, Atlas};
use state::{LIVE, State};

use crate::{
    chart::{downloads, embed_link, legend},
    redrawn,
};

pub fn explorer(atlas: Arc<Atlas>, address: Address) -> AnyView {
    let state = State::new(atlas.clone(), address);
    let groups = atlas.legend.iter().map(|group| (group.name.clone(), group.style));
    let mut notes = atlas.source.clone();
    if atlas.points.iter().any(|point| point.provisional) {
        notes += &format!(" Hollow: {}.", atlas.provisional_means);
    }
    if atlas.points.len() > charts::map::MOST_IN_CLOUDS {
        notes += " Where there are too many dots to draw, an even sample is shown.";
    }
    let files = move || {
        let address = state.later().address.get();
        (downloads(&address, "map", "the map", ["svg", "png"]), embed_link(&address, "map", "the map"))
    };
    view! {
        <div class="explorer" class:live=LIVE on:click=move |event| state.follow_link(&event) on:submit=move |event| state.submit(&event) on:change=move |event| state.submit(&event)>
            <div class="tools">{search::search(state)}{controls::controls(state)}</div>
            <div class="stage">
                <figure id="map">
                    {legend(groups.collect())}
                    {plot::plot(state)}
                    <figcaption class="source"><span>{notes}</span><span class="files">{redrawn(files)}</span></figcaption>
                </figure>
                {panel::panel(state)}
            </div>
            {rows::rows(state.later())}
        </div>
    }
    .into_any()
}
