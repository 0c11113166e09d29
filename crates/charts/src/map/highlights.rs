//! What a selection lays over a map: lit clubs, their trails, and the pick with its neighbours.

use model::{Address, Atlas, Dot, Group, Highlights, Line, Mark, Style, View, Weight};

use super::Window;
use crate::kit;

/// Each lit club's name and style.
pub fn lit_clubs(atlas: &Atlas, view: &View) -> Vec<Group> {
    let colours: Vec<&[u32]> = view.clubs.iter().map(|&club| &atlas.clubs[club].colours[..]).collect();
    let named = |(&club, style): (&usize, Style)| Group::new(&atlas.clubs[club].name, style);
    view.clubs.iter().zip(kit::styles(&colours)).map(named).collect()
}

/// A lit club's dots, oldest first.
pub(super) struct Lit {
    pub points: Vec<usize>,
    pub style: Style,
}

impl Window<'_> {
    pub fn highlights(&self, view: &View, neighbours: &[usize], address: &Address) -> Highlights {
        let (atlas, places) = (self.atlas, &self.plane.places);
        let lit =
            |(&club, worn): (&usize, Group)| Lit { points: view.seasons_of(atlas, club), style: worn.style };
        let clubs: Vec<Lit> = view.clubs.iter().zip(lit_clubs(atlas, view)).map(lit).collect();
        let mut marks: Vec<Mark> =
            clubs.iter().filter(|_| view.trail).flat_map(|club| self.trail(club)).collect();
        if let Some(pick) = view.pick {
            let shaded = |outline| Mark::Area(Line::new(outline, Style::MUTED, Weight::Normal));
            let region = self.plane.region(atlas, &atlas.points[pick]);
            marks.extend(region.map(|region| shaded(region.outline(places[pick]))));
            let spokes = neighbours.iter().map(|&other| vec![places[pick], places[other]]).collect();
            marks.push(Mark::Line(Line::runs(spokes, Style::INK, Weight::Normal)));
        }
        let chosen = || neighbours.iter().chain(&view.pick);
        let others = clubs.iter().flat_map(|club| &club.points).filter(|n| !chosen().any(|own| own == *n));
        for &n in others.chain(chosen()).filter(|&&n| self.holds(n)) {
            // A lit club's dot takes the club's colour, and keeps its group's shape.
            let (dot, club) =
                (self.dot(n, Weight::Strong), clubs.iter().find(|club| club.points.contains(&n)));
            let style = club.map_or(dot.style, |club| Style { shape: dot.style.shape, ..club.style });
            marks.push(Mark::Dot(self.linked(Dot { style, ..dot }, address)));
        }
        marks.extend(view.pick.filter(|&pick| self.holds(pick)).map(|pick| Mark::Ring(places[pick])));
        marks.extend(self.labels(view.pick, neighbours, &clubs).into_iter().map(Mark::Label));
        let fade_the_rest = !clubs.is_empty() || view.pick.is_some();
        Highlights {
            marks,
            fade_the_rest,
            has_key: false,
            least_named: if fade_the_rest { 0 } else { self.least_named() },
        }
    }

    /// From each season to the next. A step over seasons spent elsewhere is grey.
    fn trail(&self, club: &Lit) -> [Mark; 2] {
        let year = |n: usize| self.atlas.season(&self.atlas.points[n]).map(|season| season.start);
        [(false, Style::MUTED), (true, club.style)].map(|(is_unbroken, style)| {
            let is_of_this_kind = |&&[from, to]: &&[usize; 2]| {
                year(from).is_some_and(|start| (Some(start + 1) == year(to)) == is_unbroken)
            };
            let steps = club.points.array_windows().filter(is_of_this_kind);
            let runs = steps.map(|step| step.map(|n| self.plane.places[n]).into()).collect();
            Mark::Trail(Line::runs(runs, style, Weight::Faint))
        })
    }
}
