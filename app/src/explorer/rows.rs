//! The map's table twin: the same dots, sortable, a page at a time.

use leptos::prelude::*;
use model::{
    Address, Atlas, Axis, Cell, Column, Host, Measure, Plane, Point, Table, View,
    settings::{RowSettings, ViewSettings, WindowSettings},
    words,
};

use super::state::State;
use crate::{
    Erase,
    files::{downloads, terms},
    redrawn,
    table::table,
};

const PAGE: usize = 10;

/// A cell, from a dot and its place on the chart.
type CellOf = fn(&Atlas, &Point, model::Xy) -> Cell;

fn minutes(point: &Point) -> Option<u32> {
    point.player.as_ref()?.minutes
}

/// The columns that this map has anything for. The name comes first, and the two axes last.
fn columns(atlas: &Atlas, plane: &Plane) -> Vec<(Column, CellOf)> {
    let (any, has_seasons) =
        (|has: fn(&Point) -> bool| atlas.points.iter().any(has), !atlas.seasons().is_empty());
    let column = |label: &str, decimals| Column::new(&Column::key_for(label), label, decimals);
    let axis = |key: &str, axis: &Axis| Column {
        signed: axis.is_signed(),
        ..Column::new(key, &axis.title, Some(2))
    };
    let plots_points = plane.measures.iter().flatten().any(|axis| axis.measure() == Measure::PointsPerGame);
    let all: [(bool, Column, CellOf); 11] = [
        (true, column(if has_seasons { "Club" } else { "Name" }, None), |atlas, point, _| {
            atlas.short_name(point).into()
        }),
        (has_seasons, column("Season", None), |atlas, point, _| atlas.season(point).into()),
        (!has_seasons && !atlas.clubs.is_empty(), column("Club", None), |atlas, point, _| {
            atlas.club(point).map(|club| &club.name).into()
        }),
        (atlas.leagues().len() > 1, column("League", None), |atlas, point, _| {
            (&atlas.pool(point).league_name).into()
        }),
        (true, column("Group", None), |atlas, point, _| atlas.group(point).into()),
        (
            any(|point| point.provisional && point.player.is_none()),
            column(&words::capitalised(&atlas.hollow_name), None),
            |_, point, _| point.provisional.into(),
        ),
        (any(|point| minutes(point).is_some()), column("Minutes", Some(0)), |_, point, _| {
            minutes(point).into()
        }),
        (
            any(|point| point.matches.is_some() && minutes(point).is_none()),
            column("Matches", Some(0)),
            |_, point, _| point.matches.into(),
        ),
        (
            !plots_points && any(|point| point.points_per_game.is_some()),
            column("Points per game", Some(2)),
            |_, point, _| point.points_per_game.into(),
        ),
        (!plane.y.title.is_empty() && plane.y.title != plane.x.title, axis("y", &plane.y), |_, _, (_, y)| {
            y.into()
        }),
        (true, axis("x", &plane.x), |_, _, (x, _)| x.into()),
    ];
    all.into_iter().filter_map(|(wanted, column, read)| wanted.then_some((column, read))).collect()
}

/// The column that the rows are in order of, and whether it runs from high to low.
fn sorting(rows: &RowSettings, columns: &[(Column, CellOf)]) -> (usize, bool) {
    let is_asked_for =
        |n: &usize| rows.sort.iter().any(|sort| *sort == columns[*n].0.key || *sort == (n + 1).to_string());
    (0..columns.len())
        .find(is_asked_for)
        .map_or((columns.len() - 1, true), |column| (column, rows.descending))
}

fn in_order(atlas: &Atlas, plane: &Plane, view: &View) -> Vec<usize> {
    let columns = columns(atlas, plane);
    let (column, descending) = sorting(&view.rows, &columns);
    let key = |n: usize| (n, columns[column].1(atlas, &atlas.points[n], plane.places[n]));
    let keyed: Vec<(usize, Cell)> = view.listed(atlas).into_iter().map(key).collect();
    let compare = |a: usize, b: usize| {
        if descending { keyed[b].1.order(&keyed[a].1) } else { keyed[a].1.order(&keyed[b].1) }
    };
    model::order_by(keyed.len(), &compare).into_iter().map(|n| keyed[n].0).collect()
}

fn page(atlas: &Atlas, plane: &Plane, address: &Address, view: &View, order: &[usize]) -> AnyView {
    let (columns, pages) = (columns(atlas, plane), order.len().div_ceil(PAGE).max(1));
    let (page, (sorted, descending)) = (view.rows.page.min(pages), sorting(&view.rows, &columns));
    let cell = |n: usize, column: usize| {
        let point = &atlas.points[n];
        match column {
            0 => Cell::link(
                atlas.short_name(point),
                format!("{}#map", address.with(ViewSettings::pick(), &point.id)),
            ),
            _ => columns[column].1(atlas, point, plane.places[n]),
        }
    };
    let clubs: Vec<&str> = view.clubs.iter().map(|&club| &*atlas.clubs[club].name).collect();
    let whose = if clubs.is_empty() { String::new() } else { format!("{}: ", words::list(&clubs, "and")) };
    let title = format!(
        "{whose}{}, page {page} of {}",
        words::count(order.len(), &atlas.noun),
        words::thousands(pages)
    );
    let rows = Table::of(order.iter().copied().skip((page - 1) * PAGE).take(PAGE))
        .each(0..columns.len(), |rows, column| rows.column(columns[column].0.clone(), |n| cell(n, column)))
        .titled("rows", title);
    let sort_link = |column: usize| {
        let down = if column == sorted { !descending } else { columns[column].0.decimals.is_some() };
        let link = address
            .without(RowSettings::page())
            .with(RowSettings::sort(), &columns[column].0.key)
            .with(RowSettings::descending(), down);
        Some((
            format!("{link}#rows"),
            (column == sorted).then_some(if descending { "descending" } else { "ascending" }),
        ))
    };
    let turn = |text: &'static str, to: usize| {
        let href =
            (1..=pages).contains(&to).then(|| format!("{}#rows", address.with(RowSettings::page(), to)));
        view! { <a href=href>{text}</a> }
    };
    view! {
        {table(rows, sort_link)}
        <p class="files pager">
            {turn("Previous", page - 1)}
            {turn("Next", page + 1)}
            <span hidden=address.host != Host::Server>"Every row on the map:"</span>
            {downloads(&address.without_view(), &atlas.table, "every row", &["csv", "json"])}
            {terms(address)}
        </p>
    }
    .erased()
}

pub fn rows(state: State) -> AnyView {
    // A pick changes neither the rows nor their order, so it must not cost a sort.
    let listing = Memo::new(move |_| {
        state.view.with(|view| View {
            clubs: view.clubs.clone(),
            window: WindowSettings { zoom: Default::default(), ..view.window },
            rows: RowSettings { page: 1, ..view.rows.clone() },
            ..View::default()
        })
    });
    let order = Memo::new(move |_| in_order(&state.atlas(), &state.plane.read(), &listing.read()));
    let shown = move || {
        page(&state.atlas(), &state.plane.read(), &state.address.read(), &state.view.read(), &order.read())
    };
    view! { <section class="rows"><h2 id="rows">"The map as a table"</h2>{redrawn(shown)}</section> }.erased()
}
