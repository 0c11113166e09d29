//! Turns an [`Address`] into a [`Page`]: the sentences, charts and tables that the server and the
//! command line both show. A [`Library`] holds the data and remembers fits; [`output`] writes files.

mod atlas;
mod clubs;
mod draw;
mod findings;
mod library;
mod lookup;
mod map;
pub mod output;
pub mod report;
mod request;
mod roles;
mod styles;
mod trajectories;

pub use analysis::engine::Progress;
pub use clubs::search::searchable_clubs;
pub use library::Library;
pub use lookup::resolve_search;
pub use map::nearest::resolve_season;
use model::{Address, Page, Problem};
pub use request::Request;

pub struct Route {
    pub path: &'static str,
    /// It can take long enough that it must not hold up the map.
    pub heavy: bool,
    build: fn(&Request) -> Result<Page, Problem>,
}

const fn route(path: &'static str, heavy: bool, build: fn(&Request) -> Result<Page, Problem>) -> Route {
    Route { path, heavy, build }
}

pub const ROUTES: [Route; 12] = [
    route("/", false, map::page),
    route("/findings", true, findings::page),
    route("/walk", false, findings::walk::page),
    route("/club", false, clubs::club::page),
    route("/compare", false, clubs::compare::page),
    route("/records", false, clubs::records::page),
    route("/form", false, clubs::form::page),
    route("/trajectories", false, trajectories::page),
    route("/styles", true, styles::page),
    route("/players", true, roles::players::page),
    route("/cluster", true, roles::cluster::page),
    route("/report", false, report::page),
];

pub fn route_of(address: &Address) -> Result<&'static Route, Problem> {
    let absent = || Problem::missing(format!("There is no page at “{}”.", ingest::clean(&address.path)));
    ROUTES.iter().find(|route| route.path == address.path).ok_or_else(absent)
}

pub fn page(request: &Request) -> Result<Page, Problem> {
    let page = (route_of(request.address)?.build)(request)?;
    if let Some(atlas) = &page.atlas {
        lookup::view(atlas, request.address)?;
    }
    Ok(page)
}
