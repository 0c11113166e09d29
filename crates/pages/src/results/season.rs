//! One season's points against its play.

use analysis::style_map::Placed;
use model::{
    Axis, Cell, Dot, Figure, Group, Label, Line, MapAxis, Mark, Measure, Placement, Size, Style, Table,
    Weight, Xy, words,
};

use crate::{
    draw::{row_axis, xy},
    fitted::Fitted,
};

/// With more sides than one league has, only those at each end are named and ranked.
const MOST_NAMED: usize = 24;
const AT_EACH_END: usize = 3;
const ABOVE: Style = Style::new(0, 0);
const BELOW: Style = Style::new(3, 3);

fn style(placed: &Placed) -> Style {
    if placed.points_over_play > 0.0 { ABOVE } else { BELOW }
}

fn hollow(sides: &[&Placed]) -> &'static str {
    if sides.iter().any(|placed| placed.provisional) {
        " Hollow dots are from only a part of a season."
    } else {
        ""
    }
}

fn dot(fitted: &Fitted, placed: &Placed, at: Xy, weight: Weight) -> Dot {
    let ((name, href), record) = (fitted.tip(placed), placed.row.record);
    let (points, over) = (record.points(3), words::signed(placed.points_over_play, 0));
    let tip = format!(
        "{name}\n{points} points from {}\n{over} against their play",
        words::count(record.played() as usize, "match")
    );
    Dot { tip, href, hollow: placed.provisional, ..Dot::new(at, style(placed), weight) }
}

/// `sides` are from the furthest above to the furthest below, and `lit` are clubs.
pub fn scatter(fitted: &Fitted, sides: &[&Placed], lit: &[usize]) -> Figure {
    let place = |placed: &Placed| xy(placed.score(Measure::Dominance), placed.points_per_game());
    let on_line = |placed: &Placed, x: f32| xy(x.into(), fitted.map.pools[placed.pool].points.at(x.into()));
    let x = MapAxis::Score(Measure::Dominance).around(sides.iter().map(|placed| place(placed).0));
    let reach = sides.iter().flat_map(|placed| [place(placed).1, on_line(placed, place(placed).0).1]);
    let mut figure =
        Figure::new("points", "Points against dominance", x, Axis::around("Points per game", reach));
    let mut leagues = sides.to_vec();
    leagues.sort_by_key(|placed| placed.pool);
    leagues.dedup_by_key(|placed| placed.pool);
    let (ends, is_few) = (figure.x.range, sides.len() <= MOST_NAMED);
    let lines = leagues.iter().map(|placed| vec![on_line(placed, ends.0), on_line(placed, ends.1)]);
    figure.marks.push(Mark::Line(Line::runs(
        lines.collect(),
        Style::MUTED,
        if is_few { Weight::Normal } else { Weight::Faint },
    )));
    let mut labels = Vec::new();
    for (rank, &placed) in sides.iter().enumerate() {
        let (at, name, is_lit) =
            (place(placed), fitted.club_name(placed.row.club), lit.contains(&placed.row.club));
        let stands_out = is_lit || rank < AT_EACH_END || sides.len() - rank <= AT_EACH_END;
        let weight = if stands_out { Weight::Strong } else { Weight::Normal };
        let stalk = Line::new(
            vec![at, on_line(placed, at.0)],
            style(placed),
            if stands_out { Weight::Normal } else { Weight::Faint },
        );
        figure.marks.extend((is_few || stands_out).then_some(Mark::Line(stalk)));
        figure.marks.push(Mark::Dot(dot(fitted, placed, at, weight)));
        figure.marks.extend(is_lit.then_some(Mark::Ring(at)));
        let gap = words::signed(placed.points_over_play, 0);
        labels.extend(match stands_out {
            true => Some(Label::new(at, format!("{name} {gap}"), style(placed), Weight::Normal)),
            false => is_few
                .then(|| Label::new(at, name, Style::MUTED, Weight::Faint).placed(Placement::InTheClear)),
        });
    }
    figure.marks.extend(labels.into_iter().map(Mark::Label));
    let note = if leagues.len() == 1 {
        "The line is what each level of dominance usually brings."
    } else {
        "Each league has its own line."
    };
    let legend = vec![Group::new("More points than their play", ABOVE), Group::new("Fewer", BELOW)];
    let note = note.to_owned() + hollow(sides);
    Figure { note, legend, size: Size::Rows(20), table_id: Some("results".to_owned()), ..figure }
}

pub fn ranking(fitted: &Fitted, sides: &[&Placed], lit: &[usize]) -> Figure {
    let is_at_an_end = |rank: usize| rank < MOST_NAMED / 2 || sides.len() - rank <= MOST_NAMED / 2;
    let shown: Vec<&Placed> =
        (0..sides.len()).filter(|&rank| is_at_an_end(rank)).map(|rank| sides[rank]).collect();
    let x = MapAxis::Score(Measure::PointsOverPlay)
        .around(shown.iter().map(|placed| placed.points_over_play as f32).chain([0.0]));
    let y = row_axis(shown.iter().map(|placed| fitted.club_name(placed.row.club).to_owned()));
    let mut figure = Figure::new("over", "Points above and below their play", x.between("Fewer", "More"), y);
    for (y, &placed) in (0u16..).map(f64::from).zip(&shown) {
        let at = xy(placed.points_over_play, y);
        figure.marks.push(Mark::Line(Line::new(vec![xy(0.0, y), at], style(placed), Weight::Strong)));
        figure.marks.push(Mark::Dot(dot(fitted, placed, at, Weight::Strong)));
        figure.marks.extend(lit.contains(&placed.row.club).then_some(Mark::Ring(at)));
    }
    let twin = Table::of(sides.iter().copied())
        .text("club", "Club", |placed| {
            Cell::link(fitted.club_name(placed.row.club), fitted.request.on_map(&placed.row))
        })
        .text("season", "", |placed| placed.row.season)
        .text("league", "", |placed| &fitted.request.data().leagues[placed.row.league].code)
        .count("played", "Played", |placed| placed.row.record.played())
        .count("points", "Points", |placed| placed.row.record.points(3))
        .score("dominance", "Dominance", |placed| placed.score(Measure::Dominance))
        .signed(Measure::PointsOverPlay.key(), "Points over play", 1, |placed| placed.points_over_play)
        .titled("results", format!("Points against play, {}", sides[0].row.season));
    let note = if shown.len() < sides.len() {
        format!("The {} at each end, of {}.", MOST_NAMED / 2, sides.len())
    } else {
        String::new()
    };
    Figure {
        note: (note + hollow(sides)).trim_start().to_owned(),
        size: Size::Rows(22.max(shown.len() as u16)),
        twin: Some(twin),
        ..figure
    }
}
