//! Reads each letter's advance from the fonts, so that the layout can measure text without carrying them.

use std::{env, error::Error, fmt::Write, fs, path::Path};

use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};

/// Fine enough for a label, and coarse enough for the widest letter to fit a byte.
const STEPS_TO_AN_EM: f32 = 128.0;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=fonts");
    let (regular, bold) = (fs::read("fonts/Inter-Regular.otf")?, fs::read("fonts/Inter-Bold.otf")?);
    let fonts = [FontRef::new(&regular)?, FontRef::new(&bold)?];
    let mut table = String::new();
    for (letter, _) in fonts[0].charmap().mappings() {
        let advance = |font: &FontRef| {
            let metrics = font.glyph_metrics(Size::new(STEPS_TO_AN_EM), LocationRef::default());
            Some(metrics.advance_width(font.charmap().map(letter)?)?.round() as u8)
        };
        let advances: Option<Vec<u8>> = fonts.iter().map(advance).collect();
        write!(table, "({letter}, {:?}),", advances.ok_or("the two fonts must have the same letters")?)?;
    }
    let source = format!(
        "const STEPS_TO_AN_EM: f32 = {STEPS_TO_AN_EM:?};\nconst ADVANCES: &[(u16, [u8; 2])] = &[{table}];"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("advances.rs"), source)?)
}
