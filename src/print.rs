//! Writes a page to standard output, and its notices and progress to standard error.

use std::{
    io::{IsTerminal, Write},
    sync::mpsc::{RecvTimeoutError, channel},
    time::Duration,
};

use anstream::{eprint, eprintln};
use model::{Address, Block, Page, words};
use pages::{Library, Progress, Request};
use publish::FileKind;

use crate::bundle::{HOW_TO_ADD_IT, bundle};

/// Runs `work`, and shows how far it has come if it takes more than a moment.
fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, (working, finished)) = (Progress::default(), channel::<()>());
    std::thread::scope(|scope| {
        let watched = &progress;
        scope.spawn(move || {
            let (terminal, mut shown) = (std::io::stderr().is_terminal(), String::new());
            while finished.recv_timeout(Duration::from_millis(400)) == Err(RecvTimeoutError::Timeout) {
                let line = format!("Finding the groups: {}", words::percent(watched.share().into()));
                if line != shown {
                    eprint!("{line}{}", if terminal { "\r" } else { "\n" });
                    shown = line;
                }
            }
            if terminal && !shown.is_empty() {
                eprint!("{}\r", " ".repeat(shown.len()));
            }
        });
        let _working = working;
        work(&progress)
    })
}

pub fn print(
    library: &Library,
    address: &Address,
    part: Option<&str>,
    format: FileKind,
) -> anyhow::Result<()> {
    let (page, bytes): (Page, _) = with_progress(|progress| {
        let request = Request { library, address, progress, tables_only: !format.is_chart() };
        let page = pages::page(&request)?;
        publish::write(&request, &page, part, format, bundle()).map(|file| (page, file.bytes))
    })?;
    if format == FileKind::Html && bundle().is_none() {
        eprintln!(
            "This build has no browser bundle, so the chart is a still picture. To add it, {HOW_TO_ADD_IT}"
        );
    }
    for block in page.top.iter().flat_map(Block::walk) {
        if let Block::Notice(text, _) = block {
            eprintln!("{text}");
        }
    }
    Ok(std::io::stdout().write_all(&bytes)?)
}
