//! Pages and tables for a terminal.

use model::{Block, Column, Page, Table};

/// A column's heading and cells, all of one width.
fn padded(column: &Column) -> Vec<String> {
    let texts: Vec<String> =
        [column.label.clone()].into_iter().chain(column.cells.iter().map(|cell| column.show(cell))).collect();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let pad = |text: &String| {
        if column.decimals.is_some() { format!("{text:>width$}") } else { format!("{text:<width$}") }
    };
    texts.iter().map(pad).collect()
}

pub fn table(table: &Table) -> String {
    let columns: Vec<Vec<String>> = table.shown().map(padded).collect();
    let line = |n: usize| {
        let cells: Vec<&str> = columns.iter().map(|column| column[n].as_str()).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    format!("{}\n{}", table.title, (0..=table.row_count()).map(line).collect::<String>())
}

pub fn page(page: &Page) -> String {
    let block = |block: &Block| match block {
        Block::Heading(_, text) => Some(format!("\n{text}\n{}\n", "=".repeat(text.chars().count()))),
        Block::Subheading(text, _) | Block::Text(text) | Block::Note(text) => Some(format!("{text}\n")),
        Block::Table(shown) => Some(shown).filter(|shown| shown.row_count() > 0).map(table),
        Block::Figure(figure) => figure.twin.as_ref().map(table),
        _ => None,
    };
    let opening = format!("{}\n{}\n{}\n", page.kicker, page.headline, page.lead);
    let source = Some(format!("{}\n", page.source)).filter(|_| !page.source.is_empty());
    std::iter::once(opening)
        .chain(page.all_blocks().filter_map(block))
        .chain(source)
        .collect::<Vec<_>>()
        .join("\n")
}
