//! Matching a file's own headings to the ones that a format needs.

use ingest::{
    Choices, FileReport, Format, Options, Source, built_in_leagues, clean,
    formats::{FORMATS, MATCHES, PLAYERS, TABLE},
};
use model::{Address, Block, Choice, Field, Form, Input, Link, Page, Problem, words};
use pages::report::{first_rows, taken_for};

use super::{
    Upload, Uploads,
    manifest::{Manifest, StoredFile},
    settings::UploadSettings,
};
use crate::visit::Visit;

/// No workbook allows this in a sheet's name.
const EVERY_SHEET: &str = "*";

/// The place in an upload of the file that the setting `file` names.
pub fn place_of_file(settings: &Address, manifest: &Manifest) -> Result<usize, Problem> {
    let id = UploadSettings::of(settings).file;
    let named = manifest.files.iter().position(|file| Some(file.id.as_str()) == id.as_deref());
    named.ok_or_else(|| Problem::missing("That file is not in this upload."))
}

fn formats() -> Vec<&'static Format> {
    let mut formats: Vec<_> = FORMATS.into_iter().filter(|format| !format.columns.is_empty()).collect();
    formats.sort_by_key(|format| *format != &MATCHES);
    formats
}

fn chosen_format(address: &Address) -> Result<Option<&'static Format>, Problem> {
    let ids: Vec<&str> = formats().iter().map(|format| format.id).collect();
    let place =
        UploadSettings::of(address).format.map(|id| UploadSettings::format().0.place_among(&ids, &id));
    Ok(place.transpose()?.map(|place| formats()[place]))
}

fn chosen_sheet(address: &Address, file: &StoredFile) -> Option<String> {
    let asked = UploadSettings::of(address).sheet.as_deref().map(clean);
    asked.or(file.sheet.clone()).filter(|sheet| sheet != EVERY_SHEET)
}

/// What a form says of a file. `address` is that of its page.
pub fn read(address: &Address, form: &Address, file: &StoredFile) -> Result<Choices, Problem> {
    let format = chosen_format(address)?.unwrap_or(&MATCHES);
    let unmatched = format.columns[..format.required].iter().filter(|column| form.get(column.0).is_none());
    let unmatched: Vec<String> = unmatched.map(|column| format!("“{}”", column.1)).collect();
    if !unmatched.is_empty() {
        return Err(Problem::invalid(format!(
            "{} cannot be read without {}. Choose a column, or add one to the file.",
            format.title,
            words::list(&unmatched, "and")
        )));
    }
    let is_column =
        |name: &str| FORMATS.iter().flat_map(|format| format.columns).any(|column| column.0 == name);
    let mut columns: Vec<(String, String)> = Vec::new();
    for (wanted, own) in form.params().iter().filter(|(name, _)| is_column(name)) {
        if columns.iter().any(|(earlier, _)| earlier == own) {
            return Err(Problem::invalid(format!("The column “{own}” was chosen twice. Choose it once.")));
        }
        columns.push((clean(own), wanted.clone()));
    }
    let UploadSettings { own_league, in_league, blanks_are_zero, .. } = UploadSettings::of(form);
    Ok(Choices {
        columns,
        league: own_league.or(in_league).as_deref().map(clean),
        sheet: chosen_sheet(address, file),
        blanks_are_zero,
    })
}

fn league_fields(chosen: Option<&str>) -> [Field; 2] {
    let (listed, own) = match chosen.unwrap_or("") {
        code if built_in_leagues().iter().any(|league| league.code == code) => (code, ""),
        name => ("", name),
    };
    let leagues = built_in_leagues().iter().map(|league| Choice::new(&league.code, &league.name));
    let choices = [Choice::new("", "As its columns or its name say")].into_iter().chain(leagues);
    [Field::menu(UploadSettings::in_league(), listed, choices), Field::of(UploadSettings::own_league(), own)]
}

fn fields(format: &Format, headings: &[String], file: &StoredFile) -> Vec<Field> {
    let found = ingest::headings_for(format, headings, &file.columns);
    let field = |(&(column, meaning), found): (&(&str, &str), Option<&String>)| {
        let choices =
            [Choice::new("", "Not in this file")].into_iter().chain(headings.iter().map(Choice::plain));
        Field::new(column, meaning, found.cloned().unwrap_or_default(), Input::Select(choices.collect()))
    };
    let league = (format == &MATCHES).then(|| league_fields(file.league.as_deref())).into_iter().flatten();
    let zeros = [&PLAYERS, &TABLE]
        .contains(&format)
        .then(|| Field::of(UploadSettings::blanks_are_zero(), file.blanks_are_zero));
    format.columns.iter().zip(found).map(field).chain(league).chain(zeros).collect()
}

/// The first sheet that is not passed over, as `source` is read.
fn first_report(source: Source) -> Result<FileReport, Problem> {
    let reports = ingest::load(&[source], Options::default()).map_err(Problem::unanswerable)?.report;
    let first = reports.into_iter().min_by_key(|report| (report.is_skipped, report.failure.is_some()));
    first.ok_or_else(|| Problem::unanswerable("This file is empty."))
}

/// The first rows as `choices` would have them read, or why they would not be.
fn as_read(source: &Source, choices: Result<Choices, Problem>) -> Vec<Block> {
    let read = choices.and_then(|choices| first_report(Source { choices, ..source.clone() }));
    let blocks = read.map(|report| {
        let rows = first_rows(&report, "", usize::MAX).map(Block::from);
        let verdict = match &report.failure {
            Some(failure) => Block::Notice(failure.clone(), None),
            None => Block::Text(format!("{}.", words::capitalised(&taken_for(&report)))),
        };
        [verdict].into_iter().chain(rows).collect()
    });
    blocks.unwrap_or_else(|problem| vec![Block::Notice(problem.message, None)])
}

fn sheet_tabs(address: &Address, sheets: &[FileReport], chosen: Option<&str>) -> Option<Block> {
    let tab = |text: &str, sheet: &str| {
        Link::new(text, address.with(UploadSettings::sheet(), sheet))
            .current_if(chosen.unwrap_or(EVERY_SHEET) == sheet)
    };
    let named = sheets
        .iter()
        .filter(|report| !report.sheet.is_empty())
        .map(|report| tab(&report.sheet, &report.sheet));
    let tabs: Vec<Link> = [tab("Every sheet", EVERY_SHEET)].into_iter().chain(named).collect();
    (tabs.len() > 2).then(|| Block::Tabs("sheets".to_owned(), tabs))
}

pub fn page(visit: &Visit, upload: &Upload) -> Result<Page, Problem> {
    let place = place_of_file(&visit.address, &upload.manifest)?;
    let (file, sheet) =
        (&upload.manifest.files[place], chosen_sheet(&visit.address, &upload.manifest.files[place]));
    let mut source = upload.sources(Uploads::of(visit)?).swap_remove(place);
    source.choices.sheet.clone_from(&sheet);
    let sheets = ingest::preview(&source);
    let own =
        sheets.iter().filter(|report| !report.headings.is_empty()).max_by_key(|report| report.headings.len());
    let own =
        own.ok_or_else(|| Problem::unanswerable("This file has no row of column headings to match."))?;
    let so_far = || {
        let report = first_report(source.clone()).ok()?;
        report
            .format
            .filter(|&format| formats().contains(&format) && (format != &TABLE || report.subject.is_some()))
    };
    let format = chosen_format(&visit.address)?.or_else(so_far).unwrap_or(&MATCHES);
    let kept = [UploadSettings::file().0.name, UploadSettings::sheet().0.name, "data"];
    let address =
        visit.address.keeping(&|name| kept.contains(&name)).with(UploadSettings::format(), format.id);

    // The page's script asks for it again with the form's choices, whenever one changes.
    let fields = fields(format, &own.headings, file);
    let at_first = fields.iter().fold(Address::default(), |form, field| form.add(&field.name, &field.value));
    let form = if UploadSettings::of(&visit.address).trying { &visit.address } else { &at_first };
    let tab = |other: &Format| {
        Link::new(other.title, address.with(UploadSettings::format(), other.id)).current_if(other == format)
    };
    let mut blocks = Vec::from_iter(sheet_tabs(&address, &sheets, sheet.as_deref()));
    blocks.extend(
        first_rows(own, "", usize::MAX)
            .map(|rows| model::Table { title: "The file’s first rows".to_owned(), ..rows }.into()),
    );
    blocks.extend([
        Block::Tabs("as".to_owned(), formats().into_iter().map(tab).collect()),
        Block::Form(Form::post(address.at("/data/columns"), "Use these columns", fields)),
        Block::heading("as-read", "How it will be read"),
        Block::Cards(vec![as_read(&source, read(&address, form, file))]),
    ]);
    let lead = "Say what kind of file this is, and which of its columns holds what. The file itself is not changed, and later files with the same headings are read the same way.";
    Ok(Page { blocks, ..Page::new(&file.name, "Match the columns", lead) })
}
