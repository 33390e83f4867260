//! Writes binary files that no tool writes any more.

/// Bytes in the making, in either byte order.
#[derive(Clone, Default)]
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
    big: bool,
}

pub(crate) const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 1.0];

impl Writer {
    /// A file header.
    pub(crate) fn new(version: &str, big: bool) -> Self {
        Self { bytes: Vec::new(), big }.u16s(&[0x1000]).line(version)
    }

    /// A file header and the start of a v1 mesh chunk.
    pub(crate) fn mesh(label: &str, big: bool) -> Self {
        Self::new(&format!("[MeshSerializer_{label}]"), big).chunk(0x3000).u8s(&[0])
    }

    fn values<const N: usize>(mut self, values: impl Iterator<Item = [u8; N]>) -> Self {
        for mut value in values {
            if self.big {
                value.reverse();
            }
            self.bytes.extend(value);
        }
        self
    }

    pub(crate) fn u8s(self, values: &[u8]) -> Self {
        self.values(values.iter().map(|value| [*value]))
    }

    pub(crate) fn u16s(self, values: &[u16]) -> Self {
        self.values(values.iter().map(|value| value.to_le_bytes()))
    }

    pub(crate) fn u32s(self, values: &[u32]) -> Self {
        self.values(values.iter().map(|value| value.to_le_bytes()))
    }

    pub(crate) fn halves(self, values: &[f32]) -> Self {
        self.values(values.iter().map(|&value| half::f16::from_f32(value).to_le_bytes()))
    }

    pub(crate) fn f32s(self, values: &[f32]) -> Self {
        self.values(values.iter().map(|value| value.to_le_bytes()))
    }

    pub(crate) fn f64s(self, values: &[f64]) -> Self {
        self.values(values.iter().map(|value| value.to_le_bytes()))
    }

    pub(crate) fn line(self, text: &str) -> Self {
        self.u8s(text.as_bytes()).u8s(b"\n")
    }

    /// A chunk header whose length, as in most real files, is wrong.
    pub(crate) fn chunk(self, id: u16) -> Self {
        self.sized_chunk(id, 100_000)
    }

    pub(crate) fn sized_chunk(self, id: u16, length: u32) -> Self {
        self.u16s(&[id]).u32s(&[length])
    }

    /// A submesh up to its geometry.
    pub(crate) fn submesh(self, material: &str, indices: &[u16]) -> Self {
        self.chunk(0x4000)
            .line(material)
            .u8s(&[0])
            .u32s(&[indices.len() as u32])
            .u8s(&[0])
            .u16s(indices)
    }

    /// A geometry with declared positions only.
    pub(crate) fn positions(self, coordinates: &[f32]) -> Self {
        let geometry = self.chunk(0x5000).u32s(&[coordinates.len() as u32 / 3]);
        geometry.buffer(0, 2, 1, 12).f32s(coordinates)
    }

    /// Declares one element in a buffer of its own; the data has to follow.
    pub(crate) fn buffer(self, source: u16, kind: u16, semantic: u16, stride: u16) -> Self {
        let declared = self.chunk(0x5100).chunk(0x5110).u16s(&[source, kind, semantic, 0, 0]);
        declared.chunk(0x5200).u16s(&[source, stride]).chunk(0x5210)
    }

    /// A padded box, as is usual.
    pub(crate) fn bounds(self) -> Self {
        self.chunk(0x9000).f32s(&[-99.0, -99.0, -99.0, 99.0, 99.0, 99.0, 200.0])
    }
}

impl AsRef<[u8]> for Writer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// A triangle with normals, colours and UVs, in the layout without declarations.
pub(crate) fn old_mesh(label: &str, big: bool) -> Writer {
    let positions = Writer::mesh(label, big)
        .submesh("1 - Default", &[0, 1, 2])
        .chunk(0x5000)
        .u32s(&[3])
        .f32s(&TRIANGLE);
    let normals = positions.chunk(0x5100).f32s(&[0.0, 0.0, 1.0].repeat(3));
    let colours = normals.chunk(0x5200).u32s(&[0x4433_2211; 3]);
    colours.chunk(0x5300).u16s(&[2]).f32s(&[0.5, 0.25].repeat(3)).bounds().sized_chunk(0x2201, 6)
}

/// An Ogre-Next triangle with half floats, a tangent quaternion, weights, a coarser level and
/// shadow copies.
pub(crate) fn next_mesh(revision: u8, big: bool) -> Writer {
    let label = ["v2.1", "v2.1 R1", "v2.1 R2"][usize::from(revision)];
    let mut file = Writer::new(&format!("[MeshSerializer_{label}]"), big).chunk(0x3000);
    file = if revision == 0 {
        file.u8s(&[0]).line("distance")
    } else {
        file.line("distance").u8s(&[2])
    };
    file = file.chunk(0x3200).u32s(&[0; 4]).chunk(0x4000).line("Rust");
    if revision == 2 {
        file = file.u8s(&[2]).u16s(&[7, 4]);
    }
    file = file.u8s(&[2]);
    for _ in 0..if revision == 0 { 1 } else { 2 } {
        file = file
            .chunk(0x4300)
            .u32s(&[3])
            .u8s(&[0])
            .u16s(&[0, 1, 2])
            .chunk(0x4330)
            .u32s(&[3])
            .u8s(&[1]);
        file = file
            .chunk(0x4331)
            .u8s(&[5, 36, 1, 32, 4, 35, 7, 9, 3, 1, 2])
            .chunk(0x4332)
            .u8s(&[0, 32]);
        for position in TRIANGLE.chunks(3) {
            // A quarter turn about z takes the x axis, the normal, to y.
            file = file
                .halves(position)
                .halves(&[1.0])
                .u16s(&[0, 0, 23_170, 23_170])
                .halves(&[0.5, 0.25]);
            file = file.u8s(&[1, 0, 0, 0]).f32s(&[0.75, 0.25]);
        }
        file = file.chunk(0x4300).u32s(&[3]).u8s(&[1]).u32s(&[0, 1, 2]).chunk(0x4340).u8s(&[0]);
    }
    file = file
        .chunk(0x6000)
        .line("a.skeleton")
        .chunk(0x8000)
        .line("distance")
        .u16s(&[2])
        .f32s(&[0.0, 50.0]);
    file.bounds().chunk(0xA000).chunk(0xA100).u16s(&[0]).line("barrel")
}
