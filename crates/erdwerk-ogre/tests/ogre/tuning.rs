//! Presets are whole scripts, and a changed setting reads back with all else as it was.

use erdwerk_ogre::{Library, LinkCheck, ParticlePreset, ParticleSetting};
use erdwerk_source::Vfs;
use std::path::Path;

fn settings(vfs: &Vfs, name: &str) -> Vec<ParticleSetting> {
    ParticleSetting::all(&Library::new(vfs.clone(), ["fx"]).particle_system(name, None).unwrap())
}

fn tune(vfs: &Vfs, name: &str, label: &str, numbers: &[f32]) -> Result<(), String> {
    let system = Library::new(vfs.clone(), ["fx"]).particle_system(name, None).unwrap();
    let setting = ParticleSetting::all(&system).into_iter().find(|it| it.label == label).unwrap();
    let edit = setting.change(vfs, &system, numbers).map_err(|problem| problem.message.clone())?;
    vfs.apply(&edit).unwrap();
    Ok(())
}

#[test]
fn every_preset_passes_the_check_and_each_of_its_settings_can_be_changed_alone() {
    assert!(ParticlePreset::all().count() >= 7);
    for preset in ParticlePreset::all() {
        let vfs = Vfs::new();
        let files = vfs.apply(&preset.create(Path::new("fx"), "Mine").unwrap()).unwrap();
        let (library, mut check) = (Library::new(vfs.clone(), ["fx"]), LinkCheck::default());
        files.iter().for_each(|file| check.add(&library, &file.path, true));
        assert_eq!(check.finish(), [], "{}", preset.name());

        for setting in settings(&vfs, "Mine") {
            let (vfs, mut expected) = (vfs.frozen(), settings(&vfs, "Mine"));
            let numbers = &[1.0, 0.0, 0.0, 0.5][..setting.numbers.len()];
            tune(&vfs, "Mine", &setting.label, numbers).unwrap();
            expected.iter_mut().find(|it| **it == setting).unwrap().numbers = numbers.into();
            let found = settings(&vfs, "Mine");
            // The quota may grow with others.
            let lost = expected.iter().find(|it| {
                !found.contains(it) && (it.label != "Quota" || setting.label == "Quota")
            });
            assert_eq!(lost, None, "{} of {}", setting.label, preset.name());
        }
    }
}

#[test]
fn a_script_keeps_its_comments_line_ends_and_own_emitters() {
    let script = "particle_system Old\r\n{\r\n\tquota 500\r\n\temitter Custom { angle 1 }\r\n\temitter Point\r\n\t{\r\n\
        \t\tvelocity_min 1\r\n\t\tvelocity 3 // fast\r\n\t}\r\n\taffector Scaler { }\r\n}\r\nparticle_system Child : Old { }";
    let (vfs, file) = (Vfs::new(), Path::new("fx/a.particle"));
    vfs.insert(file, script);
    tune(&vfs, "Old", "Speed", &[2.0, 3.0]).unwrap();
    tune(&vfs, "Old", "Growth", &[0.25]).unwrap();
    let expected = script
        .replace("// fast", "// fast\r\n\t\tvelocity_min 2")
        .replace("Scaler {", "Scaler {\r\n\t    rate 0.25\r\n");
    assert_eq!(vfs.read_text(file).unwrap().as_str(), expected);
    assert!(tune(&vfs, "Child", "Speed", &[1.0, 1.0]).unwrap_err().contains("its own script"));
}
