//! The kinds of problem that this crate reports.

use erdwerk_source::{Diagnostic, Severity};

erdwerk_source::codes! {
    NOT_AN_OGRE_FILE = error "not-an-ogre-file":
        "The file is not a mesh or skeleton in a known layout. Meshes v1.10 to v1.100, v2.1 and \
         XML can be read, and skeletons v1.10, v1.80 and XML. Ogre itself no longer reads v1.00.";
    DAMAGED_OGRE_FILE = error "damaged-ogre-file":
        "A mesh or skeleton ends too early, or holds something impossible. The message names the \
         chunk and the byte, or for XML the element and the line. Restore the file or export it \
         again.";
    ASSET_TOO_LARGE = error "asset-too-large":
        "A mesh, skeleton, script, definition or texture is past the limit that the message \
         names. The limits lie far above real use, so the file is probably damaged. No part of it \
         is drawn or exported.";
    ASSET_CIRCLE = error "asset-circle":
        "Scripts import each other, definitions inherit from each other, or skeletons link to \
         each other. The message names the circle. Nothing that depends on it is drawn or exported \
         until one of its steps is removed.";
    MESH_REPAIRED = warning "mesh-repaired":
        "A mesh has a flaw that does not keep it from being shown: faces that point past the \
         vertices, vertices without a bone or with one that the skeleton lacks, or unknown bytes \
         at its end.";
    BAD_TEXTURE = error "bad-texture":
        "A texture cannot be decoded. PNG, JPEG, BMP, TGA, GIF, PSD, PPM, PGM, HDR and DDS (BC1 \
         to BC7 or uncompressed) can be read.";
    ASSET_NOT_FOUND = error "asset-not-found":
        "No location holds a mesh, skeleton, script, definition or texture of this name. If the \
         game has a resources.cfg, only the folders that it lists count, without their subfolders. \
         Add the folder, zip, pack or resources.cfg that has it to `assets` in erdwerk.toml, or \
         pass it with --assets. If a mesh or script asked for it, this is only a warning, and the \
         mesh is shown unanimated, white or untextured.";
    ASSET_AMBIGUOUS = error "asset-ambiguous":
        "Several files of this name lie equally deep in one location. Give more of the path's \
         end, such as `Clonk.ocd/Graphics.mesh`.";
    NAME_FORGIVEN = warning "name-forgiven":
        "Erdwerk found what a name means, but Ogre 14 on Linux would not: the name differs in \
         letter case, ending or folder, or a parent is not imported. There the texture, material \
         or skeleton is missing. Write the name as the message gives it.";
    DEFINED_TWICE = warning "defined-twice":
        "Two materials, samplers or particle systems have one name. If both are in one resource \
         group, Ogre 14 throws at the second and reads no further script. Erdwerk takes the one \
         from the first location, and there the nearest. Rename or remove the others.";
    HIDDEN_FILE = note "hidden-file":
        "Two locations hold different files of one name. Ogre takes the one from the location \
         that is listed first. That is how a patch replaces a file, but it can also be an \
         accident.";
    PAST_OGRES_LIMIT = warning "past-ogres-limit":
        "Ogre refuses a skeleton of more than 256 bones, and keeps only the four heaviest bone \
         weights of a vertex. Erdwerk plays such a skeleton, but does not export it as a .scene.";
    TEXTURE_REFUSED = warning "texture-refused":
        "Erdwerk can decode a picture that Ogre 14 cannot: its ending names another format than \
         its content, it is cut short, or it is a DDS file with a palette or another pixel format \
         that Ogre lacks. Ogre draws yellow and black stripes instead. Exports repair it.";
    SCRIPT_MISTAKE = warning "ogre-script-mistake":
        "A material or particle script has an unbalanced brace, an unknown keyword, a value that \
         cannot be used or an unset variable. The rest of the script still applies.";
    NOT_DRAWN_AS_WRITTEN = note "not-drawn-as-written":
        "A material needs the game's own shaders, or a particle system an emitter or affector of \
         the game's own. The material is drawn from its textures and colours, and the particle \
         system without that part.";
    PLAIN_WHITE = note "plain-white":
        "A submesh has Ogre's built-in white material, or one that sets nothing. Its game \
         probably gives it another while it runs. An object's node can do so with \
         `colour_alpha_map` or `material_mapping`.";
}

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
