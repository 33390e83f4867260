//! Packs of either kind as one tree in memory.

mod group;
mod zip;

pub use group::pack_group;

use crate::codes::too_large;
use crate::{Bytes, Diagnostic, has_extension, is_plain_name};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// The most that a file may hold, and that a pack may unpack to.
pub(crate) const MAX_BYTES: usize = 512 << 20;
/// What an entry counts for beside its contents, so that masses of empty ones are refused too.
const ENTRY_COST: u64 = 2048;
/// The deepest nesting of groups and folders inside a pack.
const MAX_DEPTH: usize = 32;

const PACK_EXTENSIONS: [&str; 11] =
    ["ocg", "ocs", "ocd", "ocf", "ocp", "c4g", "c4s", "c4d", "c4f", "c4p", "zip"];

/// Whether a file of this name is a pack.
pub(crate) fn is_pack_name(path: &Path) -> bool {
    has_extension(path, &PACK_EXTENSIONS)
}

/// A pack's root, or a group or folder inside it.
#[derive(Default)]
pub(crate) struct Folder {
    pub children: BTreeMap<String, Node>,
    /// Where each child stands in a packed group. A zip keeps no order, since no engine reads one.
    pub positions: BTreeMap<String, usize>,
}

impl Folder {
    /// Both engines ignore letter case inside packs.
    pub(crate) fn child(&self, name: &str) -> Option<&Node> {
        self.children.get(name).or_else(|| {
            let name = name.to_lowercase();
            self.children
                .iter()
                .find(|(other, _)| other.to_lowercase() == name)
                .map(|(_, node)| node)
        })
    }
}

#[derive(Clone)]
pub(crate) enum Node {
    Folder(Arc<Folder>),
    File(Arc<File>),
}

pub(crate) struct File {
    contents: Contents,
    limits: Limits,
    /// If this file is itself a pack.
    opened: OnceLock<Result<Arc<Folder>, Diagnostic>>,
}

enum Contents {
    Plain(Bytes),
    Zipped(zip::Member),
}

impl File {
    fn node(contents: Contents, limits: &Limits) -> Node {
        Node::File(Arc::new(Self { contents, limits: limits.clone(), opened: OnceLock::new() }))
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Bytes, Diagnostic> {
        match &self.contents {
            Contents::Plain(bytes) => Ok(bytes.clone()),
            Contents::Zipped(member) => member.read(path),
        }
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Arc<Folder>, Diagnostic> {
        self.opened.get_or_init(|| open(path, self.read(path)?, &self.limits.deeper(path)?)).clone()
    }
}

/// What is left to one outermost pack. Packs inside it count towards the same limit, so that
/// nesting cannot multiply it.
#[derive(Clone, Default)]
pub(crate) struct Limits {
    unpacked: Arc<AtomicUsize>,
    depth: usize,
}

impl Limits {
    /// The bytes that the pack has claimed so far.
    pub(crate) fn unpacked(&self) -> usize {
        self.unpacked.load(Relaxed)
    }

    fn claim(&self, path: &Path, bytes: u64) -> Result<(), Diagnostic> {
        let add = |used: usize| {
            used.checked_add(usize::try_from(bytes).ok()?).filter(|&total| total <= MAX_BYTES)
        };
        self.unpacked.fetch_update(Relaxed, Relaxed, add).map(drop).map_err(|_| {
            too_large(path, format!("this pack unpacks to more than {} MiB", MAX_BYTES >> 20))
        })
    }

    fn deeper(&self, path: &Path) -> Result<Self, Diagnostic> {
        if self.depth >= MAX_DEPTH {
            return Err(too_large(path, format!("this pack nests more than {MAX_DEPTH} deep")));
        }
        Ok(Self { unpacked: Arc::clone(&self.unpacked), depth: self.depth + 1 })
    }
}

/// Opens a zip or a packed group, whichever `bytes` is.
pub(crate) fn open(path: &Path, bytes: Bytes, limits: &Limits) -> Result<Arc<Folder>, Diagnostic> {
    let is_zip = has_extension(path, &["zip"]) || bytes.starts_with(b"PK");
    Ok(Arc::new(if is_zip {
        zip::open(path, bytes, limits)?
    } else {
        group::open(path, &bytes, limits)?
    }))
}

/// Appends up to `count` bytes. Too little memory is an error, not an abort.
pub(crate) fn read_up_to(reader: impl Read, count: usize, into: &mut Vec<u8>) -> io::Result<()> {
    into.try_reserve_exact(count)?;
    reader.take(count as u64).read_to_end(into).map(drop)
}

/// Keeps an entry such as `../x` readable, under a name that cannot leave its folder.
fn sanitised(name: String) -> String {
    if is_plain_name(&name) {
        name
    } else {
        format!("_{}", name.replace(['/', '\\', ':', '\0'], "_"))
    }
}
