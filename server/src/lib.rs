//! The axum server. [`serve`] fits the first map, listens, and answers until it is told to stop.

mod answer;
mod assets;
mod background_pools;
mod guard;
mod jobs;
mod listen;
mod render;
mod reply;
mod routes;
mod uploads;
mod visit;
mod watch;

use std::{
    path::PathBuf,
    sync::{Arc, RwLock},
};

use anyhow::anyhow;
use model::{Address, Route};
use pages::Library;
use publish::Bundle;

pub struct Config {
    pub host: String,
    pub port: u16,
    /// The address that visitors use, where a proxy stands in front.
    pub public_url: Option<String>,
    /// Files and folders to read, and to watch for changes.
    pub data: Vec<PathBuf>,
    /// How to read them.
    pub choices: ingest::Choices,
    pub built_in: bool,
    /// `None` allows uploads only where nobody but this machine's user can connect, who then owns
    /// them all. `Some(true)` means that there are other visitors.
    pub uploads: Option<bool>,
    pub store: Option<PathBuf>,
    pub store_limit: u64,
    /// Absent where the toolchain had no wasm target.
    pub bundle: Option<Bundle>,
}

struct App {
    library: RwLock<Arc<Library>>,
    assets: assets::Assets,
    guard: guard::Guard,
    jobs: jobs::Jobs,
    /// Of the server's own data. Each open upload has its own.
    replies: reply::Replies,
    uploads: Option<uploads::Uploads>,
}

impl App {
    fn new(config: &Config, library: Library, on_loopback: bool) -> anyhow::Result<Self> {
        let is_personal = on_loopback && config.public_url.is_none();
        let uploads =
            config.uploads.unwrap_or(is_personal).then(|| uploads::Uploads::open(config)).transpose()?;
        Ok(Self {
            library: RwLock::new(Arc::new(library)),
            assets: assets::Assets::new(config.bundle),
            guard: guard::Guard::new(config, on_loopback, uploads.is_some())?,
            jobs: jobs::Jobs::new(),
            replies: reply::Replies::new(12_000_000),
            uploads,
        })
    }

    fn library(&self) -> Arc<Library> {
        self.library.read().expect("nothing panics while swapping the library").clone()
    }
}

/// `loaded` may refuse the data; `listening` is told the address once requests will be answered.
pub fn serve(
    config: Config,
    loaded: impl FnOnce(&Library) -> anyhow::Result<()>,
    listening: impl FnOnce(&str),
) -> anyhow::Result<()> {
    let listener = listen::bind(&config.host, config.port)?;
    let socket = listener.local_addr()?;
    let (library, watcher) = watch::Watcher::load(&config).map_err(|why| anyhow!(why))?;
    loaded(&library)?;
    // The first map is fitted before anyone asks. Data with no map still has its other pages.
    let _ = pages::page(&pages::Request {
        library: &library,
        address: &Address::of(Route::Map),
        progress: &Default::default(),
        tables_only: false,
    });

    let app = Arc::new(App::new(&config, library, socket.ip().is_loopback())?);
    if !config.data.is_empty() {
        let app = app.clone();
        std::thread::spawn(move || {
            watcher.watch(|library| {
                *app.library.write().expect("nothing panics while swapping the library") = Arc::new(library)
            })
        });
    }

    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        // Fails only if a Leptos executor is already set, which is as good.
        let _ = any_spawner::Executor::init_tokio();
        let host = if socket.ip().is_unspecified() {
            format!("127.0.0.1:{}", socket.port())
        } else {
            socket.to_string()
        };
        listen::run(listener, routes::router(app), || listening(&format!("http://{host}"))).await
    });
    // A fit that is still running has nobody left to answer.
    runtime.shutdown_background();
    served
}
