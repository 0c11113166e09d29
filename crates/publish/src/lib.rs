//! What needs no server: a part of a page as a file, a chart as one file of HTML, and the dashboard as a static [`site`].

pub mod assets;
mod one_file;
mod relink;
pub mod site;

pub use assets::Bundle;
use model::{Page, Problem};
use pages::{
    Request,
    output::{self, File},
};

/// The kind of file that a part of a page is wanted as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A chart that carries the browser's bundle.
    Html,
    Plain(output::Format),
}

impl FileKind {
    pub fn all() -> impl Iterator<Item = Self> {
        output::Format::ALL.into_iter().map(|(_, format)| Self::Plain(format)).chain([Self::Html])
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        if let Self::Plain(format) = self { format.name() } else { "html" }
    }

    pub fn is_chart(self) -> bool {
        if let Self::Plain(format) = self { format.is_picture() } else { true }
    }
}

/// `page` is the answer to `request`. The server and the command line give the same bytes.
pub fn write(
    request: &Request,
    page: &Page,
    part: Option<&str>,
    kind: FileKind,
    bundle: Option<Bundle>,
) -> Result<File, Problem> {
    match kind {
        FileKind::Plain(format) => output::write(request, page, part, format),
        FileKind::Html => one_file::write(request, page, part, bundle),
    }
}
