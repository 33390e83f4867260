//! Random commands do what they say, keep every comment, and can all be undone to the byte.

use erdwerk_object::{DefinitionKind, Draft, KeyPath, Kind, Names, NodeRole, TomlDocument};
use erdwerk_source::{Diagnostic, Edit};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::workshop::{Kit, Workshop};

/// The same values in every way that TOML can write tables and lists.
const ODD_STYLES: &str = r#"# top
  type = 'vehicle' # kind
  armor_mapping . "fire" = 2
wreckages = [ # first
  'A' # a
  , 'B', 'C' # c
]
armor_mapping.kinetic = 1
gun_mapping = [{gun="A"},{ gun = "B", slot = 1, },]
node = [
  { name = "hull", anim_mapping.move.start.A = 1, anim_mapping.move.end = { B = 2 }, mesh = "x" },
  {
    name = "tip", # inner
    parent = "hull"
  }
]
[driver_mapping]
# nobody yet
[bounding_shape]
offset = [1,2,3]"#;

/// Turns a list of numbers into choices, which shrinks well.
struct Dice<'a>(std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Dice<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.0.next().unwrap() % count
    }

    fn word(&mut self) -> &'static str {
        ["move", "fire", "A", "B", "Scout", "a \"b\".c", "ö\\", "hull"][self.below(8)]
    }

    fn value(&mut self, kind: Kind) -> Value {
        match kind {
            Kind::Flag => json!(self.below(2) == 0),
            Kind::Integer { .. } | Kind::Index(_) => json!(self.below(3) + 1),
            Kind::Real(_) => json!(self.below(9) as f64 + 0.25),
            Kind::Vector(_) => json!([1.5, self.below(9) as f64 + 0.5, 2.5]),
            Kind::Tuple(_) => json!([0.5, self.below(9) as f64 / 16.0, 0.25]),
            Kind::Quaternion => json!([0.5, 0.5, self.below(9) as f64 + 0.5, 0.5]),
            Kind::Name(Names::OneOf(words)) => json!(words[self.below(words.len())]),
            Kind::Name(Names::NodeRole) => json!(NodeRole::Wheel(self.below(3) as u32)),
            Kind::Name(_) => json!(self.word()),
            Kind::List(item) => (0..self.below(4)).map(|_| self.value(*item)).collect(),
            Kind::Map { value, .. } => Value::Object(
                (0..=self.below(3)).map(|_| (self.word().into(), self.value(*value))).collect(),
            ),
            Kind::Record(fields) => Value::Object(
                fields
                    .iter()
                    .take(2)
                    .map(|field| (field.name.into(), self.value(field.kind)))
                    .collect(),
            ),
            _ => panic!("the dice have no value for {kind}"),
        }
    }

    /// A path through the declarations, which prefers what is written.
    fn path(&mut self, document: &TomlDocument) -> (KeyPath, Kind) {
        let (mut path, mut kind) =
            (KeyPath::default(), Kind::Record(DefinitionKind::Object.fields()));
        while path.keys().is_empty() || self.below(4) > 0 {
            let key = match (kind, document.get(&path)) {
                (_, Some(Value::Object(entries))) if !entries.is_empty() && self.below(3) > 0 => {
                    entries.keys().nth(self.below(entries.len())).unwrap().clone()
                }
                (Kind::Record(fields), _) => fields[self.below(fields.len())].name.into(),
                (Kind::Map { .. }, _) => self.word().into(),
                (Kind::List(_), items) => self
                    .below(items.and_then(|it| it.as_array().map(Vec::len)).unwrap_or(0) + 1)
                    .to_string(),
                _ => break,
            };
            (path, kind) = (path.join(&key), kind.child(&key).unwrap());
        }
        (path, kind)
    }

    fn node(&mut self, document: &TomlDocument) -> String {
        let name = document.get(&KeyPath::new(["node", &self.below(5).to_string(), "name"]));
        name.and_then(|name| name.as_str().map(String::from)).unwrap_or("hull".into())
    }

    fn change(&mut self, draft: &mut Draft) -> Result<(), Diagnostic> {
        let document = draft.document().clone();
        let (node, other, (path, kind)) =
            (self.node(&document), self.node(&document), self.path(&document));
        match self.below(12) {
            0 => draft.add_node(self.word(), Some(&node)).map(drop),
            1 => draft.remove_node(&node),
            2 => draft.rename_node(&node, self.word()),
            3 => draft.duplicate_node(&node).map(drop),
            4 => draft.mirror_node(&node).map(drop),
            5 => draft.reparent(&node, Some(&other), None, &Kit),
            6 => draft
                .add_role(
                    [NodeRole::Wheel, NodeRole::Muzzle, NodeRole::Mount][self.below(3)](1),
                    &Kit,
                )
                .map(drop),
            7 | 8 => draft.unset(&path),
            _ => draft.set(&path, self.value(kind)),
        }
    }

    fn command(&mut self, workshop: &Workshop) -> Result<Edit, Diagnostic> {
        let (definitions, kind) = (&workshop.definitions, DefinitionKind::Object);
        let file = definitions.objects().nth(self.below(definitions.objects().count())).unwrap();
        let new_id = format!("Unit {}", self.below(9));
        match self.below(12) {
            0 => definitions.rename(kind, &file.id, &new_id),
            1 => definitions.duplicate(kind, &file.id, &new_id),
            3 => definitions.create_variant(kind, &file.id, &new_id),
            2 if definitions.objects().count() > 3 => definitions.delete(kind, &file.id),
            _ => {
                let mut draft = file.document.draft()?;
                self.change(&mut draft).and_then(|()| definitions.finish(draft, "Change"))
            }
        }
    }
}

fn odd_workshop() -> Workshop {
    let mut workshop =
        Workshop::retyped(|text| format!("\u{feff}{text}").replace('\n', "\r\n").into());
    workshop.write("Odd.object.toml", ODD_STYLES);
    workshop
}

fn files(workshop: &Workshop) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    workshop
        .vfs
        .walk("game".as_ref())
        .0
        .into_iter()
        .map(|path| (path.clone(), workshop.vfs.read(&path).unwrap().to_vec()))
        .collect()
}

/// Every plain value with its path. Tables that are left empty do not count.
fn leaves(value: &Value, path: &KeyPath) -> Vec<(KeyPath, String)> {
    let mut found: Vec<_> = match value {
        Value::Object(entries) => {
            entries.iter().flat_map(|(key, value)| leaves(value, &path.join(key))).collect()
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(i, item)| leaves(item, &path.join(i.to_string())))
            .collect(),
        plain => vec![(
            path.clone(),
            plain.as_f64().map_or(plain.to_string(), |number| number.to_string()),
        )],
    };
    found.sort();
    found
}

proptest! {
    #![proptest_config(testkit::proptest_config(48))]

    #[test]
    fn undoing_every_command_restores_every_byte(numbers in prop::collection::vec(0..720_720usize, 601)) {
        let (mut workshop, mut dice) = (odd_workshop(), Dice(numbers.iter().cycle()));
        let original = files(&workshop);
        let mut history = Vec::new();
        for _ in 0..30 {
            match dice.command(&workshop) {
                Ok(edit) => history.extend(workshop.apply(&edit)),
                Err(refusal) => prop_assert!(!refusal.message.contains("does not fit"), "{refusal}"),
            }
        }
        prop_assert!(workshop.problems().iter().all(|problem| problem.code != "definition-syntax"));
        prop_assert_ne!(&files(&workshop), &original);
        history.into_iter().rev().for_each(|change| workshop.vfs.set(change.path, change.before));
        prop_assert_eq!(files(&workshop), original);
    }

    #[test]
    fn commands_do_to_a_variant_what_they_do_to_a_copy(numbers in prop::collection::vec(0..720_720usize, 601)) {
        let mut workshop = odd_workshop();
        workshop.write("Variant.object.toml", "extends = 'Tank' # why\n");
        let (mut variant, mut dice) = (workshop.document("Variant").draft().unwrap(), Dice(numbers.iter().cycle()));
        let values = |draft: &Draft| {
            let mut values = draft.document().get(&KeyPath::default()).unwrap();
            let table = values.as_object_mut().unwrap();
            table.retain(|key, _| key != "extends" && key != "without");
            let nodes = table.remove("node").and_then(|nodes| nodes.as_array().cloned()).unwrap_or_default();
            values["node"] = nodes.into_iter().map(|node| (node["name"].to_string(), node)).collect::<serde_json::Map<_, _>>().into();
            leaves(&values, &KeyPath::default())
        };
        for _ in 0..12 {
            let (before, mut copy) = (variant.clone(), variant.clone());
            copy.unset(&KeyPath::new(["extends"])).unwrap();
            prop_assert_eq!(values(&copy), values(&variant));
            let node = dice.node(before.document());
            let (path, kind) = dice.path(before.document());
            let is_node = path.keys().len() > 2 && path.keys()[0] == "node" && path.last() != "name";
            let is_plain = ["armor_mapping", "hit_points", "wreckages", "role"].contains(&path.keys()[0].as_str());
            let path = if is_node { KeyPath::new(KeyPath::node(&node).keys().iter().chain(&path.keys()[2..])) } else { path };
            let (choice, value) = (dice.below(7), dice.value(kind));
            let step = |draft: &mut Draft| match choice {
                0 => draft.remove_node(&node),
                1 => draft.duplicate_node(&node).map(drop),
                _ if !is_node && !is_plain || path.last() == "bone" => Ok(()),
                2 | 3 => draft.unset(&path),
                _ => draft.set(&path, value.clone()),
            };
            if step(&mut copy).is_ok() && choice != 1 {
                prop_assert_eq!(step(&mut variant), Ok(()));
                prop_assert_eq!(values(&copy), values(&variant), "{} {} {} in\n{}", choice, path, value, before.document().text().as_str());
            } else {
                let _ = step(&mut variant);
            }
            prop_assert!(variant.document().text().contains("# why"));
        }
    }

    #[test]
    fn setting_a_value_changes_that_value_alone(numbers in prop::collection::vec(0..720_720usize, 601), id in "Odd|Tank|Flak") {
        let (mut draft, mut dice) = (odd_workshop().document(&id).draft().unwrap(), Dice(numbers.iter().cycle()));
        for _ in 0..30 {
            let (before, whole) = (draft.document().clone(), KeyPath::default());
            let (path, kind) = dice.path(&before);
            let is_list_item = path.keys().last().unwrap().parse::<usize>().is_ok();
            let value = if is_list_item || dice.below(3) > 0 { dice.value(kind) } else { Value::Null };
            // A node's name is also its children's `parent`.
            if path.keys().last().unwrap() == "name" {
                continue;
            }
            if let Err(refusal) = draft.set(&path, value.clone()) {
                prop_assert!(!refusal.message.contains("does not fit"), "{path} = {value} in\n{}", before.text().as_str());
                continue;
            }
            let mut expected = leaves(&before.get(&whole).unwrap(), &whole);
            expected.retain(|(leaf, _)| !leaf.keys().starts_with(path.keys()));
            expected.extend(leaves(&value, &path).into_iter().filter(|_| !value.is_null()));
            expected.sort();
            let after = draft.document();
            prop_assert_eq!(leaves(&after.get(&whole).unwrap(), &whole), expected, "{} in\n{}", path, before.text().as_str());
            if !matches!(kind, Kind::List(_) | Kind::Map { .. } | Kind::Record(_)) && !value.is_null() {
                prop_assert_eq!(after.text().matches('#').count(), before.text().matches('#').count());
            }
        }
    }
}
