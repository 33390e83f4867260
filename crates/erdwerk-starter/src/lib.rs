//! The starter project, embedded: materials, a small army and scenes. All of it is Erdwerk's own
//! work, under the same licence as the code.
//!
//! ```
//! assert!(erdwerk_starter::files().any(|(path, _)| path == "erdwerk.toml"));
//! ```

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Each file's path, with `/` between folders, and its bytes.
pub fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied()
}
