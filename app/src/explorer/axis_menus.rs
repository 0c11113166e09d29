//! A menu for each axis of the style map.

use leptos::prelude::*;
use model::{
    Choice, Field, Form, MapAxis,
    settings::{AxisSettings, RowSettings, WindowSettings},
};

use super::state::State;
use crate::{Erase, form::form, redrawn};

/// For axis 0 (across) or 1 (up). Nothing on a map whose axes are not measures.
pub fn axis_menu(state: State, axis: usize) -> Option<AnyView> {
    let usual = state.atlas().measures?[axis];
    // The usual measure is the empty choice, so that it stays out of the address.
    let value = move |measure: MapAxis| if measure == usual { String::new() } else { measure.key() };
    let choice = move |measure: MapAxis| {
        let heading =
            if matches!(measure, MapAxis::Score(_)) { "Against the league that season" } else { "Per game" };
        Choice::new(value(measure), measure.title()).under(heading)
    };
    let menu = move || {
        let shown = state.plane.read().measures.map_or(usual, |measures| measures[axis]);
        let field = Field::menu(
            [AxisSettings::x(), AxisSettings::y()][axis],
            value(shown),
            MapAxis::all().into_iter().map(choice),
        );
        let kept = state.later().address.read().without(WindowSettings::zoom()).without(RowSettings::page());
        form(Form { anchor: "map", ..Form::new(&kept, vec![field]) })
    };
    Some(view! { <div class=["axis-menu across", "axis-menu up"][axis]>{redrawn(menu)}</div> }.erased())
}
