//! The import report: what each file was taken for, and each row that was left out.

mod cards;
mod studies;
mod unusable;

pub use cards::Remedies;
use ingest::FileReport;
use model::{Block, Column, Link, Page, Table, words};
pub use studies::studies;
pub use unusable::why_unusable;

use crate::Request;

/// A page lists this many rows with problems; the download has them all.
const MOST_SHOWN: usize = 500;
/// A command shows the first rows of each file where there are no more files than this.
const MOST_SAMPLED: usize = 3;
const COLUMNS_IN_A_TERMINAL: usize = 12;

pub fn taken_for(file: &FileReport) -> String {
    match (file.format, &file.failure) {
        (_, None) if file.subject.is_some() => format!("a table of {}", file.taken_for),
        (Some(format), None) if file.taken_for.is_empty() => format.name.to_owned(),
        (Some(format), None) => format!("{}: {}", format.name, file.taken_for),
        _ if file.is_skipped => "skipped".to_owned(),
        _ => "not used".to_owned(),
    }
}

/// "114 rows used; 6 left out."
fn rows_used(files: &[&FileReport]) -> String {
    let total = |of: fn(&FileReport) -> usize| files.iter().copied().map(of).sum::<usize>();
    let (used, repeated, left_out) =
        (total(|file| file.used), total(|file| file.in_another_file), total(|file| file.left_out));
    let parts = [
        (used > 0 || repeated == 0).then(|| format!("{} used", words::count(used, "row"))),
        (repeated > 0)
            .then(|| format!("{} also in another file, and counted once", words::count(repeated, "row"))),
        (left_out > 0).then(|| format!("{} left out", words::thousands(left_out))),
    ];
    format!("{}.", parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

/// A file's first rows as they were read. Past `most_shown`, columns are only in CSV and JSON.
pub fn first_rows(file: &FileReport, id: &str, most_shown: usize) -> Option<Table> {
    let (headings, rows) = file.first_rows.split_first().filter(|(_, rows)| !rows.is_empty())?;
    let table = Table::of(rows).each(headings.iter().enumerate(), |table, (n, heading)| {
        let label = if n < most_shown { heading.as_str() } else { "" };
        table.column(Column::new(heading, label, None), |row| row.get(n))
    });
    Some(table.titled(id, format!("The first rows of {}, as read", file.name)))
}

fn each_file(files: &[&FileReport]) -> Table {
    Table::of(files)
        .text("file", "File", |file| &file.name)
        .text("taken_for", "Taken for", |file| taken_for(file))
        .count("used", "Used", |file| file.used)
        .count("left_out", "Left out", |file| file.left_out)
        .text("notes", "Notes", |file| {
            file.failure.iter().chain(&file.notes).cloned().collect::<Vec<_>>().join(" ")
        })
        .count(
            "in_another_file",
            if files.iter().any(|file| file.in_another_file > 0) { "In another file" } else { "" },
            |file| file.in_another_file,
        )
        .titled("files", "Each file")
}

fn each_row(files: &[FileReport], shown: usize) -> Block {
    let remarks = files.iter().flat_map(|file| file.remarks.iter().map(move |remark| (file, remark)));
    let all = remarks.clone().count();
    let title = match all > shown {
        true => format!("The first {shown} of {}; the download has them all", words::thousands(all)),
        false => "Each row".to_owned(),
    };
    let table = Table::of(remarks.take(shown))
        .text("file", "File", |(file, _)| &file.name)
        .count("line", "Line", |(_, remark)| remark.line)
        .text("left_out", "Left out", |(_, remark)| remark.left_out)
        .text("reason", "Reason", |(_, remark)| &remark.reason)
        .titled("rows", title);
    Block::Folded(format!("{} left out in whole or in part", words::count(all, "row")), vec![table.into()])
}

pub fn page(request: &Request, remedies: Remedies) -> Page {
    let files = &request.data().report;
    if files.is_empty() {
        let add = Block::Links(vec![Link::new("Add your data", request.address.same_data_at("/data"))]);
        return Page {
            blocks: vec![add],
            ..Page::new("Import report", "No files yet", "Everything here comes from the built-in figures.")
        };
    }
    let mut failures_first: Vec<&FileReport> = files.iter().collect();
    failures_first.sort_by_key(|file| (file.is_skipped, file.failure.is_none()));
    let usable = || files.iter().filter(|file| file.is_usable(None));
    let tried = words::count(files.iter().filter(|file| !file.is_skipped).count(), "file");
    let headline = match files.iter().all(|file| file.is_skipped || file.is_usable(None)) {
        true => format!("Read {tried}"),
        false => format!("Read {} of {tried}", words::thousands(usable().count())),
    };

    let table = Block::from(each_file(&failures_first));
    let mut blocks = Vec::new();
    if request.tables_only {
        blocks.extend([table, each_row(files, usize::MAX)]);
        let id = |n: usize| if n == 0 { "read".to_owned() } else { format!("read_{}", n + 1) };
        let sampled = usable().filter(|file| !file.first_rows.is_empty() && files.len() <= MOST_SAMPLED);
        blocks.extend(
            sampled
                .enumerate()
                .filter_map(|(n, file)| first_rows(file, &id(n), COLUMNS_IN_A_TERMINAL))
                .map(Block::from),
        );
    } else {
        blocks.extend(cards::cards(request, &failures_first, remedies));
        blocks.push(Block::Folded("Each file, as a table".to_owned(), vec![table]));
        blocks.extend(files.iter().any(|file| !file.remarks.is_empty()).then(|| each_row(files, MOST_SHOWN)));
    }
    Page { blocks, ..Page::new("Import report", headline, rows_used(&failures_first)) }
}
