//! Where Erdwerk follows the format's reference, and OpenClonk does not.

use erdwerk_material::Support;
use erdwerk_source::wording::count;
use erdwerk_source::{Code, Diagnostic};

use super::misread::MISREAD;
use super::{DocumentInSet, SourceFile};
use crate::{
    Dialect, Document, Key, Material, Origin, Reaction, Rule, RuleSource, Section, Trigger,
};

pub(super) const DIFFERS: Code = Code::note(
    "engine-differs",
    "Erdwerk does what the format's reference says, and OpenClonk 8.1 does not, so the preview is not \
     true here. That engine ignores a `TargetSpec` that names one material, and with `InverseSpec` takes \
     it for everything. It keeps one reaction for a pair, whatever its `ExecMask`. It does not know \
     `FlatTop`, `Himmel` or the `MEE_` names, and it ignores `Friction`, `MaxAirSpeed`, `OverlayType`, \
     `ColorAnimation` and `Dig2ObjectRequest`.",
);

pub(super) const LEGACY_KEY: Code = Code::warning(
    "legacy-key",
    "`Color`, `ColorX` and `Alpha` colour a `.c4m` material. An `.ocm` material takes all its colour \
     and transparency from its texture.",
);

pub(super) fn check(checked: DocumentInSet) -> impl Iterator<Item = Diagnostic> {
    let document = checked.document;
    let is_ocm = document.material().dialect == Dialect::Ocm;
    let legacy =
        document.entries().filter(move |(_, key, _)| is_ocm && key.extra.origin == Origin::Legacy);
    let legacy = legacy.map(|(section, key, entry)| {
        let problem = document.at(
            &LEGACY_KEY,
            entry.left.clone(),
            format!("{} does nothing in an `.ocm`", key.name),
        );
        problem.remedy("give the texture that look").suggest(document.remove(section, key.name))
    });
    let reactions =
        document.reactions().filter(move |_| is_ocm).filter_map(move |(section, reaction)| {
            named_target(checked, section, reaction)
                .or_else(|| displaces(checked, section, reaction))
        });
    legacy.chain(reactions)
}

/// Whether `problem` says that the game will act otherwise, in a way that no safe fix mends.
pub(crate) fn differs_in_game(problem: &Diagnostic) -> bool {
    let is_difference = [DIFFERS.id, MISREAD.id].contains(&problem.code)
        || erdwerk_script::CODES.iter().any(|code| code.id == problem.code);
    is_difference && !problem.fix.as_ref().is_some_and(|fix| fix.safe)
}

/// One note for each key that the engine ignores, since nearly every material sets some of them.
pub(super) fn ignored_keys(documents: &[&Document]) -> impl Iterator<Item = Diagnostic> {
    let is_ignored =
        |key: &&Key| key.extra.in_openclonk != Support::Acts && key.extra.origin != Origin::Legacy;
    Material::FIELDS.iter().filter(is_ignored).filter_map(|key| {
        let sets_it = |material: &Material| {
            material.dialect == Dialect::Ocm && material.get(key.name) != Some(key.default_value())
        };
        let mut users = documents.iter().filter(|document| sets_it(document.material()));
        let first = users.next()?;
        let others = match users.count() {
            0 => String::new(),
            others => format!(", here and in {}", count(others, "other file")),
        };
        let cause = format!("OpenClonk ignores {}{others}", key.name);
        Some(first.at(&DIFFERS, first.entry(Section::Material, key.name)?.left.clone(), cause))
    })
}

fn named_target(
    DocumentInSet { document, set, .. }: DocumentInSet,
    section: Section,
    reaction: &Reaction,
) -> Option<Diagnostic> {
    let target = &set.table()[set.table().find(&reaction.target_spec)?].name;
    let cause = if reaction.inverse_spec {
        format!("OpenClonk applies this reaction to everything, {target} included")
    } else {
        "OpenClonk ignores a reaction that is aimed at one material".to_owned()
    };
    let problem = document.at_value(&DIFFERS, section, "TargetSpec", cause);
    Some(problem.remedy("there, only classes such as Solid or Extinguisher work"))
}

/// A reaction that in OpenClonk also switches off what acts on the events outside its mask.
fn displaces(checked: DocumentInSet, section: Section, reaction: &Reaction) -> Option<Diagnostic> {
    let (table, id, Section::Reaction(own)) = (checked.set.table(), checked.id?, section) else {
        return None;
    };
    let is_earlier = |rule: &Rule| match rule.source {
        RuleSource::Reaction { material, index } => (material, index) < (id, own),
        _ => true,
    };
    let pairs = table.pairs(id, reaction);
    let left_out = Trigger::ALL.into_iter().filter(|&trigger| !reaction.acts_on(trigger));
    let displaced = left_out.filter_map(|trigger| {
        pairs.clone().find_map(|(loose, hit)| {
            let rule = table.rule(loose, hit, trigger)?;
            (is_earlier(&rule)
                && rule.action.has_effect_on(trigger)
                && table.can_have(loose, trigger))
            .then_some(((loose, hit), rule))
        })
    });
    let ((_, hit), rule) = displaced.min_by_key(|(pair, _)| *pair)?;

    let cause = match rule.source {
        RuleSource::Landing => format!(
            "in OpenClonk, a mask without moves lets the pixel fall through {}",
            table[hit?].name
        ),
        RuleSource::Reaction { material, index } => {
            let place =
                checked.set.document(material).cite(Section::Reaction(index), "", checked.document);
            format!("in OpenClonk, this switches off the reaction at {place} on all events")
        }
        _ => "in OpenClonk, this switches off the default reaction on all events".to_owned(),
    };
    let remedy = "that engine keeps one reaction for a pair, whatever its mask";
    Some(checked.document.at_value(&DIFFERS, section, "ExecMask", cause).remedy(remedy))
}
