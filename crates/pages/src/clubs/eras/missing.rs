//! The match files that would complete a club's eras.

use std::collections::BTreeSet;

use model::{Block, FileWanted, Page, Season, words};

use crate::{
    Request,
    clubs::seasons::{ClubMaps, OnMap},
    periods::{Period, WHY_OMITTED},
    scope::Scope,
    this_season,
};

/// Links to the files of the seasons that `periods` leave out, and a place to drop them.
pub fn files<'a>(
    request: &Request,
    maps: &ClubMaps,
    periods: impl Iterator<Item = &'a Period>,
) -> Option<Block> {
    let (data, seasons): (_, BTreeSet<Season>) =
        (request.data(), periods.flat_map(|period| period.left_out.clone()).collect());
    let download = |on_map: &OnMap| {
        this_season::download(data, Scope::One(on_map.placed.row.league), on_map.placed.row.season)
    };
    let downloads = maps
        .seasons()
        .iter()
        .filter(|on_map| seasons.contains(&on_map.placed.row.season))
        .filter_map(download)
        .collect();
    let text =
        "The built-in figures do not split these seasons. With their match files, every match is counted."
            .to_owned();
    (!seasons.is_empty() && !data.is_part)
        .then(|| Block::FileWanted(Box::new(FileWanted { summary: None, text, downloads, form: None })))
}

/// In place of a manager's page, where the figures have none of their matches.
pub fn page(request: &Request, maps: &ClubMaps, period: &Period) -> Page {
    let (club, seasons) = (&request.data().clubs[maps.club], words::span(period.left_out.iter().copied()));
    let headline = format!("For {}, add a match file", period.name(request.data()));
    let lead = format!("Add the matches of {seasons}. {WHY_OMITTED}");
    let blocks = Vec::from_iter(files(request, maps, [period].into_iter()));
    Page { blocks, ..Page::new(format!("{} · {}", club.name, club.country), headline, lead) }
}
