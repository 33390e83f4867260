//! The `[Material]` section: every key, declared once.

use crate::key::{Support, section, words};
use crate::value::Field;
use crate::{Dialect, Key, Kind, Reaction, Value};

/// Far beyond any landscape's width and any real ratio.
const PLENTY: i32 = 100_000;

section! {
    /// A material's definition.
    ///
    /// Names that are not set are empty. Numbers are as written, also outside their range.
    pub struct Material;

    "Body" {
        /// What other materials, maps and scenes call it, in any letter case. The file name does not matter.
        name: String => Key::new("Name", Kind::Name).longest(Material::LONGEST_NAME);
        /// Under 25 it is background, from 25 liquid, from 50 solid. A blast can spare what is denser than a limit.
        density: i32 => Key::integer("Density", 0, 100);
        /// How strongly it brakes objects.
        friction: i32 => Key::percent("Friction").in_openclonk(Support::Ignored);
        /// Plants can grow on it.
        soil: bool => Key::flag("Soil");
        /// Vertical runs thinner than this are left out of a game's material counts.
        min_height_count: i32 => Key::integer("MinHeightCount", 0, PLENTY).unit("px").undocumented();
    }
    "Movement" {
        /// It flows once disturbed. Liquids need this too.
        instable: bool => Key::flag("Instable");
        /// How far sideways it seeks a drop: 1 heaps up like sand, 10000 levels like water.
        max_slide: i32 => Key::integer("MaxSlide", 0, PLENTY).unit("px");
        /// The highest speed of a loose pixel, under the rule `max_air_speed`.
        max_air_speed: i32 => Key::integer("MaxAirSpeed", 0, 1000).unit("× 0.1 px a frame").in_openclonk(Support::Ignored);
        /// How strongly air brakes loose pixels and wind carries them. Up to 20 there is no effect.
        wind_drift: i32 => Key::integer("WindDrift", 0, 820);
        /// One hard landing in this many bounces; 0 is never.
        splash_rate: i32 = 10 => Key::integer("SplashRate", 0, PLENTY).undocumented();
        /// Single pixels stay in place instead of crumbling.
        keep_single_pixels: bool => Key::new("KeepSinglePixels", Kind::Boolean).undocumented();
    }
    "Digging" {
        /// It can be dug away and shaken loose.
        dig_free: bool => Key::flag("DigFree");
        /// The object that digging yields.
        dig_to_object: String => Key::new("Dig2Object", Kind::Object).needs(&["Dig2ObjectRatio", "DigFree"]);
        /// Pixels dug for one object.
        dig_to_object_ratio: i32 => Key::integer("Dig2ObjectRatio", 0, PLENTY).unit("px").needs(&["Dig2Object"]);
        /// Only a dig that asks for objects yields them.
        dig_to_object_request: bool => Key::flag("Dig2ObjectRequest").needs(&["Dig2Object"]).in_openclonk(Support::Unknown);
        /// 1: the digger picks the object up. 2: and if that fails, there is no object.
        dig_to_object_collect: i32 => Key::integer("Dig2ObjectCollect", 0, 2).needs(&["Dig2Object"]).undocumented();
    }
    "Blasting" {
        /// Blasts remove it.
        blast_free: bool => Key::flag("BlastFree");
        /// The object that a blast yields.
        blast_to_object: String => Key::new("Blast2Object", Kind::Object).needs(&["Blast2ObjectRatio", "BlastFree"]);
        /// Pixels blasted for one object.
        blast_to_object_ratio: i32 => Key::integer("Blast2ObjectRatio", 0, PLENTY).unit("px").needs(&["Blast2Object"]);
        /// Pixels blasted for one loose pixel thrown; 0 throws none.
        blast_to_pxs_ratio: i32 => Key::integer("Blast2PXSRatio", 0, PLENTY).unit("px").needs(&["BlastFree"]);
        /// What a blast turns it into, unless the blast removes it.
        blast_shift_to: String => Key::new("BlastShiftTo", Kind::MaterialTexture).longest(15);
    }
    "Fire and acid" {
        /// It catches fire from incendiary material.
        inflammable: bool => Key::flag("Inflammable");
        /// It ignites objects and inflammable material. `Incindiary` is read where this spelling is absent.
        incendiary: bool => Key::flag("Incendiary").alias("Incindiary");
        /// It puts out fire, and vanishes together with incendiary material.
        extinguisher: bool => Key::flag("Extinguisher");
        /// How strongly it attacks other materials and creatures, as acid does.
        corrosive: i32 => Key::percent("Corrosive");
        /// How easily corrosive material eats it. The lower of the two values is the chance.
        corrode: i32 => Key::percent("Corrode");
    }
    "Conversion" {
        /// Inside this material, a loose pixel becomes `InMatConvertTo`.
        in_mat_convert: String => Key::new("InMatConvert", Kind::Material).longest(15).needs(&["InMatConvertTo"]);
        /// What a loose pixel becomes inside `InMatConvert`. `Sky` removes it.
        in_mat_convert_to: String => Key::new("InMatConvertTo", Kind::Material).longest(15).needs(&["InMatConvert"]);
        /// How deep the pixel must be inside `InMatConvert`.
        in_mat_convert_depth: i32 => Key::integer("InMatConvertDepth", 0, PLENTY).unit("px").needs(&["InMatConvert"]);
        /// Above this temperature it becomes `AboveTempConvertTo`.
        above_temp_convert: i32 => Key::integer("AboveTempConvert", -100, 100).unit("°").needs(&["AboveTempConvertTo"]);
        /// What it becomes in the heat.
        above_temp_convert_to: String => Key::new("AboveTempConvertTo", Kind::MaterialTexture).longest(15).needs(&["AboveTempConvert"]);
        /// Where heat converts it: 0 from its upper surface, 1 from its lower.
        above_temp_convert_dir: i32 => Key::integer("AboveTempConvertDir", 0, 1).needs(&["AboveTempConvertTo"]);
        /// Below this temperature it becomes `BelowTempConvertTo`.
        below_temp_convert: i32 => Key::integer("BelowTempConvert", -100, 100).unit("°").needs(&["BelowTempConvertTo"]);
        /// What it becomes in the cold.
        below_temp_convert_to: String => Key::new("BelowTempConvertTo", Kind::MaterialTexture).longest(15).needs(&["BelowTempConvert"]);
        /// Where cold converts it: 0 from its upper surface, 1 from its lower.
        below_temp_convert_dir: i32 => Key::integer("BelowTempConvertDir", 0, 1).needs(&["BelowTempConvertTo"]);
        /// Temperature converts one pixel more than this each time it visits a column.
        temp_conv_strength: i32 => Key::integer("TempConvStrength", 0, PLENTY).unit("px");
    }
    "Map" {
        /// The outline that a map cell gets when it is zoomed. The numbers 0 to 5 stand for the words; `FlatTop` is read as `TopFlat`.
        shape: Shape => Key::new("Shape", Kind::Word(Shape::WORDS));
        /// How much of a stone of a shape texture the map must cover for the whole stone to be drawn.
        min_shape_overlap: i32 = 25 => Key::percent("MinShapeOverlap");
    }
    "Look" {
        /// Its default texture. Without one, that of its lowest TexMap entry.
        texture_overlay: String => Key::new("TextureOverlay", Kind::Texture).longest(15);
        /// The sum of 1 (one texel a pixel), 2 (a flat colour) and 4 (the texture four times as large). In a `.c4m` also 8 (monochrome) and 16 (no overlay).
        overlay_type: i32 => Key::integer("OverlayType", 0, 31).in_openclonk(Support::Ignored);
        /// Its height in the relief shading. 0 derives it: background 5, liquid 10, solid 30, and more if it resists digging (20) and blasts (10).
        placement: i32 => Key::integer("Placement", 0, 100);
        /// It lets ambient light in underground.
        light: bool => Key::flag("Light");
        /// Its own glow, as blue, green and red.
        light_emit: [i32; 3] => Key::bytes("LightEmit", 3).undocumented();
        /// The sharpness of its highlights in sixteenths, as blue, green and red.
        light_spot: [i32; 3] = [16; 3] => Key::bytes("LightSpot", 3).undocumented();
        /// The light level at which it reflects most.
        light_angle: i32 = 255 => Key::integer("LightAngle", 0, 255).undocumented();
        /// How long each phase of an animated texture shows.
        animation_speed: i32 = 100 => Key::integer("AnimationSpeed", 1, PLENTY).unit("ms").undocumented();
        /// Every 10 frames a `.c4m` rotates its three colours, and an `.ocm` steps through three levels of brightness.
        color_animation: bool => Key::flag("ColorAnimation").in_openclonk(Support::Unknown);
        /// Three colours as red, green and blue.
        color: [i32; 9] => Key::bytes("Color", 9).legacy();
        /// Takes the place of `Color`.
        color_x: [i32; 9] => Key::bytes("ColorX", 9).legacy();
        /// The transparency of the three colours before sky, then underground; 0 is opaque.
        alpha: [i32; 6] => Key::bytes("Alpha", 6).legacy();
    }
    "Loose pixels" {
        /// A texture with sprites for loose pixels.
        pxs_gfx: String => Key::new("PXSGfx", Kind::Texture).longest(30);
        /// One sprite of that sheet: x, y, width, height and the offset in x and y. More lie to the right and below.
        pxs_gfx_rt: [i32; 6] => Key::new("PXSGfxRt", Kind::List { len: 6, min: -PLENTY, max: PLENTY }).unit("texels").needs(&["PXSGfx"]);
        /// The width at which a sprite is drawn. 0 takes the width in `PXSGfxRt`.
        pxs_gfx_size: i32 => Key::integer("PXSGfxSize", 0, 1000).unit("px").needs(&["PXSGfx"]).undocumented();
    }

    other {
        /// The kind of file it comes from.
        dialect: Dialect;
        /// Its `[Reaction]` sections, in file order.
        reactions: Vec<Reaction>;
    }
}

words! {
    /// The outline that a map cell gets when it is zoomed.
    pub enum Shape {
        /// A square.
        #[default]
        Flat = "Flat",
        /// A straight top, smooth sides and a rough bottom.
        TopFlat = "TopFlat",
        /// Bulges of up to half a cell.
        Smooth = "Smooth",
        /// Bulges of up to a whole cell.
        Rough = "Rough",
        /// A square, with inner corners filled.
        Octagon = "Octagon",
        /// Bulges of up to a quarter of a cell.
        Smoother = "Smoother",
    }
}

impl Material {
    /// The density from which a material is liquid.
    pub const LIQUID: i32 = 25;
    /// The density from which a material is solid.
    pub const SOLID: i32 = 50;
    /// The most characters of a name.
    pub const LONGEST_NAME: usize = 15;

    /// A background material with every other key at its default.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether its density is that of a solid.
    pub fn is_solid(&self) -> bool {
        self.density >= Self::SOLID
    }

    /// Whether its density is that of a liquid.
    pub fn is_liquid(&self) -> bool {
        self.is_semi_solid() && !self.is_solid()
    }

    /// Whether it is liquid or solid.
    pub fn is_semi_solid(&self) -> bool {
        self.density >= Self::LIQUID
    }

    /// Fills in the keys whose value follows from others.
    pub fn derive(&mut self) {
        if self.placement == 0 {
            self.placement = if self.is_solid() {
                30 + 20 * i32::from(!self.dig_free) + 10 * i32::from(!self.blast_free)
            } else if self.is_liquid() {
                10
            } else {
                5
            };
        }
        if self.pxs_gfx_size == 0 {
            self.pxs_gfx_size = self.pxs_gfx_rt[2];
        }
        if self.color_x != [0; 9] {
            self.color = self.color_x;
        }
    }

    /// The text of a file that defines this material. Keys at their default are left out.
    pub fn to_text(&self) -> String {
        let mut text = section_text("Material", Self::KEYS, self.dialect, |key| self.get(key));
        for reaction in &self.reactions {
            text.push('\n');
            text.push_str(&reaction.to_text());
        }
        text
    }
}

/// A header, and a line for each key that is not at its default.
pub(crate) fn section_text(
    header: &str,
    keys: &[Key],
    dialect: Dialect,
    get: impl Fn(&str) -> Option<Value>,
) -> String {
    let lines = keys.iter().filter_map(|key| {
        let value = get(key.name).filter(|value| *value != key.default_value())?;
        Some(format!("{}={}\n", key.name_in(dialect), key.write(&value, dialect)))
    });
    format!("[{header}]\n{}", lines.collect::<String>())
}
