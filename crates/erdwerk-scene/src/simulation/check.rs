//! Checks a scene against the content and the landscape that it is played with.

use std::collections::BTreeSet;
use std::sync::Arc;

use erdwerk_landscape::{MaterialId, MaterialTable, Rect, TableError};
use erdwerk_source::{Diagnostic, wording};
use serde_json::{Value, json};

use crate::action::rect;
use crate::codes::{BAD_VALUE, NO_LANDSCAPE, OUTSIDE, UNKNOWN_NAME};
use crate::file::MAX_PROBLEMS;
use crate::scene::Place;
use crate::{Content, Expect, Probe, Sample, Scene, Step, StepAction, StepArea, UnitSample};

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// The material of `Earth` or `Earth-earth`.
pub(super) fn material_named(table: &MaterialTable, spec: &str) -> Option<MaterialId> {
    table.find(spec).or_else(|| table.find(spec.split_once('-')?.0))
}

pub(super) struct Checker<'a> {
    pub scene: &'a Scene,
    pub content: &'a Content,
    /// Those of the landscape; none on flat ground.
    pub bounds: Option<Rect>,
}

impl Checker<'_> {
    pub(crate) fn problems(&self) -> Vec<Diagnostic> {
        let (mut units, mut probes) = (BTreeSet::new(), BTreeSet::new());
        let all_units: BTreeSet<_> =
            self.scene.steps.iter().filter_map(|step| step.action.new_name()).collect();
        let steps = self.scene.steps.iter().map(|step| {
            let is_new = step.action.new_name().is_none_or(|name| units.insert(name));
            self.step(step, is_new).and_then(|()| self.mentioned_units(step, &all_units))
        });
        let probes =
            self.scene.probes.iter().map(|probe| self.probe(probe, probes.insert(&probe.name)));
        let all_probes: BTreeSet<_> =
            self.scene.probes.iter().map(|probe| probe.name.as_str()).collect();
        let expects =
            self.scene.expects.iter().map(|expect| self.expect(expect, &all_units, &all_probes));
        steps.chain(probes).chain(expects).filter_map(Result::err).take(MAX_PROBLEMS).collect()
    }

    /// `has_new_name` is false if another step gives the name that this one does.
    pub(crate) fn step(&self, step: &Step, has_new_name: bool) -> Result {
        let place = &step.place;
        self.name(place, "unit", step.action.new_name().filter(|_| !has_new_name))?;
        if !step.action.is_for_units() {
            self.landscape(place, "this step")?;
        }
        if let StepAction::Fill { area: StepArea::Rect(numbers), .. }
        | StepAction::Paint { area: StepArea::Rect(numbers), .. }
        | StepAction::Dig { area: StepArea::Rect(numbers), .. } = step.action
        {
            self.rect(place, numbers)?;
        }
        let table = &self.content.materials;
        match &step.action {
            StepAction::Fill { material, .. } | StepAction::Paint { material, .. } => {
                if table.index_of(material).is_some() {
                    return Ok(());
                }
                self.material(place, "material", material)?;
                let cause = MaterialTable::clone(table).add_index(material).err();
                let hint = match &cause {
                    Some(TableError::UnknownTexture(name)) => wording::hint(name, table.textures()),
                    _ => None,
                };
                let message = cause
                    .map_or(format!("the TexMap has no `{material}`"), |cause| cause.to_string());
                Err(self.scene.problem(&UNKNOWN_NAME, place, "material", message).remedy(
                    hint.as_deref()
                        .unwrap_or("the material's name alone gives its default texture"),
                ))
            }
            StepAction::Cast { material, .. } | StepAction::Stamp { material, .. } => {
                self.material(place, "material", material)
            }
            StepAction::Spawn { object, .. } => self.object(place, "object", object),
            StepAction::Install { turret, .. } => self.object(place, "turret", turret),
            StepAction::Guard { roles, .. } => {
                self.words(place, "roles", "role", roles, &self.content.roles)
            }
            StepAction::Damage { damage_type, .. } => self.words(
                place,
                "damage_type",
                "damage type",
                damage_type.as_slice(),
                &self.content.damage_types,
            ),
            _ => Ok(()),
        }
    }

    fn object(&self, place: &Place, key: &str, id: &str) -> Result {
        let blueprints = &self.content.blueprints;
        blueprints
            .get(id)
            .map_or_else(|| self.known(place, key, "object", id, blueprints.ids()), |_| Ok(()))
    }

    fn mentioned_units(&self, step: &Step, units: &BTreeSet<&str>) -> Result {
        let other = match &step.action {
            StepAction::Board { into, .. } => Some(("into", into.as_str())),
            StepAction::Attack { target, .. } | StepAction::Repair { target, .. } => {
                Some(("target", target.as_str()))
            }
            _ => None,
        };
        let mut mentions = step.action.unit().map(|unit| ("unit", unit)).into_iter().chain(other);
        mentions.try_for_each(|(key, name)| self.unit(&step.place, key, name, units))
    }

    /// A name that a step gives, or that of a yield, such as `Gold#1`.
    fn unit(&self, place: &Place, key: &str, name: &str, units: &BTreeSet<&str>) -> Result {
        match name.split_once('#') {
            _ if units.contains(name) => Ok(()),
            Some((object, _)) => self.yielded(place, key, object),
            None => self.known(place, key, "unit", name, units.iter().copied()),
        }
    }

    /// An object that digging or blasting some material gives.
    fn yielded(&self, place: &Place, key: &str, object: &str) -> Result {
        let materials = self.content.materials.iter().map(|(_, material)| material);
        let ids =
            materials.flat_map(|material| [&material.dig_to_object, &material.blast_to_object]);
        let ids: BTreeSet<_> = ids.map(String::as_str).filter(|id| !id.is_empty()).collect();
        if ids.iter().any(|id| id.eq_ignore_ascii_case(object)) {
            return Ok(());
        }
        let message = format!("no material yields `{object}`");
        let problem = self.scene.problem(&UNKNOWN_NAME, place, key, message);
        Err(problem.remedy(wording::choose(object, ids)))
    }

    fn probe(&self, probe: &Probe, has_new_name: bool) -> Result {
        self.name(&probe.place, "probe", Some(probe.name.as_str()).filter(|_| !has_new_name))?;
        self.rect(&probe.place, probe.rect)
    }

    /// A count that is missing is 0, so a misspelt path would otherwise pass unnoticed.
    fn expect(&self, expect: &Expect, units: &BTreeSet<&str>, probes: &BTreeSet<&str>) -> Result {
        let place = &expect.place;
        let key_of = |table: Value, what, key: &str| {
            let keys = table.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
            self.known(place, "path", what, key, keys)
        };
        let path: Vec<_> = expect.path.iter().map(String::as_str).collect();
        key_of(json!(Sample::default()), "part of a sample", path.first().unwrap_or(&""))?;
        if let ["probes", probe, ..] = path[..]
            && !probes.contains(probe)
        {
            self.known(place, "path", "probe", probe, probes.iter().copied())?;
        }
        if let ["units", unit, ..] = path[..] {
            self.unit(place, "path", unit, units)?;
        }
        match path[..] {
            ["landscape" | "loose", material] | ["probes", _, material] => {
                self.bare_material(place, "path", material)
            }
            ["units", _, key, ..] => key_of(json!(UnitSample::default()), "value of a unit", key),
            ["objects", object] => self.yielded(place, "path", object),
            [_] | ["probes" | "units", _] => Ok(()),
            _ => Err(self
                .scene
                .problem(&BAD_VALUE, place, "path", "this path leads past a plain value")
                .remedy("remove its last part")),
        }
    }

    fn landscape(&self, place: &Place, what: &str) -> Result<Rect> {
        self.bounds.ok_or_else(|| {
            let message = format!("{what} needs a landscape, and the scene has flat ground");
            self.scene
                .problem(&NO_LANDSCAPE, place, "do", message)
                .remedy("add `size = [400, 300]` or a `map` at the top of the scene")
        })
    }

    fn rect(&self, place: &Place, numbers: [i32; 4]) -> Result {
        let bounds = self.landscape(place, "a probe")?;
        if !rect(numbers).intersection(bounds).is_empty() {
            return Ok(());
        }
        let message = format!(
            "the rectangle {numbers:?} lies outside the landscape, which is {} by {}",
            bounds.width, bounds.height
        );
        Err(self
            .scene
            .problem(&OUTSIDE, place, "rect", message)
            .remedy("`rect` is `[x, y, width, height]` from the top left corner"))
    }

    fn material(&self, place: &Place, key: &str, spec: &str) -> Result {
        if material_named(&self.content.materials, spec).is_some() {
            return Ok(());
        }
        self.bare_material(place, key, spec.split_once('-').map_or(spec, |(name, _)| name))
    }

    /// A material's name without a texture.
    fn bare_material(&self, place: &Place, key: &str, name: &str) -> Result {
        let table = &self.content.materials;
        if table.find(name).is_some() {
            return Ok(());
        }
        let names = table.iter().map(|(_, material)| material.name.as_str());
        self.known(place, key, "material", name, names)
    }

    fn words(
        &self,
        place: &Place,
        key: &str,
        what: &str,
        words: &[String],
        vocabulary: &Option<Arc<[String]>>,
    ) -> Result {
        let Some(vocabulary) = vocabulary else { return Ok(()) };
        words.iter().try_for_each(|word| {
            self.known(place, key, what, word, vocabulary.iter().map(String::as_str))
        })
    }

    fn known<'a>(
        &self,
        place: &Place,
        key: &str,
        what: &str,
        name: &str,
        names: impl Iterator<Item = &'a str>,
    ) -> Result {
        let names: Vec<_> = names.collect();
        if names.contains(&name) {
            return Ok(());
        }
        Err(self
            .scene
            .problem(&UNKNOWN_NAME, place, key, format!("unknown {what} `{name}`"))
            .remedy(wording::choose(name, names)))
    }

    fn name(&self, place: &Place, what: &str, repeated: Option<&str>) -> Result {
        repeated.map_or(Ok(()), |name| {
            Err(self
                .scene
                .problem(
                    &UNKNOWN_NAME,
                    place,
                    "name",
                    format!("there is already a {what} `{name}`"),
                )
                .remedy("give each its own name"))
        })
    }
}
