//! What the panel says of the chosen dot itself.

use analysis::neighbours::Metric;
use charts::{
    kit,
    profile::{self, Side},
};
use leptos::prelude::*;
use model::{
    Address, Atlas, Host, Point, Route, View,
    settings::{
        ALL_LEAGUES, ClubSettings, CompareSettings, FormSettings, LeagueSettings, NeighbourSettings,
        PlayerSettings, ResultsSettings, Setting, ShortlistSettings, ViewSettings,
    },
};

use super::picking;
use crate::{
    Erase,
    chart::paint::{coloured, swatch},
    explorer::{sentences, state::State},
    table::table,
};

/// Links to the club's seasons before and after.
fn steps(atlas: &Atlas, address: &Address, pick: usize) -> AnyView {
    let club = atlas.points[pick].club.filter(|_| atlas.season(&atlas.points[pick]).is_some());
    let seasons = club.map_or(Vec::new(), |club| atlas.points_of(club as usize));
    let place = seasons.iter().position(|&n| n == pick).unwrap_or(0);
    let step = |text: &'static str, label: &'static str, place: usize| {
        let href = seasons.get(place).map(|&n| picking(address, &atlas.points[n]));
        view! { <a aria-label=label hidden=href.is_none() href=href>{text}</a> }
    };
    view! { <span class="steps">{step("←", "The season before", place.wrapping_sub(1))}{step("→", "The season after", place + 1)}</span> }.erased()
}

pub fn head(state: State, atlas: &Atlas, pick: usize) -> AnyView {
    let (address, point) = (state.address.read(), &atlas.points[pick]);
    let (group, colours) = (atlas.group(point), atlas.club(point).map_or(&[][..], |club| &club.colours));
    let (class, colours) = coloured("head", kit::styles(&[colours])[0].colour);
    view! {
        <div class=class style=colours>
            <h2 tabindex="-1">{atlas.name(point)}</h2>
            {steps(atlas, &address, pick)}
            <a class="close" href=format!("{}#map", address.without(ViewSettings::pick())) aria-label="Clear the selection">"×"</a>
            <p><span class="group">{swatch(group.style)}{group.name.clone()}</span><span class="note">{sentences::facts(atlas, point)}</span></p>
        </div>
    }
    .erased()
}

/// The pick's shortlist, with the filters that are on his nearest.
fn shortlist(atlas: &Atlas, address: &Address, view: &View, pick: usize) -> Address {
    let list = address.without_view().with(ShortlistSettings::like(), &atlas.points[pick].id);
    let league =
        atlas.pools.iter().find(|pool| view.neighbours.near.is_some() && view.neighbours.allows(pool));
    let list = league.map_or(list.clone(), |pool| list.with(PlayerSettings::league(), &pool.league_name));
    list.with(NeighbourSettings::other_clubs(), view.neighbours.other_clubs)
}

pub fn meaning(state: State, atlas: &Atlas, pick: usize) -> AnyView {
    let point = &atlas.points[pick];
    let lines = [
        sentences::meaning(atlas, point),
        sentences::rival(atlas, point),
        sentences::results(point),
        sentences::outlook(point),
    ];
    let shortlist = atlas.players.as_ref().filter(|_| state.here().host == Host::Server).map(|_| {
        let to = shortlist(atlas, &state.address.read(), &state.view.read(), pick).to_string();
        view! { " "<a class="shortlist" href=to>"Make a shortlist"</a> }
    });
    view! { <p class="meaning">{lines.into_iter().flatten().collect::<Vec<_>>().join(" ")}{shortlist}</p> }
        .erased()
}

/// The other pages about a season.
fn elsewhere(
    atlas: &Atlas,
    address: &Address,
    point: &Point,
    nearest: Option<&Point>,
) -> Vec<(&'static str, Address)> {
    let naming = |address: Address, point: &Point, club: Setting<String>, season: Setting<String>| {
        Some(address.with(club, &atlas.club(point)?.id).with(season, atlas.period(point)?))
    };
    let compare = nearest.and_then(|nearest| {
        let first =
            naming(address.to(Route::Compare), point, CompareSettings::a(), CompareSettings::a_season())?;
        naming(first, nearest, CompareSettings::b(), CompareSettings::b_season())
    });
    let everywhere = address.with(LeagueSettings::league(), ALL_LEAGUES);
    let links = [
        ("Compare", compare),
        (
            "Form and next match",
            naming(address.to(Route::Form), point, ClubSettings::club(), FormSettings::season().as_text())
                .filter(|_| atlas.has_form && point.era.is_none()),
        ),
        (
            "Points against play",
            naming(
                address.to(Route::Results),
                point,
                ClubSettings::club(),
                ResultsSettings::season().as_text(),
            )
            .filter(|_| point.era.is_none()),
        ),
        (
            "Nearest in any league",
            (atlas.leagues().len() == 1 && atlas.others.iter().any(|other| !other.is_era))
                .then_some(everywhere),
        ),
    ];
    let club = atlas.club(point).filter(|club| !club.page.is_empty());
    let club = ("Club page", club.map(|club| address.to(Route::Club).with(ClubSettings::club(), &club.page)));
    [club]
        .into_iter()
        .chain(links.into_iter().filter(|_| atlas.measures.is_some()))
        .filter_map(|(text, to)| Some((text, to.filter(Address::is_offered)?)))
        .collect()
}

pub fn details(state: State, atlas: &Atlas, pick: usize) -> AnyView {
    let (point, plane, neighbours) = (&atlas.points[pick], state.plane.read(), state.neighbours.read());
    let nearest = neighbours.first().map(|near| near.point);
    let over = state.view.read().laid_over(nearest).or(nearest).map(|n| &atlas.points[n]);
    let link = |(text, to): (&'static str, Address)| view! { <li><a href=to.to_string()>{text}</a></li> };
    let links: Vec<_> = elsewhere(atlas, &state.address.read(), point, over).into_iter().map(link).collect();
    let hollow = point
        .provisional
        .then(|| format!("This {} is {}, {}.", atlas.noun, atlas.hollow_name, atlas.hollow_reason));
    let metric = Metric::new(atlas, &state.view.read().neighbours);
    let caveats =
        (!neighbours.is_empty()).then(|| sentences::caveats(atlas, metric, &plane, pick, &neighbours));
    let figures = table(profile::table(&[Side { atlas, point }]), |_| None);
    view! {
        <p class="note">{caveats}</p>
        <h3>{if point.player.is_some() { "What stands out" } else { "What marks it out" }}</h3>
        <p class="summary">{sentences::summary(atlas, point)}</p>
        {sentences::misnomer(atlas, point).map(|text| view! { <p class="note misnomer">{text}</p> })}
        <p class="note">{sentences::expected_goals(atlas, point)}</p>
        <p class="note">{hollow}</p>
        <p class="note firmness">{sentences::firmness(atlas, &plane, point)}</p>
        <details><summary>"Every figure, with the average"</summary>{figures}</details>
        <ul class="links">{links}</ul>
    }
    .erased()
}
