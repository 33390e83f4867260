//! The dialogs of the Objects workspace.

use std::path::{Path, PathBuf};

use egui::{ScrollArea, Ui};
use erdwerk_object::{DefinitionKind, KeyPath, NodeRole, ObjectType, TomlDocument, Use};
use erdwerk_project::{Project, rename_definition};
use erdwerk_source::paths::slashed;
use erdwerk_source::{Diagnostic, Edit};
use serde_json::json;

use super::asset_index::short_name;
use super::form::append;
use super::message::{Message, Output, Question};
use super::particles::NewParticles;
use super::placing::give_mesh;
use super::type_change;
use super::view::{View, definition_in, edit_of};
use crate::shell::{describe, describe_unreachable};
use crate::widgets::{
    Answer, Icon, ListRow, NamePrompt, PathKind, PathPrompt, choice_grid, dialog, dialog_buttons,
    icon, paragraph, symbols,
};

pub(crate) enum Prompt {
    /// With the type that is chosen, if the question is about a new object.
    Name(NamePrompt, Question, ObjectType),
    /// Nothing is typed into these.
    Buttons(Question),
    AddAssets(PathPrompt),
    NewParticles(NewParticles),
}

impl Prompt {
    pub(crate) fn new(question: Question, view: &View) -> Self {
        use DefinitionKind::{Gun, Object};
        let create = |title: &str, kind, wish: &str| {
            NamePrompt::new(title, "Create", free_id(view, kind, wish))
        };
        let name = match &question {
            Question::NewObject(mesh) => {
                create("New object", Object, mesh.as_deref().map_or("Unit", short_name))
            }
            Question::NewGun { .. } => create("New gun", Gun, "Gun"),
            Question::Duplicate(kind, id) => {
                NamePrompt::new(format!("Duplicate {id}"), "Duplicate", free_id(view, *kind, id))
            }
            Question::MakeVariant(kind, id) => {
                create(&format!("Make a variant of {id}"), *kind, id)
            }
            Question::MakeWreck(id) => {
                create(&format!("Make a wreck of {id}"), Object, &format!("{id}Wreck"))
            }
            Question::Rename(_, id) => NamePrompt::new(format!("Rename {id}"), "Rename", id),
            Question::RenameNode(node) => {
                NamePrompt::new(format!("Rename the node {node}"), "Rename", node)
            }
            Question::ChangeType(..) | Question::Delete(..) | Question::Uses(..) => {
                return Self::Buttons(question);
            }
            Question::NewParticles => return Self::NewParticles(NewParticles::new()),
            Question::AddAssets => {
                let start = view.session.folder_outside().join("");
                let prompt =
                    PathPrompt::new("Add an asset folder", "Add", PathKind::Existing, &start);
                return Self::AddAssets(prompt.explain(
                    "A folder, zip, packed group or resources.cfg with meshes and textures. \
                     It stays where it is, and is noted in erdwerk.toml.",
                ));
            }
        };
        Self::Name(name, question, ObjectType::Vehicle)
    }

    /// Returns `None` while the dialog stays open.
    pub(crate) fn show(&mut self, view: &View, out: &mut Output) -> Option<()> {
        let (context, definitions) = (&view.session.context, view.definitions());
        match self {
            Self::Name(prompt, question, kind) => {
                let answer = prompt.show(context, |ui| below_name(ui, question, kind))?;
                if let Answer::Accepted(name) = answer {
                    accept(view, out, prompt, question, *kind, name)?;
                }
            }
            Self::Buttons(Question::ChangeType(word, excluded)) => {
                type_change::ask(view, out, word, excluded)?
            }
            Self::Buttons(Question::Delete(kind, id)) => {
                let answer = dialog(context, &format!("Delete {id}?"), |ui| {
                    let introduction = "These still refer to it, and will have errors:";
                    let (variants, others): (Vec<_>, Vec<_>) = definitions
                        .users(*kind, id)
                        .into_iter()
                        .partition(|it| it.path.keys() == ["extends"]);
                    if !variants.is_empty() {
                        let introduction = "These variants take over what they inherit from it:";
                        uses(ui, view, out, &variants, introduction);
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
            Self::Buttons(Question::Uses(kind, id)) => {
                dialog(context, &format!("What uses {id}"), |ui| {
                    let followed =
                        uses(ui, view, out, &definitions.users(*kind, id), "Click to go there.");
                    dialog_buttons(ui, [("Close", ())], None)
                        .or(followed.then_some(Answer::Cancelled))
                })?;
            }
            Self::Buttons(_) => {}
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

fn below_name(ui: &mut Ui, question: &Question, kind: &mut ObjectType) {
    let note = match question {
        Question::NewObject(_) => return type_choice(ui, kind),
        Question::MakeVariant(_, parent) => {
            format!("It follows {parent} in all that you do not change in it.")
        }
        Question::MakeWreck(whole) => {
            format!("A darkened variant of {whole}, which that becomes when it is destroyed.")
        }
        Question::Rename(..) => "Whatever refers to it is changed too.".into(),
        _ => return,
    };
    ui.weak(note);
}

/// Makes the edit with the `new` name, or else returns `None` with the reason shown in the prompt.
fn accept(
    view: &View,
    out: &mut Output,
    prompt: &mut NamePrompt,
    question: &Question,
    kind: ObjectType,
    new: String,
) -> Option<()> {
    use DefinitionKind::{Gun, Object};
    let (all, open) = (view.definitions(), |kind| Some(Message::Open(kind, new.clone())));
    let (edit, message) = match question {
        Question::NewObject(mesh) => (new_object(view, &new, kind, mesh.as_deref()), open(Object)),
        Question::NewGun { mount } => (new_gun(view, &new, *mount), open(Gun).filter(|_| !mount)),
        Question::Duplicate(kind, id) => (all.duplicate(*kind, id, &new), open(*kind)),
        Question::MakeVariant(kind, id) => (all.create_variant(*kind, id, &new), open(*kind)),
        Question::MakeWreck(id) => {
            (all.create_wreck(id, &new, view.catalogue.assets()), open(Object))
        }
        Question::Rename(kind, old) if *old != new => {
            let renamed = rename_definition(view.session.project.vfs(), all, *kind, old, &new);
            let left = renamed.as_ref().ok().and_then(|it| describe_unreachable(&it.unreachable));
            prompt.confirm(left).then_some(())?;
            (renamed.map(|renamed| renamed.edit), open(*kind))
        }
        Question::RenameNode(old) if let Some(open) = view.open() => {
            let step = format!("Rename {old} to {new}");
            let edit =
                view.edit_with_variants(&open.document, step, |it| it.rename_node(old, &new));
            (edit, Some(Message::Select(vec![new.clone()])))
        }
        _ => return Some(()),
    };
    out.edit(Ok(edit.map_err(|problem| prompt.refuse(describe(&problem))).ok()?));
    message.into_iter().for_each(|message| out.send(message));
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
    let button = |kind: ObjectType| egui::Button::new((icon(symbols::of_type(kind)), kind.word()));
    choice_grid(ui, chosen, ObjectType::all().map(|it| (it, format!("Type {it}"), button(it))));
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
    paragraph(ui, if uses.is_empty() { "Nothing refers to it." } else { introduction });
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
