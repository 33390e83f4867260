//! The lab's dialogs.

use std::path::PathBuf;

use egui::{Context, Ui};
use erdwerk_ocm::{Material, Shape, material_group};
use erdwerk_project::rename_material;

use super::desk::Desk;
use super::exports;
use super::origin::{Origin, holds_materials};
use crate::shell::describe;
use crate::widgets::{Answer, NamePrompt, PathKind, PathPrompt, Picker, Row};

/// What a new material starts as: its density, and how far it slides if it flows.
const TEMPLATES: [(&str, i32, Option<i32>); 4] = [
    ("Powder", 50, Some(1)),
    ("Liquid", 25, Some(10_000)),
    ("Solid", 60, None),
    ("Background", 0, None),
];

pub(crate) enum Prompt {
    Name(NamePrompt, Purpose),
    Game(PathPrompt),
}

pub(crate) enum Purpose {
    New { home: PathBuf, template: String, texture: String },
    Duplicate { home: PathBuf },
    Rename,
    Scene,
}

impl Prompt {
    pub(crate) fn new_material(desk: &Desk) -> Self {
        let names = textures(desk);
        let texture =
            names.iter().find(|name| name.eq_ignore_ascii_case("sand")).or(names.first()).cloned();
        let purpose = Purpose::New {
            home: first_home(desk),
            template: TEMPLATES[0].0.to_owned(),
            texture: texture.unwrap_or_default(),
        };
        Self::Name(NamePrompt::new("New material", "Create", "Powder"), purpose)
    }

    pub(crate) fn duplicate(desk: &Desk, name: &str) -> Self {
        let prompt = NamePrompt::new(format!("Duplicate {name}"), "Duplicate", format!("{name}2"));
        Self::Name(prompt, Purpose::Duplicate { home: first_home(desk) })
    }

    pub(crate) fn rename(name: &str) -> Self {
        Self::Name(NamePrompt::new(format!("Rename {name}"), "Rename", name), Purpose::Rename)
    }

    pub(crate) fn scene() -> Self {
        Self::Name(
            NamePrompt::new("Save the run as a scene", "Add to project", "experiment"),
            Purpose::Scene,
        )
    }

    pub(crate) fn game(desk: &Desk) -> Self {
        let start = desk
            .origin()
            .game
            .as_ref()
            .and_then(|group| group.parent())
            .unwrap_or(&desk.origin().root);
        let prompt = PathPrompt::new("Use the game's materials", "Use", PathKind::Existing, start);
        Self::Game(prompt.explain(
            "Name the game's folder, or its Material.ocg. \
             The project's materials are laid over it.",
        ))
    }
}

fn first_home(desk: &Desk) -> PathBuf {
    desk.bench.definitions.homes().into_iter().next().unwrap_or_default()
}

/// The textures that a material can have, which leaves out normal maps and shapes.
pub(crate) fn textures(desk: &Desk) -> Vec<String> {
    let is_companion =
        |name: &str| ["_nrm", "_shape"].iter().any(|ending| name.to_lowercase().ends_with(ending));
    desk.set()
        .textures()
        .map(|(name, _)| name.to_owned())
        .filter(|name| !is_companion(name))
        .collect()
}

pub(crate) fn show(context: &Context, desk: &mut Desk) {
    let Some(mut prompt) = desk.focus.prompt.take() else { return };
    let stays = match &mut prompt {
        Prompt::Name(prompt, purpose) => {
            match prompt.show(context, |ui| options(ui, desk, purpose)) {
                Some(Answer::Accepted(name)) => {
                    carry_out(desk, purpose, &name).map_err(|reason| prompt.refuse(reason)).is_err()
                }
                answer => answer.is_none(),
            }
        }
        Prompt::Game(prompt) => match prompt.show(context, &desk.session.jobs) {
            Some(Answer::Accepted(path)) => {
                use_game(desk, path).map_err(|reason| prompt.refuse(reason)).is_err()
            }
            answer => answer.is_none(),
        },
    };
    desk.focus.prompt = stays.then_some(prompt);
}

fn options(ui: &mut Ui, desk: &Desk, purpose: &mut Purpose) {
    let mut choose = |label: &str, current: &str, choices: Vec<String>| {
        Row::new(label).show(ui, |ui| Picker::new(label, current).show(ui, || choices)).inner
    };
    if let Purpose::New { template, texture, .. } = purpose {
        *template =
            choose("Starts as", template, TEMPLATES.map(|(name, ..)| name.to_owned()).to_vec())
                .unwrap_or(template.clone());
        *texture = choose("Texture", texture, textures(desk)).unwrap_or(texture.clone());
    }
    if let Purpose::New { home, .. } | Purpose::Duplicate { home } = purpose {
        let homes = desk.bench.definitions.homes();
        let shown = |home: &PathBuf| desk.origin().shown(home);
        if let Some(choice) = choose("Goes into", &shown(home), homes.iter().map(shown).collect()) {
            *home = homes.into_iter().find(|home| shown(home) == choice).unwrap_or_default();
        }
    }
}

fn carry_out(desk: &mut Desk, purpose: &Purpose, name: &str) -> Result<(), String> {
    let (set, vfs) = (desk.set(), &desk.bench.definitions.files);
    let edit = match (purpose, desk.selected()) {
        (Purpose::Scene, _) => return exports::add_scene(desk, name),
        (Purpose::New { home, template, texture }, _) => {
            set.create(vfs, home, &material(desk, name, template, texture))
        }
        (Purpose::Duplicate { home }, Some(id)) => set.duplicate(vfs, id, name, home),
        (Purpose::Rename, Some(id)) => {
            let project = &desk.session.project;
            rename_material(project.vfs(), project.root(), set, id, name)
        }
        (_, None) => return Ok(()),
    };
    if desk.session.apply(edit.map_err(|problem| describe(&problem))?) {
        desk.focus.select(name);
    }
    Ok(())
}

fn material(desk: &Desk, name: &str, template: &str, texture: &str) -> Material {
    let (_, density, slide) =
        TEMPLATES.into_iter().find(|(own, ..)| *own == template).unwrap_or(TEMPLATES[0]);
    let mut material = Material::new(name);
    (material.density, material.instable, material.max_slide) =
        (density, slide.is_some(), slide.unwrap_or(0));
    (material.dig_free, material.blast_free) = (material.is_solid(), material.is_solid());
    material.shape = if material.is_liquid() { Shape::Flat } else { Shape::Smooth };
    material.texture_overlay = texture.to_owned();
    material.dialect =
        desk.document().map(|document| document.material().dialect).unwrap_or_default();
    material
}

fn use_game(desk: &mut Desk, path: PathBuf) -> Result<(), String> {
    let vfs = desk.session.project.vfs();
    let group = material_group(vfs, &path).unwrap_or(path);
    if !holds_materials(vfs, &group) {
        return Err("There are no materials here, and no Material.ocg.".to_owned());
    }
    desk.focus.wanted = Some(Origin { game: Some(group), ..desk.origin().clone() });
    Ok(())
}
