//! The map's downloads.

use model::{MapAxis, Measure, Table, TableOf};

use crate::{
    fitted::Fitted,
    positions::{Finishes, basis_name},
};

/// The label of a column that would make the terminal's table too wide.
const FOR_SCRIPTS: &str = "";

pub fn team_seasons(fitted: &Fitted) -> Table {
    let (map, data) = (&*fitted.map, fitted.request.data());
    let (finishes, replays) =
        rayon::join(|| Finishes::of(data, fitted.spec.scope.rows(data)), || map.replays());
    let season = |n: usize| &map.seasons[n];
    let measured: Vec<_> = map.seasons.iter().map(|placed| map.measured(placed)).collect();
    Table::of(0..map.seasons.len())
        .text("league", "League", |n| &data.leagues[season(n).row.league].code)
        .text("season", "Season", |n| season(n).row.season)
        .text("club", "Club", |n| fitted.club_name(season(n).row.club))
        .count("matches", "Matches", |n| season(n).row.moments.matches)
        .number("points_per_game", "Points per game", 2, |n| season(n).points_per_game())
        .scores(map.lens.axes, |n, axis| season(n).score(axis))
        .text("group", "Group", |n| &fitted.groups[season(n).group])
        .text("provisional", "Provisional", |n| season(n).provisional)
        .count("position", FOR_SCRIPTS, |n| finishes.of_row(&season(n).row).1)
        .text("position_basis", FOR_SCRIPTS, |n| basis_name(finishes.of_row(&season(n).row).0.basis))
        .each(map.lens.axes, |table, axis| {
            table.number(&format!("{}_margin", axis.key()), FOR_SCRIPTS, 2, |n| measured[n].margin(axis))
        })
        .number("stays_in_group", FOR_SCRIPTS, 2, |n| map.spread.map(|_| replays[n].chance_of_staying()))
        .each(Measure::COUNTED, |table, &measure| {
            table.number(measure.key(), FOR_SCRIPTS, 1, |n| season(n).per_game(measure))
        })
        .each(Measure::COUNTED, |table, &measure| {
            score_column(table, measure, FOR_SCRIPTS, |n| season(n).score(measure))
        })
        .titled("team_seasons", fitted.title())
}

fn score_column(
    table: TableOf<usize>,
    measure: Measure,
    label: &str,
    score: impl Fn(usize) -> f64,
) -> TableOf<usize> {
    table.score(&MapAxis::Score(measure).key(), label, score)
}

/// No rows where the seasons are not grouped.
pub fn centres(fitted: &Fitted) -> Table {
    let map = &*fitted.map;
    Table::of((0..map.centres.len()).filter(|_| map.spread.is_some()))
        .text("group", "Group", |n| &fitted.groups[n])
        .count("seasons", "Seasons", |n| map.members(n).count())
        .scores(map.lens.axes, |n, axis| axis.score(&map.centres[n]))
        .each(Measure::COUNTED, |table, &measure| {
            score_column(table, measure, &measure.title(), |n| measure.score(&map.centres[n]))
        })
        .titled("centres", format!("Each group’s centre, as scores: {}", fitted.title()))
}
