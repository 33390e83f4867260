//! Textures that are no pictures, and sprites that do not fit their sheet.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::Path;

use erdwerk_picture::{ImageError, decode};
use erdwerk_source::{Diagnostic, Severity, Vfs, has_extension};

use super::DocumentInSet;
use crate::codes::{BAD_SPRITE, MISSING_TEXTURE, NOT_A_PICTURE};
use crate::set::group::{Group, stem};
use crate::texmap::TexMap;
use crate::{Material, MaterialSet, Section};

const SHAPE_SUFFIX: &str = "_shape";

/// The pictures of `group` that cannot be loaded.
pub(super) fn check(
    vfs: &Vfs,
    set: &MaterialSet,
    group: &Group,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Vec<Diagnostic> {
    let named = LazyCell::new(|| named_textures(set));
    let loaded = group.pictures.iter().filter(|file| is_wanted(file));
    let loaded = loaded.filter_map(|file| match damage(vfs, file, group.engine.is_some()) {
        Some(problem) => Some(graded(problem, group, &named)),
        None => lone_shapes(set, file).filter(|_| group.engine.is_some()),
    });
    lost(set, group).chain(loaded).collect()
}

/// The pictures that the engine's own readers refuse, so that they are no textures of the set.
pub(super) fn lost(set: &MaterialSet, group: &Group) -> impl Iterator<Item = Diagnostic> {
    let (game, named) = (set.game().title(), LazyCell::new(|| named_textures(set)));
    group.lost_pictures.iter().map(move |(file, fault)| {
        let verb = if fault.is_fatal { "crashes or hangs on" } else { "cannot load" };
        let cause = format!("{game} {verb} this texture, because {}", fault.cause);
        let problem = Diagnostic::new(&NOT_A_PICTURE, file, cause).remedy(&fault.remedy);
        if fault.is_fatal { problem } else { graded(problem, group, &named) }
    })
}

/// An engine passes over a picture that it cannot load, which does no harm unless it is `named`.
fn graded(problem: Diagnostic, group: &Group, named: &BTreeSet<String>) -> Diagnostic {
    let name = group.texture_name(&problem.file).to_lowercase();
    let base = name.strip_suffix("_nrm").or(name.strip_suffix(SHAPE_SUFFIX)).unwrap_or(&name);
    let is_harmless = group.engine.is_some() && !named.contains(base);
    if is_harmless { problem.severity(Severity::Warning) } else { problem }
}

/// In lower case.
fn named_textures(set: &MaterialSet) -> BTreeSet<String> {
    let lines = set.palette_files().flat_map(TexMap::lines).map(|(_, spec)| spec);
    let keys = set.table().iter().flat_map(|(_, material)| {
        let Material { blast_shift_to, above_temp_convert_to, below_temp_convert_to, .. } =
            material;
        [blast_shift_to, above_temp_convert_to, below_temp_convert_to].map(String::as_str)
    });
    let listed = lines.chain(keys).flat_map(|spec| spec.split('-').skip(1));
    let own =
        set.table().iter().flat_map(|(_, material)| [&material.texture_overlay, &material.pxs_gfx]);
    listed
        .chain(own.flat_map(|names| names.split('-')))
        .map(|name| name.trim().to_lowercase())
        .collect()
}

/// The engines give up on a PNG with a flaw anywhere, and put up with one in other formats.
fn damage(vfs: &Vfs, file: &Path, is_for_engine: bool) -> Option<Diagnostic> {
    if let Err(problem) = size(vfs, file) {
        return Some(problem);
    }
    let bytes = vfs.read(file).ok().filter(|_| is_for_engine && has_extension(file, &["png"]))?;
    decode(&bytes, None).err().map(|error| unreadable(file, &error))
}

fn lone_shapes(set: &MaterialSet, file: &Path) -> Option<Diagnostic> {
    let name = stem(file).to_lowercase();
    let base = name.strip_suffix(SHAPE_SUFFIX).filter(|_| set.game().rules().shape_textures)?;
    (set.texture(base).is_none() && !set.stack.lacks_game).then(|| {
        let cause = format!("these shapes belong to the texture `{base}`, which is missing");
        Diagnostic::new(&MISSING_TEXTURE, file, cause).remedy("add it, or delete this file")
    })
}

fn unreadable(file: &Path, error: &ImageError) -> Diagnostic {
    let error = erdwerk_source::wording::without_dumps(error);
    Diagnostic::new(&NOT_A_PICTURE, file, format!("this is not a readable picture: {error}"))
        .remedy("save it again as PNG")
}

/// The width and height that a picture's header gives.
fn size(vfs: &Vfs, file: &Path) -> Result<[u32; 2], Diagnostic> {
    erdwerk_picture::size(&vfs.read(file)?, None).map_err(|error| unreadable(file, &error))
}

pub(super) fn check_sprite(
    vfs: &Vfs,
    DocumentInSet { document, set, .. }: DocumentInSet,
) -> Option<Diagnostic> {
    let material = document.material();
    if material.pxs_gfx.is_empty() {
        return None;
    }
    let [x, y, width, height, ..] = material.pxs_gfx_rt.map(i64::from);
    let sheet = set.texture(&material.pxs_gfx).and_then(|file| size(vfs, file).ok());
    let cause = match sheet {
        _ if width <= 0 || height <= 0 => {
            format!("the sprite is {width} by {height}, which is empty")
        }
        Some([across, down])
            if x < 0 || y < 0 || x + width > across.into() || y + height > down.into() =>
        {
            format!(
                "this sprite leaves its sheet `{}`, which is {across} by {down}",
                material.pxs_gfx
            )
        }
        _ => return None,
    };
    let [across, down] = sheet.unwrap_or([16, 16]);
    let key =
        if document.entry(Section::Material, "PXSGfxRt").is_some() { "PXSGfxRt" } else { "PXSGfx" };
    let remedy = format!(
        "a sheet of one sprite has `PXSGfxRt=0,0,{across},{down},-{},-{}`",
        across / 2,
        down / 2
    );
    Some(document.at_value(&BAD_SPRITE, Section::Material, key, cause).remedy(remedy))
}
