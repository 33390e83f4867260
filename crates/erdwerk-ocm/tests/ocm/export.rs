//! An exported group is the same set again, for Erdwerk and for the game.

use std::path::Path;
use std::process::Command;

use erdwerk_ocm::{MaterialSet, Packing};
use erdwerk_source::{Diagnostic, Overwrite, Vfs};

use crate::files::{check, game, ocm, overlay, put};

const HAND_TYPED: &str = "\u{feff}[material]\nName = Goo // sticky\ndensity = 50\nTextureOverlay=earth\n\
    \t[Reaction]\n\tType=convert\n\tTargetSpec=Extinguisher # wet\n\tConvertMat=Earth\n\tCheckSlide=False\n";

fn messages(problems: &[Diagnostic]) -> Vec<&str> {
    problems.iter().map(|problem| problem.message.as_str()).collect()
}

#[test]
fn both_forms_load_as_the_same_materials_with_nothing_to_misread() {
    let vfs = game();
    put(&vfs, "mod/Anything.ocm", HAND_TYPED);
    put(&vfs, "mod/TexMap.txt", "40 = Goo-earth\n");
    put(&vfs, "mod/authors.txt", "Credits");
    let set = overlay(&vfs, &["game", "mod"]);
    for packing in [Packing::Packed, Packing::Folder] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("Material.ocg");
        assert_eq!(set.export(&vfs, &out, packing, Overwrite::Outputs), Ok(Vec::new()));
        assert_eq!(out.is_dir(), packing == Packing::Folder);

        let (disk, out) = (Vfs::new(), out.to_str().unwrap());
        let again = overlay(&disk, &[out]);
        for (id, material) in set.table().iter() {
            let copy = again.table().find(&material.name).unwrap();
            assert_eq!(
                (&again.table()[copy], again.table().default_index(copy)),
                (material, set.table().default_index(id))
            );
        }
        assert_eq!(check(&disk, out), []);
        assert!(disk.find(Path::new(out), "authors.txt").is_some());
    }
}

#[test]
fn the_most_reactions_are_rewritten_for_the_game() {
    let (vfs, folder) = (Vfs::new(), tempfile::tempdir().unwrap());
    let goo = |reaction: &str| ocm("Goo", &reaction.repeat(256));
    put(&vfs, "mod/Goo.ocm", &goo("[reaction] type=poof targetspec=Himmel checkslide=no "));
    overlay(&vfs, &["mod"])
        .export(&vfs, folder.path(), Packing::Folder, Overwrite::Outputs)
        .unwrap();
    assert_eq!(
        std::fs::read_to_string(folder.path().join("Goo.ocm")).unwrap(),
        goo("[Reaction] Type=Poof TargetSpec=Sky CheckSlide=0 ")
    );
}

#[test]
fn the_export_warns_of_what_the_game_will_treat_differently() {
    let vfs = Vfs::new();
    put(
        &vfs,
        "mod/Goo.ocm",
        &ocm(
            "Goo",
            "Shape=FlatTop OverlayType=2 [Reaction] Type=Script TargetSpec=All ScriptFunc=Push",
        ),
    );
    put(&vfs, "mod/Old.c4m", &ocm("Old", ""));
    put(&vfs, "mod/Push.c", "global func Push(x) { return x; }");
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("Material.ocg");
    erdwerk_source::write_atomic(&out.join("Stale.ocm"), b"").unwrap();
    let warnings =
        overlay(&vfs, &["mod"]).export(&vfs, &out, Packing::Folder, Overwrite::Anything).unwrap();
    let expected = [
        "this group is not complete, so it inherits the game's materials and textures",
        "OpenClonk ignores OverlayType",
        "this becomes a `.ocm`, which OpenClonk draws in another way",
        "this is left from before, and the game will load it too",
        "this holds the scripts of Material.ocg, since the game runs none in a material group",
    ];
    assert_eq!(messages(&warnings), expected);
}

#[test]
fn nothing_is_written_for_a_set_with_errors_or_over_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let (vfs, source, out) = (Vfs::new(), folder.path().to_owned(), folder.path().join("Out.ocg"));
    let export = |keys, out: &Path| {
        std::fs::write(source.join("Goo.ocm"), ocm("Goo", keys)).unwrap();
        MaterialSet::overlay(&vfs, std::slice::from_ref(&source))
            .export(&vfs, out, Packing::Folder, Overwrite::Outputs)
            .unwrap_err()
    };
    assert_eq!(messages(&export("BlastShiftTo=Nothing", &out)), ["there is no material `Nothing`"]);
    assert_eq!(messages(&export("", &source)), ["the export would overwrite what it is made from"]);
    assert_eq!(source.read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_game_lists_and_plays_an_exported_group() {
    let (game, run_scene) = (testkit::openclonk(), testkit::openclonk_engine());
    let folder = tempfile::tempdir().unwrap();
    let (vfs, out, scene) =
        (Vfs::new(), folder.path().join("Material.ocg"), folder.path().join("scene.toml"));
    put(&vfs, "mod/Goo.ocm", HAND_TYPED);
    MaterialSet::overlay(&vfs, &[game, "mod".into()])
        .export(&vfs, &out, Packing::Packed, Overwrite::Outputs)
        .unwrap();

    let run = |command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    };
    let listing = run(Command::new("c4group").arg(&out).arg("-l"));
    assert!(
        ["Goo.ocm", "Water.ocm", "TexMap.txt", "earth.jpg"]
            .iter()
            .all(|name| listing.contains(name)),
        "{listing}"
    );

    let steps = "size = [100, 100]\n\
        [[step]]\ndo = 'fill'\nmaterial = 'Water'\nrect = [0, 70, 100, 30]\n\
        [[step]]\ndo = 'cast'\nmaterial = 'Goo'\nat = [50, 40]\ncount = 50\nspeed = 5\n";
    std::fs::write(&scene, steps).unwrap();
    let played =
        run(Command::new(run_scene).arg(&scene).args(["--frames", "150", "--group"]).arg(&out));
    let played: serde_json::Value = serde_json::from_str(&played).unwrap();
    let landscape = &played["samples"][0]["landscape"];
    assert_eq!(
        (landscape["Earth"].as_i64(), landscape["Goo"].as_i64()),
        (Some(50), None),
        "{played}"
    );
}

#[test]
fn a_group_too_large_to_pack_is_refused() {
    let png = testkit::root().join("crates/erdwerk-starter/content/art/kit.png");
    let mut padded = std::fs::read(png).unwrap();
    padded.resize(1 << 24, 0);
    let (vfs, picture) = (Vfs::new(), erdwerk_source::Bytes::from(padded));
    put(&vfs, "mod/Goo.ocm", &ocm("Goo", ""));
    (0..129).for_each(|number| vfs.insert(format!("mod/t{number}.png"), picture.clone()));
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("Material.ocg");
    let problems = overlay(&vfs, &["mod"])
        .export(&vfs, &out, Packing::Packed, Overwrite::Outputs)
        .unwrap_err();
    assert!(problems[0].message.contains("2 GiB") && !out.exists(), "{problems}");
}
