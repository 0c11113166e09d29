//! A club's eras on its page: its managers, or those that the reader has named.

mod change;
mod controls;
mod missing;

use change::Change;
pub use change::recount_warnings;
pub use controls::{manager_tabs, without_eras};
use model::{
    Block, Cell, Link, Measure, Page, Problem, Route, Season,
    settings::{ClubPageSettings, CompareSettings},
    words,
};

use super::{
    over_time::OverTime,
    seasons::{Chosen, ClubMaps},
};
use crate::{
    Request,
    lookup::Asked,
    periods::{Kind, Period, table},
};

const MOST_ERAS: usize = 12;
/// A manager is set beside neighbours with at least half a season, and not beside a caretaker.
const MATCHES_IN_A_NEIGHBOUR: u32 = 19;
/// Where there is no such neighbour, this many seasons stand in.
const SEASONS_BESIDE_A_MANAGER: u16 = 3;
const USUAL_MEASURES: [Measure; 2] = [Measure::Shots, Measure::ShotsFaced];

pub struct Eras<'a> {
    request: &'a Request<'a>,
    maps: &'a ClubMaps<'a>,
    measures: Vec<Measure>,
    /// Oldest first.
    shown: Vec<Chosen<'a>>,
    /// The place among those of the one that the page is about, if any was asked for.
    focus: Option<usize>,
    /// Between the focus and its baseline.
    real_differences: Vec<Measure>,
}

fn start(chosen: &Chosen) -> (Season, u32) {
    (chosen.era.total.season, chosen.era.total.before)
}

/// The periods just before and just after one: the next managers where their figures adjoin it, or else some seasons.
fn neighbours<'a>(maps: &'a ClubMaps, chosen: &Chosen) -> Vec<Chosen<'a>> {
    let ([first, last], is_manager) = (chosen.period.years(), chosen.period.kind == Kind::Manager);
    let length = if is_manager { SEASONS_BESIDE_A_MANAGER } else { last - first + 1 };
    let seasons = |from: u16, to: u16| maps.measure(maps.timeline.between(from, to)?);
    let end = |chosen: &Chosen| chosen.era.parts.last().map(|part| (part.stint.season, part.stint.before));
    let managers = || {
        let all = maps
            .timeline
            .managers()
            .into_iter()
            .filter(|_| is_manager)
            .filter_map(|period| maps.measure(period));
        all.filter(|other| other.era.total.recorded >= MATCHES_IN_A_NEIGHBOUR)
    };
    let before = managers().rfind(|other| start(other) < start(chosen));
    let before = before.filter(|other| end(other).is_some_and(|(season, _)| season.start + 1 >= first));
    let after = managers()
        .find(|other| Some(start(other)) > end(chosen))
        .filter(|other| start(other).0.start <= last + 1);
    let before = before.or_else(|| seasons(first.saturating_sub(length), first - 1));
    before.into_iter().chain(after.or_else(|| seasons(last + 1, last + length))).collect()
}

/// The page for a manager who is asked for and has no figures yet.
pub fn awaiting_files(request: &Request, maps: &ClubMaps, settings: &ClubPageSettings) -> Option<Page> {
    let [typed] = &settings.era[..] else { return None };
    let period = maps.timeline.manager(typed, |period| Link::new(&period.label, "")).ok()?;
    let is_waiting = !period.is_measurable() && !period.left_out.is_empty() && !request.tables_only;
    is_waiting.then(|| Page {
        top: Vec::from_iter(manager_tabs(request, maps, Some(&period))),
        ..missing::page(request, maps, &period)
    })
}

impl<'a> Eras<'a> {
    pub fn of(
        request: &'a Request,
        maps: &'a ClubMaps,
        settings: &ClubPageSettings,
    ) -> Result<Self, Problem> {
        let setting = ClubPageSettings::era();
        if settings.era.len() > MOST_ERAS {
            return Err(
                Problem::invalid(format!("At most {MOST_ERAS} eras can be shown at once.")).about(setting.0)
            );
        }
        let [from, to] =
            [settings.from, settings.to].map(|end| end.map_or(String::new(), |season| season.slug()));
        let range = settings.from.or(settings.to).map(|_| format!("{from}..{to}"));
        let mut shown: Vec<Chosen> = Vec::new();
        for typed in settings.era.iter().chain(&range) {
            let chosen = maps.chosen(Asked::new(&Some(typed.clone()), setting, request.address))?;
            shown.retain(|other| other.period.key != chosen.period.key);
            shown.push(chosen);
        }
        let asked: Vec<String> = shown.iter().map(|chosen| chosen.period.key.clone()).collect();
        match &shown[..] {
            [] => {
                shown.extend(maps.timeline.managers().into_iter().filter_map(|period| maps.measure(period)))
            }
            [only] => shown.extend(neighbours(maps, only)),
            _ => {}
        }
        shown.sort_by_key(start);
        let focus = shown.iter().rposition(|chosen| asked.contains(&chosen.period.key));
        let measures = Measure::of_a_match().filter(|measure| settings.measure.contains(measure)).collect();
        let mut eras = Self { request, maps, measures, shown, focus, real_differences: Vec::new() };
        if let Some((baseline, focus)) = eras.baseline().zip(eras.focus()) {
            eras.real_differences = change::real_differences(baseline, focus);
        }
        if eras.measures.is_empty() {
            eras.measures = eras.measures_worth_showing();
        }
        Ok(eras)
    }

    /// Shots at both ends, unless only something else has clearly changed.
    fn measures_worth_showing(&self) -> Vec<Measure> {
        let change =
            self.change().filter(|change| !change.clear().any(|measure| USUAL_MEASURES.contains(&measure)));
        match change.and_then(|change| change.greatest(change.clear().collect::<Vec<_>>().into_iter())) {
            Some(changed) => Measure::STYLE
                .iter()
                .copied()
                .filter(|&one| one == changed || changed.opposite() == Some(one))
                .collect(),
            None => USUAL_MEASURES.into(),
        }
    }

    pub fn focus(&self) -> Option<&Chosen<'a>> {
        self.focus.map(|n| &self.shown[n])
    }

    /// The era that the focus is set against: the one before, or else the one after.
    fn baseline(&self) -> Option<&Chosen<'a>> {
        self.shown.get(self.focus?.checked_sub(1).unwrap_or(1))
    }

    fn change(&self) -> Option<Change<'_>> {
        Some(Change::new(self.request, self.baseline()?, self.focus()?, &self.real_differences))
    }

    pub fn credit(&self) -> Option<&'static str> {
        self.shown.iter().find_map(|chosen| chosen.period.credit(self.request.data()))
    }

    /// `None` unless an era was asked for.
    pub fn headline_and_lead(&self) -> Option<(String, String)> {
        let focus = self.focus()?;
        let name = format!("{} {}", self.request.data().clubs[self.maps.club].name, focus.period.phrase);
        if let Some((measure, change)) =
            self.change().and_then(|change| Some((change.greatest(self.measures.iter().copied())?, change)))
        {
            return Some((format!("{name}: {}", change.headline(measure)), change.lead(measure)));
        }
        Some(match self.measures.iter().copied().find(|&measure| !focus.era.figure(measure).is_nan()) {
            Some(measure) => {
                let matches = words::count(change::matches_behind(focus, measure), "match");
                let lead = format!("From {matches} that have this figure. There is none to set it against.");
                (format!("{name}: {}", change::amount(focus, measure)), lead)
            }
            None => (name, format!("None of those matches has {}.", self.measures[0].name())),
        })
    }

    fn links(&self) -> Option<Block> {
        let (focus, data) =
            (self.focus().filter(|chosen| chosen.period.kind != Kind::Days)?, self.request.data());
        let id = &data.clubs[self.maps.club].id;
        let compare = self.baseline().filter(|other| other.period.kind != Kind::Days).map(|other| {
            let address = self
                .request
                .address
                .to(Route::Compare)
                .with(CompareSettings::a(), id)
                .with(CompareSettings::b(), id);
            let address = address
                .with(CompareSettings::a_season(), &focus.period.key)
                .with(CompareSettings::b_season(), &other.period.key);
            Link::new(format!("Compare with {}, stat by stat", other.period.short), address)
        });
        let map = Link::new("This era on the map, with its nearest", focus.on_map());
        Some(Block::Links(compare.into_iter().chain([map]).collect()))
    }

    /// What the eras lack, and a way to add it.
    fn omissions(&self) -> Vec<Block> {
        let timeline = &self.maps.timeline;
        let ended = timeline.managers_end().map(|day| {
            Block::Note(format!(
                "No manager is known after {}; a file of managers carries them on.",
                day.in_words()
            ))
        });
        let files = match self.focus {
            Some(_) => {
                missing::files(self.request, self.maps, self.shown.iter().map(|chosen| &chosen.period))
            }
            None => missing::files(self.request, self.maps, timeline.possible_managers().iter())
                .map(|files| Block::Folded("Some managers’ matches are missing".to_owned(), vec![files])),
        };
        ended.into_iter().chain(files).collect()
    }

    /// The charts of the chosen measures, the eras' table, and ways to choose others.
    pub fn section(&self) -> Vec<Block> {
        let mut blocks =
            OverTime::new(self.request, self.maps, &self.shown, self.focus).charts(&self.measures);
        let is_one_chart = blocks.len() == 1;
        if let Some(Block::Figure(chart)) = blocks.first_mut().filter(|_| is_one_chart) {
            chart.export_title = self.headline_and_lead().map(|(headline, _)| headline);
        }
        let rows: Vec<_> =
            self.shown.iter().rev().map(|chosen| (chosen.period.clone(), chosen.era.clone())).collect();
        let name = |period: &Period| Cell::link(&period.label, controls::focusing(self.request, period));
        blocks.push(controls::measure_tabs(self.request, self.maps, &self.measures, self.focus.is_some()));
        blocks.extend(self.links());
        blocks.extend((!rows.is_empty()).then(|| table(&rows, name).into()));
        blocks.extend(self.omissions());
        blocks.push(controls::own_era(self.request, self.maps, self.focus()));
        blocks
    }
}
