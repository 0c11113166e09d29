//! From the player page's settings to the appearances that count and what is made of them.

use analysis::roles::{
    families::{FAMILIES, rates},
    filter::Filter,
    players::Recipe,
};
use model::{
    Address, Link, PlayerMatches, Position, Problem,
    settings::{GroupBy, Per, Played, PlayerSettings, Positions, Preset, Setting, SlotGroup, Slots, Venue},
};

use crate::lookup::alike;

const MOST_WEIGHT: f64 = 100.0;

pub fn has_slots(data: &PlayerMatches) -> bool {
    data.appearances.iter().any(|row| row.slot.is_some())
}

/// The settings at `address`, with those that it leaves open filled in from their preset.
pub fn with_preset(
    given: &PlayerSettings,
    address: &Address,
    data: &PlayerMatches,
) -> Result<PlayerSettings, Problem> {
    if given.preset == Preset::Outfield && given.by == GroupBy::Team {
        let teams = for_teams(given, address);
        return with_preset(&teams.read()?, &teams, data);
    }
    let of_kind = |slots: SlotGroup, position: Positions| match has_slots(data) {
        true => address.clone().or(PlayerSettings::slot(), Slots::Group(slots)),
        false => address.clone().or(PlayerSettings::position(), position),
    };
    let (address, played, games, groups) = match given.preset {
        Preset::Outfield => {
            (address.clone().or(PlayerSettings::position(), Positions::Outfield), Played::Full, 11, 10)
        }
        Preset::Strikers => (of_kind(SlotGroup::Strikers, Positions::Forward), Played::Full, 8, 3),
        Preset::Midfielders => (
            of_kind(SlotGroup::CentralMidfielders, Positions::Midfielder).or(PlayerSettings::top(), 6),
            Played::Full,
            6,
            4,
        ),
        Preset::Teams => (address.clone().or(PlayerSettings::by(), GroupBy::Team), Played::Any, 1, 2),
    };
    let is_as_preset = ["played", "min_games", "groups"].iter().all(|name| address.get(name).is_none());
    let (played, games, groups) = match given.preset {
        Preset::Outfield if is_as_preset => {
            for_a_short_log(data, games, groups).unwrap_or((played, games, groups))
        }
        _ => (played, games, groups),
    };
    address
        .or(PlayerSettings::played(), played)
        .or(PlayerSettings::min_games(), games)
        .or(PlayerSettings::groups(), groups)
        .read()
}

/// The appearances, games and groups for data in which too few players have `games` full matches for `groups`.
fn for_a_short_log(data: &PlayerMatches, games: usize, groups: usize) -> Option<(Played, usize, usize)> {
    let (mut full, mut starts) = (vec![0; data.players.len()], vec![0; data.players.len()]);
    for row in
        data.appearances.iter().filter(|row| !row.came_on && row.position != Some(Position::Goalkeeper))
    {
        starts[row.player as usize] += 1;
        full[row.player as usize] += usize::from(!row.went_off);
    }
    let with_at_least =
        |counts: &[usize], least: usize| counts.iter().filter(|&&count| count >= least).count();
    let fewest = (starts.iter().max()? / 3).clamp(1, games);
    let suited = (with_at_least(&starts, fewest) / 5).clamp(2, groups);
    (with_at_least(&full, games) < groups).then_some((Played::Starts, fewest, suited))
}

/// Moves an address from the default preset to the one for teams. The form sends the default's
/// filters along, and they would leave most of each team's figures out. Filters that the reader has changed stay.
fn for_teams(given: &PlayerSettings, address: &Address) -> Address {
    let teams = address.with(PlayerSettings::preset(), Preset::Teams);
    match (given.position, given.slot, given.played) {
        (Positions::Outfield, Slots::ANY, Played::Full) => {
            teams.without(PlayerSettings::position()).without(PlayerSettings::played())
        }
        _ => teams,
    }
}

/// The places in `names` of what was typed for a setting.
fn places(
    typed: &[String],
    setting: Setting<String>,
    names: &[String],
    address: &Address,
) -> Result<Vec<u32>, Problem> {
    let place = |typed: &String| {
        names
            .iter()
            .position(|name| ingest::key(name) == ingest::key(typed))
            .map(|place| place as u32)
            .ok_or_else(|| {
                let similar = alike(typed, names.iter().map(|name| (name, name.as_str())));
                Problem::missing(format!("There is no {} “{typed}” in the player data.", setting.0.name))
                    .about(setting.0)
                    .suggesting(similar.into_iter().map(|name| Link::new(name, address.with(setting, name))))
            })
    };
    typed.iter().map(place).collect()
}

pub fn filter(settings: &PlayerSettings, address: &Address, data: &PlayerMatches) -> Result<Filter, Problem> {
    use Position::{Defender, Forward, Goalkeeper, Midfielder};
    if settings.slot != Slots::ANY && !has_slots(data) {
        return Err(Problem::unanswerable("This data has no formation slots. Filter by position instead."));
    }
    Ok(Filter {
        positions: match settings.position {
            Positions::Any => Vec::new(),
            Positions::Outfield => vec![Some(Defender), Some(Midfielder), Some(Forward), None],
            Positions::Goalkeeper => vec![Some(Goalkeeper)],
            Positions::Defender => vec![Some(Defender)],
            Positions::Midfielder => vec![Some(Midfielder)],
            Positions::Forward => vec![Some(Forward)],
        },
        slots: settings.slot,
        teams: places(&settings.team, PlayerSettings::team(), &data.teams, address)?,
        leagues: places(&settings.league, PlayerSettings::league(), &data.leagues, address)?,
        top: Some(settings.top).filter(|&count| count > 0),
        home: (settings.venue != Venue::Any).then_some(settings.venue == Venue::Home),
        played: settings.played,
    })
}

pub fn recipe(settings: &PlayerSettings, address: &Address, data: &PlayerMatches) -> Result<Recipe, Problem> {
    if settings.form.ticked && settings.family.is_empty() {
        return Err(Problem::invalid("Tick at least one family of stats to group by.")
            .about(PlayerSettings::family().0));
    }
    let ids = FAMILIES.map(|family| family.id.to_owned());
    let on = places(&settings.family, PlayerSettings::family(), &ids, address)?;
    let mut family_weights: [f64; FAMILIES.len()] = std::array::from_fn(|n| {
        f64::from(if on.is_empty() { FAMILIES[n].on_by_default } else { on.contains(&(n as u32)) })
    });
    let stats: Vec<String> = data
        .stats
        .iter()
        .map(|stat| stat.to_lowercase())
        .chain(rates(&data.stats).into_iter().map(|rate| rate.0))
        .collect();
    let mut stat_weights = Vec::new();
    for entry in settings
        .weights
        .iter()
        .flat_map(|list| list.split([',', ';']))
        .filter(|entry| !entry.trim().is_empty())
    {
        let parsed = entry
            .rsplit_once(['=', ':'])
            .and_then(|(name, weight)| Some((name.trim(), weight.trim().parse::<f64>().ok()?)));
        let malformed = || {
            Problem::invalid(format!(
                "“{entry}” is not a weight. Write a stat or a family and a number from 0 to {MOST_WEIGHT}, like passing=0.5."
            ))
            .about(PlayerSettings::weights().0)
        };
        let (name, weight) =
            parsed.filter(|(_, weight)| (0.0..=MOST_WEIGHT).contains(weight)).ok_or_else(malformed)?;
        let weight = if weight < 1e-6 { 0.0 } else { weight };
        match FAMILIES.iter().position(|family| {
            [family.id, family.name].iter().any(|own| ingest::key(own) == ingest::key(name))
        }) {
            Some(family) => family_weights[family] = weight,
            None => {
                // "Passes" and "Passes %" differ only in their signs, so the exact name goes first.
                let alike_but_for_signs = || stats.iter().find(|stat| ingest::key(stat) == ingest::key(name));
                let stat = stats
                    .iter()
                    .find(|stat| **stat == name.to_lowercase())
                    .or_else(alike_but_for_signs)
                    .ok_or_else(|| {
                        let link = |stat: &String| {
                            Link::new(
                                stat,
                                address.with(PlayerSettings::weights(), format!("{stat}={weight}")),
                            )
                        };
                        Problem::missing(format!("There is no stat or family “{name}” to weight."))
                            .about(PlayerSettings::weights().0)
                            .suggesting(
                                alike(name, ids.iter().chain(&stats).map(|stat| (stat, stat)))
                                    .into_iter()
                                    .map(link),
                            )
                    })?;
                stat_weights.push((stat.clone(), weight));
            }
        }
    }
    Ok(Recipe {
        by_team: settings.by == GroupBy::Team,
        fewest_games: settings.min_games,
        per_90: settings.per == Per::Ninety,
        rates: settings.rates,
        balance: settings.balance,
        family_weights,
        stat_weights,
    })
}
