//! A dot's profile: a bar for each measure, as long as its rank among its peers, beside the real figure.
//! A second dot can be laid over it.

use model::{
    Align, Atlas, Axis, Dot, Figure, Group, Label, Line, Mark, Placement, Point, Rank, Size, Style, Table,
    View, Weight, order_by, words,
};

use crate::{kit, look::LABELS};

/// With more measures than this, only the dot's most unusual are shown.
const MOST_ROWS: usize = 14;
const MOST_ROWS_OF_A_PLAYER: usize = 16;
/// Up to this many peers, a bar is a row of cells: one for each of them.
const MOST_CELLS: usize = 30;
/// In rows: the space between two families of measures, and half a bar's thickness.
const FAMILY_GAP: f32 = 0.35;
const HALF_BAR: f32 = 0.3;
const DIAMOND: u8 = 3;

/// A dot, on the map that ranks it.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub atlas: &'a Atlas,
    pub point: &'a Point,
}

impl<'a> Side<'a> {
    /// A map's pick, and the dot that is laid over it. Empty with no pick.
    pub fn of_pick(atlas: &'a Atlas, view: &View, nearest: Option<usize>) -> Vec<Self> {
        view.pick
            .into_iter()
            .chain(view.laid_over(nearest))
            .map(|n| Self { atlas, point: &atlas.points[n] })
            .collect()
    }

    fn figure(self, feature: usize) -> String {
        self.atlas.figure(self.point, feature, self.atlas.value(self.point, feature))
    }

    fn rank(self, feature: usize, first: Side) -> Option<Rank> {
        self.atlas.rank_beside(first.point, self.point, feature)
    }

    /// "Hearts 2025/26: 8.9 a game, 2nd fewest of 12".
    fn reading(self, feature: usize, rank: Rank) -> String {
        let figure = format!("{} {}", self.figure(feature), self.atlas.unit);
        let standing = match self.point.player {
            Some(_) => format!("{} percentile", words::ordinal(rank.percentile())),
            None => format!("{} of {}", rank.in_words(), words::thousands(rank.of)),
        };
        format!("{}: {}, {standing}", self.atlas.name(self.point), figure.trim_end())
    }

    /// The length of its bar.
    fn share(self, rank: Rank) -> f32 {
        if self.point.player.is_some() { rank.percentile() as f32 / 100.0 } else { rank.share() }
    }
}

/// The same for every dot of a map, so that a profile keeps its height from one pick to the next.
pub fn size(atlas: &Atlas) -> Size {
    Size::Rows(row_count(atlas) as u16 + 1)
}

fn row_count(atlas: &Atlas) -> usize {
    atlas.main_features().len().min(if atlas.players.is_some() { MOST_ROWS_OF_A_PLAYER } else { MOST_ROWS })
}

/// The features that are shown, each with its place down the chart.
fn rows(Side { atlas, point }: Side) -> Vec<(usize, f32)> {
    let features = &atlas.features;
    let mut shown = order_by(features.len(), &|a, b| point.scores[b].abs().total_cmp(&point.scores[a].abs()));
    let main = atlas.main_features();
    shown.retain(|n| main.contains(n));
    shown.truncate(row_count(atlas));
    let mut in_order = order_by(features.len(), &|a, b| features[a].family.cmp(&features[b].family));
    in_order.retain(|n| shown.contains(n));
    let place = |(row, n): (u8, usize)| (n, f32::from(row) + FAMILY_GAP * f32::from(features[n].family));
    (0..).zip(in_order).map(place).collect()
}

/// The track, and the part of it that the rank fills.
fn bar(side: Side, rank: Rank, down: f32, style: Style, tip: String) -> [Mark; 2] {
    let cells = |share: f32| {
        let cell = |from: f32, to: f32| Line::rectangle((from, down + HALF_BAR), (to, down - HALF_BAR));
        let width = 1.0 / rank.of as f32;
        match rank.of {
            ..=MOST_CELLS if side.point.player.is_none() => {
                let starts = (0..(share / width).round() as u8).map(|n| f32::from(n) * width);
                starts.map(|from| cell(from + 0.08 * width, from + 0.92 * width)).collect()
            }
            _ => vec![cell(0.0, share)],
        }
    };
    [
        Mark::Area(Line { tip, ..Line::runs(cells(1.0), Style::MUTED, Weight::Faint) }),
        Mark::Area(Line::runs(cells(side.share(rank)), style, Weight::Strong)),
    ]
}

/// A column of text for each row, right-aligned after `right`, which moves past it.
fn column(cells: Vec<(f32, String)>, style: Style, weight: Weight, gap: f32, right: &mut f32) -> Vec<Mark> {
    *right += gap + cells.iter().map(|(_, text)| LABELS[weight as usize].width(text)).fold(0.0, f32::max);
    let placement = Placement::Pinned((*right, 0.0), Align::End);
    let label =
        |(down, text)| Mark::Label(Label::new((1.0, down), text, style, weight).placed(placement.clone()));
    cells.into_iter().map(label).collect()
}

/// `sides` are the dot, and the one that is laid over it if there is one. Their maps have the same features.
pub fn figure(sides: &[Side]) -> Figure {
    let (atlas, rows) = (sides[0].atlas, rows(sides[0]));
    let colours: Vec<&[u32]> =
        sides.iter().map(|side| side.atlas.club(side.point).map_or(&[][..], |club| &club.colours)).collect();
    let mut styles = kit::styles(&colours);
    styles.iter_mut().zip([1, DIAMOND]).for_each(|(style, shape)| style.shape = shape);
    let name = |n: usize| words::capitalised(&atlas.features[n].name);
    let ranks: Vec<Vec<Option<Rank>>> =
        sides.iter().map(|side| rows.iter().map(|&(n, _)| side.rank(n, sides[0])).collect()).collect();

    let mut marks = Vec::new();
    for (row, &(n, down)) in rows.iter().enumerate() {
        let readings =
            sides.iter().zip(&ranks).filter_map(|(side, ranks)| Some(side.reading(n, ranks[row]?)));
        let tip = readings.fold(name(n), |tip, reading| format!("{tip}\n{reading}"));
        marks.extend(
            ranks[0][row].into_iter().flat_map(|rank| bar(sides[0], rank, down, styles[0], tip.clone())),
        );
        if let Some(rank) = ranks.get(1).and_then(|ranks| ranks[row]) {
            let half_a_cell = if atlas.players.is_some() { 0.0 } else { 0.5 / rank.of as f32 };
            let middle_of_its_cell = sides[1].share(rank) - half_a_cell;
            marks.push(Mark::Dot(Dot::new((middle_of_its_cell, down), styles[1], Weight::Strong)));
        }
    }
    let mut right = 0.0;
    for ((side, ranks), &style) in sides.iter().zip(&ranks).zip(&styles) {
        let cells = |text: &dyn Fn(usize, Rank) -> String, blank: &str| {
            let cell = |(&(n, down), rank): (&(usize, f32), &Option<Rank>)| {
                (down, rank.map_or(blank.to_owned(), |rank| text(n, rank)))
            };
            rows.iter().zip(ranks).map(cell).collect()
        };
        marks.extend(column(cells(&|n, _| side.figure(n), "–"), style, Weight::Normal, 12.0, &mut right));
        marks.extend(column(
            cells(
                &|_, rank| {
                    words::ordinal(if atlas.players.is_some() { rank.percentile() } else { rank.place() })
                },
                "",
            ),
            Style::MUTED,
            Weight::Faint,
            4.0,
            &mut right,
        ));
    }

    let eras =
        if sides.iter().any(|side| side.point.era.is_some()) { " An era has its average rank." } else { "" };
    let names: Vec<String> = sides.iter().map(|side| side.atlas.name(side.point)).collect();
    let [last, first] =
        if atlas.players.is_some() { ["0", "100"] } else { ["Last", "1st"] }.map(str::to_owned);
    let x = Axis { range: (0.0, 1.0), ..Axis::default() }.bare([(0.03, last), (0.97, first)]);
    let range = (rows.last().map_or(0.0, |row| row.1) + 0.5, rows.first().map_or(0.0, |row| row.1) - 0.5);
    let y = Axis { range, ..Axis::default() }.bare(rows.iter().map(|&(n, down)| (down, name(n))));
    Figure {
        note: if atlas.players.is_some() {
            note_of_players(sides)
        } else {
            note(atlas, &rows) + &leagues(sides, &ranks) + eras
        },
        size: size(atlas),
        marks,
        legend: names.iter().zip(styles).map(|(name, style)| Group::new(name, style)).collect(),
        ..Figure::new("profile", format!("How {} ranked", words::list(&names, "and")), x, y)
    }
}

/// Says so where the two sides are ranked in different leagues, or among different numbers.
fn leagues(sides: &[Side], ranks: &[Vec<Option<Rank>>]) -> String {
    let among = |(side, ranks): (&Side, &Vec<Option<Rank>>)| {
        format!(
            "{} ({})",
            ranks.iter().flatten().map(|rank| rank.of).max().unwrap_or(0),
            side.atlas.pool(side.point).league_name
        )
    };
    match &sides.iter().zip(ranks).map(among).collect::<Vec<_>>()[..] {
        [first, second] if first != second => format!(" Ranks are out of {first} and {second}."),
        _ => String::new(),
    }
}

fn note_of_players(sides: &[Side]) -> String {
    let (atlas, position) = (sides[0].atlas, sides[0].point.position());
    let figures = format!("Figures {}", atlas.unit);
    let other = sides.get(1).filter(|side| side.point.position() != position);
    let other = other.map(|side| format!(" {} is set on the same scale.", side.point.name));
    format!(
        "{}, and percentile {}.{}",
        figures.trim_end(),
        atlas.peers_in_words(sides[0].point),
        other.unwrap_or_default()
    )
}

fn note(atlas: &Atlas, rows: &[(usize, f32)]) -> String {
    let reversed = rows.iter().map(|&(n, _)| &atlas.features[n]).filter(|feature| feature.ranks_lowest_first);
    let first = match &reversed.collect::<Vec<_>>()[..] {
        [] => "the highest".to_owned(),
        [only] => format!("the highest, or the lowest for {}", only.name),
        _ if atlas.measures.is_some() => "the most, or the fewest faced or conceded".to_owned(),
        some => format!(
            "the highest, or the lowest for {}",
            words::list(&some.iter().map(|feature| &feature.name).collect::<Vec<_>>(), "and")
        ),
    };
    let chosen = if atlas.compared() > MOST_ROWS {
        format!(" These are the {MOST_ROWS} that stand out most.")
    } else {
        String::new()
    };
    let figures = format!("Figures {}", atlas.unit);
    format!("{}, and rank {}. 1st is {first}.{chosen}", figures.trim_end(), atlas.peers)
}

/// Every feature of each side, also those that the chart leaves out.
pub fn table(sides: &[Side]) -> Table {
    let features = 0..sides[0].atlas.features.len();
    Table::of(sides.iter().flat_map(|&side| features.clone().map(move |n| (side, n, side.rank(n, sides[0])))))
        .text("name", if sides.len() > 1 { "Name" } else { "" }, |(side, ..)| side.atlas.name(side.point))
        .text("measure", "Measure", |(side, n, _)| words::capitalised(&side.atlas.features[n].name))
        .number("value", "Figure", 2, |(side, n, rank)| rank.map(|_| side.atlas.value(side.point, n)))
        .number("average", "Average", 2, |(side, n, _)| side.atlas.average(side.point, n))
        .count("rank", if sides[0].atlas.players.is_some() { "" } else { "Rank" }, |(.., rank)| {
            rank.map(Rank::place)
        })
        .count("of", "", |(.., rank)| rank.map(|rank| rank.of))
        .when(sides[0].atlas.players.is_some(), |table| {
            table.count("percentile", "Percentile", |(.., rank)| rank.map(Rank::percentile))
        })
        .titled("profile", format!("{}, measure by measure", sides[0].atlas.name(sides[0].point)))
}
