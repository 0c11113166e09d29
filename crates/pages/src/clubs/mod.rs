//! Pages about one club, or one or two of its seasons.

pub mod club;
pub mod compare;
pub mod form;
pub mod records;
pub mod search;
pub mod studies;

use analysis::style_map::Placed;
use model::{Field, Problem};

use crate::{
    Request,
    map::{Fitted, USUAL_GROUPS},
    request::{Scope, has_stats},
};

/// A club's seasons on the maps of the divisions that it has played in.
struct History<'a> {
    club: usize,
    maps: Vec<Fitted<'a>>,
}

impl<'a> History<'a> {
    fn of(request: &'a Request, club: usize) -> Result<Self, Problem> {
        let mut leagues: Vec<usize> = request
            .data()
            .team_seasons
            .iter()
            .filter(|row| row.club == club && has_stats(row))
            .map(|row| row.league)
            .collect();
        leagues.dedup();
        request.search(analysis::engine::Effort::Exhaustive)?;
        // A league can have some stats and still too few for a map.
        Ok(Self {
            club,
            maps: leagues
                .into_iter()
                .filter_map(|league| Fitted::of(request, Scope::One(league), USUAL_GROUPS).ok())
                .collect(),
        })
    }

    /// Oldest first, each with its own league's map.
    fn seasons(&self) -> Vec<(&Fitted<'a>, &Placed)> {
        let of_club = |placed: &&Placed| placed.row.club == self.club;
        let mut seasons: Vec<_> = self
            .maps
            .iter()
            .flat_map(|fitted| fitted.map.seasons.iter().filter(of_club).map(move |placed| (fitted, placed)))
            .collect();
        seasons.sort_by_key(|(_, placed)| placed.row.season);
        seasons
    }

    /// The season that the setting `name` asks for, and a field to choose another.
    fn chosen(&self, request: &Request, name: &str) -> Result<((&Fitted<'a>, &Placed), Field), Problem> {
        let seasons = self.seasons();
        let years: Vec<_> = seasons.iter().map(|(_, placed)| placed.row.season).collect();
        let year =
            crate::lookup::season(&years, &request.data().clubs[self.club].name, request.address, name)?;
        let field = Field::select(
            name,
            "Season",
            year.slug(),
            years.iter().rev().map(|season| (season.slug(), season)),
        );
        Ok((seasons[years.partition_point(|&other| other < year)], field))
    }
}
