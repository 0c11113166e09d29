//! Matching a file's own headings to the ones that a format needs.

use ingest::{FileReport, TEMPLATES, Template, built_in_leagues, clean, heading_key};
use model::{Address, Block, Choice, Field, Form, Input, Link, Page, Problem, Table, words};

use super::{Upload, Uploads, manifest::Manifest, settings::UploadSettings};
use crate::visit::Visit;

/// The place in an upload of the file that the setting `file` names.
pub fn place_of_file(settings: &Address, manifest: &Manifest) -> Result<usize, Problem> {
    let id = UploadSettings::of(settings).file;
    let named = manifest.files.iter().position(|file| Some(file.id.as_str()) == id.as_deref());
    named.ok_or_else(|| Problem::missing("That file is not in this upload."))
}

/// The report of a source, or of a sheet in it, whose columns were not recognised.
pub fn unrecognised(reports: &[FileReport], source: usize) -> Option<&FileReport> {
    reports.iter().find(|report| report.source == source && !report.preview.is_empty())
}

fn formats() -> Vec<&'static Template> {
    TEMPLATES.iter().filter(|template| template.required > 0).collect()
}

fn chosen_format(address: &Address) -> Result<&'static Template, Problem> {
    let (formats, Some(id)) = (formats(), UploadSettings::of(address).format) else {
        return Ok(&TEMPLATES[0]);
    };
    let ids: Vec<&str> = formats.iter().map(|format| format.id).collect();
    Ok(formats[UploadSettings::format().0.place_among(&ids, &id)?])
}

/// The league that the posted form names or chooses.
pub fn league(form: &Address) -> Option<String> {
    let form = UploadSettings::of(form);
    form.own_league.or(form.in_league).as_deref().map(clean)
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

/// The posted form as pairs of the file's heading and the format's.
pub fn read(address: &Address, form: &Address) -> Result<Vec<(String, String)>, Problem> {
    let format = chosen_format(address)?;
    let unmatched = format.columns[..format.required].iter().filter(|column| form.get(column.0).is_none());
    let unmatched: Vec<String> = unmatched.map(|column| format!("“{}”", column.1)).collect();
    if !unmatched.is_empty() {
        return Err(Problem::invalid(format!(
            "{} cannot be read without {}. Go back and choose a column, or add one to the file.",
            format.title,
            words::list(&unmatched, "and")
        )));
    }
    let known =
        |name: &str| TEMPLATES.iter().flat_map(|template| template.columns).any(|column| column.0 == name);
    let mut pairs: Vec<(String, String)> = Vec::new();
    for (wanted, own) in form.params().iter().filter(|(name, _)| known(name)) {
        if pairs.iter().any(|(earlier, _)| earlier == own) {
            return Err(Problem::invalid(format!(
                "The column “{own}” was chosen twice. Go back and choose it once."
            )));
        }
        pairs.push((clean(own), wanted.clone()));
    }
    Ok(pairs)
}

pub fn page(visit: &Visit, upload: &Upload) -> Result<Page, Problem> {
    let (address, place) = (&visit.address, place_of_file(&visit.address, &upload.manifest)?);
    let file = &upload.manifest.files[place];
    let (formats, format) = (formats(), chosen_format(address)?);
    // Read as a plain table, so that the preview has the file's own headings whatever was matched before.
    let source =
        ingest::Source { renames: Vec::new(), ..upload.sources(Uploads::of(visit)?).swap_remove(place) };
    let data = ingest::load(&[source], ingest::Options { built_in: false, as_tables: true })
        .map_err(Problem::unanswerable)?;
    let report = unrecognised(&data.report, 0)
        .ok_or_else(|| Problem::unanswerable("This file has no row of column headings to match."))?;
    let header = &report.preview[0];

    let field = |&(name, meaning): &(&str, &str)| {
        let earlier = file.columns.iter().find(|(_, to)| to == name).map(|(from, _)| from);
        let alike = header
            .iter()
            .find(|own| [name, meaning].iter().any(|known| heading_key(known) == heading_key(own)));
        let choices = header.iter().filter(|own| !own.is_empty()).map(Choice::plain);
        let choices = [Choice::new("", "Not in this file")].into_iter().chain(choices).collect();
        Field::new(name, meaning, earlier.or(alike).cloned().unwrap_or_default(), Input::Select(choices))
    };
    let preview = Table::of(&report.preview[1..]).each(header.iter().enumerate(), |table, (n, own)| {
        table.text("", &if own.is_empty() { format!("Column {}", n + 1) } else { own.clone() }, |row| {
            row.get(n)
        })
    });
    let tabs = formats.iter().map(|other| {
        Link::new(other.title, address.with(UploadSettings::format(), other.id))
            .current_if(other.id == format.id)
    });
    let league =
        (format.id == "matches").then(|| league_fields(file.league.as_deref())).into_iter().flatten();
    Ok(Page {
        blocks: vec![
            preview.titled("", "The first rows").into(),
            Block::Tabs("as".to_owned(), tabs.collect()),
            Block::Form(Form::post(
                address.at("/data/columns"),
                "Use these columns",
                format.columns.iter().map(field).chain(league).collect(),
            )),
        ],
        ..Page::new(
            &file.name,
            "Match the columns",
            "Say what kind of file this is, and which of its columns holds what. The file itself is not changed.",
        )
    })
}
