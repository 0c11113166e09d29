use crate::{
    Atlas, Axis, MapAxis, Measure, Point, Region, Xy,
    measure::Source,
    settings::{AxisSettings, WindowSettings},
    words,
};

/// A map's dots on two axes. The choice of axes moves the dots, and changes no group and no neighbour.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    pub x: Axis,
    pub y: Axis,
    /// One for each of the atlas's points. It holds a NaN where the point lacks that measure.
    pub places: Vec<Xy>,
    /// `None` on a map whose axes are not measures.
    pub measures: Option<[MapAxis; 2]>,
    /// These are the axes that the map opens with.
    pub is_usual: bool,
}

/// How an axis changes with each of a dot's scores. `None` if it does not follow from them.
fn slopes(axis: MapAxis, atlas: &Atlas, point: &Point) -> Option<crate::PerMeasure<f32>> {
    let scale = match axis {
        MapAxis::Score(_) => 1.0,
        MapAxis::PerGame(measure) => atlas.pool(point).deviations[measure.place()?],
    };
    Some(axis.measure().weights()?.map(|weight| weight as f32 * scale))
}

/// NaN where the dot has no such figure.
fn value(axis: MapAxis, atlas: &Atlas, point: &Point) -> f32 {
    let value = match (axis, axis.measure().source()) {
        (_, Source::Points) => point.points_per_game,
        (_, Source::PointsOverPlay) => point.points_over_play,
        (MapAxis::Score(_), Source::Expected(side)) => point.xg.map(|xg| xg.scores[side]),
        (MapAxis::PerGame(_), Source::Expected(side)) => point.xg.map(|xg| xg.per_game[side]),
        (MapAxis::Score(_), _) => {
            slopes(axis, atlas, point).map(|slopes| dot_product(&slopes, &point.scores))
        }
        (MapAxis::PerGame(measure), _) => measure.place().map(|place| atlas.value(point, place)),
    };
    value.unwrap_or(f32::NAN)
}

fn dot_product(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn is_known((x, y): Xy) -> bool {
    !(x + y).is_nan()
}

impl Plane {
    pub fn new(atlas: &Atlas, chosen: &AxisSettings) -> Self {
        let measures = chosen.on(atlas);
        let other_axes = measures.filter(|_| measures != atlas.measures);
        let place = |point: &Point| {
            other_axes.map_or(point.at, |[x, y]| (value(x, atlas, point), value(y, atlas, point)))
        };
        let places: Vec<Xy> = atlas.points.iter().map(place).collect();
        let axis = |n: usize, usual: &Axis| {
            let values = places.iter().filter(|&&at| is_known(at)).map(|&(x, y)| [x, y][n]);
            let named = other_axes.map_or(usual.clone(), |axes| axes[n].around([]));
            Axis { range: Axis::around("", values).range, ..named }
        };
        Self { x: axis(0, &atlas.x), y: axis(1, &atlas.y), places, measures, is_usual: other_axes.is_none() }
    }

    /// Whether a point has both measures, and so a place.
    pub fn has(&self, point: usize) -> bool {
        is_known(self.places[point])
    }

    pub fn shows(&self, measure: Measure) -> bool {
        self.measures.iter().flatten().any(|axis| axis.measure() == measure)
    }

    /// Where luck could have put a dot. An axis of results or of expected goals has no such region.
    pub fn region(&self, atlas: &Atlas, point: &Point) -> Option<Region> {
        let (factor, [x, y]) = (&point.uncertainty.as_ref()?.region, self.measures?);
        let (across, up) = (factor.along(&slopes(x, atlas, point)?), factor.along(&slopes(y, atlas, point)?));
        Some(Region::with_covariance(
            dot_product(&across, &across),
            dot_product(&across, &up),
            dot_product(&up, &up),
        ))
    }

    /// The dots furthest right, left, up and down, among the seasons that are shown: full ones, if there are any.
    pub fn edges(&self, atlas: &Atlas, window: &WindowSettings) -> Vec<usize> {
        let reaches: [fn(Xy) -> f32; 4] = [|at| at.0, |at| -at.0, |at| at.1, |at| -at.1];
        let any_full = atlas.points.iter().any(|point| !point.provisional && window.lists(atlas, point));
        let counts = |point: &Point| !(point.provisional && any_full) && window.lists(atlas, point);
        let full = || (0..self.places.len()).filter(|&n| self.has(n) && counts(&atlas.points[n]));
        let furthest = |reach: &fn(Xy) -> f32| {
            full().max_by(|&a, &b| reach(self.places[a]).total_cmp(&reach(self.places[b])))
        };
        reaches.iter().filter_map(furthest).collect()
    }

    /// What a reader should know about axes other than the usual ones.
    pub fn caveat(&self, atlas: &Atlas) -> Option<String> {
        let is_raw = self.measures.iter().flatten().any(|axis| matches!(axis, MapAxis::PerGame(_)));
        let raw =
            if is_raw { " Figures per game are not adjusted for league or season; scores are." } else { "" };
        let with_xg =
            || (0..self.places.len()).filter(|&n| self.has(n)).filter_map(|n| atlas.season(&atlas.points[n]));
        let xg = match &atlas.xg_source {
            _ if !Measure::EXPECTED.iter().any(|&measure| self.shows(measure)) => String::new(),
            source if source.is_empty() => " No season here has expected goals.".to_owned(),
            source => format!(
                " Only seasons with expected goals from {source} are shown: {}.",
                words::span(with_xg())
            ),
        };
        (!self.is_usual).then(|| {
            format!(
                "Colours show groups that were found on {} stats, not on these two axes.{raw}{xg}",
                atlas.compared()
            )
        })
    }
}
