//! Settings that a page does not have. Ignoring one would answer another question than was asked.

use model::{Address, Link, Problem, Route, words};

use crate::lookup::{alike, route_of};

fn known(route: Route) -> impl Iterator<Item = &'static str> {
    route.definitions().into_iter().map(|definition| definition.name)
}

fn unknown(route: Route, address: &Address) -> impl Iterator<Item = &str> {
    let names = address.params().iter().map(|(name, _)| name.as_str());
    names.filter(move |name| !known(route).any(|own| own == *name))
}

fn likely_meant(route: Route, name: &str) -> Vec<&'static str> {
    alike(name, known(route).map(|own| (own, own)))
}

pub fn check(address: &Address) -> Result<(), Problem> {
    let route = route_of(address)?;
    let Some(name) = unknown(route, address).next() else { return Ok(()) };
    let corrected = |meant: &str| {
        let values = address.all(name).into_iter();
        Link::new(
            meant,
            values.fold(address.keeping(&|other| other != name), |address, value| address.add(meant, value)),
        )
    };
    let all: Vec<&str> = known(route).collect();
    let message = format!(
        "There is no setting “{}” here. The settings are {}.",
        ingest::clean(name),
        words::list(&all, "and")
    );
    Err(Problem::invalid(message).suggesting(likely_meant(route, name).into_iter().map(corrected)))
}

/// An address without what other sites add to a shared link, such as `fbclid`. What looks like a
/// misspelt setting stays, to be refused.
pub fn without_foreign(address: &Address) -> Address {
    let Some(route) = address.route() else { return address.clone() };
    let foreign: Vec<&str> =
        unknown(route, address).filter(|name| likely_meant(route, name).is_empty()).collect();
    address.keeping(&|name| !foreign.contains(&name))
}
