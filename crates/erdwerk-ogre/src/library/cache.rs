//! A map of loaded things that threads can share.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Each entry is a cell that its first asker fills. So no lock is held while an asset loads, and a
/// load that was under way when its entry was dropped cannot put stale data back.
pub(super) struct Cache<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn lock(&self) -> MutexGuard<'_, HashMap<K, Arc<OnceLock<V>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn get(&self, key: K, load: impl FnOnce() -> V) -> V {
        let cell = self.lock().entry(key).or_default().clone();
        cell.get_or_init(load).clone()
    }

    pub(crate) fn peek(&self, key: &K) -> Option<V> {
        self.lock().get(key)?.get().cloned()
    }

    /// Drops the entries that `keep` refuses, and those that are still loading.
    pub(crate) fn retain(&self, keep: impl Fn(&K, &V) -> bool) {
        self.lock().retain(|key, cell| cell.get().is_some_and(|value| keep(key, value)));
    }

    pub(crate) fn clear(&self) {
        self.lock().clear();
    }
}
