//! Adding the season that is being played: which file it takes, and where the reader ends up.

use analysis::style_map::FEWEST_MATCHES;
use ingest::Dataset;
use model::{
    Address, Block, FileWanted, Link, Route, Season,
    settings::{ClubSettings, FormSettings, LeagueSettings, RowSettings, ViewSettings, WindowSettings},
};

use crate::{Request, lookup, positions, scope::Scope};

/// A link to a season's file at the source, for a league that the source has.
pub fn download(data: &Dataset, scope: Scope, season: Season) -> Option<Link> {
    let file = match scope {
        Scope::All => "data.zip".to_owned(),
        Scope::One(league) => format!("{}.csv", ingest::built_in_leagues().get(league)?.code),
    };
    let folder = format!("{:02}{:02}", season.start % 100, (season.start + 1) % 100);
    let has_stats = scope.rows(data).iter().any(crate::scope::has_stats);
    let href = format!("https://www.football-data.co.uk/mmz4281/{folder}/{file}");
    has_stats.then(|| Link::new(format!("Download {file} for {season} from football-data.co.uk"), href))
}

/// Says when a map's figures end, and asks for the file that carries them on.
pub fn next_file(request: &Request, scope: Scope) -> Option<Block> {
    let data = Some(request.data()).filter(|data| !data.is_part)?;
    let is_in_scope = |league: usize| scope == Scope::All || scope == Scope::One(league);
    let seasons = data.days.iter().filter(|((league, _), _)| is_in_scope(*league));
    let (&(league, latest), days) = seasons.max_by_key(|(_, days)| days.end())?;
    let is_under_way = data.own.contains(&(league, latest))
        && positions::tables(data, league).last().is_some_and(|table| !table.is_finished());
    let (last, next) = (*days.end(), Season { start: latest.start + 1, ..latest });
    let (ends, action, season, effect) = match is_under_way {
        true => (
            format!("on {}", last.in_words()),
            "Update".to_owned(),
            latest,
            "It takes the place of the last one",
        ),
        false => (
            format!("in {} {}", last.month_name(), last.year),
            format!("Add {next}"),
            next,
            "Its clubs are placed on this map",
        ),
    };
    Some(Block::FileWanted(Box::new(FileWanted {
        summary: Some([format!("Figures end {ends}"), action]),
        text: format!(
            "The figures end {ends}. Get the latest match file for {season} from the source. {effect}."
        ),
        downloads: Vec::from_iter(download(data, scope, season)),
        form: None,
    })))
}

/// Where a reader who was at `address` sees the `seasons` that they have just added.
pub fn showing_new_season(data: &Dataset, address: &Address, seasons: &[(usize, Season)]) -> Option<Address> {
    let scope =
        address.text(LeagueSettings::league()).and_then(|typed| lookup::league(data, typed, address).ok());
    let is_here =
        |league: usize| scope.is_none_or(|scope| scope == Scope::All || scope == Scope::One(league));
    let &(league, season) = seasons
        .iter()
        .max_by_key(|&&(league, season)| (is_here(league), season, std::cmp::Reverse(league)))?;
    if address.route() == Some(Route::Form) {
        return Some(address.without(FormSettings::season()));
    }
    if address.route() == Some(Route::Club) {
        return Some(address.clone());
    }
    if let Some(club) = data.only_club_of(league, season) {
        return Some(form_of(data, address, club, season));
    }
    let scope = scope.filter(|&scope| scope == Scope::All).unwrap_or(Scope::One(league));
    let map =
        address.without(ViewSettings::pick()).without(WindowSettings::zoom()).without(RowSettings::page());
    let map = map.with(LeagueSettings::league(), scope.code(data));
    let is_drawn =
        data.rows_of(league).iter().any(|row| row.season == season && row.moments.matches >= FEWEST_MATCHES);
    let map = map.without(WindowSettings::from()).without(WindowSettings::to());
    Some(if is_drawn {
        map.with(WindowSettings::from(), season.start).with(WindowSettings::to(), season.start)
    } else {
        map
    })
}

pub fn form_of(data: &Dataset, address: &Address, club: usize, season: Season) -> Address {
    address
        .to(Route::Form)
        .with(ClubSettings::club(), &data.clubs[club].id)
        .with(FormSettings::season(), season)
}
