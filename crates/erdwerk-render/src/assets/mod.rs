//! Turns the names in files into things that can be drawn.

pub(crate) mod built_in;
mod material;

pub use material::LoadedMaterial;
pub(crate) use material::MAX_UNITS;

use crate::codes::{TOO_MANY_TEXTURE_UNITS, TOO_MANY_UV_SETS};
use crate::particles::check_quotas;
use crate::{Part, ParticleEffect};
use erdwerk_model::{MeshMaterial, Model, TextureData};
use erdwerk_ogre::{Library, tolerate};
use erdwerk_source::Diagnostic;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Loads meshes, materials and particle systems from a [`Library`].
///
/// What is missing does not stop a picture: it shows as white or not at all, and leaves a
/// warning. A material that is too much to draw is white and leaves an error. Clones share these.
#[derive(Clone, Debug)]
pub struct Assets {
    library: Arc<Library>,
    warnings: Arc<Mutex<Vec<Diagnostic>>>,
}

impl Assets {
    /// Loads from `library`, which does the caching.
    pub fn new(library: Arc<Library>) -> Self {
        Self { library, warnings: Arc::default() }
    }

    /// The mesh in a file, at rest and in its own materials. Fails if it cannot be read.
    pub fn part(&self, path: &Path) -> Result<Part, Diagnostic> {
        Ok(self.part_of(self.library.model_at(path)?, |own| LoadedMaterial::new(own, false)))
    }

    /// The material of that name; of several, the one nearest to the file `near`. Fails if
    /// no script defines it, or if it is past a limit.
    pub fn look(&self, name: &str, near: Option<&Path>) -> Result<LoadedMaterial, Diagnostic> {
        Ok(LoadedMaterial::new(self.material(name, near)?, false))
    }

    /// The particle system of that name; of several, the one nearest to the file `near`. Fails if
    /// no script defines it, or if it is past a limit.
    pub fn effect(&self, name: &str, near: Option<&Path>) -> Result<ParticleEffect, Diagnostic> {
        let system = self.library.particle_system(name, near)?;
        system.notes.iter().for_each(|note| self.warn(note.clone()));
        let near = Some(system.file.as_path());

        check_quotas(&system)?;
        let material = match self.look(&system.material, near) {
            Err(missing) if missing.code == "asset-not-found" => {
                self.or_warn(Err(tolerate(missing)))
            }
            found => Some(found?),
        };
        let texture = |name: &str| self.or_warn(self.library.texture(name, near).map_err(tolerate));
        Ok(ParticleEffect::new(system.clone(), material.unwrap_or_else(built_in::puff), texture))
    }

    /// What was missing or only approximated since the last call, each once.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings())
    }

    /// A model at rest, in what `finish` makes of each of its own materials.
    pub(crate) fn part_of(
        &self,
        model: Arc<Model>,
        finish: impl Fn(MeshMaterial) -> LoadedMaterial,
    ) -> Part {
        self.library.problems(&model).into_iter().for_each(|problem| self.warn(problem));
        let material = |index| {
            let own =
                self.or_warn(self.load_textures(&self.library.submesh_material(&model, index)));
            Some(finish(own.unwrap_or_else(MeshMaterial::white)))
        };
        let materials = (0..model.mesh().submeshes().len()).map(material).collect();
        Part::new(model, materials)
    }

    /// A material of a script, with its pictures.
    pub(crate) fn material(
        &self,
        name: &str,
        near: Option<&Path>,
    ) -> Result<MeshMaterial, Diagnostic> {
        let material = self.library.material(name, near)?;
        self.library
            .material_problems(&material)
            .into_iter()
            .for_each(|problem| self.warn(problem));
        self.load_textures(&material)
    }

    pub(crate) fn texture(&self, name: &str) -> Option<Arc<TextureData>> {
        self.or_warn(self.library.texture(name, None))
    }

    pub(crate) fn or_warn<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.warn(problem)).ok()
    }

    fn warn(&self, problem: Diagnostic) {
        let mut warnings = self.warnings();
        if !warnings.iter().any(|old| old.file == problem.file && old.message == problem.message) {
            warnings.push(problem);
        }
    }

    fn warnings(&self) -> MutexGuard<'_, Vec<Diagnostic>> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn load_textures(&self, material: &MeshMaterial) -> Result<MeshMaterial, Diagnostic> {
        check_limits(material)?;
        let mut problems = Vec::new();
        let loaded = self.library.with_textures(material, &mut problems);
        problems.into_iter().for_each(|problem| self.warn(problem));
        Ok(loaded)
    }
}

pub(crate) fn check_limits(material: &MeshMaterial) -> Result<(), Diagnostic> {
    let units = material.passes.iter().map(|pass| pass.units.len()).max().unwrap_or(0);
    let uv_set = material.units().map(|unit| unit.uv_set).max().unwrap_or(0);
    let (code, excess) = if units > MAX_UNITS {
        (
            TOO_MANY_TEXTURE_UNITS,
            format!("a pass has {units} texture units, and the limit is {MAX_UNITS}"),
        )
    } else if uv_set > 1 {
        (TOO_MANY_UV_SETS, format!("it asks for `tex_coord_set {uv_set}`, and the limit is 1"))
    } else {
        return Ok(());
    };
    let message = format!("material {:?} cannot be drawn: {excess}", material.name);
    Err(Diagnostic::new(&code, &material.file, message)
        .remedy("give it a simpler technique to show here"))
}
