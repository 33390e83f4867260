//! Zips and packed groups.

use erdwerk_source::{Vfs, is_plain_name, pack_group};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use std::io::{Cursor, Write};

/// Bytes that are no pack yet are compressed first, or mutations would never get past the checksum.
pub(crate) fn pack(bytes: &[u8]) {
    let packed = match bytes {
        [b'P', b'K', ..] | [0x1e, 0x8c, ..] => bytes.to_vec(),
        _ => crate::read_all(GzEncoder::new(bytes, Compression::none())),
    };
    let mut file = tempfile::Builder::new().suffix(".ocg").tempfile().expect("a temporary file");
    file.write_all(&packed).expect("room for it");

    let vfs = Vfs::new();
    let (files, problems) = vfs.walk(file.path());
    crate::use_problems(&vfs, &problems);
    for path in files.iter().take(20) {
        let inside = path.strip_prefix(file.path()).expect("a path inside the pack");
        assert!(inside.iter().all(|name| is_plain_name(&name.to_string_lossy())));
        vfs.read(path).ok();
    }
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let unpacked = |mut group: Vec<u8>| {
        group[..2].copy_from_slice(&[0x1f, 0x8b]);
        crate::read_all(GzDecoder::new(group.as_slice()))
    };
    let inner = pack_group([("Sand.ocm", "[Material]\nName=Sand\n")]);
    let mut outer = unpacked(pack_group([
        ("Child.ocd", unpacked(inner.clone())),
        ("Packed.ocg", inner.clone()),
    ]));
    // Marks the first entry as a child group.
    outer[204 + 264] = 1;

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["a/Material.ocg", "a/b.txt"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).expect("a zip in memory");
        zip.write_all(&inner).expect("a zip in memory");
    }
    vec![inner, outer, zip.finish().expect("a zip in memory").into_inner()]
}
