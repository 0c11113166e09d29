//! A chart as a sheet of its own: title, legend, plot and source line, from the top down.

use model::{Align, Figure, Group, Size, Ticks, Xy};

use super::{Layer, Scene, usual_size};
use crate::{
    Item, Shape,
    look::{self, Look},
};

const USUAL_WIDTH: f32 = 800.0;
/// A sheet of a given size is laid out as if it were this large at the least, and then scaled.
const LEAST_AT_FULL_SCALE: Xy = (USUAL_WIDTH, 525.0);
const EDGE: f32 = 24.0;
/// A small chart has the whole sheet's width, and so needs more height than on the page.
const SMALL_HEIGHT: f32 = 320.0;
/// On a sheet of a given size, the plot keeps this share of the height.
const LEAST_PLOT: f32 = 0.45;
/// And a chart of rows this much of its usual height.
const LEAST_OF_ROWS: f32 = 0.8;

pub struct Sheet {
    pub size: Xy,
    /// The words around the chart and its legend, from the sheet's top left.
    pub words: Vec<Item>,
    /// The plot's top left.
    pub origin: Xy,
    pub scene: Scene,
    pub overlay: Layer,
}

/// The words above or below a plot, from the top down.
struct Column {
    width: f32,
    down: f32,
    words: Vec<Item>,
}

impl Column {
    fn paragraph(&mut self, text: &str, look: &'static Look) {
        for line in look.wrap(text, self.width - 2.0 * EDGE) {
            self.down += look.size * 1.35;
            self.words.push(Item::text(line, look, (EDGE, self.down), (0.0, -0.6 * look.size), Align::Start));
        }
    }

    fn legend(&mut self, groups: &[Group]) {
        let mut across = f32::INFINITY;
        for group in groups {
            let width = 15.0 + look::LEGEND.width(&group.name);
            if across + width > self.width - EDGE {
                (across, self.down) = (EDGE, self.down + 19.0);
            }
            self.words.extend([
                Item::new(Shape::Symbol((across + 5.0, self.down - 3.0)), &look::SWATCH, group.style),
                Item::text(&group.name, &look::LEGEND, (across, self.down), (15.0, -3.0), Align::Start),
            ]);
            across += width + 16.0;
        }
    }
}

impl Sheet {
    /// `source` says where and when the data is from.
    pub fn new(figure: &Figure, source: &str) -> Self {
        let usual = match (figure.size, usual_size(figure.size).1) {
            (Size::Small, _) => SMALL_HEIGHT,
            (Size::Rows(_), usual) if usual < SMALL_HEIGHT => SMALL_HEIGHT.min(1.6 * usual),
            (_, usual) => usual,
        };
        let Some(size) = figure.paper.size else {
            return Self::around(figure, source, &figure.footnote, (USUAL_WIDTH, usual));
        };
        let (width, height) = (f32::from(size.width), f32::from(size.height));
        let has_rows =
            matches!((figure.size, &figure.y.ticks), (Size::Rows(_), Ticks::Named(_) | Ticks::Bare(_)));
        let mut scale = f32::min(width / LEAST_AT_FULL_SCALE.0, height / LEAST_AT_FULL_SCALE.1);
        // Rows of text need the usual width. Any other chart has a layout for a narrow sheet.
        scale = if has_rows { scale } else { scale.max(1.0) };
        // Where the words leave the plot too little, the footnote goes, and then everything shrinks. The source stays.
        loop {
            let (width, height) = (width / scale, height / scale);
            let least =
                if has_rows { LEAST_OF_ROWS * usual_size(figure.size).1 } else { LEAST_PLOT * height };
            for footnote in [&*figure.footnote, ""] {
                let plot = height - (Self::around(figure, source, footnote, (width, least)).size.1 - least);
                if plot >= least {
                    return Self {
                        size: (width, height),
                        ..Self::around(figure, source, footnote, (width, plot))
                    };
                }
            }
            scale *= 0.9;
        }
    }

    /// The words around a plot of this height, on a sheet of this width.
    fn around(figure: &Figure, source: &str, footnote: &str, (width, height): Xy) -> Self {
        let mut column = Column { width, down: EDGE - 6.0, words: Vec::new() };
        for (text, look) in
            [(&figure.kicker, &look::TICK), (&figure.title, &look::TITLE), (&figure.note, &look::NOTE)]
        {
            column.paragraph(text, look);
        }
        column.legend(&figure.legend);
        let scene = Scene::new(figure, (width - 2.0 * EDGE, height));
        let origin = (EDGE + scene.frame.left, column.down + 16.0 + scene.frame.top);
        column.down = origin.1 + height + scene.frame.bottom + 10.0;
        column.paragraph(footnote, &look::SOURCE);
        column.paragraph(&format!("{source} Chart: Team Style Map."), &look::SOURCE);
        let overlay = scene.overlay(&figure.highlights);
        Self { size: (width, column.down + EDGE - 6.0), words: column.words, origin, overlay, scene }
    }
}
