//! Promise: the starter shows everything that an object can be, and its scenes pass.

use erdwerk_object::{Definitions, Field, Gun, KeyPath, Node, Object, ObjectType};
use erdwerk_project::{Project, check::Lookup, simulation::Setup};
use serde_json::Value;

#[track_caller]
fn assert_all_written(fields: &[Field], tables: &[Value]) {
    let is_unused = |name: &&str| tables.iter().all(|table| table[name].is_null());
    let unused: Vec<_> = fields.iter().map(|field| field.name).filter(is_unused).collect();
    assert!(unused.is_empty(), "the starter never uses {unused:?}");
}

#[test]
fn it_uses_every_type_and_field() {
    let project = Project::starter();
    let definitions = Definitions::load(project.vfs(), project.root());
    let all = KeyPath::default();
    let objects: Vec<_> =
        definitions.objects().filter_map(|file| file.document.get(&all)).collect();
    let guns: Vec<_> = definitions.guns().filter_map(|file| file.document.get(&all)).collect();
    let nodes: Vec<_> =
        objects.iter().flat_map(|object| object["node"].as_array().unwrap().clone()).collect();

    for kind in ObjectType::all() {
        assert!(objects.iter().any(|object| object["type"] == kind.word()), "no {kind}");
    }
    assert_all_written(Object::FIELDS, &objects);
    assert_all_written(Node::FIELDS, &nodes);
    assert_all_written(Gun::FIELDS, &guns);
}

#[test]
fn the_battle_ends_as_its_scene_expects() {
    let project = Project::starter();
    let file = project.root().join("scenes/battle.scene.toml");
    let mut setup = Setup::load(project.vfs(), &file, &Lookup::default()).unwrap();
    let mut battle = setup.start().unwrap();
    while battle.frame() < setup.scene.expects[0].frame {
        battle.step();
    }
    assert_eq!(setup.scene.unmet_expectations(&battle.sample()), []);
    assert_eq!(battle.take_warnings(), []);
}
