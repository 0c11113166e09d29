//! Clubs grouped by the shape of their stay in one division.

use std::collections::BTreeMap;

use crate::{
    FitError,
    engine::{
        Grouping, Matrix, Scaler, Search, Tree, kmeans, matrix, pick_rows, row, rows, sample_places,
        squared_distance,
        stats::{least, mean, ranked},
    },
    standings::LeagueTable,
};

/// A club is borderline when another centre is less than this many times as far as its own.
const BORDERLINE: f64 = 1.35;

#[derive(Clone, Debug, PartialEq)]
pub struct Career {
    pub club: usize,
    /// One for each season in the data, so a season that is missing is nobody's absence.
    pub positions: Vec<Option<usize>>,
}

impl Career {
    pub fn all(tables: &[LeagueTable]) -> Vec<Self> {
        let mut clubs = BTreeMap::new();
        for (season, table) in tables.iter().enumerate() {
            for (place, standing) in table.standings.iter().enumerate() {
                clubs.entry(standing.club).or_insert_with(|| vec![None; tables.len()])[season] =
                    Some(place + 1);
            }
        }
        clubs.into_iter().map(|(club, positions)| Self { club, positions }).collect()
    }

    /// Each season's place in the list, and the position then.
    pub fn finishes(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone {
        self.positions.iter().enumerate().filter_map(|(season, position)| Some((season, (*position)?)))
    }

    pub fn stay(&self) -> Stay {
        let runs = self.positions.split(Option::is_none).map(<[_]>::len).filter(|&length| length > 0);
        let season = |finish: Option<(usize, usize)>| finish.map_or(0, |(season, _)| season) as f64;
        Stay {
            seasons: self.finishes().count() as f64,
            first: season(self.finishes().next()),
            last: season(self.finishes().next_back()),
            present: f64::from(self.positions.last().is_some_and(Option::is_some)),
            stints: runs.clone().count() as f64,
            longest_run: runs.max().unwrap_or(0) as f64,
            position: mean(self.finishes().map(|(_, position)| position as f64)),
        }
    }
}

/// The features of a career, or a group's averages of them. `first` and `last` are places among the seasons.
#[derive(Clone, Copy, Debug)]
pub struct Stay {
    pub seasons: f64,
    pub first: f64,
    pub last: f64,
    /// 1 if it is in the latest season, and 0 if not.
    pub present: f64,
    pub stints: f64,
    pub longest_run: f64,
    pub position: f64,
}

impl Stay {
    pub const FEATURES: usize = 7;

    fn features(self) -> [f64; Self::FEATURES] {
        [self.seasons, self.first, self.last, self.present, self.stints, self.longest_run, self.position]
    }

    fn from_features(
        [seasons, first, last, present, stints, longest_run, position]: [f64; Self::FEATURES],
    ) -> Self {
        Self { seasons, first, last, present, stints, longest_run, position }
    }
}

pub struct Careers {
    pub clubs: Vec<Career>,
    pub scores: Matrix,
    /// The longest stayers first.
    pub grouping: Grouping,
    pub averages: Vec<Stay>,
    /// Features that are the same for every club, and so count for nothing.
    pub constant: Vec<usize>,
}

impl Careers {
    pub fn fit(
        tables: &[LeagueTable],
        k: usize,
        with_position: bool,
        search: Search,
    ) -> Result<Self, FitError> {
        let clubs = Career::all(tables);
        let features: Vec<_> = clubs.iter().map(|career| career.stay().features()).collect();
        let used = Stay::FEATURES - usize::from(!with_position);
        let table = matrix(used, features.iter().map(|features| &features[..used]));
        let scaler = Scaler::standard(&table);
        let scores = scaler.apply(&table);
        let grouping = kmeans(&scores, k, search)?;
        let order = ranked(rows(&grouping.centres).map(|centre| centre[0]));
        let grouping = grouping.in_order(&order);
        let average = |group: usize| {
            Stay::from_features(std::array::from_fn(|n| {
                mean(grouping.members(group).map(|club| features[club][n]))
            }))
        };
        let averages = (0..k).map(average).collect();
        let constant = (0..used).filter(|&feature| scaler.spans[feature] == 0.0).collect();
        Ok(Self { clubs, scores, grouping, averages, constant })
    }

    /// A cross-check: the groups of a sample of the clubs, and their branches in Ward's tree cut as many ways.
    pub fn against_tree(&self) -> (Vec<usize>, Vec<usize>) {
        let sample = sample_places(self.clubs.len(), Tree::MOST_LEAVES);
        let branches = Tree::ward(&pick_rows(&self.scores, sample.iter().copied())).cut(self.averages.len());
        (sample.iter().map(|&club| self.grouping.labels[club]).collect(), branches)
    }

    /// The group that a club nearly belongs to instead, if it is borderline.
    pub fn rival(&self, club: usize) -> Option<usize> {
        let mut distances: Vec<f64> = rows(&self.grouping.centres)
            .map(|centre| squared_distance(row(&self.scores, club), centre).sqrt())
            .collect();
        let own = std::mem::replace(&mut distances[self.grouping.labels[club]], f64::INFINITY);
        Some(least(distances.iter().copied())).filter(|&other| distances[other] < BORDERLINE * own)
    }
}
