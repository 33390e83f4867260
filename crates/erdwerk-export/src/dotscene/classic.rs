//! glTF's surfaces in the terms that every Ogre draws, with or without its shader generator.

use erdwerk_model::{MetalRoughness, Model, Pass};
use erdwerk_ogre::Library;
use glam::{Vec2, Vec3};

/// How much of a highlight a smooth surface shows that is no metal.
const GLOSS: f32 = 0.3;

/// Replaces the metal and roughness of one of `model`'s own passes by a highlight.
pub(super) fn light_classically(pass: &mut Pass, library: &Library, model: &Model) {
    let Some(surface) = pass.metal_roughness.take() else { return };
    let finish = mean_of_map(&surface, library, model);
    let [roughness, metalness] = finish.map_or([surface.roughness, surface.metalness], Vec2::into);
    let smoothness = (1.0 - roughness).clamp(0.0, 1.0);
    pass.specular =
        (Vec3::splat(GLOSS).lerp(pass.diffuse.truncate(), metalness) * smoothness).extend(1.0);
    pass.shininess = (2.0 / roughness.powi(4) - 2.0).clamp(4.0, 128.0);
}

/// The roughness and the metalness, averaged over their map.
fn mean_of_map(surface: &MetalRoughness, library: &Library, model: &Model) -> Option<Vec2> {
    let name = surface.map.as_ref()?.texture.names().first()?;
    let map = library.texture(name, Some(model.path())).ok()?;
    let texels = map.texels().as_chunks::<4>().0;
    let mean = |channel: usize| {
        texels.iter().map(|texel| u64::from(texel[channel])).sum::<u64>() as f32
            / texels.len() as f32
    };
    Some(Vec2::new(mean(1), mean(2)) / 255.0)
}
