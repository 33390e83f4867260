//! The modes in which a click in the viewport chooses something other than a node.

use crate::widgets::Icon;

/// What the next click chooses, in place of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picking {
    Place,
    Submeshes,
    Split,
    Faces,
    Pivot,
    Bone,
}

impl Picking {
    pub(crate) const ALL: [Self; 6] =
        [Self::Place, Self::Submeshes, Self::Split, Self::Faces, Self::Pivot, Self::Bone];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Place => "Place nodes by clicking",
            Self::Submeshes => "Pick submeshes by clicking",
            Self::Split => "Split off a submesh by clicking",
            Self::Faces => "Split the mesh by connected part or box",
            Self::Pivot => "Pick the pivot by clicking",
            Self::Bone => "Pick a bone by clicking",
        }
    }

    pub(crate) fn icon(self) -> Icon {
        match self {
            Self::Place => Icon::MousePointerClick,
            Self::Submeshes => Icon::Puzzle,
            Self::Split => Icon::Ungroup,
            Self::Faces => Icon::Scissors,
            Self::Pivot => Icon::Pin,
            Self::Bone => Icon::Bone,
        }
    }

    pub(crate) fn instruction(self) -> &'static str {
        match self {
            Self::Place => "Click the surface that the node is to sit on. Esc cancels.",
            Self::Submeshes => "Click the parts of the mesh to show or leave out. Esc ends.",
            Self::Split => "Click the submesh that is to become a node of its own. Esc cancels.",
            Self::Faces => {
                "Click connected parts, or drag a box around faces. The right button orbits."
            }
            Self::Pivot => "Click the point that the node is to turn about. Esc cancels.",
            Self::Bone => "Click a joint, or the part that a bone moves. Esc cancels.",
        }
    }

    pub(crate) fn needs_selection(self) -> bool {
        self != Self::Split
    }
}
