//! Promise: an edit applies as a whole or not at all, and never to a pack.

use erdwerk_source::{Edit, TextEdit, Vfs, pack_group};
use std::path::Path;

#[test]
fn each_step_sees_the_ones_before() {
    let vfs = Vfs::new();
    vfs.insert("mod/a", "one");
    let edit = Edit::new("Rename")
        .rename("mod/a", "mod/b")
        .change("mod/b", vec![TextEdit::insert(3, "!")]);
    vfs.apply(&edit).unwrap();
    assert_eq!(vfs.walk(Path::new("mod")).0, [Path::new("mod/b")]);
    assert_eq!(&*vfs.read(Path::new("mod/b")).unwrap(), b"one!");
}

#[test]
fn a_failing_step_leaves_everything_alone() {
    let vfs = Vfs::new();
    vfs.insert("mod/a", "one");
    vfs.insert("mod/b", "two");
    let problem =
        vfs.apply(&Edit::new("Replace").delete("mod/a").create("mod/b", "new")).unwrap_err();
    assert_eq!(problem.code, "stale-edit");
    assert!(vfs.is_file(Path::new("mod/a")));
}

#[test]
fn packs_are_read_only() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("Material.ocg");
    std::fs::write(&pack, pack_group([("Sand.ocm", "x")])).unwrap();
    for name in ["Sand.ocm", "New.ocm"] {
        let problem =
            Vfs::new().apply(&Edit::new("Write").write(pack.join(name), "y")).unwrap_err();
        assert_eq!(problem.code, "read-only-pack");
    }
}

#[test]
fn two_spellings_of_a_path_change_one_file() {
    let vfs = Vfs::new();
    vfs.insert("mod/a", "one");
    let mark = || vec![TextEdit::insert(0, "!")];
    let changes = vfs
        .apply(&Edit::new("Mark").change("./mod/a", mark()).change("mod/b/../a", mark()))
        .unwrap();
    let changes: Vec<_> = changes.into_iter().map(|file| (file.path, file.after)).collect();
    assert_eq!(changes, [("mod/a".into(), Some("!!one".into()))]);
}
