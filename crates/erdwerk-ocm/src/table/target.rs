//! What a `TargetSpec` selects.

use super::{MaterialId, MaterialTable, SKY};
use crate::{Material, Reaction};

type Test = fn(&Material) -> bool;

/// Each class, whether sky is in it, and which materials are.
const CLASSES: [(&str, bool, Test); 10] = [
    ("All", true, |_| true),
    ("Solid", false, Material::is_solid),
    ("SemiSolid", false, Material::is_semi_solid),
    ("Background", true, |material| material.density == 0),
    (SKY, true, |_| false),
    ("Incendiary", false, |material| material.incendiary),
    ("Extinguisher", false, |material| material.extinguisher),
    ("Inflammable", false, |material| material.inflammable),
    ("Corrosive", false, |material| material.corrosive != 0),
    ("Corrode", false, |material| material.corrode != 0),
];

/// The German reference's word for sky, which no engine knows.
pub(crate) const HIMMEL: &str = "Himmel";
const ALIASES: [(&str, &str); 2] = [(HIMMEL, SKY), ("Incindiary", "Incendiary")];

/// The words besides material names that `TargetSpec` takes.
pub const TARGET_CLASSES: &[&str] = &{
    let mut names = [""; CLASSES.len()];
    let mut at = 0;
    while at < names.len() {
        names[at] = CLASSES[at].0;
        at += 1;
    }
    names
};

/// A resolved `TargetSpec`.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Material(MaterialId),
    Class { has_sky: bool, test: Test },
}

impl Target {
    /// The class that `spec` names.
    pub(crate) fn class(spec: &str) -> Option<Self> {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(spec));
        let spec = alias.map_or(spec, |(_, class)| class);
        let &(_, has_sky, test) =
            CLASSES.iter().find(|class| class.0.eq_ignore_ascii_case(spec))?;
        Some(Self::Class { has_sky, test })
    }
}

impl MaterialTable {
    /// What `spec` names. A material hides a class of its name.
    pub(crate) fn target(&self, spec: &str) -> Option<Target> {
        self.find(spec).map(Target::Material).or_else(|| Target::class(spec))
    }

    /// The materials, and sky, that `reaction` is aimed at.
    pub(crate) fn targets(&self, reaction: &Reaction) -> Vec<Option<MaterialId>> {
        let Some(target) = self.target(&reaction.target_spec) else { return Vec::new() };
        let selects = |candidate: Option<MaterialId>| match target {
            Target::Material(named) => candidate == Some(named),
            Target::Class { has_sky, test } => candidate.map_or(has_sky, |id| test(&self[id])),
        };
        self.ids_and_sky()
            .filter(|&candidate| selects(candidate) != reaction.inverse_spec)
            .collect()
    }
}
