//! One page of a static site.

use std::{cell::RefCell, sync::Arc};

use app::{Site, island::Fetched};
use model::{
    Address, Atlas, Block, Form, Host, Link, Page, Problem, Route,
    settings::{LeagueSettings, ViewSettings},
};
use pages::{Library, Request};

use crate::relink;

pub struct Written {
    pub html: String,
    /// The name and the bytes of its map, for the browser.
    pub atlas: Option<(String, Vec<u8>)>,
    /// The pages that it leads to.
    pub leads_to: Vec<Address>,
}

/// With the league that the page's links hand on, which a server would find from the club.
fn with_its_league(library: &Library, address: &Address) -> Address {
    let data = &library.data;
    let rows = data.team_seasons.iter().filter(|row| match address.route() {
        Some(Route::Club) => Some(&*data.clubs[row.club].id) == address.get("club"),
        _ => false,
    });
    let league = rows.max_by_key(|row| row.season).map_or("", |row| &data.leagues[row.league].code);
    address.clone().add(LeagueSettings::league().0.name, league)
}

/// Eras and form are worked out when they are asked for, which takes a server.
fn without_eras(atlas: &Atlas) -> Atlas {
    let others = atlas.others.iter().filter(|entry| !entry.is_era).cloned().collect();
    Atlas { others, has_form: false, ..atlas.clone() }
}

fn answer(library: &Library, address: &Address) -> Result<Page, Problem> {
    let request = Request { library, address, progress: &Default::default(), tables_only: false };
    let sendable = |page: Page| page.atlas.as_deref().map_or(Ok(()), pages::check_sendable).map(|()| page);
    pages::page(&request).and_then(sendable)
}

/// What all the pages of one site share.
pub struct Frame {
    pub assets: String,
    /// The sections that the data cannot fill.
    pub absent: Vec<Route>,
    /// The section that `index.html` shows.
    pub home: Route,
}

impl Frame {
    pub fn new(library: &Library, assets: String) -> Result<Self, Problem> {
        use Route::*;
        let (mut absent, mut home) = (Vec::new(), None);
        for route in [Map, Records, Findings, Trajectories, Players, Styles, Club, Cluster] {
            match answer(library, &Address::of(route)) {
                // Its page is only a search box, which opens with nothing to find.
                Ok(_) if route == Club && library.data.team_seasons.is_empty() => absent.push(route),
                Ok(_) => home = home.or(Some(route)),
                Err(_) => absent.push(route),
            }
        }
        let home =
            home.ok_or_else(|| Problem::missing("These files fill no page, so there is no site to write."))?;
        Ok(Self { assets, absent, home })
    }
}

pub fn write(library: &Library, address: &Address, frame: &Frame) -> Written {
    let (stem, mut address) = (address.file_stem(), with_its_league(library, address));
    // Links that the browser makes lead to every league's pages, so each has a file. A refusal's advice is for the
    // site's maker, and not for its readers.
    let mut page = answer(library, &address).unwrap_or_else(|_| {
        Page::new("Sorry", "Nothing to show here", "This site’s data is not enough for this page.")
    });
    // The usual league's map must say which it is, or a pick on it would be looked for among them all.
    if let Some(league) = page.map_fields.iter().find(|field| field.name == LeagueSettings::league().0.name) {
        address = address.or(LeagueSettings::league(), league.value.clone());
    }
    let leads_to = RefCell::new(Vec::new());
    let relink = |href: &str| {
        if !href.starts_with('/') {
            return Some(href.to_owned());
        }
        let (to, anchor) =
            (Address::parse(href).on(Host::Folder), href.find('#').map_or("", |at| &href[at..]));
        // Such a link would seem to do nothing.
        let only_carries =
            to.file_stem() == address.file_stem() && to.of_its_file() != to && page_lacks_a_map(&to);
        let is_an_era = to.text(ViewSettings::pick()).is_some_and(|id| pages::is_an_era(&library.data, id));
        let is_kept = to.is_offered() && !only_carries && !(is_an_era && to.route() == Some(Route::Map));
        leads_to.borrow_mut().extend(is_kept.then(|| to.of_its_file().on(Host::Server)));
        is_kept.then(|| format!("{to}{anchor}"))
    };
    page.top.push(Block::Form(Form::new(&address, std::mem::take(&mut page.map_fields))));
    if stem == Address::of(frame.home).file_stem()
        && frame.home != Route::Cluster
        && !library.data.tables.is_empty()
    {
        page.top.push(Block::Links(vec![Link::new("The groups of each table", Address::of(Route::Cluster))]));
    }
    (page.top, page.blocks) = (relink::blocks(page.top, &relink), relink::blocks(page.blocks, &relink));
    page.onward = page.onward.map(|onward| onward.on(Host::Folder));
    page.atlas = page.atlas.map(|atlas| Arc::new(without_eras(&atlas)));

    let mut leads_to = leads_to.into_inner();
    let elsewhere =
        page.atlas.iter().flat_map(|atlas| &atlas.others).filter(|entry| !entry.preset.is_empty());
    leads_to.extend(elsewhere.map(|entry| address.with_preset_alone(&entry.preset)));
    let bytes = |atlas: &Arc<Atlas>| Fetched { atlas: atlas.clone(), clubs: Vec::new() }.to_bytes();
    let atlas = page.atlas.as_ref().map(|atlas| (format!("atlas/{stem}.bin"), bytes(atlas)));
    let site = Site {
        address: address.on(Host::Folder),
        origin: String::new(),
        assets: frame.assets.clone(),
        absent: frame.absent.clone(),
        has_bundle: true,
        atlas: atlas.as_ref().map(|(name, _)| name.clone()),
    };
    Written { html: app::to_html(|| app::document(page, site)), atlas, leads_to }
}

fn page_lacks_a_map(address: &Address) -> bool {
    !address.route().is_some_and(Route::has_map)
}
