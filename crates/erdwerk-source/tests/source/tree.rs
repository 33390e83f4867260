//! Promise: memory, disk and packs read as one tree.

use erdwerk_source::{Vfs, pack_group};
use std::fs;
use std::path::{self, Path};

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

#[test]
fn every_spelling_finds_a_file_in_memory() {
    let absolute = path::absolute("mod/x").unwrap();
    let spellings = [Path::new("mod/x"), "./mod/x".as_ref(), "mod/a/../x".as_ref(), &absolute];
    for (written, read) in spellings.iter().flat_map(|one| spellings.map(|other| (one, other))) {
        let vfs = Vfs::new();
        vfs.insert(written, "memory");
        assert_eq!(&*vfs.read(read).unwrap(), b"memory");
        assert_eq!(vfs.walk(read.parent().unwrap()).0, [read]);
        vfs.forget(read);
        assert!(!vfs.is_file(written));
    }
}

#[test]
fn a_path_may_turn_back_in_a_pack_or_in_a_folder_that_is_not_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    fs::write(root.join("x"), "disk").unwrap();
    fs::write(root.join("a.ocg"), pack_group([("x", "packed")])).unwrap();
    let vfs = Vfs::new();
    for (path, contents) in
        [("new/../x", "disk"), ("a.ocg/../x", "disk"), ("a.ocg/b/../x", "packed")]
    {
        assert_eq!(vfs.read(&root.join(path)), Ok(contents.into()));
        assert_eq!(vfs.is_packed(&root.join(path)), contents == "packed");
    }
    let missing = root.join("new/../y");
    assert_eq!(vfs.read(&missing).unwrap_err().file, missing);
}

#[test]
fn a_file_in_memory_is_plain_whatever_its_name() {
    let (vfs, file) = (Vfs::new(), Path::new("mod/a.zip"));
    vfs.insert(file, "x");
    assert_eq!(vfs.walk(Path::new("mod")), (vec![file.into()], Vec::new()));
}
