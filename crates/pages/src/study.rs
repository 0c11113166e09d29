//! The part of a data set that one page is about, which is all that a link to it may show.

use std::collections::BTreeSet;

use ingest::{Dataset, Part};
use model::{
    Problem, Route,
    settings::{ClubSettings, CompareSettings, FormSettings, Setting},
};

use crate::{
    Request,
    lookup::{self, Asked},
    roles::table::of_players,
    scope::{Scope, has_stats},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leagues {
    All,
    Only(BTreeSet<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Study {
    StyleMap(Leagues),
    /// The map's pages, where a club's may draw its lines match by match.
    Club(Leagues),
    /// Apart from the map, because it shows a season match by match.
    Form(Leagues),
    Trajectories(Leagues),
    PlayingStyles,
    PlayerRoles,
    /// A place among the data set's tables.
    Table(usize),
    /// The same, for a table that the player study shows.
    PlayerTable(usize),
}

impl Study {
    /// `None` for a page that is about the files themselves.
    pub fn of(request: &Request) -> Result<Option<Self>, Problem> {
        let (data, address) = (request.data(), request.address);
        let league = |useful| {
            request.scope(&address.read()?, useful).map(|scope| {
                if let Scope::One(league) = scope { Leagues::Only([league].into()) } else { Leagues::All }
            })
        };
        Ok(Some(match address.route() {
            Some(Route::Map | Route::Findings | Route::Walk | Route::Records | Route::Results) => {
                Self::StyleMap(league(has_stats)?)
            }
            Some(Route::Club) => Self::Club(leagues_of_clubs(request, &[ClubSettings::club()])?),
            Some(Route::Compare) => {
                Self::StyleMap(leagues_of_clubs(request, &[CompareSettings::a(), CompareSettings::b()])?)
            }
            Some(Route::Form) => {
                Self::Form(leagues_of_clubs(request, &[ClubSettings::club(), FormSettings::opponent()])?)
            }
            Some(Route::Trajectories) => Self::Trajectories(league(|_| true)?),
            Some(Route::Styles) => Self::PlayingStyles,
            Some(Route::Players) => {
                of_players::shown(data, address)?.map_or(Self::PlayerRoles, Self::PlayerTable)
            }
            Some(Route::Cluster) if !data.tables.is_empty() => {
                Self::Table(lookup::table(data, &address.read()?)?)
            }
            Some(Route::Cluster | Route::Report) | None => return Ok(None),
        }))
    }

    /// The pages that a link to it opens, the main one first.
    pub fn routes(&self) -> &'static [Route] {
        match self {
            Self::StyleMap(_) | Self::Club(_) => &[
                Route::Map,
                Route::Findings,
                Route::Walk,
                Route::Records,
                Route::Results,
                Route::Club,
                Route::Compare,
            ],
            Self::Form(_) => &[Route::Form],
            Self::Trajectories(_) => &[Route::Trajectories],
            Self::PlayingStyles => &[Route::Styles],
            Self::PlayerRoles | Self::PlayerTable(_) => &[Route::Players],
            Self::Table(_) => &[Route::Cluster],
        }
    }

    pub fn part(&self, data: &Dataset) -> Part {
        match self {
            Self::StyleMap(leagues)
            | Self::Club(leagues)
            | Self::Form(leagues)
            | Self::Trajectories(leagues) => Part::Leagues {
                leagues: match leagues {
                    Leagues::All => (0..data.leagues.len()).collect(),
                    Leagues::Only(some) => some.clone(),
                },
                by_match: matches!(self, Self::Club(_) | Self::Form(_)),
            },
            Self::PlayingStyles => Part::TeamMatches,
            Self::PlayerRoles => Part::Players,
            Self::Table(table) | Self::PlayerTable(table) => Part::Table(*table),
        }
    }
}

/// The leagues in which the clubs that `settings` name have played.
fn leagues_of_clubs(request: &Request, settings: &[Setting<String>]) -> Result<Leagues, Problem> {
    let (data, address) = (request.data(), request.address);
    let club = |&setting: &Setting<String>| {
        lookup::club(
            data,
            Scope::All,
            Asked::new(&address.text(setting).map(str::to_owned), setting, address),
        )
        .transpose()
    };
    let clubs: Vec<usize> = settings.iter().filter_map(club).collect::<Result<_, _>>()?;
    let rows = data.team_seasons.iter().filter(|row| clubs.contains(&row.club));
    Ok(Leagues::Only(rows.map(|row| row.league).collect()))
}
