//! The meshes, skeletons, materials, particle systems and textures of a scene, written so that any
//! Ogre loads them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{
    Bone, Influences, MeshData, MeshMaterial, Model, ParticleSystem, SkeletonData, Submesh,
    TextureData, TextureSource, TextureUnit, Transform, Vertices,
};
use erdwerk_ogre::write::{self, ParticleScript};
use erdwerk_ogre::{AssetKind, Library, Skeleton};
use erdwerk_present::NodeMaps;
use erdwerk_source::{Diagnostic, Severity};
use glam::Vec3;
use serde_json::{Map, Value};

use super::bundle::Bundle;
use super::classic::light_classically;
use super::reflection::reflect_by_units;
use super::team::TeamTexture;
use crate::codes::{NOT_EXPORTED, NOT_FOR_OGRE};
use crate::tree::TreeNode;
use crate::{png_of, without_player};

/// Ogre throws on vertices without weights, so these get a further bone that stays still.
fn with_all_weighted(
    skeleton: &SkeletonData,
    mesh: &MeshData,
    geometries: &mut [Vertices],
) -> SkeletonData {
    let mut bones = skeleton.bones().to_vec();
    let still = Influences { bones: [bones.len() as u16, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] };
    for used in mesh.used_geometries().filter(|&used| mesh.geometries()[used].skin.is_empty()) {
        geometries[used].skin = vec![still; geometries[used].positions.len()];
        let bone = Bone { name: "still".into(), parent: None, local: Transform::IDENTITY };
        bones.resize(skeleton.bones().len() + 1, bone);
    }
    let mut animations = skeleton.animations().to_vec();
    // A linked skeleton may have more bones than this one.
    for animation in &mut animations {
        let own = animation.tracks.iter().filter(|track| track.bone < skeleton.bones().len());
        animation.tracks = own.cloned().collect();
    }
    SkeletonData::new(bones, animations, skeleton.is_cumulative())
}

/// The names that a node's states are mapped to under `key`.
fn mapped<'a>(settings: &'a mut Map<String, Value>, key: &str) -> Vec<&'a mut Value> {
    let mapping = settings.get_mut(key).and_then(Value::as_object_mut);
    mapping.into_iter().flat_map(Map::values_mut).collect()
}

pub(super) struct Resources<'a> {
    library: &'a Library,
    warnings: &'a mut Vec<Diagnostic>,
    bundle: Bundle,
    /// The colour that tint maps are painted in with. An export has no team, and leaves that to the game.
    pub team: Option<Vec3>,
    /// The exported name of each material, by its file and its text under its own name.
    materials: BTreeMap<(PathBuf, String), String>,
    /// Each particle system, and its name in the script.
    systems: Vec<(Arc<ParticleSystem>, String)>,
    team_textures: Vec<(TeamTexture, String)>,
}

impl<'a> Resources<'a> {
    pub(crate) fn new(
        library: &'a Library,
        bundle: Bundle,
        warnings: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let (team, materials, systems, team_textures) = Default::default();
        Self { library, warnings, bundle, team, materials, systems, team_textures }
    }

    /// A node's settings, in which maps, materials and particle systems have their exported names.
    pub(crate) fn settings(&mut self, part: &TreeNode) -> Map<String, Value> {
        let mut settings = part.settings.clone();
        for key in ["colour_alpha_map", "normal_specular_map", "tint_map", "environment_map"] {
            let Some(name) = settings.get_mut(key) else { continue };
            let file =
                self.library.locate(AssetKind::Texture, name.as_str().unwrap_or_default(), None);
            if let Some(copy) = self.or_warn(file).and_then(|file| self.texture(&file)) {
                *name = copy.into();
            }
        }
        let near = part.model.as_ref().map(|model| model.path());
        for name in mapped(&mut settings, "material_mapping") {
            if let Some(copy) =
                self.named_material(name.as_str().unwrap_or_default(), near, &part.maps)
            {
                *name = copy.into();
            }
        }
        for name in mapped(&mut settings, "particle_mapping") {
            if let Some(copy) = self.particle_system(name.as_str().unwrap_or_default(), near) {
                *name = copy.into();
            }
        }
        settings
    }

    /// The file with the submeshes that a node shows, in its materials.
    pub(crate) fn mesh(&mut self, part: &TreeNode) -> Option<String> {
        let model: &Model = part.model.as_ref().filter(|_| !part.shown.is_empty())?;
        let source = model.mesh();
        let (mut geometries, mut submeshes) = (source.geometries().to_vec(), Vec::new());
        let skeleton = model.skeleton().map(|skeleton| {
            let name = model.file().skeleton_name.as_ref().map_or(model.path(), Path::new);
            let skeleton = with_all_weighted(skeleton, source, &mut geometries);
            if let Some(excess) = Skeleton::check_bones(&skeleton, model.path()) {
                let refusal = Diagnostic::new(&NOT_FOR_OGRE, model.path(), &excess.message);
                self.warnings.push(refusal.remedy("use fewer bones, or export a .glb"));
            }
            self.bundle.file(name, "skeleton", write::skeleton(&skeleton))
        });
        for &index in &part.shown {
            let mut own = MeshMaterial::clone(&self.library.submesh_material(model, index));
            if model.own_material(&own.name).is_some() {
                own.passes.iter_mut().for_each(|pass| light_classically(pass, self.library, model));
            }
            let mut material = part.maps.over_own_material(own);
            material.receives_shadows &= part.receives_shadow;
            // Ogre does not make up normals or tangents.
            let submesh = &source.submeshes()[index];
            let geometry = &mut geometries[submesh.geometry];
            geometry.normals = source.normals(submesh.geometry).into();
            if material.passes.iter().any(|pass| pass.normal_map.is_some()) {
                geometry.tangents = source.tangents(submesh.geometry).into();
            }
            // The aliases are worked into the material.
            let material = self.material(material);
            submeshes.push(Submesh { material, texture_aliases: Vec::new(), ..submesh.clone() });
        }
        let mesh = MeshData::new(geometries, submeshes)
            .with_morphs(source.morph_targets().into(), source.animations().into());
        Some(self.bundle.file(model.path(), "mesh", write::mesh(&mesh, skeleton.as_deref())))
    }

    pub(crate) fn particle_system(&mut self, name: &str, near: Option<&Path>) -> Option<String> {
        let library = self.library;
        let system = self.or_warn(library.particle_system(name, near))?;
        if let Some((_, name)) = self.systems.iter().find(|(known, _)| *known == system) {
            return Some(name.clone());
        }
        // The notes are about a game's own emitters and affectors, which the script keeps.
        let mistakes = system.notes.iter().filter(|note| note.severity != Severity::Note);
        self.warnings.extend(mistakes.cloned());

        let near = Some(system.file.as_path());
        let script = ParticleScript::new(library, &system, |image| {
            let file = self.or_warn(library.locate(AssetKind::Texture, image, near))?;
            self.texture(&file)
        });
        let script = self.or_warn(script)?;
        let material = self.named_material(&system.material, near, &NodeMaps::default());
        let material = material.as_deref().unwrap_or("BaseWhite");
        let content = format!("{material} {script:?}");
        let write = |name: &str| script.finish(name, material);
        let name = self.bundle.define(&system.name, &content, "particle", write);
        self.systems.push((system, name.clone()));
        Some(name)
    }

    pub(crate) fn named_material(
        &mut self,
        name: &str,
        near: Option<&Path>,
        maps: &NodeMaps,
    ) -> Option<String> {
        let material = self.or_warn(self.library.material(name, near))?;
        self.warnings.extend(self.library.material_problems(&material));
        Some(self.material(maps.over_state_material(MeshMaterial::clone(&material))))
    }

    /// Adds a material and its textures unless an equal one is there, and gives its exported name.
    fn material(&mut self, original: MeshMaterial) -> String {
        if !original.left_out.is_empty() {
            let message =
                format!("material {:?} loses {}", original.name, original.left_out.join("; "));
            let warning = Diagnostic::new(&NOT_EXPORTED, &original.file, message);
            self.warnings.push(
                warning.remedy("if the game needs that, give the entity the original material"),
            );
        }
        let mut material = original.clone();
        for pass in &mut material.passes {
            reflect_by_units(pass);
            pass.verbatim
                .stages
                .retain_mut(|stage| self.rename_textures(stage, &original.file).is_some());
        }
        let team_texture = self.team_texture(&mut material);
        for unit in material.units_mut() {
            unit.colour.sources = unit.colour.sources.map(|it| without_player(it, self.team));
            unit.alpha.sources = unit.alpha.sources.map(|it| without_player(it, self.team));
            unit.texture = self.unit_textures(&original, unit).unwrap_or(TextureSource::None);
        }
        if let Some((unit, name)) = team_texture {
            material.passes[0].units[unit].texture = TextureSource::File(name);
        }
        let key = (original.file.clone(), write::material(&material));
        if let Some(name) = self.materials.get(&key) {
            return name.clone();
        }
        let write = |name: &str| write::material(&MeshMaterial { name: name.into(), ..material });
        let name = self.bundle.define(&original.name, &key.1, "material", write);
        self.materials.insert(key, name.clone());
        name
    }

    /// Adds the texture that shows a material in the team's colour, if it has a tint map. Gives the
    /// unit of the first pass that is to show it, and its name.
    fn team_texture(&mut self, material: &mut MeshMaterial) -> Option<(usize, String)> {
        let (unit, texture) = TeamTexture::make_room(self.library, material, self.team?)?;
        if let Some((_, name)) = self.team_textures.iter().find(|(known, _)| *known == texture) {
            return Some((unit, name.clone()));
        }
        let png = erdwerk_paint::encode_png(&texture.paint()).ok()?;
        let name = self.bundle.file(texture.tint_map.path(), "png", png);
        self.team_textures.push((texture, name.clone()));
        Some((unit, name))
    }

    /// Copies the textures among `words`, and puts in their new names. `None` if one is missing.
    fn rename_textures(&mut self, words: &mut [String], script: &Path) -> Option<()> {
        let kind = AssetKind::Texture;
        for word in words.iter_mut().filter(|word| AssetKind::of_file(word.as_ref()) == Some(kind))
        {
            let file = self.or_warn(self.library.locate(kind, word, Some(script)))?;
            *word = self.texture(&file)?;
        }
        Some(())
    }

    /// Copies a unit's files, and names the copies. `None` if it has none or one is missing, which
    /// the material's problems tell.
    fn unit_textures(
        &mut self,
        material: &MeshMaterial,
        unit: &TextureUnit,
    ) -> Option<TextureSource> {
        if let Some(map) = unit.image(0.0) {
            let is_one_file =
                !map.is_cube() || self.library.texture_at(map.path()).is_ok_and(|it| it.is_cube());
            return if is_one_file {
                self.texture(map.path()).map(TextureSource::File)
            } else {
                self.cube_faces(map)
            };
        }
        let frames = (0..unit.frame_count())
            .map(|frame| self.library.unit_files(material, unit, frame)?.ok());
        let files = frames.collect::<Option<Vec<_>>>()?.concat();
        let names: Vec<String> =
            files.iter().map(|file| self.texture(file)).collect::<Option<_>>()?;
        Some(match unit.texture {
            TextureSource::Frames { seconds, .. } => TextureSource::Frames { names, seconds },
            _ => {
                let single = TextureSource::File(names.first()?.clone());
                names.try_into().map_or(single, TextureSource::CubeFaces)
            }
        })
    }

    /// Copies a picture under the ending of its real format, or as a PNG if Ogre cannot decode that.
    fn texture(&mut self, file: &Path) -> Option<String> {
        let texture = self.or_warn(self.library.texture_at(file))?;
        if let Some(ending) = texture.ending_for_ogre() {
            let bytes = self.or_warn(self.library.picture_bytes(file))?;
            return Some(self.bundle.file(file, ending, bytes.to_vec()));
        }
        if texture.is_cube() {
            let refusal = Diagnostic::new(
                &NOT_FOR_OGRE,
                file,
                "Ogre does not know the pixel format of this cube map",
            );
            self.warnings.push(refusal.remedy("save it again with DXT1 or DXT5"));
        }
        Some(self.bundle.file(
            file,
            "png",
            png_of(texture.width(), texture.height(), texture.texels())?,
        ))
    }

    /// A cube map that was joined from six pictures, as six again.
    fn cube_faces(&mut self, cube: &TextureData) -> Option<TextureSource> {
        let face = |texels| {
            Some(self.bundle.file(cube.path(), "png", png_of(cube.width(), cube.height(), texels)?))
        };
        let names: Vec<String> = cube.faces().map(face).collect::<Option<_>>()?;
        names.try_into().ok().map(TextureSource::CubeFaces)
    }

    fn or_warn<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.warnings.push(erdwerk_ogre::tolerate(problem))).ok()
    }

    /// The files, by name.
    pub(crate) fn finish(self) -> BTreeMap<String, Vec<u8>> {
        self.bundle.files
    }
}
