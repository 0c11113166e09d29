//! The style sheet, fonts, scripts and wasm.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

/// The browser's half of the app, as the build made it.
#[derive(Clone, Copy, Hash)]
pub struct Bundle {
    pub script: &'static [u8],
    pub wasm: &'static [u8],
    pub wasm_brotli: &'static [u8],
    pub wasm_gzip: &'static [u8],
}

#[derive(Clone, Copy, Hash)]
pub struct Asset {
    pub name: &'static str,
    pub content_type: &'static str,
    pub bytes: &'static [u8],
}

const SCRIPT: &str = "text/javascript; charset=utf-8";

pub(crate) const LATIN_FONTS: [(&str, &[u8]); 2] = [
    ("inter-regular.woff2", include_bytes!("../../charts/fonts/Inter-Regular-Latin.woff2")),
    ("inter-bold.woff2", include_bytes!("../../charts/fonts/Inter-Bold-Latin.woff2")),
];

pub(crate) static STYLE: LazyLock<String> = LazyLock::new(|| {
    let sheets = [
        include_str!("../../../style/base.css"),
        include_str!("../../../style/charts.css"),
        include_str!("../../../style/explorer.css"),
        include_str!("../../../style/panel.css"),
        include_str!("../../../style/publish.css"),
    ];
    charts::theme::style_sheet() + &sheets.concat()
});

/// Every file, and a folder for them whose name changes whenever they do.
pub fn all(bundle: Option<Bundle>) -> (String, Vec<Asset>) {
    let asset = |name, content_type, bytes| Asset { name, content_type, bytes };
    let [regular, bold] = charts::export::FONT_FILES;
    let mut files = vec![
        asset("main.css", "text/css; charset=utf-8", STYLE.as_bytes()),
        asset("site.js", SCRIPT, include_bytes!("../../../public/site.js")),
        asset("editor.js", SCRIPT, include_bytes!("../../../public/editor.js")),
        asset("inter-regular.otf", "font/otf", regular),
        asset("inter-bold.otf", "font/otf", bold),
    ];
    files.extend(LATIN_FONTS.map(|(name, bytes)| asset(name, "font/woff2", bytes)));
    files.extend(bundle.iter().flat_map(|bundle| {
        [
            asset("hydrate.js", SCRIPT, bundle.script),
            asset("hydrate_bg.wasm", "application/wasm", bundle.wasm),
        ]
    }));
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    (format!("assets/{:x}", hasher.finish() as u32), files)
}
