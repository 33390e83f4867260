//! Loading assets together with what they refer to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{
    MeshMaterial, Model, ParticleSystem, Pass, Submesh, TextureData, TextureSource, TextureUnit,
    Verbatim,
};
use erdwerk_source::Diagnostic;

use super::scripts::{Place, Scripts};
use super::{AssetKind, Library, Loaded};
use crate::script::inherit;
use crate::{Script, Texture, codes, material, particle, texture, tolerate};

pub(super) const UNPAINTED: &str = "its submesh is drawn white";
pub(super) const UNTEXTURED: &str = "it is left out of the material";

/// As [`tolerate`], and says what happens instead.
pub(super) fn tolerated(mut problem: Diagnostic, outcome: &str) -> Diagnostic {
    if !codes::is_refusal(&problem) {
        problem.message = format!("{}; {outcome}", problem.message);
    }
    tolerate(problem)
}

fn is_blank(material: &MeshMaterial) -> bool {
    let blank = |pass: &Pass| {
        Pass { name: String::new(), lighting: true, verbatim: Verbatim::default(), ..pass.clone() }
            == Pass::default()
    };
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
        let own = submesh.and_then(|submesh| self.material_of(model, submesh));
        own.and_then(Result::ok).unwrap_or_else(|| Arc::new(MeshMaterial::white()))
    }

    fn material_of(&self, model: &Model, submesh: &Submesh) -> Option<Loaded<MeshMaterial>> {
        let Submesh { material, texture_aliases, .. } = submesh;
        let own = model.own_material(material).cloned().map(Ok);
        own.or_else(|| self.find_material(material, Some(model.path()), texture_aliases))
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
            return Some(Ok(self.built_in.get(name.into(), || Arc::new(built_in))));
        };
        Some(scripts.material(place, aliases))
    }

    /// The particle system called `name`; of several, the one nearest to the file `near`. Fails if
    /// no script defines it, or if it meets a limit or a circle.
    pub fn particle_system(
        &self,
        name: &str,
        near: Option<&Path>,
    ) -> Result<Arc<ParticleSystem>, Diagnostic> {
        let (scripts, kind) = (self.scripts(), AssetKind::ParticleSystem);
        let place =
            scripts.find(kind, name, near).ok_or_else(|| self.not_found(kind, name, near))?;
        scripts.particle_system(place)
    }

    /// The texture that [`Library::locate`] finds for `name`, decoded. If there is none but there
    /// are six with the suffixes `_fr`, `_bk`, `_lf`, `_rt`, `_up` and `_dn`, or `_px` to `_nz`,
    /// it is their cube map.
    /// Fails if it is missing or cannot be decoded.
    pub fn texture(&self, name: &str, near: Option<&Path>) -> Result<Arc<TextureData>, Diagnostic> {
        Ok(self.texture_of(self.texture_files(name, near)?)?.data)
    }

    /// The texture in a file. Fails if that cannot be read or decoded.
    pub fn texture_at(&self, path: &Path) -> Result<Texture, Diagnostic> {
        self.texture_of(vec![path.into()])
    }

    /// A copy of `material` whose units hold their pictures. Each one that Erdwerk or Ogre cannot
    /// decode adds to `problems`; those that are missing are among the [`Library::material_problems`].
    pub fn with_textures(
        &self,
        material: &MeshMaterial,
        problems: &mut Vec<Diagnostic>,
    ) -> MeshMaterial {
        let mut loaded = material.clone();
        for unit in loaded.units_mut() {
            let image = |frame| {
                let decoded = self.texture_of(self.unit_files(material, unit, frame)?.ok()?);
                let texture = decoded
                    .map_err(|problem| problems.push(tolerated(problem, UNTEXTURED)))
                    .ok()?;
                problems.extend(texture.warnings);
                Some(texture.data)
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
        self.files_of(unit, frame, &material.file)
    }

    pub(super) fn files_of(
        &self,
        unit: &TextureUnit,
        frame: usize,
        script: &Path,
    ) -> Option<Result<Vec<PathBuf>, Diagnostic>> {
        let (names, near) = (unit.texture.names(), Some(script));
        Some(match unit.texture {
            TextureSource::CubeFaces(_) => self.locate_all(names, near),
            _ => self.texture_files(names.get(frame).or(names.first())?, near),
        })
    }

    fn texture_files(&self, name: &str, near: Option<&Path>) -> Result<Vec<PathBuf>, Diagnostic> {
        self.locate_all(&self.texture_names(name, near), near)
    }

    /// `name` itself if a file has it, or else those of its six faces if files have these.
    fn texture_names(&self, name: &str, near: Option<&Path>) -> Vec<String> {
        let is_exact = match near {
            Some(near) => self
                .find(AssetKind::Texture, name, near)
                .is_some_and(|found| found.correction.is_none()),
            None => self.locate(AssetKind::Texture, name, None).is_ok(),
        };
        let exists = |face: &String| match near {
            Some(near) => self.find(AssetKind::Texture, face, near).is_some(),
            None => self.locate(AssetKind::Texture, face, None).is_ok(),
        };
        let sets = (!is_exact).then(|| material::unit::faces_of(name)).into_iter().flatten();
        // Most of a cube map tells which face is missing.
        let mut whole = sets.filter(|faces| faces.iter().filter(|face| exists(face)).count() > 3);
        whole.next().map_or_else(|| vec![name.into()], Vec::from)
    }

    fn locate_all(
        &self,
        textures: &[String],
        near: Option<&Path>,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        textures.iter().map(|name| self.locate(AssetKind::Texture, name, near)).collect()
    }

    fn texture_of(&self, files: Vec<PathBuf>) -> Result<Texture, Diagnostic> {
        self.textures.get(files.clone(), || match &files[..] {
            [file] => self.read_texture(file),
            faces => {
                let faces = faces
                    .iter()
                    .map(|face| self.texture_at(face))
                    .collect::<Result<Vec<_>, _>>()?;
                texture::cube(&faces)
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
            let (name, near) = (&submesh.material, model.path());
            let mut found = match self.material_of(model, submesh) {
                Some(Err(refusal)) => vec![refusal],
                Some(Ok(material)) if is_blank(&material) => {
                    let message = format!("material {name:?} is plain white, without a texture");
                    vec![Diagnostic::new(&codes::PLAIN_WHITE, near, message)]
                }
                Some(Ok(material)) => self.material_problems(&material),
                None => vec![tolerated(
                    self.not_found(AssetKind::Material, name, Some(near)),
                    UNPAINTED,
                )],
            };
            if model.own_material(name).is_none() {
                let scripts = self.scripts();
                let place = scripts.find(AssetKind::Material, name, Some(near));
                found.extend(place.and_then(|place| scripts.forgiven(place, name, near)));
            }
            for problem in found {
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
            }
        }
        problems.extend(self.search_problems(&problems));
        problems
    }

    /// The locations and scripts that could not be read, if that may be why one of `problems` is a
    /// missing file. A location that is past a limit is always among them.
    pub(super) fn search_problems(&self, problems: &[Diagnostic]) -> Vec<Diagnostic> {
        let index = self.index();
        if !problems.iter().any(|problem| problem.code == codes::ASSET_NOT_FOUND.id) {
            return index.unsearched.clone();
        }
        index.problems.iter().chain(self.scripts().unreadable()).cloned().map(tolerate).collect()
    }

    /// The mistakes in a material's script, its notes, and a warning for each texture that is
    /// missing, or that Ogre would not find.
    pub fn material_problems(&self, material: &MeshMaterial) -> Vec<Diagnostic> {
        let mut problems: Vec<_> = self.scripts().problems_of(&material.file).cloned().collect();
        let names = material.units().flat_map(|unit| self.unit_problems(unit, &material.file));
        for problem in material.notes.iter().cloned().chain(names) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        problems
    }

    /// The first file of `unit` that is missing, and the first that Ogre would not find.
    pub(super) fn unit_problems(&self, unit: &TextureUnit, script: &Path) -> Vec<Diagnostic> {
        let missing =
            (0..unit.frame_count()).find_map(|frame| self.files_of(unit, frame, script)?.err());
        let mut names =
            unit.texture.names().iter().flat_map(|name| self.texture_names(name, Some(script)));
        let forgiven = names.find_map(|name| self.forgiven(AssetKind::Texture, &name, script));
        missing.map(|problem| tolerated(problem, UNTEXTURED)).into_iter().chain(forgiven).collect()
    }

    /// Everything in a library's only file, whatever its extension.
    pub(crate) fn read_whole_script(&self, file: &Path) -> Script {
        let scripts = Scripts::read(self, |path| path == file);
        let places = |kind| scripts.all(kind).into_values();
        let mut problems = scripts.problems.clone();
        // Its imports were not to be found.
        problems.retain(|problem| problem.code != codes::ASSET_NOT_FOUND.id);
        let materials = places(AssetKind::Material).map(|place| scripts.material(place, &[]));
        let materials =
            materials.filter_map(|it| it.map_err(|refusal| problems.push(refusal)).ok()).collect();
        let systems = places(AssetKind::ParticleSystem).map(|place| scripts.particle_system(place));
        let particle_systems =
            systems.filter_map(|it| it.map_err(|refusal| problems.push(refusal)).ok()).collect();
        problems.dedup();
        Script { materials, particle_systems, problems }
    }
}

impl Scripts {
    pub(super) fn material(
        &self,
        place: Place,
        aliases: &[(String, String)],
    ) -> Loaded<MeshMaterial> {
        let (name, node) = self.definition(place);
        let read =
            || material::from_script(name, inherit::resolve(node, self), aliases).map(Arc::new);
        self.materials.get((place, aliases.to_vec()), read)
    }

    pub(super) fn particle_system(&self, place: Place) -> Loaded<ParticleSystem> {
        let (name, node) = self.definition(place);
        self.particle_systems.get(place, || {
            let system = particle::from_script(name, inherit::resolve(node, self))?;
            let material = self.find(AssetKind::Material, &system.material, Some(&system.file));
            material.map(|place| self.material(place, &[])).transpose()?;
            Ok(Arc::new(system))
        })
    }
}
