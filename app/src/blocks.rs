//! A page's blocks as HTML.

use leptos::prelude::*;
use model::{
    Address, Block, ClubSearch, Figure, FileWanted, Form, Host, Link, Route, Table,
    settings::{CommonSettings, LeagueSettings, LookSettings},
};

use crate::{
    chart::paint::{legend, swatch},
    files::{downloads, share, terms},
    form::form,
    island::{Fetched, Island},
};

pub fn links(links: Vec<Link>) -> Vec<AnyView> {
    let item = |link: Link| {
        view! { <li><a href=link.href aria-current=link.current.then_some("true")>{link.text}</a></li> }
            .into_any()
    };
    links.into_iter().map(item).collect()
}

fn filter(link: Link) -> AnyView {
    let label = format!("Remove {}", link.text);
    view! { <li><a class="chip" href=link.href aria-label=label>{link.text}</a></li> }.into_any()
}

/// A page shows this many of a table's rows; the download has them all.
const MOST_ROWS: usize = 1_000;

fn table(mut table: Table, address: &Address) -> AnyView {
    if table.row_count() > MOST_ROWS && !table.id.is_empty() {
        let [shown, all] = [MOST_ROWS, table.row_count()].map(model::words::thousands);
        table.title += &format!(" (the first {shown} of {all}; the download has them all)");
        table.columns.iter_mut().for_each(|column| column.cells.truncate(MOST_ROWS));
    }
    let files = (!table.id.is_empty()).then(|| downloads(address, &table.id, &table.title, &["csv", "json"]));
    let terms = files.as_ref().and_then(|_| terms(address));
    view! { <div class="table">{crate::table::table(table, |_| None)}<p class="files">{files}{terms}</p></div> }
        .into_any()
}

/// A figure's title, note, legend and plot.
pub fn chart(figure: Figure) -> AnyView {
    let note =
        Some(figure.note.clone()).filter(|note| !note.is_empty()).map(|note| view! { <span>{note}</span> });
    view! {
        <figcaption><b>{figure.title.clone()}</b>{note}</figcaption>
        {legend(&figure.legend)}
        {Island::Chart(Box::new(figure)).render(Fetched::default(), None)}
    }
    .into_any()
}

fn figure(mut figure: Figure, address: &Address) -> AnyView {
    let files = share(
        address,
        &figure.id,
        figure.twin.as_ref().map(|twin| &*twin.id).or(figure.table_id.as_deref()),
        &figure.title,
    );
    let id = figure.id.clone();
    let twin = figure
        .twin
        .take()
        .map(|twin| view! { <details><summary>"As a table"</summary>{table(twin, address)}</details> });
    view! { <figure data-chart=id>{chart(figure)}{files}{twin}</figure> }.into_any()
}

fn finder(search: ClubSearch) -> AnyView {
    let relevant = [CommonSettings::data(), LeagueSettings::league()].map(|setting| setting.0.name);
    // Only on the trajectories does a choice of club change the league.
    let relevant = &relevant[..if search.kept.route() == Some(Route::Trajectories) { 2 } else { 1 }];
    let clubs = search.kept.keeping(&|name| relevant.contains(&name)).at("/atlas/clubs");
    let clubs =
        if clubs.host == Host::Server { clubs.to_string() } else { crate::CLUBS_IN_A_FOLDER.to_owned() };
    Island::ClubSearch(search).render(Fetched::default(), Some(clubs))
}

fn file_wanted(FileWanted { summary, text, downloads, form: upload }: FileWanted) -> AnyView {
    let step = |link: Link| view! { <li><a href=link.href rel="noreferrer">{link.text}</a></li> };
    let without_uploads = || {
        view! { <p>"This server takes no uploads. On your own machine, add the file with --data."</p> }
            .into_any()
    };
    let body = view! {
        <p>{text}</p>
        <ul class="links">{downloads.into_iter().map(step).collect::<Vec<_>>()}</ul>
        {upload.map_or_else(without_uploads, form)}
    };
    match summary {
        Some([ends, action]) => {
            view! { <details class="this-season"><summary><span>{ends}" · "</span><b>{action}</b></summary><div class="file-wanted">{body}</div></details> }.into_any()
        }
        None => view! { <div class="file-wanted">{body}</div> }.into_any(),
    }
}

pub fn blocks(all: Vec<Block>, address: &Address) -> Vec<AnyView> {
    let block = |block: Block| {
        match block {
        Block::Heading(anchor, text) => view! { <h2 id=anchor>{text}</h2> }.into_any(),
        Block::Subheading(text, style) => view! { <p class="subheading">{style.map(swatch)}{text}</p> }.into_any(),
        Block::Text(text) => view! { <p class="text">{text}</p> }.into_any(),
        Block::Note(text) => view! { <p class="note">{text}</p> }.into_any(),
        Block::Notice(text, link) => {
            view! { <p class="notice">{text}" "{link.map(|link| view! { <a href=link.href>{link.text}</a> })}</p> }.into_any()
        }
        Block::Refusal(text) => view! { <p class="notice refusal" role="alert">{text}</p> }.into_any(),
        Block::Figure(drawn) => figure(*drawn, address),
        Block::Table(rows) => table(rows, address),
        Block::Links(all) => view! { <ul class="links">{links(all)}</ul> }.into_any(),
        Block::Actions(all) => view! { <ul class="actions">{links(all)}</ul> }.into_any(),
        Block::Tabs(anchor, all) => view! { <ul class="tabs" id=anchor>{links(all)}</ul> }.into_any(),
        Block::Filters(all) => view! { <ul class="filters">{all.into_iter().map(filter).collect::<Vec<_>>()}</ul> }.into_any(),
        Block::Names(all) => view! { <ul class="names">{links(all)}</ul> }.into_any(),
        // A reader's words were about the chart as it was.
        Block::Form(fields) => form(Form { action: fields.action.without_all::<LookSettings>(), ..fields }),
        Block::Picture(image) => view! { <img class="picture" src=image.href alt=image.text /> }.into_any(),
        Block::Search(search) => finder(search),
        Block::Cards(cards) => {
            let class = format!("cards of-{}", cards.len().min(5));
            let cards: Vec<_> = cards.into_iter().map(|card| view! { <div>{blocks(card, address)}</div> }).collect();
            view! { <div class=class>{cards}</div> }.into_any()
        }
        Block::Folded(summary, inner) => view! { <details><summary>{summary}</summary>{blocks(inner, address)}</details> }.into_any(),
        Block::Framed(inner) => view! { <div class="framed">{blocks(inner, address)}</div> }.into_any(),
        Block::FileWanted(wanted) => file_wanted(*wanted),
            Block::Progress(share) => view! { <progress value=share aria-label="Progress"></progress> }.into_any(),
    }
    };
    all.into_iter().map(block).collect()
}
