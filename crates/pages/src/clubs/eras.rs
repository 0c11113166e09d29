//! A club's eras on its page: its managers, or those that the reader has named.

use std::collections::BTreeSet;

use analysis::style_map::{
    era::Era,
    gap::{Gap, JointTest},
};
use model::{
    Address, Block, Cell, Field, FileWanted, Form, Link, Measure, Problem, Route, Season,
    settings::{ClubPageSettings, CompareSettings},
    words,
};

use super::{
    over_time::{OverTime, reading, recount_in_words},
    seasons::{Chosen, ClubMaps, OnMap},
};
use crate::{
    Request,
    lookup::Asked,
    periods::{Kind, Period, WHY_OMITTED, table},
    scope::Scope,
    this_season,
};

const MOST_ERAS: usize = 12;
/// A manager is set beside neighbours with at least half a season, and not beside a caretaker.
const MATCHES_IN_A_NEIGHBOUR: u32 = 19;
const USUAL_MEASURES: [Measure; 2] = [Measure::Shots, Measure::ShotsFaced];

pub struct Eras<'a> {
    request: &'a Request<'a>,
    maps: &'a ClubMaps<'a>,
    measures: Vec<Measure>,
    /// Oldest first.
    shown: Vec<Chosen<'a>>,
    /// The place among those of the one that the page is about, if any was asked for.
    focus: Option<usize>,
}

/// The periods just before and just after one: the nearest managers, or as many seasons.
fn neighbours<'a>(maps: &'a ClubMaps, chosen: &Chosen) -> Vec<Chosen<'a>> {
    let start = |chosen: &Chosen| (chosen.era.total.season, chosen.era.total.before);
    let last = &chosen.era.parts[chosen.era.parts.len() - 1].stint;
    if chosen.period.kind != Kind::Manager {
        let (first, last) = (chosen.era.total.season.start, last.season.start);
        let length = last - first + 1;
        let sides = [(first.saturating_sub(length), first - 1), (last + 1, last + length)];
        return sides
            .into_iter()
            .filter_map(|(from, to)| maps.measure(maps.timeline.between(from, to)?))
            .collect();
    }
    let managers = maps.timeline.managers().into_iter().filter_map(|period| maps.measure(period));
    let (before, later): (Vec<_>, Vec<_>) = managers
        .filter(|other| other.era.total.recorded >= MATCHES_IN_A_NEIGHBOUR)
        .partition(|other| start(other) < start(chosen));
    let after = later.into_iter().find(|other| start(other) > (last.season, last.before));
    before.into_iter().last().into_iter().chain(after).collect()
}

/// A sentence for each change in the source's counting of `measures` that has some of these matches on each side.
pub fn recount_warnings(request: &Request, sides: &[&Chosen], measures: &[Measure]) -> Vec<String> {
    let parts = || sides.iter().flat_map(|side| &side.era.parts);
    let mut recounts = Vec::new();
    for recount in parts().flat_map(|part| part.map.recounts()) {
        let in_league = || parts().filter(|part| part.stint.league == recount.league);
        let is_crossed = [true, false]
            .iter()
            .all(|&is_before| in_league().any(|part| (part.stint.season < recount.from) == is_before));
        if is_crossed
            && measures.iter().any(|&measure| recount.affects(measure))
            && !recounts.contains(&recount)
        {
            recounts.push(recount);
        }
    }
    recounts.iter().map(|recount| recount_in_words(request, recount)).collect()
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
        let mut shown: Vec<Chosen> = Vec::new();
        for typed in &settings.era {
            let chosen = maps.chosen(Asked::new(&Some(typed.clone()), setting, request.address))?;
            shown.retain(|other| other.period.key != chosen.period.key);
            shown.push(chosen);
        }
        let only = if let [only] = &shown[..] { Some(only.period.key.clone()) } else { None };
        match &shown[..] {
            [] => {
                shown.extend(maps.timeline.managers().into_iter().filter_map(|period| maps.measure(period)))
            }
            [only] => shown.extend(neighbours(maps, only)),
            _ => {}
        }
        shown.sort_by_key(|chosen| (chosen.era.total.season, chosen.era.total.before));
        let is_focus = |chosen: &Chosen| only.as_ref().is_none_or(|key| *key == chosen.period.key);
        let focus = shown.iter().rposition(is_focus).filter(|_| !settings.era.is_empty());
        let mut measures =
            Measure::of_a_match().filter(|measure| settings.measure.contains(measure)).collect::<Vec<_>>();
        if measures.is_empty() {
            measures = USUAL_MEASURES.into();
        }
        Ok(Self { request, maps, measures, shown, focus })
    }

    pub fn focus(&self) -> Option<&Chosen<'a>> {
        self.focus.map(|n| &self.shown[n])
    }

    /// The era that the focus is set against: the one before, or else the one after.
    fn baseline(&self) -> Option<&Chosen<'a>> {
        self.shown.get(self.focus?.checked_sub(1).unwrap_or(1))
    }

    fn focusing(&self, period: &Period) -> Address {
        self.request.address.with(ClubPageSettings::era(), &period.key)
    }

    /// A link for each manager, the latest first.
    pub fn tabs(&self) -> Option<Block> {
        let (managers, focus) =
            (self.maps.timeline.managers(), self.focus().map(|chosen| &chosen.period.key));
        let whole = Link::new("All seasons", self.request.address.without(ClubPageSettings::era()))
            .current_if(focus.is_none());
        let tab = |period: &Period| {
            let text = period.phrase.strip_prefix("under ").unwrap_or(&period.short);
            Link::new(text, self.focusing(period)).current_if(focus == Some(&period.key))
        };
        let tabs = [whole].into_iter().chain(managers.iter().rev().map(tab));
        (!managers.is_empty() || focus.is_some()).then(|| Block::Tabs("managers".to_owned(), tabs.collect()))
    }

    pub fn credit(&self) -> Option<&'static str> {
        self.shown.iter().find_map(|chosen| chosen.period.credit(self.request.data()))
    }

    /// The charted measure in which two eras are furthest apart, against their leagues.
    fn most_changed(&self, a: &Era, b: &Era) -> Option<Measure> {
        let is_comparable = |&measure: &Measure| {
            let is_one_model = !Measure::EXPECTED.contains(&measure)
                || a.total.xg.map(|xg| xg.model) == b.total.xg.map(|xg| xg.model);
            is_one_model && !(a.figure(measure) + b.figure(measure)).is_nan()
        };
        let change =
            |measure: Measure| (measure.score(&a.scores()) - measure.score(&b.scores())).abs().max(0.0);
        self.measures
            .iter()
            .copied()
            .rev()
            .filter(is_comparable)
            .max_by(|&one, &other| change(one).total_cmp(&change(other)))
    }

    /// `None` unless an era was asked for.
    pub fn headline_and_lead(&self) -> Option<(String, String)> {
        let (focus, club) = (self.focus()?, &self.request.data().clubs[self.maps.club].name);
        let matches = |chosen: &Chosen| words::count(chosen.era.total.recorded as usize, "match");
        let other = self.baseline().unwrap_or(focus);
        let headline = match self.most_changed(&focus.era, &other.era) {
            None => format!("{club} {}", focus.period.phrase),
            Some(measure) => {
                let figure = |chosen: &Chosen| reading(measure, chosen.era.figure(measure));
                let amount = match measure.has_figure_per_game() {
                    true => format!("{} {} a game", figure(focus), measure.name()),
                    false => format!("{} {}", measure.name(), figure(focus)),
                };
                let against = self
                    .baseline()
                    .map(|other| format!(", against {} {}", figure(other), other.period.phrase));
                format!("{club} {}: {amount}{}", focus.period.phrase, against.unwrap_or_default())
            }
        };
        let lead = match self.baseline() {
            None => {
                format!("From {}. There is no era beside it in the data to set it against.", matches(focus))
            }
            Some(other) => format!(
                "From {}, against {}. {} Players and rivals change too, so this shows no cause.",
                matches(focus),
                words::thousands(other.era.total.recorded as usize),
                changes(other, focus)
            ),
        };
        Some((headline, lead))
    }

    fn measure_tabs(&self) -> Block {
        let has_xg = self.maps.seasons().iter().any(|season| season.placed.row.xg.is_some());
        let is_offered = |measure: &Measure| {
            measure.opposite().is_none_or(|other| other as usize > *measure as usize)
                && (has_xg || *measure != Measure::Xg)
        };
        let tab = |measure: Measure| {
            let pair = [measure].into_iter().chain(measure.opposite());
            let setting = ClubPageSettings::measure();
            let address = pair.fold(self.request.address.without(setting), |address, one| {
                address.add(setting.0.name, one.key())
            });
            let is_shown =
                self.measures.iter().any(|&shown| shown == measure || shown.opposite() == Some(measure));
            Link::new(
                measure.title(),
                format!("{address}#{}", if self.focus.is_some() { "managers" } else { "over-time" }),
            )
            .current_if(is_shown)
        };
        Block::Tabs("measures".to_owned(), Measure::of_a_match().filter(is_offered).map(tab).collect())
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

    /// What the eras lack, and a way to add the files that hold it.
    fn omissions(&self) -> Vec<Block> {
        let (data, timeline) = (self.request.data(), &self.maps.timeline);
        let unmeasured = timeline.unmeasured_managers();
        let lacking = self.shown.iter().map(|chosen| &chosen.period).chain(&unmeasured);
        let seasons: BTreeSet<Season> = lacking.flat_map(|period| period.left_out.clone()).collect();
        let names: Vec<&str> = unmeasured.iter().map(|period| &*period.label).collect();
        let mut sentences: Vec<String> =
            self.shown.iter().filter_map(|chosen| chosen.period.omissions()).collect();
        sentences.extend(
            (!names.is_empty()).then(|| format!("There are no figures for {}.", words::list(&names, "or"))),
        );
        sentences.extend((!seasons.is_empty()).then(|| WHY_OMITTED.to_owned()));
        sentences.extend(timeline.managers_end().map(|day| {
            format!("No manager is known after {}; a file of managers carries them on.", day.in_words())
        }));
        let download = |on_map: &OnMap| {
            this_season::download(data, Scope::One(on_map.placed.row.league), on_map.placed.row.season)
        };
        let wanted = FileWanted {
            summary: None,
            text: "With these match files, every manager has all of their matches.".to_owned(),
            downloads: self
                .maps
                .seasons()
                .iter()
                .filter(|on_map| seasons.contains(&on_map.placed.row.season))
                .filter_map(download)
                .collect(),
            form: None,
        };
        let can_add = !wanted.downloads.is_empty() && !data.is_part;
        let adding = can_add.then(|| {
            Block::Folded("Add the missing matches".to_owned(), vec![Block::FileWanted(Box::new(wanted))])
        });
        (!sentences.is_empty()).then(|| Block::Note(sentences.join(" "))).into_iter().chain(adding).collect()
    }

    /// The charts of the chosen measures, the eras' table, and a way to name another era.
    pub fn section(&self) -> Vec<Block> {
        let over_time = OverTime::new(self.request, self.maps, &self.shown, self.focus);
        let mut charts = over_time.charts(&self.measures);
        if let (Some(Block::Figure(first)), Some((headline, _))) =
            (charts.first_mut(), self.headline_and_lead())
        {
            first.export_title = Some(headline).filter(|_| self.measures.len() <= 2);
        }
        let rows: Vec<_> =
            self.shown.iter().rev().map(|chosen| (chosen.period.clone(), chosen.era.clone())).collect();
        let table = (!rows.is_empty())
            .then(|| table(&rows, |period| Cell::link(&period.label, self.focusing(period))).into());
        let help = "An era is a manager, seasons such as 2016/17..2023/24, or with match files, days such as \
                    2015-10-08..2018-05-31. To name one, put the name and a colon in front. Premier League managers are \
                    built in; for others, add a file of managers under “Your data”.";
        let another = Form {
            action: self.request.address.clone(),
            button: "Add".to_owned(),
            ..Form::new(self.request.address, vec![Field::of(ClubPageSettings::era(), "")])
        };
        let naming = Block::Folded(
            "Name your own era".to_owned(),
            vec![Block::Note(help.to_owned()), Block::Form(another)],
        );
        let rest = [Some(self.measure_tabs()), self.links(), table];
        charts.into_iter().chain(rest.into_iter().flatten()).chain(self.omissions()).chain([naming]).collect()
    }
}

/// Which stats differ beyond luck from one era to the other.
fn changes(from: &Chosen, to: &Chosen) -> String {
    let (before, after) = (from.era.measured(), to.era.measured());
    let real = JointTest::new(Measure::STYLE).differences(&Gap::between(&before, &after));
    let moved = |is_up: bool| {
        let has_moved =
            |measure: &&Measure| (measure.score(&after.scores) > measure.score(&before.scores)) == is_up;
        let names: Vec<&str> = real.iter().filter(has_moved).map(|measure| measure.name()).collect();
        (!names.is_empty())
            .then(|| format!("{} {}", words::comparative(true, is_up), words::list(&names, "and")))
    };
    match [false, true].into_iter().filter_map(moved).collect::<Vec<_>>().join("; ") {
        none if none.is_empty() => {
            "Against the league of the time, luck could explain the change in every stat.".to_owned()
        }
        some => format!("Beyond luck, against the league of the time: {some}."),
    }
}
