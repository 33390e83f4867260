//! Reactions that are incomplete, shadowed or can never fire.

use erdwerk_source::{Diagnostic, Severity};

use super::{DocumentInSet, SourceFile};
use crate::codes::{HALF_A_PAIR, NEVER_FIRES, OTHER_TYPE, SHADOWED};
use crate::{Action, Document, MaterialId, Reaction, ReactionKind, RuleSource, Section, Trigger};

pub(super) fn check(checked: DocumentInSet) -> impl Iterator<Item = Diagnostic> {
    let document = checked.document;
    let incomplete = document
        .reactions()
        .filter_map(|(section, reaction)| incomplete(document, section, reaction));
    let foreign = document.entries().filter_map(|(section, key, entry)| {
        let (condition, reaction) = (key.needs?, document.reaction(section)?);
        (!reaction.uses(key) && reaction.kind != ReactionKind::None).then(|| {
            let kind = reaction.kind.word();
            let cause = format!("{} acts only if {condition}, and here it is {kind}", key.name);
            let problem = document
                .at(&OTHER_TYPE, entry.left.clone(), cause)
                .remedy("remove it, or change the Type");
            problem.suggest(document.remove(section, key.name))
        })
    });
    let firing = firing(checked);
    let idle = document.reactions().zip(firing).filter_map(move |((section, reaction), fires)| {
        never_fires(document, section, reaction)
            .or_else(|| unreached(checked, checked.id.filter(|_| !fires)?, section, reaction))
    });
    incomplete.chain(foreign).chain(idle)
}

/// The events on which a reaction of this type does something.
fn acts(reaction: &Reaction, trigger: Trigger) -> bool {
    reaction.acts_on(trigger)
        && match reaction.kind {
            ReactionKind::Insert => Action::Insert.has_effect_on(trigger),
            ReactionKind::Corrode => {
                Action::Corrode { rate: reaction.corrosion_rate }.has_effect_on(trigger)
            }
            _ => true,
        }
}

fn incomplete(document: &Document, section: Section, reaction: &Reaction) -> Option<Diagnostic> {
    let lacks = |key| document.entry(section, key).is_none_or(|entry| entry.right.is_empty());
    let (key, outcome) = match reaction.kind {
        _ if lacks("Type") => ("Type", "it switches the default reaction off"),
        _ if lacks("TargetSpec") => ("TargetSpec", "it never fires"),
        ReactionKind::Script if lacks("ScriptFunc") => ("ScriptFunc", "it does nothing"),
        ReactionKind::Convert if lacks("ConvertMat") => ("ConvertMat", "it removes the pixel"),
        _ => return None,
    };
    let problem = document.at_value(
        &HALF_A_PAIR,
        section,
        key,
        format!("this reaction has no {key}, so {outcome}"),
    );
    Some(problem.remedy(format!("set {key} to {}", section.key(key)?.kind)))
}

/// For reasons within the section itself.
fn never_fires(document: &Document, section: Section, reaction: &Reaction) -> Option<Diagnostic> {
    let (key, cause, remedy) = if !Trigger::ALL.iter().any(|&trigger| reaction.acts_on(trigger)) {
        (
            "ExecMask",
            "this mask has no event".to_owned(),
            "write the sum of 1 (position), 2 (move) and 4 (mass move)",
        )
    } else if !Trigger::ALL.iter().any(|&trigger| acts(reaction, trigger)) {
        (
            "ExecMask",
            format!("{} does nothing on the events of this mask", reaction.kind.word()),
            "add 2 for moves",
        )
    } else if reaction.kind == ReactionKind::Corrode && reaction.corrosion_rate <= 0 {
        (
            "CorrosionRate",
            "at this rate nothing is ever corroded".to_owned(),
            "write a chance from 1 to 100",
        )
    } else if reaction.inverse_spec && reaction.target_spec.eq_ignore_ascii_case("All") {
        ("InverseSpec", "the inverse of All is nothing".to_owned(), "remove InverseSpec")
    } else {
        return None;
    };
    Some(document.at_value(&NEVER_FIRES, section, key, cause).remedy(remedy))
}

/// For each reaction of the checked, whether it wins on some occasion on which it does something.
fn firing(DocumentInSet { document, set, id }: DocumentInSet) -> Vec<bool> {
    let (table, reactions) = (set.table(), &document.material().reactions);
    let mut firing = vec![false; reactions.len()];
    let Some(id) = id.filter(|_| !reactions.is_empty()) else { return firing };
    let as_loose = table.ids_and_sky().map(|hit| (id, hit));
    for (loose, hit) in as_loose.chain(table.ids().map(|loose| (loose, Some(id)))) {
        for trigger in Trigger::ALL {
            let winner = table.rule(loose, hit, trigger).map(|rule| rule.source);
            if let Some(RuleSource::Reaction { material, index }) = winner
                && material == id
            {
                firing[index] |= acts(&reactions[index], trigger) && table.can_have(loose, trigger);
            }
        }
    }
    firing
}

/// Why a reaction that is sound in itself does not fire in its set.
fn unreached(
    checked: DocumentInSet,
    id: MaterialId,
    section: Section,
    reaction: &Reaction,
) -> Option<Diagnostic> {
    let (document, table) = (checked.document, checked.set.table());
    let Section::Reaction(index) = section else { return None };
    let is_void =
        !table.game().rules().named_targets && table.find(&reaction.target_spec).is_some();
    if is_void || !table.is_target(&reaction.target_spec) {
        return None;
    }
    let pairs = table.pairs(id, reaction);
    if pairs.clone().next().is_none() {
        return selects_nothing(checked, section, reaction);
    }

    let winner = pairs
        .flat_map(|pair| Trigger::ALL.map(|trigger| (pair, trigger)))
        .find(|&((loose, _), trigger)| acts(reaction, trigger) && table.can_have(loose, trigger))
        .and_then(|((loose, hit), trigger)| {
            Some((table.rule(loose, hit, trigger)?.source, trigger))
        });
    match winner {
        Some((RuleSource::Reaction { material, index: winner }, trigger)) => {
            let place =
                checked.set.document(material).cite(Section::Reaction(winner), "", document);
            let cause =
                format!("this reaction never fires, because the one at {place} takes its place");
            let problem = document.at(&SHADOWED, document.header_span(section), cause);
            let is_gap = !table[material].reactions[winner].acts_on(trigger);
            let remedy = if is_gap {
                "a pair has one reaction in this game, whatever its mask: keep one, and give it both masks"
            } else if material == id {
                "move this one below it, or remove it"
            } else {
                "narrow the other one, or remove this"
            };
            Some(problem.remedy(remedy).suggest(document.remove_reaction(index)))
        }
        _ => {
            let cause =
                "this mask has only mass moves, which a material without Instable never makes";
            Some(
                document
                    .at_value(&NEVER_FIRES, section, "ExecMask", cause)
                    .remedy("add 2 for moves"),
            )
        }
    }
}

fn selects_nothing(
    checked: DocumentInSet,
    section: Section,
    reaction: &Reaction,
) -> Option<Diagnostic> {
    let at = |key, cause: &str| checked.document.at_value(&NEVER_FIRES, section, key, cause);
    if reaction.reverse && checked.set.table().targets(reaction).next().is_some() {
        return Some(
            at("Reverse", "the target is only sky, which is never a loose pixel")
                .remedy("remove Reverse"),
        );
    }
    let problem = at("TargetSpec", "none of the materials is such a target")
        .remedy("add one, or choose another target");
    (!checked.set.stack.lacks_game).then(|| problem.severity(Severity::Note))
}
