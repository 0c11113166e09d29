//! The charts of one club's history.

use analysis::standings::Basis;
use model::{
    Align, Axis, Dot, Figure, Group, Label, Line, Mark, Measure, Placement, Season, Size, Style, TeamSeason,
    Ticks, Weight, Xy, words,
};

use super::seasons::OnMap;
use crate::{
    Request,
    draw::{axes_around, season_axis, series, xy},
    positions::Finishes,
};

/// The path across the map has at most this many stops.
const MOST_SPELLS: usize = 5;
/// The id of the table that has these charts' figures.
pub const SEASONS: &str = "seasons";

pub struct History<'a> {
    pub request: &'a Request<'a>,
    pub finishes: Finishes,
    /// Every season, oldest first, with its place on the map if it has one.
    pub years: Vec<(&'a TeamSeason, Option<OnMap<'a>>)>,
    mapped: &'a [OnMap<'a>],
    /// The leagues that the club has played in, the highest first.
    divisions: Vec<usize>,
    name: &'a str,
    style: Style,
}

/// Across divisions, a name keeps the first look that it was drawn with, and shares it with no other.
fn look_in_legend(group: &Group, legend: &mut Vec<Group>) -> Style {
    if let Some(known) = legend.iter().find(|known| known.name == group.name) {
        return known.style;
    }
    let is_free = |style: &Style| legend.iter().all(|known| known.style.colour != style.colour);
    let style = [group.style]
        .into_iter()
        .chain((0..Style::COLOURS).rev().map(Style::nth))
        .find(is_free)
        .unwrap_or(group.style);
    legend.push(Group::new(&group.name, style));
    style
}

impl<'a> History<'a> {
    /// `rows` are all of one club's seasons, in order of league, and `mapped` those on a map, oldest first.
    pub fn new(request: &'a Request, rows: &'a [TeamSeason], mapped: &'a [OnMap]) -> Self {
        let (data, club) = (request.data(), rows[0].club);
        let on_map = |row: &TeamSeason| mapped.iter().copied().find(|season| season.placed.row == *row);
        let mut years: Vec<_> = rows.iter().map(|row| (row, on_map(row))).collect();
        years.sort_by_key(|(row, _)| row.season);
        let mut divisions: Vec<usize> = rows.iter().map(|row| row.league).collect();
        divisions.dedup();
        divisions.sort_by_key(|&league| data.leagues[league].tier.unwrap_or(u8::MAX));
        let (name, style) = (&data.clubs[club].name, request.club_styles(&[club])[0]);
        Self { request, finishes: Finishes::of(data, rows), years, mapped, divisions, name, style }
    }

    fn league_name(&self, league: usize) -> &str {
        &self.request.data().leagues[league].name
    }

    /// Each finish on a ladder of the club's divisions, marked with how the side played.
    pub fn story(&self) -> Figure {
        let seasons: Vec<Season> = self.years.iter().map(|(row, _)| row.season).collect();
        // Each division is a band from `n` to `n + 1`. Its name has the top of it, above first place.
        let headroom = 0.08 * self.divisions.len().min(6) as f32 + 0.04;
        let rung = |band: usize, share: f32| band as f32 + headroom + share * (0.94 - headroom);
        let place = |row: &TeamSeason| {
            let (table, position) = self.finishes.of_row(row);
            let band = self.divisions.iter().position(|&league| league == row.league).unwrap_or(0);
            (
                f32::from(row.season.start),
                rung(band, (position - 1) as f32 / (table.standings.len() - 1).max(1) as f32),
            )
        };
        let ends = |band: usize| [(rung(band, 0.0), "1st".to_owned()), (rung(band, 1.0), "Last".to_owned())];
        let y = Axis { range: (self.divisions.len() as f32, 0.0), ..Axis::default() }
            .bare((0..self.divisions.len()).flat_map(ends));
        let mut figure = Figure::new(
            "story",
            format!("{}: where they finished, and how they played", self.name),
            season_axis(&seasons),
            y,
        );
        let (left, right) = figure.x.range;
        for (band, &league) in (0u8..).map(f32::from).zip(&self.divisions) {
            let outline = Line::rectangle((left, band + 0.985), (right, band));
            figure
                .marks
                .extend((band > 0.0).then(|| Mark::Area(Line::new(outline, Style::MUTED, Weight::Faint))));
            let name = Label::new((left, band), self.league_name(league), Style::INK, Weight::Strong);
            figure.marks.push(Mark::Label(name.placed(Placement::Pinned((6.0, 11.0), Align::Start))));
        }
        let places: Vec<Xy> = self.years.iter().map(|(row, _)| place(row)).collect();
        let runs = places.chunk_by(|a, b| b.0 - a.0 < 1.5).map(<[Xy]>::to_vec).collect();
        figure.marks.push(Mark::Line(Line::runs(runs, self.style, Weight::Normal)));
        for (&(row, on_map), &at) in self.years.iter().zip(&places) {
            let tip =
                format!("{}, {}\n{}", row.season, self.league_name(row.league), self.finishes.in_words(row));
            figure.marks.push(Mark::Dot(match on_map {
                None => Dot { tip, ..Dot::new(at, self.style, Weight::Faint) },
                Some(season) => Dot {
                    tip: format!("{tip}\n{}", season.group().name),
                    href: self.request.on_map(row).to_string(),
                    hollow: season.placed.provisional,
                    ..Dot::new(at, look_in_legend(season.group(), &mut figure.legend), Weight::Strong)
                },
            }));
        }
        let notes = [
            (self.mapped.len() < self.years.len(), "Small dots are seasons without match stats."),
            (self.mapped.iter().any(|season| season.placed.provisional), "Hollow dots are provisional."),
            (
                places.windows(2).any(|pair| pair[1].0 - pair[0].0 > 1.5),
                "A gap is a season that the data lacks.",
            ),
            (
                self.years.iter().any(|(row, _)| self.finishes.of_row(row).0.basis != Basis::Official),
                "Not every position is official.",
            ),
        ];
        let note = notes.into_iter().filter(|note| note.0).map(|note| note.1).collect::<Vec<_>>().join(" ");
        Figure {
            note,
            table_id: Some(SEASONS.to_owned()),
            size: Size::Rows(10 + 3 * self.divisions.len().min(6) as u16),
            ..figure
        }
    }

    /// The average place on the map of each spell of seasons, with arrows between them.
    pub fn path(&self) -> Figure {
        let place = |season: &OnMap| season.fitted.place(&season.placed.scores);
        let reach = self.mapped.iter().map(place).chain([(-0.5, -0.5), (0.5, 0.5)]);
        let (x, y) = axes_around(self.mapped[0].fitted.map.lens.axes, reach);
        let mut figure = Figure::new("path", format!("{}: the path across the map", self.name), x, y);
        let (count, spells) = (self.mapped.len(), self.mapped.len().min(MOST_SPELLS));
        if spells < count {
            figure.note = "Each large dot is the average of a spell of seasons, and each small one a season."
                .to_owned();
            for season in self.mapped {
                let ((name, href), at) = (season.fitted.tip(season.placed), place(season));
                figure.marks.push(Mark::Dot(Dot {
                    tip: figure.tip(&name, at),
                    href,
                    ..Dot::new(at, Style::MUTED, Weight::Faint)
                }));
            }
        }
        let spells: Vec<&[OnMap]> =
            (0..spells).map(|n| &self.mapped[n * count / spells..(n + 1) * count / spells]).collect();
        let middle = |spell: &&[OnMap]| {
            let (x, y) = spell.iter().map(place).fold((0.0, 0.0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
            (x / spell.len() as f32, y / spell.len() as f32)
        };
        figure.marks.push(Mark::Trail(Line::new(
            spells.iter().map(middle).collect(),
            self.style,
            Weight::Normal,
        )));
        for (age, spell) in spells.iter().rev().enumerate() {
            let (at, name) =
                (middle(spell), words::span(spell.iter().map(|season| season.placed.row.season)));
            let href = if let [only] = spell { only.fitted.tip(only.placed).1 } else { String::new() };
            figure.marks.push(Mark::Dot(Dot {
                tip: figure.tip(&name, at),
                href,
                ..Dot::new(at, self.style, Weight::Strong)
            }));
            let mut ends =
                vec![spell[0].placed.row.season.short(), spell[spell.len() - 1].placed.row.season.short()];
            ends.dedup();
            let weight = if age == 0 { Weight::Strong } else { Weight::Normal };
            figure.marks.push(Mark::Label(Label::new(at, ends.join("–"), self.style, weight)));
        }
        Figure { size: Size::Rows(14), table_id: Some(SEASONS.to_owned()), ..figure }
    }

    /// One score, season by season, shaded where the club was below its highest division.
    pub fn by_season(&self, measure: Measure, id: &str) -> Figure {
        let seasons = self.mapped;
        let years: Vec<_> = seasons.iter().map(|season| season.placed.row.season).collect();
        let point = |season: &OnMap| xy(season.placed.row.season.start.into(), season.placed.score(measure));
        let points: Vec<Xy> = seasons.iter().map(point).collect();
        let whisker = |season: &OnMap| {
            let ((x, y), margin) =
                (point(season), season.fitted.map.measured(season.placed).margin(measure) as f32);
            vec![(x, y - margin), (x, y + margin)]
        };
        let whiskers: Vec<Vec<Xy>> = seasons.iter().map(whisker).collect();
        let reach = whiskers.iter().flatten().map(|end| end.1).chain([0.0]);
        let y = Axis { ticks: Ticks::Signed, ..Axis::around("", reach) };
        let lower = || seasons.iter().filter(|season| season.placed.row.league != self.divisions[0]);
        let band = |season: &OnMap| {
            Line::rectangle((point(season).0 - 0.5, y.range.0), (point(season).0 + 0.5, y.range.1))
        };
        let mut marks = vec![
            Mark::Area(Line::runs(lower().map(band).collect(), Style::MUTED, Weight::Faint)),
            Mark::Line(Line::runs(whiskers, Style::MUTED, Weight::Faint)),
        ];
        marks.extend(series(&points, self.style, |n| {
            let league = self.league_name(seasons[n].placed.row.league);
            format!("{}, {league}\n{} {}", years[n], measure.title(), words::signed(points[n].1.into(), 2))
        }));
        let provisional = || seasons.iter().filter(|season| season.placed.provisional);
        marks.extend(provisional().map(|season| {
            Mark::Dot(Dot { hollow: true, ..Dot::new(point(season), self.style, Weight::Normal) })
        }));
        let notes = [
            Some("Zero is their division’s average, and grey bars are the luck margin.".to_owned()),
            lower().next().map(|_| format!("Shaded: outside the {}.", self.league_name(self.divisions[0]))),
            provisional().next().map(|_| "Rings are provisional.".to_owned()),
        ];
        let (title, note) = (
            format!("{}: {} by season", self.name, measure.name()),
            notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        );
        Figure {
            note,
            marks,
            table_id: Some(SEASONS.to_owned()),
            ..Figure::new(id, title, season_axis(&years), y)
        }
    }
}
