use std::sync::Arc;

use axum::{
    Router,
    extract::{DefaultBodyLimit, Path},
    middleware,
    response::Response,
    routing::{get, post},
};
use model::Route;
use publish::FileKind;
use tower_http::timeout::RequestBodyTimeoutLayer;

use crate::{
    App, guard,
    jobs::Lane,
    listen,
    reply::{self, Encoding, Reply},
    uploads,
    visit::{Visit, Wanted},
};

pub fn router(app: Arc<App>) -> Router {
    Route::all()
        .fold(Router::new(), |router, route| router.route(&route.path(), get(page)))
        .route("/api/{page}", get(api))
        .route("/export/{page}/{file}", get(export))
        .route("/embed/{page}/{part}", get(embed))
        .route("/edit/{page}/{part}", get(editor))
        .route("/atlas/{page}/{version}", get(atlas))
        .route("/atlas/clubs", get(clubs))
        .route("/health", get(async || "ok\n"))
        .route("/assets/{version}/{file}", get(asset))
        .route("/templates/{file}", get(template))
        .route("/data", get(uploads::page::show))
        .route(
            "/data/files",
            post(uploads::receive::receive).layer(DefaultBodyLimit::disable()).get(uploads::manage::download),
        )
        .route("/data/columns", post(uploads::manage::match_columns))
        .route("/data/delete", post(uploads::manage::delete))
        .route("/data/withdraw", post(uploads::manage::withdraw_links))
        .route("/data/key", post(uploads::manage::enter_key).get(uploads::manage::save_key))
        .fallback(get(not_found))
        .layer(RequestBodyTimeoutLayer::new(listen::PATIENCE))
        .layer(middleware::from_fn_with_state(app.clone(), guard::check))
        .with_state(app)
}

async fn page(visit: Visit) -> Response {
    if matches!(visit.wanted, Wanted::Page | Wanted::Embed(_)) {
        let own = pages::unknown_settings::without_foreign(&visit.address);
        if own != visit.address {
            return visit.send(&Reply::redirect(&own.at(visit.request.uri.path())));
        }
    }
    if visit.data().is_some() {
        return uploads::studies::show(visit).await;
    }
    if let Some(with_own) = uploads::this_season::on_arrival(&visit) {
        return visit.send(&Reply::redirect(&with_own).unstored());
    }
    let library = visit.app.library();
    let kept = (visit.app.replies.clone(), library.version.to_string());
    let lane = if visit.is_heavy() { Lane::Heavy } else { Lane::Quick };
    visit.run(Some(kept), lane, move |visit, progress| visit.answer(&library, progress)).await
}

/// The page that exports and the API call `name`, in another form.
async fn page_as(wanted: Wanted, name: &str, visit: Visit) -> Response {
    let visit = Visit { wanted, ..visit };
    match Route::named(name) {
        Some(route) => page(visit.at(visit.address.at(&route.path()))).await,
        None => not_found(visit).await,
    }
}

async fn api(Path(name): Path<String>, visit: Visit) -> Response {
    page_as(Wanted::Api, &name, visit).await
}

async fn export(Path((name, file)): Path<(String, String)>, visit: Visit) -> Response {
    match file
        .rsplit_once('.')
        .and_then(|(part, extension)| Some((part.to_owned(), FileKind::named(extension)?)))
    {
        Some((part, kind)) => page_as(Wanted::Export { part, kind }, &name, visit).await,
        None => not_found(visit).await,
    }
}

async fn embed(Path((name, part)): Path<(String, String)>, visit: Visit) -> Response {
    page_as(Wanted::Embed(part), &name, visit).await
}

async fn editor(Path((name, part)): Path<(String, String)>, visit: Visit) -> Response {
    page_as(Wanted::Editor(part), &name, visit).await
}

async fn atlas(Path((name, version)): Path<(String, String)>, visit: Visit) -> Response {
    page_as(Wanted::Atlas(version), &name, visit).await
}

async fn clubs(visit: Visit) -> Response {
    page_as(Wanted::Clubs, Route::Club.name(), visit).await
}

async fn asset(visit: Visit) -> Response {
    match visit.app.assets.get(&visit.address.path, Encoding::accepted(&visit.request.headers)) {
        Some(reply) => visit.send(reply),
        None => not_found(visit).await,
    }
}

async fn template(Path(file): Path<String>, visit: Visit) -> Response {
    match file.strip_suffix(".csv").and_then(ingest::Format::with_id) {
        Some(format) => visit.send(&Reply::new(reply::CSV, format.template).attachment(format.id, "csv")),
        None => not_found(visit).await,
    }
}

async fn not_found(visit: Visit) -> Response {
    let problem = pages::no_such_page(&visit.address);
    visit.fail(problem).await
}

#[cfg(test)]
mod tests;
