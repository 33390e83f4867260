//! A landscape as RGBA pixels, with no GPU; and pictures as PNG and GIF files.
//!
//! A [`Painter`] keeps a picture of the terrain and repaints only what changed. Loose pixels,
//! smoke and flames are separate [`Sprite`]s, so that a view on a GPU uploads little.
//!
//! ```
//! use std::sync::Arc;
//! use erdwerk_landscape::{Landscape, Material, MaterialTable, Rect};
//! use erdwerk_paint::{Painter, RgbaImage, Style, Textures};
//!
//! let mut brick = Material::new("Brick");
//! brick.density = 80;
//! brick.texture_overlay = "red".into();
//! let table = Arc::new(MaterialTable::new(vec![brick])?);
//! let brick = table.index_of("Brick").ok_or("no brick")?;
//! let mut landscape = Landscape::new(table, 640, 480)?;
//!
//! let mut textures = Textures::default();
//! textures.insert("red", RgbaImage::from_pixel(4, 4, [200, 60, 40, 255].into()));
//! let mut painter = Painter::new(textures, Style::default());
//! painter.update(&landscape);
//!
//! landscape.fill(Rect::new(100, 100, 20, 20), brick);
//! let repainted = painter.update(&landscape).iter().map(|part| part.width * part.height);
//! assert!(repainted.sum::<u32>() < 640 * 480 / 10);
//! assert_eq!(painter.terrain().get_pixel(110, 110).0, [200, 60, 40, 255]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codes;
mod file;
mod look;
mod overlay;
mod painter;
mod preview;
mod sheet;
mod style;
mod terrain;
mod textures;

pub use codes::{CODES, NOT_FILMED};
pub use file::{Gif, IndexedPicture, PictureError, decode_picture, encode_png, picture_size};
pub use file::{Palette, encode_indexed_bmp, replace_indices};
pub use image::{self, RgbaImage};
pub use overlay::Sprite;
pub use painter::Painter;
pub use preview::{loose_preview, palette_colours, swatch};
pub use sheet::{map_picture, sheet};
pub use style::{Sky, Style};
pub use terrain::Region;
pub use textures::Textures;
