//! Draws every mesh, material or particle system of a folder or pack onto one contact sheet.
//!
//! `cargo run -p erdwerk-render --example sheet -- meshes FOLDER SHEET.png`
//!
//! It prints each cell's row, column and name, with the warnings that explain how it looks.

use erdwerk_ogre::{Asset, AssetKind, Library};
use erdwerk_render::{Assets, Renderer, Subject, Theme};
use erdwerk_source::{Diagnostic, Vfs, write_atomic};
use image::RgbaImage;
use std::path::Path;
use std::sync::Arc;

const USAGE: &str = "give `meshes`, `materials` or `particles`, a folder, and the PNG to write";
const CELL: u32 = 160;
const COLUMNS: u32 = 12;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [kind, folder, out] = arguments.as_slice() else { return Err(USAGE.into()) };
    let kind = match kind.as_str() {
        "meshes" => AssetKind::Mesh,
        "materials" => AssetKind::Material,
        "particles" => AssetKind::ParticleSystem,
        _ => return Err(USAGE.into()),
    };
    let library = Arc::new(Library::new(Vfs::new(), [folder]));
    let listed = library.assets(kind);
    let assets = Assets::new(library);
    let mut renderer = Renderer::headless()?;

    let rows = (listed.len() as u32).div_ceil(COLUMNS).max(1);
    let mut sheet = RgbaImage::new(COLUMNS * CELL, rows * CELL);
    for (cell, asset) in (0..).zip(&listed) {
        let (row, column) = (cell / COLUMNS, cell % COLUMNS);
        println!("{row},{column} {}", asset.name);
        let subject = load(&assets, kind, asset);
        for problem in subject.as_ref().err().into_iter().chain(&assets.take_warnings()) {
            println!("    {}", problem.message);
        }
        if let Ok(subject) = subject {
            let picture = renderer.thumbnail(subject, [CELL; 2], Theme::Light)?;
            let [x, y] = [column, row].map(|place| i64::from(place * CELL));
            image::imageops::replace(&mut sheet, &picture, x, y);
        }
    }
    Ok(write_atomic(Path::new(out), &erdwerk_paint::encode_png(&sheet)?)?)
}

fn load(assets: &Assets, kind: AssetKind, asset: &Asset) -> Result<Subject, Diagnostic> {
    Ok(match kind {
        AssetKind::Material => Subject::material(assets.look(&asset.name, Some(&asset.path))?),
        AssetKind::ParticleSystem => {
            Subject::particles(assets.effect(&asset.name, Some(&asset.path))?)
        }
        _ => Subject::mesh(assets.part(&asset.path)?, None),
    })
}
