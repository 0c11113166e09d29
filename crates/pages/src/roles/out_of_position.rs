use analysis::roles::players;
use model::{Address, Block, Cell, Position, Table, words};

use super::named::Named;

/// `positions` are the listed ones of `named`'s rows.
pub fn out_of_position(named: &Named, positions: &[Option<Position>], address: &Address) -> Vec<Block> {
    let found = players::out_of_position(&named.roles.grouping, positions);
    if found.is_empty() {
        return Vec::new();
    }
    let summary =
        format!("{} in a group that is mostly another position", words::count(found.len(), "player"));
    let table = Table::of(found)
        .text("player", "Player", |odd| {
            Cell::link(&named.points[odd.member].name, named.on_map(odd.member, address))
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
