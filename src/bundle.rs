//! The browser's half of the app, which `build.rs` makes.

use publish::Bundle;

pub const HOW_TO_ADD_IT: &str = "run\n  rustup target add wasm32-unknown-unknown\nand install it again.";

/// `None` where the toolchain had no wasm target.
pub fn bundle() -> Option<Bundle> {
    let bundle = Bundle {
        script: include_bytes!(concat!(env!("OUT_DIR"), "/hydrate.js")),
        wasm: include_bytes!(concat!(env!("OUT_DIR"), "/hydrate_bg.wasm")),
        wasm_brotli: include_bytes!(concat!(env!("OUT_DIR"), "/hydrate_bg.wasm.br")),
        wasm_gzip: include_bytes!(concat!(env!("OUT_DIR"), "/hydrate_bg.wasm.gz")),
    };
    Some(bundle).filter(|bundle| !bundle.wasm.is_empty())
}
