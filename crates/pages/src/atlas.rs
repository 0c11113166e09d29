//! What every study's map shares.

use std::collections::HashSet;

use analysis::{
    levels::REGION_LEVEL,
    neighbours::{self, Metric, Neighbour},
};
use charts::{
    map::{Window, lit_clubs},
    profile::Side,
};
use model::{Address, Atlas, Column, Figure, Measure, Plane, Problem, Table, View, words};

use crate::lookup;

/// Makes ids unique and measures the overlap. Returns the atlas with about how many bytes it holds.
pub fn finish(mut atlas: Atlas) -> (Atlas, usize) {
    make_unique(atlas.points.iter_mut().map(|point| &mut point.id));
    make_unique(atlas.clubs.iter_mut().map(|club| &mut club.id));
    atlas.closest_overlap = neighbours::closest_overlap(&atlas);
    let bytes = atlas.points.len() * (280 + 4 * atlas.features.len()) + 200 * atlas.others.len();
    (atlas, bytes)
}

/// Refuses a map that is too large to send to a browser. A server answers its links instead.
pub fn check_sendable(atlas: &Atlas) -> Result<(), Problem> {
    const MOST_SCORES: usize = 600_000;
    let too_large = || {
        let dots = words::thousands(atlas.points.len());
        Problem::unanswerable(format!(
            "A map of {dots} dots is too large to work without a server. Filter it, or save it as PNG or SVG."
        ))
    };
    (atlas.points.len() * (atlas.features.len() + 12) <= MOST_SCORES).then_some(()).ok_or_else(too_large)
}

pub fn make_unique<'a>(ids: impl Iterator<Item = &'a mut String>) {
    let mut taken = HashSet::new();
    for (n, id) in (1..).zip(ids) {
        while !taken.insert(id.clone()) {
            *id = format!("{id}-{n}");
        }
    }
}

const USUAL_AXES: &str = "Dominance is shots and corners won less those conceded, and physical play is fouls and cards. \
                          Both are in standard deviations, where 0 is the league’s average.";

const OPENNESS: &str = "Openness is shots and shots on target at both ends, against the league’s average.";

/// A map with what is chosen on it, as it leaves the page: for an export or an embed.
pub struct Selection<'a> {
    pub atlas: &'a Atlas,
    view: View,
    nearest: Vec<Neighbour>,
}

impl<'a> Selection<'a> {
    pub fn new(atlas: &'a Atlas, address: &Address) -> Result<Self, Problem> {
        let view = lookup::view(atlas, address)?;
        Ok(Self { atlas, nearest: neighbours::of_pick(atlas, &view), view })
    }

    /// The map, with a note in place of the panel. `lead` is its page's, which says what a dot is.
    pub fn map(&self, address: &Address, lead: &str) -> Figure {
        let Self { atlas, view, .. } = self;
        let (plane, nearest) = (Plane::new(atlas, &view.axes), self.nearest());
        let (pick, window) =
            (view.pick.map(|pick| &atlas.points[pick]), Window::new(atlas, &plane, &view.window));
        let (mut seasons, lit) = (atlas.seasons(), lit_clubs(atlas, view));
        seasons.retain(|&season| view.window.filters_seasons() && view.window.shows(Some(season)));
        let hollow_too = if view.neighbours.provisional { ", hollow dots included" } else { "" };
        let aside = if Metric::new(atlas, &view.neighbours).ignores_strength() {
            " with dominance taken out"
        } else {
            ""
        };
        let absent: Vec<&str> = view.absent.iter().map(|&other| &*atlas.others[other].name).collect();
        let notes = [
            (!absent.is_empty()).then(|| format!("Not on this map: {}.", words::list(&absent, "and"))),
            // A group's name need not be true of a member near its edge.
            pick.filter(|pick| atlas.groups.len() > 1 && atlas.against_name(pick).is_empty())
                .map(|pick| format!("{} is in the “{}” group.", atlas.name(pick), atlas.group(pick).name)),
            pick.map(|_| {
                format!(
                    "Lines join the ringed dot to its nearest on all {} measures{aside}{hollow_too}.",
                    atlas.compared()
                )
            }),
            view.window
                .role
                .filter(|_| pick.is_none())
                .and_then(|role| Some(atlas.players.as_ref()?.sentences[role - 1].clone())),
            pick.and_then(|pick| plane.region(atlas, pick)).map(|_| {
                format!("Luck could put it anywhere in the shaded area ({}).", words::percent(REGION_LEVEL))
            }),
            (!lit.is_empty())
                .then(|| "A highlighted club’s dots keep the shapes of their groups.".to_owned()),
            (!lit.is_empty() && view.trail).then(|| "Arrows lead from each season to the next.".to_owned()),
            window
                .heading(view)
                .next()
                .map(|_| "A thin arrow shows where a part-played season is heading.".to_owned()),
            pick.filter(|pick| pick.era.is_some()).map(|pick| format!("It is the average of {}.", pick.note)),
            (!seasons.is_empty()).then(|| format!("In colour: {}.", words::span(seasons))),
            (!view.window.zoom.is_whole()).then(|| "This is a part of the map, magnified.".to_owned()),
            plane.caveat(atlas),
        ];
        let shows_hollow =
            atlas.players.is_none() || !lit.is_empty() || pick.is_some_and(|pick| pick.provisional);
        let footnotes = [
            Some(lead.to_owned()),
            (atlas.measures.is_some() && plane.is_usual).then(|| USUAL_AXES.to_owned()),
            plane.shows(Measure::Openness).then(|| OPENNESS.to_owned()),
            atlas.hollow_means().filter(|_| shows_hollow).map(|meaning| format!("Hollow: {meaning}.")),
        ];
        Figure {
            footnote: footnotes.into_iter().flatten().collect::<Vec<_>>().join(" "),
            kicker: view.kicker(atlas),
            title: view.title(atlas, nearest.len()),
            note: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
            highlights: window.highlights(view, &nearest, address),
            legend: [lit, atlas.legend.clone()].concat(),
            ..window.figure(address)
        }
    }

    /// Whether the zoom, the axes and the choice of seasons leave a dot on the chart.
    pub fn is_in_sight(&self) -> impl Fn(usize) -> bool + use<> {
        let Self { atlas, view, .. } = self;
        let plane = Plane::new(atlas, &view.axes);
        let window = Window::new(atlas, &plane, &view.window);
        let is_shown = |n: usize| window.holds(n) && view.window.shows(atlas.season(&atlas.points[n]));
        let shown: Vec<bool> = (0..atlas.points.len()).map(is_shown).collect();
        move |n| shown[n]
    }

    fn nearest(&self) -> Vec<usize> {
        self.nearest.iter().map(|near| near.point).collect()
    }

    /// Those of its profile.
    pub fn sides(&self) -> Vec<Side<'a>> {
        Side::of_pick(self.atlas, &self.view, self.nearest.first().map(|near| near.point))
    }

    /// The rows of `every_row` for the pick and its nearest, or else for the lit clubs and the seasons in colour.
    pub fn rows(&self, every_row: &Table) -> Table {
        let Self { atlas, view, nearest } = self;
        let rows = match view.pick {
            Some(pick) => [vec![pick], self.nearest()].concat(),
            None => view.listed(atlas),
        };
        let distance = |row: usize| row.checked_sub(1).map_or(0.0, |place| nearest[place].distance);
        Table::of(0..rows.len())
            .each(&every_row.columns, |table, column| {
                let heading = Column {
                    signed: column.signed,
                    ..Column::new(&column.key, &column.label, column.decimals)
                };
                table.column(heading, |row| column.cells[rows[row]].clone())
            })
            .when(view.pick.is_some(), |table| {
                table.count("nearest", "Nearest", |row| row).number("distance", "Distance", 2, distance)
            })
            .titled("view", view.title(atlas, nearest.len()))
    }
}

pub fn singles(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}
