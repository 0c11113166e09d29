use analysis::style_map::Placed;
use charts::profile::{self, Side};
use model::{Atlas, Choice, Field, Figure, Group, Problem, Season, Size, Table, settings::GroupSettings};

use crate::{
    Request,
    fitted::Fitted,
    lookup::{self, Asked},
    map,
    scope::{Scope, has_stats},
};

/// A season on its own league's map.
#[derive(Clone, Copy)]
pub struct OnMap<'a> {
    pub fitted: &'a Fitted<'a>,
    pub placed: &'a Placed,
}

impl<'a> OnMap<'a> {
    pub fn group(self) -> &'a Group {
        &self.fitted.groups[self.placed.group]
    }
}

/// The profile of one season, with a second laid over it if there is one, and its table.
pub fn profile(seasons: &[OnMap]) -> Result<(Figure, Table), Problem> {
    let atlases: Vec<_> =
        seasons.iter().map(|season| map::atlas::of(season.fitted)).collect::<Result<_, _>>()?;
    let side = |(season, atlas): (&OnMap, _)| {
        let (atlas, seasons): (&Atlas, _) = (atlas, &season.fitted.map.seasons);
        let place = seasons.iter().position(|placed| placed.row == season.placed.row);
        Side { atlas, point: &atlas.points[place.expect("a season is on its own map")] }
    };
    let sides: Vec<Side> = seasons.iter().zip(atlases.iter().map(|atlas| &**atlas)).map(side).collect();
    let table = profile::table(&sides);
    Ok((Figure { size: Size::Rows(14), table_id: Some(table.id.clone()), ..profile::figure(&sides) }, table))
}

/// The maps of the divisions that a club has played in.
pub struct ClubMaps<'a> {
    pub club: usize,
    maps: Vec<Fitted<'a>>,
}

impl<'a> ClubMaps<'a> {
    pub fn of(request: &'a Request, club: usize, grouping: &GroupSettings) -> Result<Self, Problem> {
        let rows = request.data().team_seasons.iter().filter(|row| row.club == club && has_stats(row));
        let mut leagues: Vec<usize> = rows.map(|row| row.league).collect();
        leagues.dedup();
        request.search(analysis::engine::Effort::Exhaustive)?;
        // A league can have some stats and still too few for a map.
        let maps =
            leagues.into_iter().filter_map(|league| Fitted::of(request, Scope::One(league), grouping).ok());
        Ok(Self { club, maps: maps.collect() })
    }

    /// Oldest first.
    pub fn seasons(&self) -> Vec<OnMap<'_>> {
        let all = self
            .maps
            .iter()
            .flat_map(|fitted| fitted.map.seasons.iter().map(move |placed| OnMap { fitted, placed }));
        let mut seasons: Vec<OnMap> = all.filter(|season| season.placed.row.club == self.club).collect();
        seasons.sort_by_key(|season| season.placed.row.season);
        seasons
    }

    /// The season that is asked for, and a field to choose another.
    pub fn chosen(&self, request: &Request, asked: Asked<Season>) -> Result<(OnMap<'_>, Field), Problem> {
        let (seasons, setting) = (self.seasons(), asked.setting);
        let years: Vec<Season> = seasons.iter().map(|season| season.placed.row.season).collect();
        let year = lookup::season(&years, &request.data().clubs[self.club].name, asked)?;
        let field =
            Field::menu(setting, year.slug(), years.iter().rev().map(|&season| Choice::season(season)));
        Ok((seasons[years.partition_point(|&other| other < year)], field))
    }
}
