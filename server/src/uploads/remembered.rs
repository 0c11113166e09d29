//! A new file takes the columns that its owner matched for an earlier one with the same headings.

use std::collections::{BTreeSet, HashMap};

use ingest::{Choices, Content, Options, Source};

use super::{Uploads, store::Arrived};
use crate::visit::Visit;

/// Only this many of the latest matched files are compared, since each must be opened.
const MOST_COMPARED: usize = 20;

/// Of each sheet that is read. `None` without a header, since numbered columns could hold anything.
fn headings(source: &Source) -> Option<Vec<Vec<String>>> {
    let sheets: Vec<_> =
        ingest::preview(source).into_iter().filter(|sheet| sheet.failure.is_none()).collect();
    let is_headed = !sheets.is_empty() && sheets.iter().all(|sheet| !sheet.lacks_header);
    is_headed.then(|| sheets.into_iter().map(|sheet| sheet.headings).collect())
}

/// One site's files have the same headings in every league, so the league carries over only with the clubs.
fn have_the_same_clubs(earlier: &Source, new: &Source) -> bool {
    let [earlier, new] = [earlier, new].map(|source| -> BTreeSet<String> {
        let data = ingest::load(std::slice::from_ref(source), Options::default()).unwrap_or_default();
        data.team_seasons.iter().map(|row| data.clubs[row.club].name.clone()).collect()
    });
    2 * earlier.intersection(&new).count() >= earlier.len().min(new.len()).max(1)
}

pub fn apply(visit: &Visit, uploads: &Uploads, arrived: &mut [Arrived]) {
    let mut matched = Vec::new();
    for (key, manifest) in uploads.owned_by(visit) {
        let Some(manifest) = manifest else { continue };
        let sources = manifest.sources(|file| uploads.store.path(&key, file)).into_iter().rev();
        matched.extend(sources.filter(|source| source.choices != Choices::default()));
    }
    matched.truncate(MOST_COMPARED);
    let matched: Vec<_> =
        matched.into_iter().filter_map(|source| Some((headings(&source)?, source))).collect();
    // A restored file comes with its own choices.
    for new in arrived.iter_mut().filter(|new| new.file.added == 0) {
        let read_like = |earlier: &Source| Source {
            choices: earlier.choices.clone(),
            ..Source::new(&new.file.name, Content::File(new.path.to_path_buf()))
        };
        let mut by_sheet = HashMap::new();
        let alike = matched.iter().find(|(known, earlier)| {
            let own = by_sheet.entry(&earlier.choices.sheet).or_insert_with(|| headings(&read_like(earlier)));
            own.as_ref() == Some(known)
        });
        if let Some((_, earlier)) = alike {
            let league =
                earlier.choices.league.clone().filter(|_| have_the_same_clubs(earlier, &read_like(earlier)));
            new.file.choose(Choices { league, ..earlier.choices.clone() });
        }
    }
}
