//! The studies that some of the user's files open.

use analysis::style_map::FEWEST_MATCHES;
use ingest::{
    Dataset, FileReport,
    formats::{MANAGERS, PLAYERS, TABLE, TEAM_MATCHES},
};
use model::{
    Address, Link, Route, Season, Trait,
    settings::{ClubSettings, LeagueSettings, TableSettings, WindowSettings},
};

use crate::{Request, this_season::form_of};

/// A study fails for want of data, so one with more rows than this is not tried first.
const PLENTY_OF_ROWS: usize = 2_000;

/// What a link says, and where it leads.
type Offer = (String, Address);

fn of_matches(data: &Dataset, address: &Address, seasons: &[(usize, Season)]) -> Vec<Offer> {
    let one_clubs =
        seasons.iter().filter_map(|&(league, season)| Some((season, data.only_club_of(league, season)?)));
    let form = |(season, club): (Season, usize)| {
        (format!("Open the form of {}", data.clubs[club].name), form_of(data, address, club, season))
    };
    let mut offers = Vec::from_iter(one_clubs.max().map(form));
    let is_theirs =
        |season: (usize, Season)| data.own.contains(&season) && seasons.binary_search(&season).is_ok();
    let own = || data.team_seasons.iter().filter(|row| is_theirs((row.league, row.season)));
    let of_league =
        |route, league: usize| address.to(route).with(LeagueSettings::league(), &data.leagues[league].code);
    if let Some(row) = own().find(|row| row.moments.matches > 0) {
        let map = of_league(Route::Map, row.league);
        // One new season stands out against the history, if it has enough matches to be drawn.
        let is_alone = seasons.iter().filter(|own| own.0 == row.league).count() == 1
            && row.moments.matches >= FEWEST_MATCHES;
        let singled_out =
            map.with(WindowSettings::from(), row.season.start).with(WindowSettings::to(), row.season.start);
        offers.push(("Open the style map".to_owned(), if is_alone { singled_out } else { map }));
    }
    offers.extend(
        own()
            .next()
            .map(|row| ("Open the trajectories".to_owned(), of_league(Route::Trajectories, row.league))),
    );
    offers
}

fn of_a_table(data: &Dataset, address: &Address, file: &FileReport) -> Vec<Offer> {
    let mut tables = data.report.iter().filter(|other| other.is_usable(Some(&TABLE)));
    let place = tables.position(|other| std::ptr::eq(other, file)).unwrap_or(0);
    let is_the_only_data = data.tables.len() == 1 && data.players.is_none();
    let at = |route| {
        if is_the_only_data {
            address.to(route)
        } else {
            address.to(route).with(TableSettings::table(), place + 1)
        }
    };
    let as_players = (file.subject == Some(Trait::Player))
        .then(|| ("Open the player roles".to_owned(), at(Route::Players)));
    as_players.into_iter().chain([("Group the table".to_owned(), at(Route::Cluster))]).collect()
}

fn offers(data: &Dataset, address: &Address, files: &[&FileReport]) -> Vec<Offer> {
    let mut seasons: Vec<(usize, Season)> = files.iter().flat_map(|file| file.seasons.clone()).collect();
    seasons.sort_unstable();
    seasons.dedup();
    let first_in = |format| files.iter().find(|file| file.is_usable(Some(format)));
    let mut offers = of_matches(data, address, &seasons);
    let own_spells = data.spells.iter().filter(|spell| spell.is_own && first_in(&MANAGERS).is_some());
    offers.extend(own_spells.max_by_key(|spell| spell.days.start()).map(|spell| {
        let club = &data.clubs[spell.club];
        (
            format!("Open the managers of {}", club.name),
            address.to(Route::Club).with(ClubSettings::club(), &club.id),
        )
    }));
    offers.extend(
        first_in(&TEAM_MATCHES).map(|_| ("Open the playing styles".to_owned(), address.to(Route::Styles))),
    );
    offers
        .extend(first_in(&PLAYERS).map(|_| ("Open the player roles".to_owned(), address.to(Route::Players))));
    offers.extend(first_in(&TABLE).into_iter().flat_map(|file| of_a_table(data, address, file)));
    offers
}

/// Links to the studies that `files` open, the likeliest first, and why the first that does not open fails.
pub fn studies(request: &Request, files: &[&FileReport]) -> (Vec<Link>, Option<String>) {
    let is_plenty = files.iter().map(|file| file.used + file.in_another_file).sum::<usize>() > PLENTY_OF_ROWS;
    let (mut links, mut why_not) = (Vec::new(), None);
    for (text, address) in offers(request.data(), request.address, files) {
        // The playing styles fall back on profiles, and take long to try.
        let is_sure = is_plenty || address.route() == Some(Route::Styles);
        let trial = || crate::page(&Request { address: &address, tables_only: true, ..*request }).err();
        match if is_sure { None } else { trial() } {
            None => links.push(Link::new(text, address)),
            Some(problem) => why_not = why_not.or(Some(problem.message)),
        }
    }
    (links, why_not)
}
