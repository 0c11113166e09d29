//! What a selection lays over a map: lit clubs, their trails, and the pick with its neighbours.

use model::{Address, Atlas, Dot, Group, Highlights, Line, Mark, Style, View, Weight};

use super::{FEW_DOTS, Window};
use crate::kit;

/// Each lit club's name and style.
pub fn lit_clubs(atlas: &Atlas, view: &View) -> Vec<Group> {
    let colours: Vec<&[u32]> = view.clubs.iter().map(|&club| &atlas.clubs[club].colours[..]).collect();
    let named = |(&club, style): (&usize, Style)| Group::new(&atlas.clubs[club].name, style);
    view.clubs.iter().zip(kit::styles(&colours)).map(named).collect()
}

/// A lit club's dots, oldest first.
pub(super) struct Lit {
    pub club: u32,
    pub points: Vec<usize>,
    pub style: Style,
}

impl Window<'_> {
    pub fn highlights(&self, view: &View, neighbours: &[usize], address: &Address) -> Highlights {
        let (atlas, places) = (self.atlas, &self.plane.places);
        let lit = |(&club, worn): (&usize, Group)| Lit {
            club: club as u32,
            points: view.seasons_of(atlas, club),
            style: worn.style,
        };
        let clubs: Vec<Lit> = view.clubs.iter().zip(lit_clubs(atlas, view)).map(lit).collect();
        let mut marks: Vec<Mark> =
            clubs.iter().filter(|_| view.trail).flat_map(|club| self.trail(club)).collect();
        marks.extend(self.heading(view));
        if let Some(pick) = view.pick.filter(|&pick| self.plane.has(pick)) {
            let shaded = |outline| Mark::Area(Line::new(outline, Style::MUTED, Weight::Normal));
            let region = self.plane.region(atlas, &atlas.points[pick]);
            marks.extend(region.map(|region| shaded(region.outline(places[pick]))));
            let spokes = neighbours
                .iter()
                .filter(|&&other| self.plane.has(other))
                .map(|&other| vec![places[pick], places[other]])
                .collect();
            marks.push(Mark::Line(Line::runs(spokes, Style::INK, Weight::Normal)));
        }
        let named = || view.named.iter().flatten().chain(view.notes.iter().map(|(n, _)| n));
        let chosen = || named().chain(neighbours).chain(&view.pick);
        let others = clubs.iter().flat_map(|club| &club.points).filter(|n| !chosen().any(|own| own == *n));
        for &n in others.chain(chosen()).filter(|&&n| self.holds(n)) {
            // A lit club's dot takes the club's colour, and keeps its group's shape.
            let (dot, club) = (
                self.dot(n, Weight::Strong),
                clubs.iter().find(|club| {
                    Some(club.club) == atlas.points[n].club
                        && (club.points.contains(&n) || atlas.points[n].era.is_some())
                }),
            );
            let style = club.map_or(dot.style, |club| Style { shape: dot.style.shape, ..club.style });
            marks.push(Mark::Dot(self.linked(Dot { style, ..dot }, address)));
        }
        let fade_the_rest = !clubs.is_empty() || view.pick.is_some();
        if atlas.players.is_some()
            && !fade_the_rest
            && view.named.is_none()
            && self.in_sight().nth(FEW_DOTS).is_some()
        {
            let named = |n: usize| Mark::Dot(self.linked(self.dot(n, Weight::Strong), address));
            marks.extend(self.well_known().into_iter().map(named));
        }
        marks.extend(view.pick.filter(|&pick| self.holds(pick)).map(|pick| Mark::Ring(places[pick])));
        marks.extend(self.labels(view, neighbours, &clubs).into_iter().map(Mark::Label));
        Highlights {
            marks,
            fade_the_rest,
            has_key: false,
            least_named: if fade_the_rest || view.named.is_some() { 0 } else { self.least_named() },
        }
    }

    /// An arrow to where each part-played season is heading: for what is chosen, or for all where few are in sight.
    pub fn heading(&self, view: &View) -> impl Iterator<Item = Mark> {
        let has_selection = view.pick.is_some() || !view.clubs.is_empty();
        let dots: Vec<usize> = match has_selection {
            _ if !self.plane.is_usual => Vec::new(),
            true => view
                .clubs
                .iter()
                .flat_map(|&club| view.seasons_of(self.atlas, club))
                .chain(view.pick)
                .collect(),
            false if self.in_sight().nth(FEW_DOTS).is_none() => self.in_sight().collect(),
            false => Vec::new(),
        };
        let arrow = |n: usize| {
            let point = &self.atlas.points[n];
            let (to, style) = (point.outlook.filter(|_| self.holds(n))?.at, self.atlas.group(point).style);
            let end = Mark::Dot(Dot::new(to, style, Weight::Faint));
            let is_in_sight =
                [self.x.share(to.0), self.y.share(to.1)].iter().all(|share| (0.0..=1.0).contains(share));
            Some(
                [Mark::Trail(Line::new(vec![point.at, to], style, Weight::Faint))]
                    .into_iter()
                    .chain(is_in_sight.then_some(end)),
            )
        };
        dots.into_iter().filter_map(arrow).flatten()
    }

    /// From each season to the next. A step over seasons spent elsewhere is grey.
    fn trail(&self, club: &Lit) -> [Mark; 2] {
        let year = |n: usize| self.atlas.season(&self.atlas.points[n]).map(|season| season.start);
        [(false, Style::MUTED), (true, club.style)].map(|(is_unbroken, style)| {
            let is_of_this_kind = |&&[from, to]: &&[usize; 2]| {
                year(from).is_some_and(|start| (Some(start + 1) == year(to)) == is_unbroken)
            };
            let steps = club
                .points
                .array_windows()
                .filter(is_of_this_kind)
                .filter(|step| step.iter().all(|&n| self.plane.has(n)));
            let runs = steps.map(|step| step.map(|n| self.plane.places[n]).into()).collect();
            Mark::Trail(Line::runs(runs, style, Weight::Faint))
        })
    }
}
