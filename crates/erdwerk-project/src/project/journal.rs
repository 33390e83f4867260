//! Unsaved edits on disk, in case the program is killed.
//!
//! Each running editor has its own journal, and holds a lock file beside it. The operating system
//! frees that lock when the program dies, which is how a later start tells an orphan from the
//! journal of an editor that is still open.

use super::Contents;
use crate::codes::NOT_SAVED;
use erdwerk_source::{Diagnostic, Severity, write_atomic};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{SystemTime, UNIX_EPOCH};
use xxhash_rust::xxh3::xxh3_64;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    files: Vec<Unsaved>,
}

/// One file. Contents have a character for each byte, which keeps text readable and all else whole.
#[derive(Serialize, Deserialize)]
pub(super) struct Unsaved {
    /// Relative to the project's root.
    path: StoredPath,
    saved: Option<String>,
    edited: Option<String>,
}

/// A JSON string cannot hold a name that is not Unicode.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    /// Serde has no form for it on wasm, where there is no disk for a journal either.
    #[cfg_attr(target_family = "wasm", serde(skip))]
    Raw(OsString),
}

impl Unsaved {
    pub(crate) fn new(path: &Path, contents: [Contents; 2]) -> Self {
        let [saved, edited] =
            contents.map(|bytes| Some(bytes?.iter().copied().map(char::from).collect()));
        let path = path
            .to_str()
            .map_or(StoredPath::Raw(path.into()), |text| StoredPath::Text(text.into()));
        Self { path, saved, edited }
    }

    pub(crate) fn path(&self) -> &Path {
        match &self.path {
            StoredPath::Text(text) => text.as_ref(),
            StoredPath::Raw(raw) => raw.as_ref(),
        }
    }

    /// As saved and as edited.
    pub(crate) fn contents(&self) -> [Contents; 2] {
        [&self.saved, &self.edited]
            .map(|text| Some(text.as_ref()?.chars().map(|c| c as u8).collect::<Vec<_>>().into()))
    }
}

/// The journal of an editor that has died.
pub(super) struct Orphan {
    path: PathBuf,
    pub files: Vec<Unsaved>,
}

impl Orphan {
    /// Whether restoring both would put one's version of a file over the other's.
    fn conflicts_with(&self, other: &Self) -> bool {
        let differ = |a: &Unsaved, b: &Unsaved| a.path() == b.path() && a.edited != b.edited;
        self.files.iter().any(|own| other.files.iter().any(|theirs| differ(own, theirs)))
    }
}

pub(super) struct Journal {
    folder: PathBuf,
    /// Those that can be restored together, in batches. The last batch is offered first.
    pub orphans: Vec<Vec<Orphan>>,
    /// Why the journal could not be written, once for each run of failures.
    pub failures: Mutex<Receiver<Diagnostic>>,
    writer: Option<(Sender<Message>, JoinHandle<()>)>,
}

/// The unsaved files, and the journals that they make needless.
type Message = (Vec<Unsaved>, Vec<Orphan>);

impl Journal {
    /// `project` tells this project's journals from others' in the same `folder`.
    pub(crate) fn open(folder: PathBuf, project: &Path) -> Self {
        let prefix = format!("{:016x}-", xxh3_64(project.as_os_str().as_encoded_bytes()));
        let orphans = in_batches(find_orphans(&folder, &prefix));
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let path = folder.join(format!("{prefix}{now:024}.json"));
        let ((sender, receiver), (failed, failures)) = (channel(), channel());
        // On a thread, because waiting for the disk would make a drag stutter.
        let writer = thread::spawn(move || write_until_closed(&path, &receiver, &failed));
        Self { folder, orphans, failures: failures.into(), writer: Some((sender, writer)) }
    }

    /// Replaces the journal's contents, and only then removes `superseded`.
    pub(crate) fn write(&self, files: Vec<Unsaved>, superseded: Vec<Orphan>) {
        if let Some((sender, _)) = &self.writer {
            sender.send((files, superseded)).ok();
        }
    }

    /// Removes this journal, and gives its folder.
    pub(crate) fn abandon(self) -> PathBuf {
        self.write(Vec::new(), Vec::new());
        self.folder.clone()
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            writer.join().ok();
        }
    }
}

fn lock_of(journal: &Path) -> PathBuf {
    journal.with_extension("lock")
}

fn find_orphans(folder: &Path, prefix: &str) -> Vec<Orphan> {
    let read = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix(prefix)?.strip_suffix(".json")?;
        let path = entry.path();
        if File::open(lock_of(&path)).is_ok_and(|lock| lock.try_lock().is_err()) {
            return None;
        }
        let stored: Stored = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        (stored.format <= FORMAT).then_some(Orphan { path, files: stored.files })
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut orphans: Vec<_> = entries.filter_map(read).collect();
    orphans.sort_by(|a, b| a.path.cmp(&b.path));
    orphans
}

/// Groups journals that do not conflict. The newest is in the last group.
fn in_batches(oldest_first: Vec<Orphan>) -> Vec<Vec<Orphan>> {
    let mut batches: Vec<Vec<Orphan>> = Vec::new();
    for orphan in oldest_first.into_iter().rev() {
        let fits = |batch: &&mut Vec<_>| !batch.iter().any(|other| orphan.conflicts_with(other));
        match batches.iter_mut().find(fits) {
            Some(batch) => batch.push(orphan),
            None => batches.push(vec![orphan]),
        }
    }
    batches.reverse();
    batches
}

fn remove(journal: &Path) {
    fs::remove_file(journal).ok();
    fs::remove_file(lock_of(journal)).ok();
}

fn write_until_closed(path: &Path, messages: &Receiver<Message>, failed: &Sender<Diagnostic>) {
    let (mut lock, mut is_failing) = (None, false);
    while let Ok((mut files, mut superseded)) = messages.recv() {
        for (newer, more) in messages.try_iter() {
            files = newer;
            superseded.extend(more);
        }
        if files.is_empty() {
            lock = None;
            remove(path);
        } else {
            lock = lock.or_else(|| take_lock(path));
            let json = serde_json::to_vec_pretty(&Stored { format: FORMAT, files });
            let written = json.map_err(|error| error.to_string()).and_then(|json| {
                write_atomic(path, &json).map_err(|problem| problem.message.clone())
            });
            let was_failing = std::mem::replace(&mut is_failing, written.is_err());
            if let Err(cause) = written {
                let message = format!("unsaved edits would not survive a crash: {cause}");
                let problem =
                    Diagnostic::new(&NOT_SAVED, path, message).severity(Severity::Warning);
                if !was_failing {
                    failed.send(problem.remedy("save often, and make that folder writable")).ok();
                }
                continue;
            }
        }
        superseded.iter().for_each(|orphan| remove(&orphan.path));
    }
}

fn take_lock(journal: &Path) -> Option<File> {
    fs::create_dir_all(journal.parent()?).ok()?;
    File::create(lock_of(journal)).ok().filter(|lock| lock.lock().is_ok())
}
