//! glTF's materials as passes, and the pictures inside the file.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use erdwerk_model::{
    Address, Combine, CombineOp, Compare, Cull, EmbeddedPicture, MeshMaterial, MetalRoughness,
    Operand, Pass, TextureUnit,
};
use erdwerk_source::Diagnostic;
use glam::{Mat3, Vec2, Vec3, Vec4};
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{Image, Index, Material};
use serde_json::{Value, json};

use super::file::File;
use crate::names::{self, UniqueNames};

/// How much of what lies behind clear glass shows through it.
const CLEAREST: f32 = 0.7;

/// Converts the materials that primitives ask for.
pub(super) struct Materials<'a> {
    file: &'a File<'a>,
    /// The name and base colour, by the file's number and by whether there are vertex colours.
    known: HashMap<(Option<usize>, bool), (String, Vec4)>,
    materials: BTreeMap<String, Arc<MeshMaterial>>,
    names: UniqueNames,
    pictures: Vec<EmbeddedPicture>,
    /// By the image's number and the bits of its factor.
    picture_names: HashMap<(usize, [u32; 3]), String>,
}

/// A colour in linear light as sRGB, within 0 and 1.
pub(super) fn to_srgb(linear: Vec4) -> Vec4 {
    let curve =
        |it: f32| if it < 0.003_130_8 { it * 12.92 } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 };
    let linear = linear.clamp(Vec4::ZERO, Vec4::ONE);
    linear.truncate().map(|it| if it == 1.0 { it } else { curve(it) }).extend(linear.w)
}

fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |number| number as f32)
}

fn numbers<const N: usize>(value: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|place| number(&value[place], default))
}

impl<'a> Materials<'a> {
    pub(super) fn new(file: &'a File) -> Self {
        let (known, materials, names, pictures, picture_names) = Default::default();
        Self { file, known, materials, names, pictures, picture_names }
    }

    pub(super) fn finish(self) -> (BTreeMap<String, Arc<MeshMaterial>>, Vec<EmbeddedPicture>) {
        (self.materials, self.pictures)
    }

    /// The name of a primitive's material, and its base colour in linear light. Vertex colours
    /// stand in for that colour, so they have to be multiplied by it.
    pub(super) fn name(
        &mut self,
        index: Option<Index<Material>>,
        has_colours: bool,
    ) -> Result<(String, Vec4), Diagnostic> {
        let key = (index.map(|index| index.value()), has_colours);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        // As JSON, the core and the extensions are read alike.
        let json = match index {
            Some(index) => {
                serde_json::to_value(self.file.get(index, "material")?).unwrap_or_default()
            }
            None => json!({ "name": "default", "pbrMetallicRoughness": { "metallicFactor": 0 } }),
        };
        let unnamed = format!("material {}", key.0.unwrap_or_default());
        let name = self.names.claim(&names::given(json["name"].as_str()).unwrap_or(unnamed));
        let (mut pass, colour) = self.pass(&json, has_colours);
        (pass.vertex_colour.ambient, pass.vertex_colour.diffuse) = (has_colours, has_colours);
        self.materials
            .insert(name.clone(), MeshMaterial::of_pass(&name, self.file.path, pass).into());
        Ok(self.known.entry(key).or_insert((name, colour)).clone())
    }

    fn pass(&mut self, json: &Value, has_colours: bool) -> (Pass, Vec4) {
        let (pbr, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
        let glossy = &extensions["KHR_materials_pbrSpecularGlossiness"];
        let (factor, texture, roughness, metalness) = if glossy.is_object() {
            let roughness = 1.0 - number(&glossy["glossinessFactor"], 1.0);
            (&glossy["diffuseFactor"], &glossy["diffuseTexture"], roughness, 0.0)
        } else {
            let [roughness, metalness] =
                ["roughnessFactor", "metallicFactor"].map(|key| number(&pbr[key], 1.0));
            (&pbr["baseColorFactor"], &pbr["baseColorTexture"], roughness, metalness)
        };
        let mut colour = Vec4::from(numbers(factor, 1.0));
        let mut pass =
            Pass { units: Vec::from_iter(self.unit(texture, Vec3::ONE)), ..Pass::default() };

        let clearness =
            number(&extensions["KHR_materials_transmission"]["transmissionFactor"], 0.0);
        colour.w *= 1.0 - CLEAREST * clearness;
        if json["alphaMode"] == "MASK" {
            pass.alpha_rejection = Some((Compare::GreaterEqual, number(&json["alphaCutoff"], 0.5)));
        }
        if json["alphaMode"] == "BLEND" || clearness > 0.0 {
            // Solid things with a few clear texels are marked as blended too, and have to hide their own backs.
            (pass.blend, pass.depth_write) = (Pass::ALPHA_BLEND, colour.w >= 1.0);
        }
        pass.cull = if json["doubleSided"] == true { Cull::None } else { Cull::Back };
        (pass.ambient, pass.diffuse) = (to_srgb(colour), to_srgb(colour));

        if extensions["KHR_materials_unlit"].is_object() {
            // Without lighting, a pass takes its colour from the vertices or from a unit.
            if !has_colours && colour != Vec4::ONE {
                let sources = [Operand::Manual(pass.diffuse), Operand::Current];
                let tint = Combine { op: CombineOp::Modulate, sources };
                pass.units.push(TextureUnit {
                    colour: tint,
                    alpha: tint,
                    ..TextureUnit::default()
                });
            }
            pass.lighting = false;
            return (pass, colour);
        }
        let strength =
            number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
        let glow =
            to_srgb((Vec3::from(numbers(&json["emissiveFactor"], 0.0)) * strength).extend(1.0));
        let glows = glow.truncate() != Vec3::ZERO;
        if glows {
            pass.units.push(self.glow(&json["emissiveTexture"], glow));
        }
        pass.normal_map = self.unit(&json["normalTexture"], Vec3::ONE);
        // The map takes the factors' place, so they are worked into it.
        let map = self.unit(&pbr["metallicRoughnessTexture"], Vec3::new(1.0, roughness, metalness));
        pass.metal_roughness = Some(MetalRoughness { roughness, metalness, map, adds_late: glows });
        (pass, colour)
    }

    /// The unit that adds a material's own light.
    fn glow(&mut self, texture: &Value, colour: Vec4) -> TextureUnit {
        let unit = self.unit(texture, colour.truncate());
        let source = if unit.is_some() { Operand::Texture } else { Operand::Manual(colour) };
        TextureUnit {
            colour: Combine { op: CombineOp::Add, sources: [source, Operand::Current] },
            alpha: Combine { op: CombineOp::Source2, ..Combine::default() },
            ..unit.unwrap_or_default()
        }
    }

    /// The unit for a material's `reference` to a texture, whose texels are multiplied by `factor`.
    fn unit(&mut self, reference: &Value, factor: Vec3) -> Option<TextureUnit> {
        let (root, index) = (&self.file.root, reference["index"].as_u64()?);
        let texture = root.textures.get(index as usize);
        let name = texture.ok_or_else(|| self.file.damaged("it does not exist"));
        let name = name.and_then(|texture| self.picture(texture.source, factor)).map_err(|cause| {
            let message = format!("texture {index} is left out: {}", cause.message);
            self.file.warn(message, "export it again, with its pictures as PNG or JPEG");
        });
        let mut unit = TextureUnit::of_file(&name.ok()?);
        if let Some(sampler) = texture?.sampler.and_then(|sampler| root.get(sampler)) {
            unit.address = [sampler.wrap_s, sampler.wrap_t].map(address);
            unit.filtered = !matches!(sampler.mag_filter, Some(Valid(MagFilter::Nearest)));
        }
        let moved = &reference["extensions"]["KHR_texture_transform"];
        unit.uv_set =
            moved["texCoord"].as_u64().or(reference["texCoord"].as_u64()).unwrap_or(0) as usize;
        let matrix = Mat3::from_scale_angle_translation(
            Vec2::from(numbers(&moved["scale"], 1.0)),
            -number(&moved["rotation"], 0.0),
            Vec2::from(numbers(&moved["offset"], 0.0)),
        );
        unit.motion.fixed = Some(matrix).filter(|matrix| *matrix != Mat3::IDENTITY);
        Some(unit)
    }

    /// The name of an image's file, or else of the picture that is kept with the model.
    fn picture(&mut self, index: Index<Image>, factor: Vec3) -> Result<String, Diagnostic> {
        let image = self.file.get(index, "image")?;
        let file_name = image.uri.as_deref().and_then(File::file_name);
        if let Some(name) = file_name.filter(|_| factor == Vec3::ONE) {
            return Ok(name);
        }
        let key = (index.value(), factor.to_array().map(f32::to_bits));
        if let Some(name) = self.picture_names.get(&key) {
            return Ok(name.clone());
        }
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self.file.fetch(uri)?,
            (_, Some(view)) => self.file.view(view)?.0,
            _ => return Err(self.file.damaged(format!("image {index} has no data"))),
        };
        let name = format!("#picture{}", self.pictures.len());
        self.pictures.push(EmbeddedPicture { name: name.clone(), bytes, factor });
        Ok(self.picture_names.entry(key).or_insert(name).clone())
    }
}

fn address(mode: Checked<WrappingMode>) -> Address {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Address::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Address::Mirror,
        _ => Address::Wrap,
    }
}
