//! The dialogs of the Objects workspace.

use std::path::{Path, PathBuf};

use egui::{Label, ScrollArea, Ui};
use erdwerk_object::{DefinitionKind, KeyPath, NodeRole, ObjectType, TomlDocument, Use};
use erdwerk_project::{Project, rename_definition};
use erdwerk_source::{Diagnostic, Edit};
use serde_json::json;

use super::asset_index::short_name;
use super::form::append;
use super::message::{Message, Output, Question};
use super::particles::NewParticles;
use super::placing::give_mesh;
use super::type_change;
use super::view::{View, definition_in, edit_of};
use crate::shell::{describe, describe_unreachable, slashed};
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
    MakeVariant(NamePrompt, DefinitionKind, String),
    MakeWreck(NamePrompt, String),
    ChangeType(String, Vec<KeyPath>),
    Rename(NamePrompt, DefinitionKind, String),
    RenameNode(NamePrompt, String),
    Delete(DefinitionKind, String),
    Uses(DefinitionKind, String),
    AddAssets(PathPrompt),
    NewParticles(NewParticles),
}

impl Prompt {
    pub(crate) fn new(question: Question, view: &View) -> Self {
        match question {
            Question::NewObject(mesh) => {
                let id = free_id(
                    view,
                    DefinitionKind::Object,
                    mesh.as_deref().map_or("Unit", short_name),
                );
                Self::NewObject {
                    name: NamePrompt::new("New object", "Create", id),
                    kind: ObjectType::Vehicle,
                    mesh,
                }
            }
            Question::NewGun { mount } => {
                let id = free_id(view, DefinitionKind::Gun, "Gun");
                Self::NewGun { name: NamePrompt::new("New gun", "Create", id), mount }
            }
            Question::Duplicate(kind, id) => {
                let name = NamePrompt::new(
                    format!("Duplicate {id}"),
                    "Duplicate",
                    free_id(view, kind, &id),
                );
                Self::Duplicate(name, kind, id)
            }
            Question::MakeVariant(kind, id) => {
                let name = NamePrompt::new(
                    format!("Make a variant of {id}"),
                    "Create",
                    free_id(view, kind, &id),
                );
                Self::MakeVariant(name, kind, id)
            }
            Question::MakeWreck(id) => {
                let wish = free_id(view, DefinitionKind::Object, &format!("{id}Wreck"));
                Self::MakeWreck(
                    NamePrompt::new(format!("Make a wreck of {id}"), "Create", wish),
                    id,
                )
            }
            Question::ChangeType(word, excluded) => Self::ChangeType(word, excluded),
            Question::Rename(kind, id) => {
                Self::Rename(NamePrompt::new(format!("Rename {id}"), "Rename", &id), kind, id)
            }
            Question::RenameNode(node) => Self::RenameNode(
                NamePrompt::new(format!("Rename the node {node}"), "Rename", &node),
                node,
            ),
            Question::Delete(kind, id) => Self::Delete(kind, id),
            Question::Uses(kind, id) => Self::Uses(kind, id),
            Question::NewParticles => Self::NewParticles(NewParticles::new()),
            Question::AddAssets => {
                let start = view.session.folder_outside().join("");
                let prompt =
                    PathPrompt::new("Add an asset folder", "Add", PathKind::Existing, &start);
                Self::AddAssets(prompt.explain(
                    "A folder, zip, packed group or resources.cfg with meshes and textures. \
                     It stays where it is, and is noted in erdwerk.toml.",
                ))
            }
        }
    }

    /// Returns `None` while the dialog stays open.
    pub(crate) fn show(&mut self, view: &View, out: &mut Output) -> Option<()> {
        let (context, definitions) = (&view.session.context, view.definitions());
        match self {
            Self::NewObject { name, kind, mesh } => {
                let Answer::Accepted(id) = name.show(context, |ui| type_choice(ui, kind))? else {
                    return Some(());
                };
                accept(name, new_object(view, &id, *kind, mesh.as_deref()), out)?;
                out.send(Message::Open(DefinitionKind::Object, id));
            }
            Self::NewGun { name, mount } => {
                let Answer::Accepted(id) = name.show(context, |_| {})? else { return Some(()) };
                accept(name, new_gun(view, &id, *mount), out)?;
                if !*mount {
                    out.send(Message::Open(DefinitionKind::Gun, id));
                }
            }
            Self::Duplicate(name, kind, original) => {
                let Answer::Accepted(id) = name.show(context, |_| {})? else { return Some(()) };
                accept(name, definitions.duplicate(*kind, original, &id), out)?;
                out.send(Message::Open(*kind, id));
            }
            Self::MakeVariant(name, kind, parent) => {
                let note = format!("It follows {parent} in all that you do not change in it.");
                let Answer::Accepted(id) = name.show(context, |ui| drop(ui.weak(note)))? else {
                    return Some(());
                };
                accept(name, definitions.create_variant(*kind, parent, &id), out)?;
                out.send(Message::Open(*kind, id));
            }
            Self::MakeWreck(name, whole) => {
                let note = format!(
                    "A darkened variant of {whole}, which that becomes when it is destroyed."
                );
                let Answer::Accepted(id) = name.show(context, |ui| drop(ui.weak(note)))? else {
                    return Some(());
                };
                accept(name, definitions.create_wreck(whole, &id, view.catalogue.assets()), out)?;
                out.send(Message::Open(DefinitionKind::Object, id));
            }
            Self::ChangeType(word, excluded) => type_change::ask(view, out, word, excluded)?,
            Self::Rename(name, kind, old) => {
                let note = |ui: &mut Ui| drop(ui.weak("Whatever refers to it is changed too."));
                let Some(id) = name.show(context, note)?.accepted().filter(|id| id != old) else {
                    return Some(());
                };
                let vfs = view.session.project.vfs();
                let renamed = rename_definition(vfs, definitions, *kind, old, &id);
                let left =
                    renamed.as_ref().ok().and_then(|it| describe_unreachable(&it.unreachable));
                name.confirm(left).then_some(())?;
                accept(name, renamed.map(|renamed| renamed.edit), out)?;
                out.send(Message::Open(*kind, id));
            }
            Self::RenameNode(name, old) => {
                let Some((new, open)) = name.show(context, |_| {})?.accepted().zip(view.open())
                else {
                    return Some(());
                };
                let step = format!("Rename {old} to {new}");
                accept(
                    name,
                    view.edit_with_variants(&open.document, step, |draft| {
                        draft.rename_node(old, &new)
                    }),
                    out,
                )?;
                out.send(Message::Select(vec![new]));
            }
            Self::Delete(kind, id) => {
                let answer = dialog(context, &format!("Delete {id}?"), |ui| {
                    let introduction = "These still refer to it, and will have errors:";
                    let (variants, others): (Vec<_>, Vec<_>) = definitions
                        .users(*kind, id)
                        .into_iter()
                        .partition(|it| it.path.keys() == ["extends"]);
                    if !variants.is_empty() {
                        uses(
                            ui,
                            view,
                            out,
                            &variants,
                            "These variants take over what they inherit from it:",
                        );
                    }
                    if variants.is_empty() || !others.is_empty() {
                        ui.push_id("others", |ui| uses(ui, view, out, &others, introduction));
                    }
                    ui.weak("Its file is removed when you save. Undo brings it back.");
                    dialog_buttons(ui, [("Delete", ())], Some("Cancel"))
                });
                if let Answer::Accepted(()) = answer? {
                    out.edit(definitions.delete(*kind, id));
                }
            }
            Self::Uses(kind, id) => {
                dialog(context, &format!("What uses {id}"), |ui| {
                    let followed =
                        uses(ui, view, out, &definitions.users(*kind, id), "Click to go there.");
                    dialog_buttons(ui, [("Close", ())], None)
                        .or(followed.then_some(Answer::Cancelled))
                })?;
            }
            Self::NewParticles(prompt) => prompt.show(view, out)?,
            Self::AddAssets(prompt) => {
                if let Answer::Accepted(path) = prompt.show(context, &view.session.jobs)? {
                    out.edit(add_assets(view, &path));
                }
            }
        }
        Some(())
    }
}

fn free_id(view: &View, kind: DefinitionKind, wish: &str) -> String {
    let numbered = (2..).map(|number| format!("{wish}{number}"));
    let mut ids = [wish.to_owned()].into_iter().chain(numbered);
    ids.find(|id| view.definitions().find(kind, id).is_none()).unwrap_or_default()
}

/// Makes the edit, or else returns `None` with the reason shown in the prompt.
fn accept(prompt: &mut NamePrompt, edit: Result<Edit, Diagnostic>, out: &mut Output) -> Option<()> {
    out.edit(Ok(edit.map_err(|problem| prompt.refuse(describe(&problem))).ok()?));
    Some(())
}

/// New definitions go where the others of their kind are, unless that is a pack.
fn folder_for(view: &View, kind: DefinitionKind) -> PathBuf {
    let definitions = view.definitions();
    let guns = definitions.guns().map(|gun| &gun.document).filter(|_| kind == DefinitionKind::Gun);
    let open =
        view.session.object.as_ref().and_then(|id| definitions.find(DefinitionKind::Object, id));
    let mut files = guns.chain(open).map(TomlDocument::path);
    let neighbour = files.find(|file| !view.session.project.vfs().is_packed(file));
    neighbour.and_then(Path::parent).unwrap_or(view.session.project.root()).to_owned()
}

fn type_choice(ui: &mut Ui, chosen: &mut ObjectType) {
    ui.horizontal_wrapped(|ui| {
        let width = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0 - 0.5;
        for kind in ObjectType::all() {
            let button = egui::Button::new((icon(symbols::of_type(kind)), kind.word()))
                .selected(*chosen == kind)
                .min_size(egui::vec2(width, 28.0));
            if ui.add(button).accessible_name(format!("Type {kind}")).clicked() {
                *chosen = kind;
            }
        }
    });
}

fn new_object(
    view: &View,
    id: &str,
    kind: ObjectType,
    mesh: Option<&str>,
) -> Result<Edit, Diagnostic> {
    let create =
        view.definitions().create_object(&folder_for(view, DefinitionKind::Object), id, kind)?;
    let Some(mesh) = mesh else { return Ok(create) };
    // Fitting the mesh needs the object as it will be.
    let (vfs, mut definitions) = (view.session.project.vfs().frozen(), view.definitions().clone());
    let created: Vec<_> = vfs.apply(&create)?.into_iter().map(|file| file.path).collect();
    definitions.refresh(&vfs, &created);
    let (Some(document), Some(object)) =
        (definitions.find(DefinitionKind::Object, id), definitions.object(id))
    else {
        return Ok(create);
    };
    let fit = edit_of(document, "", |draft| {
        let body = object.node_with_role(NodeRole::Body).map(|body| &object.nodes[body].name);
        body.map_or(Ok(()), |body| give_mesh(draft, object, body, mesh, view.catalogue.assets()))
    });
    Ok(create.then(fit?))
}

fn new_gun(view: &View, id: &str, mount: bool) -> Result<Edit, Diagnostic> {
    let create = view.definitions().create_gun(&folder_for(view, DefinitionKind::Gun), id)?;
    let Some(open) = view.open().filter(|_| mount) else { return Ok(create) };
    let slot = (0..open.object.num_guns).find(|&slot| open.object.gun_rows(slot).next().is_none());
    let row = json!({ "gun": id, "slot": slot.unwrap_or(0) });
    Ok(create.then(appended(&open.document, "gun_mapping", row)?))
}

fn appended(
    document: &TomlDocument,
    key: &str,
    item: serde_json::Value,
) -> Result<Edit, Diagnostic> {
    let path = KeyPath::new([key]);
    edit_of(document, format!("Add to {key}"), |draft| {
        append(draft, &path, document.get(&path), item)
    })
}

fn add_assets(view: &View, path: &Path) -> Result<Edit, Diagnostic> {
    let location = json!(slashed(&as_written(&view.session.project, path)));
    if let Some(settings) = view.settings() {
        return appended(settings, "assets", location);
    }
    let (blank, create) = view.new_settings();
    Ok(create.then(appended(&blank, "assets", location)?))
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
fn uses(ui: &mut Ui, view: &View, out: &mut Output, uses: &[Use], introduction: &str) -> bool {
    ui.add(Label::new(if uses.is_empty() { "Nothing refers to it." } else { introduction }).wrap());
    let mut followed = false;
    ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for found in uses {
            let Some((kind, id)) = definition_in(view.definitions(), &found.file) else { continue };
            let (field, name) = (found.path.to_string(), format!("{id}: {}", found.path));
            if ListRow::new(&id).name(&name).icon(Icon::Link2).detail(&field).show(ui).clicked() {
                out.send(Message::Open(kind, id));
                out.send(Message::Highlight(found.file.clone(), found.path.clone()));
                followed = true;
            }
        }
    });
    followed
}
