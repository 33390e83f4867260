//! The starter's materials show every shape and reaction type, and do what their comments say.

use std::path::Path;

use erdwerk_landscape::Landscape;
use erdwerk_ocm::{MaterialSet, ReactionKind, Shape};
use erdwerk_scene::{Content, Scene, Simulation};
use erdwerk_source::Vfs;

use crate::run_to;

fn starter() -> MaterialSet {
    let group = testkit::root().join("crates/erdwerk-starter/content/Material.ocg");
    MaterialSet::overlay(&Vfs::new(), &[group])
}

/// Drops 100 loose pixels on a bed of 2000, and counts the materials in `names`.
fn drop_on<const N: usize>(bed: &str, loose: &str, names: [&str; N]) -> [u64; N] {
    let text = format!(
        "size = [100, 100]\ntemperature = 0\n\
         [[step]]\ndo = 'fill'\nmaterial = '{bed}'\nrect = [0, 80, 100, 20]\n\
         [[step]]\ndo = 'cast'\nmaterial = '{loose}'\nat = [50, 70]\ncount = 100\nspeed = 5"
    );
    let scene = Scene::parse(Path::new("drop.toml"), &text).unwrap();
    let mut simulation = Simulation::new(scene, Content::from_set(&starter())).unwrap();
    run_to(&mut simulation, 200);
    let landscape = simulation.landscape().unwrap();
    names.map(|name| landscape.count(landscape.table().find(name).unwrap()))
}

#[test]
fn they_use_every_shape_and_reaction_type() {
    use {ReactionKind::*, Shape::*};
    let set = starter();
    let materials = || set.table().iter().map(|(_, material)| material);
    assert!(materials().count() >= 16);
    for shape in [Flat, TopFlat, Smooth, Rough, Octagon, Smoother] {
        assert!(materials().any(|material| material.shape == shape), "{shape:?}");
    }
    for kind in [Script, Convert, Poof, Corrode, Insert] {
        assert!(materials().flat_map(|m| &m.reactions).any(|r| r.kind == kind), "{kind:?}");
    }
}

#[test]
fn seed_grows_on_soil_and_withers_on_rock() {
    assert_eq!(drop_on("Earth", "Seed", ["Turf", "Seed"]), [100, 0]);
    assert_eq!(drop_on("Rock", "Seed", ["Turf", "Seed"]), [0, 0]);
}

#[test]
fn sand_melts_to_glass_in_lava() {
    let [glass, sand] = drop_on("Lava", "Sand", ["Glass", "Sand"]);
    assert!(glass > 90 && glass + sand == 100, "{glass} {sand}");
}

#[test]
fn snow_and_lava_cancel_out() {
    assert_eq!(drop_on("Lava", "Snow", ["Lava", "Snow"]), [1900, 0]);
}

#[test]
fn chalk_neutralises_acid() {
    let [acid] = drop_on("Acid", "Chalk", ["Acid"]);
    assert!((1900..1930).contains(&acid), "{acid}");
}

#[test]
fn ash_lands_where_sand_bounces() {
    let table = starter().table().clone();
    let bounces = |name| {
        let mut landscape = Landscape::new(table.clone(), 100, 100).unwrap();
        (0..100).for_each(|x| landscape.release(table.find(name).unwrap(), x, 98, [0, 400]));
        landscape.step();
        landscape.loose().filter(|pixel| pixel.velocity[1] < 0.0).count()
    };
    assert!(bounces("Sand") > 0);
    assert_eq!(bounces("Ash"), 0);
}
