//! One request, and running the work that answers it.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use model::{Address, Block, Problem, settings::CommonSettings};
use pages::{Progress, output::Format};
use publish::FileKind;

use crate::{
    App,
    jobs::{Lane, Slot},
    reply::{self, Encoding, Replies, Reply},
    uploads::Visitor,
};

/// After this long, a reader is shown how far a fit has come.
const SHOW_PROGRESS_AFTER: Duration = Duration::from_millis(1500);
/// How long a fit goes on after that, for the reader's browser to ask again.
const TIME_TO_RETURN: Duration = Duration::from_secs(2);
const LONGEST_ADDRESS: usize = 16_000;

/// In which form a page is wanted.
#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Page,
    /// The page's map, for the browser, from the data with this version.
    Atlas(String),
    /// What a search box looks through, on a page without a map.
    Clubs,
    Api,
    Export {
        part: String,
        kind: FileKind,
    },
    Embed(String),
    /// The form for a chart's own words.
    Editor(String),
}

#[derive(Clone)]
pub struct Visit {
    pub app: Arc<App>,
    pub request: Arc<Parts>,
    pub wanted: Wanted,
    /// The page's own, even where the request is for its export or embed.
    pub address: Address,
    pub origin: String,
    pub visitor: Visitor,
    /// Stands at the top of whatever page is shown.
    pub notice: Option<Block>,
}

pub type Work = Box<dyn FnOnce(&Visit, &Progress) -> Result<Reply, Problem> + Send>;

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = (StatusCode, &'static str);

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self, Self::Rejection> {
        let (target, headers) =
            (request.uri.path_and_query().map_or("/", |target| target.as_str()), &request.headers);
        if request.uri.query().is_some_and(|query| query.len() > LONGEST_ADDRESS) {
            return Err((StatusCode::URI_TOO_LONG, "That address is too long.\n"));
        }
        Ok(Self {
            app: app.clone(),
            request: Arc::new(request.clone()),
            wanted: Wanted::Page,
            address: Address::parse(target),
            origin: app.guard.origin(headers),
            visitor: Visitor::new(headers, app.guard.is_local(headers)),
            notice: None,
        })
    }
}

impl Visit {
    /// The same visit to another address.
    pub fn at(&self, address: Address) -> Self {
        Self { address, ..self.clone() }
    }

    /// The upload's id or the shared link in its address.
    pub fn data(&self) -> Option<&str> {
        self.address.text(CommonSettings::data())
    }

    pub fn is_heavy(&self) -> bool {
        // There is no end to seeds, so their fits are seldom at hand.
        self.address.text(CommonSettings::seed()).is_some()
            || matches!(
                self.wanted,
                Wanted::Export { kind: FileKind::Html | FileKind::Plain(Format::Png), .. }
            )
            || self.address.route().is_some_and(pages::is_heavy)
    }

    pub fn send(&self, reply: &Reply) -> Response {
        reply.respond(&self.request.headers)
    }

    /// Runs `work` in its lane and sends what it makes. With `kept`, which is a cache and a name for
    /// the data, the work is shared and its reply kept.
    pub async fn run(
        self,
        kept: Option<(Replies, String)>,
        lane: Lane,
        work: impl FnOnce(&Self, &Progress) -> Result<Reply, Problem> + Send + 'static,
    ) -> Response {
        let headers = &self.request.headers;
        let (jobs, encoding) = (&self.app.jobs, Encoding::accepted(headers));
        let slot = kept.map(|(replies, data)| Slot {
            key: format!("{data} {encoding:?} {:?} {} {}", self.wanted, self.origin, self.address),
            replies,
        });
        if let Some(reply) = slot.as_ref().and_then(|slot| slot.replies.get(&slot.key)) {
            return reply.respond(headers);
        }
        let start = |slot, lane, work: Work| {
            let visit = self.clone();
            jobs.start(slot, lane, move |progress| {
                work(&visit, progress).unwrap_or_else(|problem| visit.problem(problem)).compressed(encoding)
            })
        };
        let is_reading = lane == Lane::Heavy
            && slot.is_some()
            && self.wanted == Wanted::Page
            && headers.get(header::ACCEPT).is_some_and(|accept| accept.as_bytes().starts_with(b"text/html"));
        let job = match start(slot, lane, Box::new(work)) {
            None if is_reading => start(None, Lane::Quick, Box::new(|visit, _| Ok(visit.busy()))),
            Some(fit)
                if is_reading && tokio::time::timeout(SHOW_PROGRESS_AFTER, fit.finished()).await.is_err() =>
            {
                let share = fit.progress.share();
                tokio::spawn(async move { tokio::time::timeout(TIME_TO_RETURN, fit.finished()).await });
                start(None, Lane::Quick, Box::new(move |visit, _| Ok(visit.waiting(share))))
            }
            job => job,
        };
        let Some(job) = job else {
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

    pub async fn fail(self, problem: Problem) -> Response {
        self.run(None, Lane::Quick, |_, _| Err(problem)).await
    }
}
