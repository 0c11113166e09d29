//! The map's downloads.

use model::{Cell, MapAxis, Measure, Table, TableOf, settings::AxisSettings};
use rayon::prelude::*;

use super::{eras::Asked, outlooks};
use crate::{
    fitted::Fitted,
    periods,
    positions::{Finishes, basis_name},
};

/// The label of a column that would make the terminal's table too wide.
const FOR_SCRIPTS: &str = "";

const WITH_MARGINS: [Measure; 3] = [Measure::Dominance, Measure::Physical, Measure::Openness];

/// The eras come last, as they do among the map's dots.
pub fn team_seasons(fitted: &Fitted, axes: &AxisSettings, eras: &[Asked]) -> Table {
    let (map, data) = (&*fitted.map, fitted.request.data());
    let (finishes, replays) =
        rayon::join(|| Finishes::of(data, fitted.spec.scope.rows(data)), || map.replays());
    let label = |axis: MapAxis| {
        if [axes.x, axes.y].contains(&Some(axis)) { axis.title() } else { FOR_SCRIPTS.to_owned() }
    };
    let season = |n: usize| &map.seasons[n];
    let margins = |placed| {
        let measured = map.measured(placed);
        WITH_MARGINS.map(|axis| measured.margin(axis))
    };
    let margins: Vec<[f64; 3]> = map.seasons.par_iter().map(margins).collect();
    let outlooks = outlooks::of(fitted, &finishes);
    // A measure's two columns stand together, so that a new measure moves no other's.
    let in_both_forms = |table: TableOf<usize>, &measure: &Measure| {
        let (per_game, score) = (MapAxis::PerGame(measure), MapAxis::Score(measure));
        let table = table.number(&per_game.key(), &label(per_game), 2, |n| season(n).per_game(measure));
        table.score(&score.key(), &label(score), |n| season(n).score(measure))
    };
    let mut table = Table::of(0..map.seasons.len())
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
        .each(Measure::COUNTED, in_both_forms)
        .each([Measure::Openness, Measure::PointsOverPlay], |table, measure| {
            table.score(measure.key(), &label(MapAxis::Score(measure)), |n| season(n).score(measure))
        })
        .number("openness_margin", FOR_SCRIPTS, 2, |n| margins[n][2])
        .each(&Measure::EXPECTED, in_both_forms)
        .count("xg_matches", FOR_SCRIPTS, |n| season(n).row.xg.map(|xg| xg.matches))
        .text("xg_source", FOR_SCRIPTS, |n| season(n).row.xg.map(|xg| xg.model.name()))
        .score("dominance_outlook", FOR_SCRIPTS, |n| outlooks[n].map(|outlook| outlook.at.0))
        .score("physical_outlook", FOR_SCRIPTS, |n| outlooks[n].map(|outlook| outlook.at.1))
        .titled("team_seasons", fitted.title());
    for Asked { period, era, group, .. } in eras {
        let row = periods::table(&[(period.clone(), era.clone())], |period| Cell::from(&period.label));
        let names = Table::of([()])
            .text("league", "", |()| &data.leagues[era.parts[era.parts.len() - 1].stint.league].code)
            .text("season", "", |()| &period.label)
            .text("club", "", |()| fitted.club_name(period.club))
            .text("group", "", |()| &fitted.groups[*group])
            .text("provisional", "", |()| false)
            .titled("", "");
        table.append(&Table { columns: [names.columns, row.columns].concat(), ..names });
    }
    table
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
