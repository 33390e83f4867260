//! Work on other threads, so that the window never waits for it.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

type Outcome = Box<dyn Any + Send>;

/// Starts background work, and knows what is running. Clones share that knowledge.
#[derive(Clone)]
pub(crate) struct Jobs {
    context: egui::Context,
    registry: Arc<Mutex<Registry>>,
}

#[derive(Default)]
struct Registry {
    running: Vec<Running>,
    failed: Vec<String>,
    started: u64,
}

struct Running {
    number: u64,
    label: String,
    since: Instant,
}

impl Jobs {
    pub(crate) fn new(context: egui::Context) -> Self {
        Self { context, registry: Arc::default() }
    }

    /// Runs `work` on a thread, and wakes the window when it is done.
    /// The status bar shows `label` if it takes a while.
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        label: impl Into<String>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        Job { receiver: self.start(label.into(), Box::new(|| Box::new(work()))), kind: PhantomData }
    }

    /// It knows no types, since a thread and a channel for each would lengthen the build.
    fn start(&self, label: String, work: Box<dyn FnOnce() -> Outcome + Send>) -> Receiver<Outcome> {
        let mut registry = self.registry();
        registry.started += 1;
        let number = registry.started;
        registry.running.push(Running { number, label, since: Instant::now() });
        drop(registry);

        let (sender, receiver) = mpsc::channel();
        let mut entry = Entry { jobs: self.clone(), number, succeeded: false };
        // If no thread can start, dropping the closure drops `entry`, which reports the failure.
        let _ = std::thread::Builder::new().spawn(move || {
            // The receiver is gone if the result is no longer wanted.
            let _ = sender.send(work());
            entry.succeed();
        });
        receiver
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.registry().running.is_empty()
    }

    /// How many jobs have been started so far.
    #[cfg(test)]
    pub(crate) fn started(&self) -> u64 {
        self.registry().started
    }

    /// The label of the oldest job that has run for at least `duration`.
    pub(crate) fn running_for(&self, duration: Duration) -> Option<String> {
        let registry = self.registry();
        let job = registry.running.iter().find(|job| job.since.elapsed() >= duration)?;
        Some(job.label.clone())
    }

    /// The labels of the jobs that ended without a result since the last call.
    pub(crate) fn take_failed(&self) -> Vec<String> {
        std::mem::take(&mut self.registry().failed)
    }

    fn registry(&self) -> MutexGuard<'_, Registry> {
        self.registry.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes a job off the registry however its thread ends.
struct Entry {
    jobs: Jobs,
    number: u64,
    succeeded: bool,
}

impl Entry {
    fn succeed(&mut self) {
        self.succeeded = true;
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let mut registry = self.jobs.registry();
        if let Some(index) = registry.running.iter().position(|job| job.number == self.number) {
            let job = registry.running.remove(index);
            if !self.succeeded {
                registry.failed.push(job.label);
            }
        }
        drop(registry);
        self.jobs.context.request_repaint();
    }
}

/// The result of background work, once it is there. Dropping it discards the result.
pub(crate) struct Job<T> {
    receiver: Receiver<Outcome>,
    kind: PhantomData<T>,
}

impl<T: 'static> Job<T> {
    /// Empties `slot` if its job has ended, and returns the result.
    pub(crate) fn finished(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.receiver.try_recv();
        if !matches!(result, Err(TryRecvError::Empty)) {
            *slot = None;
        }
        Some(*result.ok()?.downcast().ok()?)
    }

    /// Blocks until the work has ended.
    pub(crate) fn wait(self) -> Option<T> {
        Some(*self.receiver.recv().ok()?.downcast().ok()?)
    }
}

/// A value that is worked out again in the background whenever it goes stale, one run at a time.
pub(crate) struct Latest<T> {
    job: Option<Job<T>>,
    stale: bool,
}

impl<T> Default for Latest<T> {
    /// It starts stale.
    fn default() -> Self {
        Self { job: None, stale: true }
    }
}

impl<T: Send + 'static> Latest<T> {
    pub(crate) fn mark_stale(&mut self) {
        self.stale = true;
    }

    /// Whether the last result that [`Self::update`] returned is still true.
    pub(crate) fn is_current(&self) -> bool {
        !self.stale && self.job.is_none()
    }

    /// Call this every frame. It returns a result when one arrives, and calls `prepare` to get the
    /// next run's work if the value is stale.
    pub(crate) fn update<W>(
        &mut self,
        jobs: &Jobs,
        label: &str,
        prepare: impl FnOnce() -> W,
    ) -> Option<T>
    where
        W: FnOnce() -> T + Send + 'static,
    {
        let result = Job::finished(&mut self.job);
        if self.stale && self.job.is_none() {
            self.stale = false;
            self.job = Some(jobs.spawn(label, prepare()));
        }
        result
    }
}
