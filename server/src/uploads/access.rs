//! Which upload an address names, and what its visitor may do with it.

use std::io::ErrorKind;

use model::{Link, Problem, settings::CommonSettings};

use super::{
    Upload, Uploads,
    keys::{SharedLink, Token, UploadId},
    manifest::Manifest,
};
use crate::visit::Visit;

#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    Owner,
    /// A link of format 1 shows every study.
    EveryStudy,
    /// As the link spells it.
    OneStudy(String),
}

fn gone() -> Problem {
    Problem::missing("This link opens nothing. Its upload may have been deleted, or its links withdrawn.")
}

/// The key of the upload that a visit's address names, whoever is asking.
fn key_named_by(visit: &Visit) -> Result<Token, Problem> {
    let uploads = Uploads::of(visit)?;
    let text = visit.data().ok_or_else(|| Problem::invalid("This needs an upload’s address."))?;
    let id = SharedLink::parse(text).map(|link| link.upload).or(UploadId::parse(text));
    let key = Token::parse(text).or_else(|| uploads.store.key_of(id?)).ok_or_else(gone)?;
    if uploads.store.holds(&key) {
        return Ok(key);
    }
    // Another server on the same store may have deleted it.
    uploads.open.forget(key.id());
    Err(gone())
}

fn not_the_owner() -> Problem {
    Problem::forbidden(
        "Only the upload’s owner can open this.\n\
         If it is yours, enter its key under “Your data”. To show someone a chart, send them the address of that chart.",
    )
}

/// The key of the visitor's own upload. Nothing is read, so this works on a damaged upload too.
pub fn owned_key(visit: &Visit) -> Result<Token, Problem> {
    Some(key_named_by(visit)?).filter(|key| visit.visitor.owns(key)).ok_or_else(not_the_owner)
}

pub fn manifest(uploads: &Uploads, key: &Token) -> Result<Manifest, Problem> {
    uploads.store.manifest(key).map_err(|error| unreadable(key, &error))
}

fn unreadable(key: &Token, error: &std::io::Error) -> Problem {
    let why = match error.kind() {
        ErrorKind::NotFound => return gone(),
        ErrorKind::Unsupported => "it was stored by a newer release",
        _ => "its list of files is damaged",
    };
    tracing::error!("Upload {} cannot be opened: {error}.", key.id());
    Problem::unanswerable(format!("This upload cannot be opened: {why}."))
}

/// The upload that a visit's address names, if the visitor may see any of it.
pub fn granted(visit: &Visit) -> Result<(Upload, Access), Problem> {
    let (uploads, key) = (Uploads::of(visit)?, key_named_by(visit)?);
    let manifest = manifest(uploads, &key)?;
    let (text, is_owner) = (visit.data().unwrap_or_default(), visit.visitor.owns(&key));
    let access = match SharedLink::parse(text) {
        // Even for the owner, who would otherwise doubt that withdrawing had worked.
        Some(link) if !link.is_signed_by(&key, manifest.link_salt.as_ref()) => {
            let anew = Link::new(
                "This page, with a new link",
                visit.address.with(CommonSettings::data(), key.id().to_string()),
            );
            return Err(gone().suggesting(is_owner.then_some(anew)));
        }
        _ if is_owner => Access::Owner,
        Some(link) => Access::OneStudy(link.study.to_owned()),
        None if text == key.as_str() && manifest.key_is_a_link() => Access::EveryStudy,
        None => return Err(not_the_owner()),
    };
    Ok((uploads.upload(key, manifest), access))
}
