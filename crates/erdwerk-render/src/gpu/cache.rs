//! Keeps an upload for as long as anyone holds what it was made from.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

pub(crate) struct Uploads<Source, Upload> {
    /// By address. The weak pointer keeps that address from being used again.
    entries: HashMap<usize, (Weak<Source>, Upload)>,
}

impl<Source, Upload: Clone> Uploads<Source, Upload> {
    pub(crate) fn new() -> Self {
        Self { entries: HashMap::new() }
    }

    pub(crate) fn get(&mut self, source: &Arc<Source>, upload: impl FnOnce() -> Upload) -> Upload {
        let entry = self.entries.entry(address(source));
        entry.or_insert_with(|| (Arc::downgrade(source), upload())).1.clone()
    }

    pub(crate) fn drop_unused(&mut self) {
        self.entries.retain(|_, (source, _)| source.strong_count() > 0);
    }
}

/// Tells shared values apart without comparing their contents.
pub(crate) fn address<T>(shared: &Arc<T>) -> usize {
    Arc::as_ptr(shared).addr()
}
