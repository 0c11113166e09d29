//! What sides did the season after taking more or fewer points than their play.

use analysis::style_map::results::{Band, TRIAL_FROM, Trial};
use model::{Axis, Block, Dot, Figure, Group, Line, Mark, Season, Size, Style, Table, Ticks, Weight, words};

use crate::{
    draw::{row_axis, xy},
    fitted::Fitted,
};

/// "Over +10", "−5 to +5".
fn name(band: &Band) -> String {
    match band.over_play {
        [low, f64::INFINITY] => format!("Over {}", words::signed(low, 0)),
        [f64::NEG_INFINITY, high] => format!("Under {}", words::signed(high, 0)),
        [low, high] => format!("{} to {}", words::signed(low, 0), words::signed(high, 0)),
    }
}

/// "fell by 8.7": the size of a change, after the verb for its sign.
fn moved(change: f64, [down, up]: [&str; 2]) -> String {
    format!("{} {:.1}", if change < 0.0 { down } else { up }, change.abs())
}

/// For a band at either end.
fn sentence(band: &Band) -> Option<String> {
    let sides = match band.over_play {
        [low, f64::INFINITY] => format!("more than {low} points above their play"),
        [f64::NEG_INFINITY, high] => format!("{} or more points below their play", -high),
        _ => return None,
    };
    let verdict = if band.beyond_usual.is_beyond_luck() {
        "The difference is beyond luck"
    } else {
        "Luck could explain the difference"
    };
    let (share, verb) =
        if band.change.value < 0.0 { (band.share_that_fell, "fell") } else { (band.share_that_rose, "rose") };
    let usual = if band.usual_change.abs() < 0.05 {
        "stay level".to_owned()
    } else {
        moved(band.usual_change, ["lose", "gain"])
    };
    Some(format!(
        "The {} sides that were {sides} {} points the next season on average (±{:.1}), and {} of them {verb}. Any side on \
         the same points would {usual}. {verdict}.",
        words::thousands(band.seasons),
        moved(band.change.value, ["fell by", "rose by"]),
        band.change.margin(),
        words::percent(share),
    ))
}

fn trial_in_words(trial: &Trial) -> String {
    let (alone, both) = (trial.error_of_points_alone, trial.error_with_dominance);
    let over = trial.bands.last().filter(|band| band.over_play[1].is_infinite()).map(|band| {
        format!(
            " There, sides over {} {} on average, and {} fell.",
            words::signed(band.over_play[0], 0),
            moved(band.change.value, ["fell by", "rose by"]),
            words::percent(band.share_that_fell)
        )
    });
    format!(
        "As a check, the lines were fitted before {} and tried on the {} seasons since.{} A forecast of next season’s points \
         typically missed by {alone:.1} from points alone, and by {both:.1} with dominance too.",
        Season::starting(TRIAL_FROM),
        words::thousands(trial.seasons),
        over.unwrap_or_default()
    )
}

fn table(bands: &[Band], id: &str, title: &str) -> Table {
    Table::of(bands.iter().rev())
        .text("band", "Points over play", name)
        .count("seasons", "Seasons", |band| band.seasons)
        .signed("change", "Change", 1, |band| band.change.value)
        .number("margin", "±", 1, |band| band.change.margin())
        .count("fell_pct", "Fell, %", |band| 100.0 * band.share_that_fell)
        .signed("usual_change", "Any side on those points", 1, |band| band.usual_change)
        .titled(id, title)
}

fn chart(bands: &[Band]) -> Figure {
    let reach = bands.iter().flat_map(|band| [band.change.low, band.change.high, band.usual_change, 0.0]);
    let x = Axis {
        ticks: Ticks::Signed,
        ..Axis::around("Change in points the next season", reach.map(|value| value as f32))
    };
    let title = "What came next, by points over play";
    let mut figure = Figure::new("next", title, x, row_axis(bands.iter().rev().map(name)));
    let (own, usual) = (Style::nth(0), Style { shape: 3, ..Style::MUTED });
    for (y, band) in (0u16..).map(f64::from).zip(bands.iter().rev()) {
        figure.marks.push(Mark::Line(Line::new(
            vec![xy(band.change.low, y), xy(band.change.high, y)],
            own,
            Weight::Normal,
        )));
        for (whose, change, style) in
            [("Any side on those points", band.usual_change, usual), ("These sides", band.change.value, own)]
        {
            let tip = format!("{}\n{whose}: {}", name(band), words::signed(change, 1));
            figure.marks.push(Mark::Dot(Dot { tip, ..Dot::new(xy(change, y), style, Weight::Strong) }));
        }
    }
    let legend = vec![
        Group::new("These sides, with the luck margin", own),
        Group::new("Any side on the same points", usual),
    ];
    let note = "Points are for 38 matches, against the league’s average. Sides that changed division are not counted, nor is a band of under five clubs.".to_owned();
    Figure {
        note,
        legend,
        size: Size::Rows(2 * bands.len() as u16),
        twin: Some(table(bands, "next", title)),
        ..figure
    }
}

pub fn section(fitted: &Fitted) -> Vec<Block> {
    let (heading, bands) = (Block::heading("next", "What such sides did next"), fitted.map.what_came_next());
    if bands.is_empty() {
        return vec![heading, Block::Text("Too few clubs have two full seasons in a row to say.".to_owned())];
    }
    let mut words: Vec<Block> = bands.iter().rev().filter_map(sentence).map(Block::Text).collect();
    if let Some(trial) = fitted.map.trial() {
        let title = format!("The same, tried on the seasons from {}", Season::starting(TRIAL_FROM));
        let folded = Block::Folded(
            "The check as a table".to_owned(),
            vec![table(&trial.bands, "trial", &title).into()],
        );
        words.extend([Block::Text(trial_in_words(&trial)), folded]);
    }
    vec![heading, Block::Cards(vec![vec![chart(&bands).into()], words])]
}
