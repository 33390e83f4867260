//! Turns the names in files into things that can be drawn.

pub(crate) mod built_in;
mod look;

pub use look::Look;
pub(crate) use look::{Coat, MAX_UNITS, Maps};

use crate::codes::{TOO_MANY_TEXTURE_UNITS, TOO_MANY_UV_SETS};
use crate::{Effect, Part};
use erdwerk_ogre::{Library, Material, Model, Pass, Texture, TextureUnit};
use erdwerk_source::{Diagnostic, Severity};
use look::{Finish, cut_out_clear_texels};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Loads parts, looks and effects from a [`Library`].
///
/// What is missing does not stop a picture: it shows as white or not at all, and leaves a
/// warning. Clones share their warnings.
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
        Ok(self.dress(self.library.model_at(path)?))
    }

    /// The material of that name; of several, the one nearest to the file `near`. Fails if
    /// no script defines it.
    pub fn look(&self, name: &str, near: Option<&Path>) -> Result<Look, Diagnostic> {
        let material = self.library.material(name, near)?;
        self.library
            .material_problems(&material)
            .into_iter()
            .for_each(|problem| self.warn(problem));
        Ok(self.load_look(&material))
    }

    /// The particle system of that name; of several, the one nearest to the file `near`. Fails if
    /// no script defines it.
    pub fn effect(&self, name: &str, near: Option<&Path>) -> Result<Effect, Diagnostic> {
        let system = self.library.particle_system(name, near)?;
        system.notes.iter().for_each(|note| self.warn(note.clone()));
        let near = Some(system.file.as_path());
        let tolerated = |problem: Diagnostic| problem.severity(Severity::Warning);
        let look = self.or_warn(self.look(&system.material, near).map_err(tolerated));
        let texture =
            |name: &str| self.or_warn(self.library.texture(name, near).map_err(tolerated));
        Ok(Effect::new(system.clone(), look.unwrap_or_else(built_in::puff), texture))
    }

    /// What was missing or only approximated since the last call, each once.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings())
    }

    pub(crate) fn dress(&self, model: Arc<Model>) -> Part {
        self.library.problems(&model).into_iter().for_each(|problem| self.warn(problem));
        let look = |index| self.load_look(&self.library.submesh_material(&model, index));
        let looks = (0..model.mesh().submeshes().len()).map(|index| Some(look(index))).collect();
        Part::new(model, looks)
    }

    pub(crate) fn texture(&self, name: &str) -> Option<Arc<Texture>> {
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

    fn note_limits(&self, material: &Material) {
        if let Some(pass) = material.passes.iter().find(|pass| pass.units.len() > MAX_UNITS) {
            let message = format!(
                "material {:?} has a pass with {} texture units, of which {MAX_UNITS} are drawn",
                material.name,
                pass.units.len()
            );
            self.warn(Diagnostic::new(&TOO_MANY_TEXTURE_UNITS, &material.file, message));
        }
        if let Some(unit) = material.units().find(|unit| unit.uv_set > 1) {
            let message = format!(
                "material {:?} asks for `tex_coord_set {}`, and is drawn with set 1",
                material.name, unit.uv_set
            );
            self.warn(Diagnostic::new(&TOO_MANY_UV_SETS, &material.file, message));
        }
    }

    fn load_look(&self, material: &Material) -> Look {
        self.note_limits(material);
        let texture = |unit: &TextureUnit, frame| {
            // The material's problems name what is missing, and only one frame of it.
            self.library.unit_files(material, unit, frame)?.ok()?;
            self.or_warn(self.library.unit_texture(material, unit, frame)?)
        };
        let frames =
            |unit: &TextureUnit| (0..unit.frame_count()).map(|at| texture(unit, at)).collect();
        let coat = |pass: &Pass| Coat {
            pass: pass.clone(),
            frames: pass.units.iter().map(frames).collect(),
            normal: pass.normal_map.as_ref().and_then(|unit| texture(unit, 0)),
            specular_from_map: false,
            tint: None,
            environment: None,
        };
        // Exporters mark solid things as blended; writing depth gives them away.
        let is_solid = material.passes.first().is_some_and(|pass| pass.depth_write);
        let mut coats: Vec<_> = material.passes.iter().map(coat).collect();
        coats.iter_mut().for_each(|coat| cut_out_clear_texels(&mut coat.pass));
        Look(Arc::new(Finish {
            coats,
            casts_shadow: is_solid || material.transparency_casts_shadows,
            receives_shadow: material.receives_shadows,
            is_decal: false,
        }))
    }
}
