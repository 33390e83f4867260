//! A material's name is told from other strings.

use erdwerk_script::material_mentions;

#[test]
fn strings_and_constants_are_judged_by_their_use() {
    let cases: [(&str, &[bool]); 10] = [
        (
            r#"Material("water"); CastPXS("Water", 1); DrawMaterialQuad("Water-wet", 1);"#,
            &[true; 3],
        ),
        (r#"MaterialName(Max(a, b)) == "Water" || "Water" != MaterialName(c)"#, &[true; 2]),
        (r#"Sound("Water"); Log("Water"); Material("Waterweed"); // "Water""#, &[]),
        (r#"static const N = 1, WET = "Water"; func F() { Material(WET); }"#, &[true]),
        (r#"static const A = "Water", B = A; func F() { CastPXS(B, 1); }"#, &[true]),
        (r#"static const ELSEWHERE = "Water";"#, &[true]),
        (r#"static const A = "Water"; func F() { Sound(A); }"#, &[]),
        (r#"static const A = "Water"; func F() { Sound(A); Material(A); }"#, &[false]),
        (r#"var wet = "Water"; Material(wet);"#, &[false]),
        (r#"GetName(a) == "Water""#, &[false]),
    ];
    for (script, expected) in cases {
        let found = material_mentions(&[script, "Material(ELSEWHERE)"], "Water");
        assert!(found.iter().all(|found| script[found.span.clone()].eq_ignore_ascii_case("Water")));
        let certain: Vec<_> = found.iter().map(|found| found.is_certain).collect();
        assert_eq!(certain, expected, "{script}");
    }
}
