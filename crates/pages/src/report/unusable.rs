//! Why a command can do nothing with the user's files.

use ingest::{
    FileReport, Format,
    formats::{PLAYERS, TABLE},
};
use model::{Trait, words};

const MOST_EXPLAINED: usize = 10;

fn serves_as(file: &FileReport, wanted: Option<&Format>) -> bool {
    file.is_usable(wanted)
        || (wanted == Some(&PLAYERS) && file.is_usable(None) && file.subject == Some(Trait::Player))
}

fn reason(file: &FileReport, wanted: Option<&Format>) -> String {
    match (&file.failure, file.format, wanted) {
        (Some(failure), ..) => failure.clone(),
        (None, Some(format), Some(wanted)) if format == &TABLE => {
            let needed: Vec<&str> = wanted.columns[..wanted.required].iter().map(|column| column.0).collect();
            format!(
                "Its columns were not recognised as {}. It has {}. That needs {}, among others: name yours with \
                 --column-as HEADING=COLUMN. To group it as it is, use “cluster”.",
                wanted.name,
                file.headings[..file.headings.len().min(12)].join(", "),
                words::list(&needed, "and")
            )
        }
        (None, format, _) => format!("It holds {}.", format.map_or("", |format| format.name)),
    }
}

/// Why none of the files is of the `wanted` format, or of any, if none is.
pub fn why_unusable(files: &[FileReport], wanted: Option<&Format>) -> Option<String> {
    if files.iter().any(|file| serves_as(file, wanted)) {
        return None;
    }
    if files.is_empty() {
        return Some("There are no files there.".to_owned());
    }
    let explained = files.iter().take(MOST_EXPLAINED);
    let mut lines: Vec<String> =
        explained.map(|file| format!("{}: {}", file.name, reason(file, wanted))).collect();
    let more = files.len() - lines.len();
    lines.extend((more > 0).then(|| format!("And {}.", words::count(more, "more file"))));
    let wanted = wanted.map_or("anything usable", |format| format.name);
    Some(format!("None of the files holds {wanted}.\n{}", lines.join("\n")))
}
