//! Every club's position by season, on one chart.

use std::collections::HashSet;

use analysis::{
    standings::{Basis, LeagueTable},
    trajectories::{Career, Careers},
};
use model::{Axis, Dot, Figure, Group, Label, Line, Mark, Placement, Size, Style, Table, Weight, Xy, words};

use super::{
    kinds::kind_of,
    league::{League, MOST_DRAWN, ever_present, undrawn_note},
};
use crate::{
    draw::season_axis,
    names,
    positions::{basis_name, finish_in_words},
};

impl League<'_> {
    /// A club's unbroken runs, with `height` giving each position's place up the chart.
    pub(super) fn runs(&self, career: &Career, height: impl Fn(usize) -> f32) -> Vec<Vec<Xy>> {
        let finishes: Vec<(usize, usize)> = career.finishes().collect();
        let at = |&(season, position): &(usize, usize)| {
            (f32::from(self.tables[season].season.start), height(position))
        };
        finishes.chunk_by(|a, b| a.0 + 1 == b.0).map(|run| run.iter().map(at).collect()).collect()
    }

    pub(super) fn most_clubs(&self) -> usize {
        self.tables.iter().map(|table| table.standings.len()).max().unwrap_or(1)
    }

    /// The best and worst positions in finished seasons, each with the latest season in which it happened.
    fn best_and_worst(&self, career: &Career) -> [Option<(usize, &LeagueTable)>; 2] {
        let finished = career.finishes().rev().filter(|&(season, _)| self.tables[season].is_finished());
        let finished = finished.map(|(season, position)| (position, &self.tables[season]));
        [
            finished.clone().min_by_key(|finish| finish.0),
            finished.min_by_key(|finish| std::cmp::Reverse(finish.0)),
        ]
    }

    pub(super) fn summary(&self, career: &Career) -> String {
        let seasons =
            format!("{}: {}", self.name(career.club), words::count(career.finishes().count(), "season"));
        let finish = |(position, table): (usize, &LeagueTable)| {
            let times = career
                .finishes()
                .filter(|&(season, own)| own == position && self.tables[season].is_finished())
                .count();
            let again = match times {
                ..=1 => String::new(),
                2 => "twice, last in ".to_owned(),
                _ => format!("{times} times, last in "),
            };
            let basis = if table.basis == Basis::Official {
                String::new()
            } else {
                format!(", {}", basis_name(table.basis))
            };
            format!("{} ({again}{}{basis})", words::ordinal(position), table.season)
        };
        match self.best_and_worst(career).map(|end| end.map(finish)) {
            [Some(best), Some(worst)] if best != worst => format!("{seasons}; best {best}, worst {worst}."),
            [Some(only), _] => format!("{seasons}; {only}."),
            _ => format!("{seasons}, unfinished."),
        }
    }
}

/// One club's line and name. With a style, it stands out and has a dot for each season.
fn marks(league: &League, career: &Career, chosen: Option<Style>, otherwise: Style) -> Vec<Mark> {
    let (name, runs, style) = (
        league.name(career.club),
        league.runs(career, |position| position as f32),
        chosen.unwrap_or(otherwise),
    );
    let (tip, href) = (league.summary(career), league.highlighting(career.club).to_string());
    let finishes = || career.finishes().zip(runs.iter().flatten());
    let tip_of = |season: usize, position| {
        let table = &league.tables[season];
        format!("{name} {}: {}", table.season, finish_in_words(table, position))
    };
    let is_lone = |at| chosen.is_none() && runs.iter().any(|run| *run == [at]);
    let mut marks: Vec<Mark> = finishes()
        .filter(|&(_, &at)| is_lone(at))
        .map(|((season, position), &at)| {
            let tip = tip_of(season, position);
            Mark::Dot(Dot { tip, href: href.clone(), ..Dot::new(at, style, Weight::Faint) })
        })
        .collect();
    let weight = if chosen.is_some() { Weight::Strong } else { Weight::Faint };
    marks.push(Mark::Line(Line { runs: runs.clone(), style, weight, tip, href: href.clone() }));
    for ((season, position), &at) in finishes() {
        let table = &league.tables[season];
        if chosen.is_some() {
            marks.push(Mark::Dot(Dot {
                tip: tip_of(season, position),
                hollow: !table.is_finished(),
                ..Dot::new(at, style, Weight::Normal)
            }));
        }
        if season + 1 == league.tables.len() {
            let label = Label::new(at, name, style, weight);
            marks.push(Mark::Label(Label {
                placement: Placement::Margin,
                needs_width: true,
                href: href.clone(),
                ..label
            }));
        }
    }
    marks
}

/// `lit` clubs wear their own colours, and those with the same kind of career as the last of them are drawn in ink.
pub fn chart(league: &League, careers: &[Career], lit: &[usize], fitted: Option<&Careers>) -> Figure {
    let (most, x) = (league.most_clubs(), season_axis(&league.seasons()));
    let step = 5 * most.div_ceil(50);
    let ticks = (1..=most)
        .filter(|&position| position == 1 || position % step == 0)
        .map(|position| (position as f32, words::ordinal(position)));
    let y = Axis { range: (most as f32 + 0.6, 0.4), ..Axis::default() }.named(ticks);
    let last = league.tables.len() - 1;
    // With no club chosen, the eye gets the headline's clubs to follow, or else the latest top three.
    let always = ever_present(careers);
    let on_top = |place: usize| {
        careers.iter().find(|career| career.positions[last] == Some(place)).map(|career| career.club)
    };
    let followed: Vec<usize> = match () {
        () if !lit.is_empty() => lit.to_vec(),
        () if (1..=3).contains(&always.len()) => always,
        () => (1..=3).filter_map(on_top).collect(),
    };
    let styles = league.request.club_styles(&followed);
    let style = |career: &Career| followed.iter().position(|&club| club == career.club).map(|n| styles[n]);
    let kind = fitted.zip(lit.last()).and_then(|(fitted, &club)| kind_of(fitted, club));
    let kin: HashSet<usize> = fitted
        .zip(kind)
        .into_iter()
        .flat_map(|(fitted, kind)| fitted.grouping.members(kind).map(|n| fitted.clubs[n].club))
        .collect();
    let is_kin = |career: &Career| kin.contains(&career.club);
    let mut longest_first: Vec<&Career> = careers.iter().collect();
    longest_first.sort_by_cached_key(|career| {
        (std::cmp::Reverse(career.finishes().count()), league.name(career.club))
    });
    let drawn =
        longest_first.iter().enumerate().filter(|(n, career)| *n < MOST_DRAWN || style(career).is_some());
    let mut in_order: Vec<&Career> = drawn.map(|(_, career)| *career).collect();
    in_order.sort_by_key(|career| (style(career).is_some(), is_kin(career), career.club));

    let names: Vec<&str> = lit.iter().map(|&club| league.name(club)).collect();
    let title = if lit.is_empty() {
        "Position by season".to_owned()
    } else {
        format!("{}: position by season", words::list(&names, "and"))
    };
    let mut figure = Figure::new("bump", title, x, y);
    for career in in_order {
        let otherwise = if is_kin(career) { Style::INK } else { Style::MUTED };
        figure.marks.extend(marks(league, career, style(career), otherwise));
        figure.legend.extend(style(career).map(|style| Group::new(league.name(career.club), style)));
    }
    let has_kin = careers.iter().any(|career| is_kin(career) && style(career).is_none());
    let kin = fitted
        .zip(kind)
        .filter(|_| has_kin)
        .map(|(fitted, kind)| names::careers::groups(fitted).swap_remove(kind).name);
    figure.legend.extend(kin.map(|name| Group::new(format!("Other “{name}”"), Style::INK)));
    let twin = Table::of(longest_first)
        .text("club", "Club", |career| league.club_cell(career.club))
        .count("seasons", "Seasons", |career| career.stay().seasons)
        .count("stints", "Stints", |career| career.stay().stints)
        .count("best", "Best", |career| league.best_and_worst(career)[0].map(|(position, _)| position))
        .count("worst", "Worst", |career| league.best_and_worst(career)[1].map(|(position, _)| position))
        .number("average", "Average", 1, |career| career.stay().position)
        .text("not_official", "Not official", |career| league.unofficial(career));
    let note =
        careers.iter().find(|career| Some(&career.club) == lit.last()).map(|career| league.summary(career));
    Figure {
        note: note.unwrap_or("A gap is a season spent in another division.".to_owned())
            + &undrawn_note(careers.len()),
        size: Size::Rows(most.clamp(18, 60) as u16),
        twin: Some(twin.titled("clubs", "Each club’s stay")),
        ..figure
    }
}
