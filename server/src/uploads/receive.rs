//! Taking in files, as a new upload or as more of the visitor's own.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io,
    sync::Arc,
};

use axum::{
    extract::{Multipart, multipart::MultipartRejection},
    http::{StatusCode, header},
    response::Response,
};
use axum_extra::headers::{ContentLength, HeaderMapExt};
use ingest::{FileReport, limits::MB};
use model::{Address, Problem};
use pages::Library;
use sha2::{Digest, Sha256};
use tokio::{io::AsyncWriteExt, task::block_in_place};

use super::{
    Uploads,
    access::{self, Access},
    archive,
    keys::Token,
    manifest::{Manifest, StoredFile},
    page::its_page,
    refusal::Refusal,
    remembered,
    settings::UploadSettings,
    store::Arrived,
    this_season,
    visitor::{MOST_KEYS, remembering},
};
use crate::{jobs::Lane, reply::Reply, visit::Visit};

const PASTED: &str = "pasted.csv";

/// The visitor's upload that the files are for. Someone else's link starts a new one.
fn destination(visit: &Visit) -> Result<Option<(Token, Manifest)>, Problem> {
    let uploads = Uploads::of(visit)?;
    if let Some((upload, Access::Owner)) = visit.data().map(|_| access::granted(visit)).transpose()? {
        return Ok(Some((upload.key, upload.manifest)));
    }
    if let Some(own) = this_season::dropped_on(visit).and_then(|_| this_season::upload_of(visit, uploads)) {
        return Ok(Some(own));
    }
    let held = visit.visitor.keys.iter().filter(|key| uploads.store.holds(key)).count();
    if held >= MOST_KEYS && !visit.visitor.is_local {
        return Err(Problem::unanswerable(format!(
            "This browser has {held} uploads, which is the limit. Add these files to one of them, or delete one."
        )));
    }
    Ok(None)
}

/// A form's files, on the disk.
struct Sent {
    files: Vec<Arrived>,
    /// Of the form's address and all its bytes.
    digest: [u8; 32],
}

impl Sent {
    /// The table that was pasted, if it is short enough to hand back.
    fn pasted(&self) -> Option<String> {
        let file = self.files.iter().find(|new| new.file.name == PASTED && new.file.bytes < MB as u64)?;
        std::fs::read_to_string(&file.path).ok()
    }
}

/// Streams each file of a form to disk, and stops at the first limit that it passes.
async fn save(uploads: &Uploads, visit: &Visit, mut form: Multipart) -> Result<Sent, Refusal> {
    let _place = uploads.arriving.try_acquire().map_err(|_| {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "Too many uploads are arriving. Try again in a moment.")
    })?;
    let room = uploads.store.limit.saturating_sub(block_in_place(|| uploads.store.used()));
    let declared = visit.request.headers.typed_get().map(|ContentLength(bytes)| bytes);
    // The form's own framing adds a little to each file.
    Refusal::check_size(declared.unwrap_or(0).saturating_sub(2 * MB as u64), 0)?;
    let broken =
        |error| Refusal::new(StatusCode::BAD_REQUEST, format!("The upload did not arrive whole: {error}."));
    let (mut saved, mut total, mut digest) =
        (Vec::new(), 0, Sha256::new_with_prefix(visit.address.to_string()));
    while let Some(mut field) = form.next_field().await.map_err(broken)? {
        let name = ingest::clean(field.file_name().unwrap_or(PASTED));
        let (file, path) = block_in_place(|| uploads.store.incoming())?.into_parts();
        let (mut file, mut bytes) = (tokio::fs::File::from_std(file), 0);
        while let Some(chunk) = field.chunk().await.map_err(broken)? {
            (bytes, total) = (bytes + chunk.len() as u64, total + chunk.len() as u64);
            Refusal::check_size(total, 0)?;
            if total > room {
                return Err(io::Error::from(io::ErrorKind::StorageFull).into());
            }
            digest.update(&chunk);
            file.write_all(&chunk).await?;
        }
        file.flush().await?;
        // A form sends its file box and its paste box even when they are empty.
        if bytes > 0 || field.file_name().is_some_and(|name| !name.is_empty()) {
            saved.push(Arrived {
                file: StoredFile {
                    id: Token::random(),
                    name,
                    league: None,
                    sheet: None,
                    blanks_are_zero: false,
                    bytes,
                    added: 0,
                    columns: Vec::new(),
                },
                path,
            });
        }
        Refusal::check_size(total, saved.len())?;
    }
    if saved.is_empty() {
        return Err(Refusal::new(StatusCode::BAD_REQUEST, "Choose a file or paste a table first."));
    }
    Ok(Sent { files: saved, digest: digest.finalize().into() })
}

/// Reads an upload as it would be with `arrived` added to its `manifest`. They are refused unless one
/// can be read, or might be once its columns are matched.
fn try_adding(
    uploads: &Uploads,
    key: &Token,
    manifest: &mut Manifest,
    arrived: &[Arrived],
) -> Result<Library, Refusal> {
    manifest.add(arrived.iter().map(|new| new.file.clone()));
    Refusal::check_size(manifest.bytes(), manifest.files.len())?;
    let waiting: HashMap<&Token, _> = arrived.iter().map(|new| (&new.file.id, &new.path)).collect();
    let path = |file: &StoredFile| {
        waiting.get(&file.id).map_or_else(|| uploads.store.path(key, file), |path| path.to_path_buf())
    };
    let library = Library::load(&manifest.sources(path), uploads.options)
        .map_err(|why| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, why))?;
    let is_new = |report: &&FileReport| waiting.contains_key(&manifest.files[report.source].id);
    let new: Vec<FileReport> = library.data.report.iter().filter(is_new).cloned().collect();
    match pages::report::why_unusable(&new, None).filter(|_| new.iter().all(|file| file.headings.is_empty()))
    {
        Some(why) => Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, why)),
        None => Ok(library),
    }
}

/// Stores the files, and gives the upload's key and the page to go to. Files that are dropped on a page take
/// the place of those that they leave nothing of.
///
/// Reading them is slow, so it is done outside the store's lock. If the upload has changed by the
/// time the lock is held, they are checked again, so no limit can be passed by two adds at once.
fn admit(
    visit: &Visit,
    into: Option<(Token, Manifest)>,
    saved: Vec<Arrived>,
) -> Result<(Token, Address), Refusal> {
    let dropped_on = this_season::dropped_on(visit);
    let (uploads, is_new) = (Uploads::of(visit)?, into.is_none());
    let mut arrived: Vec<Arrived> = Vec::new();
    for file in saved {
        let earlier_bytes = arrived.iter().map(|new| new.file.bytes).sum();
        arrived.extend(archive::unpack(&uploads.store, file, earlier_bytes)?);
    }
    remembered::apply(visit, uploads, &mut arrived);
    arrived.iter().try_for_each(|new| File::options().write(true).open(&new.path)?.sync_all())?;

    let (key, mut manifest) = into.unwrap_or_else(|| (Token::random(), Manifest::new()));
    loop {
        // A downloaded original that is still here would otherwise overrule its own corrections.
        let mut ids: HashSet<Token> = manifest.files.iter().map(|file| file.id.clone()).collect();
        arrived.retain(|new| ids.insert(new.file.id.clone()));
        if arrived.is_empty() && !is_new {
            return Ok((key.clone(), its_page(&key)));
        }
        let library = try_adding(uploads, &key, &mut manifest, &arrived)?;
        let has_arrived = |file: &StoredFile| arrived.iter().any(|new| new.file.id == file.id);
        let back = dropped_on
            .as_ref()
            .and_then(|page| this_season::way_back(page, &key, &library, &manifest, has_arrived));
        let superseded =
            back.as_ref().map_or(Vec::new(), |_| this_season::superseded(&library, &manifest, has_arrived));
        if let Some(back) = back.as_ref().filter(|_| is_new || manifest.front_page.is_some()) {
            this_season::remember_view(&mut manifest, back);
        }
        let locked = uploads.store.lock()?;
        let current = (!is_new).then(|| access::manifest(uploads, &key)).transpose()?;
        match current.filter(|current| current.revision != manifest.revision) {
            Some(changed) => manifest = changed,
            None => {
                locked.add(&key, &mut manifest, arrived)?;
                for file in &superseded {
                    manifest.files.retain(|kept| kept.id != file.id);
                    locked.remove(&key, &mut manifest, file)?;
                }
                let upload = uploads.upload(key, manifest);
                if superseded.is_empty() {
                    let _ = upload.opened.library.set(Ok(upload.versioned(visit, library)));
                }
                let next = back.unwrap_or_else(|| its_page(&upload.key));
                return Ok((upload.key, next));
            }
        }
    }
}

/// A double click sends a form twice, and both get the first one's answer.
fn admit_once(
    visit: &Visit,
    into: Option<(Token, Manifest)>,
    sent: Sent,
) -> Result<(Token, Address), Refusal> {
    let admitted = || admit(visit, into, sent.files);
    match UploadSettings::of(&visit.address).once.as_deref().and_then(Token::parse) {
        Some(_) => {
            Uploads::of(visit)?.just_sent.try_get_with(sent.digest, admitted).map_err(Arc::unwrap_or_clone)
        }
        None => admitted(),
    }
}

pub async fn receive(visit: Visit, form: Result<Multipart, MultipartRejection>) -> Response {
    let (uploads, into) = match block_in_place(|| Ok((Uploads::of(&visit)?, destination(&visit)?))) {
        Ok(found) => found,
        Err(problem) => return visit.fail(problem).await,
    };
    let saved = match form {
        Ok(form) => save(uploads, &visit, form).await,
        Err(_) => Err(Refusal::new(StatusCode::BAD_REQUEST, "Send files as multipart/form-data.")),
    };
    let lane = if saved.is_ok() { Lane::Heavy } else { Lane::Quick };
    let work = move |visit: &Visit, _: &_| {
        let pasted = saved.as_ref().ok().and_then(Sent::pasted);
        Ok(match saved.and_then(|sent| admit_once(visit, into, sent)) {
            Ok((key, next)) => {
                Reply::redirect(&next).with(header::SET_COOKIE, &remembering(&key, &visit.origin))
            }
            Err(refusal) => refusal.reply_keeping(visit, pasted),
        })
    };
    visit.run(None, lane, work).await
}
