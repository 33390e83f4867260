//! Draws every mesh under a folder or pack onto one contact sheet.
//!
//! `cargo run -p erdwerk-render --example sheet -- FOLDER SHEET.png`
//!
//! It prints each cell's row, column and file, with the warnings that explain how it looks.

use erdwerk_ogre::{AssetKind, Library};
use erdwerk_render::{Assets, Renderer, RgbaImage, Subject, Theme};
use erdwerk_source::{Vfs, write_atomic};
use std::path::PathBuf;
use std::sync::Arc;

const CELL: u32 = 160;
const COLUMNS: u32 = 10;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder, out] = arguments.as_slice() else {
        return Err("give a folder and the PNG file to write".into());
    };
    let library = Arc::new(Library::new(Vfs::new(), [folder]));
    let meshes = library.assets(AssetKind::Mesh);
    let assets = Assets::new(library);
    let mut renderer = Renderer::headless()?;

    let rows = (meshes.len() as u32).div_ceil(COLUMNS).max(1);
    let mut sheet = RgbaImage::new(COLUMNS * CELL, rows * CELL);
    for (cell, mesh) in (0..).zip(&meshes) {
        let (row, column) = (cell / COLUMNS, cell % COLUMNS);
        println!("{row},{column} {}", mesh.name);
        let part = assets.part(&mesh.path);
        for problem in part.as_ref().err().into_iter().chain(&assets.take_warnings()) {
            println!("    {}", problem.message);
        }
        if let Ok(part) = part {
            let picture = renderer.thumbnail(Subject::mesh(part, None), [CELL; 2], Theme::Light)?;
            image::imageops::replace(
                &mut sheet,
                &picture,
                (column * CELL).into(),
                (row * CELL).into(),
            );
        }
    }
    Ok(write_atomic(out, &erdwerk_paint::encode_png(&sheet)?)?)
}
