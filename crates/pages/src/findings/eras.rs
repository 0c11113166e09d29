use analysis::{
    engine::Search,
    style_map::era_trap::{Sorting, later_share},
};
use model::{
    Axis, Block, Figure, Group, Link, Measure, Season, Style, Table,
    measure::Source,
    settings::{FindingsSettings, Yardstick},
    words,
};

use crate::{
    draw::{axes_around, grouped_scatter, season_axis, series, xy},
    fitted::Fitted,
    names,
};

/// The seasons' groups under one way of standardising.
struct Against<'a> {
    yardstick: Yardstick,
    sorting: Sorting<'a>,
    groups: Vec<Group>,
}

pub fn section(fitted: &Fitted, chosen: Yardstick, search: Search) -> Vec<Block> {
    let (map, heading) = (&fitted.map, Block::heading("eras", "The era trap"));
    let (Some((measure, from)), Some(pooled)) = (map.sharpest_break(), map.pooled(search)) else {
        return vec![heading, Block::Text("With one season there are no eras to confuse.".to_owned())];
    };
    let both =
        [(Yardstick::Pooled, pooled), (Yardstick::Season, map.sorting())].map(|(yardstick, sorting)| {
            Against { groups: names::style_map::groups(&map.lens, &sorting.centres), yardstick, sorting }
        });
    let tab = |by: &Against| {
        let address = fitted.request.address.with(FindingsSettings::scale(), by.yardstick);
        Link::new(format!("Against {}", by.yardstick.label()), format!("{address}#scale"))
            .current_if(by.yardstick == chosen)
    };
    let shares = Table::of(both.iter().flat_map(|by| (0..by.groups.len()).map(move |group| (by, group))))
        .text("against", "Against", |(by, _)| by.yardstick.label())
        .text("group", "Group", |(by, group)| &by.groups[group])
        .count("seasons", "Seasons", |(by, group)| by.sorting.members(group).count())
        .count("later_era_pct", "Later era, %", |(by, group)| {
            100.0 * later_share(by.sorting.members(group), from)
        })
        .titled("era_shares", format!("Each group’s share of seasons from {from} on"));
    let mut blocks = vec![
        heading,
        Block::Text(explanation(fitted, &both, measure, from)),
        Block::Tabs("scale".to_owned(), both.iter().map(tab).collect()),
        Block::Cards(vec![vec![chart(fitted, &both[chosen as usize]).into()], vec![shares.into()]]),
    ];
    blocks.extend(raw_averages(fitted));
    blocks
}

fn explanation(fitted: &Fitted, both: &[Against; 2], measure: Measure, from: Season) -> String {
    let [(pooled_low, pooled_high), (low, high)] =
        both.each_ref().map(|by| by.sorting.range_of_later_shares(from));
    let verdict = match pooled_high - pooled_low > high - low + 0.15 {
        true => {
            "Pooled groups would partly sort seasons by when they were played, so the map measures each against its own."
        }
        false => {
            "Here the two differ little by era, but the map measures each season against its own all the same."
        }
    };
    let [before, after] = fitted.map.averages_around(from, measure);
    let [later, pooled_low, pooled_high, low, high] =
        [later_share(fitted.map.fitted(), from), pooled_low, pooled_high, low, high].map(words::percent);
    format!(
        "The way that stats are counted changes. Sides averaged {before:.1} {} a game before {from} and {after:.1} from then on, and {later} \
         of these team-seasons are from that later era. Measured against all seasons together, a group’s share of them runs from \
         {pooled_low} to {pooled_high}; against each season, from {low} to {high}. {verdict}",
        measure.name()
    )
}

fn chart(fitted: &Fitted, Against { yardstick, sorting, groups }: &Against) -> Figure {
    let dots: Vec<_> = sorting
        .scores
        .iter()
        .map(|scores| fitted.place(scores))
        .zip(sorting.labels.iter().copied())
        .collect();
    let (x, y) = axes_around(fitted.map.lens.axes, dots.iter().map(|dot| dot.0));
    let figure = Figure::new("eras", format!("The groups, measured against {}", yardstick.label()), x, y);
    grouped_scatter(figure, &dots, groups.clone(), |n| fitted.tip(sorting.seasons[n]))
}

fn raw_averages(fitted: &Fitted) -> [Block; 2] {
    let years = fitted.map.years();
    // For and against are equal over a league, so a side's own counts say it all.
    let own = fitted.spec.measures.iter().filter(|measure| matches!(measure.source(), Source::Own(_)));
    let averages: Vec<(Measure, Vec<f64>)> = own
        .map(|&measure| (measure, years.iter().map(|&year| fitted.map.average_in(year, measure)).collect()))
        .collect();
    let chart = |(measure, values): &(Measure, Vec<f64>)| {
        let points: Vec<_> =
            years.iter().zip(values).map(|(year, &value)| xy(year.start.into(), value)).collect();
        let (id, title) = (
            format!("average-{}", measure.key().replace('_', "-")),
            format!("{} per side per game", measure.title()),
        );
        let figure = Figure::new(
            &id,
            title,
            season_axis(&years),
            Axis::around("", points.iter().map(|point| point.1)),
        );
        let marks = series(&points, Style::nth(0), |n| format!("{}: {:.1}", years[n], points[n].1));
        vec![Figure { marks, ..figure }.into()]
    };
    let table = Table::of(0..years.len())
        .text("season", "Season", |n| years[n])
        .each(&averages, |table, (measure, values)| {
            table.number(measure.key(), &measure.title(), 1, |n| values[n])
        })
        .titled("averages", "Averages per side per game");
    [
        Block::Cards(averages.iter().map(chart).collect()),
        Block::Folded("These as a table".to_owned(), vec![table.into()]),
    ]
}
