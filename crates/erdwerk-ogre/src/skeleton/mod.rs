//! Skeleton files.

pub(crate) mod binary;
mod draft;
mod xml;

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use erdwerk_model::SkeletonData;
use erdwerk_source::Diagnostic;

use crate::chunk::ByteOrder;
use crate::codes;

const MAX_OGRE_BONES: usize = 256;

/// A `.skeleton` or `.skeleton.xml` file. It dereferences to its [`SkeletonData`].
#[derive(Clone, Debug)]
pub struct Skeleton {
    data: Arc<SkeletonData>,
    links: Vec<SkeletonLink>,
}

/// Another skeleton whose animations apply to this one by bone handle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkeletonLink {
    /// The file's name.
    pub name: String,
    /// Scales its translations, and each scale's distance from 1.
    pub scale: f32,
}

impl Skeleton {
    /// Reads a binary or XML skeleton, without following its links. `file` is only for messages.
    /// Fails if it is no skeleton, or is damaged.
    pub fn read(bytes: &[u8], file: &Path) -> Result<Self, Diagnostic> {
        let draft = match ByteOrder::of_file(bytes) {
            Some(order) => binary::read(bytes, order, file)?,
            None => xml::read(bytes, file)?,
        };
        Ok(draft.finish())
    }

    /// Its bones and its own animations, as [`Mesh::into_model`](crate::Mesh::into_model) takes them.
    pub fn data(&self) -> Arc<SkeletonData> {
        self.data.clone()
    }

    /// A warning if Ogre refuses a skeleton, from `file`, because it has too many bones.
    pub fn check_bones(skeleton: &SkeletonData, file: &Path) -> Option<Diagnostic> {
        let bones = skeleton.bones().len();
        (bones > MAX_OGRE_BONES).then(|| {
            let message = format!(
                "the skeleton has {bones} bones, and Ogre's limit is {MAX_OGRE_BONES}; there its meshes are not animated"
            );
            Diagnostic::new(&codes::PAST_OGRES_LIMIT, file, message).remedy("export it with fewer bones")
        })
    }

    /// The files that lend it their animations.
    pub fn links(&self) -> &[SkeletonLink] {
        &self.links
    }
}

impl Deref for Skeleton {
    type Target = SkeletonData;

    fn deref(&self) -> &SkeletonData {
        &self.data
    }
}
