//! Within one season: rolling form, home against away, and before against after a date.

use analysis::{
    levels::{LUCK_LEVEL, REGION_LEVEL},
    style_map::{
        FEWEST_MATCHES,
        form::{Form as Matches, WINDOW, others_home_and_away},
        gap::Gap,
        uncertainty::Measured,
    },
};
use model::{
    Block, Dot, Field, Figure, Form, Input, Label, Line, Link, Mark, Measure, Page, Problem, Size, Style,
    Table, Weight,
    settings::{ClubSettings, FormSettings},
    words,
};

use super::seasons::{ClubMaps, OnMap};
use crate::{
    Request,
    draw::axes_around,
    fitted::Fitted,
    lookup::{self, Asked},
    scope::Scope,
};

pub fn page(request: &Request, settings: &FormSettings) -> Result<Page, Problem> {
    let (data, address) = (request.data(), request.address);
    let club = lookup::club(data, Scope::All, Asked::new(&settings.of.club, ClubSettings::club(), address))?
        .ok_or_else(|| Problem::invalid("Choose a club on the map first."))?;
    let maps = ClubMaps::of(request, club, &settings.of.grouping)?;
    let (OnMap { fitted, placed }, season_field) =
        maps.chosen(request, Asked::new(&settings.season, FormSettings::season(), address))?;
    let (name, league) = (request.season_name(&placed.row), &data.leagues[placed.row.league]);
    let (season, pool) =
        (data.matches_of(placed.row.league, placed.row.season), &fitted.map.pools[placed.pool]);
    let matches = Matches::new(season, club, pool);
    let bad_date = |text| {
        Problem::invalid(format!("“{text}” is not a date. Write it like 2025-12-31."))
            .about(FormSettings::date().0)
    };
    let day =
        settings.date.as_ref().map(|text| ingest::day(text).ok_or_else(|| bad_date(text))).transpose()?;
    let date_field = Field {
        input: Input::Date,
        ..Field::of(FormSettings::date(), day.map_or(String::new(), |day| day.to_string()))
    };

    let lead = "Parts of a season rest on few matches, so each comes with the region that luck allows.";
    let mut page = Page {
        source: request.source(std::slice::from_ref(&placed.row)),
        ..Page::new(format!("{name} · {}", league.name), format!("{name}, match by match"), lead)
    };
    (page.method, page.onward) = (fitted.method(), Some(request.onward_with(&[club])));
    let back = [("On the map", request.on_map(&placed.row)), ("Club page", request.club_page(club))];
    let back =
        Block::Links(back.into_iter().filter_map(|(text, to)| request.to_another_study(text, to)).collect());
    if matches.matches.is_empty() {
        let advice = format!(
            "The built-in figures are season totals, and form needs the matches. Download the {} {} file ({}.csv) from football-data.co.uk and add it.",
            league.name, placed.row.season, league.code
        );
        page.top = vec![
            Block::Form(Form::new(address, vec![season_field])),
            Block::Notice(advice, Some(Link::new("Add your data", address.same_data_at("/data")))),
            back,
        ];
        return Ok(page);
    }
    page.top = vec![Block::Form(Form::new(address, vec![season_field, date_field])), back];
    let axes = fitted.map.lens.axes;
    let venue = Halves { id: "venue", title: "Home against away", names: ["Home", "Away"].map(String::from) };
    let unusual = |gap: &Gap| against_other_clubs(gap, axes, others_home_and_away(season, club, pool));
    let mut cards = vec![venue.card(fitted, matches.home_and_away(), unusual)];
    if let Some(day) = day {
        let split = Halves {
            id: "split",
            title: "Before against after",
            names: [format!("Before {day}"), format!("From {day}")],
        };
        cards.push(split.card(fitted, matches.around(day), |gap| verdict(gap, axes)));
    }
    page.blocks = vec![rolling(fitted, &matches), Block::Cards(cards)];
    Ok(page)
}

/// Some of a season's matches. With a style, it is named on the chart and has its region.
struct Part<'a> {
    name: String,
    measured: &'a Measured,
    style: Option<Style>,
}

fn chart(fitted: &Fitted, id: &str, title: String, parts: &[Part]) -> Figure {
    let (axes, at) = (fitted.map.lens.axes, |part: &Part| fitted.place(&part.measured.scores));
    let region = |part: &Part| {
        Some(Line::new(part.measured.region(axes).outline(at(part)), part.style?, Weight::Normal))
    };
    let regions: Vec<Line> = parts.iter().filter_map(region).collect();
    let outlines = regions.iter().flat_map(|region| region.runs[0].iter().copied());
    let (x, y) = axes_around(axes, outlines.chain(parts.iter().map(at)).chain([(0.0, 0.0)]));
    let mut marks: Vec<Mark> = regions.into_iter().map(Mark::Area).collect();
    marks.push(Mark::Trail(Line::new(parts.iter().map(at).collect(), Style::INK, Weight::Faint)));
    for part in parts {
        let (style, weight) = part.style.map_or((Style::INK, Weight::Faint), |style| (style, Weight::Strong));
        marks.push(Mark::Dot(Dot {
            tip: format!("{}\n{} · {}", part.name, x.reading(at(part).0), y.reading(at(part).1)),
            ..Dot::new(at(part), style, weight)
        }));
        marks.extend(part.style.map(|style| Mark::Label(Label::new(at(part), &part.name, style, weight))));
    }
    let twin = Table::of(parts)
        .text("part", "Part", |part| &part.name)
        .count("matches", "Matches", |part| part.measured.matches)
        .each(axes, |table, axis| {
            let (key, label) = (format!("{}_margin", axis.key()), format!("{} margin", axis.title()));
            table.score(axis.key(), &axis.title(), |part| axis.score(&part.measured.scores)).number(
                &key,
                &label,
                2,
                |part| part.measured.margin(axis),
            )
        })
        .titled(&format!("{id}_scores"), &title);
    let note = format!("Shaded: {} regions.", words::percent(REGION_LEVEL));
    Figure { note, size: Size::Large, marks, twin: Some(twin), ..Figure::new(id, title, x, y) }
}

fn rolling(fitted: &Fitted, matches: &Matches) -> Block {
    let runs = matches.rolling();
    if runs.is_empty() {
        return Block::Text(format!(
            "A form trail needs {WINDOW} recorded matches, and there are {}.",
            matches.matches.len()
        ));
    }
    let style =
        |n: usize| if n + 1 == runs.len() { Some(Style::nth(0)) } else { (n == 0).then_some(Style::nth(1)) };
    let parts = runs.iter().enumerate().map(|(n, (day, measured))| Part {
        name: format!("To {day}"),
        measured,
        style: style(n),
    });
    chart(fitted, "rolling", format!("Form over each run of {WINDOW} matches"), &parts.collect::<Vec<_>>())
        .into()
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
        let parts = [
            Part { name: first, measured: &a, style: Some(Style::nth(0)) },
            Part { name: second, measured: &b, style: Some(Style::nth(3)) },
        ];
        vec![chart(fitted, self.id, self.title.to_owned(), &parts).into(), Block::Text(text)]
    }
}
