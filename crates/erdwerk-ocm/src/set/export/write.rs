//! Writes an export's two groups, or neither.

use std::path::{Path, PathBuf};

use erdwerk_source::{Bytes, Diagnostic, Overwrite, Severity, pack_group, paths};

use super::{GroupExport, Packing};
use crate::codes::EXPORT;
use crate::is_material_file;
use crate::set::edit::encoding;
use crate::set::group::file_name;
use crate::set::places::{GroupKind, is_same_place};

/// The format's offsets are signed 32-bit numbers.
const MAX_PACKED_BYTES: u64 = i32::MAX as u64;

/// A group as it goes to disk.
enum Contents {
    Pack(Vec<u8>),
    Folder(Vec<(PathBuf, Bytes)>),
}

impl GroupExport {
    /// The file that each of the [`scripts`](Self::scripts) comes from.
    pub fn script_sources(&self) -> &[PathBuf] {
        &self.script_sources
    }

    /// Whether the materials play as previewed only from a pack, which keeps their order.
    pub fn needs_packing(&self) -> bool {
        self.needs_packing.is_some()
    }

    /// Writes the material group to `out`, and any scripts into a System group beside it. Returns
    /// the groups' paths, `out` last, and adds to the [`warnings`](Self::warnings).
    ///
    /// A System folder that is there already keeps its files, and a packed one is replaced only if
    /// it is an earlier export. Fails if `out` is one of the set's groups, or if a file cannot be
    /// written or is one that `overwrite` protects.
    pub fn write(
        &mut self,
        out: &Path,
        packing: Packing,
        overwrite: Overwrite,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let ending = GroupKind::Plain.ending(self.engine);
        let system = out.with_file_name(format!("System.{ending}"));
        if self.groups.iter().any(|group| is_same_place(group, out)) {
            return Err(refusal(
                out,
                "the export would overwrite what it is made from",
                "choose another place",
            ));
        } else if let Some(problem) =
            self.needs_packing.as_ref().filter(|_| packing == Packing::Folder)
        {
            return Err(problem.clone());
        }
        let scripts = self.scripts.iter().zip(&self.script_sources);
        let scripts = scripts.filter(|(_, source)| !paths::is_within(source, &system));
        let scripts: Vec<_> = scripts.map(|(script, _)| script.clone()).collect();
        if scripts.is_empty() {
            self.write_materials(out, packing, overwrite)?;
            return Ok(vec![out.to_owned()]);
        } else if is_same_place(out, &system) {
            return Err(refusal(
                out,
                "the scripts need this name for their own group",
                "choose another name",
            ));
        }

        let system_packing = match (system.is_dir(), system.is_file()) {
            (true, _) => Packing::Folder,
            (_, true) => Packing::Packed,
            _ => packing,
        };
        let contents = self.contents(&system, &scripts, system_packing)?;
        match &contents {
            // Nobody who forces an export means to lose the game's own System group.
            Contents::Pack(_) => Overwrite::Outputs.check(&system).map_err(|problem| {
                problem
                    .remedy("the scripts belong in there: unpack it, or export to another folder")
            })?,
            Contents::Folder(files) => overwrite.check_folder(&system, files)?,
        }
        self.write_materials(out, packing, overwrite)?;
        match contents {
            Contents::Pack(bytes) => Overwrite::Outputs.write(&system, &bytes)?,
            Contents::Folder(files) => _ = overwrite.write_folder(&system, &files, |_| false)?,
        }
        let word = format!(
            "this holds the scripts of {}, since the game runs none in a material group",
            file_name(out)
        );
        let place = format!("put both into the scenario, as Material.{ending} and System.{ending}");
        self.warnings
            .push(Diagnostic::new(&EXPORT, &system, word).severity(Severity::Note).remedy(place));
        Ok(vec![system, out.to_owned()])
    }

    fn write_materials(
        &mut self,
        out: &Path,
        packing: Packing,
        overwrite: Overwrite,
    ) -> Result<(), Diagnostic> {
        match self.contents(out, &self.materials, packing)? {
            Contents::Pack(bytes) => overwrite.write(out, &bytes)?,
            Contents::Folder(files) => {
                let others = overwrite.write_folder(out, &files, is_material_file)?;
                let cause = "this is left from before, and the game will load it too";
                let left = |file| Diagnostic::new(&EXPORT, file, cause).remedy("delete it");
                self.warnings.extend(others.into_iter().map(left));
            }
        }
        Ok(())
    }

    fn contents(
        &self,
        group: &Path,
        files: &[(String, Bytes)],
        packing: Packing,
    ) -> Result<Contents, Diagnostic> {
        if packing == Packing::Folder {
            let files = files.iter().map(|(name, bytes)| (group.join(name), bytes.clone()));
            return Ok(Contents::Folder(files.collect()));
        } else if files.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>() > MAX_PACKED_BYTES
        {
            let remedy = "export it as a folder, or use smaller textures";
            return Err(refusal(group, "a packed group has no room for more than 2 GiB", remedy));
        }
        let names = files.iter().map(|(name, _)| encoding(self.engine).encode(name, group));
        let names: Vec<_> = names.collect::<Result<_, _>>()?;
        Ok(Contents::Pack(pack_group(names.iter().zip(files.iter().map(|(_, bytes)| bytes)))))
    }
}

fn refusal(out: &Path, cause: &str, remedy: &str) -> Diagnostic {
    Diagnostic::new(&EXPORT, out, cause).severity(Severity::Error).remedy(remedy)
}
