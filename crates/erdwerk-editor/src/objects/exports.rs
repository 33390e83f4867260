//! The Export menu.

use erdwerk_object::DefinitionKind;

use super::assets::short_name;
use super::desk::Desk;
use crate::shell::{Command, Commands};
use crate::widgets::Icon;

/// Title, file ending, icon, and whether a bare mesh can be exported so.
const FORMATS: [(&str, &str, Icon, bool); 3] = [
    ("glTF…", "glb", Icon::FileBox, true),
    ("Ogre DotScene…", "scene", Icon::FileAxis3d, true),
    ("Resolved JSON…", "json", Icon::FileJson, false),
];

pub(crate) fn offer(commands: &mut Commands, desk: &mut Desk) {
    let object = desk.session.object.clone().and_then(|id| {
        let file = desk.definitions().find(DefinitionKind::Object, &id)?.path().to_owned();
        Some((id, file))
    });
    commands.menu("Export");
    for (title, ending, icon, takes_meshes) in FORMATS {
        let mesh = desk.work.mesh.as_ref().filter(|_| takes_meshes);
        let source =
            object.clone().or(mesh.map(|(name, file)| (short_name(name).to_owned(), file.clone())));
        if commands.offer(Command::new(title).icon(icon).enabled(source.is_some()))
            && let Some((name, file)) = source
        {
            let title = format!("Export {name} as {}", title.trim_end_matches('…'));
            desk.session.export_content(title, &file, &format!("{name}.{ending}"), false);
        }
    }

    commands.menu("Export");
    let root = desk.session.project.root().to_owned();
    for (title, as_folder) in
        [("Material group, packed…", false), ("Material group, as a folder…", true)]
    {
        if commands.offer(Command::new(title).icon(Icon::Package)) {
            desk.session.export_content(
                "Export the project's materials",
                &root,
                "Material.ocg",
                as_folder,
            );
        }
    }
}
