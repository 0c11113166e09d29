//! How far each measure can be trusted: whether it repeats, and whether dominance agrees with expected goals.

use analysis::style_map::repeatability::{Repeatability, XgAgreement};
use model::{Axis, Block, Figure, MapAxis, Measure, Size, Table, XgModel, words};

use crate::{
    draw::{grouped_scatter, lollipops, xy},
    fitted::Fitted,
};

pub fn repeatability(fitted: &Fitted) -> Vec<Block> {
    let (heading, mut measures) =
        (Block::heading("repeats", "What carries over?"), fitted.map.repeatability());
    let strength = format!(
        "Dominance accounts for {} of the squared distance between seasons, so a side’s nearest are mostly of its own level. \
         “Ignore strength” on the map takes it out. No groups are fitted on what is left, because they would not last.",
        words::percent(fitted.map.share_of_strength())
    );
    measures.sort_by(|a, b| b.as_it_is.value.total_cmp(&a.as_it_is.value));
    let named = |found: &&Repeatability| {
        [Measure::Dominance, Measure::Physical, Measure::Openness, Measure::PointsOverPlay]
            .contains(&found.measure)
    };
    let figure = |found: &Repeatability| {
        format!("{} for {}", words::fixed(found.as_it_is.value, 2), found.measure.name())
    };
    let main: Vec<String> = measures.iter().filter(named).map(figure).collect();
    if main.is_empty() {
        return vec![
            heading,
            Block::Text(format!("Too few clubs have two full seasons in a row to say. {strength}")),
        ];
    }
    let text = format!(
        "From one season to a club’s next, where 1 is a perfect repeat and 0 is none, the correlation is {}.",
        words::list(&main, "and")
    );
    let twin = Table::of(&measures)
        .text("measure", "Measure", |found| found.measure.title())
        .count("pairs", "Pairs of seasons", |found| found.pairs)
        .number("correlation", "Correlation", 2, |found| found.as_it_is.value)
        .number("low", "Low", 2, |found| found.as_it_is.low)
        .number("high", "High", 2, |found| found.as_it_is.high)
        .number("strength_aside", "Strength aside", 2, |found| found.strength_aside.map(|aside| aside.value))
        .titled("repeatability", "Each measure against its next season’s, with the range that luck allows");
    let rows: Vec<_> = measures.iter().map(|found| (found.measure.title(), found.as_it_is.value)).collect();
    let chart = lollipops(
        "repeats",
        "How well each measure repeats".to_owned(),
        "Correlation with the next season",
        &rows,
    );
    vec![heading, Block::Text(text), Block::Text(strength), Figure { twin: Some(twin), ..chart }.into()]
}

fn xg_chart(fitted: &Fitted, XgAgreement { model, seasons, .. }: &XgAgreement) -> Figure {
    let dots: Vec<_> = seasons
        .iter()
        .map(|(placed, xg)| (xy(placed.score(Measure::Dominance), *xg), placed.group))
        .collect();
    let x = MapAxis::Score(Measure::Dominance).around(dots.iter().map(|&((x, _), _)| x));
    let y = Axis::around("Expected goals for less against, per game", dots.iter().map(|&((_, y), _)| y));
    let id = if *model == XgModel::FiveThirtyEight { "xg" } else { "xg-own" };
    let figure = Figure::new(id, format!("Dominance against expected goals from {}", model.name()), x, y);
    Figure {
        size: Size::Rows(16),
        ..grouped_scatter(figure, &dots, fitted.groups.clone(), |n| fitted.tip(seasons[n].0))
    }
}

/// Empty where no full season has expected goals.
pub fn expected_goals(fitted: &Fitted) -> Vec<Block> {
    let models = fitted.map.xg_agreement();
    if models.is_empty() {
        return Vec::new();
    }
    let sentence = |XgAgreement { model, seasons, correlation }: &XgAgreement| {
        let [value, low, high] =
            [correlation.value, correlation.low, correlation.high].map(|figure| words::fixed(figure, 2));
        format!(
            "Over {} with expected goals from {} ({}), dominance and the difference in expected goals have a correlation \
             of {value}; luck allows {low} to {high}.",
            words::count(seasons.len(), "full season"),
            model.name(),
            words::span(seasons.iter().map(|(placed, _)| placed.row.season))
        )
    };
    let table = Table::of(&models)
        .text("source", "Source", |found| found.model.name())
        .count("seasons", "Seasons", |found| found.seasons.len())
        .number("correlation", "Correlation", 2, |found| found.correlation.value)
        .number("low", "Low", 2, |found| found.correlation.low)
        .number("high", "High", 2, |found| found.correlation.high)
        .titled("xg_agreement", "Dominance and expected goals");
    let mut blocks = vec![Block::heading("expected-goals", "Does dominance agree with xG?")];
    blocks.extend(
        models.iter().flat_map(|found| [Block::Text(sentence(found)), xg_chart(fitted, found).into()]),
    );
    blocks.push(Block::Note(
        "Expected goals shape no group, and two sources’ figures are never taken together.".to_owned(),
    ));
    blocks.push(Block::Folded("This as a table".to_owned(), vec![table.into()]));
    blocks
}
