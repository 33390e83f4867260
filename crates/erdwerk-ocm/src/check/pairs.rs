//! Keys that do nothing, or something else than meant, without another.

use erdwerk_source::{Diagnostic, Severity};

use crate::codes::HALF_A_PAIR;
use crate::{Document, Key, KeyNames, Kind, Material, Section};

pub(super) fn check(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let material = document.material();
    let missing =
        Material::FIELDS.iter().filter(|key| is_set(material, key)).flat_map(move |key| {
            let partners = key.extra.partners.iter().filter_map(|name| Section::Material.key(name));
            partners.filter(|partner| is_missing(document, partner)).map(move |partner| {
                let cause = match (key.kind, partner.kind) {
                    (Kind::Name(KeyNames::MaterialTexture), _) => {
                        format!("without {}, the threshold is 0", partner.name)
                    }
                    _ if key.name == "InMatConvert" => {
                        format!("without {}, the pixel is removed", partner.name)
                    }
                    _ => format!("{} does nothing without {}", key.name, partner.name),
                };
                let remedy = format!("set {}, or remove {}", partner.name, key.name);
                document.at_value(&HALF_A_PAIR, Section::Material, key.name, cause).remedy(remedy)
            })
        });

    let never_shifts = (material.blast_free && !material.blast_shift_to.is_empty()).then(|| {
        let cause = "BlastShiftTo does nothing, because with BlastFree a blast removes the pixel";
        let problem = document.at_value(&HALF_A_PAIR, Section::Material, "BlastShiftTo", cause);
        problem.remedy("remove one of the two")
    });
    let never_flows = (material.is_liquid() && !material.instable).then(|| {
        let problem = document.at_value(
            &HALF_A_PAIR,
            Section::Material,
            "Density",
            "this liquid does not flow without Instable",
        );
        problem.severity(Severity::Note).remedy("set Instable=1")
    });
    missing.chain(never_shifts).chain(never_flows)
}

fn is_set(material: &Material, key: &Key) -> bool {
    material.get(key.name) != Some(key.default_value())
}

fn is_missing(document: &Document, key: &Key) -> bool {
    let is_written = document.entry(Section::Material, key.name).is_some();
    // A value that cannot be read is reported as that, and 0 is a temperature like any other.
    let is_unreadable = is_written && document.stated(Section::Material, key).is_none();
    let is_temperature = matches!(key.kind, Kind::Integer { min: ..0, .. });
    !(is_set(document.material(), key) || is_unreadable || is_written && is_temperature)
}
