//! Chooses the format, checks the input and writes the files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_ocm::{Game, MaterialSet, Packing};
use erdwerk_ogre::AssetKind;
use erdwerk_project::check::Lookup;
use erdwerk_project::objects::{Assembly, Catalogue, resolved_schema};
use erdwerk_project::{Libraries, project_root, target_game};
use erdwerk_source::{Diagnostic, Overwrite, Problems, Vfs};

use crate::codes::UNKNOWN_EXPORT;
use crate::tree::NodeTree;
use crate::{ExportError, Files, dotscene, gltf};

/// What an export may need besides its input and output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exporter {
    /// Further assets, and the material groups that an exported one builds on.
    pub lookup: Lookup,
    /// The project's folder, if it is not the one that the input's path leads to.
    pub root: Option<PathBuf>,
    /// Whether a material group becomes a folder instead of one packed file.
    pub folder: bool,
    /// Which files it may replace.
    pub overwrite: Overwrite,
}

/// What an export did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// What was written, the output itself last.
    pub files: Vec<PathBuf>,
    /// What is missing from it, or will be treated differently by its reader.
    pub warnings: Vec<Diagnostic>,
    /// The game that a material group is for.
    pub game: Option<Game>,
}

impl Exporter {
    /// Exports an object, a mesh or a material group in the format that the end of `out` names.
    ///
    /// Content with errors is refused with those errors, and nothing is written.
    pub fn export(&self, vfs: &Vfs, file: &Path, out: &Path) -> Result<Exported, ExportError> {
        vfs.require(file)?;
        let format = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_group = vfs.is_group(file);
        let is_mesh = AssetKind::of_file(file) == Some(AssetKind::Mesh);
        let mut warnings = Vec::new();
        let files = match format.as_str() {
            "ocg" | "c4g" if is_group => return self.export_group(vfs, file, out),
            "json" if !is_group && !is_mesh => {
                let (catalogue, assembly) = self.checked_object(vfs, file, &mut warnings)?;
                resolved_json(&catalogue, &assembly, out)?
            }
            "glb" | "scene" if !is_group => {
                let tree = if is_mesh {
                    self.mesh_tree(vfs, file, &mut warnings)?
                } else {
                    let (catalogue, assembly) = self.checked_object(vfs, file, &mut warnings)?;
                    NodeTree::of_object(file, &catalogue, &assembly)?
                };
                warnings.extend(tree.lost_detail());
                match format.as_str() {
                    "glb" => vec![(out.into(), gltf::build(&tree, &mut warnings)?)],
                    _ => dotscene::build(&tree, out, &mut warnings),
                }
            }
            _ => return Err(ExportError::UnknownFormat(unknown_export(out, is_group, is_mesh))),
        };
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert(warning.to_string()));
        Problems::check(warnings.iter().filter(|problem| problem.is_error()).cloned().collect())?;
        if let Some(((path, bytes), parts)) = files.split_last() {
            self.overwrite.write_with(path, bytes, parts)?;
        }

        Ok(Exported {
            files: files.into_iter().map(|(path, _)| path).collect(),
            warnings,
            game: None,
        })
    }

    fn export_group(&self, vfs: &Vfs, group: &Path, out: &Path) -> Result<Exported, ExportError> {
        let as_folder =
            self.folder || out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
        let packing = if as_folder { Packing::Folder } else { Packing::Packed };
        let preview = MaterialSet::loader(target_game(vfs, group, self.lookup.game));
        let materials = preview.for_group(vfs, group, &self.lookup.materials);
        let game = Game::of(out);
        let mut export = materials.export_files(vfs, game.unwrap_or_default())?;
        let files = export.write(out, packing, self.overwrite)?;
        Ok(Exported { files, warnings: export.warnings, game })
    }

    fn checked_object(
        &self,
        vfs: &Vfs,
        file: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Catalogue, Arc<Assembly>), ExportError> {
        let root = self.root.clone().unwrap_or_else(|| project_root(vfs, file));
        let catalogue = Catalogue::load(vfs, &root, &self.lookup.assets);
        let assembly = catalogue.assembly_of(file)?;
        let (errors, others): (Vec<_>, _) =
            catalogue.check_file(file).into_iter().partition(Diagnostic::is_error);
        warnings.extend(others);
        Problems::check(errors)?;
        Ok((catalogue, assembly))
    }

    fn mesh_tree(
        &self,
        vfs: &Vfs,
        file: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<NodeTree, Diagnostic> {
        let library = match &self.root {
            Some(root) => Catalogue::load(vfs, root, &self.lookup.assets).library().clone(),
            None => Libraries::new(vfs, &self.lookup.assets).for_file(file),
        };
        let model = library.model_at(file)?;
        warnings.extend(library.problems(&model));
        Ok(NodeTree::of_mesh(library, model))
    }
}

fn unknown_export(out: &Path, is_group: bool, is_mesh: bool) -> Diagnostic {
    let (input, endings) = match (is_group, is_mesh) {
        (true, _) => ("a material group", ".ocg or .c4g"),
        (_, true) => ("a mesh", ".glb or .scene"),
        _ => ("an object", ".glb, .scene or .json"),
    };
    Diagnostic::new(&UNKNOWN_EXPORT, out, format!("{input} cannot be exported under this name"))
        .remedy(format!("end the name in {endings}"))
}

fn resolved_json(
    catalogue: &Catalogue,
    assembly: &Assembly,
    out: &Path,
) -> Result<Files, Diagnostic> {
    let documents = [
        (out.with_extension("schema.json"), resolved_schema()),
        (out.into(), catalogue.resolved(assembly)?),
    ];
    Ok(documents.map(|(path, value)| (path, format!("{value:#}\n").into_bytes())).into())
}
