//! Writes Ogre's binary files: a version line, then nested chunks, little-endian.

mod mesh;
mod skeleton;

pub(crate) use mesh::mesh;
pub(crate) use skeleton::skeleton;

const HEADER: u16 = 0x1000;

struct Writer(Vec<u8>);

impl Writer {
    fn new(version: &str) -> Self {
        let mut writer = Self(Vec::new());
        writer.shorts([HEADER]).line(version);
        writer
    }

    fn chunk(&mut self, id: u16, body: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let start = self.0.len();
        body(self.shorts([id]).long(0));
        let length = (self.0.len() - start) as u32;
        self.0[start + 2..start + 6].copy_from_slice(&length.to_le_bytes());
        self
    }

    /// One chunk for each item.
    fn chunks<T>(
        &mut self,
        id: u16,
        items: impl IntoIterator<Item = T>,
        body: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items.into_iter().fold(self, |writer, item| writer.chunk(id, |writer| body(writer, item)))
    }

    fn line(&mut self, text: &str) -> &mut Self {
        self.0.extend(text.bytes().chain([b'\n']));
        self
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.0.push(flag.into());
        self
    }

    fn shorts(&mut self, values: impl IntoIterator<Item = u16>) -> &mut Self {
        self.0.extend(values.into_iter().flat_map(u16::to_le_bytes));
        self
    }

    fn long(&mut self, value: usize) -> &mut Self {
        self.0.extend((value as u32).to_le_bytes());
        self
    }

    /// Rounded, so that the last digits of a platform's sine do not reach the file.
    fn floats(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        let rounded = values.into_iter().map(|value| (value * 4096.0).round() / 4096.0 + 0.0);
        self.0.extend(rounded.flat_map(f32::to_le_bytes));
        self
    }
}
