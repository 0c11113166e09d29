//! A file's column headings: where they are, and which column each stands for.

mod join;
mod locate;
mod synonyms;

pub use locate::{Place, locate};
use rustc_hash::FxHashSet;
pub use synonyms::heading_key;
use synonyms::{Meaning, fitted_by, meanings};

use crate::{Format, sheet::Row};

/// Headings, matched without regard to case, spaces or punctuation.
#[derive(Default)]
pub struct Header {
    /// No two are the same. A blank is "Column 3", and a repeat "xG (column 8)".
    pub labels: Vec<String>,
    /// The lowest part of each heading, as the file has it: "Cmp" of "Short Cmp". It may be blank.
    pub own: Vec<String>,
    /// The places that the user has matched, each with its label before that.
    pub matched: Vec<(usize, String)>,
    /// The first rows under it, which tell between two columns that are headed alike.
    pub sample: Vec<Row>,
    keys: Vec<String>,
    meanings: Vec<(usize, Meaning)>,
}

fn distinct(headings: &[String]) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let label = |(n, heading): (usize, &'_ String)| match seen.insert(&headings[n]) {
        _ if heading.is_empty() => format!("Column {}", n + 1),
        false => format!("{heading} (column {})", n + 1),
        true => heading.clone(),
    };
    headings.iter().enumerate().map(label).collect()
}

impl Header {
    /// A header of one row. `renames` pairs a heading in the file with the one that the user says it stands for.
    pub fn of_row(row: &Row, renames: &[(String, String)]) -> Self {
        let own: Vec<String> = row.cells().map(join::heading).collect();
        let mut whole = own.clone();
        join::name_spanned_columns(&mut whole);
        Self::new(whole, own, renames)
    }

    /// The header at `place` among a sheet's first `rows`.
    pub fn at(place: &Place, rows: &[Row], renames: &[(String, String)]) -> Self {
        let (mut whole, mut own) = join::headings(&rows[place.rows.clone()]);
        if place.lacks_corner {
            whole.insert(0, String::new());
            own.insert(0, String::new());
        }
        let sample = &rows[place.rows.end..];
        if place.rows.is_empty() {
            whole.resize(sample.iter().map(Row::width).max().unwrap_or(0), String::new());
            own.clone_from(&whole);
        }
        Self { sample: sample.to_vec(), ..Self::new(whole, own, renames) }
    }

    fn new(mut whole: Vec<String>, own: Vec<String>, renames: &[(String, String)]) -> Self {
        let (mut labels, mut matched) = (distinct(&whole), Vec::new());
        for (from, to) in renames {
            let exactly = |headings: &[String]| headings.iter().position(|heading| heading == from);
            let in_any_case = || labels.iter().position(|label| label.to_lowercase() == from.to_lowercase());
            let place = exactly(&labels).or_else(|| exactly(&own)).or_else(in_any_case);
            if let Some(place) = place.filter(|place| matched.iter().all(|(taken, _)| taken != place)) {
                whole[place].clone_from(to);
                matched.push((place, from.clone()));
            }
        }
        if !matched.is_empty() {
            labels = distinct(&whole);
        }
        let keys: Vec<String> = whole.iter().map(|heading| heading_key(heading)).collect();
        let mut header = Self { labels, own, matched, keys, ..Self::default() };
        for (place, heading) in whole.iter().enumerate() {
            let is_joined = *heading != header.own[place] && !header.is_matched(place);
            let of_part = if is_joined { meanings(&heading_key(&header.own[place])) } else { &[] };
            let all = meanings(&header.keys[place]).iter().chain(of_part);
            header.meanings.extend(all.map(|&meaning| (place, meaning)));
        }
        header
    }

    pub fn is_matched(&self, place: usize) -> bool {
        self.matched.iter().any(|(matched, _)| *matched == place)
    }

    pub fn is_unnamed(&self, place: usize) -> bool {
        self.own[place].is_empty() && !self.is_matched(place)
    }

    /// The places whose heading is `name` itself, and no synonym of it.
    pub fn headed(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        let key = heading_key(name);
        (0..self.keys.len()).filter(move |&place| self.keys[place] == key)
    }

    /// The places that could be `column`: the one that the user has matched, or else all, the likeliest first.
    pub fn candidates(&self, column: &str) -> Vec<usize> {
        let synonyms = self.meanings.iter().filter(|(_, meaning)| meaning.column == column);
        let mut ranked: Vec<(usize, usize)> =
            synonyms.map(|(place, meaning)| (meaning.rank, *place)).collect();
        ranked.sort_unstable();
        let places: Vec<usize> =
            self.headed(column).chain(ranked.into_iter().map(|(_, place)| place)).collect();
        places.iter().find(|&&place| self.is_matched(place)).map_or(places.clone(), |&place| vec![place])
    }

    pub fn find(&self, column: &str) -> Option<usize> {
        self.candidates(column).first().copied()
    }

    /// The candidate for `column` in which most of the first rows pass `suits`.
    pub fn find_by_cells(&self, column: &str, suits: impl Fn(&str) -> bool) -> Option<usize> {
        let unsuited = |&place: &usize| self.cells(place).filter(|cell| !suits(cell)).count();
        self.candidates(column).into_iter().min_by_key(unsuited)
    }

    /// A column's cells in the first rows.
    pub fn cells(&self, place: usize) -> impl Iterator<Item = &str> + Clone {
        self.sample.iter().map(move |row| row.get(place))
    }

    pub fn has(&self, column: &str) -> bool {
        self.meanings.iter().any(|(_, meaning)| meaning.column == column)
            || self.headed(column).next().is_some()
    }

    pub fn require(&self, column: &str, meaning: &str) -> Result<usize, String> {
        self.find(column).ok_or_else(|| lacking(column, meaning))
    }

    /// Every column that a heading stands for, by its synonyms and by the patterns that it fits.
    pub fn columns_at(&self, place: usize) -> Vec<&'static str> {
        let synonyms = self.meanings.iter().filter(|(at, _)| *at == place).map(|(_, meaning)| meaning.column);
        synonyms.chain(fitted_by(&self.labels[place])).collect()
    }
}

pub fn lacking(column: &str, meaning: &str) -> String {
    format!("It has no “{column}” column for {meaning}.")
}

/// Whether `heading` stands for a column that some format reads.
pub fn is_known(heading: &str) -> bool {
    !meanings(&heading_key(heading)).is_empty()
}

/// For each of a format's columns, the one of `headings` that is read as it. None is given twice.
pub fn headings_for<'a>(
    format: &Format,
    headings: &'a [String],
    matched: &[(String, String)],
) -> Vec<Option<&'a String>> {
    let (header, mut taken) =
        (Header::new(headings.to_vec(), headings.to_vec(), matched), FxHashSet::default());
    let find = |&(column, meaning): &(&str, &str)| {
        // A column's heading may itself be a synonym, as "Div" is of "League".
        let by_synonym = || header.find(meanings(&heading_key(column)).first()?.column);
        let place = header.find(column).or_else(by_synonym).or_else(|| header.headed(meaning).next());
        place.filter(|&place| taken.insert(place)).map(|place| &headings[place])
    };
    format.columns.iter().map(find).collect()
}
