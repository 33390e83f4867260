//! The dialog that makes a particle system from a preset.

use std::path::PathBuf;

use egui::{Button, Ui};
use erdwerk_ogre::{AssetKind, ParticlePreset};
use erdwerk_source::Edit;

use crate::objects::message::{Message, Output};
use crate::objects::view::View;
use crate::shell::describe;
use crate::widgets::{Answer, NamePrompt, choice_grid};

pub(crate) struct NewParticles {
    name: NamePrompt,
    /// An index into [`ParticlePreset::all`].
    preset: usize,
}

impl NewParticles {
    pub(crate) fn new() -> Self {
        Self { name: NamePrompt::new("New particle system", "Create", "Effect"), preset: 0 }
    }

    /// Returns `None` while the dialog stays open.
    pub(crate) fn show(&mut self, view: &View, out: &mut Output) -> Option<()> {
        let answer = self.name.show(&view.session.context, |ui| presets(ui, &mut self.preset));
        let Answer::Accepted(name) = answer? else { return Some(()) };
        let created = create(view, ParticlePreset::all().nth(self.preset)?, &name);
        out.edit(Ok(created.map_err(|reason| self.name.refuse(reason)).ok()?));
        out.send(Message::TuneParticles(name));
        Some(())
    }
}

fn presets(ui: &mut Ui, chosen: &mut usize) {
    let names = ParticlePreset::all().map(|preset| preset.name()).enumerate();
    choice_grid(ui, chosen, names.map(|(at, it)| (at, format!("Preset {it}"), Button::new(it))));
}

fn create(view: &View, preset: ParticlePreset, name: &str) -> Result<Edit, String> {
    let library = view.catalogue.library();
    if library.particle_system(name, None).is_ok_and(|system| system.name == name) {
        return Err(format!("There is a particle system `{name}` already."));
    }
    let edit = preset.create(&folder(view), name);
    let edit = edit.ok_or("Start with a letter, and use only A to Z, digits, - and _.")?;
    edit.resolve(view.session.project.vfs()).map_err(|problem| describe(&problem))?;
    Ok(edit)
}

/// Beside the project's other particle scripts, since a game looks only in the folders that it lists.
fn folder(view: &View) -> PathBuf {
    let project = &view.session.project;
    let systems = view.index.of(AssetKind::ParticleSystem).unwrap_or_default();
    let mut scripts = systems.iter().map(|system| &system.path);
    let own = scripts.find(|it| it.starts_with(project.root()) && !project.vfs().is_packed(it));
    own.and_then(|script| script.parent()).map_or(project.root().join("particles"), PathBuf::from)
}
