//! Writes a set as one material group for the game.

use std::collections::BTreeMap;
use std::path::Path;

use erdwerk_source::{
    Bytes, Code, Diagnostic, Overwrite, Problems, Severity, Vfs, has_extension, pack_group, paths,
};

use super::edit::{encoding, file_names};
use super::group::{self, is_script, is_texmap};
use crate::check::{differs_in_game, game_refusals, recoded, rewritten_for_game};
use crate::texmap::{self, FLAGS, TexMap};
use crate::{Dialect, MaterialSet, is_material_file};

/// The format's offsets are signed 32-bit numbers.
const MAX_PACKED_BYTES: u64 = i32::MAX as u64;

pub(crate) const EXPORT: Code = Code::warning(
    "group-export",
    "An exported group holds the materials that count, all textures, one TexMap, the scripts beside the \
     materials and any credits. It cannot take the place of a group that it is made from. The game runs no \
     script that lies in a material group, and takes a material's colours from `Color` in a `.c4m` but \
     from the texture in an `.ocm`.",
);

/// What a scenario needs unless it says otherwise.
const ESSENTIALS: [&str; 3] = ["Vehicle", "Tunnel", "Earth"];

/// The two forms of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// One file.
    Packed,
    /// A folder of files.
    Folder,
}

/// Names and contents, in the order in which the game numbers materials.
#[derive(Default)]
struct Files(Vec<(String, Bytes)>);

impl Files {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// Texts of one name are joined, and the one that was added first comes last, where it wins.
    fn copy(&mut self, vfs: &Vfs, file: &Path) -> Result<(), Diagnostic> {
        let (name, bytes) = (file_name(file), vfs.read(file)?);
        match self.0.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(&name)) {
            Some((_, nearer)) if *nearer == bytes => {}
            Some((_, nearer)) => *nearer = [&bytes[..], b"\n", nearer].concat().into(),
            None => self.0.push((name, bytes)),
        }
        Ok(())
    }
}

impl MaterialSet {
    /// Writes the set as one group: for LegacyClonk if `out` ends in `.c4g`, else for OpenClonk.
    ///
    /// Forms that the game would misread are rewritten on the way. The result warns of all that it
    /// will still treat differently. If the set has errors, they are returned and nothing is written.
    /// It also fails for an empty set, if `out` is one of its groups, or if `out` cannot be
    /// written or holds what `overwrite` protects.
    pub fn export(
        &self,
        vfs: &Vfs,
        out: &Path,
        packing: Packing,
        overwrite: Overwrite,
    ) -> Result<Vec<Diagnostic>, Problems> {
        let (errors, mut warnings): (Vec<_>, Vec<_>) =
            self.check(vfs).into_iter().partition(Diagnostic::is_error);
        Problems::check(errors)?;
        warnings.retain(differs_in_game);
        warnings.iter_mut().for_each(|warning| warning.severity = Severity::Warning);
        warnings.extend(self.write_group(vfs, out, packing, overwrite)?);
        Ok(warnings)
    }

    fn write_group(
        &self,
        vfs: &Vfs,
        out: &Path,
        packing: Packing,
        overwrite: Overwrite,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let refusal = |cause, remedy| {
            Err(Diagnostic::new(&EXPORT, out, cause).severity(Severity::Error).remedy(remedy))
        };
        if self.groups().any(|group| paths::real(group) == paths::real(out)) {
            return refusal(
                "the export would overwrite what it is made from",
                "choose another place",
            );
        } else if self.table().is_empty() {
            return refusal("there are no materials to export", "name a folder that has some");
        }

        let dialect = if has_extension(out, &["c4g"]) { Dialect::C4m } else { Dialect::Ocm };
        let files = self.group_files(vfs, out, dialect)?;
        let mut warnings = self.export_warnings(out, dialect);
        let size: u64 = files.0.iter().map(|(_, bytes)| bytes.len() as u64).sum();
        match packing {
            Packing::Packed if size > MAX_PACKED_BYTES => {
                return refusal(
                    "a packed group has no room for more than 2 GiB",
                    "export it as a folder, or use smaller textures",
                );
            }
            Packing::Packed => {
                let names = files.0.iter().map(|(name, _)| encoding(dialect).encode(name, out));
                let names: Vec<_> = names.collect::<Result<_, _>>()?;
                let contents = files.0.iter().map(|(_, bytes)| bytes);
                overwrite.write(out, &pack_group(names.iter().zip(contents)))?;
            }
            Packing::Folder => {
                let files: Vec<_> =
                    files.0.iter().map(|(name, bytes)| (out.join(name), &**bytes)).collect();
                let others = overwrite.write_folder(out, &files, is_material_file)?;
                warnings.extend(others.into_iter().map(|file| {
                    Diagnostic::new(
                        &EXPORT,
                        file,
                        "this is left from before, and the game will load it too",
                    )
                    .remedy("delete it")
                }));
            }
        }
        Ok(warnings)
    }

    fn group_files(&self, vfs: &Vfs, out: &Path, dialect: Dialect) -> Result<Files, Diagnostic> {
        let texmap = encoding(dialect).encode(&self.merged_texmap(), out)?.into_owned();
        let mut files = Files(vec![(texmap::FILE_NAME.to_owned(), texmap.into())]);
        for (id, material) in self.table().iter() {
            let name = file_names(&material.name, dialect)
                .find(|name| !files.has(name))
                .unwrap_or_default();
            let document = self.document(id);
            let bytes = rewritten_for_game(
                &name,
                recoded(document.text(), encoding(dialect), document.path())?,
            )?;
            files.0.push((name, bytes));
        }
        self.textures().try_for_each(|(_, file)| files.copy(vfs, file))?;
        for group in self.groups().rev().filter(|group| vfs.is_group(group)) {
            let is_wanted =
                |file: &&_| is_script(file) || has_extension(file, &["txt"]) && !is_texmap(file);
            group::files(vfs, group)?
                .iter()
                .map(AsRef::as_ref)
                .filter(is_wanted)
                .try_for_each(|file| files.copy(vfs, file))?;
        }
        Ok(files)
    }

    /// Whether the group will work only on top of the game's.
    fn needs_game(&self) -> bool {
        self.stack.lacks_game
            || self.textures().next().is_none()
            || ESSENTIALS.iter().any(|name| self.table().find(name).is_none())
    }

    /// The lines that count, in their order, then the entries that were added for them.
    fn merged_texmap(&self) -> String {
        let listed: Vec<_> = self.palette_files().flat_map(TexMap::lines).collect();
        let last_of: BTreeMap<_, _> =
            listed.iter().enumerate().map(|(at, (index, _))| (*index, at)).collect();
        let counting = listed.iter().enumerate().filter(|(at, (index, _))| last_of[index] == *at);
        let counting = counting.map(|(_, (index, spec))| format!("{index}={spec}"));

        let added = self.table().palette().filter(|(index, entry)| {
            !last_of.contains_key(index)
                && (self.needs_game() || self.texture(&entry.textures[0]).is_some())
        });
        let added = added.map(|(index, entry)| {
            format!("{index}={}-{}", self.table()[entry.material].name, entry.textures.join("-"))
        });
        let flags = FLAGS.into_iter().filter(|_| self.needs_game()).map(str::to_owned);
        flags.chain(counting).chain(added).map(|line| line + "\n").collect()
    }

    fn export_warnings(&self, out: &Path, dialect: Dialect) -> Vec<Diagnostic> {
        let (table, engine) = (self.table(), dialect.engine());
        let warning = |file: &Path, cause: String, remedy: &str| {
            Diagnostic::new(&EXPORT, file, cause).remedy(remedy)
        };
        let mut warnings = Vec::new();
        if self.needs_game() {
            let cause =
                "this group is not complete, so it inherits the game's materials and textures"
                    .to_owned();
            warnings.push(warning(
                out,
                cause,
                "put it into a scenario, whose map can use only the indices of its TexMap",
            ));
        } else {
            warnings.extend(
                game_refusals(self).into_iter().map(|(cause, remedy)| warning(out, cause, &remedy)),
            );
        }
        for (id, _) in table.iter().filter(|(_, material)| material.dialect != dialect) {
            let cause = format!(
                "this becomes a `.{}`, which {engine} colours in another way",
                dialect.extension()
            );
            warnings.push(warning(self.document(id).path(), cause, "check its look in the game"));
        }
        let scripts = self.stack.layers.iter().flat_map(|layer| &layer.group.scripts);
        warnings.extend(scripts.filter(|_| !table.script_functions().is_empty()).map(|script| {
            warning(
                script,
                format!("{engine} does not run scripts in a material group"),
                "copy it into the scenario's System group",
            )
        }));
        warnings
    }
}

fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
