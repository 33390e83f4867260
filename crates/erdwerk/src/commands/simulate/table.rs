//! A sample as tables for a person.

use crate::table::table;
use erdwerk_scene::{Sample, UnitSample};
use std::collections::BTreeSet;

pub(crate) fn describe(sample: &Sample) -> String {
    let mut text = format!("Frame {} (hash {})\n", sample.frame, sample.hash);
    text += &materials(sample);
    text += &units(sample);
    if !sample.objects.is_empty() {
        let yields = sample.objects.iter().map(|(object, count)| format!("{count} {object}"));
        text += &format!("  Yielded: {}\n", yields.collect::<Vec<_>>().join(", "));
    }
    text
}

/// A row for each material; a column for the landscape, the loose pixels and each probe.
fn materials(sample: &Sample) -> String {
    let mut columns = vec![("Landscape", &sample.landscape), ("Loose", &sample.loose)];
    columns.extend(sample.probes.iter().map(|(name, counts)| (name.as_str(), counts)));
    let names: BTreeSet<_> = sample.landscape.keys().chain(sample.loose.keys()).collect();
    let rows = names.into_iter().map(|name| {
        let counts =
            columns.iter().map(|(_, counts)| counts.get(name).map_or("-".into(), u64::to_string));
        [name.clone()].into_iter().chain(counts).collect()
    });
    let titles = ["Material"].into_iter().chain(columns.iter().map(|&(title, _)| title));
    table(titles, rows, |column| column > 0)
}

fn units(sample: &Sample) -> String {
    let row = |(name, unit): (&String, &UnitSample)| match (&unit.object, unit.position) {
        (Some(object), Some([x, y, z])) => vec![
            name.clone(),
            object.clone(),
            format!("{:.0}", unit.hit_points.ceil()),
            format!("{x:.1}, {y:.1}, {z:.1}"),
            unit.states.join(", ") + if unit.burning { " (on fire)" } else { "" },
        ],
        _ => vec![name.clone(), "(gone)".into()],
    };
    let titles = ["Unit", "Object", "Hit points", "Position", "States"];
    table(titles, sample.units.iter().map(row), |column| column == 2)
}
