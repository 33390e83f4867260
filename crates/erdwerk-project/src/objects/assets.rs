//! Ogre's library, as definitions see it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use erdwerk_object::{AssetKind, Assets, MeshFacts, Transform};
use erdwerk_ogre::{Library, Model, Skeleton, Submesh};
use erdwerk_source::Diagnostic;

#[derive(Debug)]
pub(super) struct LibraryAssets {
    pub library: Arc<Library>,
    /// Each holds for as long as the library gives the same model.
    facts: Mutex<BTreeMap<PathBuf, Measured>>,
}

type Measured = (Arc<Model>, Arc<MeshFacts>);

impl LibraryAssets {
    pub(crate) fn new(library: Library) -> Self {
        Self { library: library.into(), facts: Mutex::default() }
    }
}

/// None for a kind that Ogre does not have.
pub(super) fn library_kind(kind: AssetKind) -> Option<erdwerk_ogre::AssetKind> {
    use erdwerk_ogre::AssetKind as Ogre;
    let kinds = [
        (AssetKind::Mesh, Ogre::Mesh),
        (AssetKind::Texture, Ogre::Texture),
        (AssetKind::Material, Ogre::Material),
        (AssetKind::ParticleSystem, Ogre::ParticleSystem),
    ];
    kinds.into_iter().find(|(own, _)| *own == kind).map(|(_, ogres)| ogres)
}

impl Assets for LibraryAssets {
    fn mesh(&self, name: &str) -> Option<Arc<MeshFacts>> {
        let model = self.library.model(name).ok()?;
        let cache = || self.facts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, facts)) =
            cache().get(model.path()).filter(|(known, _)| Arc::ptr_eq(known, &model))
        {
            return Some(facts.clone());
        }
        let facts = Arc::new(facts_of(&model));
        cache().insert(model.path().into(), (model, facts.clone()));
        Some(facts)
    }

    fn problem(&self, kind: AssetKind, name: &str) -> Option<Diagnostic> {
        match kind {
            AssetKind::Mesh => self.library.model(name).err(),
            AssetKind::Texture => self.library.texture(name, None).err(),
            AssetKind::Material => self.library.material(name, None).err(),
            AssetKind::ParticleSystem => self.library.particle_system(name, None).err(),
            _ => None,
        }
    }

    fn names(&self, kind: AssetKind) -> Vec<String> {
        let assets = library_kind(kind).into_iter().flat_map(|kind| self.library.assets(kind));
        assets.map(|asset| asset.name).collect()
    }
}

fn facts_of(model: &Model) -> MeshFacts {
    let points = |submesh: &Submesh| {
        let mut used = submesh.indices.clone();
        used.sort_unstable();
        used.dedup();
        let positions = &model.mesh().geometries()[submesh.geometry].positions;
        used.into_iter().map(|index| positions[index as usize].as_dvec3()).collect()
    };
    let mut facts = MeshFacts::default();
    facts.submeshes = model.mesh().submeshes().iter().map(points).collect();
    facts.animations = model.animations().into_iter().map(|(name, _)| name.into()).collect();
    let bones = model.skeleton().map_or(&[][..], Skeleton::bones);
    // Worked out afresh in f64: the skeleton's own bind pose goes through vector code, which CPUs round differently.
    let bind_pose = |bone: usize| {
        let upwards = std::iter::successors(Some(&bones[bone]), |bone| bones.get(bone.parent?))
            .take(bones.len());
        let locals = upwards.map(|bone| Transform {
            position: bone.local.position.as_dvec3(),
            orientation: bone.local.rotation.as_dquat().normalize(),
            scale: bone.local.scale.as_dvec3(),
        });
        let downwards = locals.collect::<Vec<_>>().into_iter().rev();
        downwards.fold(Transform::IDENTITY, |parent, local| parent.then(&local))
    };
    facts.bones =
        (0..bones.len()).map(|bone| (bones[bone].name.clone(), bind_pose(bone))).collect();
    facts
}
