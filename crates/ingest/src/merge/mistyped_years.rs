use std::collections::BTreeMap;

use model::{Day, Season};

use super::matches::Found;
use crate::{FileReport, cell::date::days_between};

/// Leaves out matches whose year looks mistyped. Each would otherwise stand as a season of its own,
/// in place of any built-in one.
pub fn leave_out_mistyped_years(found: &mut Vec<Found>, reports: &mut [FileReport]) {
    const MOST_MISTYPED: usize = 2;
    const FEWEST_IN_BULK: usize = 10;
    /// In days. A new season's first match comes sooner than this after the last one's end.
    const LONGEST_BREAK: i32 = 150;

    let key = |(game, (file, _), _): &Found| (*file, game.season);
    // How many matches each file has in each season, and the day of the last.
    let mut seasons: BTreeMap<(usize, Season), (usize, Day)> = BTreeMap::new();
    for run in found.chunk_by(|a, b| key(a) == key(b)) {
        let earlier = seasons.get(&key(&run[0])).map_or(0, |season| season.0);
        seasons.insert(key(&run[0]), (earlier + run.len(), run[run.len() - 1].0.day));
    }
    if seasons.values().all(|&(matches, _)| matches > MOST_MISTYPED) {
        return;
    }
    let bulk = seasons.iter().filter(|(_, season)| season.0 >= FEWEST_IN_BULK);
    let bulk_ends: BTreeMap<usize, Day> = bulk.map(|(&(file, _), &(_, last))| (file, last)).collect();
    found.retain(|row @ &(game, (file, line), named)| {
        let is_apart = |&last: &Day| !(0..=LONGEST_BREAK).contains(&days_between(last, game.day));
        let is_mistyped =
            !named && seasons[&key(row)].0 <= MOST_MISTYPED && bulk_ends.get(&file).is_some_and(is_apart);
        if is_mistyped {
            reports[file]
                .leave_out(line, format!("{} is in another season than the rest; check its year", game.day));
        }
        !is_mistyped
    });
}
