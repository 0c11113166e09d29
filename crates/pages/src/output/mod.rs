//! A page, or one part of it, as a file. The server and the command line give the same bytes.

mod machine;
mod own_words;
mod text;

use std::borrow::Cow;

use charts::profile;
use model::{Figure, Look, Page, Problem, Table, settings::CommonSettings, words};
pub use own_words::editor;

use crate::{Request, atlas::Selection};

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

/// The part that holds the rows of what is chosen on a map.
const VIEW: &str = "view";
/// The chart and the table of a map's pick.
const PROFILE: &str = "profile";

/// The chart with the id `part`, or else the page's first.
pub fn figure(request: &Request, page: &Page, part: Option<&str>) -> Result<Figure, Problem> {
    let selection = page.atlas.as_ref().map(|atlas| Selection::new(atlas, request.address)).transpose()?;
    let sides = selection.as_ref().map_or(Vec::new(), Selection::sides);
    let of_map =
        selection.iter().map(|_| "map").chain(sides.first().map(|_| PROFILE)).map(|id| (id, (id, None)));
    if selection.is_none() && page.figures().next().is_none() {
        return Err(Problem::missing(format!("There is no chart here. {}", page.lead)));
    }
    let own = page.figures().map(|figure| (figure.id.as_str(), (figure.id.as_str(), Some(figure))));
    let (id, own) = choose(of_map.chain(own).collect::<Vec<_>>().into_iter(), part, "chart")?;
    let look = Look::of(request.address, Some(id))?;
    let mut figure = match (own, selection) {
        (Some(figure), _) => figure.clone(),
        (None, Some(selection)) if id == "map" => {
            own_words::check_dots(&look, selection.atlas, &selection.is_in_sight(), request.address)?;
            return Ok(own_words::retitled(selection.map(request.address, &page.lead), look));
        }
        _ => profile::figure(&sides),
    };
    own_words::name_dots(&mut figure, &look, request.address)?;
    let figure = match figure.export_title.clone() {
        Some(title) => Figure { note: format!("{}. {}", figure.title, figure.note), title, ..figure },
        None => figure,
    };
    Ok(own_words::retitled(Figure { kicker: page.kicker.clone(), ..figure }, look))
}

fn table<'a>(request: &Request, page: &'a Page, part: Option<&str>) -> Result<Cow<'a, Table>, Problem> {
    let part = part.or(page.main_table.filter(|&id| page.tables().any(|table| table.id == id)));
    let tables: Vec<_> = page.tables().map(|table| (table.id.as_str(), table)).collect();
    let own = choose(tables.into_iter(), part, "table").map(Cow::Borrowed);
    if own.is_ok() || ![Some(VIEW), Some(PROFILE)].contains(&part) {
        return own;
    }
    // A page that was made for its tables has no map yet.
    let Some(atlas) = crate::page(&Request { tables_only: false, ..*request })?.atlas else { return own };
    let selection = Selection::new(&atlas, request.address)?;
    match selection.sides() {
        _ if part == Some(VIEW) => {
            Ok(Cow::Owned(selection.rows(&*table(request, page, Some(&atlas.table))?)))
        }
        sides if sides.is_empty() => Err(Problem::invalid("Pick a dot to have its profile.")),
        sides => Ok(Cow::Owned(profile::table(&sides))),
    }
}

pub struct File {
    /// What it holds, in words.
    pub title: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// Its title gains the league or the club that the page's kicker begins with.
    pub fn named(page: &Page, title: &str, bytes: Vec<u8>) -> Self {
        let subject = page.kicker.split([',', '·']).next().unwrap_or_default().trim();
        Self {
            title: if title.contains(subject) { title.to_owned() } else { format!("{subject} {title}") },
            bytes,
        }
    }
}

/// `page` is the answer to `request`. With no `part`: the main chart or table, or all of it as JSON.
pub fn write(request: &Request, page: &Page, part: Option<&str>, format: Format) -> Result<File, Problem> {
    let file = |title: &str, bytes: Vec<u8>| File::named(page, title, bytes);
    let of_table = |write: fn(&Table) -> Vec<u8>| {
        table(request, page, part).map(|table| file(&table.title, write(&table)))
    };
    match (format, part) {
        (Format::Table, None) if page.downloads.is_empty() => {
            Ok(file(&page.headline, text::page(page).into_bytes()))
        }
        (Format::Table, _) => of_table(|table| text::table(table).into_bytes()),
        (Format::Csv, _) if request.address.read::<CommonSettings>()?.excel => {
            of_table(|table| ["\u{feff}".as_bytes(), &machine::csv(table)].concat())
        }
        (Format::Csv, _) => of_table(machine::csv),
        (Format::Json, None) => Ok(file(&page.headline, machine::page_json(page))),
        (Format::Json, _) => of_table(machine::table_json),
        (Format::Svg | Format::Png, _) => {
            let figure = figure(request, page, part)?;
            let svg = charts::export::svg(&figure, &page.source);
            let bytes = if format == Format::Png {
                charts::export::png(&svg).map_err(Problem::unanswerable)?
            } else {
                svg.into_bytes()
            };
            Ok(file(&figure.title, bytes))
        }
    }
}
