//! LegacyClonk's verdict, and groups for it. No package has that game, so its rules stand here.

use std::path::Path;

use erdwerk_ocm::{Action, Game, MaterialSet, Trigger};
use erdwerk_source::Vfs;
use image::ImageFormat;

use super::*;

/// The keys that LegacyClonk's two sections read.
const KEYS: &str = "Name Color ColorX Alpha ColorAnimation Shape Density Friction DigFree BlastFree \
    Blast2Object Dig2Object Dig2ObjectRatio Dig2ObjectRequest Blast2ObjectRatio Blast2PXSRatio Instable \
    MaxAirSpeed MaxSlide WindDrift Inflammable Incindiary Corrode Corrosive Extinguisher Soil Placement \
    TextureOverlay OverlayType PXSGfx PXSGfxRt PXSGfxSize TempConvStrength BlastShiftTo InMatConvert \
    InMatConvertTo InMatConvertDepth AboveTempConvert AboveTempConvertDir AboveTempConvertTo \
    BelowTempConvert BelowTempConvertDir BelowTempConvertTo MinHeightCount SplashRate \
    Type TargetSpec ScriptFunc ExecMask Reverse InverseSpec CheckSlide Depth ConvertMat CorrosionRate";

/// Exports `source`, and holds the result against what LegacyClonk reads and the source's reactions.
fn assert_exports(sandbox: &Sandbox, source: &Path, game: Game) {
    let out = sandbox.path("out/Material.c4g");
    sandbox
        .run_with(["export".as_ref(), source.as_os_str(), "--out".as_ref(), out.as_os_str()])
        .exits(0);
    assert_eq!(codes(sandbox, "out/Material.c4g", "error"), [""; 0]);

    let vfs = Vfs::new();
    for entry in vfs.list(&out).unwrap() {
        let bytes = vfs.read(&entry.path).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once('='));
        let is_read = match entry.name.rsplit('.').next().unwrap() {
            "png" => bytes.starts_with(b"\x89PNG"),
            "c4m" => {
                lines.clone().all(|(key, value)| {
                    KEYS.split(' ').any(|own| own == key) && value != "Incendiary"
                }) && text.contains("Color=")
            }
            _ if entry.name == "TexMap.txt" => lines.clone().all(|(index, spec)| {
                let texture = format!("{}.png", spec.split_once('-').unwrap().1);
                index.parse::<u8>().unwrap() < 127 && vfs.find(&out, &texture).is_some()
            }),
            ending => ending.eq_ignore_ascii_case("txt"),
        };
        assert!(is_read, "{}: {text}", entry.name);
    }

    let before = MaterialSet::loader(game).overlay(&vfs, &[source.into()]);
    let after = MaterialSet::loader(Game::LegacyClonk).overlay(&vfs, &[out]);
    assert!(before.listed_indices().is_subset(&after.listed_indices()));
    let (before, after) = (before.table(), after.table());
    for (loose, material) in before.iter().filter(|(_, material)| material.density > 0) {
        assert_eq!(after[loose].name, material.name);
        for hit in before.ids_and_sky() {
            let [here, there] =
                [before, after].map(|table| match table.rule(loose, hit, Trigger::Move) {
                    Some(rule) if rule.action == Action::Incinerate => Action::Insert,
                    rule => rule.map_or(Action::Nothing, |rule| rule.action),
                });
            assert_eq!(here, there, "{} on {hit:?}", material.name);
        }
    }
}

#[test]
fn the_starter_exports_with_only_what_legacyclonk_reads() {
    let sandbox = Sandbox::with_starter();
    assert_exports(&sandbox, &sandbox.path("Material.ocg"), Game::Erdwerk);
    let gold = Vfs::new().read_text(&sandbox.path("out/Material.c4g/Gold.c4m")).unwrap();
    assert!(gold.contains("Blast2Object=GOLD"));
    let script = Vfs::new().read_text(&sandbox.path("out/System.c4g/Reactions.c")).unwrap();
    assert!(script.starts_with("#strict\n") && script.contains("Sprout"));
}

#[test]
#[ignore = "needs OpenClonk"]
fn so_do_openclonks_own_materials() {
    assert_exports(&Sandbox::new(), &testkit::openclonk().join("Material.ocg"), Game::OpenClonk);
}

#[test]
fn an_index_or_an_order_that_legacyclonk_cannot_keep_is_refused() {
    let sandbox = with_game();
    let high =
        Scenario::plain().with("Material.ocg/TexMap.txt", texmap("10=Slab-plain 200=Rime-plain"));
    let export = |path: String, form| {
        sandbox.run(&format!("export {path}/Material.ocg {BASE} {form} --out Out{form}.c4g"))
    };
    export(high.write(&sandbox, "High"), "").exits(1).complains(&["TexMap.txt:4", "126"]);
    export(Scenario::rivals().write(&sandbox, "Rivals"), "--folder")
        .exits(1)
        .complains(&["Slab.ocm", "packed"]);
    export(Scenario::rivals().write(&sandbox, "Rivals"), "").exits(0);
}

#[test]
fn what_legacyclonk_would_play_otherwise_is_refused_until_it_is_previewed_so() {
    let sandbox = with_game();
    let slab = |keys: &str| {
        let text = material("Slab", &format!("Density=80 TextureOverlay=plain {keys}"));
        Scenario::plain().with("Material.ocg/Slab.ocm", text)
    };
    let falling = texmap("11=Rime-plain 10=Slab-plain");
    let ember = slab("DigFree=1 Incendiary=1").with(
        "Material.ocg/Tar.ocm",
        material("Tar", "Density=25 Inflammable=1 TextureOverlay=plain"),
    );
    let cases = [
        (slab("Shape=Rough").with("Material.ocg/TexMap.txt", &falling), Some("TexMap.txt:4")),
        (slab("").with("Material.ocg/TexMap.txt", &falling), None),
        (slab("BlastFree=1 Blast2Object=Pebble Blast2ObjectRatio=9"), Some("Slab.ocm:6")),
        (slab("BlastFree=1 Blast2Object=Rock Blast2ObjectRatio=9"), None),
        (ember, Some("Slab.ocm:3")),
    ];
    for (number, (scenario, line)) in cases.into_iter().enumerate() {
        let source = scenario.write(&sandbox, &format!("Case{number}"));
        let export = format!("export {source}/Material.ocg {BASE} --out out{number}/Material.c4g");
        if let Some(line) = line {
            sandbox.run(&export).exits(1).complains(&["export-differs", line]);
        }
        sandbox.run(&format!("{export} {}", line.map_or("", |_| "--game legacyclonk"))).exits(0);
    }
}

#[test]
fn check_says_what_legacyclonk_loses_or_ignores() {
    let verdict = |file: &str, bytes: &[u8], line: &str| {
        let sandbox = Sandbox::new();
        let write = |name: &str, bytes: &[u8]| sandbox.write(&format!("Case.c4s/{name}"), bytes);
        write("Scenario.txt", b"[Head]\nVersion=4,9,10\n");
        write("Map.bmp", &bitmap(10, 10, 256, |_, _| 0));
        for (name, keys) in
            [("Tunnel", ""), ("Vehicle", "Density=100"), ("Water", "Density=25 Instable=1")]
        {
            write(&format!("Material.c4g/{name}.c4m"), material(name, keys).as_bytes());
        }
        for texture in ["Smooth", "Liquid"] {
            write(&format!("Material.c4g/{texture}.png"), &picture(ImageFormat::Png));
        }
        write("Material.c4g/TexMap.txt", format!("1=Vehicle-Smooth\n{line}\n").as_bytes());
        write(file, bytes);
        ["error", "warning"].map(|severity| codes(&sandbox, "Case.c4s", severity).join(" "))
    };
    let texture = |file: &str, bytes: Vec<u8>| {
        verdict(&format!("Material.c4g/{file}"), &bytes, "2=Tunnel-own")
    };
    let goo = |keys| verdict("Material.c4g/Goo.c4m", material("Goo", keys).as_bytes(), "");
    assert_eq!(texture("own.bmp", bitmap(8, 8, 256, |_, _| 1)), ["", ""]);
    assert_eq!(
        texture("own.bmp", picture(ImageFormat::Bmp)),
        ["missing-texture not-a-picture", ""]
    );
    assert_eq!(
        texture("own.jpg", picture(ImageFormat::Jpeg)),
        ["missing-texture not-a-picture", ""]
    );
    assert_eq!(verdict("Title.txt", b"", "2=Water-Smooth-Liquid"), ["bad-texmap-line", ""]);
    assert_eq!(verdict("Title.txt", b"", "127=Water-Smooth"), ["bad-texmap-line", ""]);
    assert_eq!(
        verdict("Material.c4g/Goo.ocm", material("Goo", "").as_bytes(), ""),
        ["unread-file", ""]
    );
    assert_eq!(verdict("Scenario.txt", b"[Head]\nVersion=4,9,11,2\n", ""), ["", ""]);
    assert_eq!(verdict("Scenario.txt", b"[Head]\nVersion=4,9,12\n", ""), ["scenario-refused", ""]);
    assert_eq!(goo("TextureOverlay=gone"), ["", "missing-texture"]);
    assert_eq!(verdict("Map.c", b"", ""), ["", "unread-file"]);
    assert_eq!(goo("Density=50 [Reaction] Type=Poof TargetSpec=Water"), ["", ""]);
    assert_eq!(
        goo("Incindiary=1 [Reaction] Type=Poof TargetSpec=Incendiary"),
        ["", "engine-misreads"]
    );
    assert_eq!(goo("DigFree=1 Dig2Object=Rock Dig2ObjectRatio=9"), ["", "engine-differs"]);
    assert_eq!(goo("KeepSinglePixels=1"), ["", "engine-differs"]);
}
