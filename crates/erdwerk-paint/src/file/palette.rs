//! The colours of one GIF frame.

use std::collections::BTreeSet;

use color_quant::NeuQuant;

/// The last of a palette's 256 entries is transparent.
const MAX_COLOURS: usize = 255;
/// The quantiser learns from one pixel in this many.
const SAMPLE_STRIDE: usize = 8;

/// A palette for some opaque `pixels`, as red, green and blue, and the index of each pixel in it.
///
/// If they have too many colours to keep, the quantiser learns from `min_samples` at least, and
/// `dither` says how much lighter each pixel should be taken.
pub(super) fn quantise(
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
    let samples = pixels.repeat((min_samples * SAMPLE_STRIDE).div_ceil(pixels.len()));
    let quantiser = NeuQuant::new(SAMPLE_STRIDE as i32, MAX_COLOURS, samples.as_flattened());
    let index = |(at, &[red, green, blue, alpha]): (usize, &[u8; 4])| {
        let [red, green, blue] = [red, green, blue].map(|c| c.saturating_add_signed(dither(at)));
        quantiser.index_of(&[red, green, blue, alpha]) as u8
    };
    (quantiser.color_map_rgb(), pixels.iter().enumerate().map(index).collect())
}
