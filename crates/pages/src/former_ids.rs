//! Addresses that call a club by a name that it has shared with another.

use ingest::{Dataset, slug};
use model::{
    Address, Route, Season, TeamSeason,
    settings::{
        ClubSettings, CompareSettings, FormSettings, LeagueSettings, LitSettings, SearchSettings,
        ViewSettings,
    },
};

use crate::{lookup, scope::Scope};

/// The id of the club that `typed` stood for in `season`, or else last, among `rows`. `None` if
/// `typed` is no former id, or still finds such a row itself.
pub fn meant<'a>(
    data: &'a Dataset,
    rows: &[TeamSeason],
    typed: &str,
    season: Option<Season>,
) -> Option<&'a str> {
    let id = slug(typed);
    data.clubs.iter().find(|club| club.former_ids.contains(&id))?;
    let rows = || rows.iter().filter(|row| season.is_none_or(|season| season.names(row.season)));
    if rows().any(|row| data.clubs[row.club].id == id) {
        return None;
    }
    let latest =
        rows().filter(|row| data.clubs[row.club].former_ids.contains(&id)).max_by_key(|row| row.season);
    latest.map(|row| &*data.clubs[row.club].id)
}

/// A dot's id is its club's and then its season's: `chester-2005-06` or `northtown-2025`.
pub fn split_pick(pick: &str) -> Option<(&str, Season)> {
    pick.match_indices('-').find_map(|(at, _)| Some((&pick[..at], pick[at + 1..].parse().ok()?)))
}

/// The other clubs that have gone by one of this club's names.
pub fn namesakes(data: &Dataset, club: usize) -> impl Iterator<Item = usize> {
    let ids = |club: usize| data.clubs[club].former_ids.iter().chain([&data.clubs[club].id]);
    let others = (0..data.clubs.len())
        .filter(move |&other| other != club && ids(other).any(|id| ids(club).any(|own| own == id)));
    others.filter(|&other| data.team_seasons.iter().any(|row| row.club == other))
}

/// The same address, with each club called as it is now.
pub fn with_current_ids(data: &Dataset, address: &Address) -> Address {
    // Each setting that names a club, with the one that names its season.
    let clubs = match address.route() {
        Some(Route::Map | Route::Trajectories) => vec![(LitSettings::club(), None)],
        Some(Route::Club) => vec![(ClubSettings::club(), None)],
        Some(Route::Form) => vec![
            (ClubSettings::club(), Some(FormSettings::season())),
            (FormSettings::opponent(), Some(FormSettings::season())),
        ],
        Some(Route::Compare) => vec![
            (CompareSettings::a(), Some(CompareSettings::a_season().of())),
            (CompareSettings::b(), Some(CompareSettings::b_season().of())),
        ],
        _ => return address.clone(),
    };
    let league =
        address.text(LeagueSettings::league()).and_then(|typed| lookup::league(data, typed, address).ok());
    let rows = league.unwrap_or(Scope::All).rows(data);
    let mut current = address.clone();
    for (club, season) in clubs {
        let season = season.and_then(|season| address.text(season)?.parse().ok());
        let now = |typed| meant(data, rows, typed, season).unwrap_or(typed);
        let ids = address.all(club.0.name).into_iter().map(now);
        current = ids.fold(current.without(club), |current, id| current.add(club.0.name, id));
    }
    let searched = address.text(SearchSettings::q()).and_then(|typed| meant(data, rows, typed, None));
    if let Some(club) = searched.and_then(|id| data.clubs.iter().find(|club| club.id == id)) {
        current = current.with(SearchSettings::q(), &club.name);
    }
    let picked = address.text(ViewSettings::pick()).and_then(split_pick);
    if let Some((typed, season, id)) =
        picked.and_then(|(typed, season)| Some((typed, season, meant(data, rows, typed, Some(season))?)))
    {
        current = current.with(ViewSettings::pick(), lookup::season_id(id, season));
        if address.all(LitSettings::club().0.name) == [typed] {
            current = current.with(LitSettings::club(), id);
        }
    }
    current
}
