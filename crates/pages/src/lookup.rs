//! From what someone typed to what they meant, with suggestions when it is not there.

use ingest::{Dataset, key, search_keys};
use model::{
    Address, Atlas, Entry, Link, MapAxis, Problem, Route, Season, View, search,
    settings::{
        ALL_LEAGUES, AxisSettings, LeagueSettings, LitSettings, NOBODY, SearchSettings, Setting,
        TableSettings, Value, ViewSettings,
    },
};

use crate::scope::Scope;

pub fn no_such_page(address: &Address) -> Problem {
    Problem::missing(format!("There is no page at “{}”.", ingest::clean(&address.path)))
}

pub fn route_of(address: &Address) -> Result<Route, Problem> {
    address.route().ok_or_else(|| no_such_page(address))
}

/// What addresses call a club's season: `hearts-2025-26`.
pub fn season_id(club_id: &str, season: Season) -> String {
    format!("{club_id}-{}", season.slug())
}

/// The few `options` whose spellings are most like `typed`.
pub fn alike<T>(typed: &str, options: impl Iterator<Item = (T, impl AsRef<str>)>) -> Vec<T> {
    let (options, spellings): (Vec<T>, Vec<_>) = options.unzip();
    let mut options: Vec<Option<T>> = options.into_iter().map(Some).collect();
    let places = search::alike(typed, &spellings.iter().map(AsRef::as_ref).collect::<Vec<_>>(), 0.75);
    places.into_iter().filter_map(|n| options[n].take()).collect()
}

pub fn league(data: &Dataset, typed: &str, address: &Address) -> Result<Scope, Problem> {
    if typed.eq_ignore_ascii_case(ALL_LEAGUES) {
        return Ok(Scope::All);
    }
    let named = |&n: &usize| {
        [&data.leagues[n].code, &data.leagues[n].name].iter().any(|name| key(name) == key(typed))
    };
    let present = || (0..data.leagues.len()).filter(|&n| !data.rows_of(n).is_empty());
    present().find(named).map(Scope::One).ok_or_else(|| {
        let spellings: Vec<String> = data
            .leagues
            .iter()
            .map(|league| format!("{}|{}|{}", league.code, league.name, league.country))
            .collect();
        let similar = alike(typed, present().map(|n| (&data.leagues[n], spellings[n].as_str())));
        let codes: Vec<&str> =
            present().map(|n| data.leagues[n].code.as_str()).chain([ALL_LEAGUES]).collect();
        Problem::missing(format!(
            "There is no league “{typed}” in the data. The leagues are {}.",
            model::words::list(&codes, "and")
        ))
        .about(LeagueSettings::league().0)
        .suggesting(similar.iter().map(|league| {
            Link::new(
                format!("{} ({})", league.name, league.code),
                address.with(LeagueSettings::league(), &league.code),
            )
        }))
    })
}

pub fn club_entry(data: &Dataset, club: usize) -> Entry {
    let club = &data.clubs[club];
    let keys = search_keys(&club.name, club.also_called.iter().map(String::as_str));
    Entry {
        id: club.id.clone(),
        name: club.name.clone(),
        detail: club.country.clone(),
        keys,
        colours: club.colours.clone(),
        ..Entry::default()
    }
}

/// The one entry that `typed` means. A whole name beats a nickname that several clubs share.
fn one_of<'a>(
    entries: &[&'a Entry],
    typed: &str,
    link: impl Fn(&Entry) -> Address,
) -> Result<&'a Entry, Problem> {
    let found = search::find(entries, typed);
    let best: Vec<&Entry> =
        found.iter().take_while(|(rank, _)| *rank == found[0].0).map(|&(_, entry)| entry).collect();
    let exact = best
        .iter()
        .find(|entry| entry.id == typed)
        .or_else(|| best.iter().find(|entry| key(&entry.name) == key(typed)));
    let suggest = |entries: Vec<&Entry>| {
        let text = |entry: &Entry| match entries.iter().filter(|other| other.name == entry.name).count() {
            1 => entry.name.clone(),
            _ => format!("{} ({})", entry.name, entry.detail),
        };
        entries.iter().take(6).map(|entry| Link::new(text(entry), link(entry))).collect::<Vec<_>>()
    };
    match (exact, &best[..]) {
        (Some(&only), _) | (None, &[only]) => Ok(only),
        (None, []) => Err(Problem::missing(format!("Nothing here is called “{typed}”."))
            .suggesting(suggest(search::misspelt(entries, typed)))),
        (None, _) => {
            Err(Problem::missing(format!("“{typed}” could be more than one.")).suggesting(suggest(best)))
        }
    }
}

/// The player that `typed` means. Part of a word is only a suggestion: "Bale" is not Balenziaga.
pub fn player<'a>(
    atlas: &'a Atlas,
    typed: &str,
    link: impl Fn(&Entry) -> Address,
) -> Result<&'a Entry, Problem> {
    let players: Vec<&Entry> = atlas.others.iter().filter(|entry| entry.league.is_empty()).collect();
    if let Some(entry) = players.iter().find(|entry| entry.id == typed) {
        return Ok(entry);
    }
    let found = one_of(&players, typed, &link)?;
    let namesakes: Vec<&&Entry> =
        players.iter().filter(|entry| key(&entry.name) == key(&found.name)).collect();
    let (name, words) = (search::plain(&found.name), search::plain(typed));
    let has_a_whole_word = found
        .keys
        .split(['|', ' '])
        .chain(name.split(' '))
        .any(|own| words.split(' ').any(|word| word == own));
    let suggestion = |entry: &&Entry| Link::new(format!("{} ({})", entry.name, entry.detail), link(entry));
    match (has_a_whole_word, namesakes.len() > 1 && key(typed) == key(&found.name)) {
        (true, false) => Ok(found),
        (true, true) => Err(Problem::missing(format!("“{typed}” could be more than one."))
            .suggesting(namesakes.into_iter().map(suggestion))),
        (false, _) => {
            Err(Problem::missing(format!("Nobody here is called “{typed}”."))
                .suggesting([suggestion(&found)]))
        }
    }
}

/// A setting as it was read, with the address that suggestions for it start from.
pub struct Asked<'a, T> {
    pub value: Option<&'a T>,
    pub setting: Setting<T>,
    pub address: &'a Address,
}

impl<'a, T> Asked<'a, T> {
    pub fn new(value: &'a Option<T>, setting: Setting<T>, address: &'a Address) -> Self {
        Self { value: value.as_ref(), setting, address }
    }
}

/// The club that is asked for, among those in `scope`.
pub fn club(data: &Dataset, scope: Scope, asked: Asked<String>) -> Result<Option<usize>, Problem> {
    let Some(typed) = asked.value else { return Ok(None) };
    let mut clubs: Vec<usize> = scope.rows(data).iter().map(|row| row.club).collect();
    let with_id = |clubs: &[usize], id: &str| clubs.iter().copied().find(|&club| data.clubs[club].id == id);
    if let Some(club) = with_id(&clubs, typed) {
        return Ok(Some(club));
    }
    clubs.sort_unstable();
    clubs.dedup();
    let entries: Vec<Entry> = clubs.iter().map(|&club| club_entry(data, club)).collect();
    let entries: Vec<&Entry> = entries.iter().collect();
    let link =
        |entry: &Entry| asked.address.without_one(asked.setting, typed).add(asked.setting.0.name, &entry.id);
    let found = one_of(&entries, search::name_and_season(&entries, typed).0, link);
    Ok(with_id(&clubs, &found.map_err(|problem| problem.about(asked.setting.0))?.id))
}

/// The clubs that a setting names, each once.
pub fn clubs(
    data: &Dataset,
    scope: Scope,
    setting: Setting<String>,
    address: &Address,
) -> Result<Vec<usize>, Problem> {
    let mut clubs = Vec::new();
    for typed in address.all(setting.0.name) {
        let found = club(data, scope, Asked::new(&Some(typed.to_owned()), setting, address))?;
        clubs.extend(found.filter(|club| !clubs.contains(club)));
    }
    Ok(clubs)
}

/// The one of a club's `seasons` that is asked for, or else the latest.
pub fn season(seasons: &[Season], club: &str, asked: Asked<Season>) -> Result<Season, Problem> {
    let none =
        || Problem::unanswerable(format!("{club} have no season with enough match stats to be on the map."));
    let latest = *seasons.iter().max().ok_or_else(none)?;
    let Some(wanted) = asked.value else { return Ok(latest) };
    seasons.iter().copied().find(|&season| wanted.names(season)).ok_or_else(|| {
        let mut nearest = seasons.to_vec();
        nearest.sort_by_key(|season| season.start.abs_diff(wanted.start));
        let links = nearest
            .iter()
            .take(2)
            .map(|season| Link::new(season.to_string(), asked.address.with(asked.setting, *season)));
        Problem::missing(format!("{club} have no {wanted} season on the map."))
            .about(asked.setting.0)
            .suggesting(links)
    })
}

/// The place among the data's tables of the one that is asked for.
pub fn table(data: &Dataset, asked: &TableSettings) -> Result<usize, Problem> {
    let range = format!("a number from 1 to {}", data.tables.len());
    let absent = || TableSettings::table().0.refusal(&range, &asked.table.to_string());
    (asked.table <= data.tables.len()).then(|| asked.table - 1).ok_or_else(absent)
}

/// Where a search typed with scripts off leads. This map's own clubs are tried first.
pub fn resolve_search(atlas: &Atlas, address: &Address, typed: &str) -> Result<Address, Problem> {
    let all: Vec<&Entry> = atlas.entries().collect();
    let (local, (name, season)) = (&all[..atlas.clubs.len()], search::name_and_season(&all, typed));
    let link = |entry: &Entry| atlas.choose(entry, season, address);
    let starts_a_local_name = search::find(local, name).first().is_some_and(|&(rank, _)| rank <= 1);
    let is_a_players = |(_, entry): &(u8, &Entry)| entry.league.is_empty() && !local.contains(entry);
    let best = search::find(&all, name).first().copied().filter(|_| atlas.players.is_some());
    let found = match best.filter(is_a_players) {
        Some((rank, _)) if rank == 0 || !starts_a_local_name => player(atlas, name, link),
        // "Messi" is not Messina, on a map of players who do not include him.
        None if best.is_some_and(|(rank, entry)| rank > 0 && !local.contains(&entry)) => {
            player(atlas, name, link)
        }
        _ => one_of(if starts_a_local_name { local } else { &all }, name, link),
    };
    let found = found.and_then(|entry| match season.filter(|&season| !atlas.may_have(entry, season)) {
        Some(season) => Err(Problem::missing(format!("{} have no {season} season on any map.", entry.name))
            .suggesting([Link::new(&entry.name, link(entry))])),
        None => Ok(link(entry)),
    });
    found.map_err(|problem| problem.about(SearchSettings::q().0))
}

/// Reads the axes, with suggestions for a key that is not a measure's.
pub fn axes(address: &Address) -> Result<AxisSettings, Problem> {
    address.read().map_err(|problem: Problem| {
        let similar = |setting: Setting<MapAxis>| {
            let typed = address.text(setting).filter(|typed| MapAxis::parse(typed, setting.0).is_err())?;
            let keys = MapAxis::all().into_iter().map(|axis| (axis, axis.key().replace('_', " ")));
            let link = move |axis: MapAxis| Link::new(axis.key(), address.with(setting, axis));
            Some(alike(&typed.replace('_', " "), keys).into_iter().map(link))
        };
        problem.suggesting(
            [AxisSettings::x(), AxisSettings::y()].into_iter().find_map(similar).into_iter().flatten(),
        )
    })
}

/// Reads a view, with suggestions for a club or a dot that is not on the map.
pub fn view(atlas: &Atlas, address: &Address) -> Result<View, Problem> {
    View::read(atlas, address).map_err(|problem| {
        let typed: ViewSettings = address.read().unwrap_or_default();
        let club = typed.lit.club.iter().find(|&id| atlas.entries().all(|club| club.id != *id));
        let clubs =
            club.map_or(Vec::new(), |typed| search::misspelt(&atlas.entries().collect::<Vec<_>>(), typed));
        let pick = typed.pick.filter(|id| atlas.points.iter().all(|point| point.id != *id));
        let dots = pick
            .as_ref()
            .map_or(Vec::new(), |typed| alike(typed, atlas.points.iter().map(|point| (point, &point.id))));
        let without_club = address.without_one(LitSettings::club(), club.map_or("", |id| id));
        let clubs =
            clubs.into_iter().map(|entry| Link::new(&entry.name, atlas.choose(entry, None, &without_club)));
        let dots = dots
            .into_iter()
            .map(|dot| Link::new(atlas.name(dot), address.with(ViewSettings::pick(), &dot.id)));
        let at_fault = club.map(|_| LitSettings::club()).or(pick.map(|_| ViewSettings::pick()));
        let over = typed.over.filter(|id| id != NOBODY && atlas.points.iter().all(|point| point.id != *id));
        let at_fault = at_fault.or(over.map(|_| ViewSettings::over()));
        Problem { setting: problem.setting.or(at_fault.map(|setting| setting.0.name)), ..problem }
            .suggesting(clubs.chain(dots))
    })
}
