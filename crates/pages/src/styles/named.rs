use analysis::playing_styles::{Styles, TeamSeason};
use model::{Group, Style};

use crate::{lookup::season_id, names::playing_styles::NamedAxis};

/// The fitted styles, with names for their groups.
pub struct NamedStyles<'a> {
    pub seasons: &'a [TeamSeason],
    pub offensive: NamedAxis<'a>,
    pub defensive: NamedAxis<'a>,
}

/// Colour for build-up; for pressing, a triangle that points down, a circle, and one that points up.
pub fn look(offensive: usize, defensive: usize) -> Style {
    Style::new([0, 1, 3][offensive], [4, 0, 2][defensive])
}

impl<'a> NamedStyles<'a> {
    pub fn new(styles: &'a Styles) -> Self {
        let (offensive, defensive) =
            (NamedAxis::build_up(&styles.offensive), NamedAxis::pressing(&styles.defensive));
        Self { seasons: &styles.seasons, offensive, defensive }
    }

    pub fn style(&self, offensive: usize, defensive: usize) -> Group {
        let name = format!("{} × {}", self.offensive.names[offensive], self.defensive.names[defensive]);
        Group::new(name, look(offensive, defensive))
    }

    /// The team-seasons with one group from each axis.
    pub fn members(&self, offensive: usize, defensive: usize) -> impl Iterator<Item = usize> {
        let labels = |n: usize| (self.offensive.fit.labels[n], self.defensive.fit.labels[n]);
        (0..self.seasons.len()).filter(move |&n| labels(n) == (offensive, defensive))
    }

    pub fn point_id(&self, n: usize) -> String {
        season_id(&ingest::slug(&self.seasons[n].team), self.seasons[n].season)
    }
}
