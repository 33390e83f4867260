//! What keeps an object from doing something in a fight, and which field would change that.

use erdwerk_object::{DefinitionKind, Definitions, Gun, KeyPath, Object, ObjectType, Seat};

/// Something that a unit may be asked to do, or to have done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ability {
    /// To drive or walk.
    Move,
    /// To attack, bombard or guard.
    Shoot,
    /// To heal others.
    Repair,
    /// To lose hit points.
    BeHurt,
    /// To be healed.
    BeRepaired,
    /// To let robots in.
    BeBoarded,
}

/// Why an object does not have an [`Ability`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lack {
    /// A sentence such as "Buggy cannot be hurt: it is not vulnerable."
    pub message: String,
    /// The object's file.
    pub file: std::path::PathBuf,
    /// The field to change there.
    pub key: KeyPath,
}

/// A cause in words, and the object's field for it.
type Cause = Option<(String, &'static str)>;

impl Ability {
    /// What the object `id` lacks for it even with a full crew, if anything.
    pub fn lack(self, definitions: &Definitions, id: &str) -> Option<Lack> {
        let object = definitions.object(id)?;
        let unless = |has: bool, cause: &str, key| (!has).then(|| (cause.to_owned(), key));
        let vulnerable = || unless(object.vulnerable, "it is not vulnerable", "vulnerable");
        let (verb, cause) = match self {
            Self::Move => ("move", immobility(definitions, object)),
            Self::Shoot => ("shoot", lack_of_gun(definitions, object, false)),
            Self::Repair => ("repair", lack_of_gun(definitions, object, true)),
            Self::BeHurt => ("be hurt", vulnerable()),
            Self::BeRepaired => (
                "be repaired",
                vulnerable().or(unless(object.repairable, "it is not repairable", "repairable")),
            ),
            Self::BeBoarded => (
                "be boarded",
                match object.seats().next() {
                    Some(seat) => empty_seat(definitions, object, seat),
                    None => unless(false, "it has no seat", "num_passengers"),
                },
            ),
        };
        let (mut cause, mut key) = cause?;
        let field = erdwerk_object::Field::find(Object::FIELDS, key)?;
        if field.only_if.is_some_and(|condition| !condition.holds(&object.kind.word().into())) {
            (cause, key) = (format!("its type is {}", object.kind), "type");
        }
        let file = definitions.find(DefinitionKind::Object, id)?.path().to_owned();
        Some(Lack {
            message: format!("{id} cannot {verb}: {cause}."),
            file,
            key: KeyPath::new([key]),
        })
    }
}

fn immobility(definitions: &Definitions, object: &Object) -> Cause {
    let rates = [("move_speed", object.move_speed), ("acceleration", object.acceleration)];
    match rates.into_iter().find(|(_, rate)| *rate == 0.0) {
        _ if !object.movable => Some(("it is not movable".into(), "movable")),
        Some((key, _)) => Some((format!("its {} is 0", key.replace('_', " ")), key)),
        None => empty_seat(definitions, object, Seat::Driver).filter(|_| object.has_driver),
    }
}

fn lack_of_gun(definitions: &Definitions, object: &Object, repairs: bool) -> Cause {
    let fitting = |object: &Object| -> Vec<&Gun> {
        let guns = object.gun_mapping.iter().filter_map(|row| definitions.gun(&row.gun));
        guns.map(AsRef::as_ref).filter(|gun| gun.repair_device == repairs).collect()
    };
    let mut turrets =
        object.turret_mapping.iter().filter_map(|row| definitions.object(&row.turret));
    if turrets.any(|turret| !fitting(turret).is_empty()) {
        return None;
    }
    let hindrances = fitting(object)
        .into_iter()
        .map(|gun| empty_seat(definitions, object, gun.controlled_by.seat()?));
    let what = if repairs { "repair device" } else { "gun that shoots" };
    let none = (
        format!("it has no {what}"),
        if object.num_guns == 0 { "num_guns" } else { "gun_mapping" },
    );
    Some(hindrances.collect::<Option<Vec<_>>>()?.into_iter().next().unwrap_or(none))
}

/// Why no robot can ever take `seat`.
fn empty_seat(definitions: &Definitions, object: &Object, seat: Seat) -> Cause {
    let (name, unlocking, allowing) = match seat {
        Seat::Driver => ("driver", "has_driver", "allowed_drivers"),
        Seat::Passenger(_) => ("passenger", "num_passengers", "allowed_passengers"),
    };
    let is_robot =
        |id: &&String| definitions.object(id).is_some_and(|it| it.kind == ObjectType::Robot);
    let robots = || definitions.ids(DefinitionKind::Object).filter(is_robot);
    let (cause, key) = match () {
        () if !object.seats().any(|own| own == seat) => ("it has no such seat", unlocking),
        () if !object.has_entrance => ("it has no entrance", "has_entrance"),
        () if robots().next().is_none() => ("the project has no robot", unlocking),
        () if !robots().any(|id| object.allows(seat, id)) => ("no robot is allowed", allowing),
        () => return None,
    };
    Some((format!("it needs a {name}, and {cause}"), key))
}
