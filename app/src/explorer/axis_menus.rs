//! A menu for each axis of the style map.

use leptos::prelude::*;
use model::{
    Choice, Field, MapAxis, Measure,
    settings::{AxisSettings, RowSettings, WindowSettings},
};

use super::state::State;
use crate::{
    Erase,
    form::{field, hidden},
    redrawn,
};

/// For axis 0 (across) or 1 (up), whose `usual` measure is the empty choice and so stays out of the address.
fn menu(state: State, axis: usize, usual: MapAxis) -> AnyView {
    let value = move |measure: MapAxis| if measure == usual { String::new() } else { measure.key() };
    let choice = move |measure: MapAxis| {
        let heading =
            if matches!(measure, MapAxis::Score(_)) { "Against the league that season" } else { "Per game" };
        Choice::new(value(measure), measure.title()).under(heading)
    };
    redrawn(move || {
        let shown = state.plane.read().measures.map_or(usual, |measures| measures[axis]);
        let has_xg = !state.atlas().xg_source.is_empty();
        let is_offered =
            |axis: &MapAxis| has_xg || *axis == shown || !Measure::EXPECTED.contains(&axis.measure());
        field(Field::menu(
            [AxisSettings::x(), AxisSettings::y()][axis],
            value(shown),
            MapAxis::all().into_iter().filter(is_offered).map(choice),
        ))
    })
}

/// One form, so that with scripts off one button sends both menus. The style sheet puts each by its axis.
pub fn axis_menus(state: State) -> Option<AnyView> {
    let [x, y] = state.atlas().measures?;
    let kept = move || {
        let address = state.after_paint().address.read().without_all::<AxisSettings>();
        hidden(&address.without(WindowSettings::zoom()).without(RowSettings::page()))
    };
    let menus = view! {
        <form class="instant axis-menus" action=format!("{}#map", state.here().location())>
            <div class="axis-menu up">{menu(state, 1, y)}</div>
            <div class="axis-menu across">{menu(state, 0, x)}<button type="submit">"Show"</button></div>
            {redrawn(kept)}
        </form>
    };
    Some(menus.erased())
}
