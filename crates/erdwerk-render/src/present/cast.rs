//! The art of a project's objects, resolved once for all their units.

use super::rig::Joint;
use crate::assets::Maps;
use crate::{Assets, Effect, Part};
use erdwerk_object::{Node, Object, ObjectType};
use erdwerk_ogre::Model;
use erdwerk_project::objects::{Assembly, Catalogue};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// The meshes, materials and effects of a project's objects, loaded when first shown.
///
/// Cheap to make and to clone. Make a new one whenever the catalogue has changed.
#[derive(Clone)]
pub struct Cast {
    catalogue: Catalogue,
    assets: Assets,
    figures: Arc<Mutex<HashMap<String, Option<Arc<Figure>>>>>,
}

impl Cast {
    /// The objects of `catalogue`, as they are now.
    pub fn new(catalogue: &Catalogue) -> Self {
        Self {
            catalogue: catalogue.clone(),
            assets: Assets::new(catalogue.library().clone()),
            figures: Arc::default(),
        }
    }

    /// Where its art comes from, and where warnings about that gather.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    pub(crate) fn figure(&self, id: &str) -> Option<Arc<Figure>> {
        let mut figures = self.figures.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = figures.get(id) {
            return known.clone();
        }
        let assembly = self.assets.or_warn(self.catalogue.assembly(id));
        let figure = assembly.map(|assembly| Arc::new(Figure::new(assembly, &self.assets)));
        figures.insert(id.to_owned(), figure.clone());
        figure
    }
}

impl fmt::Debug for Cast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cast").field("assets", &self.assets).finish_non_exhaustive()
    }
}

/// One object with its art.
pub(crate) struct Figure {
    pub assembly: Arc<Assembly>,
    /// By node.
    pub(super) costumes: Vec<Costume>,
    /// By node.
    pub(super) joints: Vec<Joint>,
}

/// What one node shows in each state.
pub(super) struct Costume {
    /// `None` for a marker.
    pub part: Option<Part>,
    pub restyled: BTreeMap<String, Part>,
    pub effects: BTreeMap<String, Effect>,
}

impl Figure {
    fn new(assembly: Arc<Assembly>, assets: &Assets) -> Self {
        let object = &assembly.object;
        let costumes: Vec<_> = (object.nodes.iter().zip(&assembly.models))
            .map(|(node, model)| Costume::new(node, model.as_ref(), object.kind, assets))
            .collect();
        let geometry = assembly.geometry();
        let joint = |(index, costume): (usize, &Costume)| {
            Joint::new(&assembly, &geometry, index, costume.part.as_ref())
        };
        Self { joints: costumes.iter().enumerate().map(joint).collect(), costumes, assembly }
    }

    pub(crate) fn object(&self) -> &Object {
        &self.assembly.object
    }

    pub(crate) fn effects(&self, state: &str) -> impl Iterator<Item = &Effect> {
        self.costumes.iter().filter_map(move |costume| costume.effects.get(state))
    }

    /// Its mesh, if it is nothing but one that nobody has turned to face forwards.
    pub(crate) fn bare_mesh(&self) -> Option<&Part> {
        match (self.object().nodes.as_slice(), self.costumes.as_slice()) {
            ([node], [costume]) if node.orientation.is_near_identity() => costume.part.as_ref(),
            _ => None,
        }
    }
}

impl Costume {
    fn new(node: &Node, model: Option<&Arc<Model>>, kind: ObjectType, assets: &Assets) -> Self {
        let near = model.map(|model| model.path());
        let effects = node.particle_mapping.iter().filter_map(|(state, name)| {
            Some((state.clone(), assets.or_warn(assets.effect(name, near))?))
        });
        let mut costume =
            Self { part: None, restyled: BTreeMap::new(), effects: effects.collect() };
        let Some(model) = model else { return costume };

        let mut part = assets.dress(model.clone());
        part.casts_shadow = node.casts_shadow;
        part.receives_shadow = node.receives_shadow;
        if let Some(shown) = &node.submeshes {
            part.retain_submeshes(|submesh| shown.contains(&(submesh as u32)));
        }
        let map = |name: &Option<String>| assets.texture(name.as_ref()?);
        let maps = Maps {
            colour_alpha: map(&node.colour_alpha_map),
            normal_specular: map(&node.normal_specular_map),
            tint: map(&node.tint_map),
            environment: map(&node.environment_map),
        };
        let finish =
            |look: crate::Look| if kind == ObjectType::Decal { look.for_decal() } else { look };
        for (state, name) in &node.material_mapping {
            if let Some(look) = assets.or_warn(assets.look(name, near)) {
                let (look, mut restyled) = (finish(look.completed_by(&maps)), part.clone());
                restyled.restyle(|_| look.clone());
                costume.restyled.insert(state.clone(), restyled);
            }
        }
        part.restyle(|look| finish(look.overridden_by(&maps)));
        costume.part = Some(part);
        costume
    }
}
