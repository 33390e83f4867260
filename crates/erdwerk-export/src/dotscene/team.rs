//! Paints a team's colour into a texture, since Ogre's texture units cannot apply a tint map.

use std::sync::Arc;

use erdwerk_model::{MeshMaterial, Operand, TextureData, TextureUnit};
use erdwerk_ogre::Library;
use erdwerk_picture::generate;
use glam::{Mat3, Vec3, Vec4};
use image::imageops::sample_bilinear;
use image::{ImageBuffer, Rgba, RgbaImage};

/// All that the new texture depends on.
#[derive(Clone, PartialEq)]
pub(super) struct TeamTexture {
    pub tint_map: Arc<TextureData>,
    /// The colour texture that it stands in for.
    base: Option<Arc<TextureData>>,
    diffuse: Vec3,
    team: Vec3,
}

impl TeamTexture {
    /// Readies a material that has a tint map for its team's texture, and gives the index of the
    /// unit that is to show it.
    pub(super) fn make_room(
        library: &Library,
        material: &mut MeshMaterial,
        team: Vec3,
    ) -> Option<(usize, Self)> {
        let tint_map = material.passes.first_mut()?.tint_map.take()?;
        let loaded = library.with_textures(material, &mut Vec::new());
        let pass = &mut material.passes[0];
        let lies_as_map = |unit: &&TextureUnit| {
            (unit.env_map, unit.uv_set, unit.uv_matrix(0.0)) == (None, 0, Mat3::IDENTITY)
                && !unit.is_animated()
                && unit.colour.sources.contains(&Operand::Texture)
        };
        let main = pass.main_unit().filter(lies_as_map);
        let main = pass.units.iter().position(|unit| Some(unit) == main);
        let image =
            |unit: usize| pass.units[unit].image(0.0).or(loaded.passes[0].units[unit].image(0.0));
        let base = main.and_then(image).cloned();
        let index = main.unwrap_or_else(|| {
            pass.units.insert(0, TextureUnit::default());
            0
        });
        // The pass's own colour would darken the team's, so it goes into the texture too.
        let mut diffuse = Vec3::ONE;
        if pass.lighting && !pass.vertex_colour.diffuse {
            diffuse = pass.diffuse.truncate();
            (pass.ambient, pass.diffuse) = (Vec4::ONE, Vec4::ONE.with_w(pass.diffuse.w));
        }
        Some((index, Self { tint_map, base, diffuse, team }))
    }

    /// As large as the larger of its two sources.
    pub(super) fn paint(&self) -> RgbaImage {
        let sources = || self.base.iter().chain([&self.tint_map]);
        let side = |of: fn(&TextureData) -> u32| sources().map(|it| of(it)).max().unwrap_or(1);
        generate([side(TextureData::width), side(TextureData::height)], &|u, v| {
            let base = self.base.as_ref().map_or(Vec4::ONE, |base| sample(base, u, v));
            let (colour, tint) = (base.truncate() * self.diffuse, sample(&self.tint_map, u, v));
            let colour = colour.lerp(self.team * colour.max_element(), tint.x * tint.w);
            (colour.extend(base.w) * 255.0).round().to_array().map(|level| level as u8)
        })
    }
}

fn sample(texture: &TextureData, u: f32, v: f32) -> Vec4 {
    let image =
        ImageBuffer::<Rgba<u8>, _>::from_raw(texture.width(), texture.height(), texture.texels());
    let texel = image.and_then(|image| sample_bilinear(&image, u, v));
    texel.map_or(Vec4::ONE, |texel| Vec4::from(texel.0.map(f32::from)) / 255.0)
}
