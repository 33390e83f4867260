//! Whoever may take a seat can get there, and is shown in it.

use super::{CheckedObject, Finding, Repair, codes};
use crate::{KeyPath, Names, ObjectType, Seat};

pub(super) fn check(checked: &CheckedObject, findings: &mut Vec<Finding>) {
    let CheckedObject { object, definitions, assets, .. } = *checked;
    let kinds: [(_, &'static [_]); 2] =
        [(Seat::Driver, &[ObjectType::Driver]), (Seat::Passenger(0), &[ObjectType::Passenger])];
    for (seat, shown_as) in kinds {
        let kind = shown_as[0];
        let (list, mapping) =
            (KeyPath::new([format!("allowed_{kind}s")]), KeyPath::new([format!("{kind}_mapping")]));
        for (index, robot) in object.seating(seat).0.into_iter().flatten().enumerate() {
            let is_robot =
                definitions.object(robot).is_some_and(|robot| robot.kind == ObjectType::Robot);
            if !is_robot || object.seat_object(seat, robot).is_some() {
                continue;
            }
            let message = format!("`{robot}` is allowed, but has no entry in `{mapping}`");
            let finding = Finding::on_value(&codes::UNMAPPED_CREW, &list.item(index), message);
            let candidates =
                definitions.choices(Names::Objects(shown_as), None, None, assets).names;
            findings.push(
                match candidates
                    .iter()
                    .find(|id| id.contains(robot.as_str()))
                    .or(candidates.first())
                {
                    Some(id) => finding
                        .remedy(format!("map it to a {kind} object, such as `{id}`"))
                        .suggest(Repair::Set(mapping.join(robot), id.as_str().into())),
                    None => finding.remedy(format!(
                        "create an object of type {kind}, and map the robot to it"
                    )),
                },
            );
        }
    }
    if let Some(seat) = object.seats().next().filter(|_| !object.has_entrance) {
        let path = KeyPath::new([seat.role().unlocked_by()]);
        let finding = Finding::on_key(
            &codes::NO_ENTRANCE,
            &path,
            "it has seats, but no entrance to board at".into(),
        );
        findings.push(
            finding
                .remedy("set `has_entrance`")
                .suggest(Repair::Set(KeyPath::new(["has_entrance"]), true.into())),
        );
    }
}
