//! The zoom's buttons, and how it follows what is chosen.

use analysis::neighbours;
use leptos::prelude::*;
use model::{Atlas, Plane, View, Xy, Zoom, settings::WindowSettings};

use super::state::State;
use crate::{Erase, redrawn};

/// Where the pick and its nearest are, or else the latest lit club's dots, as shares of the whole axes.
pub fn chosen_places(atlas: &Atlas, plane: &Plane, view: &View) -> Vec<Xy> {
    let dots = match (view.pick, view.clubs.last()) {
        (Some(pick), _) => {
            [pick].into_iter().chain(neighbours::of_pick(atlas, view).iter().map(|near| near.point)).collect()
        }
        (None, Some(&club)) => view.seasons_of(atlas, club),
        (None, None) => Vec::new(),
    };
    dots.into_iter()
        .filter(|&n| plane.has(n))
        .map(|n| (plane.x.share(plane.places[n].0), plane.y.share(plane.places[n].1)))
        .collect()
}

pub fn zoom_links(state: State) -> AnyView {
    redrawn(move || {
        let (address, view) = (state.address.get(), state.view.read());
        let (now, chosen) = (view.window.zoom, chosen_places(&state.atlas(), &state.plane.read(), &view));
        // Zooming goes towards what is chosen, and once that no longer fits, towards the pick itself.
        let by = |factor: f32| {
            let (zoom, fitting) = (now.by(factor, (0.5, 0.5)), Zoom::closest().around(&chosen));
            match chosen.first() {
                None => zoom,
                _ if zoom.scale() == now.scale() => now,
                Some(&pick) if view.pick.is_some() && zoom.scale() > fitting.scale() => zoom.centred_on(pick),
                Some(_) => zoom.centred_on(Zoom::middle_of(&chosen)),
            }
        };
        let link = |text: &'static str, label: &'static str, zoom: Zoom| {
            view! { <a href=address.with(WindowSettings::zoom(), zoom).to_string() aria-label=label hidden=zoom == now>{text}</a> }
        };
        let pan = |text, label, by: Xy| link(text, label, now.moved(by));
        let pans = vec![
            pan("←", "Pan left", (-0.4, 0.0)),
            pan("→", "Pan right", (0.4, 0.0)),
            pan("↑", "Pan up", (0.0, 0.4)),
            pan("↓", "Pan down", (0.0, -0.4)),
        ];
        view! {
            <p class="zoom">
                <span class="without-script">{pans}</span>
                {link("1×", "Reset the zoom", Zoom::default())}
                {link("−", "Zoom out", by(0.5))}
                {link("+", "Zoom in", by(2.0))}
            </p>
        }
        .erased()
    })
}
