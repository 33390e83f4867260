//! The lab's dialogs.

use std::path::PathBuf;

use egui::Ui;
use erdwerk_ocm::{Material, Shape, material_group};
use erdwerk_project::rename_material;
use erdwerk_source::Diagnostic;

use super::groups::target_groups;
use super::map::prompts::{ScenarioPrompt, TexturePrompt};
use super::message::{Message, Output, Question};
use super::origin::{Origin, holds_materials};
use super::real_game;
use super::view::View;
use crate::playing::add_scene;
use crate::shell::{describe, describe_unreachable};
use crate::widgets::{Answer, NamePrompt, PathKind, PathPrompt, Picker, Row};

/// What a new material starts as: its density, and how far it slides if it flows.
type Template = (&'static str, i32, Option<i32>);

const TEMPLATES: [Template; 4] = [
    ("Powder", 50, Some(1)),
    ("Liquid", 25, Some(10_000)),
    ("Solid", 60, None),
    ("Background", 0, None),
];

pub(crate) enum Prompt {
    Name(NamePrompt, Purpose),
    Game(PathPrompt),
    Scenario(ScenarioPrompt),
    Picture(PathPrompt),
    Texture(TexturePrompt),
    Program(PathPrompt),
}

pub(crate) enum Purpose {
    New { group: PathBuf, template: Template, texture: String },
    Duplicate { group: PathBuf },
    Rename,
    Scene,
}

impl Prompt {
    /// Fails for a picture that cannot be read.
    pub(crate) fn new(question: Question, view: &View) -> Result<Self, Diagnostic> {
        let name = view.selection.name();
        let group = target_groups(view.setup()).into_iter().next().unwrap_or_default();
        let ask = |title: &str, verb, suggestion: &str, purpose| {
            Self::Name(NamePrompt::new(title, verb, suggestion), purpose)
        };
        Ok(match question {
            Question::NewMaterial => {
                let names = view.textures();
                let texture =
                    names.iter().find(|name| name.eq_ignore_ascii_case("sand")).or(names.first());
                let (template, texture) = (TEMPLATES[0], texture.cloned().unwrap_or_default());
                ask("New material", "Create", "Powder", Purpose::New { group, template, texture })
            }
            Question::Duplicate => {
                let (title, copy) = (format!("Duplicate {name}"), format!("{name}2"));
                ask(&title, "Duplicate", &copy, Purpose::Duplicate { group })
            }
            Question::Rename => ask(&format!("Rename {name}"), "Rename", name, Purpose::Rename),
            Question::SaveScene => {
                ask("Save the run as a scene", "Add to project", "experiment", Purpose::Scene)
            }
            Question::GameMaterials => Self::game(view.origin()),
            Question::GameProgram => Self::program(view),
            Question::NewScenario => Self::Scenario(ScenarioPrompt::new(view)),
            Question::Picture => Self::picture(view),
            Question::Texture(file) => Self::Texture(TexturePrompt::new(view, &file)?),
        })
    }

    fn picture(view: &View) -> Self {
        let start = view.session.folder_outside();
        let prompt = PathPrompt::new("Add a texture", "Open", PathKind::Existing, &start);
        Self::Picture(prompt.explain("Name a picture. You can also drop one on the window."))
    }

    fn game(origin: &Origin) -> Self {
        let start = origin.game.as_ref().and_then(|group| group.parent()).unwrap_or(&origin.root);
        let prompt = PathPrompt::new("Use the game's materials", "Use", PathKind::Existing, start);
        Self::Game(prompt.explain(
            "Name the game's folder, or its Material.ocg. \
             The project's materials are laid over it.",
        ))
    }

    fn program(view: &View) -> Self {
        let start = real_game::place(&view.session.context).or_else(std::env::home_dir);
        let start = start.unwrap_or_default();
        let prompt = PathPrompt::new("Where is OpenClonk?", "Play", PathKind::Existing, &start);
        Self::Program(prompt.explain("Name the game's program, or the folder that holds it. Debian's is /usr/games/openclonk."))
    }

    /// Returns `None` while the dialog stays open.
    pub(crate) fn show(&mut self, view: &View, out: &mut Output) -> Option<()> {
        let context = &view.session.context;
        match self {
            Self::Name(prompt, purpose) => {
                if let Answer::Accepted(name) =
                    prompt.show(context, |ui| options(ui, view, purpose))?
                {
                    let done = carry_out(view, out, prompt, purpose, &name);
                    done.map_err(|reason| prompt.refuse(reason)).ok()?.then_some(())?;
                }
            }
            Self::Scenario(prompt) => prompt.show(view, out)?,
            Self::Texture(prompt) => prompt.show(view, out)?,
            Self::Picture(prompt) => {
                if let Answer::Accepted(file) = prompt.show(context, &view.session.jobs)? {
                    out.send(Message::Ask(Question::Texture(file)));
                }
            }
            Self::Game(prompt) => {
                if let Answer::Accepted(path) = prompt.show(context, &view.session.jobs)? {
                    use_game(view, out, path).map_err(|reason| prompt.refuse(reason)).ok()?;
                }
            }
            Self::Program(prompt) => {
                if let Answer::Accepted(path) = prompt.show(context, &view.session.jobs)? {
                    real_game::play_at(&path, context, out)
                        .map_err(|reason| prompt.refuse(reason))
                        .ok()?;
                }
            }
        }
        Some(())
    }
}

fn options(ui: &mut Ui, view: &View, purpose: &mut Purpose) {
    fn choose<T: Clone>(
        ui: &mut Ui,
        label: &str,
        chosen: &mut T,
        all: &[T],
        title: impl Fn(&T) -> String,
    ) {
        let current = title(chosen);
        let picker = |ui: &mut Ui| Picker::new(label, &current).among(ui, || all.into(), title);
        Row::new(label).show(ui, picker).inner.into_iter().for_each(|choice| *chosen = choice);
    }
    if let Purpose::New { template, texture, .. } = purpose {
        choose(ui, "Starts as", template, &TEMPLATES, |template| template.0.into());
        choose(ui, "Texture", texture, &view.textures(), String::clone);
    }
    if let Purpose::New { group, .. } | Purpose::Duplicate { group } = purpose {
        choose(ui, "Goes into", group, &target_groups(view.setup()), |it| view.origin().shown(it));
    }
}

/// Gives false if the user has to confirm first.
fn carry_out(
    view: &View,
    out: &mut Output,
    prompt: &mut NamePrompt,
    purpose: &Purpose,
    name: &str,
) -> Result<bool, String> {
    let files = view.read_files();
    let (set, vfs) = (view.set(), files.vfs());
    let edit = match (purpose, view.selected()) {
        (Purpose::Scene, _) => {
            return add_scene(&view.session.project, &view.experiment.edited.run, name, out)
                .map(|()| true);
        }
        (Purpose::New { group, template, texture }, _) => {
            set.create(vfs, group, &material(view, name, template, texture))
        }
        (Purpose::Duplicate { group }, Some(id)) => set.duplicate(vfs, id, name, group),
        (Purpose::Rename, Some(id)) => {
            let project = &view.session.project;
            let renamed = rename_material(project.vfs(), project.root(), set, id, name);
            let left = renamed.as_ref().ok().and_then(|it| describe_unreachable(&it.unreachable));
            if !prompt.confirm(left) {
                return Ok(false);
            }
            renamed.map(|renamed| renamed.edit)
        }
        (_, None) => return Ok(true),
    };
    out.edit(Ok(edit.map_err(|problem| describe(&problem))?));
    out.send(Message::Select(name.to_owned()));
    Ok(true)
}

fn material(view: &View, name: &str, &(_, density, slide): &Template, texture: &str) -> Material {
    let mut material = Material::new(name);
    (material.density, material.instable, material.max_slide) =
        (density, slide.is_some(), slide.unwrap_or(0));
    (material.dig_free, material.blast_free) = (material.is_solid(), material.is_solid());
    material.shape = if material.is_liquid() { Shape::Flat } else { Shape::Smooth };
    material.texture_overlay = texture.to_owned();
    material.dialect =
        view.document().map(|document| document.material().dialect).unwrap_or_default();
    material
}

fn use_game(view: &View, out: &mut Output, path: PathBuf) -> Result<(), String> {
    let vfs = view.session.project.vfs();
    let group = material_group(vfs, &path).unwrap_or(path);
    if !holds_materials(vfs, &group) {
        return Err("There are no materials here, and no Material.ocg.".to_owned());
    }
    out.send(Message::Load(Origin { game: Some(group), ..view.origin().clone() }));
    Ok(())
}
