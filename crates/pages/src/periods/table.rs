//! Periods as the rows of a table.

use analysis::style_map::era::Era;
use model::{Cell, MapAxis, Measure, Table, words};

use super::Period;

/// Those that the table shows on a page. The download has the rest too.
const SHOWN: [Measure; 5] =
    [Measure::Shots, Measure::ShotsFaced, Measure::Corners, Measure::Fouls, Measure::YellowCards];

/// `name` gives each era's first cell.
pub fn table(eras: &[(Period, Era)], name: impl Fn(&Period) -> Cell) -> Table {
    let measured: Vec<_> = eras.iter().map(|(_, era)| era.measured()).collect();
    let label = |measure: Measure, is_shown: bool| if is_shown { measure.title() } else { String::new() };
    let era = |n: usize| &eras[n].1;
    Table::of(0..eras.len())
        .text("era", "Era", |n| name(&eras[n].0))
        .count("matches", "Matches", |n| era(n).total.recorded)
        .number("points_per_game", "Points per game", 2, |n| era(n).record().points_per_game())
        .each(Measure::COUNTED, |table, &measure| {
            table.number(measure.key(), &label(measure, SHOWN.contains(&measure)), 1, |n| {
                era(n).figure(measure)
            })
        })
        .each([Measure::Dominance, Measure::Physical, Measure::Openness], |table, measure| {
            let is_shown = Measure::USUAL_AXES.contains(&measure);
            let table = table.score(measure.key(), &label(measure, is_shown), |n| era(n).figure(measure));
            table.number(
                &format!("{}_margin", measure.key()),
                if is_shown { "Luck margin" } else { "" },
                2,
                |n| measured[n].margin(measure),
            )
        })
        .text("seasons", "Seasons", |n| words::span(era(n).parts.iter().map(|part| part.stint.season)))
        .each(Measure::COUNTED, |table, &measure| {
            table.score(&MapAxis::Score(measure).key(), "", |n| measure.score(&measured[n].scores))
        })
        .score(Measure::PointsOverPlay.key(), "", |n| era(n).points_over_play())
        .each(Measure::EXPECTED.into_iter().enumerate(), |table, (side, measure)| {
            let table = table.score(&MapAxis::Score(measure).key(), "", |n| era(n).xg_scores()[side]);
            table.number(measure.key(), "", 2, |n| era(n).figure(measure))
        })
        .count("xg_matches", "", |n| era(n).total.xg.map(|xg| xg.matches))
        .text("xg_source", "", |n| era(n).total.xg.map(|xg| xg.model.name()))
        .text("left_out", "", |n| {
            eras[n].0.left_out.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
        })
        .titled("eras", "Each era, per game")
}
