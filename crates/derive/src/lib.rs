//! Computes the built-in tables that `ingest::built_in` reads beside the team-season summaries.

mod expected_goals;
mod managers;
pub mod outlook;

use std::path::Path;

use anyhow::{Error, Result, ensure};
use ingest::Dataset;

/// Each table's file name and text.
pub fn tables(source: &Path) -> Result<[(&'static str, String); 5]> {
    let files = ingest::gather(&[source.join("matches"), source.join("managers")], &Default::default())
        .map_err(Error::msg)?;
    let data = ingest::load(&files, Default::default()).map_err(Error::msg)?;
    let lost = data
        .report
        .iter()
        .filter(|file| file.format == Some(&ingest::formats::MANAGERS))
        .flat_map(|file| &file.remarks);
    let lost: Vec<_> = lost.collect();
    ensure!(lost.is_empty(), "some spells were not read: {lost:?}");
    Ok([
        ("season-days.csv", season_days(&data)?),
        ("managers.csv", managers::spells(&data)?),
        ("manager-stints.csv", managers::stints(&data)?),
        ("expected-goals.csv", expected_goals::table(&data, &source.join("xg/spi_matches.csv.gz"))?),
        ("outlook-weights.csv", outlook::table(&data)?),
    ])
}

/// The tables are read by splitting at commas, so no cell may need quoting.
fn write<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Result<String> {
    let mut text = header.join(",") + "\n";
    for row in rows {
        ensure!(!row.concat().contains([',', '"']), "{row:?} would need quoting");
        text += &(row.join(",") + "\n");
    }
    Ok(text)
}

fn spaced(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}

fn season_days(data: &Dataset) -> Result<String> {
    let with_stats = data.days.iter().filter(|&(&(league, season), _)| {
        data.matches_of(league, season).iter().any(|game| game.counts.is_some())
    });
    let rows = with_stats.map(|((league, season), days)| {
        [
            data.leagues[*league].code.clone(),
            season.to_string(),
            days.start().to_string(),
            days.end().to_string(),
        ]
    });
    write(["league", "season", "first", "last"], rows)
}
