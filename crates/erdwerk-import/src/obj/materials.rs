//! The materials of an OBJ file's libraries.

use std::collections::HashMap;
use std::path::Path;

use erdwerk_model::{Compare, FileInfo, MeshMaterial, Pass, TextureUnit};
use erdwerk_source::{Diagnostic, Severity, Vfs};
use glam::{Vec3, Vec4};

use super::lines::Lines;
use crate::codes::MODEL_INCOMPLETE;
use crate::names::UniqueNames;

/// A library's materials, and their numbers by name.
type Library = (Vec<tobj::Material>, HashMap<String, usize>);

pub(super) struct Libraries<'a> {
    vfs: &'a Vfs,
    obj: &'a Path,
    /// In the order in which `tobj` numbers them.
    passes: Vec<(String, Pass)>,
    /// Those in use, by number and by whether there are vertex colours.
    known: HashMap<(Option<usize>, bool), String>,
    names: UniqueNames,
    /// The materials in use, the libraries' files and what is wrong with them.
    pub info: FileInfo,
}

impl<'a> Libraries<'a> {
    pub(super) fn new(vfs: &'a Vfs, obj: &'a Path) -> Self {
        let (passes, known, names, info) = Default::default();
        Self { vfs, obj, passes, known, names, info }
    }

    /// The library that `mtllib` names. One that cannot be read is empty, and leaves a warning.
    pub(super) fn load(&mut self, name: &Path) -> Library {
        let name = name.to_string_lossy().replace('\\', "/");
        let path = self.obj.with_file_name(name.trim_start_matches('/'));
        if self.info.companions.contains(&path) {
            return Library::default();
        }
        self.info.companions.push(path.clone());
        let text = self.vfs.read_text(&path).map_err(|cause| {
            let message = format!("it is drawn without {name:?}: {}", cause.message);
            Diagnostic::new(&MODEL_INCOMPLETE, self.obj, message)
                .remedy("copy that file along with it")
        });
        let library = text
            .and_then(|text| Lines::tidy(&path, text.as_str()).parse(|it| tobj::load_mtl_buf(it)))
            .map_err(|problem| self.info.warnings.push(problem.severity(Severity::Warning)))
            .unwrap_or_default();
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        self.passes.extend(library.0.iter().map(|it| (it.name.clone(), pass(it, folder))));
        library
    }

    /// The name of a group's material.
    pub(super) fn name(&mut self, number: Option<usize>, has_colours: bool) -> String {
        let add = || {
            let own = number.and_then(|number| self.passes.get(number)).cloned();
            let (name, mut pass) = own.unwrap_or(("default".into(), pass(&Default::default(), "")));
            (pass.vertex_colour.ambient, pass.vertex_colour.diffuse) = (has_colours, has_colours);
            let name = self.names.claim(&name);
            self.info
                .materials
                .insert(name.clone(), MeshMaterial::of_pass(&name, self.obj, pass).into());
            name
        };
        self.known.entry((number, has_colours)).or_insert_with(add).clone()
    }
}

/// `folder` leads from the OBJ file to the library, from which the textures are named.
fn pass(material: &tobj::Material, folder: &str) -> Pass {
    let unit = |line: &String| TextureUnit::of_file(&format!("{folder}{}", file_name(line)));
    let other = |key: &str| material.unknown_param.get(key);
    let clearness = other("Tr").and_then(|number| number.parse::<f32>().ok());
    // Some exporters write `Tr 1` for a solid.
    let opacity = material.dissolve.or(clearness.map(|it| 1.0 - it).filter(|&it| it > 0.0));
    let colour = |colour: Option<[f32; 3]>, default| colour.map_or(default, Vec3::from).extend(1.0);
    // Beside a texture, exporters leave the colour grey or black.
    let diffuse = match material.diffuse_texture {
        Some(_) => Vec4::ONE,
        None => colour(material.diffuse, Vec3::splat(0.8)),
    };
    let diffuse = diffuse.with_w(opacity.unwrap_or(1.0));
    // `bump` is meant for heights, but Blender puts normal maps there.
    let bump = material.normal_texture.as_ref().filter(|it| it.to_lowercase().contains("norm"));
    let shininess =
        material.shininess.filter(|&it| it >= 1.0 && material.illumination_model != Some(1));
    Pass {
        ambient: diffuse,
        diffuse,
        specular: colour(shininess.and(material.specular), Vec3::ZERO),
        shininess: shininess.unwrap_or(0.0).min(128.0),
        emissive: colour(material.emissive, Vec3::ZERO),
        blend: if diffuse.w < 1.0 { Pass::ALPHA_BLEND } else { Pass::OPAQUE },
        depth_write: diffuse.w >= 1.0,
        alpha_rejection: material
            .dissolve_texture
            .as_ref()
            .map(|_| (Compare::GreaterEqual, 0.5 * diffuse.w)),
        units: material.diffuse_texture.iter().map(unit).collect(),
        normal_map: other("norm").or(bump).map(unit),
        ..Pass::default()
    }
}

/// What follows the options of a texture's line, such as `-bm 0.5` or `-clamp on`.
fn file_name(line: &str) -> String {
    let mut words = line.split(' ').peekable();
    while words.next_if(|word| word.starts_with('-')).is_some() {
        words.next();
        while words.next_if(|word| word.parse::<f32>().is_ok()).is_some() {}
    }
    words.collect::<Vec<_>>().join(" ").trim().replace('\\', "/")
}
