//! Writes the static site, and says how far it has come.

use std::{io::IsTerminal, path::Path};

use anstream::{eprint, eprintln};
use anyhow::Context;
use model::words;
use pages::Library;

use crate::bundle::{HOW_TO_ADD_IT, bundle};

/// A log gets a line for this many pages, where a terminal's one line is rewritten for each.
const PAGES_TO_A_LINE: usize = 100;

pub fn write(library: &Library, folder: &Path) -> anyhow::Result<()> {
    let bundle = bundle()
        .with_context(|| format!("A static site needs the browser bundle. To add it, {HOW_TO_ADD_IT}"))?;
    let terminal = std::io::stderr().is_terminal();
    let progress = |done: usize, known: usize| {
        if terminal || done % PAGES_TO_A_LINE == 1 {
            eprint!("Writing page {done} of {known}{}", if terminal { "\r" } else { "\n" });
        }
    };
    let site = publish::site::write(library, folder, bundle, &progress)?;
    let (pages, megabytes) = (words::count(site.pages, "page"), site.bytes as f64 / 1e6);
    eprintln!(
        "Wrote {pages}, {megabytes:.0} MB, to {}. Put it on any file host; index.html is the first page.",
        folder.display()
    );
    Ok(())
}
