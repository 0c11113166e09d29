//! The "Your data" page: a place to drop files, the visitor's uploads, and the page of each.

use axum::{http::header, response::Response};
use ingest::{
    FileReport,
    formats::{FORMATS, MATCHES, TABLE},
    limits::MB,
};
use model::{
    Address, Block, Cell, Field, Form, Input, Link, Page, Problem, Route, Table, settings::CommonSettings,
    words,
};
use pages::{Progress, report::Remedies};

use super::{
    MOST_BYTES, MOST_FILES, Upload, Uploads,
    access::{self, Access},
    columns, deleting,
    keys::Token,
    manifest::{Manifest, StoredFile},
    settings::UploadSettings,
    visitor::remembering,
};
use crate::{
    jobs::Lane,
    reply::Reply,
    visit::{Visit, Work},
};

pub(super) fn its_page(key: &Token) -> Address {
    Address::new("/data").with(CommonSettings::data(), key.id().to_string())
}

pub(super) fn drop_form(action: &Address, button: &str, pasted: String) -> Block {
    let files = Field::new("files", "Drop files here, or choose them", String::new(), Input::Files);
    let paste = Field::new("pasted", "Or paste a table", pasted, Input::Paste);
    Block::Form(Form::post(
        action.with(UploadSettings::once(), Token::random().as_str()),
        button,
        vec![files, paste],
    ))
}

fn key_form(label: &str) -> Block {
    let field = Field { label: label.to_owned(), ..Field::of(UploadSettings::key(), "") };
    Block::Form(Form::post(Address::new("/data/key"), "Open the upload", vec![field]))
}

pub(super) fn asking_for_key(visit: &Visit, why: &str) -> Reply {
    let blocks =
        vec![key_form("The upload’s key"), Block::Links(vec![Link::new("All your uploads", "/data")])];
    visit
        .at(Address::new("/data"))
        .show(Page { blocks, ..Page::new("Your data", "That key opens nothing", why) }, None)
}

fn listing(visit: &Visit, uploads: &Uploads) -> Option<Block> {
    let found = uploads.owned_by(visit);
    let name =
        |manifest: &Option<Manifest>| match manifest.as_ref().map_or(&[][..], |manifest| &manifest.files) {
            [] => "An upload that cannot be opened".to_owned(),
            [only] => only.name.clone(),
            [first, rest @ ..] => format!("{} and {} more", first.name, rest.len()),
        };
    let table = Table::of(&found)
        .text("files", "Files", |(key, manifest)| Cell::link(name(manifest), its_page(key)))
        .text("changed", "Changed", |(_, manifest)| {
            let time = jiff::Timestamp::from_microsecond(manifest.as_ref()?.revision as i64).ok()?;
            Some(time.strftime("%Y-%m-%d %H:%M UTC").to_string())
        })
        .number("mb", "MB", 2, |(_, manifest)| {
            manifest.as_ref().map(|manifest| manifest.bytes() as f64 / MB as f64)
        });
    (!found.is_empty()).then(|| table.titled("", "Your uploads").into())
}

fn front(visit: &Visit, progress: &Progress) -> Page {
    let lead = "Drop this season’s SC0.csv to see it placed on every season before it. Tables of players or teams from FBref, Understat, Wyscout and the like work too, as does any table of names and numbers.";
    let mut page = Page::new("Your data", "Bring your own files", lead);
    match &visit.app.uploads {
        Some(uploads) => {
            page.top.extend(deleting::notice(visit, uploads));
            let place = if visit.visitor.is_local {
                format!("on this machine, in {}", uploads.store.root().display())
            } else {
                "on this server".to_owned()
            };
            let limits = format!("{} MB and {}", MOST_BYTES / MB as u64, words::count(MOST_FILES, "file"));
            page.blocks.push(drop_form(&Address::new("/data/files"), "Upload", String::new()));
            page.blocks.push(Block::Note(format!(
                "CSV, Excel, OpenDocument, saved web pages or zip, up to {limits}. Files stay {place} until you delete them. Other visitors see only the studies that you send them links to."
            )));
            page.blocks.extend(listing(visit, uploads));
            page.blocks.extend((!visit.visitor.is_local).then(|| {
                Block::Folded("Open an upload from another browser".to_owned(), vec![key_form("Its key")])
            }));
        }
        None => page.top.push(Block::Notice(
            "Uploads are off on this server. Run Team Style Map on your own machine to use your files."
                .to_owned(),
            None,
        )),
    }
    let library = visit.app.library();
    if !library.data.report.is_empty() {
        let (links, _) = pages::report::studies(
            &visit.page_request(&library, progress),
            &Vec::from_iter(&library.data.report),
        );
        let links = links.into_iter().chain([Link::new("Import report", "/report")]);
        page.blocks.extend([
            Block::heading("started-with", "The files that the server was started with"),
            Block::Links(links.collect()),
        ]);
    }
    page.blocks.extend([
        Block::heading("sources", "Where files come from"),
        Block::Text("Match files are free to download for private use from football-data.co.uk, under any name, singly or zipped. Team Style Map never downloads them itself. Playing styles read Wyscout’s “Team Stats” export.".to_owned()),
        Block::Links(vec![Link::new("football-data.co.uk", "https://www.football-data.co.uk/data.php"), Link::new("Wyscout", "https://wyscout.com/")]),
        Block::heading("templates", "Templates"),
        Block::Links(FORMATS.iter().map(|format| Link::new(format.title, format!("/templates/{}.csv", format.id))).collect()),
    ]);
    page
}

fn report(visit: &Visit, upload: &Upload, progress: &Progress, remedies: Remedies) -> Page {
    let page = upload
        .library(visit)
        .map(|library| pages::report::page(&visit.page_request(library, progress), remedies));
    page.unwrap_or_else(unopened)
}

fn matching(visit: &Visit, file: &StoredFile, text: &str) -> Link {
    Link::new(text, visit.address.same_data_at("/data").with(UploadSettings::file(), file.id.as_str()))
}

/// What to say of a file's columns, and the way to match them.
fn about_its_columns(visit: &Visit, file: &StoredFile, report: &FileReport) -> (Option<String>, Vec<Link>) {
    let text = match report.format.filter(|_| report.failure.is_none()) {
        _ if !file.columns.is_empty() => Some("It is read with the columns that you matched."),
        _ if report.headings.is_empty() => return (None, Vec::new()),
        Some(format) if format == &MATCHES => {
            Some("If it has stats or a league under other headings, you can choose them.")
        }
        Some(format) if format == &TABLE && report.subject.is_none() => {
            Some("If it holds matches, team stats or player stats, its columns were not recognised.")
        }
        _ => None,
    };
    (text.map(str::to_owned), vec![matching(visit, file, "Match the columns")])
}

fn sharing_notice(visit: &Visit, manifest: &Manifest) -> Option<Block> {
    let UploadSettings { withdrawn, new_key, .. } = UploadSettings::of(&visit.address);
    let (text, link) = match (withdrawn, new_key) {
        _ if manifest.key_is_a_link() => (
            "This upload is from an earlier release, whose links hold its key. Withdraw them to make it private.",
            Some(Link::new("Sharing", "#share")),
        ),
        (true, true) => (
            "Every link to this upload has been withdrawn. The old ones held its key, so it has a new key.",
            Some(Link::new("Save the key", visit.address.same_data_at("/data/key"))),
        ),
        (true, false) => {
            ("Every link to this upload has been withdrawn. Open a study again for a new one.", None)
        }
        (false, _) => return None,
    };
    Some(Block::Notice(text.to_owned(), link))
}

fn unopened(problem: Problem) -> Page {
    Page::new("Your data", "This upload cannot be read", problem.message)
}

/// The owner's page. Its controls are there even when the files cannot be read.
fn managing(visit: &Visit, upload: &Upload, progress: &Progress) -> Page {
    let here = |path: &str| visit.address.same_data_at(path);
    let remedies =
        |report: &FileReport| about_its_columns(visit, &upload.manifest.files[report.source], report);
    let mut page = report(visit, upload, progress, &remedies);
    page.top.extend(sharing_notice(visit, &upload.manifest));
    page.top.extend(visit.app.uploads.as_ref().and_then(|uploads| deleting::notice(visit, uploads)));
    let sharing = vec![
        Block::Subheading("Links".to_owned(), None),
        Block::Text("To share a chart, open it and copy its address or its embed code. A reader sees that one study, with anything that you later add to it. They get no other study, no files and no file names, and can change nothing. Withdrawing stops every link and embed so far, for good.".to_owned()),
        Block::Form(Form::post(here("/data/withdraw"), "Withdraw all shared links", Vec::new())),
    ];
    let key = vec![
        Block::Subheading("Your key".to_owned(), None),
        Block::Text("This browser holds the key to the upload. Save it to manage the upload from another browser, or after clearing cookies. Whoever has the key can download, change and delete the files.".to_owned()),
        Block::Actions(vec![Link::new("Save the key", here("/data/key"))]),
    ];
    let files =
        Block::Names(upload.manifest.files.iter().map(|file| matching(visit, file, &file.name)).collect());
    page.blocks.extend([
        Block::Folded("Change a file’s columns, sheet or league".to_owned(), vec![files]),
        Block::heading("add", "Add to this upload"),
        drop_form(&here("/data/files"), "Add", String::new()),
        Block::heading("share", "Sharing"),
        Block::Cards(vec![sharing, key]),
        Block::heading("keep", "Keep it or delete it"),
        Block::Links(vec![
            Link::new("Download the original files", here("/data/files")),
            Link::new("All your uploads", "/data"),
            Link::new("Back to the built-in data", "/"),
        ]),
        Block::Folded("Delete".to_owned(), deleting::forms(visit, &upload.manifest.files)),
    ]);
    page
}

/// The report's tables download from the report's own page.
fn show_as_report(visit: &Visit, page: Page) -> Reply {
    visit.at(visit.address.to(Route::Report)).show(page, None).unstored()
}

fn for_the_owner(
    visit: &Visit,
    key: &Token,
    upload: Result<Upload, Problem>,
    progress: &Progress,
) -> Result<Reply, Problem> {
    let own = visit.address.with(CommonSettings::data(), key.id().to_string());
    let reply = match upload {
        _ if own != visit.address => Reply::redirect(&own),
        _ if UploadSettings::of(&own).delete => show_as_report(
            visit,
            deleting::question(visit, upload.as_ref().ok().map(|upload| &upload.manifest))?,
        ),
        Ok(upload) if UploadSettings::of(&own).file.is_some() => {
            show_as_report(visit, columns::page(visit, &upload)?)
        }
        Ok(upload) => show_as_report(visit, managing(visit, &upload, progress)),
        Err(problem) => {
            show_as_report(visit, Page { blocks: deleting::forms(visit, &[]), ..unopened(problem) })
        }
    };
    // Each visit keeps the key in this browser for longer.
    Ok(reply.with(header::SET_COOKIE, &remembering(key, &visit.origin)))
}

fn for_an_old_link(visit: &Visit, upload: &Upload, progress: &Progress) -> Result<Reply, Problem> {
    let mut page = report(visit, upload, progress, &|_| Default::default());
    page.blocks.extend([
        Block::heading("owner", "Is this upload yours?"),
        Block::Text("It is from an earlier release, so the address of this page is its key. Enter that to manage the upload from this browser, and to withdraw its links.".to_owned()),
        key_form("This page’s address"),
        Block::Links(vec![Link::new("Start an upload of your own", "/data")]),
    ]);
    Ok(show_as_report(visit, page))
}

/// What to show for an address with `data`, and in which lane.
fn plan(visit: &Visit) -> Result<(Lane, Work), Problem> {
    if let Ok(key) = access::owned_key(visit) {
        let uploads = Uploads::of(visit)?;
        let upload = access::manifest(uploads, &key).map(|manifest| uploads.upload(key.clone(), manifest));
        // Matching columns reads the file afresh.
        let is_matching = UploadSettings::of(&visit.address).file.is_some();
        let lane = if is_matching {
            Lane::Heavy
        } else {
            upload.as_ref().map_or(Lane::Uploaded, Upload::light_lane)
        };
        return Ok((lane, Box::new(move |visit, progress| for_the_owner(visit, &key, upload, progress))));
    }
    Ok(match access::granted(visit)? {
        (upload, Access::EveryStudy) => {
            (upload.light_lane(), Box::new(move |visit, progress| for_an_old_link(visit, &upload, progress)))
        }
        _ => (Lane::Quick, Box::new(|_, _| Ok(Reply::redirect(&Address::new("/data"))))),
    })
}

pub async fn show(visit: Visit) -> Response {
    if visit.data().is_none() {
        let work = |visit: &Visit, progress: &_| Ok(visit.show(front(visit, progress), None).unstored());
        return visit.run(None, Lane::Uploaded, work).await;
    }
    match tokio::task::block_in_place(|| plan(&visit)) {
        Ok((lane, work)) => visit.run(None, lane, work).await,
        Err(problem) => visit.at(visit.address.without(CommonSettings::data())).fail(problem).await,
    }
}
