//! A page, or one part of it, as a file. The server and the command line give the same bytes.

mod machine;
mod text;

use model::{Figure, Page, Problem, Table, words};

use crate::{Request, atlas, lookup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Table,
    Csv,
    Json,
    Svg,
    Png,
}

impl Format {
    pub const ALL: [(&str, Self); 5] = [
        ("table", Self::Table),
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("svg", Self::Svg),
        ("png", Self::Png),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(own, _)| *own == name).map(|&(_, format)| format)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

fn choose<'a, T>(
    mut parts: impl Iterator<Item = (&'a str, T)> + Clone,
    wanted: Option<&str>,
    kind: &str,
) -> Result<T, Problem> {
    let ids: Vec<&str> = parts.clone().map(|(id, _)| id).collect();
    parts.find(|(id, _)| wanted.is_none_or(|wanted| *id == wanted)).map(|(_, part)| part).ok_or_else(|| {
        match wanted {
            Some(wanted) if !ids.is_empty() => Problem::missing(format!(
                "There is no {kind} “{wanted}” here. There is {}.",
                words::list(&ids, "and")
            )),
            _ => Problem::missing(format!("There is no {kind} here.")),
        }
    })
}

/// The chart with the id `part`, or else the page's first.
pub fn figure(request: &Request, page: &Page, part: Option<&str>) -> Result<Figure, Problem> {
    let figures: Vec<_> = (page.atlas.iter().map(|_| ("map", None)))
        .chain(page.figures().map(|figure| (figure.id.as_str(), Some(figure))))
        .collect();
    match (choose(figures.into_iter(), part, "chart")?, &page.atlas) {
        (None, Some(atlas)) => {
            Ok(atlas::figure(atlas, &lookup::view(atlas, request.address)?, request.address))
        }
        (figure, _) => Ok(figure.cloned().unwrap_or_default()),
    }
}

fn table<'a>(page: &'a Page, part: Option<&str>) -> Result<&'a Table, Problem> {
    choose(
        page.tables().map(|table| (table.id.as_str(), table)).collect::<Vec<_>>().into_iter(),
        part,
        "table",
    )
}

/// `page` is the answer to `request`. With no `part`: the main chart or table, or all of it as JSON.
pub fn write(request: &Request, page: &Page, part: Option<&str>, format: Format) -> Result<Vec<u8>, Problem> {
    let svg = || Ok(charts::export::svg(&figure(request, page, part)?, &page.kicker, &page.source));
    Ok(match (format, part) {
        (Format::Table, None) if page.downloads.is_empty() => text::page(page).into_bytes(),
        (Format::Table, _) => text::table(table(page, part)?).into_bytes(),
        (Format::Csv, _) => machine::csv(table(page, part)?),
        (Format::Json, None) => machine::page_json(page),
        (Format::Json, _) => machine::table_json(table(page, part)?),
        (Format::Svg, _) => svg()?.into_bytes(),
        (Format::Png, _) => charts::export::png(&svg()?).map_err(Problem::unanswerable)?,
    })
}
