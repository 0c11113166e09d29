use model::{Day, Player, PlayerMatches};
use rustc_hash::FxHashMap;

/// Without ids, one name is two players if it turns out for two teams in overlapping spells.
pub fn part_namesakes(table: &mut PlayerMatches) {
    let mut spells: FxHashMap<(u32, u32), (Day, Day)> = FxHashMap::default();
    for row in &table.appearances {
        let (first, last) = spells.entry((row.player, row.team)).or_insert((row.day, row.day));
        (*first, *last) = (row.day.min(*first), row.day.max(*last));
    }
    let mut spells: Vec<_> = spells.into_iter().map(|((player, team), days)| (player, days, team)).collect();
    spells.sort_unstable();
    let mut apart = FxHashMap::default();
    for own in spells.chunk_by(|a, b| a.0 == b.0) {
        let overlap = own.windows(2).any(|pair| {
            let [(_, (_, left), _), (_, (joined, _), _)] = [pair[0], pair[1]];
            joined <= left
        });
        for &(player, _, team) in own.iter().skip(1).filter(|_| overlap) {
            let namesake = table.players[player as usize].clone();
            apart.insert((player, team), table.players.len() as u32);
            table.players.push(Player {
                id: format!("{} ({})", namesake.name, table.teams[team as usize]),
                ..namesake
            });
        }
    }
    for row in &mut table.appearances {
        row.player = apart.get(&(row.player, row.team)).copied().unwrap_or(row.player);
    }
}
