//! Beside the map: the chosen dot, or else the lit clubs, or else how to begin. On a phone, a chosen dot's
//! panel is a sheet over the foot of the screen.

mod nearest;
mod overview;
mod pick;
mod profile;

use leptos::prelude::*;
use model::{Address, Atlas, Point, settings::ViewSettings};

use super::state::State;
use crate::{Erase, chart::paint::swatch, redrawn};

fn picking(address: &Address, point: &Point) -> String {
    format!("{}#map", address.with(ViewSettings::pick(), &point.id))
}

fn pick_link(atlas: &Atlas, address: &Address, point: &Point) -> AnyView {
    view! { <a href=picking(address, point)>{swatch(atlas.group(point).style)}{atlas.name(point)}</a> }
        .erased()
}

/// A part of the panel that is drawn again for each pick, and is empty without one.
fn for_the_pick(state: State, draw: fn(State, &Atlas, usize) -> AnyView) -> AnyView {
    redrawn(move || state.view.read().pick.map(|pick| draw(state, &state.atlas(), pick)))
}

/// The pick and its nearest alone, or else the role that is brought forward.
pub fn brief(state: State) -> AnyView {
    let role = move || {
        let view = state.view.read();
        let role = view.window.role.filter(|_| view.pick.is_none())?;
        Some(overview::role(&state.atlas(), &state.address.read(), &view, role - 1))
    };
    view! {
        <section class="panel brief" aria-label="Selection" aria-live="polite">
            {redrawn(role)}
            {for_the_pick(state, pick::head)}
            <div class="likeness">{for_the_pick(state, nearest::list)}</div>
        </section>
    }
    .erased()
}

/// The profile's chart and the filters' fold stay in place from one pick to the next, and so keep their state.
pub fn panel(state: State) -> AnyView {
    let overview = move || {
        let (atlas, address, view) = (state.atlas(), state.address.get(), state.view.read());
        let summaries = || {
            view.clubs
                .iter()
                .rev()
                .map(|&club| overview::club(&atlas, &address, &view, club))
                .collect::<Vec<_>>()
        };
        view.pick.is_none().then(|| match view.window.role {
            _ if !view.clubs.is_empty() => summaries().erased(),
            Some(role) => overview::role(&atlas, &address, &view, role - 1),
            None => overview::welcome(&atlas, &state.plane.read(), &address, &view),
        })
    };
    let announcement = move || {
        state.view.with(|view| view.pick.map(|_| view.title(&state.atlas(), state.neighbours.read().len())))
    };
    let (has_pick, is_raised) = (Memo::new(move |_| state.view.read().pick.is_some()), RwSignal::new(false));
    // A raised sheet would hide the next pick's dot.
    Effect::new(move || state.neighbours.with(|_| is_raised.set(false)));
    let class = move || {
        ["panel", "panel picked", "panel picked raised"]
            [usize::from(has_pick.get()) * (1 + usize::from(is_raised.get()))]
    };
    view! {
        <section class=class aria-label="Selection">
            <p class="unseen" role="status">{announcement}</p>
            {redrawn(overview)}
            {for_the_pick(state, pick::head)}
            <div class="of-pick" hidden=move || !has_pick.get()>
                {for_the_pick(state, pick::meaning)}
                {profile::profile(state.after_paint())}
                <div class="likeness">
                    <button type="button" class="raise" aria-expanded=move || is_raised.get().to_string() on:click=move |_| is_raised.update(|raised| *raised = !*raised)>
                        "Profile and more"
                    </button>
                    {for_the_pick(state, nearest::list)}
                </div>
                {nearest::filters(state)}
                <div class="details">{for_the_pick(state.after_paint(), pick::details)}</div>
            </div>
        </section>
    }
    .erased()
}
