//! The style sheet, fonts, scripts and wasm, under a folder whose name changes whenever they do.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{LazyLock, OnceLock},
};

use axum::http::header;

use crate::reply::{Encoding, Reply, WOFF2};

/// The browser's half of the app, as the build made it.
#[derive(Clone, Copy, Hash)]
pub struct Bundle {
    pub script: &'static [u8],
    pub wasm: &'static [u8],
    pub wasm_brotli: &'static [u8],
}

const SCRIPT: &str = "text/javascript; charset=utf-8";
static STYLE: LazyLock<String> = LazyLock::new(|| {
    let sheets = [
        include_str!("../../style/base.css"),
        include_str!("../../style/charts.css"),
        include_str!("../../style/explorer.css"),
        include_str!("../../style/panel.css"),
    ];
    charts::theme::style_sheet() + &sheets.concat()
});

/// A name, a content type and bytes.
type File = (&'static str, &'static str, &'static [u8]);

pub struct Assets {
    pub folder: String,
    pub bundle: Option<Bundle>,
    /// Each file, with its reply in each encoding once that has been asked for.
    files: Vec<(File, [OnceLock<Reply>; 3])>,
}

impl Assets {
    pub fn new(bundle: Option<Bundle>) -> Self {
        let [regular, bold] = charts::export::FONT_FILES;
        let files: [File; 6] = [
            ("main.css", "text/css; charset=utf-8", STYLE.as_bytes()),
            ("site.js", SCRIPT, include_bytes!("../../public/site.js")),
            ("inter-regular.otf", "font/otf", regular),
            ("inter-bold.otf", "font/otf", bold),
            (
                "inter-regular.woff2",
                WOFF2,
                include_bytes!("../../crates/charts/fonts/Inter-Regular-Latin.woff2"),
            ),
            ("inter-bold.woff2", WOFF2, include_bytes!("../../crates/charts/fonts/Inter-Bold-Latin.woff2")),
        ];
        let mut hasher = DefaultHasher::new();
        (files, bundle).hash(&mut hasher);
        let built = bundle.iter().flat_map(|bundle| {
            [("hydrate.js", SCRIPT, bundle.script), ("hydrate_bg.wasm", "application/wasm", bundle.wasm)]
        });
        let files = files.into_iter().chain(built).map(|file| (file, Default::default())).collect();
        Self { folder: format!("/assets/{:x}", hasher.finish() as u32), bundle, files }
    }

    pub fn get(&self, path: &str, encoding: Encoding) -> Option<&Reply> {
        let name = path.strip_prefix(&self.folder)?.strip_prefix('/')?;
        let ((_, content_type, bytes), replies) = self.files.iter().find(|(file, _)| file.0 == name)?;
        Some(replies[encoding as usize].get_or_init(|| {
            let reply = Reply::new(content_type, *bytes)
                .with(header::CACHE_CONTROL, "public, max-age=31536000, immutable");
            match self.bundle.filter(|_| name.ends_with(".wasm") && encoding == Encoding::Brotli) {
                Some(bundle) => reply.encoded_as("br", bundle.wasm_brotli),
                None => reply.compressed(encoding),
            }
        }))
    }
}
