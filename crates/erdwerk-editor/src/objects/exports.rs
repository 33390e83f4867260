//! The Export menu.

use std::path::PathBuf;

use erdwerk_export::Exporter;
use erdwerk_object::DefinitionKind;

use super::asset_index::short_name;
use super::message::Output;
use super::view::View;
use crate::shell::{Command, Commands, Request, Session};
use crate::widgets::Icon;

/// Title, file ending, icon, and whether a bare mesh can be exported so.
const FORMATS: [(&str, &str, Icon, bool); 3] = [
    ("glTF…", "glb", Icon::FileBox, true),
    ("Ogre DotScene…", "scene", Icon::FileAxis3d, true),
    ("Resolved JSON…", "json", Icon::FileJson, false),
];

pub(crate) fn offer(commands: &mut Commands, view: &View, out: &mut Output) {
    let object = view.session.object.clone().and_then(|id| {
        let file = view.definitions().find(DefinitionKind::Object, &id)?.path().to_owned();
        Some((id, file))
    });
    commands.menu("Export");
    for (title, ending, icon, takes_meshes) in FORMATS {
        let mesh = view.state.mesh.as_ref().filter(|_| takes_meshes);
        let source =
            object.clone().or(mesh.map(|(name, file)| (short_name(name).to_owned(), file.clone())));
        if commands.offer(Command::new(title).icon(icon).enabled(source.is_some()))
            && let Some((name, file)) = source
        {
            let title = format!("Export {name} as {}", title.trim_end_matches('…'));
            out.request(export(view.session, title, file, format!("{name}.{ending}"), false));
        }
    }

    commands.menu("Export");

    for (title, as_folder) in
        [("Material group, packed…", false), ("Material group, as a folder…", true)]
    {
        if commands.offer(Command::new(title).icon(Icon::Package)) {
            let (title, root) =
                ("Export the project's materials".into(), view.session.project.root().into());
            out.request(export(view.session, title, root, "Material.ocg".into(), as_folder));
        }
    }
}

/// Exports an object, a mesh or a material group as `erdwerk export` does, with the unsaved edits.
/// The ending of the chosen name decides the format; `as_folder` leaves a group unpacked.
fn export(
    session: &Session,
    title: String,
    source: PathBuf,
    file_name: String,
    as_folder: bool,
) -> Request {
    let (vfs, mut exporter) = (session.project.vfs().frozen(), Exporter::default());
    exporter.root = Some(session.project.root().to_owned());
    exporter.lookup.assets.clone_from(&session.assets);
    exporter.folder = as_folder;
    Request::export(title, file_name, move |out, overwrite| {
        let mut exporter = exporter.clone();
        exporter.overwrite = overwrite;
        let outcome = exporter.export(&vfs, &source, out);
        outcome.map(|exported| exported.warnings).map_err(|error| error.into_problems())
    })
}
