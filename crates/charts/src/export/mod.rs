//! A figure as a file that is ready to publish.

mod paint;

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

pub use paint::svg;
use resvg::{
    tiny_skia,
    usvg::{self, fontdb::Database},
};
use skrifa::{FontRef, MetadataProvider};

use crate::text::is_in_font;

/// The regular and the bold, which the page is sent too.
pub const FONT_FILES: [&[u8]; 2] =
    [include_bytes!("../../fonts/Inter-Regular.otf"), include_bytes!("../../fonts/Inter-Bold.otf")];

static OWN_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    FONT_FILES.iter().for_each(|file| fonts.load_font_data(file.to_vec()));
    Arc::new(fonts)
});

/// Only for letters that ours lack, because listing the machine's fonts is slow.
static ALL_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&OWN_FONTS);
    fonts.load_system_fonts();
    Arc::new(fonts)
});

fn can_draw(fonts: &Database, letter: char) -> bool {
    let has_letter = |data: &[u8], index| FontRef::from_index(data, index).ok()?.charmap().map(letter);
    fonts.faces().any(|face| fonts.with_face_data(face.id, has_letter).flatten().is_some())
}

/// Draws what [`svg`] wrote. A letter that no font has is a refusal, never a gap.
pub fn png(svg: &str) -> Result<Vec<u8>, String> {
    let foreign: BTreeSet<char> =
        svg.chars().filter(|&letter| !letter.is_ascii() && !is_in_font(letter)).collect();
    if let Some(letter) = foreign.iter().find(|&&letter| !can_draw(&ALL_FONTS, letter)) {
        return Err(format!(
            "A PNG cannot show “{letter}”, because no font on this machine has it. Download the chart as SVG, or install such a font."
        ));
    }
    let fonts = Arc::clone(if foreign.is_empty() { &OWN_FONTS } else { &ALL_FONTS });
    let fonts = usvg::FontdbResolver::new(move || fonts);
    let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| error.to_string())?;
    let size = tree.size().to_int_size();
    let pixels = tiny_skia::Pixmap::new(size.width(), size.height()).filter(|_| size.height() <= 30_000);
    let mut pixels = pixels.ok_or("This chart is too tall for a PNG. Download it as SVG.")?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| error.to_string())
}
