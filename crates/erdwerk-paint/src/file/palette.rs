//! The colours of one GIF frame.

use std::collections::BTreeSet;

use color_quant::NeuQuant;

/// The last of a palette's 256 entries is transparent.
const MAX_COLOURS: usize = 255;
/// The quantiser learns from one pixel in this many.
const SAMPLE_STRIDE: usize = 8;
/// A palette is used again until its error has grown by this factor.
const TOLERANCE: f32 = 1.6;

/// Chooses the palettes of successive frames. Learning one takes most of a frame's time, so it
/// keeps the last for as long as that fits.
#[derive(Default)]
pub(super) struct Quantiser {
    /// With its mean squared error on the pixels that it was learnt from.
    last: Option<(NeuQuant, f32)>,
}

impl Quantiser {
    /// A palette for some opaque `pixels`, as red, green and blue, and the index of each pixel in it.
    ///
    /// If they have too many colours to keep, the palette is learnt from `min_samples` at least, and
    /// `dither` says how much lighter each pixel should be taken.
    pub(super) fn quantise(
        &mut self,
        pixels: &[[u8; 4]],
        min_samples: usize,
        dither: impl Fn(usize) -> i8,
    ) -> (Vec<u8>, Vec<u8>) {
        let mut distinct = BTreeSet::new();
        if pixels.iter().all(|&pixel| !distinct.insert(pixel) || distinct.len() <= MAX_COLOURS) {
            let colours = Vec::from_iter(distinct);
            let index = |pixel| colours.partition_point(|colour| colour < pixel) as u8;
            let palette = colours.iter().flat_map(|colour| &colour[..3]).copied().collect();
            return (palette, pixels.iter().map(index).collect());
        }
        let apply = |learnt: &NeuQuant| {
            let index = |(at, &[red, green, blue, alpha]): (usize, &[u8; 4])| {
                let [red, green, blue] =
                    [red, green, blue].map(|c| c.saturating_add_signed(dither(at)));
                learnt.index_of(&[red, green, blue, alpha]) as u8
            };
            let (palette, indices) =
                (learnt.color_map_rgb(), Vec::from_iter(pixels.iter().enumerate().map(index)));
            (mean_squared_error(pixels, &palette, &indices), (palette, indices))
        };
        if let Some((learnt, first_error)) = &self.last
            && let (error, result) = apply(learnt)
            && error <= first_error * TOLERANCE
        {
            return result;
        }
        let samples = pixels.repeat((min_samples * SAMPLE_STRIDE).div_ceil(pixels.len()));
        let learnt = NeuQuant::new(SAMPLE_STRIDE as i32, MAX_COLOURS, samples.as_flattened());
        let (error, result) = apply(&learnt);
        self.last = Some((learnt, error));
        result
    }
}

fn mean_squared_error(pixels: &[[u8; 4]], palette: &[u8], indices: &[u8]) -> f32 {
    let error = |(pixel, &index): (&[u8; 4], &u8)| {
        let shown = &palette[3 * usize::from(index)..][..3];
        shown.iter().zip(pixel).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum::<u64>()
    };
    pixels.iter().zip(indices).map(error).sum::<u64>() as f32 / pixels.len() as f32
}
