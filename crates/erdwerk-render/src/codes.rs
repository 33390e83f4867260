//! The diagnostics of this crate.

use erdwerk_source::Code;

/// Every code that this crate reports.
pub const CODES: &[Code] = &[TOO_MANY_TEXTURE_UNITS, TOO_MANY_UV_SETS];

pub(crate) const TOO_MANY_TEXTURE_UNITS: Code = Code::note(
    "too-many-texture-units",
    "Erdwerk draws the first four texture units of a pass, so the material may look \
    different in the game.",
);

pub(crate) const TOO_MANY_UV_SETS: Code = Code::note(
    "too-many-uv-sets",
    "Erdwerk draws with the first two UV sets of a mesh. A texture unit that asks for \
    a later one gets the second, so the material may look different in the game.",
);
