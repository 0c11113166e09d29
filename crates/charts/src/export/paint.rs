//! Paints a sheet with plotters.

use model::{Figure, Xy};
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::{
    Item, Rect, Shape,
    layout::sheet::Sheet,
    look::{FADED, Ink},
    outline,
    theme::{LIGHT, Theme},
};

/// plotters rounds to whole numbers, so everything is drawn at twice the size.
const SCALE: f32 = 2.0;
const THEME: Theme = Theme { paper: 0xffffff, ..LIGHT };

#[derive(Clone, Copy)]
struct Painter<'a, 'svg> {
    area: &'a DrawingArea<SVGBackend<'svg>, Shift>,
    origin: Xy,
    opacity: f32,
    symbol_scale: f32,
}

/// `context` says what the figure belongs to, and `source` where and when its data is from.
pub fn svg(figure: &Figure, context: &str, source: &str) -> String {
    let (sheet, mut svg) = (Sheet::new(figure, context, source), String::new());
    let pixels = ((sheet.size.0 * SCALE) as u32, (sheet.size.1 * SCALE) as u32);
    let area = SVGBackend::with_string(&mut svg, pixels).into_drawing_area();
    let page = Painter { area: &area, origin: (0.0, 0.0), opacity: 1.0, symbol_scale: 1.0 };
    let plot = Painter { origin: sheet.origin, symbol_scale: sheet.scene.frame.symbol_scale, ..page };
    let backdrop = Painter { opacity: if figure.highlights.fade_the_rest { FADED } else { 1.0 }, ..plot };
    page.blank((0.0, 0.0), sheet.size, 1.0);
    let Sheet { scene, overlay, words, .. } = &sheet;
    let layers = [
        (plot, &scene.grid),
        (backdrop, &scene.backdrop.items),
        (plot, &overlay.items),
        (plot, &scene.axes),
        (page, words),
    ];
    for (painter, items) in layers {
        items.iter().for_each(|item| painter.paint(item));
    }
    drop(area);
    svg
}

impl Painter<'_, '_> {
    fn pixel(self, (x, y): Xy) -> (i32, i32) {
        (((self.origin.0 + x) * SCALE).round() as i32, ((self.origin.1 + y) * SCALE).round() as i32)
    }

    fn ink(self, ink: Ink, own: u8, opacity: f32) -> RGBAColor {
        let [_, red, green, blue] = THEME.colour(ink, own).to_be_bytes();
        RGBColor(red, green, blue).mix((f64::from(opacity * self.opacity) * 100.0).round() / 100.0)
    }

    fn draw<Element>(self, element: Element)
    where
        for<'e> &'e Element: plotters::element::PointCollection<'e, (i32, i32)>,
        Element: for<'b> plotters::element::Drawable<SVGBackend<'b>>,
    {
        self.area.draw(&element).expect("drawing into a string cannot fail");
    }

    fn blank(self, from: Xy, to: Xy, opacity: f32) {
        self.draw(Rectangle::new(
            [self.pixel(from), self.pixel(to)],
            self.ink(Ink::Paper, 0, opacity).filled(),
        ));
    }

    /// The item's fill and then its stroke, as far as it has them.
    fn pens(self, item: &Item) -> impl Iterator<Item = ShapeStyle> {
        let fill = item.look.fill.map(|(ink, opacity)| self.ink(ink, item.style.colour, opacity).filled());
        let stroke = item.look.stroke.map(|(ink, opacity, width)| {
            self.ink(ink, item.style.colour, opacity).stroke_width((width * SCALE).round() as u32)
        });
        fill.into_iter().chain(stroke)
    }

    fn path(self, item: &Item, points: &[Xy], is_closed: bool) {
        let pixels = || points.iter().map(|&at| self.pixel(at));
        for pen in self.pens(item) {
            match pen.filled {
                true => self.draw(Polygon::new(pixels().collect::<Vec<_>>(), pen)),
                // Going round to the second corner again joins the first one cleanly.
                false => self.draw(PathElement::new(
                    pixels().chain(pixels().take(2 * usize::from(is_closed))).collect::<Vec<_>>(),
                    pen,
                )),
            }
        }
    }

    fn symbol(self, item: &Item, (x, y): Xy) {
        let radius = item.look.size * self.symbol_scale;
        if item.style.shape == 0 {
            return self.pens(item).for_each(|pen| {
                self.draw(Circle::new(self.pixel((x, y)), (radius * SCALE).round() as i32, pen))
            });
        }
        let corners: Vec<Xy> = outline(item.style.shape)
            .into_iter()
            .map(|(dx, dy)| (x + dx * radius, y + dy * radius))
            .collect();
        self.path(item, &corners, true);
    }

    fn paint(self, item: &Item) {
        let look = item.look;
        match &item.shape {
            Shape::Symbol(at) => self.symbol(item, *at),
            Shape::Cloud(dots) => dots.iter().for_each(|&at| self.symbol(item, at)),
            Shape::Path(runs) => runs.iter().for_each(|run| self.path(item, run, look.fill.is_some())),
            Shape::Text { text, at, offset, align } => {
                // plotters cannot outline letters, so a halo is a patch of paper.
                if let Some(Rect { middle: (x, y), half }) = item.text_box().filter(|_| look.stroke.is_some())
                {
                    self.blank((x - half.0, y - half.1), (x + half.0, y + half.1), 0.85);
                }
                // plotters divides a font's size by 1.24 when it writes SVG.
                let font =
                    ("Inter, Helvetica, Arial, sans-serif", f64::from(look.size * SCALE) * 1.24).into_font();
                let font = if look.bold { font.style(FontStyle::Bold) } else { font };
                let colour = self.ink(look.fill.map_or(Ink::Text, |(ink, _)| ink), item.style.colour, 1.0);
                let anchor = Pos::new([HPos::Left, HPos::Center, HPos::Right][*align as usize], VPos::Center);
                let place = self.pixel((at.0 + offset.0, at.1 + offset.1));
                self.draw(Text::new(text.clone(), place, font.color(&colour).pos(anchor)));
            }
        }
    }
}
