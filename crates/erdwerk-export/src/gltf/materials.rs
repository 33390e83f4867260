//! The first pass of an Ogre material as a glTF material.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use erdwerk_ogre::{Address, Compare, Cull, Library, Material, Model, Pass, TextureUnit};
use erdwerk_source::Diagnostic;
use glam::{Affine2, Mat3, Vec3, Vec4};
use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};

use super::document::Document;
use super::{bake, omissions};
use crate::dress::{dress, mapped_main_unit, read_texture};
use crate::figure::Maps;

/// A material, and what it needs of the vertices.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub material: usize,
    pub needs_tangents: bool,
    pub needs_colours: bool,
}

pub(super) struct Materials<'a> {
    library: &'a Library,
    warnings: &'a mut Vec<Diagnostic>,
    /// By dressed material, the node's maps and the number of UV sets.
    known: Vec<((Material, Maps, usize), Surface)>,
    /// By file; `None` if it is damaged.
    images: BTreeMap<String, Option<usize>>,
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
        submesh: usize,
        maps: &Maps,
    ) -> Surface {
        let uv_sets =
            model.mesh().geometries()[model.mesh().submeshes()[submesh].geometry].uv_sets.len();
        let mut material =
            dress(self.library, &self.library.submesh_material(model, submesh), maps);
        material.name.clone_from(&model.mesh().submeshes()[submesh].material);
        let key = (material, maps.clone(), uv_sets);
        if let Some(&(_, surface)) = self.known.iter().find(|(known, _)| *known == key) {
            return surface;
        }
        let surface = self.convert(document, &key.0, maps, uv_sets);
        self.known.push((key, surface));
        surface
    }

    fn convert(
        &mut self,
        document: &mut Document,
        source: &Material,
        maps: &Maps,
        uv_sets: usize,
    ) -> Surface {
        let pass = source.passes.iter().find(|pass| pass.colour_write).unwrap_or(&source.passes[0]);
        let mut material = plain_material(&source.name, pass);
        if !pass.lighting {
            document.extend(&mut material, "KHR_materials_unlit", json!({}));
        }

        self.warnings.extend(omissions::of_material(source, pass, uv_sets));
        let main = mapped_main_unit(pass);
        let baked = main.and_then(|main| bake::colour(self.library, pass, main, self.warnings));
        let mut reference =
            |document: &mut Document, unit: &TextureUnit, baked: Option<RgbaImage>| {
                let uv_set = unit.uv_set.min(uv_sets.checked_sub(1)?);
                let image = match baked {
                    Some(baked) => add_png(document, &source.name, &baked)?,
                    None => self.image(document, unit.texture.names().first()?)?,
                };
                Some(texture_reference(document, image, unit, uv_set))
            };
        if let Some(texture) = main.and_then(|main| reference(document, main, baked)) {
            // In Ogre the texture also multiplies the material's own light.
            if material.get("emissiveFactor").is_some() {
                material["emissiveTexture"] = texture.clone();
            }
            material["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        }
        let normal_map = pass.normal_map.as_ref().and_then(|unit| reference(document, unit, None));
        if let Some(texture) = &normal_map {
            material["normalTexture"] = texture.clone();
            if maps.normal_specular.is_some() && pass.lighting {
                // This extension reads alpha too.
                document.extend(
                    &mut material,
                    "KHR_materials_specular",
                    json!({ "specularTexture": texture }),
                );
            }
        }
        let tint = maps.tint.as_ref().map(|file| TextureUnit::of_file(&file.to_string_lossy()));
        if let Some(texture) = tint.and_then(|unit| reference(document, &unit, None)) {
            material["extras"]["tint_map"] = texture;
        }

        Surface {
            material: document.intern("materials", material),
            needs_tangents: normal_map.is_some(),
            needs_colours: !pass.lighting || pass.vertex_colour.diffuse,
        }
    }

    /// PNG and JPEG files are embedded as they are; all others become PNG.
    fn image(&mut self, document: &mut Document, file: &str) -> Option<usize> {
        *self.images.entry(file.into()).or_insert_with(|| {
            let texture = read_texture(self.library, file)
                .map_err(|problem| self.warnings.push(problem))
                .ok()?;
            let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
            let bytes = self.library.vfs().read(texture.path()).ok()?;
            match image::guess_format(&bytes) {
                Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
                    Some(add_image(document, &name, &bytes, format))
                }
                _ => add_png(
                    document,
                    &name,
                    &RgbaImage::from_raw(
                        texture.width(),
                        texture.height(),
                        texture.texels().to_vec(),
                    )?,
                ),
            }
        })
    }
}

fn plain_material(name: &str, pass: &Pass) -> Value {
    let only_reflects = pass.main_unit().is_some_and(|unit| unit.env_map.is_some());
    let has_highlight = pass.specular.truncate() != Vec3::ZERO && pass.shininess > 0.0;
    // The usual match of a Blinn-Phong exponent to a microfacet width.
    let roughness = if has_highlight { (2.0 / (pass.shininess + 2.0)).powf(0.25) } else { 1.0 };
    let mut material = json!({
        "name": name,
        "pbrMetallicRoughness": {
            "baseColorFactor": linear(if pass.lighting { pass.diffuse } else { Vec4::ONE }),
            "metallicFactor": f32::from(only_reflects),
            "roughnessFactor": if only_reflects { 0.2 } else { roughness },
        },
        "doubleSided": pass.cull != Cull::Back,
    });
    if pass.lighting && pass.emissive.truncate() != Vec3::ZERO {
        material["emissiveFactor"] = json!(linear(pass.emissive)[..3]);
    }
    let cutoff = pass.alpha_rejection.filter(|(compare, _)| {
        matches!(compare, Compare::Greater | Compare::GreaterEqual | Compare::Equal)
    });
    if pass.is_transparent() {
        material["alphaMode"] = "BLEND".into();
    } else if let Some(cutoff) =
        cutoff.map(|(_, value)| value).or(pass.alpha_to_coverage.then_some(0.5))
    {
        (material["alphaMode"], material["alphaCutoff"]) =
            ("MASK".into(), cutoff.max(1.0 / 255.0).into());
    }
    material
}

fn add_image(document: &mut Document, name: &str, bytes: &[u8], format: ImageFormat) -> usize {
    let view = document.add_view(bytes, None);
    document.push(
        "images",
        json!({ "name": name, "bufferView": view, "mimeType": format.to_mime_type() }),
    )
}

fn add_png(document: &mut Document, name: &str, picture: &RgbaImage) -> Option<usize> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).ok()?;
    Some(add_image(document, name, bytes.get_ref(), ImageFormat::Png))
}

fn texture_reference(
    document: &mut Document,
    image: usize,
    unit: &TextureUnit,
    uv_set: usize,
) -> Value {
    // OpenGL's numbers.
    let [wrap_s, wrap_t] = unit.address.map(|address| match address {
        Address::Wrap => 10_497,
        Address::Mirror => 33_648,
        Address::Clamp | Address::Border => 33_071,
    });
    let (magnify, minify) = if unit.filtered { (9729, 9987) } else { (9728, 9728) };
    let sampler = document.intern(
        "samplers",
        json!({ "wrapS": wrap_s, "wrapT": wrap_t, "magFilter": magnify, "minFilter": minify }),
    );
    let texture = document.intern("textures", json!({ "source": image, "sampler": sampler }));
    let mut reference = json!({ "index": texture, "texCoord": uv_set });

    let matrix = unit.uv_matrix(0.0);
    if matrix.is_finite()
        && matrix.determinant().is_normal()
        && !matrix.abs_diff_eq(Mat3::IDENTITY, 1e-6)
    {
        let (scale, angle, offset) = Affine2::from_mat3(matrix).to_scale_angle_translation();
        document.extend(
            &mut reference,
            "KHR_texture_transform",
            json!({ "offset": offset, "rotation": -angle, "scale": scale }),
        );
    }
    reference
}
