use analysis::{engine::Tree, style_map::findings::SEASONS_FOR_A_STYLE};
use model::{Axis, Block, Figure, Label, Line, Mark, Placement, Size, Style, Table, Weight, Xy, words};

use crate::fitted::Fitted;

/// A tree with more clubs than this starts folded.
const MOST_IN_VIEW: usize = 60;

pub fn section(fitted: &Fitted, clubs: &[usize], tree: &Tree) -> Vec<Block> {
    let heading = Block::heading("tree", "A family tree of clubs");
    let (Some(first), Some(last)) = (tree.joins.first(), tree.joins.last()) else {
        return vec![
            heading,
            Block::Text(format!(
                "A tree needs two clubs with {SEASONS_FOR_A_STYLE} or more full seasons each."
            )),
        ];
    };
    let branch_name = |branch: usize| {
        let names: Vec<&str> =
            tree.leaves_under(branch).into_iter().map(|leaf| fitted.club_name(clubs[leaf])).collect();
        if names.len() > 4 {
            format!("{} and {} others", names[..2].join(", "), names.len() - 2)
        } else {
            words::list(&names, "and")
        }
    };
    let mut text = format!(
        "Give each of the {} clubs with {SEASONS_FOR_A_STYLE} or more full seasons its average style, and keep joining the two closest \
         branches. {} and {} are the most alike, at {:.2}.",
        clubs.len(),
        branch_name(first.branches[0]),
        branch_name(first.branches[1]),
        first.height
    );
    if let Some(outliers) = last
        .branches
        .into_iter()
        .min_by_key(|&branch| tree.leaves_under(branch).len())
        .filter(|_| clubs.len() > 2)
    {
        text += &format!(" {} are the last to join the rest, at {:.2}.", branch_name(outliers), last.height);
    }

    let eligible = fitted.map.by_club(SEASONS_FOR_A_STYLE).len();
    if eligible > clubs.len() {
        text += &format!(
            " This tree is of a sample: those with the most seasons, out of {}.",
            words::thousands(eligible)
        );
    }

    let order = tree.leaves_under(tree.leaves + tree.joins.len() - 1);
    // Where each branch ends: leaves first, then joins as they are made.
    let mut ends: Vec<Xy> = vec![(0.0, 0.0); tree.leaves];
    (0u16..).zip(&order).for_each(|(row, &leaf)| ends[leaf].1 = row.into());
    let label = |(&club, &at): (&usize, &Xy)| {
        let href = fitted.request.club_page(club).to_string();
        Mark::Label(Label {
            placement: Placement::Margin,
            href,
            ..Label::new(at, fitted.club_name(club), Style::INK, Weight::Normal)
        })
    };
    let mut marks: Vec<Mark> = clubs.iter().zip(&ends).map(label).collect();
    for join in &tree.joins {
        let ([a, b], height) = (join.branches.map(|branch| ends[branch]), join.height as f32);
        let fork = Line::new(vec![a, (height, a.1), (height, b.1), b], Style::nth(0), Weight::Normal);
        marks.push(Mark::Line(Line { tip: format!("Joined at {height:.2}"), ..fork }));
        ends.push((height, (a.1 + b.1) / 2.0));
    }
    let x = Axis {
        range: (last.height as f32 * 1.04 + 0.01, 0.0),
        title: "Distance when joined".to_owned(),
        ..Axis::default()
    };
    let y = Axis { range: (clubs.len() as f32 - 0.5, -0.5), ..Axis::default() }.named([]);
    let twin = Table::of(&tree.joins)
        .number("height", "Height", 2, |join| join.height)
        .text("branch", "Branch", |join| branch_name(join.branches[0]))
        .text("joins", "Joins", |join| branch_name(join.branches[1]));
    let figure = Figure {
        note: "The further right two clubs meet, the more alike they have played.".to_owned(),
        size: Size::Rows(clubs.len() as u16 * 6 / 5),
        marks,
        twin: Some(twin.titled("joins", "Each join")),
        ..Figure::new("tree", "Clubs by how alike they play", x, y)
    };
    let figure = match clubs.len() > MOST_IN_VIEW {
        true => Block::Folded(format!("The tree of all {} clubs", clubs.len()), vec![figure.into()]),
        false => figure.into(),
    };
    vec![heading, Block::Text(text), figure]
}
