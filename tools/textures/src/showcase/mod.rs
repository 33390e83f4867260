//! The scenario that the showcase scene plays on.

mod map;
mod sky;

use crate::canvas::Picture;

/// The landscape's size in pixels.
const SIZE: [u32; 2] = [880, 440];

pub(crate) fn all() -> Vec<Picture> {
    let [foreground, background] = map::layers();
    vec![foreground, background, sky::picture()]
}
