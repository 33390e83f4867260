//! Ogre's files, read as Ogre reads them.

#![allow(clippy::unwrap_used)]

mod corpus;
mod damaged;
mod inheritance;
mod layouts;
mod limits;
mod links;
mod lookup;
mod materials;
mod particles;
mod posing;
mod real_ogre;
mod rigs;
mod textures;
mod tuning;
mod variants;
mod writer;
mod writing;

use erdwerk_ogre::{Library, Mesh};
use erdwerk_source::{Diagnostic, Vfs};
use std::path::Path;

fn read_mesh(bytes: impl AsRef<[u8]>) -> Result<Mesh, Diagnostic> {
    Mesh::read(bytes.as_ref(), Path::new("test.mesh"))
}

/// A library on files in memory.
fn library(locations: &[&str], files: &[(&str, &[u8])]) -> Library {
    let vfs = Vfs::new();
    for (path, bytes) in files {
        vfs.insert(path, bytes.to_vec());
    }
    Library::new(vfs, locations)
}

#[track_caller]
fn assert_near<const N: usize>(found: impl Into<[f32; N]>, expected: [f32; N]) {
    let found = found.into();
    let near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 5e-3);
    assert!(near, "{found:?} is not {expected:?}");
}
