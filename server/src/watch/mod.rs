//! Reads `--data`, and reads it again when a file is added, changed or removed.
//!
//! It polls, because change events do not arrive from network drives or through symbolic links.

mod spool;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use ingest::{Choices, Content, Options, Source};
use pages::Library;
use spool::Spool;

use crate::Config;

const POLL: Duration = Duration::from_millis(500);

/// A file's size and time of change.
type Stamp = Option<(u64, SystemTime)>;
type Listing = BTreeMap<PathBuf, Watched>;

#[derive(Clone)]
struct Watched {
    stamp: Stamp,
    source: Source,
    /// Its place in the order of reading.
    place: (usize, usize),
}

pub struct Watcher {
    roots: Vec<PathBuf>,
    choices: Choices,
    options: Options,
    /// At the last look.
    seen: Listing,
    /// At the last load.
    loaded: Listing,
    /// The files of the last load that could be used, and have not been copied yet.
    sound: Vec<(PathBuf, Stamp)>,
    spool: Option<Spool>,
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)))
}

fn stamp_in(listing: &Listing, path: &Path) -> Option<Stamp> {
    listing.get(path).map(|file| file.stamp)
}

/// The files in or under the `nth` root.
fn list(nth: usize, root: &Path, choices: &Choices) -> Result<Listing, String> {
    let watched = |(n, mut source): (usize, Source)| {
        let Content::File(path) = source.content.clone() else { unreachable!("gathered sources are files") };
        // Visitors see these names, and have no need of the whole path.
        let last_three: PathBuf = path.iter().skip(path.iter().count().saturating_sub(3)).collect();
        source.name = last_three.display().to_string();
        let file = Watched { stamp: stamp(&path), source, place: (nth, n) };
        (path, file)
    };
    Ok(ingest::gather(&[root.to_owned()], choices)?.into_iter().enumerate().map(watched).collect())
}

impl Watcher {
    pub fn load(config: &Config) -> Result<(Library, Self), String> {
        Self::new(
            config.data.clone(),
            config.choices.clone(),
            Options { built_in: config.built_in, as_tables: false },
        )
    }

    fn new(roots: Vec<PathBuf>, choices: Choices, options: Options) -> Result<(Library, Self), String> {
        let mut seen = Listing::new();
        for (nth, root) in roots.iter().enumerate() {
            seen.extend(list(nth, root, &choices)?);
        }
        let mut watcher =
            Self { roots, choices, options, loaded: seen.clone(), seen, sound: Vec::new(), spool: None };
        Ok((watcher.reload(&BTreeSet::new())?, watcher))
    }

    fn last_good_copy(&mut self, path: &Path) -> Option<Content> {
        Some(Content::Bytes(self.spool.as_mut()?.recall(path).ok()?.into()))
    }

    /// Reads `loaded`, with last good copies in place of the files that are `busy` or broken.
    fn reload(&mut self, busy: &BTreeSet<PathBuf>) -> Result<Library, String> {
        let mut files: Vec<(PathBuf, Watched)> = self.loaded.clone().into_iter().collect();
        files.sort_by_key(|(_, file)| file.place);
        let mut sources: Vec<Source> = files.iter().map(|(_, file)| file.source.clone()).collect();
        for (source, (path, _)) in sources.iter_mut().zip(&files).filter(|(_, (path, _))| busy.contains(path))
        {
            source.content = self.last_good_copy(path).unwrap_or(Content::File(path.clone()));
        }
        let mut library = Library::load(&sources, self.options)?;

        let mut restored = Vec::new();
        for reports in library.data.report.chunk_by(|a, b| a.source == b.source) {
            let (path, file) = &files[reports[0].source];
            if reports.iter().any(|report| report.is_usable(None)) {
                self.sound.extend((!busy.contains(path)).then(|| (path.clone(), file.stamp)));
            } else if let Some(copy) = self.last_good_copy(path) {
                sources[reports[0].source].content = copy;
                restored.extend_from_slice(reports);
            }
        }
        if !restored.is_empty() {
            library = Library::load(&sources, self.options)?;
            restored
                .iter_mut()
                .for_each(|broken| broken.notes.push("Its last good copy is used instead.".to_owned()));
            library.data.report.extend(restored);
        }
        // Every visitor can read this report, and a file's rows may hold more than its studies show.
        library.data.report.iter_mut().for_each(|report| report.first_rows.clear());
        Ok(library)
    }

    fn copy_sound_files(&mut self) {
        let (sound, Some(spool)) = (std::mem::take(&mut self.sound), &mut self.spool) else { return };
        let failures = sound.iter().filter_map(|(path, stamp)| spool.keep(path, *stamp).err()).last();
        let compacted = spool.compact(|path| self.loaded.contains_key(path));
        if let Some(error) = failures.or(compacted.err()) {
            tracing::warn!("Cannot keep the last good copy of a file: {error}.");
        }
    }

    /// Looks once, and reads the data again if a file has changed and then stayed still.
    fn look(&mut self) -> Option<Result<Library, String>> {
        let (mut now, mut busy) = (Listing::new(), BTreeSet::new());
        for (nth, root) in self.roots.iter().enumerate() {
            match list(nth, root, &self.choices) {
                Ok(files) => now.extend(files),
                // A root that is missing for now keeps its files.
                Err(_) => busy.extend(self.loaded.keys().filter(|path| path.starts_with(root)).cloned()),
            }
        }
        // A file that is still being written differs from one look to the next.
        let moving = now
            .keys()
            .chain(self.seen.keys())
            .filter(|path| stamp_in(&now, path) != stamp_in(&self.seen, path));
        busy.extend(moving.cloned());
        let still = now.iter().filter(|(path, _)| !busy.contains(*path));
        let as_before = self.loaded.iter().filter(|(path, _)| busy.contains(*path));
        let settled: Listing =
            still.chain(as_before).map(|(path, file)| (path.clone(), file.clone())).collect();
        let unchanged = settled.len() == self.loaded.len()
            && settled.iter().all(|(path, file)| stamp_in(&self.loaded, path) == Some(file.stamp));
        (self.seen, self.loaded) = (now, settled);
        (!unchanged).then(|| self.reload(&busy))
    }

    pub fn watch(mut self, publish: impl Fn(Library)) {
        let spool = Spool::new();
        self.spool = spool
            .inspect_err(|error| tracing::warn!("Cannot keep the last good copies of files: {error}."))
            .ok();
        loop {
            self.copy_sound_files();
            std::thread::sleep(POLL);
            match self.look() {
                None => {}
                Some(Ok(library))
                    if self.options.built_in
                        || library.data.report.iter().any(|file| file.is_usable(None)) =>
                {
                    let reports = library.data.report.iter();
                    let failures = reports.filter_map(|file| Some((&file.name, file.failure.as_ref()?)));
                    failures.for_each(|(name, why)| tracing::warn!("{name}: {why}"));
                    tracing::info!("The data changed, and has been read again.");
                    publish(library);
                }
                Some(Ok(_)) => tracing::warn!("No file is usable now, so the last good data stays."),
                Some(Err(why)) => tracing::warn!("{why} The last good data stays."),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn table(rows: usize) -> String {
        format!("Name,Goals\n{}", "Northtown,1\n".repeat(rows))
    }

    fn watching(roots: &[&Path]) -> Watcher {
        let (_, mut watcher) =
            Watcher::new(roots.iter().map(PathBuf::from).collect(), Choices::default(), Options::default())
                .unwrap();
        watcher.spool = Spool::new().ok();
        watcher.copy_sound_files();
        watcher
    }

    /// The rows of each table after two looks, with `meanwhile` before each.
    fn rows_after_a_change(watcher: &mut Watcher, mut meanwhile: impl FnMut()) -> Vec<usize> {
        meanwhile();
        assert!(watcher.look().is_none());
        meanwhile();
        let library = watcher.look().unwrap().unwrap();
        watcher.copy_sound_files();
        library.data.tables.iter().map(|table| table.lines.len()).collect()
    }

    #[test]
    fn the_spool_stays_within_twice_the_files() {
        let folder = tempfile::tempdir().unwrap();
        let mut watcher = watching(&[folder.path()]);
        for rows in 100..141 {
            fs::write(folder.path().join("a.csv"), table(rows)).unwrap();
            assert_eq!(rows_after_a_change(&mut watcher, || {}), [rows]);
            assert!(watcher.spool.as_ref().unwrap().size().unwrap() <= 2 * table(rows).len() as u64);
        }
        fs::write(folder.path().join("a.csv"), "<html>Not found</html>").unwrap();
        assert_eq!(rows_after_a_change(&mut watcher, || {}), [140]);
    }

    #[test]
    fn neither_a_busy_file_nor_a_missing_root_holds_up_the_others() {
        let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (busy, missing) = (folder.path().join("a.csv"), other.path().join("c.csv"));
        fs::write(&busy, table(1)).and_then(|()| fs::write(&missing, table(3))).unwrap();
        let mut watcher = watching(&[folder.path(), &missing]);
        fs::write(folder.path().join("b.csv"), table(2)).and_then(|()| fs::remove_file(&missing)).unwrap();
        let mut sizes = 10..;
        let write_more = || fs::write(&busy, table(sizes.next().unwrap())).unwrap();
        assert_eq!(rows_after_a_change(&mut watcher, write_more), [1, 2, 3]);
    }
}
