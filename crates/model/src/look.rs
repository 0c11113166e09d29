//! A reader's own words for one chart, checked.

use crate::{
    Address, Atlas, Entry, Problem, search,
    settings::{LookSettings, NOBODY, PictureSize, Setting, Theme},
};

/// In letters.
const LONGEST_TITLE: usize = 160;
const LONGEST_SUBTITLE: usize = 320;
const LONGEST_NOTE: usize = 140;
const MOST_LABELS: usize = 40;
const MOST_NOTES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub paper: Paper,
    /// The dots to name, as they were typed. `None` leaves it to the chart.
    pub named: Option<Vec<String>>,
    /// Each dot as it was typed, and its note.
    pub notes: Vec<(String, String)>,
}

/// What a chart is drawn on once it leaves its page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paper {
    pub size: Option<PictureSize>,
    pub theme: Option<Theme>,
}

/// SVG cannot hold control characters, and those that turn text round could disguise the source line.
fn one_line(text: &str, longest: usize, setting: Setting<String>) -> Result<String, Problem> {
    let is_gap = |letter: char| {
        letter.is_control()
            || letter.is_whitespace()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let line = text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.chars().count() <= longest {
        true => Ok(line),
        false => Err(Problem::invalid(format!("A {} can have at most {longest} letters.", setting.0.name))
            .about(setting.0)),
    }
}

/// A form sends a list as the lines of one value.
fn lines(values: &[String], most: usize, setting: Setting<String>) -> Result<Vec<String>, Problem> {
    let lines = values.iter().flat_map(|value| value.lines()).map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<String> = lines.map(str::to_owned).collect();
    let too_many =
        || Problem::invalid(format!("A chart can have at most {most} {}s.", setting.0.name)).about(setting.0);
    Some(lines).filter(|lines| lines.len() <= most).ok_or_else(too_many)
}

impl Look {
    /// What `address` says of the chart with an id. With no id, of whichever chart it is about.
    pub fn of(address: &Address, chart: Option<&str>) -> Result<Self, Problem> {
        let given: LookSettings = address.read()?;
        if given.chart.as_deref().zip(chart).is_some_and(|(meant, chart)| meant != chart) {
            return Ok(Self::default());
        }
        let line = |text: Option<String>, longest, setting| {
            text.map(|text| one_line(&text, longest, setting)).transpose()
        };
        let note = |line: &String| {
            let malformed = || {
                Problem::invalid(
                    "Write a note as a dot, a colon and its text, like “Arsenal 2003/04: Unbeaten”.",
                )
            };
            let (dot, text) = line
                .split_once(':')
                .filter(|(_, text)| !text.trim().is_empty())
                .ok_or_else(|| malformed().about(LookSettings::note().0))?;
            Ok((dot.trim().to_owned(), one_line(text, LONGEST_NOTE, LookSettings::note())?))
        };
        let labels = lines(&given.label, MOST_LABELS, LookSettings::label())?;
        Ok(Self {
            title: line(given.title, LONGEST_TITLE, LookSettings::title())?,
            subtitle: line(given.subtitle, LONGEST_SUBTITLE, LookSettings::subtitle())?,
            paper: Paper { size: given.size, theme: given.theme },
            named: (!labels.is_empty()).then(|| labels.into_iter().filter(|label| label != NOBODY).collect()),
            notes: lines(&given.note, MOST_NOTES, LookSettings::note())?
                .iter()
                .map(note)
                .collect::<Result<_, _>>()?,
        })
    }

    /// Whether it says anything that the data did not.
    pub fn has_words(&self) -> bool {
        self.title.is_some() || self.subtitle.is_some() || !self.notes.is_empty()
    }

    /// Every dot that it mentions, with the setting that does.
    pub fn dots(&self) -> impl Iterator<Item = (&str, Setting<String>)> {
        let named = self.named.iter().flatten().map(|dot| (&**dot, LookSettings::label()));
        named.chain(self.notes.iter().map(|(dot, _)| (&**dot, LookSettings::note())))
    }
}

impl Atlas {
    /// The dot with an id, or with a name that only one has. A club alone means its latest season that `is_shown`.
    pub fn dot_called(&self, typed: &str, is_shown: &dyn Fn(usize) -> bool) -> Option<usize> {
        let with_id = |id: &str| self.points.iter().position(|point| point.id == id);
        let by_name = || {
            let entries: Vec<&Entry> = match self.has_roles() {
                true => self
                    .others
                    .iter()
                    .filter(|entry| entry.league.is_empty() && entry.preset.is_empty())
                    .collect(),
                false => self.clubs.iter().collect(),
            };
            let (name, season) = search::name_and_season(&entries, typed);
            let found = search::find(&entries, name);
            let &(rank, entry) = found.first()?;
            let is_exact = |entry: &Entry| search::plain(&entry.name) == search::plain(name);
            if found.get(1).is_some_and(|next| next.0 == rank && (is_exact(next.1) || !is_exact(entry))) {
                return None;
            }
            let Some(club) = self.clubs.iter().position(|club| club == entry) else {
                return with_id(&entry.id);
            };
            let is_meant = |&n: &usize| match season {
                Some(season) => self.season(&self.points[n]).is_some_and(|own| season.names(own)),
                None => is_shown(n),
            };
            self.points_of(club).into_iter().rfind(is_meant)
        };
        with_id(typed).or_else(by_name)
    }
}
