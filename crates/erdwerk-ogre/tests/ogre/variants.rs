//! What the corpus lacks is made with Ogre's own tools, and agrees with the real Ogre too.

use crate::real_ogre::assert_agreement;
use crate::rigs::{self, animation, key};
use erdwerk_ogre::Mesh;
use erdwerk_source::Vfs;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const VERSIONS: [(&str, &str); 5] =
    [("1.0", "v1.30"), ("1.4", "v1.40"), ("1.7", "v1.41"), ("1.8", "v1.8"), ("1.10", "v1.100")];

struct Workshop {
    tools: PathBuf,
    folder: tempfile::TempDir,
}

impl Workshop {
    fn new() -> Self {
        Self { tools: testkit::ogre_tools(), folder: tempfile::tempdir().unwrap() }
    }

    fn run(&self, tool: &str, options: &str, from: &Path, to: &str) -> PathBuf {
        let target = self.folder.path().join(to);
        let mut command = Command::new(self.tools.join(tool));
        command
            .current_dir(self.folder.path())
            .args(options.split_whitespace())
            .arg(from)
            .arg(&target);
        let output = command.output().unwrap();
        assert!(output.status.success() && target.exists(), "{command:?}: {output:?}");
        target
    }

    /// Writes `name.xml`, and converts it to `name`.
    fn convert(&self, name: &str, xml: &str, options: &str) -> [PathBuf; 2] {
        let source = self.folder.path().join(format!("{name}.xml"));
        fs::write(&source, xml).unwrap();
        let binary = self.run("OgreXMLConverter", &format!("-q -o {options}"), &source, name);
        [source, binary]
    }
}

fn read(path: &Path) -> Mesh {
    Mesh::read(&fs::read(path).unwrap(), path).unwrap()
}

#[track_caller]
fn assert_all_agree(files: &[(PathBuf, PathBuf)], poses: usize) {
    let tally = assert_agreement(&Vfs::new(), files);
    assert_eq!((tally.meshes, tally.poses), (files.len(), poses), "{tally:#?}");
}

#[test]
#[ignore = "needs Ogre and its samples"]
fn every_version_in_both_byte_orders_with_levels_of_detail_and_edge_lists() {
    let (workshop, media) = (Workshop::new(), testkit::ogre_samples());
    fs::copy(media.join("models/robot.skeleton"), workshop.folder.path().join("robot.skeleton"))
        .unwrap();
    let source = media.join("models/robot.mesh");
    let original = read(&source);
    let mut files = Vec::new();
    for (option, label) in VERSIONS {
        for order in ["little", "big"] {
            let options = format!("-V {option} -E {order} -l 2 -d 100 -p 40");
            let file = workshop.run(
                "OgreMeshUpgrader",
                &options,
                &source,
                &format!("{option}-{order}.mesh"),
            );
            let mesh = read(&file);
            assert_eq!(
                (&mesh.file().format, mesh.file().lods.len(), mesh.file().lods[0].value),
                (&format!("Ogre mesh ({label})"), 2, 100.0)
            );
            assert!(mesh.file().lods[1].triangle_count < mesh.file().lods[0].triangle_count);
            assert_eq!(
                (mesh.geometries(), mesh.submeshes()),
                (original.geometries(), original.submeshes())
            );
            assert_eq!(mesh.file().warnings, original.file().warnings);
            files.push((file.clone(), file));
        }
    }
    assert_all_agree(&files, 10 * 5);
}

#[test]
#[ignore = "needs Ogre"]
fn strips_fans_poses_and_morphs_as_xml_and_in_each_layout() {
    let workshop = Workshop::new();
    let mut files = Vec::new();
    for (name, xml) in
        [("strips", rigs::strips()), ("poses", rigs::poses()), ("morphs", rigs::morphs())]
    {
        let [xml, binary] = workshop.convert(&format!("{name}.mesh"), &xml, "");
        for (option, order) in [("1.10", "little"), ("1.10", "big"), ("1.7", "little")] {
            let options = format!("-e -V {option} -E {order}");
            let file = workshop.run(
                "OgreMeshUpgrader",
                &options,
                &binary,
                &format!("{name}-{option}-{order}.mesh"),
            );
            assert_eq!(read(&file).submeshes(), read(&xml).submeshes());
            // Ogre plays a morph only after the upgrader, so its copy of the XML is the upgraded
            // file.
            if option == "1.10" && order == "little" {
                files.push((xml.clone(), file.clone()));
            }
            files.push((file.clone(), file));
        }
    }
    assert_all_agree(&files, 4 * 3);
}

#[test]
#[ignore = "needs Ogre"]
fn odd_weights_scaled_bones_odd_keys_base_keyframes_and_links() {
    for order in ["little", "big"] {
        let workshop = Workshop::new();
        let base = r#"<baseinfo baseanimationname="Swing" basekeyframetime="0.8"/>"#;
        let own = [
            animation("Swing", 1, "", &[key(0.0, 0.0, 0.0, 1.0), key(1.0, 2.0, 2.5, 3.0)]),
            animation("LongWay", 2, "", &[key(0.0, 0.0, -2.0, 1.0), key(1.0, 0.0, 2.0, 1.0)]),
            animation("EndsEarly", 1, "", &[key(0.0, 0.0, 0.0, 1.0), key(0.2, 3.0, 1.0, 1.0)]),
            animation("StartsLate", 1, "", &[key(0.6, 5.0, 1.0, 1.0), key(3.0, 0.0, 0.0, 1.0)]),
            animation(
                "Unsorted",
                0,
                "",
                &[key(1.0, 4.0, 1.0, 1.0), key(0.0, 0.0, 0.0, 1.0), key(0.5, -4.0, 0.0, 2.0)],
            ),
            animation("Relative", 1, base, &[key(0.0, 1.0, 0.5, 2.0), key(1.0, 0.0, 1.0, 1.0)]),
        ];
        let lent = [animation("Lent", 1, "", &[key(0.0, 1.0, 0.0, 1.5), key(1.0, 3.0, 1.0, 2.0)])];
        let options = format!("-E {order}");
        workshop.convert("other.skeleton", &rigs::skeleton(0.0, 1.0, &lent, &[]), &options);
        workshop.convert(
            "arm.skeleton",
            &rigs::skeleton(0.4, 1.3, &own, &[("other.skeleton", 2.0)]),
            &options,
        );
        let [xml, binary] = workshop.convert("arm.mesh", &rigs::skinned(), &options);
        assert_all_agree(&[(xml, binary.clone()), (binary.clone(), binary)], 2 * 7);
    }
}
