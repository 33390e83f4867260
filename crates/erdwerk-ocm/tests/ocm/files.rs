//! Files in memory, and shortcuts on them.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use erdwerk_ocm::{MaterialSet, check_path};
use erdwerk_source::{Diagnostic, Vfs};

/// A material file whose third line is the first of `keys`, which blanks separate.
pub(crate) fn ocm(name: &str, keys: &str) -> String {
    let lines: String = keys.split_whitespace().map(|line| format!("{line}\n")).collect();
    format!("[Material]\nName={name}\n{lines}")
}

pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A game in the folder `game`, with six materials and three textures.
pub(crate) fn game() -> Vfs {
    let vfs = Vfs::new();
    let materials = [
        ("Earth", "Density=50 Corrode=75 TextureOverlay=earth"),
        ("Ice", "Density=50 AboveTempConvert=10 AboveTempConvertTo=Water-water"),
        ("Lava", "Density=25 Instable=1 Incendiary=1"),
        ("Tunnel", ""),
        ("Vehicle", "Density=100"),
        (
            "Water",
            "Density=25 Instable=1 Extinguisher=1 BelowTempConvert=-10 BelowTempConvertTo=Ice",
        ),
    ];
    for (name, keys) in materials {
        put(&vfs, &format!("game/Material.ocg/{name}.ocm"), &ocm(name, keys));
    }
    for texture in ["earth", "none", "water"] {
        vfs.insert(format!("game/Material.ocg/{texture}.png"), png(32, 16));
    }
    put(&vfs, "game/Material.ocg/TEXMAP.TXT", "# Palette\r\n30=Earth-earth\r\n20=Water-water\r\n");
    vfs
}

pub(crate) fn put(vfs: &Vfs, path: &str, text: &str) {
    vfs.insert(path, text.as_bytes().to_vec());
}

pub(crate) fn text(vfs: &Vfs, path: &str) -> String {
    vfs.read_text(Path::new(path)).unwrap().to_string()
}

pub(crate) fn overlay(vfs: &Vfs, groups: &[&str]) -> MaterialSet {
    MaterialSet::overlay(vfs, &groups.iter().map(PathBuf::from).collect::<Vec<_>>())
}

pub(crate) fn names(set: &MaterialSet) -> Vec<&str> {
    set.table().iter().map(|(_, material)| material.name.as_str()).collect()
}

pub(crate) fn check(vfs: &Vfs, path: &str) -> Vec<Diagnostic> {
    check_path(vfs, Path::new(path), &[]).diagnostics
}

/// Applies safe fixes one by one, as `--fix` does.
pub(crate) fn fix(vfs: &Vfs, path: &str) {
    for _ in 0..200 {
        let Some(fix) =
            check(vfs, path).iter().find_map(|problem| problem.fix.clone().filter(|fix| fix.safe))
        else {
            return;
        };
        vfs.apply(&fix.edit).unwrap();
    }
    panic!("the fixes of {path} do not come to an end");
}
