//! From paths and bytes to sheets, through folders, archives and workbooks.

use std::{
    borrow::Cow,
    io::{self, Cursor, Read},
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    time::UNIX_EPOCH,
};

use rayon::prelude::*;
use zip::ZipArchive;

use crate::{
    FileReport,
    cover_sheets::skip_covers,
    limits::{self, Budget},
    reading::{self, EMPTY, Outcome, Purpose, Settings},
    sheet::{Sheet, html, workbook},
};

/// What the user has said of a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Headings in the file, each with the column that it stands for.
    pub columns: Vec<(String, String)>,
    /// The league of its matches, whatever it says itself.
    pub league: Option<String>,
    /// The only sheet to read, if it has several.
    pub sheet: Option<String>,
    /// It leaves a count blank where it is zero.
    pub blanks_are_zero: bool,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// What the report calls it.
    pub name: String,
    pub content: Content,
    pub choices: Choices,
    /// Its name must not reach an address or a shared study, even as the name of a league.
    pub name_is_private: bool,
    /// Where two files disagree about a match, the one with the higher number is taken to correct the other.
    pub recency: u64,
}

#[derive(Clone, Debug)]
pub enum Content {
    File(PathBuf),
    Bytes(Cow<'static, [u8]>),
}

impl Source {
    pub fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.to_owned(),
            content,
            choices: Choices::default(),
            name_is_private: false,
            recency: 0,
        }
    }

    pub fn bytes(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::new(name, Content::Bytes(bytes.into()))
    }
}

/// Workbooks are zip archives, and these entries tell them from any other.
const XLSX_PART: &str = "xl/workbook.xml";
const XLSB_PART: &str = "xl/workbook.bin";
const ODS_PART: &str = "content.xml";
const WORKBOOK_PARTS: [&str; 3] = [XLSX_PART, XLSB_PART, ODS_PART];

/// What an operating system or an open spreadsheet leaves in a folder.
fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | ".."))
        || name.starts_with("~$")
        || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

/// Every file in or under `paths`, in a fixed order.
pub fn gather(paths: &[PathBuf], choices: &Choices) -> Result<Vec<Source>, String> {
    let mut sources = Vec::new();
    for root in paths {
        root.metadata().map_err(|error| format!("Cannot read {}: {error}.", root.display()))?;
        // A league may be named by its folder, which `.` does not spell out.
        let root =
            &root.file_name().map_or_else(|| root.canonicalize().unwrap_or(root.clone()), |_| root.clone());
        let walk = walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy()))
        {
            let path = match entry {
                Ok(entry)
                    if entry.file_type().is_file() || (entry.depth() == 0 && !entry.file_type().is_dir()) =>
                {
                    entry.into_path()
                }
                Ok(_) => continue,
                // Reading it will fail again, and put the cause in the report.
                Err(error) => error.path().unwrap_or(root).to_owned(),
            };
            let changed = path.metadata().and_then(|file| file.modified()).ok();
            let since_1970 = changed.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            sources.push(Source {
                choices: choices.clone(),
                recency: since_1970.map_or(0, |since| since.as_secs()),
                ..Source::new(&path.display().to_string(), Content::File(path))
            });
            Budget::default().spend(0, sources.len(), 0)?;
        }
    }
    Ok(sources)
}

fn failed(name: &str, why: String) -> Vec<Outcome> {
    vec![(FileReport { failure: Some(why), ..FileReport::new(name) }, None)]
}

/// Refuses a size that is past the limit, in words that fit a file or its unpacked contents.
type SizeCheck = fn(usize) -> Result<(), String>;

/// Copies one file's bytes within the limits, whatever size it claims to be.
fn copy(from: impl Read, to: &mut impl io::Write, check: SizeCheck, budget: &Budget) -> Result<(), String> {
    let copied = io::copy(&mut from.take(limits::FILE_BYTES as u64 + 1), to);
    let bytes = copied.map_err(|error| format!("It cannot be read: {error}."))? as usize;
    check(bytes)?;
    budget.spend(bytes, 0, 0)
}

fn take(from: impl Read, claimed_size: u64, check: SizeCheck, budget: &Budget) -> Result<Vec<u8>, String> {
    check(claimed_size.try_into().unwrap_or(usize::MAX))?;
    budget.spend(0, 0, 0)?;
    let mut bytes = Vec::with_capacity(claimed_size as usize + 1);
    copy(from, &mut bytes, check, budget).map(|()| bytes)
}

/// Each sheet's headings and first rows as the file has them, whatever columns have been matched.
pub fn preview(source: &Source) -> Vec<FileReport> {
    let mut plain = source.clone();
    plain.choices.columns.clear();
    read(0, &plain, &[], Purpose::Preview, &Budget::default()).into_iter().map(|(report, _)| report).collect()
}

/// `headings` are the user's for every file. Those matched in this one come first.
pub(crate) fn read(
    place: usize,
    source: &Source,
    headings: &[(String, String)],
    purpose: Purpose,
    budget: &Budget,
) -> Vec<Outcome> {
    let bytes = budget.spend(0, 1, 0).and_then(|()| match &source.content {
        Content::Bytes(bytes) => Ok(Cow::Borrowed(&**bytes)),
        Content::File(path) => {
            let file = std::fs::File::open(path).map_err(|error| format!("It cannot be opened: {error}."))?;
            take(&file, file.metadata().map_or(0, |file| file.len()), limits::file_bytes, budget)
                .map(Cow::Owned)
        }
    });
    let Choices { columns, league, sheet, blanks_are_zero } = &source.choices;
    let renames = &[columns, headings].concat();
    let settings = Settings {
        renames,
        league: league.as_deref(),
        sheet: sheet.as_deref(),
        blanks_are_zero: *blanks_are_zero,
        purpose,
    };
    // calamine panics on some damaged workbooks, and one bad file must not stop the rest.
    let opened = bytes.and_then(|bytes| {
        catch_unwind(AssertUnwindSafe(|| open(&source.name, &bytes, 0, settings, budget)))
            .unwrap_or_else(|_| Err("It is damaged.".to_owned()))
    });
    let mut outcomes = opened.unwrap_or_else(|why| failed(&source.name, why));
    for (report, _) in &mut outcomes {
        (report.source, report.name_is_private) = (place, source.name_is_private);
        report.recency.insert(0, source.recency);
    }
    outcomes
}

fn open(
    name: &str,
    bytes: &[u8],
    depth: u8,
    settings: Settings,
    budget: &Budget,
) -> Result<Vec<Outcome>, String> {
    if depth > 2 {
        return Err("It is an archive within too many others. Unpack it first.".to_owned());
    }
    let mut outcomes = Vec::new();
    let mut visit = |sheet: Sheet| outcomes.push(reading::read(name, sheet, settings));
    match bytes {
        [0x1f, 0x8b, ..] => {
            let unpacked =
                take(flate2::read::MultiGzDecoder::new(bytes), 0, limits::unpacked_file_bytes, budget)?;
            return open(name, &unpacked, depth + 1, settings, budget);
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => workbook::xls(bytes, budget, &mut visit)?,
        [b'P', b'K', 3 | 5, 4 | 6, ..] => {
            let damaged = |error| format!("It is a damaged or encrypted archive: {error}.");
            let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
            let claimed = archive.decompressed_size().unwrap_or(0).min(u32::MAX.into());
            Budget::default().spend(claimed as usize, archive.len(), 0)?;
            let main_part = WORKBOOK_PARTS.into_iter().find(|part| archive.index_for_name(part).is_some());
            let main_part =
                main_part.filter(|&part| part != ODS_PART || archive.index_for_name("mimetype").is_some());
            let Some(main_part) = main_part else { return entries(name, &archive, depth, settings, budget) };
            for index in 0..archive.len() {
                copy(
                    archive.by_index(index).map_err(damaged)?,
                    &mut io::sink(),
                    limits::unpacked_file_bytes,
                    budget,
                )?;
            }
            match main_part {
                XLSX_PART => workbook::xlsx(bytes, budget, &mut visit)?,
                XLSB_PART => workbook::xlsb(bytes, budget, &mut visit)?,
                _ => {
                    let content = archive.by_name(ODS_PART).map_err(damaged)?;
                    let size = content.size() as usize;
                    workbook::ods(bytes, content, size, budget, &mut visit)?
                }
            }
        }
        _ => match &*Sheet::decode(bytes)? {
            page if html::is_markup(page) => html::read(page, budget, &mut visit)?,
            text => visit(Sheet::delimited(text, budget)?),
        },
    }
    let is_skipped = |(report, _): &Outcome| report.is_skipped;
    if let Some(chosen) = settings.sheet.filter(|_| depth == 0 && outcomes.iter().all(is_skipped)) {
        let names: Vec<String> = outcomes.iter().map(|(report, _)| format!("“{}”", report.sheet)).collect();
        return Err(format!(
            "It has no sheet called “{chosen}”, only {}.",
            model::words::list(&names, "and")
        ));
    }
    // Spare blank worksheets are not failures.
    let is_blank = |(report, _): &Outcome| report.failure.as_deref() == Some(EMPTY);
    if !outcomes.iter().all(is_blank) {
        outcomes.retain(|outcome| !is_blank(outcome));
    }
    skip_covers(&mut outcomes);
    if outcomes.is_empty() { Err(EMPTY.to_owned()) } else { Ok(outcomes) }
}

fn entries(
    name: &str,
    archive: &ZipArchive<Cursor<&[u8]>>,
    depth: u8,
    settings: Settings,
    budget: &Budget,
) -> Result<Vec<Outcome>, String> {
    budget.spend(0, archive.len(), 0)?;
    let entry = |index: usize| {
        let mut archive = archive.clone();
        let file = match archive.by_index(index) {
            Ok(file) => file,
            Err(error) => {
                return failed(
                    &format!("{name} › entry {}", index + 1),
                    format!("It cannot be unpacked: {error}."),
                );
            }
        };
        let path = file.name().unwrap_or_default().into_owned();
        if file.is_dir() || path.split('/').any(is_litter) {
            return Vec::new();
        }
        let (name, size) = (format!("{name} › {path}"), file.size());
        let changed = file
            .last_modified()
            .map_or(0, |time| u64::from(time.datepart()) << 16 | u64::from(time.timepart()));
        let opened = take(file, size, limits::unpacked_file_bytes, budget)
            .and_then(|bytes| open(&name, &bytes, depth + 1, settings, budget));
        let mut outcomes = opened.unwrap_or_else(|why| failed(&name, why));
        outcomes.iter_mut().for_each(|(report, _)| _ = report.recency.splice(..0, [changed, index as u64]));
        outcomes
    };
    let outcomes: Vec<Outcome> = (0..archive.len()).into_par_iter().flat_map_iter(entry).collect();
    if outcomes.is_empty() { Err("It is an empty archive.".to_owned()) } else { Ok(outcomes) }
}
