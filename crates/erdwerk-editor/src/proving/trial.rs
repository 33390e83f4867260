//! One running trial: its simulation, what is seen of it, and its log.

use std::collections::VecDeque;

use erdwerk_paint::{Painter, Textures};
use erdwerk_play::{EventKind, FRAME_SECONDS, Unit, UnitId};
use erdwerk_project::objects::Catalogue;
use erdwerk_project::simulation::{MaterialSearch, Setup};
use erdwerk_render::{Cast, Presenter};
use erdwerk_scene::{Action, Content, Scene, Simulation, Timeline};
use erdwerk_source::Diagnostic;

use super::muster::{self, OPPOSING_TEAM, OWN_TEAM, Recruit};
use super::plan::{Plan, Site, Temper};
use super::range;
use crate::shell::Session;

const LONGEST_LOG: usize = 2000;

pub(crate) struct Trial {
    pub simulation: Simulation,
    pub presenter: Presenter,
    /// If there is a landscape.
    pub painter: Option<Painter>,
    pub selected: Option<UnitId>,
    pub log: VecDeque<LogLine>,
    pub timeline: Timeline,
    /// Rises whenever there is something new to see.
    pub generation: u64,
    /// In a scene with units of its own, they do only what the scene says.
    temper: Temper,
    setup: Setup,
    cast: Cast,
}

pub(crate) struct LogLine {
    pub frame: u64,
    pub text: String,
    pub is_warning: bool,
}

/// The project after an edit, ready for a running trial.
pub(crate) struct Revision {
    setup: Setup,
    content: Content,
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
        let (vfs, root) = (session.project.vfs().frozen(), session.project.root().to_owned());
        move || {
            let scene = match &plan.site {
                Site::Flat => Scene::flat(),
                Site::Range => range::sky(),
                Site::File(file) => Scene::read(&vfs, file)?,
            };
            let mut setup =
                Setup::new(&vfs, scene, MaterialSearch::new(root), Some(catalogue.clone()))
                    .map_err(|problem| vec![problem])?;
            if plan.site == Site::Range {
                setup.scene.steps = range::steps(setup.materials.table());
            }
            let (simulation, cast) = (setup.start()?, Cast::new(&catalogue));
            let (painter, unreadable) = simulation
                .landscape()
                .map(|_| setup.look())
                .map(|(textures, style, unreadable)| (Painter::new(textures, style), unreadable))
                .unzip();
            let mut trial = Self {
                painter,
                presenter: Presenter::new(cast.clone()),
                simulation,
                selected: None,
                log: VecDeque::new(),
                timeline: Timeline::default(),
                temper: Temper::HoldFire,
                generation: 0,
                setup,
                cast,
            };
            trial.warn_of(&unreadable.unwrap_or_default());
            // The first frame builds the landscape that the units are then placed on.
            trial.step();
            if trial.simulation.scene().objects().next().is_none() {
                trial.muster(&plan, &catalogue);
                // The past begins with everybody on the field.
                trial.timeline = Timeline::default();
                trial.step();
            }
            Ok(trial)
        }
    }

    fn muster(&mut self, plan: &Plan, catalogue: &Catalogue) {
        self.temper = plan.temper;
        let Some(object) = plan.object.as_deref() else { return };
        let opponent = plan.opponent(catalogue.definitions()).unwrap_or(object);
        let (position, opposite) =
            muster::line_up(&self.simulation, object, opponent, plan.opponents);
        self.selected =
            self.enlist(&Recruit { object, position, team: OWN_TEAM, has_crew: plan.has_crew });
        for position in opposite {
            self.enlist(&Recruit {
                object: opponent,
                position,
                team: OPPOSING_TEAM,
                has_crew: true,
            });
        }
    }

    /// Adds a unit. Like an order, that drops what lay ahead of a rewind.
    pub(crate) fn enlist(&mut self, recruit: &Recruit) -> Option<UnitId> {
        self.simulation.forget_later_actions();
        let enlisted = recruit.enlist(&mut self.simulation);
        let name = self.note(enlisted)?;
        if recruit.team == OPPOSING_TEAM && self.temper == Temper::FireAtWill {
            self.rouse_opponents();
        }
        self.simulation.unit(&name)
    }

    /// Carries out an action, or logs why not. After a rewind, the orders that lay ahead are dropped.
    pub(crate) fn act(&mut self, action: Action) {
        self.simulation.forget_later_actions();
        let outcome = self.simulation.act(action);
        self.note(outcome);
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
        }
        self.log.push_back(LogLine { frame: self.simulation.frame(), text, is_warning });
    }

    pub(crate) fn select(&mut self, unit: UnitId) {
        self.selected = Some(unit);
        self.generation += 1;
    }

    pub(crate) fn selected_unit(&self) -> Option<Unit<'_>> {
        self.simulation.world().unit(self.selected?)
    }

    /// The units that have a name and still exist.
    pub(crate) fn units(&self) -> impl Iterator<Item = (&str, Unit<'_>)> {
        let world = self.simulation.world();
        self.simulation.named_units().filter_map(|(name, id)| Some((name, world.unit(id)?)))
    }

    /// Goes back, or forward again, to a frame that was played.
    pub(crate) fn seek(&mut self, frame: u64) {
        self.timeline.seek(&mut self.simulation, frame);
        self.presenter = Presenter::new(self.cast.clone());
        self.show_change();
    }

    /// How many lines of the log are not ahead of the present frame, as some are after a rewind.
    pub(crate) fn lines_so_far(&self) -> usize {
        self.log.partition_point(|line| line.frame <= self.simulation.frame())
    }

    fn show_change(&mut self) {
        self.presenter.advance(self.simulation.world(), 0.0);
        self.generation += 1;
    }

    pub(crate) fn step(&mut self) {
        self.log.truncate(self.lines_so_far());
        self.simulation.step();
        self.timeline.record(&self.simulation);
        self.generation += 1;
        let simulation = &self.simulation;
        self.presenter.advance(simulation.world(), FRAME_SECONDS as f32);
        if let Some((painter, landscape)) = self.painter.as_mut().zip(simulation.landscape()) {
            painter.notice(landscape, simulation.landscape_events());
            painter.set_flames(simulation.flames());
        }

        let mut is_provoked = false;
        for event in simulation.unit_events().to_vec() {
            let Some(text) = self.simulation.log_line(&event) else { continue };
            let is_opponent = |id| {
                self.simulation.world().unit(id).is_some_and(|unit| unit.team() == OPPOSING_TEAM)
            };
            is_provoked |=
                matches!(event.kind, EventKind::Damaged { .. }) && is_opponent(event.unit);
            let is_warning =
                matches!(event.kind, EventKind::OrderHeld { .. } | EventKind::OrderFailed { .. });
            self.write(text, is_warning);
        }
        // Those about orders are in the log already, as events.
        let scene = self.simulation.scene().file.clone();
        let mut warnings = self.simulation.take_warnings();
        warnings.retain(|warning| warning.file != scene);
        self.warn_of(&warnings);
        if is_provoked && self.temper == Temper::FireBack {
            self.rouse_opponents();
        }
    }

    /// Has each idle opponent guard, if it can.
    fn rouse_opponents(&mut self) {
        let idle = self.units().filter(|(_, unit)| {
            unit.team() == OPPOSING_TEAM && unit.carrier().is_none() && unit.order().is_none()
        });
        for unit in idle.map(|(name, _)| name.to_owned()).collect::<Vec<_>>() {
            // One without a gun refuses, which is no news to the user.
            self.simulation.act(Action::Guard { unit, roles: Vec::new() }).ok();
        }
    }

    /// The work of reading the edited project, for another thread.
    pub(crate) fn revise(
        &self,
        session: &Session,
        have_materials_changed: bool,
    ) -> impl FnOnce() -> Revision + use<> {
        let vfs = session.project.vfs().frozen();
        let mut setup = self.setup.clone();
        setup.catalogue = session.catalogue().cloned();
        let reads_materials = have_materials_changed && self.painter.is_some();
        move || {
            let (mut textures, mut unreadable) = (None, Vec::new());
            if reads_materials {
                setup.reload(&vfs);
                unreadable =
                    textures.insert(Textures::default()).load(setup.vfs(), &setup.materials);
            }
            Revision {
                content: setup.content(),
                cast: setup.catalogue.as_ref().map(Cast::new),
                textures,
                unreadable,
                setup,
            }
        }
    }

    pub(crate) fn take_revision(&mut self, revision: Revision) {
        self.setup = revision.setup;
        self.simulation.set_content(revision.content);
        if let Some(cast) = revision.cast {
            self.presenter.set_cast(cast.clone());
            self.cast = cast;
        }
        if let Some((painter, textures)) = self.painter.as_mut().zip(revision.textures) {
            painter.set_textures(textures);
        }
        self.warn_of(&revision.unreadable);
        self.show_change();
    }
}
