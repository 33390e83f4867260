//! Functions that ask about materials and the landscape, or change it.

use erdwerk_material::Material;

use super::numbers::random_between;
use super::{Call, LARGEST_CAST, PIXEL_COST, Table};
use crate::fault::Cause;
use crate::host::{Behind, ScriptArea, Tool};
use crate::sine::{ONE, Sines, scaled};
use crate::value::{Kind, Type, Value};

pub(super) const COMMON: Table = &[
    ("Material", |call| Ok(named_material(call)?.unwrap_or(-1).into())),
    ("MaterialName", |call| {
        Ok(call.facts.material(call.number(0)?).map_or(Value::NIL, |(name, _)| call.made(name)))
    }),
    ("GetMaterialVal", material_value),
    ("GetMaterial", |call| Ok(call.host.material_at(call.number(0)?, call.number(1)?).into())),
    ("GBackSolid", |call| Ok((density(call)? >= Material::SOLID).into())),
    ("GBackSemiSolid", |call| Ok((density(call)? >= Material::LIQUID).into())),
    ("GBackLiquid", |call| {
        Ok((Material::LIQUID..Material::SOLID).contains(&density(call)?).into())
    }),
    ("GBackSky", |call| Ok((call.host.background_at(call.number(0)?, call.number(1)?) < 0).into())),
    ("GetTexture", |call| {
        let texture = call.host.texture_at(call.number(0)?, call.number(1)?);
        texture.map_or(Ok(Value::NIL), |texture| call.make_string(&texture))
    }),
    ("GetMaterialCount", |call| {
        let material = call.number(0)?;
        call.spend(PIXEL_COST)?;
        Ok(call.facts.material(material).map_or(-1, |_| call.host.material_count(material)).into())
    }),
    ("GetTemperature", |call| Ok(call.host.temperature().into())),
    ("GetWind", |call| {
        let [x, y] = call.numbers(0)?;
        Ok(if call.value(2).is_true() { call.host.open_wind() } else { call.host.wind(x, y) }
            .into())
    }),
    ("FrameCounter", |call| Ok(call.host.frame().into())),
    ("LandscapeWidth", |call| Ok(call.host.size()[0].into())),
    ("LandscapeHeight", |call| Ok(call.host.size()[1].into())),
    // Outside an object there is no place. The game's own scripts add it to positions all the same.
    ("GetX", |_| Ok(Value::NIL)),
    ("GetY", |_| Ok(Value::NIL)),
    ("InsertMaterial", |call| {
        let [material, x, y, xdir, ydir] = call.numbers(0)?;
        call.spend(PIXEL_COST)?;
        Ok(insert(call, material, [x, y], [xdir, ydir]).into())
    }),
    ("CastPXS", cast),
    ("ExtractLiquid", |call| {
        call.spend(PIXEL_COST)?;
        Ok(call.host.extract_liquid(call.number(0)?, call.number(1)?).into())
    }),
    ("ExtractMaterialAmount", |call| {
        let [x, y, material, amount] = call.numbers(0)?;
        let mut taken = 0;
        while taken < amount && material >= 0 && call.host.material_at(x, y) == material {
            call.spend(PIXEL_COST)?;
            if call.host.extract_material(x, y) != material {
                break;
            }
            taken += 1;
        }
        Ok(taken.into())
    }),
    ("DigFree", |call| dig(call, circle(call)?)),
    ("DigFreeRect", |call| dig(call, rectangle(call)?)),
    ("BlastFree", |call| clear(call, Tool::Blast, circle(call)?)),
    ("ShakeFree", |call| clear(call, Tool::Shake, circle(call)?)),
    ("DrawMaterialQuad", draw_quad),
    ("Smoke", |call| {
        let [x, y, size] = call.numbers(0)?;
        call.spend(PIXEL_COST)?;
        call.host.smoke(x, y, size);
        Ok(if call.facts.rules.script_types_checked { Value::NIL } else { true.into() })
    }),
    ("Sound", |call| {
        call.spend(PIXEL_COST)?;
        let name = call.optional(0, Type::String)?;
        call.host.sound(name.map_or("", |name| call.memory.text_at(name)));
        Ok(true.into())
    }),
    ("CreateParticle", |call| {
        call.spend(PIXEL_COST)?;
        let (name, [x, y]) =
            (call.optional(0, Type::String)?, [1, 2].map(|at| spread_middle(call, at)));
        call.host.particle(name.map_or("", |name| call.memory.text_at(name)), x?, y?);
        Ok(true.into())
    }),
];

pub(super) const MODERN: Table = &[
    ("GetBackMaterial", |call| {
        Ok(call.host.background_at(call.number(0)?, call.number(1)?).into())
    }),
    ("ClearFreeRect", |call| clear(call, Tool::Clear, rectangle(call)?)),
];

fn named_material(call: &Call) -> Result<Option<i32>, Cause> {
    Ok(call
        .optional(0, Type::String)?
        .and_then(|name| call.facts.material_named(name, call.memory)))
}

fn density(call: &Call) -> Result<i32, Cause> {
    let material = call.host.material_at(call.number(0)?, call.number(1)?);
    Ok(call.facts.material(material).map_or(0, |(_, density)| density))
}

fn material_value(call: &mut Call) -> Result<Value, Cause> {
    let (key, [material, item]) = (call.optional(0, Type::String)?, call.numbers(2)?);
    let rules = call.facts.rules;
    let is_in_section = !rules.script_keys_as_read
        || call.text(1)? == "Material"
        || !call.value(1).is_true() && !rules.script_keys_need_section;
    let value =
        key.filter(|_| is_in_section).and_then(|key| call.facts.key_value(key, material, item));
    Ok(value.map_or(Value::NIL, |value| call.made(value)))
}

/// A particle's coordinate: a number, or an array from which the game draws one for each particle.
fn spread_middle(call: &Call, at: usize) -> Result<i32, Cause> {
    match call.memory.items(call.value(at)) {
        Some([_, low, high, ..]) => {
            Ok(low.number().unwrap_or(0).midpoint(high.number().unwrap_or(0)))
        }
        Some(_) => Ok(0),
        None => call.number(at),
    }
}

/// The speed is in 1/10 pixel a frame.
fn insert(call: &mut Call, material: i32, [x, y]: [i32; 2], speed: [i32; 2]) -> bool {
    let [xdir, ydir] = speed.map(|tenths| tenths.saturating_mul(10));
    call.facts.material(material).is_some() && call.host.insert_material(material, x, y, xdir, ydir)
}

fn cast(call: &mut Call) -> Result<Value, Cause> {
    let (Some(material), count @ 1..) = (named_material(call)?, call.number(1)?) else {
        return Ok(Value::NIL);
    };
    if count > LARGEST_CAST {
        return Err(Cause::CastTooLarge);
    }
    call.spend(count as usize * PIXEL_COST)?;
    let [speed, x, y] = call.numbers(2)?;
    if !call.facts.rules.script_casts_aim || !call.value(6).is_true() {
        call.host.cast_pxs(material, count, speed, x, y);
        return Ok(Value::NIL);
    }
    // The fan's middle is measured clockwise from straight up.
    let ([middle, fan], sines) = (call.numbers(5)?, Sines::default());
    for _ in 0..count {
        let degrees = (middle % 360 + random_between(call, -(fan / 2), fan / 2) % 360) * ONE;
        let direction = [sines.sin(degrees), -sines.cos(degrees)];
        let speed =
            direction.map(|part| scaled(part, speed).saturating_add(random_between(call, -3, 3)));
        insert(call, material, [x, y], speed);
    }
    Ok(Value::NIL)
}

fn circle(call: &Call) -> Result<ScriptArea, Cause> {
    call.numbers(0).map(|[x, y, radius]| ScriptArea::Circle { x, y, radius })
}

fn rectangle(call: &Call) -> Result<ScriptArea, Cause> {
    call.numbers(0).map(|[x, y, width, height]| ScriptArea::Rectangle { x, y, width, height })
}

/// Each cell of the box around a shape counts as a step.
fn spend_on_box(call: &mut Call, sides: [i64; 2]) -> Result<(), Cause> {
    let size = call.host.size();
    let [width, height] =
        [0, 1].map(|axis| sides[axis].clamp(0, size[axis].max(0).into()) as usize);
    call.spend(width.saturating_mul(height).saturating_add(PIXEL_COST))
}

fn clear(call: &mut Call, tool: Tool, area: ScriptArea) -> Result<Value, Cause> {
    let sides = match area {
        ScriptArea::Circle { radius, .. } => [2 * i64::from(radius); 2],
        ScriptArea::Rectangle { width, height, .. } => [width.into(), height.into()],
    };
    spend_on_box(call, sides)?;
    call.host.clear(tool, area);
    Ok(Value::NIL)
}

/// OpenClonk counts the pixels only for an object that digs.
fn dig(call: &mut Call, area: ScriptArea) -> Result<Value, Cause> {
    clear(call, Tool::Dig, area)?;
    Ok(if call.facts.rules.script_property_lists { 0.into() } else { Value::NIL })
}

fn draw_quad(call: &mut Call) -> Result<Value, Cause> {
    let numbers: [i32; 8] = call.numbers(1)?;
    let corners = [0, 2, 4, 6].map(|at| [numbers[at], numbers[at + 1]]);
    let extent = |axis: usize| {
        let along = corners.iter().map(|corner| i64::from(corner[axis]));
        along.clone().max().unwrap_or(0) - along.min().unwrap_or(0)
    };
    spend_on_box(call, [extent(0), extent(1)])?;
    let mode = call.value(9);
    let behind = match (mode.kind, mode.number) {
        (_, 0) => Behind::Sky,
        _ if !call.facts.rules.script_property_lists => Behind::Material("Tunnel"),
        (Kind::Int, 1) => Behind::Material("Tunnel"),
        (Kind::Int, 2) => Behind::Bridge,
        _ => call.memory.text(mode).map_or(Behind::Sky, Behind::Material),
    };
    let material = call.optional(0, Type::String)?.map_or("", |name| call.memory.text_at(name));
    Ok(call.host.draw_quad(material, corners, behind).into())
}
