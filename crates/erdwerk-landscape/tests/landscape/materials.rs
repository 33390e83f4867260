//! Materials like OpenClonk's, for the tests and the benchmark.

use std::sync::Arc;

use erdwerk_landscape::{Material, MaterialId, MaterialTable};

pub(crate) const WATER: MaterialId = MaterialId::new(0);
pub(crate) const EARTH: MaterialId = MaterialId::new(1);
pub(crate) const BRICK: MaterialId = MaterialId::new(2);
pub(crate) const SAND: MaterialId = MaterialId::new(3);
pub(crate) const SNOW: MaterialId = MaterialId::new(4);

pub(crate) fn material(name: &str, density: i32, set_up: impl FnOnce(&mut Material)) -> Material {
    let mut material = Material::new(name);
    (material.density, material.max_slide) = (density, 1);
    set_up(&mut material);
    material
}

pub(crate) fn liquid(name: &str, density: i32, set_up: impl FnOnce(&mut Material)) -> Material {
    material(name, density, |liquid| {
        (liquid.instable, liquid.max_slide, liquid.wind_drift) = (true, 10_000, 30);
        set_up(liquid);
    })
}

/// In the order of the constants above.
pub(crate) fn common() -> Vec<Material> {
    vec![
        liquid("Water", 25, |water| {
            (water.extinguisher, water.corrode, water.max_air_speed) = (true, 100, 25);
            (water.below_temp_convert, water.temp_conv_strength) = (-10, 3);
            water.below_temp_convert_to = "Ice".into();
        }),
        material("Earth", 60, |earth| {
            (earth.dig_free, earth.dig_to_object, earth.dig_to_object_ratio) =
                (true, "Clod".into(), 140);
            (earth.blast_free, earth.blast_to_pxs_ratio, earth.corrode) = (true, 10, 75);
            (earth.soil, earth.friction) = (true, 80);
        }),
        material("Brick", 90, |_| {}),
        material("Sand", 50, |sand| {
            (sand.instable, sand.dig_free, sand.blast_free) = (true, true, true)
        }),
        material("Snow", 50, |snow| {
            (snow.instable, snow.dig_free, snow.wind_drift) = (true, true, 70);
            (snow.in_mat_convert, snow.in_mat_convert_to) = ("Water".into(), "Water".into());
            snow.in_mat_convert_depth = 5;
        }),
        material("Ice", 60, |ice| {
            (ice.above_temp_convert, ice.above_temp_convert_dir, ice.temp_conv_strength) =
                (10, 1, 3);
            ice.above_temp_convert_to = "Water".into();
        }),
    ]
}

pub(crate) fn table_of(materials: Vec<Material>) -> Arc<MaterialTable> {
    Arc::new(MaterialTable::new(materials).expect("the names differ"))
}
