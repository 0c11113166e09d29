//! The map's downloads.

use model::{MapAxis, Measure, Table, settings::AxisSettings};
use rayon::prelude::*;

use crate::{
    fitted::Fitted,
    positions::{Finishes, basis_name},
};

/// The label of a column that would make the terminal's table too wide.
const FOR_SCRIPTS: &str = "";

pub fn team_seasons(fitted: &Fitted, axes: &AxisSettings) -> Table {
    let (map, data) = (&*fitted.map, fitted.request.data());
    let (finishes, replays) =
        rayon::join(|| Finishes::of(data, fitted.spec.scope.rows(data)), || map.replays());
    let label = |axis: MapAxis| {
        if [axes.x, axes.y].contains(&Some(axis)) { axis.title() } else { FOR_SCRIPTS.to_owned() }
    };
    let season = |n: usize| &map.seasons[n];
    let margins = |placed| {
        let measured = map.measured(placed);
        map.lens.axes.map(|axis| measured.margin(axis))
    };
    let margins: Vec<[f64; 2]> = map.seasons.par_iter().map(margins).collect();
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
        .each(map.lens.axes.into_iter().enumerate(), |table, (place, axis)| {
            table.number(&format!("{}_margin", axis.key()), FOR_SCRIPTS, 2, |n| margins[n][place])
        })
        .number("stays_in_group", FOR_SCRIPTS, 2, |n| map.spread.map(|_| replays[n].chance_of_staying()))
        // A measure's two columns stand together, so that a new measure moves no other's.
        .each(Measure::COUNTED, |table, &measure| {
            let (per_game, score) = (MapAxis::PerGame(measure), MapAxis::Score(measure));
            table.number(&per_game.key(), &label(per_game), 2, |n| season(n).per_game(measure)).score(
                &score.key(),
                &label(score),
                |n| season(n).score(measure),
            )
        })
        .titled("team_seasons", fitted.title())
}

/// No rows where the seasons are not grouped.
pub fn centres(fitted: &Fitted) -> Table {
    let map = &*fitted.map;
    Table::of((0..map.centres.len()).filter(|_| map.spread.is_some()))
        .text("group", "Group", |n| &fitted.groups[n])
        .count("seasons", "Seasons", |n| map.members(n).count())
        .scores(map.lens.axes, |n, axis| axis.score(&map.centres[n]))
        .each(Measure::COUNTED, |table, &measure| {
            table.score(&MapAxis::Score(measure).key(), &measure.title(), |n| measure.score(&map.centres[n]))
        })
        .titled("centres", format!("Each group’s centre, as scores: {}", fitted.title()))
}
