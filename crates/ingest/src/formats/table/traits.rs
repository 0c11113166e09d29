//! Puts a table's names, positions and seasons into their usual form.

use model::{Day, Holds, NumberTable, Season, TableColumn, Trait};

use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        name::{tidy_names, with_forename},
        position::{position, unknown_positions},
    },
    seasons::Calendar,
};

/// `forenames` is the heading of the players' first names, if they have their own column.
pub fn tidy(table: &mut NumberTable, forenames: Option<&str>) {
    table.texts.iter_mut().for_each(|column| tidy_names(&mut column.cells));
    let forenames = table.texts.iter().find(|column| Some(&*column.heading) == forenames).cloned();
    if let Some((forenames, players)) = forenames.zip(table.text_place(Trait::Player)) {
        let names = table.texts[players].cells.iter_mut();
        names.zip(&forenames.cells).for_each(|(name, forename)| *name = with_forename(forename, name));
    }
    read_positions(table);
    spell_out_season_codes(table);
    add_seasons_of_dates(table);
}

fn read_positions(table: &mut NumberTable) {
    let Some(column) = table.text_of(Trait::Position) else { return };
    let mut known = rustc_hash::FxHashMap::default();
    let positions =
        column.cells.iter().map(|cell| *known.entry(cell).or_insert_with(|| position(cell))).collect();
    let note =
        unknown_positions(known.iter().filter(|(_, read)| read.is_none()).map(|(cell, _)| cell.as_str()));
    table.notes.extend(note);
    table.positions = positions;
}

/// 2324 is 2023/24. 2021 is a year, unless it stands among other codes.
fn spell_out_season_codes(table: &mut NumberTable) {
    let is_season = |column: &TableColumn<f64>| column.holds == Holds::Trait(Trait::Season);
    let Some(place) = table.numbers.iter().position(is_season) else { return };
    let spelt = |&code: &f64| {
        let (start, end) = (code as u16 / 100, code as u16 % 100);
        format!("{start:02}/{end:02}").parse::<Season>().ok().map(|season| season.to_string())
    };
    let codes = &table.numbers[place].cells;
    let seasons: Option<Vec<String>> = codes.iter().map(spelt).collect();
    if let Some(cells) = seasons.filter(|_| codes.iter().any(|&code| code != 2021.0)) {
        let TableColumn { heading, holds, .. } = table.numbers.remove(place);
        table.texts.push(TableColumn { heading, holds, cells });
    }
}

/// A log of several seasons must not be averaged as one.
fn add_seasons_of_dates(table: &mut NumberTable) {
    if table.has(Trait::Season) || !table.has(Trait::Date) || table.subject().is_none() {
        return;
    }
    let rows = 0..table.lines.len();
    let written =
        rows.clone().filter_map(|row| Some((0, Written::read(&table.describe(Trait::Date, row)).ok()?, row)));
    let dated: Vec<(u32, Day, usize)> = settle(written.collect(), &mut FileReport::default()).collect();
    let calendar = Calendar::of_days(dated.iter().map(|&(_, day, _)| day));
    let mut cells = vec![String::new(); rows.len()];
    dated.iter().for_each(|&(_, day, row)| cells[row] = calendar.season(day).to_string());
    if dated.iter().any(|&(.., row)| cells[row] != cells[dated[0].2]) {
        table.texts.push(TableColumn {
            heading: "Season".to_owned(),
            holds: Holds::Trait(Trait::Season),
            cells,
        });
    }
}
