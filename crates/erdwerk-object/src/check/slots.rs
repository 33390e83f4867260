//! Gun and turret slots exist, are filled, and have one operator each.

use super::{CheckedObject, Finding, Repair, codes};
use crate::{KeyPath, Seat};

pub(super) fn check(checked: &CheckedObject, findings: &mut Vec<Finding>) {
    let object = checked.object;
    let guns: Vec<_> = object.gun_mapping.iter().map(|row| row.slot).collect();
    let turrets: Vec<_> = object.turret_mapping.iter().map(|row| row.slot).collect();
    check_slots("gun", object.num_guns, &guns, findings);
    check_slots("turret", object.num_turrets, &turrets, findings);
    findings.extend((0..guns.len()).filter_map(|row| check_gun_row(checked, row)));
}

fn check_slots(thing: &str, count: u32, rows: &[u32], findings: &mut Vec<Finding>) {
    let (counter, mapping) =
        (KeyPath::new([format!("num_{thing}s")]), KeyPath::new([format!("{thing}_mapping")]));
    for (row, slot) in rows.iter().enumerate().filter(|(_, slot)| **slot >= count) {
        let message = format!(
            "there is no {thing} slot {slot}: `{counter}` is {count}, and slots count from 0"
        );
        let finding =
            Finding::on_value(&codes::SLOT_OUT_OF_RANGE, &mapping.item(row).join("slot"), message);
        let raise = Repair::Set(counter.clone(), (u64::from(*slot) + 1).into());
        findings.push(
            finding
                .remedy(format!("use a slot below {count}, or raise `{counter}`"))
                .suggest(raise),
        );
    }
    for slot in (0..count).filter(|slot| !rows.contains(slot)) {
        let finding = Finding::on_key(
            &codes::EMPTY_SLOT,
            &counter,
            format!("no {thing} is mapped to slot {slot}"),
        );
        findings.push(
            finding.remedy(format!("add {{ {thing} = \"…\", slot = {slot} }} to `{mapping}`")),
        );
    }
}

fn check_gun_row(checked: &CheckedObject, index: usize) -> Option<Finding> {
    let CheckedObject { object, definitions, .. } = checked;
    let (row, path) = (&object.gun_mapping[index], KeyPath::new(["gun_mapping"]).item(index));
    let (gun, operator) = (&row.gun, definitions.gun(&row.gun)?.controlled_by);
    let on_gun = |code, message| Finding::on_value(code, &path.join("gun"), message);
    if let Some(seat) = operator.seat().filter(|seat| !object.seats().any(|other| other == *seat)) {
        let unlock =
            if seat == Seat::Driver { "set `has_driver`" } else { "raise `num_passengers`" };
        let finding = on_gun(
            &codes::MISSING_SEAT,
            format!("`{gun}` is controlled by `{seat}`, but there is no such seat"),
        );
        return Some(finding.remedy(format!("{unlock}, or change the gun's `controlled_by`")));
    }
    let mut earlier = object.gun_mapping[..index].iter().filter(|other| other.slot == row.slot);
    let first = earlier
        .clone()
        .find_map(|other| Some((&other.gun, definitions.gun(&other.gun)?.controlled_by)));
    if let Some((first, expected)) = first.filter(|(_, expected)| *expected != operator) {
        let message = format!(
            "`{gun}` is controlled by `{operator}`, but `{first}` in the same slot by `{expected}`"
        );
        return Some(
            on_gun(&codes::MIXED_OPERATORS, message)
                .remedy("give them the same `controlled_by`, or a slot each"),
        );
    }
    let cause = match (row.robot.as_deref(), operator.seat()) {
        _ if earlier.any(|other| other.robot == row.robot) => {
            "an earlier row has the same slot and robot".into()
        }
        (Some(robot), Some(seat))
            if definitions.object(robot).is_some() && !object.allows(seat, robot) =>
        {
            format!("`{robot}` may not take the seat `{seat}`")
        }
        (Some(_), None) if object.gun_in(row.slot, None) != Some(gun) => {
            format!("no seat controls `{gun}`")
        }
        _ => return None,
    };
    let finding = Finding::on_value(
        &codes::UNUSED_ENTRY,
        &path,
        format!("this row is never picked: {cause}"),
    );
    Some(finding.remedy("change or remove it").suggest(Repair::Unset(path)))
}
