//! The proving ground: an object with crew and opponents, on flat ground or on a landscape.

mod field;
mod marks;
mod muster;
mod orders;
mod picture;
mod plan;
mod range;
mod roster;
mod setup_panel;
mod trial;

use std::path::PathBuf;

use egui::Key;
use erdwerk_object::DefinitionKind;
use erdwerk_scene::Scene;
use erdwerk_source::{Diagnostic, Edit, Vfs, has_extension};

use self::field::Field;
use self::plan::{Plan, Site};
use self::trial::{Revision, Trial};
use crate::playing::new_scene_file;
use crate::shell::{
    Command, Commands, HISTORY_PANEL, Job, Latest, Layout, PROBLEMS_PANEL, Place, Relocation,
    Session, TextView, Workspace, WorkspaceKind, relative,
};
use crate::widgets::{self, Answer, Icon, NamePrompt, Picker};

const TRIAL: &str = "Trial";
const UNITS: &str = "Units";
const FIELD: &str = "Field";
const LOG: &str = "Battle log";
const DEFINITION: &str = "Definition";

const RESTART: &str = "Restart the trial";
const SAVE_SCENE: &str = "Save the trial as a scene…";

pub(crate) const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Proving ground",
    icon: Icon::Swords,
    layout,
    open: |_| Box::<ProvingGround>::default(),
};

fn layout() -> Layout {
    use Layout::{Column, Row, Tabs};
    let below = Tabs(&[LOG, DEFINITION, PROBLEMS_PANEL, HISTORY_PANEL]);
    Row(vec![
        (23.0, Column(vec![(38.0, Tabs(&[TRIAL])), (62.0, Tabs(&[UNITS]))])),
        (77.0, Column(vec![(76.0, Tabs(&[FIELD])), (24.0, below)])),
    ])
}

#[derive(Default)]
struct ProvingGround {
    plan: Plan,
    /// What the running or starting trial was made from.
    started: Option<Plan>,
    starting: Option<Job<Result<Trial, Vec<Diagnostic>>>>,
    trial: Option<Trial>,
    /// Why there is no trial.
    refusals: Vec<Diagnostic>,
    revision: Latest<Revision>,
    have_materials_changed: bool,
    field: Field,
    text: TextView,
    /// The file in the definition panel, if the user chose one.
    definition: Option<PathBuf>,
    prompt: Option<NamePrompt>,
}

impl Workspace for ProvingGround {
    fn update(&mut self, session: &mut Session, shown: bool) {
        if !session.changed().is_empty() {
            self.revision.mark_stale();
            self.have_materials_changed |=
                session.changed().iter().any(|file| DefinitionKind::of(file).is_none());
            // The edit may be one of the scene itself, or mend what kept the trial from starting.
            let is_site = |file: &PathBuf| matches!(&self.plan.site, Site::File(site) if site.starts_with(file));
            let has_other_site = session.changed().iter().any(is_site);
            self.started.take_if(|_| has_other_site || !self.refusals.is_empty());
        }
        if !shown {
            return;
        }
        self.start_if_needed(session);
        if let Some(trial) = &mut self.trial
            && session.catalogue().is_some()
        {
            let prepare =
                || trial.revise(session, std::mem::take(&mut self.have_materials_changed));
            if let Some(revision) = self.revision.update(&session.jobs, "Applying edits", prepare) {
                trial.take_revision(revision);
            }
            self.field.play(trial, &session.context);
        }
    }

    fn commands(&mut self, commands: &mut Commands, _: &mut Session) {
        commands.menu("Trial");
        if commands.offer(Command::new(RESTART).icon(Icon::RotateCcw).key(Key::F5)) {
            self.started = None;
        }
        let Some(trial) = &mut self.trial else { return };
        if commands.offer(Command::new(SAVE_SCENE).icon(Icon::FilePlus)) {
            self.prompt =
                Some(NamePrompt::new("Save the trial as a scene", "Add the scene", "trial"));
        }
        roster::commands(commands, trial);
        self.field.commands(commands, trial);
    }

    fn panel(
        &mut self,
        title: &str,
        ui: &mut egui::Ui,
        session: &mut Session,
        commands: &mut Commands,
    ) {
        match (title, &mut self.trial) {
            (TRIAL, _) => setup_panel::show(ui, &mut self.plan, session, commands),
            (FIELD, Some(trial)) => self.field.show(ui, trial, session, commands),
            (FIELD, None) => self.explain_absence(ui),
            (UNITS, Some(trial)) => roster::show(ui, trial, commands),
            (LOG, Some(trial)) => roster::show_log(ui, trial),
            (DEFINITION, Some(_)) => self.show_definition(ui, session),
            _ => {}
        }
    }

    fn dialogs(&mut self, context: &egui::Context, session: &mut Session) {
        let (Some(prompt), Some(trial)) = (&mut self.prompt, &self.trial) else { return };
        let hint = "It holds every unit and order so far, and `erdwerk simulate` plays it again.";
        match prompt.show(context, |ui| drop(ui.weak(hint))) {
            Some(Answer::Accepted(name)) => match new_scene_file(&session.project, &name) {
                Ok(file) => {
                    add_scene(session, trial, file);
                    self.prompt = None;
                }
                Err(reason) => prompt.refuse(reason),
            },
            Some(Answer::Cancelled) => self.prompt = None,
            None => {}
        }
    }

    fn reveal(&mut self, place: &Place, session: &mut Session) -> bool {
        let is_mine = is_battle(session.project.vfs(), place);
        if is_mine {
            self.plan.site = Site::File(place.path.clone());
        }
        is_mine
    }

    fn relocate(&mut self, relocation: &Relocation) {
        if let Site::File(file) = &mut self.plan.site {
            relocation.carry(file);
        }
    }
}

fn add_scene(session: &mut Session, trial: &Trial, file: PathBuf) {
    let shown = relative(&file, session.project.root());
    let mut scene = trial.simulation.scene().clone();
    scene.file = file;
    let edit = Edit::new(format!("Add {shown}")).create(&scene.file, scene.to_toml().into_bytes());
    if session.apply(edit) {
        session.notices.done(format!("Added {shown}"));
    }
}

/// Whether `place` is a whole scene file with units, which is better watched here than in the lab.
pub(crate) fn is_battle(vfs: &Vfs, place: &Place) -> bool {
    place.span.is_none()
        && has_extension(&place.path, &["toml"])
        && Scene::read(vfs, &place.path).is_ok_and(|scene| scene.objects().next().is_some())
}

impl ProvingGround {
    fn start_if_needed(&mut self, session: &Session) {
        if let Some(outcome) = Job::finished(&mut self.starting) {
            (self.trial, self.refusals) = match outcome {
                Ok(trial) => (Some(trial), Vec::new()),
                Err(problems) => (None, problems),
            };
            self.field.reset();
        }
        let Some(catalogue) = session.catalogue() else { return };
        self.plan.follow(session.object.as_deref(), catalogue.definitions());
        if self.started.as_ref() != Some(&self.plan) && self.starting.is_none() {
            self.started = Some(self.plan.clone());
            self.definition = None;
            let start = Trial::prepare(self.plan.clone(), session, catalogue.clone());
            self.starting = Some(session.jobs.spawn("Setting up the trial", start));
        }
    }

    fn explain_absence(&self, ui: &mut egui::Ui) {
        if self.refusals.is_empty() {
            return widgets::empty_state(ui, Icon::Swords, "Setting up…");
        }
        widgets::scroll(ui, |ui| {
            ui.label(widgets::strong("The trial cannot start on this ground."));
            self.refusals.iter().for_each(|problem| widgets::problem_line(ui, problem));
        });
    }

    /// The text of the selected unit's object or of one of its guns, to edit while it runs.
    fn show_definition(&mut self, ui: &mut egui::Ui, session: &mut Session) {
        let unit = self.trial.as_ref().and_then(Trial::selected_unit);
        let mut files: Vec<_> =
            unit.zip(session.catalogue()).map_or(Vec::new(), |(unit, catalogue)| {
                let guns = unit
                    .blueprint()
                    .object
                    .gun_mapping
                    .iter()
                    .map(|row| (DefinitionKind::Gun, row.gun.as_str()));
                let ids = [(DefinitionKind::Object, unit.object())].into_iter().chain(guns);
                ids.filter_map(|(kind, id)| {
                    Some(catalogue.definitions().find(kind, id)?.path().to_owned())
                })
                .collect()
            });
        files.dedup();
        let Some(file) =
            self.definition.clone().filter(|file| files.contains(file)).or(files.first().cloned())
        else {
            return widgets::empty_state(
                ui,
                Icon::FileText,
                "Select a unit to edit its files while it runs.",
            );
        };
        let name =
            |file: &PathBuf| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(chosen) = Picker::new("File of the unit", &name(&file))
            .show(ui, || files.iter().map(name).collect())
        {
            self.definition = files.iter().find(|file| name(file) == chosen).cloned();
        }
        self.text.show(ui, session, &file);
    }
}
