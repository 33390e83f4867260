//! Promise: packs read like folders, and a damaged or hostile one gives an error.

use erdwerk_source::{Vfs, pack_group};
use flate2::read::{GzDecoder, GzEncoder};
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;
use tempfile::TempDir;

fn on_disk(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_whole_game_reads() {
    let game = testkit::openclonk();
    let vfs = Vfs::new();
    let (files, problems) = vfs.walk(&game);
    assert_eq!(problems, []);
    assert_eq!(
        files.iter().filter(|file| file.extension().is_some_and(|e| e == "mesh")).count(),
        150
    );
    let mesh = vfs.read(&game.join("Objects.ocd/clonk.ocd/GRAPHICS.mesh")).unwrap();
    assert!(mesh[2..].starts_with(b"[MeshSerializer_"));
}

#[test]
fn a_path_leads_through_packs_in_packs() {
    let group = pack_group([("Öl.ocm", "oil")]);
    let (_folder, zip) = on_disk("mod.zip", &zipped(&[(r"data\Material.ocg", &group)]));
    let file = zip.join("data/Material.ocg/Öl.ocm");
    let vfs = Vfs::new();
    assert_eq!(&*vfs.read(&file).unwrap(), b"oil");
    assert!(vfs.is_packed(&file) && !vfs.is_packed(&zip));
    assert_eq!(vfs.walk(&zip).0, [file]);
}

#[test]
fn packs_in_packs_unpack_into_memory_whole_or_not_at_all() {
    let (vfs, group) = (Vfs::new(), pack_group([("Öl.ocm", "oil")]));
    let broken = zipped(&[("Fine.ocg", &group), ("Torn.ocg", &group[..40])]);
    let problem = vfs.insert_unpacked("broken.zip".as_ref(), broken.into()).unwrap_err();
    assert!(problem.file.ends_with("broken.zip/Torn.ocg") && !vfs.is_group("broken.zip".as_ref()));

    let whole = zipped(&[("data/Material.ocg", &group)]);
    vfs.insert_unpacked("mod.zip".as_ref(), whole.into()).unwrap();
    assert_eq!(&*vfs.read("mod.zip/data/Material.ocg/Öl.ocm".as_ref()).unwrap(), b"oil");
}

#[test]
fn a_pack_cut_anywhere_names_file_and_offset() {
    let counting: Vec<u8> = (0..=255).collect();
    let whole = pack_group([("First.ocm", &counting), ("Second.ocm", &counting)]);
    let mut messages = Vec::new();
    for length in 0..whole.len() {
        let (_folder, path) = on_disk("Material.ocg", &whole[..length]);
        let problem = Vfs::new().list(&path).unwrap_err();
        assert_eq!((problem.code, &problem.file), ("damaged-pack", &path));
        assert!(problem.offset.is_some());
        messages.push(problem.message.clone());
    }
    assert!(messages.contains(&"the pack ends inside `First.ocm`".into()));
}

#[test]
fn one_broken_pack_does_not_hide_the_others() {
    let (folder, broken) = on_disk("Broken.ocg", b"nonsense");
    fs::write(folder.path().join("Fine.ocg"), pack_group([("a", "")])).unwrap();
    let (files, problems) = Vfs::new().walk(folder.path());
    assert_eq!((files.len(), &problems[0].file), (1, &broken));
}

#[test]
fn names_cannot_leave_their_pack() {
    let names = ["../up", "/absolute", r"..\back", "..", "C:drive"];
    let packs = [
        ("a.ocg", pack_group(names.map(|name| (name, "x")))),
        ("a.zip", zipped(&names.map(|name| (name, b"x".as_slice())))),
    ];
    for (name, bytes) in packs {
        let (_folder, pack) = on_disk(name, &bytes);
        let (files, _) = Vfs::new().walk(&pack);
        assert!(files.len() >= 4);
        for part in files.iter().flat_map(|file| file.strip_prefix(&pack).unwrap()) {
            assert!(erdwerk_source::is_plain_name(part.to_str().unwrap()), "{part:?}");
        }
    }
}

#[test]
fn a_group_that_claims_gigabytes_is_refused_unread() {
    let mut packed = pack_group([("Bomb", "")]);
    packed[..2].copy_from_slice(&[0x1f, 0x8b]);
    let mut plain = Vec::new();
    GzDecoder::new(packed.as_slice()).read_to_end(&mut plain).unwrap();
    plain[204 + 268..][..4].copy_from_slice(&u32::MAX.to_le_bytes());
    packed.clear();
    GzEncoder::new(plain.as_slice(), Default::default()).read_to_end(&mut packed).unwrap();

    let (_folder, path) = on_disk("Bomb.ocg", &packed);
    assert_eq!(Vfs::new().list(&path).unwrap_err().code, "too-large");
}

#[test]
fn endless_nesting_is_refused() {
    let nested = (0..40).fold(Vec::new(), |inner, _| zipped(&[("again.zip", &inner)]));
    let (_folder, path) = on_disk("again.zip", &nested);
    assert_eq!(Vfs::new().walk(&path).1[0].code, "too-large");
}

#[test]
fn a_replaced_pack_is_read_anew() {
    let (_folder, path) = on_disk("a.ocg", &pack_group([("a", "old")]));
    let vfs = Vfs::new();
    assert_eq!(&*vfs.read(&path.join("a")).unwrap(), b"old");
    fs::write(&path, pack_group([("a", "new and longer")])).unwrap();
    assert_eq!(&*vfs.read(&path.join("a")).unwrap(), b"new and longer");
}

#[test]
fn packs_that_multiply_by_nesting_are_refused_once() {
    let names: Vec<_> = (0..2000).map(|number| format!("{number}.ocg")).collect();
    let multiplied = |inner: Vec<u8>| pack_group(names.iter().map(|name| (name, &inner)));
    let (_folder, path) = on_disk("many.ocg", &multiplied(multiplied(Vec::new())));
    let codes: Vec<_> = Vfs::new().walk(&path).1.iter().map(|problem| problem.code).collect();
    assert_eq!(codes, ["too-large"]);
}

#[test]
fn an_enormous_text_is_not_decoded() {
    let vfs = Vfs::new();
    vfs.insert("a.material", vec![0x80; 33 << 20]);
    assert_eq!(vfs.read_text("a.material".as_ref()).unwrap_err().code, "too-large");
}
