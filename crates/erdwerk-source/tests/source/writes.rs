//! Promise: a saved file is the old one or the new one, whatever happens.

use erdwerk_source::write_atomic;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

const SIZE: usize = 2 << 20;

/// Starts its own binary again, to have a saver to kill.
#[test]
fn a_kill_during_a_save_leaves_a_whole_file() {
    if let Some(path) = env::var_os("SAVE_UNTIL_KILLED") {
        return (1..=200).for_each(|byte| write_atomic(path.as_ref(), &vec![byte; SIZE]).unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    for delay in 0..10 {
        fs::write(&path, vec![0; SIZE]).unwrap();
        let mut saver = Command::new(env::current_exe().unwrap())
            .arg("a_kill_during_a_save")
            .env("SAVE_UNTIL_KILLED", &path)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while fs::read(&path).unwrap().first() == Some(&0) {
            assert!(saver.try_wait().unwrap().is_none_or(|status| status.success()));
        }
        thread::sleep(Duration::from_micros(700 * delay));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let bytes = fs::read(&path).unwrap();
        assert!(bytes == vec![bytes[0]; SIZE], "the file is torn");
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();

    write_atomic(&link, b"new").unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
#[ignore = "needs root, to give a file away"]
fn the_owner_and_the_group_survive() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = tempfile::tempdir().unwrap();
    let (file, renamed) = (folder.path().join("file"), folder.path().join("renamed"));
    fs::write(&file, "old").unwrap();
    chown(&file, Some(1234), Some(5678)).expect("only root can give a file away");
    let owner = |path| fs::metadata(path).map(|found| (found.uid(), found.gid())).unwrap();

    write_atomic(&file, b"new").unwrap();
    erdwerk_source::write_atomic_like(&renamed, b"new", &file).unwrap();
    assert_eq!([owner(&file), owner(&renamed)], [(1234, 5678); 2]);
}
