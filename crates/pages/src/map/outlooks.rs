//! Where the seasons that are still being played are heading.

use std::{collections::BTreeMap, sync::LazyLock};

use analysis::style_map::{Placed, outlook::Pasts, promoted::Tiers};
use model::{Blend, Outlook};

use crate::{fitted::Fitted, positions::Finishes};

static BLENDS: LazyLock<BTreeMap<u32, [Blend; 2]>> = LazyLock::new(ingest::built_in::blends);

/// One for each of the map's seasons. Only a provisional season that is its league's latest, and unfinished, has one.
pub fn of(fitted: &Fitted, finishes: &Finishes) -> Vec<Option<Outlook>> {
    let (data, seasons) = (fitted.request.data(), &fitted.map.seasons);
    let is_under_way = |placed: &Placed| {
        let is_latest =
            || data.rows_of(placed.row.league).last().is_some_and(|last| last.season == placed.row.season);
        placed.provisional && is_latest() && !finishes.of_row(&placed.row).0.is_finished()
    };
    if !seasons.iter().any(is_under_way) {
        return vec![None; seasons.len()];
    }
    let tiers = Tiers::new(&data.leagues, data.team_seasons.iter());
    let pasts = Pasts::new(seasons, &tiers);
    let outlook = |placed: &Placed| pasts.outlook(placed, BLENDS.get(&placed.row.moments.matches)?);
    seasons
        .iter()
        .map(|placed| Some(placed).filter(|placed| is_under_way(placed)).and_then(outlook))
        .collect()
}
