use std::sync::Arc;

use crate::{Address, Atlas, ClubSearch, Field, Figure, Form, Table};

/// Everything that a page says, apart from its markup.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub kicker: String,
    pub headline: String,
    pub lead: String,
    /// What comes above the map: settings, and notices about the data.
    pub top: Vec<Block>,
    pub atlas: Option<Arc<Atlas>>,
    /// Settings of the fit that stand among the map's own controls, where they keep up with its view.
    pub map_fields: Vec<Field>,
    pub blocks: Vec<Block>,
    /// The settings that the navigation hands on, where those are not the address's own.
    pub onward: Option<Address>,
    pub source: String,
    /// Two sentences on the method, to paste beside a chart.
    pub method: String,
    /// The id of the table that is written when none is named, where that is not the first.
    pub main_table: Option<&'static str>,
    /// Tables that download but are too long to show. The first is the page's main result.
    pub downloads: Vec<Table>,
    /// Single figures for the JSON output.
    pub facts: Vec<(&'static str, Fact)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Number(f64),
    Numbers(Vec<f64>),
    Text(String),
}

#[derive(Clone, Debug)]
pub enum Block {
    /// An anchor and its text.
    Heading(String, String),
    Subheading(String, Option<crate::Style>),
    Text(String),
    /// Small print.
    Note(String),
    /// Something that the reader must not miss.
    Notice(String, Option<Link>),
    /// Why a setting was refused.
    Refusal(String),
    Figure(Box<Figure>),
    Table(Table),
    /// An image, by its description and its address.
    Picture(Link),
    /// Other places to go.
    Links(Vec<Link>),
    /// What to do next, the likeliest first.
    Actions(Vec<Link>),
    /// An anchor, and links that change what is shown just below it.
    Tabs(String, Vec<Link>),
    /// The filters that are on. Each link takes its own off.
    Filters(Vec<Link>),
    /// Linked names, run together as a paragraph.
    Names(Vec<Link>),
    Form(Form),
    Search(ClubSearch),
    /// Columns that stack on a phone.
    Cards(Vec<Vec<Block>>),
    /// Set in a frame, as one thing among several.
    Framed(Vec<Block>),
    /// Closed until its summary is clicked.
    Folded(String, Vec<Block>),
    Progress(f32),
    FileWanted(Box<FileWanted>),
}

/// A match file that the page would show, with where to get it.
#[derive(Clone, Debug)]
pub struct FileWanted {
    /// Where the figures end, and what can be added. With these it is folded, beside the kicker.
    pub summary: Option<[String; 2]>,
    pub text: String,
    pub downloads: Vec<Link>,
    /// The server adds it, if it takes uploads.
    pub form: Option<Form>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub text: String,
    pub href: String,
    pub current: bool,
}

impl Link {
    pub fn new(text: impl Into<String>, to: impl ToString) -> Self {
        Self { text: text.into(), href: to.to_string(), current: false }
    }

    pub fn current_if(self, current: bool) -> Self {
        Self { current, ..self }
    }
}

impl Block {
    pub fn heading(anchor: &str, text: impl Into<String>) -> Self {
        Self::Heading(anchor.to_owned(), text.into())
    }

    /// This block and all that it holds.
    pub fn walk(&self) -> Vec<&Block> {
        let inner: Vec<&Block> = match self {
            Self::Cards(cards) => cards.iter().flatten().collect(),
            Self::Folded(_, blocks) | Self::Framed(blocks) => blocks.iter().collect(),
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Block::walk)).collect()
    }
}

impl From<Figure> for Block {
    fn from(figure: Figure) -> Self {
        Self::Figure(Box::new(figure))
    }
}

impl From<ClubSearch> for Block {
    fn from(search: ClubSearch) -> Self {
        Self::Search(search)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl Page {
    pub fn new(kicker: impl Into<String>, headline: impl Into<String>, lead: impl Into<String>) -> Self {
        Self { kicker: kicker.into(), headline: headline.into(), lead: lead.into(), ..Self::default() }
    }

    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        self.top.iter().chain(&self.blocks).flat_map(Block::walk)
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.all_blocks()
            .filter_map(|block| if let Block::Figure(figure) = block { Some(&**figure) } else { None })
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.downloads.iter().chain(self.all_blocks().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            Block::Figure(figure) => figure.twin.as_ref(),
            _ => None,
        }))
    }
}
