//! Turns an [`model::Address`] into a [`Page`]: the sentences, charts and tables that the server and the
//! command line both show. A [`Library`] holds the data and remembers fits; [`output`] writes files.

mod arrival;
mod atlas;
mod clubs;
mod draw;
mod findings;
mod fit_errors;
mod fitted;
mod former_ids;
mod library;
mod lookup;
mod map;
mod names;
pub mod output;
mod periods;
mod positions;
mod refusal;
pub mod report;
mod request;
mod results;
mod roles;
mod scope;
mod study;
mod styles;
mod this_season;
mod trajectories;
mod travel;
pub mod unknown_settings;

pub use analysis::engine::Progress;
pub use arrival::{Arrival, arrive};
pub use atlas::check_sendable;
pub use clubs::search::searchable_clubs;
pub use former_ids::with_current_ids;
pub use library::Library;
pub use lookup::{no_such_page, route_of};
pub use map::nearest::resolve_season;
use model::{Page, Problem, Route};
pub use positions::settled_rows;
pub use refusal::beside_its_form;
pub use request::Request;
pub use study::{Leagues, Study};
pub use this_season::showing_new_season;

/// Whether a page can take long enough that it must not hold up the map.
pub fn is_heavy(route: Route) -> bool {
    matches!(route, Route::Findings | Route::Styles | Route::Players | Route::Cluster)
}

/// Whether a dot's id is of a manager or a range of seasons.
pub fn is_an_era(data: &ingest::Dataset, id: &str) -> bool {
    periods::of_dot(data, id, model::settings::ViewSettings::pick(), &Default::default()).is_some()
}

pub fn page(request: &Request) -> Result<Page, Problem> {
    let page = page_with_any_view(request)?;
    if let Some(atlas) = &page.atlas {
        lookup::view(atlas, request.address)?;
    }
    Ok(page)
}

/// What is chosen on its map is not checked.
fn page_with_any_view(request: &Request) -> Result<Page, Problem> {
    let address = request.address;
    unknown_settings::check(address)?;
    model::Look::of(address, None)?;
    match route_of(address)? {
        Route::Map => map::page(request, &address.read()?),
        Route::Findings => findings::page(request, &address.read()?),
        Route::Walk => findings::walk::page(request, &address.read()?),
        Route::Club => clubs::club::page(request, &address.read()?),
        Route::Compare => clubs::compare::page(request, &address.read()?),
        Route::Records => clubs::records::page(request, &address.read()?),
        Route::Results => results::page(request, &address.read()?),
        Route::Form => clubs::form::page(request, &address.read()?),
        Route::Trajectories => trajectories::page(request, &address.read()?),
        Route::Styles => styles::page(request, &address.read()?),
        Route::Players => roles::players::page(request, &address.read()?),
        Route::Cluster => roles::table::page(request, &address.read()?),
        Route::Report => Ok(report::page(request, &|_| Default::default())),
    }
}
