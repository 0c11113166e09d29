//! A match file that is dropped on a page: its form, the upload that keeps it, and the way back to that page.

use axum::http::header;
use ingest::{FileReport, formats::MATCHES};
use model::{
    Address, Block, Field, Form, Input, Page, Route,
    settings::{CommonSettings, LeagueSettings, WindowSettings},
};
use pages::Library;

use super::{
    Uploads,
    keys::Token,
    manifest::{Manifest, StoredFile},
    settings::UploadSettings,
};
use crate::visit::{Visit, Wanted};

const NOT_ABOUT_MATCHES: [Route; 4] = [Route::Styles, Route::Players, Route::Cluster, Route::Report];

/// Gives each of a page's requests for a file its form, where the server takes uploads.
pub fn add_forms(visit: &Visit, page: &mut Page) {
    let action =
        || visit.address.same_data_at("/data/files").with(UploadSettings::back(), visit.address.to_string());
    let blocks = page.top.iter_mut().chain(&mut page.blocks).filter(|_| visit.app.uploads.is_some());
    let unfolded = blocks.flat_map(|block| match block {
        Block::Folded(_, inner) => inner.as_mut_slice(),
        other => std::slice::from_mut(other),
    });
    for block in unfolded {
        if let Block::FileWanted(wanted) = block {
            let field = Field::new(
                "files",
                "Then drop it anywhere on this page, or choose it",
                String::new(),
                Input::Files,
            );
            wanted.form = Some(Form::post(action(), "Add", vec![field]));
        }
    }
}

/// The page that a posted file was dropped on. Only the site's own pages count.
pub fn dropped_on(visit: &Visit) -> Option<Address> {
    let back = Address::parse(&UploadSettings::of(&visit.address).back?);
    matches!(back.route(), Some(Route::Map | Route::Form | Route::Club)).then_some(back)
}

/// The visitor's upload of dropped files, if they have one.
pub fn upload_of(visit: &Visit, uploads: &Uploads) -> Option<(Token, Manifest)> {
    uploads
        .owned_by(visit)
        .into_iter()
        .find_map(|(key, manifest)| Some((key, manifest.filter(|own| own.front_page.is_some())?)))
}

/// On a personal server, the address with the dropped files, for a browser that arrives from outside.
/// The site's own links say which data they mean, and a server that was started with files keeps to those.
pub fn on_arrival(visit: &Visit) -> Option<Address> {
    let text =
        |name| visit.request.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let is_arriving = visit.wanted == Wanted::Page
        && visit.address.route().is_some_and(|route| !NOT_ABOUT_MATCHES.contains(&route))
        && text(header::ACCEPT).starts_with("text/html")
        && !text(header::REFERER).starts_with(&visit.origin);
    let uploads = visit.app.uploads.as_ref().filter(|_| is_arriving && visit.visitor.is_local)?;
    let (key, manifest) = upload_of(visit, uploads).filter(|_| visit.app.library().data.report.is_empty())?;
    let front_page = manifest.front_page.filter(|_| visit.address == Address::of(Route::Map));
    let address = front_page.map_or_else(|| visit.address.clone(), |page| Address::parse(&page).at("/"));
    Some(address.with(CommonSettings::data(), key.id().to_string()))
}

/// Keeps the league and the seasons of a map that a drop leads `back` to, for the next visit.
pub fn remember_view(manifest: &mut Manifest, back: &Address) {
    let kept = [LeagueSettings::league().0, WindowSettings::from().0, WindowSettings::to().0]
        .map(|setting| setting.name);
    let view =
        (back.route() == Some(Route::Map)).then(|| back.keeping(&|name| kept.contains(&name)).to_string());
    manifest.front_page = view.or(manifest.front_page.take()).or(Some(Route::Map.path()));
}

fn reports_of(library: &Library, place: usize) -> impl Iterator<Item = &FileReport> + Clone {
    library.data.report.iter().filter(move |report| report.source == place)
}

/// The reports on the files that `is_new` picks.
fn new_reports<'a>(
    library: &'a Library,
    manifest: &'a Manifest,
    is_new: impl Fn(&StoredFile) -> bool,
) -> impl Iterator<Item = &'a FileReport> {
    (0..manifest.files.len())
        .filter(move |&n| is_new(&manifest.files[n]))
        .flat_map(|n| reports_of(library, n))
}

/// The earlier files that add nothing now: `is_new` ones have every match of theirs, and they hold nothing else.
pub fn superseded(
    library: &Library,
    manifest: &Manifest,
    is_new: impl Fn(&StoredFile) -> bool,
) -> Vec<StoredFile> {
    let seasons: Vec<_> =
        new_reports(library, manifest, &is_new).flat_map(|report| &report.seasons).collect();
    let is_spent = |report: &FileReport| {
        report.is_usable(Some(&MATCHES))
            && report.used == 0
            && report.seasons.iter().all(|season| seasons.contains(&season))
    };
    (0..manifest.files.len())
        .filter(|&n| !is_new(&manifest.files[n]) && reports_of(library, n).all(is_spent))
        .map(|n| manifest.files[n].clone())
        .collect()
}

/// `page` with the seasons of the `is_new` files shown, if they have any.
pub fn way_back(
    page: &Address,
    key: &Token,
    library: &Library,
    manifest: &Manifest,
    is_new: impl Fn(&StoredFile) -> bool,
) -> Option<Address> {
    let seasons: Vec<_> =
        new_reports(library, manifest, is_new).flat_map(|report| report.seasons.clone()).collect();
    pages::showing_new_season(
        &library.data,
        &page.with(CommonSettings::data(), key.id().to_string()),
        &seasons,
    )
}
