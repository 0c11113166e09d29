//! Groups for any table with names and numbers.

use analysis::{
    engine::Effort,
    roles::{
        Roles,
        table::{Selection, is_id_like, name_column, select},
    },
};
use model::{
    Address, Block, Choice, Fact, Field, Form, NumberTable, Page, Point, Problem, Route,
    settings::{ClusterSettings, Scaling, TickSettings, Value},
    words,
};

use super::named::{Named, quoted};
use crate::{Request, fit_errors::explain, lookup};

/// The settings, checked against the table. Columns are places in its lists.
#[derive(Debug)]
struct Spec {
    table: usize,
    columns: Vec<usize>,
    names: Option<usize>,
    scaling: Scaling,
    groups: usize,
}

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

pub fn page(request: &Request, settings: &ClusterSettings) -> Result<Page, Problem> {
    let (address, library, tables) = (request.address, request.library, &request.data().tables);
    if tables.is_empty() {
        return Err(Problem::unanswerable(
            "There is no table to group. Add a CSV file or workbook with a column of names and columns of numbers.",
        ));
    }
    let place = lookup::table(request.data(), settings)?;
    let table = &tables[place];
    let is_id = |&n: &usize| is_id_like(&table.numbers[n].0, &table.numbers[n].1);
    let ids = library.remember(&("ids", place), || {
        Ok(((0..table.numbers.len()).filter(is_id).collect::<Vec<usize>>(), 0))
    })?;
    if settings.form.ticked && settings.column.is_empty() {
        return Err(
            Problem::invalid("Tick at least one column to group by.").about(ClusterSettings::column().0)
        );
    }
    let typed = settings
        .column
        .iter()
        .map(|typed| column(&table.numbers, typed, "numbers"))
        .collect::<Result<Vec<_>, _>>()?;
    let is_chosen = |n: &usize| if typed.is_empty() { !ids.contains(n) } else { typed.contains(n) };
    let search = request.search(Effort::Interactive)?;
    let spec = Spec {
        table: place,
        columns: (0..table.numbers.len()).filter(is_chosen).collect(),
        names: settings
            .name
            .as_ref()
            .map(|typed| column(&table.texts, typed, "text"))
            .transpose()?
            .or_else(|| name_column(table)),
        scaling: settings.scaling,
        groups: settings.groups.unwrap_or(table.lines.len().clamp(3, 5) - 1),
    };
    let fitted = library.remember(&(&spec, search.seed), || {
        let selection = select(table, &spec.columns);
        let notes = blank_notes(table, &selection);
        let roles = Roles::fit(selection.stats, spec.scaling, spec.groups, search).map_err(explain)?;
        let names = names(table, spec.names, ids.first().copied(), &selection.rows);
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
        "The chosen columns are scaled ({}) and the rows split into {} groups by k-means. That number is a choice.",
        spec.scaling.write(),
        spec.groups
    );

    page.top = controls(address, tables, &spec);
    let unused_ids = quoted(ids.iter().filter(|n| !spec.columns.contains(n)).map(|&n| &table.numbers[n].0));
    let texts = quoted((0..table.texts.len()).filter(|&n| Some(n) != spec.names).map(|n| &table.texts[n].0));
    let notes = [
        (tables.len() > 1)
            .then(|| format!("This is table {} of {}: {}.", settings.table, tables.len(), table.title)),
        unused_ids.map(|names| format!("Left out for looking like ids, not measures: {names}.")),
        texts.map(|names| format!("Left out for being mostly text: {names}.")),
        named.constant_note(),
    ];
    let notes: Vec<String> =
        notes.into_iter().flatten().chain(table.notes.iter().chain(blank_notes).cloned()).collect();
    page.top.extend((!notes.is_empty()).then(|| Block::Notice(notes.join(" "), None)));

    page.blocks = named.cards(address, "row");
    page.facts = vec![("spread", Fact::Number(named.roles.grouping.spread))];
    if request.tables_only {
        page.downloads = vec![named.members().titled("members", &page.headline)];
    } else {
        page.atlas = Some(
            library.remember(&(&spec, search.seed), || Ok(named.atlas(&page, request.data(), "row", "")))?,
        );
    }
    Ok(page)
}

fn controls(address: &Address, tables: &[NumberTable], spec: &Spec) -> Vec<Block> {
    let table = &tables[spec.table];
    let mut fields = vec![
        Field::of(ClusterSettings::groups(), spec.groups),
        Field::of(ClusterSettings::scaling(), spec.scaling),
    ];
    let texts = table.texts.iter().map(|(name, _)| Choice::plain(name));
    fields.extend(spec.names.map(|n| Field::menu(ClusterSettings::name(), &table.texts[n].0, texts)));
    let columns = table
        .numbers
        .iter()
        .enumerate()
        .map(|(n, (name, _))| (Choice::plain(name), spec.columns.contains(&n)));
    fields.push(Field::checks(ClusterSettings::column(), columns));
    let form = Form {
        button: "Regroup".to_owned(),
        ..Form::new(&address.without_view().with(TickSettings::ticked(), true), fields)
    };

    let titles = (1..).zip(tables).map(|(n, table): (usize, _)| Choice::new(n, &table.title));
    let which = Form::new(
        &address.to(Route::Cluster),
        vec![Field::menu(ClusterSettings::table(), spec.table + 1, titles)],
    );
    let folded = Block::Folded("Choose columns, scaling and groups".to_owned(), vec![Block::Form(form)]);
    (tables.len() > 1).then_some(Block::Form(which)).into_iter().chain([folded]).collect()
}

fn blank_notes(table: &NumberTable, Selection { sparse, stats, .. }: &Selection) -> Vec<String> {
    let mut notes = Vec::new();
    if !sparse.is_empty() {
        let lines: Vec<String> = sparse.iter().take(50).map(|&row| table.lines[row].to_string()).collect();
        let more = if sparse.len() > lines.len() { ", among others" } else { "" };
        let (count, lines) = (words::count(sparse.len(), "row"), words::list(&lines, "and"));
        notes.push(format!("Left out {count} with more blanks than numbers: line {lines}{more}."));
    }
    let blanks =
        stats.iter().map(|stat| (&stat.name, stat.values.iter().filter(|value| value.is_nan()).count()));
    let gappy: Vec<String> = blanks
        .filter(|&(_, blanks)| blanks > 0)
        .map(|(name, blanks)| format!("“{name}” ({blanks})"))
        .collect();
    if !gappy.is_empty() {
        notes
            .push(format!("Blanks took their column's mean, never zero, in {}.", words::list(&gappy, "and")));
    }
    notes
}
