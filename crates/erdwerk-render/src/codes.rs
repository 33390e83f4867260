//! The diagnostics of this crate.

use erdwerk_source::{Code, Severity};

/// Every code that this crate reports.
pub const CODES: &[Code] = &[TOO_MANY_TEXTURE_UNITS, TOO_MANY_UV_SETS];

pub(crate) const TOO_MANY_TEXTURE_UNITS: Code = Code {
    id: "too-many-texture-units",
    severity: Severity::Note,
    explanation: "Erdwerk draws the first four texture units of a pass, so the material may look \
        different in the game.",
};

pub(crate) const TOO_MANY_UV_SETS: Code = Code {
    id: "too-many-uv-sets",
    severity: Severity::Note,
    explanation: "Erdwerk draws with the first two UV sets of a mesh. A texture unit that asks for \
        a later one gets the second, so the material may look different in the game.",
};
