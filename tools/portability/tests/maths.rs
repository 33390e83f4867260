//! Promise: nothing that reaches a hash calls the system's mathematics, which differs between systems.

use std::fs;
use std::path::Path;

/// The sources whose results reach a hash.
const SOURCES: [&str; 14] = [
    "erdwerk-material/src",
    "erdwerk-landscape/src",
    "erdwerk-script/src",
    "erdwerk-mapgen/src",
    "erdwerk-scene/src",
    "erdwerk-object/src",
    "erdwerk-play/src",
    "erdwerk-import/src/gltf/rig.rs",
    "erdwerk-import/src/gltf/scene.rs",
    "erdwerk-present/src/cuts.rs",
    "erdwerk-ogre/src/mesh",
    "erdwerk-ogre/src/skeleton",
    "erdwerk-present/src/assembly.rs",
    "erdwerk-model/src/mesh",
];

/// Of the standard library, and of glam where it calls that. The crate `libm` has them all.
const CALLS: &str = ".sin() .cos() .tan() .sin_cos() .asin() .acos() .atan() .atan2( .exp() .exp2() \
    .ln() .log2() .log10() .powf( .powi( .hypot( .cbrt() ::from_angle( ::from_axis_angle( \
    ::from_euler( ::from_rotation_x( ::from_rotation_y( ::from_rotation_z( ::from_scaled_axis( \
    .to_angle() .to_axis_angle() .to_euler( .angle_between( .angle_to( .slerp(";

fn calls_in(path: &Path) -> std::io::Result<Vec<String>> {
    if path.is_dir() {
        let found = fs::read_dir(path)?.map(|entry| calls_in(&entry?.path()));
        return Ok(found.collect::<Result<Vec<_>, _>>()?.concat());
    }
    let text = fs::read_to_string(path)?;
    let code = text.split("#[cfg(test)]").next().unwrap_or_default();
    let calls = CALLS.split(' ').filter(|call| code.contains(call));
    Ok(calls.map(|call| format!("{} has {call}", path.display())).collect())
}

#[test]
fn what_reaches_a_hash_uses_libm() {
    let found =
        SOURCES.map(|source| calls_in(&testkit::root().join("crates").join(source)).unwrap());
    assert_eq!(found.concat(), [""; 0]);
}
