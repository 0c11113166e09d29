//! The weights that blend a part-played season with the last, learnt from the first matches of full seasons.

use analysis::{
    engine::{Scaler, matrix},
    style_map::{
        FEWEST_MATCHES, FULL_SEASON, Placed,
        outlook::{Pasts, learn},
        place,
        promoted::Tiers,
    },
};
use anyhow::Result;
use ingest::Dataset;
use model::{BlendTerms, COUNTED, Measure, Moments, Season};

use crate::write;

/// A full season as it stood after some matches, and as it ended, on each usual axis.
pub struct Example {
    pub season: Season,
    pub axes: [(BlendTerms, f64); 2],
}

/// Each season is scored against where its league's other clubs stood after as many `matches`.
pub fn examples(data: &Dataset, matches: u32) -> Vec<Example> {
    let (_, mut seasons) = place(&data.team_seasons, &data.rules);
    seasons.retain(|placed| !placed.provisional);
    let tiers = Tiers::new(&data.leagues, data.team_seasons.iter());
    let (pasts, mut examples) = (Pasts::new(&seasons, &tiers), Vec::new());
    for clubs in seasons.chunk_by(|a, b| a.pool == b.pool) {
        let so_far = |placed: &Placed| {
            let all = data.matches_of(placed.row.league, placed.row.season).iter();
            let own = all.filter_map(|game| game.stats(game.side_of(placed.row.club)?));
            own.take(matches as usize).collect::<Moments>().per_game()
        };
        let per_game = matrix(COUNTED, clubs.iter().map(so_far));
        let scores = Scaler::standard(&per_game).apply(&per_game);
        for (n, placed) in clubs.iter().enumerate() {
            let terms = pasts.terms(&placed.row, &std::array::from_fn(|stat| scores[(n, stat)]));
            examples.extend(terms.map(|terms| Example {
                season: placed.row.season,
                axes: [0, 1].map(|axis| (terms[axis], placed.score(Measure::USUAL_AXES[axis]))),
            }));
        }
    }
    examples
}

pub fn table(data: &Dataset) -> Result<String> {
    let rows = (FEWEST_MATCHES..FULL_SEASON[1]).flat_map(|matches| {
        let examples = examples(data, matches);
        [0, 1].map(|axis| {
            let blend = learn(&examples.iter().map(|example| example.axes[axis]).collect::<Vec<_>>());
            let [base, now, last, new, relegated] = blend.weights.map(|weight| format!("{weight:.3}"));
            let key = Measure::USUAL_AXES[axis].key().to_owned();
            [matches.to_string(), key, format!("{:.3}", blend.error), base, now, last, new, relegated]
        })
    });
    write(["matches", "axis", "error", "base", "so_far", "last_season", "new", "relegated"], rows)
}
