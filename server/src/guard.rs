//! Keeps other websites from reading or posting through a user's browser.

use std::{net::IpAddr, sync::Arc};

use anyhow::Context;
use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use model::{Address, settings::CommonSettings};

use crate::{App, Config};

macro_rules! policy {
    ($framed_by:literal) => {
        concat!(
            "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; style-src-attr 'unsafe-inline'; ",
            "img-src 'self' data:; font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors ",
            $framed_by
        )
    };
}

pub struct Guard {
    /// The scheme and host of `--public-url`.
    public: Option<(String, Authority)>,
    /// It listens on loopback, and no flag says that it has other visitors.
    personal: bool,
    /// It serves only the built-in figures to a whole network, so any name may lead to it.
    has_no_secrets: bool,
    /// An address that names no upload has only the built-in figures.
    has_only_built_in: bool,
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

impl Guard {
    pub fn new(config: &Config, loopback: bool, uploads: bool) -> anyhow::Result<Self> {
        let public = |url: &String| {
            let parts = url.parse::<Uri>().ok().filter(|uri| uri.path() == "/").map(Uri::into_parts);
            let parts = parts.and_then(|parts| Some((parts.scheme?.to_string(), parts.authority?)));
            parts.with_context(|| {
                format!("“{url}” is not a public URL. Write it like https://map.example.org, with no path.")
            })
        };
        let has_no_secrets = !loopback && !uploads && config.data.is_empty();
        let personal = loopback && config.public_url.is_none() && config.uploads.is_none();
        Ok(Self {
            public: config.public_url.as_ref().map(public).transpose()?,
            personal,
            has_no_secrets,
            has_only_built_in: config.data.is_empty(),
        })
    }

    /// Whether a request can only have come from this machine's own user.
    pub fn is_local(&self, headers: &HeaderMap) -> bool {
        self.personal
            && !["forwarded", "x-forwarded-for", "x-real-ip"].iter().any(|name| headers.contains_key(*name))
    }

    /// The site's own address, as this visitor knows it.
    pub fn origin(&self, headers: &HeaderMap) -> String {
        match &self.public {
            Some((scheme, host)) => format!("{scheme}://{host}"),
            None => format!("http://{}", text(headers, "host").unwrap_or_default()),
        }
    }

    /// A name that someone else controls can be pointed at this machine. A bare address cannot.
    fn knows_host(&self, headers: &HeaderMap) -> bool {
        let Some(host) = text(headers, "host").and_then(|host| host.parse::<Authority>().ok()) else {
            return false;
        };
        let name = host.host().trim_matches(['[', ']']);
        let is_public =
            self.public.as_ref().is_some_and(|(_, public)| public.host().eq_ignore_ascii_case(host.host()));
        self.has_no_secrets
            || is_public
            || name.eq_ignore_ascii_case("localhost")
            || name.parse::<IpAddr>().is_ok()
    }

    fn is_own_page(&self, headers: &HeaderMap) -> bool {
        let direct = format!("http://{}", text(headers, "host").unwrap_or_default());
        text(headers, "origin").is_none_or(|origin| origin == direct || origin == self.origin(headers))
            && text(headers, "sec-fetch-site").is_none_or(|site| matches!(site, "same-origin" | "none"))
    }
}

pub async fn check(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let (path, headers) = (request.uri().path(), request.headers());
    let framed = path.starts_with("/embed/");
    let is_image =
        path.starts_with("/export/") && [".png", ".svg"].iter().any(|ending| path.ends_with(ending));
    let is_public_image = is_image
        && app.guard.has_only_built_in
        && Address::parse(&request.uri().to_string()).text(CommonSettings::data()).is_none();
    let mut response = if !app.guard.knows_host(headers) {
        (
            StatusCode::FORBIDDEN,
            "This server does not answer to that name. Use its address, or start it with --public-url.\n",
        )
            .into_response()
    } else if !request.method().is_safe() && !app.guard.is_own_page(headers) {
        (StatusCode::FORBIDDEN, "Another website cannot post to this server.\n").into_response()
    } else {
        next.run(request).await
    };
    let protections = [
        (header::CONTENT_SECURITY_POLICY, if framed { policy!("*") } else { policy!("'none'") }),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // An upload's address opens its study, so it must not reach the sites that pages link to.
        (header::REFERRER_POLICY, "same-origin"),
        (
            header::HeaderName::from_static("cross-origin-resource-policy"),
            if framed || is_public_image { "cross-origin" } else { "same-origin" },
        ),
    ];
    response.headers_mut().extend(protections.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
