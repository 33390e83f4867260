//! Photoshop files. As in Ogre, only the merged picture of an RGB file is read.

use super::{CUT_SHORT, Decoded, check_size};

pub(super) const MAGIC: &[u8] = b"8BPS";
const RGB: usize = 3;

/// The bytes that are still to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..len).ok_or(CUT_SHORT)
    }

    /// A big-endian number of `len` bytes.
    fn number(&mut self, len: usize) -> Result<usize, &'static str> {
        Ok(self.take(len)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Undoes the PackBits coding of `len` bytes.
    fn unpack(&mut self, len: usize) -> Result<Vec<u8>, &'static str> {
        let mut bytes = Vec::new();
        while bytes.len() < len {
            match self.number(1)? {
                count @ 0..128 => bytes.extend(self.take(count + 1)?),
                128 => {}
                count => bytes.extend(std::iter::repeat_n(self.take(1)?[0], 257 - count)),
            }
        }
        if bytes.len() == len { Ok(bytes) } else { Err("its PSD data is damaged") }
    }
}

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let mut rest = Rest(bytes);
    let version = rest.take(MAGIC.len()).and_then(|_| rest.number(2))?;
    rest.take(6)?;
    let (channels, height, width) = (rest.number(2)?, rest.number(4)?, rest.number(4)?);
    let (bits, mode) = (rest.number(2)?, rest.number(2)?);
    if version != 1 || mode != RGB || channels < 3 || !matches!(bits, 8 | 16) {
        return Err("like Ogre, Erdwerk reads a PSD file only in RGB with 8 or 16 bits".into());
    }
    check_size(width as u32, height as u32, 1)?;
    // The palette, the resources and the layers.
    for _ in 0..3 {
        let len = rest.number(4)?;
        rest.take(len)?;
    }
    let is_packed = match rest.number(2)? {
        compression @ (0 | 1) => compression == 1,
        _ => return Err("its PSD compression is not known".into()),
    };
    if is_packed {
        // The length of each row, which unpacking finds by itself.
        rest.take(2 * height * channels)?;
    }

    let (step, mut planes) = (bits / 8, Vec::new());
    for _ in 0..channels.min(4) {
        let len = width * height * step;
        planes.push(if is_packed { rest.unpack(len)? } else { rest.take(len)?.into() });
    }
    let texel = |at: usize| {
        let alpha = planes.get(3).map_or(u8::MAX, |plane| plane[at * step]);
        let [red, green, blue] =
            [0, 1, 2].map(|channel| without_white(planes[channel][at * step], alpha));
        [red, green, blue, alpha]
    };
    Ok((width as u32, height as u32, vec![(0..width * height).flat_map(texel).collect()]))
}

/// The merged picture is stored as it looks on white.
fn without_white(level: u8, alpha: u8) -> u8 {
    let darkness = (u32::from(u8::MAX - level) * 255).checked_div(alpha.into());
    darkness.map_or(level, |darkness| 255_u32.saturating_sub(darkness) as u8)
}
