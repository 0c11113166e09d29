//! One league's tables, and how to speak of them.

use analysis::{
    standings::{Basis, LeagueTable},
    trajectories::Career,
};
use model::{
    Address, Cell, Season,
    settings::{LeagueSettings, LitSettings},
    words,
};

use crate::{
    Request,
    positions::{basis_in_words, unofficial_seasons},
};

/// The most clubs on one chart.
pub const MOST_DRAWN: usize = 200;

pub struct League<'a> {
    pub request: &'a Request<'a>,
    /// Its place among the data's leagues.
    pub place: usize,
    pub tables: Vec<LeagueTable>,
}

/// Says so where a chart leaves clubs out.
pub fn undrawn_note(clubs: usize) -> String {
    match clubs > MOST_DRAWN {
        true => format!(
            " The chart is of a sample: the {MOST_DRAWN} longest stayers of {}.",
            words::thousands(clubs)
        ),
        false => String::new(),
    }
}

pub fn ever_present(careers: &[Career]) -> Vec<usize> {
    careers
        .iter()
        .filter(|career| career.positions.iter().all(Option::is_some))
        .map(|career| career.club)
        .collect()
}

impl League<'_> {
    pub fn seasons(&self) -> Vec<Season> {
        self.tables.iter().map(|table| table.season).collect()
    }

    pub fn name(&self, club: usize) -> &str {
        &self.request.data().clubs[club].name
    }

    pub fn highlighting(&self, club: usize) -> Address {
        self.request
            .address
            .with(LeagueSettings::league(), &self.request.data().leagues[self.place].code)
            .with(LitSettings::club(), &self.request.data().clubs[club].id)
    }

    pub fn club_cell(&self, club: usize) -> Cell {
        Cell::link(self.name(club), self.highlighting(club))
    }

    /// What the positions are, and what is missing from them.
    pub fn caveats(&self) -> String {
        let mut text = basis_in_words(&self.tables);
        if self.tables.iter().any(|table| table.basis == Basis::OnResults) {
            text += " A table on results may lack a deduction or an awarded match.";
        }
        let seasons = self.seasons();
        let gaps = seasons.windows(2).filter(|pair| pair[1].start > pair[0].start + 1);
        let missing: Vec<String> = gaps
            .map(|pair| {
                words::span([
                    Season { start: pair[0].start + 1, ..pair[0] },
                    Season { start: pair[1].start - 1, ..pair[1] },
                ])
            })
            .collect();
        if !missing.is_empty() {
            text += &format!(
                " Missing from the data, and counted as nobody’s absence: {}.",
                words::list(&missing, "and")
            );
        }
        text
    }

    /// Those of a club's seasons whose positions are not official.
    pub fn unofficial(&self, career: &Career) -> String {
        unofficial_seasons(career.finishes().map(|(season, _)| &self.tables[season]))
    }
}
