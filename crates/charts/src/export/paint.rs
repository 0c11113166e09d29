//! Paints a sheet with plotters.

use model::{Colour, Figure, Xy, settings};
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::{
    Item, Shape,
    layout::sheet::Sheet,
    look::{FADED, HALO, Ink},
    outline,
    theme::{DARK, LIGHT, Theme},
};

/// plotters rounds to whole numbers, so everything is drawn at twice the size.
const SCALE: f32 = 2.0;
const ON_WHITE: Theme = Theme { paper: 0xffffff, ..LIGHT };

#[derive(Clone, Copy)]
struct Painter<'a, 'svg> {
    area: &'a DrawingArea<SVGBackend<'svg>, Shift>,
    origin: Xy,
    symbol_scale: f32,
    theme: &'a Theme,
}

/// What plotters draws for some items, without the `<svg>` element around it.
fn painted(sheet: &Sheet, theme: &Theme, origin: Xy, items: &[&Item]) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, pixels(sheet)).into_drawing_area();
    let painter = Painter { area: &area, origin, symbol_scale: sheet.scene.frame.symbol_scale, theme };
    items.iter().for_each(|item| painter.paint(item));
    drop(area);
    svg.split_once('\n').map_or("", |(_, inner)| inner.trim_end().trim_end_matches("</svg>")).to_owned()
}

fn pixels(sheet: &Sheet) -> (u32, u32) {
    ((sheet.size.0 * SCALE) as u32, (sheet.size.1 * SCALE) as u32)
}

/// `source` says where and when the data is from. Each layer is a named group, for a designer to work on.
pub fn svg(figure: &Figure, source: &str) -> String {
    let sheet = Sheet::new(figure, source);
    let (Sheet { scene, overlay, words, origin, .. }, (width, height)) = (&sheet, pixels(&sheet));
    let theme = if figure.paper.theme == Some(settings::Theme::Dark) { &DARK } else { &ON_WHITE };
    let (across, down) =
        figure.paper.size.map_or((width, height), |size| (size.width.into(), size.height.into()));
    let has_halo = |item: &&Item| matches!(item.shape, Shape::Text { .. }) && item.look.stroke.is_some();
    let (labels, marks): (Vec<&Item>, Vec<&Item>) =
        overlay.items.iter().chain(&scene.axes).partition(has_halo);
    let faded = format!(r#" opacity="{}""#, if figure.highlights.fade_the_rest { FADED } else { 1.0 });
    // plotters cannot outline letters, so they inherit their halo from their group.
    let halo = format!(
        r##" stroke="#{:06x}" stroke-width="{}" stroke-linejoin="round" paint-order="stroke""##,
        theme.paper,
        HALO * SCALE
    );
    let layers = [
        ("grid", "", *origin, scene.grid.iter().collect()),
        ("marks", &faded, *origin, scene.backdrop.items.iter().collect()),
        ("highlights", "", *origin, marks),
        ("labels", &halo, *origin, labels),
        ("words", "", (0.0, 0.0), words.iter().collect()),
    ];
    let layers = layers.map(|(id, style, origin, items): (&str, &str, Xy, Vec<&Item>)| {
        format!("<g id=\"{id}\"{style}>\n{}</g>\n", painted(&sheet, theme, origin, &items))
    });
    format!(
        "<svg width=\"{across}\" height=\"{down}\" viewBox=\"0 0 {width} {height}\" preserveAspectRatio=\"none\" xmlns=\"http://www.w3.org/2000/svg\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#{:06x}\"/>\n{}</svg>\n",
        theme.paper,
        layers.concat()
    )
}

impl Painter<'_, '_> {
    fn pixel(self, (x, y): Xy) -> (i32, i32) {
        (((self.origin.0 + x) * SCALE).round() as i32, ((self.origin.1 + y) * SCALE).round() as i32)
    }

    fn ink(self, ink: Ink, own: Colour, opacity: f32) -> RGBAColor {
        let [_, red, green, blue] = self.theme.colour(ink, own).to_be_bytes();
        RGBColor(red, green, blue).mix((f64::from(opacity) * 100.0).round() / 100.0)
    }

    fn draw<Element>(self, element: Element)
    where
        for<'e> &'e Element: plotters::element::PointCollection<'e, (i32, i32)>,
        Element: for<'b> plotters::element::Drawable<SVGBackend<'b>>,
    {
        self.area.draw(&element).expect("drawing into a string cannot fail");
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
