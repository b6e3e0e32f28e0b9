//! The clock, threads, progress reports and cancelling of work that may take long.

use std::error::Error;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Activity, Progress};

type Listener = dyn Fn(&Progress<'_>) + Send + Sync;

/// How a long piece of work is run. Clones share one cancellation, so another thread can stop it.
///
/// ```
/// let job = hunt::Job::new().threads(1).on_progress(|now| println!("{}", now.stage));
/// job.clone().cancel();
/// assert!(job.is_cancelled());
/// ```
#[derive(Clone)]
pub struct Job {
    clock: Arc<dyn Fn() -> Duration + Send + Sync>,
    pool: Option<Arc<ThreadPool>>,
    listener: Option<Arc<Listener>>,
    cancelled: Arc<AtomicBool>,
}

/// The job was cancelled before it had a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cancelled;

impl Job {
    /// A job on the system's clock and all its cores, with nobody listening.
    pub fn new() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let clock = Arc::new(|| START.elapsed());
        Self { clock, pool: None, listener: None, cancelled: Arc::default() }
    }

    /// Measures time by `clock`, which tells how long it is since any fixed moment.
    #[must_use]
    pub fn clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(clock), ..self }
    }

    /// Works on so many threads; 0 means one for each core. No result depends on their number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        // Where no thread can be started, as in a browser, the work runs on the caller's.
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
        Self { pool, ..self }
    }

    /// Tells `listener` how the work goes. It is called often, and from any of the job's threads.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(&Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Asks the work to stop as soon as it can.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether this job or one of its clones has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// The same job, for a part of the work whose own progress is of no interest.
    pub(crate) fn quiet(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// Fails once the job has been cancelled.
    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }

    pub(crate) fn report(&self, stage: Activity<'_>, done: u64, total: u64) {
        if let Some(listener) = &self.listener {
            listener(&Progress { stage, done, total });
        }
    }

    /// Runs `work` so that its parallel iterators use this job's threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let Some(pool) = &self.pool else {
            ensure_pool();
            return work();
        };
        pool.install(work)
    }

    /// Runs `work` for a caller who holds a lock that other users of the job's threads may wait for.
    /// It is told whether it may use parallel iterators, which then get threads of their own. On a
    /// pool's thread it may not, since that thread would take on other work while it waited.
    pub(crate) fn apart(&self, work: &mut (dyn FnMut(bool) + Send)) {
        let threads = self.pool.as_ref().map_or(0, |pool| pool.current_num_threads());
        let is_parallel = threads != 1 && rayon::current_thread_index().is_none();
        match is_parallel.then(|| ThreadPoolBuilder::new().num_threads(threads).build()) {
            Some(Ok(pool)) => pool.install(|| work(pool.current_num_threads() > 1)),
            _ => work(false),
        }
    }

    /// Runs `work` here, and beside it `helper` on so many new threads, or as many as will start.
    pub(crate) fn with_helpers<T>(
        &self,
        count: usize,
        helper: &(dyn Fn(usize) + Sync),
        work: impl FnOnce() -> T,
    ) -> T {
        std::thread::scope(|scope| {
            let start =
                |number| std::thread::Builder::new().spawn_scoped(scope, move || helper(number));
            let _ = (0..count).try_for_each(|number| start(number).map(drop));
            work()
        })
    }

    /// Waits a moment for another thread.
    pub(crate) fn pause(&self) {
        std::thread::sleep(Duration::from_millis(10));
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.install(rayon::current_num_threads)
    }
}

/// Rayon panics if its global pool cannot start. The caller then becomes a pool of one, for good.
fn ensure_pool() {
    // Only a thread that failed to start gives the error a source; any other says that the pool is there.
    static HAS_GLOBAL: LazyLock<bool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().build_global().err().is_none_or(|error| error.source().is_none())
    });
    if rayon::current_thread_index().is_none() && !*HAS_GLOBAL {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

impl Default for Job {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the work was cancelled")
    }
}

impl Error for Cancelled {}
