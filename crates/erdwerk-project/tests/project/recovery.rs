//! Promise: edits that were never saved or abandoned are offered back at the next start.

use crate::{on_disk, shown, write};
use erdwerk_project::Project;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

fn start(folder: &Path) -> Project {
    let mut project = Project::open(folder).unwrap();
    project.keep_recovery_in(folder.join(".recovery"));
    project
}

/// A folder whose editor has gone, leaving `a` unsaved.
fn after_a_crash() -> TempDir {
    let (folder, _) = on_disk();
    write(&mut start(folder.path()), "a", "unsaved Öl");
    folder
}

fn journal(folder: &Path) -> Option<std::path::PathBuf> {
    let files = fs::read_dir(folder.join(".recovery")).ok()?.map(|entry| entry.unwrap().path());
    files.into_iter().find(|path| path.extension().unwrap() == "json")
}

#[test]
fn unsaved_edits_come_back_until_they_are_saved() {
    let folder = after_a_crash();
    // Neither ignoring the offer nor a second crash loses them.
    drop(start(folder.path()));
    start(folder.path()).recover().unwrap();

    let mut project = start(folder.path());
    assert_eq!(project.recoverable(), [folder.path().join("a")]);
    project.recover().unwrap();
    assert_eq!(shown(&project, "a"), "unsaved Öl");
    project.save().unwrap();
    drop(project);
    assert_eq!(journal(folder.path()), None);
}

/// A folder whose editors were open together and have all gone, each leaving one file unsaved.
fn after_crashes(edits: &[(&str, &str)]) -> TempDir {
    let (folder, _) = on_disk();
    let mut editors: Vec<_> = edits.iter().map(|_| start(folder.path())).collect();
    editors.iter_mut().zip(edits).for_each(|(editor, (name, text))| write(editor, name, text));
    folder
}

#[test]
fn edits_of_two_editors_to_different_files_come_back_together() {
    let folder = after_crashes(&[("a", "first"), ("b", "second")]);
    let mut project = start(folder.path());
    project.recover().unwrap();
    assert_eq!([shown(&project, "a"), shown(&project, "b")], ["first", "second"]);
    assert!(project.recoverable().is_empty());
}

#[test]
fn restoring_one_version_of_a_file_keeps_the_other_editors() {
    let folder = after_crashes(&[("a", "first"), ("a", "second")]);
    let mut project = start(folder.path());
    project.recover().unwrap();
    assert_eq!(shown(&project, "a"), "second");
    project.save().unwrap();
    project.abandon();

    let mut project = start(folder.path());
    project.recover().unwrap();
    assert_eq!(shown(&project, "a"), "first");
    assert_eq!(project.clashes(), [folder.path().join("a")]);
}

#[test]
fn discarding_one_version_of_a_file_offers_the_other() {
    let folder = after_crashes(&[("a", "first"), ("a", "second")]);
    let mut project = start(folder.path());
    project.discard_recovery();
    project.recover().unwrap();
    assert_eq!(shown(&project, "a"), "first");
}

#[test]
fn a_journal_that_cannot_be_written_is_reported() {
    let (folder, mut project) = on_disk();
    project.keep_recovery_in(folder.path().join("a/below a file"));
    write(&mut project, "b", "unsaved");
    let pause = std::time::Duration::from_millis(10);
    let reported = (0..6000).find_map(|_| {
        std::thread::sleep(pause);
        project.poll().pop()
    });
    assert!(reported.unwrap().message.contains("would not survive a crash"));
}

#[test]
fn a_file_changed_since_the_crash_is_a_clash() {
    let folder = after_a_crash();
    fs::write(folder.path().join("a"), "newer").unwrap();
    let mut project = start(folder.path());
    project.recover().unwrap();
    assert_eq!(project.clashes(), [folder.path().join("a")]);
}

#[test]
fn discarded_and_abandoned_edits_are_gone() {
    let folder = after_a_crash();
    let mut project = start(folder.path());
    project.discard_recovery();
    write(&mut project, "b", "unwanted");
    project.abandon();
    assert_eq!(journal(folder.path()), None);
}

#[test]
fn a_running_editors_edits_are_not_offered() {
    let (folder, _) = on_disk();
    let mut running = start(folder.path());
    write(&mut running, "a", "still being edited");
    while journal(folder.path()).is_none() {
        std::thread::yield_now();
    }
    assert!(start(folder.path()).recoverable().is_empty());
}

#[test]
fn a_journal_of_format_1_opens() {
    let folder = after_a_crash();
    let sample = r#"{"format": 1, "files": [{"path": "b", "saved": "saved b", "edited": "Ã¶"}]}"#;
    fs::write(journal(folder.path()).unwrap(), sample).unwrap();
    let mut project = start(folder.path());
    project.recover().unwrap();
    assert_eq!(shown(&project, "b"), "ö");
}

/// Other systems have no such names.
#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_is_not_unicode_is_offered_too() {
    use std::os::unix::ffi::OsStrExt;

    let (folder, _) = on_disk();
    let mut project = start(folder.path());
    let latin_1 = folder.path().join(std::ffi::OsStr::from_bytes(b"\xd6l.c4m"));
    project.apply(erdwerk_source::Edit::new("Create").create(&latin_1, "")).unwrap();
    write(&mut project, "a", "unsaved");
    drop(project);
    assert_eq!(start(folder.path()).recoverable(), [folder.path().join("a"), latin_1]);
}
