//! The dialogs of the Objects workspace.

use std::path::{Path, PathBuf};

use egui::{Context, Label, ScrollArea, Ui};
use erdwerk_object::{DefinitionKind, Document, KeyPath, NodeRole, ObjectType, Use};
use erdwerk_project::{Project, rename_definition};
use erdwerk_source::{Diagnostic, Edit};
use serde_json::json;

use super::definition_in;
use super::desk::{Desk, Subject};
use crate::shell::{describe, slashed};
use crate::widgets::{
    Answer, Icon, ListRow, NamePrompt, PathKind, PathPrompt, dialog, dialog_buttons, icon, symbols,
};

pub(crate) enum Prompt {
    /// With the mesh for its body, if the user began with one.
    NewObject {
        name: NamePrompt,
        kind: ObjectType,
        mesh: Option<String>,
    },
    NewGun {
        name: NamePrompt,
        mount: bool,
    },
    Duplicate(NamePrompt, DefinitionKind, String),
    Rename(NamePrompt, DefinitionKind, String),
    RenameNode(NamePrompt, String),
    Delete(DefinitionKind, String),
    Uses(DefinitionKind, String),
    AddAssets(PathPrompt),
}

impl Prompt {
    pub(crate) fn new_object(desk: &Desk, mesh: Option<&str>) -> Self {
        let wish =
            mesh.map_or("Unit".to_owned(), |mesh| super::assets::short_name(mesh).to_owned());
        let name =
            NamePrompt::new("New object", "Create", free_id(desk, DefinitionKind::Object, &wish));
        Self::NewObject { name, kind: ObjectType::Vehicle, mesh: mesh.map(str::to_owned) }
    }

    /// With `mount`, the gun also goes into the open object's first free slot.
    pub(crate) fn new_gun(desk: &Desk, mount: bool) -> Self {
        Self::NewGun {
            name: NamePrompt::new("New gun", "Create", free_id(desk, DefinitionKind::Gun, "Gun")),
            mount,
        }
    }

    pub(crate) fn duplicate(desk: &Desk, kind: DefinitionKind, id: String) -> Self {
        Self::Duplicate(
            NamePrompt::new(format!("Duplicate {id}"), "Duplicate", free_id(desk, kind, &id)),
            kind,
            id,
        )
    }

    pub(crate) fn rename(kind: DefinitionKind, id: String) -> Self {
        Self::Rename(NamePrompt::new(format!("Rename {id}"), "Rename", &id), kind, id)
    }

    pub(crate) fn rename_node(name: String) -> Self {
        Self::RenameNode(NamePrompt::new(format!("Rename the node {name}"), "Rename", &name), name)
    }

    pub(crate) fn add_assets(desk: &Desk) -> Self {
        let start = desk.session.folder_outside().join("");
        let prompt = PathPrompt::new("Add an asset folder", "Add", PathKind::Existing, &start);
        Self::AddAssets(prompt.explain(
            "A folder, zip, packed group or resources.cfg with meshes and textures. \
             It stays where it is, and is noted in erdwerk.toml.",
        ))
    }
}

fn free_id(desk: &Desk, kind: DefinitionKind, wish: &str) -> String {
    let numbered = (2..).map(|number| format!("{wish}{number}"));
    let mut ids = [wish.to_owned()].into_iter().chain(numbered);
    ids.find(|id| desk.definitions().find(kind, id).is_none()).unwrap_or_default()
}

pub(crate) fn show(context: &Context, desk: &mut Desk) {
    if let Some(mut prompt) = desk.work.prompt.take()
        && run(&mut prompt, context, desk).is_none()
    {
        desk.work.prompt = Some(prompt);
    }
}

/// Returns `None` while the dialog stays open.
fn run(prompt: &mut Prompt, context: &Context, desk: &mut Desk) -> Option<()> {
    let definitions = desk.definitions();
    match prompt {
        Prompt::NewObject { name, kind, mesh } => {
            let Answer::Accepted(id) = name.show(context, |ui| type_choice(ui, kind))? else {
                return Some(());
            };
            let edit =
                definitions.create_object(&folder_for(desk, DefinitionKind::Object), &id, *kind);
            let gesture = egui::Id::unique(("new object", desk.session.project.revision()));
            if desk.session.apply_in(gesture, accept(name, edit)?) {
                desk.show(DefinitionKind::Object, &id);
                match mesh.as_ref().and_then(|mesh| with_body(desk, &id, mesh)) {
                    Some(Ok(edit)) => _ = desk.session.apply_in(gesture, edit),
                    Some(Err(problem)) => desk.session.notices.report(&problem),
                    None => {}
                }
            }
        }
        Prompt::NewGun { name, mount } => {
            let Answer::Accepted(id) = name.show(context, |_| {})? else { return Some(()) };
            let mut edit = definitions.create_gun(&folder_for(desk, DefinitionKind::Gun), &id);
            if *mount && let Some(open) = desk.open() {
                let slot = (0..open.object.num_guns)
                    .find(|&slot| open.object.gun_rows(slot).next().is_none());
                let row = json!({ "gun": id, "slot": slot.unwrap_or(0) });
                edit = edit
                    .and_then(|edit| Ok(edit.then(appended(&open.document, "gun_mapping", row)?)));
            }
            if desk.session.apply(accept(name, edit)?) && !*mount {
                desk.show(DefinitionKind::Gun, &id);
            }
        }
        Prompt::Duplicate(name, kind, original) => {
            let Answer::Accepted(id) = name.show(context, |_| {})? else { return Some(()) };
            if desk.session.apply(accept(name, definitions.duplicate(*kind, original, &id))?) {
                desk.show(*kind, &id);
            }
        }
        Prompt::Rename(name, kind, old) => {
            let note = |ui: &mut Ui| drop(ui.weak("Whatever refers to it is changed too."));
            let Answer::Accepted(id) = name.show(context, note)? else { return Some(()) };
            let edit =
                || rename_definition(desk.session.project.vfs(), definitions, *kind, old, &id);
            if id != *old && desk.session.apply(accept(name, edit())?) {
                desk.show(*kind, &id);
            }
        }
        Prompt::RenameNode(name, old) => {
            let Answer::Accepted(new) = name.show(context, |_| {})? else { return Some(()) };
            let edit = desk.open()?.document.draft().and_then(|mut draft| {
                draft.rename_node(old, &new)?;
                Ok(draft.finish(format!("Rename {old} to {new}")))
            });
            if desk.session.apply(accept(name, edit)?) {
                desk.select([new]);
            }
        }
        Prompt::Delete(kind, id) => {
            let answer = dialog(context, &format!("Delete {id}?"), |ui| {
                let introduction = "These still refer to it, and will have errors:";
                uses(ui, desk, &definitions.users(*kind, id), introduction);
                ui.weak("Its file is removed when you save. Undo brings it back.");
                dialog_buttons(ui, &[("Delete", ())], Some("Cancel"))
            });
            if let Answer::Accepted(()) = answer? {
                desk.session.try_apply(definitions.delete(*kind, id));
                desk.work.subject = Subject::Object;
            }
        }
        Prompt::Uses(kind, id) => {
            dialog(context, &format!("What uses {id}"), |ui| {
                let followed = uses(ui, desk, &definitions.users(*kind, id), "Click to go there.");
                dialog_buttons(ui, &[("Close", ())], None).or(followed.then_some(Answer::Cancelled))
            })?;
        }
        Prompt::AddAssets(prompt) => {
            let Answer::Accepted(path) = prompt.show(context, &desk.session.jobs)? else {
                return Some(());
            };

            add_assets(desk, &path);
        }
    }
    Some(())
}

/// The edit, or else `None` with the reason shown in the prompt.
fn accept(prompt: &mut NamePrompt, edit: Result<Edit, Diagnostic>) -> Option<Edit> {
    edit.map_err(|problem| prompt.refuse(describe(&problem))).ok()
}

/// New definitions go where the others of their kind are, unless that is a pack.
fn folder_for(desk: &Desk, kind: DefinitionKind) -> PathBuf {
    let definitions = desk.definitions();
    let guns = definitions.guns().map(|gun| &gun.document).filter(|_| kind == DefinitionKind::Gun);
    let open =
        desk.session.object.as_ref().and_then(|id| definitions.find(DefinitionKind::Object, id));
    let mut files = guns.chain(open).map(Document::path);
    let neighbour = files.find(|file| !desk.session.project.vfs().is_packed(file));
    neighbour.and_then(Path::parent).unwrap_or(desk.session.project.root()).to_owned()
}

fn type_choice(ui: &mut Ui, chosen: &mut ObjectType) {
    ui.horizontal_wrapped(|ui| {
        let width = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0 - 0.5;
        for kind in ObjectType::all() {
            let button = egui::Button::new((icon(symbols::of_type(kind)), kind.name()))
                .selected(*chosen == kind)
                .min_size(egui::vec2(width, 28.0));
            if ui.add(button).accessible_name(format!("Type {kind}")).clicked() {
                *chosen = kind;
            }
        }
    });
}

/// The edit that puts `mesh` on the body of an object that was just created.
fn with_body(desk: &Desk, id: &str, mesh: &str) -> Option<Result<Edit, Diagnostic>> {
    let catalogue = desk.session.catalogue()?;
    let definitions = catalogue.definitions();
    let object = definitions.object(id)?;
    let body = &object.nodes[object.node_with_role(NodeRole::Body)?].name;
    Some(definitions.find(DefinitionKind::Object, id)?.draft().and_then(|mut draft| {
        super::meshes::give_mesh(&mut draft, object, body, mesh, catalogue.assets())?;
        Ok(draft.finish(format!("Create {id}")))
    }))
}

fn appended(document: &Document, key: &str, item: serde_json::Value) -> Result<Edit, Diagnostic> {
    let path = KeyPath::new([key]);
    let mut draft = document.draft()?;
    super::form::append(&mut draft, &path, document.get(&path), item)?;
    Ok(draft.finish(format!("Add to {key}")))
}

fn add_assets(desk: &mut Desk, path: &Path) {
    let location = json!(slashed(&as_written(&desk.session.project, path)));
    let edit = match desk.settings() {
        Some(settings) => appended(settings, "assets", location),
        None => {
            let (blank, create) = desk.new_settings();
            appended(&blank, "assets", location).map(|append| create.then(append))
        }
    };
    desk.session.try_apply(edit);
}

/// A path in or beside the project is written relative to it, so that both can be moved together.
fn as_written(project: &Project, path: &Path) -> PathBuf {
    let root = project.root();
    let beside = root.parent().and_then(|parent| path.strip_prefix(parent).ok());
    match (path.strip_prefix(root), beside) {
        _ if project.needs_folder() => path.to_owned(),
        (Ok(inside), _) if inside.as_os_str().is_empty() => PathBuf::from("."),
        (Ok(inside), _) => inside.to_owned(),
        (_, Some(beside)) => Path::new("..").join(beside),
        _ => path.to_owned(),
    }
}

/// Lists references, and returns whether the user followed one.
fn uses(ui: &mut Ui, desk: &mut Desk, uses: &[Use], introduction: &str) -> bool {
    ui.add(Label::new(if uses.is_empty() { "Nothing refers to it." } else { introduction }).wrap());
    let mut followed = false;
    ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for found in uses {
            let Some((kind, id)) = definition_in(desk.definitions(), &found.file) else { continue };
            let (field, name) = (found.path.to_string(), format!("{id}: {}", found.path));
            if ListRow::new(&id).name(&name).icon(Icon::Link2).detail(&field).show(ui).clicked()
                && let Some(document) = desk.definitions().document(&found.file)
            {
                desk.show(kind, &id);
                super::mark(desk, document, found.path.clone());
                followed = true;
            }
        }
    });
    followed
}
