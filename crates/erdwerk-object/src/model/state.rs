//! Animation states: how long they last, which is shown, and the choice among animations.

use std::collections::BTreeMap;

use crate::ObjectType;

/// How urgent a state is. Where several hold, a node plays the most urgent one that it maps.
///
/// A project's own states rank between `move` and `look_out`.
pub fn urgency(state: &str) -> u8 {
    match state {
        "idle" => 0,
        "damaged" => 1,
        "burn" | "fade" | "active" => 2,
        "move" => 3,
        "look_out" => 5,
        "repair" => 6,
        "shoot" => 7,
        "build" => 8,
        "enter" | "leave" => 9,
        "hit" => 10,
        "die" => 11,
        _ => 4,
    }
}

/// The seconds of a state that ends by itself, unless the object says otherwise.
pub(crate) fn usual_duration(kind: ObjectType, state: &str) -> Option<f64> {
    match state {
        "hit" => Some(0.3),
        "enter" | "leave" => Some(0.5),
        "die" => Some(1.0),
        "active" if kind == ObjectType::Effect => Some(1.0),
        "build" | "look_out" => Some(2.0),
        "burn" | "fade" => Some(10.0),
        _ => None,
    }
}

/// Picks a name with a chance in proportion to its weight, given an even `roll` from 0 up to 1.
pub fn pick_weighted(weights: &BTreeMap<String, f64>, roll: f64) -> Option<&str> {
    let mut rest = roll * weights.values().sum::<f64>();
    let mut picked = None;
    for (name, &weight) in weights.iter().filter(|(_, weight)| **weight > 0.0) {
        picked = Some(name.as_str());
        rest -= weight;
        if rest < 0.0 {
            break;
        }
    }
    picked
}
