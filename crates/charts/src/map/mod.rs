//! The marks of an [`Atlas`]: the figure of all its dots, and the highlights of a selection.

mod highlights;
mod labels;

pub use highlights::lit_clubs;
use model::{
    Address, Atlas, Axis, Dot, Figure, Group, Host, Label, Mark, Placement, Plane, Size, Style, Weight, Xy,
    settings::{ViewSettings, WindowSettings},
};

/// Past this many, dots are drawn as clouds rather than one by one.
const MOST_DOTS: usize = 1_300;
/// Past this many, an even sample is drawn.
pub const MOST_IN_CLOUDS: usize = 12_000;
/// With this few in sight, every dot is named.
const FEW_DOTS: usize = 30;
const MOST_NAMES_ON_A_PHONE: usize = 3;
/// Groups' names are placed among about this many of the dots.
const DOTS_AROUND_NAMES: usize = 600;

/// The part of a map that is in sight.
pub struct Window<'a> {
    atlas: &'a Atlas,
    plane: &'a Plane,
    settings: &'a WindowSettings,
    x: Axis,
    y: Axis,
}

impl<'a> Window<'a> {
    pub fn new(atlas: &'a Atlas, plane: &'a Plane, settings: &'a WindowSettings) -> Self {
        let (x, y) = settings.zoom.axes(&plane.x, &plane.y);
        Self { atlas, plane, settings, x, y }
    }

    /// Whether the zoom leaves a dot in sight.
    pub fn holds(&self, point: usize) -> bool {
        let (x, y) = self.plane.places[point];
        (0.0..=1.0).contains(&self.x.share(x)) && (0.0..=1.0).contains(&self.y.share(y))
    }

    fn is_in_season(&self, point: usize) -> bool {
        self.settings.lists(self.atlas, &self.atlas.points[point])
    }

    /// The dots that the zoom and the season filter leave.
    fn in_sight(&self) -> impl Iterator<Item = usize> {
        (0..self.atlas.points.len()).filter(|&n| self.holds(n) && self.is_in_season(n))
    }

    fn dot(&self, n: usize, weight: Weight) -> Dot {
        let point = &self.atlas.points[n];
        let dot = Dot::new(self.plane.places[n], self.atlas.group(point).style, weight);
        Dot { hollow: point.provisional, point: Some(n as u32), ..dot }
    }

    /// With the tooltip and the link that it needs when scripts are off.
    fn linked(&self, dot: Dot, address: &Address) -> Dot {
        let Some(point) = dot.point.map(|n| &self.atlas.points[n as usize]) else { return dot };
        // A file of its own has no server to answer such a link, and must stay small.
        if address.host == Host::OneFile {
            return dot;
        }
        let hollow = if point.provisional { format!(" ({})", self.atlas.hollow_name) } else { String::new() };
        let tip = format!("{}: {}{hollow}", self.atlas.name(point), self.atlas.group(point).name);
        Dot { tip, href: address.with(ViewSettings::pick(), &point.id).to_string(), ..dot }
    }

    /// Every dot, and the groups' names. Seasons that are filtered out stay as a grey ghost of the whole map.
    pub fn figure(&self, address: &Address) -> Figure {
        let (atlas, places) = (self.atlas, &self.plane.places);
        let ghosts = (0..places.len())
            .filter(|&n| self.holds(n) && !self.is_in_season(n) && !atlas.points[n].is_out_of_sight());
        let ghosts = ghosts.map(|n| (places[n], None)).collect();
        let mut marks = vec![Mark::Cloud(Dot::new((0.0, 0.0), Style::MUTED, Weight::Faint), ghosts)];
        let shown: Vec<usize> = self.in_sight().collect();
        let weight = if shown.len() <= FEW_DOTS { Weight::Strong } else { Weight::Normal };
        marks.extend(scatter(shown.len(), &|n| self.dot(shown[n], weight), &|_, dot| {
            self.linked(dot, address)
        }));
        let groups_to_a_name = atlas.groups.len() / atlas.labelled.len();
        let held: Vec<usize> = (0..places.len())
            .filter(|&n| self.holds(n) && (!atlas.has_roles() || self.is_in_season(n)))
            .collect();
        let named = |n: usize| (places[held[n]], usize::from(atlas.points[held[n]].group) / groups_to_a_name);
        // On other axes the groups overlap, and a name would claim a place that is not its own.
        if self.plane.is_usual {
            let mut names = group_names(&atlas.labelled, held.len(), &named);
            // On a phone they would bury the dots, and the legend has them.
            let are_many = names.len() > MOST_NAMES_ON_A_PHONE && atlas.has_roles();
            for name in &mut names {
                if let Mark::Label(label) = name {
                    label.needs_width = are_many;
                }
            }
            marks.extend(names);
        }
        let figure = Figure::new("map", "", self.x.clone(), self.y.clone());
        Figure { size: Size::Large, marks, legend: atlas.legend.clone(), ..figure }
    }
}

/// `count` dots: one by one if they are few, each then given its tooltip and link, or else as a cloud for each look.
pub fn scatter(count: usize, dot: &dyn Fn(usize) -> Dot, linked: &dyn Fn(usize, Dot) -> Dot) -> Vec<Mark> {
    if count <= MOST_DOTS {
        return (0..count).map(|n| Mark::Dot(linked(n, dot(n)))).collect();
    }
    let mut clouds: Vec<Mark> = Vec::new();
    for dot in (0..count).step_by(count.div_ceil(MOST_IN_CLOUDS)).map(dot) {
        let own = clouds.iter_mut().find_map(|mark| match mark {
            Mark::Cloud(like, dots) if (like.style, like.hollow) == (dot.style, dot.hollow) => Some(dots),
            _ => None,
        });
        let member = (dot.at, dot.point);
        match own {
            Some(dots) => dots.push(member),
            None => clouds.push(Mark::Cloud(dot, vec![member])),
        }
    }
    clouds
}

/// A label for each of `groups` that has any of `count` dots. `dot` gives a dot's place and its group.
pub fn group_names(groups: &[Group], count: usize, dot: &dyn Fn(usize) -> (Xy, usize)) -> Vec<Mark> {
    let mut members: Vec<Vec<Xy>> = vec![Vec::new(); groups.len()];
    (0..count).map(dot).for_each(|(at, group)| members[group].push(at));
    let label = |(group, own): (&Group, Vec<Xy>)| {
        let (sum, size) = (own.iter().copied().reduce(|a, b| (a.0 + b.0, a.1 + b.1))?, own.len() as f32);
        let placement =
            Placement::Among(own.into_iter().step_by(count.div_ceil(DOTS_AROUND_NAMES)).collect());
        let label = Label::new((sum.0 / size, sum.1 / size), &group.name, group.style, Weight::Strong);
        Some(Mark::Label(Label { placement, ..label }))
    };
    groups.iter().zip(members).filter_map(label).collect()
}
