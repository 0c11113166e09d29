//! A figure as a file that is ready to publish.

mod paint;

use std::sync::{Arc, LazyLock};

pub use paint::svg;
use resvg::{tiny_skia, usvg};

/// The regular and the bold, which the page is sent too.
pub const FONT_FILES: [&[u8]; 2] =
    [include_bytes!("../../fonts/Inter-Regular.otf"), include_bytes!("../../fonts/Inter-Bold.otf")];

static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    FONT_FILES.iter().for_each(|file| fonts.load_font_data(file.to_vec()));
    Arc::new(fonts)
});

/// Draws what [`svg`] wrote, with the embedded font.
pub fn png(svg: &str) -> Result<Vec<u8>, String> {
    let fonts = usvg::FontdbResolver::new(|| FONTS.clone());
    let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| error.to_string())?;
    let size = tree.size().to_int_size();
    let pixels = tiny_skia::Pixmap::new(size.width(), size.height()).filter(|_| size.height() <= 30_000);
    let mut pixels = pixels.ok_or("This chart is too tall for a PNG. Download it as SVG.")?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| error.to_string())
}
