//! Any measure of a club in its own unit, over time, beside its league's average and across its eras.

mod eras;
mod samples;

use analysis::style_map::recounts::Recount;
use charts::kit;
use model::{
    Axis, Block, Dot, Figure, Group, Label, Line, MapAxis, Mark, Measure, Size, Style, Table, Weight,
    XgModel, Xy, words,
};
use samples::{ROLLING_MATCHES, Sample};

use super::seasons::{Chosen, ClubMaps, OnMap};
use crate::{
    Request,
    draw::{season_axis, xy},
};

/// With more eras than this, their averages would bury the line, and are left to the table.
const MOST_AVERAGED: usize = 5;

/// The second line of a pair is black, or orange where that would clash with the club's colour.
const OPPONENTS_COLOURS: [u32; 2] = [0x000000, 0xc2410c];

/// A figure of a measure, as people write it.
pub fn reading(measure: Measure, value: f64) -> String {
    match measure {
        _ if !measure.has_figure_per_game() => words::signed(value, 2),
        Measure::PointsPerGame | Measure::YellowCards | Measure::Xg | Measure::XgAgainst => {
            words::fixed(value, 2)
        }
        _ => words::fixed(value, 1),
    }
}

pub struct OverTime<'a> {
    request: &'a Request<'a>,
    /// Those that the chart spans, oldest first.
    seasons: Vec<OnMap<'a>>,
    eras: &'a [Chosen<'a>],
    focus: Option<usize>,
    club: usize,
}

/// Points joined in order, with a gap where a season is missing.
fn line(points: &[Xy], style: Style, weight: Weight) -> Line {
    Line::runs(points.chunk_by(|a, b| b.0 - a.0 < 1.6).map(<[Xy]>::to_vec).collect(), style, weight)
}

impl<'a> OverTime<'a> {
    /// With an era in focus it spans the eras, and otherwise every season.
    pub fn new(request: &'a Request, maps: &'a ClubMaps, eras: &'a [Chosen], focus: Option<usize>) -> Self {
        let (mut seasons, years) =
            (maps.seasons(), eras.iter().flat_map(|chosen| &chosen.era.parts).map(|part| part.stint.season));
        if let Some((first, last)) = years.clone().min().zip(years.max()).filter(|_| focus.is_some()) {
            seasons.retain(|season| (first..=last).contains(&season.placed.row.season));
        }
        Self { request, seasons, eras, focus, club: maps.club }
    }

    /// One chart for each unit: a count shares its chart with the same count at the other end.
    pub fn charts(&self, measures: &[Measure]) -> Vec<Block> {
        let is_first_of_pair = |(n, measure): &(usize, &Measure)| {
            !measures[..*n].iter().any(|&other| measure.opposite() == Some(other))
        };
        let chart = |(n, &measure): (usize, &Measure)| {
            let pair: Vec<Measure> = [measure]
                .into_iter()
                .chain(measure.opposite().filter(|other| measures.contains(other)))
                .collect();
            let id = if n == 0 { "over_time".to_owned() } else { format!("over_time_{}", measure.key()) };
            self.chart(&id, &pair)
        };
        measures.iter().enumerate().filter(is_first_of_pair).map(chart).collect()
    }

    /// The eras whose averages are drawn.
    fn averaged(&self) -> &[Chosen<'a>] {
        if self.eras.len() <= MOST_AVERAGED { self.eras } else { &[] }
    }

    /// The one model whose expected goals are charted.
    fn xg_model(&self) -> Option<XgModel> {
        self.seasons.iter().filter_map(|season| season.placed.row.xg).map(|xg| xg.model).max()
    }

    fn chart(&self, id: &str, measures: &[Measure]) -> Block {
        let (samples, first) = (self.samples(measures), measures[0]);
        let names: Vec<&str> = measures.iter().map(|measure| measure.name()).collect();
        if samples.is_empty() {
            return Block::Text(format!("None of these seasons has {}.", names[0]));
        }
        let worn = kit::styles(&[&self.request.data().clubs[self.club].colours, &OPPONENTS_COLOURS]);
        let (own, styles) = (worn[0], [worn[0], Style { shape: 1, ..worn[1] }]);
        let years: Vec<_> = samples.iter().map(|sample| sample.season).collect();
        let values = samples.iter().flat_map(|sample| sample.figures.iter().chain([&sample.average]));
        let of_eras = self
            .averaged()
            .iter()
            .flat_map(|chosen| measures.iter().map(|&measure| chosen.era.figure(measure)));
        let y = MapAxis::plain(first).around(values.copied().chain(of_eras).map(|value| value as f32));
        // The eras' names have the top of the plot.
        let headroom = if self.eras.is_empty() { 0.0 } else { 0.16 * (y.range.1 - y.range.0) };
        let y = Axis {
            range: (y.range.0 - 0.15 * headroom, y.range.1 + headroom),
            title: String::new(),
            ends: None,
            ..y
        };
        let unit = if first.has_figure_per_game() { " per game" } else { "" };
        let title =
            format!("{}: {}{unit}", self.request.data().clubs[self.club].name, words::list(&names, "and"));
        let mut figure = Figure::new(&id.replace('_', "-"), title, season_axis(&years), y);
        figure.x = Axis { range: (figure.x.range.0 + 0.1, figure.x.range.1 - 0.1), ..figure.x };
        figure.marks = self.bands(&figure, own);
        let averages: Vec<Xy> = samples.iter().map(|sample| xy(sample.at, sample.average)).collect();
        // On a dark page navy is lightened to near this grey, so weight must tell the lines apart.
        figure.marks.push(Mark::Line(line(&averages, Style::MUTED, Weight::Faint)));
        for (n, (&measure, style)) in measures.iter().zip(styles).enumerate() {
            figure.marks.extend(series(&samples, n, measure, style));
            figure.marks.extend(self.era_averages(measure, style));
            figure.legend.push(Group::new(measure.title(), style));
        }
        figure.legend.push(Group::new("League average", Style::MUTED));
        let recounts = self.mark_recounts(&mut figure, first);
        let twin = Table::of(&samples)
            .text("season", "Season", |sample| sample.season)
            .text("matches", "Matches", |sample| &sample.name)
            .each(measures.iter().enumerate(), |table, (n, measure)| {
                table.number(measure.key(), &measure.title(), 2, |sample| sample.figures[n])
            })
            .number("league_average", "League average", 2, |sample| sample.average)
            .titled(id, &figure.title);
        let notes = [
            samples
                .iter()
                .any(|sample| sample.is_rolling)
                .then(|| format!("The line is the average of the last {ROLLING_MATCHES} matches.")),
            samples.iter().any(|sample| !sample.is_rolling).then(|| {
                format!(
                    "Each dot is a season{}.",
                    if self.averaged().is_empty() { "" } else { ", or an era’s part of one" }
                )
            }),
            (!self.averaged().is_empty()).then(|| "Level lines are each era’s average.".to_owned()),
            (self.averaged().is_empty() && !self.eras.is_empty()).then(|| "Each band is an era.".to_owned()),
            self.seasons
                .iter()
                .any(|season| season.placed.row.league != self.seasons[0].placed.row.league)
                .then(|| "The club has changed division.".to_owned()),
            self.xg_model()
                .filter(|_| Measure::EXPECTED.contains(&first))
                .map(|model| format!("Expected goals are from {}.", model.name())),
        ];

        let note = notes.into_iter().flatten().chain(recounts).collect::<Vec<_>>().join(" ");
        Figure { note, size: Size::Rows(15), twin: Some(twin), ..figure }.into()
    }

    /// Draws a line at each change of counting that the club played through, and gives a sentence on each.
    fn mark_recounts(&self, figure: &mut Figure, measure: Measure) -> Vec<String> {
        let mut sentences = Vec::new();
        for [before, after] in self.seasons.array_windows() {
            let is_between = |recount: &Recount| {
                recount.affects(measure)
                    && recount.from == after.placed.row.season
                    && before.placed.row.league == recount.league
            };
            for recount in after.fitted.map.recounts().into_iter().filter(is_between) {
                let (x, (bottom, top)) = (f32::from(recount.from.start) - 0.5, figure.y.range);
                figure.marks.push(Mark::Line(Line::new(
                    vec![(x, bottom), (x, top)],
                    Style::INK,
                    Weight::Faint,
                )));
                let label = Label::new(
                    (x, bottom + 0.03 * (top - bottom)),
                    "Counting changed",
                    Style::MUTED,
                    Weight::Faint,
                );
                figure.marks.push(Mark::Label(label));
                sentences.push(recount_in_words(self.request, &recount));
            }
        }
        sentences
    }
}

pub fn recount_in_words(request: &Request, recount: &Recount) -> String {
    let ([before, after], league) = (recount.averages, &request.data().leagues[recount.league].name);
    format!(
        "The source seems to count {} differently from {}, when the {league} average went from {before:.1} to {after:.1} a game.",
        recount.measure.name(),
        recount.from
    )
}

/// The line of the `n`th measure, with a dot for each sample that is not a rolling average.
fn series(samples: &[Sample], n: usize, measure: Measure, style: Style) -> Vec<Mark> {
    let place = |sample: &Sample| xy(sample.at, sample.figures[n]);
    let dot = |sample: &Sample| {
        let [own, average] = [sample.figures[n], sample.average].map(|value| reading(measure, value));
        let tip = format!(
            "{}, {}\n{} {own}\nLeague average {average}",
            sample.season,
            sample.name,
            measure.title()
        );
        Mark::Dot(Dot { tip, ..Dot::new(place(sample), style, Weight::Faint) })
    };
    let line = line(&samples.iter().map(place).collect::<Vec<_>>(), style, Weight::Normal);
    [Mark::Line(line)]
        .into_iter()
        .chain(samples.iter().filter(|sample| !sample.is_rolling).map(dot))
        .collect()
}
