//! What a modder is told about each kind of mistake, and what the fixes do. The snapshots hold the
//! messages as they are printed.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use erdwerk_ocm::{CODES, Document, Game, check_path_for};
use erdwerk_source::Vfs;

use crate::files::{check, fix, game, ocm, overlay, png, put, text};

const MOD: &str = "game/Mod";
const FILE: &str = "game/Mod/Goo.ocm";
const TEXMAP: &str = "game/Mod/TexMap.txt";

/// The report on `path`, with what each fix makes of its file.
fn report(vfs: &Vfs, path: &str) -> String {
    let mut report = String::new();
    for problem in check(vfs, path) {
        writeln!(report, "{}", problem.render(false).trim_end().replace('\\', "/")).unwrap();
        for (fix, change) in problem.fix.iter().flat_map(|fix| {
            fix.edit.resolve(vfs).unwrap().into_iter().map(move |change| (fix, change))
        }) {
            let after = String::from_utf8_lossy(change.after.as_deref().unwrap_or_default());
            writeln!(report, "{}: {after:?}", if fix.safe { "fix" } else { "suggestion" }).unwrap();
        }
    }
    report
}

/// Each of `texts` as the one file of a mod.
fn reports_on(file: &str, texts: &[&str]) -> String {
    let reports = texts.iter().map(|text| {
        let vfs = game();
        put(&vfs, file, text);
        let report = report(&vfs, MOD);
        assert!(!report.is_empty(), "nothing is said about {text:?}");
        format!("=== {text:?}\n{report}\n")
    });
    reports.collect()
}

/// Each of `cases` as the keys of a material.
fn reports(cases: &[&str]) -> String {
    let texts: Vec<_> = cases.iter().map(|keys| ocm("Goo", keys)).collect();
    reports_on(FILE, &texts.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn sections() {
    insta::assert_snapshot!(reports_on(
        FILE,
        &[
            "",
            "[Material]\nDensity=50\n",
            "[Material]\nName=Goo\n[Reacton]\nType=Poof\n",
            "[Material]\nName=Goo\n[Notes]\n[Material]\nName=Two\n",
            "Density=50\n[Material]\nName=Goo\nMaxSlide: 3\nsticky\n",
            "[Material]\nName=Goo\n\0Density=50\n",
            "[Material]\nName=Goo\n/* off\nSoil=1\n*/\nLight=1 /* on */\n",
        ]
    ));
}

#[test]
fn keys() {
    insta::assert_snapshot!(reports(&[
        "Densty=50",
        "Flavour=3",
        "[Reaction] Type=Poof TargetSpec=Solid Density=50",
        "Density=50 Density=60",
        "Density=50 Density=50",
        "Incindiary=1 Incendiary=0",
    ]));
}

#[test]
fn values() {
    let keys = reports(&[
        "Density=heavy",
        "Density=99999999999",
        "Shape=Ruff",
        "Shape=Rouhg",
        "[Reaction] Type=Explode TargetSpec=Solid",
        "Density=50.9",
        "Density=",
        "LightEmit=1,2,3,4",
        "Corrode=150 LightEmit=0,300 DigFree=2",
    ]);
    let names =
        reports_on(FILE, &[&ocm("SixteenLetters16", ""), &ocm("Wet-Sand", ""), &ocm("Sky", "")]);
    insta::assert_snapshot!(keys + &names);
}

#[test]
fn misread() {
    let ocm = reports_on(
        FILE,
        &[
            "\u{feff}[Material]\nName=Goo\n",
            "Name=Goo\n",
            "[material]\r\nName=Goo // sticky\r\nDensity = 50 ; heavy\r\nmaxslide=3\r\n",
            "[Material]\nName=Goo\n  [Reaction]\n  Type=poof\n  TargetSpec=\"Solid\"\n  Reverse=True\n",
            "  [Material]\nName=Goo\nDigFree=yes\nTextureOverlay=earth.png\n",
        ],
    );
    let c4m = reports_on(
        "game/Mod/Goo.c4m",
        &["[Material]\nName=Goo\nShape=Rough\nIncendiary=1\nDensity=0x32\n"],
    );
    insta::assert_snapshot!(ocm + &c4m);
}

#[test]
fn pairs() {
    insta::assert_snapshot!(reports(&[
        "DigFree=1 Dig2Object=Rock",
        "Blast2Object=Rock Blast2ObjectRatio=100",
        "AboveTempConvert=30",
        "BelowTempConvertTo=Ice",
        "InMatConvert=Water",
        "BlastFree=1 BlastShiftTo=Earth",
        "Density=25",
    ]));
}

#[test]
fn references() {
    insta::assert_snapshot!(reports(&[
        "InMatConvert=Watr InMatConvertTo=Slime",
        "BlastShiftTo=Earth-eart",
        "BlastShiftTo=Sky",
        "TextureOverlay=water-marble",
        "[Reaction] Type=Poof TargetSpec=Solids",
        "[Reaction] Type=Script TargetSpec=Solid ScriptFunc=Fizz",
    ]));
}

#[test]
fn reactions() {
    insta::assert_snapshot!(reports(&[
        "[Reaction] TargetSpec=Solid [Reaction] Type=Poof [Reaction] Type=Convert TargetSpec=Sky",
        "[Reaction] Type=Poof TargetSpec=Solid Depth=3",
        "[Reaction] Type=Poof TargetSpec=Solid ExecMask=0",
        "[Reaction] Type=Insert TargetSpec=Solid ExecMask=1",
        "[Reaction] Type=Poof TargetSpec=Solid ExecMask=4",
        "[Reaction] Type=Poof TargetSpec=All InverseSpec=1",
        "[Reaction] Type=Poof TargetSpec=Sky Reverse=1",
        "[Reaction] Type=Poof TargetSpec=Corrosive",
        "[Reaction] Type=Poof TargetSpec=Solid [Reaction] Type=Insert TargetSpec=All",
    ]));
}

#[test]
fn conversions() {
    let freezes_warm = ocm("Water", "BelowTempConvert=20 BelowTempConvertTo=Ice");
    let vfs = game();
    put(&vfs, FILE, &ocm("Goo", "InMatConvert=Water InMatConvertTo=Gel"));
    put(
        &vfs,
        "game/Mod/Gel.ocm",
        &ocm("Gel", "[Reaction] Type=Convert TargetSpec=Extinguisher ConvertMat=Goo"),
    );
    let by_temperature = reports_on(
        FILE,
        &[&freezes_warm, &ocm("Goo", "AboveTempConvert=0 AboveTempConvertTo=Goo")],
    );
    insta::assert_snapshot!(by_temperature + &report(&vfs, MOD));
}

#[test]
fn pictures() {
    let sprites = reports(&[
        "PXSGfx=earth",
        "PXSGfx=earth PXSGfxRt=0,0,8,0",
        "PXSGfx=earth PXSGfxRt=0,0,32,32,-16,-16",
    ]);
    let vfs = game();
    put(&vfs, FILE, &ocm("Goo", ""));
    vfs.insert("game/Mod/goo.png", png(4, 4)[..12].to_vec());
    insta::assert_snapshot!(sprites + &report(&vfs, MOD));
}

#[test]
fn differences() {
    insta::assert_snapshot!(reports(&[
        "Shape=FlatTop",
        "ColorAnimation=1 Color=1,2,3",
        "[Reaction] Type=Poof TargetSpec=Himmel ExecMask=MEE_PXSPos|MEE_PXSMove",
        "[Reaction] Type=Poof TargetSpec=Water",
        "[Reaction] Type=Poof TargetSpec=Water InverseSpec=1",
        "Density=50 [Reaction] Type=Poof TargetSpec=Solid ExecMask=1",
        "[Reaction] Type=Poof TargetSpec=Sky ExecMask=1 [Reaction] Type=Insert TargetSpec=Sky ExecMask=2",
    ]));
}

#[test]
fn texmap() {
    let cases = [
        "0=Earth-earth\n255=Earth-earth\nx=Earth-earth",
        "5=Earth\n6 Earth-earth\nMy palette\nOverloadMaterial",
        "5=Erth-earth\n6=Water-water-foam",
        "5=Earth-earth\n5=Water-water",
        "5 = Earth-earth # soil\n6=Water-water \noverloadtextures",
        "5=Earth-earth\r6=Water-water",
        "OverloadMaterials\nOverloadTextures\n5=\"Earth-earth\"\n\0",
    ];
    let texts = cases.map(|lines| format!("{lines}\nOverloadMaterials\nOverloadTextures\n"));
    insta::assert_snapshot!(reports_on(TEXMAP, &texts.each_ref().map(String::as_str)));
}

#[test]
fn groups() {
    let vfs = game();
    put(&vfs, "game/Twins.ocs/Material.ocg/A.ocm", &ocm("Goo", ""));
    put(&vfs, "game/Twins.ocs/Material.ocg/B.ocm", &ocm("goo", ""));
    put(&vfs, "game/Alone.ocs/Material.ocg/Goo.ocm", &ocm("Goo", ""));
    put(&vfs, "game/Alone.ocs/Material.ocg/TexMap.txt", "1=Goo-earth\n");
    put(&vfs, "far/Lost.ocs/Material.ocg/TexMap.txt", "OverloadMaterials\n1=Earth-earth\n");
    insta::assert_snapshot!(report(&vfs, "game") + &report(&vfs, "far"));
}

#[test]
fn scenarios() {
    let vfs = game();
    let files = [
        ("game/Graphics.ocg/Title.txt", ""),
        ("game/A.ocs/Scenario.txt", "[Head]\nVersion=9,0\n[Definitions]\nDefinition2=Gone.ocd\n"),
        ("game/A.ocs/MatMap.txt", "[Enumeration]\nEarth\nWatr\n"),
        ("game/A.ocs/Material.c4g/TexMap.txt", ""),
        ("game/B.ocs/Material.ocg/Goo.c4m", "[Material]\nName=Goo\n"),
        ("game/B.ocs/Material.ocg/TexMap.txt", "OverloadMaterials\n1=Goo-earth\n"),
    ];
    files.iter().for_each(|(file, text)| put(&vfs, file, text));
    let report = check_path_for(&vfs, Path::new("game"), &[], &|_| Game::OpenClonk);
    let printed =
        report.diagnostics.iter().map(|problem| problem.render(false).replace('\\', "/") + "\n");
    insta::assert_snapshot!(printed.collect::<String>());
}

#[test]
fn every_code_has_a_tested_message_and_its_own_name() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ocm/snapshots");
    let snapshots: String = folder
        .read_dir()
        .unwrap()
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    let untested: Vec<_> = CODES
        .iter()
        .map(|code| code.id)
        .filter(|id| !snapshots.contains(&format!("[{id}]")))
        .collect();
    // These are in `properties` and `export`.
    assert_eq!(untested, ["material-limit", "group-export", "export-differs"]);
    assert_eq!(CODES.iter().map(|code| code.id).collect::<BTreeSet<_>>().len(), CODES.len());
}

#[test]
fn sound_files_draw_no_remark() {
    let sound = [
        "My sticky goo, version 2\n\n[Material]\n  Name=Goo\n  Density\t=50 // heavy\n\n# the end\n",
        "\u{feff}// a comment hides the mark\r[Material]\rName=Goo\rShape=3\rIncindiary=1",
        &ocm("Goo", "AboveTempConvert=0 AboveTempConvertTo=Water PXSGfx=Earth PXSGfxRt=16,0,16,16"),
        &ocm(
            "Goo",
            "[Reaction] Type=Poof TargetSpec=All [Reaction] Type=Convert TargetSpec=solid ConvertMat=sky",
        ),
    ];
    for text in sound {
        let vfs = game();
        put(&vfs, FILE, text);
        assert_eq!(report(&vfs, "game"), "", "{text:?}");
    }
}

#[test]
fn utf16_is_saved_as_utf8_and_windows_1252_is_left_alone() {
    let vfs = game();
    let source = "[Material]\r\nName=Goo\r\n# zäh\r\n";
    vfs.insert(
        FILE,
        format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    fix(&vfs, MOD);
    assert_eq!(&*vfs.read(Path::new(FILE)).unwrap(), source.as_bytes());

    vfs.insert(FILE, b"[Material]\nname=Goo\n# z\xe4h".to_vec());
    fix(&vfs, MOD);
    assert_eq!(&*vfs.read(Path::new(FILE)).unwrap(), b"[Material]\nName=Goo\n# z\xe4h");
}

#[test]
fn fixes_leave_guesses_to_the_author() {
    let vfs = game();
    let guesses =
        ocm("Goo", "Densty=50 MaxSlide=1 MaxSlide=2 Shape=Rouhg Corrode=5.5 BlastShiftTo=Eart");
    put(&vfs, FILE, &guesses);
    fix(&vfs, MOD);
    assert_eq!(text(&vfs, FILE), guesses);
    assert_eq!(Document::read(&vfs, Path::new(FILE)).unwrap().material().max_slide, 1);
}

#[test]
fn one_file_is_checked_in_its_group_and_counted_alone() {
    let vfs = game();
    put(&vfs, FILE, &ocm("Goo", "BlastShiftTo=Gel Densty=1"));
    put(&vfs, "game/Mod/Gel.ocm", &ocm("Gel", "Densty=1"));
    let report = erdwerk_ocm::check_path(&vfs, Path::new(FILE), &[]);
    let places: Vec<_> =
        report.diagnostics.iter().map(|problem| (problem.file.as_path(), problem.line)).collect();
    assert_eq!((report.materials, places), (1, vec![(Path::new(FILE), Some(4))]));
    assert_eq!(erdwerk_ocm::check_path(&vfs, Path::new("game"), &[]).materials, 8);
}

#[test]
fn a_scenarios_script_is_checked_for_the_materials_that_it_inherits() {
    let vfs = game();
    put(&vfs, "game/Pack.ocf/Material.ocg/TexMap.txt", "OverloadMaterials\n");
    put(
        &vfs,
        "game/Pack.ocf/Material.ocg/Goo.ocm",
        &ocm("Goo", "[Reaction] Type=Script TargetSpec=All ScriptFunc=Fizz"),
    );
    put(
        &vfs,
        "game/Pack.ocf/One.ocs/Script.c",
        "func Initialize() { [] }\nglobal func Fizz() { return Explode(9); }",
    );
    let found: Vec<_> = check(&vfs, "game")
        .iter()
        .map(|problem| (problem.code, problem.line, problem.is_error()))
        .collect();
    assert_eq!(
        found,
        [("missing-function", Some(6), false), ("script-unsupported", Some(2), false)]
    );
}

#[test]
fn a_player_is_warned_of_lines_that_do_not_count() {
    let vfs = game();
    put(
        &vfs,
        FILE,
        &ocm("Goo", "Density=heavy Densty=1 BlastShiftTo=Gel TextureOverlay=marble maxslide=1"),
    );
    let warnings = overlay(&vfs, &["game", MOD]).warnings();
    let found: Vec<_> = warnings.iter().map(|warning| (warning.line, warning.is_error())).collect();
    assert_eq!(found, [(Some(3), false), (Some(4), false), (Some(5), false)]);
    let alone = Document::from_bytes(FILE, b"[Material]\nDensity=heavy").check();
    assert_eq!(
        alone.iter().map(|problem| problem.code).collect::<Vec<_>>(),
        ["no-material", "wrong-kind"]
    );
}

#[test]
fn blanks_around_a_dash_are_read_as_meant_and_mended() {
    let vfs = game();
    put(&vfs, FILE, "[Material]\nName=Goo\nBlastShiftTo=Earth - water\n");
    put(&vfs, TEXMAP, "OverloadMaterials\n6 = Goo - earth - water\n");
    let set = overlay(&vfs, &["game", MOD]);
    assert_eq!(set.table().entry(6).unwrap().textures, ["earth", "water"]);
    assert!(set.table().links(set.table().find("Goo").unwrap()).blast_shift_to.is_some());
    let codes: Vec<_> = check(&vfs, MOD).iter().map(|problem| problem.code).collect();
    assert_eq!(codes, ["engine-misreads"; 2]);
    fix(&vfs, MOD);
    assert_eq!(text(&vfs, FILE), "[Material]\nName=Goo\nBlastShiftTo=Earth-water\n");
    assert_eq!(text(&vfs, TEXMAP), "OverloadMaterials\n6=Goo-earth-water\n");
}

#[test]
fn a_name_that_is_not_inherited_points_to_the_missing_line() {
    let vfs = game();
    put(&vfs, FILE, &ocm("Goo", "BlastShiftTo=Gravel"));
    let remedy_with = |texmap| {
        put(&vfs, TEXMAP, texmap);
        check(&vfs, FILE)[0].remedy.clone().unwrap()
    };
    assert!(remedy_with("").ends_with("the TexMap line `OverloadMaterials`"));
    assert!(remedy_with("OverloadMaterials").ends_with("name another"));
}

#[test]
fn either_dialect_is_warned_of_a_shift_that_a_blast_forestalls() {
    let code_in = |file| {
        let vfs = game();
        put(&vfs, file, &ocm("Goo", "BlastFree=1 BlastShiftTo=Earth"));
        check(&vfs, file)[0].code
    };
    assert_eq!([FILE, "game/Mod/Goo.c4m"].map(code_in), ["half-a-pair"; 2]);
}

#[test]
fn a_missing_name_is_found_between_blanks_and_dashes() {
    for (spec, missing) in [("Gravel - earth", "Gravel"), ("Earth - water - moss", "moss")] {
        let vfs = game();
        let file = format!("[Material]\nName=Goo\nBlastShiftTo={spec}\n");
        put(&vfs, FILE, &file);
        let errors = check(&vfs, FILE).into_iter().filter(|problem| problem.is_error());
        let words: Vec<_> = errors.map(|error| &file[error.span.clone().unwrap()]).collect();
        assert_eq!(words, [missing]);
    }
}
