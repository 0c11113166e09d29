//! Receiving, changing, downloading and deleting uploads.

use std::{
    io::{self, Write},
    sync::Arc,
};

use axum::{
    extract::{Multipart, State, multipart::MultipartRejection},
    http::{HeaderMap, StatusCode, Uri, header},
    response::Response,
};
use ingest::limits::MB;
use model::{Address, Link, Problem, words};
use tempfile::TempPath;

use super::{
    Upload, Uploads, columns, page, source,
    store::{StoredFile, Token},
};
use crate::{
    App,
    answer::Visit,
    reply::{self, Reply},
};

/// The most that one upload may hold, over everything that is added to it.
pub const MOST_BYTES: u64 = 250 * MB as u64;
pub const MOST_FILES: usize = 5_000;

type Refusal = (StatusCode, String);

fn too_large() -> Refusal {
    (
        StatusCode::PAYLOAD_TOO_LARGE,
        format!(
            "An upload may hold {} MB, and this is more. A zip archive of it may fit.",
            MOST_BYTES / MB as u64
        ),
    )
}

fn not_stored(error: io::Error) -> Refusal {
    match error.kind() {
        io::ErrorKind::StorageFull => (StatusCode::INSUFFICIENT_STORAGE, "The store has no room for this, and nothing is ever removed to make some. Delete an upload, or raise --store-limit.".to_owned()),
        _ => (StatusCode::INTERNAL_SERVER_ERROR, format!("The files could not be stored: {error}.")),
    }
}

fn refuse(visit: &Visit, (status, message): Refusal) -> Reply {
    visit.refuse(status, "Nothing was stored", &message, Vec::new())
}

/// Streams each file of a form to disk, and stops at the first limit that it passes.
async fn save(
    uploads: &Uploads,
    held: &[StoredFile],
    headers: &HeaderMap,
    mut form: Multipart,
) -> Result<Vec<(StoredFile, TempPath)>, Refusal> {
    let _place = uploads.arriving.try_acquire().map_err(|_| {
        (StatusCode::SERVICE_UNAVAILABLE, "Too many uploads are arriving. Try again in a moment.".to_owned())
    })?;
    let allowed = MOST_BYTES.saturating_sub(held.iter().map(|file| file.bytes).sum());
    let room = uploads.store.limit.saturating_sub(tokio::task::block_in_place(|| uploads.store.used()));
    let declared =
        headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    // The form's own framing adds a little to each file.
    if declared.is_some_and(|bytes| bytes > allowed + 2 * MB as u64) {
        return Err(too_large());
    }
    let broken = |error| (StatusCode::BAD_REQUEST, format!("The upload did not arrive whole: {error}."));
    let (mut saved, mut total) = (Vec::new(), 0);
    while let Some(mut field) = form.next_field().await.map_err(broken)? {
        let name = ingest::clean(field.file_name().unwrap_or("pasted.csv"));
        let (mut file, mut bytes) = (uploads.store.incoming().map_err(not_stored)?, 0);
        while let Some(chunk) = field.chunk().await.map_err(broken)? {
            (bytes, total) = (bytes + chunk.len() as u64, total + chunk.len() as u64);
            if total > allowed.min(room) {
                return Err(if total > allowed {
                    too_large()
                } else {
                    not_stored(io::ErrorKind::StorageFull.into())
                });
            }
            file.write_all(&chunk).map_err(not_stored)?;
        }
        // A form sends its file box and its paste box even when they are empty.
        if bytes > 0 || field.file_name().is_some_and(|name| !name.is_empty()) {
            saved.push((
                StoredFile { id: Token::random(), name, bytes, columns: Vec::new() },
                file.into_temp_path(),
            ));
        }
        if held.len() + saved.len() > MOST_FILES {
            return Err((
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("An upload may hold {}, and this is more.", words::count(MOST_FILES, "file")),
            ));
        }
    }
    if saved.is_empty() {
        Err((StatusCode::BAD_REQUEST, "Choose a file or paste a table first.".to_owned()))
    } else {
        Ok(saved)
    }
}

/// Stores new files if they can be read, or might be once their columns are matched.
fn admit(
    uploads: &Uploads,
    upload: Option<Upload>,
    saved: Vec<(StoredFile, TempPath)>,
) -> Result<Token, Refusal> {
    let mut sources: Vec<_> = saved.iter().map(|(file, path)| source(file, path.to_path_buf())).collect();
    let load = |sources: &[_]| {
        ingest::load(sources, Default::default()).map_err(|why| (StatusCode::PAYLOAD_TOO_LARGE, why))
    };
    let data = load(&sources)?;
    if data.report.iter().all(|file| file.failure.is_some() && file.preview.is_empty()) {
        return Err((
            StatusCode::UNPROCESSABLE_ENTITY,
            pages::report::why_unusable(&data, None).unwrap_or_default(),
        ));
    }
    drop(data);
    if let Some(upload) = &upload {
        sources.extend(uploads.sources(upload));
        load(&sources)?;
    }
    let (create, token) = (upload.is_none(), upload.map_or_else(Token::random, |upload| upload.token));
    uploads.store.update(&token, create, saved, |_| {}).map_err(not_stored)?;
    Ok(token)
}

pub async fn receive(
    State(app): State<Arc<App>>,
    uri: Uri,
    headers: HeaderMap,
    form: Result<Multipart, MultipartRejection>,
) -> Response {
    let visit = Visit::new(app, &uri, &headers);
    let (uploads, upload) =
        match Uploads::of(&visit).and_then(|uploads| Ok((uploads, Upload::named_by(&visit)?))) {
            Ok(found) => found,
            Err(problem) => return visit.fail(&headers, problem).await,
        };
    let saved = match form {
        Ok(form) => {
            save(uploads, upload.as_ref().map_or(&[], |upload| &upload.manifest.files), &headers, form).await
        }
        Err(_) => Err((StatusCode::BAD_REQUEST, "Send files as multipart/form-data.".to_owned())),
    };
    let (known, local) = (page::remembered(&headers), visit.app.guard.is_local(&headers));
    let work = move |visit: &Visit, _: &_| {
        let uploads = Uploads::of(visit)?;
        Ok(match saved.and_then(|saved| admit(uploads, upload, saved)) {
            Ok(token) if local => Reply::redirect(&Address::new("/data").with("data", token.as_str())),
            Ok(token) => Reply::redirect(&Address::new("/data").with("data", token.as_str()))
                .with(header::SET_COOKIE, &page::remember(known, token, &visit.origin)),
            Err(refusal) => refuse(visit, refusal),
        })
    };
    visit.run(&headers, None, true, work).await
}

/// Changes an upload as a posted form says, and gives the address to go to next.
type Change = fn(&Visit, &Uploads, &Upload, Address) -> Result<io::Result<Address>, Problem>;

async fn change(app: Arc<App>, uri: Uri, headers: HeaderMap, body: String, work: Change) -> Response {
    let work = move |visit: &Visit, _: &_| {
        let done = work(
            visit,
            Uploads::of(visit)?,
            &Upload::required_by(visit)?,
            Address::parse(&format!("?{body}")),
        )?;
        Ok(done.map_or_else(|error| refuse(visit, not_stored(error)), |next| Reply::redirect(&next)))
    };
    Visit::new(app, &uri, &headers).run(&headers, None, false, work).await
}

pub async fn match_columns(
    State(app): State<Arc<App>>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    change(app, uri, headers, body, |visit, uploads, upload, form| {
        let (id, matched) =
            (columns::file_of(visit, upload)?.id.clone(), columns::read(&visit.address, &form)?);
        let set = |files: &mut Vec<StoredFile>| {
            if let Some(file) = files.iter_mut().find(|file| file.id == id) {
                (file.name, file.columns) = (columns::name_in_league(&file.name, &form), matched);
            }
        };
        Ok(uploads.store.update(&upload.token, false, Vec::new(), set).map(|()| visit.address.to("/data")))
    })
    .await
}

/// Deletes one file, or with none named, the whole upload.
pub async fn delete(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap, body: String) -> Response {
    change(app, uri, headers, body, |visit, uploads, upload, form| {
        uploads.libraries.invalidate(&(upload.token.clone(), upload.manifest.revision));
        let files = &upload.manifest.files;
        Ok(match form.get("file") {
            Some(id) if !files.iter().any(|file| file.id.as_str() == id) => {
                return Err(Problem::missing("That file is not in this upload.")
                    .suggesting([Link::new("This upload", visit.address.to("/data"))]));
            }
            Some(id) if files.len() > 1 => {
                let remove = |files: &mut Vec<StoredFile>| files.retain(|file| file.id.as_str() != id);
                uploads
                    .store
                    .update(&upload.token, false, Vec::new(), remove)
                    .map(|()| visit.address.to("/data"))
            }
            _ => uploads.store.delete(&upload.token).map(|()| Address::new("/data").with("deleted", "on")),
        })
    })
    .await
}

/// A file's name with nothing in it that an unzipping program could take for a path.
fn harmless(name: &str) -> String {
    let name: String =
        name.chars().map(|c| if c.is_alphanumeric() || " .-_(),".contains(c) { c } else { '_' }).collect();
    Some(name.trim_matches(['.', ' '])).filter(|name| !name.is_empty()).unwrap_or("file").to_owned()
}

/// The original bytes of every file, in one archive.
pub async fn download(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap) -> Response {
    let work = |visit: &Visit, _: &_| {
        let (uploads, upload) = (Uploads::of(visit)?, Upload::required_by(visit)?);
        let pack = || -> anyhow::Result<Vec<u8>> {
            let (mut archive, mut taken) =
                (zip::ZipWriter::new(io::Cursor::new(Vec::new())), std::collections::HashSet::new());
            for (n, file) in (1..).zip(&upload.manifest.files) {
                let name = harmless(&file.name);
                let name = if taken.insert(name.to_lowercase()) { name } else { format!("copy {n}/{name}") };
                archive
                    .start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1)))?;
                io::copy(&mut std::fs::File::open(uploads.store.path(&upload.token, file))?, &mut archive)?;
            }
            Ok(archive.finish()?.into_inner())
        };
        let bytes = pack()
            .map_err(|error| Problem::unanswerable(format!("The upload could not be packed: {error}.")))?;
        Ok(Reply::new(reply::ZIP, bytes).attachment("team-style-map upload", "zip"))
    };
    Visit::new(app, &uri, &headers).run(&headers, None, true, work).await
}
