//! The landscape as RGBA pixels.

use std::mem::MaybeUninit;
use std::sync::Arc;

use erdwerk_paint::RgbaImage;

use crate::handles::Handle;
use crate::landscape::{landscape_of, no_landscape};
use crate::run::Run;
use crate::status::Status;

/// Rows of pixels from the top down, with no gaps. A pixel is four bytes: red, green, blue, alpha.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Image {
    /// The top left pixel.
    pub pixels: *const u8,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Image {
    fn of(image: &RgbaImage) -> Self {
        Self { pixels: image.as_ptr(), width: image.width(), height: image.height() }
    }
}

/// A rectangle of pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// At least 1.
    pub width: u32,
    /// At least 1.
    pub height: u32,
}

/// A loose pixel, a flame or a puff of smoke: a parallelogram filled with a part of the atlas.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// In the landscape's pixels, where its top left, top right, bottom right and bottom left go.
    pub corners: [[f32; 2]; 4],
    /// The part's left, top, right and bottom in the atlas, from 0 to 1.
    pub uv: [f32; 4],
    /// Multiplies the atlas's colours.
    pub tint: [u8; 4],
}

/// How the landscape looks now.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// Sky, background and all that lies still.
    pub terrain: Image,
    /// The parts of the terrain that have changed since the last call; at first, all of it.
    pub changed: *const Tile,
    /// How many there are.
    pub changed_count: usize,
    /// What is drawn over the terrain, from back to front.
    pub sprites: *const Sprite,
    /// How many there are.
    pub sprite_count: usize,
    /// The picture that sprites are cut from.
    pub atlas: Image,
    /// Whether that has changed since the last call.
    pub is_atlas_new: bool,
}

/// Repaints what has changed in the landscape. The first call loads the textures.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_picture(
    run: *mut Run,
    picture: Option<&mut MaybeUninit<Picture>>,
) -> Status {
    Run::answer(run, picture, |Run { run, problems, loans, .. }| {
        landscape_of(run.simulation())?;
        if run.painter().is_none() {
            let (textures, style, unreadable) = run.setup().look();
            run.paint_with(textures, style);
            problems.extend(unreadable);
        }
        let (painter, landscape) = run.painter().ok_or_else(no_landscape)?;
        let old_atlas = painter.atlas().clone();
        // The painter's images change only in `update`, so they last until the next call.
        Ok(loans.lend("picture", |loan| {
            let changed = painter.update(landscape).iter();
            let changed =
                changed.map(|it| Tile { x: it.x, y: it.y, width: it.width, height: it.height });
            let (changed, changed_count) = loan.list(changed.collect());
            let sprites = painter.overlay(landscape).iter();
            let sprites =
                sprites.map(|it| Sprite { corners: it.corners, uv: it.uv, tint: it.tint });
            let (sprites, sprite_count) = loan.list(sprites.collect());
            Picture {
                terrain: Image::of(painter.terrain()),
                changed,
                changed_count,
                sprites,
                sprite_count,
                atlas: Image::of(painter.atlas()),
                is_atlas_new: !Arc::ptr_eq(&old_atlas, painter.atlas()),
            }
        }))
    })
}
