//! Beside the map: the chosen dot, or else the chosen club, or else how to begin.

use analysis::neighbours::Neighbour;
use leptos::prelude::*;
use model::{
    Address, Atlas, Choice, Field, Form, Plane, Point, Route, Season, View,
    settings::{
        ALL_LEAGUES, ClubSettings, CompareSettings, FormSettings, LeagueSettings, NeighbourSettings, Setting,
        ViewSettings,
    },
    words,
};

use super::{controls::year_fields, sentences, state::State};
use crate::{
    Erase,
    chart::paint::{percent, swatch},
    form::form,
    redrawn,
};

/// With more features than this, only the most unusual are listed.
const MOST_BARS: usize = 14;
/// Standard deviations from the middle of a bar to its end.
const BAR_REACH: f32 = 3.0;

pub fn panel(state: State) -> AnyView {
    let content = move || {
        let (atlas, address, view) = (state.atlas(), state.address.get(), state.view.read());
        match (view.pick, view.club) {
            (Some(pick), _) => {
                chosen(&atlas, &state.plane.read(), &address, &view, pick, &state.neighbours.read())
            }
            (None, Some(club)) => club_summary(&atlas, &address, club),
            (None, None) => welcome(&atlas, &state.plane.read(), &address, &view),
        }
    };
    let announcement = move || state.view.with(|view| view.pick.map(|_| view.title(&state.atlas())));
    view! { <section class="panel" aria-label="Selection"><p class="unseen" role="status">{announcement}</p>{redrawn(content)}</section> }.erased()
}

fn picking(address: &Address, point: &Point) -> String {
    format!("{}#map", address.with(ViewSettings::pick(), &point.id))
}

fn pick_link(atlas: &Atlas, address: &Address, point: &Point, text: String) -> AnyView {
    view! { <a href=picking(address, point)>{swatch(atlas.group(point).style)}{text}</a> }.erased()
}

fn welcome(atlas: &Atlas, plane: &Plane, address: &Address, view: &View) -> AnyView {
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
        view! { <li>{pick_link(atlas, address, point, atlas.name(point))}<small>{format!("{edge}: {meaning}")}</small></li> }
    };
    let starts: Vec<_> = edges.zip(plane.edges(atlas, &view.window)).map(start).collect();
    view! {
        <h2>"Pick a dot"</h2>
        <p>{format!("Click or tap any {0} to see what marks it out, and the five {0}s most like it. Or start at the edges:", atlas.noun)}</p>
        <ul class="list">{starts}</ul>
    }
    .erased()
}

/// A club's seasons, or its squad, by group.
fn club_summary(atlas: &Atlas, address: &Address, club: usize) -> AnyView {
    let (entry, points) = (&atlas.clubs[club], atlas.points_of(club));
    let group = |(n, group): (usize, &model::Group)| {
        let link = |point: &Point| {
            let text = atlas.season(point).map_or(point.name.clone(), |season| season.to_string());
            view! { <li><a href=picking(address, point)>{text}</a></li> }
        };
        let members: Vec<_> = points
            .iter()
            .map(|&point| &atlas.points[point])
            .filter(|point| usize::from(point.group) == n)
            .map(link)
            .collect();
        let heading = format!("{} ({})", group.name, members.len());
        (!members.is_empty())
            .then(|| view! { <h3>{swatch(group.style)}{heading}</h3><ul class="names">{members}</ul> })
    };
    view! {
        <h2>{entry.name.clone()}</h2>
        <p class="note">{format!("{} on this map. {}", words::count(points.len(), &atlas.noun), entry.note)}</p>
        {atlas.groups.iter().enumerate().map(group).collect::<Vec<_>>()}
    }
    .erased()
}

fn bars(atlas: &Atlas, point: &Point) -> AnyView {
    let mut features = sentences::by_strength(point);
    if features.len() > MOST_BARS {
        features.truncate(MOST_BARS)
    } else {
        features = (0..point.scores.len()).filter(|n| features.contains(n)).collect()
    }
    let bar = |n: usize| {
        let (score, mean) = (point.scores[n].clamp(-BAR_REACH, BAR_REACH), atlas.pool(point).means[n]);
        let decimals = [(100.0, 0), (1.2, 1), (0.2, 2)]
            .into_iter()
            .find(|&(from, _)| mean.abs() >= from)
            .map_or(3, |(_, decimals)| decimals);
        let extent = format!(
            "left:{};width:{}",
            percent(0.5 + score.min(0.0) / BAR_REACH / 2.0),
            percent(score.abs() / BAR_REACH / 2.0)
        );
        view! {
            <tr>
                <th scope="row">{words::capitalised(&atlas.features[n].name) + if atlas.features[n].weight > 0.0 { "" } else { " *" }}</th>
                <td class="number">{words::fixed(atlas.value(point, n).into(), decimals)}</td>
                <td class="bar"><span style=extent></span></td>
                <td class="number">{words::fixed(mean.into(), decimals)}</td>
            </tr>
        }
    };
    let heading = words::capitalised(if atlas.unit.is_empty() { "value" } else { &atlas.unit });
    view! {
        <table class=format!("bars c{}", atlas.group(point).style.colour)>
            <thead><tr><th scope="col">"Measure"</th><th scope="col" colspan="2">{heading}</th><th scope="col" class="number">"Average"</th></tr></thead>
            <tbody>{features.into_iter().map(bar).collect::<Vec<_>>()}</tbody>
        </table>
        <p class="note">{(atlas.compared() < atlas.features.len()).then_some("* Counts towards no group or neighbour.")}</p>
    }
    .erased()
}

fn filters(atlas: &Atlas, address: &Address, view: &View) -> AnyView {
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
        address,
        [NeighbourSettings::near_from(), NeighbourSettings::near_to()],
    ));
    fields.extend(
        (!atlas.clubs.is_empty()).then(|| Field::of(NeighbourSettings::other_clubs(), chosen.other_clubs)),
    );
    fields.extend(
        atlas.hollow_means().map(|_| Field::of(NeighbourSettings::provisional(), chosen.provisional)),
    );
    let in_use = *chosen != Default::default();
    (!fields.is_empty())
        .then(|| view! { <details open=in_use><summary>"Filter the nearest"</summary>{form(Form { anchor: "map", ..Form::new(address, fields) })}</details> })
        .erased()
}

/// The other pages about a season.
fn elsewhere(
    atlas: &Atlas,
    address: &Address,
    point: &Point,
    nearest: Option<&Point>,
) -> Vec<(&'static str, Address)> {
    let naming = |address: Address, point: &Point, club: Setting<String>, season: Setting<Season>| {
        Some(address.with(club, &atlas.club(point)?.id).with(season, atlas.season(point)?))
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
            "Form (needs match files)",
            naming(address.to(Route::Form), point, ClubSettings::club(), FormSettings::season())
                .filter(|_| atlas.has_form),
        ),
        (
            "Nearest in any league",
            (atlas.leagues().len() == 1 && !atlas.others.is_empty()).then_some(everywhere),
        ),
    ];
    let club = atlas.club(point).filter(|club| !club.page.is_empty());
    let club = ("Club page", club.map(|club| address.to(Route::Club).with(ClubSettings::club(), &club.page)));
    [club]
        .into_iter()
        .chain(links.into_iter().filter(|_| atlas.measures.is_some()))
        .filter_map(|(text, to)| Some((text, to?)))
        .collect()
}

fn chosen(
    atlas: &Atlas,
    plane: &Plane,
    address: &Address,
    view: &View,
    pick: usize,
    neighbours: &[Neighbour],
) -> AnyView {
    let point = &atlas.points[pick];
    let (group, many_leagues) = (atlas.group(point), atlas.leagues().len() > 1);
    let neighbour = |near: &Neighbour| {
        let other = &atlas.points[near.point];
        let place = [
            many_leagues.then(|| &atlas.pool(other).league_name),
            (!other.name.is_empty()).then_some(&other.note),
        ];
        let place: String = place
            .into_iter()
            .flatten()
            .filter(|text| !text.is_empty())
            .map(|text| format!("{text}. "))
            .collect();
        view! {
            <li>
                {pick_link(atlas, address, other, atlas.name(other))}
                <span class="distance" title="Distance">{format!("{:.2}", near.distance)}</span>
                <small>{place + &sentences::likeness(atlas, point, other)}</small>
            </li>
        }
    };
    let caveats = if neighbours.is_empty() {
        "Nothing passes these filters.".to_owned()
    } else {
        sentences::caveats(atlas, plane, pick, neighbours)
    };
    let links = elsewhere(atlas, address, point, neighbours.first().map(|near| &atlas.points[near.point]));
    let hollow = point.provisional.then(
        || view! { <p class="note">{format!("It is {}, {}.", atlas.hollow_name, atlas.hollow_reason)}</p> },
    );
    view! {
        <a class="close" href=format!("{}#map", address.without(ViewSettings::pick())) aria-label="Clear the selection">"×"</a>
        <h2>{atlas.name(point)}</h2>
        <p class="group">{swatch(group.style)}{group.name.clone()}</p>
        {sentences::misnomer(atlas, point).map(|text| view! { <p class="note misnomer">{text}</p> })}
        <p class="summary">{sentences::summary(atlas, point)}</p>
        <p class="note">{sentences::facts(atlas, point)}</p>
        {hollow}
        <h3>"Most like it"</h3>
        <ol class="list nearest">{neighbours.iter().map(neighbour).collect::<Vec<_>>()}</ol>
        <p class="note">{caveats}</p>
        {filters(atlas, address, view)}
        <p class="note firmness">{sentences::firmness(atlas, plane, point)}</p>
        <h3>{format!("Against {}", atlas.yardstick)}</h3>
        {bars(atlas, point)}
        <ul class="links">{links.into_iter().map(|(text, to)| view! { <li><a href=to.to_string()>{text}</a></li> }).collect::<Vec<_>>()}</ul>
    }
    .erased()
}
