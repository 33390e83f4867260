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

/// A way to remove ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// Removes what can be dug.
    Dig,
    /// Removes what can be blasted, and shifts the rest.
    Blast,
    /// Loosens what can be dug.
    Shake,
    /// Removes everything.
    Clear,
}

/// Where a [`Tool`] works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are plain geometry")]
#[expect(clippy::exhaustive_enums, reason = "the games' tools have these two shapes")]
pub enum ScriptArea {
    /// Around a cell.
    Circle { x: i32, y: i32, radius: i32 },
    /// From its top left cell.
    Rectangle { x: i32, y: i32, width: i32, height: i32 },
}

/// What lies behind drawn ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "`DrawMaterialQuad` has these three modes")]
pub enum Behind<'a> {
    /// Sky.
    Sky,
    /// `Material` or `Material-texture`.
    Material(&'a str),
    /// What was there. Cells that are denser than the new ground are spared.
    Bridge,
}

/// The world around a script.
///
/// Materials are numbers, and -1 is sky. Those that a script passes have been checked to exist;
/// positions and speeds can be anything.
pub trait Host {
    /// A number from 0 to `range - 1`; `range` is positive. Determinism is up to this.
    fn random(&mut self, range: i32) -> i32;

    /// The same for a range of 2^31 or more, which is how OpenClonk reads a negative one.
    fn random_unsigned(&mut self, range: u32) -> u32 {
        let [high, low] = [(); 2].map(|()| self.random(1 << 16).cast_unsigned());
        (high << 16 | low) % range
    }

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

    /// Takes the top pixel of the body at a cell, whatever its density, and returns its material or -1.
    fn extract_material(&mut self, x: i32, y: i32) -> i32 {
        self.extract_liquid(x, y)
    }

    /// Removes ground. Digging yields no objects, since no object digs.
    fn clear(&mut self, _tool: Tool, _area: ScriptArea) {}

    /// Fills a polygon with `Material` or `Material-texture`. False if there is no such material.
    fn draw_quad(&mut self, _material: &str, _corners: [[i32; 2]; 4], _behind: Behind<'_>) -> bool {
        false
    }

    /// The material behind a cell.
    fn background_at(&self, _x: i32, _y: i32) -> i32 {
        -1
    }

    /// The name of a cell's texture; `None` for sky.
    fn texture_at(&self, _x: i32, _y: i32) -> Option<String> {
        None
    }

    /// How many cells have this material.
    fn material_count(&self, _material: i32) -> i32 {
        0
    }

    /// The bytes that were last given to [`set_variable`](Self::set_variable) for this name, or none.
    fn variable(&self, _name: &str) -> &[u8] {
        &[]
    }

    /// Keeps the value of a `static` variable, as a part of the world's state. False if it cannot.
    fn set_variable(&mut self, _name: &str, _value: &[u8]) -> bool {
        false
    }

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

    /// The wind where nothing shelters from it.
    fn open_wind(&self) -> i32 {
        self.wind(0, 0)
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
