//! What only an upload's owner may do: change it, download it, withdraw its links and delete it.

use axum::{
    http::{StatusCode, header},
    response::Response,
};
use model::Address;

use super::{
    Uploads,
    access::{self, owned_key},
    archive, columns, deleting,
    keys::{Token, UploadId},
    page::{self, its_page},
    refusal::Refusal,
    settings::UploadSettings,
    store::Locked,
    visitor::{forgetting, remembering},
};
use crate::{
    jobs::Lane,
    reply::{self, Reply},
    visit::Visit,
};

/// A posted change to the visitor's own upload, with the store locked.
struct Change<'a> {
    visit: &'a Visit,
    uploads: &'a Uploads,
    store: Locked<'a>,
    key: Token,
    form: Address,
}

async fn change(visit: Visit, body: String, make: fn(Change) -> Result<Reply, Refusal>) -> Response {
    let work = move |visit: &Visit, _: &_| {
        let (uploads, key) = (Uploads::of(visit)?, owned_key(visit)?);
        let (id, form) = (key.id(), Address::parse(&format!("?{body}")));
        let store = uploads.store.lock().map_err(Refusal::from);
        let made = store.and_then(|store| make(Change { visit, uploads, store, key, form }));
        uploads.open.forget(id);
        Ok(made.unwrap_or_else(|refusal| refusal.reply(visit)))
    };
    visit.run(None, Lane::Storage, work).await
}

pub async fn match_columns(visit: Visit, body: String) -> Response {
    change(visit, body, |Change { visit, uploads, store, key, form }| {
        let mut manifest = access::manifest(uploads, &key)?;
        let place = columns::place_of_file(&visit.address, &manifest)?;
        let file = &mut manifest.files[place];
        file.choose(columns::read(&visit.address, &form, file)?);
        store.write(&key, &mut manifest)?;
        Ok(Reply::redirect(&its_page(&key)))
    })
    .await
}

/// Deletes one file, or with none named, the whole upload.
pub async fn delete(visit: Visit, body: String) -> Response {
    change(visit, body, |Change { visit, uploads, store, key, form }| {
        let naming_a_file =
            [&form, &visit.address].into_iter().find(|settings| UploadSettings::of(settings).file.is_some());
        let all = uploads.store.manifest(&key).map_or(Vec::new(), |manifest| manifest.files);
        if let Some(settings) = naming_a_file {
            let mut manifest = access::manifest(uploads, &key)?;
            let file = manifest.files.remove(columns::place_of_file(settings, &manifest)?);
            if !manifest.files.is_empty() {
                store.remove(&key, &mut manifest, &file)?;
                return Ok(Reply::redirect(&deleting::announcing(uploads, &its_page(&key), &[file])));
            }
        }
        store.delete(&key)?;
        let done = Reply::redirect(&deleting::announcing(uploads, &Address::new("/data"), &all));
        Ok(done.with(header::SET_COOKIE, &forgetting(&key, &visit.origin)))
    })
    .await
}

/// Gives the browser a key, and has it post again. The old key stops working only once the new one
/// has come back, so a lost reply cannot lock the owner out.
fn offer_new_key(visit: &Visit) -> Reply {
    let new = Token::random();
    Reply::redirect(&visit.address.with(UploadSettings::next(), new.id().to_string()))
        .status(StatusCode::TEMPORARY_REDIRECT)
        .with(header::SET_COOKIE, &remembering(&new, &visit.origin))
}

fn new_key_held_by(visit: &Visit, uploads: &Uploads) -> Option<Token> {
    let next = UploadSettings::of(&visit.address).next.as_deref().and_then(UploadId::parse);
    let is_offered = |key: &&Token| Some(key.id()) == next;
    let offered = visit.visitor.keys.iter().find(is_offered).filter(|key| !uploads.store.holds(key));
    // The user of a personal server needs no key.
    offered.cloned().or(visit.visitor.is_local.then(Token::random))
}

pub async fn withdraw_links(visit: Visit, body: String) -> Response {
    change(visit, body, |Change { visit, uploads, store, key, .. }| {
        let mut manifest = access::manifest(uploads, &key)?;
        let (key, is_new) = if manifest.key_is_a_link() {
            let Some(new) = new_key_held_by(visit, uploads) else { return Ok(offer_new_key(visit)) };
            store.rekey(&key, &new)?;
            (new, true)
        } else {
            (key, false)
        };
        manifest.withdraw_links();
        store.write(&key, &mut manifest)?;
        Ok(Reply::redirect(
            &its_page(&key).with(UploadSettings::withdrawn(), true).with(UploadSettings::new_key(), is_new),
        ))
    })
    .await
}

/// The original bytes of every file, in one archive.
pub async fn download(visit: Visit) -> Response {
    let work = |visit: &Visit, _: &_| {
        let (uploads, key) = (Uploads::of(visit)?, owned_key(visit)?);
        Ok(match archive::pack(&uploads.store, &key, &access::manifest(uploads, &key)?) {
            Ok(bytes) => Reply::new(reply::ZIP, bytes).attachment("team-style-map upload", "zip").unstored(),
            Err(error) => Refusal::from(error).reply(visit),
        })
    };
    visit.run(None, Lane::Heavy, work).await
}

pub async fn save_key(visit: Visit) -> Response {
    let work = |visit: &Visit, _: &_| {
        let key = owned_key(visit)?;
        let text = format!(
            "{}\n\nThis is the key to an upload on Team Style Map. Enter it at {}/data to manage the upload from \
             another browser.\nKeep it to yourself: whoever has it can download, change and delete the files.\n",
            key.as_str(),
            visit.origin
        );
        Ok(Reply::new(reply::TEXT, text)
            .attachment(&format!("team-style-map key {}", key.id()), "txt")
            .unstored())
    };
    visit.run(None, Lane::Storage, work).await
}

/// Takes a key from pasted text: the key alone, its whole file, or an address of format 1.
pub async fn enter_key(visit: Visit, body: String) -> Response {
    let work = move |visit: &Visit, _: &_| {
        let typed = UploadSettings::of(&Address::parse(&format!("?{body}"))).key.to_ascii_lowercase();
        let Some(key) = typed.split(|letter: char| !letter.is_ascii_alphanumeric()).find_map(Token::parse)
        else {
            let why = "A key is 32 letters and digits, and a link to a chart does not hold one.";
            return Ok(page::asking_for_key(visit, why).status(StatusCode::BAD_REQUEST));
        };
        if !Uploads::of(visit)?.store.holds(&key) {
            let why = "No upload here has that key. It may have been deleted.";
            return Ok(page::asking_for_key(visit, why).status(StatusCode::NOT_FOUND));
        }
        Ok(Reply::redirect(&its_page(&key)).with(header::SET_COOKIE, &remembering(&key, &visit.origin)))
    };
    visit.run(None, Lane::Storage, work).await
}
