//! Who managed which club, and when.

use std::ops::RangeInclusive;

use model::Day;

use super::{Format, Parsed, each_row};
use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        number,
    },
    clean,
    header::Header,
    key,
    sheet::Sheet,
};

pub static MANAGERS: Format = Format {
    id: "managers",
    title: "Managers",
    name: "managers",
    template: "club,manager,from,to\nNorthtown,First Manager,2023-07-01,2025-10-19\nNorthtown,Second Manager,2025-10-20,\n",
    required: 0,
    columns: &[],
    is_settings: true,
    recognises: |header| ["club", "manager", "from"].iter().all(|name| header.has(name)),
    read: |sheet, header, _, report| read(sheet, header, report).map(Parsed::Managers),
};

/// What people write for a spell that has not ended, besides a blank.
const STILL_IN_POST: [&str; 4] = ["present", "current", "incumbent", "now"];

/// A spell whose club is still a name.
pub struct WrittenSpell {
    pub line: u32,
    pub club: String,
    /// It may be empty.
    pub country: String,
    pub manager: String,
    pub days: RangeInclusive<Day>,
}

fn date(cell: &str) -> Result<Written, String> {
    Written::read(cell).map_err(|why| format!("{why}; write one like 2015-10-08"))
}

fn read(sheet: &mut Sheet, header: &Header, report: &mut FileReport) -> Result<Vec<WrittenSpell>, String> {
    header.require("to", "the last day of each spell")?;
    let columns = ["club", "country", "manager", "from", "to"].map(|name| header.find(name));
    let rows = each_row(sheet, report, |row, _, _| {
        let [club, country, manager, from, to] = columns.map(|column| row.get(column));
        if key(club).is_empty() || key(manager).is_empty() {
            return Err("it needs a club and a manager".to_owned());
        }
        let has_ended = !number::is_blank(to) && !STILL_IN_POST.contains(&&*key(to));
        let dates = [Some(date(from)?), has_ended.then(|| date(to)).transpose()?];
        Ok((row.line, [club, country, manager].map(clean), dates))
    })?;

    // Both columns write their dates in one order, so they are settled together.
    let written = rows.iter().enumerate().flat_map(|(row, (line, _, dates))| {
        (0..2).filter_map(move |end| Some((*line, dates[end]?, (row, end))))
    });
    let mut days: Vec<[Option<Day>; 2]> =
        rows.iter().map(|(.., [_, to])| [None, to.is_none().then_some(Day::LAST)]).collect();
    let mut of_dates = FileReport::default();
    for (_, day, (row, end)) in settle(written.collect(), &mut of_dates) {
        days[row][end] = Some(day);
    }
    // Matches come close together, which tells the order of their dates. Spells do not.
    if !of_dates.notes.is_empty() {
        return Err("Its dates could be day or month first. Write them like 2015-10-08.".to_owned());
    }

    let mut spells = Vec::new();
    for ((line, [club, country, manager], _), days) in rows.into_iter().zip(days) {
        match days {
            [Some(from), Some(to)] if from <= to => {
                spells.push(WrittenSpell { line, club, country, manager, days: from..=to })
            }
            [Some(_), Some(_)] => report.take_back(line, "it ends before it starts".to_owned()),
            _ => {
                report.take_back(line, "its day and month are not in the order of the other rows".to_owned())
            }
        }
    }
    if spells.is_empty() { Err(report.nothing_usable()) } else { Ok(spells) }
}
