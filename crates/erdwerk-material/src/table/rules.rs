//! Which reaction acts for each pair of materials and each event.

use std::collections::BTreeMap;

use super::target::{Targets, position};
use super::{MaterialId, MaterialTable, SKY, same_name};
use crate::{Material, Reaction, ReactionKind, Trigger};

/// What happens when one material meets another, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// What happens.
    pub action: Action,
    /// On a move event the pixel first gets its chance to splash or slide.
    pub check_slide: bool,
    /// Where the rule comes from.
    pub source: RuleSource,
}

/// What a [`Rule`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Nothing: the pixel passes.
    Nothing,
    /// The loose pixel changes its material.
    Convert {
        /// What it becomes; `None` removes it.
        to: Option<MaterialId>,
        /// How deep it must be inside what it hits, in pixels.
        depth: i32,
    },
    /// Both pixels vanish.
    Poof,
    /// The loose pixel may eat the one it hits.
    Corrode {
        /// The chance, in percent.
        rate: i32,
    },
    /// The loose pixel becomes part of the landscape.
    Insert,
    /// Inflammable material catches fire.
    Incinerate,
    /// A script function decides.
    Script {
        /// Its position in [`MaterialTable::script_functions`].
        function: usize,
    },
}

/// Where a [`Rule`] comes from: one of the five defaults, in order of rank, or a `[Reaction]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleSource {
    /// The loose material's `InMatConvert` names what it hits.
    InMatConvert,
    /// One is `Incendiary`, the other `Extinguisher`.
    Extinguishing,
    /// One is `Incendiary`, the other `Inflammable`.
    Ignition,
    /// The loose material is `Corrosive`, and what it hits has `Corrode`.
    Corrosion,
    /// It hits what bears it: a liquid or solid for a liquid, a solid for a solid, and otherwise
    /// what is at least as dense.
    Landing,
    /// A `[Reaction]` section.
    Reaction {
        /// The material whose file has it.
        material: MaterialId,
        /// Its position among that material's reactions.
        index: usize,
    },
}

impl Action {
    /// Whether it does anything on `trigger`: landing, for one, needs a move.
    pub fn has_effect_on(self, trigger: Trigger) -> bool {
        match self {
            Self::Nothing => false,
            Self::Insert => trigger == Trigger::Move,
            Self::Corrode { .. } => trigger != Trigger::Position,
            _ => true,
        }
    }
}

impl Rule {
    /// Whether it follows from `[Material]` keys alone.
    pub fn is_default(&self) -> bool {
        !matches!(self.source, RuleSource::Reaction { .. })
    }
}

/// A loose material and what it hits.
type Pair = (MaterialId, Option<MaterialId>);

/// One material against each of some targets.
#[derive(Clone, Copy, Debug)]
struct Pairs {
    owner: MaterialId,
    targets: Targets,
    /// The targets are loose, and the owner is hit.
    is_reversed: bool,
}

impl Pairs {
    fn iter(self) -> impl Iterator<Item = Pair> + Clone {
        self.targets.iter().filter_map(move |target| {
            Some(if self.is_reversed { (target?, Some(self.owner)) } else { (self.owner, target) })
        })
    }

    fn contains(self, (loose, hit): Pair) -> bool {
        if self.is_reversed {
            hit == Some(self.owner) && self.targets.contains(Some(loose))
        } else {
            loose == self.owner && self.targets.contains(hit)
        }
    }
}

impl MaterialTable {
    /// The rule for a loose pixel that hits a material, or sky. Without one it flies through.
    pub fn rule(
        &self,
        loose: MaterialId,
        hit: Option<MaterialId>,
        trigger: Trigger,
    ) -> Option<Rule> {
        if position(hit) > self.len() {
            return None;
        }
        self.winners.get(self.slot((loose, hit)))?[trigger as usize]
    }

    /// The rule that acts, and after it those that it shadows.
    pub fn rules(&self, loose: MaterialId, hit: Option<MaterialId>, trigger: Trigger) -> Vec<Rule> {
        if self.rule(loose, hit, trigger).is_none() {
            return Vec::new();
        }
        let stated = self.stated.iter().rev().filter(|stated| stated.pairs.contains((loose, hit)));
        let stated = stated.filter_map(|stated| stated.rules[trigger as usize]);
        stated.chain(self.defaults((loose, hit), trigger)).collect()
    }

    /// Whether a loose pixel of a material ever has `trigger`: only what flows makes mass moves.
    pub fn can_have(&self, loose: MaterialId, trigger: Trigger) -> bool {
        trigger != Trigger::MassMove || self[loose].instable
    }

    /// The functions that Script reactions name, each once.
    pub fn script_functions(&self) -> &[String] {
        &self.script_functions
    }

    /// Each loose material with what it hits, for which a reaction of `owner` is stated.
    pub fn pairs(
        &self,
        owner: MaterialId,
        reaction: &Reaction,
    ) -> impl Iterator<Item = (MaterialId, Option<MaterialId>)> + Clone + use<> {
        self.pair_set(owner, reaction).iter()
    }

    fn pair_set(&self, owner: MaterialId, reaction: &Reaction) -> Pairs {
        Pairs { owner, targets: self.target_set(reaction), is_reversed: reaction.reverse }
    }

    pub(super) fn resolve_rules(&mut self) {
        let pairs = self.ids().flat_map(|loose| self.ids_and_sky().map(move |hit| (loose, hit)));
        self.winners = pairs
            .map(|pair| Trigger::ALL.map(|trigger| self.defaults(pair, trigger).next()))
            .collect();

        self.stated.clear();
        let mut functions = BTreeMap::new();
        for material in self.ids() {
            let reactions = self[material].reactions.iter().enumerate();
            let stated: Vec<_> = reactions
                .map(|(index, reaction)| {
                    let rule = Rule {
                        action: self.action(reaction, &mut functions),
                        check_slide: reaction.check_slide,
                        source: RuleSource::Reaction { material, index },
                    };
                    let in_gaps = (!self.game.rules().mask_gaps_fall_back)
                        .then_some(Rule { action: Action::Nothing, ..rule });
                    let rule_on = |trigger| reaction.acts_on(trigger).then_some(rule).or(in_gaps);
                    Stated {
                        rules: Trigger::ALL.map(rule_on),
                        pairs: self.pair_set(material, reaction),
                    }
                })
                .collect();
            for trigger in Trigger::ALL {
                self.enter(&stated, trigger);
            }
            self.stated.extend(stated);
        }
        self.script_functions = vec![String::new(); functions.len()];
        for (name, number) in functions {
            self.script_functions[number] = name;
        }
    }

    /// Lays one material's reactions over the winners so far, each only where no later one of
    /// them acts. So the work grows with the pairs, not with pairs times reactions.
    fn enter(&mut self, stated: &[Stated], trigger: Trigger) {
        let mut open = [self.everything(); 2];
        let mut claims = Vec::new();
        for Stated { rules, pairs } in stated.iter().rev() {
            if let Some(rule) = rules[trigger as usize] {
                let open = &mut open[usize::from(pairs.is_reversed)];
                let left = open.without(pairs.targets);
                claims.push((rule, Pairs { targets: open.without(left), ..*pairs }));
                *open = left;
            }
        }
        // In file order, since both directions can claim the material against itself.
        for (rule, pairs) in claims.into_iter().rev() {
            for pair in pairs.iter() {
                let slot = self.slot(pair);
                self.winners[slot][trigger as usize] = Some(rule);
            }
        }
    }

    fn slot(&self, (loose, hit): Pair) -> usize {
        loose.index() * (self.len() + 1) + position(hit)
    }

    /// `functions` numbers the script functions in the order in which they turn up.
    fn action(&self, reaction: &Reaction, functions: &mut BTreeMap<String, usize>) -> Action {
        match reaction.kind {
            ReactionKind::None => Action::Nothing,
            ReactionKind::Convert => {
                Action::Convert { to: self.find(&reaction.convert_mat), depth: reaction.depth }
            }
            ReactionKind::Poof => Action::Poof,
            ReactionKind::Corrode => Action::Corrode { rate: reaction.corrosion_rate },
            ReactionKind::Insert => Action::Insert,
            ReactionKind::Script => {
                let next = functions.len();
                let function = *functions.entry(reaction.script_func.clone()).or_insert(next);
                Action::Script { function }
            }
        }
    }

    /// The default rules that fit a pair, in order of rank.
    fn defaults(&self, (loose, hit): Pair, trigger: Trigger) -> impl Iterator<Item = Rule> {
        let (loose, hit) = (&self[loose], hit.map(|hit| &self[hit]));
        let converts = !loose.in_mat_convert.is_empty()
            && same_name(&loose.in_mat_convert, hit.map_or(SKY, |hit| &hit.name));
        let conversion = converts.then(|| {
            let (to, depth) = (self.find(&loose.in_mat_convert_to), loose.in_mat_convert_depth);
            let action = if trigger == Trigger::Move {
                Action::Nothing
            } else {
                Action::Convert { to, depth }
            };
            Rule { action, check_slide: false, source: RuleSource::InMatConvert }
        });

        let game = self.game.rules();
        let hit = hit.filter(|hit| !game.lands_by_density || hit.density >= loose.density);
        let contacts = hit.into_iter().flat_map(move |hit| {
            let quenches =
                loose.incendiary && hit.extinguisher || loose.extinguisher && hit.incendiary;
            let ignites =
                loose.incendiary && hit.inflammable || loose.inflammable && hit.incendiary;
            let corrodes = loose.corrosive != 0 && hit.corrode != 0;
            let lands = game.lands_by_density || bears(hit, loose);
            let rate = match game.corrosion_rolls_twice {
                true => both_chances(loose.corrosive, hit.corrode),
                false => loose.corrosive.min(hit.corrode),
            };
            [
                (quenches, Action::Poof, RuleSource::Extinguishing),
                (ignites, Action::Incinerate, RuleSource::Ignition),
                (corrodes, Action::Corrode { rate }, RuleSource::Corrosion),
                (lands, Action::Insert, RuleSource::Landing),
            ]
        });
        conversion.into_iter().chain(contacts.filter_map(|(fits, action, source)| {
            fits.then_some(Rule { action, check_slide: true, source })
        }))
    }
}

/// Whether `loose` lands on `hit` by their classes of density.
fn bears(hit: &Material, loose: &Material) -> bool {
    match loose.density {
        ..=0 => false,
        Material::SOLID.. => hit.is_solid(),
        // OpenClonk lets what is lighter than a liquid fall out of the world.
        density => hit.density >= density.min(Material::LIQUID),
    }
}

/// The chance that two chances both come up, in whole percent, and 0 only if one of them is.
fn both_chances(one: i32, other: i32) -> i32 {
    let product = one.clamp(0, 100) * other.clamp(0, 100);
    ((product + 50) / 100).max(product.signum())
}

/// A `[Reaction]` with its target resolved.
#[derive(Clone, Debug)]
pub(super) struct Stated {
    /// By event; `None` where it gives way.
    rules: [Option<Rule>; 3],
    pairs: Pairs,
}
