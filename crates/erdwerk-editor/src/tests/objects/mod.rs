//! The Objects workspace.

mod appearance;
mod art;
mod building;
mod fields;
mod files;
mod kit;
mod nodes;
mod pictures;
mod variants;
mod viewport;

use std::sync::Arc;

use erdwerk_object::{Node, Object};
use erdwerk_project::objects::Assembly;
use tempfile::TempDir;

use super::{Driver, folder_with};

/// A folder with the starter project's art, and these files.
fn folder_with_art(files: &[(&str, &str)]) -> TempDir {
    let folder = folder_with(files);
    for (name, bytes) in erdwerk_starter::files().filter(|(name, _)| name.starts_with("art/")) {
        erdwerk_source::write_atomic(&folder.path().join(name), bytes).unwrap();
    }
    folder
}

impl Driver {
    /// The open object, as it is edited.
    fn assembly(&self) -> Arc<Assembly> {
        let session = self.session();
        session.catalogue().unwrap().assembly(session.object.as_ref().unwrap()).unwrap()
    }

    fn object(&self) -> Arc<Object> {
        self.assembly().object.clone()
    }

    #[track_caller]
    fn node(&self, name: &str) -> Node {
        let object = self.object();
        object.nodes[object.node(name).unwrap()].clone()
    }

    /// The corners of the box around a node's mesh, in the object.
    #[track_caller]
    fn extent(&self, name: &str) -> [glam::DVec3; 2] {
        let assembly = self.assembly();
        let bounds = assembly.layout.nodes()[assembly.object.node(name).unwrap()].bounds.unwrap();
        [bounds.min, bounds.max]
    }

    #[track_caller]
    fn assert_unmoved(&self, name: &str, before: [glam::DVec3; 2]) {
        let now = self.extent(name);
        assert!(
            now[0].abs_diff_eq(before[0], 1e-3) && now[1].abs_diff_eq(before[1], 1e-3),
            "{before:?} became {now:?}"
        );
    }

    /// Drags one control onto another.
    fn drag_onto(&mut self, from: &str, to: &str) {
        let (to, from) = (self.rect(to).center(), self.rect(from).center());
        self.drag(from, to);
    }
}
