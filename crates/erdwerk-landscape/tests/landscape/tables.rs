//! Swapping the materials keeps the world, and takes effect at once.

use erdwerk_landscape::{Circle, Landscape, Material};

use crate::materials::table_of;
use crate::world::*;

fn swap(landscape: &mut Landscape, edit: impl FnOnce(&mut Vec<Material>)) {
    let mut materials = all_materials();
    edit(&mut materials);
    landscape.set_table(table_of(materials));
    landscape.assert_books_balance();
}

fn total(landscape: &Landscape, name: &str) -> u64 {
    landscape.table().find(name).map_or(0, |id| landscape.count(id) + landscape.loose_count(id))
}

fn rainy() -> Landscape {
    let mut landscape = blank(100, 100);
    landscape.put(EARTH, [0, 90, 100, 10]);
    landscape.cast(WATER, 50, 20, 200, 10);
    landscape.run(25);
    landscape
}

#[test]
fn an_equal_table_changes_nothing() {
    let mut landscape = rainy();
    let hash = landscape.hash();
    swap(&mut landscape, |_| {});
    assert_eq!(landscape.hash(), hash);
}

#[test]
fn pixels_keep_their_material_by_name() {
    let mut landscape = rainy();
    swap(&mut landscape, |materials| materials.reverse());
    landscape.run_to_rest();
    assert_eq!([total(&landscape, "Water"), total(&landscape, "Earth")], [200, 1000]);
}

#[test]
fn a_renamed_material_keeps_its_pixels_and_a_deleted_one_becomes_sky() {
    let mut landscape = rainy();
    swap(&mut landscape, |materials| {
        materials[EARTH.index()].name = "Loam".into();
        materials.remove(WATER.index());
    });
    assert_eq!((total(&landscape, "Loam"), landscape.loose_total()), (1000, 0));
    assert_eq!(landscape.count_in(landscape.bounds()).iter().sum::<u64>(), 1000);
}

#[test]
fn a_heap_at_rest_runs_off_when_it_may_slide_further() {
    let mut landscape = edited(100, 100, |materials| materials[WATER.index()].max_slide = 1);
    landscape.put(WATER, [45, 50, 10, 50]);
    landscape.run_to_rest();
    assert!(landscape.amount(WATER, [0, 0, 100, 90]) > 50);
    swap(&mut landscape, |_| {});
    landscape.run_to_rest();
    assert_eq!(landscape.amount(WATER, [0, 0, 100, 94]), 0);
}

#[test]
fn an_old_snapshot_is_carried_over_to_the_present_table() {
    let mut landscape = rainy();
    let snapshot = landscape.snapshot();
    landscape.run(50);
    swap(&mut landscape, |materials| materials.reverse());
    let seen = landscape.revision();
    landscape.restore(&snapshot);
    assert_eq!(landscape.table().iter().next().unwrap().1.name, "Tunnel");
    assert_eq!((landscape.frame(), total(&landscape, "Water")), (25, 200));
    assert_eq!(landscape.changed_since(seen).count(), 4);
}

#[test]
fn extreme_numbers_in_a_definition_do_no_harm() {
    for value in [i32::MIN, -1, 0, i32::MAX] {
        for density in [value, 25, 50] {
            let mut landscape = edited(100, 100, |materials| {
                for key in Material::FIELDS {
                    materials[WATER.index()]
                        .set(key.name, &erdwerk_material::Value::Integer(value.into()));
                }
                let water = &mut materials[WATER.index()];
                (water.name, water.density) = ("Water".into(), density);
                (water.in_mat_convert, water.in_mat_convert_to) = ("Sky".into(), "Water".into());
            });
            landscape.switch(|rules| {
                (rules.max_air_speed, rules.pressure, rules.push_pull) = (true, true, true)
            });
            landscape.put(WATER, [20, 20, 40, 40]);
            landscape.cast(WATER, 50, 10, 100, value);
            landscape.blast(Circle::new(30, 30, 10));
            landscape.dig(Circle::new(50, 50, 10));
            landscape.run(40);
            landscape.assert_books_balance();
        }
    }
}
