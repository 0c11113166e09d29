//! k-means, one step at a time, on the real map.

use analysis::{
    engine::rows,
    style_map::{
        Placed,
        walk::{Step, match_centres, walk},
    },
};
use model::{
    Address, Block, Dot, Figure, Form, Group, Line, Link, Mark, Page, Problem, Size, Style, Table, Weight,
    settings::{MOST_WALK_STARTS, MOST_WALK_STEPS, WalkSettings},
    words,
};

use crate::{Request, fitted::Fitted};

pub fn page(request: &Request, settings: &WalkSettings) -> Result<Page, Problem> {
    let fitted = Fitted::asked(request, &settings.map)?.grouped()?;
    let (map, k) = (&fitted.map, fitted.spec.groups);
    let (features, targets) = (map.features(), map.lens.table(map.centres.iter().copied()));
    let [step, end] = [settings.step, MOST_WALK_STEPS].map(|steps| walk(&features, k, settings.start, steps));
    // Each centre wears the look of the map's group that it ends up nearest to.
    let ends_near = match_centres(&end.state.centres, &targets);
    let centres = (1..)
        .zip(ends_near)
        .map(|(n, group): (usize, _)| Group::new(format!("Centre {n}"), fitted.groups[group].style));

    let lead = format!(
        "It repeats two steps until nothing changes. It measures all {}, so on this flat map some dots go to a centre that does not look the closest.",
        fitted.stats()
    );
    let mut page = fitted.page("How k-means finds the groups".to_owned(), lead);
    page.top
        .insert(0, Block::Form(Form::new(&request.address.without(WalkSettings::step()), fitted.fields())));
    page.blocks = vec![
        Block::Tabs("steps".to_owned(), links(request.address, &step, settings.start)),
        chart(&fitted, &step, centres.collect()).into(),
    ];
    Ok(page)
}

/// A step's title and note.
fn caption(fitted: &Fitted, step: &Step) -> (String, String) {
    let (state, tightest) = (&step.state, fitted.map.spread.unwrap_or(0.0));
    match step.number {
        0 => (
            "Start".to_owned(),
            format!("{} seasons, picked at random, are the first centres.", fitted.spec.groups),
        ),
        // The map's spread is then that of other seasons, and does not compare.
        n if step.settled && fitted.map.is_placed => (
            format!("Step {n}: settled"),
            format!("Nobody changed group. The spread is {:.1}.", state.spread),
        ),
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
    }
}

fn chart(fitted: &Fitted, step: &Step, centres: Vec<Group>) -> Figure {
    let (lens, state, seasons) =
        (&fitted.map.lens, &step.state, fitted.map.fitted().collect::<Vec<&Placed>>());
    let dot = |n: usize| {
        let style = state.labels.get(n).map_or(Style::MUTED, |&label| centres[label].style);
        Dot::new(fitted.place(&seasons[n].scores), style, Weight::Normal)
    };
    let named = |n: usize, dot| Dot { tip: fitted.request.season_name(&seasons[n].row), ..dot };
    let mut marks = charts::map::scatter(seasons.len(), &dot, &named);
    let place = |features: &[f64]| fitted.place(&lens.scores(features));
    for ((now, before), centre) in
        rows(&state.centres).map(place).zip(rows(&step.before).map(place)).zip(&centres)
    {
        marks.push(Mark::Line(Line::new(vec![before, now], Style::INK, Weight::Strong)));
        marks.extend([Mark::Dot(Dot::new(now, centre.style, Weight::Strong)), Mark::Ring(now)]);
    }
    let sizes = state.sizes();
    let twin = Table::of(rows(&state.centres).enumerate())
        .text("centre", "Centre", |(n, _)| &centres[n])
        .count("seasons", "Seasons", |(n, _)| sizes[n])
        .scores(lens.axes, |(_, features), axis| axis.score(&lens.scores(features)))
        .titled("centres", "The centres");
    let ((title, note), (x, y)) = (caption(fitted, step), fitted.axes());
    Figure {
        note,
        size: Size::Large,
        marks,
        legend: centres,
        twin: Some(twin),
        ..Figure::new("walk", title, x, y)
    }
}

fn links(address: &Address, step: &Step, start: u64) -> Vec<Link> {
    let link = |text: &str, to: Address| Link::new(text, format!("{to}#steps"));
    let to_step = |text: &str, number: usize| link(text, address.with(WalkSettings::step(), number));
    let next = if step.number.is_multiple_of(2) { "Next: assign" } else { "Next: move" };
    let another =
        address.without(WalkSettings::step()).with(WalkSettings::start(), start % MOST_WALK_STARTS + 1);
    let links = [
        (!step.settled).then(|| to_step(next, (step.number + 1).min(MOST_WALK_STEPS))),
        step.number.checked_sub(1).map(|previous| to_step("Back", previous)),
        (!step.settled).then(|| to_step("Run to the end", MOST_WALK_STEPS)),
        Some(link("Another start", another)),
    ];
    links.into_iter().flatten().collect()
}
