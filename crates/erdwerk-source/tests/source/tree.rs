//! Promise: memory, disk and packs read as one tree.

use erdwerk_source::Vfs;
use std::fs;

#[test]
fn memory_lies_over_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    for name in ["b", "Gone", ".hidden"] {
        fs::write(root.join(name), "disk").unwrap();
    }
    let vfs = Vfs::new();
    let frozen = vfs.frozen();
    vfs.insert(root.join("A/deep"), "memory");
    vfs.insert(root.join("C"), "memory");
    vfs.set(root.join("Gone"), None);

    assert_eq!(vfs.walk(root).0, ["b", "C", "A/deep"].map(|name| root.join(name)));
    assert_eq!(frozen.walk(root).0, ["b", "Gone"].map(|name| root.join(name)));
    assert_eq!(vfs.read(&root.join("Gone")).unwrap_err().code, "file-not-found");
}

#[test]
fn names_from_windows_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Meine Öfen").join("Ofen.MESH");
    erdwerk_source::write_atomic(&file, b"").unwrap();
    assert_eq!(Vfs::new().find(folder.path(), r".\meine öfen\ofen.mesh"), Some(file));
}

#[cfg(unix)]
#[test]
fn link_circles_and_devices_do_not_hang() {
    let folder = tempfile::tempdir().unwrap();
    let endless = folder.path().join("endless.ocm");
    std::os::unix::fs::symlink(folder.path(), folder.path().join("again")).unwrap();
    std::os::unix::fs::symlink("/dev/zero", &endless).unwrap();
    let vfs = Vfs::new();
    assert_eq!(vfs.read(&endless).unwrap_err().code, "unreadable-file");
    assert_eq!(vfs.walk(folder.path()).0, [endless]);
}
