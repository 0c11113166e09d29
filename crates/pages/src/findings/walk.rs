//! k-means, one step at a time, on the real map.

use analysis::{
    engine::{rows, squared_distance, stats::ranked},
    style_map::{
        Placed, dominance, physical,
        walk::{MOST_STEPS, walk},
    },
};
use model::{
    Block, Cell, Column, Dot, Figure, Line, Link, Mark, Page, Problem, Size, Style, Table, Weight, row, words,
};

use crate::{Request, draw::xy, map::Fitted};

/// Each centre wears the look of the map's group that it ends up nearest to, the closest pairs first.
fn looks_at_the_end(fitted: &Fitted, start: u64) -> Vec<Style> {
    let (k, groups) = (fitted.k, &fitted.map.groups);
    let end = walk(&fitted.map.fitted_scores(), k, start, MOST_STEPS).state.centres;
    let nearness =
        rows(&end).flat_map(|centre| groups.iter().map(|group| -squared_distance(centre, &group.centre)));
    let mut looks = vec![None; k];
    for (centre, style) in ranked(nearness).into_iter().map(|pair| (pair / k, groups[pair % k].style)) {
        if looks[centre].is_none() && !looks.contains(&Some(style)) {
            looks[centre] = Some(style);
        }
    }
    looks.into_iter().map(Option::unwrap_or_default).collect()
}

pub fn page(request: &Request) -> Result<Page, Problem> {
    let (fitted, address) = (Fitted::asked(request)?.grouped()?, request.address);
    let start = address.number("start", 1..=1_000_000)?.unwrap_or(1);
    let step = walk(
        &fitted.map.fitted_scores(),
        fitted.k,
        start,
        address.number("step", 0..=MOST_STEPS)?.unwrap_or(0),
    );
    let (state, tightest) = (&step.state, fitted.map.spread.unwrap_or(0.0));
    let (title, note) = match step.number {
        0 => ("Start".to_owned(), format!("{} seasons, picked at random, are the first centres.", fitted.k)),
        n if step.settled && state.spread < tightest + 1e-6 => (
            format!("Step {n}: settled"),
            format!("Nobody changed group. The spread is {tightest:.1}, as tight as the map’s own groups."),
        ),
        n if step.settled => (
            format!("Step {n}: settled"),
            format!(
                "Nobody changed group. The spread is {:.2}; the map’s, from a longer search, is {tightest:.2}. Try another start.",
                state.spread
            ),
        ),
        n if n % 2 == 1 => (
            format!("Step {n}: assign"),
            format!(
                "Each season goes to its nearest centre, and {} changed group. The spread is {:.1}.",
                words::thousands(step.changed),
                state.spread
            ),
        ),
        n => (
            format!("Step {n}: move"),
            format!("Each centre moves to the average of its group. The spread is {:.1}.", state.spread),
        ),
    };

    let styles = looks_at_the_end(&fitted, start);
    let seasons: Vec<&Placed> = fitted.map.fitted().collect();
    let at = |scores: &[f64]| xy(dominance(scores), physical(scores));
    let mut marks = charts::map::scatter(seasons.len(), |n| {
        let style = state.labels.get(n).map_or(Style::MUTED, |&label| styles[label]);
        Dot {
            tip: request.season_name(&seasons[n].row),
            ..Dot::new(at(&seasons[n].scores), style, Weight::Normal)
        }
    });
    for (n, (centre, before)) in rows(&state.centres).zip(rows(&step.before)).enumerate() {
        marks.push(Mark::Line(Line::new(vec![at(before), at(centre)], Style::INK, Weight::Strong)));
        marks.extend([Mark::Dot(Dot::new(at(centre), styles[n], Weight::Strong)), Mark::Ring(at(centre))]);
    }
    let legend: Vec<_> = (0..fitted.k).map(|n| (format!("Centre {}", n + 1), styles[n])).collect();
    let centres = legend.iter().zip(rows(&state.centres)).zip(state.sizes());
    let centres = centres.map(|(((name, style), centre), size)| {
        row![Cell::Group(name.clone(), *style), size, dominance(centre), physical(centre)]
    });
    let columns = [
        Column::text("Centre"),
        Column::number("Seasons", 0),
        Column::score("Dominance"),
        Column::score("Physical"),
    ];
    let twin = Some(Table::new("centres", "The centres", columns, centres));
    let (x, y) = fitted.axes();

    let to_step =
        |text: &str, number: usize| Link::new(text, format!("{}#steps", address.with("step", number)));
    let links = [
        (!step.settled).then(|| {
            to_step(
                if step.number.is_multiple_of(2) { "Next: assign" } else { "Next: move" },
                (step.number + 1).min(MOST_STEPS),
            )
        }),
        step.number.checked_sub(1).map(|previous| to_step("Back", previous)),
        (!step.settled).then(|| to_step("Run to the end", MOST_STEPS)),
        Some(Link::new(
            "Another start",
            format!("{}#steps", address.without(&["step"]).with("start", start % 1_000_000 + 1)),
        )),
    ];
    let lead = "It repeats two steps until nothing changes. It measures all eight stats, so on this flat map some dots go to a centre that does not look the closest.";
    let mut page = fitted.page("How k-means finds the groups".to_owned(), lead.to_owned(), true);
    page.blocks = vec![
        Block::Tabs("steps".to_owned(), links.into_iter().flatten().collect()),
        Figure { note, size: Size::Large, marks, legend, twin, ..Figure::new("walk", title, x, y) }.into(),
    ];
    Ok(page)
}
