//! Promise: what another program changes is noticed, wherever the project's files lie.

use erdwerk_project::Project;
use erdwerk_source::write_atomic;
use std::fs;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

struct Watched(Project, Receiver<()>);

impl Watched {
    fn open(root: &Path) -> Self {
        write_atomic(&root.join("a"), b"").unwrap();
        let (mut project, (wake, woken)) = (Project::open(root).unwrap(), channel());
        project.watch(move || wake.send(()).unwrap_or_default()).unwrap();
        Self(project, woken)
    }

    #[track_caller]
    fn wait_for(&mut self, path: &Path) {
        while !self.0.take_changed().iter().any(|changed| changed == path) {
            self.1.recv_timeout(Duration::from_secs(60)).expect("a wake-up");
            assert_eq!(self.0.poll(), []);
        }
    }

    #[track_caller]
    fn notices_a_write(&mut self, file: &Path) {
        fs::write(file, "outside").unwrap();
        self.wait_for(file);
    }
}

#[test]
fn watching_goes_on_when_the_folder_is_removed_and_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let (above, root) = (folder.path().join("games"), folder.path().join("games/mine"));
    let mut project = Watched::open(&root);
    for (round, removed) in [&root, &above].into_iter().enumerate() {
        let copy = folder.path().join("copy");
        fs::create_dir_all(copy.join(root.strip_prefix(removed).unwrap()).join("sub")).unwrap();
        fs::remove_dir_all(removed).unwrap();
        project.wait_for(&root);
        while project.1.recv_timeout(Duration::from_millis(300)).is_ok() {
            project.0.poll();
        }
        project.0.take_changed();

        fs::rename(copy, removed).unwrap();
        project.wait_for(&root);
        project.notices_a_write(&root.join(format!("sub/{round}")));
    }
}

#[test]
fn places_outside_the_project_are_watched_even_before_they_exist() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("game");
    let mut project = Watched::open(&root);
    let [art, later, pack] = ["../art", "../later", "../more.zip"].map(|name| root.join(name));
    fs::create_dir(&art).unwrap();
    fs::write(&pack, "").unwrap();
    project.0.watch_also([art.clone(), later.clone(), pack.join("inner")]).unwrap();

    project.notices_a_write(&art.join("Hull.mesh"));
    project.notices_a_write(&pack);
    fs::create_dir(&later).unwrap();
    project.wait_for(&later);
    project.notices_a_write(&later.join("Wheel.mesh"));
    project.notices_a_write(&root.join("a"));
}
