//! A card for each file: what it was taken for, and what it can show.

use ingest::{FileReport, formats::FORMATS};
use model::{Block, Link, words};

use super::{first_rows, rows_used, studies::studies, taken_for};
use crate::Request;

/// With more files than this, those of one format share a card.
const MOST_CARDS: usize = 8;

/// What a file's owner can do about it, and anything to say of that.
pub type Remedies<'a> = &'a dyn Fn(&FileReport) -> (Option<String>, Vec<Link>);

fn ways_on(request: &Request, files: &[&FileReport]) -> Vec<Block> {
    let (links, why_not) = studies(request, files);
    let why_not = why_not.map(|why| Block::Note(format!("Not every study opens yet. {why}")));
    (!links.is_empty()).then_some(Block::Actions(links)).into_iter().chain(why_not).collect()
}

fn of_one(request: &Request, file: &FileReport, remedies: Remedies) -> Vec<Block> {
    let mut card = vec![Block::Subheading(file.name.clone(), None)];
    match &file.failure {
        Some(failure) => card.push(Block::Refusal(format!("Not used. {failure}"))),
        None => {
            card.push(Block::Text(format!(
                "{}. {}",
                words::capitalised(&taken_for(file)),
                rows_used(&[file])
            )));
            card.extend(ways_on(request, &[file]));
        }
    }
    let is_passed_over = |other: &&FileReport| other.source == file.source && other.is_skipped;
    let skipped = request.data().report.iter().filter(is_passed_over).take(MOST_CARDS);
    let skipped =
        skipped.filter_map(|sheet| Some(format!("Sheet “{}”: {}", sheet.sheet, sheet.failure.as_ref()?)));
    let (remark, links) = remedies(file);
    card.extend(file.notes.iter().cloned().chain(skipped).chain(remark).map(Block::Note));
    card.extend((!links.is_empty()).then_some(Block::Links(links)));
    card.extend(
        first_rows(file, "", usize::MAX)
            .map(|rows| Block::Folded("Its first rows".to_owned(), vec![rows.into()])),
    );
    card
}

fn of_many(request: &Request, files: &[&FileReport], name: &str) -> Vec<Block> {
    let heading = format!("{}: {}", words::capitalised(name), words::count(files.len(), "file"));
    [Block::Subheading(heading, None), Block::Text(rows_used(files))]
        .into_iter()
        .chain(ways_on(request, files))
        .collect()
}

/// `files` have the failures first.
pub fn cards(request: &Request, files: &[&FileReport], remedies: Remedies) -> Vec<Block> {
    let files: Vec<&FileReport> = files
        .iter()
        .copied()
        .filter(|file| !file.is_skipped || files.iter().all(|file| file.is_skipped))
        .collect();
    let mut cards = Vec::new();
    if files.len() <= MOST_CARDS {
        cards.extend(files.iter().map(|file| of_one(request, file, remedies)));
    } else {
        for format in FORMATS {
            match &files.iter().copied().filter(|file| file.is_usable(Some(format))).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => cards.push(of_one(request, only, remedies)),
                several => cards.push(of_many(request, several, format.name)),
            }
        }
        let failures = files.iter().filter(|file| file.failure.is_some()).take(MOST_CARDS);
        cards.extend(failures.map(|file| of_one(request, file, remedies)));
    }
    let cards: Vec<Vec<Block>> = cards.into_iter().map(|card| vec![Block::Framed(card)]).collect();
    cards.chunks(2).map(|pair| Block::Cards(pair.to_vec())).collect()
}
