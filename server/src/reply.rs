//! An answer as bytes: compressed once, then sent to everyone who asks for it.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    sync::Arc,
};

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use axum_extra::headers::{ETag, HeaderMapExt, IfNoneMatch};
use moka::{policy::EvictionPolicy, sync::Cache};

pub const HTML: &str = "text/html; charset=utf-8";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const JSON: &str = "application/json";
pub const CSV: &str = "text/csv; charset=utf-8";
pub const SVG: &str = "image/svg+xml";
pub const PNG: &str = "image/png";
pub const WOFF2: &str = "font/woff2";
pub const ZIP: &str = "application/zip";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Plain,
    Gzip,
    Brotli,
}

impl Encoding {
    pub fn accepted(request: &HeaderMap) -> Self {
        let offered =
            request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let accepts = |name: &str| {
            offered.split(',').any(|entry| {
                let (coding, quality) = entry.split_once(";q=").unwrap_or((entry, "1"));
                coding.trim() == name && quality.trim().parse::<f32>().is_ok_and(|quality| quality > 0.0)
            })
        };
        [("br", Self::Brotli), ("gzip", Self::Gzip)]
            .into_iter()
            .find(|(name, _)| accepts(name))
            .map_or(Self::Plain, |(_, encoding)| encoding)
    }
}

#[derive(Clone)]
pub struct Reply {
    status: StatusCode,
    headers: HeaderMap,
    pub body: Bytes,
}

/// Finished replies, of which the least recently used make way.
#[derive(Clone)]
pub struct Replies(Cache<String, Arc<Reply>>);

impl Replies {
    pub fn new(bytes: u64) -> Self {
        let weigh = |key: &String, reply: &Arc<Reply>| {
            (key.len() + reply.body.len() + 1000).try_into().unwrap_or(u32::MAX)
        };
        Self(
            Cache::builder()
                .max_capacity(bytes)
                .eviction_policy(EvictionPolicy::lru())
                .weigher(weigh)
                .build(),
        )
    }

    pub fn get(&self, key: &str) -> Option<Arc<Reply>> {
        self.0.get(key)
    }

    pub fn keep(&self, key: String, reply: Arc<Reply>) {
        self.0.insert(key, reply);
    }
}

impl Reply {
    /// By default a browser may keep it, but must ask whether it still holds.
    pub fn new(content_type: &'static str, body: impl Into<Bytes>) -> Self {
        let (body, mut hasher): (Bytes, _) = (body.into(), DefaultHasher::new());
        body.hash(&mut hasher);
        Self { status: StatusCode::OK, headers: HeaderMap::new(), body }
            .with(header::CONTENT_TYPE, content_type)
            .with(header::CACHE_CONTROL, "private, no-cache")
            .with(header::VARY, "accept-encoding")
            .with(header::ETAG, &format!("W/\"{:x}\"", hasher.finish()))
    }

    pub fn redirect(to: &model::Address) -> Self {
        Self::new(TEXT, "").status(StatusCode::SEE_OTHER).with(header::LOCATION, &to.to_string())
    }

    pub fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    /// A value that cannot be a header is left out.
    pub fn with(mut self, name: HeaderName, value: &str) -> Self {
        if let Ok(value) = HeaderValue::from_str(value) {
            self.headers.insert(name, value);
        }
        self
    }

    /// Only a slug of `name` reaches the header.
    pub fn attachment(self, name: &str, extension: &str) -> Self {
        const LONGEST: usize = 120;
        let name: String = ingest::slug(&name.replace('_', " ")).chars().take(LONGEST).collect();
        self.with(header::CONTENT_DISPOSITION, &format!("attachment; filename=\"{name}.{extension}\""))
    }

    /// For what no browser should keep.
    pub fn unstored(self) -> Self {
        self.with(header::CACHE_CONTROL, "no-store")
    }

    pub fn try_later(self) -> Self {
        self.status(StatusCode::SERVICE_UNAVAILABLE).with(header::RETRY_AFTER, "3")
    }

    pub fn is_lasting(&self) -> bool {
        !self.status.is_server_error()
    }

    pub fn encoded_as(self, encoding: &'static str, body: impl Into<Bytes>) -> Self {
        Self { body: body.into(), ..self }.with(header::CONTENT_ENCODING, encoding)
    }

    pub fn compressed(self, encoding: Encoding) -> Self {
        let packed_already = [PNG, WOFF2, ZIP].iter().any(|kind| self.headers[header::CONTENT_TYPE] == *kind);
        let mut packed = Vec::new();
        let written = match encoding {
            _ if packed_already || self.body.len() < 500 => return self,
            Encoding::Plain => return self,
            Encoding::Gzip => flate2::write::GzEncoder::new(&mut packed, flate2::Compression::new(5))
                .write_all(&self.body)
                .map(|()| "gzip"),
            Encoding::Brotli => brotli::CompressorWriter::new(&mut packed, 1 << 14, 5, 18)
                .write_all(&self.body)
                .map(|()| "br"),
        };
        packed.shrink_to_fit();
        self.encoded_as(written.expect("writing to memory cannot fail"), packed)
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let tags = request.typed_get::<IfNoneMatch>().zip(self.headers.typed_get::<ETag>());
        let unchanged =
            self.status == StatusCode::OK && tags.is_some_and(|(held, own)| !held.precondition_passes(&own));
        match unchanged {
            true => (StatusCode::NOT_MODIFIED, self.headers.clone()).into_response(),
            false => (self.status, self.headers.clone(), self.body.clone()).into_response(),
        }
    }
}
