use analysis::{engine::Search, style_map::era_trap::Sorting};
use model::{Block, Figure, Group, Table, words};

use crate::{draw::grouped_scatter, fitted::Fitted, names};

fn span(half: &Sorting) -> String {
    words::span(half.seasons.iter().map(|placed| placed.row.season))
}

pub fn section(fitted: &Fitted, search: Search) -> Vec<Block> {
    let heading = Block::heading("stability", "Do the groups last?");
    let Some([earlier, later]) = fitted.map.halves(search) else {
        return vec![
            heading,
            Block::Text(
                "There are too few full seasons to fit an earlier and a later half apart.".to_owned(),
            ),
        ];
    };
    let [earlier_groups, later_groups] =
        [&earlier, &later].map(|half| names::style_map::groups(&fitted.map.lens, &half.centres));
    let in_both: Vec<String> = (earlier_groups.iter())
        .filter(|group| later_groups.iter().any(|other| other.name == group.name))
        .map(|group| format!("“{}”", group.name))
        .collect();
    let verdict = match in_both.len() {
        all if all == fitted.spec.groups => format!("the same {all} groups appear in both"),
        0 => "no group earns the same name in both".to_owned(),
        _ => format!("only {} can be found in both", words::list(&in_both, "and")),
    };
    let text = format!(
        "Fit {} and {} apart, and {verdict}. Their agreement with the whole map is {} and {}, where 1 is identical and 0 is chance.",
        span(&earlier),
        span(&later),
        words::fixed(earlier.agreement(), 2),
        words::fixed(later.agreement(), 2)
    );
    let cards =
        vec![card(fitted, "earlier", &earlier, earlier_groups), card(fitted, "later", &later, later_groups)];
    vec![heading, Block::Text(text), Block::Cards(cards)]
}

fn card(fitted: &Fitted, id: &str, half: &Sorting, groups: Vec<Group>) -> Vec<Block> {
    let table = Table::of(0..groups.len())
        .text("group", "Group", |n| &groups[n])
        .count("seasons", "Seasons", |n| half.members(n).count())
        .scores(fitted.map.lens.axes, |n, axis| axis.score(&half.centres[n]))
        .titled(&format!("{id}_groups"), format!("Groups of {}", span(half)));
    let dots: Vec<_> =
        half.scores.iter().map(|scores| fitted.place(scores)).zip(half.labels.iter().copied()).collect();
    let (x, y) = fitted.axes();
    let figure = Figure::new(id, format!("Fitted on {} alone", span(half)), x, y);
    vec![grouped_scatter(figure, &dots, groups, |n| fitted.tip(half.seasons[n])).into(), table.into()]
}
