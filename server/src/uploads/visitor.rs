//! Who is asking: the keys that a browser holds, each in a cookie of its own.

use axum::http::HeaderMap;
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};

use super::keys::{Token, UploadId};

/// Browsers and proxies limit cookies, and a key that was pushed out would be lost.
pub const MOST_KEYS: usize = 100;

#[derive(Clone)]
pub struct Visitor {
    pub keys: Vec<Token>,
    /// The only user of a personal server, who owns every upload.
    pub is_local: bool,
}

impl Visitor {
    pub fn new(headers: &HeaderMap, is_local: bool) -> Self {
        let jar = CookieJar::from_headers(headers);
        // Uploads of format 1 are listed together in `uploads`, with dots between them.
        let cookies =
            jar.iter().filter(|cookie| cookie.name() == "uploads" || cookie.name().starts_with("upload-"));
        let mut keys: Vec<Token> =
            cookies.flat_map(|cookie| cookie.value().split('.')).filter_map(Token::parse).collect();
        keys.sort_unstable_by(|a, b| a.as_str().cmp(b.as_str()));
        keys.dedup();
        Self { keys, is_local }
    }

    pub fn owns(&self, key: &Token) -> bool {
        self.is_local || self.keys.contains(key)
    }
}

fn cookie(id: UploadId, value: &str, days: i64, origin: &str) -> String {
    let cookie = Cookie::build((format!("upload-{id}"), value)).path("/").max_age(time::Duration::days(days));
    cookie.http_only(true).same_site(SameSite::Lax).secure(origin.starts_with("https:")).to_string()
}

/// For as long as browsers allow.
pub fn remembering(key: &Token, origin: &str) -> String {
    cookie(key.id(), key.as_str(), 400, origin)
}

pub fn forgetting(key: &Token, origin: &str) -> String {
    cookie(key.id(), "", 0, origin)
}
