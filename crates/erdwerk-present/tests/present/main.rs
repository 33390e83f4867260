//! A game gets all that it needs to show its units, with no renderer and no project.

#![allow(clippy::unwrap_used)]

use erdwerk_model::{EnvMap, MeshMaterial, Pass, TextureData, TextureUnit};
use erdwerk_object::Definitions;
use erdwerk_ogre::Library;
use erdwerk_present::{Assembly, GunPose, NodeMaps, ObjectView, ParticleEvent, Situation};
use erdwerk_source::Vfs;
use glam::{Affine3A, Vec3};
use std::collections::BTreeMap;
use std::sync::Arc;

const CART: &str = "type = 'vehicle'\nnum_guns = 1
[[node]]
name = 'hull'
role = 'body'
mesh = 'Wheel.mesh'
pivot = [0, 1, 0]
colour_alpha_map = 'map.png'
material_mapping = { die = 'Burnt' }
particle_mapping = { move = 'Dust', die = 'Smoke' }
[[node]]
name = 'gun'
role = 'gun:0'
mesh = 'Cannon.mesh'
anim_mapping.shoot = { middle = { Recoil = 1 } }
";

/// The starter's objects, and `Cart`.
fn objects(cart: &str) -> BTreeMap<String, Arc<Assembly>> {
    let vfs = Vfs::new();
    erdwerk_starter::files().for_each(|(path, bytes)| vfs.insert(format!("game/{path}"), bytes));
    vfs.insert("game/Cart.object.toml", cart.to_owned());
    let library = Library::new(vfs.clone(), ["game"]);
    Assembly::load_all(&Definitions::load(&vfs, "game".as_ref()), |mesh| library.model(mesh))
        .unwrap()
}

#[test]
fn a_node_has_its_transform_visibility_material_and_animation() {
    let objects = objects(CART);
    let mut cart = ObjectView::new(objects["Cart"].clone(), 1);
    let mut situation = Situation::in_state("shoot");
    cart.advance(&objects, &situation, Affine3A::from_translation(Vec3::X), 0.125);
    let [hull, gun] = &cart.nodes().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(Vec3::from(hull.transform.translation), Vec3::X);
    assert_eq!(Vec3::from(hull.mesh_transform.translation), Vec3::X - Vec3::Y);
    assert_eq!((hull.material, gun.visible), (None, true));
    assert_eq!((gun.animations[0].name, gun.animations[0].time), ("Recoil", 0.125));

    situation.states = vec!["die".into()];
    situation.guns.push(GunPose::default());
    situation.guns[0].visible = false;
    cart.advance(&objects, &situation, Affine3A::IDENTITY, 0.125);
    let shown: Vec<_> = cart.nodes().map(|node| (node.material, node.visible)).collect();
    assert_eq!(shown, [(Some("Burnt"), true), (None, false)]);
}

#[test]
fn every_particle_system_starts_once_and_stops_once() {
    let (original, renamed) = (objects(CART), objects(&CART.replace("'hull'", "'body'")));
    let mut cart = ObjectView::new(original["Cart"].clone(), 1);
    let mut running = BTreeMap::new();
    let mut apply = |events: Vec<ParticleEvent>| -> Vec<String> {
        let describe = |event| match event {
            ParticleEvent::Start { id, system, .. } => {
                format!("+{}", running.entry(id).or_insert(system))
            }
            ParticleEvent::Stop(id) => format!("-{}", running.remove(&id).unwrap()),
        };
        events.into_iter().map(describe).collect()
    };
    let steps: [(_, _, &[&str]); 5] = [
        (&original, "idle", &[]),
        (&original, "move", &["+Dust"]),
        (&original, "move", &[]),
        (&original, "die", &["-Dust", "+Smoke"]),
        (&renamed, "die", &["-Smoke", "+Smoke"]),
    ];
    for (objects, state, expected) in steps {
        assert_eq!(
            apply(cart.advance(objects, &Situation::in_state(state), Affine3A::IDENTITY, 0.1)),
            expected
        );
    }
    assert_eq!(apply(cart.finish()), ["-Smoke"]);
}

#[test]
fn a_colour_map_does_not_take_the_place_of_a_reflection() {
    let clear = Arc::new(TextureData::new("map.png".as_ref(), 1, 1, vec![vec![0; 4]]));
    let maps = NodeMaps::load(&objects(CART)["Cart"].object.nodes[0], |_| Some(clear.clone()));
    let mut chrome = MeshMaterial::white();
    chrome.passes[0]
        .units
        .push(TextureUnit { env_map: Some(EnvMap::Spherical), ..TextureUnit::of_file("sky.png") });
    let pass = &maps.over_own_material(chrome).passes[0];
    let files: Vec<_> = pass.units.iter().flat_map(|unit| unit.texture.names()).collect();
    assert_eq!(files, ["map.png", "sky.png"]);
    assert_eq!(pass.blend, Pass::ALPHA_BLEND);
}

#[test]
fn a_tint_multiplies_lit_and_unlit_materials_in_every_state() {
    let mut node = objects(CART)["Cart"].object.nodes[0].clone();
    node.tint = [0.5, 0.25, 1.0];
    let (maps, factor) = (NodeMaps::load(&node, |_| None), glam::vec4(0.5, 0.25, 1.0, 1.0));
    let mut material = MeshMaterial::white();
    material.passes[0].lighting = true;
    assert_eq!(maps.over_own_material(material.clone()).passes[0].diffuse, factor);
    assert_eq!(maps.over_state_material(material.clone()).passes[0].diffuse, factor);
    material.passes[0].lighting = false;
    let unlit = maps.over_own_material(material);
    assert_eq!(unlit.passes[0].units[0].colour.sources[1], erdwerk_model::Operand::Manual(factor));
}
