//! Chooses the few colours that stand for many.

use glam::Vec3;

pub(super) type Rgb = [u8; 3];

/// More samples than this change a palette too little to be worth their time.
const MAX_SAMPLES: usize = 60_000;
/// How much the eye minds an error in red, green and blue.
const WEIGHTS: [u32; 3] = [2, 4, 2];
const CACHE_BITS: u32 = 15;

/// The weighted squared distance. A step of `n` in all three channels gives `8 n²`.
pub(super) fn distance(a: Rgb, b: Rgb) -> u32 {
    let square = |c: usize| WEIGHTS[c] * u32::from(a[c].abs_diff(b[c])).pow(2);
    square(0) + square(1) + square(2)
}

pub(super) struct Palette {
    colours: Vec<Rgb>,
    /// Earlier answers of [`Palette::nearest`]: the colour above the index.
    cache: Vec<Option<u32>>,
}

impl Palette {
    /// Splits the pixels into at most `limit` clusters, always the one with the largest error.
    pub(crate) fn fit(pixels: &[Rgb], limit: usize) -> Self {
        // An odd stride does not fall into step with the usual widths.
        let stride = (pixels.len() / MAX_SAMPLES) | 1;
        let mut clusters = vec![Cluster::new(pixels.iter().copied().step_by(stride).collect())];
        while clusters.len() < limit {
            let splittable = (0..clusters.len()).filter(|&at| clusters[at].is_worth_splitting());
            let Some(worst) = splittable.max_by_key(|&at| clusters[at].error()) else { break };
            let halves = clusters.swap_remove(worst).split();
            clusters.extend(halves);
        }
        let colours = clusters.iter().map(|cluster| cluster.mean).collect();
        Self { colours, cache: vec![None; 1 << CACHE_BITS] }
    }

    pub(crate) fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// The `preferred` index if it adds no more error than `slack`, else the nearest.
    pub(crate) fn nearest_unless(&mut self, preferred: u8, slack: u32, colour: Rgb) -> u8 {
        let nearest = self.nearest(colour);
        let error = |index: u8| distance(self.colours[usize::from(index)], colour);
        if error(preferred) <= error(nearest) + slack { preferred } else { nearest }
    }

    /// One of the two indices around a colour. Over all thresholds, 0 to 15, they mix to it.
    pub(crate) fn dithered(&mut self, colour: Rgb, threshold: u8) -> u8 {
        let point = |colour: Rgb| Vec3::from(colour.map(f32::from));
        let nearest = self.nearest(colour);
        let near = point(self.colours[usize::from(nearest)]);
        let error = point(colour) - near;
        if error.length_squared() <= 3.0 {
            return nearest;
        }
        let mut further = [2.0, 4.0].into_iter().map(|factor| {
            self.nearest((near + error * factor).to_array().map(|channel| channel as u8))
        });
        let beyond = further.find(|&index| index != nearest).unwrap_or(nearest);
        let gap = point(self.colours[usize::from(beyond)]) - near;
        let is_past = 16.0 * error.dot(gap) > (f32::from(threshold) + 0.5) * gap.length_squared();
        if is_past { beyond } else { nearest }
    }

    /// The index of the closest colour.
    fn nearest(&mut self, colour: Rgb) -> u8 {
        let key = u32::from_be_bytes([0, colour[0], colour[1], colour[2]]);
        let slot = &mut self.cache[(key.wrapping_mul(0x9E37_79B1) >> (32 - CACHE_BITS)) as usize];
        if let Some(known) = slot.filter(|known| known >> 8 == key) {
            return known as u8;
        }
        let mut best = u32::MAX;
        for (index, &candidate) in (0..).zip(&self.colours) {
            best = best.min(distance(candidate, colour) << 8 | index);
        }
        *slot = Some(key << 8 | best & 0xFF);
        best as u8
    }
}

struct Cluster {
    pixels: Vec<Rgb>,
    mean: Rgb,
    /// The weighted sum of squared errors in each channel.
    errors: [u64; 3],
}

impl Cluster {
    fn new(pixels: Vec<Rgb>) -> Self {
        let count = pixels.len().max(1) as u64;
        let sum = |c: usize| pixels.iter().map(|pixel| u64::from(pixel[c])).sum::<u64>();
        let mean = [0, 1, 2].map(|c| ((sum(c) + count / 2) / count) as u8);
        let errors = [0, 1, 2].map(|c| {
            let squares = pixels.iter().map(|pixel| u64::from(pixel[c].abs_diff(mean[c])).pow(2));
            squares.sum::<u64>() * u64::from(WEIGHTS[c])
        });
        Self { pixels, mean, errors }
    }

    fn error(&self) -> u64 {
        self.errors.iter().sum()
    }

    /// Colours that nobody could tell apart would only make the file larger.
    fn is_worth_splitting(&self) -> bool {
        self.error() > 16 * self.pixels.len() as u64
    }

    /// Cuts the channel with the largest error at its mean.
    fn split(self) -> [Self; 2] {
        let channel = (0..3).max_by_key(|&c| self.errors[c]).unwrap_or(0);
        let highest = self.pixels.iter().map(|pixel| pixel[channel]).max().unwrap_or(0);
        // The rounded mean can equal the highest value, which would leave one half empty.
        let cut = self.mean[channel].min(highest.saturating_sub(1));
        let (low, high) = self.pixels.into_iter().partition(|pixel| pixel[channel] <= cut);
        [Self::new(low), Self::new(high)]
    }
}
