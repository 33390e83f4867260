//! Turns Ogre's drawing operations into plain lists.

use erdwerk_model::Topology;

/// How a file joins its indices.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Operation {
    Points,
    Lines,
    LineStrip,
    #[default]
    Triangles,
    TriangleStrip,
    TriangleFan,
    AdjacentLines,
    AdjacentLineStrip,
    AdjacentTriangles,
    AdjacentTriangleStrip,
}

/// Each operation with its number in binary files and its name in XML.
const OPERATIONS: [(Operation, u16, &str); 10] = [
    (Operation::Points, 1, "point_list"),
    (Operation::Lines, 2, "line_list"),
    (Operation::LineStrip, 3, "line_strip"),
    (Operation::Triangles, 4, "triangle_list"),
    (Operation::TriangleStrip, 5, "triangle_strip"),
    (Operation::TriangleFan, 6, "triangle_fan"),
    (Operation::AdjacentLines, 66, "line_list_adj"),
    (Operation::AdjacentLineStrip, 67, "line_strip_adj"),
    (Operation::AdjacentTriangles, 68, "triangle_list_adj"),
    (Operation::AdjacentTriangleStrip, 69, "triangle_strip_adj"),
];

/// Patches need a tessellation shader; their control points are what can be shown.
const PATCHES: std::ops::RangeInclusive<u16> = 7..=38;

impl Operation {
    pub(crate) fn from_number(number: u16) -> Option<Self> {
        let known = OPERATIONS.iter().find(|row| row.1 == number).map(|row| row.0);
        known.or(PATCHES.contains(&number).then_some(Self::Points))
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        OPERATIONS.iter().find(|row| row.2 == name).map(|row| row.0)
    }

    pub(crate) fn unroll(self, indices: Vec<u32>) -> (Topology, Vec<u32>) {
        let without_neighbours = || indices.as_chunks::<2>().0.iter().map(|pair| pair[0]).collect();
        let (topology, mut list): (_, Vec<u32>) = match self {
            Self::Points => (Topology::Points, indices),
            Self::Lines => (Topology::Lines, indices),
            Self::Triangles => (Topology::Triangles, indices),
            Self::LineStrip => (Topology::Lines, indices.windows(2).flatten().copied().collect()),
            Self::TriangleStrip => {
                let wound = |(i, v): (usize, &[u32])| {
                    if i % 2 == 0 { [v[0], v[1], v[2]] } else { [v[1], v[0], v[2]] }
                };
                (Topology::Triangles, indices.windows(3).enumerate().flat_map(wound).collect())
            }
            Self::TriangleFan => (
                Topology::Triangles,
                indices.windows(2).skip(1).flat_map(|v| [indices[0], v[0], v[1]]).collect(),
            ),
            Self::AdjacentLines => {
                (Topology::Lines, indices.chunks_exact(4).flat_map(|v| [v[1], v[2]]).collect())
            }
            Self::AdjacentLineStrip => {
                (Topology::Lines, indices.windows(4).flat_map(|v| [v[1], v[2]]).collect())
            }
            Self::AdjacentTriangles => (Topology::Triangles, without_neighbours()),
            Self::AdjacentTriangleStrip => Self::TriangleStrip.unroll(without_neighbours()),
        };
        list.truncate(list.len() - list.len() % topology.corners());
        (topology, list)
    }
}
