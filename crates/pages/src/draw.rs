//! The few kinds of chart that the pages are made of.

use analysis::engine::quality::Choice;
use charts::map::{group_names, scatter};
use model::{
    Axis, Block, Dot, Figure, Group, Line, MapAxis, Mark, Measure, Season, Size, Style, Table, Weight, Xy,
    words,
};

pub fn xy(x: f64, y: f64) -> Xy {
    (x as f32, y as f32)
}

/// Axes for two measures' scores that hold some places.
pub fn axes_around([x, y]: [Measure; 2], places: impl Iterator<Item = Xy> + Clone) -> (Axis, Axis) {
    (MapAxis::Score(x).around(places.clone().map(|at| at.0)), MapAxis::Score(y).around(places.map(|at| at.1)))
}

/// Seasons along an axis by their starting years.
pub fn season_axis(seasons: &[Season]) -> Axis {
    let (first, last) = (seasons.iter().min(), seasons.iter().max());
    let (first, last) =
        first.zip(last).map_or((Season::starting(2000), 2000), |(first, last)| (*first, last.start));
    let step = [1, 2, 5, 10].into_iter().find(|step| (last - first.start) / step <= 7).unwrap_or(50);
    let ticks = (first.start..=last)
        .filter(|year| year % step == 0)
        .map(|start| (f32::from(start), Season { start, ..first }.short()));
    Axis { range: (f32::from(first.start) - 0.6, f32::from(last) + 0.6), ..Axis::default() }.named(ticks)
}

/// An axis with one row for each name, the first at the top. Row `n` is at `n`.
pub fn row_axis(names: impl ExactSizeIterator<Item = String>) -> Axis {
    Axis { range: (names.len() as f32 - 0.5, -0.5), ..Axis::default() }
        .named((0u16..).map(f32::from).zip(names))
}

/// A line through points one step of x apart, broken at gaps, with a dot on each.
pub fn series(points: &[Xy], style: Style, tip: impl Fn(usize) -> String) -> Vec<Mark> {
    let runs = points.chunk_by(|a, b| b.0 - a.0 < 1.5).map(<[Xy]>::to_vec).collect();
    let dot = |(n, &at): (usize, &Xy)| {
        Mark::Dot(Dot { tip: tip(n), ..Dot::new(at, Style { shape: 0, ..style }, Weight::Faint) })
    };
    [Mark::Line(Line::runs(runs, style, Weight::Normal))]
        .into_iter()
        .chain(points.iter().enumerate().map(dot))
        .collect()
}

/// A stalk from zero and a dot for each named value.
pub fn lollipops(id: &str, title: String, measure: &str, rows: &[(String, f64)]) -> Figure {
    let x = Axis::around(measure, rows.iter().map(|row| row.1 as f32).chain([0.0]));
    let mut figure = Figure::new(
        id,
        title,
        Axis { ticks: model::Ticks::Signed, ..x },
        row_axis(rows.iter().map(|row| row.0.clone())),
    );
    figure.size = Size::Rows(rows.len() as u16 * 5 / 4);
    for (y, (name, value)) in (0u16..).map(f32::from).zip(rows) {
        let style = Style { shape: 0, ..Style::nth(if *value < 0.0 { 3 } else { 0 }) };
        figure.marks.push(Mark::Line(Line::new(vec![(0.0, y), (*value as f32, y)], style, Weight::Normal)));
        let tip = format!("{name}: {}", words::signed(*value, 2));
        figure.marks.push(Mark::Dot(Dot { tip, ..Dot::new((*value as f32, y), style, Weight::Normal) }));
    }
    figure
}

/// Dots in named groups, with the names on the chart and in the legend.
pub fn grouped_scatter(
    mut figure: Figure,
    dots: &[(Xy, usize)],
    groups: Vec<Group>,
    tip: impl Fn(usize) -> (String, String),
) -> Figure {
    let linked = |n: usize, dot: Dot| {
        let (tip, href) = tip(n);
        Dot { tip: figure.tip(&tip, dot.at), href, ..dot }
    };
    figure.marks =
        scatter(dots.len(), &|n| Dot::new(dots[n].0, groups[dots[n].1].style, Weight::Normal), &linked);
    figure.marks.extend(group_names(&groups, dots.len(), &|n| dots[n]));
    Figure { legend: groups, size: Size::Large, ..figure }
}

/// Spread, silhouette and agreement by number of groups: a small chart for each, and their table.
pub fn evidence_by_groups(prefix: &str, choices: &[Choice], chosen: usize) -> Vec<Block> {
    type Evidence = fn(&Choice) -> Option<f64>;
    let measures: [(&str, &str, &str, Evidence); 3] = [
        (
            "spread",
            "Spread inside the groups",
            "Lower is tighter. It always falls; look for where it stops falling fast.",
            |c| Some(c.spread),
        ),
        (
            "silhouette",
            "Silhouette",
            "Near 1, groups stand apart; under about 0.25, they are slices of one cloud.",
            |c| c.silhouette,
        ),
        (
            "agreement",
            "Bootstrap agreement",
            "Adjusted Rand index on resampled rows: 1 is the same groups, 0 is chance.",
            |c| c.agreement,
        ),
    ];
    let sample = choices.first().and_then(|choice| choice.silhouette_sample);
    let chart = |(id, title, note, measure): (&str, &str, &str, Evidence)| {
        let points: Vec<Xy> =
            choices.iter().filter_map(|choice| Some(xy(choice.groups as f64, measure(choice)?))).collect();
        let x = Axis::around("Groups", points.iter().map(|point| point.0))
            .named(points.iter().map(|point| (point.0, point.0.to_string())));
        let y = Axis::around("", points.iter().map(|point| point.1).chain([0.0, 1.0]));
        let mut marks =
            series(&points, Style::nth(0), |n| format!("{} groups: {:.2}", points[n].0, points[n].1));
        marks.extend(points.iter().find(|point| point.0 == chosen as f32).map(|&at| Mark::Ring(at)));
        let note = match sample.filter(|_| id == "silhouette") {
            Some(rows) => format!("{note} From a sample of {}.", words::count(rows, "row")),
            None => note.to_owned(),
        };
        let figure = Figure { note, marks, ..Figure::new(&format!("{prefix}{id}"), title, x, y) };
        (!points.is_empty()).then(|| vec![figure.into()])
    };
    let sampled = sample.map(|rows| format!(" (silhouettes from a sample of {})", words::count(rows, "row")));
    let title = format!("The evidence for each number of groups{}", sampled.unwrap_or_default());
    let table = Table::of(choices)
        .count("groups", "Groups", |choice| choice.groups)
        .number("spread", "Spread", 2, |choice| choice.spread)
        .number("silhouette", "Silhouette", 3, |choice| choice.silhouette)
        .number("agreement", "Agreement", 3, |choice| choice.agreement)
        .titled(&format!("{prefix}by_groups"), title);
    vec![
        Block::Cards(measures.into_iter().filter_map(chart).collect()),
        Block::Folded("These as a table".to_owned(), vec![Block::Table(table)]),
    ]
}
