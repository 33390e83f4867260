//! One running trial: its simulation, what is seen of it, and its log.

use std::collections::VecDeque;
use std::path::PathBuf;

use erdwerk_balance::Arena;
use erdwerk_object::DefinitionKind;
use erdwerk_paint::Textures;
use erdwerk_play::{EventKind, FRAME_SECONDS, Unit, UnitId};

use erdwerk_project::objects::{Catalogue, Lack};
use erdwerk_project::simulation::{MaterialSearch, NewUnit, Run, Setup};
use erdwerk_render::{Cast, Presenter};
use erdwerk_scene::{Scene, Simulation, StepAction, Timeline};
use erdwerk_source::Diagnostic;

use super::lacks;
use super::plan::{Plan, Stance, Terrain};
use super::spawning::{self, OPPOSING_TEAM, OWN_TEAM};
use super::test_landscape;
use crate::shell::Session;

const LONGEST_LOG: usize = 2000;

pub(crate) struct Trial {
    pub run: Run,
    pub presenter: Presenter,

    pub selected: Option<UnitId>,
    pub log: VecDeque<LogLine>,
    /// Whether the oldest lines of the log have been dropped.
    pub is_log_cut: bool,
    /// In a scene with units of its own, they do only what the scene says.
    stance: Stance,
    cast: Cast,
}

pub(crate) struct LogLine {
    pub frame: u64,
    pub text: String,
    pub is_warning: bool,
    /// What the line is about, if it says why an order can have no effect.
    pub lack: Option<Lack>,
}

/// The project after an edit, ready for a running trial.
pub(crate) struct Reloaded {
    setup: Setup,
    cast: Option<Cast>,
    textures: Option<Textures>,
    unreadable: Vec<Diagnostic>,
}

impl Trial {
    /// The work of setting a trial up, for another thread.
    pub(crate) fn prepare(
        plan: Plan,
        session: &Session,
        catalogue: Catalogue,
    ) -> impl FnOnce() -> Result<Self, Vec<Diagnostic>> + use<> {
        let (vfs, mut search) =
            (session.project.vfs().frozen(), MaterialSearch::new(session.project.root()));
        (search.game, search.target) = (session.game_materials.clone(), session.game);
        move || {
            let scene = match &plan.terrain {
                _ if let Some(duel) = &plan.duel => {
                    Arena::new(&vfs, catalogue.clone())
                        .map_err(|problem| vec![problem])?
                        .fight(duel)?
                        .1
                }
                Terrain::Flat => Scene::flat(),
                Terrain::TestLandscape => test_landscape::sky(),
                Terrain::File(file) => Scene::read(&vfs, file)?,
            };
            let mut setup = Setup::new(&vfs, scene, search, Some(catalogue.clone()))
                .map_err(|problem| vec![problem])?;
            if plan.terrain == Terrain::TestLandscape && plan.duel.is_none() {
                setup.scene.steps = test_landscape::steps(setup.materials.table());
            }
            let (mut run, cast) = (Run::start(setup)?, Cast::new(&catalogue));
            let (textures, style, unreadable) = run.setup().look();
            run.paint_with(textures, style);
            let mut trial = Self {
                run,
                presenter: Presenter::new(cast.clone()),
                selected: None,
                log: VecDeque::new(),
                is_log_cut: false,
                stance: Stance::HoldFire,
                cast,
            };
            trial.warn_of(&unreadable);
            // The first frame builds the landscape that the units are then placed on.
            trial.step();
            if trial.simulation().scene().objects().next().is_none() {
                trial.place_units(&plan, &catalogue);
                trial.step();
            }
            if plan.duel.is_some() {
                let own = trial.simulation().world().units().find(|unit| unit.team() == OWN_TEAM);
                trial.selected = own.map(|unit| unit.id());
            }
            // The past begins with everybody on the field.
            trial.run.keep_past(Timeline::DEFAULT_BUDGET);
            Ok(trial)
        }
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        self.run.simulation()
    }

    fn place_units(&mut self, plan: &Plan, catalogue: &Catalogue) {
        self.stance = plan.stance;
        let Some(object) = plan.object.as_deref() else { return };
        let opponent = plan.opponent(catalogue.definitions()).unwrap_or(object);
        let (position, opposite) =
            spawning::line_up(self.simulation(), object, opponent, plan.opponents);
        let mut own = NewUnit::new(object, position, OWN_TEAM);
        own.has_crew = plan.has_crew;
        self.spawn(&own);
        for position in opposite {
            self.spawn(&NewUnit::new(opponent, position, OPPOSING_TEAM));
        }
    }

    /// Adds a unit, and selects it if it is a friend. Like an order, that drops what lay ahead of a rewind.
    pub(crate) fn spawn(&mut self, unit: &NewUnit) {
        let spawned = unit.spawn(&mut self.run);
        let Some(name) = self.note(spawned) else { return };
        if unit.team == OWN_TEAM {
            self.selected = self.simulation().unit(&name);
        } else if self.stance == Stance::FireAtWill {
            self.order_opponents_to_guard();
        }
    }

    /// Carries out an action, or logs why not. After a rewind, the orders that lay ahead are dropped.
    pub(crate) fn act(&mut self, action: StepAction) {
        let definitions = self.run.setup().catalogue.as_ref().map(Catalogue::definitions);
        let lack = definitions.and_then(|all| lacks::for_order(all, self.simulation(), &action));
        let outcome = self.run.act(action);
        let Some(lack) = lack else { return self.note(outcome).unwrap_or_default() };
        self.show_change();
        self.write(lack.message.clone(), true);
        self.log.back_mut().into_iter().for_each(|line| line.lack = Some(lack.clone()));
    }

    fn note<T>(&mut self, outcome: Result<T, Diagnostic>) -> Option<T> {
        self.show_change();
        outcome.map_err(|problem| self.write(problem.message.replace('`', ""), true)).ok()
    }

    fn warn_of(&mut self, problems: &[Diagnostic]) {
        problems.iter().for_each(|problem| self.write(problem.to_string(), true));
    }

    fn write(&mut self, text: String, is_warning: bool) {
        self.log.truncate(self.lines_so_far());
        if self.log.len() == LONGEST_LOG {
            self.log.pop_front();
            self.is_log_cut = true;
        }
        self.log.push_back(LogLine {
            frame: self.simulation().frame(),
            text,
            is_warning,
            lack: None,
        });
    }

    pub(crate) fn selected_unit(&self) -> Option<Unit<'_>> {
        self.simulation().world().unit(self.selected?)
    }

    /// The units that have a name and still exist.
    pub(crate) fn units(&self) -> impl Iterator<Item = (&str, Unit<'_>)> {
        let world = self.simulation().world();
        self.simulation().named_units().filter_map(|(name, id)| Some((name, world.unit(id)?)))
    }

    /// Goes back, or forward again, to a frame that was played.
    pub(crate) fn seek(&mut self, frame: u64) {
        self.run.seek(frame);
        self.presenter = Presenter::new(self.cast.clone());
        self.show_change();
    }

    /// How many lines of the log are not ahead of the present frame, as some are after a rewind.
    pub(crate) fn lines_so_far(&self) -> usize {
        self.log.partition_point(|line| line.frame <= self.simulation().frame())
    }

    fn show_change(&mut self) {
        self.presenter.advance(self.run.simulation().world(), 0.0);
    }

    pub(crate) fn step(&mut self) {
        self.log.truncate(self.lines_so_far());
        self.run.step();
        self.presenter.advance(self.run.simulation().world(), FRAME_SECONDS as f32);

        let mut is_provoked = false;
        for event in self.simulation().unit_events().to_vec() {
            let Some(text) = self.simulation().log_line(&event) else { continue };
            let is_opponent = |id| {
                self.simulation().world().unit(id).is_some_and(|unit| unit.team() == OPPOSING_TEAM)
            };
            is_provoked |=
                matches!(event.kind, EventKind::Damaged { .. }) && is_opponent(event.unit);
            let is_warning =
                matches!(event.kind, EventKind::OrderHeld { .. } | EventKind::OrderFailed { .. });
            self.write(text, is_warning);
        }
        // Those about orders are in the log already, as events.
        let scene = self.simulation().scene().file.clone();
        let mut warnings = self.run.take_problems();
        warnings.retain(|warning| warning.file != scene);
        self.warn_of(&warnings);
        if is_provoked && self.stance == Stance::FireBack {
            self.order_opponents_to_guard();
        }
    }

    /// Has each idle opponent guard, if it can.
    fn order_opponents_to_guard(&mut self) {
        let idle = self.units().filter(|(_, unit)| {
            unit.team() == OPPOSING_TEAM && unit.carrier().is_none() && unit.order().is_none()
        });
        for unit in idle.map(|(name, _)| name.to_owned()).collect::<Vec<_>>() {
            // One without a gun refuses, which is no news to the user.
            self.run.respond(StepAction::Guard { unit, roles: Vec::new() }).ok();
        }
    }

    /// The work of reading the project again after these files have changed, for another thread.
    pub(crate) fn reload(
        &self,
        session: &Session,
        changed: &[PathBuf],
    ) -> impl FnOnce() -> Reloaded + use<> {
        let (vfs, mut setup) = (session.project.vfs().frozen(), self.run.setup().clone());
        let reads_materials = changed.iter().any(|file| DefinitionKind::of(file).is_none());
        setup.catalogue = session.catalogue().cloned();
        move || {
            let (mut textures, mut unreadable) = (None, Vec::new());
            if reads_materials {
                setup.reload(&vfs);
                unreadable =
                    textures.insert(Textures::default()).load(setup.vfs(), &setup.materials);
            }
            // This reads meshes, and the window's thread then finds the result cached.
            setup.content();
            Reloaded { cast: setup.catalogue.as_ref().map(Cast::new), textures, unreadable, setup }
        }
    }

    pub(crate) fn take_in(&mut self, reloaded: Reloaded) {
        self.run.set_setup(reloaded.setup);
        if let Some(cast) = reloaded.cast {
            self.presenter.set_cast(cast.clone());
            self.cast = cast;
        }
        reloaded.textures.into_iter().for_each(|textures| self.run.set_textures(textures));
        self.warn_of(&reloaded.unreadable);
        self.show_change();
    }
}
