//! A card for each group: what it is, who is in it, and the stats that set it apart.

use model::{Address, Block, Cell, Link, Style, Table, settings::WindowSettings, words};

use super::named::{FOR_SCRIPTS, Named};
use crate::names::football::mix_of_positions;

/// A group shows this many of its members, and this many once unfolded; the download has them all.
const MOST_SHOWN: usize = 24;
const MOST_LISTED: usize = 400;

/// The stats that its name rests on come first.
fn figures(named: &Named, group: usize) -> Table {
    let (roles, naming) = (&named.roles, &named.namings[group]);
    let (mut stats, salient) =
        (Vec::from_iter(naming.claims.iter().map(|&(stat, _)| stat)), roles.salient(group));
    stats.extend(salient.iter().filter(|&stat| naming.claims.iter().all(|(own, _)| own != stat)));
    stats.truncate(salient.len());
    let direction = if naming.peer.is_some() { FOR_SCRIPTS } else { "Than other groups" };
    let members = words::count(roles.grouping.members(group).count(), named.rows.noun);
    Table::of(stats)
        .text("stat", "Stat", |stat| words::capitalised(&named.labels[stat]))
        .text("than_other_groups", direction, |stat| match roles.gap(group, stat) > 0.0 {
            true => Cell::Group("+ higher".to_owned(), Style::new(0, 2)),
            false => Cell::Group("− lower".to_owned(), Style::new(3, 4)),
        })
        .number("here", "Here", 2, |stat| roles.averages[(group, stat)])
        .number("overall", "Overall", 2, |stat| roles.standard.offsets[stat])
        .each(naming.peer, |table, peer| {
            table.number("peers", &format!("Average {peer}"), 2, |stat| naming.peer_averages[stat])
        })
        .titled(&format!("salient_{}", group + 1), format!("{members}, set apart by"))
}

fn card(named: &Named, group: usize, address: &Address) -> Vec<Block> {
    let members = named.members_of(group);
    let link = |&row: &usize| Link::new(&named.rows.points[row].name, named.on_map(row, address));
    let names = |rows: &[usize]| Block::Names(rows.iter().map(link).collect());
    let listed = &members[..members.len().min(MOST_LISTED)];
    let unlisted = (members.len() > listed.len()).then(|| {
        Block::Note(format!(
            "And {} more, in the table above and its download.",
            words::thousands(members.len() - listed.len())
        ))
    });
    let mut blocks =
        vec![Block::Subheading(named.groups[group].name.clone(), Some(named.groups[group].style))];
    if !named.rows.are_players {
        let (shown, folded) = listed.split_at(listed.len().min(MOST_SHOWN));
        blocks.extend([figures(named, group).into(), names(shown)]);
        blocks.extend(
            (!folded.is_empty())
                .then(|| Block::Folded(format!("{} more", folded.len()), vec![names(folded)])),
        );
        blocks.extend(unlisted);
        return blocks;
    }
    let who = [words::count(members.len(), "player"), mix_of_positions(&named.roles, group)];
    let on_map = address.without_view().with(WindowSettings::role(), group + 1);
    let everyone = [figures(named, group).into(), names(listed)].into_iter().chain(unlisted).collect();
    blocks.extend([
        Block::Text(named.sentence(group)),
        Block::Note(format!("{}. Typical of them:", who.join(": ").trim_end_matches(": "))),
        names(&named.typical(group)),
        Block::Links(vec![Link::new("Show on the map", format!("{on_map}#map"))]),
        Block::Folded("Their figures, and everyone in it".to_owned(), everyone),
    ]);
    blocks
}

pub fn cards(named: &Named, address: &Address) -> Vec<Block> {
    let cards: Vec<_> = named.reading_order().into_iter().map(|group| card(named, group, address)).collect();
    let rows = cards.chunks(2).map(|pair| Block::Cards(pair.to_vec()));
    let heading = if named.rows.are_players { "The roles" } else { "The groups" };
    [Block::heading("groups", heading)].into_iter().chain(rows).collect()
}

/// The cards' words, for scripts. A role's number is that of its table of figures.
pub fn roles(named: &Named) -> Table {
    let name = |row: usize| &*named.rows.points[row].name;
    Table::of(0..named.groups.len())
        .count("role", "Role", |group| group + 1)
        .text("group", "Name", |group| &named.groups[group])
        .count("players", "Players", |group| named.roles.grouping.members(group).count())
        .text("positions", "Positions", |group| mix_of_positions(&named.roles, group))
        .text("typical", "Typical", |group| {
            Vec::from_iter(named.typical(group).into_iter().map(name)).join(", ")
        })
        .text("sentence", "In a sentence", |group| named.sentence(group))
        .titled("roles", "The roles")
}
