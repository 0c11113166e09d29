//! What became of promoted sides. It describes, and forecasts nothing.

use analysis::style_map::{
    character::DOMINANT_FROM,
    place,
    promoted::{Promoted, Tiers},
};
use model::{Block, Table, words};

use crate::{fitted::Fitted, scope::Scope};

fn name(sides: &Promoted) -> &'static str {
    match sides.were_dominant {
        None => "All promoted sides",
        Some(true) => "Dominant in the division below",
        Some(false) => "Not dominant there",
    }
}

fn summary(all: &Promoted) -> String {
    let stayed = all.stayed_up.map(|share| {
        let [value, low, high] = [share.value, share.low, share.high].map(words::percent);
        let known = words::thousands(all.with_next_season);
        format!(" Of the {known} whose next season is known, {value} stayed up; luck allows {low} to {high}.")
    });
    format!(
        "In their first season up, {} sides took {:.2} points a game (±{:.2}), and their dominance was {} (±{:.2}).{}",
        words::thousands(all.sides),
        all.points_per_game.value,
        all.points_per_game.margin(),
        words::signed(all.dominance.value, 2),
        all.dominance.margin(),
        stayed.unwrap_or_default()
    )
}

/// Empty where the data has no division below, or too few sides that came from it.
pub fn section(fitted: &Fitted) -> Vec<Block> {
    let data = fitted.request.data();
    let tiers = Tiers::new(&data.leagues, data.team_seasons.iter());
    let kinds = match fitted.spec.scope {
        Scope::All => fitted.map.promoted(&tiers, &fitted.map.seasons),
        Scope::One(league) => {
            let own = &data.leagues[league];
            let below = data.leagues.iter().position(|other| {
                other.country == own.country && other.tier == own.tier.map(|tier| tier + 1)
            });
            fitted.map.promoted(
                &tiers,
                &below.map_or(Vec::new(), |below| place(data.rows_of(below), &data.rules).1),
            )
        }
    };
    let Some(all) = kinds.first() else { return Vec::new() };
    let table = Table::of(&kinds)
        .text("kind", "Sides", name)
        .count("sides", "How many", |kind| kind.sides)
        .number("points_per_game", "Points per game", 2, |kind| kind.points_per_game.value)
        .number("points_margin", "±", 2, |kind| kind.points_per_game.margin())
        .score("dominance", "Dominance", |kind| kind.dominance.value)
        .number("dominance_margin", "±", 2, |kind| kind.dominance.margin())
        .count("stayed_up_pct", "Stayed up, %", |kind| kind.stayed_up.map(|share| 100.0 * share.value))
        .count("stayed_up_low", "From", |kind| kind.stayed_up.map(|share| 100.0 * share.low))
        .count("stayed_up_high", "To", |kind| kind.stayed_up.map(|share| 100.0 * share.high))
        .titled("promoted", "The first season after promotion");
    let note = format!(
        "Dominant means a score of {DOMINANT_FROM} or more, where that season has match stats. Where the margins overlap, luck may be all that parts two rows."
    );
    vec![
        Block::heading("promoted", "What became of promoted sides"),
        Block::Text(summary(all)),
        table.into(),
        Block::Note(note),
    ]
}
