//! Makes something drawable of passes that were written for the game's own shaders.
//!
//! Only such a shader knows what its textures mean, so their roles are guessed from their names.

use erdwerk_model::{Combine, Pass, TextureSource, TextureUnit};
use glam::Vec4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Colour,
    Normal,
    /// Probably colour.
    Unnamed,
    /// Something that would look wrong as colour.
    Data,
}

/// For each role: what a name may contain, and what may be its last word.
const HINTS: [(Role, &[&str], &[&str]); 3] = [
    (Role::Normal, &["normal", "nmap", "bump"], &["n", "nm", "nh", "nrm", "norm", "ddn", "local"]),
    (
        Role::Colour,
        &["diffuse", "albedo", "basecolo", "colormap", "colourmap"],
        &["d", "diff", "base", "col"],
    ),
    (
        Role::Data,
        &[
            "specular",
            "specmap",
            "gloss",
            "rough",
            "height",
            "shadowmap",
            "depth",
            "noise",
            "lightmap",
            "occlusion",
            "emissive",
            "ramp",
        ],
        &["s", "spec", "ao", "h", "mask", "lut", "glow", "shadow", "env"],
    ),
];

fn role(unit: &TextureUnit) -> Role {
    let Some(file) = unit.texture.names().first() else { return Role::Data };
    if unit.is_lookup || unit.env_map.is_some() {
        return Role::Data;
    }
    let stem = file.rsplit_once('.').map_or(file.as_str(), |(stem, _)| stem);
    let hinted = |name: &str| {
        let name = name.to_ascii_lowercase();
        let last_word = name.rsplit(['_', '-', '.', ' ', '/']).next().unwrap_or_default();
        let fits = |(_, parts, endings): &&(Role, &[&str], &[&str])| {
            parts.iter().any(|part| name.contains(part)) || endings.contains(&last_word)
        };
        HINTS.iter().find(fits).map(|&(role, ..)| role)
    };
    [unit.alias.as_deref().unwrap_or_default(), &unit.name, stem]
        .into_iter()
        .find_map(hinted)
        .unwrap_or(Role::Unnamed)
}

/// One pass with the first pass's blending, the best colour texture of all passes, and their normal
/// map.
pub(super) fn approximate(passes: Vec<Pass>) -> Vec<Pass> {
    let with_role = |wanted| {
        passes
            .iter()
            .find_map(|pass| Some((pass, pass.units.iter().find(|unit| role(unit) == wanted)?)))
    };
    let coloured = with_role(Role::Colour).or_else(|| with_role(Role::Unnamed));
    let Some(first) = passes.iter().find(|pass| pass.colour_write).or(passes.first()) else {
        return passes;
    };
    let mut pass = first.clone();

    pass.units = match coloured {
        // Units that say how they combine were written for the fixed pipeline too, as OpenClonk's
        // are.
        Some((owner, _))
            if owner.units.iter().any(|unit| {
                unit.texture == TextureSource::None && unit.colour != Combine::default()
            }) =>
        {
            owner.units.iter().filter(|unit| role(unit) != Role::Normal).cloned().collect()
        }
        Some((_, unit)) => vec![TextureUnit {
            colour: Combine::default(),
            alpha: Combine::default(),
            ..unit.clone()
        }],
        None => Vec::new(),
    };
    pass.normal_map =
        pass.normal_map.or_else(|| with_role(Role::Normal).map(|(_, unit)| unit.clone()));
    // A first pass with a black diffuse colour relied on the later ones for direct light.
    if pass.diffuse.truncate() == glam::Vec3::ZERO && (passes.len() > 1 || coloured.is_some()) {
        pass.diffuse = Vec4::ONE.with_w(pass.diffuse.w);
    }
    vec![pass]
}
