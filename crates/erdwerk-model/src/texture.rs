//! Decoded pictures.

use std::fmt;
use std::path::{Path, PathBuf};

/// The top level of a picture or a cube map.
#[derive(Clone, PartialEq, Eq)]
pub struct TextureData {
    path: PathBuf,
    width: u32,
    height: u32,
    faces: Vec<Vec<u8>>,
}

impl TextureData {
    /// # Panics
    ///
    /// Unless there are one or six `faces`, each of `width` by `height` RGBA texels, and not empty.
    pub fn new(path: &Path, width: u32, height: u32, faces: Vec<Vec<u8>>) -> Self {
        let len = 4 * width as usize * height as usize;
        assert!(
            matches!(faces.len(), 1 | 6) && len > 0 && faces.iter().all(|face| face.len() == len)
        );
        Self { path: path.into(), width, height, faces }
    }

    /// The file; for a cube map of six files, the first.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Never 0.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Never 0.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// One, or six in the order +X, -X, +Y, -Y, +Z, -Z. Each is laid out as [`Self::texels`].
    pub fn faces(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.faces.iter().map(Vec::as_slice)
    }

    /// The first face: RGBA with straight alpha, top row first.
    pub fn texels(&self) -> &[u8] {
        &self.faces[0]
    }

    /// Whether it has six faces.
    pub fn is_cube(&self) -> bool {
        self.faces.len() == 6
    }

    /// Whether any texel is less than opaque.
    pub fn has_alpha(&self) -> bool {
        self.faces
            .iter()
            .any(|face| face.as_chunks::<4>().0.iter().any(|texel| texel[3] != u8::MAX))
    }
}

/// Leaves out the texels.
impl fmt::Debug for TextureData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "TextureData({:?}, {} x {} x {})",
            self.path,
            self.width,
            self.height,
            self.faces.len()
        )
    }
}
