//! Every word refers to something that exists and fits. The declarations say what that must be.

use std::collections::BTreeMap;

use erdwerk_source::wording::nearest;
use serde_json::Value;

use super::{Finding, MOST_PROBLEMS, Repair, codes};
use crate::references::{Reference, has_use, references};
use crate::{
    Assets, DefinitionKind, Definitions, Field, KeyPath, Names, Node, NodeAssetKind, Object,
    ObjectType,
};

pub(super) fn check(
    definitions: &Definitions,
    fields: &'static [Field],
    accepted: &Value,
    object: Option<&Object>,
    assets: &dyn Assets,
) -> Vec<Finding> {
    let nodes = &object.map(Object::nodes_by_name).unwrap_or_default();
    let check = |reference: &Reference| {
        let index = match reference.path.keys() {
            [list, item, _, ..] if list == "node" => KeyPath::position(item),
            _ => None,
        };
        let node = object.zip(index).and_then(|(object, index)| object.nodes.get(index));
        Word { reference, definitions, object, nodes, node, assets }.check()
    };
    references(fields, accepted).iter().filter_map(check).take(MOST_PROBLEMS + 1).collect()
}

struct Word<'a> {
    reference: &'a Reference<'a>,
    definitions: &'a Definitions,
    object: Option<&'a Object>,
    nodes: &'a BTreeMap<&'a str, usize>,
    node: Option<&'a Node>,
    assets: &'a dyn Assets,
}

impl Word<'_> {
    fn check(&self) -> Option<Finding> {
        let Reference { names, word, .. } = *self.reference;
        let settings = self.definitions.settings();
        match names {
            Names::Role => settings.roles.as_ref().and_then(|_| self.vocabulary("roles")),
            Names::DamageType => {
                settings.damage_types.as_ref().and_then(|_| self.vocabulary("damage_types"))
            }
            Names::ProjectileType if settings.flight(word).is_some() => None,
            Names::ProjectileType => self.vocabulary("projectile_types"),
            Names::TypeState | Names::State | Names::TimedState => self.state(self.object?),
            Names::Node if self.object.is_some() && !self.nodes.contains_key(word) => Some(
                self.finding(&codes::UNKNOWN_REFERENCE, format!("there is no node `{word}`"))
                    .instead_of(word, &self.legal()),
            ),
            Names::Bone => self.bone(self.object?, self.node?),
            Names::Animation => self.part_of_mesh("animation", self.node?),
            Names::Asset(kind) => self.asset(kind),
            _ => match names.definition_kind()? {
                DefinitionKind::Object => {
                    self.unknown_id(DefinitionKind::Object).or_else(|| self.unfit_object())
                }
                kind => self.unknown_id(kind),
            },
        }
    }

    fn finding(&self, code: &'static erdwerk_source::Code, message: String) -> Finding {
        let new = if self.reference.is_key { Finding::on_key } else { Finding::on_value };
        new(code, &self.reference.path, message)
    }

    fn legal(&self) -> Vec<String> {
        self.definitions.choices(self.reference.names, self.object, self.node, self.assets).names
    }

    fn unless_legal(&self, finding: impl FnOnce() -> Finding) -> Option<Finding> {
        let (word, legal) = (self.reference.word, self.legal());
        (!legal.iter().any(|other| other == word)).then(|| finding().instead_of(word, &legal))
    }

    fn vocabulary(&self, key: &str) -> Option<Finding> {
        let Reference { names, word, .. } = self.reference;
        self.unless_legal(|| {
            let finding = self
                .finding(&codes::UNKNOWN_WORD, format!("`{word}` is not {names} of this project"));
            finding.remedy(format!("add it to `{key}` in erdwerk.toml"))
        })
    }

    fn state(&self, object: &Object) -> Option<Finding> {
        let Reference { names, word, .. } = *self.reference;
        let finding = |message| self.finding(&codes::UNKNOWN_STATE, message);
        if !self.definitions.settings().states(object.kind).iter().any(|state| state == word) {
            let finding = finding(format!("{} has no state `{word}`", object.kind.with_article()));
            let finding = finding
                .remedy(format!("add it to `anim_states.{}` in erdwerk.toml", object.kind))
                .instead_of(word, &self.legal());
            // Another type's state is no typo, but left from a change of type.
            let is_left = ObjectType::all().any(|kind| kind.states().contains(&word));
            let removal = Repair::Unset(self.reference.path.clone());
            return Some(if is_left { finding.suggest(removal) } else { finding });
        }
        match names {
            Names::State if !object.anim_states.iter().any(|state| state == word) => {
                let states = object.anim_states.iter().map(String::as_str).chain([word]).collect();
                let finding =
                    finding(format!("the state `{word}` is mapped, but is not in `anim_states`"));
                Some(
                    finding
                        .remedy("add it there")
                        .suggest(Repair::Set(KeyPath::new(["anim_states"]), states)),
                )
            }
            Names::TimedState if object.duration(word).is_none() => {
                let finding =
                    finding(format!("`{word}` holds for as long as it is so, and has no duration"));
                Some(
                    finding
                        .remedy("remove the entry")
                        .suggest(Repair::Unset(self.reference.path.clone())),
                )
            }
            _ => None,
        }
    }

    fn unknown_id(&self, kind: DefinitionKind) -> Option<Finding> {
        let word = self.reference.word;
        self.definitions.find(kind, word).is_none().then(|| {
            let finding =
                self.finding(&codes::UNKNOWN_REFERENCE, format!("there is no {kind} `{word}`"));
            finding
                .remedy(format!("create {word}{}", kind.ending()))
                .instead_of(word, &self.legal())
        })
    }

    fn unfit_object(&self) -> Option<Finding> {
        let Reference { names, word, ref path, .. } = *self.reference;
        let named = self.definitions.object(word)?;
        if names.admits(named) == Some(false) {
            let lack =
                if names == Names::Turret && named.num_guns == 0 { " without guns" } else { "" };
            let message = format!(
                "`{word}` is {}{lack}, but `{}` needs {names}",
                named.kind.with_article(),
                path.keys()[0]
            );
            return Some(self.finding(&codes::WRONG_TYPE, message).instead_of(word, &self.legal()));
        }
        let (cause, key) = match names {
            // A gun's row is checked against its own seat.
            _ if has_use(names, self.object?, word) || names == Names::Crew => return None,
            Names::MappedDriver => ("is shown for no robot", "driver_mapping"),
            Names::AllowedDriver => ("may not drive", "allowed_drivers"),
            _ => ("may not ride", "allowed_passengers"),
        };
        let finding = self.finding(
            &codes::UNUSED_ENTRY,
            format!("`{word}` {cause}, so this entry is never used"),
        );
        Some(
            finding
                .remedy(format!("add it to `{key}`, or remove the entry"))
                .suggest(Repair::Unset(path.clone())),
        )
    }

    fn bone(&self, object: &Object, node: &Node) -> Option<Finding> {
        let Some(parent) = &node.parent else {
            let finding = self.finding(
                &codes::NOT_IN_MESH,
                format!("`{}` follows a bone, but has no parent", node.name),
            );
            return Some(finding.remedy("set `parent` to the node whose mesh has the bone"));
        };
        self.part_of_mesh("bone", &object.nodes[*self.nodes.get(parent.as_str())?])
    }

    fn part_of_mesh(&self, part: &str, owner: &Node) -> Option<Finding> {
        let word = self.reference.word;
        let Some(mesh) = &owner.mesh else {
            let message =
                format!("the node `{}` has no mesh, and so no {part} `{word}`", owner.name);
            return Some(self.finding(&codes::NOT_IN_MESH, message).remedy("give it a `mesh`"));
        };
        // A mesh that cannot be read is reported once, where it is named.
        self.assets.mesh(mesh)?;
        self.unless_legal(|| {
            self.finding(&codes::NOT_IN_MESH, format!("`{mesh}` has no {part} `{word}`"))
                .remedy("use another mesh")
        })
    }

    fn asset(&self, kind: NodeAssetKind) -> Option<Finding> {
        let word = self.reference.word;
        let problem = self.assets.problem(kind, word)?;
        let is_in_other_file = problem.offset.is_some() || problem.line.is_some();
        let cause = if is_in_other_file {
            format!("{}: {}", problem.place(), problem.message)
        } else {
            problem.message.clone()
        };
        let message = if cause.contains(word) && !is_in_other_file {
            cause
        } else {
            format!("the {kind} `{word}` cannot be used: {cause}")
        };
        let mut finding = self.finding(&codes::UNUSABLE_ASSET, message);
        finding.remedy.clone_from(&problem.remedy);
        let legal = self.legal();
        let intended =
            nearest(word, &legal).filter(|intended| *intended != word && !is_in_other_file);
        Some(match intended {
            Some(intended) => {
                finding.suggest(Repair::Set(self.reference.path.clone(), intended.into()))
            }
            None => finding,
        })
    }
}
