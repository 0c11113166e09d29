//! Builds the browser's half of the app, for the binary to embed.
//!
//! Without the wasm target the bundle is left empty, and the server renders everything.

use std::{
    env,
    error::Error,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

const TARGET: &str = "wasm32-unknown-unknown";
const SOURCES: [&str; 7] =
    ["app", "crates/analysis", "crates/charts", "crates/hydrate", "crates/model", "Cargo.toml", "Cargo.lock"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed={source}"));
    println!("cargo::rerun-if-env-changed=TEAM_STYLE_MAP_NO_WASM");
    let only_checking = env::var_os("CLIPPY_ARGS").is_some()
        || env::var("RUSTC_WRAPPER").is_ok_and(|wrapper| wrapper.contains("rust-analyzer"));
    if only_checking || env::var_os("TEAM_STYLE_MAP_NO_WASM").is_some() || !has_target()? {
        for file in ["hydrate.js", "hydrate_bg.wasm", "hydrate_bg.wasm.br", "hydrate_bg.wasm.gz"] {
            fs::write(out.join(file), [])?;
        }
        return Ok(());
    }

    // Beside the outer build's folders, whose lock this build must not wait for.
    let folder = out.ancestors().nth(4).ok_or("OUT_DIR is too shallow")?.join("wasm");
    let built = Command::new(env::var("CARGO")?)
        .args([
            "build",
            "--locked",
            "--package",
            "hydrate",
            "--profile",
            "wasm",
            "--target",
            TARGET,
            "--target-dir",
        ])
        .arg(&folder)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_INCREMENTAL")
        .status()?;
    if !built.success() {
        return Err("the browser bundle did not build".into());
    }
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(folder.join(TARGET).join("wasm/hydrate.wasm"))
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&out)?;
    let wasm = fs::read(out.join("hydrate_bg.wasm"))?;
    let mut brotli = brotli::CompressorWriter::new(Vec::new(), 1 << 16, 11, 22);
    brotli.write_all(&wasm)?;
    fs::write(out.join("hydrate_bg.wasm.br"), brotli.into_inner())?;
    // It is most of a chart's own file, and Zopfli's gzip is a twentieth smaller than zlib's.
    let options = zopfli::Options { iteration_count: std::num::NonZero::<u64>::MIN, ..Default::default() };
    let gzip = fs::File::create(out.join("hydrate_bg.wasm.gz"))?;
    Ok(zopfli::compress(options, zopfli::Format::Gzip, &wasm[..], std::io::BufWriter::new(gzip))?)
}

fn has_target() -> Result<bool, Box<dyn Error>> {
    let printed = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?
        .stdout;
    let library = Path::new(std::str::from_utf8(&printed)?.trim());
    // So that adding the target later brings the bundle with the next build.
    if let Some(targets) = library.ancestors().nth(2).filter(|_| !library.is_dir()) {
        println!("cargo::rerun-if-changed={}", targets.display());
    }
    Ok(library.is_dir())
}
