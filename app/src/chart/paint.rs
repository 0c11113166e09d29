//! Paints a scene's items as SVG. Places are written as shares of the plot, so the HTML fits any screen
//! until the browser lays it out again.

use std::fmt::Write;

use charts::{Frame, Item, Shape, look::SWATCH, outline};
use leptos::{prelude::*, svg};
use model::{Colour, Group, Style, Xy};

use crate::Erase;

/// The side of the square that paths are drawn in, before it is stretched over the plot.
const SQUARE: f32 = 2000.0;

pub fn percent(share: f32) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// The class and the style that give an element a look and a colour.
pub fn coloured(look: &str, colour: Colour) -> (String, Option<String>) {
    match colour {
        Colour::Palette(n) => (format!("{look} c{n}"), None),
        Colour::Club { light, dark } => {
            (format!("{look} club"), Some(format!("--light:#{light:06x};--dark:#{dark:06x}")))
        }
    }
}

fn symbol(style: Style, look: &str, x: String, y: String) -> AnyView {
    let shape = svg::r#use().attr("href", format!("#s{}", style.shape));
    let (class, colours) = coloured(look, style.colour);
    shape.attr("x", x).attr("y", y).class(class).attr("style", colours).erased()
}

/// A group's marker, to stand beside its name.
pub fn swatch(style: Style) -> AnyView {
    let marker = symbol(style, SWATCH.name, percent(0.5), percent(0.5));
    svg::svg().class("swatch").attr("aria-hidden", "true").child(marker).erased()
}

pub fn legend(groups: &[Group]) -> AnyView {
    let entries: Vec<_> =
        groups.iter().map(|group| view! { <li>{swatch(group.style)}{group.name.clone()}</li> }).collect();
    view! { <ul class="legend">{entries}</ul> }.erased()
}

/// The shapes that symbols refer to, once for each page.
#[cfg(feature = "ssr")]
pub fn shapes() -> AnyView {
    let polygon = |n: u8| {
        let corners: Vec<String> = outline(n).iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
        svg::polygon().id(format!("s{n}")).class("shape").attr("points", corners.join(" "))
    };
    let circle = svg::circle().id("s0").class("shape").attr("r", "1");
    let shapes = svg::defs().child((circle, (1..Style::SHAPES as u8).map(polygon).collect::<Vec<_>>()));
    svg::svg().class("shapes").attr("aria-hidden", "true").child(shapes).erased()
}

fn in_square(frame: &Frame, (x, y): Xy) -> (i32, i32) {
    ((x / frame.plot.0 * SQUARE).round() as i32, (y / frame.plot.1 * SQUARE).round() as i32)
}

fn step(path: &mut String, command: char, (x, y): (i32, i32)) {
    let _ = write!(path, "{command}{x} {y}");
}

fn cloud(frame: &Frame, item: &Item, dots: &[Xy]) -> String {
    let (radius, mut shape, mut last) = (item.look.size * frame.symbol_scale, String::new(), (0, 0));
    for (n, (x, y)) in outline(item.style.shape).into_iter().enumerate() {
        let corner = in_square(frame, (x * radius, y * radius));
        step(&mut shape, if n == 0 { 'm' } else { 'l' }, (corner.0 - last.0, corner.1 - last.1));
        last = corner;
    }
    let mut path = String::new();
    for &at in dots {
        step(&mut path, 'M', in_square(frame, at));
        path.extend([&shape, "z"]);
    }
    path
}

fn lines(frame: &Frame, item: &Item, runs: &[Vec<Xy>]) -> String {
    let mut path = String::new();
    for run in runs {
        for (n, &at) in run.iter().enumerate() {
            step(&mut path, if n == 0 { 'M' } else { 'L' }, in_square(frame, at));
        }
        path.extend(item.look.fill.map(|_| 'z'));
    }
    path
}

fn element(frame: &Frame, item: &Item) -> AnyView {
    let (class, colours) = coloured(item.look.name, item.style.colour);
    let shares = |(x, y): Xy| (percent(x / frame.plot.0), percent(y / frame.plot.1));
    let stretched = |path: String| {
        let square = svg::svg()
            .attr("viewBox", format!("0 0 {SQUARE:.0} {SQUARE:.0}"))
            .attr("preserveAspectRatio", "none");
        square.child(svg::path().class(class.clone()).attr("style", colours.clone()).attr("d", path)).erased()
    };
    match &item.shape {
        Shape::Symbol(at) => {
            let (x, y) = shares(*at);
            symbol(item.style, item.look.name, x, y)
        }
        Shape::Cloud(dots) => stretched(cloud(frame, item, dots)),
        Shape::Path(runs) => stretched(lines(frame, item, runs)),
        Shape::Text { text, at, offset, align } => {
            // SVG places text by its baseline, which is about this far below the middle of the letters.
            let ((x, y), to_baseline) = (shares(*at), 0.35 * item.look.size);
            let placed = svg::text().attr("x", x).attr("y", y).attr("dx", format!("{:.1}", offset.0));
            let placed = placed.attr("dy", format!("{:.1}", offset.1 + to_baseline));
            placed
                .attr("text-anchor", ["start", "middle", "end"][*align as usize])
                .class(class.clone())
                .attr("style", colours.clone())
                .child(text.clone())
                .erased()
        }
    }
}

/// With scripts off, a mark has the browser's own link and tooltip. Only linked text is a stop for the
/// Tab key: tables and the arrow keys lead to the rest.
pub fn paint(frame: &Frame, items: &[Item]) -> AnyView {
    let paint = |item: &Item| {
        let (tip, href) =
            (Some(&item.tip).filter(|tip| !tip.is_empty()), Some(&item.href).filter(|href| !href.is_empty()));
        if tip.or(href).is_none() {
            return element(frame, item);
        }
        let skipped = href.filter(|_| !matches!(item.shape, Shape::Text { .. })).map(|_| "-1");
        let link = svg::a().attr("tabindex", skipped).attr("href", href.cloned());
        link.child((tip.map(|tip| svg::title().child(tip.clone())), element(frame, item))).erased()
    };
    items.iter().map(paint).collect::<Vec<_>>().erased()
}
