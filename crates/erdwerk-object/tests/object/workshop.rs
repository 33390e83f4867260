//! The test project, and made-up meshes for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_object::{
    Assets, CODES, DefinitionKind, Definitions, Draft, Layout, MeshFacts, NodeAssetKind,
    NodeTransform, Object, TomlDocument,
};
use erdwerk_source::{Diagnostic, Edit, FileChange, Vfs};
use glam::DVec3;

/// A hull of 2 x 1 x 4 m with a cube on top and a bone in that, a barrel along -Z, a wheel, and a pyramid.
pub(crate) struct Kit;

fn corners(min: [f64; 3], max: [f64; 3]) -> Vec<DVec3> {
    (0..8)
        .map(|corner| {
            [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] }).into()
        })
        .collect()
}

impl Assets for Kit {
    fn mesh(&self, name: &str) -> Option<Arc<MeshFacts>> {
        let mut mesh = MeshFacts::default();
        mesh.submeshes = match name {
            "Hull.mesh" => vec![
                corners([-1.0, -0.5, -2.0], [1.0, 0.5, 2.0]),
                corners([-0.5, 0.5, -0.5], [0.5, 1.5, 0.5]),
            ],
            "Barrel.mesh" => vec![corners([-0.1, -0.1, -3.0], [0.1, 0.1, 0.0])],
            // These face +Z, and have their origin in the middle.
            "Turret.mesh" => vec![
                corners([-0.5, 0.0, -1.5], [0.5, 0.5, -0.5]),
                corners([-0.1, 0.2, -0.5], [0.1, 0.4, 1.5]),
            ],
            "Whole.mesh" => vec![
                corners([-1.0, 0.0, -2.0], [1.0, 1.5, 1.0]),
                corners([-0.1, 1.0, 0.0], [0.1, 1.2, 2.0]),
            ],
            "Rod.mesh" => vec![corners([-0.1, -0.1, -1.0], [0.1, 0.1, 1.0])],
            "Wheel.mesh" => vec![corners([-0.1, -0.5, -0.5], [0.1, 0.5, 0.5])],
            "Pyramid.mesh" => {
                vec![corners([-1.0, 0.0, -1.0], [1.0, 0.0, 1.0]), vec![DVec3::Y * 2.0, DVec3::Y]]
            }
            _ => return None,
        };
        if name == "Hull.mesh" {
            mesh.bones = vec![("Turret".into(), NodeTransform::at(DVec3::Y))];
            mesh.animations = ["Lurch", "Rattle", "Roll"].map(String::from).into();
        }
        Some(mesh.into())
    }

    fn problem(&self, kind: NodeAssetKind, name: &str) -> Option<Diagnostic> {
        let is_known = self.names(kind).iter().any(|known| known == name);
        (!is_known).then(|| Diagnostic::new(&CODES[0], "", format!("there is no {kind} `{name}`")))
    }

    fn names(&self, kind: NodeAssetKind) -> Vec<String> {
        let names = match kind {
            NodeAssetKind::Mesh => "Barrel.mesh Hull.mesh Pyramid.mesh Wheel.mesh",
            NodeAssetKind::Texture => "hull.png",
            NodeAssetKind::Material => "Hull/Burnt",
            NodeAssetKind::ParticleSystem => "Exhaust",
            _ => return Vec::new(),
        };
        names.split(' ').map(String::from).collect()
    }
}

pub(crate) struct Workshop {
    pub vfs: Vfs,
    pub definitions: Definitions,
}

impl Workshop {
    /// The project, in memory, with each file's text passed through `retype`.
    pub(crate) fn retyped(retype: impl Fn(&str) -> Vec<u8>) -> Self {
        let vfs = Vfs::new();
        for file in vfs.walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/object/tank")).0 {
            let text = vfs.read_text(&file).unwrap().replace("\r\n", "\n");
            vfs.insert(Path::new("game").join(file.file_name().unwrap()), retype(&text));
        }
        Self { definitions: Definitions::load(&vfs, "game".as_ref()), vfs }
    }

    pub(crate) fn new() -> Self {
        Self::retyped(|text| text.into())
    }

    /// The project after assignments to the tank.
    pub(crate) fn with(assignments: &[&str]) -> Self {
        let mut workshop = Self::new();
        workshop
            .edit("Tank", |draft| {
                assignments.iter().try_for_each(|assignment| draft.assign(assignment))
            })
            .unwrap();
        workshop
    }

    pub(crate) fn document(&self, id: &str) -> &TomlDocument {
        let find = |kind| self.definitions.find(kind, id);
        find(DefinitionKind::Object)
            .or(find(DefinitionKind::Gun))
            .or(find(DefinitionKind::Settings))
            .unwrap()
    }

    pub(crate) fn text(&self, id: &str) -> String {
        self.document(id).text().as_str().into()
    }

    pub(crate) fn tank(&self) -> &Object {
        self.definitions.object("Tank").unwrap()
    }

    /// Where one of the tank's nodes is.
    pub(crate) fn place(&self, node: &str) -> NodeTransform {
        Layout::new(self.tank(), &Kit).nodes()[self.tank().node(node).unwrap()].world
    }

    pub(crate) fn apply(&mut self, edit: &Edit) -> Vec<FileChange> {
        let changes = self.vfs.apply(edit).unwrap();
        let paths: Vec<PathBuf> = changes.iter().map(|change| change.path.clone()).collect();
        self.definitions.refresh(&self.vfs, &paths);
        changes
    }

    pub(crate) fn write(&mut self, file: &str, text: &str) {
        self.apply(&Edit::new("Write").write(Path::new("game").join(file), text.to_owned()));
    }

    pub(crate) fn edit<T>(
        &mut self,
        id: &str,
        steps: impl FnOnce(&mut Draft) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let mut draft = self.document(id).draft()?;
        let result = steps(&mut draft)?;
        self.apply(&draft.finish("Edit"));
        Ok(result)
    }

    pub(crate) fn problems(&self) -> Vec<Diagnostic> {
        self.definitions.check(&Kit)
    }
}
