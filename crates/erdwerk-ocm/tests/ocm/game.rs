//! OpenClonk's own materials and scenarios.

use erdwerk_ocm::{Document, MaterialSet, check_path, is_material_file};
use erdwerk_source::{Severity, Vfs};

#[test]
#[ignore = "needs OpenClonk"]
fn the_whole_game_has_no_errors_and_two_real_slips() {
    let game = testkit::openclonk();
    let report = check_path(&Vfs::new(), &game, &[]);
    let serious = report.diagnostics.iter().filter(|problem| problem.severity != Severity::Note);
    let messages: Vec<_> = serious.map(|problem| problem.message.as_str()).collect();
    assert_eq!(
        messages,
        [
            "Blast2Object does nothing without Blast2ObjectRatio",
            "Dig2Object does nothing without DigFree"
        ]
    );
    assert_eq!(report.materials, 45);
}

#[test]
#[ignore = "needs OpenClonk"]
fn every_file_keeps_its_bytes_and_every_scenario_has_a_playable_set() {
    let game = testkit::openclonk();
    let vfs = Vfs::new();
    let (files, _) = vfs.walk(&game);
    for file in files.iter().filter(|file| is_material_file(file)) {
        assert_eq!(Document::read(&vfs, file).unwrap().text().bytes(), &vfs.read(file).unwrap());
    }
    let scenarios: Vec<_> = files.iter().filter(|file| file.ends_with("Scenario.txt")).collect();
    assert!(scenarios.len() >= 60, "{}", scenarios.len());
    for scenario in scenarios {
        let set = MaterialSet::for_scenario(&vfs, scenario.parent().unwrap(), &[]);
        assert_eq!(set.diagnostics(), []);
        assert!(set.table().find("Tunnel").is_some(), "{}", scenario.display());
    }
}
