//! Loading assets together with what they refer to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::{Diagnostic, Severity};

use super::scripts::Scripts;
use super::{AssetKind, Library, Loaded};
use crate::script::inherit;
use crate::{
    Material, Mesh, Model, ParticleSystem, Pass, Script, Skeleton, Texture, TextureSource,
    TextureUnit, codes,
};

/// The most skeletons that one may reach through links.
const MAX_LINKED: usize = 256;

const UNTEXTURED: &str = "it is left out of the material";

/// A problem that does not keep a mesh from being shown, with what happens instead.
fn tolerated(mut problem: Diagnostic, outcome: &str) -> Diagnostic {
    problem.message = format!("{}; {outcome}", problem.message);
    problem.severity(Severity::Warning)
}

fn is_blank(material: &Material) -> bool {
    let blank = |pass: &Pass| *pass == Pass { lighting: pass.lighting, ..Pass::default() };
    material.notes.is_empty() && material.passes.iter().all(blank)
}

impl Library {
    /// The mesh that [`Library::locate`] finds for `name`, with its skeleton. Fails as that
    /// and [`Library::model_at`] do.
    pub fn model(&self, name: &str) -> Result<Arc<Model>, Diagnostic> {
        self.model_at(&self.locate(AssetKind::Mesh, name, None)?)
    }

    /// The mesh in a file, with its skeleton. Fails if the mesh cannot be read; a skeleton that is
    /// missing or damaged is only a warning.
    pub fn model_at(&self, path: &Path) -> Result<Arc<Model>, Diagnostic> {
        self.models.get(path.into(), || {
            let mesh = Mesh::read(&self.vfs.read(path)?, path)?;
            let mut warnings = Vec::new();
            let skeleton = mesh
                .skeleton_name
                .as_ref()
                .map(|name| self.linked_skeleton(name, path, &mut warnings));
            let skeleton = skeleton.transpose().unwrap_or_else(|problem| {
                warnings.push(tolerated(problem, "the mesh is shown unanimated"));
                None
            });
            let mut model = Model::new(path, mesh, skeleton);
            model.warnings.extend(warnings);
            Ok(Arc::new(model))
        })
    }

    fn skeleton_at(&self, path: &Path) -> Loaded<Skeleton> {
        self.skeletons
            .get(path.into(), || Skeleton::read(&self.vfs.read(path)?, path).map(Arc::new))
    }

    /// A skeleton with the animations of all that it links to, directly or not.
    fn linked_skeleton(
        &self,
        name: &str,
        near: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<Skeleton> {
        let path = self.locate(AssetKind::Skeleton, name, Some(near))?;
        let mut skeleton = self.skeleton_at(&path)?;
        // Depth first, as in Ogre, where only the first link's factor counts.
        let mut pending: Vec<_> = skeleton
            .links
            .iter()
            .rev()
            .map(|link| (link.name.clone(), link.scale, path.clone()))
            .collect();
        let mut visited = vec![path];
        for _ in 0..MAX_LINKED {
            let Some((name, scale, near)) = pending.pop() else { break };
            match self
                .locate(AssetKind::Skeleton, &name, Some(&near))
                .and_then(|path| Ok((self.skeleton_at(&path)?, path)))
            {
                Ok((_, path)) if visited.contains(&path) => {}
                Ok((linked, path)) => {
                    Arc::make_mut(&mut skeleton).borrow_animations(&linked, scale);
                    pending.extend(
                        linked
                            .links
                            .iter()
                            .rev()
                            .take(MAX_LINKED)
                            .map(|link| (link.name.clone(), scale, path.clone())),
                    );
                    visited.push(path);
                }
                Err(problem) => warnings.push(tolerated(problem, "its animations are missing")),
            }
        }
        Ok(skeleton)
    }

    /// The material called `name`; of several, the one nearest to the file `near`. Fails if no
    /// script defines it.
    pub fn material(&self, name: &str, near: Option<&Path>) -> Result<Arc<Material>, Diagnostic> {
        self.find_material(name, near, &[])
            .ok_or_else(|| self.not_found(AssetKind::Material, name, near))
    }

    /// What a submesh is drawn with: its material with its texture aliases, or else white.
    pub fn submesh_material(&self, model: &Model, submesh: usize) -> Arc<Material> {
        let submesh = model.mesh.submeshes.get(submesh);
        let own = submesh.and_then(|submesh| {
            self.find_material(&submesh.material, Some(&model.path), &submesh.texture_aliases)
        });
        own.unwrap_or_else(|| {
            self.materials.get(Default::default(), || Arc::new(Material::white()))
        })
    }

    fn find_material(
        &self,
        name: &str,
        near: Option<&Path>,
        aliases: &[(String, String)],
    ) -> Option<Arc<Material>> {
        let scripts = self.scripts();
        let Some(place) =
            scripts.find(AssetKind::Material, name, near).filter(|_| !name.is_empty())
        else {
            let built_in = Material::built_in(name)?;
            return Some(
                self.materials
                    .get(((PathBuf::new(), name.into()), Vec::new()), || Arc::new(built_in)),
            );
        };
        let (name, node) = scripts.definition(place);
        Some(self.materials.get(((node.file.path.clone(), name.into()), aliases.to_vec()), || {
            let mut material = Material::from_script(name, inherit::resolve(node, &*scripts));
            material.apply_aliases(|wanted| {
                aliases.iter().find(|(alias, _)| alias == wanted).map(|(_, texture)| texture)
            });
            Arc::new(material)
        }))
    }

    /// The particle system called `name`; of several, the one nearest to the file `near`. Fails if
    /// no script defines it.
    pub fn particle_system(
        &self,
        name: &str,
        near: Option<&Path>,
    ) -> Result<Arc<ParticleSystem>, Diagnostic> {
        let (scripts, kind) = (self.scripts(), AssetKind::ParticleSystem);
        let (name, node) = scripts.definition(
            scripts.find(kind, name, near).ok_or_else(|| self.not_found(kind, name, near))?,
        );
        let read =
            || Arc::new(ParticleSystem::from_script(name, inherit::resolve(node, &*scripts)));
        Ok(self.particle_systems.get((node.file.path.clone(), name.into()), read))
    }

    /// The texture that [`Library::locate`] finds for `name`, decoded. If there is none but there
    /// are six with the suffixes `_fr`, `_bk`, `_lf`, `_rt`, `_up` and `_dn`, it is their cube map.
    /// Fails if it is missing or cannot be decoded.
    pub fn texture(&self, name: &str, near: Option<&Path>) -> Result<Arc<Texture>, Diagnostic> {
        self.texture_of(self.texture_files(name, near)?)
    }

    /// The texture in a file. Fails if that cannot be read or decoded.
    pub fn texture_at(&self, path: &Path) -> Result<Arc<Texture>, Diagnostic> {
        self.texture_of(vec![path.into()])
    }

    /// What a unit of `material` shows as its picture number `frame`, or `None` if it has no
    /// texture. One that is missing or cannot be decoded gives a warning as the error.
    pub fn unit_texture(
        &self,
        material: &Material,
        unit: &TextureUnit,
        frame: usize,
    ) -> Option<Result<Arc<Texture>, Diagnostic>> {
        let files = self.unit_files(material, unit, frame)?;
        Some(
            files
                .and_then(|files| self.texture_of(files))
                .map_err(|problem| tolerated(problem, UNTEXTURED)),
        )
    }

    /// The files of [`Library::unit_texture`]: one, or six for a cube map. Fails if one is missing.
    pub fn unit_files(
        &self,
        material: &Material,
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
            self.locate_all(&TextureSource::faces_of(name), near).map_err(|_| missing)
        })
    }

    fn locate_all(
        &self,
        textures: &[String],
        near: Option<&Path>,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        textures.iter().map(|name| self.locate(AssetKind::Texture, name, near)).collect()
    }

    fn texture_of(&self, files: Vec<PathBuf>) -> Loaded<Texture> {
        self.textures.get(files.clone(), || match &files[..] {
            [file] => Texture::read(&self.vfs.read(file)?, file).map(Arc::new),
            faces => {
                let faces = faces
                    .iter()
                    .map(|face| self.texture_at(face))
                    .collect::<Result<Vec<_>, _>>()?;
                Texture::cube(&faces).map(Arc::new)
            }
        })
    }

    /// Every warning and note about a model: its own, and those of its materials. Textures are
    /// sought, but not decoded.
    pub fn problems(&self, model: &Model) -> Vec<Diagnostic> {
        let mut problems = model.warnings.clone();
        let mut seen = std::collections::HashSet::new();
        let distinct = model
            .mesh
            .submeshes
            .iter()
            .filter(|submesh| seen.insert((&submesh.material, &submesh.texture_aliases)));
        for submesh in distinct {
            let (name, near) = (&submesh.material, Some(model.path.as_path()));
            let found = match self.find_material(name, near, &submesh.texture_aliases) {
                Some(material) if is_blank(&material) => {
                    let message = format!("material {name:?} is plain white, without a texture");
                    vec![Diagnostic::new(&codes::PLAIN_WHITE, &model.path, message)]
                }
                Some(material) => self.material_problems(&material),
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
            problems.extend(unread.map(|problem| problem.severity(Severity::Warning)));
        }
        problems
    }

    /// The mistakes in a material's script, its notes, and a warning for each missing texture.
    pub fn material_problems(&self, material: &Material) -> Vec<Diagnostic> {
        let missing = |unit: &TextureUnit| {
            (0..unit.frame_count()).find_map(|frame| self.unit_files(material, unit, frame)?.err())
        };
        let missing =
            material.units().filter_map(missing).map(|problem| tolerated(problem, UNTEXTURED));
        let scripts = self.scripts();
        let syntax = scripts.problems.iter().filter(|problem| problem.file == material.file);
        syntax.chain(&material.notes).cloned().chain(missing).collect()
    }

    /// Everything in a library's only file, whatever its extension.
    pub(crate) fn read_whole_script(&self, file: &Path) -> Script {
        let scripts = self
            .scripts
            .get((), || Arc::new(Scripts::read(&self.vfs, self.index(), |path| path == file)));
        let names = |kind| scripts.all(kind).into_keys();
        Script {
            materials: names(AssetKind::Material)
                .filter_map(|name| self.material(name, None).ok())
                .collect(),
            particle_systems: names(AssetKind::ParticleSystem)
                .filter_map(|name| self.particle_system(name, None).ok())
                .collect(),
            problems: self.script_problems(),
        }
    }
}
