//! Promise: everything can be undone, and a drag is one step.

use crate::{on_disk, shown, write, writing};
use erdwerk_project::{Project, project_root};
use erdwerk_source::{Bytes, Edit, TextEdit, Vfs};
use proptest::prelude::*;
use std::path::{Path, PathBuf};

fn files(project: &Project) -> Vec<(Bytes, PathBuf)> {
    let paths = project.vfs().walk(project.root()).0;
    paths.into_iter().map(|path| (project.vfs().read(&path).unwrap(), path)).collect()
}

proptest! {
    #![proptest_config(testkit::proptest_config(200))]

    #[test]
    fn undoing_everything_restores_every_byte(
        steps in prop::collection::vec((0..6, "[a-d]", "[a-d]", 0..3_u64), 0..30),
    ) {
        let mut project = Project::in_memory([("a", b"\xd6l\r\n".as_slice()), ("b", b"\xff\xfeb\0")]);
        let original = files(&project);
        for (kind, name, other, gesture) in steps {
            let (edit, path) = (Edit::new("Random"), project.root().join(name));
            let edit = match kind {
                0 => edit.create(path, other),
                1 => edit.delete(path),
                2 => edit.rename(path, project.root().join(other)),
                3 => { project.undo(); continue }
                _ => edit.change(path, vec![TextEdit::insert(0, other)]),
            };
            project.apply_merged(edit, gesture).ok();
        }
        let (edited, position) = (files(&project), project.history_position());
        while project.undo() {}
        prop_assert_eq!(files(&project), original);
        prop_assert!(!project.is_modified());
        project.go_to(position);
        prop_assert_eq!(files(&project), edited);
    }
}

#[test]
fn a_drag_is_one_step() {
    let (_folder, mut project) = on_disk();
    write(&mut project, "a", "before the drag");
    for text in ["1", "2", "3"] {
        project.apply_merged(writing(&project, "a", text), 7).unwrap();
    }
    assert_eq!(project.history().count(), 2);
    project.undo();
    assert_eq!(shown(&project, "a"), "before the drag");
    project.redo();
    assert_eq!(shown(&project, "a"), "3");
}

#[test]
fn the_project_is_the_nearest_folder_with_settings() {
    let vfs = Vfs::new();
    for file in ["game/erdwerk.toml", "game/units/Tank.object.toml", "loose/Sand.ocm"] {
        vfs.insert(file, "");
    }
    let root = |path| project_root(&vfs, Path::new(path));
    assert_eq!(root("game/units/Tank.object.toml"), Path::new("game"));
    assert_eq!(root("game/units"), Path::new("game"));
    assert_eq!(root("loose/Sand.ocm"), Path::new("loose"));
}
