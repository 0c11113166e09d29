//! A chart as a sheet of its own: title, legend, plot and source line, from the top down.

use model::{Align, Figure, Size, Xy};

use super::{Layer, Scene, usual_size};
use crate::{
    Item, Shape,
    look::{self, Look},
};

const WIDTH: f32 = 800.0;
const EDGE: f32 = 24.0;
/// A small chart has the whole sheet's width, and so needs more height than on the page.
const SMALL_HEIGHT: f32 = 320.0;

pub struct Sheet {
    pub size: Xy,
    /// The words around the chart and its legend, from the sheet's top left.
    pub words: Vec<Item>,
    /// The plot's top left.
    pub origin: Xy,
    pub scene: Scene,
    pub overlay: Layer,
}

/// Items in lines that fit the sheet, each with where it starts.
fn wrap<T>(items: impl Iterator<Item = (T, f32)>, gap: f32) -> Vec<Vec<(T, f32)>> {
    let (mut lines, mut across): (Vec<Vec<_>>, f32) = (Vec::new(), f32::INFINITY);
    for (item, width) in items {
        if across + width > WIDTH - EDGE {
            lines.push(Vec::new());
            across = EDGE;
        }
        lines.last_mut().expect("a line was begun").push((item, across));
        across += width + gap;
    }
    lines
}

/// Adds lines of text from `down`, which moves past them.
fn paragraph(text: &str, look: &'static Look, down: &mut f32, words: &mut Vec<Item>) {
    for line in wrap(text.split_whitespace().map(|word| (word, look.width(word))), look.width(" ")) {
        *down += look.size * 1.35;
        let line: Vec<&str> = line.into_iter().map(|(word, _)| word).collect();
        words.push(Item::text(line.join(" "), look, (EDGE, *down), (0.0, -0.6 * look.size), Align::Start));
    }
}

impl Sheet {
    /// `source` says where and when the data is from.
    pub fn new(figure: &Figure, source: &str) -> Self {
        let (mut down, mut words) = (EDGE - 6.0, Vec::new());
        for (text, look) in
            [(&figure.kicker, &look::TICK), (&figure.title, &look::TITLE), (&figure.note, &look::NOTE)]
        {
            paragraph(text, look, &mut down, &mut words);
        }
        for line in
            wrap(figure.legend.iter().map(|group| (group, 15.0 + look::LEGEND.width(&group.name))), 16.0)
        {
            down += 19.0;
            for (group, across) in line {
                words.push(Item::new(Shape::Symbol((across + 5.0, down - 3.0)), &look::SWATCH, group.style));
                words.push(Item::text(
                    &group.name,
                    &look::LEGEND,
                    (across, down),
                    (15.0, -3.0),
                    Align::Start,
                ));
            }
        }
        let height = match (figure.size, usual_size(figure.size).1) {
            (Size::Small, _) => SMALL_HEIGHT,
            (Size::Rows(_), usual) if usual < SMALL_HEIGHT => SMALL_HEIGHT.min(1.6 * usual),
            (_, usual) => usual,
        };
        let scene = Scene::new(figure, (WIDTH - 2.0 * EDGE, height));
        let origin = (EDGE + scene.frame.left, down + 16.0 + scene.frame.top);
        down = origin.1 + height + scene.frame.bottom + 10.0;
        paragraph(&figure.footnote, &look::SOURCE, &mut down, &mut words);
        paragraph(&format!("{source} Chart: Team Style Map."), &look::SOURCE, &mut down, &mut words);
        Self {
            size: (WIDTH, down + EDGE - 6.0),
            words,
            origin,
            overlay: scene.overlay(&figure.highlights),
            scene,
        }
    }
}
