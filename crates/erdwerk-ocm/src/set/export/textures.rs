//! The textures of an export, in formats and under names that its engine reads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use erdwerk_picture::{ImageError, Rgba, RgbaImage, decode, encode_png, shrink};
use erdwerk_source::{Bytes, Diagnostic, Severity};

use super::{Export, unique};
use crate::codes::EXPORT;
use crate::set::group::file_name;
use crate::{Dialect, PictureFault};

/// OpenClonk lays this many texels on a pixel, and LegacyClonk one.
const TEXELS_PER_PIXEL: u32 = 4;
/// LegacyClonk multiplies a material's colour by its texture and doubles it, so this changes nothing.
const NEUTRAL: [u8; 4] = [128, 128, 128, 255];
/// The textures that the engines fall back on.
const BLANKS: [&str; 3] = ["none", "Smooth", "Liquid"];

/// By a material's number, the `Color` that gives it in LegacyClonk the look of its texture.
pub(super) type Colours = BTreeMap<usize, [u8; 4]>;

impl Export<'_> {
    pub(super) fn textures(&self) -> Result<(Vec<(String, Bytes)>, Colours), Diagnostic> {
        let (table, is_legacy) = (self.set.table(), self.engine == Dialect::C4m);
        let mut colours = Colours::new();
        let has_looks = is_legacy && self.set.textures().next().is_some();
        for (id, _) in
            table.iter().filter(|(_, material)| has_looks && material.dialect == Dialect::Ocm)
        {
            let default = table
                .entry(table.default_index(id))
                .and_then(|entry| self.set.texture(&entry.textures[0]));
            let picture = default.map(|file| self.decode(file)).transpose()?;
            colours.insert(id.index(), picture.map_or(NEUTRAL, |picture| mean(&picture)));
        }
        // Each texture of the palette, with the colour of the first material that has it.
        let (mut tints, mut later_phases) = (BTreeMap::new(), BTreeSet::new());
        for (_, entry) in table.palette() {
            tints
                .entry(entry.textures[0].to_lowercase())
                .or_insert(colours.get(&entry.material.index()));
            later_phases.extend(entry.textures[1..].iter().map(|name| name.to_lowercase()));
        }
        let sheets: BTreeSet<_> =
            table.iter().map(|(_, material)| material.pxs_gfx.to_lowercase()).collect();

        let mut files = Vec::new();
        for (name, file) in self.set.textures() {
            let key = name.to_lowercase();
            let is_unknown =
                later_phases.contains(&key) || key.ends_with("_nrm") || key.ends_with("_shape");
            if is_legacy && is_unknown && !tints.contains_key(&key) && !sheets.contains(&key) {
                continue;
            }
            let tint = tints.get(&key).copied().flatten().filter(|_| !sheets.contains(&key));
            files.push(self.texture_file(name, file, tint)?);
        }
        for blank in BLANKS.into_iter().filter(|name| self.is_blank(name)) {
            // An inherited group gets the game's own.
            let is_games = self.inherits && (is_legacy == (blank != BLANKS[0]));
            let is_needed =
                tints.contains_key(&blank.to_lowercase()) || is_legacy && blank != BLANKS[0];
            if is_needed && !is_games {
                let picture =
                    RgbaImage::from_pixel(TEXELS_PER_PIXEL, TEXELS_PER_PIXEL, Rgba(NEUTRAL));
                files.push((format!("{blank}.png"), encode(&picture, Path::new(blank))?));
            }
        }
        Ok((files, colours))
    }

    /// Whether `name` is a texture that an engine falls back on, and that the set lacks.
    pub(super) fn is_blank(&self, name: &str) -> bool {
        BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(name))
            && self.set.texture(name).is_none()
    }

    /// What the texture `name` is called in the export, since for an engine a name ends at a dot.
    pub(super) fn texture_name(&self, name: &str) -> String {
        if !name.contains('.') {
            return name.to_owned();
        }
        let mut taken = self.set.textures().map(|(name, _)| name.to_lowercase()).collect();
        unique(&name.replace('.', "_"), &mut taken)
    }

    fn texture_file(
        &self,
        name: &str,
        file: &Path,
        tint: Option<&[u8; 4]>,
    ) -> Result<(String, Bytes), Diagnostic> {
        let (name, bytes) = (self.texture_name(name), self.vfs.read(file)?);
        if tint.is_none() && PictureFault::of_texture(file, &bytes, self.engine).is_none() {
            let ending = file_name(file).rsplit('.').next().unwrap_or_default().to_owned();
            return Ok((format!("{name}.{ending}"), bytes));
        }
        let mut picture = self.decode(file)?;
        if let Some(tint) = tint {
            let size = [picture.width(), picture.height()];
            picture = shrink(&picture, size.map(|side| (side / TEXELS_PER_PIXEL).max(1)));
            for texel in picture.as_chunks_mut::<4>().0 {
                let share = |at: usize| {
                    u32::from(texel[at]) * u32::from(NEUTRAL[at]) / u32::from(tint[at].max(1))
                };
                *texel =
                    [share(0), share(1), share(2), u32::MAX].map(|channel| channel.min(255) as u8);
            }
        }
        Ok((format!("{name}.png"), encode(&picture, file)?))
    }

    fn decode(&self, file: &Path) -> Result<RgbaImage, Diagnostic> {
        decode(&self.vfs.read(file)?, None).map_err(|error| unconvertible(file, &error))
    }
}

fn mean(picture: &RgbaImage) -> [u8; 4] {
    let count = (u64::from(picture.width()) * u64::from(picture.height())).max(1);
    let mut sums = [0; 4];
    for texel in picture.as_chunks::<4>().0 {
        sums = [0, 1, 2, 3].map(|at| sums[at] + u64::from(texel[at]));
    }
    sums.map(|sum| (sum / count) as u8)
}

fn encode(picture: &RgbaImage, file: &Path) -> Result<Bytes, Diagnostic> {
    Ok(encode_png(picture).map_err(|error| unconvertible(file, &error))?.into())
}

fn unconvertible(file: &Path, error: &ImageError) -> Diagnostic {
    Diagnostic::new(&EXPORT, file, format!("this texture cannot be converted: {error}"))
        .severity(Severity::Error)
        .remedy("save it again as PNG")
}
