//! Ogre's library, as definitions see it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use erdwerk_object::{Assets, Cut, Layout, MeshFacts, Node, NodeAssetKind, Object};
use erdwerk_ogre::{Library, Model};
use erdwerk_present::{Assembly, cut_model, mesh_facts};
use erdwerk_source::Diagnostic;

#[derive(Debug)]
pub(super) struct LibraryAssets {
    pub library: Arc<Library>,
    /// The ways in which each file has been cut.
    measured: Mutex<BTreeMap<PathBuf, Vec<Measured>>>,
}

/// It holds for as long as the library gives the same `whole` model.
#[derive(Clone, Debug)]
struct Measured {
    whole: Arc<Model>,
    cuts: Vec<Cut>,
    model: Arc<Model>,
    facts: Arc<MeshFacts>,
}

impl LibraryAssets {
    pub(crate) fn new(library: Library) -> Self {
        Self { library: library.into(), measured: Mutex::default() }
    }

    fn measure(&self, name: &str, cuts: &[Cut]) -> Option<Measured> {
        let whole = self.library.model(name).ok()?;
        let cache = || self.measured.lock().unwrap_or_else(PoisonError::into_inner);
        let is_current = |known: &Measured| Arc::ptr_eq(&known.whole, &whole);
        let find =
            |all: &Vec<Measured>| all.iter().find(|it| is_current(it) && it.cuts == cuts).cloned();
        if let Some(known) = cache().get(whole.path()).and_then(find) {
            return Some(known);
        }
        let model = cut_model(&whole, cuts);
        let facts = mesh_facts(&model).into();
        let measured = Measured { whole: whole.clone(), cuts: cuts.into(), model, facts };
        let mut cache = cache();
        let all = cache.entry(whole.path().into()).or_default();
        all.retain(is_current);
        all.push(measured.clone());
        Some(measured)
    }

    /// The object with its meshes in place. That is `known`, if neither it nor a mesh has changed.
    pub(super) fn assemble(
        &self,
        id: &str,
        object: &Arc<Object>,
        known: Option<Arc<Assembly>>,
    ) -> Arc<Assembly> {
        let models: Vec<_> = object
            .nodes
            .iter()
            .map(|node| Some(self.measure(node.mesh.as_deref()?, &node.cuts)?.model))
            .collect();
        let address = |model: &Option<Arc<Model>>| model.as_ref().map(Arc::as_ptr);
        let is_current = |known: &Arc<Assembly>| {
            Arc::ptr_eq(&known.object, object)
                && known.models.iter().map(address).eq(models.iter().map(address))
        };
        known.filter(is_current).unwrap_or_else(|| {
            Assembly::new(id, object.clone(), Layout::new(object, self), models).into()
        })
    }
}

/// What Ogre's library calls this kind of asset. None for one that it does not have.
pub fn library_kind(kind: NodeAssetKind) -> Option<erdwerk_ogre::AssetKind> {
    use erdwerk_ogre::AssetKind as Ogre;
    let kinds = [
        (NodeAssetKind::Mesh, Ogre::Mesh),
        (NodeAssetKind::Texture, Ogre::Texture),
        (NodeAssetKind::Material, Ogre::Material),
        (NodeAssetKind::ParticleSystem, Ogre::ParticleSystem),
    ];
    kinds.into_iter().find(|(own, _)| *own == kind).map(|(_, ogres)| ogres)
}

impl Assets for LibraryAssets {
    fn mesh(&self, name: &str) -> Option<Arc<MeshFacts>> {
        Some(self.measure(name, &[])?.facts)
    }

    fn mesh_of(&self, node: &Node) -> Option<Arc<MeshFacts>> {
        Some(self.measure(node.mesh.as_deref()?, &node.cuts)?.facts)
    }

    fn problem(&self, kind: NodeAssetKind, name: &str) -> Option<Diagnostic> {
        match kind {
            NodeAssetKind::Mesh => self.library.model(name).err(),
            NodeAssetKind::Texture => self.library.texture(name, None).err(),
            NodeAssetKind::Material => self.library.material(name, None).err(),
            NodeAssetKind::ParticleSystem => self.library.particle_system(name, None).err(),
            _ => None,
        }
    }

    fn names(&self, kind: NodeAssetKind) -> Vec<String> {
        let assets = library_kind(kind).into_iter().flat_map(|kind| self.library.assets(kind));
        assets.map(|asset| asset.name).collect()
    }
}
