//! The marks of an [`Atlas`]: the figure of all its dots, and the highlights of a selection.

use model::{
    Address, Atlas, Axis, Dot, Figure, Group, Highlights, Label, Line, Mark, Placement, Plane, Size, Style,
    View, Weight, Xy,
    settings::{ViewSettings, WindowSettings},
};

/// Past this many, dots are drawn as clouds rather than one by one.
const MOST_DOTS: usize = 1_300;
/// Past this many, an even sample is drawn.
pub const MOST_IN_CLOUDS: usize = 12_000;
/// With this few in sight, every dot is named.
const FEW_DOTS: usize = 30;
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

    /// A dot's place as shares of the window, from its bottom left.
    pub fn shares(&self, point: usize) -> Xy {
        let (x, y) = self.plane.places[point];
        (self.x.share(x), self.y.share(y))
    }

    fn holds(&self, point: usize) -> bool {
        let (x, y) = self.shares(point);
        (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y)
    }

    fn is_in_season(&self, point: usize) -> bool {
        self.settings.shows(self.atlas.season(&self.atlas.points[point]))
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
        let hollow = if point.provisional { format!(" ({})", self.atlas.hollow_name) } else { String::new() };
        let tip = format!("{}: {}{hollow}", self.atlas.name(point), self.atlas.group(point).name);
        Dot { tip, href: address.with(ViewSettings::pick(), &point.id).to_string(), ..dot }
    }

    /// Every dot, and the groups' names. Seasons that are filtered out stay as a grey ghost of the whole map.
    pub fn figure(&self, address: &Address) -> Figure {
        let (atlas, places) = (self.atlas, &self.plane.places);
        let ghosts = (0..places.len()).filter(|&n| self.holds(n) && !self.is_in_season(n));
        let ghosts = ghosts.map(|n| (places[n], None)).collect();
        let mut marks = vec![Mark::Cloud(Dot::new((0.0, 0.0), Style::MUTED, Weight::Faint), ghosts)];
        let shown: Vec<usize> = self.in_sight().collect();
        let weight = if shown.len() <= FEW_DOTS { Weight::Strong } else { Weight::Normal };
        marks.extend(scatter(shown.len(), &|n| self.dot(shown[n], weight), &|_, dot| {
            self.linked(dot, address)
        }));
        let groups_to_a_name = atlas.groups.len() / atlas.labelled.len();
        let named = |n: usize| (places[n], usize::from(atlas.points[n].group) / groups_to_a_name);
        // On other axes the groups overlap, and a name would claim a place that is not its own.
        if self.plane.is_usual {
            marks.extend(group_names(&atlas.labelled, places.len(), &named));
        }
        let figure = Figure::new("map", "", self.x.clone(), self.y.clone());
        Figure { size: Size::Large, marks, legend: atlas.legend.clone(), ..figure }
    }

    /// The chosen club and dot, the lines to its neighbours, and their labels.
    pub fn highlights(&self, view: &View, neighbours: &[usize], address: &Address) -> Highlights {
        let (atlas, places) = (self.atlas, &self.plane.places);
        let mut club = view.club.map_or(Vec::new(), |club| atlas.points_of(club));
        club.retain(|&n| self.is_in_season(n));
        let mut marks = Vec::new();
        if view.trail {
            let year = |n: &usize| atlas.season(&atlas.points[*n]).map(|season| season.start);
            let path = |dots: &[usize]| dots.iter().map(|&n| places[n]).collect();
            let unbroken =
                club.chunk_by(|a, b| year(a).map(|start| start + 1) == year(b)).map(path).collect();
            marks.push(Mark::Line(Line::new(path(&club), Style::MUTED, Weight::Faint)));
            marks.push(Mark::Line(Line::runs(unbroken, Style::INK, Weight::Faint)));
        }
        if let Some(pick) = view.pick {
            let (point, at) = (&atlas.points[pick], places[pick]);
            let shaded = |outline| Mark::Area(Line::new(outline, atlas.group(point).style, Weight::Normal));
            marks.extend(self.plane.region(atlas, point).map(|region| shaded(region.outline(at))));
            let spokes = neighbours.iter().map(|&other| vec![at, places[other]]).collect();
            marks.push(Mark::Line(Line::runs(spokes, Style::INK, Weight::Normal)));
        }
        let lit = club.iter().chain(neighbours).chain(&view.pick).filter(|&&n| self.holds(n));
        marks.extend(lit.map(|&n| Mark::Dot(self.linked(self.dot(n, Weight::Strong), address))));
        marks.extend(view.pick.filter(|&pick| self.holds(pick)).map(|pick| Mark::Ring(places[pick])));

        let fade_the_rest = view.club.is_some() || view.pick.is_some();
        let labels = if fade_the_rest {
            self.selection_labels(view.pick, neighbours, &club)
        } else {
            self.landmarks()
        };
        let is_in_sight = |label: &Label| label.point.is_some_and(|n| self.holds(n as usize));
        marks.extend(labels.into_iter().filter(is_in_sight).map(Mark::Label));
        Highlights { marks, fade_the_rest }
    }

    fn label(&self, n: usize, text: String, weight: Weight) -> Label {
        Label { point: Some(n as u32), ..Label::new(self.plane.places[n], text, Style::INK, weight) }
    }

    /// "Hearts 25/26".
    fn brief_name(&self, n: usize) -> String {
        let (atlas, point) = (self.atlas, &self.atlas.points[n]);
        atlas.season(point).map_or_else(
            || atlas.name(point),
            |season| format!("{} {}", atlas.short_name(point), season.short()),
        )
    }

    /// The most wanted go first, and take the room.
    fn selection_labels(&self, pick: Option<usize>, neighbours: &[usize], club: &[usize]) -> Vec<Label> {
        let atlas = self.atlas;
        let chosen = pick.map(|n| self.label(n, atlas.name(&atlas.points[n]), Weight::Strong));
        // The panel's list goes by these numbers.
        let numbered = (1..).zip(neighbours).map(|(rank, &n): (usize, _)| Label {
            short: rank.to_string(),
            ..self.label(n, format!("{rank}. {}", self.brief_name(n)), Weight::Normal)
        });
        let rest = club.iter().rev().filter(|&&n| pick != Some(n) && !neighbours.contains(&n)).map(|&n| {
            let point = &atlas.points[n];
            let season = atlas.season(point).filter(|_| point.name.is_empty());
            self.label(n, season.map_or_else(|| point.name.clone(), |season| season.short()), Weight::Faint)
        });
        chosen.into_iter().chain(numbered).chain(rest).collect()
    }

    /// With nothing chosen: every dot if they are few, or else those at the edges.
    fn landmarks(&self) -> Vec<Label> {
        let few: Vec<usize> = self.in_sight().take(FEW_DOTS + 1).collect();
        if few.len() <= FEW_DOTS {
            let one_season = self.settings.from.is_some() && self.settings.from == self.settings.to;
            let name = |n: usize| match one_season {
                true => self.atlas.short_name(&self.atlas.points[n]).to_owned(),
                false => self.brief_name(n),
            };
            return few.into_iter().map(|n| self.label(n, name(n), Weight::Normal)).collect();
        }
        let edges = self.plane.edges(self.atlas, self.settings);
        let once = edges.iter().enumerate().filter(|&(place, n)| !edges[..place].contains(n));
        let label = |n| Label {
            placement: Placement::InTheClear,
            ..self.label(n, self.brief_name(n), Weight::Faint)
        };
        once.map(|(_, &n)| label(n)).collect()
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
