//! Functions on numbers.

use std::f64::consts::PI;

use super::{Call, Table};
use crate::fault::Cause;
use crate::sine::{ONE, Sines, scaled};
use crate::value::Value;

pub(super) const ALL: Table = &[
    ("Abs", |call| Ok(call.number(0)?.wrapping_abs().into())),
    ("Min", |call| extreme(call, i32::min)),
    ("Max", |call| extreme(call, i32::max)),
    ("BoundBy", |call| {
        let [number, low, high] = call.numbers(0)?;
        Ok(if number < low { low } else { number.min(high) }.into())
    }),
    ("Inside", |call| {
        let [number, low, high] = call.numbers(0)?;
        Ok((low..=high).contains(&number).into())
    }),
    ("Sqrt", |call| Ok(call.number(0)?.max(0).isqrt().into())),
    ("Distance", |call| Ok(distance(call.numbers(0)?).into())),
    ("Sin", |call| on_circle(call, Sines::sin)),
    ("Cos", |call| on_circle(call, Sines::cos)),
    ("ArcSin", |call| arc(call, libm::asin)),
    ("ArcCos", |call| arc(call, libm::acos)),
    ("Angle", |call| Ok(angle(call.numbers(0)?).into())),
    ("RGB", |call| {
        let [red, green, blue] = call.numbers(0)?;
        Ok(colour([if call.facts.rules.script_colours_opaque { 255 } else { 0 }, red, green, blue]))
    }),
    ("RGBa", |call| {
        let [red, green, blue, alpha] = call.numbers(0)?;
        Ok(colour([alpha, red, green, blue]))
    }),
    ("Random", |call| {
        let range = call.number(0)?;
        Ok(random(call, range).into())
    }),
    ("RandomX", |call| {
        let [low, high] = call.numbers(0)?;
        Ok(random_between(call, low, high).into())
    }),
];

#[inline(always)]
fn random(call: &mut Call, range: i32) -> i32 {
    match range {
        1.. => call.host.random(range),
        0 => 0,
        _ if !call.facts.rules.script_random_takes_any_range => 0,
        // Both games read the range as unsigned, but LegacyClonk draws only 16 bits.
        _ if call.facts.rules.script_strict_levels => call.host.random(1 << 16),
        _ => call.host.random_unsigned(range.cast_unsigned()).cast_signed(),
    }
}

#[inline(always)]
pub(super) fn random_between(call: &mut Call, low: i32, high: i32) -> i32 {
    let is_swapped = low > high && call.facts.rules.script_random_takes_any_range;
    let (low, high) = if is_swapped { (high, low) } else { (low, high) };
    low.wrapping_add(random(call, high.wrapping_sub(low).wrapping_add(1)))
}

/// Of two numbers, or of an array of them.
fn extreme(call: &mut Call, pick: fn(i32, i32) -> i32) -> Result<Value, Cause> {
    let second = call.number(1)?;
    let Some(items) =
        call.memory.items(call.value(0)).filter(|_| call.facts.rules.script_property_lists)
    else {
        return Ok(pick(call.number(0)?, second).into());
    };
    let mut best = None;
    for item in items {
        let number = item.as_number()?;
        best = Some(best.map_or(number, |best| pick(best, number)));
    }
    call.spend(items.len())?;
    Ok(best.map_or(Value::NIL, Value::from))
}

fn colour(alpha_red_green_blue: [i32; 4]) -> Value {
    i32::from_be_bytes(alpha_red_green_blue.map(|channel| channel as u8)).into()
}

fn distance([from_x, from_y, to_x, to_y]: [i32; 4]) -> i32 {
    let square = |from: i32, to| u128::from(from.abs_diff(to)).pow(2);
    i32::try_from((square(from_x, to_x) + square(from_y, to_y)).isqrt()).unwrap_or(i32::MAX)
}

/// Takes an angle, a radius, and the parts that a degree has.
fn on_circle(call: &Call, function: fn(Sines, i32) -> i32) -> Result<Value, Cause> {
    let [angle, radius, parts] = call.numbers(0)?;
    let parts = if parts == 0 { 1 } else { i64::from(parts) };
    let degrees = i64::from(angle) % (360 * parts) * i64::from(ONE) / parts;
    Ok(scaled(function(Sines::default(), degrees as i32), radius).into())
}

/// In whole degrees.
fn arc(call: &Call, function: fn(f64) -> f64) -> Result<Value, Cause> {
    let [side, radius] = call.numbers(0)?;
    let degrees = function(f64::from(side) / f64::from(radius)) * 180.0 / PI;
    Ok(if radius == 0 || side > radius { 0 } else { (degrees + 0.5).floor() as i32 }.into())
}

/// Clockwise from straight up, and rounded towards the horizontal.
fn angle([from_x, from_y, to_x, to_y, parts]: [i32; 5]) -> i32 {
    let parts = if parts == 0 { 1 } else { parts };
    let (right, down) = (to_x.wrapping_sub(from_x), to_y.wrapping_sub(from_y));
    if right == 0 {
        return parts.wrapping_mul(if down > 0 { 180 } else { 0 });
    }
    let slope = libm::atan2(f64::from(down).abs(), f64::from(right).abs());
    let from_horizontal = (180.0 * f64::from(parts) * slope / PI) as i32;
    let horizontal = parts.wrapping_mul(if right > 0 { 90 } else { 270 });
    horizontal.wrapping_add(from_horizontal.wrapping_mul(right.signum() * down.signum()))
}
