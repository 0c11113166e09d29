//! The explorer in a file of its own: the search, the map and the pick's nearest, in whatever frame it is given.

use leptos::prelude::*;

use super::{controls, panel, plot, rows, search, state::State, zoom};
use crate::{Erase, redrawn};

pub fn stage(state: State, notes: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    view! {
        <div class="tools">{search::search(state)}{controls::lit(state)}</div>
        <figure id="map">
            {plot::plot(state)}
            {zoom::zoom_links(state.after_paint())}
            <div class="key-and-groups">{controls::key(state)}</div>
            <figcaption class="source">{redrawn(notes)}</figcaption>
        </figure>
        {panel::brief(state)}
        <details class="twin"><summary>"As a table"</summary>{rows::rows(state.after_paint())}</details>
    }
    .erased()
}
