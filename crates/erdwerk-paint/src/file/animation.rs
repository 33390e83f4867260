//! Animated GIFs. A frame holds only the pixels that changed, in a palette fitted to those.

use std::time::Duration;

use gif::{Encoder, Frame, Repeat};
use image::{Rgba, RgbaImage};

use super::PictureError;
use super::palette::Quantiser;

/// A pixel whose channels have changed by no more than this since it was last stored is not stored again.
const UNCHANGED: u8 = 4;
/// Ordered dithering, which hides bands in a sky.
const DITHER: [[i8; 4]; 4] = [[-4, 0, -3, 1], [2, -2, 3, -1], [-2, 1, -3, 0], [3, 0, 2, -1]];
/// Viewers show shorter frames for a tenth of a second.
const SHORTEST_CENTISECONDS: u128 = 2;

/// An animated GIF in the making, which loops for ever.
///
/// Frames are compressed as they come. Translucent pixels are laid over white.
///
/// ```
/// use std::time::Duration;
/// use erdwerk_paint::{Gif, RgbaImage};
///
/// let mut gif = Gif::new();
/// for red in [0, 128, 255] {
///     let frame = RgbaImage::from_pixel(16, 16, [red, 0, 0, 255].into());
///     gif.push(&frame, Duration::from_millis(100))?;
/// }
/// assert!(gif.finish()?.starts_with(b"GIF89a"));
/// # Ok::<(), erdwerk_paint::PictureError>(())
/// ```
#[derive(Default)]
pub struct Gif {
    stream: Option<Stream>,
}

impl Gif {
    /// An animation without frames. The first one sets its size.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends a frame. GIFs count in hundredths of a second; remainders carry over.
    ///
    /// Fails if no GIF can have its size, or the first frame had another.
    pub fn push(&mut self, picture: &RgbaImage, shown_for: Duration) -> Result<(), PictureError> {
        let size = [picture.width(), picture.height()];
        let stream = match &mut self.stream {
            Some(stream) => stream,
            empty => empty.insert(Stream::new(size)?),
        };
        if size != stream.size {
            return Err(PictureError::SizeChanged { first: stream.size, found: size });
        }
        if let Some(frame) = stream.frame_of_changes(picture) {
            stream.write_pending()?;
            stream.pending = Some(frame);
        }
        stream.pushed_time = stream.pushed_time.saturating_add(shown_for);
        Ok(())
    }

    /// The bytes of the file. Fails if there is no frame.
    pub fn finish(self) -> Result<Vec<u8>, PictureError> {
        let mut stream = self.stream.ok_or(PictureError::NoFrames)?;
        stream.write_pending()?;
        stream.encoder.into_inner().map_err(PictureError::encoder)
    }
}

impl std::fmt::Debug for Gif {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let size = self.stream.as_ref().map(|stream| stream.size);
        formatter.debug_struct("Gif").field("size", &size).finish_non_exhaustive()
    }
}

struct Stream {
    encoder: Encoder<Vec<u8>>,
    size: [u32; 2],
    /// Each pixel's true colour when it was last stored.
    stored: Vec<Option<[u8; 4]>>,
    /// The newest frame, held back because identical ones after it only lengthen its delay.
    pending: Option<Frame<'static>>,
    quantiser: Quantiser,
    pushed_time: Duration,
    written_centiseconds: u128,
}

impl Stream {
    fn new(size: [u32; 2]) -> Result<Self, PictureError> {
        let [Ok(width @ 1..), Ok(height @ 1..)] = size.map(u16::try_from) else {
            return Err(PictureError::GifSize(size));
        };
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &[]).map_err(PictureError::encoder)?;
        encoder.set_repeat(Repeat::Infinite).map_err(PictureError::encoder)?;
        Ok(Self {
            encoder,
            size,
            stored: vec![None; usize::from(width) * usize::from(height)],
            pending: None,
            quantiser: Quantiser::default(),
            pushed_time: Duration::ZERO,
            written_centiseconds: 0,
        })
    }

    fn write_pending(&mut self) -> Result<(), PictureError> {
        let Some(mut frame) = self.pending.take() else { return Ok(()) };
        let due =
            ((self.pushed_time.as_millis() + 5) / 10).saturating_sub(self.written_centiseconds);
        frame.delay = due.clamp(SHORTEST_CENTISECONDS, u16::MAX.into()) as u16;
        self.written_centiseconds += u128::from(frame.delay);
        self.encoder.write_frame(&frame).map_err(PictureError::encoder)
    }

    /// The smallest rectangle around what changed, transparent elsewhere.
    fn frame_of_changes(&mut self, picture: &RgbaImage) -> Option<Frame<'static>> {
        let (mut places, mut colours) = (Vec::new(), Vec::new());
        for ((x, y, pixel), stored) in picture.enumerate_pixels().zip(&mut self.stored) {
            let colour = over_white(*pixel);
            if stored.is_none_or(|old| (0..3).any(|c| old[c].abs_diff(colour[c]) > UNCHANGED)) {
                *stored = Some(colour);
                places.push([x as u16, y as u16]);
                colours.push(colour);
            }
        }
        let (top, bottom) = (places.first()?[1], places.last()?[1]);
        let left = places.iter().map(|place| place[0]).min()?;
        let right = places.iter().map(|place| place[0]).max()?;
        let (width, height) = (right - left + 1, bottom - top + 1);

        // Dithering costs bytes and samples cost time, so they go to the first frame: much of it stays in sight.
        let (mut palette, indices) = if self.pending.is_none() {
            let dither = |[x, y]: [u16; 2]| DITHER[usize::from(y % 4)][usize::from(x % 4)];
            Quantiser::default().quantise(&colours, 40_000, |at| dither(places[at]))
        } else {
            self.quantiser.quantise(&colours, 5000, |_| 0)
        };
        let transparent = (palette.len() / 3) as u8;
        palette.extend([0; 3]);
        let mut buffer = vec![transparent; usize::from(width) * usize::from(height)];
        for ([x, y], index) in places.into_iter().zip(indices) {
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index;
        }
        Some(Frame {
            left,
            top,
            width,
            height,
            buffer: buffer.into(),
            transparent: Some(transparent),
            palette: Some(palette),
            ..Frame::default()
        })
    }
}

fn over_white(Rgba([red, green, blue, alpha]): Rgba<u8>) -> [u8; 4] {
    [red, green, blue, 255].map(|c| 255 - (u16::from(255 - c) * u16::from(alpha) / 255) as u8)
}
