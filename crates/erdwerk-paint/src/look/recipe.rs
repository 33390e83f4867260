//! What the visual keys of a material ask for, and the tiles that come of it.

use erdwerk_ocm::{Dialect, GameRules, Material};
use glam::Vec3;

use super::shading::Reflection;
use super::tile::{Scale, Tile, average};
use crate::Textures;
use crate::textures::Texture;

// The bits of OverlayType. The last two act in `.c4m` files only.
const EXACT: i32 = 1;
const NO_TEXTURE: i32 = 2;
const HUGE: i32 = 4;
const MONOCHROME: i32 = 8;
const NO_OVERLAY: i32 = 16;

/// The steps of ColorAnimation in an `.ocm`, in percent.
const BRIGHTNESS: [u32; 3] = [100, 114, 86];

/// Everything that decides how one TexMap index looks, so that equal recipes need no repainting.
#[derive(PartialEq)]
pub(super) struct Recipe {
    /// At least one.
    pub phases: Vec<Phase>,
    pub phase_milliseconds: u64,
    pub animates_colour: bool,
    pub placement: u8,
    pub gives_light: bool,
    pub reflection: Reflection,
    scale: Scale,
    is_flat: bool,
    colouring: Colouring,
}

#[derive(PartialEq)]
pub(super) struct Phase {
    texture: Option<Texture>,
    normals: Option<Texture>,
}

#[derive(PartialEq)]
enum Colouring {
    /// The texture supplies all colour. Without one, this does.
    Textured { fallback: [u8; 4] },
    /// A `.c4m`'s three colours, patterned by the texture and then by an overlay.
    Patterned {
        colours: [i32; 9],
        transparency: [i32; 6],
        overlay: Option<(Texture, Scale)>,
        is_monochrome: bool,
    },
}

impl Recipe {
    pub(crate) fn new(
        material: &Material,
        game: &GameRules,
        names: &[String],
        textures: &Textures,
        material_zoom: u32,
    ) -> Self {
        let has = |bit| game.overlay_types && material.overlay_type & bit != 0;
        let is_legacy = material.dialect == Dialect::C4m;
        let find = |name: &str| {
            let means_liquid =
                is_legacy && material.is_liquid() && name.eq_ignore_ascii_case("Smooth");
            means_liquid
                .then(|| textures.share("Liquid"))
                .flatten()
                .or_else(|| textures.share(name))
        };
        let phase =
            |name: &String| Phase { texture: find(name), normals: find(&format!("{name}_NRM")) };
        let mut phases: Vec<_> = names.iter().map(phase).collect();
        if phases.is_empty() {
            phases.push(Phase { texture: None, normals: None });
        }
        let colouring = if is_legacy && material.color != [0; 9] {
            let name = if material.texture_overlay.is_empty() {
                "Smooth"
            } else {
                &material.texture_overlay
            };
            let scale = Scale { texels: 1, pixels: if has(EXACT) { 1 } else { 2 } };
            Colouring::Patterned {
                colours: material.color,
                transparency: material.alpha,
                overlay: find(name).filter(|_| !has(NO_OVERLAY)).map(|texture| (texture, scale)),
                is_monochrome: has(MONOCHROME),
            }
        } else {
            Colouring::Textured { fallback: fallback_colour(material) }
        };
        Self {
            phases,
            phase_milliseconds: material.animation_speed.max(1) as u64,
            animates_colour: game.colour_animation && material.color_animation,
            placement: material.placement.clamp(0, 255) as u8,
            gives_light: material.light,
            reflection: Reflection::of(material),
            scale: Scale {
                texels: if is_legacy || has(EXACT) { 1 } else { material_zoom.max(1) },
                pixels: if has(HUGE) { 4 } else { 1 },
            },
            is_flat: has(NO_TEXTURE),
            colouring,
        }
    }

    pub(crate) fn differs_underground(&self) -> bool {
        matches!(&self.colouring, Colouring::Patterned { transparency: t, .. } if t[..3] != t[3..])
    }

    /// The tile of one texture phase and one of the three colour steps.
    pub(crate) fn tile(&self, phase: usize, step: usize, is_underground: bool) -> Tile {
        let Phase { texture, normals } = &self.phases[phase];
        let tile = match &self.colouring {
            Colouring::Textured { fallback } => {
                let tile = match texture {
                    None => Tile::flat(*fallback),
                    Some(texture) if self.is_flat => {
                        Tile::flat(average(texture.picture.pixels().map(|p| p.0)))
                    }
                    Some(texture) => Tile::resampled(&texture.picture, self.scale),
                };
                let brighten = |c: u8| (u32::from(c) * BRIGHTNESS[step] / 100).min(255) as u8;
                tile.map(|[red, green, blue, alpha]| {
                    [brighten(red), brighten(green), brighten(blue), alpha]
                })
            }
            Colouring::Patterned { colours, transparency, overlay, is_monochrome } => {
                let three = std::array::from_fn(|n| {
                    let n = (n + step) % 3;
                    let opacity =
                        255 - transparency[n + 3 * usize::from(is_underground)].clamp(0, 255);
                    [colours[3 * n], colours[3 * n + 1], colours[3 * n + 2], opacity]
                        .map(|c| c.clamp(0, 255) as u8)
                });
                let layers = texture.iter().map(|texture| (texture, self.scale));
                let layers = layers.chain(overlay.iter().map(|(texture, scale)| (texture, *scale)));
                let layers: Vec<_> = layers.filter(|_| !self.is_flat).collect();
                patterned(three, &layers, *is_monochrome)
            }
        };
        match normals.as_ref().filter(|_| !self.is_flat) {
            Some(normals) => tile.with_normals(&Tile::resampled(&normals.picture, self.scale)),
            None => tile,
        }
    }
}

/// An 8-bit texture chooses among the colours. Any other multiplies and doubles, so grey is neutral.
fn patterned(colours: [[u8; 4]; 3], layers: &[(&Texture, Scale)], is_monochrome: bool) -> Tile {
    let sizes = layers.iter().map(|(texture, scale)| scale.tile_size(&texture.picture));
    let size = sizes.fold([1, 1], |[a, b], [width, height]| [a.max(width), b.max(height)]);
    Tile::from_fn(size, |x, y| {
        layers.iter().fold(colours[0], |colour, (texture, scale)| {
            let (width, height) = texture.picture.dimensions();
            let (x, y) = (x / scale.pixels % width, y / scale.pixels % height);
            let index = texture
                .indexed
                .as_ref()
                .and_then(|all| all.indices().get((y * width + x) as usize));
            if let Some(index) = index {
                return colours[usize::from(index % 3)];
            }
            let mut texel = texture.picture.get_pixel(x, y).0;
            if is_monochrome {
                let grey = texel[..3].iter().map(|&c| u32::from(c)).sum::<u32>() / 3;
                texel[..3].fill(grey as u8);
            }
            let product = |c: usize, unit: u32| {
                (u32::from(colour[c]) * u32::from(texel[c]) / unit).min(255) as u8
            };
            [product(0, 128), product(1, 128), product(2, 128), product(3, 255)]
        })
    })
}

/// The first `Color`, or else a hue that follows from the name, so that materials can be told apart.
fn fallback_colour(material: &Material) -> [u8; 4] {
    let [red, green, blue, ..] = material.color.map(|c| c.clamp(0, 255) as u8);
    if [red, green, blue] != [0; 3] {
        return [red, green, blue, 255];
    }
    let hue = material.name.bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 360) as f32;
    let wave = (Vec3::new(0.0, 240.0, 120.0) + hue) % 360.0 - 180.0;
    let brightness = if material.is_semi_solid() { 1.0 } else { 0.4 };
    ((70.0 + wave.abs() * 0.6) * brightness).extend(255.0).to_array().map(|c| c as u8)
}
