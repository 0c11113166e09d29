use serde::{Deserialize, Serialize};

use crate::{
    Address, Axis, Claim, MapAxis, Point, Route, Season, Style, Subject, order_by,
    settings::{LeagueSettings, LitSettings, MOST_LIT, RowSettings, SearchSettings, ViewSettings},
    words,
};

/// A fitted map with all that the browser needs to explore it. Every study's scatter is one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Atlas {
    /// What it is a map of, without its seasons: "Premier League".
    pub scope: String,
    pub title: String,
    pub source: String,
    /// What a dot is: "season", "player".
    pub noun: String,
    /// What a dot is measured against: "the average side in their league that season".
    pub yardstick: String,
    /// The unit of the features: "a game".
    pub unit: String,
    /// What a dot is ranked among: "in their league that season".
    pub peers: String,
    /// What a hollow dot is called: "provisional".
    pub hollow_name: String,
    /// And why it is one: "from too short a season to shape the groups".
    pub hollow_reason: String,
    /// The id of the download that holds every row.
    pub table: String,
    /// The axes that it opens with, on which its points' places lie.
    pub x: Axis,
    pub y: Axis,
    /// The same as measures, on a style map. Its features are then the counted measures, in their order.
    pub measures: Option<[MapAxis; 2]>,
    pub features: Vec<Feature>,
    pub groups: Vec<Group>,
    /// What each group's name says of its members.
    pub claims: Vec<Vec<Claim>>,
    /// Each group's name in football words, where the name alone does not say what it means.
    pub meanings: Vec<String>,
    /// What the colours and shapes mean: usually the groups.
    pub legend: Vec<Group>,
    /// The names that stand on the chart, each for an equal run of the groups.
    pub labelled: Vec<Group>,
    pub pools: Vec<Pool>,
    pub clubs: Vec<Entry>,
    /// What else the search finds: named dots, and clubs on other maps.
    pub others: Vec<Entry>,
    pub points: Vec<Point>,
    /// How many of a dot's five nearest are, on average, among its five closest on those axes.
    pub closest_overlap: f32,
    /// On a style map, where a dot's place across the usual axes is its dominance.
    pub strength: Option<Strength>,
    /// Whose expected goals its dots have. Empty if none has any.
    pub xg_source: String,
    /// The reader may open a season's form.
    pub has_form: bool,
    pub players: Option<OfPlayers>,
}

/// What only a map of players has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OfPlayers {
    /// How many stats likeness counts. They need not be the features.
    pub compared: usize,
    /// What is known of the luck in a list of the nearest.
    pub luck: String,
    /// For each group: its sentence with figures, its mix of positions, and the places of its typical players.
    pub sentences: Vec<String>,
    pub mixes: Vec<String>,
    pub typical: Vec<Vec<u32>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// As it reads within a sentence.
    pub name: String,
    /// "More" of it, rather than "higher".
    pub counted: bool,
    /// What one standard deviation of it adds to a distance. Zero for one that is only shown.
    pub weight: f32,
    /// What follows its figures: "%".
    pub suffix: String,
    /// The least of it ranks first, as with shots faced.
    pub ranks_lowest_first: bool,
    /// Features of one family stand together in a profile, the lowest number first.
    pub family: u8,
    /// It is one of the stats that a coach asks about first.
    pub is_main: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub style: Style,
}

impl Group {
    pub fn new(name: impl Into<String>, style: Style) -> Self {
        Self { name: name.into(), style }
    }
}

/// The dots that share a league and season, and the scale of their scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub league: String,
    pub league_name: String,
    pub season: Option<Season>,
    pub means: Vec<f32>,
    pub deviations: Vec<f32>,
}

/// Something that the search box finds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub detail: String,
    /// Plain spellings besides its name, separated by `|`.
    pub keys: String,
    /// The league whose map it is on, where that is not this one.
    pub league: String,
    /// The preset of the player study whose map has it, where this one does not.
    pub preset: String,
    /// It is a manager, and its id is an era's.
    pub is_era: bool,
    /// The id of its club page, if it has one.
    pub page: String,
    /// Why some of its seasons are not on the map.
    pub note: String,
    /// As in [`crate::Club::colours`].
    pub colours: Vec<u32>,
    /// The starting years of a club's seasons that are on any style map.
    pub years: Vec<u16>,
}

/// What it takes to compare dots with dominance taken out of their scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    /// How much each feature's score rises with dominance.
    pub slopes: Vec<f32>,
    /// The share of a dot's noise that is left.
    pub noise_left: f32,
}

impl Atlas {
    pub fn pool(&self, point: &Point) -> &Pool {
        &self.pools[point.pool as usize]
    }

    pub fn group(&self, point: &Point) -> &Group {
        &self.groups[usize::from(point.group)]
    }

    pub fn club(&self, point: &Point) -> Option<&Entry> {
        point.club.map(|club| &self.clubs[club as usize])
    }

    pub fn season(&self, point: &Point) -> Option<Season> {
        self.pool(point).season
    }

    /// A dot's name without its season.
    pub fn short_name<'a>(&'a self, point: &'a Point) -> &'a str {
        self.club(point).filter(|_| point.name.is_empty()).map_or(&point.name, |club| &club.name)
    }

    pub fn name(&self, point: &Point) -> String {
        match self.season(point) {
            Some(season) => format!("{} {season}", self.short_name(point)),
            None => self.short_name(point).to_owned(),
        }
    }

    /// A feature in its own unit.
    pub fn value(&self, point: &Point, feature: usize) -> f32 {
        let pool = self.pool(point);
        let from_score = || pool.means[feature] + point.scores[feature] * pool.deviations[feature];
        point.era.as_ref().map_or_else(from_score, |era| era.figures[feature])
    }

    /// A value of a feature, with enough decimals to tell most of a dot's peers apart.
    pub fn figure(&self, point: &Point, feature: usize, value: f32) -> String {
        let pool = self.pool(point);
        // Counts go by their size alone, so that those of one kind are written alike.
        let spread = if self.features[feature].counted {
            pool.means[feature].abs() / 4.5
        } else {
            pool.deviations[feature]
        };
        let decimals = [12.0, 0.6, 0.06, 0.006].into_iter().take_while(|&least| spread < least).count();
        // A player's goals are read to two places, however rare they are.
        let decimals = if self.features[feature].is_main { decimals.min(2) } else { decimals };
        words::fixed(value.into(), decimals) + &self.features[feature].suffix
    }

    /// One season for each starting year on the map, oldest first.
    pub fn seasons(&self) -> Vec<Season> {
        let oldest_first =
            order_by(self.pools.len(), &|a, b| self.pools[a].season.cmp(&self.pools[b].season));
        let mut seasons: Vec<Season> =
            oldest_first.into_iter().filter_map(|n| self.pools[n].season).collect();
        seasons.dedup_by_key(|season| season.start);
        seasons
    }

    /// The dots that are eras. They come last, and so does the pool of each.
    pub fn eras(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().rev().take_while(|point| point.era.is_some())
    }

    /// What stands for a dot's season or era in an address.
    pub fn period(&self, point: &Point) -> Option<String> {
        point.era.as_ref().map(|era| era.period.clone()).or(self.season(point).map(Season::slug))
    }

    /// The code and name of each league on the map.
    pub fn leagues(&self) -> Vec<(&str, &str)> {
        let pools = &self.pools[..self.pools.len() - self.eras().count()];
        let mut leagues: Vec<_> = pools.iter().map(|pool| (&*pool.league, &*pool.league_name)).collect();
        leagues.dedup();
        leagues
    }

    /// Each score that belies the name of a dot's group, with what it measures.
    pub fn against_name(&self, point: &Point) -> Vec<(String, f32)> {
        let broken = |claim: &Claim| {
            let (measure, score) = match claim.subject {
                Subject::X => (self.x.title.to_ascii_lowercase(), point.at.0),
                Subject::Y => (self.y.title.to_ascii_lowercase(), point.at.1),
                Subject::Feature(n) => (self.features[n].name.clone(), point.scores[n]),
            };
            (!(claim.low..=claim.high).contains(&score)).then_some((measure, score))
        };
        self.claims[usize::from(point.group)].iter().filter_map(broken).collect()
    }

    /// How many features count towards a distance.
    pub fn compared(&self) -> usize {
        let weighted = || self.features.iter().filter(|feature| feature.weight > 0.0).count();
        self.players.as_ref().map_or_else(weighted, |players| players.compared)
    }

    /// "provisional, from too short a season to shape the groups", if any dot is hollow.
    pub fn hollow_means(&self) -> Option<String> {
        let any = self.points.iter().any(|point| point.provisional);
        any.then(|| format!("{}, {}", self.hollow_name, self.hollow_reason))
    }

    /// Its groups are roles or kinds of row, one of which can be brought forward.
    pub fn has_roles(&self) -> bool {
        self.pools.iter().all(|pool| pool.season.is_none())
    }

    /// All that the search box finds, this map's clubs first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.clubs.iter().chain(&self.others)
    }

    /// Whether a club has a season on this map, or on another style map.
    pub fn may_have(&self, entry: &Entry, season: Season) -> bool {
        let is_it = |point: &Point| {
            self.club(point) == Some(entry) && self.season(point).is_some_and(|own| season.names(own))
        };
        entry.years.contains(&season.start) || self.points.iter().any(is_it)
    }

    /// Where choosing `entry` in the search box leads from `address`, with a season if one was typed.
    pub fn choose(&self, entry: &Entry, season: Option<Season>, address: &Address) -> Address {
        let here =
            address.without(SearchSettings::q()).without(ViewSettings::pick()).without(RowSettings::page());
        let club = self.clubs.iter().position(|club| club == entry);
        if entry.is_era && !entry.league.is_empty() {
            let map = address.to(Route::Map).with(LeagueSettings::league(), &entry.league);
            return map.with(ViewSettings::pick(), &entry.id);
        }
        if !entry.preset.is_empty() {
            return address.with_preset_alone(&entry.preset).with(ViewSettings::pick(), &entry.id);
        }
        if club.is_none() && entry.league.is_empty() {
            return here.with(ViewSettings::pick(), &entry.id);
        }
        let lit = here.with_another(LitSettings::club(), &entry.id, MOST_LIT);
        // Another study knows its teams by ids of its own.
        let along = if self.measures.is_some() {
            address.to(Route::Map)
        } else {
            address.to(Route::Map).without(LitSettings::club())
        };
        let page = if entry.page.is_empty() { &entry.id } else { &entry.page };
        let own_map = along.with_another(LitSettings::club(), page, MOST_LIT);
        let season = season.filter(|&season| self.may_have(entry, season));
        let Some(season) = season else {
            return if club.is_some() { lit } else { own_map.with(LeagueSettings::league(), &entry.league) };
        };
        let is_meant = |point: &&Point| self.season(point).is_some_and(|own| season.names(own));
        let own = club.map_or(Vec::new(), |club| self.points_of(club));
        match own.into_iter().map(|n| &self.points[n]).find(is_meant) {
            Some(point) => lit.with(ViewSettings::pick(), &point.id),
            // With no league, the server finds the one that the club played in that season.
            None => own_map
                .without(LeagueSettings::league())
                .with(ViewSettings::pick(), format!("{page}-{}", season.slug())),
        }
    }

    /// A club's dots, oldest first.
    pub fn points_of(&self, club: usize) -> Vec<usize> {
        let is_own = |&n: &usize| self.points[n].club == Some(club as u32) && self.points[n].era.is_none();
        let found: Vec<usize> = (0..self.points.len()).filter(is_own).collect();
        let season = |n: usize| self.season(&self.points[found[n]]);
        order_by(found.len(), &|a, b| season(a).cmp(&season(b))).into_iter().map(|n| found[n]).collect()
    }
}
