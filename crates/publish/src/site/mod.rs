//! The dashboard as static files. They all lie in one folder and link to each other by name, so any sub-path serves.

mod folder;
mod page;

use std::{
    collections::BTreeSet,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use anyhow::Error;
use app::island::Fetched;
use folder::Folder;
use model::{
    Address, Route,
    settings::{ALL_LEAGUES, ClubSettings, LeagueSettings},
};
use page::Frame;
use pages::{Library, Request};

use crate::assets::{self, Bundle};

pub struct Summary {
    pub pages: usize,
    pub bytes: u64,
}

/// The pages that the navigation and the search boxes can lead to. The slowest come first, so that none is left to the end.
fn first_pages(library: &Library, clubs: &[model::Entry]) -> Vec<Address> {
    let data = &library.data;
    let leagues =
        (0..data.leagues.len()).filter(|&n| !data.rows_of(n).is_empty()).map(|n| &*data.leagues[n].code);
    let of_league = |code: &str| {
        let routes = [Route::Findings, Route::Map, Route::Records, Route::Results, Route::Trajectories];
        // Positions belong to one division.
        let routes = routes.into_iter().filter(|&route| (route, code) != (Route::Trajectories, ALL_LEAGUES));
        routes.map(|route| Address::of(route).with(LeagueSettings::league(), code)).collect::<Vec<_>>()
    };
    let mut pages: Vec<Address> = [ALL_LEAGUES, ""].into_iter().chain(leagues).flat_map(of_league).collect();
    pages.extend([Route::Players, Route::Styles, Route::Club].map(Address::of));
    pages.extend(clubs.iter().map(|club| Address::of(Route::Club).with(ClubSettings::club(), &club.id)));
    pages
}

/// Writes some pages, and returns those that they lead to. It runs on threads of its own, because a fit cannot be
/// waited for on the pool that makes it.
fn write_pages(
    library: &Library,
    pages: &[Address],
    (folder, frame): (&Folder, &Frame),
    on_written: &(dyn Fn() + Sync),
) -> anyhow::Result<Vec<Address>> {
    let (next, leads_to) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || -> anyhow::Result<()> {
        while let Some(address) = pages.get(next.fetch_add(1, Ordering::Relaxed)) {
            let written = page::write(library, address, frame);
            folder.write(&(address.file_stem() + ".html"), written.html.as_bytes())?;
            written.atlas.iter().try_for_each(|(name, bytes)| folder.write(name, bytes))?;
            leads_to.lock().expect("nothing panics while it is held").extend(written.leads_to);
            on_written();
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("writing a page does not panic"))
    })?;
    Ok(leads_to.into_inner().expect("nothing panics while it is held"))
}

/// `progress` is told how many pages are written, and how many are known of.
pub fn write(
    library: &Library,
    root: &Path,
    bundle: Bundle,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> anyhow::Result<Summary> {
    let (folder, (assets, files)) = (Folder::open(root)?, assets::all(Some(bundle)));
    files.iter().try_for_each(|file| folder.write(&format!("{assets}/{}", file.name), file.bytes))?;
    let request = Request {
        library,
        address: &Address::of(Route::Club),
        progress: &Default::default(),
        tables_only: false,
    };
    let clubs = pages::searchable_clubs(&request).map_err(Error::msg)?;
    let (mut wanted, mut known, done) = (first_pages(library, &clubs), BTreeSet::new(), AtomicUsize::new(0));
    folder.write(app::CLUBS_IN_A_FOLDER, &Fetched { clubs, ..Fetched::default() }.to_bytes())?;
    let frame = Frame::new(library, assets).map_err(Error::msg)?;
    if frame.home != Route::Map {
        let home = Address::of(frame.home);
        folder.write("index.html", page::write(library, &home, &frame).html.as_bytes())?;
        known.insert(Address::of(Route::Map).file_stem());
        wanted.push(home);
    }
    while !wanted.is_empty() {
        wanted.retain(|address| known.insert(address.file_stem()));
        let on_written = || progress(done.fetch_add(1, Ordering::Relaxed) + 1, known.len());
        wanted = write_pages(library, &wanted, (&folder, &frame), &on_written)?;
        // Of two addresses for one file, the same must be taken every time.
        wanted.sort_by_cached_key(Address::to_string);
    }
    Ok(Summary { pages: known.len(), bytes: folder.finish()? })
}
