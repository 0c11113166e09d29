//! A season's nearest neighbours, for the command line and the API.

use analysis::{
    neighbours::{SHOWN, nearest},
    style_map::FEWEST_MATCHES,
};
use ingest::Dataset;
use model::{
    Address, Atlas, Problem, Season, Table, TeamSeason,
    settings::{FormSettings, LeagueSettings, LitSettings, NearestSettings, ViewSettings},
};

use super::atlas::why_absent;
use crate::{
    Library, former_ids,
    lookup::{self, Asked},
    periods::Timeline,
    scope::Scope,
};

/// The map at `address`, with a club and a period chosen as people type them. Unless the address has a
/// league, it is the club's own. With no period, `picks` says whether to pick the latest season.
pub fn resolve_season(
    library: &Library,
    address: &Address,
    club: &str,
    period: Option<&str>,
    picks: bool,
) -> Result<Address, Problem> {
    let (data, league) = (&library.data, address.text(LeagueSettings::league()));
    let scope = league.map_or(Ok(Scope::All), |typed| lookup::league(data, typed, address))?;
    let wanted: Option<Season> = period.and_then(|typed| typed.parse().ok());
    let typed =
        Some(former_ids::meant(data, scope.rows(data), club, wanted).unwrap_or(club).trim().to_owned());
    let club = lookup::club(data, scope, Asked::new(&typed, LitSettings::club(), address))?;
    let club = club.ok_or_else(|| Problem::invalid("Name a club."))?;
    let (own_league, dot) = match period.filter(|_| wanted.is_none()) {
        Some(era) => {
            let era = Timeline::new(data, club).find(Asked::new(
                &Some(era.to_owned()),
                ViewSettings::pick(),
                address,
            ))?;
            (era.main_league(), era.id(data))
        }
        None => {
            let row = season_on_map(data, scope, club, Asked::new(&wanted, FormSettings::season(), address))?;
            (row.league, lookup::season_id(&data.clubs[club].id, row.season))
        }
    };
    let scope = if league.is_none() { Scope::One(own_league) } else { scope };
    let address = address.with(LeagueSettings::league(), scope.code(data));
    let address = address.with_another(LitSettings::club(), &data.clubs[club].id, usize::MAX);
    Ok(if picks || period.is_some() { address.with(ViewSettings::pick(), dot) } else { address })
}

fn season_on_map<'a>(
    data: &'a Dataset,
    scope: Scope,
    club: usize,
    asked: Asked<Season>,
) -> Result<&'a TeamSeason, Problem> {
    let own = scope.rows(data).iter().filter(|row| row.club == club);
    let (placed, mut absent): (Vec<_>, Vec<_>) = own.partition(|row| row.moments.matches >= FEWEST_MATCHES);
    absent.retain(|row| asked.value.is_some_and(|wanted| wanted.names(row.season)));
    let seasons: Vec<_> = placed.iter().map(|row| row.season).collect();
    let season = lookup::season(&seasons, &data.clubs[club].name, asked).map_err(|problem| Problem {
        message: format!("{} {}", problem.message, why_absent(&absent)).trim_end().to_owned(),
        ..problem
    })?;
    Ok(placed.into_iter().find(|row| row.season == season).expect("one of these seasons"))
}

pub fn table(atlas: &Atlas, address: &Address) -> Result<Table, Problem> {
    let (view, NearestSettings { count }) = (lookup::view(atlas, address)?, address.read()?);
    let pick = view.pick.ok_or_else(|| Problem::invalid("Pick a season."))?;
    let aside = if view.neighbours.strength.ignore_strength { ", strength aside" } else { "" };
    Ok(Table::of(nearest(atlas, pick, &view.neighbours, count.unwrap_or(SHOWN)))
        .text("league", "League", |near| &atlas.pool(&atlas.points[near.point]).league)
        .text("season", "Season", |near| atlas.season(&atlas.points[near.point]))
        .text("club", "Club", |near| atlas.short_name(&atlas.points[near.point]))
        .number("distance", "Distance", 2, |near| near.distance)
        .titled("nearest", format!("Nearest to {}{aside}", atlas.name(&atlas.points[pick]))))
}
