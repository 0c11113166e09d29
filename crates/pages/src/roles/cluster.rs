//! Groups for any table with names and numbers.

use analysis::{
    engine::Effort,
    roles::{
        Roles, Scaling,
        table::{is_id_like, name_column, select},
    },
};
use model::{Block, Column, Fact, Field, Form, Input, NumberTable, Page, Point, Problem, Table, row, words};

use super::Named;
use crate::Request;

const SCALINGS: [(&str, &str, Scaling); 3] = [
    ("standard", "Standard deviations", Scaling::Standard),
    ("unit", "From 0 to 1", Scaling::Unit),
    ("none", "As they are", Scaling::None),
];

fn column<T>(columns: &[(String, T)], typed: &str, kind: &str) -> Result<usize, Problem> {
    let names: Vec<&str> = columns.iter().map(|(name, _)| name.as_str()).collect();
    let found = names
        .iter()
        .position(|name| *name == typed)
        .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(typed)));
    found.ok_or_else(|| {
        Problem::missing(format!(
            "There is no column of {kind} called “{typed}”. There are: {}.",
            names.join("; ")
        ))
    })
}

/// Each row's name: from the chosen text column, or else an id column, or else its line.
fn names(
    table: &NumberTable,
    text_column: Option<usize>,
    id_column: Option<usize>,
    rows: &[usize],
) -> Vec<String> {
    let name = |&row: &usize| {
        let id =
            id_column.map(|id| table.numbers[id].1[row]).filter(|id| !id.is_nan()).map(|id| id.to_string());
        let name = text_column.map(|column| table.texts[column].1[row].clone()).or(id);
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Line {}", table.lines[row]))
    };
    rows.iter().map(name).collect()
}

pub fn page(request: &Request) -> Result<Page, Problem> {
    let (address, tables) = (request.address, &request.data().tables);
    if tables.is_empty() {
        return Err(Problem::unanswerable(
            "There is no table to group. Add a CSV file or workbook with a column of names and columns of numbers.",
        ));
    }
    let which = address.number("table", 1..=tables.len())?.unwrap_or(1);
    let table = &tables[which - 1];
    let ids = request.library.remember(format!("ids {which}"), || {
        Ok((
            (0..table.numbers.len())
                .filter(|&n| is_id_like(&table.numbers[n].0, &table.numbers[n].1))
                .collect::<Vec<usize>>(),
            0,
        ))
    })?;
    let mut chosen: Vec<usize> = address
        .all("column")
        .into_iter()
        .map(|typed| column(&table.numbers, typed, "numbers"))
        .collect::<Result<_, _>>()?;
    if chosen.is_empty() {
        chosen = (0..table.numbers.len()).filter(|n| !ids.contains(n)).collect();
    }
    chosen.sort_unstable();
    chosen.dedup();
    let name_column = address
        .get("name")
        .map(|typed| column(&table.texts, typed, "text"))
        .transpose()?
        .or_else(|| name_column(table));
    let scaling = address
        .choice("scaling", &SCALINGS.map(|(id, _, scaling)| (id, (id, scaling))))?
        .unwrap_or(("standard", Scaling::Standard));
    let (k, search) =
        (request.groups(table.lines.len().clamp(3, 5) - 1, 2..=20)?, request.search(Effort::Interactive)?);

    let key = format!("{which} {chosen:?} {name_column:?} {scaling:?} {k} {}", search.seed);
    let fitted = request.library.remember(key.clone(), || {
        let (rows, stats, notes) = select(table, &chosen);
        let roles = Roles::fit(stats, scaling.1, k, search)?;
        let names = names(table, name_column, ids.first().copied(), &rows);
        let points = names
            .into_iter()
            .map(|name| Point { id: ingest::slug(&name), name, ..Point::default() })
            .collect();
        let (named, bytes) = Named::new(roles, points, Vec::new(), vec![table.title.clone()]);
        Ok(((named, notes), bytes))
    })?;
    let (named, blank_notes) = &*fitted;

    let lead = format!(
        "Grouped on {}. Each group is named after what sets it apart.",
        words::count(named.roles.stats.len(), "column")
    );
    let mut page = Page::new(&table.title, named.headline("row"), lead);
    page.source = format!("Source: {}.", table.title);
    page.method = format!(
        "The chosen columns are scaled ({}) and the rows split into {k} groups by k-means. That number is a choice.",
        scaling.0
    );

    let checks = table
        .numbers
        .iter()
        .enumerate()
        .map(|(n, (name, _))| (name.clone(), name.clone(), chosen.contains(&n)));
    let mut fields = vec![
        Field::new("groups", "Groups", k, Input::Number { min: 2.0, max: 20.0 }),
        Field::select("scaling", "Scaling", scaling.0, SCALINGS.map(|(id, label, _)| (id, label))),
    ];
    fields.extend(name_column.map(|n| {
        Field::select(
            "name",
            "Names from",
            &table.texts[n].0,
            table.texts.iter().map(|(name, _)| (name, name)),
        )
    }));
    fields.push(Field::new("column", "Columns", "", Input::Checks(checks.collect())));
    if tables.len() > 1 {
        let field =
            Field::select("table", "Table", which, (1..).zip(tables.iter().map(|table| &table.title)));
        page.top.push(Block::Form(Form::new(&address.to("/cluster"), vec![field])));
    }
    let form =
        Form { button: "Regroup".to_owned(), ..Form::new(&address.only(&["data", "table", "seed"]), fields) };
    page.top.push(Block::Folded("Choose columns, scaling and groups".to_owned(), vec![Block::Form(form)]));

    let quoted = |names: Vec<&String>| {
        Some(words::list(&names.iter().map(|name| format!("“{name}”")).collect::<Vec<_>>(), "and"))
            .filter(|list| !list.is_empty())
    };
    let unused_ids =
        quoted(ids.iter().filter(|n| !chosen.contains(n)).map(|&n| &table.numbers[n].0).collect());
    let texts = quoted(
        table
            .texts
            .iter()
            .enumerate()
            .filter(|(n, _)| Some(*n) != name_column)
            .map(|(_, (name, _))| name)
            .collect(),
    );
    let notes = [
        (tables.len() > 1).then(|| format!("This is table {which} of {}: {}.", tables.len(), table.title)),
        unused_ids.map(|names| format!("Left out for looking like ids, not measures: {names}.")),
        texts.map(|names| format!("Left out for being mostly text: {names}.")),
        named.constant_note(),
    ];
    let notes: Vec<String> =
        notes.into_iter().flatten().chain(table.notes.iter().chain(blank_notes).cloned()).collect();
    page.top.extend((!notes.is_empty()).then(|| Block::Notice(notes.join(" "), None)));

    page.blocks = named.groups(address, "row");
    page.facts = vec![("spread", Fact::Number(named.roles.grouping.spread))];
    if request.tables_only {
        let rows = (0..named.points.len()).map(|n| row![&named.points[n].name, named.group_cell(n)]);
        page.downloads =
            vec![Table::new("members", &page.headline, ["Name", "Group"].map(Column::text), rows)];
    } else {
        page.atlas = Some(
            request
                .library
                .remember(format!("cluster {key}"), || Ok(named.atlas(&page, request.data(), "row", "")))?,
        );
    }
    Ok(page)
}
