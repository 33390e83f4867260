//! What a script is given, and the only way in which it reaches the world.

/// The nine parameters of a reaction's function, in order.
///
/// A call writes back what the script assigned to `x`, `y`, `xdir`, `ydir` and `material`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::exhaustive_structs, reason = "the format gives a function these nine")]
pub struct Parameters {
    /// The loose pixel's column.
    pub x: i32,
    /// The loose pixel's row.
    pub y: i32,
    /// The column of the cell that it hits.
    pub landscape_x: i32,
    /// The row of the cell that it hits.
    pub landscape_y: i32,
    /// Its speed to the right, in 1/100 pixel a frame.
    pub xdir: i32,
    /// Its speed downwards, in 1/100 pixel a frame.
    pub ydir: i32,
    /// Its material. If the script assigns a number that no material has, this becomes -1.
    pub material: i32,
    /// The material that it hits; -1 is sky.
    pub hit_material: i32,
    /// 0 for a position event, 1 for a move, 2 for a mass move.
    pub event: i32,
}

impl Parameters {
    pub(crate) const COUNT: usize = 9;
    /// The positions of `x`, `y`, `xdir`, `ydir` and `material`.
    pub(crate) const WRITABLE: [usize; 5] = [0, 1, 4, 5, 6];

    pub(crate) fn in_order(&self) -> [i32; Self::COUNT] {
        let Self { x, y, landscape_x, landscape_y, xdir, ydir, material, hit_material, event } =
            *self;
        [x, y, landscape_x, landscape_y, xdir, ydir, material, hit_material, event]
    }

    pub(crate) fn writable(&mut self) -> [&mut i32; 5] {
        [&mut self.x, &mut self.y, &mut self.xdir, &mut self.ydir, &mut self.material]
    }
}

/// The world around a script.
///
/// Materials are numbers, and -1 is sky. Those that a script passes have been checked to exist;
/// positions and speeds can be anything.
pub trait Host {
    /// A number from 0 to `range - 1`; `range` is positive. Determinism is up to this.
    fn random(&mut self, range: i32) -> i32;

    /// The material of a cell.
    fn material_at(&self, x: i32, y: i32) -> i32;

    /// The temperature, from -100 to 100.
    fn temperature(&self) -> i32;

    /// Adds a pixel, with a speed in 1/100 pixel a frame in case it comes loose. False if it found no place.
    ///
    /// If this raises reactions at once, bound how deep they nest: see [`Program::runaway`](crate::Program::runaway).
    fn insert_material(&mut self, material: i32, x: i32, y: i32, xdir: i32, ydir: i32) -> bool;

    /// Throws 1 to 10,000 loose pixels in all directions, at a speed in 1/10 pixel a frame.
    fn cast_pxs(&mut self, material: i32, count: i32, speed: i32, x: i32, y: i32);

    /// Takes a pixel from the liquid at a cell and returns its material, or -1 if there is no liquid.
    fn extract_liquid(&mut self, x: i32, y: i32) -> i32;

    /// Shows a puff of smoke.
    fn smoke(&mut self, _x: i32, _y: i32, _size: i32) {}

    /// Plays a sound.
    fn sound(&mut self, _name: &str) {}

    /// Shows a particle.
    fn particle(&mut self, _name: &str, _x: i32, _y: i32) {}

    /// The wind at a cell, from -100 to 100.
    fn wind(&self, _x: i32, _y: i32) -> i32 {
        0
    }

    /// The number of the current frame.
    fn frame(&self) -> i32 {
        0
    }

    /// The landscape's width and height.
    fn size(&self) -> [i32; 2] {
        [0, 0]
    }
}
