//! Playing the run in the installed OpenClonk.

use std::path::{Path, PathBuf};

use egui::{Context, Id};
use erdwerk_project::simulation::openclonk::{Engine, GameScenario};
use erdwerk_source::Diagnostic;

use super::experiment::Experiment;
use super::message::{Message, Output, Question};
use super::view::View;
use crate::jobs::Job;
use crate::shell::{Command, Commands, Session};
use crate::widgets::Icon;

pub(crate) const PLAY: &str = "Play in OpenClonk";
const LOCATE: &str = "Say where OpenClonk is…";

/// The game, and what it is to play.
type Ready = (Engine, GameScenario);

#[derive(Default)]
pub(crate) struct RealGame {
    writing: Option<Job<Result<Ready, Vec<Diagnostic>>>>,
    playing: Option<Job<Result<(), Diagnostic>>>,
}

impl RealGame {
    pub(crate) fn commands(&self, commands: &mut Commands, view: &View, out: &mut Output) {
        commands.menu("Simulation");
        let is_free = self.writing.is_none() && self.playing.is_none();
        if commands.offer(Command::new(PLAY).icon(Icon::Gamepad2).enabled(is_free)) {
            out.send(match Engine::find(place(&view.session.context).as_deref()) {
                Ok(engine) => Message::PlayInGame(engine),
                Err(_) => Message::Ask(Question::GameProgram),
            });
        }
        if commands.offer(Command::new(LOCATE).icon(Icon::FolderOpen).enabled(is_free)) {
            out.send(Message::Ask(Question::GameProgram));
        }
    }

    /// Plays the files as they are edited, with all that was done up to the present frame.
    pub(crate) fn start(&mut self, engine: Engine, experiment: &Experiment, session: &Session) {
        let (run, vfs) = (experiment.edited.run.clone(), session.project.vfs().frozen());
        self.writing = Some(session.jobs.spawn("Writing the scenario", move || {
            let (scene, _) = run.recording(&run.setup().scene.file);
            Ok((engine, GameScenario::new(&vfs, &scene, run.setup().search())?))
        }));
    }

    pub(crate) fn update(&mut self, session: &mut Session) {
        match Job::finished(&mut self.writing) {
            Some(Ok((engine, scenario))) => {
                if scenario.warnings().is_empty() {
                    session.notices.done("Starting OpenClonk");
                } else {
                    session.notices.warn("OpenClonk will play this differently: see Problems.");
                    session.list_export_problems(scenario.warnings().to_vec());
                }
                let play = move || engine.play(&scenario, &[], |_| {});
                self.playing = Some(session.jobs.spawn("OpenClonk is running", play));
            }
            Some(Err(problems)) => session.report_failed_export(problems),
            None => {}
        }
        if let Some(Err(problem)) = Job::finished(&mut self.playing) {
            session.notices.report(&problem);
        }
    }
}

fn place_id() -> Id {
    Id::unique("where OpenClonk is")
}

/// Where the user has said that the game is, in this run of the editor or an earlier one.
pub(crate) fn place(context: &Context) -> Option<PathBuf> {
    context.data_mut(|data| data.get_persisted::<String>(place_id())).map(PathBuf::from)
}

/// Remembers the game at `path` and plays in it, or says why not.
pub(crate) fn play_at(path: &Path, context: &Context, out: &mut Output) -> Result<(), String> {
    let engine = Engine::find(Some(path)).map_err(|_| "There is no OpenClonk here.")?;
    let program = engine.program().to_string_lossy().into_owned();
    context.data_mut(|data| data.insert_persisted(place_id(), program));
    out.send(Message::PlayInGame(engine));
    Ok(())
}
