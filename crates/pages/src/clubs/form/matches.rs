//! A club's matches as a table, and as charts against time.

use analysis::style_map::form::{Form, WINDOW};
use ingest::{Dataset, days_between};
use model::{
    Axis, Day, Dot, Figure, Group, Line, MapAxis, Mark, Match, Measure, Record, Size, Stint, Style, Table,
    TeamSeason, Verdict, Weight, Xy, words,
};

use super::halves::{self, Part};
use crate::clubs::seasons::OnMap;

/// The matches that make a side's recent form.
pub const LAST_FEW: usize = 6;

/// A match, as one of its sides saw it.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub game: &'a Match,
    /// 0 at home, and 1 away.
    pub side: usize,
}

impl<'a> Played<'a> {
    /// A club's matches of one season, in order of date. Another club's own file gives none.
    pub fn all(data: &'a Dataset, row: &TeamSeason) -> Vec<Self> {
        if data.only_club_of(row.league, row.season).is_some_and(|only| only != row.club) {
            return Vec::new();
        }
        Self::among(data.matches_of(row.league, row.season), row.club).collect()
    }

    /// Those that count in the table.
    pub fn among(matches: &'a [Match], club: usize) -> impl Iterator<Item = Self> {
        let counting = matches.iter().filter(|game| game.verdict != Verdict::Expunged);
        counting.filter_map(move |game| Some(Self { game, side: game.side_of(club)? }))
    }

    pub fn stint(self) -> Stint {
        Stint::of_match(self.game, self.side)
    }

    fn opponent(self, data: &Dataset) -> &str {
        &data.clubs[self.game.clubs[1 - self.side] as usize].name
    }

    fn result(self) -> &'static str {
        match self.stint().record {
            Record { won: 1, .. } => "Won",
            Record { drawn: 1, .. } => "Drew",
            _ => "Lost",
        }
    }

    /// The side's own goals first.
    fn score(self) -> String {
        format!("{}–{}", self.game.goals[self.side], self.game.goals[1 - self.side])
    }

    fn tip(self, data: &Dataset) -> String {
        let venue = ["at home to", "away to"][self.side];
        format!(
            "{}\n{} {} {venue} {}",
            self.game.day.in_words(),
            self.result(),
            self.score(),
            self.opponent(data)
        )
    }
}

/// "won four, drew one and lost one".
pub fn record_in_words(played: &[Played]) -> String {
    let Record { won, drawn, lost, .. } = played.iter().map(|one| one.stint().record).sum();
    let results = [("won", won), ("drew", drawn), ("lost", lost)].into_iter().filter(|&(_, count)| count > 0);
    words::list(
        &results.map(|(verb, count)| format!("{verb} {}", words::spelt(count as usize))).collect::<Vec<_>>(),
        "and",
    )
}

/// "won four and lost two of their last six", "drew their only match".
pub fn form_in_words(latest: &[Played]) -> String {
    match latest {
        [only] => format!("{} their only match", only.result().to_lowercase()),
        _ => format!("{} of their last {}", record_in_words(latest), words::spelt(latest.len())),
    }
}

/// The latest first.
pub fn table(data: &Dataset, played: &[Played], id: &str, title: String) -> Table {
    let counts = [(Measure::Shots, "Shots"), (Measure::ShotsFaced, "Faced")];
    let has_xg = played.iter().any(|one| one.game.xg.is_some());
    Table::of(played.iter().rev().copied())
        .text("date", "Date", |one| one.game.day.to_string())
        .text("opponent", "Opponent", |one| one.opponent(data))
        .text("venue", "Venue", |one| ["Home", "Away"][one.side])
        .text("score", "Score", |one| format!("{} {}", one.result(), one.score()))
        .count("goals", "", |one| one.stint().record.scored)
        .count("goals_against", "", |one| one.stint().record.conceded)
        .each(Measure::COUNTED, |table, &measure| {
            let label = counts.iter().find(|(shown, _)| *shown == measure).map_or("", |(_, label)| label);
            table.count(measure.key(), label, |one| one.stint().per_game(measure))
        })
        .each(Measure::EXPECTED.into_iter().zip(["xG", "xG against"]), |table, (measure, label)| {
            table.number(measure.key(), if has_xg { label } else { "" }, 2, |one| {
                one.stint().per_game(measure)
            })
        })
        .titled(id, title)
}

/// Days along an axis, counted from the first match, with a tick where each month starts.
struct Calendar(Day);

impl Calendar {
    fn place(&self, day: Day) -> f32 {
        days_between(self.0, day) as f32
    }

    fn axis(&self, last: Day) -> Axis {
        let next = |day: &Day| {
            Some(Day { year: day.year + u16::from(day.month / 12), month: day.month % 12 + 1, day: 1 })
        };
        let months =
            std::iter::successors(Some(Day { day: 1, ..self.0 }), next).take_while(|&day| day <= last);
        let range = (self.place(Day { day: 1, ..self.0 }).min(-4.0), self.place(last) + 4.0);
        let step = 1 + range.1 as usize / 450;
        Axis { range, ..Axis::default() }
            .named(months.step_by(step).map(|day| (self.place(day), day.month_name()[..3].to_owned())))
    }
}

/// Dominance and physical play over each run of matches. `None` before the first run is complete.
pub fn rolling(
    OnMap { fitted, placed }: OnMap,
    season: &[Match],
    played: &[Played],
    name: &str,
    style: Style,
) -> Option<Figure> {
    let (runs, axes) =
        (Form::new(season, placed.row.club, &fitted.map.pools[placed.pool]).rolling(), fitted.map.lens.axes);
    let (calendar, styles) = (Calendar(runs.first()?.0), [style, Style { shape: 1, ..Style::MUTED }]);
    let point = |n: usize, axis: Measure, margins: f64| {
        let (day, measured) = &runs[n];
        (calendar.place(*day), (axis.score(&measured.scores) + margins * measured.margin(axis)) as f32)
    };
    let edge = |axis: Measure, margins: f64| (0..runs.len()).map(move |n| point(n, axis, margins));
    let band: Vec<Xy> = edge(axes[0], 1.0).chain(edge(axes[0], -1.0).rev()).collect();
    let reach = band.iter().copied().chain(edge(axes[1], 0.0)).map(|at| at.1).chain([0.0]);
    let y = Axis { title: String::new(), ends: None, ..MapAxis::Score(axes[0]).around(reach) };
    let title = format!("{name}: form over the last {WINDOW} matches");
    let mut figure = Figure::new("rolling", &title, calendar.axis(played.last()?.game.day), y);
    figure.marks.push(Mark::Area(Line::new(band, style, Weight::Faint)));
    for ((axis, style), weight) in axes.into_iter().zip(styles).zip([Weight::Strong, Weight::Normal]) {
        figure.marks.push(Mark::Line(Line::new(edge(axis, 0.0).collect(), style, weight)));
        figure.marks.extend(runs.iter().zip(edge(axis, 0.0)).map(|((day, _), at)| {
            let tip = format!(
                "{WINDOW} matches to {}\n{} {}",
                day.in_words(),
                axis.title(),
                words::signed(at.1.into(), 2)
            );
            Mark::Dot(Dot { tip, ..Dot::new(at, style, Weight::Faint) })
        }));
        figure.legend.push(Group::new(axis.title(), style));
    }
    let parts: Vec<Part> =
        runs.iter().map(|(day, measured)| Part { name: format!("To {day}"), measured }).collect();
    let note = "Zero is the league’s average. The shading is the luck margin of dominance.".to_owned();
    Some(Figure {
        note,
        size: Size::Rows(12),
        twin: Some(halves::table("rolling", &title, &parts, axes)),
        ..figure
    })
}

/// A bar up for each match's shots and a bar down for those faced. `None` if no match has stats.
pub fn shots(data: &Dataset, played: &[Played], name: &str, style: Style) -> Option<Figure> {
    const HALF_BAR_DAYS: f32 = 1.2;
    let (calendar, measures) = (Calendar(played.first()?.game.day), [Measure::Shots, Measure::ShotsFaced]);
    let recorded: Vec<(Played, [f32; 2])> = (played.iter().filter(|one| one.game.counts.is_some()))
        .map(|&one| (one, measures.map(|measure| one.stint().per_game(measure) as f32)))
        .collect();
    let most = recorded.iter().flat_map(|(_, shots)| *shots).reduce(f32::max)?.max(10.0);
    let step = if most > 40.0 { 50 } else { 10 };
    let ticks = (-250i16..=250)
        .step_by(step)
        .filter(|&tick| f32::from(tick.abs()) <= most)
        .map(|tick| (f32::from(tick), tick.abs().to_string()));
    let y = Axis { range: (-most - 1.0, most + 1.0), ..Axis::default() }.named(ticks);
    let mut figure = Figure::new(
        "shots",
        format!("{name}: shots in each match"),
        calendar.axis(played.last()?.game.day),
        y,
    );
    let styles = [Style { shape: 1, ..style }, Style { shape: 1, ..Style::MUTED }];
    for (one, shots @ [taken, faced]) in recorded {
        let (x, tip) = (calendar.place(one.game.day), format!("{}\nShots {taken} to {faced}", one.tip(data)));
        for ((count, direction), style) in shots.into_iter().zip([1.0, -1.0]).zip(styles) {
            let bar = Line::rectangle((x - HALF_BAR_DAYS, 0.0), (x + HALF_BAR_DAYS, direction * count));
            figure.marks.push(Mark::Area(Line { tip: tip.clone(), ..Line::new(bar, style, Weight::Strong) }));
        }
    }
    let legend = ["Shots, upwards", "Shots faced, downwards"]
        .into_iter()
        .zip(styles)
        .map(|(name, style)| Group::new(name, style));
    Some(Figure {
        size: Size::Rows(11),
        legend: legend.collect(),
        table_id: Some("matches".to_owned()),
        ..figure
    })
}
