use analysis::roles::players;
use model::{Address, Block, Cell, Table, words};

use super::named::Named;

pub fn out_of_position(named: &Named, address: &Address) -> Vec<Block> {
    let found = players::out_of_position(&named.roles.grouping, &named.roles.sample.positions);
    if found.is_empty() {
        return Vec::new();
    }
    let summary =
        format!("{} in a group that is mostly another position", words::count(found.len(), "player"));
    let table = Table::of(found)
        .text("player", "Player", |odd| {
            Cell::link(&named.rows.points[odd.member].name, named.on_map(odd.member, address))
        })
        .text("listed_as", "Listed as", |odd| odd.listed_as.name())
        .text("plays_like", "Plays like", |odd| odd.plays_like.name())
        .text("group", "Group", |odd| named.group_of(odd.member))
        .titled("out_of_position", "Listed as one thing, playing like another");
    vec![
        Block::heading("out-of-position", "Out of position?"),
        Block::Folded(summary, vec![Block::Table(table)]),
    ]
}
