//! The kinds of problem that this crate reports.

erdwerk_source::codes! {
    UNKNOWN_EXPORT = error "unknown-export":
        "The end of the output's name chooses the format. An object can become .glb, .scene or \
         .json, a mesh .glb or .scene, and a material group .ocg or .c4g.";
    NOT_EXPORTED = warning "not-exported":
        "The export is whole but for what the message names. glTF has one pass with one colour \
         texture for each material, and no particles, environment maps or moving textures; a \
         .scene export keeps all of these. Neither keeps a mesh's levels of detail, or a \
         material's shader programs and further techniques.";
    EXPORT_TOO_LARGE = error "export-too-large":
        "A .glb file holds at most 4 GiB, and an animation in it at most 524,288 values: one for \
         each bone and morph target at each key. Nothing is written. A .scene export has neither \
         limit.";
    NOT_FOR_OGRE = error "not-for-ogre":
        "Ogre could not load this as a .scene, and the export cannot repair it: a skeleton has \
         more than 256 bones, or a cube map is in a pixel format that Ogre lacks. Nothing is \
         written. A .glb export has no limit on bones.";
}
