//! The player study on a table of players: one that is asked for, or any where there is no file of their matches.

use std::collections::BTreeSet;

use ingest::{Dataset, formats::TABLE};
use model::{
    Address, Page, Position, Problem, Trait,
    settings::{PlayerSettings, Positions, Preset, Settings, TableSettings, Value},
};

pub use super::filters::as_a_clause as filters_in_words;
use super::{
    Asked,
    filters::{self, is_about_position},
    grouped_page,
    roster::Roster,
};
use crate::{Request, lookup};

/// A role needs about this many players to show itself.
const PLAYERS_IN_A_ROLE: usize = 15;
/// With enough players, there is a role for each main stat, within these limits.
const ROLES: std::ops::RangeInclusive<usize> = 6..=12;

fn offered(data: &Dataset) -> Vec<usize> {
    (0..data.tables.len()).filter(|&n| data.tables[n].subject() == Some(Trait::Player)).collect()
}

/// The first table of players in the last file that has one.
fn last_added(data: &Dataset) -> Option<usize> {
    let reports: Vec<_> = data.report.iter().filter(|file| file.is_usable(Some(&TABLE))).collect();
    offered(data).into_iter().rev().max_by_key(|&n| reports.get(n).map(|file| file.source))
}

/// The place of the table that the player study shows at `address`, if it shows one.
pub fn shown(data: &Dataset, address: &Address) -> Result<Option<usize>, Problem> {
    if address.text(TableSettings::table()).is_none() || data.tables.is_empty() {
        return Ok(last_added(data).filter(|_| data.players.is_none()));
    }
    let place = lookup::table(data, &address.read()?)?;
    match offered(data).contains(&place) {
        true => Ok(Some(place)),
        false => Err(Problem::invalid("That table is not of players.").about(TableSettings::table().0)),
    }
}

/// Refuses the settings of the other kind of file.
pub fn check_settings(address: &Address, is_table: bool) -> Result<(), Problem> {
    let of_a_table = TableSettings::definitions();
    let is_shared = |name: &str| {
        ["groups", "position", "team", "league", "preset", "ticked", "min_minutes"].contains(&name)
    };
    let all = PlayerSettings::definitions().into_iter().filter(|setting| !is_shared(setting.name));
    let mut others = all.filter(|setting| of_a_table.iter().any(|own| own.name == setting.name) != is_table);
    let Some(given) = others.find(|setting| address.get(setting.name).is_some()) else { return Ok(()) };
    let (has, lacks) = match is_table {
        true => ("a table of players", "a row for each player in each match"),
        false => ("a row for each player in each match", "a table of players"),
    };
    Err(Problem::invalid(format!("“{}” needs {lacks}, and this data is {has}.", given.name)))
}

/// The same address for each table of players, unless it names one. A workbook often has a sheet for each league.
pub fn other_tables(request: &Request) -> Vec<Address> {
    let tables = offered(request.data())
        .into_iter()
        .filter(|_| request.address.text(TableSettings::table()).is_none());
    tables.map(|n| request.address.with(TableSettings::table(), n + 1)).collect()
}

/// The ids of the players who meet some conditions on a table's rows. `None` if there are no conditions.
pub fn ids_passing(request: &Request, conditions: &[String]) -> Result<Option<BTreeSet<String>>, Problem> {
    if conditions.is_empty() {
        return Ok(None);
    }
    let no_table = || Problem::invalid("“filter” needs a table of players.").about(TableSettings::filter().0);
    let chosen = shown(request.data(), request.address)?.ok_or_else(no_table)?;
    let (roster, rows) =
        (Roster::remembered(request, chosen)?, filters::rows(&request.data().tables[chosen], conditions)?);
    Ok(Some(rows.into_iter().map(|row| roster.id(row).to_owned()).collect()))
}

pub fn page(request: &Request, given: &PlayerSettings, chosen: usize) -> Result<Page, Problem> {
    let (address, table) = (request.address, &request.data().tables[chosen]);
    let has_goalkeepers = table.positions.contains(&Some(Position::Goalkeeper));
    let has_others =
        table.positions.iter().any(|position| position.is_some_and(|own| own != Position::Goalkeeper));
    let position = match given.preset {
        _ if address.text(PlayerSettings::position()).is_some() => given.position,
        Preset::Goalkeepers => Positions::Goalkeeper,
        Preset::Strikers => Positions::Forward,
        Preset::Midfielders => Positions::Midfielder,
        Preset::Teams => return Err(Problem::invalid("A table of players cannot be summed into teams.")),
        Preset::Everyone | Preset::Outfield
            if has_goalkeepers
                && has_others
                && given.of_table.filter.iter().all(|own| !is_about_position(table, own)) =>
        {
            Positions::Outfield
        }
        Preset::Everyone | Preset::Outfield => Positions::Any,
    };
    let mut settings = given.of_table.clone();
    if given.min_minutes.is_some() && !(table.has(Trait::Minutes) || table.has(Trait::Nineties)) {
        return Err(
            Problem::invalid("The table has no column of minutes.").about(PlayerSettings::min_minutes().0)
        );
    }
    settings.min_played = settings.min_played.or(given.min_minutes);
    let position = (position != Positions::Any
        || address.text(PlayerSettings::position()).is_some() && !table.positions.is_empty())
    .then(|| format!("position={}", model::words::capitalised(&position.write())));
    let any_of =
        |name: &str, values: &[String]| (!values.is_empty()).then(|| format!("{name}={}", values.join("|")));
    settings.filter.extend(
        [position, any_of("team", &given.team), any_of("league", &given.league)].into_iter().flatten(),
    );

    // The form shows these among its filters, and must not send them twice.
    let address = address.keeping(&|name| !["preset", "position", "team", "league"].contains(&name));
    let address =
        &settings.filter.iter().fold(address.without(TableSettings::filter()), |address, filter| {
            address.add(TableSettings::filter().0.name, filter)
        });
    let asked = Asked {
        offered: offered(request.data()),
        chosen,
        settings: &settings,
        is_ticked: given.form.ticked,
        groups: given.groups,
        usual_groups: |players, main_stats| {
            (players / PLAYERS_IN_A_ROLE).clamp(2, main_stats.clamp(*ROLES.start(), *ROLES.end()))
        },
    };
    grouped_page(&Request { address, ..*request }, &asked)
}
