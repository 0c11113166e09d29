//! Who may be listed, and the form that says so.

use std::collections::BTreeSet;

use model::{
    Address, Atlas, Block, Choice, Field, Form, Point, Position, Problem,
    settings::{NeighbourSettings, PlayerSettings, Positions, ShortlistSettings, Value},
    words,
};

use crate::roles::question::places;

pub struct Candidates<'a> {
    atlas: &'a Atlas,
    model: &'a Point,
    given: &'a PlayerSettings,
    leagues: Vec<u32>,
    teams: Vec<u32>,
    other_clubs: bool,
    /// The ids of those who pass a table's own filters, if it has any.
    passing: Option<BTreeSet<String>>,
}

fn is_known<T>(atlas: &Atlas, fact: fn(&model::PlayerOfPoint) -> Option<T>) -> bool {
    atlas.points.iter().filter_map(|point| point.player.as_deref()).any(|player| fact(player).is_some())
}

impl<'a> Candidates<'a> {
    pub fn new(
        (atlas, model): (&'a Atlas, &'a Point),
        given: &'a PlayerSettings,
        address: &Address,
        passing: Option<BTreeSet<String>>,
    ) -> Result<Self, Problem> {
        let lacks = |what: &str| Problem::unanswerable(format!("This data has no {what} to filter by."));
        if given.shortlist.max_age.is_some() && !is_known(atlas, |player| player.age) {
            return Err(lacks("ages").about(ShortlistSettings::max_age().0));
        }
        if given.min_minutes.is_some() && !is_known(atlas, |player| player.minutes) {
            return Err(lacks("minutes").about(PlayerSettings::min_minutes().0));
        }
        if given.position.only().is_some() && !is_known(atlas, |player| player.position) {
            return Err(lacks("positions").about(PlayerSettings::position().0));
        }
        let leagues: Vec<String> = atlas.pools.iter().map(|pool| pool.league_name.clone()).collect();
        let teams: Vec<String> = atlas.clubs.iter().map(|club| club.name.clone()).collect();
        Ok(Self {
            atlas,
            model,
            given,
            leagues: places(&given.league, PlayerSettings::league(), &leagues, address)?,
            teams: places(&given.team, PlayerSettings::team(), &teams, address)?,
            other_clubs: address.read::<NeighbourSettings>()?.other_clubs,
            passing,
        })
    }

    /// Someone whose age or minutes are not known passes no filter on them.
    pub fn allows(&self, point: &Point) -> bool {
        let (Some(player), given) = (&point.player, self.given) else { return false };
        let has_played = |least: usize| player.minutes.is_some_and(|minutes| minutes as usize >= least);
        given.min_minutes.map_or(!point.provisional, has_played)
            && given
                .shortlist
                .max_age
                .is_none_or(|most| player.age.is_some_and(|age| usize::from(age) <= most))
            && given.position.only().is_none_or(|wanted| player.position == Some(wanted))
            && (self.leagues.is_empty() || self.leagues.contains(&point.pool))
            && (self.teams.is_empty() || point.club.is_some_and(|club| self.teams.contains(&club)))
            && !(self.other_clubs && point.club.is_some() && point.club == self.model.club)
            && self.passing.as_ref().is_none_or(|ids| ids.contains(&point.id))
    }

    /// What follows "the players": " in La Liga aged 23 or under".
    pub fn in_words(&self) -> String {
        let (atlas, given) = (self.atlas, self.given);
        let leagues: Vec<&str> =
            self.leagues.iter().map(|&n| &*atlas.pools[n as usize].league_name).collect();
        let teams: Vec<&str> = self.teams.iter().map(|&n| &*atlas.clubs[n as usize].name).collect();
        let parts = [
            (!teams.is_empty()).then(|| format!(" at {}", words::list(&teams, "or"))),
            (self.other_clubs && teams.is_empty()).then(|| " at other clubs".to_owned()),
            (!leagues.is_empty()).then(|| format!(" in {}", words::list(&leagues, "or"))),
            given.shortlist.max_age.map(|age| format!(" aged {age} or under")),
        ];
        parts.into_iter().flatten().collect()
    }

    pub fn form(&self, address: &Address) -> Block {
        let (atlas, given) = (self.atlas, self.given);
        let present = Position::ALL
            .into_iter()
            .filter(|&own| atlas.points.iter().any(|point| point.position() == Some(own)));
        let positions: Vec<Choice> =
            present.map(|own| Choice::new(Position::noun(Some(own)), own.name())).collect();
        let any = || [Choice::new("", "Any")].into_iter();
        let chosen = Some(given.position)
            .filter(|own| own.only().is_some())
            .map_or(String::new(), |own: Positions| own.write());
        let league = self.leagues.last().map_or("", |&n| &atlas.pools[n as usize].league_name);
        let leagues = atlas.pools.iter().map(|pool| Choice::plain(&pool.league_name));
        let fields = [
            Some(Field::of(ShortlistSettings::like(), self.model.name.clone())),
            (positions.len() > 1)
                .then(|| Field::menu(PlayerSettings::position(), chosen, any().chain(positions))),
            (atlas.pools.len() > 1)
                .then(|| Field::menu(PlayerSettings::league(), league, any().chain(leagues))),
            is_known(atlas, |player| player.minutes)
                .then(|| Field::or_usual(PlayerSettings::min_minutes(), given.min_minutes)),
            is_known(atlas, |player| player.age)
                .then(|| Field::or_usual(ShortlistSettings::max_age(), given.shortlist.max_age)),
            Some(Field::of(ShortlistSettings::count(), given.shortlist.count)),
            (!atlas.clubs.is_empty()).then(|| Field::of(NeighbourSettings::other_clubs(), self.other_clubs)),
        ];
        let mut fields: Vec<Field> = fields.into_iter().flatten().collect();
        // A name that someone else has too would not find him again.
        if atlas.others.iter().filter(|other| other.name == self.model.name).count() > 1 {
            fields[0].value.clone_from(&self.model.id);
        }
        Block::Form(Form { button: "Update the list".to_owned(), ..Form::new(address, fields) })
    }
}
