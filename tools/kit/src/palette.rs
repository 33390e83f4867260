//! The kit's colours. Each is a column of one shared texture, darker towards the ground.

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub column: u32,
    pub colour: [u8; 3],
    pub specular: u8,
    /// How much of the team colour it takes.
    pub tint: u8,
}

const fn paint(column: u32, rgb: u32, specular: u8, tint: u8) -> Paint {
    Paint { column, colour: [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8], specular, tint }
}

pub(crate) const TEAM: Paint = paint(0, 0xf2f2f0, 40, 255);
pub(crate) const TEAM_DARK: Paint = paint(1, 0xaeb0b4, 30, 255);
pub(crate) const ARMOUR: Paint = paint(2, 0xd9d2bc, 25, 0);
pub(crate) const STEEL: Paint = paint(3, 0x555d6b, 50, 0);
pub(crate) const METAL: Paint = paint(4, 0xaab4c0, 120, 0);
pub(crate) const RUBBER: Paint = paint(5, 0x2c2e34, 5, 0);
pub(crate) const GLASS: Paint = paint(6, 0x58c8f0, 170, 0);
pub(crate) const LAMP: Paint = paint(7, 0xfff0b0, 90, 0);
pub(crate) const HAZARD: Paint = paint(8, 0xffb82e, 40, 0);
pub(crate) const CONCRETE: Paint = paint(9, 0xc4bdae, 0, 0);
pub(crate) const STONE: Paint = paint(10, 0x8e897f, 0, 0);
pub(crate) const OLIVE: Paint = paint(11, 0x7c8450, 10, 0);
pub(crate) const RED: Paint = paint(12, 0xe2482f, 60, 0);
pub(crate) const LEATHER: Paint = paint(13, 0x8a5634, 15, 0);
pub(crate) const WHITE: Paint = paint(14, 0xf8f8f4, 30, 0);
pub(crate) const SHADE: Paint = paint(15, 0x1a1c22, 0, 0);

pub(crate) const ALL: [Paint; 16] = [
    TEAM, TEAM_DARK, ARMOUR, STEEL, METAL, RUBBER, GLASS, LAMP, HAZARD, CONCRETE, STONE, OLIVE,
    RED, LEATHER, WHITE, SHADE,
];
