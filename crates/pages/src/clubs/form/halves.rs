//! A season split in two: home against away, and before against after a date.

use analysis::{
    levels::{LUCK_LEVEL, REGION_LEVEL},
    style_map::{
        FEWEST_MATCHES,
        form::{Form, others_home_and_away},
        gap::Gap,
        uncertainty::Measured,
    },
};
use model::{Block, Day, Dot, Figure, Label, Line, Mark, Match, Measure, Size, Style, Table, Weight, words};

use crate::{clubs::seasons::OnMap, draw::axes_around, fitted::Fitted};

/// `season` holds the matches of the club's league.
pub fn cards(OnMap { fitted, placed }: OnMap, season: &[Match], day: Option<Day>) -> Block {
    let (club, pool, axes) = (placed.row.club, &fitted.map.pools[placed.pool], fitted.map.lens.axes);
    let matches = Form::new(season, club, pool);
    let venue = Halves { id: "venue", title: "Home against away", names: ["Home", "Away"].map(String::from) };
    let unusual = |gap: &Gap| against_other_clubs(gap, axes, others_home_and_away(season, club, pool));
    let mut cards = vec![venue.card(fitted, matches.home_and_away(), unusual)];
    if let Some(day) = day {
        let names = [format!("Before {day}"), format!("From {day}")];
        let split = Halves { id: "split", title: "Before against after", names };
        cards.push(split.card(fitted, matches.around(day), |gap| verdict(gap, axes)));
    }
    Block::Cards(cards)
}

/// Some of a season's matches.
pub struct Part<'a> {
    pub name: String,
    pub measured: &'a Measured,
}

/// Each part's scores, with their margins.
pub fn table(id: &str, title: &str, parts: &[Part], axes: [Measure; 2]) -> Table {
    Table::of(parts)
        .text("part", "Part", |part| &part.name)
        .count("matches", "Matches", |part| part.measured.matches)
        .each(axes, |table, axis| {
            let (key, label) = (format!("{}_margin", axis.key()), format!("{} margin", axis.title()));
            let table = table.score(axis.key(), &axis.title(), |part| axis.score(&part.measured.scores));
            table.number(&key, &label, 2, |part| part.measured.margin(axis))
        })
        .titled(&format!("{id}_scores"), title)
}

fn chart(fitted: &Fitted, id: &str, title: &str, parts: &[Part; 2]) -> Figure {
    let (axes, styles) = (fitted.map.lens.axes, [Style::nth(0), Style::nth(3)]);
    let places = parts.each_ref().map(|part| fitted.place(&part.measured.scores));
    let regions = [0, 1]
        .map(|n| Line::new(parts[n].measured.region(axes).outline(places[n]), styles[n], Weight::Normal));
    let (x, y) = axes_around(
        axes,
        regions.iter().flat_map(|region| region.runs[0].iter().copied()).chain([(0.0, 0.0)]),
    );
    let mut figure = Figure::new(id, title, x, y);
    figure.marks = regions.map(Mark::Area).into();
    figure.marks.push(Mark::Trail(Line::new(places.into(), Style::INK, Weight::Faint)));
    for ((part, at), style) in parts.iter().zip(places).zip(styles) {
        figure
            .marks
            .push(Mark::Dot(Dot { tip: figure.tip(&part.name, at), ..Dot::new(at, style, Weight::Strong) }));
        figure.marks.push(Mark::Label(Label::new(at, &part.name, style, Weight::Strong)));
    }
    let note = format!("Shaded: {} regions.", words::percent(REGION_LEVEL));
    Figure { note, size: Size::Rows(12), twin: Some(table(id, title, parts, axes)), ..figure }
}

fn verdict(gap: &Gap, axes: [Measure; 2]) -> String {
    let verdict = if gap.is_beyond_luck(axes, LUCK_LEVEL) {
        "that is more than luck explains"
    } else {
        "luck could explain that"
    };
    format!("Taken together, {verdict}.")
}

/// Nearly every side is more dominant at home, so the question is whether this one's gap is unusual.
fn against_other_clubs(gap: &Gap, axes: [Measure; 2], others: Option<[Measured; 2]>) -> String {
    let Some([home, away]) = others else {
        return "Most sides change like this. Add the other clubs’ matches to see whether it is unusual."
            .to_owned();
    };
    let usual = Gap::between(&home, &away);
    let own = gap.beyond(&usual);
    let figures =
        |gap: &Gap| words::list(&axes.map(|axis| words::signed(gap.in_measure(axis).value, 2)), "and");
    format!(
        "For the league’s other clubs they change by {}, so this club differs by {}. {}",
        figures(&usual),
        figures(&own),
        verdict(&own, axes)
    )
}

/// A way to split a season in two.
struct Halves {
    id: &'static str,
    title: &'static str,
    names: [String; 2],
}

impl Halves {
    fn card(
        self,
        fitted: &Fitted,
        measured: Option<[Measured; 2]>,
        judge: impl Fn(&Gap) -> String,
    ) -> Vec<Block> {
        let Some([a, b]) = measured else {
            let needs = format!("Each part needs {FEWEST_MATCHES} recorded matches.");
            return vec![Block::Subheading(self.title.to_owned(), None), Block::Text(needs)];
        };
        let (gap, [first, second], [x, y]) = (Gap::between(&a, &b), self.names, fitted.map.lens.axes);
        let (across, up) = (gap.in_measure(x), gap.in_measure(y));
        let text = format!(
            "From “{first}” to “{second}”, {} changes by {} (margin ±{:.2}) and {} by {} (±{:.2}). {}",
            x.name(),
            words::signed(across.value, 2),
            across.margin(),
            y.name(),
            words::signed(up.value, 2),
            up.margin(),
            judge(&gap)
        );
        let parts = [Part { name: first, measured: &a }, Part { name: second, measured: &b }];
        vec![chart(fitted, self.id, self.title, &parts).into(), Block::Text(text)]
    }
}
