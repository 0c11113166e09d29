//! A user's own headings, each with the column that it stands for. They hold for all the files beside it.

use model::words::list;

use super::{FORMATS, Format, Parsed, each_row};
use crate::{
    FileReport, clean,
    header::{self, Header, heading_key},
    sheet::Sheet,
};

pub static HEADINGS: Format = Format {
    id: "headings",
    title: "Your own headings",
    name: "headings",
    template: "heading,column\nHosts,HomeTeam\nGuests,AwayTeam\n",
    columns: &[],
    required: 0,
    is_settings: true,
    recognises: |header| header.has("heading") && header.has("column"),
    read: |sheet, header, _, report| read(sheet, header, report).map(Parsed::Headings),
};

/// The player study knows such a stat by its heading.
fn is_a_main_stat(key: &str) -> bool {
    let mut names =
        crate::built_in::PLAYER_STATS.lines().skip(1).flat_map(|row| row.split([',', '|']).skip(1));
    names.any(|name| heading_key(name) == key)
}

/// The column that a user means by `typed`: by its heading, a synonym of that, or what a form calls it.
pub fn column_named(typed: &str) -> Result<String, String> {
    let columns = || FORMATS.iter().flat_map(|format| format.columns);
    let key = heading_key(typed);
    let by_heading = columns().find(|(heading, _)| heading_key(heading) == key);
    let by_meaning =
        columns().find(|(_, meaning)| heading_key(meaning.trim_end_matches(" (optional)")) == key);
    let by_synonym = (header::is_known(typed) || is_a_main_stat(&key)).then_some(typed);
    let found = by_heading.or(by_meaning).map(|(heading, _)| *heading).or(by_synonym);
    found.map(clean).ok_or_else(|| {
        let is_close = |heading: &&str| strsim::jaro_winkler(&heading_key(heading), &key) > 0.8;
        let mut close: Vec<&str> = columns().map(|(heading, _)| *heading).filter(is_close).take(4).collect();
        close.dedup();
        let hint = if close.is_empty() { String::new() } else { format!("; try {}", list(&close, "or")) };
        format!("“{}” is not a column of any format{hint}", clean(typed))
    })
}

fn read(
    sheet: &mut Sheet,
    header: &Header,
    report: &mut FileReport,
) -> Result<Vec<(String, String)>, String> {
    const MOST: usize = 1_000;
    let columns = ["heading", "column"].map(|name| header.find(name));
    let pairs = each_row(sheet, report, |row, _, _| match columns.map(|column| row.get(column)) {
        ["", _] | [_, ""] => Err("it needs a heading and a column".to_owned()),
        [heading, column] => Ok((clean(heading), column_named(column)?)),
    })?;
    if pairs.len() > MOST {
        Err(format!("It has more headings than the limit of {MOST}."))
    } else {
        Ok(pairs)
    }
}
