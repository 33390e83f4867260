//! The starter's materials show every shape and reaction type, and do what their comments say.

use std::path::Path;

use erdwerk_landscape::{Landscape, Rect};
use erdwerk_ocm::{MaterialSet, ReactionKind, Shape};
use erdwerk_scene::{Content, Scene, Simulation};
use erdwerk_source::Vfs;

use crate::run_to;

fn starter() -> MaterialSet {
    let group = testkit::root().join("crates/erdwerk-starter/content/Material.ocg");
    MaterialSet::overlay(&Vfs::new(), &[group])
}

/// 100 loose pixels, dropped on a bed of 2000 that fills the lowest 20 rows.
fn dropped(bed: &str, loose: &str) -> Landscape {
    let text = format!(
        "size = [100, 100]\ntemperature = 0\n\
         [[step]]\ndo = 'fill'\nmaterial = '{bed}'\nrect = [0, 80, 100, 20]\n\
         [[step]]\ndo = 'cast'\nmaterial = '{loose}'\nat = [50, 70]\ncount = 100\nspeed = 5"
    );
    let scene = Scene::parse(Path::new("drop.toml"), &text).unwrap();
    let mut simulation = Simulation::new(scene, Content::from_set(&starter())).unwrap();
    run_to(&mut simulation, 200);
    simulation.landscape().unwrap().clone()
}

/// The amounts of the materials in `names` after such a drop.
fn drop_on<const N: usize>(bed: &str, loose: &str, names: [&str; N]) -> [u64; N] {
    let landscape = dropped(bed, loose);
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
fn ash_stays_on_water_where_sand_sinks() {
    let above_water = |name| {
        let landscape = dropped("Water", name);
        landscape.count_in(Rect::new(0, 0, 100, 80))[landscape.table().find(name).unwrap().index()]
    };
    assert!(above_water("Ash") > 90, "{}", above_water("Ash"));
    assert_eq!(above_water("Sand"), 0);
}
