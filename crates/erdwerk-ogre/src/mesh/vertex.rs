//! Decodes interleaved vertex buffers of any element type.

use erdwerk_model::{Vertices, unit_rotation};
use glam::{Quat, Vec2, Vec3, Vec4};
use half::f16;

use crate::chunk::ByteOrder;

/// What an element means, by Ogre's numbers.
pub(super) mod semantic {
    pub(crate) const POSITION: u16 = 1;
    pub(crate) const BLEND_WEIGHTS: u16 = 2;
    pub(crate) const BLEND_INDICES: u16 = 3;
    pub(crate) const NORMAL: u16 = 4;
    pub(crate) const COLOUR: u16 = 5;
    pub(crate) const UV: u16 = 7;
    pub(crate) const TANGENT: u16 = 9;
}

/// How an element is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// So many numbers, taken as they are.
    Plain(Scalar, usize),
    /// So many integers, whose whole range stands for -1 or 0 to 1.
    Normalised(Scalar, usize),
    /// A 32-bit word with red in its low byte.
    Abgr,
    /// A 32-bit word with blue in its low byte.
    Argb,
    /// Three signed 10-bit numbers and a 2-bit one.
    Packed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    F16,
    F32,
    F64,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
}

impl Scalar {
    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::F16 | Self::I16 | Self::U16 => 2,
            Self::F32 | Self::I32 | Self::U32 => 4,
            Self::F64 => 8,
        }
    }

    fn greatest(self) -> f32 {
        match self {
            Self::I8 => 127.0,
            Self::U8 => 255.0,
            Self::I16 => 32_767.0,
            Self::U16 => 65_535.0,
            _ => 1.0,
        }
    }

    fn decode(self, bytes: &[u8], index: usize, order: ByteOrder) -> f32 {
        match self {
            Self::F16 => f16::from_le_bytes(order.value(bytes, index)).to_f32(),
            Self::F32 => f32::from_le_bytes(order.value(bytes, index)),
            Self::F64 => f64::from_le_bytes(order.value(bytes, index)) as f32,
            Self::I8 => bytes[index].cast_signed().into(),
            Self::U8 => bytes[index].into(),
            Self::I16 => i16::from_le_bytes(order.value(bytes, index)).into(),
            Self::U16 => u16::from_le_bytes(order.value(bytes, index)).into(),
            Self::I32 => i32::from_le_bytes(order.value(bytes, index)) as f32,
            Self::U32 => u32::from_le_bytes(order.value(bytes, index)) as f32,
        }
    }
}

impl Format {
    /// The format of a type number in Ogre up to 14.
    pub(crate) fn classic(number: u16) -> Option<Self> {
        let run_from = |first: u16, scalar| Self::Plain(scalar, usize::from(number - first) + 1);
        Some(match number {
            0..=3 => run_from(0, Scalar::F32),
            4 | 11 => Self::Abgr,
            5..=8 => run_from(5, Scalar::I16),
            9 => Self::Plain(Scalar::U8, 4),
            10 => Self::Argb,
            12..=15 => run_from(12, Scalar::F64),
            16..=19 => run_from(16, Scalar::U16),
            20..=23 => run_from(20, Scalar::I32),
            24..=27 => run_from(24, Scalar::U32),
            28 => Self::Plain(Scalar::I8, 4),
            29 => Self::Normalised(Scalar::I8, 4),
            30 => Self::Normalised(Scalar::U8, 4),
            31 => Self::Normalised(Scalar::I16, 2),
            32 => Self::Normalised(Scalar::I16, 4),
            33 => Self::Normalised(Scalar::U16, 2),
            34 => Self::Normalised(Scalar::U16, 4),
            35 => Self::Packed,
            36..=39 => run_from(36, Scalar::F16),
            _ => return None,
        })
    }

    /// The format of a type number in Ogre-Next, which gives 35 and 36 another meaning.
    pub(crate) fn next(number: u16) -> Option<Self> {
        match number {
            0..35 => Self::classic(number),
            35 => Some(Self::Plain(Scalar::F16, 2)),
            36 => Some(Self::Plain(Scalar::F16, 4)),
            _ => None,
        }
    }

    pub(crate) fn components(self) -> usize {
        match self {
            Self::Plain(_, count) | Self::Normalised(_, count) => count,
            Self::Abgr | Self::Argb | Self::Packed => 4,
        }
    }

    pub(crate) fn size(self) -> usize {
        match self {
            Self::Plain(scalar, count) | Self::Normalised(scalar, count) => scalar.size() * count,
            Self::Abgr | Self::Argb | Self::Packed => 4,
        }
    }

    /// The element at the start of `bytes`, filled up from (0, 0, 0, 1).
    fn decode(self, bytes: &[u8], order: ByteOrder) -> Vec4 {
        let numbers = |scalar: Scalar, count| {
            let number = |index| {
                if index < count { scalar.decode(bytes, index, order) } else { Vec4::W[index] }
            };
            Vec4::from_array(std::array::from_fn(number))
        };
        let colour = || Vec4::from_array(order.value::<4>(bytes, 0).map(f32::from)) / 255.0;
        match self {
            Self::Plain(scalar, count) => numbers(scalar, count),
            Self::Normalised(scalar, count) => {
                let value = (numbers(scalar, count) / scalar.greatest()).max(Vec4::NEG_ONE);
                if count < 4 { value.with_w(1.0) } else { value }
            }
            Self::Abgr => colour(),
            Self::Argb => {
                let [blue, green, red, alpha] = colour().to_array();
                Vec4::new(red, green, blue, alpha)
            }
            Self::Packed => {
                let word = i32::from_le_bytes(order.value(bytes, 0));
                let field = |shift: u32| ((word << shift) >> 22) as f32 / 511.0;
                Vec4::new(field(22), field(12), field(2), (word >> 30) as f32).max(Vec4::NEG_ONE)
            }
        }
    }
}

/// One element of every vertex in a buffer. Its reader has checked that it lies within the stride.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    pub buffer: &'a [u8],
    pub stride: usize,
    pub offset: usize,
    pub format: Format,
    pub order: ByteOrder,
}

impl Column<'_> {
    pub(crate) fn values(self) -> impl ExactSizeIterator<Item = Vec4> {
        self.buffer
            .chunks_exact(self.stride)
            .map(move |vertex| self.format.decode(&vertex[self.offset..], self.order))
    }

    /// The first `N` components of each value, made into a `T`.
    fn collect<const N: usize, T>(self, make: impl Fn([f32; N]) -> T) -> Vec<T> {
        match self.format {
            // Nearly every real file; this loop is a strided copy.
            Format::Plain(Scalar::F32, count) if count >= N && self.order == ByteOrder::Little => {
                let vertices = self.buffer.chunks_exact(self.stride);
                vertices
                    .map(|vertex| make(ByteOrder::Little.floats(&vertex[self.offset..])))
                    .collect()
            }
            _ => {
                self.values().map(|value| make(std::array::from_fn(|index| value[index]))).collect()
            }
        }
    }

    /// Stores the column in `geometry` by its meaning. Of two with one meaning the first counts,
    /// except for UVs.
    pub(crate) fn store(self, meaning: u16, geometry: &mut Vertices) {
        match meaning {
            semantic::POSITION if geometry.positions.is_empty() => {
                geometry.positions = self.collect(Vec3::from_array)
            }
            semantic::NORMAL if geometry.normals.is_empty() => {
                geometry.normals = self.collect(Vec3::from_array)
            }
            semantic::TANGENT if geometry.tangents.is_empty() => {
                geometry.tangents = match self.format.components() {
                    4 => self.collect(Vec4::from_array),
                    _ => self.collect(|[x, y, z]| Vec4::new(x, y, z, 1.0)),
                };
            }
            semantic::COLOUR if geometry.colours.is_empty() => {
                let format = match self.format {
                    Format::Plain(Scalar::U8, count) => Format::Normalised(Scalar::U8, count),
                    other => other,
                };
                geometry.colours = Self { format, ..self }.values().map(colour_bytes).collect();
            }
            semantic::UV => geometry.uv_sets.push(self.collect(Vec2::from_array)),
            _ => {}
        }
    }

    /// As [`Self::store`], for Ogre-Next: there a normal of four normalised shorts is a quaternion,
    /// whose first two axes are the normal and the tangent.
    pub(crate) fn store_next(self, meaning: u16, geometry: &mut Vertices) {
        if meaning != semantic::NORMAL || self.format != Format::Normalised(Scalar::I16, 4) {
            return self.store(meaning, geometry);
        }
        let frames = self.values().map(|value| unit_rotation(Quat::from_vec4(value)));
        (geometry.normals, geometry.tangents) = frames
            .map(|frame| (frame * Vec3::X, (frame * Vec3::Y).extend(frame.w.signum())))
            .unzip();
    }
}

pub(super) fn colour_bytes(colour: Vec4) -> [u8; 4] {
    (colour * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}
