//! The pick's nearest, and the filters on them.

use analysis::neighbours::{Metric, Neighbour};
use leptos::prelude::*;
use model::{
    Atlas, Choice, Field, Form, View,
    settings::{NeighbourSettings, StrengthSettings},
};

use super::pick_link;
use crate::{
    Erase,
    explorer::{controls::year_fields, sentences, state::State},
    form::form,
    redrawn,
};

pub fn list(state: State, atlas: &Atlas, pick: usize) -> AnyView {
    let (address, neighbours, many_leagues) =
        (state.address.read(), state.neighbours.read(), atlas.leagues().len() > 1);
    let metric = Metric::new(atlas, &state.view.read().neighbours);
    let neighbour = |near: &Neighbour| {
        let other = &atlas.points[near.point];
        let place = [
            atlas.club(other).filter(|_| other.player.is_some()).map(|club| &club.name),
            (!other.name.is_empty()).then_some(&other.note),
            many_leagues.then(|| &atlas.pool(other).league_name),
        ];
        view! {
            <li>
                {pick_link(atlas, &address, other)}
                <span class="place">{place.into_iter().flatten().find(|text| !text.is_empty()).cloned()}</span>
                <span class="distance" title="Distance">{format!("{:.2}", near.distance)}</span>
                <small>{sentences::likeness(atlas, metric, &atlas.points[pick], other)}</small>
            </li>
        }
    };
    let other_way = address.with(StrengthSettings::ignore_strength(), !metric.ignores_strength());
    let switch = atlas.strength.as_ref().map(|_| {
        let is_on = metric.ignores_strength().to_string();
        view! { <a class="switch" role="switch" aria-checked=is_on href=format!("{other_way}#map")>"Ignore strength"</a> }
    });
    let heading = if atlas.players.is_some() { "Most alike" } else { "Most like it" };
    view! {
        <span class="distance" hidden=neighbours.is_empty()>{if atlas.strength.is_some() { "Distance" } else { "Distance (0 is the same)" }}</span>
        {switch}
        <h3 id="nearest" tabindex="-1">{if neighbours.is_empty() { "Nothing passes the filters" } else { heading }}</h3>
        <ol class="list nearest">{neighbours.iter().map(neighbour).collect::<Vec<_>>()}</ol>
    }
    .erased()
}

fn fields(atlas: &Atlas, view: &View) -> Vec<Field> {
    let (leagues, chosen, mut fields) = (atlas.leagues(), &view.neighbours, Vec::new());
    if leagues.len() > 1 {
        let code = leagues
            .iter()
            .map(|&(code, _)| code)
            .find(|code| chosen.near.iter().any(|near| near.eq_ignore_ascii_case(code)));
        let choices = [("", "Any league")].iter().chain(&leagues).map(|(code, name)| Choice::new(code, name));
        fields.push(Field::menu(NeighbourSettings::near(), code.unwrap_or(""), choices));
    }
    fields.extend(year_fields(
        atlas,
        [NeighbourSettings::near_from(), NeighbourSettings::near_to()],
        [chosen.near_from, chosen.near_to],
    ));
    fields.extend(
        (!atlas.clubs.is_empty()).then(|| Field::of(NeighbourSettings::other_clubs(), chosen.other_clubs)),
    );
    fields.extend(
        atlas.hollow_means().map(|_| Field::of(NeighbourSettings::provisional(), chosen.provisional)),
    );
    fields
}

pub fn filters(state: State) -> Option<AnyView> {
    let (later, view) = (state.after_paint(), state.view.read_untracked());
    let filters = move || {
        form(Form {
            anchor: "map",
            ..Form::new(&later.address.read(), fields(&state.atlas(), &later.view.read()))
        })
    };
    let is_in_use =
        NeighbourSettings { strength: Default::default(), ..view.neighbours.clone() } != Default::default();
    (!fields(&state.atlas(), &view).is_empty())
        .then(|| view! { <details open=is_in_use><summary>"Filter the nearest"</summary>{redrawn(filters)}</details> }.erased())
}
