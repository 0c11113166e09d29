//! What `scripts/fuzz` runs. A [`Target`] takes any bytes, and panics only if the product is at fault.

mod seeds;
mod workbooks;

use std::sync::LazyLock;

use ingest::{Format as FileFormat, Options, Source, formats::FORMATS};
use model::{Address, Page};
use pages::{
    Arrival, Library, Request,
    output::{self, Format},
};

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// Delimited text that is taken for this format.
    Text(&'static FileFormat),
    /// A web page with tables.
    Html,
    /// The `content.xml` of an `.ods` workbook.
    OpenDocument,
    /// A worksheet of an `.xlsb` workbook.
    BinaryWorkbook,
    /// An `.xls` file, or the XML of an `.xlsx` worksheet.
    Workbook,
    Archive,
    Address,
}

/// Each with its name.
pub fn targets() -> Vec<(&'static str, Target)> {
    let others = [
        ("html", Target::Html),
        ("ods", Target::OpenDocument),
        ("xlsb", Target::BinaryWorkbook),
        ("workbook", Target::Workbook),
        ("archive", Target::Archive),
        ("address", Target::Address),
    ];
    FORMATS.into_iter().map(|format| (format.id, Target::Text(format))).chain(others).collect()
}

/// A fit costs as much as many readings, so only one file in this many goes on to its pages.
const PAGES_EVERY: usize = 64;
/// The same for merging with the built-in figures.
const BUILT_IN_EVERY: usize = 512;

/// Small made-up data of every kind, for addresses to be about.
static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let files = [seeds::matches(), seeds::team_stats(), seeds::player_stats(), seeds::table()];
    load(files.map(String::into_bytes).into(), false).expect("the seeds are within the limits")
});

fn load(files: Vec<Vec<u8>>, built_in: bool) -> Result<Library, String> {
    let sources: Vec<Source> = files.into_iter().map(|bytes| Source::bytes("SC0.csv", bytes)).collect();
    Library::load(&sources, Options { built_in, as_tables: false })
}

/// Asks for a page as the server would, and writes it in each of `formats`. A refusal is sound.
fn visit(library: &Library, address: &Address, formats: &[Format]) {
    assert_arrives(library, address);
    for &format in formats {
        let request =
            Request { library, address, progress: &Default::default(), tables_only: !format.is_picture() };
        if let Ok(page) = pages::page(&request) {
            assert_drawable(&page);
            let _ = output::write(&request, &page, None, format);
        }
    }
}

/// Follows a browser's redirects, which must end in a page or a refusal.
fn assert_arrives(library: &Library, address: &Address) {
    let mut here = address.clone();
    for _ in 0..6 {
        let request = Request { library, address: &here, progress: &Default::default(), tables_only: false };
        match pages::arrive(&request) {
            Ok(Arrival::Elsewhere(next)) => here = next,
            Ok(Arrival::Here(_)) => return,
            Err(problem) => return drop(pages::beside_its_form(&request, &problem)),
        }
    }
    panic!("{address} never stops redirecting");
}

fn assert_drawable(page: &Page) {
    let dots = page.atlas.iter().flat_map(|atlas| &atlas.points).map(|point| point.at);
    let ranges = page.figures().flat_map(|figure| [figure.x.range, figure.y.range]);
    for (a, b) in dots.chain(ranges) {
        assert!(a.is_finite() && b.is_finite(), "“{}” draws ({a}, {b})", page.headline);
    }
}

fn pages_of(format: &FileFormat) -> &'static [&'static str] {
    match format.id {
        "matches" => &[
            "/",
            "/findings?resamples=2",
            "/records",
            "/walk",
            "/form?club=a",
            "/form?club=a&opponent=b",
            "/results",
            "/club?club=a",
            "/trajectories",
        ],
        "team-stats" => &["/styles?resamples=2"],
        "player-stats" => &["/players?min_games=1&groups=2&played=any", "/players?preset=teams"],
        "table" => &["/cluster?groups=2", "/players", "/cluster?each_match=on&filter=age%3C30&figures=on"],
        "managers" => {
            &["/club?club=a", "/club?club=a&era=first", "/?pick=a-first", "/compare?a=a&a_season=first&b=a"]
        }
        _ => &["/club?club=a", "/trajectories"],
    }
}

impl Target {
    /// The file that holds an input. A changed byte in a finished workbook would only fail its checksum.
    fn file(self, input: &[u8]) -> Vec<u8> {
        match self {
            Self::Workbook if input.starts_with(b"<") => workbooks::xlsx(input),
            Self::OpenDocument => workbooks::ods(input),
            Self::BinaryWorkbook => workbooks::xlsb(input),
            _ => input.to_vec(),
        }
    }

    /// Whether the input reached this target's reader, and so is worth varying further.
    pub fn run(self, input: &[u8]) -> bool {
        let files = match self {
            Self::Address => return address(input),
            // These are about matches, and do nothing alone.
            Self::Text(format) if format.is_settings => vec![input.to_vec(), seeds::matches().into_bytes()],
            _ => vec![self.file(input)],
        };
        let lot: usize = input.iter().map(|&byte| usize::from(byte)).sum();
        let Ok(library) = load(files, lot % BUILT_IN_EVERY == 1) else { return true };
        let reports = &library.data.report;
        assert!(!reports.is_empty(), "a file went unreported");
        if lot.is_multiple_of(PAGES_EVERY) {
            for address in reports[0].format.map_or(&[][..], pages_of).iter().chain(&["/report"]) {
                visit(&library, &Address::parse(address), &[Format::Json, Format::Svg]);
            }
        }
        match self {
            Self::Text(format) => reports[0].format.is_none_or(|read_as| read_as == format),
            Self::Html => input.starts_with(b"<"),
            Self::OpenDocument | Self::BinaryWorkbook => true,
            Self::Workbook => matches!(input, [b'<' | 0xd0, ..]),
            _ => matches!(input, [b'P' | 0x1f, ..]),
        }
    }
}

fn address(input: &[u8]) -> bool {
    let Ok(text) = std::str::from_utf8(input) else { return false };
    let address = Address::parse(text);
    assert_eq!(Address::parse(&address.to_string()), address, "a link must lead to the same view");
    visit(&LIBRARY, &address, &[Format::ALL[input.len() % 4].1]);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_workbook_gives_the_rows_of_the_csv() {
        let csv = seeds::matches();
        let read = |file: Vec<u8>| load(vec![file], false).unwrap().data.matches;
        let expected = read(csv.clone().into());
        assert_eq!(expected.len(), 60);
        assert_eq!(read(workbooks::xlsx(workbooks::xlsx_sheet(&csv).as_bytes())), expected);
        assert_eq!(read(workbooks::ods(workbooks::ods_content(&csv).as_bytes())), expected);
        assert_eq!(read(workbooks::xlsb(&workbooks::xlsb_sheet(&csv))), expected);
    }

    #[test]
    fn a_small_open_document_that_repeats_itself_is_refused() {
        let repeated = workbooks::ods_content("a,b\n1,2")
            .replace("<table:table-row>", r#"<table:table-row table:number-rows-repeated="500000">"#)
            .replace("<table:table-cell ", r#"<table:table-cell table:number-columns-repeated="40" "#);
        let report = load(vec![workbooks::ods(repeated.as_bytes())], false).unwrap().data.report;
        assert!(report[0].failure.as_ref().unwrap().contains("too far apart"));
    }

    /// Otherwise the fuzzer would spend its time on the first refusal.
    #[test]
    fn every_seed_is_read_or_answered() {
        for (name, target) in targets() {
            for seed in target.seeds() {
                assert!(target.run(&seed), "{name}");
                if let Target::Address = target {
                    let address = &Address::parse(std::str::from_utf8(&seed).unwrap());
                    let request = Request {
                        library: &LIBRARY,
                        address,
                        progress: &Default::default(),
                        tables_only: false,
                    };
                    assert_eq!(pages::page(&request).err(), None, "{address}");
                } else {
                    let file = target.file(&seed);
                    let report = &load(vec![file], false).unwrap().data.report[0];
                    assert_eq!(report.failure, None, "{name}");
                }
            }
        }
    }
}
