//! What glTF and DotScene are both made from: an object or a bare mesh as a tree of parts.

use std::path::PathBuf;
use std::sync::Arc;

use erdwerk_ogre::{
    AssetKind, Library, Material, Model, Source, TextureSource, TextureUnit, Transform,
};
use erdwerk_project::objects::{Assembly, Catalogue};
use erdwerk_source::{Diagnostic, Severity};
use glam::{Vec3, Vec4};
use serde_json::{Map, Value};

/// Stands in for OpenClonk's player colour, which neither format has: that of the game's first
/// player.
const PLAYER_COLOUR: Vec4 = Vec4::new(0.13, 0.3, 0.9, 1.0);

/// Keys of a resolved node that the exported tree already expresses, or that only mean something in
/// the project.
const STRUCTURAL_KEYS: [&str; 8] =
    ["name", "parent", "parent_index", "position", "orientation", "scale", "world", "files"];

pub(crate) struct Figure {
    pub name: String,
    pub library: Arc<Library>,
    /// The object's resolved definition without its nodes; empty for a mesh.
    pub configuration: Map<String, Value>,
    /// Parents come before their children.
    pub parts: Vec<Part>,
}

pub(crate) struct Part {
    pub name: String,
    pub parent: Option<usize>,
    /// The bone of the parent's mesh that it follows.
    pub bone: Option<String>,
    pub world: Transform,
    pub pivot: Vec3,
    pub model: Option<Arc<Model>>,
    /// The submeshes that have faces and are shown.
    pub shown: Vec<usize>,
    pub maps: Maps,
    /// Its role, mappings and flags.
    pub settings: Map<String, Value>,
}

/// The files that override parts of a mesh's own materials.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Maps {
    pub colour_alpha: Option<PathBuf>,
    pub normal_specular: Option<PathBuf>,
    pub tint: Option<PathBuf>,
    pub environment: Option<PathBuf>,
}

impl Figure {
    pub fn of_mesh(library: Arc<Library>, model: Arc<Model>) -> Self {
        let file_name = model.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = file_name
            .split('.')
            .next()
            .filter(|stem| !stem.is_empty())
            .unwrap_or("mesh")
            .to_owned();
        let part = Part {
            name,
            parent: None,
            bone: None,
            world: Transform::IDENTITY,
            pivot: Vec3::ZERO,
            shown: shown(&model, None),
            model: Some(model),
            maps: Maps::default(),
            settings: Map::new(),
        };
        Self { name: file_name, library, configuration: Map::new(), parts: vec![part] }
    }

    pub fn of_object(catalogue: &Catalogue, assembly: &Assembly) -> Result<Self, Diagnostic> {
        let library = catalogue.library();
        let mut resolved = catalogue.resolved(assembly)?;
        let order = assembly.layout.order();
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &index)| places[index] = place);

        let locate = |name: &Option<String>| {
            name.as_ref().map(|name| library.locate(AssetKind::Texture, name, None)).transpose()
        };
        let mut parts = Vec::new();
        for &index in order {
            let (node, placed, model) = (
                &assembly.object.nodes[index],
                &assembly.layout.nodes()[index],
                &assembly.models[index],
            );
            parts.push(Part {
                name: node.name.clone(),
                parent: placed.parent.map(|parent| places[parent]),
                bone: node.bone.clone(),
                world: Transform {
                    position: placed.world.position.as_vec3(),
                    rotation: placed.world.orientation.as_quat(),
                    scale: placed.world.scale.as_vec3(),
                },
                pivot: node.pivot.as_vec3(),
                model: model.clone(),
                shown: model
                    .iter()
                    .flat_map(|model| shown(model, node.submeshes.as_deref()))
                    .collect(),
                maps: Maps {
                    colour_alpha: locate(&node.colour_alpha_map)?,
                    normal_specular: locate(&node.normal_specular_map)?,
                    tint: locate(&node.tint_map)?,
                    environment: locate(&node.environment_map)?,
                },
                settings: meaningful(resolved["node"][index].take(), &STRUCTURAL_KEYS),
            });
        }
        Ok(Self {
            name: assembly.id.clone(),
            library: library.clone(),
            configuration: meaningful(resolved, &["node"]),
            parts,
        })
    }
}

fn shown(model: &Model, chosen: Option<&[u32]>) -> Vec<usize> {
    let has_faces = |&index: &usize| !model.mesh.submeshes[index].indices.is_empty();
    let is_chosen = |&index: &usize| chosen.is_none_or(|chosen| chosen.contains(&(index as u32)));
    (0..model.mesh.submeshes.len()).filter(has_faces).filter(is_chosen).collect()
}

/// The entries of a table that hold something, apart from `unwanted`.
fn meaningful(table: Value, unwanted: &[&str]) -> Map<String, Value> {
    let Value::Object(mut table) = table else { return Map::new() };
    table.retain(|key, value| {
        !(unwanted.contains(&key.as_str())
            || value.is_null()
            || value.as_object().is_some_and(Map::is_empty))
    });
    table
}

/// A material whose units name their files by whole paths, with a node's maps worked in and no
/// player colour.
pub(crate) fn dress(library: &Library, material: &Material, maps: &Maps) -> Material {
    let whole = |path: &PathBuf| path.to_string_lossy().into_owned();
    let resolve = |unit: &mut TextureUnit| {
        let frames =
            (0..unit.frame_count()).map(|frame| library.unit_files(material, unit, frame)?.ok());
        let files: Vec<String> = frames
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default()
            .iter()
            .flatten()
            .map(whole)
            .collect();
        unit.texture = match (&unit.texture, &files[..]) {
            (_, []) => TextureSource::None,
            (&TextureSource::Frames { seconds, .. }, _) => {
                TextureSource::Frames { names: files, seconds }
            }
            (_, [first, ..]) => files
                .clone()
                .try_into()
                .map_or(TextureSource::File(first.clone()), TextureSource::CubeFaces),
        };
    };
    let mut dressed = material.clone();
    for pass in &mut dressed.passes {
        pass.units.iter_mut().chain(&mut pass.normal_map).for_each(resolve);
    }

    let pass = &mut dressed.passes[0];
    if let Some(file) = &maps.colour_alpha {
        let main = pass.main_unit().filter(|unit| unit.env_map.is_none());
        match pass.units.iter().position(|unit| main.is_some_and(|main| std::ptr::eq(main, unit))) {
            Some(main) => pass.units[main].texture = TextureSource::File(whole(file)),
            None => pass.units.insert(0, TextureUnit::of_file(&whole(file))),
        }
        let has_alpha =
            read_texture(library, &whole(file)).is_ok_and(|texture| texture.has_alpha());
        if has_alpha && !pass.is_transparent() && pass.alpha_rejection.is_none() {
            pass.blend = (
                erdwerk_ogre::BlendFactor::SourceAlpha,
                erdwerk_ogre::BlendFactor::OneMinusSourceAlpha,
            );
        }
    }
    if let Some(file) = &maps.normal_specular {
        pass.normal_map = Some(TextureUnit::of_file(&whole(file)));
    }
    dressed
}

/// What a source of a texture unit is outside OpenClonk.
pub(crate) fn without_player(source: Source) -> Source {
    if source == Source::PlayerColour { Source::Manual(PLAYER_COLOUR) } else { source }
}

/// Decodes a file that [`dress`] named. One that is damaged is only left out.
pub(crate) fn read_texture(
    library: &Library,
    path: &str,
) -> Result<Arc<erdwerk_ogre::Texture>, Diagnostic> {
    library.texture_at(path.as_ref()).map_err(|problem| problem.severity(Severity::Warning))
}
