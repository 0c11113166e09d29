//! Writes the small built-in tables: `tables SOURCE_DATA OUTPUT_FOLDER`.

use std::path::PathBuf;

fn main() -> anyhow::Result<()> {
    let folders: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [source, output] = &folders[..] else { anyhow::bail!("usage: tables SOURCE_DATA OUTPUT_FOLDER") };
    for (name, table) in derive::tables(source)? {
        std::fs::write(output.join(name), table)?;
    }
    Ok(())
}
