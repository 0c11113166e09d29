//! Marks as SVG. Places are percentages, so a chart takes any size and its text and dots keep theirs.

use std::fmt::Write;

use charts::{offset, outline, radius};
use leptos::{prelude::*, svg};
use model::{Anchor, Axis, Dot, Label, Line, Mark, Style, Weight, Xy};

/// The side of the square that paths are drawn in, before it is stretched over the plot.
const SQUARE: f32 = 2000.0;
/// The plot's size in pixels, until the browser has measured it.
pub const USUAL_SIZE: Xy = (740.0, 520.0);

pub struct Painter<'a> {
    pub x: &'a Axis,
    pub y: &'a Axis,
    pub size: Xy,
    /// Whether marks carry the browser's own tooltips.
    pub titles: bool,
}

pub fn percent(share: f32) -> String {
    format!("{:.2}%", 100.0 * share)
}

fn class(kind: &str, style: Style, weight: Weight) -> String {
    format!("{kind} c{}{}", style.colour, [" faint", "", " strong"][weight as usize])
}

/// A group's marker, to stand beside its name.
pub fn swatch(style: Style) -> AnyView {
    let shape = svg::r#use()
        .attr("href", format!("#s{}", style.shape))
        .attr("x", "8")
        .attr("y", "8")
        .class(class("dot", style, Weight::Normal));
    svg::svg().class("swatch").attr("aria-hidden", "true").child(shape).into_any()
}

/// The shapes that dots refer to, once for each page.
#[cfg(feature = "ssr")]
pub fn shapes() -> AnyView {
    let shape = |n: u8| {
        let corners: Vec<String> = outline(n, false).iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
        svg::polygon().id(format!("s{n}")).class("shape").attr("points", corners.join(" "))
    };
    let shapes: Vec<_> = (0..Style::SHAPES as u8).map(shape).collect();
    svg::svg().class("shapes").attr("aria-hidden", "true").child(svg::defs().child(shapes)).into_any()
}

impl Painter<'_> {
    fn percents(&self, at: Xy) -> (String, String) {
        (percent(self.x.share(at.0)), percent(1.0 - self.y.share(at.1)))
    }

    fn step(&self, path: &mut String, command: char, at: Xy) {
        let (x, y) = (self.x.share(at.0) * SQUARE, (1.0 - self.y.share(at.1)) * SQUARE);
        let _ = write!(path, "{command}{} {}", x.round() as i32, y.round() as i32);
    }

    /// Wraps a mark in its link. The tables and the plot's own keys are the keyboard's way to these.
    fn linked(&self, href: String, tip: String, mark: AnyView) -> AnyView {
        let title = (self.titles && !tip.is_empty()).then(|| svg::title().child(tip));
        let href = Some(href).filter(|href| !href.is_empty());
        svg::a()
            .attr("tabindex", href.as_ref().map(|_| "-1"))
            .attr("href", href)
            .child((title, mark))
            .into_any()
    }

    fn dot(&self, dot: Dot) -> AnyView {
        let ((x, y), kind) = (self.percents(dot.at), if dot.hollow { "dot hollow" } else { "dot" });
        let shape = svg::r#use()
            .attr("href", format!("#s{}", dot.style.shape))
            .attr("x", x)
            .attr("y", y)
            .class(class(kind, dot.style, dot.weight));
        self.linked(dot.href, dot.tip, shape.into_any())
    }

    fn stretched(paths: Vec<(String, String)>) -> AnyView {
        let paths: Vec<_> =
            paths.into_iter().map(|(class, path)| svg::path().class(class).attr("d", path)).collect();
        svg::svg()
            .attr("viewBox", "0 0 2000 2000")
            .attr("preserveAspectRatio", "none")
            .child(paths)
            .into_any()
    }

    fn cloud(&self, look: &Dot, dots: &[Xy]) -> AnyView {
        let reach = radius(look.weight) * SQUARE * (self.size.0 / USUAL_SIZE.0).clamp(0.6, 1.0);
        let (mut shape, mut last) = (String::new(), (0, 0));
        for (x, y) in outline(look.style.shape, true) {
            let corner = ((x * reach / self.size.0).round() as i32, (y * reach / self.size.1).round() as i32);
            let _ = write!(
                shape,
                "{}{} {}",
                if shape.is_empty() { 'm' } else { 'l' },
                corner.0 - last.0,
                corner.1 - last.1
            );
            last = corner;
        }
        let mut path = String::new();
        for &at in dots {
            self.step(&mut path, 'M', at);
            path.extend([&shape, "z"]);
        }
        Self::stretched(vec![(
            class(if look.hollow { "cloud hollow" } else { "cloud" }, look.style, Weight::Normal),
            path,
        )])
    }

    fn line(&self, kind: &str, line: Line) -> AnyView {
        let mut path = String::new();
        for run in &line.runs {
            run.iter()
                .enumerate()
                .for_each(|(n, &at)| self.step(&mut path, if n == 0 { 'M' } else { 'L' }, at));
            path.extend((kind == "area").then_some('z'));
        }
        // A thin line is hard to hit, so a linked one has a wide, unseen twin.
        let target = (!line.href.is_empty()).then(|| ("target".to_owned(), path.clone()));
        self.linked(
            line.href,
            line.tip,
            Self::stretched(
                [(class(kind, line.style, line.weight), path)].into_iter().chain(target).collect(),
            ),
        )
    }

    fn label(&self, label: Label) -> AnyView {
        let ((x, y), (dx, dy)) = (self.percents(label.at), offset(label.anchor));
        let anchor = match label.anchor {
            Anchor::Right => "start",
            Anchor::Left => "end",
            _ => "middle",
        };
        let class = class(
            ["label", "label wide-only", "label narrow-only"][label.screens as usize],
            label.style,
            label.weight,
        );
        let text = svg::text()
            .attr("x", x)
            .attr("y", y)
            .attr("dx", (dx as i32).to_string())
            .attr("dy", (dy as i32 + 4).to_string());
        let text = text.attr("text-anchor", anchor).child(label.text);
        svg::a()
            .attr("href", Some(label.href).filter(|href| !href.is_empty()))
            .class(class)
            .child(text)
            .into_any()
    }

    pub fn paint(&self, marks: Vec<Mark>) -> Vec<AnyView> {
        let paint = |mark| match mark {
            Mark::Dot(dot) => self.dot(dot),
            Mark::Cloud(look, dots) => self.cloud(&look, &dots),
            Mark::Line(line) => self.line("line", line),
            Mark::Area(area) => self.line("area", area),
            Mark::Label(label) => self.label(label),
            Mark::Ring(at) => {
                let (x, y) = self.percents(at);
                svg::circle().class("ring").attr("cx", x).attr("cy", y).attr("r", "10").into_any()
            }
            Mark::Veil => svg::rect().class("veil").attr("width", "100%").attr("height", "100%").into_any(),
        };
        marks.into_iter().map(paint).collect()
    }
}
