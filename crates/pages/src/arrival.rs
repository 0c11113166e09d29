//! What a reader's browser gets for an address: its page, or the address that was meant.

use model::{Address, Page, Problem, settings::SearchSettings};

use crate::{Request, lookup, travel};

pub enum Arrival {
    Here(Box<Page>),
    Elsewhere(Address),
}

/// Scripts and exports use [`crate::page`], which refuses what this puts right.
pub fn arrive(request: &Request) -> Result<Arrival, Problem> {
    let moved = |address: Address| (address != *request.address).then_some(Arrival::Elsewhere(address));
    if let Some(elsewhere) = moved(travel::in_a_fitting_league(request)) {
        return Ok(elsewhere);
    }
    let page = crate::page_with_any_view(request)?;
    if let Some(atlas) = &page.atlas {
        if let Some(typed) = request.address.text(SearchSettings::q()) {
            return lookup::resolve_search(atlas, request.address, typed).map(Arrival::Elsewhere);
        }
        if let Some(elsewhere) = moved(travel::with_what_applies(request, atlas)) {
            return Ok(elsewhere);
        }
        lookup::view(atlas, request.address)?;
    }
    Ok(Arrival::Here(Box::new(page)))
}
