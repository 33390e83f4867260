//! The proving ground: an object with crew and opponents, on flat ground or on a landscape.

mod definition_panel;
mod field;
mod lacks;
mod message;
mod orders;
mod overlays;
mod picture;
mod plan;
mod setup_panel;
mod spawning;
mod test_landscape;
mod trial;
mod units_panel;

use std::path::PathBuf;

use egui::Key;
use erdwerk_project::simulation::is_scene_file;
use erdwerk_source::Diagnostic;

use self::definition_panel::DefinitionPanel;
use self::field::Field;
use self::message::{Message, Output, RESTART, SAVE_SCENE};
use self::plan::{Plan, Terrain};
use self::trial::{Reloaded, Trial};
use crate::jobs::Job;
use crate::playing::{add_scene, is_battle};
use crate::shell::{
    Command, Commands, HISTORY_PANEL, Layout, PROBLEMS_PANEL, Place, Relocation, Session,
    Workspace, WorkspaceKind,
};
use crate::widgets::{self, Answer, Icon, NamePrompt};

const TRIAL: &str = "Trial";
const UNITS: &str = "Units";
const FIELD: &str = "Field";
const LOG: &str = "Battle log";
const DEFINITION: &str = "Definition";

pub(crate) const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Proving ground",
    icon: Icon::Swords,
    layout,
    open: || Box::<ProvingGround>::default(),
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
    /// The files that changed and that the trial has not taken in yet.
    changed: Vec<PathBuf>,
    reloading: Option<Job<Reloaded>>,
    field: Field,
    definition: DefinitionPanel,
    prompt: Option<NamePrompt>,
}

impl Workspace for ProvingGround {
    fn update(&mut self, session: &mut Session, shown: bool) {
        if !session.changed().is_empty() {
            for file in session.changed().iter().filter(|file| !is_scene_file(file)) {
                if !self.changed.contains(file) {
                    self.changed.push(file.clone());
                }
            }
            // The edit may be one of the scene itself, or mend what kept the trial from starting.
            let is_terrain = |file: &PathBuf| matches!(&self.plan.terrain, Terrain::File(terrain) if terrain.starts_with(file));
            let has_other_terrain = session.changed().iter().any(is_terrain);
            self.started.take_if(|_| has_other_terrain || !self.refusals.is_empty());
        }
        if !shown {
            return;
        }
        self.start_if_needed(session);
        if let Some(trial) = &mut self.trial
            && session.catalogue().is_some()
        {
            if let Some(reloaded) = Job::finished(&mut self.reloading) {
                trial.take_in(reloaded);
            }
            if !self.changed.is_empty() && self.reloading.is_none() && self.starting.is_none() {
                let reload = trial.reload(session, &std::mem::take(&mut self.changed));
                self.reloading = Some(session.jobs.spawn("Applying edits", reload));
            }
            self.field.play(trial, &session.context);
        }
    }

    fn commands(&mut self, commands: &mut Commands, session: &mut Session) {
        commands.menu("Trial");
        if commands.offer(Command::new(RESTART).icon(Icon::RotateCcw).key(Key::F5)) {
            self.started = None;
        }
        let Some(trial) = &self.trial else { return };
        if commands.offer(Command::new(SAVE_SCENE).icon(Icon::FilePlus)) {
            self.prompt =
                Some(NamePrompt::new("Save the trial as a scene", "Add the scene", "trial"));
        }
        let mut out = Output::default();
        units_panel::commands(commands, trial, &mut out);
        self.field.commands(commands, trial, &mut out);
        self.carry_out(out, session);
    }

    fn panel(&mut self, title: &str, ui: &mut egui::Ui, session: &mut Session) {
        if let (FIELD, Some(trial)) = (title, &mut self.trial) {
            self.field.picture.update(ui, trial, session.gpu.as_ref());
        }
        let mut out = Output::default();
        match (title, &self.trial) {
            (TRIAL, _) => setup_panel::show(ui, &self.plan, session, &mut out),
            (FIELD, Some(trial)) => self.field.show(ui, trial, session, &mut out),
            (FIELD, None) => self.explain_absence(ui),
            (UNITS, Some(trial)) => units_panel::show(ui, trial, &mut out),
            (LOG, Some(trial)) => units_panel::show_log(ui, trial, &mut out),
            (DEFINITION, Some(trial)) => self.definition.show(ui, session, trial, &mut out),
            _ => {}
        }
        self.carry_out(out, session);
    }

    fn dialogs(&mut self, session: &mut Session) {
        let (Some(prompt), Some(trial)) = (&mut self.prompt, &self.trial) else { return };
        let hint = "It holds every unit and order so far, and `erdwerk simulate` plays it again.";
        let Some(answer) = prompt.show(&session.context, |ui| drop(ui.weak(hint))) else { return };
        let mut out = Output::default();
        match answer.map(|name| add_scene(&session.project, &trial.run, &name, &mut out)) {
            Answer::Accepted(Err(reason)) => prompt.refuse(reason),
            _ => self.prompt = None,
        }
        self.carry_out(out, session);
    }

    fn reveal(&mut self, place: &Place, session: &Session) -> bool {
        let is_mine = is_battle(session.project.vfs(), place);
        if is_mine {
            (self.plan.terrain, self.plan.duel) = (Terrain::File(place.path.clone()), None);
        }
        is_mine
    }

    fn relocate(&mut self, relocation: &Relocation) {
        if let Terrain::File(file) = &mut self.plan.terrain {
            relocation.carry(file);
        }
    }
}

impl ProvingGround {
    fn carry_out(&mut self, output: Output, session: &mut Session) {
        for message in session.serve(output) {
            match (message, &mut self.trial) {
                (Message::Plan(plan), _) => {
                    (session.object, self.plan) = (plan.object.clone(), plan)
                }
                (Message::Select(unit), Some(trial)) => trial.selected = Some(unit),
                (Message::Spawn(unit), Some(trial)) => trial.spawn(&unit),
                (Message::Act(action), Some(trial)) => trial.act(action),
                (Message::Seek(frame), Some(trial)) => trial.seek(frame),
                (_, None) => {}
            }
        }
    }

    fn start_if_needed(&mut self, session: &mut Session) {
        if let Some(outcome) = Job::finished(&mut self.starting) {
            (self.trial, self.refusals) = match outcome {
                Ok(trial) => (Some(trial), Vec::new()),
                Err(problems) => (None, problems),
            };
            self.trial.iter().for_each(|trial| session.watch_files_of(trial.run.setup()));
            self.field.reset();
        }
        if let Some(duel) = session.duel.take() {
            (session.object, self.started) = (Some(duel.sides[0].clone()), None);
            self.plan.duel = Some(duel);
        }
        let Some(catalogue) = session.catalogue() else { return };
        self.plan.follow(session.object.as_deref(), catalogue.definitions());
        if self.started.as_ref() != Some(&self.plan) && self.starting.is_none() {
            (self.started, self.changed, self.reloading) =
                (Some(self.plan.clone()), Vec::new(), None);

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
}
