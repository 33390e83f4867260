//! The words in a definition that refer to something, and what they may be.

use serde_json::Value;

use crate::{
    Assets, DefinitionKind, Definitions, Field, Flight, KeyPath, Kind, Names, Node, Object,
    ObjectType, Seat,
};

/// A word in a definition.
pub(crate) struct Reference<'a> {
    pub names: Names,
    pub word: &'a str,
    pub path: KeyPath,
    /// Whether the word is the last key of `path`, not its value.
    pub is_key: bool,
}

/// Every word in a table with these fields.
pub(crate) fn references<'a>(fields: &'static [Field], record: &'a Value) -> Vec<Reference<'a>> {
    let mut found = Vec::new();
    collect(Kind::Record(fields), record, KeyPath::default(), &mut found);
    found
}

/// Every word in a table with these fields, and what it refers to.
pub fn words_in<'a>(fields: &'static [Field], record: &'a Value) -> Vec<(Names, &'a str)> {
    references(fields, record)
        .into_iter()
        .map(|reference| (reference.names, reference.word))
        .collect()
}

fn collect<'a>(kind: Kind, value: &'a Value, path: KeyPath, found: &mut Vec<Reference<'a>>) {
    match (kind, value) {
        (Kind::Name(names), Value::String(word)) => {
            found.push(Reference { names, word, path, is_key: false })
        }
        (Kind::List(item), Value::Array(items)) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, value)| collect(*item, value, path.item(index), found));
        }
        (Kind::Map { .. } | Kind::Record(_), Value::Object(entries)) => {
            for (word, entry) in entries {
                if let Kind::Map { key: names, .. } = kind {
                    found.push(Reference { names, word, path: path.join(word), is_key: true });
                }
                if let Some(kind) = kind.child(word) {
                    collect(kind, entry, path.join(word), found);
                }
            }
        }
        _ => {}
    }
}

impl Names {
    /// For a word that is an object's id: whether it may be this object's.
    pub(crate) fn admits(self, object: &Object) -> Option<bool> {
        Some(match self {
            Self::Object => true,
            Self::Objects(types) => types.contains(&object.kind),
            Self::Turret => object.is_turret(),
            Self::AllowedDriver | Self::AllowedPassenger | Self::Crew => {
                object.kind == ObjectType::Robot
            }
            Self::MappedDriver => object.kind == ObjectType::Driver,
            _ => return None,
        })
    }

    /// The kind of definition whose id such a word is, if it is one.
    pub fn definition_kind(self) -> Option<DefinitionKind> {
        match self {
            Self::Gun => Some(DefinitionKind::Gun),
            _ => self.admits(&Object::default()).map(|_| DefinitionKind::Object),
        }
    }
}

/// What a picker offers for a word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// The legal words; where any word is legal, those that the project already uses.
    pub names: Vec<String>,
    /// Whether other words are legal too.
    pub open: bool,
}

impl Definitions {
    /// The words that are legal in a field of `object` (None in a gun or the settings), and there of `node`.
    pub fn choices(
        &self,
        names: Names,
        object: Option<&Object>,
        node: Option<&Node>,
        assets: &dyn Assets,
    ) -> Choices {
        let settings = self.settings();
        let vocabulary = match names {
            Names::Free => return Choices { names: Vec::new(), open: true },
            Names::Role => &settings.roles,
            Names::DamageType => &settings.damage_types,
            _ => {
                return Choices {
                    names: self.legal_words(names, object, node, assets),
                    open: false,
                };
            }
        };
        Choices {
            names: vocabulary.clone().unwrap_or_else(|| self.words_in_use(names)),
            open: vocabulary.is_none(),
        }
    }

    fn legal_words(
        &self,
        names: Names,
        object: Option<&Object>,
        node: Option<&Node>,
        assets: &dyn Assets,
    ) -> Vec<String> {
        let mesh_of = |node: Option<&Node>| assets.mesh(node?.mesh.as_deref()?);
        match (names, object) {
            (Names::OneOf(words), _) => strings(words),
            (Names::ProjectileType, _) => {
                let own = self
                    .settings()
                    .projectile_types
                    .keys()
                    .filter(|word| !Flight::WORDS.contains(&word.as_str()));
                [strings(Flight::WORDS), strings(own)].concat()
            }
            (Names::Gun, _) => strings(self.guns.keys()),
            (Names::Operator, _) => {
                let most = self
                    .objects()
                    .filter_map(|file| Some(file.value.as_ref()?.num_passengers))
                    .max();
                let passengers = (0..most.unwrap_or(0).max(1)).map(Seat::Passenger);
                [strings(["none", "driver"]), strings(passengers)].concat()
            }
            (Names::Asset(kind), _) => assets.names(kind),
            (Names::Animation, _) => {
                mesh_of(node).map(|mesh| mesh.animations.clone()).unwrap_or_default()
            }
            (Names::TypeState, Some(object)) => self.settings().states(object.kind),
            (Names::State, Some(object)) => object.anim_states.clone(),
            (Names::TimedState, Some(object)) => strings(
                object.kind.states().iter().filter(|state| object.duration(state).is_some()),
            ),
            (Names::NodeRole, Some(object)) => {
                let is_own = |role| node.is_some_and(|node| node.role == Some(role));
                let roles = self.roles(object);
                strings(
                    roles
                        .unlocked()
                        .filter(|role| is_own(*role) || object.node_with_role(*role).is_none()),
                )
            }
            (Names::Node, Some(object)) => {
                let own = node.and_then(|node| object.node(&node.name));
                let below = own.map(|own| object.branch(own)).unwrap_or_default();
                let others = (0..object.nodes.len()).filter(|other| !below.contains(other));
                strings(others.map(|other| &object.nodes[other].name))
            }
            (Names::Bone, Some(object)) => {
                let parent = node.and_then(|node| object.node(node.parent.as_deref()?));
                let mesh = mesh_of(parent.map(|parent| &object.nodes[parent]));
                strings(mesh.iter().flat_map(|mesh| &mesh.bones).map(|(name, _)| name))
            }
            _ => {
                let fits =
                    |id: &str| self.object(id).and_then(|other| names.admits(other)) == Some(true);
                strings(self.objects.keys().filter(|id| {
                    fits(id) && object.is_none_or(|object| has_use(names, object, id))
                }))
            }
        }
    }

    fn words_in_use(&self, names: Names) -> Vec<String> {
        let objects = self.objects().flat_map(|file| references(Object::FIELDS, &file.accepted));
        let guns = self.guns().flat_map(|file| references(crate::Gun::FIELDS, &file.accepted));
        let words = objects
            .chain(guns)
            .filter(|reference| reference.names == names)
            .map(|reference| reference.word);
        strings(words.collect::<std::collections::BTreeSet<_>>())
    }
}

/// Whether an entry about the object `id` can ever take effect in `object`.
pub(crate) fn has_use(names: Names, object: &Object, id: &str) -> bool {
    match names {
        Names::AllowedDriver => object.allows(Seat::Driver, id),
        Names::AllowedPassenger => object.allows(Seat::Passenger(0), id),
        Names::Crew => object.seats().any(|seat| object.allows(seat, id)),
        Names::MappedDriver => object.driver_mapping.values().any(|driver| driver == id),
        _ => true,
    }
}

fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
