//! Promise: saving loses neither the user's work nor another program's.

use crate::{on_disk, shown, stored, write};
use erdwerk_project::{Keep, Project, copy_out};
use erdwerk_source::{Edit, Vfs, pack_group};
use std::time::Duration;
use std::{fs, sync::mpsc};

#[test]
fn edits_reach_the_disk_only_when_saved() {
    let (folder, mut project) = on_disk();
    write(&mut project, "a", "edited");
    project
        .apply(Edit::new("Rename").rename(folder.path().join("b"), folder.path().join("sub/c")))
        .unwrap();
    assert_eq!(stored(&project, "a"), "saved a");

    project.save().unwrap();
    assert_eq!([stored(&project, "a"), stored(&project, "sub/c")], ["edited", "saved b"]);
    assert!(!folder.path().join("b").exists() && !project.is_modified());

    project.go_to(0);
    project.save().unwrap();
    assert_eq!([stored(&project, "a"), stored(&project, "b")], ["saved a", "saved b"]);
}

#[test]
fn a_rename_that_only_changes_letter_case_keeps_the_file() {
    let (folder, mut project) = on_disk();
    project
        .apply(Edit::new("Rename").rename(folder.path().join("a"), folder.path().join("A")))
        .unwrap();
    project.save().unwrap();
    assert_eq!(Vfs::new().walk(folder.path()).0, ["A", "b"].map(|name| folder.path().join(name)));
}

/// With `TMPDIR` on a disk that ignores letter case, both names are one file throughout.
#[test]
fn such_a_rename_can_change_the_file_too_and_be_undone_after_saving() {
    let (folder, mut project) = on_disk();
    let [old, new] = ["a", "A"].map(|name| folder.path().join(name));
    project.apply(Edit::new("Rename").rename(&old, &new).write(&new, "edited")).unwrap();
    project.save().unwrap();
    assert_eq!(
        (Vfs::new().walk(folder.path()).0.remove(0), stored(&project, "A")),
        (new, "edited".into())
    );

    project.undo();
    project.save().unwrap();
    assert_eq!(Vfs::new().walk(folder.path()).0, [old, folder.path().join("b")]);
    assert_eq!(stored(&project, "a"), "saved a");
}

#[test]
fn saving_elsewhere_keeps_the_assets_beside_the_old_folder() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let settings = "# mine\nassets = [\"own\", \"../art\"]\n";
    for (name, text) in [("game/erdwerk.toml", settings), ("game/own/a", ""), ("art/a", "")] {
        erdwerk_source::write_atomic(&at(name), text.as_bytes()).unwrap();
    }
    let mut project = Project::open(&at("game")).unwrap();
    project.save_as(&at("beside")).unwrap();
    assert_eq!(stored(&project, "erdwerk.toml"), settings);

    project.save_as(&at("far/away")).unwrap();
    assert!(stored(&project, "erdwerk.toml").starts_with("# mine\nassets = [\"own\", "));
    let found = erdwerk_project::check::check(&Vfs::new(), &[at("far/away")], &Default::default());
    assert_eq!((found.diagnostics, project.is_modified()), (vec![], false));
}

#[test]
fn a_clash_waits_for_a_choice() {
    for (keep, winner) in [(Keep::Mine, "mine"), (Keep::Theirs, "theirs")] {
        let (folder, mut project) = on_disk();
        write(&mut project, "a", "mine");
        write(&mut project, "b", "no clash");
        fs::write(folder.path().join("a"), "theirs").unwrap();

        assert_eq!(project.save().unwrap_err()[0].code, "changed-outside");
        assert_eq!([stored(&project, "a"), stored(&project, "b")], ["theirs", "no clash"]);
        project.resolve_clash(&project.clashes()[0], keep);
        project.save().unwrap();
        assert_eq!([stored(&project, "a"), shown(&project, "a")], [winner; 2]);
        project.undo();
        assert_eq!(shown(&project, "a"), "mine");
    }
}

#[test]
fn an_outside_change_reloads_by_itself() {
    let (folder, mut project) = on_disk();
    write(&mut project, "a", "edited");
    project.save().unwrap();
    let (wake, woken) = mpsc::channel();
    project.watch(move || wake.send(()).unwrap_or_default()).unwrap();
    project.take_changed();

    fs::write(folder.path().join("b"), "outside").unwrap();
    fs::write(folder.path().join("a"), "outside").unwrap();
    while shown(&project, "a") != "outside" {
        woken.recv_timeout(Duration::from_secs(60)).expect("a wake-up");
        project.poll();
    }
    assert!(project.take_changed().contains(&folder.path().join("b")));
    assert!(!project.is_modified());
}

#[test]
fn the_first_save_of_a_project_in_memory_takes_a_folder() {
    let (folder, _) = on_disk();
    let mut project = Project::in_memory([("a", b"built in".as_slice()), ("sub/c", b"built in")]);
    write(&mut project, "a", "edited");
    assert!(project.save().is_err());
    assert_eq!(project.save_as(folder.path()).unwrap_err()[0].code, "would-overwrite");
    assert!(!folder.path().join("sub").exists());

    project.save_as(&folder.path().join("new")).unwrap();
    assert_eq!([stored(&project, "a"), stored(&project, "sub/c")], ["edited", "built in"]);
    assert!(!project.needs_folder() && !project.is_modified());
    project.undo();
    assert_eq!(shown(&project, "a"), "built in");
}

#[test]
fn a_pack_is_copied_out_within_the_chosen_folder() {
    let (folder, project) = on_disk();
    let pack = folder.path().join("Material.ocg");
    fs::write(&pack, pack_group([("Sand.ocm", "sand"), ("../../a", "hostile")])).unwrap();
    let copy = copy_out(project.vfs(), &pack, &folder.path().join("out")).unwrap();
    assert_eq!(fs::read_dir(copy).unwrap().count(), 2);
    assert_eq!(
        [stored(&project, "out/Material.ocg/Sand.ocm"), stored(&project, "a")],
        ["sand", "saved a"]
    );
}

#[test]
fn saving_as_the_projects_own_folder_saves() {
    let (folder, mut project) = on_disk();
    project.apply(Edit::new("Delete").delete(folder.path().join("b"))).unwrap();
    project.save_as(folder.path()).unwrap();
    assert!(!folder.path().join("b").exists());
}

#[test]
fn of_many_saves_at_once_each_survives_or_fails() {
    let (folder, project) = on_disk();
    let append = |word: String| {
        let mut project = Project::open(folder.path()).unwrap();
        let file = project.root().join("a");
        let text = project.vfs().read_text(&file).unwrap();
        let edit =
            Edit::new("Append").based_on(&file, &text).write(&file, format!("{} {word}", &*text));
        (project.apply(edit).is_ok() && project.save().is_ok()).then_some(word)
    };
    let mut saved: Vec<_> = std::thread::scope(|scope| {
        let appender =
            |name| move || (0..25).filter_map(|n| append(format!("{name}{n}"))).collect::<Vec<_>>();
        let threads = ["w", "x", "y", "z"].map(|name| scope.spawn(appender(name)));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let text = stored(&project, "a");
    let mut found: Vec<_> = text.split(' ').skip(2).collect();
    found.sort_unstable();
    saved.sort_unstable();
    assert!(!found.is_empty() && found == saved, "{found:?} {saved:?}");
}
