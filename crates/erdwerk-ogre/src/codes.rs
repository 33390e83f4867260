//! The kinds of problem that this crate reports.

use erdwerk_source::{Code, Diagnostic, Severity};

/// Every kind of problem that this crate reports.
pub const CODES: &[Code] = &[
    NOT_AN_OGRE_FILE,
    DAMAGED_OGRE_FILE,
    ASSET_TOO_LARGE,
    ASSET_CIRCLE,
    MESH_REPAIRED,
    BAD_TEXTURE,
    ASSET_NOT_FOUND,
    ASSET_AMBIGUOUS,
    NAME_FORGIVEN,
    DEFINED_TWICE,
    HIDDEN_FILE,
    PAST_OGRES_LIMIT,
    TEXTURE_REFUSED,
    SCRIPT_MISTAKE,
    NOT_DRAWN_AS_WRITTEN,
    PLAIN_WHITE,
];

pub(crate) const NOT_AN_OGRE_FILE: Code = Code::error(
    "not-an-ogre-file",
    "The file is not a mesh or skeleton in a known layout. Meshes v1.10 to v1.100, \
    v2.1 and XML can be read, and skeletons v1.10, v1.80 and XML. Ogre itself no longer reads \
    v1.00.",
);

pub(crate) const DAMAGED_OGRE_FILE: Code = Code::error(
    "damaged-ogre-file",
    "A mesh or skeleton ends too early, or holds something impossible. The message \
    names the chunk and the byte, or for XML the element and the line. Restore the file or \
    export it again.",
);

pub(crate) const ASSET_TOO_LARGE: Code = Code::error(
    "asset-too-large",
    "A mesh, skeleton, script, definition or texture is past the limit that the message \
     names. The limits lie far above real use, so the file is probably damaged. No part of it \
     is drawn or exported.",
);

pub(crate) const ASSET_CIRCLE: Code = Code::error(
    "asset-circle",
    "Scripts import each other, definitions inherit from each other, or skeletons link to \
     each other. The message names the circle. Nothing that depends on it is drawn or exported \
     until one of its steps is removed.",
);

pub(crate) const MESH_REPAIRED: Code = Code::warning(
    "mesh-repaired",
    "A mesh has a flaw that does not keep it from being shown: faces that point past \
    the vertices, vertices without a bone or with one that the skeleton lacks, or unknown \
    bytes at its end.",
);

pub(crate) const BAD_TEXTURE: Code = Code::error(
    "bad-texture",
    "A texture cannot be decoded. PNG, JPEG, BMP, TGA, GIF, PSD, PPM, PGM, HDR and DDS \
    (BC1 to BC7 or uncompressed) can be read.",
);

pub(crate) const ASSET_NOT_FOUND: Code = Code::error(
    "asset-not-found",
    "No location holds a mesh, skeleton, script, definition or texture of this name. If the \
    game has a resources.cfg, only the folders that it lists count, without their subfolders. \
    Add the folder, zip, pack or resources.cfg that has it to `assets` in \
    erdwerk.toml, or pass it with --assets. If a mesh or script asked for it, this is only a \
    warning, and the mesh is shown unanimated, white or untextured.",
);

pub(crate) const ASSET_AMBIGUOUS: Code = Code::error(
    "asset-ambiguous",
    "Several files of this name lie equally deep in one location. Give more of the \
    path's end, such as `Clonk.ocd/Graphics.mesh`.",
);

pub(crate) const NAME_FORGIVEN: Code = Code::warning(
    "name-forgiven",
    "Erdwerk found what a name means, but Ogre 14 on Linux would not: the name differs in letter \
    case, ending or folder, or a parent is not imported. There the texture, material or skeleton \
    is missing. Write the name as the message gives it.",
);

pub(crate) const DEFINED_TWICE: Code = Code::warning(
    "defined-twice",
    "Two materials, samplers or particle systems have one name. If both are in one resource group, \
    Ogre 14 throws at the second and reads no further script. Erdwerk takes the one from the \
    first location, and there the nearest. Rename or remove the others.",
);

pub(crate) const HIDDEN_FILE: Code = Code::note(
    "hidden-file",
    "Two locations hold different files of one name. Ogre takes the one from the location \
    that is listed first. That is how a patch replaces a file, but it can also be an accident.",
);

pub(crate) const PAST_OGRES_LIMIT: Code = Code::warning(
    "past-ogres-limit",
    "Ogre refuses a skeleton of more than 256 bones, and keeps only the four heaviest bone \
    weights of a vertex. Erdwerk plays such a skeleton, but does not export it as a .scene.",
);

pub(crate) const TEXTURE_REFUSED: Code = Code::warning(
    "texture-refused",
    "Erdwerk can decode a picture that Ogre 14 cannot: its ending names another format than its \
    content, it is cut short, or it is a DDS file with a palette or another pixel format that \
    Ogre lacks. Ogre draws yellow and black stripes instead. Exports repair it.",
);

pub(crate) const SCRIPT_MISTAKE: Code = Code::warning(
    "ogre-script-mistake",
    "A material or particle script has an unbalanced brace, an unknown keyword, a \
    value that cannot be used or an unset variable. The rest of the script still applies.",
);

pub(crate) const NOT_DRAWN_AS_WRITTEN: Code = Code::note(
    "not-drawn-as-written",
    "A material needs the game's own shaders, or a particle system an emitter or \
    affector of the game's own. The material is drawn from its textures and colours, and the \
    particle system without that part.",
);

pub(crate) const PLAIN_WHITE: Code = Code::note(
    "plain-white",
    "A submesh has Ogre's built-in white material, or one that sets nothing. Its \
    game probably gives it another while it runs. An object's node can do so with \
    `colour_alpha_map` or `material_mapping`.",
);

/// Whether a problem is a limit or a circle. Neither is ever worked around.
pub(crate) fn is_refusal(problem: &Diagnostic) -> bool {
    [ASSET_TOO_LARGE.id, ASSET_CIRCLE.id, "too-large", "model-too-large"].contains(&problem.code)
}

/// Makes a warning of a missing or damaged file, which Ogre does without too. A limit or a circle
/// stays an error.
pub fn tolerate(problem: Diagnostic) -> Diagnostic {
    if is_refusal(&problem) { problem } else { problem.severity(Severity::Warning) }
}

/// The steps of a circle, from its first member back to that one.
pub(crate) fn circle(members: impl Iterator<Item = impl ToString>) -> String {
    let mut names: Vec<String> = members.map(|member| member.to_string()).collect();
    names.extend(names.first().cloned());
    names.join(" -> ")
}
