//! The league and groups, the season filter, the play button, and what can be done with a chosen club.

use std::time::Duration;

use leptos::prelude::*;
use model::{
    Address, Atlas, Choice, Field, Form, Route, Season,
    settings::{ClubSettings, RowSettings, Setting, ViewSettings, WindowSettings},
};

use super::state::{HistoryStep, State};
use crate::{Erase, form::form, redrawn};

const FRAME: Duration = Duration::from_millis(900);

/// The league and the groups. With scripts off, a change drops the selection, which another league would not have.
pub fn fit_controls(state: State, fields: Vec<Field>) -> Option<AnyView> {
    let is_wanted = !fields.is_empty();
    is_wanted.then(|| {
        redrawn(move || form(Form::new(&state.after_paint().address.read().to(Route::Map), fields.clone())))
    })
}

/// A pair of fields for a range of seasons, where the map has more than one.
pub fn year_fields(atlas: &Atlas, address: &Address, [from, to]: [Setting<u16>; 2]) -> Vec<Field> {
    let seasons = atlas.seasons();
    let field = |setting: Setting<u16>, open_end: &Season| {
        let given = address.text(setting).unwrap_or("");
        // The open end is the empty choice, so that it stays out of the address.
        let choice = |season: &Season| match season == open_end && given.is_empty() {
            true => Choice::new("", season),
            false => Choice::new(season.start, season),
        };
        Field::menu(setting, given, seasons.iter().map(choice))
    };
    match &seasons[..] {
        [first, .., last] => vec![field(from, first), field(to, last)],
        _ => Vec::new(),
    }
}

fn play_button(state: State) -> AnyView {
    let timer = RwSignal::new(None::<IntervalHandle>);
    let stop = move || timer.try_update(Option::take).flatten().map(|timer| timer.clear());
    let show = move |year: u16, history| {
        let one_season = state.here().with(WindowSettings::from(), year).with(WindowSettings::to(), year);
        state.go(one_season.without(RowSettings::page()), history)
    };
    let next_year = move || {
        let shown =
            state.view.with_untracked(|view| view.window.from.filter(|_| view.window.from == view.window.to));
        state.atlas().seasons().into_iter().map(|season| season.start).find(|&year| Some(year) > shown)
    };
    let toggle = move |_| {
        if stop().is_none() {
            show(next_year().unwrap_or(state.atlas().seasons()[0].start), HistoryStep::Push);
            let advance = move || match next_year() {
                Some(year) => show(year, HistoryStep::Replace),
                None => _ = stop(),
            };
            timer.set(set_interval_with_handle(advance, FRAME).ok());
        }
    };
    view! { <button type="button" class="play" on:click=toggle>{move || if timer.read().is_some() { "Pause" } else { "Play" }}</button> }.erased()
}

pub fn controls(state: State) -> AnyView {
    let years = move || {
        let address = state.after_paint().address.read().without(RowSettings::page());
        Some(year_fields(&state.atlas(), &address, [WindowSettings::from(), WindowSettings::to()]))
            .filter(|fields| !fields.is_empty())
            .map(|fields| form(Form::new(&address, fields)))
    };
    let actions = move || {
        let (atlas, address, view) =
            (state.atlas(), state.after_paint().address.get(), state.after_paint().view.read());
        let (club, has_years) = (view.club.map(|club| &atlas.clubs[club]), atlas.seasons().len() > 1);
        let (trail, first_page) = (
            if view.trail { "Hide the trail" } else { "Join as a trail" },
            address.without(RowSettings::page()),
        );
        let links = [
            club.filter(|_| has_years).map(|_| (trail, address.with(ViewSettings::trail(), !view.trail))),
            club.filter(|club| !club.page.is_empty())
                .map(|club| ("Club page", address.to(Route::Club).with(ClubSettings::club(), &club.page))),
            club.map(|_| {
                ("Clear the club", first_page.without(ViewSettings::club()).without(ViewSettings::trail()))
            }),
            (view.window.filters_seasons()).then(|| {
                ("All seasons", first_page.without(WindowSettings::from()).without(WindowSettings::to()))
            }),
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
    .erased()
}
