//! Ogre's DotScene format, with the files that the scene needs beside it.

mod art;
mod bundle;
mod classic;
mod reflection;
mod resources;
mod team;
mod xml;

use std::path::Path;

use erdwerk_model::Transform;
use erdwerk_source::Diagnostic;
use glam::Vec3;
use serde_json::{Map, Value};

use crate::Files;
use crate::names::Names;
use crate::tree::{NodeTree, TreeNode};
pub use art::{OgreArt, OgreNode};
use bundle::Bundle;
use resources::Resources;
use xml::Xml;

enum Step {
    Enter(usize),
    Leave,
}

pub(crate) fn build(tree: &NodeTree, out: &Path, warnings: &mut Vec<Diagnostic>) -> Files {
    let mut resources = Resources::new(&tree.library, Bundle::beside(out), warnings);
    let mut names = Names::beside_nodes(tree);
    let mut children = vec![Vec::new(); tree.nodes.len() + 1];
    for (index, part) in tree.nodes.iter().enumerate().rev() {
        children[part.parent.map_or(0, |parent| parent + 1)].push(index);
    }

    let mut xml = Xml::new();
    xml.open("scene", &[("formatVersion", "1.1"), ("generator", "Erdwerk")]);
    xml.open("nodes", &[]);
    // Ogre wants each name only once in a scene, which may hold many exports.
    let stem = out.file_stem().unwrap_or_default().to_string_lossy();
    open_node(&mut xml, &stem, Transform::IDENTITY);
    write_user_data(&mut xml, &tree.name, &tree.configuration);
    let mut steps: Vec<Step> = children[0].iter().copied().map(Step::Enter).collect();
    while let Some(step) = steps.pop() {
        let Step::Enter(index) = step else {
            xml.close();
            continue;
        };
        let part = &tree.nodes[index];
        let above = part.parent.map_or(Transform::IDENTITY, |parent| tree.nodes[parent].world);
        open_node(&mut xml, &format!("{stem}/{}", part.name), above.local_of(part.world));
        write_user_data(&mut xml, &part.name, &resources.settings(part));
        if let Some(mesh) = resources.mesh(part) {
            write_entity(&mut xml, &mut names, &stem, part, &mesh);
        }
        steps.push(Step::Leave);
        steps.extend(children[index + 1].iter().copied().map(Step::Enter));
    }

    let beside = |(name, bytes)| (out.with_file_name::<String>(name), bytes);
    let mut files: Files = resources.finish().into_iter().map(beside).collect();
    files.push((out.into(), xml.finish().into_bytes()));
    files
}

fn open_node(xml: &mut Xml, name: &str, local: Transform) {
    xml.open("node", &[("name", name)]);
    xml.numbers("position", ["x", "y", "z"], local.position.into());
    xml.numbers("rotation", ["qx", "qy", "qz", "qw"], local.rotation.into());
    xml.numbers("scale", ["x", "y", "z"], local.scale.into());
}

fn write_entity(xml: &mut Xml, names: &mut Names, stem: &str, part: &TreeNode, mesh: &str) {
    let is_shifted = part.pivot != Vec3::ZERO;
    if is_shifted {
        let shift = Transform { position: -part.pivot, ..Transform::IDENTITY };
        let name = names.claim(&format!("{} mesh", part.name), "");
        open_node(xml, &format!("{stem}/{name}"), shift);
        write_user_data(xml, &name, &Map::new());
    }
    let casts = part.settings.get("casts_shadow").is_none_or(|casts| *casts == true).to_string();
    let name = format!("{stem}/{}", part.name);
    xml.empty("entity", &[("name", &name), ("meshFile", mesh), ("castShadows", &casts)]);
    if is_shifted {
        xml.close();
    }
}

/// Ogre knows flags, numbers and text; lists and tables become JSON text.
fn write_user_data(xml: &mut Xml, plain_name: &str, settings: &Map<String, Value>) {
    xml.open("userData", &[]);
    if !settings.contains_key("name") {
        xml.empty("property", &[("name", "name"), ("type", "str"), ("data", plain_name)]);
    }
    for (name, value) in settings {
        let kind = match value {
            Value::Bool(_) => "bool",
            Value::Number(number)
                if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) =>
            {
                "int"
            }
            Value::Number(_) => "float",
            _ => "str",
        };
        let data = value.as_str().map_or_else(|| value.to_string(), String::from);
        xml.empty("property", &[("name", name), ("type", kind), ("data", &data)]);
    }
    xml.close();
}
