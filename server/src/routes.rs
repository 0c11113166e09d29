use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode, Uri, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use model::{Address, Problem};
use pages::Progress;
use tower_http::timeout::RequestBodyTimeoutLayer;

use crate::{
    App,
    answer::{Visit, Wanted},
    guard, listen,
    reply::{self, Encoding, Reply},
    uploads,
};

/// After this long, a reader is shown how far a fit has come.
const SHOW_PROGRESS_AFTER: Duration = Duration::from_millis(1500);
const LONGEST_ADDRESS: usize = 16_000;

type Work = Box<dyn FnOnce(&Visit, &Progress) -> Result<Reply, Problem> + Send>;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/health", get(async || "ok\n"))
        .route("/assets/{*file}", get(asset))
        .route("/templates/{file}", get(template))
        .route("/data", get(uploads::page::show))
        .route(
            "/data/files",
            post(uploads::routes::receive).layer(DefaultBodyLimit::disable()).get(uploads::routes::download),
        )
        .route("/data/columns", post(uploads::routes::match_columns))
        .route("/data/delete", post(uploads::routes::delete))
        .fallback(get(page))
        .layer(RequestBodyTimeoutLayer::new(listen::PATIENCE))
        .layer(middleware::from_fn_with_state(app.clone(), guard::check))
        .with_state(app)
}

impl Visit {
    pub fn new(app: Arc<App>, uri: &Uri, headers: &HeaderMap) -> Self {
        let (wanted, address) =
            Wanted::read(&Address::parse(uri.path_and_query().map_or("/", |target| target.as_str())));
        Self { origin: app.guard.origin(headers), app, wanted, address }
    }

    /// Runs `work` in its lane and sends what it makes. Work with a `version` of the data is shared and kept.
    pub async fn run(
        self,
        headers: &HeaderMap,
        version: Option<u64>,
        heavy: bool,
        work: impl FnOnce(&Self, &Progress) -> Result<Reply, Problem> + Send + 'static,
    ) -> Response {
        let (jobs, encoding) = (&self.app.jobs, Encoding::accepted(headers));
        let key = version.map(|version| {
            format!("{version} {encoding:?} {:?} {} {}", self.wanted, self.origin, self.address)
        });
        if let Some(reply) = key.as_ref().and_then(|key| jobs.remembered(key)) {
            return reply.respond(headers);
        }
        let start = |key, heavy, work: Work| {
            let visit = self.clone();
            jobs.start(key, heavy, move |progress| {
                work(&visit, progress).unwrap_or_else(|problem| visit.problem(problem)).compressed(encoding)
            })
        };
        let is_reading = heavy
            && version.is_some()
            && self.wanted == Wanted::Page
            && headers.get(header::ACCEPT).is_some_and(|accept| accept.as_bytes().starts_with(b"text/html"));
        let mut job = start(key, heavy, Box::new(work));
        if is_reading {
            match &mut job {
                None => job = start(None, false, Box::new(|visit, _| Ok(visit.busy()))),
                Some(fit) => {
                    let share = tokio::time::timeout(SHOW_PROGRESS_AFTER, fit.finished())
                        .await
                        .err()
                        .map(|_| fit.progress.share());
                    if let Some(share) = share {
                        job = start(None, false, Box::new(move |visit, _| Ok(visit.waiting(share))));
                    }
                }
            }
        }
        let Some(mut job) = job else {
            let reply =
                Reply::new(reply::TEXT, "The server is busy with other fits. Try again in a few seconds.\n");
            return reply.try_later().respond(headers);
        };
        match job.finished().await {
            Some(reply) => reply.respond(headers),
            None => (
                StatusCode::INTERNAL_SERVER_ERROR,
                "Something went wrong here. The server's log says what.\n",
            )
                .into_response(),
        }
    }

    pub async fn fail(self, headers: &HeaderMap, problem: Problem) -> Response {
        self.run(headers, None, false, |_, _| Err(problem)).await
    }
}

async fn page(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap) -> Response {
    if uri.query().is_some_and(|query| query.len() > LONGEST_ADDRESS) {
        return (StatusCode::URI_TOO_LONG, "That address is too long.\n").into_response();
    }
    let visit = Visit::new(app, &uri, &headers);
    let heavy = visit.wanted.is_heavy(&visit.address);
    match uploads::Upload::named_by(&visit) {
        Ok(Some(upload)) => {
            let version = upload.manifest.revision;
            visit
                .run(&headers, Some(version), heavy, move |visit, progress| {
                    visit.answer(&*upload.library(visit)?, progress)
                })
                .await
        }
        Ok(None) => {
            let library = visit.app.library();
            visit
                .run(&headers, Some(library.version), heavy, move |visit, progress| {
                    visit.answer(&library, progress)
                })
                .await
        }
        Err(problem) => {
            Visit { address: visit.address.without(&["data"]), ..visit }.fail(&headers, problem).await
        }
    }
}

async fn asset(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap) -> Response {
    match app.assets.get(uri.path(), Encoding::accepted(&headers)) {
        Some(reply) => reply.respond(&headers),
        None => page(State(app), uri, headers).await,
    }
}

async fn template(app: State<Arc<App>>, uri: Uri, headers: HeaderMap) -> Response {
    match ingest::TEMPLATES.iter().find(|template| uri.path() == format!("/templates/{}.csv", template.id)) {
        Some(template) => {
            Reply::new(reply::CSV, template.csv).attachment(template.id, "csv").respond(&headers)
        }
        None => page(app, uri, headers).await,
    }
}
