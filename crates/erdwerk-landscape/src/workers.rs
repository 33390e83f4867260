//! The threads and the vector instructions that a landscape may use.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

use crate::Landscape;
use crate::scratch::Scratch;

const MAX_THREADS: usize = 256;
/// A helper that has stood by for this long without work goes to sleep.
const LONGEST_WAIT: Duration = Duration::from_micros(200);

#[derive(Clone)]
pub(crate) struct Workers {
    /// 0 for one on each core.
    threads: usize,
    /// Started when first needed, and shared among clones.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    /// Cleared to let the helpers sleep again; `None` while they may.
    standing_by: Scratch<Option<Arc<AtomicBool>>>,
    pub simd: Option<Level>,
}

impl Default for Workers {
    fn default() -> Self {
        Self {
            threads: 0,
            pool: Arc::default(),
            standing_by: Scratch::default(),
            simd: Some(Level::new()),
        }
    }
}

impl Workers {
    /// The threads besides the caller's; `None` if none is wanted, or none can be had.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let wanted =
                NonZero::new(self.threads).or_else(|| std::thread::available_parallelism().ok());
            let count = wanted?.get().min(MAX_THREADS) - 1;
            let builder = ThreadPoolBuilder::new().num_threads(count);
            (count > 0)
                .then(|| builder.thread_name(|number| format!("landscape-{number}")).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }

    /// Keeps the helpers awake between the parts of a step, since waking one takes longer than many a part.
    pub(crate) fn stand_by(&mut self) {
        let Some(pool) = self.pool().filter(|_| self.standing_by.is_none()) else { return };
        let is_wanted = Arc::new(AtomicBool::new(true));
        let flag = is_wanted.clone();
        pool.spawn_broadcast(move |_| {
            let mut last_work = Instant::now();
            while flag.load(Ordering::Relaxed) && last_work.elapsed() < LONGEST_WAIT {
                match rayon::yield_now() {
                    Some(Yield::Executed) => last_work = Instant::now(),
                    _ => std::hint::spin_loop(),
                }
            }
        });
        *self.standing_by = Some(is_wanted);
    }

    pub(crate) fn dismiss(&mut self) {
        if let Some(is_wanted) = self.standing_by.take() {
            is_wanted.store(false, Ordering::Relaxed);
        }
    }

    /// Does `work` on every task, on as many threads as there are.
    pub(crate) fn share_out<T>(
        &self,
        tasks: impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Send,
        work: impl Fn(T) + Sync,
    ) {
        let Some(pool) = self.pool() else { return tasks.for_each(work) };
        let helpers = pool.current_num_threads().min(tasks.len().saturating_sub(1));
        let queue = Mutex::new(tasks);
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        // This thread joins in from the other end, so each mostly meets what it has in its cache.
        pool.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| std::iter::from_fn(|| queue().next_back()).for_each(&work));
            }
            std::iter::from_fn(|| queue().next()).for_each(&work);
        });
    }
}

impl Landscape {
    /// Sets how many threads share a step; 0, the default, is one for each core.
    ///
    /// No result depends on it. Threads are started only once a step has enough work for them.
    pub fn set_threads(&mut self, threads: usize) {
        if threads != self.workers.threads {
            self.workers = Workers { threads, simd: self.workers.simd, ..Workers::default() };
        }
    }

    /// Switches the vector code that is chosen at run time on (the default) or off.
    ///
    /// No result depends on it, so it serves to rule out the vector code as the cause of a desync.
    pub fn set_simd(&mut self, is_on: bool) {
        self.workers.simd = is_on.then(Level::new);
    }
}

/// Runs a loop over cells that is compiled twice: for any processor, and for one that counts bits fast.
///
/// Wider vectors gain such a loop little, and each further copy lengthens the build. `work` must be
/// `#[inline(always)]`, and is told which instructions it has.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "there is one copy"))]
pub(crate) fn with_fast_bits<R>(simd: Option<Level>, work: impl FnOnce(Level) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.and_then(Level::as_avx2) {
        return fearless_simd::Simd::vectorize(
            avx2,
            #[inline(always)]
            || work(Level::Avx2(avx2)),
        );
    }
    work(Level::baseline())
}
