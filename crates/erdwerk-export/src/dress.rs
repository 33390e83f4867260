//! Materials as both formats need them: free of the lookup and of OpenClonk.

use std::path::Path;
use std::sync::Arc;

use erdwerk_ogre::{Library, Material, Pass, Source, Texture, TextureSource, TextureUnit};
use erdwerk_source::Diagnostic;
use glam::Vec4;

use crate::figure::Maps;

/// Stands in for OpenClonk's player colour, which neither format has: that of the game's first
/// player.
const PLAYER_COLOUR: Vec4 = Vec4::new(0.13, 0.3, 0.9, 1.0);

/// A material whose units name their files by whole paths, with a node's maps worked in.
pub(crate) fn dress(library: &Library, material: &Material, maps: &Maps) -> Material {
    let mut dressed = material.clone();
    for unit in dressed.units_mut() {
        unit.texture = located(library, material, unit);
    }

    let (original, pass) = (&material.passes[0], &mut dressed.passes[0]);
    if let Some(file) = maps.colour_alpha.as_ref().map(whole) {
        if original.main_unit().is_none() {
            (pass.ambient, pass.diffuse) = (Vec4::ONE, Vec4::ONE);
        }
        let main = mapped_main_unit(original);
        match original.units.iter().position(|unit| Some(unit) == main) {
            Some(main) => pass.units[main].texture = TextureSource::File(file.clone()),
            None => pass.units.insert(0, TextureUnit::of_file(&file)),
        }
        let has_alpha = read_texture(library, &file).is_ok_and(|texture| texture.has_alpha());
        if has_alpha && !pass.is_transparent() && pass.alpha_rejection.is_none() {
            pass.blend = Pass::ALPHA_BLEND;
        }
    }
    if let Some(file) = &maps.normal_specular {
        pass.normal_map = Some(TextureUnit::of_file(&whole(file)));
    }
    dressed
}

/// The main unit, if it is laid on by UVs and is no reflection.
pub(crate) fn mapped_main_unit(pass: &Pass) -> Option<&TextureUnit> {
    pass.main_unit().filter(|unit| unit.env_map.is_none())
}

/// A unit's texture by whole paths, or none if a file is missing, as the material's problems tell.
fn located(library: &Library, material: &Material, unit: &TextureUnit) -> TextureSource {
    let frames =
        (0..unit.frame_count()).map(|frame| library.unit_files(material, unit, frame)?.ok());
    let frames = frames.collect::<Option<Vec<_>>>().unwrap_or_default();
    let files: Vec<String> = frames.iter().flatten().map(whole).collect();
    match (&unit.texture, &files[..]) {
        (_, []) => TextureSource::None,
        (&TextureSource::Frames { seconds, .. }, _) => {
            TextureSource::Frames { names: files, seconds }
        }
        (_, [first, ..]) => {
            let single = TextureSource::File(first.clone());
            files.try_into().map_or(single, TextureSource::CubeFaces)
        }
    }
}

fn whole(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().into_owned()
}

/// What a source of a texture unit is outside OpenClonk.
pub(crate) fn without_player(source: Source) -> Source {
    if source == Source::PlayerColour { Source::Manual(PLAYER_COLOUR) } else { source }
}

/// Decodes a file that [`dress`] named. One that is damaged is only left out.
pub(crate) fn read_texture(library: &Library, path: &str) -> Result<Arc<Texture>, Diagnostic> {
    library.texture_at(path.as_ref()).map_err(erdwerk_ogre::tolerate)
}
