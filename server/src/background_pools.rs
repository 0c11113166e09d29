//! Threads for heavy work, which give way to the ones that serve the map.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Mutex,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Under contention, a thread this nice gets about a tenth of the time that a usual one does.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 10;

/// Idle thread pools. Each job gets one to itself: in a shared pool, a thread that waits for its own tasks
/// could take on another job's, and then block on a fit that it has left half done.
#[derive(Default)]
pub struct BackgroundPools(Mutex<Vec<ThreadPool>>);

/// Only Linux gives a thread a priority of its own through this call.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(NICENESS);
}

impl BackgroundPools {
    /// Runs `work`, and all the parallel work that it starts, on a pool of its own.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let idle = || self.0.lock().expect("nothing panics under this lock");
        let new_pool = || ThreadPoolBuilder::new().start_handler(|_| lower_priority()).build();
        let pool = idle().pop();
        let pool = pool.map_or_else(new_pool, Ok).expect("threads can be started");
        let runtime = tokio::runtime::Handle::current();
        let done = pool.install(|| {
            let _rendering_needs_it = runtime.enter();
            catch_unwind(AssertUnwindSafe(work))
        });
        // Cancelled work unwinds, and its pool is still good.
        idle().push(pool);
        done.unwrap_or_else(|cause| resume_unwind(cause))
    }
}
