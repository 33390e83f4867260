//! Promise: a check passes over nothing in the paths that it is given.

use crate::{on_disk, write};
use erdwerk_project::Project;
use erdwerk_project::check::{Lookup, check, fix};
use erdwerk_source::{Diagnostic, Vfs, has_extension};
use std::fs;

#[test]
fn scenarios_in_a_folder_are_checked_and_a_generated_map_is_no_fault() {
    let map =
        erdwerk_starter::files().find(|(path, _)| path.ends_with(".ocs/MapFg.bmp")).unwrap().1;
    let project = Project::in_memory([
        ("Generated.ocs/Scenario.txt", b"[Head]\nTitle=Hills\n".as_slice()),
        ("Misspelt.ocs/Scenario.txt", b"[Landscape]\nMapZoom=large\n"),
        ("Misspelt.ocs/Map.bmp", map),
        ("Torn.ocs/Scenario.txt", b"[Head]\n"),
        ("Torn.ocs/Map.bmp", &map[..20]),
    ]);
    let files_at_fault = |path: &str| -> Vec<_> {
        let report = check(project.vfs(), &[project.root().join(path)], &Lookup::default());
        report.diagnostics.iter().map(|found| found.file.clone()).collect()
    };
    let faulty = ["Misspelt.ocs/Scenario.txt", "Torn.ocs/Map.bmp"];
    assert_eq!(files_at_fault(""), faulty.map(|file| project.root().join(file)));
    assert_eq!(files_at_fault("Torn.ocs/Scenario.txt"), [project.root().join(faulty[1])]);
    assert!(files_at_fault("Generated.ocs/Scenario.txt").is_empty());
}

#[test]
fn a_path_is_checked_once_however_it_is_spelled() {
    let (folder, project) = on_disk();
    for name in ["one", "two"] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("Rifle.gun.toml"), "").unwrap();
    }
    for paths in [&["one", "one/../two"][..], &["one", "two", "two/../one"]] {
        let paths: Vec<_> = paths.iter().map(|path| folder.path().join(path)).collect();
        assert_eq!(check(project.vfs(), &paths, &Lookup::default()).counts.guns, 2);
    }
}

#[test]
fn hundreds_of_missing_nodes_take_one_fix_for_each_kind() {
    let mut project = Project::in_memory([]);
    let object = "type = 'vehicle'\nmovable = true\nnum_wheels = 256\nnum_tank_tracks = 256\n";
    write(&mut project, "Crawler.object.toml", object);
    let paths = [project.root().to_owned()];
    let (fixes, report) = fix(&mut project, &paths, &Lookup::default());
    assert_eq!((fixes.len(), report.diagnostics), (3, Vec::new()));
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_games_own_scenarios_pass() {
    let game = testkit::openclonk();
    let vfs = Vfs::new();
    let folders: Vec<_> = vfs
        .list(&game)
        .unwrap()
        .into_iter()
        .map(|entry| entry.path)
        .filter(|path| has_extension(path, &["ocf"]))
        .collect();
    assert!(!folders.is_empty());
    let report = check(&vfs, &folders, &Lookup::default());
    let of_scenarios = report.diagnostics.iter().filter(|found| {
        found.file.ends_with("Scenario.txt") || has_extension(&found.file, &["ocs", "bmp"])
    });
    // Its `Climate` and `StartSeason` lie outside their own bounds.
    let is_known = |found: &Diagnostic| found.file.ends_with("FrostySummit.ocs/Scenario.txt");
    let places = of_scenarios.map(|found| (is_known(found), found.code, found.line));
    let expected = [36, 37].map(|line| (true, "scenario-setting", Some(line)));
    assert_eq!(Vec::from_iter(places), expected);
}
