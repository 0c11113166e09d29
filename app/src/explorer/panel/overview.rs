//! The panel with no dot chosen.

use leptos::prelude::*;
use model::{
    Address, Atlas, Group, Host, MapAxis, Measure, Plane, Point, Route, View,
    settings::{AxisSettings, ClubSettings, StrengthSettings, ViewSettings, WindowSettings},
    words,
};

use super::{pick_link, picking};
use crate::{Erase, chart::paint::swatch};

/// Ready views of a style map.
fn questions(address: &Address, plane: &Plane) -> AnyView {
    let plain = address.without_all::<AxisSettings>().without(WindowSettings::zoom());
    let [open, physical] = [Measure::Openness, Measure::Physical].map(MapAxis::Score);
    let other_view = match plane.measures == Some([open, physical]) {
        true => (
            "Back to dominance",
            plain.without(StrengthSettings::ignore_strength()),
            "The usual map, with strength left in",
        ),
        false => (
            "Style without strength",
            plain.with(AxisSettings::x(), open).with(StrengthSettings::ignore_strength(), true),
            "Physical against open, and neighbours of any level",
        ),
    };
    let results = (
        "Whose points flatter them?",
        address.to(Route::Results),
        "Points against play, and what such sides did next",
    );
    let item = |(text, to, detail): (&'static str, Address, &'static str)| {
        view! { <li><a href=to.to_string()>{text}</a><small>{detail}</small></li> }
    };
    view! { <h3>"Or ask another question"</h3><ul class="list questions">{[results, other_view].map(item)}</ul> }.erased()
}

pub fn welcome(atlas: &Atlas, plane: &Plane, address: &Address, view: &View) -> AnyView {
    let meanings = [&plane.x, &plane.y].into_iter().flat_map(|axis| {
        let (low, high) = axis.ends.clone().filter(|_| plane.is_usual).unwrap_or_else(|| {
            (
                format!("lowest for {}", axis.title.to_ascii_lowercase()),
                format!("highest for {}", axis.title.to_ascii_lowercase()),
            )
        });
        [high, low].into_iter().filter(|_| axis.ends.is_some())
    });
    let edges = ["Far right", "Far left", "Top", "Bottom"].into_iter().zip(meanings);
    let start = |((edge, meaning), n): ((&str, String), usize)| {
        let point = &atlas.points[n];
        view! { <li>{pick_link(atlas, address, point)}<small>{format!("{edge}: {meaning}")}</small></li> }
    };
    let furthest = plane.edges(atlas, &view.window);
    let skips_hollow = atlas.players.is_none()
        && atlas.hollow_means().is_some()
        && furthest.iter().all(|&n| !atlas.points[n].provisional);
    let starts: Vec<_> = edges.zip(furthest).map(start).collect();
    view! {
        <h2 tabindex="-1">"Pick a dot"</h2>
        <p>{format!("Click or tap any {} for a profile and the five most alike. Or start at the edges{}:", atlas.noun, if skips_hollow { ", hollow dots aside" } else { "" })}</p>
        <ul class="list">{starts}</ul>
        {atlas.has_roles().then(|| view! { <p>"Choose a name in the map’s key to bring that group forward."</p> })}
        {atlas.measures.map(|_| questions(address, plane))}
    }
    .erased()
}

/// The role that is brought forward.
pub fn role(atlas: &Atlas, address: &Address, view: &View, role: usize) -> AnyView {
    let (group, members) = (&atlas.groups[role], words::count(view.listed(atlas).len(), &atlas.noun));
    let mix = atlas.players.iter().map(|players| &*players.mixes[role]).filter(|mix| !mix.is_empty());
    let player = |&n: &u32| {
        let point = &atlas.points[n as usize];
        view! { <li>{pick_link(atlas, address, point)}<small>{point.note.clone()}</small></li> }
    };
    let typical = atlas.players.as_ref().map(|players| {
        view! { <h3>"Typical of them"</h3><ul class="list">{players.typical[role].iter().map(player).collect::<Vec<_>>()}</ul> }
    });
    view! {
        <h2 tabindex="-1">{swatch(group.style)}{group.name.clone()}</h2>
        <p>{atlas.players.as_ref().map(|players| players.sentences[role].clone())}</p>
        <p class="note">{[&*members].into_iter().chain(mix).collect::<Vec<_>>().join(": ")}</p>
        {typical}
        <ul class="links"><li><a href=format!("{}#map", address.without(WindowSettings::role()))>"Show every group"</a></li></ul>
    }
    .erased()
}

/// A club's seasons, or its squad, by group.
pub fn club(atlas: &Atlas, address: &Address, view: &View, club: usize) -> AnyView {
    let (entry, points) = (&atlas.clubs[club], view.seasons_of(atlas, club));
    let group = |(n, group): (usize, &Group)| {
        let link = |point: &Point| {
            let text = atlas.season(point).map_or(point.name.clone(), |season| season.to_string());
            view! { <li><a href=picking(address, point)>{text}</a></li> }
        };
        let own =
            points.iter().map(|&point| &atlas.points[point]).filter(|point| usize::from(point.group) == n);
        let members: Vec<_> = own.map(link).collect();
        let heading = format!("{} ({})", group.name, members.len());
        (!members.is_empty())
            .then(|| view! { <h3>{swatch(group.style)}{heading}</h3><ul class="seasons">{members}</ul> })
    };
    let page = address.to(Route::Club).with(ClubSettings::club(), &entry.page).to_string();
    let seasons: Vec<_> = points.iter().filter_map(|&n| atlas.season(&atlas.points[n])).collect();
    let form = address.to(Route::Form).with(ClubSettings::club(), &entry.page).to_string();
    let next_match = atlas.has_form.then(|| view! { " · "<a href=form>"Next match"</a> });
    let together = match seasons[..] {
        [first, .., last] if atlas.measures.is_some() && address.host == Host::Server => {
            let era =
                address.with(ViewSettings::pick(), format!("{}-{}..{}", entry.id, first.slug(), last.slug()));
            Some(view! { " · "<a href=format!("{era}#map")>"These seasons as one dot"</a> })
        }
        _ => None,
    };
    view! {
        <div class="club-summary">
            <h2 tabindex="-1">{entry.name.clone()}</h2>
            <p class="note">
                {format!("{} shown. {} ", words::count(points.len(), &atlas.noun), entry.note)}
                {(!entry.page.is_empty()).then(|| view! { <a href=page>"Club page"</a> })}
                {next_match}
                {together}
            </p>
            {atlas.groups.iter().enumerate().map(group).collect::<Vec<_>>()}
        </div>
    }
    .erased()
}
