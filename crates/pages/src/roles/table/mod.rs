//! Groups for any table with names and numbers. A table of players is also the player study's.

mod account;
mod controls;
mod filters;
mod members;
pub mod of_players;
mod question;
mod roster;

use account::Account;
use analysis::{
    engine::{Effort, Search},
    roles::{
        Roles, Sample,
        likeness::Likeness,
        skills::Skills,
        table::{Member, playing_time::PlayingTime},
    },
};
use controls::Controls;
use members::Members;
use model::{
    Atlas, Block, Fact, NumberTable, Page, Problem, Route, Table,
    settings::{ClusterSettings, TableSettings, Value},
};
use question::{Question, Shape};

use roster::Roster;

use super::{
    LUCK_FROM_TOTALS,
    atlas::{Players, atlas},
    cards::{self, cards},
    named::Named,
    out_of_position::out_of_position,
};
use crate::{Request, fit_errors::explain, lookup};

/// The downloads of those who shape the groups, and of everyone who is placed.
const MEMBERS: &str = "members";
const EVERYONE: &str = "everyone";

/// What a page asks of a table.
struct Asked<'a> {
    /// The places of the tables that the page can show, and of the one that it does.
    offered: Vec<usize>,
    chosen: usize,
    settings: &'a TableSettings,
    is_ticked: bool,
    groups: Option<usize>,
    /// How many groups suit so many members and main stats, where none is asked for.
    usual_groups: fn(usize, usize) -> usize,
}

struct Grouped {
    named: Named,
    /// Those who shape the groups, and then those who are only placed.
    members: Vec<Member>,
    /// Empty if any playing time will do.
    threshold: String,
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
    roster: Option<&Roster>,
    search: Search,
) -> Result<(Grouped, usize), Problem> {
    if question.recipe.columns.is_empty() {
        return Err(Problem::unanswerable(
            "Every column of numbers is an id, a rank, an age or playing time. Choose the columns to group by.",
        )
        .about(TableSettings::column().0));
    }
    let time = question.clock.and_then(|clock| PlayingTime::by(clock, table, shape.is_log));
    let selection = question.recipe.select(table, filters::rows(table, &question.filters)?, time.as_ref());
    if selection.members.len() < 2 && !selection.cameos.is_empty() {
        let message = "Fewer than two have played that much. Ask for less playing time.";
        return Err(Problem::unanswerable(message).about(TableSettings::min_played().0));
    }
    let account = Account { table, shape, question, selection: &selection };
    let (mut notes, steps) = (account.notes(), account.steps());
    let sentence = |stats: usize| format!("Grouped on {}{steps}.", model::words::count(stats, "column"));
    let threshold = question
        .clock
        .filter(|_| selection.least_played > 1.0)
        .map(|clock| members::played(selection.least_played, clock));
    let skills = Skills::among(selection.stats.iter().map(|stat| &stat.name)).iter().len();
    let groups = question.groups.unwrap_or_else(|| (asked.usual_groups)(selection.members.len(), skills));
    let (shaping, mut all) = (selection.members.len(), selection.members);
    all.extend(selection.placed);
    let members = Members { table, all: &all, clock: question.clock };
    let noun = account::noun(table, question, shape);
    let sample =
        if question.are_players { members.sample(shaping) } else { Sample { shaping, ..Sample::default() } };
    let roles = Roles::fit(selection.stats, sample, question.scaling, groups, search).map_err(explain)?;
    let sentence = sentence(roles.stats.len());
    let rows = members.rows(members.names(question.names, shape.ids.first().copied()), noun, roster);
    let (named, bytes) = Named::new(roles, rows);
    notes.extend(named.constant_note());
    Ok((
        Grouped {
            named,
            members: all,
            threshold: threshold.unwrap_or_default(),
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
        usual_groups: |members, _| members.clamp(3, 5) - 1,
    };
    grouped_page(request, &asked)
}

/// `roster` is there in the player study, whose map has profiles and likeness.
fn map(request: &Request, grouped: &Grouped, roster: Option<&Roster>, page: &Page) -> (Atlas, usize) {
    let Grouped { named, threshold, .. } = grouped;
    let Roles { stats, sample, .. } = &named.roles;
    let likeness = roster.map(|_| Likeness::from_totals(stats, &sample.matches[..sample.shaping]));
    let players = likeness.as_ref().map(|likeness| Players {
        likeness,
        figures: sample.estimates(stats),
        luck: LUCK_FROM_TOTALS.to_owned(),
        threshold: threshold.clone(),
    });
    let entries = roster.map_or(Vec::new(), |roster| roster.entries.clone());
    let (atlas, bytes) = atlas(named, page, request.data(), players, entries);
    let table = if sample.shaping < atlas.points.len() { EVERYONE } else { MEMBERS };
    (Atlas { table: table.to_owned(), ..atlas }, bytes)
}

fn downloads(named: &Named, members: &Members, has_figures: bool, shows_figures: bool) -> Vec<Table> {
    let (shaping, all, title) = (named.roles.sample.shaping, members.all.len(), named.headline());
    let listed = |count: usize| members.label(named.members(count));
    let finished = |listed| if has_figures { named.with_figures(listed, shows_figures) } else { listed };
    let mut tables = vec![finished(listed(shaping)).titled(MEMBERS, &title)];
    tables.extend((shaping < all).then(|| {
        finished(listed(all).text("provisional", "Under the threshold", |n| n >= shaping))
            .titled(EVERYONE, &title)
    }));
    tables.extend(named.rows.are_players.then(|| cards::roles(named)));
    tables
}

fn grouped_page(request: &Request, asked: &Asked) -> Result<Page, Problem> {
    let (address, library, tables) = (request.address, request.library, &request.data().tables);
    let (table, settings) = (&tables[asked.chosen], asked.settings);
    let shape = &*Shape::remembered(request, asked.chosen)?;
    let is_player_study = address.route() == Some(Route::Players);
    let question = &Question::new(table, shape, asked, is_player_study)?;
    let roster =
        question.recipe.places_cameos.then(|| Roster::remembered(request, asked.chosen)).transpose()?;
    let search = request.search(Effort::Interactive)?;
    let spec = (question, address.route(), search.seed);
    let fitted = library.remember(&spec, || fit(table, shape, question, asked, roster.as_deref(), search))?;
    let Grouped { named, members, pruned, sentence, notes, .. } = &*fitted;
    let groups = named.groups.len();

    let mut page = Page::new(&table.title, named.headline(), sentence);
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

    page.top.push(controls::filters(address));

    page.blocks = cards(named, address);
    page.blocks.extend(out_of_position(named, address));
    page.facts = vec![("spread", Fact::Number(named.roles.grouping.spread))];
    if request.tables_only {
        let members = Members { table, all: members, clock: question.clock };
        page.downloads = downloads(named, &members, settings.figures || is_player_study, settings.figures);
    } else {
        page.atlas = Some(library.remember(&spec, || Ok(map(request, &fitted, roster.as_deref(), &page)))?);
    }
    Ok(page)
}
