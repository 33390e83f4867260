//! Loading assets together with what they refer to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{
    MeshMaterial, Model, ParticleSystem, Pass, TextureData, TextureSource, TextureUnit,
};
use erdwerk_source::Diagnostic;

use super::scripts::Scripts;
use super::{AssetKind, Library, Loaded};
use crate::script::inherit;
use crate::{Script, Texture, codes, material, particle, texture, tolerate};

const UNTEXTURED: &str = "it is left out of the material";

/// As [`tolerate`], and says what happens instead.
pub(super) fn tolerated(mut problem: Diagnostic, outcome: &str) -> Diagnostic {
    if !codes::is_refusal(&problem) {
        problem.message = format!("{}; {outcome}", problem.message);
    }
    tolerate(problem)
}

fn is_blank(material: &MeshMaterial) -> bool {
    let blank = |pass: &Pass| *pass == Pass { lighting: pass.lighting, ..Pass::default() };
    material.notes.is_empty() && material.passes.iter().all(blank)
}

impl Library {
    /// The mesh that [`Library::locate`] finds for `name`, with its skeleton. Fails as that
    /// and [`Library::model_at`] do.
    pub fn model(&self, name: &str) -> Result<Arc<Model>, Diagnostic> {
        self.model_at(&self.locate(AssetKind::Mesh, name, None)?)
    }

    /// The mesh in a file, with its skeleton. Fails if the mesh cannot be read, or if its skeleton
    /// meets a limit or a circle of links. One that is missing or damaged is only a warning.
    pub fn model_at(&self, path: &Path) -> Result<Arc<Model>, Diagnostic> {
        self.models.get(path.into(), || self.read_model(path))
    }

    /// The material called `name`; of several, the one nearest to the file `near`. Fails if no
    /// script defines it, or if it meets a limit or a circle.
    pub fn material(
        &self,
        name: &str,
        near: Option<&Path>,
    ) -> Result<Arc<MeshMaterial>, Diagnostic> {
        self.find_material(name, near, &[])
            .unwrap_or_else(|| Err(self.not_found(AssetKind::Material, name, near)))
    }

    /// What a submesh is drawn with: its material with its texture aliases, or else white.
    pub fn submesh_material(&self, model: &Model, submesh: usize) -> Arc<MeshMaterial> {
        let submesh = model.mesh().submeshes().get(submesh);
        let own = submesh.and_then(|submesh| {
            self.find_material(&submesh.material, Some(model.path()), &submesh.texture_aliases)
        });
        own.and_then(Result::ok).unwrap_or_else(|| Arc::new(MeshMaterial::white()))
    }

    fn find_material(
        &self,
        name: &str,
        near: Option<&Path>,
        aliases: &[(String, String)],
    ) -> Option<Loaded<MeshMaterial>> {
        let scripts = self.scripts();
        let Some(place) =
            scripts.find(AssetKind::Material, name, near).filter(|_| !name.is_empty())
        else {
            let built_in = material::built_in(name)?;
            return Some(
                self.materials
                    .get(((PathBuf::new(), name.into()), Vec::new()), || Ok(Arc::new(built_in))),
            );
        };
        let (name, node) = scripts.definition(place);
        Some(self.materials.get(((node.file.path.clone(), name.into()), aliases.to_vec()), || {
            let mut material = material::from_script(name, inherit::resolve(node, &*scripts))?;
            material::apply_aliases(&mut material, |wanted| {
                aliases.iter().find(|(alias, _)| alias == wanted).map(|(_, texture)| texture)
            });
            Ok(Arc::new(material))
        }))
    }

    /// The particle system called `name`; of several, the one nearest to the file `near`. Fails if
    /// no script defines it, or if it meets a limit or a circle.
    pub fn particle_system(
        &self,
        name: &str,
        near: Option<&Path>,
    ) -> Result<Arc<ParticleSystem>, Diagnostic> {
        let (scripts, kind) = (self.scripts(), AssetKind::ParticleSystem);
        let (name, node) = scripts.definition(
            scripts.find(kind, name, near).ok_or_else(|| self.not_found(kind, name, near))?,
        );
        let read = || {
            let system = particle::from_script(name, inherit::resolve(node, &*scripts))?;
            self.find_material(&system.material, Some(&system.file), &[]).transpose()?;
            Ok(Arc::new(system))
        };
        self.particle_systems.get((node.file.path.clone(), name.into()), read)
    }

    /// The texture that [`Library::locate`] finds for `name`, decoded. If there is none but there
    /// are six with the suffixes `_fr`, `_bk`, `_lf`, `_rt`, `_up` and `_dn`, it is their cube map.
    /// Fails if it is missing or cannot be decoded.
    pub fn texture(&self, name: &str, near: Option<&Path>) -> Result<Arc<TextureData>, Diagnostic> {
        self.texture_of(self.texture_files(name, near)?)
    }

    /// The texture in a file. Fails if that cannot be read or decoded.
    fn texture_at(&self, path: &Path) -> Result<Arc<TextureData>, Diagnostic> {
        self.texture_of(vec![path.into()])
    }

    /// A copy of `material` whose units hold their pictures. Each one that cannot be decoded adds
    /// to `problems`; those that are missing are among the [`Library::material_problems`].
    pub fn with_textures(
        &self,
        material: &MeshMaterial,
        problems: &mut Vec<Diagnostic>,
    ) -> MeshMaterial {
        let mut loaded = material.clone();
        for unit in loaded.units_mut() {
            let image = |frame| {
                let decoded = self.texture_of(self.unit_files(material, unit, frame)?.ok()?);
                decoded.map_err(|problem| problems.push(tolerated(problem, UNTEXTURED))).ok()
            };
            unit.images = (0..unit.frame_count()).map(image).collect();
        }
        loaded
    }

    /// The files that a unit of `material` shows as its picture number `frame`: one, or six for a
    /// cube map. `None` if it has no texture. Fails if a file is missing.
    pub fn unit_files(
        &self,
        material: &MeshMaterial,
        unit: &TextureUnit,
        frame: usize,
    ) -> Option<Result<Vec<PathBuf>, Diagnostic>> {
        let (names, near) = (unit.texture.names(), Some(material.file.as_path()));
        Some(match unit.texture {
            TextureSource::CubeFaces(_) => self.locate_all(names, near),
            _ => self.texture_files(names.get(frame).or(names.first())?, near),
        })
    }

    fn texture_files(&self, name: &str, near: Option<&Path>) -> Result<Vec<PathBuf>, Diagnostic> {
        let single = self.locate_all(&[name.into()], near);
        single.or_else(|missing| {
            self.locate_all(&material::unit::faces_of(name), near).map_err(|_| missing)
        })
    }

    fn locate_all(
        &self,
        textures: &[String],
        near: Option<&Path>,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        textures.iter().map(|name| self.locate(AssetKind::Texture, name, near)).collect()
    }

    fn texture_of(&self, files: Vec<PathBuf>) -> Loaded<TextureData> {
        self.textures.get(files.clone(), || match &files[..] {
            [file] => Texture::read(&self.vfs.read(file)?, file).map(|texture| texture.0),
            faces => {
                let faces = faces
                    .iter()
                    .map(|face| self.texture_at(face))
                    .collect::<Result<Vec<_>, _>>()?;
                texture::cube(&faces).map(Arc::new)
            }
        })
    }

    /// Every problem of a model: its own, and those of its materials. Textures are
    /// sought, but not decoded.
    pub fn problems(&self, model: &Model) -> Vec<Diagnostic> {
        let mut problems = model.file().warnings.clone();
        let mut seen = std::collections::HashSet::new();
        let distinct = model
            .mesh()
            .submeshes()
            .iter()
            .filter(|submesh| seen.insert((&submesh.material, &submesh.texture_aliases)));
        for submesh in distinct {
            let (name, near) = (&submesh.material, Some(model.path()));
            let found = match self.find_material(name, near, &submesh.texture_aliases) {
                Some(Err(refusal)) => vec![refusal],
                Some(Ok(material)) if is_blank(&material) => {
                    let message = format!("material {name:?} is plain white, without a texture");
                    vec![Diagnostic::new(&codes::PLAIN_WHITE, model.path(), message)]
                }
                Some(Ok(material)) => self.material_problems(&material),
                None => vec![tolerated(
                    self.not_found(AssetKind::Material, name, near),
                    "its submesh is drawn white",
                )],
            };
            for problem in found {
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
            }
        }
        // A location or script that could not be read may be why.
        if problems.iter().any(|problem| problem.code == codes::ASSET_NOT_FOUND.id) {
            let (index, scripts) = (self.index(), self.scripts());
            let unread = index.problems.iter().chain(scripts.unreadable()).cloned();
            problems.extend(unread.map(tolerate));
        } else {
            problems.extend_from_slice(&self.index().unsearched);
        }
        problems
    }

    /// The mistakes in a material's script, its notes, and a warning for each missing texture.
    pub fn material_problems(&self, material: &MeshMaterial) -> Vec<Diagnostic> {
        let missing = |unit: &TextureUnit| {
            (0..unit.frame_count()).find_map(|frame| self.unit_files(material, unit, frame)?.err())
        };
        let missing =
            material.units().filter_map(missing).map(|problem| tolerated(problem, UNTEXTURED));
        let scripts = self.scripts();
        let syntax = scripts.problems.iter().filter(|problem| problem.file == material.file);
        syntax.chain(&material.notes).cloned().chain(missing).collect()
    }

    /// The limits and circles that the mesh or script in `file` meets, as errors, and a warning if
    /// it cannot be read. Nothing that it refers to has to exist.
    pub fn check_file(&self, file: &Path) -> Vec<Diagnostic> {
        if AssetKind::of_file(file) == Some(AssetKind::Mesh) {
            return self.read_model(file).err().map(tolerate).into_iter().collect();
        }
        let scripts = self.scripts();
        if let Some(refusal) = scripts.refusal_of(file) {
            return vec![refusal.clone()];
        }
        let refusal = |(kind, name)| match kind {
            AssetKind::Material => self.material(name, Some(file)).err(),
            _ => self.particle_system(name, Some(file)).err(),
        };
        scripts.defined_in(file).into_iter().filter_map(refusal).collect()
    }

    /// Everything in a library's only file, whatever its extension.
    pub(crate) fn read_whole_script(&self, file: &Path) -> Script {
        let scripts = self
            .scripts
            .get((), || Arc::new(Scripts::read(&self.vfs, self.index(), |path| path == file)));
        let names = |kind| scripts.all(kind).into_keys();
        let mut problems = self.script_problems();
        problems.extend(self.check_file(file));
        problems.dedup();
        Script {
            materials: names(AssetKind::Material)
                .filter_map(|name| self.material(name, None).ok())
                .collect(),
            particle_systems: names(AssetKind::ParticleSystem)
                .filter_map(|name| self.particle_system(name, None).ok())
                .collect(),
            problems,
        }
    }
}
