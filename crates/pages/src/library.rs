use std::{
    any::Any,
    fmt::Debug,
    sync::{Arc, LazyLock, OnceLock},
    time::SystemTime,
};

use ingest::{Dataset, Options, Part, Source};
use model::{PlayerMatches, Problem, TeamMatch};
use moka::{policy::EvictionPolicy, sync::Cache};

/// About how many bytes of fits one library remembers.
const MEMORY: u32 = 32_000_000;

/// How many of its shared studies one library keeps ready.
const PARTS_KEPT: u64 = 6;

type Remembered = (Arc<dyn Any + Send + Sync>, u32);

/// A data set, and the fits that have been made of it.
pub struct Library {
    pub data: Dataset,
    pub built_in: bool,
    /// Differs between any two loads, so that nothing made from one is taken for the other's.
    pub version: u64,
    fits: OnceLock<Cache<String, Remembered>>,
    parts: OnceLock<Cache<Part, Arc<Library>>>,
}

static TEAM_MATCHES: LazyLock<Vec<TeamMatch>> = LazyLock::new(ingest::built_in::team_matches);
static PLAYERS: LazyLock<PlayerMatches> = LazyLock::new(ingest::built_in::players);

impl Library {
    pub fn load(sources: &[Source], options: Options) -> Result<Self, String> {
        let version = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64);
        Ok(Self::of(ingest::load(sources, options)?, options.built_in, version))
    }

    fn of(data: Dataset, built_in: bool, version: u64) -> Self {
        Self { data, built_in, version, fits: OnceLock::new(), parts: OnceLock::new() }
    }

    /// A library with one study's data from the user's files, and nothing else of them.
    pub fn only(&self, part: &Part) -> Arc<Self> {
        self.parts.get_or_init(|| Cache::new(PARTS_KEPT)).get_with_by_ref(part, || {
            Arc::new(Self::of(self.data.only(part, self.built_in), self.built_in, !self.version))
        })
    }

    /// Makes a value once for each `spec`, however many ask at the same time. `make` also says about
    /// how many bytes it holds. The spec's derived `Debug` is the key, so it can leave no field out.
    ///
    /// Never call it from a parallel task: a thread that waits for its own tasks takes on others,
    /// and could end up waiting for itself.
    pub(crate) fn remember<T: Send + Sync + 'static>(
        &self,
        spec: &impl Debug,
        make: impl FnOnce() -> Result<(T, usize), Problem>,
    ) -> Result<Arc<T>, Problem> {
        let fits = self.fits.get_or_init(|| {
            let weigh = |key: &String, (_, bytes): &Remembered| bytes + key.len() as u32 + 1000;
            Cache::builder()
                .max_capacity(MEMORY.into())
                .eviction_policy(EvictionPolicy::lru())
                .weigher(weigh)
                .build()
        });
        // The largest fits are the dearest to make again, so none is too large to keep.
        let wrapped =
            || make().map(|(value, bytes)| (Arc::new(value) as _, bytes.min(MEMORY as usize / 3) as u32));
        let (value, _) = fits
            .try_get_with(format!("{} {spec:?}", std::any::type_name::<T>()), wrapped)
            .map_err(Arc::unwrap_or_clone)?;
        Ok(value.downcast().expect("the key names the type"))
    }

    /// The user's, or else the built-in counts. The two are never fitted together.
    pub(crate) fn team_matches(&self) -> &[TeamMatch] {
        if self.data.team_matches.is_empty() && self.built_in {
            &TEAM_MATCHES
        } else {
            &self.data.team_matches
        }
    }

    pub(crate) fn players(&self) -> Option<&PlayerMatches> {
        self.data.players.as_ref().or_else(|| self.built_in.then(|| &*PLAYERS))
    }
}
