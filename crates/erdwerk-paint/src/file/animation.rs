//! Animated GIFs. A frame holds only the pixels that changed, in a palette fitted to those.

use std::time::Duration;

use gif::{Encoder, Frame, Repeat};
use image::{Rgba, RgbaImage};

use super::PictureError;
use super::palette::{Palette, Rgb, distance};

/// A pixel that has moved no further than this since it was last stored is not stored again.
const UNCHANGED: u32 = 8 * 3 * 3;
/// Neighbours this close form a smooth area, in which bands would show.
const SMOOTH: u32 = 8 * 2 * 2;
/// Texture hides errors, so only one of so many of its pixels has a say in the palette.
const TEXTURE_STRIDE: usize = 7;
/// Repeating the previous pixel of a texture may add this much error. Runs compress well.
const RUN_SLACK: u32 = 8 * 3 * 3;
/// Thresholds in sixteenths. Unlike error diffusion, ordered dithering does not flicker.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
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
    reel: Option<Reel>,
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
        let reel = match &mut self.reel {
            Some(reel) => reel,
            empty => empty.insert(Reel::new(size)?),
        };
        if size != reel.size {
            return Err(PictureError::SizeChanged { first: reel.size, found: size });
        }
        if let Some(frame) = reel.frame_of_changes(picture) {
            reel.write_pending()?;
            reel.pending = Some(frame);
        }
        reel.pushed_time = reel.pushed_time.saturating_add(shown_for);
        Ok(())
    }

    /// The bytes of the file. Fails if there is no frame.
    pub fn finish(self) -> Result<Vec<u8>, PictureError> {
        let mut reel = self.reel.ok_or(PictureError::NoFrames)?;
        reel.write_pending()?;
        reel.encoder.into_inner().map_err(PictureError::encoder)
    }
}

impl std::fmt::Debug for Gif {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let size = self.reel.as_ref().map(|reel| reel.size);
        formatter.debug_struct("Gif").field("size", &size).finish_non_exhaustive()
    }
}

struct Reel {
    encoder: Encoder<Vec<u8>>,
    size: [u32; 2],
    /// Each pixel's true colour when it was last stored.
    stored: Vec<Option<Rgb>>,
    /// The newest frame, held back because identical ones after it only lengthen its delay.
    pending: Option<Frame<'static>>,
    pushed_time: Duration,
    written_centiseconds: u128,
}

impl Reel {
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
            if stored.is_none_or(|old| distance(old, colour) > UNCHANGED) {
                *stored = Some(colour);
                places.push([x as u16, y as u16]);
                colours.push(colour);
            }
        }
        let (top, bottom) = (places.first()?[1], places.last()?[1]);
        let left = places.iter().map(|place| place[0]).min()?;
        let right = places.iter().map(|place| place[0]).max()?;
        let (width, height) = (right - left + 1, bottom - top + 1);

        // Each palette entry costs three bytes, which a handful of pixels would not repay.
        let limit = (colours.len() / 24).clamp(32, 256).next_power_of_two() - 1;
        let is_smooth = |at: usize| {
            at >= 2 && colours[at - 2..at].iter().all(|&near| distance(near, colours[at]) <= SMOOTH)
        };
        // Few pixels are all asked, so that a small picture keeps each of its colours.
        let is_asked =
            |&at: &usize| is_smooth(at) || at % TEXTURE_STRIDE == 0 || colours.len() < 4096;
        let asked: Vec<_> = (0..colours.len()).filter(is_asked).map(|at| colours[at]).collect();
        let mut palette = Palette::fit(&asked, limit);
        let transparent = palette.colours().len() as u8;
        let mut buffer = vec![transparent; usize::from(width) * usize::from(height)];
        let mut previous = 0;
        for (at, [x, y]) in places.into_iter().enumerate() {
            previous = match is_smooth(at) {
                true => {
                    palette.dithered(colours[at], DITHER[usize::from(y % 4)][usize::from(x % 4)])
                }
                false => palette.nearest_unless(previous, RUN_SLACK, colours[at]),
            };
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = previous;
        }
        Some(Frame {
            left,
            top,
            width,
            height,
            buffer: buffer.into(),
            transparent: Some(transparent),
            palette: Some([palette.colours().as_flattened(), &[0; 3]].concat()),
            ..Frame::default()
        })
    }
}

fn over_white(Rgba([red, green, blue, alpha]): Rgba<u8>) -> Rgb {
    [red, green, blue].map(|c| 255 - (u16::from(255 - c) * u16::from(alpha) / 255) as u8)
}
