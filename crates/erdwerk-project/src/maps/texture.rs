//! Turns any picture into a texture that the games read.

use std::path::Path;

use erdwerk_ocm::{Material, MaterialId, MaterialSet};
use erdwerk_paint::{RgbaImage, decode_picture, encode_png};
use erdwerk_picture::{FilterType, resize};
use erdwerk_source::{Diagnostic, Edit, Vfs};

use crate::codes::UNUSABLE_TEXTURE;
use crate::propagate_material_edit;

/// That of most of OpenClonk's own textures.
const LONGEST_SIDE: u32 = 512;
/// Pictures whose names end so are parts of another texture.
const COMPANIONS: [&str; 2] = ["_nrm", "_shape"];

/// A texture to add to a group.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "callers write it out")]
pub struct NewTexture<'a> {
    /// As a TexMap is to name it.
    pub name: &'a str,
    /// What [`read_texture`] gave.
    pub picture: &'a RgbaImage,
    /// The material that it is for.
    pub material: MaterialId,
    /// Whether it replaces that material's usual texture, or is one more beside it.
    pub replaces: bool,
}

/// The picture in `file`, with each side scaled to the nearest power of two, and to 512 at most.
///
/// OpenClonk repeats each texture to the size of the largest, so any other size would show seams.
pub fn read_texture(vfs: &Vfs, file: &Path) -> Result<RgbaImage, Diagnostic> {
    let picture = decode_picture(file, &vfs.read(file)?)?;
    let sides = [picture.width(), picture.height()];
    let shrink = (f64::from(LONGEST_SIDE) / f64::from(sides[0].max(sides[1]))).min(1.0);
    let sides = sides.map(|side| 1 << (f64::from(side) * shrink).log2().round() as u32);
    Ok(resize(&picture, sides, FilterType::CatmullRom))
}

/// A usable name for a texture, made from that of `file`.
pub fn texture_name(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = stem.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty());
    let name: String =
        Vec::from_iter(words).join("_").chars().take(Material::LONGEST_NAME).collect();
    if name.is_empty() { "texture".to_owned() } else { name }
}

/// Writes a texture into `group` as a PNG file, which every game reads, with its TexMap line.
///
/// `root` is the project's folder. Fails if the name is taken or unusable, or the palette is full.
pub fn add_texture(
    vfs: &Vfs,
    root: &Path,
    materials: &MaterialSet,
    group: &Path,
    NewTexture { name, picture, material, replaces }: NewTexture,
) -> Result<Edit, Diagnostic> {
    let refusal = |cause: String| Diagnostic::new(&UNUSABLE_TEXTURE, group, cause);
    if let Some(cause) = name_flaw(materials, name) {
        return Err(refusal(cause).remedy("choose another name"));
    }
    let png = encode_png(picture).map_err(|cause| refusal(cause.to_string()))?;
    let mut edit =
        Edit::new(format!("Add texture {name}")).create(group.join(format!("{name}.png")), png);
    let (edited, document) = (vfs.frozen(), materials.document(material));
    edited.apply(&edit)?;
    if replaces {
        let key = document.set_all(&[("TextureOverlay", name)])?;
        let change = propagate_material_edit(&edited, root, materials, document, key)?.edit;
        edited.apply(&change)?;
        edit = edit.then(change);
    }
    let spec = format!("{}-{name}", document.material().name);
    Ok(edit.then(materials.list_texture(&edited, group, &spec)?))
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn name_flaw(materials: &MaterialSet, name: &str) -> Option<String> {
    let longest = Material::LONGEST_NAME;
    if !(1..=longest).contains(&name.len()) || !name.chars().all(is_in_name) {
        Some(format!("a texture's name has 1 to {longest} plain letters, digits and underscores"))
    } else if COMPANIONS.iter().any(|ending| name.to_lowercase().ends_with(ending)) {
        Some("this ending marks the normal map or the shapes of another texture".to_owned())
    } else {
        materials.texture(name).map(|_| format!("there is already a texture `{name}`"))
    }
}
