//! The decoded pictures of a material set.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use erdwerk_ocm::MaterialSet;
use erdwerk_source::{Bytes, Diagnostic, Vfs};
use image::RgbaImage;
use rayon::prelude::*;

use crate::codes::TEXTURES_TOO_LARGE;
use crate::file::{IndexedPicture, decode_picture, picture_size};

/// For all textures together: 512 MiB, ten times what OpenClonk's take.
const MAX_TEXELS: u64 = 1 << 27;

/// Textures, normal maps and sprite sheets by name, ignoring case. Clones share the pixels.
#[derive(Clone, Default)]
pub struct Textures {
    by_name: BTreeMap<String, Texture>,
}

impl Textures {
    /// Replaces all textures by those of `set`, and reports the files that cannot be read.
    ///
    /// Files whose bytes are as they were at the last call are not decoded again.
    pub fn load(&mut self, vfs: &Vfs, set: &MaterialSet) -> Vec<Diagnostic> {
        let mut texels_left = MAX_TEXELS;
        let files: Vec<_> = set
            .textures()
            .map(|(name, path)| (name, path, admit(vfs, path, &mut texels_left)))
            .collect();
        let decode = |(name, path, bytes): (&str, &Path, Result<Bytes, Diagnostic>)| {
            let (name, bytes) = (name.to_lowercase(), bytes?);
            match self.by_name.get(&name).filter(|known| known.file == bytes) {
                Some(known) => Ok((name, known.clone())),
                None => Ok((name, Texture::decode(path, bytes)?)),
            }
        };
        let results: Vec<_> = files.into_par_iter().map(decode).collect();
        let mut problems = set.lost_textures();
        let decoded =
            results.into_iter().map(|result| result.map_err(|problem| problems.push(problem)));
        self.by_name = decoded.flatten().collect();
        problems
    }

    /// Adds or replaces one texture. `name` with `_NRM` after it is its normal map.
    pub fn insert(&mut self, name: &str, picture: RgbaImage) {
        let decoded = Decoded { picture, indexed: None, file: Bytes::default() };
        self.by_name.insert(name.to_lowercase(), Texture(Arc::new(decoded)));
    }

    /// The texture of this name.
    pub fn get(&self, name: &str) -> Option<&RgbaImage> {
        self.by_name.get(&name.to_lowercase()).map(|texture| &texture.picture)
    }

    /// A texture with at least one texel.
    pub(crate) fn share(&self, name: &str) -> Option<Texture> {
        self.by_name.get(&name.to_lowercase()).filter(|found| !found.picture.is_empty()).cloned()
    }
}

impl fmt::Debug for Textures {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.by_name.keys()).finish()
    }
}

/// Reads a file, if its texels fit into what is left.
fn admit(vfs: &Vfs, path: &Path, texels_left: &mut u64) -> Result<Bytes, Diagnostic> {
    let bytes = vfs.read(path)?;
    let [width, height] = picture_size(path, &bytes)?.map(u64::from);
    *texels_left = texels_left.checked_sub(width * height).ok_or_else(|| {
        let message = format!("with this one, the textures have more than {MAX_TEXELS} pixels");
        Diagnostic::new(&TEXTURES_TOO_LARGE, path, message).remedy("make the largest ones smaller")
    })?;
    Ok(bytes)
}

/// A shared texture, equal only to its own clones.
#[derive(Clone)]
pub(crate) struct Texture(Arc<Decoded>);

pub(crate) struct Decoded {
    pub picture: RgbaImage,
    /// The pixels of an 8-bit bitmap, which choose among a `.c4m`'s colours.
    pub indexed: Option<IndexedPicture>,
    file: Bytes,
}

impl Texture {
    fn decode(path: &Path, file: Bytes) -> Result<Self, Diagnostic> {
        let picture = decode_picture(path, &file)?;
        let indexed = file.starts_with(b"BM").then(|| IndexedPicture::decode(path, &file).ok());
        Ok(Self(Arc::new(Decoded { picture, indexed: indexed.flatten(), file })))
    }
}

impl Deref for Texture {
    type Target = Decoded;

    fn deref(&self) -> &Decoded {
        &self.0
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
