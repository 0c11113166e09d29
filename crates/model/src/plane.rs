use crate::{
    Atlas, Axis, MapAxis, Point, Region, Xy,
    measure::Source,
    settings::{AxisSettings, WindowSettings},
};

/// A map's dots on two axes. The choice of axes moves the dots, and changes no group and no neighbour.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    pub x: Axis,
    pub y: Axis,
    /// One for each of the atlas's points.
    pub places: Vec<Xy>,
    /// `None` on a map whose axes are not measures.
    pub measures: Option<[MapAxis; 2]>,
    /// These are the axes that the map opens with.
    pub is_usual: bool,
}

/// An axis as a linear map of a dot's scores: an offset and weights. `None` if it is not one.
fn linear(axis: MapAxis, atlas: &Atlas, point: &Point) -> Option<(f32, crate::PerMeasure<f32>)> {
    let measure = axis.measure();
    let (offset, scale) = match axis {
        MapAxis::Score(_) => (0.0, 1.0),
        MapAxis::PerGame(_) => {
            let (pool, place) = (atlas.pool(point), measure.place()?);
            (pool.means[place], pool.deviations[place])
        }
    };
    Some((offset, measure.weights()?.map(|weight| weight as f32 * scale)))
}

fn dot_product(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Plane {
    pub fn new(atlas: &Atlas, chosen: &AxisSettings) -> Self {
        let measures = chosen.on(atlas);
        let other_axes = measures.filter(|_| measures != atlas.measures);
        let value = |axis: MapAxis, point: &Point| match linear(axis, atlas, point) {
            Some((offset, weights)) => offset + dot_product(&weights, &point.scores),
            None => match axis.measure().source() {
                Source::Points => point.points_per_game.unwrap_or(f32::NAN),
                Source::Own(_) | Source::Opponents(_) | Source::Blend(_) => {
                    unreachable!("these are linear in the scores")
                }
            },
        };
        let place = |point: &Point| other_axes.map_or(point.at, |[x, y]| (value(x, point), value(y, point)));
        let places: Vec<Xy> = atlas.points.iter().map(place).collect();
        let axis = |n: usize, usual: &Axis| {
            let values = places.iter().map(|&(x, y)| [x, y][n]);
            let named = other_axes.map_or(usual.clone(), |axes| axes[n].around([]));
            Axis { range: Axis::around("", values).range, ..named }
        };
        Self { x: axis(0, &atlas.x), y: axis(1, &atlas.y), places, measures, is_usual: other_axes.is_none() }
    }

    /// Where luck could have put a dot. An axis of results has no such region.
    pub fn region(&self, atlas: &Atlas, point: &Point) -> Option<Region> {
        let (factor, [x, y]) = (&point.uncertainty.as_ref()?.region, self.measures?);
        let (across, up) =
            (factor.along(&linear(x, atlas, point)?.1), factor.along(&linear(y, atlas, point)?.1));
        Some(Region::with_covariance(
            dot_product(&across, &across),
            dot_product(&across, &up),
            dot_product(&up, &up),
        ))
    }

    /// The full dots furthest right, left, up and down, among the seasons that are shown.
    pub fn edges(&self, atlas: &Atlas, window: &WindowSettings) -> Vec<usize> {
        let reaches: [fn(Xy) -> f32; 4] = [|at| at.0, |at| -at.0, |at| at.1, |at| -at.1];
        let counts = |point: &Point| !point.provisional && window.shows(atlas.season(point));
        let full = || (0..self.places.len()).filter(|&n| counts(&atlas.points[n]));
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
        (!self.is_usual).then(|| {
            format!(
                "Colours show groups that were found on {} stats, not on these two axes.{raw}",
                atlas.compared()
            )
        })
    }
}
