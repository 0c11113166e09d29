use std::sync::Arc;

use analysis::style_map::{Placed, era::Era};
use charts::profile::{self, Side};
use model::{
    Address, Atlas, Choice, Field, Figure, Group, Problem, Route, Season, Size, Table,
    settings::{GroupSettings, Setting, ViewSettings},
};

use crate::{
    Request,
    fitted::Fitted,
    lookup::Asked,
    map,
    periods::{Kind, Period, Timeline},
    scope::{Scope, has_stats},
};

/// A season on its own league's map.
#[derive(Clone, Copy)]
pub struct OnMap<'a> {
    pub fitted: &'a Fitted<'a>,
    pub placed: &'a Placed,
}

impl<'a> OnMap<'a> {
    pub fn group(self) -> &'a Group {
        &self.fitted.groups[self.placed.group]
    }
}

/// A period of one club, on the maps of its divisions.
pub struct Chosen<'a> {
    pub period: Period,
    pub era: Era<'a>,
    /// Its latest season.
    pub latest: OnMap<'a>,
}

impl Chosen<'_> {
    /// Its place on the map of its main league.
    pub fn on_map(&self) -> Address {
        let request = self.latest.fitted.request;
        let map = request.in_scope(Route::Map, Scope::One(self.period.main_league()));
        map.with(ViewSettings::pick(), self.period.id(request.data()))
    }

    /// An atlas that has its dot, and the dot's place there.
    fn dot(&self) -> Result<(Arc<Atlas>, usize), Problem> {
        let OnMap { fitted, placed } = self.latest;
        let atlas = map::atlas::of(fitted)?;
        Ok(match fitted.map.seasons.iter().position(|other| other.row == placed.row) {
            Some(place) if self.period.kind == Kind::Season => (atlas, place),
            _ => (Arc::new(map::eras::alone(&atlas, fitted, &self.period, &self.era)), 0),
        })
    }
}

/// The profile of one period, with a second laid over it if there is one, and its table.
pub fn profile(periods: &[&Chosen]) -> Result<(Figure, Table), Problem> {
    let dots: Vec<_> = periods.iter().map(|chosen| chosen.dot()).collect::<Result<_, _>>()?;
    let sides: Vec<Side> =
        dots.iter().map(|(atlas, place)| Side { atlas, point: &atlas.points[*place] }).collect();
    let table = profile::table(&sides);
    Ok((Figure { size: Size::Rows(14), table_id: Some(table.id.clone()), ..profile::figure(&sides) }, table))
}

/// The maps of the divisions that a club has played in.
pub struct ClubMaps<'a> {
    pub club: usize,
    pub timeline: Timeline<'a>,
    maps: Vec<Fitted<'a>>,
}

impl<'a> ClubMaps<'a> {
    pub fn of(request: &'a Request, club: usize, grouping: &GroupSettings) -> Result<Self, Problem> {
        let rows = request.data().team_seasons.iter().filter(|row| row.club == club && has_stats(row));
        let mut leagues: Vec<usize> = rows.map(|row| row.league).collect();
        leagues.dedup();
        request.search(analysis::engine::Effort::Exhaustive)?;
        // A league can have some stats and still too few for a map.
        let maps =
            leagues.into_iter().filter_map(|league| Fitted::of(request, Scope::One(league), grouping).ok());
        Ok(Self { club, timeline: Timeline::new(request.data(), club), maps: maps.collect() })
    }

    /// Oldest first.
    pub fn seasons(&self) -> Vec<OnMap<'_>> {
        let all = self
            .maps
            .iter()
            .flat_map(|fitted| fitted.map.seasons.iter().map(move |placed| OnMap { fitted, placed }));
        let mut seasons: Vec<OnMap> = all.filter(|season| season.placed.row.club == self.club).collect();
        seasons.sort_by_key(|season| season.placed.row.season);
        seasons
    }

    /// `None` where too few of its matches are on a map.
    pub fn measure(&self, period: Period) -> Option<Chosen<'_>> {
        let era = period.on(self.maps.iter().map(|fitted| &*fitted.map))?;
        let placed = era.parts.last()?.season;
        let fitted = self.maps.iter().find(|fitted| fitted.spec.scope == Scope::One(placed.row.league))?;
        Some(Chosen { period, era, latest: OnMap { fitted, placed } })
    }

    /// The period that is asked for, or else the latest season.
    pub fn chosen(&self, asked: Asked<String>) -> Result<Chosen<'_>, Problem> {
        let (setting, latest) =
            (asked.setting, self.seasons().last().map(|season| season.placed.row.season.slug()));
        let period = self.timeline.find(Asked { value: asked.value.or(latest.as_ref()), ..asked })?;
        let why = format!(
            "Too few other clubs have recorded matches to measure this one against {}.",
            period.phrase
        );
        self.measure(period).ok_or_else(|| Problem::unanswerable(why).about(setting.0))
    }

    /// A menu of its seasons, its latest few together, and its managers.
    pub fn menu(&self, setting: Setting<String>, chosen: &Period) -> Field {
        let years: Vec<Season> = self.seasons().iter().rev().map(|season| season.placed.row.season).collect();
        let choice = |period: &Period, heading: &str| Choice::new(&period.key, &period.label).under(heading);
        let managers = self.timeline.managers();
        let recent = [3, 5, 10]
            .into_iter()
            .filter_map(|count| self.timeline.between(years.get(count - 1)?.start, years[0].start));
        let mut choices: Vec<Choice> =
            years.iter().map(|&season| Choice::season(season).under("Seasons")).collect();
        choices.extend(recent.map(|period| choice(&period, "Several seasons")));
        choices.extend(managers.iter().rev().map(|period| choice(period, "Managers")));
        if choices.iter().all(|choice| choice.value != chosen.key) {
            choices.insert(0, choice(chosen, ""));
        }
        Field::menu(setting, &chosen.key, choices)
    }
}
