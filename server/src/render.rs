//! Pages as HTML, among them refusals and the pages for waiting.

use app::Site;
use axum::{
    body::Body,
    http::{Request, StatusCode, header},
};
use futures::StreamExt;
use leptos::prelude::*;
use model::{Block, Fault, Figure, Link, Page, Problem, Route};

use crate::{
    reply::{self, Reply},
    visit::{Visit, Wanted},
};

fn status_and_headline(fault: Fault) -> (StatusCode, &'static str) {
    match fault {
        Fault::Invalid => (StatusCode::BAD_REQUEST, "That request does not add up"),
        Fault::Missing => (StatusCode::NOT_FOUND, "Not found"),
        Fault::Forbidden => (StatusCode::FORBIDDEN, "This is private"),
        Fault::Unanswerable => (StatusCode::UNPROCESSABLE_ENTITY, "The data cannot answer that"),
    }
}

impl Visit {
    /// Renders this request through leptos_axum. Its inline scripts are left out: they hand over resources,
    /// which these pages do not have, and the security policy allows none.
    fn render(&self, atlas: Option<String>, view: impl FnOnce(Site) -> AnyView + Send + 'static) -> Reply {
        let site = Site {
            absent: Vec::new(),
            address: self.address.clone(),
            origin: self.origin.clone(),
            assets: self.app.assets.folder.clone(),
            has_bundle: self.app.assets.bundle.is_some(),
            atlas,
        };
        let response = leptos_axum::handle_response_inner(
            || {},
            move || view(site),
            Request::from_parts((*self.request).clone(), Body::empty()),
            |view, _scripts, _| Box::pin(async move { futures::stream::iter([view.to_html()]).boxed() as _ }),
        );
        let html = tokio::runtime::Handle::current()
            .block_on(async { axum::body::to_bytes(response.await.into_body(), usize::MAX).await });
        Reply::new(reply::HTML, html.expect("a page in memory can be collected"))
    }

    /// `atlas` is where the browser fetches the page's map from.
    pub fn show(&self, mut page: Page, atlas: Option<String>) -> Reply {
        page.top.splice(..0, self.notice.clone());
        crate::uploads::this_season::add_forms(self, &mut page);
        self.render(atlas, move |site| app::document(page, site))
    }

    pub fn embed(&self, figure: Figure, source: String) -> Reply {
        self.render(None, move |site| app::embed(figure, source, site))
    }

    /// A refusal, as a page for people and as JSON for programs.
    pub fn refuse(&self, status: StatusCode, headline: &str, message: &str, mut links: Vec<Link>) -> Reply {
        if let Wanted::Embed(_) = self.wanted {
            let message = message.to_owned();
            return self.render(None, move |site| app::empty_embed(message, site)).status(status);
        }
        if !matches!(self.wanted, Wanted::Page | Wanted::Editor(_)) {
            let suggestions: Vec<&str> = links.iter().map(|link| link.text.as_str()).collect();
            return Reply::new(
                reply::JSON,
                format!("{:#}\n", serde_json::json!({ "error": message, "suggestions": suggestions })),
            )
            .status(status);
        }
        let mut lines = message.lines();
        let mut page = Page::new("Sorry", headline, lines.next().unwrap_or_default());
        page.blocks.extend(lines.map(|line| Block::Text(line.to_owned())));
        page.blocks.extend((!links.is_empty()).then(|| Block::Subheading("Did you mean".to_owned(), None)));
        // Any of its settings may be the one that was refused, so the page's own links carry none.
        let plain = self.address.same_data_at(&self.address.path);
        let ways_out = [
            Link::new("Back to the map", plain.to(Route::Map)),
            Link::new("Find a club", plain.to(Route::Club)),
            Link::new("Your data", plain.at("/data")),
        ];
        links.extend(links.is_empty().then_some(ways_out).into_iter().flatten());
        page.blocks.push(Block::Actions(links));
        self.at(plain).show(page, None).status(status)
    }

    pub fn problem(&self, problem: Problem) -> Reply {
        let (status, headline) = status_and_headline(problem.fault);
        self.refuse(status, headline, &problem.message, problem.suggestions)
    }

    pub fn problem_beside_its_form(&self, request: &pages::Request, problem: Problem) -> Reply {
        match pages::beside_its_form(request, &problem) {
            Some((page, address)) => {
                self.at(address).show(page, None).status(status_and_headline(problem.fault).0)
            }
            None => self.problem(problem),
        }
    }

    /// Shown while a long fit runs. The browser asks again by itself.
    pub fn waiting(&self, share: f32) -> Reply {
        let lead = format!("{} done. This page will open by itself.", model::words::percent(share.into()));
        let page =
            Page { blocks: vec![Block::Progress(share)], ..Page::new("Working", "Finding the groups", lead) };
        self.show(page, None).status(StatusCode::ACCEPTED).with(header::REFRESH, "0").unstored()
    }

    /// Shown to a reader when the heavy queue is full.
    pub fn busy(&self) -> Reply {
        let again = Link::new("Try again", &self.address);
        let page = Page::new(
            "Busy",
            "Too many fits are waiting",
            "The map still works. Try this page again in a few seconds.",
        );
        self.show(Page { blocks: vec![Block::Actions(vec![again])], ..page }, None).try_later()
    }
}
