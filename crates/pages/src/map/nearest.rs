//! A season's nearest neighbours, for the command line and the API.

use analysis::{
    neighbours::{SHOWN, nearest},
    style_map::FEWEST_MATCHES,
};
use model::{
    Address, Atlas, Problem, Season, Table, TeamSeason,
    settings::{FormSettings, LeagueSettings, LitSettings, NearestSettings, ViewSettings},
};

use super::atlas::why_absent;
use crate::{
    Library, former_ids,
    lookup::{self, Asked},
    scope::Scope,
};

/// The map at `address`, with a club and a season chosen as people type them. Unless the address has a
/// league, it is the club's own.
pub fn resolve_season(
    library: &Library,
    address: &Address,
    club: &str,
    season: Option<&str>,
) -> Result<Address, Problem> {
    let (data, league) = (&library.data, address.text(LeagueSettings::league()));
    let scope = league.map_or(Ok(Scope::All), |typed| lookup::league(data, typed, address))?;
    let wanted: Option<Season> = season.map(str::parse).transpose().map_err(Problem::invalid)?;
    let typed =
        Some(former_ids::meant(data, scope.rows(data), club, wanted).unwrap_or(club).trim().to_owned());
    let club = lookup::club(data, scope, Asked::new(&typed, LitSettings::club(), address))?;
    let club = club.ok_or_else(|| Problem::invalid("Name a club."))?;
    let (placed, mut absent): (Vec<&TeamSeason>, Vec<&TeamSeason>) = scope
        .rows(data)
        .iter()
        .filter(|row| row.club == club)
        .partition(|row| row.moments.matches >= FEWEST_MATCHES);
    let seasons: Vec<_> = placed.iter().map(|row| row.season).collect();
    let asked = Asked::new(&wanted, FormSettings::season(), address);
    let season = lookup::season(&seasons, &data.clubs[club].name, asked).map_err(|problem| {
        absent.retain(|row| wanted.is_some_and(|wanted| wanted.names(row.season)));
        Problem {
            message: format!("{} {}", problem.message, why_absent(&absent)).trim_end().to_owned(),
            ..problem
        }
    })?;
    let own_league = placed.iter().find(|row| row.season == season).map(|row| Scope::One(row.league));
    let (scope, id) = (own_league.filter(|_| league.is_none()).unwrap_or(scope), &data.clubs[club].id);
    let address = address.with(LeagueSettings::league(), scope.code(data)).with_another(
        LitSettings::club(),
        id,
        usize::MAX,
    );
    Ok(if wanted.is_some() {
        address.with(ViewSettings::pick(), lookup::season_id(id, season))
    } else {
        address
    })
}

pub fn table(atlas: &Atlas, address: &Address) -> Result<Table, Problem> {
    let (view, NearestSettings { count }) = (lookup::view(atlas, address)?, address.read()?);
    let pick = view.pick.ok_or_else(|| Problem::invalid("Pick a season."))?;
    Ok(Table::of(nearest(atlas, pick, &view.neighbours, count.unwrap_or(SHOWN)))
        .text("league", "League", |near| &atlas.pool(&atlas.points[near.point]).league)
        .text("season", "Season", |near| atlas.season(&atlas.points[near.point]))
        .text("club", "Club", |near| atlas.short_name(&atlas.points[near.point]))
        .number("distance", "Distance", 2, |near| near.distance)
        .titled("nearest", format!("Nearest to {}", atlas.name(&atlas.points[pick]))))
}
