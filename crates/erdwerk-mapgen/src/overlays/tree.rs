//! The overlays of `Landscape.txt`, and where they come to lie.

use std::ops::Range;

use crate::context::Context;
use crate::grid::{Cell, Rect};

/// The coordinates that shapes work with are multiplied by this, unless they are zoomed.
pub(super) const UNZOOMED: i32 = 100;

#[derive(Clone, Copy, Debug)]
pub(super) enum Length {
    Cells(i32),
    Percent(i32),
}

impl Length {
    pub(super) fn of(self, whole: i32) -> i32 {
        match self {
            Self::Cells(cells) => cells,
            Self::Percent(percent) => percent.wrapping_mul(whole) / 100,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Solid,
    Random,
    Checker,
    Bozo,
    Sine,
    Boxes,
    RandomChecker,
    Lines,
    Border,
    Mandelbrot,
    Gradient,
    Script,
    RandomAll,
    Polygon,
}

#[rustfmt::skip]
pub(super) const SHAPES: [(&str, Shape); 14] = [
    ("solid", Shape::Solid), ("random", Shape::Random), ("checker", Shape::Checker), ("bozo", Shape::Bozo),
    ("sin", Shape::Sine), ("boxes", Shape::Boxes), ("rndchecker", Shape::RandomChecker), ("lines", Shape::Lines),
    ("border", Shape::Border), ("mandel", Shape::Mandelbrot), ("gradient", Shape::Gradient),
    ("script", Shape::Script), ("rndall", Shape::RandomAll), ("poly", Shape::Polygon),
];

/// How an overlay is joined to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Join {
    And,
    Or,
    Xor,
}

/// An overlay as it is written. A template's copy starts with the same.
#[derive(Clone, Debug)]
pub(super) struct Fields {
    pub corner: [Length; 2],
    pub size: [Length; 2],
    pub offset: [Length; 2],
    pub material: Option<String>,
    pub texture: Option<String>,
    pub shape: Shape,
    /// `a` and `b`.
    pub parameters: [Length; 2],
    /// What coordinates are multiplied by.
    pub zoom: [i32; 2],
    pub turbulence: i32,
    pub lambda: i32,
    pub rotation: i32,
    /// 0 leaves it to chance.
    pub seed: i32,
    pub is_underground: bool,
    pub is_inverted: bool,
    pub has_loose_bounds: bool,
    pub is_group: bool,
    pub is_mask: bool,
    pub points: Vec<[Length; 2]>,
}

impl Default for Fields {
    fn default() -> Self {
        Self {
            corner: [Length::Cells(0); 2],
            size: [Length::Percent(100); 2],
            offset: [Length::Cells(0); 2],
            material: None,
            texture: None,
            shape: Shape::Solid,
            parameters: [Length::Cells(0); 2],
            zoom: [UNZOOMED; 2],
            turbulence: 0,
            lambda: 0,
            rotation: 0,
            seed: 0,
            is_underground: true,
            is_inverted: false,
            has_loose_bounds: false,
            is_group: false,
            is_mask: false,
            points: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Overlay {
    /// Empty for most.
    pub name: String,
    /// The word that it starts with.
    pub span: Range<usize>,
    pub fields: Fields,
    /// Positions in the list of all overlays.
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub join: Option<Join>,
    pub placed: Placed,
}

/// What an overlay's fields come to in its parent.
#[derive(Clone, Debug, Default)]
pub(super) struct Placed {
    pub corner: [i32; 2],
    pub size: [i32; 2],
    pub offset: [i32; 2],
    pub seed: i32,
    pub paint: Cell,
    /// In the coordinates of a shape that is not zoomed.
    pub points: Vec<[i32; 2]>,
}

impl Placed {
    pub(super) fn bounds(&self) -> Rect {
        Rect::sized(self.corner[0], self.corner[1], self.size[0], self.size[1])
    }

    fn within(&self, lengths: [Length; 2]) -> [i32; 2] {
        [0, 1].map(|axis| lengths[axis].of(self.size[axis]))
    }

    fn point(&self, lengths: [Length; 2]) -> [i32; 2] {
        [0, 1].map(|axis| self.within(lengths)[axis].wrapping_add(self.corner[axis]))
    }
}

/// Places an overlay, then its children. One without a parent gets `size`. Templates are placed as
/// well, since they too draw seeds and add to the palette.
pub(super) fn place(overlays: &mut [Overlay], at: usize, size: [i32; 2], context: &mut Context) {
    let fields = &overlays[at].fields;
    let mut placed = match overlays[at].parent.map(|parent| &overlays[parent].placed) {
        Some(parent) => Placed {
            corner: parent.point(fields.corner),
            size: parent.within(fields.size),
            offset: parent.within(fields.offset),
            ..Placed::default()
        },
        None => Placed { size, ..Placed::default() },
    };
    placed.points = fields
        .points
        .iter()
        .map(|&point| placed.point(point).map(|at| at.wrapping_mul(UNZOOMED)))
        .collect();
    placed.paint = paint(fields, context);
    placed.seed = match fields.seed {
        0 => context.chance.below(1 << 15) << 16 | context.chance.below(1 << 16),
        seed => seed,
    };
    overlays[at].placed = placed;
    for child in overlays[at].children.clone() {
        place(overlays, child, size, context);
    }
}

/// Without a material it is sky. With a full palette, the material's usual texture stands in.
fn paint(fields: &Fields, context: &mut Context) -> Cell {
    let Some(material) = &fields.material else { return [0, 0] };
    let palette = &mut context.palette;
    let textured = fields
        .texture
        .as_ref()
        .and_then(|texture| palette.material(&format!("{material}-{texture}")).ok());
    let foreground = textured.or_else(|| palette.material(material).ok()).unwrap_or(0);
    [foreground, if fields.is_underground { palette.material("Tunnel").unwrap_or(0) } else { 0 }]
}
