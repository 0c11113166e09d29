//! Work runs off the request threads, in bounded queues, and identical requests share one run.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use moka::{policy::EvictionPolicy, sync::Cache};
use pages::Progress;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use crate::{crews::Crews, reply::Reply};

/// Bytes of finished replies that are kept.
const MEMORY: u64 = 12_000_000;

/// A number of places in a queue, of which some may run at once.
struct Lane {
    places: Arc<Semaphore>,
    running: Arc<Semaphore>,
    refused: AtomicUsize,
}

#[derive(Clone)]
pub struct Job {
    pub progress: Arc<Progress>,
    result: watch::Receiver<Option<Arc<Reply>>>,
}

pub struct Jobs {
    replies: Cache<String, Arc<Reply>>,
    under_way: Arc<Mutex<HashMap<String, Job>>>,
    quick: Lane,
    heavy: Lane,
    crews: Arc<Crews>,
}

impl Lane {
    fn new(places: usize, running: usize) -> Self {
        Self {
            places: Arc::new(Semaphore::new(places)),
            running: Arc::new(Semaphore::new(running)),
            refused: AtomicUsize::new(0),
        }
    }

    fn enter(&self) -> Option<OwnedSemaphorePermit> {
        let place = self.places.clone().try_acquire_owned().ok();
        // Ever more rarely, so that overload does not flood the log too.
        let refused = place.is_none().then(|| self.refused.fetch_add(1, Relaxed) + 1);
        if let Some(refused) = refused.filter(|count| count.is_power_of_two()) {
            tracing::warn!(refused, "A queue is full.");
        }
        place
    }
}

impl Job {
    /// `None` if the work panicked.
    pub async fn finished(&mut self) -> Option<Arc<Reply>> {
        self.result.wait_for(Option::is_some).await.ok()?.clone()
    }
}

impl Jobs {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let weigh = |key: &String, reply: &Arc<Reply>| {
            (key.len() + reply.body.len() + 1000).try_into().unwrap_or(u32::MAX)
        };
        Self {
            replies: Cache::builder()
                .max_capacity(MEMORY)
                .eviction_policy(EvictionPolicy::lru())
                .weigher(weigh)
                .build(),
            under_way: Arc::default(),
            quick: Lane::new(512, 2 * cores),
            heavy: Lane::new(32, 2),
            crews: Arc::default(),
        }
    }

    pub fn remembered(&self, key: &str) -> Option<Arc<Reply>> {
        self.replies.get(key)
    }

    /// Starts `work`, or joins the run that has the same `key`. Without a key, nothing is shared or
    /// kept. `None` if the queue is full.
    pub fn start(
        &self,
        key: Option<String>,
        heavy: bool,
        work: impl FnOnce(&Progress) -> Reply + Send + 'static,
    ) -> Option<Job> {
        let mut under_way = self.under_way.lock().expect("nothing panics under this lock");
        if let Some(job) = key.as_ref().and_then(|key| under_way.get(key)) {
            return Some(job.clone());
        }
        let lane = if heavy { &self.heavy } else { &self.quick };
        let (place, running) = (lane.enter()?, lane.running.clone());
        let (sender, result) = watch::channel(None);
        let job = Job { progress: Arc::default(), result };
        under_way.extend(key.clone().map(|key| (key, job.clone())));

        let (progress, replies, under_way) =
            (job.progress.clone(), self.replies.clone(), self.under_way.clone());
        let crews = self.crews.clone();
        let work = move || Arc::new(if heavy { crews.run(|| work(&progress)) } else { work(&progress) });
        tokio::spawn(async move {
            let _turn = (place, running.acquire().await);
            let reply =
                tokio::task::spawn_blocking(work).await.inspect_err(|error| tracing::error!("{error}")).ok();
            if let Some(key) = key {
                if let Some(reply) = reply.as_ref().filter(|reply| reply.is_lasting()) {
                    replies.insert(key.clone(), reply.clone());
                }
                under_way.lock().expect("nothing panics under this lock").remove(&key);
            }
            sender.send_replace(reply);
        });
        Some(job)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{RwLock, atomic::Ordering::SeqCst};

    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn identical_requests_share_a_run_and_a_full_heavy_queue_spares_the_quick_one() {
        static GATE: RwLock<()> = RwLock::new(());
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let work = |_: &Progress| {
            drop(GATE.read());
            Reply::new(crate::reply::TEXT, RUNS.fetch_add(1, SeqCst).to_string())
        };
        let jobs = Jobs::new();
        let (mut same, mut others) = {
            let _closed = GATE.write();
            let same: Vec<Job> =
                (0..100).filter_map(|_| jobs.start(Some("same".to_owned()), true, work)).collect();
            let others: Vec<Job> =
                (0..100).filter_map(|n| jobs.start(Some(n.to_string()), true, work)).collect();
            assert!(jobs.start(None, false, |_| Reply::new(crate::reply::TEXT, "")).is_some());
            (same, others)
        };
        assert_eq!((same.len(), others.len()), (100, 31));
        for job in same.iter_mut().chain(&mut others) {
            assert!(job.finished().await.is_some());
        }
        assert_eq!(RUNS.load(SeqCst), 32);
        assert!(jobs.remembered("same").is_some());
    }
}
