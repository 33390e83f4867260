//! What a `TargetSpec` selects.

use super::{MaterialId, MaterialTable, SKY};
use crate::{Material, Reaction};

type Test = fn(&Material) -> bool;

/// Each class, whether sky is in it, and which materials are. `All` comes first.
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
pub const HIMMEL: &str = "Himmel";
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

/// Some materials, and perhaps sky: one bit each, so that a class costs no more than a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Targets([u64; 4]);

/// Sky is 0, and the materials follow.
pub(super) fn position(target: Option<MaterialId>) -> usize {
    target.map_or(0, |id| id.index() + 1)
}

impl Targets {
    pub(super) fn contains(self, target: Option<MaterialId>) -> bool {
        let at = position(target);
        self.0.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Sky first, then the materials by number.
    pub(super) fn iter(mut self) -> impl Iterator<Item = Option<MaterialId>> + Clone {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let at = 64 * word + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(at.checked_sub(1).map(|number| MaterialId(number as u8)))
        })
    }
}

impl FromIterator<Option<MaterialId>> for Targets {
    fn from_iter<I: IntoIterator<Item = Option<MaterialId>>>(targets: I) -> Self {
        let mut words = [0; 4];
        for at in targets.into_iter().map(position) {
            words[at / 64] |= 1 << (at % 64);
        }
        Self(words)
    }
}

impl MaterialTable {
    pub(super) fn resolve_classes(&mut self) {
        let members = |&(_, has_sky, test): &(&str, bool, Test)| {
            self.ids_and_sky()
                .filter(|member| member.map_or(has_sky, |id| test(&self[id])))
                .collect()
        };
        self.classes = CLASSES.iter().map(members).collect();
    }

    /// Every material, and sky.
    pub(super) fn everything(&self) -> Targets {
        self.classes[0]
    }

    /// Whether `spec` names a material or a class, as a `TargetSpec` must.
    pub fn is_target(&self, spec: &str) -> bool {
        self.target(spec).is_some()
    }

    /// The materials that `reaction` is aimed at in the table's game. `None` is sky.
    pub fn targets(&self, reaction: &Reaction) -> impl Iterator<Item = Option<MaterialId>> + use<> {
        self.target_set(reaction).iter()
    }

    /// What `spec` names, if it is a material or a class. A material hides a class of its name.
    fn target(&self, spec: &str) -> Option<Targets> {
        if let Some(id) = self.find(spec) {
            return Some(Targets::from_iter([Some(id)]));
        }
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(spec));
        let spec = alias.map_or(spec, |(_, class)| class);
        let class = TARGET_CLASSES.iter().position(|class| class.eq_ignore_ascii_case(spec))?;
        Some(self.classes[class])
    }

    pub(super) fn target_set(&self, reaction: &Reaction) -> Targets {
        let is_void =
            !self.game.rules().named_targets && self.find(&reaction.target_spec).is_some();
        match self
            .target(&reaction.target_spec)
            .map(|named| if is_void { Targets::default() } else { named })
        {
            Some(named) if reaction.inverse_spec => self.everything().without(named),
            named => named.unwrap_or_default(),
        }
    }
}
