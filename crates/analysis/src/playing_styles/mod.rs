//! Nine playing styles: three kinds of build-up by three heights of pressing.

pub mod features;
mod seasons;

use features::{DEFENSIVE, Feature, OFFENSIVE};
use model::TeamMatch;
use rayon::prelude::*;
pub use seasons::{HoldOut, LeftOut, TeamSeason, WhyLeftOut};

use crate::FitError;
use crate::engine::{
    Grouping, Matrix, Pca, Scaler, Search, Suitability, kmeans, matrix, pick_rows,
    quality::{Choice, adjusted_rand, by_groups},
    row, rows,
    stats::ranked,
};

const GROUPS: usize = 3;
pub const VARIANCE_KEPT: f64 = 0.7;

/// One of the two independent halves of a style.
pub struct StyleAxis {
    pub features: &'static [Feature],
    pub scaler: Scaler,
    pub pca: Pca,
    pub components: usize,
    pub suitability: Suitability,
    /// Standardised features of every team-season, held out or not.
    pub scores: Matrix,
    /// Every team-season on the first two components.
    pub plane: Matrix,
    /// Every team-season's group, from the lowest on the first component to the highest.
    pub labels: Vec<usize>,
    /// Each group's mean scores in training.
    pub profiles: Matrix,
    training: Matrix,
    grouping: Grouping,
}

pub struct Styles {
    pub seasons: Vec<TeamSeason>,
    pub left_out: Vec<LeftOut>,
    pub offensive: StyleAxis,
    pub defensive: StyleAxis,
}

/// Principal components of standardised rows, how many are kept, and groups on those.
fn reduce_and_group(training: &Matrix, search: Search) -> Result<(Pca, usize, Grouping), FitError> {
    let pca = Pca::fit(training).pointing_with(0);
    let components = pca.needed_for(VARIANCE_KEPT);
    let grouping = kmeans(&pca.project(training, components), GROUPS, search)?;
    let lowest_first = ranked(rows(&grouping.centres).map(|centre| -centre[0]));
    Ok((pca, components, grouping.in_order(&lowest_first)))
}

impl StyleAxis {
    fn fit(
        table: &Matrix,
        trains: &[usize],
        features: &'static [Feature],
        search: Search,
    ) -> Result<Self, FitError> {
        let scaler = Scaler::standard(&pick_rows(table, trains.iter().copied()));
        if let Some(constant) = scaler.spans.iter().position(|&span| span == 0.0) {
            return Err(FitError::ConstantFeature(features[constant].name));
        }
        let scores = scaler.apply(table);
        let training = pick_rows(&scores, trains.iter().copied());
        let suitability = Suitability::of(&training).ok_or(FitError::Singular)?;
        let (pca, components, grouping) = reduce_and_group(&training, search)?;
        let mut labels = grouping.place(&pca.project(&scores, components));
        trains.iter().zip(&grouping.labels).for_each(|(&row, &label)| labels[row] = label);

        let profiles = Grouping::from_labels(&training, grouping.labels.clone(), GROUPS).centres;
        let plane = pca.project(&scores, 2);
        Ok(Self {
            features,
            scaler,
            pca,
            components,
            suitability,
            scores,
            plane,
            labels,
            profiles,
            training,
            grouping,
        })
    }

    pub fn by_groups(&self, resamples: usize, search: Search) -> Vec<Choice> {
        by_groups(&self.pca.project(&self.training, self.components), 2..=7, resamples, search)
    }

    /// Agreement with the full model's groups when each feature is left out in turn.
    pub fn without_each(&self, search: Search) -> Vec<Option<f64>> {
        let without = |feature: usize| {
            let rest = matrix(
                self.features.len() - 1,
                rows(&self.training).map(|row| [&row[..feature], &row[feature + 1..]].concat()),
            );
            let (.., grouping) = reduce_and_group(&rest, search).ok()?;
            Some(adjusted_rand(&self.grouping.labels, &grouping.labels))
        };
        (0..self.features.len()).into_par_iter().map(without).collect()
    }

    pub fn first_component(&self, team_season: usize) -> f64 {
        row(&self.plane, team_season)[0]
    }
}

impl Styles {
    pub fn fit(matches: &[&TeamMatch], hold_out: &HoldOut, search: Search) -> Result<Self, FitError> {
        let (seasons, left_out) = seasons::team_seasons(matches, hold_out);
        let trains: Vec<usize> = (0..seasons.len()).filter(|&n| !seasons[n].held_out).collect();
        if trains.len() <= OFFENSIVE.len() {
            return Err(FitError::TooFewTeamSeasons {
                needed: OFFENSIVE.len() + 1,
                training: trains.len(),
                held_out: seasons.len() - trains.len(),
            });
        }
        let offensive = matrix(OFFENSIVE.len(), seasons.iter().map(|row| row.offensive));
        let offensive = StyleAxis::fit(&offensive, &trains, &OFFENSIVE, search)?;
        let defensive = matrix(DEFENSIVE.len(), seasons.iter().map(|row| row.defensive));
        let defensive = StyleAxis::fit(&defensive, &trains, &DEFENSIVE, search)?;
        Ok(Self { seasons, left_out, offensive, defensive })
    }
}
