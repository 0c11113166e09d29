//! The marks of an [`Atlas`] under a [`View`], in two layers, so that a click redraws only the small one.

use model::{
    Address, Atlas, Axis, Dot, Figure, Label, Line, Mark, Neighbour, Point, Screens, Size, Style, View,
    Weight, Xy,
};

use crate::{Placer, labels::group_labels};

/// Past this many, dots are drawn as clouds rather than one by one.
pub const MOST_DOTS: usize = 1_300;
/// Past this many, an even sample is drawn.
pub const MOST_IN_CLOUDS: usize = 12_000;
/// With this few in sight, every dot is named.
const FEW_DOTS: usize = 30;
pub const NEIGHBOURS: usize = 5;

/// The part of a map that is in sight.
pub struct Window<'a> {
    atlas: &'a Atlas,
    view: &'a View,
    pub x: Axis,
    pub y: Axis,
}

impl<'a> Window<'a> {
    pub fn new(atlas: &'a Atlas, view: &'a View) -> Self {
        let (x, y) = view.zoom.axes(atlas);
        Self { atlas, view, x, y }
    }

    /// As shares of the plot, from its top left.
    pub fn shares(&self, at: Xy) -> Xy {
        (self.x.share(at.0), 1.0 - self.y.share(at.1))
    }

    fn holds(&self, at: Xy) -> bool {
        let (x, y) = self.shares(at);
        (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y)
    }

    /// The dots that the zoom and the season filter leave.
    pub fn in_sight(&self) -> impl Iterator<Item = (usize, &'a Point)> {
        self.atlas
            .points
            .iter()
            .enumerate()
            .filter(|(_, point)| self.holds(point.at) && self.view.shows(self.atlas, point))
    }

    fn dot(&self, point: &Point, weight: Weight, address: &Address) -> Dot {
        let group = self.atlas.group(point);
        let tip = format!(
            "{}: {}{}",
            self.atlas.name(point),
            group.name,
            if point.provisional { " (provisional)" } else { "" }
        );
        let href = address.with("pick", &point.id).to_string();
        Dot { at: point.at, style: group.style, weight, hollow: point.provisional, tip, href }
    }

    /// Every dot. Seasons that are filtered out stay as a grey ghost of the whole map.
    pub fn backdrop(&self, address: &Address) -> Vec<Mark> {
        let hidden = self
            .atlas
            .points
            .iter()
            .filter(|point| self.holds(point.at) && !self.view.shows(self.atlas, point));
        let mut marks = vec![Mark::Cloud(
            Dot::new((0.0, 0.0), Style::MUTED, Weight::Faint),
            hidden.map(|point| point.at).collect(),
        )];
        let shown: Vec<&Point> = self.in_sight().map(|(_, point)| point).collect();
        let weight = if shown.len() <= FEW_DOTS { Weight::Strong } else { Weight::Normal };
        marks.extend(scatter(shown.len(), |n| match shown.len() > MOST_DOTS {
            true => Dot {
                hollow: shown[n].provisional,
                ..Dot::new(shown[n].at, self.atlas.group(shown[n]).style, weight)
            },
            false => self.dot(shown[n], weight, address),
        }));
        marks
    }

    /// The chosen club and season, the lines to its neighbours, and all labels.
    pub fn highlights(&self, neighbours: &[Neighbour], address: &Address) -> Vec<Mark> {
        let atlas = self.atlas;
        let of_club = self.view.club.map_or(Vec::new(), |club| atlas.points_of(club));
        let club: Vec<&Point> =
            of_club.iter().map(|&n| &atlas.points[n]).filter(|point| self.view.shows(atlas, point)).collect();
        let pick = self.view.pick.map(|n| &atlas.points[n]);
        let near: Vec<&Point> = neighbours.iter().map(|neighbour| &atlas.points[neighbour.point]).collect();

        let mut marks = Vec::new();
        if self.view.trail {
            let year = |point: &Point| atlas.season(point).map(|season| season.start);
            let runs = club.chunk_by(|a, b| year(a).map(|start| start + 1) == year(b));
            marks.push(Mark::Line(Line::new(
                club.iter().map(|point| point.at).collect(),
                Style::MUTED,
                Weight::Faint,
            )));
            let runs = runs.map(|run| run.iter().map(|point| point.at).collect()).collect();
            marks.push(Mark::Line(Line {
                runs,
                style: Style::INK,
                weight: Weight::Faint,
                ..Line::default()
            }));
        }
        if let Some(pick) = pick {
            marks.extend(pick.doubt.map(|doubt| {
                Mark::Area(Line::new(doubt.region.outline(pick.at), atlas.group(pick).style, Weight::Normal))
            }));
            let runs = near.iter().map(|other| vec![pick.at, other.at]).collect();
            marks.push(Mark::Line(Line { runs, style: Style::INK, ..Line::default() }));
        }

        let mut placer = Placer::new(&self.x, &self.y);
        for point in club.iter().chain(&near).chain(&pick).filter(|point| self.holds(point.at)) {
            marks.push(Mark::Dot(self.dot(point, Weight::Strong, address)));
            placer.avoid(point.at);
        }
        let ring = pick.filter(|pick| self.holds(pick.at));
        marks.extend(ring.map(|pick| Mark::Ring(pick.at)));
        marks.extend(self.labels(placer, pick, &near, &club).into_iter().map(Mark::Label));
        marks
    }

    /// The most wanted labels go first, and take the room.
    fn labels(
        &self,
        mut placer: Placer,
        pick: Option<&Point>,
        near: &[&Point],
        club: &[&Point],
    ) -> Vec<Label> {
        let atlas = self.atlas;
        let label = |point: &Point, text: String, weight| Label::new(point.at, text, Style::INK, weight);
        let season = |point: &Point| atlas.season(point).map(|season| season.short());
        let brief = |point: &Point| {
            season(point)
                .map_or_else(|| atlas.name(point), |season| format!("{} {season}", atlas.short_name(point)))
        };
        let few: Vec<&Point> = self.in_sight().map(|(_, point)| point).take(FEW_DOTS + 1).collect();
        let few = if few.len() <= FEW_DOTS && pick.is_none() && club.is_empty() { &few[..] } else { &[] };
        few.iter().for_each(|point| placer.avoid(point.at));

        let mut labels: Vec<Label> = pick
            .and_then(|pick| placer.beside(label(pick, atlas.name(pick), Weight::Strong)))
            .into_iter()
            .collect();
        for (rank, point) in (1..).zip(near) {
            let named = placer.beside(label(point, format!("{rank}. {}", brief(point)), Weight::Normal));
            // The panel's list goes by these numbers, so on a screen with no room one sits on its dot.
            let number = label(point, rank.to_string(), Weight::Strong);
            let beside = named.or_else(|| placer.beside(number.clone()));
            let screens = beside.as_ref().map_or(Some(Screens::All), |label| {
                (label.screens == Screens::Wide).then_some(Screens::Narrow)
            });
            labels.extend(
                screens
                    .filter(|_| self.holds(point.at))
                    .map(|screens| Label { screens, ..number })
                    .into_iter()
                    .chain(beside),
            );
        }
        let one_season = self.view.from.is_some() && self.view.from == self.view.to;
        labels.extend(few.iter().filter_map(|point| {
            placer.beside(label(
                point,
                if one_season { atlas.short_name(point).to_owned() } else { brief(point) },
                Weight::Normal,
            ))
        }));
        labels.extend(group_labels(atlas).filter_map(|name| placer.first_fit(std::iter::once(name))));
        if pick.is_none() && club.is_empty() && few.is_empty() {
            self.in_sight().for_each(|(_, point)| placer.avoid(point.at));
            let edges = atlas.edges();
            let once = edges
                .iter()
                .enumerate()
                .filter(|&(n, point)| !edges[..n].iter().any(|other| other.id == point.id));
            let shown = once
                .map(|(_, &point)| point)
                .filter(|point| self.holds(point.at) && self.view.shows(atlas, point));
            labels.extend(shown.filter_map(|point| placer.beside(label(point, brief(point), Weight::Faint))));
        }
        let unnamed =
            club.iter().rev().filter(|point| !near.iter().chain(&pick).any(|other| other.id == point.id));
        labels.extend(unnamed.filter_map(|point| {
            placer.beside(label(
                point,
                season(point).filter(|_| point.name.is_empty()).unwrap_or_else(|| point.name.clone()),
                Weight::Faint,
            ))
        }));
        labels
    }
}

/// `count` dots: one by one if they are few, or else as a cloud for each look.
pub fn scatter(count: usize, dot: impl Fn(usize) -> Dot) -> Vec<Mark> {
    if count <= MOST_DOTS {
        return (0..count).map(|n| Mark::Dot(dot(n))).collect();
    }
    let mut clouds: Vec<(Dot, Vec<Xy>)> = Vec::new();
    for dot in (0..count).step_by(count.div_ceil(MOST_IN_CLOUDS)).map(dot) {
        match clouds.iter_mut().find(|(look, _)| (look.style, look.hollow) == (dot.style, dot.hollow)) {
            Some((_, dots)) => dots.push(dot.at),
            None => clouds.push((
                Dot { hollow: dot.hollow, ..Dot::new(dot.at, dot.style, Weight::Faint) },
                vec![dot.at],
            )),
        }
    }
    clouds.into_iter().map(|(look, dots)| Mark::Cloud(look, dots)).collect()
}

/// The map as one figure, for export.
pub fn figure(atlas: &Atlas, view: &View, address: &Address) -> Figure {
    let window = Window::new(atlas, view);
    let neighbours = view.pick.map_or(Vec::new(), |pick| atlas.nearest(pick, &view.near, NEIGHBOURS));
    let mut marks = window.backdrop(address);
    if view.club.is_some() || view.pick.is_some() {
        marks.push(Mark::Veil);
    }
    marks.extend(window.highlights(&neighbours, address));
    let years = (view.from.is_some() || view.to.is_some()).then(|| {
        let mut shown = atlas.seasons();
        shown.retain(|season| (view.from.unwrap_or(0)..=view.to.unwrap_or(u16::MAX)).contains(&season.start));
        if shown.is_empty() { String::new() } else { format!("In colour: {}.", model::words::span(shown)) }
    });
    let notes = [
        view.club.map(|club| format!("Highlighted: {}.", atlas.clubs[club].name)),
        view.pick.map(|pick| {
            format!(
                "Lines join {} to the nearest on all {} measures.",
                atlas.name(&atlas.points[pick]),
                atlas.features.len()
            )
        }),
        view.pick
            .and_then(|pick| atlas.points[pick].doubt)
            .map(|_| "The shaded area is its 80% region.".to_owned()),
        years,
        atlas
            .points
            .iter()
            .any(|point| point.provisional)
            .then(|| format!("Hollow: {}.", atlas.provisional_means)),
    ];
    Figure {
        note: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        size: Size::Large,
        marks,
        legend: atlas.legend.iter().map(|group| (group.name.clone(), group.style)).collect(),
        ..Figure::new("map", view.title(atlas), window.x, window.y)
    }
}
