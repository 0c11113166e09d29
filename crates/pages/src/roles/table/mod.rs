//! Groups for any table with names and numbers. A table of players is also the player study's.

mod account;
mod controls;
mod filters;
mod members;
pub mod of_players;
mod question;

use account::Account;
use analysis::{
    engine::{Effort, Search},
    roles::{
        Roles,
        table::{Member, playing_time::PlayingTime},
    },
};
use controls::Controls;
use members::Members;
use model::{
    Block, Column, Fact, NumberTable, Page, Problem,
    settings::{ClusterSettings, TableSettings, Value},
    words,
};
use question::{Question, Shape};

use super::{named::Named, out_of_position::out_of_position};
use crate::{Request, fit_errors::explain, lookup};

/// What a page asks of a table.
struct Asked<'a> {
    /// The places of the tables that the page can show, and of the one that it does.
    offered: Vec<usize>,
    chosen: usize,
    settings: &'a TableSettings,
    is_ticked: bool,
    groups: Option<usize>,
    /// How many groups suit so many members, where none is asked for.
    usual_groups: fn(usize) -> usize,
}

struct Grouped {
    named: Named,
    members: Vec<Member>,
    /// The columns that were left out for being rare, or for repeating another.
    pruned: Vec<usize>,
    sentence: String,
    notes: Vec<String>,
}

fn fit(
    table: &NumberTable,
    shape: &Shape,
    question: &Question,
    asked: &Asked,
    search: Search,
) -> Result<(Grouped, usize), Problem> {
    if question.recipe.columns.is_empty() {
        return Err(Problem::unanswerable(
            "Every column of numbers is an id, a rank, an age or playing time. Choose the columns to group by.",
        )
        .about(TableSettings::column().0));
    }
    let time = question.clock.and_then(|clock| PlayingTime::by(clock, table, shape.is_log));
    let mut selection =
        question.recipe.select(table, filters::rows(table, &question.filters)?, time.as_ref());
    if selection.members.len() < 2 && !selection.cameos.is_empty() {
        let message = "Fewer than two have played that much. Ask for less playing time.";
        return Err(Problem::unanswerable(message).about(TableSettings::min_played().0));
    }
    let mut notes = Account { table, shape, question, selection: &selection }.notes();
    let groups = question.groups.unwrap_or_else(|| (asked.usual_groups)(selection.members.len()));
    let roles = Roles::fit(std::mem::take(&mut selection.stats), question.scaling, groups, search)
        .map_err(explain)?;
    let sentence = Account { table, shape, question, selection: &selection }.sentence(roles.stats.len());
    let members = Members { table, all: &selection.members, clock: question.clock };
    let ids = shape.ids.first().copied();
    let (points, squads) = members.points(members.names(question.names, ids));
    let (named, bytes) = Named::new(roles, points, squads, vec![table.title.clone()]);
    notes.extend(named.constant_note());
    Ok((
        Grouped {
            named,
            members: selection.members,
            pruned: [selection.rare, selection.repeats].concat(),
            sentence,
            notes,
        },
        bytes,
    ))
}

pub fn page(request: &Request, settings: &ClusterSettings) -> Result<Page, Problem> {
    let tables = &request.data().tables;
    if tables.is_empty() {
        return Err(Problem::unanswerable(
            "There is no table to group. Add a CSV file or workbook with a column of names and columns of numbers.",
        ));
    }
    let asked = Asked {
        offered: (0..tables.len()).collect(),
        chosen: lookup::table(request.data(), &settings.of_table)?,
        settings: &settings.of_table,
        is_ticked: settings.form.ticked,
        groups: settings.groups,
        usual_groups: |members| members.clamp(3, 5) - 1,
    };
    grouped_page(request, &asked)
}

fn grouped_page(request: &Request, asked: &Asked) -> Result<Page, Problem> {
    let (address, library, tables) = (request.address, request.library, &request.data().tables);
    let (table, settings) = (&tables[asked.chosen], asked.settings);
    let shape = &*library.remember(&asked.chosen, || Ok((Shape::of(table), 0)))?;
    let question = &Question::new((asked.chosen, table), shape, settings, asked.is_ticked, asked.groups)?;
    let search = request.search(Effort::Interactive)?;
    let spec = (question, address.route(), search.seed);
    let fitted = library.remember(&spec, || fit(table, shape, question, asked, search))?;
    let Grouped { named, members, pruned, sentence, notes } = &*fitted;
    let (noun, groups) = (account::noun(table, question, shape), named.roles.roles.len());

    let mut page = Page::new(&table.title, named.headline(noun), sentence);
    page.source = format!("Source: {}.", table.title);
    page.method = format!(
        "{sentence} The columns are scaled ({}) and the rows split into {groups} groups by k-means. That number is a choice.",
        question.scaling.write(),
    );
    page.top.extend(controls::which_table(address, tables, &asked.offered, asked.chosen));
    page.top.extend(table.warnings.iter().map(|warning| Block::Notice(warning.clone(), None)));
    // The lead is not among a command's tables.
    page.top.extend(request.tables_only.then(|| Block::Notice(sentence.clone(), None)));
    let which = (tables.len() > 1)
        .then(|| format!("This is table {} of {}: {}.", question.table + 1, tables.len(), table.title));
    let notes: Vec<String> = which.into_iter().chain(notes.iter().cloned()).collect();
    let notice = (!notes.is_empty()).then(|| Block::Notice(notes.join(" "), None));
    page.top
        .extend(notice.map(|notice| Block::Folded("What was used and left out".to_owned(), vec![notice])));
    let forms = Controls { table, shape, question, settings, pruned, groups }.forms(address);
    page.top.push(Block::Folded("Choose columns, filters and groups".to_owned(), forms));

    let members = Members { table, all: members, clock: question.clock };
    page.blocks = named.cards(address, noun);
    let positions: Vec<_> = (0..members.all.len()).map(|n| members.position(n)).collect();
    page.blocks.extend(out_of_position(named, &positions, address));
    page.facts = vec![("spread", Fact::Number(named.roles.grouping.spread))];
    if request.tables_only {
        let stats = named.roles.stats.iter().filter(|_| settings.figures);
        let listed = members.label(named.members()).each(stats, |listed, stat| {
            let key = format!("figure_{}", Column::key_for(&stat.name));
            listed.number(&key, &words::capitalised(&stat.name), 2, |n| {
                Some(stat.values[n]).filter(|value| !value.is_nan())
            })
        });
        page.downloads = vec![listed.titled("members", &page.headline)];
    } else {
        page.atlas = Some(library.remember(&spec, || Ok(named.atlas(&page, request.data(), noun, "")))?);
    }
    Ok(page)
}
