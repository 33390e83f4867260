//! The diagnostics of this crate.

erdwerk_source::codes! {
    TOO_MANY_TEXTURE_UNITS = error "too-many-texture-units":
        "Erdwerk cannot draw a pass with more than four texture units. The material may be right \
         for its game, and can still be exported.";
    TOO_MANY_UV_SETS = error "too-many-uv-sets":
        "Erdwerk draws with the first two UV sets of a mesh, and a texture unit asks for a later \
         one. The material may be right for its game, and can still be exported.";
    TOO_MANY_PARTICLES = error "too-many-particles":
        "Erdwerk plays a particle system with up to 20,000 particles and 256 emitted emitters at \
         once. This one's quotas and emitters allow more. It can still be exported.";
}
