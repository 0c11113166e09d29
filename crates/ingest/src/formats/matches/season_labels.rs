//! What a file means by its seasons. `2021` may be that year, or 2020/21, or 2021/22; the dates tell.

use model::Season;
use rustc_hash::FxHashSet;

use super::MatchRow;

/// A season's cell, and how its matches fall around the year that it names.
#[derive(Clone, Copy, Default)]
struct Label {
    season: Option<Season>,
    league: u32,
    matches: usize,
    near_its_year: usize,
    in_the_year_before: usize,
    in_the_spring_after: usize,
}

impl Label {
    /// `1920` for 2019/20. Most such codes cannot be years, and are read as seasons at once.
    fn as_code(&self) -> Option<Season> {
        let year = self.season.filter(|season| season.calendar)?.start;
        (year / 100 + 1 == year % 100).then(|| Season::starting(2000 + year / 100))
    }

    fn is_many(&self, matches: usize) -> bool {
        10 * matches > self.matches
    }
}

/// A spreadsheet makes 0910 into 910, and pandas 2021 into 2021.0.
fn parse(text: &str) -> Option<Season> {
    let text = text.trim_end_matches(".0");
    if text.len() == 3 { format!("0{text}").parse() } else { text.parse() }.ok()
}

/// Sets each row's season from its label, which is a place in `texts`. Where that leaves none, the dates decide.
pub fn name_seasons(rows: &mut [MatchRow], texts: &[&str]) {
    let mut labels: Vec<Label> =
        texts.iter().map(|text| Label { season: parse(text), ..Label::default() }).collect();
    for row in rows.iter() {
        let label = &mut labels[row.group as usize];
        let Some(Season { start: year, calendar: true }) = label.season else { continue };
        (label.league, label.matches) = (row.league, label.matches + 1);
        label.near_its_year += usize::from(row.day.year.abs_diff(year) <= 1);
        label.in_the_year_before += usize::from(row.day.year + 1 == year);
        label.in_the_spring_after += usize::from(row.day.year == year + 1 && row.day.month >= 3);
    }
    let leagues_where = |shows: fn(&Label) -> bool| -> FxHashSet<u32> {
        labels.iter().filter(|label| shows(label)).map(|label| label.league).collect()
    };
    let by_end = leagues_where(|label| label.is_many(label.in_the_year_before));
    let by_start = leagues_where(|label| label.is_many(label.in_the_spring_after));
    let has_codes = labels.iter().zip(texts).any(|(label, text)| match label.season {
        Some(Season { calendar: false, .. }) => text.len() <= 4,
        _ => label.as_code().is_some() && label.near_its_year == 0,
    });
    let meant = |label: &Label| match label.season? {
        _ if has_codes && label.as_code().is_some() => label.as_code(),
        spanning @ Season { calendar: false, .. } => Some(spanning),
        _ if label.near_its_year == 0 => None,
        year if by_end.contains(&label.league) => Some(Season::starting(year.start - 1)),
        year if by_start.contains(&label.league) => Some(Season::starting(year.start)),
        year => Some(year),
    };
    let seasons: Vec<Option<Season>> = labels.iter().map(meant).collect();
    rows.iter_mut().for_each(|row| row.season = seasons[row.group as usize]);
}
