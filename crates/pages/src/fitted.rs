//! A fitted style map, and what every page about it needs.

use std::sync::Arc;

use analysis::{
    engine::{Effort, Search},
    style_map::{FEWEST_MATCHES, FULL_SEASON, Lens, Placed, StyleMap},
};
use ingest::Dataset;
use model::{
    Axis, Block, Cell, Choice, Field, Form, Group, Measure, Page, Problem, Scores, Style, Xy,
    settings::{GroupSettings, MOST_GROUPS, MapSettings},
    words,
};

use crate::{
    Request,
    draw::{axes_around, xy},
    names,
    scope::{Scope, has_stats},
};

/// All that decides a map's groups, and so its key among the library's fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSpec {
    pub scope: Scope,
    pub groups: usize,
    pub seed: u64,
    pub measures: &'static [Measure],
    /// The user's seasons shape the groups, even in a league that has built-in ones.
    pub refit: bool,
}

pub struct Fitted<'a> {
    pub request: &'a Request<'a>,
    pub spec: MapSpec,
    pub map: Arc<StyleMap>,
    pub groups: Vec<Group>,
}

/// Where a league has built-in seasons, the user's are placed on their groups, so that adding one relabels no other.
fn fit(data: &Dataset, spec: MapSpec, search: Search) -> StyleMap {
    let rows = spec.scope.rows(data);
    let fit = |rows| {
        StyleMap::fit(rows, &data.rules, Lens::new(spec.measures, Measure::USUAL_AXES), spec.groups, search)
    };
    let has_own = rows.iter().any(|row| data.own.contains(&(row.league, row.season)));
    let built_in = if has_own && !spec.refit { data.built_in_rows(rows) } else { Vec::new() };
    match (!built_in.is_empty()).then(|| fit(&built_in)).filter(|map| map.spread.is_some()) {
        Some(map) => map.placing(rows, &data.rules),
        None => fit(rows),
    }
}

impl<'a> Fitted<'a> {
    pub fn asked(request: &'a Request, settings: &MapSettings) -> Result<Self, Problem> {
        Self::of(request, request.scope(&settings.scope, has_stats)?, &settings.grouping)
    }

    pub fn of(request: &'a Request, scope: Scope, grouping: &GroupSettings) -> Result<Self, Problem> {
        let (search, data) = (request.search(Effort::Exhaustive)?, request.data());
        let spec = MapSpec {
            scope,
            groups: grouping.groups,
            seed: search.seed,
            measures: Measure::STYLE,
            refit: grouping.refit,
        };
        let map = request.library.remember(&spec, || {
            let map = fit(data, spec, search);
            if map.seasons.is_empty() {
                let why = match scope.rows(data).iter().any(has_stats) {
                    true => format!("no season has {FEWEST_MATCHES} matches with stats for three or more clubs yet"),
                    false => "its files have results, but not shots, corners, fouls and cards. Club trajectories work without them".to_owned(),
                };
                return Err(Problem::unanswerable(format!("{} has no style map: {why}.", scope.name(data))));
            }
            let bytes = map.seasons.len() * size_of::<Placed>();
            Ok((map, bytes))
        })?;
        let groups = match map.spread {
            Some(_) => names::style_map::groups(&map.lens, &map.centres),
            None => vec![Group::new("Ungrouped", Style::MUTED)],
        };
        Ok(Self { request, spec, map, groups })
    }

    /// For the pages that are about the groups.
    pub fn grouped(self) -> Result<Self, Problem> {
        if self.map.spread.is_some() {
            Ok(self)
        } else {
            Err(Problem::unanswerable(self.why_ungrouped()).about(GroupSettings::groups().0))
        }
    }

    pub fn why_ungrouped(&self) -> String {
        let (k, full) = (self.spec.groups, self.map.fitted().count());
        if full < k {
            format!(
                "{k} groups need at least {k} team-seasons with {}, and the data has {full}. Add whole seasons; if \
                 these are complete, give their length in a “matches” league rule. Seasons of under {} matches cannot be grouped.",
                self.full_season(),
                FULL_SEASON[0]
            )
        } else {
            format!(
                "The {full} full team-seasons have fewer than {k} different sets of stats among them, so they cannot make {k} groups. Check for copied figures."
            )
        }
    }

    /// "30 or more recorded matches".
    fn full_season(&self) -> String {
        let needs = || self.map.pools.iter().map(|pool| pool.full_season);
        let (least, most) = (needs().min().unwrap_or(0), needs().max().unwrap_or(0));
        let shorter = if least < most {
            format!(" (down to {least} where seasons are shorter)")
        } else {
            String::new()
        };
        format!("{most} or more recorded matches{shorter}")
    }

    pub fn club_name(&self, club: usize) -> &str {
        &self.request.data().clubs[club].name
    }

    /// Where some scores lie on the map's usual axes.
    pub fn place(&self, scores: &Scores) -> Xy {
        let [x, y] = self.map.lens.axes.map(|axis| axis.score(scores));
        xy(x, y)
    }

    /// The axes of the whole map, so that charts of its parts compare.
    pub fn axes(&self) -> (Axis, Axis) {
        axes_around(self.map.lens.axes, self.map.seasons.iter().map(|placed| self.place(&placed.scores)))
    }

    /// "eight stats".
    pub fn stats(&self) -> String {
        format!("{} stats", words::spelt(self.spec.measures.len()))
    }

    pub fn season_cell(&self, placed: &Placed) -> Cell {
        Cell::link(self.request.season_name(&placed.row), self.request.on_map(&placed.row))
    }

    /// A dot's tooltip and link, on a chart other than the map.
    pub fn tip(&self, placed: &Placed) -> (String, String) {
        (self.request.season_name(&placed.row), self.request.on_map(&placed.row).to_string())
    }

    /// "Scottish Premiership, 2000/01 to 2025/26".
    pub fn title(&self) -> String {
        let span = words::span(self.map.pools.iter().map(|pool| pool.season));
        format!("{}, {span}", self.spec.scope.name(self.request.data()))
    }

    /// The clubs most often in a group, most often first.
    pub fn regulars(&self, group: usize) -> Vec<(&str, usize)> {
        let mut clubs: Vec<usize> = self.map.members(group).map(|placed| placed.row.club).collect();
        clubs.sort_unstable();
        let mut counts: Vec<_> =
            clubs.chunk_by(usize::eq).map(|seasons| (self.club_name(seasons[0]), seasons.len())).collect();
        counts.sort_by_key(|&(name, seasons)| (std::cmp::Reverse(seasons), name));
        counts
    }

    pub fn method(&self) -> String {
        format!(
            "Shots, shots on target and corners, for and against, and fouls and yellow cards per game, each measured in standard \
                 deviations from its own league and season. Team-seasons with {} are split into {} \
                 groups by k-means; that number is a choice.{}",
            self.full_season(),
            self.spec.groups,
            if self.map.is_placed {
                " The groups are those of the built-in seasons, and the others are placed on them."
            } else {
                ""
            }
        )
    }

    /// The menus for the league and the number of groups.
    pub fn fields(&self) -> Vec<Field> {
        let league = self.request.league_field(self.spec.scope, has_stats, true);
        let counts = (2..=MOST_GROUPS).map(|count| Choice::new(count, words::count(count, "group")));
        vec![league, Field::menu(GroupSettings::groups(), self.spec.groups, counts)]
    }

    /// A page about this map, with its source and method.
    pub fn page(&self, headline: String, lead: String) -> Page {
        let (request, rows) = (self.request, self.spec.scope.rows(self.request.data()));
        Page {
            top: request.own_data_notice(rows),
            source: request.source(rows),
            method: self.method(),
            ..Page::new(self.title(), headline, lead)
        }
    }

    /// The same, with a form for its league and groups.
    pub fn page_with_form(&self, headline: String, lead: String) -> Page {
        let mut page = self.page(headline, lead);
        page.top.insert(0, Block::Form(Form::new(self.request.address, self.fields())));
        page
    }
}
