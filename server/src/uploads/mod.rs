//! A user's own files: private, stored whole, and opened by the `data` setting of any address.

mod access;
mod archive;
mod columns;
mod deleting;
mod keys;
pub mod manage;
mod manifest;
mod opened;
pub mod page;
pub mod receive;
mod refusal;
mod remembered;
mod settings;
mod store;
pub mod studies;
pub mod this_season;
mod visitor;

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use ingest::{Options, Source, limits::MB};
use keys::Token;
use manifest::Manifest;
use model::{Address, Problem};
use moka::sync::Cache;
use opened::{OpenUploads, Opened};
use pages::Library;
use store::Store;
pub use visitor::Visitor;

use crate::{Config, jobs::Lane, visit::Visit};

/// The most that one upload may hold, over everything that is added to it.
const MOST_BYTES: u64 = 250 * MB as u64;
const MOST_FILES: usize = 5_000;

pub struct Uploads {
    store: Store,
    options: Options,
    open: OpenUploads,
    /// Uploads that may be arriving at once.
    arriving: tokio::sync::Semaphore,
    /// The key and the next page for each form that has just been sent, by a digest of it.
    just_sent: Cache<[u8; 32], (Token, Address)>,
    /// What each recent deletion removed, in words, by its receipt.
    deletions: Cache<String, String>,
}

/// An upload as it was when a request came.
struct Upload {
    key: Token,
    manifest: Manifest,
    opened: Arc<Opened>,
}

fn kept_for<K: std::hash::Hash + Eq + Send + Sync + 'static, V: Clone + Send + Sync + 'static>(
    time: Duration,
) -> Cache<K, V> {
    Cache::builder().max_capacity(1_000).time_to_live(time).build()
}

impl Uploads {
    pub fn open(config: &Config) -> anyhow::Result<Self> {
        let platform = || {
            directories::ProjectDirs::from("", "", "team-style-map")
                .map(|folders| folders.data_dir().to_owned())
        };
        let folder =
            config.store.clone().or_else(platform).context(
                "There is no data folder for uploads. Choose one with --store, or use --uploads off.",
            )?;
        let store = Store::new(&folder, config.store_limit);
        if store.root().exists() {
            match store.lock() {
                Ok(locked) => locked.sweep(),
                Err(error) => {
                    tracing::warn!("The store cannot be locked, so uploads cannot be changed: {error}.")
                }
            }
        }
        Ok(Self {
            store,
            options: Options { built_in: config.built_in, as_tables: false },
            open: OpenUploads::default(),
            arriving: tokio::sync::Semaphore::new(8),
            just_sent: kept_for(Duration::from_secs(20)),
            deletions: kept_for(Duration::from_secs(60)),
        })
    }

    fn of(visit: &Visit) -> Result<&Self, Problem> {
        visit.app.uploads.as_ref().ok_or_else(|| Problem::missing("Uploads are off on this server."))
    }

    /// The visitor's uploads, the latest changed first. One that cannot be read has no manifest.
    fn owned_by(&self, visit: &Visit) -> Vec<(Token, Option<Manifest>)> {
        let keys = if visit.visitor.is_local { self.store.keys() } else { visit.visitor.keys.clone() };
        let stored = keys.into_iter().filter(|key| self.store.holds(key));
        let mut owned: Vec<_> = stored.map(|key| (key.clone(), self.store.manifest(&key).ok())).collect();
        owned.sort_by_key(|(_, manifest)| {
            std::cmp::Reverse(manifest.as_ref().map(|manifest| manifest.revision))
        });
        owned
    }

    fn upload(&self, key: Token, manifest: Manifest) -> Upload {
        Upload { opened: self.open.get(key.id(), manifest.revision), key, manifest }
    }
}

impl Upload {
    fn sources(&self, uploads: &Uploads) -> Vec<Source> {
        self.manifest.sources(|file| uploads.store.path(&self.key, file))
    }

    /// A version that is the same whenever this revision is read, so that open pages keep working.
    fn versioned(&self, visit: &Visit, mut library: Library) -> Library {
        library.version = self.manifest.revision ^ visit.app.library().version;
        library
    }

    fn library(&self, visit: &Visit) -> Result<&Library, Problem> {
        let uploads = Uploads::of(visit)?;
        let load = || {
            let library =
                Library::load(&self.sources(uploads), uploads.options).map_err(Problem::unanswerable)?;
            Ok(self.versioned(visit, library))
        };
        self.opened.library.get_or_init(load).as_ref().map_err(Problem::clone)
    }

    /// The lane for a page that is light once the files have been read.
    fn light_lane(&self) -> Lane {
        if self.opened.library.get().is_some() { Lane::Uploaded } else { Lane::Heavy }
    }
}
