//! A file means what its author meant.

use erdwerk_ocm::{Dialect, Document, Material, Reaction, ReactionKind, Section, Shape, Value};
use serde_json::json;

fn read(text: &str) -> Material {
    Document::from_bytes("Goo.ocm", text.as_bytes()).material().clone()
}

fn value(line: &str, key: &str) -> String {
    let material = read(&format!("[Material]\n{line}\n[Reaction]\n{line}"));
    material.get(key).or_else(|| material.reactions[0].get(key)).unwrap().to_string()
}

#[test]
fn values_are_read_in_the_forms_that_people_type() {
    let cases = [
        ("Density=+50.9 kg", "Density", "50"),
        ("\tdensity \t= 0x32 /* heavy */", "Density", "50"),
        ("SplashRate=often", "SplashRate", "10"),
        ("SplashRate=", "SplashRate", "10"),
        ("Name= 'Wet Sand' ; new", "Name", "Wet Sand"),
        ("BlastShiftTo=Earth-earth (soft)", "BlastShiftTo", "Earth-earth"),
        ("TextureOverlay=Lava.PNG", "TextureOverlay", "Lava"),
        ("Shape=flattop", "Shape", "TopFlat"),
        ("Shape=Ｒough", "Shape", "Rough"),
        ("BelowTempConvert=−１0", "BelowTempConvert", "-10"),
        ("Shape=5", "Shape", "Smoother"),
        ("DigFree=7", "DigFree", "1"),
        ("DigFree=Yes", "DigFree", "1"),
        ("LightSpot=1, ,3,", "LightSpot", "1,16,3"),
        ("PXSGfxRt=0 0 8 8", "PXSGfxRt", "0,0,8,8,0,0"),
        ("Incindiary=1", "Incendiary", "1"),
        ("Incindiary=1\nIncendiary=0", "Incendiary", "0"),
        ("Density=1\nDensity=2", "Density", "1"),
        ("density=1\nDensity=2", "Density", "2"),
        ("-Density=1", "Density", "0"),
        ("Type=CONVERT", "Type", "Convert"),
        ("Type=2", "Type", ""),
        ("CheckSlide=False", "CheckSlide", "0"),
        ("Reverse= 2", "Reverse", "1"),
        ("ExecMask=MEE_PXSPos | MEE_MassMove", "ExecMask", "5"),
        ("ExecMask=4294967295", "ExecMask", "-1"),
    ];
    for (line, key, expected) in cases {
        assert_eq!(value(line, key), expected, "{line}");
    }
}

#[test]
fn reactions_stand_anywhere_and_other_sections_do_not_count() {
    let text = "[Reaction]\nType=Poof\n[Other]\nDensity=1\n[Material]\nName=Goo\n[Material]\nShape=Rough\n[Reaction]\n";
    let mut expected = Material::new("Goo");
    expected.reactions = vec![Reaction::new(ReactionKind::Poof, ""), Reaction::default()];
    assert_eq!(read(text), expected);
    let document = Document::from_bytes("Goo.ocm", text.as_bytes());
    let lines = [Section::Material, Section::Reaction(1), Section::Reaction(2)]
        .map(|section| document.line_of(section));
    assert_eq!(lines, [Some(5), Some(9), None]);
    assert_eq!(&text[document.span_of(Section::Reaction(0), "type").unwrap()], "Poof");
}

#[test]
fn json_has_every_key_with_its_effective_value() {
    let text = b"[Material]\nName=Goo\nDensity=50\nShape=2\nSoil=3\nPXSGfxRt=0,0,8,8\nColorX=9\n[Reaction]\nType=Poof";
    let json =
        erdwerk_toml::to_json(&Document::from_bytes("Goo.c4m", text).effective_values().unwrap());
    let (material, reaction) = (&json["material"], &json["reactions"][0]);
    assert_eq!(material.as_object().unwrap().len(), Material::FIELDS.len());
    assert_eq!(reaction.as_object().unwrap().len(), Reaction::FIELDS.len());
    let picked = ["Name", "Shape", "Soil", "DigFree", "Placement", "PXSGfxSize", "SplashRate"]
        .map(|key| &material[key]);
    assert_eq!(json!(picked), json!(["Goo", "Smooth", 3, 0, 60, 8, 10]));
    assert_eq!(material["Color"][0], 9);
    assert_eq!(
        json!([reaction["Type"], reaction["ExecMask"], reaction["CheckSlide"]]),
        json!(["Poof", -1, true])
    );
    assert_eq!(
        Document::from_bytes("Goo.ocm", b"just words").effective_values().unwrap_err().code,
        "no-material"
    );
}

#[test]
fn a_material_built_in_code_is_written_for_its_engine() {
    let mut material = Material::new("Ember");
    assert!(
        material.set("incendiary", &Value::Flag(true))
            && !material.set("Density", &Value::Text("x".into()))
    );
    material.shape = Shape::Rough;
    material.reactions.push(Reaction::new(ReactionKind::Poof, "Solid"));
    let reaction = "\n[Reaction]\nType=Poof\nTargetSpec=Solid\n";
    assert_eq!(
        material.to_text(),
        format!("[Material]\nName=Ember\nIncendiary=1\nShape=Rough\n{reaction}")
    );
    material.dialect = Dialect::C4m;
    assert_eq!(
        material.to_text(),
        format!("[Material]\nName=Ember\nIncindiary=1\nShape=3\n{reaction}")
    );
}
