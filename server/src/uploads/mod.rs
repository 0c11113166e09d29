//! A user's own files: private, stored whole, and opened by the `data` setting of any address.

mod columns;
pub mod page;
pub mod routes;
mod store;

use std::{io::ErrorKind, sync::Arc};

use anyhow::Context;
use ingest::{Content, Options, Source};
use model::Problem;
use moka::{policy::EvictionPolicy, sync::Cache};
use pages::Library;
use store::{Manifest, Store, StoredFile, Token};

use crate::{Config, answer::Visit};

/// How many uploads are kept read and fitted.
const KEPT_OPEN: u64 = 3;

pub struct Uploads {
    store: Store,
    options: Options,
    libraries: Cache<(Token, u64), Arc<Library>>,
    /// Uploads that may be arriving at once.
    arriving: tokio::sync::Semaphore,
}

pub struct Upload {
    token: Token,
    pub manifest: Manifest,
}

fn source(file: &StoredFile, path: std::path::PathBuf) -> Source {
    Source {
        name: file.name.clone(),
        content: Content::File(path),
        renames: file.columns.clone(),
        recency: 0,
    }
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
        store.sweep();
        let libraries =
            Cache::builder().max_capacity(KEPT_OPEN).eviction_policy(EvictionPolicy::lru()).build();
        Ok(Self {
            store,
            options: Options { built_in: config.built_in, as_tables: false },
            libraries,
            arriving: tokio::sync::Semaphore::new(8),
        })
    }

    fn of(visit: &Visit) -> Result<&Self, Problem> {
        visit.app.uploads.as_ref().ok_or_else(|| Problem::missing("Uploads are off on this server."))
    }

    fn sources(&self, upload: &Upload) -> Vec<Source> {
        let in_order_added = (0..).zip(&upload.manifest.files);
        in_order_added
            .map(|(recency, file)| Source { recency, ..source(file, self.store.path(&upload.token, file)) })
            .collect()
    }
}

impl Upload {
    /// The upload that a visit's address is about, if any.
    pub fn named_by(visit: &Visit) -> Result<Option<Self>, Problem> {
        let Some(text) = visit.address.get("data") else { return Ok(None) };
        let gone = || Problem::missing("There is no upload at this address. It may have been deleted.");
        let token = Token::try_from(text.to_owned()).map_err(|_| gone())?;
        match Uploads::of(visit)?.store.manifest(&token) {
            Ok(manifest) => Ok(Some(Self { token, manifest })),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(gone()),
            Err(error) => Err(Problem::unanswerable(format!("This upload cannot be opened: {error}."))),
        }
    }

    fn required_by(visit: &Visit) -> Result<Self, Problem> {
        Self::named_by(visit)?.ok_or_else(|| Problem::invalid("This needs an upload’s address."))
    }

    pub fn library(&self, visit: &Visit) -> Result<Arc<Library>, Problem> {
        let uploads = Uploads::of(visit)?;
        let library = uploads.libraries.try_get_with((self.token.clone(), self.manifest.revision), || {
            let mut library =
                Library::load(&uploads.sources(self), uploads.options).map_err(Problem::unanswerable)?;
            library.version = self.manifest.revision ^ visit.app.library().version;
            Ok(Arc::new(library))
        });
        uploads.libraries.run_pending_tasks();
        library.map_err(Arc::unwrap_or_clone)
    }
}
