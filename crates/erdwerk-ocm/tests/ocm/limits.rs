//! Past a limit comes an error that names it, and nothing is exported.

use erdwerk_ocm::Packing;
use erdwerk_source::Vfs;

use crate::files::{check, ocm, overlay, put};

#[track_caller]
fn assert_refused(vfs: &Vfs, limit: &str) {
    let (set, folder) = (overlay(vfs, &["mod"]), tempfile::tempdir().unwrap());
    let refusal = set.require_complete().unwrap_err().to_string();
    assert!(refusal.contains(limit), "{refusal}");
    let out = folder.path().join("Material.ocg");
    assert!(
        set.export(vfs, &out, Packing::Packed, erdwerk_source::Overwrite::Outputs).is_err()
            && !out.exists()
    );
}

fn materials(count: usize, keys: &str) -> Vfs {
    let vfs = Vfs::new();
    (0..count).for_each(|at| put(&vfs, &format!("mod/{at}.ocm"), &ocm(&format!("M{at}"), keys)));
    vfs
}

#[test]
fn too_many_files_materials_or_reactions_are_refused() {
    let reactions = |count| materials(1, &"[Reaction] ".repeat(count));
    for at_the_limit in [materials(254, ""), reactions(256)] {
        assert_eq!(overlay(&at_the_limit, &["mod"]).require_complete(), Ok(()));
    }
    assert_refused(&materials(255, ""), "254 fit");
    assert_refused(&materials(1001, ""), "1000 such files");
    assert_refused(&reactions(257), "256 reactions");
    assert_refused(&materials(1, &"# ".repeat(100_001)), "100000 lines");
}

#[test]
fn a_full_palette_is_an_error_once_something_is_left_out() {
    let texmap: String = (1..=254).map(|index| format!("{index}=M0-t{index}\n")).collect();
    let with_texmap = |vfs: Vfs| {
        put(&vfs, "mod/TexMap.txt", &texmap);
        vfs
    };
    assert_eq!(overlay(&with_texmap(materials(1, "")), &["mod"]).require_complete(), Ok(()));
    assert_refused(&with_texmap(materials(1, "BlastShiftTo=M0-new")), "`M0-new` gets no");
    assert_refused(&with_texmap(materials(1, "TextureOverlay=new")), "all 254");
    assert_refused(&with_texmap(materials(2, "")), "`M0-t254` gets no");
}

#[test]
fn a_flood_of_warnings_cannot_hide_an_error() {
    let flood = "[Reaction] Depth=-1 CorrosionRate=101 ".repeat(200);
    let problems = check(&materials(1, &format!("{flood} [Reaction] Type=Puff")), "mod");
    assert!(problems.iter().any(|problem| problem.is_error() && problem.message.contains("300")));
}
