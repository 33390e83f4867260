//! A wreck, made from what it is the wreck of.

use std::collections::BTreeSet;

use erdwerk_source::{Diagnostic, Edit, Text};
use glam::DVec3;
use serde_json::{Value, json};

use super::nodes::{free_name, written_transform};
use crate::definitions::read_definition;
use crate::document::format;
use crate::model::{EXTENDS, WITHOUT};
use crate::{
    Assets, DefinitionKind, Definitions, KeyPath, Layout, NodeAssetKind, NodeRole, NodeTransform,
    Object, ObjectType, TomlDocument,
};

/// The tint of a wreck's meshes.
const SCORCHED: [f64; 3] = [0.3, 0.27, 0.25];
/// What a node would keep that makes a wreck look alive.
const SIGNS_OF_LIFE: [&str; 4] =
    ["anim_mapping", "particle_mapping", "tint_map", "environment_map"];

impl ObjectType {
    /// Whether an object of this type can be given a wreck with [`Definitions::create_wreck`].
    pub fn leaves_wreck(self) -> bool {
        matches!(self, Self::Building | Self::Vehicle | Self::Robot)
    }
}

impl Definitions {
    /// Makes a wreckage that is a variant of the object `id`, with its meshes darkened, and lets `id` become it when it
    /// is destroyed. It burns with the particle systems among `assets` that are called `Fire` and `Smoke`.
    pub fn create_wreck(
        &self,
        id: &str,
        new_id: &str,
        assets: &dyn Assets,
    ) -> Result<Edit, Diagnostic> {
        let (parent, path) = self.beside(DefinitionKind::Object, id, new_id)?;
        let mut draft = parent.draft()?;
        let kind = draft.object()?.kind;
        if !kind.leaves_wreck() {
            let refusal = parent.refuse(format!("{} leaves no wreck", kind.with_article()));
            return Err(refusal.remedy("choose a building, a vehicle or a robot"));
        }
        draft.set(&KeyPath::new(["vulnerable"]), true)?;
        draft.set(&KeyPath::new(["destructible"]), true)?;
        // An inherited wreck is that of another object.
        let list = KeyPath::new(["wreckages"]);
        let others = parent.own().get(&list).and_then(|list| list.as_array().cloned());
        draft.set(&list, [others.unwrap_or_default(), vec![new_id.into()]].concat())?;

        let head = format!("{EXTENDS} = {}\ntype = \"wreckage\"\n", format::value(&id.into()));
        let bare = TomlDocument::parse(&path, Text::from(head.as_str()))
            .inheriting(draft.document(), self.shared_settings());
        let wreck = read_definition::<Object>(bare.clone(), DefinitionKind::Object.fields());
        let text = head + &differences(&bare, wreck.require()?, assets);
        Ok(draft.finish(format!("Make a wreck of {id}")).create(path, text.into_bytes()))
    }
}

/// The lines that turn a `bare` wreckage, which has all its parent's looks, into a burnt-out one.
fn differences(bare: &TomlDocument, wreck: &Object, assets: &dyn Assets) -> String {
    let layout = Layout::new(wreck, assets);
    let mut needed = BTreeSet::new();
    for &index in layout.order().iter().rev() {
        let node = &wreck.nodes[index];
        if node.mesh.is_some() || node.role == Some(NodeRole::Body) || needed.contains(&index) {
            needed.extend([index].into_iter().chain(layout.nodes()[index].parent));
        }
    }
    let mut without = vec![KeyPath::new(["role"]), KeyPath::new(["wreckages"])];
    let mut tables = Vec::new();
    for (index, node) in wreck.nodes.iter().enumerate() {
        let path = KeyPath::node(&node.name);
        if needed.contains(&index) {
            without.extend(SIGNS_OF_LIFE.map(|key| path.join(key)));
            tables
                .extend(node.mesh.as_ref().map(|_| json!({ "name": node.name, "tint": SCORCHED })));
        } else if layout.nodes()[index].parent.is_none_or(|parent| needed.contains(&parent)) {
            without.push(path);
        }
    }
    tables.extend(fire(wreck, &layout, assets));

    without.retain(|path| bare.get(path).is_some());
    let entries =
        without.iter().map(|path| format!("  {},\n", format::value(&path.to_string().into())));
    let sections =
        tables.iter().map(|table| format!("\n{}\n", format::section("node", table).join("\n")));
    format!("{WITHOUT} = [\n{}]\n{}", entries.collect::<String>(), sections.collect::<String>())
}

/// Nodes on top of the wreck, for those effects that the project has.
fn fire(wreck: &Object, layout: &Layout, assets: &dyn Assets) -> Vec<Value> {
    let top = layout
        .bounds()
        .map_or(DVec3::ZERO, |bounds| bounds.centre() + bounds.size() * DVec3::Y / 4.0);
    let position =
        &written_transform(&NodeTransform::at((top * 100.0).round() / 100.0))["position"];
    let systems = assets.names(NodeAssetKind::ParticleSystem);
    let node = |effect: &str| {
        let is_it = |name: &&String| {
            name.rsplit('/').next().is_some_and(|last| last.eq_ignore_ascii_case(effect))
        };
        let system = systems.iter().find(is_it)?;
        Some(
            json!({ "name": free_name(effect, |name| wreck.node(name).is_some()), "position": position, "particle_mapping": { "burn": system } }),
        )
    };
    ["fire", "smoke"].into_iter().filter_map(node).collect()
}
