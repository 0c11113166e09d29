use analysis::{engine::stats::ranked, style_map::Placed};
use model::{Block, Measure, Table, words};

use crate::fitted::Fitted;

/// A centre this many standard deviations out sets a group apart.
const NOTABLE: f64 = 0.4;

fn card(fitted: &Fitted, group: usize) -> Vec<Block> {
    let (map, measures) = (&fitted.map, fitted.spec.measures);
    let score = |measure: Measure| measure.score(&map.centres[group]);
    let strongest =
        ranked(measures.iter().map(|&measure| score(measure).abs())).into_iter().map(|n| measures[n]);
    let describe = |measure: Measure| {
        format!(
            "{} {} ({:.1} a game against {:.1})",
            words::comparative(true, score(measure) > 0.0),
            measure.name(),
            map.group_mean(group, |placed| placed.per_game(measure)),
            map.group_mean(group, |placed| map.pools[placed.pool].average(measure))
        )
    };
    let traits: Vec<String> =
        strongest.take(3).filter(|&measure| score(measure).abs() >= NOTABLE).map(describe).collect();
    let apart = match traits.is_empty() {
        true => "Close to the league’s average on every stat.".to_owned(),
        false => format!("Set apart from the league’s average by {}.", words::list(&traits, "and")),
    };
    let regulars: Vec<String> =
        fitted.regulars(group).iter().take(4).map(|(club, seasons)| format!("{club} ({seasons})")).collect();
    let (size, points) =
        (words::count(map.members(group).count(), "season"), map.group_mean(group, Placed::points_per_game));
    vec![
        Block::Subheading(fitted.groups[group].name.clone(), Some(fitted.groups[group].style)),
        Block::Text(format!("{size}, at {points:.2} points a game. {apart}")),
        Block::Note(format!("Most often: {}.", regulars.join(", "))),
    ]
}

pub fn section(fitted: &Fitted) -> Vec<Block> {
    let (map, groups) = (&fitted.map, 0..fitted.groups.len());
    let table = Table::of(groups.clone())
        .text("group", "Group", |n| &fitted.groups[n])
        .count("seasons", "Seasons", |n| map.members(n).count())
        .number("points_per_game", "Points per game", 2, |n| map.group_mean(n, Placed::points_per_game))
        .scores(map.lens.axes, |n, axis| axis.score(&map.centres[n]))
        .each(fitted.spec.measures, |table, &measure| {
            table.number(measure.key(), &measure.title(), 1, |n| {
                map.group_mean(n, |placed| placed.per_game(measure))
            })
        })
        .titled("groups", "Each group’s averages per game");
    vec![
        Block::heading("groups", "The groups"),
        Block::Cards(groups.map(|n| card(fitted, n)).collect()),
        table.into(),
    ]
}
