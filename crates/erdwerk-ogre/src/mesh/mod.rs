//! Meshes. Each file layout has a reader that fills a [`draft::Draft`], which is then checked once.

mod classic;
mod classic_animation;
mod classic_detail;
mod classic_geometry;
mod draft;
mod morph;
mod next;
mod topology;
mod vertex;
mod weights;
pub(crate) mod write;
mod xml;

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use erdwerk_model::{FileInfo, MeshData, Model, SkeletonData};
use erdwerk_source::Diagnostic;

use crate::chunk::{self, ByteOrder, Reader};
use crate::codes;

/// A `.mesh` or `.mesh.xml` file. It dereferences to its [`MeshData`].
#[derive(Clone, Debug)]
pub struct Mesh {
    data: MeshData,
    pub(crate) file: FileInfo,
}

impl Deref for Mesh {
    type Target = MeshData;

    fn deref(&self) -> &MeshData {
        &self.data
    }
}

impl Mesh {
    /// Reads a binary mesh of any version and byte order, or an XML one. `file` is only for
    /// messages. Fails if it is no mesh, is damaged or is past a limit.
    pub fn read(bytes: &[u8], file: &Path) -> Result<Self, Diagnostic> {
        let Some(order) = ByteOrder::of_file(bytes) else {
            return xml::read(bytes, file)?.finish("XML", file);
        };
        let (mut reader, line) = Reader::open(bytes, order, file)?;
        let label = line
            .strip_prefix("[MeshSerializer_")
            .and_then(|rest| rest.strip_suffix(']'))
            .unwrap_or_default();
        let draft = if let Some(version) = classic::Version::from_label(label) {
            classic::read(&mut reader, version)?
        } else if let Some(revision) = next::Revision::from_label(label) {
            next::read(&mut reader, revision)?
        } else {
            return Err(chunk::unknown_version(
                &line,
                file,
                "mesh",
                "v1.10 to v1.100, v2.1 or XML",
            ));
        };
        draft.finish(label, file)
    }

    /// Its version, the skeleton that it names, and what had to be repaired.
    pub fn file(&self) -> &FileInfo {
        &self.file
    }

    /// Joins it with its skeleton, and warns of weights for bones that this lacks.
    pub fn into_model(mut self, skeleton: Option<Arc<SkeletonData>>) -> Model {
        let bones = skeleton.as_ref().map_or(0, |skeleton| skeleton.bones().len());
        let skins =
            self.data.geometries().iter().filter(|_| bones > 0).flat_map(|vertices| &vertices.skin);
        let strays =
            skins.filter(|skin| skin.bones.iter().any(|&bone| usize::from(bone) >= bones)).count();
        if strays > 0 {
            let message = format!(
                "{strays} vertices follow bones that the skeleton, with {bones}, does not have"
            );
            let warning = Diagnostic::new(&codes::MESH_REPAIRED, &self.file.path, message);
            self.file
                .warnings
                .push(warning.remedy("use the skeleton that was exported with this mesh"));
        }
        Model::new(self.file, self.data, skeleton)
    }
}
