//! The map's table twin: the same dots, sortable, a page at a time.

use leptos::prelude::*;
use model::{Address, Atlas, Cell, Column, Point, Table, View, words};

use super::state::State;
use crate::{chart::downloads, redrawn, table::table};

const PAGE: usize = 10;

type CellOf = fn(&Atlas, &Point) -> Cell;

/// The columns that this map has anything for. The name comes first, and the two axes last.
fn columns(atlas: &Atlas) -> Vec<(Column, CellOf)> {
    let any = |has: fn(&Point) -> bool| atlas.points.iter().any(has);
    let all: [(bool, Column, CellOf); 10] = [
        (true, Column::text(if atlas.noun == "season" { "Club" } else { "Name" }), |atlas, point| {
            atlas.short_name(point).into()
        }),
        (!atlas.seasons().is_empty(), Column::text("Season"), |atlas, point| atlas.season(point).into()),
        (atlas.seasons().is_empty() && !atlas.clubs.is_empty(), Column::text("Club"), |atlas, point| {
            atlas.club(point).map(|club| &club.name).into()
        }),
        (atlas.leagues().len() > 1, Column::text("League"), |atlas, point| {
            (&atlas.pool(point).league_name).into()
        }),
        (true, Column::text("Group"), |atlas, point| {
            Cell::Group(atlas.group(point).name.clone(), atlas.group(point).style)
        }),
        (
            any(|point| point.provisional),
            Column::text(words::capitalised(atlas.provisional_means.split(',').next().unwrap_or_default())),
            |_, point| point.provisional.into(),
        ),
        (any(|point| point.matches.is_some()), Column::number("Matches", 0), |_, point| point.matches.into()),
        (any(|point| point.points_per_game.is_some()), Column::number("Points per game", 2), |_, point| {
            point.points_per_game.into()
        }),
        (!atlas.y.title.is_empty(), Column::score(&atlas.y.title), |_, point| point.at.1.into()),
        (true, Column::score(&atlas.x.title), |_, point| point.at.0.into()),
    ];
    all.into_iter().filter_map(|(wanted, column, read)| wanted.then_some((column, read))).collect()
}

fn sorting(view: &View, columns: usize) -> (usize, bool) {
    view.sort.filter(|&(column, _)| column < columns).unwrap_or((columns - 1, true))
}

fn in_order(atlas: &Atlas, view: &View) -> Vec<usize> {
    let columns = columns(atlas);
    let (column, descending) = sorting(view, columns.len());
    let listed = |(_, point): &(usize, &Point)| {
        view.shows(atlas, point) && view.club.is_none_or(|club| point.club == Some(club as u32))
    };
    let keyed: Vec<(usize, Cell)> = atlas
        .points
        .iter()
        .enumerate()
        .filter(listed)
        .map(|(n, point)| (n, columns[column].1(atlas, point)))
        .collect();
    let compare = |a: usize, b: usize| {
        if descending { keyed[b].1.order(&keyed[a].1) } else { keyed[a].1.order(&keyed[b].1) }
    };
    model::order_by(keyed.len(), &compare).into_iter().map(|n| keyed[n].0).collect()
}

fn page(atlas: &Atlas, address: &Address, view: &View, order: &[usize]) -> AnyView {
    let (columns, pages) = (columns(atlas), order.len().div_ceil(PAGE).max(1));
    let (page, (sorted, descending)) = (view.page.min(pages - 1), sorting(view, columns.len()));
    let rows = order.iter().skip(page * PAGE).take(PAGE).map(|&n| {
        let point = &atlas.points[n];
        let link = Cell::link(atlas.short_name(point), format!("{}#map", address.with("pick", &point.id)));
        std::iter::once(link).chain(columns[1..].iter().map(|(_, read)| read(atlas, point))).collect()
    });
    let whose = view.club.map_or(String::new(), |club| format!("{}: ", atlas.clubs[club].name));
    let title = format!(
        "{whose}{}, page {} of {}",
        words::count(order.len(), &atlas.noun),
        page + 1,
        words::thousands(pages)
    );
    let sort_link = |column: usize| {
        let down = if column == sorted { !descending } else { columns[column].0.decimals.is_some() };
        let link = address
            .without(&["page"])
            .with("sort", column + 1)
            .with("descending", if down { "on" } else { "" });
        Some((
            format!("{link}#rows"),
            (column == sorted).then_some(if descending { "descending" } else { "ascending" }),
        ))
    };
    let turn = |text: &'static str, to: Option<usize>| view! { <a href=to.map(|to| format!("{}#rows", address.with("page", to + 1)))>{text}</a> };
    view! {
        {table(Table::new("rows", title, columns.iter().map(|(column, _)| column.clone()), rows), sort_link)}
        <p class="files pager">
            {turn("Previous", page.checked_sub(1))}
            {turn("Next", Some(page + 1).filter(|&next| next < pages))}
            <span>"Every row on the map:"</span>
            {downloads(&address.without(&View::PARAMS), &atlas.table, "every row", ["csv", "json"])}
        </p>
    }
    .into_any()
}

pub fn rows(state: State) -> AnyView {
    // A pick changes neither the rows nor their order, so it must not cost a sort.
    let listing = Memo::new(move |_| {
        state.view.with(|view| View {
            club: view.club,
            from: view.from,
            to: view.to,
            sort: view.sort,
            ..View::default()
        })
    });
    let order = Memo::new(move |_| in_order(&state.atlas(), &listing.read()));
    let shown = move || page(&state.atlas(), &state.address.read(), &state.view.read(), &order.read());
    view! { <section class="rows"><h2 id="rows">"The map as a table"</h2>{redrawn(shown)}</section> }
        .into_any()
}
