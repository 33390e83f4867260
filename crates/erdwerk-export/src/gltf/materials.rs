//! The first pass of a material as a glTF material.

use std::collections::BTreeMap;
use std::path::PathBuf;

use erdwerk_model::{
    Address, Cull, MeshMaterial, Model, Pass, TextureData, TextureSource, TextureUnit,
};
use erdwerk_ogre::Library;
use erdwerk_picture::{ImageFormat, decode, guess_format};
use erdwerk_present::NodeMaps;
use erdwerk_source::Diagnostic;
use glam::{Affine2, Mat3, Vec3, Vec4};
use gltf_json::extensions::material::{Specular, Unlit};
use gltf_json::extensions::texture::TextureTransform;
use gltf_json::image::MimeType;
use gltf_json::material::{AlphaCutoff, AlphaMode, NormalTexture};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Image, Index, Material, Texture, extensions};
use serde_json::json;

use super::bake::{self, Alpha, Baked, Picture};
use super::document::{Document, extras};
use super::omissions;
use crate::png_of;

/// A material, and what it needs of the vertices.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub material: Index<Material>,
    pub needs_tangents: bool,
    pub needs_colours: bool,
    /// glTF always hides back faces, so hiding the front ones takes turning them round.
    pub is_inside_out: bool,
}

pub(super) struct Materials<'a> {
    library: &'a Library,
    warnings: &'a mut Vec<Diagnostic>,
    /// By the material with its node's maps, and the number of UV sets.
    known: Vec<((MeshMaterial, usize), Surface)>,
    images: BTreeMap<PathBuf, Option<Index<Image>>>,
}

/// glTF's colour factors are linear, and Ogre's are as seen.
pub(super) fn linear(colour: Vec4) -> [f32; 4] {
    let [red, green, blue, alpha] = colour.clamp(Vec4::ZERO, Vec4::ONE).to_array();
    let decode = |value: f32| {
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4).min(1.0) }
    };
    [decode(red), decode(green), decode(blue), alpha]
}

impl<'a> Materials<'a> {
    pub(crate) fn new(library: &'a Library, warnings: &'a mut Vec<Diagnostic>) -> Self {
        Self { library, warnings, known: Vec::new(), images: BTreeMap::new() }
    }

    pub(crate) fn add(
        &mut self,
        document: &mut Document,
        model: &Model,
        index: usize,
        maps: &NodeMaps,
    ) -> Surface {
        let submesh = &model.mesh().submeshes()[index];
        let own = self.library.submesh_material(model, index);
        let mut material = maps.over_own_material(self.library.with_textures(&own, self.warnings));
        material.name.clone_from(&submesh.material);
        for unit in material.units_mut().filter(|unit| unit.image(0.0).is_none()) {
            unit.texture = TextureSource::None;
        }
        let key = (material, model.mesh().geometries()[submesh.geometry].uv_sets.len());
        if let Some(&(_, surface)) = self.known.iter().find(|(known, _)| *known == key) {
            return surface;
        }
        let surface = self.convert(document, &key.0, key.1);
        self.known.push((key, surface));
        surface
    }

    fn convert(
        &mut self,
        document: &mut Document,
        source: &MeshMaterial,
        uv_sets: usize,
    ) -> Surface {
        let pass = source.passes.iter().find(|pass| pass.colour_write).unwrap_or(&source.passes[0]);
        let baked = bake::bake(pass);
        let mut material = plain_material(&source.name, pass, &baked);
        let is_lit = pass.lighting && baked.takes_light;
        if !is_lit {
            document.use_extension("KHR_materials_unlit");
            material.extensions.get_or_insert_default().unlit = Some(Unlit {});
        }
        self.warnings.extend(omissions::of_material(source, pass, &baked, uv_sets));

        let mut reference = |document: &mut Document, unit: &TextureUnit, picture: &Picture| {
            let uv_set = unit.uv_set.min(uv_sets.checked_sub(1)?);
            let image = match picture {
                Picture::None => return None,
                Picture::Main => self.image(document, unit.image(0.0)?)?,
                Picture::New(new) => add_image(
                    document,
                    &source.name,
                    &png_of(new.width(), new.height(), new)?,
                    ImageFormat::Png,
                ),
            };
            Some(texture_reference(document, image, unit, uv_set))
        };
        let surface = &mut material.pbr_metallic_roughness;
        if let Some(main) = bake::mapped_main_unit(pass) {
            surface.base_color_texture = reference(document, main, &baked.colour.picture);
            material.emissive_texture = reference(document, main, &baked.glow.picture);
        }
        // Ogre's map has the same channels as glTF's, but replaces the numbers.
        let metal = pass.metal_roughness.as_ref().and_then(|it| it.map.as_ref());
        surface.metallic_roughness_texture =
            metal.and_then(|unit| reference(document, unit, &Picture::Main));
        if surface.metallic_roughness_texture.is_some() {
            (surface.metallic_factor.0, surface.roughness_factor.0) = (1.0, 1.0);
        }
        if let Some(map) =
            pass.normal_map.as_ref().and_then(|unit| reference(document, unit, &Picture::Main))
        {
            // gltf-json has no field for a normal texture's transform, but takes it as plain JSON.
            let extensions =
                map.extensions.as_ref().and_then(|it| serde_json::from_value(json!(it)).ok());
            material.normal_texture = Some(NormalTexture {
                index: map.index,
                tex_coord: map.tex_coord,
                scale: 1.0,
                extensions,
                extras: None,
            });
            if pass.specular_from_map && is_lit {
                // This extension reads alpha too.
                document.use_extension("KHR_materials_specular");
                material.extensions.get_or_insert_default().specular =
                    Some(Specular { specular_texture: Some(map), ..Specular::default() });
            }
        }
        if let Some(tint) = &pass.tint_map {
            let unit = TextureUnit { images: vec![Some(tint.clone())], ..TextureUnit::default() };
            material.extras = reference(document, &unit, &Picture::Main)
                .and_then(|map| extras(&json!({ "tint_map": map })));
        }
        Surface {
            needs_tangents: material.normal_texture.is_some(),
            needs_colours: baked.takes_light && (!pass.lighting || pass.vertex_colour.diffuse),
            is_inside_out: pass.cull == Cull::Front,
            material: document.intern(material),
        }
    }

    /// Flawless PNG and JPEG files are embedded as they are; all others become PNG.
    fn image(&mut self, document: &mut Document, texture: &TextureData) -> Option<Index<Image>> {
        *self.images.entry(texture.path().into()).or_insert_with(|| {
            let name = texture.path().file_name().unwrap_or_default().to_string_lossy();
            let bytes = self.library.picture_bytes(texture.path()).unwrap_or_default();
            // Ogre forgives wrong checksums and endings, and glTF's readers do not.
            let is_flawless = || {
                let for_ogre = self
                    .library
                    .texture_at(texture.path())
                    .is_ok_and(|it| it.ending_for_ogre().is_some());
                for_ogre && decode(&bytes, None).is_ok()
            };
            Some(match guess_format(&bytes) {
                Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) if is_flawless() => {
                    add_image(document, &name, &bytes, format)
                }
                _ => add_image(
                    document,
                    &name,
                    &png_of(texture.width(), texture.height(), texture.texels())?,
                    ImageFormat::Png,
                ),
            })
        })
    }
}

fn plain_material(name: &str, pass: &Pass, baked: &Baked) -> Material {
    let only_reflects = pass.main_unit().is_some_and(|unit| unit.env_map.is_some());
    let has_highlight = pass.specular.truncate() != Vec3::ZERO && pass.shininess > 0.0;
    let (metalness, roughness) = match &pass.metal_roughness {
        Some(surface) => (surface.metalness.clamp(0.0, 1.0), surface.roughness.clamp(0.0, 1.0)),
        None if only_reflects => (1.0, 0.2),
        // The usual match of a Blinn-Phong exponent to a microfacet width.
        None if has_highlight => (0.0, (2.0 / (pass.shininess + 2.0)).powf(0.25)),
        None => (0.0, 1.0),
    };
    let mut material = Material {
        name: Some(name.into()),
        double_sided: pass.cull == Cull::None,
        ..Material::default()
    };
    let surface = &mut material.pbr_metallic_roughness;
    surface.base_color_factor.0 = linear(baked.colour.factor);
    (surface.metallic_factor.0, surface.roughness_factor.0) = (metalness, roughness);
    material.emissive_factor.0.copy_from_slice(&linear(baked.glow.factor)[..3]);
    match baked.alpha {
        Alpha::Ignored => {}
        Alpha::Blended => material.alpha_mode = Valid(AlphaMode::Blend),
        Alpha::Cutoff(cutoff) => {
            (material.alpha_mode, material.alpha_cutoff) =
                (Valid(AlphaMode::Mask), Some(AlphaCutoff(cutoff)));
        }
    }
    material
}

fn add_image(
    document: &mut Document,
    name: &str,
    bytes: &[u8],
    format: ImageFormat,
) -> Index<Image> {
    let buffer_view = Some(document.add_view(bytes, None));
    let mime_type = Some(MimeType(format.to_mime_type().into()));
    document.root.push(Image {
        name: Some(name.into()),
        buffer_view,
        mime_type,
        uri: None,
        extensions: None,
        extras: None,
    })
}

fn texture_reference(
    document: &mut Document,
    source: Index<Image>,
    unit: &TextureUnit,
    uv_set: usize,
) -> Info {
    let [wrap_s, wrap_t] = unit.address.map(|address| {
        Valid(match address {
            Address::Wrap => WrappingMode::Repeat,
            Address::Mirror => WrappingMode::MirroredRepeat,
            Address::Clamp | Address::Border => WrappingMode::ClampToEdge,
        })
    });
    let (magnify, minify) = if unit.filtered {
        (MagFilter::Linear, MinFilter::LinearMipmapLinear)
    } else {
        (MagFilter::Nearest, MinFilter::Nearest)
    };
    let (mag_filter, min_filter) = (Some(Valid(magnify)), Some(Valid(minify)));
    let sampler = Some(document.intern(Sampler {
        wrap_s,
        wrap_t,
        mag_filter,
        min_filter,
        ..Sampler::default()
    }));
    let index =
        document.intern(Texture { source, sampler, name: None, extensions: None, extras: None });

    let matrix = unit.uv_matrix(0.0);
    let is_moved = matrix.is_finite()
        && matrix.determinant().is_normal()
        && !matrix.abs_diff_eq(Mat3::IDENTITY, 1e-6);
    let extensions = is_moved.then(|| {
        document.use_extension("KHR_texture_transform");
        let (scale, angle, offset) = Affine2::from_mat3(matrix).to_scale_angle_translation();
        let mut transform =
            TextureTransform { tex_coord: Some(uv_set as u32), ..TextureTransform::default() };
        (transform.offset.0, transform.rotation.0, transform.scale.0) =
            (offset.into(), -angle, scale.into());
        extensions::texture::Info { texture_transform: Some(transform), ..Default::default() }
    });
    Info { index, tex_coord: uv_set as u32, extensions, extras: None }
}
