//! The reply to a request for a page, in whichever form. This runs off the request threads.

use std::sync::Arc;

use app::island::Fetched;
use axum::http::header;
use model::{Atlas, Problem, settings::LookSettings};
use pages::{
    Arrival, Library, Progress, Request,
    output::{self, File, Format},
};

use publish::FileKind;

use crate::{
    reply::{self, Reply},
    visit::{Visit, Wanted},
};

fn for_the_browser(fetched: Fetched) -> Reply {
    Reply::new("application/octet-stream", fetched.to_bytes())
}

impl Visit {
    pub fn page_request<'a>(&'a self, library: &'a Library, progress: &'a Progress) -> Request<'a> {
        let tables_only = match self.wanted {
            Wanted::Api => true,
            Wanted::Export { kind, .. } => !kind.is_chart(),
            _ => false,
        };
        Request { library, address: &self.address, progress, tables_only }
    }

    pub fn answer(&self, library: &Library, progress: &Progress) -> Result<Reply, Problem> {
        let current = pages::with_current_ids(&library.data, &self.address);
        if current != self.address {
            // The browser reads a page's own address, so it must be sent to the current one.
            return match self.wanted {
                Wanted::Page => Ok(Reply::redirect(&current)),
                _ => self.at(current).answer(library, progress),
            };
        }
        let (request, version) = (self.page_request(library, progress), format!("{:x}", library.version));
        let page = || pages::page(&request);
        match &self.wanted {
            Wanted::Page => Ok(self.as_page(&request, &version)),
            Wanted::Atlas(asked) => {
                let changed = || Problem::missing("The data has changed. Reload the page.");
                let atlas = page()?.atlas.filter(|_| *asked == version).ok_or_else(changed)?;
                let reply = for_the_browser(Fetched { atlas, ..Fetched::default() });
                Ok(reply.with(header::CACHE_CONTROL, "private, max-age=86400, immutable"))
            }
            Wanted::Clubs => Ok(for_the_browser(Fetched {
                clubs: pages::searchable_clubs(&request)?,
                ..Fetched::default()
            })),
            Wanted::Api => {
                Ok(Reply::new(reply::JSON, output::write(&request, &page()?, None, Format::Json)?.bytes))
            }
            Wanted::Export { part, kind } => {
                let content_type = match kind {
                    FileKind::Plain(format) => {
                        [reply::TEXT, reply::CSV, reply::JSON, reply::SVG, reply::PNG][*format as usize]
                    }
                    FileKind::Html => reply::HTML,
                };
                let File { title, bytes } =
                    publish::write(&request, &page()?, Some(part), *kind, self.app.assets.bundle)?;
                let terms = format!("<{}/#terms>; rel=\"license\"", self.origin);
                Ok(Reply::new(content_type, bytes).attachment(&title, kind.name()).with(header::LINK, &terms))
            }
            Wanted::Editor(part) => {
                // Words that are refused must still come back in their form.
                let plain = self.at(self.address.without_all::<LookSettings>());
                let page = pages::page(&plain.page_request(library, progress))?;
                Ok(plain.show(output::editor(&request, &page, part)?, None))
            }
            Wanted::Embed(part) => {
                let page = page()?;
                Ok(self.embed(output::figure(&request, &page, Some(part))?, page.source.clone()))
            }
        }
    }

    fn as_page(&self, request: &Request, version: &str) -> Reply {
        let page = match pages::arrive(request) {
            Ok(Arrival::Here(page)) => *page,
            Ok(Arrival::Elsewhere(address)) => return Reply::redirect(&address),
            Err(problem) => return self.problem_beside_its_form(request, problem),
        };
        let is_sendable = |atlas: &&Arc<Atlas>| pages::check_sendable(atlas).is_ok();
        let atlas = page.atlas.as_ref().filter(is_sendable).filter(|_| self.app.assets.bundle.is_some());
        let source = atlas.map(|atlas| self.address.atlas(atlas, version).to_string());
        self.show(page, source)
    }
}
