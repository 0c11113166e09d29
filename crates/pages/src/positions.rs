//! League tables, and how to speak of their positions with no more claimed than is known.

use std::collections::{BTreeMap, HashMap};

use analysis::standings::{self, Basis, LeagueTable};
use ingest::Dataset;
use model::{Season, TeamSeason, words};
use rayon::prelude::*;

/// One league's tables, oldest first.
pub fn tables(data: &Dataset, league: usize) -> Vec<LeagueTable> {
    // One club's matches can stand beside a built-in season, and are not what its rows count.
    let matches_of =
        |season| if data.own.contains(&(league, season)) { data.matches_of(league, season) } else { &[] };
    standings::tables(data.rows_of(league), &data.rules, matches_of)
}

/// Where each of some team-seasons finished.
pub struct Finishes(HashMap<(usize, Season), LeagueTable>);

impl Finishes {
    /// `rows` are in order of league.
    pub fn of(data: &Dataset, rows: &[TeamSeason]) -> Self {
        let leagues: Vec<usize> =
            rows.chunk_by(|a, b| a.league == b.league).map(|rows| rows[0].league).collect();
        let keyed = |league: usize| {
            tables(data, league).into_iter().map(move |table| ((league, table.season), table))
        };
        Self(leagues.into_par_iter().flat_map_iter(keyed).collect())
    }

    /// One of the rows' table, and its position in it.
    pub fn of_row(&self, row: &TeamSeason) -> (&LeagueTable, usize) {
        let table = &self.0[&(row.league, row.season)];
        (table, table.position(row.club).expect("a table has each of its season's clubs"))
    }

    pub fn in_words(&self, row: &TeamSeason) -> String {
        let (table, position) = self.of_row(row);
        finish_in_words(table, position)
    }
}

/// Every team-season with what its table settles, so that it can be ranked without its matches.
pub fn settled_rows(data: &Dataset) -> Vec<TeamSeason> {
    let finishes = Finishes::of(data, &data.team_seasons);
    let row = |row: &TeamSeason| {
        let (table, position) = finishes.of_row(row);
        TeamSeason { settled: table.standings[position - 1].settled, ..row.clone() }
    };
    data.team_seasons.iter().map(row).collect()
}

pub fn basis_name(basis: Basis) -> &'static str {
    match basis {
        Basis::Official => "official",
        Basis::OnResults => "on results",
        Basis::RegularSeason => "regular season",
        Basis::Unfinished => "unfinished",
    }
}

pub fn finish_in_words(table: &LeagueTable, position: usize) -> String {
    let place = format!("{} of {}", words::ordinal(position), table.standings.len());
    let standing = &table.standings[position - 1];
    let finish = match table.basis {
        Basis::Official => format!("Finished {place}"),
        Basis::OnResults => format!("{place} on results"),
        Basis::RegularSeason => format!("{place} in the regular season"),
        Basis::Unfinished => format!("{place} so far (season unfinished)"),
    };
    let note = table.notes.get(&standing.club).cloned();
    let placing = if table.lacks_play_offs { "after the play-offs" } else { "by a ruling or play-off" };
    let details = [
        Some(finish),
        (standing.is_placed_by_rule && note.is_none()).then(|| placing.to_owned()),
        (table.is_finished() && (table.abandoned || table.per_game))
            .then(|| "in a season cut short".to_owned()),
        (standing.deducted > 0)
            .then(|| format!("{} deducted", words::count(standing.deducted.into(), "point"))),
        note,
    ];
    details.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What a reader must know to make sense of a table's points. Empty for a plain season.
pub fn qualifiers(table: &LeagueTable) -> String {
    let is_placed = table.standings.iter().any(|standing| standing.is_placed_by_rule);
    let qualities = [
        (table.abandoned, "as it stood when abandoned"),
        (table.per_game, "ranked by points per game"),
        (table.split, "in groups after the split"),
        (table.lacks_play_offs && is_placed, "places after the play-offs, points before them"),
        (table.lacks_play_offs && !is_placed, "before the play-offs"),
        (!table.lacks_play_offs && is_placed, "some places settled by a ruling or play-off"),
    ];
    qualities.into_iter().filter(|quality| quality.0).map(|quality| quality.1).collect::<Vec<_>>().join(", ")
}

/// "on results: 1997/98 to 1999/00, 2004/05; unfinished: 2026/27". Empty if all are official.
pub fn unofficial_seasons<'a>(tables: impl IntoIterator<Item = &'a LeagueTable>) -> String {
    let mut by_basis: BTreeMap<Basis, Vec<Season>> = BTreeMap::new();
    for table in tables.into_iter().filter(|table| table.basis != Basis::Official) {
        by_basis.entry(table.basis).or_default().push(table.season);
    }
    let listed = |(basis, seasons): (Basis, Vec<Season>)| {
        let runs =
            seasons.chunk_by(|a, b| a.start + 1 == b.start).map(|run| words::span(run.iter().copied()));
        format!("{}: {}", basis_name(basis), runs.collect::<Vec<_>>().join(", "))
    };
    by_basis.into_iter().map(listed).collect::<Vec<_>>().join("; ")
}

/// What a league's positions are, in a sentence that can go wherever they do.
pub fn basis_in_words(tables: &[LeagueTable]) -> String {
    let all = |basis: Basis| tables.iter().all(|table| table.basis == basis);
    match () {
        () if all(Basis::Official) => "Positions are the official ones.".to_owned(),
        () if all(Basis::OnResults) => {
            "Positions are on results, not checked against published tables.".to_owned()
        }
        () if tables.iter().any(|table| table.basis == Basis::Official) => {
            format!("Positions are official, with exceptions ({}).", unofficial_seasons(tables))
        }
        () => format!("Positions are not official ({}).", unofficial_seasons(tables)),
    }
}
