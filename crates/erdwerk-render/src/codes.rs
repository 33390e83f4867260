//! The diagnostics of this crate.

use erdwerk_source::Code;

/// Every code that this crate reports.
pub const CODES: &[Code] = &[TOO_MANY_TEXTURE_UNITS, TOO_MANY_UV_SETS, TOO_MANY_PARTICLES];

pub(crate) const TOO_MANY_TEXTURE_UNITS: Code = Code::error(
    "too-many-texture-units",
    "Erdwerk cannot draw a pass with more than four texture units. The material may be right \
     for its game, and can still be exported.",
);

pub(crate) const TOO_MANY_UV_SETS: Code = Code::error(
    "too-many-uv-sets",
    "Erdwerk draws with the first two UV sets of a mesh, and a texture unit asks for a later \
     one. The material may be right for its game, and can still be exported.",
);

pub(crate) const TOO_MANY_PARTICLES: Code = Code::error(
    "too-many-particles",
    "Erdwerk plays a particle system with up to 20,000 particles and 256 emitted emitters at \
     once. This one's quotas and emitters allow more. It can still be exported.",
);
