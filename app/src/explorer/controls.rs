//! The league and groups, the season filter, and the lit clubs.

use charts::map::lit_clubs;
use leptos::prelude::*;
use model::{
    Atlas, Choice, Entry, Field, Form, Group, Season, Style,
    settings::{LitSettings, LookSettings, MOST_LIT, RowSettings, Setting, ViewSettings, WindowSettings},
};

use super::state::State;
use crate::{
    Erase,
    chart::paint::{coloured, legend, swatch},
    form::form,
    redrawn,
};

/// A menu that takes another fit. It sends the view along, and the server keeps what still applies.
pub fn refit(state: State, field: Field) -> AnyView {
    let menu = move || {
        let address =
            state.after_paint().address.read().without(RowSettings::page()).without(WindowSettings::zoom());
        let address = address.without_all::<LookSettings>();
        // Only a club's season means the same on every fit.
        let address =
            if state.atlas().measures.is_some() { address } else { address.without_view_but_clubs() };
        form(Form::new(&address, vec![field.clone()]))
    };
    view! { <div class="refit">{redrawn(menu)}</div> }.erased()
}

/// A pair of fields for a range of seasons, where the map has more than one.
pub fn year_fields(atlas: &Atlas, settings: [Setting<u16>; 2], years: [Option<u16>; 2]) -> Vec<Field> {
    let (seasons, mut years) = (atlas.seasons(), years);
    if let [Some(from), Some(to)] = years {
        years = [Some(from.min(to)), Some(from.max(to))];
    }
    let [first, .., last] = seasons[..] else { return Vec::new() };
    let field = |(setting, (year, open_end)): (Setting<u16>, (Option<u16>, Season))| {
        // The open end is the empty choice, so that it stays out of the address.
        let value = |season: &Season| {
            if *season == open_end && year.is_none() { String::new() } else { season.start.to_string() }
        };
        let shown = year.and_then(|year| seasons.iter().min_by_key(|season| season.start.abs_diff(year)));
        Field::menu(
            setting,
            value(shown.unwrap_or(&open_end)),
            seasons.iter().map(|season| Choice::new(value(season), season)),
        )
    };
    settings.into_iter().zip(years.into_iter().zip([first, last])).map(field).collect()
}

pub fn years(state: State) -> AnyView {
    redrawn(move || {
        let (address, view) = (
            state.after_paint().address.read().without(RowSettings::page()),
            state.after_paint().view.read(),
        );
        let fields = year_fields(
            &state.atlas(),
            [WindowSettings::from(), WindowSettings::to()],
            [view.window.from, view.window.to],
        );
        let all = address.without(WindowSettings::from()).without(WindowSettings::to()).to_string();
        let all = view! { <a class="all" href=all aria-label="All seasons" hidden=!view.window.filters_seasons()>"All"</a> };
        (!fields.is_empty()).then(|| (form(Form { anchor: "map", ..Form::new(&address, fields) }), all))
    })
}

/// The map's key. Where the groups are roles, each name brings its own forward, or puts it back.
pub fn key(state: State) -> AnyView {
    if !state.atlas().has_roles() {
        return legend(&state.atlas().legend);
    }
    let names = move || {
        let (atlas, later) = (state.atlas(), state.after_paint());
        let (address, forward) = (later.address.read(), later.view.read().window.role);
        let plain = address
            .without(RowSettings::page())
            .without(ViewSettings::pick())
            .without(WindowSettings::role());
        let name = |group: &Group| {
            let role = atlas.groups.iter().position(|own| own == group).map(|place| place + 1);
            let to = role
                .filter(|_| role != forward)
                .map_or(plain.clone(), |role| plain.with(WindowSettings::role(), role));
            let is_forward = (role == forward).then_some("true");
            view! { <li><a href=format!("{to}#map") aria-current=is_forward>{swatch(group.style)}{group.name.clone()}</a></li> }
        };
        atlas.legend.iter().map(name).collect::<Vec<_>>()
    };
    view! { <ul class="legend roles">{redrawn(names)}</ul> }.erased()
}

/// A chip for each lit club, which puts it out, and the switch for their trails.
pub fn lit(state: State) -> AnyView {
    let chips = move || {
        let (atlas, view) = (state.atlas(), state.after_paint().view.read());
        let address = state.after_paint().address.read().without(RowSettings::page());
        let chip = |(entry, Group { name, style }): (&Entry, Group)| {
            let others = address.without_one(LitSettings::club(), &entry.id);
            let others =
                others.with(ViewSettings::trail(), view.trail && view.clubs.len() + view.absent.len() > 1);
            let ((class, colours), label) = (coloured("chip", style.colour), format!("Remove {name}"));
            view! { <li><a class=class style=colours href=others.to_string() aria-label=label>{name}</a></li> }.erased()
        };
        let trail = if view.trail { "Hide the trail" } else { "Join as a trail" };
        let switch = view! { <li><a href=address.with(ViewSettings::trail(), !view.trail).to_string()>{trail}</a></li> };
        let switch = (!view.clubs.is_empty() && atlas.seasons().len() > 1).then(|| switch.erased());
        let lit = view.clubs.iter().map(|&club| &atlas.clubs[club]).zip(lit_clubs(&atlas, &view));
        let absent = view.absent.iter().map(|&other| &atlas.others[other]);
        let absent = absent
            .map(|entry| (entry, Group::new(format!("{} (not on this map)", entry.name), Style::MUTED)));
        let is_full = view.clubs.len() + view.absent.len() == MOST_LIT;
        let limit =
            is_full.then(|| view! { <li class="note">"Another club will replace the first."</li> }.erased());
        lit.chain(absent).map(chip).chain(switch).chain(limit).collect::<Vec<_>>()
    };
    view! { <ul class="lit">{redrawn(chips)}</ul> }.erased()
}
