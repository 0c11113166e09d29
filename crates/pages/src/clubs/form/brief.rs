//! A brief for a fixture: one club's home record against the other's away record, beside the league's norm.

use model::{
    Align, Axis, Block, Figure, Group, Label, Line, Link, Mark, Measure, Page, Placement, Problem, Size,
    Stint, Style, Table, TeamSeason, Weight,
    settings::{ClubSettings, FormSettings},
    words,
};

use super::{
    file_wanted,
    matches::{self, LAST_FEW, Played},
    seasons_of,
};
use crate::{Request, draw::row_axis};

const OVERALL: &str = "overall";
const MOST_MEETINGS: usize = 10;

/// One line of the brief.
#[derive(Clone, Copy)]
enum Stat {
    Goals,
    GoalsAgainst,
    Of(Measure),
}

impl Stat {
    fn all() -> impl Iterator<Item = Self> {
        let measures = Measure::EXPECTED.iter().chain(Measure::STYLE).map(|&measure| Self::Of(measure));
        [Self::Of(Measure::PointsPerGame), Self::Goals, Self::GoalsAgainst].into_iter().chain(measures)
    }

    fn title(self) -> String {
        match self {
            Self::Goals => "Goals".to_owned(),
            Self::GoalsAgainst => "Goals against".to_owned(),
            Self::Of(measure) => measure.title(),
        }
    }

    fn per_game(self, stint: &Stint) -> f64 {
        let per_game = |goals: u32| f64::from(goals) / f64::from(stint.record.played());
        match self {
            Self::Goals => per_game(stint.record.scored),
            Self::GoalsAgainst => per_game(stint.record.conceded),
            Self::Of(measure) => stint.per_game(measure),
        }
    }
}

struct Side<'a> {
    name: &'a str,
    row: &'a TeamSeason,
    played: Vec<Played<'a>>,
    /// Its matches at this fixture's venue, or its whole season where those are not known.
    record: Stint,
    /// "at home", "away" or "overall".
    venue: &'static str,
    /// The same of every club in its league. One club's own file does not give it.
    norm: Option<Stint>,
}

impl<'a> Side<'a> {
    /// `side` is 0 for the hosts and 1 for the visitors.
    fn new(request: &'a Request, row: &'a TeamSeason, side: usize) -> Self {
        let data = request.data();
        let (played, season) = (Played::all(data, row), data.matches_of(row.league, row.season));
        let has_rivals = data.only_club_of(row.league, row.season).is_none();
        let (record, venue, norm) =
            match Stint::sum(played.iter().filter(|one| one.side == side).map(|one| one.stint())) {
                Some(record) => {
                    let norm = Stint::sum(season.iter().map(|game| Stint::of_match(game, side)));
                    (record, ["at home", "away"][side], norm.filter(|_| has_rivals))
                }
                None => {
                    let clubs = data.rows_of(row.league).iter().filter(|other| other.season == row.season);
                    let is_whole = has_rivals || !data.own.contains(&(row.league, row.season));
                    (Stint::whole(row), OVERALL, Stint::sum(clubs.map(Stint::whole)).filter(|_| is_whole))
                }
            };
        Self { name: &data.clubs[row.club].name, row, played, record, venue, norm }
    }

    /// "Hearts at home".
    fn label(&self) -> String {
        format!("{} {}", self.name, self.venue)
    }

    fn norm(&self, stat: Stat) -> f64 {
        self.norm.as_ref().map_or(f64::NAN, |norm| stat.per_game(norm))
    }

    fn wins(&self) -> String {
        format!("{} of {} {}", self.record.record.won, self.record.record.played(), self.venue)
    }

    fn last_few(&self, request: &Request, id: &str) -> Option<Vec<Block>> {
        let latest = Some(&self.played[self.played.len().saturating_sub(LAST_FEW)..])
            .filter(|latest| !latest.is_empty())?;
        let title = format!("{} {}", self.name, matches::form_in_words(latest));
        Some(vec![matches::table(request.data(), latest, id, title).into()])
    }
}

pub fn page(request: &Request, hosts: &TeamSeason, opponent: usize) -> Result<Page, Problem> {
    let (data, setting) = (request.data(), FormSettings::opponent());
    if opponent == hosts.club {
        return Err(Problem::invalid("A club cannot play itself. Choose another opponent.").about(setting.0));
    }
    let visitors = seasons_of(data, opponent)
        .into_iter()
        .rfind(|row| row.season.start <= hosts.season.start)
        .ok_or_else(|| {
            let name = &data.clubs[opponent].name;
            Problem::unanswerable(format!("{name} have no matches or stats up to {}.", hosts.season))
                .about(setting.0)
        })?;
    let sides = [Side::new(request, hosts, 0), Side::new(request, visitors, 1)];
    let [home, away] = &sides;
    let seasons = match (hosts.season, visitors.season) {
        (one, other) if one == other => format!("In {one}"),
        (one, other) => format!("In {one} for {}, and {other} for {}", home.name, away.name),
    };
    let is_one_league = hosts.league == visitors.league;
    let leagues =
        if is_one_league { data.leagues[hosts.league].name.clone() } else { "Different leagues".to_owned() };
    let lead = format!(
        "{seasons}{}. This is their record, and not a forecast.",
        if is_one_league { "" } else { ", each in its own league" }
    );
    let headline = format!("{} won {}; {} won {}", home.name, home.wins(), away.name, away.wins());
    let fixture = format!("{} against {}", home.name, away.name);
    let mut page = Page::new(
        format!("{fixture} · {leagues}, {}", words::span([hosts.season, visitors.season])),
        headline,
        lead,
    );
    let is_one_model = home.record.xg.map(|xg| xg.model) == away.record.xg.map(|xg| xg.model);
    let is_comparable = |stat: &Stat| {
        let is_xg = matches!(stat, Stat::Of(measure) if Measure::EXPECTED.contains(measure));
        (is_one_model || !is_xg) && sides.iter().all(|side| stat.per_game(&side.record).is_finite())
    };
    let stats: Vec<Stat> = Stat::all().filter(is_comparable).collect();
    let styles = request.club_styles(&[hosts.club, opponent]);
    let figure = chart(&sides, &stats, [styles[0], styles[1]].map(|style| Style { shape: 1, ..style }));
    page.blocks.push(
        Figure { title: format!("{fixture}: per game"), twin: Some(table(&sides, &stats)), ..figure }.into(),
    );
    page.blocks.push(Block::Cards(
        [home.last_few(request, "last_home"), away.last_few(request, "last_away")]
            .into_iter()
            .flatten()
            .collect(),
    ));
    page.blocks.extend(meetings(request, &sides));
    let [host_id, visitor_id] = [hosts.club, opponent].map(|club| &data.clubs[club].id);
    let reversed = request.address.with(ClubSettings::club(), visitor_id).with(setting, host_id);
    let alone = Link::new(format!("Form of {} alone", home.name), request.address.without(setting));
    page.top.push(Block::Links(vec![Link::new(format!("At {} instead", away.name), reversed), alone]));
    let lacking = sides.iter().find(|side| side.played.is_empty());
    page.blocks.splice(
        1..1,
        lacking.and_then(|side| {
            file_wanted(data, side.row, "Home and away records, the last six and the meetings need")
        }),
    );
    page.source = request.source(&[hosts.clone(), visitors.clone()]);
    Ok(page)
}

/// Those in the files, up to the hosts' season.
fn meetings(request: &Request, [home, away]: &[Side; 2]) -> Option<Block> {
    let is_meeting = |one: &Played| {
        one.game.side_of(away.row.club).is_some() && one.game.season.start <= home.row.season.start
    };
    let mut met: Vec<Played> =
        Played::among(&request.data().matches, home.row.club).filter(is_meeting).collect();
    met.sort_by_key(|one| one.game.day);
    let met = &met[met.len().saturating_sub(MOST_MEETINGS)..];
    let files = request.own_files();
    match met.len() {
        0 => (!home.played.is_empty()).then(|| Block::Text(format!("They have not met in {files}."))),
        count => {
            let which = if count == 1 {
                "one meeting".to_owned()
            } else {
                format!("last {} meetings", words::spelt(count))
            };
            let title =
                format!("Of their {which} in {files}, {} {}", home.name, matches::record_in_words(met));
            Some(matches::table(request.data(), met, "meetings", title).into())
        }
    }
}

fn table(sides: &[Side; 2], stats: &[Stat]) -> Table {
    Table::of(stats.iter().copied())
        .text("stat", "Per game", Stat::title)
        .each(["home", "away"].into_iter().zip(sides), |table, (key, side)| {
            let table = table.number(key, &side.label(), 2, |stat| stat.per_game(&side.record));
            table.number(&format!("{key}_norm"), &format!("League {}", side.venue), 2, |stat| side.norm(stat))
        })
        .titled("brief", format!("{} and {}", sides[0].label(), sides[1].label()))
}

/// A pair of bars back to back for each stat, each pair on its own scale.
fn chart(sides: &[Side; 2], stats: &[Stat], styles: [Style; 2]) -> Figure {
    /// The longest bar is 1, and the figures stand this far out.
    const EDGE: f32 = 1.4;
    const GUTTER: f32 = 0.01;
    let x = Axis { range: (-EDGE, EDGE), ..Axis::default() }.bare([]);
    let names = stats.iter().map(|stat| stat.title());
    let y = row_axis(names.clone()).bare((0u16..).map(f32::from).zip(names));
    let mut figure = Figure::new("brief", "", x, y);
    for (y, &stat) in (0u16..).map(f32::from).zip(stats) {
        let figures = sides.iter().flat_map(|side| [stat.per_game(&side.record), side.norm(stat)]);
        let most = figures.fold(f64::MIN_POSITIVE, f64::max);
        for ((side, style), (direction, align)) in
            sides.iter().zip(styles).zip([(-1.0, Align::Start), (1.0, Align::End)])
        {
            let (value, norm) =
                (stat.per_game(&side.record), Some(side.norm(stat)).filter(|norm| norm.is_finite()));
            let reach = |value: f64| direction * (GUTTER + (value / most) as f32);
            let written = |value: f64| words::fixed(value, if most < 3.5 { 2 } else { 1 });
            let usual =
                norm.map_or(String::new(), |norm| format!("\nLeague {}: {}", side.venue, written(norm)));
            let tip = format!("{}\n{}: {}{usual}", stat.title(), side.label(), written(value));
            let bar = Line::rectangle((reach(0.0), y + 0.27), (reach(value), y - 0.27));
            figure.marks.push(Mark::Area(Line { tip, ..Line::new(bar, style, Weight::Strong) }));
            let tick = |norm: f64| {
                Line::new(
                    vec![(reach(norm), y - 0.42), (reach(norm), y + 0.42)],
                    Style::MUTED,
                    Weight::Strong,
                )
            };
            figure.marks.extend(norm.map(tick).map(Mark::Line));
            let label = Label::new((direction * EDGE, y), written(value), style, Weight::Normal);
            figure.marks.push(Mark::Label(label.placed(Placement::Pinned((0.0, 0.0), align))));
        }
    }
    let legend = sides.iter().zip(styles).map(|(side, style)| {
        Group::new(
            format!("{}, {}", side.label(), words::count(side.record.record.played() as usize, "match")),
            style,
        )
    });
    let notes = [
        sides.iter().any(|side| side.norm.is_some()).then(|| {
            match sides.iter().any(|side| side.venue == OVERALL) {
                true => "Grey marks are the league’s average.".to_owned(),
                false => "Grey marks are the league’s average at the same venue.".to_owned(),
            }
        }),
        sides[0]
            .record
            .xg
            .filter(|_| stats.iter().any(|stat| matches!(stat, Stat::Of(Measure::Xg))))
            .map(|xg| format!("Expected goals are from {}.", xg.model.name())),
    ];
    let note = notes.into_iter().flatten().collect::<Vec<_>>().join(" ");
    Figure { note, size: Size::Rows(stats.len() as u16 * 4 / 3), legend: legend.collect(), ..figure }
}
