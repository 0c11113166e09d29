//! The players most like one, among those who pass some filters.

mod candidates;
mod chart;

use std::sync::Arc;

use analysis::neighbours::{Metric, Neighbour, nearest_among, tied_with_first};
use candidates::Candidates;
use charts::profile::{self, Side};
use model::{
    Address, Atlas, Block, Cell, Column, Figure, Link, Page, Point, Position, Problem, Table,
    settings::{PlayerSettings, Settings, ShortlistSettings, TableSettings, ViewSettings},
    words,
};

use super::{named::FOR_SCRIPTS, players, table::of_players};
use crate::{Request, lookup};

/// Refuses a shortlist's settings where no player is named.
pub fn check_unused(address: &Address) -> Result<(), Problem> {
    match ShortlistSettings::definitions().into_iter().find(|setting| address.get(setting.name).is_some()) {
        Some(given) => {
            Err(Problem::invalid(format!("“{}” is for a shortlist. Name a player with “like”.", given.name))
                .about(given))
        }
        None => Ok(()),
    }
}

/// The map that has the player who is meant, with its page and its address, and his place on it.
fn locate(request: &Request, typed: &str) -> Result<(Page, Arc<Atlas>, Address, usize), Problem> {
    let map_at = |address: &Address| {
        let page = players::page(&Request { address, tables_only: false, ..*request }, &address.read()?)?;
        match page.atlas.clone() {
            Some(atlas) if atlas.players.is_some() => Ok((page, atlas)),
            Some(_) => {
                Err(Problem::invalid("A shortlist is of players, and these settings group something else."))
            }
            None => Err(Problem::unanswerable(page.lead)),
        }
    };
    let mut address = (request.address.without_view().without_all::<ShortlistSettings>())
        .without(PlayerSettings::position())
        .without(PlayerSettings::league())
        .without(PlayerSettings::team())
        .without(PlayerSettings::min_minutes())
        .without(TableSettings::filter());
    let (mut page, mut atlas) = map_at(&address)?;
    let link = |entry: &model::Entry| request.address.with(ShortlistSettings::like(), &entry.id);
    let entry = lookup::player(&atlas, typed, link)
        .map_err(|problem| problem.about(ShortlistSettings::like().0))?
        .clone();
    if !entry.preset.is_empty() {
        address = address.with_preset_alone(&entry.preset);
        (page, atlas) = map_at(&address)?;
    }
    let place = atlas.points.iter().position(|point| point.id == entry.id);
    let unplaced =
        || Problem::unanswerable(format!("{} has no playing time or figures to compare.", entry.name));
    Ok((page, atlas.clone(), address, place.ok_or_else(unplaced)?))
}

fn table(atlas: &Atlas, model: &Point, nearest: &[Neighbour], address: &Address, title: &str) -> Table {
    let of = |near: &Neighbour| &atlas.points[near.point];
    let fact = |near: &Neighbour, fact: fn(&model::PlayerOfPoint) -> Option<u32>| {
        of(near).player.as_deref().and_then(fact)
    };
    let has_ages = nearest.iter().any(|near| fact(near, |player| player.age.map(u32::from)).is_some());
    let label_if = |is_shown: bool, label| if is_shown { label } else { FOR_SCRIPTS };
    Table::of(nearest)
        .text("name", "Player", |near| {
            Cell::link(&of(near).name, address.with(ShortlistSettings::like(), &of(near).id))
        })
        .text("team", "Team", |near| atlas.club(of(near)).map(|club| &club.name))
        .text("position", "Position", |near| of(near).position().map(Position::name))
        .count("minutes", "Minutes", |near| fact(near, |player| player.minutes))
        .number("distance", "Distance", 2, |near| near.distance)
        .text("league", FOR_SCRIPTS, |near| &atlas.pool(of(near)).league_name)
        .count("age", label_if(has_ages, "Age"), |near| fact(near, |player| player.age.map(u32::from)))
        .text("group", "Role", |near| atlas.group(of(near)))
        .text("reason", "Why", |near| atlas.reason(model, of(near)))
        .text("provisional", FOR_SCRIPTS, |near| of(near).provisional)
        .each(atlas.main_features(), |table, n| {
            let (key, rank) =
                (Column::key_for(&atlas.features[n].name), |near| atlas.rank_beside(model, of(near), n));
            table
                .number(&format!("figure_{key}"), FOR_SCRIPTS, 2, |near| {
                    rank(near).map(|_| atlas.value(of(near), n))
                })
                .count(&format!("percentile_{key}"), FOR_SCRIPTS, |near| {
                    rank(near).map(|rank| rank.percentile())
                })
        })
        .titled("shortlist", title)
}

fn headline(model: &Point, listed: usize, noun: &str, filters: &str) -> String {
    match listed {
        0 => format!("No player like {} passes the filters", model.name),
        1 => format!("The {noun}{filters} most like {}", model.name),
        count => format!("The {} {noun}s{filters} most like {}", words::spelt(count), model.name),
    }
}

pub fn page(request: &Request, given: &PlayerSettings, typed: &str) -> Result<Page, Problem> {
    let in_another_table = |problem: Problem| {
        let others = of_players::other_tables(request).into_iter();
        let has_him = |address: &Address| locate(&Request { address, ..*request }, typed).is_ok();
        others.filter(|_| problem.suggestions.len() < 2).find(has_him).ok_or(problem)
    };
    let (map, atlas, on_map, of) = match locate(request, typed) {
        Ok(found) => found,
        Err(problem) => {
            let address = &in_another_table(problem)?;
            return page(&Request { address, ..*request }, given, typed);
        }
    };
    let (atlas, address) = (&*atlas, request.address);
    let model = &atlas.points[of];
    let passing = of_players::ids_passing(request, &given.of_table.filter)?;
    let candidates = Candidates::new((atlas, model), given, address, passing)?;
    let nearest = nearest_among(atlas, of, &|n| candidates.allows(&atlas.points[n]), given.shortlist.count);
    let listed: Vec<&Point> = nearest.iter().map(|near| &atlas.points[near.point]).collect();

    let compared = format!("{} {}", words::count(atlas.compared(), "stat"), atlas.unit);
    let noun = Position::noun(given.position.only());
    let played = match given.min_minutes {
        Some(least) => format!(" with {}", words::count(least, "minute")),
        None if atlas.hollow_means().is_some() => format!(", none {}", atlas.hollow_name),
        None => String::new(),
    };
    let filters = candidates.in_words() + &of_players::filters_in_words(&given.of_table.filter);
    let offered = (0..atlas.points.len()).filter(|&n| n != of && candidates.allows(&atlas.points[n])).count();
    let among =
        format!("Compared on {} with {}{filters}{played}.", compared.trim_end(), words::count(offered, noun));
    let lead = format!("{}; one of the “{}”. {among}", model.note, atlas.group(model).name);
    let headline = headline(model, listed.len(), noun, &candidates.in_words());
    let mut page = Page::new(map.kicker, &headline, lead.trim_start_matches("; "));
    page.source = map.source;
    page.method = "Distance is the gap between two players’ rates, where each stat counts by how little luck moves it. \
                   A distance of 1 is what luck usually puts between two halves of one player’s season."
        .to_owned();
    page.top.push(candidates.form(address));
    let rough = model
        .provisional
        .then(|| format!("{} has played {}, so these figures are rough.", model.name, atlas.hollow_name));
    page.top.extend(rough.clone().map(|rough| Block::Notice(rough, None)));
    let ties =
        words::ties(tied_with_first(Metric::new(atlas, &Default::default()), of, &nearest), nearest.len());
    let luck = format!("{ties} {}", atlas.players.as_ref().map_or("", |players| &players.luck));
    let sides: Vec<Side> =
        [model].into_iter().chain(listed.first().copied()).map(|point| Side { atlas, point }).collect();
    let chart = chart::figure(atlas, &[&[model], &listed[..]].concat(), &headline);
    let cut =
        (listed.len() > chart::MOST_ROWS).then(|| format!("The chart has the first {}.", chart::MOST_ROWS));
    page.blocks = vec![
        Figure {
            footnote: format!("{among} {}", luck.trim()),
            note: [Some(chart.note.clone()), cut, rough].into_iter().flatten().collect::<Vec<_>>().join(" "),
            ..chart
        }
        .into(),
        Block::heading("list", "The list"),
        table(atlas, model, &nearest, address, &headline).into(),
        Block::Note(format!("{} {}", page.method, luck.trim())),
        Block::heading("profile", "The profile"),
        Figure { table_id: Some("profile".to_owned()), ..profile::figure(&sides) }.into(),
        Block::Links(vec![Link::new(
            format!("{} on the map", model.name),
            on_map.with(ViewSettings::pick(), &model.id),
        )]),
    ];
    // The lead and the notes are not among a command's tables.
    page.top
        .extend(request.tables_only.then(|| Block::Notice(format!("{} {}", page.lead, luck.trim()), None)));
    page.downloads = vec![profile::table(&sides)];
    page.main_table = Some("shortlist");
    Ok(page)
}
