//! Objects as glTF, Ogre DotScene and JSON, and materials as groups.
//!
//! ```
//! use erdwerk_export::{Options, export};
//! use erdwerk_project::Project;
//!
//! let (project, folder) = (Project::starter(), tempfile::tempdir()?);
//! let tank = project.root().join("objects/Tank.object.toml");
//! let out = folder.path().join("Tank.glb");
//! let exported = export(project.vfs(), &tank, &out, &Options::default());
//! assert!(exported.is_ok_and(|exported| exported.files == [out]));
//! # Ok::<(), std::io::Error>(())
//! ```

mod dotscene;
mod figure;
mod gltf;
mod names;

use std::path::{Path, PathBuf};

use erdwerk_ocm::{MaterialSet, Packing};
use erdwerk_ogre::AssetKind;
use erdwerk_project::check::Lookup;
use erdwerk_project::objects::{Assembly, Catalogue, resolved_schema};
use erdwerk_project::{library_for, project_root};
use erdwerk_source::{Code, Diagnostic, Severity, Vfs, write_atomic};
use figure::Figure;

/// Every kind of problem that this crate reports.
pub const CODES: &[Code] = &[UNKNOWN_EXPORT];

/// The code for an output whose name tells no format, or one that the input cannot be given.
pub const UNKNOWN_EXPORT: Code = Code {
    id: "unknown-export",
    severity: Severity::Error,
    explanation: "The end of the output's name chooses the format. An object can become .glb, \
        .scene or .json, a mesh .glb or .scene, and a material group .ocg or .c4g.",
};

/// What an export may need besides its input and output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Further assets, and the material groups that an exported one builds on.
    pub lookup: Lookup,
    /// The project's folder, if it is not the one that the input's path leads to.
    pub root: Option<PathBuf>,
    /// Whether a material group becomes a folder instead of one packed file.
    pub folder: bool,
}

/// What an export did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// What was written, the output itself last.
    pub files: Vec<PathBuf>,
    /// What is missing from it, or will be treated differently by its reader.
    pub warnings: Vec<Diagnostic>,
}

/// Paths with what is to be written there.
type Files = Vec<(PathBuf, Vec<u8>)>;

/// Exports an object, a mesh or a material group in the format that the end of `out` names.
///
/// Content with errors is refused with those errors, and nothing is written.
pub fn export(
    vfs: &Vfs,
    file: &Path,
    out: &Path,
    options: &Options,
) -> Result<Exported, Vec<Diagnostic>> {
    vfs.require(file).map_err(|problem| vec![problem])?;
    let format = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_group = vfs.is_group(file);
    let is_mesh = AssetKind::of_file(file) == Some(AssetKind::Mesh);
    let mut warnings = Vec::new();
    let files = match format.as_str() {
        "ocg" | "c4g" if is_group => return export_group(vfs, file, out, options),
        "json" if !is_group && !is_mesh => {
            let (catalogue, assembly) = checked_object(vfs, file, options, &mut warnings)?;
            resolved_json(&catalogue, &assembly, out).map_err(|problem| vec![problem])?
        }
        "glb" | "scene" if !is_group => {
            let figure = if is_mesh {
                mesh_figure(vfs, file, options, &mut warnings)
            } else {
                let (catalogue, assembly) = checked_object(vfs, file, options, &mut warnings)?;
                Figure::of_object(&catalogue, &assembly)
            };
            let figure = figure.map_err(|problem| vec![problem])?;
            match format.as_str() {
                "glb" => vec![(out.into(), gltf::build(&figure, &mut warnings))],
                _ => dotscene::build(&figure, out, &mut warnings),
            }
        }
        _ => return Err(vec![unknown_export(out, is_group, is_mesh)]),
    };
    for (path, bytes) in &files {
        write_atomic(path, bytes).map_err(|problem| vec![problem])?;
    }
    let mut seen = std::collections::HashSet::new();
    warnings.retain(|warning| seen.insert(warning.to_string()));
    Ok(Exported { files: files.into_iter().map(|(path, _)| path).collect(), warnings })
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

fn export_group(
    vfs: &Vfs,
    group: &Path,
    out: &Path,
    options: &Options,
) -> Result<Exported, Vec<Diagnostic>> {
    let as_folder =
        options.folder || out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
    let packing = if as_folder { Packing::Folder } else { Packing::Packed };
    let warnings =
        MaterialSet::for_group(vfs, group, &options.lookup.materials).export(vfs, out, packing)?;
    Ok(Exported { files: vec![out.into()], warnings })
}

fn checked_object(
    vfs: &Vfs,
    file: &Path,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Catalogue, std::sync::Arc<Assembly>), Vec<Diagnostic>> {
    let root = options.root.clone().unwrap_or_else(|| project_root(vfs, file));
    let catalogue = Catalogue::load(vfs, &root, &options.lookup.assets);
    let assembly = catalogue.assembly_of(file).map_err(|problem| vec![problem])?;
    let (errors, others): (Vec<_>, _) =
        catalogue.check_file(file).into_iter().partition(Diagnostic::is_error);
    warnings.extend(others);
    if errors.is_empty() { Ok((catalogue, assembly)) } else { Err(errors) }
}

fn mesh_figure(
    vfs: &Vfs,
    file: &Path,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Figure, Diagnostic> {
    let library = match &options.root {
        Some(root) => Catalogue::load(vfs, root, &options.lookup.assets).library().clone(),
        None => library_for(vfs, file, &options.lookup.assets),
    };
    let model = library.model_at(file)?;
    warnings.extend(library.problems(&model));
    Ok(Figure::of_mesh(library, model))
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
