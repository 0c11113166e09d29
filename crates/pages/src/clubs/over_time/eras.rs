//! The eras on a club's chart: their bands, names and averages.

use analysis::style_map::era::Part;
use charts::look::LABELS;
use model::{Align, Figure, Label, Line, Mark, Measure, Placement, Style, Weight};

use super::{OverTime, reading, samples::extent};
use crate::clubs::seasons::Chosen;

/// The widths of the plot on a phone and on the narrowest wide screen, for telling whether a name fits its era.
const PLOT_WIDTHS: [f32; 2] = [320.0, 560.0];

/// Where an era lies along the chart: one stretch for each unbroken run of it.
fn stretches<'a>(parts: impl Iterator<Item = &'a Part<'a>>) -> Vec<[f32; 2]> {
    let mut stretches: Vec<[f32; 2]> = Vec::new();
    for [from, to] in parts.map(|part| extent(&part.stint, &part.season.row)) {
        match stretches.last_mut().filter(|last| from - last[1] < 0.01) {
            Some(last) => last[1] = to,
            None => stretches.push([from, to]),
        }
    }
    stretches
}

fn widest(stretches: &[[f32; 2]]) -> Option<[f32; 2]> {
    stretches.iter().copied().max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))
}

impl OverTime<'_> {
    /// The era in focus is shaded, or else every other one is.
    pub(super) fn bands(&self, figure: &Figure, own: Style) -> Vec<Mark> {
        let (bottom, top) = figure.y.range;
        let band = |(n, Chosen { period, era, .. }): (usize, &Chosen)| {
            let is_focus = self.focus == Some(n);
            let is_shaded = is_focus || (n % 2 == 0 && self.focus.is_none_or(|_| self.eras.len() > 3));
            let outlines = stretches(era.parts.iter())
                .into_iter()
                .map(|[from, to]| Line::rectangle((from, bottom), (to, top)));
            let area =
                Line::runs(outlines.collect(), if is_focus { own } else { Style::MUTED }, Weight::Faint);
            let tip = if self.averaged().is_empty() { period.label.clone() } else { String::new() };
            is_shaded.then_some(Mark::Area(Line { tip, ..area }))
        };
        self.eras.iter().enumerate().filter_map(band).chain(self.era_names(figure)).collect()
    }

    /// The names stand in two rows at the top. The longest eras choose first, and one with no room goes unnamed.
    fn era_names(&self, figure: &Figure) -> Vec<Mark> {
        let widest = |(n, chosen): (usize, &Chosen)| Some((n, widest(&stretches(chosen.era.parts.iter()))?));
        let mut eras: Vec<(usize, [f32; 2])> = self.eras.iter().enumerate().filter_map(widest).collect();
        eras.sort_by_key(|&(n, [from, to])| (self.focus != Some(n), (100.0 * (from - to)) as i32));
        let (mut taken, mut marks) = (Vec::<(usize, f32, f32)>::new(), Vec::new());
        for (n, [from, to]) in eras {
            let (name, weight) = (
                &self.eras[n].period.short,
                if self.focus == Some(n) { Weight::Strong } else { Weight::Normal },
            );
            let (middle, half) =
                (figure.x.share((from + to) / 2.0), LABELS[weight as usize].width(name) / 2.0 + 3.0);
            let is_free = |row: usize, width: f32| {
                let is_apart = |&(other_row, at, other): &(usize, f32, f32)| {
                    other_row != row || (at - middle).abs() * width > half + other
                };
                taken.iter().all(is_apart) && middle.min(1.0 - middle) * width + 12.0 > half
            };
            let mut spots = PLOT_WIDTHS.into_iter().flat_map(|width| [(0, width), (1, width)]);
            let Some((row, width)) =
                spots.find(|&(row, width)| is_free(row, width)).filter(|_| (0.0..=1.0).contains(&middle))
            else {
                continue;
            };
            taken.push((row, middle, half));
            let label = Label::new(((from + to) / 2.0, figure.y.range.1), name, Style::INK, weight);
            let label = label.placed(Placement::Pinned((0.0, [10.0, 26.0][row]), Align::Middle));
            marks.push(Mark::Label(Label { needs_width: width > PLOT_WIDTHS[0], ..label }));
        }
        marks
    }

    pub(super) fn era_averages(&self, measure: Measure, style: Style) -> Vec<Mark> {
        let mut marks = Vec::new();
        for Chosen { period, era, .. } in self.averaged() {
            let is_xg = Measure::EXPECTED.contains(&measure);
            let is_counted =
                |part: &&Part| !is_xg || part.stint.xg.is_some_and(|xg| Some(xg.model) == self.xg_model());
            let (stretches, value) = (stretches(era.parts.iter().filter(is_counted)), era.figure(measure));
            let Some([from, to]) = widest(&stretches) else { continue };
            let runs = stretches.iter().map(|stretch| stretch.map(|x| (x, value as f32)).into()).collect();
            let tip = format!("{}\n{} {}", period.label, measure.title(), reading(measure, value));
            marks.push(Mark::Line(Line { tip, ..Line::runs(runs, style, Weight::Strong) }));
            // Of a pair, the lower figure goes under its line, so that the two never meet.
            let is_lower = measure.opposite().is_some_and(|other| era.figure(other) > value);
            let label =
                Label::new(((from + to) / 2.0, value as f32), reading(measure, value), style, Weight::Strong);
            let offset = (0.0, if is_lower { 11.0 } else { -11.0 });
            marks.push(Mark::Label(label.placed(Placement::Pinned(offset, Align::Middle))));
        }
        marks
    }
}
