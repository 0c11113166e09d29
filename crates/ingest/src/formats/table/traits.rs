//! Puts a table's names, positions and seasons into their usual form.

use model::{Day, Holds, NumberTable, Season, TableColumn, Trait};
use rustc_hash::FxHashMap;

use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        name::{tidy_names, with_forename},
        position::{position, unknown_positions},
    },
    key,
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
    [Trait::League, Trait::Team, Trait::Player].into_iter().for_each(|wanted| unify_spellings(table, wanted));
    restore_thousands_of_minutes(table);
    part_ages_and_positions(table);
    read_positions(table);
    spell_out_season_codes(table);
    add_seasons_of_dates(table);
}

/// Rows are put together by name, so names that differ only in case or accents take the first spelling.
/// Players of two teams keep theirs: Ederson is not Éderson.
fn unify_spellings(table: &mut NumberTable, wanted: Trait) {
    let Some(place) = table.text_place(wanted) else { return };
    let mut first = FxHashMap::default();
    for row in 0..table.lines.len() {
        let team = if wanted == Trait::Player {
            table.describe(Trait::Team, row).into_owned()
        } else {
            String::new()
        };
        let name = &mut table.texts[place].cells[row];
        let spelling = first.entry((key(name), team)).or_insert_with(|| name.clone());
        name.clone_from(spelling);
    }
}

/// A spreadsheet that writes decimal commas turns 2,907 minutes into 2.907.
fn restore_thousands_of_minutes(table: &mut NumberTable) {
    let nineties = table.numbers_of(Trait::Nineties).map(|column| column.cells.clone());
    let Some(minutes) = table.numbers.iter_mut().find(|column| column.holds == Holds::Trait(Trait::Minutes))
    else {
        return;
    };
    let (is_small, has_fraction) = (|value: f64| value < 7.0, |value: f64| value.fract() > 0.0);
    let has_large_figures =
        minutes.cells.iter().any(|&value| value >= 1000.0 || (has_fraction(value) && !is_small(value)));
    let mut is_damaged = false;
    for (row, value) in minutes.cells.iter_mut().enumerate().filter(|(_, value)| is_small(**value)) {
        let has_many_nineties = nineties.as_ref().is_some_and(|nineties| nineties[row] > 10.0);
        if has_many_nineties || (has_fraction(*value) && !has_large_figures) {
            (*value, is_damaged) = ((*value * 1000.0).round(), true);
        }
    }
    if is_damaged {
        table.warnings.push(format!(
            "A spreadsheet has made decimals of the thousands in “{}”, so 2.907 is read as 2,907. Check any other column that reaches 1,000.",
            minutes.heading
        ));
    }
}

/// WhoScored writes "Abe Quill Northtown, 24, D(C),M(C)" in one cell.
fn part_ages_and_positions(table: &mut NumberTable) {
    let Some(place) = table.text_place(Trait::Player).filter(|_| !table.has(Trait::Position)) else { return };
    let parts = |cell: &String| {
        let (name, rest) = cell.split_once(", ")?;
        let (age, position) = rest.split_once(", ")?;
        Some((name.to_owned(), age.parse::<f64>().ok()?, position.to_owned()))
    };
    let Some((names, ages, positions)) = table.texts[place].cells.iter().map(parts).collect() else { return };
    table.texts[place].cells = names;
    table.texts.push(TableColumn {
        heading: "Position".to_owned(),
        holds: Holds::Trait(Trait::Position),
        cells: positions,
    });
    table.numbers.push(TableColumn {
        heading: "Age".to_owned(),
        holds: Holds::Trait(Trait::Age),
        cells: ages,
    });
}

fn read_positions(table: &mut NumberTable) {
    let Some(column) = table.text_of(Trait::Position) else { return };
    let mut known = FxHashMap::default();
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
