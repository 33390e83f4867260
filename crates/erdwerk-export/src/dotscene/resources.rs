//! The meshes, skeletons, materials and textures of a scene, written so that any Ogre loads them.
//!
//! Ogre knows resources by bare name, so every name starts with the scene's. Exports can then share
//! a folder with each other and with the project, and never replace or hide its files.

use std::collections::BTreeMap;
use std::path::Path;

use erdwerk_ogre::{Library, Material, Model, TextureSource};
use erdwerk_source::{Diagnostic, Severity};
use serde_json::{Map, Value};

use crate::Files;
use crate::figure::{Maps, Part, dress, without_player};
use crate::names::Names;

/// Leaves room for a prefix within a file system's 255 bytes.
const MAX_NAME_CHARS: usize = 60;

/// Only what is safe both in a file's name and as a word of a script.
fn plain(name: &str, also_safe: &[char]) -> String {
    let is_safe =
        |character: &char| character.is_ascii_alphanumeric() || also_safe.contains(character);
    name.chars()
        .take(MAX_NAME_CHARS)
        .map(|character| Some(character).filter(is_safe).unwrap_or('_'))
        .collect()
}

pub(super) struct Resources<'a> {
    library: &'a Library,
    warnings: &'a mut Vec<Diagnostic>,
    scene: &'a Path,
    prefix: String,
    names: Names,
    /// By name.
    files: BTreeMap<String, Vec<u8>>,
    /// Each material under its own name, and its name in the script.
    materials: Vec<(Material, String)>,
    script: String,
}

impl<'a> Resources<'a> {
    pub fn new(library: &'a Library, scene: &'a Path, warnings: &'a mut Vec<Diagnostic>) -> Self {
        let prefix = plain(&scene.file_stem().unwrap_or_default().to_string_lossy(), &['-']);
        Self {
            library,
            warnings,
            scene,
            prefix,
            names: Names::for_files(),
            files: BTreeMap::new(),
            materials: Vec::new(),
            script: String::new(),
        }
    }

    /// A part's settings, in which maps and materials have their exported names.
    pub fn settings(&mut self, part: &Part) -> Map<String, Value> {
        let mut settings = part.settings.clone();
        let Maps { colour_alpha, normal_specular, tint, environment } = &part.maps;
        let maps = [
            ("colour_alpha_map", colour_alpha),
            ("normal_specular_map", normal_specular),
            ("tint_map", tint),
            ("environment_map", environment),
        ];
        for (key, file) in maps {
            settings.extend(
                file.as_ref()
                    .and_then(|file| self.texture(file))
                    .map(|name| (key.into(), name.into())),
            );
        }
        for name in settings
            .get_mut("material_mapping")
            .and_then(Value::as_object_mut)
            .into_iter()
            .flat_map(Map::values_mut)
        {
            if let Ok(material) = self.library.material(name.as_str().unwrap_or_default(), None) {
                *name = self.material(dress(self.library, &material, &Maps::default())).into();
            }
        }
        settings
    }

    /// The file with the submeshes that a part shows, in the part's materials.
    pub fn mesh(&mut self, part: &Part) -> Option<String> {
        let model: &Model = part.model.as_ref().filter(|_| !part.shown.is_empty())?;
        let mut mesh = model.mesh.clone();
        mesh.submeshes.clear();
        for &index in &part.shown {
            let mut material =
                dress(self.library, &self.library.submesh_material(model, index), &part.maps);
            material.receives_shadows &=
                part.settings.get("receives_shadow").is_none_or(|receives| *receives == true);
            let mut submesh = model.mesh.submeshes[index].clone();
            let geometry = &mut mesh.geometries[submesh.geometry];
            geometry.normals = model.mesh.normals(submesh.geometry).into();
            if material.passes.iter().any(|pass| pass.normal_map.is_some()) {
                geometry.tangents = model.mesh.tangents(submesh.geometry).into();
            }
            submesh.material = self.material(material);
            mesh.submeshes.push(submesh);
        }
        let skeleton = model.skeleton.as_ref().zip(model.mesh.skeleton_name.as_ref());
        mesh.skeleton_name = skeleton
            .map(|(skeleton, name)| self.file(name.as_ref(), "skeleton", skeleton.to_bytes()));
        Some(self.file(&model.path, "mesh", mesh.to_bytes()))
    }

    /// Takes a material whose units name whole paths.
    fn material(&mut self, mut material: Material) -> String {
        if let Some((_, name)) = self.materials.iter().find(|(known, _)| *known == material) {
            return name.clone();
        }
        let name = self
            .names
            .claim(&format!("{}/{}", self.prefix, plain(&material.name, &['-', '/', '.'])), "");
        self.materials.push((material.clone(), name.clone()));

        material.name.clone_from(&name);
        for unit in material
            .passes
            .iter_mut()
            .flat_map(|pass| pass.units.iter_mut().chain(&mut pass.normal_map))
        {
            unit.colour.sources = unit.colour.sources.map(without_player);
            unit.alpha.sources = unit.alpha.sources.map(without_player);
            let copies: Option<Vec<String>> =
                unit.texture.names().iter().map(|file| self.texture(file.as_ref())).collect();
            match copies {
                Some(copies) => unit.texture.names_mut().clone_from_slice(&copies),
                None => unit.texture = TextureSource::None,
            }
        }
        self.script += &(material.to_script() + "\n");
        name
    }

    fn texture(&mut self, file: &Path) -> Option<String> {
        let bytes = self
            .library
            .vfs()
            .read(file)
            .map_err(|problem| self.warnings.push(problem.severity(Severity::Warning)))
            .ok()?;
        Some(self.file(
            file,
            &plain(&file.extension().unwrap_or_default().to_string_lossy(), &[]),
            bytes.to_vec(),
        ))
    }

    /// The name of a file with these bytes, which is called after `source` if it is new.
    fn file(&mut self, source: &Path, extension: &str, bytes: Vec<u8>) -> String {
        if let Some((name, _)) = self.files.iter().find(|(_, known)| **known == bytes) {
            return name.clone();
        }
        let source = source.file_name().unwrap_or_default().to_string_lossy();
        let stem = plain(source.split('.').next().unwrap_or_default(), &['-']);
        let name =
            self.names.claim(&format!("{}.scene.{stem}", self.prefix), &format!(".{extension}"));
        self.files.insert(name.clone(), bytes);
        name
    }

    pub fn finish(mut self) -> Files {
        if !self.script.is_empty() {
            self.files.insert(format!("{}.scene.material", self.prefix), self.script.into_bytes());
        }
        self.files
            .into_iter()
            .map(|(name, bytes)| (self.scene.with_file_name(name), bytes))
            .collect()
    }
}
