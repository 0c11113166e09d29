use leptos::prelude::*;
use model::{Cell, Column, Table};

use crate::{Erase, chart::paint::swatch};

fn alignment(column: &Column) -> Option<&'static str> {
    column.decimals.map(|_| "number")
}

fn cell(cell: &Cell, column: &Column) -> AnyView {
    let text = column.show(cell);
    let class = alignment(column).or((text.len() > 48).then_some("long"));
    let content = match cell {
        Cell::Link(_, href) => view! { <a href=href.clone()>{text}</a> }.erased(),
        Cell::Group(_, style) => (swatch(*style), text).erased(),
        _ => text.erased(),
    };
    view! { <td class=class>{content}</td> }.erased()
}

/// `sorting` gives a column's link, and its `aria-sort` if the rows are in its order.
pub fn table(table: Table, sorting: impl Fn(usize) -> Option<(String, Option<&'static str>)>) -> AnyView {
    let heading = |(n, column): (usize, &Column)| {
        let (label, (href, order)) = (column.label.clone(), sorting(n).unzip());
        let label = match href {
            Some(href) => view! { <a href=href>{label}</a> }.erased(),
            None => label.erased(),
        };
        view! { <th scope="col" class=alignment(column) aria-sort=order.flatten()>{label}</th> }
    };
    let headings: Vec<_> = table.shown().enumerate().map(heading).collect();
    let row = |n: usize| view! { <tr>{table.shown().map(|column| cell(&column.cells[n], column)).collect::<Vec<_>>()}</tr> };
    let rows: Vec<_> = (0..table.row_count()).map(row).collect();
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=table.title.clone()>
            <table>
                <caption>{table.title.clone()}</caption>
                <thead><tr>{headings}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .erased()
}
