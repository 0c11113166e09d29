//! An upload's original files as one zip archive, and that archive back as an upload.
//!
//! A later file corrects an earlier one, so their order must survive the trip. It is kept in the
//! files' times of change, for unzipping, and in an index that also holds names and matched columns.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read},
};

use axum::http::StatusCode;
use ingest::{clean, limits::MB};
use jiff::{Timestamp, tz::Offset};
use zip::{DateTime, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{
    keys::Token,
    manifest::{Manifest, StoredFile},
    refusal::Refusal,
    store::{Arrived, Store, is_full},
};

/// Hidden, so that the readers pass over it in an unzipped folder. It lists each entry with its file.
const INDEX: &str = ".team-style-map.json";
const MOST_INDEX_BYTES: u64 = 20 * MB as u64;

/// A file's name with nothing in it that an unzipping program could take for a path.
fn harmless(name: &str) -> String {
    let name: String =
        name.chars().map(|c| if c.is_alphanumeric() || " .-_(),".contains(c) { c } else { '_' }).collect();
    Some(name.trim_matches(['.', ' '])).filter(|name| !name.is_empty()).unwrap_or("file").to_owned()
}

fn zip_time(seconds: i64) -> Option<DateTime> {
    let time = Offset::UTC.to_datetime(Timestamp::from_second(seconds).ok()?);
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(i8::unsigned_abs);
    DateTime::from_date_and_time(time.year().unsigned_abs(), month, day, hour, minute, second).ok()
}

pub fn pack(store: &Store, key: &Token, manifest: &Manifest) -> io::Result<Vec<u8>> {
    let (mut archive, files) = (ZipWriter::new(io::Cursor::new(Vec::new())), &manifest.files);
    let (mut taken, mut index) = (HashSet::new(), Vec::new());
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for (n, file) in (1..).zip(files) {
        let name = harmless(&file.name);
        let name = if taken.insert(name.to_lowercase()) { name } else { format!("copy {n}/{name}") };
        // Zip archives count time in steps of two seconds.
        let changed = zip_time(manifest.revision as i64 / 1_000_000 - 2 * (files.len() as i64 - n));
        archive.start_file(&name, options.last_modified_time(changed.unwrap_or_default()))?;
        io::copy(&mut File::open(store.path(key, file))?, &mut archive)?;
        index.push((name, file));
    }
    archive.start_file(INDEX, options)?;
    serde_json::to_writer_pretty(&mut archive, &index)?;
    Ok(archive.finish()?.into_inner())
}

/// The index of an archive that [`pack`] made, and that nobody has changed since.
fn index_of(archive: &mut ZipArchive<File>) -> Option<Vec<(String, StoredFile)>> {
    let index = io::BufReader::new(archive.by_name(INDEX).ok()?.take(MOST_INDEX_BYTES));
    let index: Vec<(String, StoredFile)> = serde_json::from_reader(index).ok()?;
    let is_there = |(name, file): &(String, StoredFile)| {
        archive.by_name(name).is_ok_and(|entry| entry.size() == file.bytes)
    };
    (index.iter().all(is_there) && index.len() + 1 == archive.len()).then_some(index)
}

/// The files in an archive that [`pack`] made, as they were stored. Any other file stays as it is.
pub fn unpack(store: &Store, arrived: Arrived, earlier_bytes: u64) -> Result<Vec<Arrived>, Refusal> {
    let archive = ZipArchive::new(File::open(&arrived.path)?).ok();
    let Some((index, mut archive)) = archive.and_then(|mut archive| Some((index_of(&mut archive)?, archive)))
    else {
        return Ok(vec![arrived]);
    };
    let bytes = index.iter().fold(earlier_bytes, |bytes, (_, file)| bytes.saturating_add(file.bytes));
    Refusal::check_size(bytes, index.len())?;
    let restore = |(name, file): (String, StoredFile)| {
        let (mut unpacked, entry) = (store.incoming()?, archive.by_name(&name).map_err(io::Error::from)?);
        match io::copy(&mut entry.take(file.bytes + 1), &mut unpacked) {
            Ok(bytes) if bytes == file.bytes => {}
            Err(error) if is_full(&error) => return Err(error.into()),
            _ => return Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "The archive is damaged.")),
        }
        let columns = file.columns.iter().map(|(own, wanted)| (clean(own), clean(wanted))).collect();
        Ok(Arrived {
            file: StoredFile {
                name: clean(&file.name),
                league: file.league.as_deref().map(clean),
                sheet: file.sheet.as_deref().map(clean),
                columns,
                ..file
            },
            path: unpacked.into_temp_path(),
        })
    };
    index.into_iter().map(restore).collect()
}
