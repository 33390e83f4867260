//! Each file keeps its encoding, and an export gets that of its game.

use std::path::Path;

use erdwerk_ocm::Packing;
use erdwerk_source::Vfs;

use crate::files::{check, fix, overlay};

fn with(file: &str, bytes: &[u8]) -> Vfs {
    let vfs = Vfs::new();
    vfs.insert(file, bytes.to_vec());
    vfs
}

#[test]
fn stray_bytes_are_an_error_in_a_value_only() {
    let errors = |file, bytes| -> Vec<_> {
        let problems = check(&with(file, bytes), "mod").into_iter();
        problems.filter(|found| found.is_error()).map(|found| (found.code, found.line)).collect()
    };
    assert_eq!(errors("mod/a.ocm", b"# z\xe4h\n[Material]\nName=Goo\nDensity=1 // \xe4"), []);
    assert_eq!(errors("mod/a.ocm", b"[Material]\nName=\xd6l"), [("stray-bytes", Some(2))]);
    assert_eq!(errors("mod/a.c4m", b"[Material]\nName=\xd6l"), []);
    assert_eq!(errors("mod/TexMap.txt", b"#\xe4\n1=\xd6l-a"), [("stray-bytes", Some(2))]);
}

#[test]
fn utf16_without_a_mark_is_named_as_the_cause() {
    let bytes: Vec<_> = "[Material]\nName=Goo".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(check(&with("mod/a.ocm", &bytes), "mod")[0].message.contains("UTF-16"));
}

#[test]
fn a_fix_keeps_the_stray_bytes_of_a_comment_that_it_moves() {
    let vfs = with("mod/a.ocm", b"[Material]\nName=Goo // z\xe4h\ndensity = 5 # \xf6\n");
    fix(&vfs, "mod");
    let fixed = vfs.read(Path::new("mod/a.ocm")).unwrap();
    assert_eq!(&*fixed, b"[Material]\n// z\xe4h\nName=Goo\nDensity=5 # \xf6\n");
}

#[test]
fn an_export_has_the_encoding_of_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let exported = |file, bytes: &[u8], out: &str, inside: &str| {
        let (vfs, out) = (with(file, bytes), folder.path().join(out));
        overlay(&vfs, &["mod"])
            .export(&vfs, &out, Packing::Packed, erdwerk_source::Overwrite::Outputs)
            .map_err(|no| no[0].code)?;
        Ok(Vfs::new().read(&out.join(inside)).unwrap().to_vec())
    };
    let (utf8, legacy) =
        ("[Material]\nName=Öl\n#ä\n".as_bytes(), b"[Material]\nName=\xd6l\n#\xe4\n");
    assert_eq!(exported("mod/a.ocm", utf8, "1.c4g", "Öl.c4m"), Ok(legacy.to_vec()));
    assert_eq!(exported("mod/a.c4m", legacy, "2.ocg", "Öl.ocm"), Ok(utf8.to_vec()));
    let stray = b"[Material]\nName=Goo\n#\xe4\n";
    assert_eq!(exported("mod/a.ocm", stray, "3.ocg", "Goo.ocm"), Ok(stray.to_vec()));
    let remark = "[Material]\nName=Goo\n#水\n".as_bytes();
    assert_eq!(exported("mod/a.ocm", remark, "4.c4g", "Goo.c4m"), Ok(remark.to_vec()));
    let name = "[Material]\nName=水\n".as_bytes();
    assert_eq!(exported("mod/a.ocm", name, "5.c4g", ""), Err("unfit-character"));
}
