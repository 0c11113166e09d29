//! Title, legend, plot and source line, from the top down.

use model::{Anchor, Dot, Figure, Label, Mark, Screens, Size, Style, Weight, Xy};
use plotters::{prelude::*, style::text_anchor::HPos};

use super::canvas::{Canvas, SCALE, Type, colour, darker};
use crate::{left_margin, offset, ticks};

const WIDTH: f32 = 800.0;
const EDGE: f32 = 24.0;
const GREY: RGBColor = RGBColor(0x5a, 0x5f, 0x68);
const INK: RGBColor = RGBColor(0x1c, 0x1e, 0x21);
const TITLE: Type = Type { size: 20.0, bold: true, colour: INK };
const NOTE: Type = Type { size: 13.0, bold: false, colour: GREY };
const SMALL: Type = Type { size: 12.0, bold: false, colour: GREY };
const STRONG: Type = Type { size: 12.0, bold: true, colour: INK };

/// Items in lines that fit the page, each with where it starts.
fn wrap<T>(items: impl Iterator<Item = (T, f32)>) -> Vec<Vec<(T, f32)>> {
    let (mut lines, mut across): (Vec<Vec<_>>, f32) = (Vec::new(), f32::INFINITY);
    for (item, width) in items {
        if across + width > WIDTH - EDGE {
            lines.push(Vec::new());
            across = EDGE;
        }
        lines.last_mut().expect("a line was begun").push((item, across));
        across += width;
    }
    lines
}

/// Lines of text with their heights, from `top` down, which moves past them.
fn paragraph(text: &str, look: Type, top: &mut f32) -> Vec<(String, f32, Type)> {
    let lines = wrap(text.split_whitespace().map(|word| (word, look.width(word) + look.size * 0.3)));
    let set = |words: Vec<(&str, f32)>| {
        *top += look.size * 1.35;
        (words.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(" "), *top - look.size * 0.6, look)
    };
    lines.into_iter().map(set).collect()
}

struct Plot<'a> {
    figure: &'a Figure,
    from: Xy,
    to: Xy,
}

/// `context` says what the figure belongs to, and `source` where and when its data is from.
pub fn svg(figure: &Figure, context: &str, source: &str) -> String {
    let mut down = EDGE - 6.0;
    let mut texts = paragraph(context, SMALL, &mut down);
    texts.extend(paragraph(&figure.title, TITLE, &mut down));
    texts.extend(paragraph(&figure.note, NOTE, &mut down));
    let legend = wrap(figure.legend.iter().map(|entry| (entry, SMALL.width(&entry.0) + 32.0)));
    let legend_top = down + 16.0;
    down += legend.len() as f32 * 19.0 + if figure.y.title.is_empty() { 22.0 } else { 44.0 };
    let height = match figure.size {
        Size::Small => 320.0,
        Size::Large => 480.0,
        Size::Rows(rows) => 20.0 * f32::from(rows),
    };
    let from = (EDGE + left_margin(&ticks(&figure.y)), down);
    let plot =
        Plot { figure, from, to: (WIDTH - EDGE - f32::from(figure.right_margin.max(8)), down + height) };
    down += height + 52.0;
    texts.extend(paragraph(
        &format!("{source} Chart: Team Style Map."),
        Type { size: 11.0, ..SMALL },
        &mut down,
    ));

    let mut svg = String::new();
    {
        let page = (WIDTH, down + EDGE - 6.0);
        let canvas = Canvas(
            SVGBackend::with_string(&mut svg, ((page.0 * SCALE) as u32, (page.1 * SCALE) as u32))
                .into_drawing_area(),
        );
        canvas.rectangle((0.0, 0.0), page, WHITE.into());
        plot.draw(&canvas, page);
        texts.iter().for_each(|(text, y, look)| canvas.text(text, (EDGE, *y), HPos::Left, *look));
        for (y, line) in legend.iter().enumerate().map(|(n, line)| (legend_top + 19.0 * n as f32, line)) {
            for ((name, style), x) in line {
                canvas.dot(&Dot::new((0.0, 0.0), *style, Weight::Normal), (x + 5.0, y));
                canvas.text(name, (x + 15.0, y), HPos::Left, Type { colour: INK, ..SMALL });
            }
        }
    }
    svg
}

impl Plot<'_> {
    fn at_shares(&self, x: f32, y: f32) -> Xy {
        (self.from.0 + x * (self.to.0 - self.from.0), self.to.1 + y * (self.from.1 - self.to.1))
    }

    fn place(&self, (x, y): Xy) -> Xy {
        self.at_shares(self.figure.x.share(x), self.figure.y.share(y))
    }

    fn draw(&self, canvas: &Canvas, page: Xy) {
        let (x_ticks, y_ticks) = (ticks(&self.figure.x), ticks(&self.figure.y));
        let grid = |is_zero: bool| INK.mix(if is_zero { 0.45 } else { 0.09 });
        x_ticks.iter().for_each(|tick| {
            canvas.line([0.0, 1.0].map(|y| self.at_shares(tick.share, y)), grid(tick.is_zero), 0.5)
        });
        y_ticks.iter().for_each(|tick| {
            canvas.line([0.0, 1.0].map(|x| self.at_shares(x, tick.share)), grid(tick.is_zero), 0.5)
        });
        self.figure.marks.iter().for_each(|mark| self.mark(canvas, mark));
        // plotters cannot clip, so the margins are painted over whatever ran past the plot.
        let (from, to) = ((self.from.0 - 7.0, self.from.1 - 7.0), (self.to.0 + 7.0, self.to.1 + 7.0));
        for (a, b) in [
            ((0.0, 0.0), (page.0, from.1)),
            ((0.0, to.1), page),
            ((0.0, 0.0), (from.0, page.1)),
            ((to.0, 0.0), page),
        ] {
            canvas.rectangle(a, b, WHITE.into());
        }
        for mark in &self.figure.marks {
            if let Mark::Label(label) = mark
                && label.screens != Screens::Narrow
            {
                self.label(canvas, label);
            }
        }

        x_ticks.iter().for_each(|tick| {
            canvas.text(
                &tick.text,
                (self.at_shares(tick.share, 0.0).0, self.to.1 + 14.0),
                HPos::Center,
                SMALL,
            )
        });
        y_ticks.iter().for_each(|tick| {
            canvas.text(
                &tick.text,
                (self.from.0 - 8.0, self.at_shares(0.0, tick.share).1),
                HPos::Right,
                SMALL,
            )
        });
        let (x, y, below) = (&self.figure.x, &self.figure.y, self.to.1 + 34.0);
        canvas.text(&x.title, (self.at_shares(0.5, 0.0).0, below), HPos::Center, STRONG);
        canvas.text(&y.title, (EDGE, self.from.1 - 16.0), HPos::Left, STRONG);
        if let Some((low, high)) = &x.ends {
            canvas.text(&format!("← {low}"), (self.from.0, below), HPos::Left, SMALL);
            canvas.text(&format!("{high} →"), (self.to.0, below), HPos::Right, SMALL);
        }
        if let Some((low, high)) = &y.ends {
            canvas.text(
                &format!("↑ {high}   ·   ↓ {low}"),
                (EDGE + STRONG.width(&y.title) + 10.0, self.from.1 - 16.0),
                HPos::Left,
                SMALL,
            );
        }
    }

    fn mark(&self, canvas: &Canvas, mark: &Mark) {
        let path = |run: &[Xy]| run.iter().map(|&at| self.place(at)).collect::<Vec<_>>();
        match mark {
            Mark::Dot(dot) => canvas.dot(dot, self.place(dot.at)),
            Mark::Cloud(look, dots) => dots.iter().for_each(|&at| canvas.dot(look, self.place(at))),
            Mark::Line(line) => {
                let (opacity, width) = [(0.55, 1.0), (1.0, 1.5), (1.0, 3.0)][line.weight as usize];
                line.runs
                    .iter()
                    .for_each(|run| canvas.line(path(run), colour(line.style).mix(opacity), width));
            }
            Mark::Area(area) => {
                area.runs.iter().for_each(|run| canvas.area(path(run), colour(area.style).mix(0.18)))
            }
            Mark::Ring(at) => canvas.circle(self.place(*at), 10.0, INK.stroke_width(3)),
            Mark::Veil => canvas.rectangle(self.from, self.to, WHITE.mix(0.68)),
            Mark::Label(_) => {}
        }
    }

    fn label(&self, canvas: &Canvas, label: &Label) {
        let ((x, y), (dx, dy)) = (self.place(label.at), offset(label.anchor));
        let colour = if label.weight == Weight::Faint || label.style == Style::MUTED {
            GREY
        } else {
            darker(colour(label.style))
        };
        let look = Type {
            size: if label.weight == Weight::Strong { 13.0 } else { 12.0 },
            bold: label.weight == Weight::Strong,
            colour,
        };
        let width = look.width(&label.text);
        let (align, left) = match label.anchor {
            Anchor::Right => (HPos::Left, x + dx),
            Anchor::Left => (HPos::Right, x + dx - width),
            _ => (HPos::Center, x - width / 2.0),
        };
        canvas.rectangle((left, y + dy - 7.0), (left + width, y + dy + 7.0), WHITE.mix(0.88));
        canvas.text(&label.text, (x + dx, y + dy), align, look);
    }
}
