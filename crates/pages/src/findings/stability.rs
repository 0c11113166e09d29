use analysis::{
    engine::Search,
    style_map::{dominance, findings::Refit, physical},
};
use model::{Block, Cell, Column, Figure, Size, Table, row, words};

use crate::{
    draw::{grouped_scatter, xy},
    map::Fitted,
};

fn span(half: &Refit) -> String {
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
    let in_both: Vec<String> = (earlier.groups.iter())
        .filter(|group| later.groups.iter().any(|other| other.name == group.name))
        .map(|group| format!("“{}”", group.name))
        .collect();
    let verdict = match in_both.len() {
        all if all == fitted.k => format!("the same {all} groups appear in both"),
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
    let card = |(id, half): (&str, &Refit)| {
        let (x, y) = fitted.axes();
        let dots: Vec<_> = (half.seasons.iter().zip(&half.grouping.labels))
            .map(|(placed, &label)| (xy(placed.dominance(), placed.physical()), label))
            .collect();
        let legend = half.groups.iter().map(|group| (group.name.clone(), group.style)).collect();
        let figure =
            Figure { size: Size::Large, ..Figure::new(id, format!("Fitted on {} alone", span(half)), x, y) };
        let rows = half.groups.iter().zip(half.grouping.sizes()).map(|(group, size)| {
            row![
                Cell::Group(group.name.clone(), group.style),
                size,
                dominance(&group.centre),
                physical(&group.centre)
            ]
        });
        let columns = [
            Column::text("Group"),
            Column::number("Seasons", 0),
            Column::score("Dominance"),
            Column::score("Physical"),
        ];
        let table = Table::new(&format!("{id}_groups"), format!("Groups of {}", span(half)), columns, rows);
        vec![
            grouped_scatter(figure, &dots, legend, |n| fitted.tip(half.seasons[n])).into(),
            Block::Table(table),
        ]
    };
    vec![
        heading,
        Block::Text(text),
        Block::Cards([("earlier", &earlier), ("later", &later)].map(card).into()),
    ]
}
