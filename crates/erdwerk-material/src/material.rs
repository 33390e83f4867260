//! The `[Material]` section: every key, declared once.

use erdwerk_fields::Kind::{self, Flag, Name, NumericFlag};
use erdwerk_fields::{FieldValue, keywords, record};

use crate::Support::{Ignored, Unknown};
use crate::key::{DOCUMENTED, IGNORED, LEGACY, NUMBERED, UNDOCUMENTED, UNREAD};
use crate::{Dialect, Key, KeyNames, Reaction};

/// Far beyond any landscape's width and any real ratio.
pub(crate) const PLENTY: i64 = 100_000;
pub(crate) const PERCENT: Kind<KeyNames> = Kind::integer(0, 100);

const fn bytes(len: usize) -> Kind<KeyNames> {
    Kind::Integers { len, min: 0, max: 255 }
}

const BODY: Key = Key::group("Body");
const MOVEMENT: Key = Key::group("Movement");
const DIGGING: Key = Key::group("Digging");
const BLASTING: Key = Key::group("Blasting");
const FIRE: Key = Key::group("Fire and acid");
const CONVERSION: Key = Key::group("Conversion");
const MAP: Key = Key::group("Map");
const LOOK: Key = Key::group("Look");
const LOOSE: Key = Key::group("Loose pixels");

record! {
    /// A material's definition.
    ///
    /// Names that are not set are empty. Numbers are as written, also outside their range.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Material: KeyNames {
        /// What other materials, maps and scenes call it, in any letter case. The file name does not matter.
        pub name as "Name": String = String::new()
            => BODY.of(Name(KeyNames::Own)).extra(DOCUMENTED.longest(Material::LONGEST_NAME)),
        /// Under 25 it is background, from 25 liquid, from 50 solid. A blast can spare what is denser than a limit.
        pub density as "Density": i32 = 0 => BODY.of(Kind::integer(0, 100)),
        /// How strongly it brakes objects.
        pub friction as "Friction": i32 = 0 => BODY.of(PERCENT).unit("%").extra(IGNORED.legacy(Ignored)),
        /// Plants can grow on it.
        pub soil as "Soil": bool = false => BODY.of(NumericFlag),
        /// Vertical runs thinner than this are left out of a game's material counts.
        pub min_height_count as "MinHeightCount": i32 = 0
            => BODY.of(Kind::integer(0, PLENTY)).unit("px").extra(UNDOCUMENTED),

        /// It flows once disturbed. Liquids need this too.
        pub instable as "Instable": bool = false => MOVEMENT.of(NumericFlag),
        /// How far sideways it seeks a drop: 1 heaps up like sand, 10000 levels like water.
        pub max_slide as "MaxSlide": i32 = 0 => MOVEMENT.of(Kind::integer(0, PLENTY)).unit("px"),
        /// The highest speed of a loose pixel, under the rule `max_air_speed`.
        pub max_air_speed as "MaxAirSpeed": i32 = 0
            => MOVEMENT.of(Kind::integer(0, 1000)).unit("× 0.1 px a frame").extra(IGNORED.legacy(Ignored)),
        /// How strongly air brakes loose pixels and wind carries them. Up to 20 there is no effect.
        pub wind_drift as "WindDrift": i32 = 0 => MOVEMENT.of(Kind::integer(0, 820)),
        /// One hard landing in this many bounces; 0 is never.
        pub splash_rate as "SplashRate": i32 = 10 => MOVEMENT.of(Kind::integer(0, PLENTY)).extra(UNDOCUMENTED),
        /// Single pixels stay in place instead of crumbling.
        pub keep_single_pixels as "KeepSinglePixels": bool = false => MOVEMENT.of(Flag).extra(UNDOCUMENTED.legacy(Unknown)),

        /// It can be dug away and shaken loose.
        pub dig_free as "DigFree": bool = false => DIGGING.of(NumericFlag),
        /// The object that digging yields.
        pub dig_to_object as "Dig2Object": String = String::new()
            => DIGGING.of(Name(KeyNames::Object)).extra(DOCUMENTED.with(&["Dig2ObjectRatio", "DigFree"])),
        /// Pixels dug for one object.
        pub dig_to_object_ratio as "Dig2ObjectRatio": i32 = 0
            => DIGGING.of(Kind::integer(0, PLENTY)).unit("px").extra(DOCUMENTED.with(&["Dig2Object"])),
        /// Only a dig that asks for objects yields them.
        pub dig_to_object_request as "Dig2ObjectRequest": bool = false
            => DIGGING.of(NumericFlag).extra(UNREAD.with(&["Dig2Object"])),
        /// 1: the digger picks the object up. 2: and if that fails, there is no object.
        pub dig_to_object_collect as "Dig2ObjectCollect": i32 = 0
            => DIGGING.of(Kind::integer(0, 2)).extra(UNDOCUMENTED.with(&["Dig2Object"]).legacy(Unknown)),

        /// Blasts remove it.
        pub blast_free as "BlastFree": bool = false => BLASTING.of(NumericFlag),
        /// The object that a blast yields.
        pub blast_to_object as "Blast2Object": String = String::new()
            => BLASTING.of(Name(KeyNames::Object)).extra(DOCUMENTED.with(&["Blast2ObjectRatio", "BlastFree"])),
        /// Pixels blasted for one object.
        pub blast_to_object_ratio as "Blast2ObjectRatio": i32 = 0
            => BLASTING.of(Kind::integer(0, PLENTY)).unit("px").extra(DOCUMENTED.with(&["Blast2Object"])),
        /// Pixels blasted for one loose pixel thrown; 0 throws none.
        pub blast_to_pxs_ratio as "Blast2PXSRatio": i32 = 0
            => BLASTING.of(Kind::integer(0, PLENTY)).unit("px").extra(DOCUMENTED.with(&["BlastFree"])),
        /// What a blast turns it into, unless the blast removes it.
        pub blast_shift_to as "BlastShiftTo": String = String::new()
            => BLASTING.of(Name(KeyNames::MaterialTexture)).extra(DOCUMENTED.longest(15)),

        /// It catches fire from incendiary material.
        pub inflammable as "Inflammable": bool = false => FIRE.of(NumericFlag),
        /// It ignites objects and inflammable material. `Incindiary` is read where this spelling is absent.
        pub incendiary as "Incendiary": bool = false => FIRE.of(NumericFlag).alias("Incindiary"),
        /// It puts out fire, and vanishes together with incendiary material.
        pub extinguisher as "Extinguisher": bool = false => FIRE.of(NumericFlag),
        /// How strongly it attacks other materials and creatures, as acid does.
        pub corrosive as "Corrosive": i32 = 0 => FIRE.of(PERCENT).unit("%"),
        /// How easily corrosive material eats it. The lower of the two values is the chance.
        pub corrode as "Corrode": i32 = 0 => FIRE.of(PERCENT).unit("%"),

        /// Inside this material, a loose pixel becomes `InMatConvertTo`.
        pub in_mat_convert as "InMatConvert": String = String::new()
            => CONVERSION.of(Name(KeyNames::Material)).extra(DOCUMENTED.longest(15).with(&["InMatConvertTo"])),
        /// What a loose pixel becomes inside `InMatConvert`. `Sky` removes it.
        pub in_mat_convert_to as "InMatConvertTo": String = String::new()
            => CONVERSION.of(Name(KeyNames::Material)).extra(DOCUMENTED.longest(15).with(&["InMatConvert"])),
        /// How deep the pixel must be inside `InMatConvert`.
        pub in_mat_convert_depth as "InMatConvertDepth": i32 = 0
            => CONVERSION.of(Kind::integer(0, PLENTY)).unit("px").extra(DOCUMENTED.with(&["InMatConvert"])),
        /// Above this temperature it becomes `AboveTempConvertTo`.
        pub above_temp_convert as "AboveTempConvert": i32 = 0
            => CONVERSION.of(Kind::integer(-100, 100)).unit("°").extra(DOCUMENTED.with(&["AboveTempConvertTo"])),
        /// What it becomes in the heat.
        pub above_temp_convert_to as "AboveTempConvertTo": String = String::new()
            => CONVERSION.of(Name(KeyNames::MaterialTexture)).extra(DOCUMENTED.longest(15).with(&["AboveTempConvert"])),
        /// Where heat converts it: 0 from its upper surface, 1 from its lower.
        pub above_temp_convert_dir as "AboveTempConvertDir": i32 = 0
            => CONVERSION.of(Kind::integer(0, 1)).extra(DOCUMENTED.with(&["AboveTempConvertTo"])),
        /// Below this temperature it becomes `BelowTempConvertTo`.
        pub below_temp_convert as "BelowTempConvert": i32 = 0
            => CONVERSION.of(Kind::integer(-100, 100)).unit("°").extra(DOCUMENTED.with(&["BelowTempConvertTo"])),
        /// What it becomes in the cold.
        pub below_temp_convert_to as "BelowTempConvertTo": String = String::new()
            => CONVERSION.of(Name(KeyNames::MaterialTexture)).extra(DOCUMENTED.longest(15).with(&["BelowTempConvert"])),
        /// Where cold converts it: 0 from its upper surface, 1 from its lower.
        pub below_temp_convert_dir as "BelowTempConvertDir": i32 = 0
            => CONVERSION.of(Kind::integer(0, 1)).extra(DOCUMENTED.with(&["BelowTempConvertTo"])),
        /// Temperature converts one pixel more than this each time it visits a column.
        pub temp_conv_strength as "TempConvStrength": i32 = 0 => CONVERSION.of(Kind::integer(0, PLENTY)).unit("px"),

        /// The outline that a map cell gets when it is zoomed. The numbers 0 to 5 stand for the words; `FlatTop` is read as `TopFlat`.
        pub shape as "Shape": Shape = Shape::Flat => MAP.of(Name(KeyNames::OneOf(Shape::WORDS))).extra(NUMBERED),
        /// How much of a stone of a shape texture the map must cover for the whole stone to be drawn.
        pub min_shape_overlap as "MinShapeOverlap": i32 = 25 => MAP.of(PERCENT).unit("%").extra(DOCUMENTED.legacy(Unknown)),

        /// Its default texture. Without one, that of its lowest TexMap entry.
        pub texture_overlay as "TextureOverlay": String = String::new()
            => LOOK.of(Name(KeyNames::Texture)).extra(DOCUMENTED.longest(15)),
        /// The sum of 1 (one texel a pixel), 2 (a flat colour) and 4 (the texture four times as large). In a `.c4m` also 8 (monochrome) and 16 (no overlay).
        pub overlay_type as "OverlayType": i32 = 0 => LOOK.of(Kind::integer(0, 31)).extra(IGNORED),
        /// Its height in the relief shading. 0 derives it: background 5, liquid 10, solid 30, and more if it resists digging (20) and blasts (10).
        pub placement as "Placement": i32 = 0 => LOOK.of(Kind::integer(0, 100)),
        /// It lets ambient light in underground.
        pub light as "Light": bool = false => LOOK.of(NumericFlag).extra(DOCUMENTED.legacy(Unknown)),
        /// Its own glow, as blue, green and red.
        pub light_emit as "LightEmit": [i32; 3] = [0; 3] => LOOK.of(bytes(3)).extra(UNDOCUMENTED.legacy(Unknown)),
        /// The sharpness of its highlights in sixteenths, as blue, green and red.
        pub light_spot as "LightSpot": [i32; 3] = [16; 3] => LOOK.of(bytes(3)).extra(UNDOCUMENTED.legacy(Unknown)),
        /// The light level at which it reflects most.
        pub light_angle as "LightAngle": i32 = 255 => LOOK.of(Kind::integer(0, 255)).extra(UNDOCUMENTED.legacy(Unknown)),
        /// How long each phase of an animated texture shows.
        pub animation_speed as "AnimationSpeed": i32 = 100
            => LOOK.of(Kind::integer(1, PLENTY)).unit("ms").extra(UNDOCUMENTED.legacy(Unknown)),
        /// Every 10 frames a `.c4m` rotates its three colours, and an `.ocm` steps through three levels of brightness.
        pub color_animation as "ColorAnimation": bool = false => LOOK.of(NumericFlag).extra(UNREAD.legacy(Ignored)),
        /// Three colours as red, green and blue.
        pub color as "Color": [i32; 9] = [0; 9] => LOOK.of(bytes(9)).extra(LEGACY),
        /// Takes the place of `Color`.
        pub color_x as "ColorX": [i32; 9] = [0; 9] => LOOK.of(bytes(9)).extra(LEGACY),
        /// The transparency of the three colours before sky, then underground; 0 is opaque.
        pub alpha as "Alpha": [i32; 6] = [0; 6] => LOOK.of(bytes(6)).extra(LEGACY),

        /// A texture with sprites for loose pixels.
        pub pxs_gfx as "PXSGfx": String = String::new()
            => LOOSE.of(Name(KeyNames::Texture)).extra(DOCUMENTED.longest(30)),
        /// One sprite of that sheet: x, y, width, height and the offset in x and y. More lie to the right and below.
        pub pxs_gfx_rt as "PXSGfxRt": [i32; 6] = [0; 6]
            => LOOSE.of(Kind::Integers { len: 6, min: -PLENTY, max: PLENTY }).unit("texels").extra(DOCUMENTED.with(&["PXSGfx"])),
        /// The width at which a sprite is drawn. 0 takes the width in `PXSGfxRt`.
        pub pxs_gfx_size as "PXSGfxSize": i32 = 0
            => LOOSE.of(Kind::integer(0, 1000)).unit("px").extra(UNDOCUMENTED.with(&["PXSGfx"])),
    }
    other {
        /// The kind of file it comes from.
        pub dialect: Dialect,
        /// Its `[Reaction]` sections, in file order.
        pub reactions: Vec<Reaction>,
    }
}

keywords! {
    /// The outline that a map cell gets when it is zoomed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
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
        let mut text = self.dialect.section_text("Material", Self::FIELDS, &self.to_value());
        for reaction in &self.reactions {
            text.push('\n');
            text.push_str(&reaction.to_text());
        }
        text
    }
}
