//! The assets' replies, each compressed once.

use std::sync::OnceLock;

use axum::http::header;
use publish::{Bundle, assets::Asset};

use crate::reply::{Encoding, Reply};

pub struct Assets {
    pub folder: String,
    pub bundle: Option<Bundle>,
    /// Each file, with its reply in each encoding once that has been asked for.
    files: Vec<(Asset, [OnceLock<Reply>; 3])>,
}

impl Assets {
    pub fn new(bundle: Option<Bundle>) -> Self {
        let (folder, files) = publish::assets::all(bundle);
        let files = files.into_iter().map(|file| (file, Default::default())).collect();
        Self { folder: format!("/{folder}"), bundle, files }
    }

    pub fn get(&self, path: &str, encoding: Encoding) -> Option<&Reply> {
        let name = path.strip_prefix(&self.folder)?.strip_prefix('/')?;
        let (file, replies) = self.files.iter().find(|(file, _)| file.name == name)?;
        Some(replies[encoding as usize].get_or_init(|| {
            let reply = Reply::new(file.content_type, file.bytes)
                .with(header::CACHE_CONTROL, "public, max-age=31536000, immutable");
            match (self.bundle.filter(|_| name.ends_with(".wasm")), encoding) {
                (Some(bundle), Encoding::Brotli) => reply.encoded_as("br", bundle.wasm_brotli),
                (Some(bundle), Encoding::Gzip) => reply.encoded_as("gzip", bundle.wasm_gzip),
                _ => reply.compressed(encoding),
            }
        }))
    }
}
