//! Conversions that lead back to where they started, under the same conditions.

use std::collections::VecDeque;

use erdwerk_source::Diagnostic;

use super::DocumentInSet;
use crate::codes::CONVERSION_LOOP;
use crate::{Action, MaterialId, MaterialTable, RuleSource, Section, Trigger};

const TEMPERATURES: std::ops::RangeInclusive<i32> = -100..=100;
const THRESHOLDS: [&str; 2] = ["AboveTempConvert", "BelowTempConvert"];

pub(super) fn check(checked: DocumentInSet) -> impl Iterator<Item = Diagnostic> {
    checked.id.into_iter().flat_map(move |id| {
        let by_temperature =
            (0..THRESHOLDS.len()).filter_map(move |side| temperature_loop(checked, id, side));
        by_temperature.chain(contact_loop(checked, id))
    })
}

/// What heat and cold make of a material at `temperature`, in the order of [`THRESHOLDS`].
fn results(table: &MaterialTable, id: MaterialId, temperature: i32) -> [Option<MaterialId>; 2] {
    let (material, links) = (&table[id], table.links(id));
    let above = links.above_temp_convert_to.filter(|_| temperature > material.above_temp_convert);
    let below = links.below_temp_convert_to.filter(|_| temperature < material.below_temp_convert);
    [above, below].map(|index| table.material_at(index?))
}

fn temperature_loop(checked: DocumentInSet, id: MaterialId, side: usize) -> Option<Diagnostic> {
    let table = checked.set.table();
    let loop_at = |temperature| {
        let first = results(table, id, temperature)[side]?;
        way(table, first, id, |from| results(table, from, temperature))
    };
    let (lowest, chain) = TEMPERATURES
        .into_iter()
        .find_map(|temperature| Some((temperature, loop_at(temperature)?)))?;
    let highest = (lowest..=*TEMPERATURES.end())
        .take_while(|&temperature| loop_at(temperature).is_some())
        .last()?;

    let threshold = THRESHOLDS[side];
    let has_threshold = checked.document.entry(Section::Material, threshold).is_some();
    let key = if has_threshold && chain.len() > 1 {
        threshold.to_owned()
    } else {
        format!("{threshold}To")
    };
    let cause = format!("from {lowest} to {highest} degrees, {}", describe(table, id, &chain));
    let remedy = if chain.len() > 1 {
        "move a threshold, so that no temperature is past both"
    } else {
        "name another material"
    };
    Some(checked.document.at_value(&CONVERSION_LOOP, Section::Material, &key, cause).remedy(remedy))
}

fn contact_loop(checked: DocumentInSet, id: MaterialId) -> Option<Diagnostic> {
    let table = checked.set.table();
    let mut occasions =
        table.ids_and_sky().flat_map(|hit| [(hit, Trigger::Position), (hit, Trigger::Move)]);
    occasions.find_map(|(hit, trigger)| {
        let result = |loose| match table.rule(loose, hit, trigger)?.action {
            Action::Convert { to, .. } => to,
            _ => None,
        };
        let chain = way(table, result(id)?, id, |from| [result(from), None])?;
        let (owner, section, key) = match table.rule(id, hit, trigger)?.source {
            RuleSource::Reaction { material, index } => {
                (material, Section::Reaction(index), "ConvertMat")
            }
            _ => (id, Section::Material, "InMatConvertTo"),
        };
        let cause = format!(
            "inside {}, {}",
            hit.map_or("Sky", |hit| &table[hit].name),
            describe(table, id, &chain)
        );
        let problem = checked.set.document(owner).at_value(&CONVERSION_LOOP, section, key, cause);
        Some(problem.remedy("name another result, or narrow the target"))
    })
}

/// The shortest chain of conversions from `start` to `goal`, with both ends.
fn way(
    table: &MaterialTable,
    start: MaterialId,
    goal: MaterialId,
    results: impl Fn(MaterialId) -> [Option<MaterialId>; 2],
) -> Option<Vec<MaterialId>> {
    let mut reached_from = vec![None; table.len()];
    let mut queue = VecDeque::from([start]);
    while let Some(current) = queue.pop_front() {
        if current == goal {
            let mut chain: Vec<_> =
                std::iter::successors(Some(goal), |id| reached_from[id.index()]).collect();
            chain.reverse();
            return Some(chain);
        }
        for next in results(current).into_iter().flatten().filter(|&next| next != start) {
            if reached_from[next.index()].is_none() {
                reached_from[next.index()] = Some(current);
                queue.push_back(next);
            }
        }
    }
    None
}

fn describe(table: &MaterialTable, id: MaterialId, chain: &[MaterialId]) -> String {
    let names: Vec<_> = chain.iter().map(|&link| table[link].name.as_str()).collect();
    match names.len() {
        1 => format!("{} turns into itself without end", table[id].name),
        _ => format!("{} turns into {} again", table[id].name, names.join(", and that into ")),
    }
}
