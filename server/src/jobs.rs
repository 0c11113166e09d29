//! Work runs off the request threads, in bounded queues. Identical requests share one run, and a run
//! that nobody waits for is cancelled.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use pages::Progress;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use crate::{
    background_pools::BackgroundPools,
    reply::{Replies, Reply},
};

/// Each lane has its own queue, so that slow work of one kind holds up no other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    Quick,
    /// Light pages of an upload that has been read.
    Uploaded,
    Heavy,
    /// Changes to stored uploads, which wait on the disk. They finish even if their visitor leaves.
    Storage,
}

/// A number of places, of which some may run at once.
struct Queue {
    places: Arc<Semaphore>,
    running: Arc<Semaphore>,
    refused: AtomicUsize,
}

/// What names a reply, and where to keep it.
pub struct Slot {
    pub key: String,
    pub replies: Replies,
}

/// A run, for as long as someone waits for it. Dropping the last `Arc` cancels it.
pub struct Job {
    pub progress: Arc<Progress>,
    result: watch::Receiver<Option<Arc<Reply>>>,
}

pub struct Jobs {
    under_way: Arc<Mutex<HashMap<String, Weak<Job>>>>,
    queues: [Queue; 4],
    pools: Arc<BackgroundPools>,
}

impl Queue {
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
    pub async fn finished(&self) -> Option<Arc<Reply>> {
        self.result.clone().wait_for(Option::is_some).await.ok()?.clone()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Jobs {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            under_way: Arc::default(),
            // In the order of `Lane`.
            queues: [
                Queue::new(512, 2 * cores),
                Queue::new(256, cores),
                Queue::new(32, 2),
                Queue::new(64, 4),
            ],
            pools: Arc::default(),
        }
    }

    /// Starts `work`, or joins the run that has the same key. Without a slot, nothing is shared or
    /// kept. `None` if the queue is full.
    pub fn start(
        &self,
        slot: Option<Slot>,
        lane: Lane,
        work: impl FnOnce(&Progress) -> Reply + Send + 'static,
    ) -> Option<Arc<Job>> {
        let mut under_way = self.under_way.lock().expect("nothing panics under this lock");
        if let Some(job) = slot.as_ref().and_then(|slot| under_way.get(&slot.key)?.upgrade()) {
            return Some(job);
        }
        let queue = &self.queues[lane as usize];
        let (place, running) = (queue.enter()?, queue.running.clone());
        let (sender, result) = watch::channel(None);
        let job = Arc::new(Job { progress: Arc::default(), result });
        let this_run = Arc::downgrade(&job);
        under_way.extend(slot.as_ref().map(|slot| (slot.key.clone(), this_run.clone())));

        let (progress, under_way, pools) = (job.progress.clone(), self.under_way.clone(), self.pools.clone());
        let work = {
            let progress = progress.clone();
            move || {
                Arc::new(if lane == Lane::Heavy { pools.run(|| work(&progress)) } else { work(&progress) })
            }
        };
        tokio::spawn(async move {
            let _place = place;
            let reply = tokio::select! {
                biased;
                () = sender.closed(), if lane != Lane::Storage => None,
                _turn = running.acquire() => match tokio::task::spawn_blocking(work).await {
                    Ok(reply) => Some(reply),
                    Err(_) if progress.is_cancelled() => None,
                    Err(error) => {
                        tracing::error!("{error}");
                        None
                    }
                },
            };
            if let Some(Slot { key, replies }) = slot {
                if let Some(reply) = reply.as_ref().filter(|reply| reply.is_lasting()) {
                    replies.keep(key.clone(), reply.clone());
                }
                let mut under_way = under_way.lock().expect("nothing panics under this lock");
                // Another run may have taken the key since this one was cancelled.
                if under_way.get(&key).is_some_and(|run| run.ptr_eq(&this_run)) {
                    under_way.remove(&key);
                }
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
    use crate::reply::TEXT;

    fn slot(key: &str, replies: &Replies) -> Option<Slot> {
        Some(Slot { key: key.to_owned(), replies: replies.clone() })
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn identical_requests_share_a_run_and_a_full_heavy_queue_spares_the_quick_one() {
        static GATE: RwLock<()> = RwLock::new(());
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let work = |_: &Progress| {
            drop(GATE.read());
            Reply::new(TEXT, RUNS.fetch_add(1, SeqCst).to_string())
        };
        let (jobs, replies) = (Jobs::new(), Replies::new(1_000_000));
        let (same, others) = {
            let _closed = GATE.write();
            let start = |key: &str| jobs.start(slot(key, &replies), Lane::Heavy, work);
            let same: Vec<_> = (0..100).filter_map(|_| start("same")).collect();
            let others: Vec<_> = (0..100).filter_map(|n| start(&n.to_string())).collect();
            assert!(jobs.start(None, Lane::Quick, |_| Reply::new(TEXT, "")).is_some());
            (same, others)
        };
        assert_eq!((same.len(), others.len()), (100, 31));
        for job in same.iter().chain(&others) {
            assert!(job.finished().await.is_some());
        }
        assert_eq!(RUNS.load(SeqCst), 32);
        assert!(replies.get("same").is_some());
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn abandoned_work_stops_and_is_not_kept_but_a_change_is_still_stored() {
        let (jobs, replies) = (Jobs::new(), Replies::new(1_000_000));
        let (began, mut beginnings) = tokio::sync::mpsc::unbounded_channel();
        let endless = |key: &str| {
            let began = began.clone();
            jobs.start(slot(key, &replies), Lane::Heavy, move |progress| {
                began.send(()).unwrap();
                loop {
                    progress.stop_if_cancelled();
                    std::thread::yield_now();
                }
            })
        };
        let (first, also_first, second) = (endless("a").unwrap(), endless("a").unwrap(), endless("b"));
        beginnings.recv().await.zip(beginnings.recv().await).unwrap();
        drop(first);
        assert!(!also_first.progress.is_cancelled());
        drop((also_first, second));
        let again = jobs.start(slot("a", &replies), Lane::Heavy, |_| Reply::new(TEXT, "again")).unwrap();
        assert_eq!(again.finished().await.unwrap().body, "again");
        assert!(replies.get("b").is_none());

        drop(jobs.start(None, Lane::Storage, move |_| Reply::new(TEXT, format!("{:?}", began.send(())))));
        assert_eq!(beginnings.recv().await, Some(()));
    }
}
