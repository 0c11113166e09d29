//! A shortlist for a coach: a row for each player, and in each column his percentile and his figure.

use charts::{kit, look::LABELS};
use model::{
    Align, Atlas, Axis, Figure, Label, Line, Mark, Placement, Point, Size, Style, Weight, order_by, words,
};

const COLUMNS: usize = 8;
pub const MOST_ROWS: usize = 15;
/// The names take this many columns.
const NAMES: f32 = 2.4;
/// In pixels, at the least width that the style sheet gives the chart.
const COLUMN_WIDTH: f32 = 71.0;
const LINE: f32 = 13.0;
/// The share of its column that a full bar takes.
const BAR: f32 = 0.88;

/// The main stats that a player does most of, for his position and for anyone, the highest percentile first.
pub fn columns(atlas: &Atlas, player: &Point) -> Vec<usize> {
    let features = atlas.main_features();
    let merit = |n: usize| {
        let percentile = atlas.rank(player, features[n]).map_or(0, |rank| rank.percentile());
        percentile as f32 + 20.0 * player.scores[features[n]].clamp(-1.5, 1.5)
    };
    let merits: Vec<f32> = (0..features.len()).map(merit).collect();
    let best = order_by(features.len(), &|a, b| merits[b].total_cmp(&merits[a])).into_iter().take(COLUMNS);
    let mut columns: Vec<usize> = best.map(|n| features[n]).collect();
    columns.sort_by_cached_key(|&n| std::cmp::Reverse(atlas.rank(player, n).map(|rank| rank.percentile())));
    columns
}

fn text(at: (f32, f32), down: f32, text: String, style: Style, weight: Weight, align: Align) -> Mark {
    Mark::Label(Label::new(at, text, style, weight).placed(Placement::Pinned((0.0, down), align)))
}

/// At most three lines, the last just above the first row.
fn heading(name: &str, column: f32) -> Vec<Mark> {
    let look = &LABELS[0];
    let name = words::capitalised(name);
    // A long word may run up to the next column, and two short ones may not.
    let longest_word = name.split(' ').map(|word| look.width(word)).fold(0.0, f32::max);
    let mut lines = look.wrap(&name, longest_word.clamp(BAR * COLUMN_WIDTH, COLUMN_WIDTH - 2.0));
    if lines.len() > 3 {
        let rest = lines.split_off(2).join(" ");
        lines.push(rest);
    }
    let line = |(above, line): (u8, &String)| {
        let down = -LINE * (f32::from(above) + 0.6);
        text((column, 0.0), down, look.fit(line, COLUMN_WIDTH - 2.0), Style::INK, Weight::Faint, Align::Start)
    };
    (0..).zip(lines.iter().rev()).map(line).collect()
}

fn cell(
    atlas: &Atlas,
    [player, model]: [&Point; 2],
    feature: usize,
    (left, top): (f32, f32),
    style: Style,
) -> Vec<Mark> {
    let Some(rank) = atlas.rank_beside(model, player, feature) else {
        return vec![text(
            (left, top + 0.35),
            0.0,
            "–".to_owned(),
            Style::MUTED,
            Weight::Faint,
            Align::Start,
        )];
    };
    let (figure, percentile) =
        (atlas.figure(player, feature, atlas.value(player, feature)), rank.percentile());
    let reach = |percentile: usize| left + BAR * percentile as f32 / 100.0;
    let bar = |percentile: usize, style, weight| {
        Line::new(Line::rectangle((left, top + 0.8), (reach(percentile), top + 0.58)), style, weight)
    };
    let tip = format!(
        "{}\n{figure} {} {}\n{} percentile {}",
        player.name,
        atlas.features[feature].name,
        atlas.unit,
        words::ordinal(percentile),
        atlas.peers_in_words(model)
    );
    let mut marks = vec![
        Mark::Area(Line { tip, ..bar(100, Style::MUTED, Weight::Faint) }),
        Mark::Area(bar(percentile, style, Weight::Strong)),
        text((left, top + 0.33), 0.0, percentile.to_string(), Style::INK, Weight::Strong, Align::Start),
        text((left + BAR, top + 0.35), 0.0, figure, Style::MUTED, Weight::Faint, Align::End),
    ];
    let to_match =
        atlas.rank(model, feature).filter(|_| player.id != model.id).map(|rank| reach(rank.percentile()));
    marks.extend(to_match.map(|at| {
        Mark::Line(Line::new(vec![(at, top + 0.52), (at, top + 0.86)], Style::INK, Weight::Normal))
    }));
    marks
}

/// `players` begin with the one whom the rest are like.
pub fn figure(atlas: &Atlas, players: &[&Point], title: &str) -> Figure {
    let (model, players) = (players[0], &players[..players.len().min(MOST_ROWS + 1)]);
    let columns = columns(atlas, model);
    let colours = atlas.club(model).map_or(&[][..], |club| &club.colours);
    let styles = kit::styles(&[colours, &[]]);
    let mut marks = Vec::new();
    for (column, &feature) in (0u8..).zip(&columns) {
        marks.extend(heading(&atlas.features[feature].name, column.into()));
    }
    for (row, &player) in (0u8..).zip(players) {
        let (top, room) = (f32::from(row), NAMES * COLUMN_WIDTH - 8.0);
        let name = if row == 0 { player.name.clone() } else { format!("{row}. {}", player.name) };
        let facts = player.player.as_deref();
        let minutes = facts
            .and_then(|own| own.minutes)
            .map(|minutes| format!("{} min", words::thousands(minutes as usize)));
        let age = facts.and_then(|own| own.age).map(|age| format!("{age} yrs"));
        let club = atlas
            .club(player)
            .map(|club| LABELS[0].fit(&club.name, room * if age.is_some() { 0.45 } else { 0.65 }));
        let about = [club, age, minutes];
        let about = about.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let weight = if row == 0 { Weight::Strong } else { Weight::Normal };
        marks.extend([
            Mark::Line(Line::new(
                vec![(-NAMES, top), (columns.len() as f32, top)],
                Style::MUTED,
                Weight::Faint,
            )),
            text(
                (-NAMES, top + 0.33),
                0.0,
                LABELS[weight as usize].fit(&name, room),
                Style::INK,
                weight,
                Align::Start,
            ),
            text(
                (-NAMES, top + 0.72),
                0.0,
                LABELS[0].fit(&about, room),
                Style::MUTED,
                Weight::Faint,
                Align::Start,
            ),
        ]);
        for (column, &feature) in (0u8..).zip(&columns) {
            marks.extend(cell(
                atlas,
                [player, model],
                feature,
                (column.into(), top),
                styles[usize::from(row > 0)],
            ));
        }
    }
    let peers = atlas.peers_in_words(model);
    let figure = format!("the figure {}", atlas.unit);
    let axis = |range| Axis { range, ..Axis::default() }.bare([]);
    Figure {
        note: format!(
            "Percentile {peers}, and beside it {}. The upright line marks {}.",
            figure.trim_end(),
            model.name
        ),
        size: Size::Rows(2 * (players.len() as u16 + 1)),
        marks,
        table_id: Some("shortlist".to_owned()),
        export_title: Some(title.to_owned()),
        ..Figure::new(
            "shortlist",
            format!("{}’s main stats, the highest percentile first", model.name),
            axis((-NAMES, COLUMNS as f32)),
            axis((players.len() as f32, -1.0)),
        )
    }
}
