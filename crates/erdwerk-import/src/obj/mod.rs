//! Wavefront OBJ, with its MTL libraries.

mod faces;
mod lines;
mod materials;

use std::cell::RefCell;
use std::path::Path;

use erdwerk_model::{FileInfo, MeshData, Model, Submesh};
use erdwerk_source::{Diagnostic, Vfs};

use crate::codes::UNREADABLE_MODEL;
use crate::names;
use lines::Lines;
use materials::Libraries;

/// What `tobj` calls faces that come before any `o` or `g`.
const UNNAMED: &str = "unnamed_object";

pub(crate) fn read(vfs: &Vfs, path: &Path) -> Result<Model, Diagnostic> {
    let text = vfs.read_text(path)?;
    let lines = Lines::tidy(path, text.as_str());
    lines.check_indices()?;
    let libraries = RefCell::new(Libraries::new(vfs, path));
    let options = tobj::LoadOptions {
        single_index: true,
        triangulate: false,
        ignore_points: true,
        ignore_lines: true,
    };
    let (groups, _) = lines.parse(|reader| {
        tobj::load_obj_buf(reader, &options, |name| Ok(libraries.borrow_mut().load(name)))
    })?;

    let mut libraries = libraries.into_inner();
    let (mut geometries, mut submeshes) = (Vec::new(), Vec::new());
    for group in groups.iter().filter(|group| !group.mesh.indices.is_empty()) {
        let (vertices, indices) = faces::triangulated(&group.mesh);
        let material = libraries.name(group.mesh.material_id, !vertices.colours.is_empty());
        let name = names::given(Some(&group.name)).filter(|name| name != UNNAMED);
        submeshes
            .push(Submesh { name, ..Submesh::of_triangles(&material, geometries.len(), indices) });
        geometries.push(vertices);
    }
    if submeshes.is_empty() {
        return Err(Diagnostic::new(&UNREADABLE_MODEL, path, "this is no OBJ file with faces")
            .remedy("export it again as a mesh of polygons"));
    }
    let info = FileInfo { path: path.into(), format: "Wavefront OBJ".into(), ..libraries.info };
    Ok(Model::new(info, MeshData::new(geometries, submeshes), None))
}
