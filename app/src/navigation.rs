//! The links to the site's sections. They carry the settings that travel, so a map keeps them up to date.

use model::{
    Address, Link, Route,
    settings::{ALL_LEAGUES, LeagueSettings},
};

/// Each section's name and pages. The last is the uploads' section, whose first page is the server's own.
const SECTIONS: [(&str, &[Route]); 8] = [
    ("Map", &[Route::Map]),
    ("Findings", &[Route::Findings, Route::Walk]),
    ("Records", &[Route::Records, Route::Results]),
    ("Trajectories", &[Route::Trajectories]),
    ("Clubs", &[Route::Club, Route::Compare, Route::Form]),
    ("Playing styles", &[Route::Styles]),
    ("Player roles", &[Route::Players]),
    ("Your data", &[Route::Report, Route::Cluster]),
];

pub fn navigation(address: &Address, absent: &[Route]) -> Vec<Link> {
    let (uploads, league) = (address.same_data_at("/data"), LeagueSettings::league());
    let is_pooled = address.text(league).is_some_and(|code| code.eq_ignore_ascii_case(ALL_LEAGUES));
    let here = address.route().or((address.path == uploads.path).then_some(Route::Report));
    let link = |&(name, routes): &(&str, &[Route])| {
        let first = match routes[0] {
            Route::Report => uploads.clone(),
            // Positions belong to one division.
            Route::Trajectories if is_pooled => address.to(Route::Trajectories).without(league),
            route => address.to(route),
        };
        let link = Link::new(name, &first).current_if(here.is_some_and(|route| routes.contains(&route)));
        (first.is_offered() && !absent.contains(&routes[0])).then_some(link)
    };
    SECTIONS.iter().filter_map(link).collect()
}
