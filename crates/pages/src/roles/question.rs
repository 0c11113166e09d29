//! From the player page's settings to the appearances that count and what is made of them.

use analysis::roles::{families::GOALKEEPING, filter::Filter, players::Recipe};
use model::{
    Address, Link, PlayerMatches, Position, Problem,
    settings::{
        GroupBy, Per, Played, PlayerSettings, Positions, Preset, Scaling, Setting, SlotGroup, Slots, Venue,
    },
    words,
};

use super::recipe::{recipe, usual_families};
use crate::lookup::alike;

pub fn has_slots(data: &PlayerMatches) -> bool {
    data.appearances.iter().any(|row| row.slot.is_some())
}

/// The settings at `address`, with those that it leaves open filled in from their preset.
pub fn with_preset(
    given: &PlayerSettings,
    address: &Address,
    data: &PlayerMatches,
) -> Result<PlayerSettings, Problem> {
    if matches!(given.preset, Preset::Everyone | Preset::Outfield) && given.by == GroupBy::Team {
        let teams = for_teams(given, address);
        return with_preset(&teams.read()?, &teams, data);
    }
    let at = |position: Positions| address.clone().or(PlayerSettings::position(), position);
    let of_kind = |slots: SlotGroup, position: Positions| match has_slots(data) {
        true => address.clone().or(PlayerSettings::slot(), Slots::Group(slots)),
        false => at(position),
    };
    let (address, played, games, groups) = match given.preset {
        Preset::Everyone => return at(Positions::Outfield).or(PlayerSettings::per(), Per::Ninety).read(),
        Preset::Goalkeepers => {
            return at(Positions::Goalkeeper).or(PlayerSettings::per(), Per::Ninety).read();
        }
        Preset::Outfield => (at(Positions::Outfield), Played::Full, 11, 10),
        Preset::Strikers => (of_kind(SlotGroup::Strikers, Positions::Forward), Played::Full, 8, 3),
        Preset::Midfielders => (
            of_kind(SlotGroup::CentralMidfielders, Positions::Midfielder).or(PlayerSettings::top(), 6),
            Played::Full,
            6,
            4,
        ),
        Preset::Teams => (address.clone().or(PlayerSettings::by(), GroupBy::Team), Played::Any, 1, 2),
    };
    address
        .or(PlayerSettings::played(), played)
        .or(PlayerSettings::min_games(), games)
        .or(PlayerSettings::groups(), groups)
        .read()
}

/// Moves an address from a preset for outfield players to the one for teams. The form sends that preset's
/// filters along, and they would leave most of each team's figures out. Filters that the reader has changed stay.
fn for_teams(given: &PlayerSettings, address: &Address) -> Address {
    let teams = address.with(PlayerSettings::preset(), Preset::Teams);
    match (given.position, given.slot, given.played) {
        (Positions::Outfield, Slots::ANY, Played::Full | Played::Any) => {
            teams.without(PlayerSettings::position()).without(PlayerSettings::played())
        }
        _ => teams,
    }
}

/// The settings, checked against the data.
#[derive(Clone, Debug)]
pub struct Question {
    pub filter: Filter,
    pub recipe: Recipe,
    pub scaling: Scaling,
    pub groups: Option<usize>,
    /// How many suit these positions, given enough players.
    pub usual_groups: usize,
}

impl Question {
    /// `settings` have been filled in from their preset.
    pub fn new(settings: &PlayerSettings, address: &Address, data: &PlayerMatches) -> Result<Self, Problem> {
        Ok(Self {
            filter: filter(settings, address, data)?,
            recipe: recipe(settings, address, data)?,
            scaling: match settings.preset {
                Preset::Everyone | Preset::Goalkeepers => Scaling::Roles,
                _ => Scaling::Unit,
            },
            groups: settings.groups,
            usual_groups: match settings.position {
                Positions::Any | Positions::Outfield => 12,
                Positions::Defender | Positions::Midfielder => 5,
                Positions::Forward => 4,
                Positions::Goalkeeper => 3,
            },
        })
    }

    /// What likeness is learnt from. It takes in every team and outfield position, so that a filter changes no distance.
    pub fn for_likeness(&self) -> Self {
        let is_of_goalkeepers = self.filter.positions == [Some(Position::Goalkeeper)];
        let mut recipe = Recipe { least_minutes: None, ..self.recipe.clone() };
        // Which foot a player uses and which set pieces he takes make no role, but they matter to whoever replaces him.
        if recipe.family_weights == usual_families(false) {
            recipe.family_weights = std::array::from_fn(|family| f64::from(family != GOALKEEPING));
        }
        let filter = Filter {
            positions: positions(if is_of_goalkeepers { Positions::Goalkeeper } else { Positions::Outfield }),
            slots: Slots::ANY,
            teams: Vec::new(),
            leagues: Vec::new(),
            top: None,
            ..self.filter
        };
        Self { filter, recipe, scaling: Scaling::Roles, groups: None, usual_groups: 0 }
    }

    pub fn unit(&self) -> &'static str {
        match (self.recipe.by_team, self.recipe.per_90) {
            (true, _) if self.filter.splits_teams() => "per game by the chosen players only",
            (false, true) => "per 90 minutes",
            _ => "per game",
        }
    }

    pub fn scaling_in_words(&self) -> &'static str {
        if self.scaling == Scaling::Roles {
            "its square root is made a standard score, with more say for the main stats"
        } else {
            "scaled from 0 to 1"
        }
    }

    /// "11 full matches".
    pub fn games(&self, count: usize) -> String {
        words::count(
            count,
            match self.filter.played {
                Played::Any => "appearance",
                Played::Starts => "start",
                Played::Full => "full match",
                Played::Substitute => "substitute appearance",
            },
        )
    }
}

/// The places in `names` of what was typed for a setting.
pub fn places(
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

fn positions(asked: Positions) -> Vec<Option<Position>> {
    match asked {
        Positions::Any => Vec::new(),
        Positions::Outfield => {
            vec![Some(Position::Defender), Some(Position::Midfielder), Some(Position::Forward), None]
        }
        one => vec![one.only()],
    }
}

fn filter(settings: &PlayerSettings, address: &Address, data: &PlayerMatches) -> Result<Filter, Problem> {
    if settings.slot != Slots::ANY && !has_slots(data) {
        return Err(Problem::unanswerable("This data has no formation slots. Filter by position instead."));
    }
    Ok(Filter {
        positions: positions(settings.position),
        slots: settings.slot,
        teams: places(&settings.team, PlayerSettings::team(), &data.teams, address)?,
        leagues: places(&settings.league, PlayerSettings::league(), &data.leagues, address)?,
        top: Some(settings.top).filter(|&count| count > 0),
        home: (settings.venue != Venue::Any).then_some(settings.venue == Venue::Home),
        played: settings.played,
    })
}
