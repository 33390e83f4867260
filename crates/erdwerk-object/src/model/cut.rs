//! A selection of a mesh's faces, by which a one-piece mesh is split between nodes.

use erdwerk_fields::Kind::{Flag, List, Tuple, Vector};
use erdwerk_fields::record;
use glam::DVec3;

use super::GENERAL;
use crate::{Kind, Names, VectorKind};

const POINT: Kind = Vector(VectorKind::Point);

record! {
    /// Faces of a mesh that a node leaves out, or is left with. Its points are in the mesh's own space.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Cut: Names {
        /// Whether the node keeps these faces and loses all others. If not, it loses these.
        pub keep: bool = false => GENERAL.of(Flag),
        /// Each point selects the connected part that lies nearest to it.
        pub parts: Vec<DVec3> = Vec::new() => GENERAL.of(List(&POINT)),
        /// Each box, given by two opposite corners, selects the faces that lie wholly in it.
        pub boxes: Vec<[DVec3; 2]> = Vec::new()
            => GENERAL.of(List(&Tuple(&[("corner", POINT), ("opposite", POINT)]))),
    }
}
