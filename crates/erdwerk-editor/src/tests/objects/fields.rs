//! The promise that every declared field can be edited. It walks the declarations, so a new field
//! is covered, or fails, without a word here.

use egui_kittest::kittest::NodeT;
use erdwerk_object::{Condition, Field, Gun, KeyPath, Kind, Names, Node, Object, Settings};
use serde_json::Value;

use super::Driver;

/// The form of one file.
struct Probe<'a> {
    editor: &'a mut Driver,
    file: &'a str,
}

impl Probe<'_> {
    fn written(&self, path: &KeyPath) -> Option<Value> {
        let session = self.editor.session();
        let file = session.project.root().join(self.file);
        session.catalogue().unwrap().definitions().document(&file).unwrap().get(path)
    }

    /// Takes a choice other than the present one and "None", and returns it.
    fn choose(&mut self, picker: &str) -> String {
        let present = self.editor.control(picker).value().unwrap_or_default();
        self.editor.click(picker);
        let controls = self.editor.controls();
        let mut choices = controls.iter().filter_map(|control| control.strip_prefix("Choose "));
        let choice = choices
            .find(|&choice| choice != present && choice != "None")
            .unwrap_or("word")
            .to_owned();
        self.editor.click(picker);
        self.editor.pick(picker, &choice);
        choice
    }

    fn record(&mut self, fields: &[Field], path: &KeyPath, prefix: &str, skipped: &[&str]) {
        for field in fields.iter().filter(|field| !skipped.contains(&field.name)) {
            let name = |label: String| {
                if prefix.is_empty() { label } else { format!("{prefix} {}", label.to_lowercase()) }
            };
            if let Some(Condition::Is(key, words)) = field.needs {
                self.editor.pick(&name(Field::find(fields, key).unwrap().label()), words[0]);
            }
            self.edit(field.kind, &path.join(field.name), &name(field.label()));
        }
    }

    /// Changes a value through the control called `name`, and asserts that the file follows.
    fn edit(&mut self, kind: Kind, path: &KeyPath, name: &str) {
        let before = self.written(path);
        match kind {
            Kind::Integer { .. } => self.editor.enter(name, "2"),
            Kind::Real(_) | Kind::Vector(_) | Kind::Quaternion => {
                let field = if matches!(kind, Kind::Real(_)) {
                    name.to_owned()
                } else {
                    format!("{name} Y")
                };
                // A measure that is left out is a button until it is clicked.
                if self.editor.has(name)
                    && self.editor.control(name).accesskit_node().role() == egui::Role::Button
                {
                    self.editor.click(name);
                }
                self.editor.enter(&field, "7.25");
            }
            Kind::Name(Names::Free) => self.editor.enter(name, "word"),
            Kind::Name(_) | Kind::Index(_) => drop(self.choose(name)),
            Kind::List(Kind::Name(Names::TypeState)) => {
                self.editor.click(&format!("{name} repair"))
            }
            Kind::List(Kind::Index(_)) => self.editor.click(&format!("{name} 0")),
            Kind::List(item) => {
                self.choose(&format!("Add to {name}"));
                if let Kind::Record(columns) = item {
                    self.record(columns, &path.join("0"), &format!("{name} row 1"), &[]);
                }
            }
            Kind::Map { value, .. } => {
                let key = self.choose(&format!("Add to {name}"));
                self.edit(*value, &path.join(&key), &format!("{name} {key}"));
            }
            Kind::Tuple(_) => self.editor.enter(&format!("{name} brightness"), "50"),
            Kind::Record(fields) => self.record(fields, path, name, &[]),
            _ => self.editor.click(name),
        }
        let after = self.written(path);
        assert!(after.is_some() && after != before, "{name} left {path} at {after:?}");
    }
}

/// The file format's version is not the user's to change.
const FORMAT: &str = "format";

fn with_new(command: &str, id: &str) -> Driver {
    let mut editor = Driver::starter();
    editor.command(command);
    editor.enter("New name", id);
    editor
}

#[test]
#[ignore = "slow"]
fn every_field_of_an_object_can_be_edited() {
    let mut editor = with_new("New object…", "Probe");
    let mut probe = Probe { editor: &mut editor, file: "objects/Probe.object.toml" };
    // The type comes last, because a vehicle has all the other fields.
    probe.record(Object::FIELDS, &KeyPath::default(), "", &["type", "node", FORMAT]);
    let chosen = probe.choose("Type");
    probe.editor.click("Drop them");
    assert_eq!(probe.written(&KeyPath::new(["type"])), Some(chosen.into()));
}

#[test]
#[ignore = "slow"]
fn every_field_of_a_gun_can_be_edited() {
    let mut editor = with_new("New gun…", "Probe");
    Probe { editor: &mut editor, file: "guns/Probe.gun.toml" }.record(
        Gun::FIELDS,
        &KeyPath::default(),
        "",
        &[FORMAT],
    );
}

#[test]
fn every_project_setting_can_be_edited() {
    let folder = super::folder_with(&[]);
    let mut editor = Driver::open(folder.path());
    editor.click("Project settings");
    editor.click("Create erdwerk.toml");
    Probe { editor: &mut editor, file: "erdwerk.toml" }.record(
        Settings::FIELDS,
        &KeyPath::default(),
        "",
        &[FORMAT],
    );
}

#[test]
fn every_field_of_a_node_can_be_edited() {
    let unit = "type = 'vehicle'\nhas_entrance = true\n\
                [[node]]\nname = 'hull'\nrole = 'body'\nmesh = 'TankHull.mesh'\n\
                [[node]]\nname = 'part'\n";
    let folder = super::folder_with_art(&[("Probe.object.toml", unit)]);
    let mut editor = Driver::open(folder.path());
    editor.click("Node part");
    editor.enter("Name", "word");
    let mut probe = Probe { editor: &mut editor, file: "Probe.object.toml" };
    let (node, in_table) = (
        KeyPath::node("word"),
        ["anim_mapping", "anim_speed", "material_mapping", "particle_mapping"],
    );
    // Cuts are made in the viewport, and have tests of their own.
    probe.record(Node::FIELDS, &node, "", &[&in_table[..], &["name", "cuts"]].concat());

    probe.editor.pick("Mesh", "TankHull.mesh");
    probe.editor.click("Animations panel");
    probe.editor.click("State move");
    for field in in_table {
        let (path, kind) =
            (node.join(field), Field::find(Node::FIELDS, field).unwrap().kind.child("").unwrap());
        match (field, kind) {
            (_, Kind::Record(phases)) => {
                for phase in phases {
                    let animation = probe.choose(&format!("Add to move {}", phase.name));
                    let name = format!("Weight of move {} {animation}", phase.name);
                    probe.edit(
                        phase.kind.child("").unwrap(),
                        &path.join("move").join(phase.name).join(animation),
                        &name,
                    );
                }
            }
            ("anim_speed", _) => {
                let controls = probe.editor.controls();
                let animation =
                    controls.iter().find_map(|control| control.strip_prefix("Speed of ")).unwrap();
                probe.edit(kind, &path.join(animation), &format!("Speed of {animation}"));
            }
            ("material_mapping", _) => probe.edit(kind, &path.join("move"), "Material of move"),
            _ => probe.edit(kind, &path.join("move"), "Particles of move"),
        }
    }
}

#[test]
fn a_form_offers_only_what_the_type_the_flags_and_the_project_allow() {
    let mut editor = Driver::starter();
    editor.click("Object Scout");
    assert!(editor.has("Movable") && !editor.has("Has driver"));
    editor.click("Object Tank");
    assert!(editor.has("Guns") && !editor.has("Add to Turret mapping"));
    editor.click("Add to Wreckages");
    let choices: Vec<_> =
        editor.controls().into_iter().filter(|control| control.starts_with("Choose ")).collect();
    assert!(choices.contains(&"Choose JeepWreck".to_owned()));
    assert!(
        choices
            .iter()
            .all(|choice| !["Choose Jeep", "Choose TankWreck"].contains(&choice.as_str()))
    );

    editor.click("Node exhaust");
    editor.click("Role");
    assert!(!editor.has("Choose body") && !editor.has("Choose wheel:0"));
}

#[test]
fn dragging_a_number_is_one_step_that_changes_one_line() {
    let mut editor = Driver::starter();
    let before = editor.text("objects/Tank.object.toml");
    let field = editor.rect("Hit points").center();
    editor.drag(field, field + egui::vec2(60.0, 0.0));
    assert_eq!(editor.history(), ["Set hit points"]);
    let points = editor.object().hit_points;
    assert!(points > 400);
    assert_eq!(
        editor.text("objects/Tank.object.toml"),
        before.replace("hit_points = 400", &format!("hit_points = {points}"))
    );
}

#[test]
fn an_absurd_count_is_shown_and_can_be_mended() {
    let text = format!("type = 'building'\nnum_guns = {}\n", i64::MAX);
    let folder = super::folder_with(&[("Fort.object.toml", &text)]);
    let mut editor = Driver::open(folder.path());
    editor.enter("Guns", "1");
    assert_eq!(editor.text("Fort.object.toml"), "type = 'building'\nnum_guns = 1\n");
}
