//! Rewrites a page's links for a place that has no server. What leads nowhere there is left out.

use model::{Block, Cell, Field, Figure, Form, Input, Link, Mark, Route, Table};

/// Where a link leads instead, if anywhere.
pub type Relink<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn figure(figure: &mut Figure, relink: Relink) {
    for mark in figure.marks.iter_mut().chain(&mut figure.highlights.marks) {
        let href = match mark {
            Mark::Dot(dot) | Mark::Cloud(dot, _) => &mut dot.href,
            Mark::Line(line) | Mark::Trail(line) | Mark::Area(line) => &mut line.href,
            Mark::Label(label) => &mut label.href,
            Mark::Ring(_) => continue,
        };
        if !href.is_empty() {
            *href = relink(href).unwrap_or_default();
        }
    }
    figure.twin.iter_mut().for_each(|twin| table(twin, relink));
}

fn table(table: &mut Table, relink: Relink) {
    for cell in table.columns.iter_mut().flat_map(|column| &mut column.cells) {
        if let Cell::Link(text, href) = cell {
            let text = std::mem::take(text);
            *cell = match relink(href) {
                Some(href) => Cell::Link(text, href),
                None => Cell::Text(text),
            };
        }
    }
}

fn links(links: Vec<Link>, fewest: usize, relink: Relink) -> Option<Vec<Link>> {
    let kept = links.into_iter().filter_map(|link| Some(Link { href: relink(&link.href)?, ..link }));
    Some(kept.collect::<Vec<_>>()).filter(|kept| kept.len() >= fewest)
}

/// A form's menu of leagues or of tables as links, since each of those has a page.
pub fn menu(form: &Form, relink: Relink) -> Option<Block> {
    let names = form.action.route().and_then(Route::settings_with_files)?;
    let Field { name, label, value, input } =
        form.fields.iter().find(|field| names.contains(&&*field.name))?;
    let Input::Select(choices) = input else { return None };
    let bare = form.action.keeping(&|_| false);
    let others = choices.iter().filter(|choice| choice.value != *value);
    let others =
        others.map(|choice| Link::new(&choice.label, bare.clone().add(name, &choice.value))).collect();
    let chosen = choices.iter().find(|choice| choice.value == *value)?;
    Some(Block::Folded(format!("{label}: {}", chosen.label), vec![Block::Links(links(others, 1, relink)?)]))
}

fn block(block: Block, relink: Relink) -> Option<Block> {
    let some = |inner| Some(blocks(inner, relink)).filter(|kept| !kept.is_empty());
    Some(match block {
        Block::Figure(mut drawn) => {
            figure(&mut drawn, relink);
            Block::Figure(drawn)
        }
        Block::Table(mut rows) => {
            table(&mut rows, relink);
            Block::Table(rows)
        }
        Block::Notice(text, link) => {
            Block::Notice(text, links(Vec::from_iter(link), 1, relink).and_then(|mut kept| kept.pop()))
        }
        Block::Links(all) => Block::Links(links(all, 1, relink)?),
        Block::Actions(all) => Block::Actions(links(all, 1, relink)?),
        Block::Names(all) => Block::Names(links(all, 1, relink)?),
        Block::Tabs(anchor, all) => Block::Tabs(anchor, links(all, 2, relink)?),
        Block::Form(form) => menu(&form, relink)?,
        Block::Search(mut search) if search.kept.route() == Some(Route::Club) => {
            search.kept = search.kept.keeping(&|_| false).on(model::Host::Folder);
            Block::Search(search)
        }
        Block::Cards(cards) => Block::Cards(cards.into_iter().filter_map(some).collect()),
        Block::Framed(inner) => Block::Framed(some(inner)?),
        Block::Folded(summary, inner) => {
            // The words around a form or a link mean nothing once it has gone.
            let is_words =
                |block: &Block| matches!(block, Block::Text(_) | Block::Note(_) | Block::Notice(_, None));
            let had_more = !inner.iter().all(is_words);
            Block::Folded(summary, some(inner).filter(|kept| !had_more || !kept.iter().all(is_words))?)
        }
        Block::Search(_)
        | Block::Filters(_)
        | Block::FileWanted(_)
        | Block::Picture(_)
        | Block::Progress(_) => return None,
        Block::Heading(..) | Block::Subheading(..) | Block::Text(_) | Block::Note(_) | Block::Refusal(_) => {
            block
        }
    })
}

pub fn blocks(all: Vec<Block>, relink: Relink) -> Vec<Block> {
    let mut kept: Vec<Block> = Vec::new();
    let is_heading = |block: &Block| matches!(block, Block::Heading(..));
    for next in all.into_iter().filter_map(|own| block(own, relink)) {
        // A heading over nothing goes too.
        kept.pop_if(|last| is_heading(last) && is_heading(&next));
        kept.push(next);
    }
    kept.pop_if(|last| is_heading(last));
    kept
}
