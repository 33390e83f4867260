//! Gives each pair of materials the reaction in the engine that it has in the preview.

use std::collections::BTreeSet;

use erdwerk_source::{Diagnostic, Severity};

use super::Export;
use super::materials::Draft;
use crate::check::{WorkingForm, comes_loose, wider_mask};
use crate::codes::EXPORT;
use crate::{
    Action, MaterialId, MaterialTable, Reaction, ReactionKind, RuleSource, Section, Trigger,
};

/// A loose material, and what it hits.
type Pair = (MaterialId, Option<MaterialId>);
/// A material, and the position of one of its reactions.
type Stated = (MaterialId, usize);

/// The classes that may save a long list of names, the widest first.
const WIDE_CLASSES: [&str; 3] = ["All", "SemiSolid", "Solid"];

impl Export<'_> {
    pub(super) fn match_reactions(&mut self, drafts: &mut [Draft]) -> Result<(), Diagnostic> {
        let preview = self.set.table();
        if preview.game() == self.game {
            return Ok(());
        }
        self.aim_at_classes(drafts)?;
        let materials = drafts.iter().map(|draft| draft.0.material().clone()).collect();
        let (target, _) = MaterialTable::build(self.game, materials, Vec::new(), &[]);

        let mut blamed = BTreeSet::new();
        for loose in preview.ids() {
            let mut defaults = Vec::new();
            for pair in preview.ids_and_sky().map(|hit| (loose, hit)) {
                let differs = |&trigger: &Trigger| {
                    outcome(preview, pair, trigger) != outcome(&target, pair, trigger)
                };
                let Some(trigger) = Trigger::ALL.into_iter().find(differs) else { continue };
                let stated: Vec<_> = [&**preview, &target]
                    .into_iter()
                    .filter_map(|table| stated(table, pair, trigger))
                    .collect();
                let is_named = |&&(owner, index): &&Stated| {
                    target.find(&target[owner].reactions[index].target_spec).is_some()
                };
                let named = stated.iter().find(is_named).filter(|_| {
                    preview.game().rules().named_targets != self.game.rules().named_targets
                });
                let gap = stated
                    .iter()
                    .find(|&&(owner, index)| !target[owner].reactions[index].acts_on(trigger));
                match named.or(gap).or(stated.first()) {
                    Some(&culprit) if blamed.insert(culprit) => {
                        self.refuse_reaction(&target, culprit, named.is_some(), pair, trigger);
                    }
                    Some(_) => {}
                    None => defaults.push(pair.1),
                }
            }
            // What has no density vanishes when it lands, and when it does not.
            if preview[loose].density > 0 {
                self.state_defaults(&target, loose, defaults, &mut drafts[loose.index()])?;
            }
        }
        Ok(())
    }

    /// Where the engine cannot aim at one material, a class that holds just this one can.
    fn aim_at_classes(&self, drafts: &mut [Draft]) -> Result<(), Diagnostic> {
        let table = self.set.table();
        // The game's own materials may be of the class too.
        if self.inherits || self.game.rules().named_targets || !table.game().rules().named_targets {
            return Ok(());
        }
        for ((_, material), draft) in table.iter().zip(drafts) {
            for (index, reaction) in material.reactions.iter().enumerate() {
                let form = table
                    .find(&reaction.target_spec)
                    .map(|id| WorkingForm::of(self.set, reaction, id));
                if let Some(form) = form.filter(WorkingForm::is_exact) {
                    draft.apply(&form.edit(&draft.0, Section::Reaction(index))?)?;
                }
            }
        }
        Ok(())
    }

    fn refuse_reaction(
        &mut self,
        target: &MaterialTable,
        (owner, index): Stated,
        is_named: bool,
        pair: Pair,
        trigger: Trigger,
    ) {
        let preview = self.set.table();
        let reaction = &preview[owner].reactions[index];
        let (key, remedy) = match preview.find(&reaction.target_spec).filter(|_| is_named) {
            Some(_) if self.game.rules().named_targets => (
                "TargetSpec",
                format!("{} does not aim at one material: aim at a class", preview.game().title()),
            ),
            Some(id) => ("TargetSpec", WorkingForm::of(self.set, reaction, id).advice()),
            None => ("ExecMask", wider_mask(reaction, trigger)),
        };
        let cause = self.difference(target, pair, trigger);
        let problem =
            self.set.document(owner).at_value(&EXPORT, Section::Reaction(index), key, cause);
        self.refuse(problem, &remedy);
    }

    fn difference(&self, target: &MaterialTable, pair: Pair, trigger: Trigger) -> String {
        let preview = self.set.table();
        let hit = pair.1.map_or("sky", |hit| &preview[hit].name);
        let [here, there] = [&**preview, target].map(|table| match outcome(table, pair, trigger) {
            None => "passes".to_owned(),
            Some((Action::Convert { .. }, _)) => "converts".to_owned(),
            Some((Action::Poof, _)) => "vanishes with it".to_owned(),
            Some((Action::Corrode { rate }, _)) => format!("corrodes it {rate} times in 100"),
            Some((Action::Incinerate, _)) => "ignites".to_owned(),
            Some((Action::Script { function }, _)) => {
                format!("calls `{}`", table.script_functions()[function])
            }
            Some(_) => "lands".to_owned(),
        });
        let (loose, game) = (&preview[pair.0].name, self.game.title());
        format!("where {loose} meets {hit}, it {here} in the preview, but {there} in {game}")
    }

    /// Writes out the preview's default reactions of `loose` with `hits`, for which the engine has others.
    fn state_defaults(
        &mut self,
        target: &MaterialTable,
        loose: MaterialId,
        mut hits: Vec<Option<MaterialId>>,
        draft: &mut Draft,
    ) -> Result<(), Diagnostic> {
        let (preview, document) = (self.set.table(), self.set.document(loose));
        let default = |hit| {
            let is_default = |table: &MaterialTable| {
                Trigger::ALL.iter().all(|&trigger| {
                    table.rule(loose, hit, trigger).is_none_or(|rule| {
                        rule.is_default() && rule.source != RuleSource::InMatConvert
                    })
                })
            };
            let action = || {
                preview.rule(loose, hit, Trigger::Move).map_or(Action::Nothing, |rule| rule.action)
            };
            (is_default(preview) && is_default(target)).then(action)
        };
        for class in WIDE_CLASSES.into_iter().filter(|class| preview.find(class).is_none()) {
            let members: Vec<_> =
                preview.targets(&Reaction::new(ReactionKind::None, class)).collect();
            let action =
                hits.iter().find(|hit| members.contains(hit)).and_then(|&hit| default(hit));
            let fits = |action: &Action| {
                *action != Action::Incinerate
                    && members.iter().all(|&hit| default(hit) == Some(*action))
            };
            if let Some(action) = action.filter(fits) {
                draft.apply(&draft.0.add_reaction(&self.as_reaction(action, class)))?;
                hits.retain(|hit| !members.contains(hit));
            }
        }
        for hit in hits {
            let (Some(action), Some(id)) = (default(hit), hit) else { continue };
            if self.game.rules().named_targets {
                draft.apply(&draft.0.add_reaction(&self.as_reaction(action, &preview[id].name)))?;
                if action == Action::Incinerate && starts_fire(preview, loose, id) {
                    let (game, [loose, hit]) =
                        (self.game.title(), [loose, id].map(|id| &preview[id].name));
                    let cause = format!("in {game}, {loose} starts no fire with the lighter {hit}");
                    let problem = document.at_value(&EXPORT, Section::Material, "Density", cause);
                    self.refuse(problem, "give both the same density");
                }
            } else if comes_loose(preview, loose) {
                let is_rate = matches!(
                    outcome(target, (loose, hit), Trigger::Move),
                    Some((Action::Corrode { .. }, _))
                );
                let key =
                    if is_rate && action != Action::Nothing { "Corrosive" } else { "Density" };
                let cause = self.difference(target, (loose, hit), Trigger::Move);
                let problem = document.at_value(&EXPORT, Section::Material, key, cause);
                self.refuse(problem, "the games' defaults differ: state a `[Reaction]`");
                break;
            }
        }
        Ok(())
    }

    fn as_reaction(&self, action: Action, target_spec: &str) -> Reaction {
        let mut reaction = Reaction::new(ReactionKind::None, target_spec);
        match action {
            Action::Nothing => {}
            Action::Poof => {
                reaction.kind = ReactionKind::Poof;
                reaction.check_slide = self.set.game().rules().slides_before_quenching;
            }
            Action::Corrode { rate } => {
                (reaction.kind, reaction.corrosion_rate) = (ReactionKind::Corrode, rate)
            }
            _ => reaction.kind = ReactionKind::Insert,
        }
        reaction
    }

    /// Why the export must be packed: the numbers decide between two reactions, and the engine
    /// numbers a folder's files as the disk lists them.
    pub(super) fn order_dependence(&self) -> Option<Diagnostic> {
        let table = self.set.table();
        if self.game.rules().sorts_folders {
            return None;
        }
        let reactions = table.iter().flat_map(|(id, material)| {
            material
                .reactions
                .iter()
                .enumerate()
                .map(move |(index, reaction)| (id, index, reaction))
        });
        let (reversed, forward): (Vec<_>, Vec<_>) =
            reactions.partition(|(.., reaction)| reaction.reverse);
        let claimed: BTreeSet<_> =
            forward.iter().flat_map(|&(id, _, reaction)| table.pairs(id, reaction)).collect();
        let (id, index, (rival, _)) = reversed.into_iter().find_map(|(id, index, reaction)| {
            Some((
                id,
                index,
                table.pairs(id, reaction).find(|pair| pair.0 != id && claimed.contains(pair))?,
            ))
        })?;
        let cause = format!(
            "the materials' numbers decide between this reaction and one of {}, and {} numbers a folder's files in no fixed order",
            table[rival].name,
            self.game.title()
        );
        let problem =
            self.set.document(id).at_value(&EXPORT, Section::Reaction(index), "Reverse", cause);
        Some(problem.severity(Severity::Error).remedy("export the group as one packed file"))
    }
}

/// Whether it takes this pair's reaction to light a flame, which starts in the loose pixel's own cell.
///
/// What is incendiary and flows does not need it: it disturbs the fuel, which then ignites itself.
fn starts_fire(table: &MaterialTable, loose: MaterialId, hit: MaterialId) -> bool {
    let sinks_into_fuel =
        table[hit].inflammable && !table[hit].is_solid() && comes_loose(table, loose);
    if table[loose].instable { table[loose].inflammable } else { sinks_into_fuel }
}

/// What happens, and whether the pixel may slide first.
pub(super) fn outcome(
    table: &MaterialTable,
    (loose, hit): Pair,
    trigger: Trigger,
) -> Option<(Action, bool)> {
    let rule = table.rule(loose, hit, trigger).filter(|_| table.can_have(loose, trigger))?;
    rule.action
        .has_effect_on(trigger)
        .then_some((rule.action, rule.check_slide && trigger == Trigger::Move))
}

fn stated(table: &MaterialTable, (loose, hit): Pair, trigger: Trigger) -> Option<Stated> {
    match table.rule(loose, hit, trigger)?.source {
        RuleSource::Reaction { material, index } => Some((material, index)),
        _ => None,
    }
}
