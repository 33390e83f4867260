//! The problems that generators report, besides those of scripts.

use erdwerk_source::Code;

pub(crate) const BAD_OVERLAY: Code = Code::error(
    "landscape-syntax",
    "The game stops reading `Landscape.txt` at its first mistake, such as a missing `;` or an unknown \
     field, and then starts with a wrong map or with hills. It is only a warning if a whole map \
     stands before the mistake and none after it.",
);

pub(crate) const UNKNOWN_NAME: Code = Code::error(
    "landscape-unknown-name",
    "An overlay's `mat` names no material, or its `tex` no texture. The game stops reading \
     `Landscape.txt` there, and then starts with a wrong map or with hills.",
);

pub(crate) const NOT_DRAWN: Code = Code::warning(
    "map-not-drawn",
    "A generator names a material or a texture that is not there, or one for which the TexMap has no \
     free index. The game draws nothing in its place, and says nothing.",
);

pub(crate) const NO_MAP: Code = Code::warning(
    "generator-unused",
    "`Map.c` has no function `InitializeMap`, or `Landscape.txt` has no `map`. The game passes the \
     file over, and makes hills if there is no other map.",
);

/// Every kind of problem that this crate reports; scripts have theirs in `erdwerk_script::CODES`.
pub const CODES: &[Code] = &[BAD_OVERLAY, UNKNOWN_NAME, NOT_DRAWN, NO_MAP];
