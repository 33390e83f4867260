//! The engine's functions answer from the materials, or reach the host.

use erdwerk_script::Parameters;

use crate::world::{run, value_of};

#[test]
fn questions_get_their_answers() {
    let cases = [
        ("Abs(-3) + Min(1, 2) + Max(10, 20)", 24),
        ("BoundBy(5, 0, 3) + BoundBy(-5, 1, 3)", 4),
        ("Inside(3, 1, 3) + Inside(4, 1, 3)", 1),
        ("Sqrt(99) + Sqrt(-1)", 9),
        ("Distance(1, 1, 4, 6)", 5),
        ("RGB(1, 2, 3)", 0xff01_0203_u32.cast_signed()),
        ("RGBa(1, 2, 3, 4)", 0x0401_0203),
        ("Random(10) + Random(0) + Random(-3)", 9),
        ("RandomX(-5, 5)", 5),
        (r#"Material("water")"#, 1),
        (r#"Material("Sky")"#, -1),
        (r#"MaterialName(2) == "Ice""#, 1),
        ("MaterialName(-1) == nil", 1),
        ("Material(MaterialName(GetMaterial(0, 15)))", 1),
        (r#"GetMaterialVal("Density", "Material", 2)"#, 60),
        (r#"GetMaterialVal("LightEmit", "Material", 0, 2)"#, 3),
        (r#"Material(GetMaterialVal("BelowTempConvertTo", "Material", 1))"#, 2),
        (
            r#"GetMaterialVal("Density", "Material", -1) ?? GetMaterialVal("Nope", "Material", 0) ?? 8"#,
            8,
        ),
        (
            "GBackSolid(0, 25) + 2 * GBackLiquid(0, 25) + 4 * GBackSemiSolid(0, 15) + 8 * GBackSemiSolid(0, 0)",
            5,
        ),
        ("GetTemperature()", -7),
    ];
    for (expression, expected) in cases {
        assert_eq!(value_of(expression), expected, "{expression}");
    }
}

#[test]
fn ground_is_read_and_changed_through_the_host() {
    let script = r#"global func F(x, y) {
        DigFree(x, y, 3); DigFreeRect(x, y, 4, 5); BlastFree(x, y, 6); ShakeFree(x, y, 7); ClearFreeRect(x, y, 8, 9);
        DrawMaterialQuad("Ice", 0, 0, 1, 0, 1, 1, 0, 1, DMQ_Sub);
        x = ExtractMaterialAmount(x, 25, Material("Earth"), 2) + ExtractMaterialAmount(x, 25, Material("Ice"), 2);
        return GBackSky(x, 15) && !GBackSky(x, 25) && GetBackMaterial(x, 25) == 0;
    }"#;
    let (result, call, log) = run(script, Parameters { x: 1, y: 2, ..Parameters::default() });
    assert_eq!((result, call.x), (Ok(true), 2));
    let expected = [
        "Dig Circle { x: 1, y: 2, radius: 3 }",
        "Dig Rectangle { x: 1, y: 2, width: 4, height: 5 }",
        "Blast Circle { x: 1, y: 2, radius: 6 }",
        "Shake Circle { x: 1, y: 2, radius: 7 }",
        "Clear Rectangle { x: 1, y: 2, width: 8, height: 9 }",
        r#"draw Ice [[0, 0], [1, 0], [1, 1], [0, 1]] before Material("Tunnel")"#,
        "extract at 1,25",
        "extract at 1,25",
    ];
    assert_eq!(log, expected);
}

#[test]
fn deeds_reach_the_host_with_checked_materials() {
    let script = r#"global func F(x, y) {
        InsertMaterial(Material("Ice"), x, y - 1, 3, -4);
        InsertMaterial(-1, x, y);
        InsertMaterial(99, x, y);
        CastPXS("Water", 10000, 20, x, y);
        CastPXS("Water", 0, 20, x, y);
        CastPXS(MaterialName(99), 5, 20, x, y);
        Smoke(x, y, 3);
        Sound("Liquids::Pshshsh");
        CreateParticle("Spark", x, y, 0, 0, 50, RGB(255, 0, 0));
        return ExtractLiquid(x, y) == 1;
    }"#;
    let (result, _, log) = run(script, Parameters { x: 5, y: 12, ..Parameters::default() });
    assert_eq!(result, Ok(true));
    let expected = [
        "insert 2 at 5,11 speed 30,-40",
        "cast 10000 of 1 at 5,12 speed 20",
        "smoke at 5,12 size 3",
        "sound Liquids::Pshshsh",
        "particle Spark at 5,12",
        "extract at 5,12",
    ];
    assert_eq!(log, expected);
}
