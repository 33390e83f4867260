//! Reads one `[[step]]`.

use erdwerk_landscape::Landscape;
use erdwerk_play::Seat;
use erdwerk_source::wording;

use super::fields::{Fields, Kind, Result, flag, integer, number, text};
use crate::codes::{BAD_KEY, BAD_VALUE};
use crate::{Action, Area, Rules, Step};

const LAST_FRAME: i64 = 1_000_000_000;
/// The bound of pixels, metres, degrees and hit points.
const FAR: i64 = 1_000_000_000;

const VERBS: [&str; 23] = [
    "fill",
    "paint",
    "dig",
    "shake",
    "blast",
    "cast",
    "temperature",
    "wind",
    "gravity",
    "rules",
    "spawn",
    "board",
    "leave",
    "drive",
    "install",
    "attack",
    "bombard",
    "repair",
    "damage",
    "guard",
    "stop",
    "state",
    "remove",
];

pub(super) fn frame() -> Kind<u64> {
    integer(0..=LAST_FRAME)
}

/// A temperature or a wind.
pub(super) fn weather() -> Kind<i32> {
    integer(-100..=100)
}

pub(super) fn gravity() -> Kind<i32> {
    integer(0..=1000)
}

fn pixels<const N: usize>(wanted: &str) -> Kind<[i32; N]> {
    integer(-FAR..=FAR).array(wanted).with(|numbers| numbers[2..].iter().all(|&size| size > 0))
}

pub(super) fn rect() -> Kind<[i32; 4]> {
    pixels("`[x, y, width, height]` in whole pixels, with a positive size")
}

fn circle() -> Kind<[i32; 3]> {
    pixels("`[x, y, radius]` in whole pixels, with a positive radius")
}

fn real() -> Kind<f64> {
    number(-FAR as f64..=FAR as f64)
}

fn position() -> Kind<[f64; 3]> {
    real().array("`[x, y, z]` in metres")
}

fn seat() -> Kind<Seat> {
    Kind::new(r#""driver" or "passenger:0", counting from 0"#, |value| {
        value.as_str()?.to_lowercase().parse().ok()
    })
}

fn area(fields: &mut Fields) -> Result<Area> {
    match (fields.optional("rect", rect())?, fields.optional("circle", circle())?) {
        (Some(rect), None) => Ok(Area::Rect(rect)),
        (None, Some(circle)) => Ok(Area::Circle(circle)),
        (None, None) => fields.required("rect", rect()).map(Area::Rect),
        (Some(_), Some(_)) => Err(fields
            .problem(&BAD_KEY, "circle", "a step cannot have both `rect` and `circle`")
            .remedy("remove one, or make two steps")),
    }
}

pub(super) fn rules(fields: &mut Fields) -> Result<Rules> {
    Ok(Rules {
        max_air_speed: fields.optional("max_air_speed", flag())?,
        pressure: fields.optional("pressure", flag())?,
        flames: fields.optional("flames", flag())?,
    })
}

pub(super) fn step(fields: &mut Fields) -> Result<Step> {
    let verb = fields.required("do", text())?.to_lowercase();
    fields.title = format!("the step `{verb}`");
    let first = fields.optional("frame", frame())?.unwrap_or(0);
    let until = fields.optional("until", integer(first as i64..=LAST_FRAME))?.unwrap_or(first);
    let action = action(&verb, fields)?;
    Ok(Step { frame: first, until, action, place: fields.finish()? })
}

fn action(verb: &str, fields: &mut Fields) -> Result<Action> {
    let name = |fields: &mut Fields, key| fields.required(key, text());
    Ok(match verb {
        "fill" => Action::Fill { material: name(fields, "material")?, area: area(fields)? },
        "paint" => Action::Paint { material: name(fields, "material")?, area: area(fields)? },
        "dig" => Action::Dig {
            area: area(fields)?,
            request: fields.optional("request", flag())?.unwrap_or(false),
        },
        "shake" => Action::Shake { circle: fields.required("circle", circle())? },
        "blast" => Action::Blast {
            circle: fields.required("circle", circle())?,
            max_density: fields.optional("max_density", integer(0..=1000))?,
        },
        "cast" => Action::Cast {
            material: name(fields, "material")?,
            at: fields.required("at", pixels("`[x, y]` in whole pixels"))?,
            count: fields.required("count", integer(0..=Landscape::MAX_CAST.into()))?,
            speed: fields.optional("speed", integer(0..=10_000))?.unwrap_or(0),
        },
        "temperature" => Action::Temperature { value: fields.required("value", weather())? },
        "wind" => Action::Wind { value: fields.required("value", weather())? },
        "gravity" => Action::Gravity { value: fields.required("value", gravity())? },
        "rules" => Action::Rules(rules(fields)?),
        "spawn" => Action::Spawn {
            object: name(fields, "object")?,
            name: name(fields, "name")?,
            position: fields.required("position", position())?,
            heading: fields.optional("heading", real())?.unwrap_or(0.0),
            team: fields.optional("team", integer(i32::MIN.into()..=i32::MAX.into()))?.unwrap_or(0),
        },
        "board" => Action::Board {
            unit: name(fields, "unit")?,
            into: name(fields, "into")?,
            seat: fields.required("seat", seat())?,
        },
        "leave" => Action::Leave { unit: name(fields, "unit")? },
        "drive" => {
            Action::Drive { unit: name(fields, "unit")?, to: fields.required("to", position())? }
        }
        "install" => Action::Install {
            unit: name(fields, "unit")?,
            turret: name(fields, "turret")?,
            slot: fields.required("slot", integer(0..=FAR))?,
            name: fields.optional("name", text())?,
        },
        "attack" => Action::Attack { unit: name(fields, "unit")?, target: name(fields, "target")? },
        "bombard" => {
            Action::Bombard { unit: name(fields, "unit")?, at: fields.required("at", position())? }
        }
        "repair" => Action::Repair { unit: name(fields, "unit")?, target: name(fields, "target")? },
        "damage" => Action::Damage {
            unit: name(fields, "unit")?,
            amount: fields.required("amount", number(0.0..=FAR as f64))?,
            damage_type: fields.optional("damage_type", text())?,
        },
        "guard" => Action::Guard {
            unit: name(fields, "unit")?,
            roles: fields.optional("roles", text().list("a list of roles"))?.unwrap_or_default(),
        },
        "stop" => Action::Stop { unit: name(fields, "unit")? },
        "state" => Action::State {
            unit: name(fields, "unit")?,
            state: name(fields, "state")?,
            on: fields.optional("on", flag())?.unwrap_or(true),
        },
        "remove" => Action::Remove { unit: name(fields, "unit")? },
        _ => {
            return Err(fields
                .problem(&BAD_VALUE, "do", format!("there is no step `{verb}`"))
                .remedy(wording::choose(verb, VERBS)));
        }
    })
}
