//! What a scene is played with.

use std::sync::Arc;

use erdwerk_ocm::{MaterialSet, MaterialTable};
use erdwerk_play::Blueprints;
use erdwerk_script::Program;

use crate::{Scale, SceneRules};

/// Materials, their scripts, objects, and what a project says where a scene is silent.
/// Cloning is cheap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Content {
    /// The materials.
    pub materials: Arc<MaterialTable>,
    /// The functions of Script reactions, numbered as [`MaterialTable::script_functions`].
    pub scripts: Arc<Program>,
    /// The objects that can be spawned.
    pub blueprints: Arc<Blueprints>,
    /// The rules, unless the scene gives its own.
    pub rules: SceneRules,
    /// The scale of units on a landscape, unless the scene gives its own. It is held to 0.001 to 10,000.
    pub pixels_per_metre: f64,
    /// The roles that steps may name. With none given, any word will do.
    pub roles: Option<Arc<[String]>>,
    /// The damage types that steps may name, likewise.
    pub damage_types: Option<Arc<[String]>>,
}

impl Content {
    /// Materials without scripts, and no objects.
    pub fn new(materials: Arc<MaterialTable>) -> Self {
        Self {
            materials,
            scripts: Arc::default(),
            blueprints: Arc::default(),
            rules: SceneRules::default(),
            pixels_per_metre: Scale::DEFAULT,
            roles: None,
            damage_types: None,
        }
    }

    /// Loaded materials with their scripts, and no objects.
    pub fn from_set(set: &MaterialSet) -> Self {
        Self { scripts: set.program().clone(), ..Self::new(set.table().clone()) }
    }

    /// With these objects.
    #[must_use]
    pub fn with_blueprints(self, blueprints: Arc<Blueprints>) -> Self {
        Self { blueprints, ..self }
    }

    /// Whether one is a clone of the other.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.materials, &other.materials)
            && Arc::ptr_eq(&self.scripts, &other.scripts)
            && Arc::ptr_eq(&self.blueprints, &other.blueprints)
            && (self.rules, self.pixels_per_metre) == (other.rules, other.pixels_per_metre)
    }
}
