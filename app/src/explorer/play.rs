//! Shows the chosen seasons one after another.

use std::time::Duration;

use leptos::prelude::*;
use model::{
    Address,
    settings::{RowSettings, WindowSettings},
};

use super::state::{HistoryStep, State};
use crate::Erase;

const FRAME: Duration = Duration::from_millis(900);

/// A run through some seasons. It can be paused, and is over once the reader goes anywhere else.
#[derive(Clone)]
struct Run {
    years_to_come: Vec<u16>,
    /// What it last showed.
    showing: Address,
    /// The range that it began from, and ends on.
    ending: Address,
}

impl Run {
    /// Through the chosen range, or on from a single chosen season.
    fn new(state: State) -> Self {
        let (here, window, all) =
            (state.here(), state.view.read_untracked().window.clone(), state.atlas().seasons());
        let years = |keep: &dyn Fn(model::Season) -> bool| {
            all.iter().filter(|&&season| keep(season)).map(|season| season.start).collect::<Vec<_>>()
        };
        let every_season = here.without(WindowSettings::from()).without(WindowSettings::to());
        let (years_to_come, ending) = match years(&|season| window.shows(Some(season)))[..] {
            [only] if all.iter().any(|season| season.start > only) => {
                (years(&|season| season.start > only), every_season)
            }
            [] | [_] => (years(&|_| true), every_season),
            ref range => (range.to_vec(), here.clone()),
        };
        Self { years_to_come, showing: here, ending }
    }
}

pub fn play_button(state: State) -> Option<AnyView> {
    let (timer, run) = (RwSignal::new(None::<IntervalHandle>), StoredValue::new(None::<Run>));
    let pause = move || timer.try_update(Option::take).flatten().map(|timer| timer.clear());
    let advance = move |history| {
        let mut now = run.get_value().unwrap_or_else(|| Run::new(state));
        now.showing = now.ending.without(RowSettings::page());
        if now.years_to_come.is_empty() {
            pause();
            run.set_value(None);
        } else {
            let year = now.years_to_come.remove(0);
            now.showing = now.showing.with(WindowSettings::from(), year).with(WindowSettings::to(), year);
            run.set_value(Some(now.clone()));
        }
        state.go(now.showing, history);
    };
    Effect::new(move || {
        let address = state.address.get();
        if run.read_value().as_ref().is_some_and(|run| run.showing != address) {
            pause();
            run.set_value(None);
        }
    });
    let toggle = move |_| {
        if pause().is_none() {
            timer.set(set_interval_with_handle(move || advance(HistoryStep::Replace), FRAME).ok());
            advance(HistoryStep::Push);
        }
    };
    let (class, text) = (
        move || if timer.read().is_some() { "play playing" } else { "play" },
        move || if timer.read().is_some() { "Pause" } else { "Play" },
    );
    (state.atlas().seasons().len() > 1).then(|| {
        view! { <button type="button" class=class on:click=toggle><span>{text}</span></button> }.erased()
    })
}
