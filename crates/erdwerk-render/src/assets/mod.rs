//! Turns the names in files into things that can be drawn.

pub(crate) mod built_in;
mod look;

pub use look::Look;
pub(crate) use look::{Coat, MAX_UNITS, Maps};

use crate::codes::{TOO_MANY_TEXTURE_UNITS, TOO_MANY_UV_SETS};
use crate::particles::check_quotas;
use crate::{Effect, Part};
use erdwerk_ogre::{Library, Material, Model, Pass, Texture, TextureUnit, tolerate};
use erdwerk_source::Diagnostic;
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
        self.load_look(&material)
    }

    /// The particle system of that name; of several, the one nearest to the file `near`. Fails if
    /// no script defines it.
    pub fn effect(&self, name: &str, near: Option<&Path>) -> Result<Effect, Diagnostic> {
        let system = self.library.particle_system(name, near)?;
        system.notes.iter().for_each(|note| self.warn(note.clone()));
        let near = Some(system.file.as_path());

        check_quotas(&system)?;
        let look = match self.look(&system.material, near) {
            Err(missing) if missing.code == "asset-not-found" => {
                self.or_warn(Err(tolerate(missing)))
            }
            found => Some(found?),
        };
        let texture = |name: &str| self.or_warn(self.library.texture(name, near).map_err(tolerate));
        Ok(Effect::new(system.clone(), look.unwrap_or_else(built_in::puff), texture))
    }

    /// What was missing or only approximated since the last call, each once.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings())
    }

    pub(crate) fn dress(&self, model: Arc<Model>) -> Part {
        self.library.problems(&model).into_iter().for_each(|problem| self.warn(problem));
        let look = |index| {
            self.or_warn(self.load_look(&self.library.submesh_material(&model, index)))
                .or_else(|| self.load_look(&Material::white()).ok())
        };
        let looks = (0..model.mesh().submeshes().len()).map(look).collect();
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

    fn load_look(&self, material: &Material) -> Result<Look, Diagnostic> {
        check_limits(material)?;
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
        Ok(Look(Arc::new(Finish {
            coats,
            casts_shadow: is_solid || material.transparency_casts_shadows,
            receives_shadow: material.receives_shadows,
            is_decal: false,
        })))
    }
}

fn check_limits(material: &Material) -> Result<(), Diagnostic> {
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
