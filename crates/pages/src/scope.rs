use ingest::Dataset;
use model::{TeamSeason, settings::ALL_LEAGUES};

/// One league, or all of them pooled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    One(usize),
    All,
}

impl Scope {
    pub fn code(self, data: &Dataset) -> &str {
        if let Self::One(league) = self { &data.leagues[league].code } else { ALL_LEAGUES }
    }

    pub fn name(self, data: &Dataset) -> &str {
        if let Self::One(league) = self { &data.leagues[league].name } else { "All leagues" }
    }

    pub fn rows(self, data: &Dataset) -> &[TeamSeason] {
        if let Self::One(league) = self { data.rows_of(league) } else { &data.team_seasons }
    }
}

pub fn has_stats(row: &TeamSeason) -> bool {
    row.moments.matches > 0
}
