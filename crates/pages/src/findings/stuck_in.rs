use analysis::{
    engine::estimate::Estimate,
    style_map::{Placed, findings::StuckIn},
};
use model::{
    Axis, Block, Figure, MapAxis, Measure, Table,
    words::{fixed, signed},
};

use crate::{
    draw::{grouped_scatter, xy},
    fitted::Fitted,
};

pub fn headline(found: &StuckIn) -> String {
    match found.conclusive() {
        Some(link) if !link.is_beyond_luck() => {
            "For outshot sides, no sign that getting stuck in earns points".to_owned()
        }
        Some(link) => format!(
            "Among outshot sides, the more physical take {}{} points",
            if link.value.abs() < 0.25 { "slightly " } else { "" },
            if link.value > 0.0 { "more" } else { "fewer" }
        ),
        None => "Too few outshot sides to say whether getting stuck in earns points".to_owned(),
    }
}

fn link(estimate: Estimate) -> String {
    let verdict = match estimate.is_beyond_luck() {
        true if estimate.value > 0.0 => "goes with more points",
        true => "goes with fewer points",
        false => "cannot be tied to points beyond luck",
    };
    let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|figure| signed(figure, 2));
    format!("{verdict} (correlation {value}; luck allows {low} to {high})")
}

fn chart(fitted: &Fitted) -> Figure {
    let seasons: Vec<&Placed> = fitted.map.fitted().collect();
    let dot =
        |placed: &&Placed| (xy(placed.score(Measure::Physical), placed.points_per_game()), placed.group);
    let dots: Vec<_> = seasons.iter().map(dot).collect();
    let x = MapAxis::Score(Measure::Physical).around(dots.iter().map(|&((x, _), _)| x));
    let y = Axis::around("Points per game", dots.iter().map(|&((_, y), _)| y));
    let figure = Figure::new("points", "Physical play against points", x, y);
    grouped_scatter(figure, &dots, fitted.groups.clone(), |n| fitted.tip(seasons[n]))
}

pub fn section(fitted: &Fitted, found: &StuckIn) -> Vec<Block> {
    let pair = match found.clean_less_physical {
        Some(gap) => {
            let [clean, physical] = found.clean_and_physical;
            let verdict = match gap.is_beyond_luck() {
                true => format!(
                    "The {} sides do better by more than luck explains.",
                    if gap.value > 0.0 { "clean" } else { "physical" }
                ),
                false => "Luck could explain that.".to_owned(),
            };
            format!(
                "Outshot sides react in two ways. The clean ones take {clean:.2} points a game and the physical ones {physical:.2}: a \
                 difference of {} before rounding, with a luck margin of ±{}. {verdict}",
                signed(gap.value, 2),
                fixed(gap.margin(), 2)
            )
        }
        None => "Too few clubs have outshot seasons, both clean and physical, to compare the two.".to_owned(),
    };
    let sentences = [
        found.overall.map(|overall| format!("Across all seasons, physical play {}.", link(overall))),
        found.among_outshot.map(|outshot| format!("Among outshot sides it {}.", link(outshot))),
        found.dominance_fixed.map(|held| format!("With dominance held fixed it {}.", link(held))),
        found
            .dominance_and_points
            .map(|strength| format!("Dominance itself {}. None of this shows cause.", link(strength))),
    ];
    let estimates = [
        ("Clean less physical, points a game", found.clean_less_physical),
        ("Physical play and points, all seasons", found.overall),
        ("Physical play and points, outshot sides", found.among_outshot),
        ("Physical play and points, dominance held fixed", found.dominance_fixed),
        ("Dominance and points", found.dominance_and_points),
    ];
    let table = Table::of(estimates.into_iter().filter_map(|(name, estimate)| Some((name, estimate?))))
        .text("measure", "Measure", |(name, _)| name)
        .score("value", "Value", |(_, found)| found.value)
        .score("low", "Low", |(_, found)| found.low)
        .score("high", "High", |(_, found)| found.high)
        .titled("stuck_in", "Each figure, and the range that luck allows");
    let mut blocks = vec![Block::heading("stuck-in", "Does getting stuck in work?"), Block::Text(pair)];
    blocks.extend(
        sentences.into_iter().flatten().reduce(|text, sentence| text + " " + &sentence).map(Block::Text),
    );
    blocks.extend([
        chart(fitted).into(),
        table.into(),
        Block::Note(
            "Each season counts as outshot, clean or physical by its own scores, whatever its group. The ranges allow for the \
             same clubs turning up season after season.".to_owned(),
        ),
    ]);
    blocks
}
